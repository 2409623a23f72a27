use std::hash::{Hash, Hasher};

use beleaguer_rules::Ban;
use bitflags::bitflags;

use crate::{Action, Direction, Footprint, Maneuver, Plan, Square};
use beleaguer_input::named_enum;

named_enum! {
    /// Why a unit is not on the board.
    #[non_exhaustive]
    Fate {
        /// Slain, or fallen into a chasm.
        Dead = "dead",
        /// Broken, turned, or a mount without its rider.
        Fled = "fled",
        /// Out by an exit.
        Escaped = "escaped",
        /// It has yet to arrive, or to be summoned.
        Awaited = "awaited",
    }
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub(crate) enum Health {
    #[default]
    Up,
    /// With this many rounds to live.
    Dying(u8),
    Stable,
    Gone(Fate),
}

bitflags! {
    #[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
    pub(crate) struct Flags: u32 {
        /// It has used up its round: no more attacks, and no other maneuver.
        const BUSY = 1 << 0;
        /// It may not `run`, having been engaged when the round began.
        const WAS_ENGAGED = 1 << 1;
        const REACTED = 1 << 2;
        /// The retreat penalties.
        const EXPOSED = 1 << 3;
        const MISSTEPPED = 1 << 4;
        /// Its marks are foes that it withdrew from.
        const WITHDREW = 1 << 5;
        /// Its marks are foes that it charged.
        const CHARGED = 1 << 6;
        const RAN = 1 << 7;
        const SHOT = 1 << 8;
        /// It has made an attack that rules out `multi-attack` this round.
        const STREAK_BROKEN = 1 << 9;
        /// Its dodge has been rolled.
        const SPRUNG = 1 << 10;
        const EVADED = 1 << 11;
        const STUMBLED = 1 << 12;
        /// It has made a move, and some ability asks.
        const WALKED = 1 << 13;
        /// It ended its latest turn where it began it.
        const STOOD = 1 << 14;
        const SHIFTED = 1 << 15;
        /// These two count the powers that it has used this round, where anyone may use several.
        const CAST_ONCE = 1 << 16;
        const CAST_TWICE = 1 << 17;
        const UNCONSCIOUS = 1 << 18;
        const CHARMED = 1 << 19;
        const PRONE = 1 << 20;
        const MOUNTED = 1 << 21;
        const SHIELD_BROKEN = 1 << 22;
        const FAILED_TO_TURN = 1 << 23;
        const PARALYSED = 1 << 24;
        const ASLEEP = 1 << 25;
        const RESTRAINED = 1 << 26;
        const BLINDED = 1 << 27;
        const FLEEING = 1 << 28;
        const HASTED = 1 << 29;

        /// What its charms give it.
        const GIVEN = Self::UNCONSCIOUS.bits() | Self::CHARMED.bits() | Self::PARALYSED.bits() | Self::ASLEEP.bits() | Self::RESTRAINED.bits()
            | Self::BLINDED.bits() | Self::FLEEING.bits() | Self::HASTED.bits();
        /// What lapses with its round or its turn.
        const FOR_THE_ROUND = Self::BUSY.bits() | Self::WAS_ENGAGED.bits() | Self::CHARGED.bits() | Self::RAN.bits()
            | Self::SHOT.bits() | Self::STREAK_BROKEN.bits() | Self::SPRUNG.bits() | Self::EVADED.bits()
            | Self::STUMBLED.bits() | Self::WALKED.bits() | Self::CAST_ONCE.bits() | Self::CAST_TWICE.bits();
        const HELPLESS = Self::PARALYSED.bits() | Self::ASLEEP.bits() | Self::UNCONSCIOUS.bits();
    }
}

bitflags! {
    /// What a unit may not do.
    #[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
    pub(crate) struct Bans: u8 {
        const MOVE = 1 << Ban::Move as u8;
        const MELEE = 1 << Ban::Melee as u8;
        const MISSILES = 1 << Ban::Missiles as u8;
        const MAGIC = 1 << Ban::Magic as u8;
        const REACTIONS = 1 << Ban::Reactions as u8;
        /// It has promised its round to one blow.
        const SECOND_BLOW = 1 << 5;
        /// That blow waits for the late step.
        const EARLY_BLOW = 1 << 6;
    }
}

impl Bans {
    pub fn of(bans: &[Ban]) -> Self {
        bans.iter().map(|&ban| Self::from_bits_retain(1 << ban as u8)).collect()
    }
}

/// Counts the rolls that a unit's abilities have asked for this round, to keep their keys apart. It changes no odds,
/// so it does not tell two positions apart.
#[derive(Clone, Copy, Default, Eq)]
pub(crate) struct Serial(pub u16);

impl std::fmt::Debug for Serial {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.write_str("_")
    }
}

impl PartialEq for Serial {
    fn eq(&self, _: &Self) -> bool {
        true
    }
}

/// All that changes about one unit, but for its counters.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) struct Unit {
    pub at: Square,
    /// The side of its footprint: its mount's, while it rides.
    pub size: u8,
    /// The longest reach of the weapons in its hands.
    pub reach: u8,
    pub hp: i16,
    pub max_hp: i16,
    pub flags: Flags,
    /// A bit for each blow of its routine that is used or given up this round; haste's are 16 higher.
    pub spent: u32,
    /// A bit for each of the encounter's charms that is on it.
    pub charms: u64,
    /// A bit for each weapon that it has dropped or thrown away.
    pub lost: u16,
    pub health: Health,
    pub plan: Option<Plan>,
    pub stance: Option<Maneuver>,
    /// What its charms forbid.
    pub bans: Bans,
    /// What its declaration forbids.
    pub vows: Bans,
    pub serial: Serial,
    /// The spare weapon in its hand, or 0: weapon 0 is never a spare that can be drawn.
    pub drawn: u8,
    /// Attacks made this round.
    pub blows: u8,
    /// Attacks met with its mastery AC this round.
    pub guarded: u8,
    /// One more than the unit on which its next hit would be a `second_hit`, or 0.
    pub first_hit: u8,
    /// The way to the drop over which it hangs.
    pub dangling: Option<Direction>,
}

const _: () = assert!(size_of::<Unit>() == 40);

impl Hash for Unit {
    /// In five writes, since the searches hash a position at every step.
    #[inline]
    fn hash<H: Hasher>(&self, hasher: &mut H) {
        let Self { at, size, reach, hp, max_hp, flags, spent, charms, lost, health, plan, stance, .. } = *self;
        let Self { drawn, blows, guarded, first_hit, dangling, .. } = *self;
        let ([hp, high_hp], [max_hp, high_max_hp]) = (hp.to_le_bytes(), max_hp.to_le_bytes());
        let (condition, detail) = match health {
            Health::Up => (0, 0),
            Health::Dying(rounds) => (1, rounds),
            Health::Stable => (2, 0),
            Health::Gone(fate) => (3, fate as u8),
        };
        let dangling = dangling.map_or(0, |way| way as u8 + 1);
        let declared = Action::Declare { stance, plan }.id() << 12;
        hasher.write_u64(u64::from_le_bytes([at.column, at.row, size, reach, hp, high_hp, max_hp, high_max_hp]));
        hasher.write_u64(u64::from_le_bytes([condition, detail, drawn, blows, guarded, first_hit, dangling, 0]));
        hasher.write_u64(u64::from(flags.bits()) << 32 | u64::from(spent));
        hasher.write_u64(u64::from(declared) << 16 | u64::from(lost));
        hasher.write_u64(charms);
    }
}

impl Unit {
    #[inline]
    pub fn footprint(&self) -> Footprint {
        Footprint { at: self.at, size: self.size }
    }

    #[inline]
    pub fn is(&self, flags: Flags) -> bool {
        self.flags.intersects(flags)
    }

    #[inline]
    pub fn is_helpless(&self) -> bool {
        self.health != Health::Up || self.is(Flags::HELPLESS)
    }

    /// Whether it has neither declared nor done anything that rules out a maneuver which takes the round.
    #[inline]
    pub fn is_fresh(&self) -> bool {
        self.plan.is_none() && self.stance.is_none() && self.spent == 0 && self.blows == 0 && !self.is(Flags::BUSY)
    }

    /// The maneuvers that it has declared and that are data.
    #[inline]
    pub fn declared(&self) -> impl Iterator<Item = Maneuver> + use<> {
        self.stance.into_iter().chain(self.planned())
    }

    /// Its plan, if that is data.
    #[inline]
    pub fn planned(&self) -> Option<Maneuver> {
        if let Some(Plan::Ability(maneuver)) = self.plan { Some(maneuver) } else { None }
    }

    #[inline]
    pub fn may_not(&self, bans: Bans) -> bool {
        (self.bans | self.vows).intersects(bans)
    }

    /// Whether it may spend its blows outside its melee phase.
    #[inline]
    pub fn has_free_blows(&self) -> bool {
        matches!(self.plan, None | Some(Plan::Parry(_) | Plan::Ability(_)))
            && !self.is(Flags::BUSY)
            && !self.may_not(Bans::MELEE | Bans::SECOND_BLOW)
    }

    /// Forgets what holds for one round, or one turn.
    #[inline]
    pub fn lapse(&mut self) {
        self.flags -= Flags::FOR_THE_ROUND;
        self.vows = Bans::empty();
        (self.plan, self.stance, self.spent, self.blows, self.guarded, self.first_hit) = (None, None, 0, 0, 0, 0);
    }
}
