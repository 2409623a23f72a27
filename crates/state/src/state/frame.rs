//! Work in progress. The top frame of the stack is what happens next.

use beleaguer_rules::Trigger;

use crate::ability::Run;
use crate::encounter::EffectId;
use crate::{Aim, Blow, Direction, Gait, Guard, Label, Maneuver, ManeuverSet, Roll, SideId, Square, UnitId};

/// A side must choose an action.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub struct Decision {
    /// The side that chooses.
    pub side: SideId,
    /// The unit that it chooses for.
    pub unit: UnitId,
    /// What the choice is about.
    pub prompt: Prompt,
    /// The maneuvers that are on offer.
    pub offered: ManeuverSet,
}

/// What a decision is about.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
#[expect(missing_docs, reason = "each variant's line explains its fields")]
#[repr(u8)]
pub enum Prompt {
    /// What to declare for the round.
    Declare,
    /// Movement and missiles.
    Move,
    /// Spells, items and turning.
    Magic,
    /// Blows, in the melee phase or the late step.
    Melee,
    /// Faction turns: which unit goes next. The decision's unit is only the first of those that may.
    Activate,
    /// Faction turns: the unit's move and its action.
    Turn,
    /// The target of the next of a volley, with `left` to come.
    Volley { power: u8, effect: u8, left: u8 },
    /// Whether to strike this foe as it steps away.
    PartingBlow(UnitId),
    /// How to make the attack that the ability of this name gives, and perhaps whether.
    Attack(Label),
    /// Whether to take the option that this maneuver gives.
    React(Maneuver),
    /// Whether to strike a foe that has followed its withdrawal.
    Followed,
    /// Whether to interrupt this foe.
    Interrupt(UnitId),
    /// Whether to parry this blow.
    Parry(Blow),
    /// Which way to leap from this foe.
    Leap(UnitId),
    /// Where to shove this foe, whose dodge went wrong.
    Shove(UnitId),
    /// Whether to push the target of this blow.
    Advance(Blow),
    /// Which way to be pushed by this blow.
    GiveGround(Blow),
    /// Whether to halt the push that follows this blow.
    Halt(Blow, Direction),
    /// Which way to step after this foe.
    Follow(UnitId),
    /// Whether to slip from this blow, which missed.
    Slip(Blow),
}

impl Prompt {
    /// Whether the unit has the same choice again, once this action has been played.
    #[inline(always)]
    pub(crate) fn is_asked_again(&self, action: crate::Action) -> bool {
        matches!(self, Self::Move | Self::Melee | Self::Turn | Self::PartingBlow(_))
            && !matches!(action, crate::Action::Done)
    }
}

/// Its kind is a byte of its own, as is that of a prompt or an action, since that is the quickest to dispatch on.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[repr(u8)]
pub(crate) enum Frame {
    /// A decision for a unit, unless it has only one option.
    Ask(UnitId, Prompt),
    /// A chance node, unless it has only one outcome.
    Roll(Roll, Then),
    Walk(Walk),
    /// What follows a hit's damage: the abilities that it sets off, and then a push.
    Aftermath(Blow, i16),
    /// Abilities are being played.
    Run(Run),
    /// The rest of a power's steps reach the pending units one by one.
    Spread(Run),
    /// These charms on a unit end with the attack that it is making.
    Lapse(UnitId, u64),
    /// The pending units of a fight under way roll their hit points.
    Muster,
    /// Once any reinforcements are there, the round's start sets abilities off.
    Dawn,
}

impl Frame {
    /// Whether the fight cannot end before this does: a move, so that no unit is left on an ally; what strikes several
    /// at once; and a fall that is under way.
    pub fn must_finish(&self) -> bool {
        match self {
            Self::Walk(_) | Self::Spread(_) => true,
            Self::Run(run) => run.is_looping || matches!(run.trigger, Some(Trigger::WouldFall | Trigger::Falls)),
            _ => false,
        }
    }
}

/// What a roll's value is used for.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[repr(u8)]
pub(crate) enum Then {
    HitPoints,
    Surprise,
    /// The side to take this place in the order.
    Initiative(u8),
    Morale,
    Dodge(Blow),
    Leap(UnitId),
    Parry(Blow, Guard),
    Attack(Blow),

    /// Which member a group's fumble falls on.
    Fumble(Blow),
    Damage(Blow),
    /// One blow of a group's routine, and the total of those before it.
    GroupDamage(Blow, u8, i16),

    Interrupt,
    Halt(Blow, Direction),
    Resist(Blow, Direction),
    Fall(Cause),
    Climb,
    CastingCheck {
        power: u8,
        effect: u8,
        aim: Aim,
    },
    Limit(Casting),

    /// A step of the run below.
    Ability,
    Focus,
    BreakFree(u8),
    Turning,
    TurnedDice {
        rolled: i16,
    },
    DyingRounds,
    Dying,
    Stabilize(UnitId),
}

/// A move that is made step by step, since foes may react to it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) struct Walk {
    pub unit: UnitId,
    pub gait: Gait,
    pub to: Square,
    /// Where it goes back to, if it is stopped on an ally.
    pub last_free: Square,
    pub stage: Stage,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) enum Stage {
    Setting,
    /// The pending foes' abilities meet it, as it is about to step this way out of their reach.
    Turning(Direction),
    /// The pending foes may strike before it steps this way.
    Leaving(Direction),
    /// The pending foes' abilities meet it, as it has stepped into their reach.
    Entered,
    /// The pending foes may interrupt it.
    Interrupts,
}

/// An effect on its way to its targets.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) struct Casting {
    pub cause: Cause,
    pub effect: EffectId,
    /// The total of the casting check, where a step reads it.
    pub total: i16,
}

/// A unit's deed, and which of its deeds this round. It keeps the keys of the rolls that follow from it apart.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) struct Cause {
    pub unit: UnitId,
    /// From [`Cause::SERIALS`] up it is no blow of the routine, and no power.
    pub deed: u16,
}

impl Cause {
    pub const SERIALS: u16 = 256;

    /// The index of a roll that its own unit makes.
    #[inline]
    pub fn own_index(self) -> u32 {
        u32::from(self.deed >> 8) << 16 | u32::from(self.deed & 255)
    }

    /// The index of a roll that any unit makes.
    #[inline]
    pub fn index(self) -> u32 {
        self.own_index() | u32::from(self.unit.0) << 8
    }
}
