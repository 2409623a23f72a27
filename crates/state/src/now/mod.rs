//! A fight under way, as plain data that a person can write and edit.

mod capture;
mod check;
mod resume;

use std::collections::BTreeMap;

use crate::setup::Condition;
use crate::state::Flags;
use crate::{Direction, Fate, Maneuver, Phase, Plan, SideId, Square, Step, UnitId, UnitSet};
use beleaguer_input::named_enum;

/// A position of an encounter, told by how it differs from the start.
///
/// [`State::at`](crate::State::at) checks one, and [`State::now`](crate::State::now) makes one.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Now {
    /// The round, from 1.
    pub round: u16,
    /// The order of the sides. With none, initiative has yet to be rolled.
    pub order: Vec<SideId>,
    /// The side whose part of the round it is. By default, the one that starts the phase.
    pub turn: Option<SideId>,
    /// By default, the first of that side's part in which it chooses; with no side, the first of the round.
    pub phase: Option<Phase>,
    /// The unit that is in the midst of that phase.
    pub acting: Option<UnitId>,
    /// The units that have had that phase.
    pub acted: UnitSet,
    /// The sides that lose this round.
    pub surprised: Vec<SideId>,
    /// The morale checks that have been made. By default, all that the losses so far call for.
    pub morale_checked: Option<Vec<(SideId, Shock)>>,
    /// The tables that have been kicked over.
    pub overturned: Vec<Square>,
    /// The units that are not as they started.
    pub units: BTreeMap<UnitId, UnitNow>,
    /// What has happened since all that held, such as the start of a blow that may yet be parried.
    pub steps: Vec<Step>,
}

impl Default for Now {
    fn default() -> Self {
        Self {
            round: 1,
            order: Vec::new(),
            turn: None,
            phase: None,
            acting: None,
            acted: UnitSet::NONE,
            surprised: Vec::new(),
            morale_checked: None,
            overturned: Vec::new(),
            units: BTreeMap::new(),
            steps: Vec::new(),
        }
    }
}

/// One unit of a fight under way. What is left out is as it started.
#[derive(Clone, Debug, Default, PartialEq)]
#[non_exhaustive]
pub struct UnitNow {
    /// Its top left square. A mount is where its rider is.
    pub at: Option<Square>,
    /// At 0 it is dead, unless it is dying or stable.
    pub hp: Option<i16>,
    /// Its hit points when unhurt.
    pub max_hp: Option<i16>,
    /// How it left the board.
    pub fate: Option<Fate>,
    /// Its conditions, beside those that the other fields give it.
    pub conditions: Option<Vec<Condition>>,
    /// The rounds that it has to live.
    pub dying: Option<u8>,
    /// The way to the drop over which it hangs.
    pub dangling: Option<Direction>,
    /// The lasting effects on it.
    pub effects: Vec<EffectNow>,
    /// The effect that it keeps up, on whom, and the DC to keep it.
    pub focus: Option<(String, UnitId, u8)>,
    /// Its stance for this round.
    pub stance: Option<Maneuver>,
    /// Its plan for this round.
    pub plan: Option<Plan>,
    /// The uses that it has spent, by power.
    pub used: BTreeMap<u8, u8>,
    /// The uses that it has spent, by the names that [`Encounter::limited_abilities`](crate::Encounter::limited_abilities) gives.
    pub spent: BTreeMap<String, u8>,
    /// Its [tallies](crate::Encounter::tallies), by name.
    pub tallies: BTreeMap<String, u8>,
    /// How many it has thrown, by weapon.
    pub thrown: BTreeMap<u8, u8>,
    /// The weapons that it has dropped.
    pub dropped: Vec<u8>,
    /// The spare weapon in its hand.
    pub drawn: Option<u8>,
    /// The attacks that it has made this round.
    pub attacks_made: u8,
    /// By default, those that follow from its declaration and its place.
    pub marks: Option<Vec<Mark>>,
    /// The foes that it has charged, or withdrawn from.
    pub marked_foes: UnitSet,
}

/// A lasting effect on a unit of a fight under way.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct EffectNow {
    /// Its name.
    pub name: String,
    /// The rounds that it has left, if that is not all of them.
    pub rounds: Option<u8>,
    /// The units that gave it, where that matters.
    pub givers: UnitSet,
}

/// Why a [`Now`] is no position of its encounter.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{message}")]
#[non_exhaustive]
pub struct NowError {
    /// The cause, in words for the user.
    pub message: String,
    /// The unit at fault, if one is.
    pub unit: Option<UnitId>,
}

named_enum! {
    /// An occasion for a morale check. Each comes once in a fight.
    Shock {
        FirstDeath = "first-death",
        HalfOut = "half-out",
    }
}

impl Shock {
    /// Its bit among the clock's two for each side.
    pub(crate) const fn bit(self, side: SideId) -> u8 {
        1 << (2 * side.0 + self as u8)
    }
}

macro_rules! marks {
    ($($(#[$meaning:meta])* $mark:ident = $name:literal, $flag:ident;)+) => {
        named_enum! {
            /// Something that the rules remember about a unit, mostly for a round or two.
            Mark { $($(#[$meaning])* $mark = $name,)+ }
        }

        impl Mark {
            const fn flag(self) -> Flags {
                match self { $(Self::$mark => Flags::$flag,)+ }
            }
        }
    };
}

marks! {
    /// It has used up its round.
    Busy = "busy", BUSY;
    /// It began the round in a foe's reach, and so cannot run.
    WasEngaged = "was-engaged", WAS_ENGAGED;
    Reacted = "reacted", REACTED;
    /// It has the penalties for retreating.
    Exposed = "exposed", EXPOSED;
    Misstepped = "misstepped", MISSTEPPED;
    Withdrew = "withdrew", WITHDREW;
    Charged = "charged", CHARGED;
    Ran = "ran", RAN;
    Shot = "shot", SHOT;
    NoMultiAttack = "no-multi-attack", STREAK_BROKEN;
    /// Its dodge has been rolled, or what it has declared has had its use for the round.
    Sprung = "sprung", SPRUNG;
    Evaded = "evaded", EVADED;
    /// It has made a move this round.
    Walked = "walked", WALKED;
    /// It ended its latest turn where it began it.
    StoodStill = "stood-still", STOOD;
    Moved = "moved", SHIFTED;
    /// These two count the powers that it has used this round.
    CastOnce = "cast-once", CAST_ONCE;
    CastTwice = "cast-twice", CAST_TWICE;
    ShieldBroken = "shield-broken", SHIELD_BROKEN;
    FailedToTurn = "failed-to-turn", FAILED_TO_TURN;
}
