//! What a rule can tell a creature to do.

use std::sync::LazyLock;

use beleaguer_input::names;
use beleaguer_rules::{Ability, Camp, Rules, Use, Weapons, read};
use beleaguer_state::Maneuver;
use serde::{Deserialize, Deserializer, Serialize, Serializer};

/// What a rule tells a creature to do. docs/cards.md gives each one's part in each step of the round.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
#[expect(missing_docs, reason = "a rule displays as the sentence that explains it")]
pub enum Deed {
    Attack,
    Flank,
    Pass,
    Beleaguer,
    Shoot,
    Dodge,
    Use,
    Parry,
    Hold,
    StandOff,
    TakeNarrows,
    Run,
    Withdraw,
    Flee,
    TurnUndead,
    Stabilize,
    KickTable,
    Push,
    Slip,
    Interrupt,
    Halt,
    /// Use a maneuver that is data.
    Trick(Trick),
}

/// A maneuver that is data, with what a card needs in order to word it.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Trick {
    pub(crate) name: String,
    /// As in "throw sand at".
    pub(crate) order: String,
    /// Whether it is aimed at a foe, if that is known.
    pub(crate) is_aimed: Option<bool>,
    /// It stands in for a melee attack, so the creature must close first.
    pub(crate) is_blow: bool,
}

/// Those that are no maneuver of data, each with its name and the maneuvers that can carry it out.
const BUILT_IN: [(Deed, &str, &[Maneuver]); 21] = [
    (Deed::Attack, "attack", &[Maneuver::Attack]),
    (Deed::Flank, "flank", &[]),
    (Deed::Pass, "pass", &[Maneuver::Pass]),
    (Deed::Beleaguer, "beleaguer", &[Maneuver::Beleaguer]),
    (Deed::Shoot, "shoot", &[Maneuver::Fire, Maneuver::Throw]),
    (Deed::Dodge, "dodge", &[Maneuver::Dodge]),
    (Deed::Use, "use", &[]),
    (Deed::Parry, "parry", &[Maneuver::Parry]),
    (Deed::Hold, "hold", &[]),
    (Deed::StandOff, "stand-off", &[]),
    (Deed::TakeNarrows, "take-narrows", &[]),
    (Deed::Run, "run", &[Maneuver::Run]),
    (Deed::Withdraw, "withdraw", &[]),
    (Deed::Flee, "flee", &[]),
    (Deed::TurnUndead, "turn-undead", &[Maneuver::TurnUndead]),
    (Deed::Stabilize, "stabilize", &[Maneuver::Stabilize]),
    (Deed::KickTable, "kick-table", &[Maneuver::KickTable]),
    (Deed::Push, "push", &[Maneuver::Advance]),
    (Deed::Slip, "slip", &[Maneuver::Slip]),
    (Deed::Interrupt, "interrupt", &[Maneuver::Interrupt]),
    (Deed::Halt, "halt", &[Maneuver::Halt]),
];

/// Marks a maneuver of data that has the name of a built-in deed, such as a house rule called `push`.
const PREFIX: &str = "maneuver/";

static BUNDLED: LazyLock<Vec<Ability>> = LazyLock::new(|| read::bundled_maneuvers(Rules::Combined));

impl Deed {
    /// Those that every fight knows.
    pub fn built_in() -> impl Iterator<Item = Self> {
        BUILT_IN.into_iter().map(|(deed, ..)| deed)
    }

    /// Use this maneuver.
    pub fn using(ability: &Ability) -> Self {
        let helps = matches!(ability.usage, Use::Action { camp: Some(Camp::Allies), .. });
        Self::Trick(Trick {
            name: ability.name.clone(),
            order: ability.order.clone() + if helps { " the most hurt friend" } else { "" },
            is_aimed: Some(ability.has_target() && !helps),
            is_blow: matches!(ability.usage, Use::Attack(Weapons::Melee | Weapons::Any)),
        })
    }

    /// The deed of this name, in any spelling. A name that is not bundled may yet be one of a fight's own maneuvers.
    pub fn named(name: &str) -> Self {
        if let Some((deed, ..)) = BUILT_IN.into_iter().find(|(_, known, _)| names::same(known, name)) {
            return deed;
        }
        let name = name.trim().trim_start_matches(PREFIX);
        let unknown = || Trick { name: name.into(), order: format!("use {name}"), is_aimed: None, is_blow: false };
        let bundled = BUNDLED.iter().find(|ability| names::same(&ability.name, name));
        bundled.map_or_else(|| Self::Trick(unknown()), Self::using)
    }

    /// Its name in files.
    pub fn name(&self) -> String {
        match self {
            Self::Trick(trick) if matches!(Self::named(&trick.name), Self::Trick(_)) => trick.name.clone(),
            Self::Trick(trick) => format!("{PREFIX}{}", trick.name),
            _ => self.row().0.into(),
        }
    }

    /// The names that a card may use in any fight.
    pub(crate) fn known_names<'a>() -> impl Iterator<Item = &'a str> {
        let bundled = BUNDLED.iter().map(|ability| ability.name.as_str());
        BUILT_IN.into_iter().map(|(_, name, _)| name).chain(bundled)
    }

    /// Whether it is done to a foe of the rule's choosing.
    pub fn has_target(&self) -> bool {
        use Deed::*;
        match self {
            Trick(trick) => trick.is_aimed != Some(false),
            _ => matches!(self, Attack | Flank | Pass | Beleaguer | Shoot | Dodge | Use),
        }
    }

    /// The engine's own maneuvers that can carry it out. With none, walking does, or a power, or data.
    pub fn needs_one_of(&self) -> &'static [Maneuver] {
        self.row().1
    }

    fn row(&self) -> (&'static str, &'static [Maneuver]) {
        BUILT_IN.into_iter().find(|(deed, ..)| deed == self).map_or(("", &[]), |(_, name, needs)| (name, needs))
    }
}

impl<'de> Deserialize<'de> for Deed {
    fn deserialize<D: Deserializer<'de>>(from: D) -> Result<Self, D::Error> {
        Ok(Self::named(&String::deserialize(from)?))
    }
}

impl Serialize for Deed {
    fn serialize<S: Serializer>(&self, to: S) -> Result<S::Ok, S::Error> {
        self.name().serialize(to)
    }
}
