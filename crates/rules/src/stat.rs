use beleaguer_input::{named, named_enum};

use crate::Formula;

/// Changes to a unit's figures.
pub type Bonus = Vec<(Stat, Formula)>;

named_enum! {
    /// A key of a `bonus`. In its meaning, `#` stands for the value and `+#` for the value with its sign.
    Stat {
        ToHit = "to_hit" => "+# to hit",
        Advantage = "advantage" => "advantage on attacks",
        Disadvantage = "disadvantage" => "disadvantage on attacks",
        SureHit = "sure_hit" => "hits without a roll",
        NoMastery = "no_mastery" => "no weapon mastery",
        Damage = "damage" => "+# damage",
        DamageTimes = "damage_times" => "damage dice times #",
        DamagePercent = "damage_percent" => "#% of the damage",
        Harmless = "harmless" => "a hit does no damage",
        AcBonus = "ac_bonus" => "+# to AC",
        Aac = "aac" => "ascending AC at least #",
        MissileAac = "missile_aac" => "ascending AC at least # against missiles",
        FoeToHit = "foe_to_hit" => "+# to attacks on it",
        FoeAdvantage = "foe_advantage" => "attacks on it have advantage",
        FoeDisadvantage = "foe_disadvantage" => "attacks on it have disadvantage",
        DamageTaken = "damage_taken" => "+# to damage taken",
        DamageTakenPercent = "damage_taken_percent" => "takes #% of damage",
        Immune = "immune" => "takes no harm",
        Morale = "morale" => "+# to morale",
        Saves = "saves" => "+# on saves and checks",
        SpeedPercent = "speed_percent" => "#% of its speed",
        PicksGround = "picks_ground" => "picks the square when it is pushed back",
    }
}

named! {
    Stat: "bonus";
}

/// The figures that the rules read together.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum StatGroup {
    /// Its own attack roll.
    Aim,
    /// Its own hit's damage.
    Force,
    /// An attack roll against it.
    Guard,
    /// Damage to it.
    Hide,
    /// What no attack bears on.
    Body,
}

impl StatGroup {
    /// How many there are.
    pub const COUNT: usize = 5;
}

impl Stat {
    /// When it is read.
    pub const fn group(self) -> StatGroup {
        use Stat::*;
        match self {
            ToHit | Advantage | Disadvantage | SureHit | NoMastery => StatGroup::Aim,
            Damage | DamageTimes | DamagePercent | Harmless => StatGroup::Force,
            AcBonus | Aac | MissileAac | FoeToHit | FoeAdvantage | FoeDisadvantage => StatGroup::Guard,
            DamageTaken | DamageTakenPercent | Immune => StatGroup::Hide,
            Morale | Saves | SpeedPercent | PicksGround => StatGroup::Body,
        }
    }

    /// Whether it is true or false, and no number.
    pub fn is_switch(self) -> bool {
        !self.meaning().contains('#')
    }

    /// The value that changes nothing.
    pub const fn neutral(self) -> i32 {
        match self {
            Self::DamageTimes => 1,
            Self::DamagePercent | Self::DamageTakenPercent | Self::SpeedPercent => 100,
            Self::Aac | Self::MissileAac => i32::MIN,
            _ => 0,
        }
    }

    /// The least and the most that it can be.
    pub const fn range(self) -> (i16, i16) {
        match self {
            Self::DamageTimes => (1, 10),
            Self::DamagePercent | Self::DamageTakenPercent => (0, 1000),
            Self::SpeedPercent => (0, 400),
            Self::Damage | Self::DamageTaken => (-1000, 1000),
            _ => (-beleaguer_input::limits::BONUS, beleaguer_input::limits::BONUS),
        }
    }

    /// Whether this value is good for the unit that has it, or at least no worse.
    pub const fn helps_at(self, value: i32) -> bool {
        use Stat::*;
        match self {
            Disadvantage | NoMastery | Harmless | FoeToHit | FoeAdvantage | DamageTaken | DamageTakenPercent => {
                value <= self.neutral()
            }
            _ => value >= self.neutral(),
        }
    }
}
