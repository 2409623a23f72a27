use std::hash::{Hash, Hasher};

use bitflags::bitflags;

use crate::named::named_enum;
use crate::{Action, Direction, Footprint, Plan, Square, Stance};

named_enum! {
    /// How a unit left the board.
    Fate {
        /// Slain, or fallen into a chasm.
        Dead = "dead",
        /// Broken, turned, or a mount without its rider.
        Fled = "fled",
        /// Out by an exit.
        Escaped = "escaped",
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
        /// Its dodge has been rolled, or its set spear used.
        const SPRUNG = 1 << 10;
        const EVADED = 1 << 11;
        const STUMBLED = 1 << 12;
        const DEFENDING = 1 << 13;
        /// It ended its latest turn where it began it.
        const STOOD = 1 << 14;
        const SHIFTED = 1 << 15;
        /// The penalty for a missed feint, this round and next.
        const OPEN = 1 << 16;
        const OPEN_NEXT = 1 << 17;
        const SANDED = 1 << 18;
        const SANDED_NEXT = 1 << 19;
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
        const CHARMED = Self::PARALYSED.bits() | Self::ASLEEP.bits() | Self::RESTRAINED.bits()
            | Self::BLINDED.bits() | Self::FLEEING.bits() | Self::HASTED.bits();
        /// What lapses with its round or its turn.
        const FOR_THE_ROUND = Self::BUSY.bits() | Self::WAS_ENGAGED.bits() | Self::CHARGED.bits() | Self::RAN.bits()
            | Self::SHOT.bits() | Self::STREAK_BROKEN.bits() | Self::SPRUNG.bits() | Self::EVADED.bits()
            | Self::STUMBLED.bits() | Self::SANDED.bits();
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
    pub charms: u32,
    /// A bit for each weapon that it has dropped or thrown away.
    pub lost: u16,
    pub health: Health,
    pub plan: Option<Plan>,
    pub stance: Option<Stance>,
    /// The spare weapon in its hand, or 0: weapon 0 is never a spare that can be drawn.
    pub drawn: u8,
    /// Attacks made this round.
    pub blows: u8,
    /// Attacks met with its mastery AC this round.
    pub guarded: u8,
    /// One more than the unit that a hugging attack has hit this round, or 0.
    pub hugging: u8,
    /// The way to the drop over which it hangs.
    pub dangling: Option<Direction>,
}

const _: () = assert!(size_of::<Unit>() == 32);

impl Hash for Unit {
    /// In four writes, since the searches hash a position at every step.
    #[inline]
    fn hash<H: Hasher>(&self, hasher: &mut H) {
        let Self { at, size, reach, hp, max_hp, flags, spent, charms, lost, health, plan, stance, .. } = *self;
        let Self { drawn, blows, guarded, hugging, dangling, .. } = *self;
        let ([hp, high_hp], [max_hp, high_max_hp]) = (hp.to_le_bytes(), max_hp.to_le_bytes());
        let (condition, detail) = match health {
            Health::Up => (0, 0),
            Health::Dying(rounds) => (1, rounds),
            Health::Stable => (2, 0),
            Health::Gone(fate) => (3, fate as u8),
        };
        let (dangling, declared) =
            (dangling.map_or(0, |way| way as u8 + 1), Action::Declare { stance, plan }.id() as u16);
        hasher.write_u64(u64::from_le_bytes([at.column, at.row, size, reach, hp, high_hp, max_hp, high_max_hp]));
        hasher.write_u64(u64::from_le_bytes([condition, detail, drawn, blows, guarded, hugging, dangling, 0]));
        hasher.write_u64(u64::from(flags.bits()) << 32 | u64::from(spent));
        hasher.write_u64(u64::from(charms) << 32 | u64::from(lost) << 16 | u64::from(declared));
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
        self.health != Health::Up || self.is(Flags::PARALYSED | Flags::ASLEEP)
    }

    /// Whether it has neither declared nor done anything that rules out a maneuver which takes the round.
    #[inline]
    pub fn is_fresh(&self) -> bool {
        self.plan.is_none() && self.stance.is_none() && self.spent == 0 && self.blows == 0 && !self.is(Flags::BUSY)
    }

    /// Forgets what holds for one round, or one turn.
    #[inline]
    pub fn lapse(&mut self) {
        self.flags -= Flags::FOR_THE_ROUND;
        (self.plan, self.stance, self.spent, self.blows, self.guarded, self.hugging) = (None, None, 0, 0, 0, 0);
    }
}
