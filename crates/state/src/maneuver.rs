use std::fmt;
use std::ops::{BitAnd, BitOr, BitOrAssign, Sub};

use crate::named::named_enum;

named_enum! {
    /// Something that a unit chooses. Each can be switched off, and is counted in the usage figures.
    Maneuver {
        Attack = "attack",
        Move = "move",
        Run = "run",
        Throw = "throw",
        Fire = "fire",
        Breathe = "breathe",
        Cast = "cast",
        UseItem = "use-item",
        Withdraw = "withdraw",
        Retreat = "retreat",
        Stand = "stand",
        TurnUndead = "turn-undead",
        Stabilize = "stabilize",
        Cautious = "cautious",
        Press = "press",
        Beleaguer = "beleaguer",
        Parry = "parry",
        Dodge = "dodge",
        Lance = "lance",
        SetSpear = "set-spear",
        FullParry = "full-parry",
        Smash = "smash",
        Disarm = "disarm",
        SwitchWeapon = "switch-weapon",
        RetrieveWeapon = "retrieve-weapon",
        MultiAttack = "multi-attack",
        Feint = "feint",
        Misstep = "misstep",
        PartingBlow = "parting-blow",
        Pass = "pass",
        Interrupt = "interrupt",
        Disengage = "disengage",
        Advance = "advance",
        Climb = "climb",
        Halt = "halt",
        Defend = "defend",
        Slip = "slip",
        KickTable = "kick-table",
        ThrowSand = "throw-sand",
    }
}

impl Maneuver {
    /// The place in [`Maneuver::ALL`].
    pub const fn index(self) -> usize {
        self as usize
    }

    /// What it does, in one line.
    pub const fn summary(self) -> &'static str {
        match self {
            Self::Attack => "A plain melee blow",
            Self::Move => "Walk, swim or fly up to its speed",
            Self::Run => "Give up the round's maneuver to go farther",
            Self::Throw => "Throw a weapon, which is then spent",
            Self::Fire => "Shoot a bow, sling or the like",
            Self::Breathe => "Use a breath weapon on an area",
            Self::Cast => "Cast a spell, read a scroll or use a magical power",
            Self::UseItem => "Drink a potion or use a wand",
            Self::Withdraw => "Back out of melee at half speed, ready to strike a follower",
            Self::Retreat => "Flee melee at full speed, open to attack",
            Self::Stand => "Get up from prone, for half its move",
            Self::TurnUndead => "Drive off or destroy nearby undead",
            Self::Stabilize => "Stop an adjacent ally from dying",
            Self::Cautious => "Trade accuracy for armour class",
            Self::Press => "Trade armour class for accuracy",
            Self::Beleaguer => "Join allies in one roll, with a bonus for each member",
            Self::Parry => "Give up attacks for saves that block blows",
            Self::Dodge => "Spend the round to leap clear of a much heavier foe",
            Self::Lance => "Strike from the saddle, for double damage after a charge",
            Self::SetSpear => "Stand fast and strike a charging foe first, for double damage",
            Self::FullParry => "Give up all attacks to be harder to hit",
            Self::Smash => "One late, clumsy blow that adds the whole STR score",
            Self::Disarm => "Strike at a foe's weapon instead of the foe",
            Self::SwitchWeapon => "Draw a spare, and strike late or give up the move",
            Self::RetrieveWeapon => "When disarmed, get the weapon back, open to attack",
            Self::MultiAttack => "Further blows at foes that it can hardly miss",
            Self::Feint => "Gamble on surprising the target",
            Self::Misstep => "Push on through a foe's reach, open to attack",
            Self::PartingBlow => "Strike a foe that steps out of reach",
            Self::Pass => "Strike in the middle of a move, and go on",
            Self::Interrupt => "Use the reaction to stop a foe from leaving its reach",
            Self::Disengage => "Give up the action to move without being interrupted",
            Self::Advance => "After a hit, push the target back and follow",
            Self::Climb => "Get up from dangling over a drop",
            Self::Halt => "Stand firm against an advance",
            Self::Defend => "Give up the action so that attacks on it have disadvantage",
            Self::Slip => "After a miss, step aside and draw the attacker on",
            Self::KickTable => "Overturn a table as cover from missiles",
            Self::ThrowSand => "Blind an adjacent foe for a turn",
        }
    }
}

/// A set of maneuvers.
#[derive(Clone, Copy, Default, PartialEq, Eq, Hash)]
pub struct ManeuverSet(u64);

impl ManeuverSet {
    /// No maneuver.
    pub const NONE: Self = Self(0);
    /// Every maneuver.
    pub const ALL: Self = Self::of(Maneuver::ALL);

    /// The set of these.
    pub const fn of(maneuvers: &[Maneuver]) -> Self {
        let (mut set, mut next) = (Self::NONE, 0);
        while next < maneuvers.len() {
            set = set.with(maneuvers[next]);
            next += 1;
        }
        set
    }

    /// This set and one more.
    pub const fn with(self, maneuver: Maneuver) -> Self {
        Self(self.0 | 1 << maneuver as u32)
    }

    /// Whether it holds the maneuver.
    pub const fn contains(self, maneuver: Maneuver) -> bool {
        self.0 >> maneuver as u32 & 1 != 0
    }

    /// Whether the two have a maneuver in common.
    pub const fn intersects(self, other: Self) -> bool {
        self.0 & other.0 != 0
    }

    /// Whether it holds nothing.
    pub const fn is_empty(self) -> bool {
        self.0 == 0
    }

    /// The members, in the order of [`Maneuver::ALL`].
    #[inline]
    pub fn iter(self) -> impl Iterator<Item = Maneuver> {
        let mut bits = self.0;
        std::iter::from_fn(move || {
            let next = *Maneuver::ALL.get(bits.trailing_zeros() as usize)?;
            bits &= bits - 1;
            Some(next)
        })
    }
}

impl From<Maneuver> for ManeuverSet {
    fn from(maneuver: Maneuver) -> Self {
        Self::NONE.with(maneuver)
    }
}

impl FromIterator<Maneuver> for ManeuverSet {
    fn from_iter<I: IntoIterator<Item = Maneuver>>(maneuvers: I) -> Self {
        maneuvers.into_iter().fold(Self::NONE, Self::with)
    }
}

impl BitOr for ManeuverSet {
    type Output = Self;
    fn bitor(self, other: Self) -> Self {
        Self(self.0 | other.0)
    }
}

impl BitOrAssign for ManeuverSet {
    fn bitor_assign(&mut self, other: Self) {
        self.0 |= other.0;
    }
}

impl BitAnd for ManeuverSet {
    type Output = Self;
    fn bitand(self, other: Self) -> Self {
        Self(self.0 & other.0)
    }
}

impl Sub for ManeuverSet {
    type Output = Self;
    fn sub(self, other: Self) -> Self {
        Self(self.0 & !other.0)
    }
}

impl fmt::Debug for ManeuverSet {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_set().entries(self.iter()).finish()
    }
}
