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
        ExtraDice = "extra_dice" => "+# of the weapon's dice",
        AcBonus = "ac_bonus" => "+# to AC",
        Aac = "aac" => "ascending AC at least #",
        MissileAac = "missile_aac" => "ascending AC at least # against missiles",
        FoeToHit = "foe_to_hit" => "+# to attacks on it",
        FoeAdvantage = "foe_advantage" => "attacks on it have advantage",
        FoeDisadvantage = "foe_disadvantage" => "attacks on it have disadvantage",
        FoeSureHit = "foe_sure_hit" => "attacks on it hit without a roll",
        DamageTaken = "damage_taken" => "+# to damage taken",
        DamageTakenPercent = "damage_taken_percent" => "takes #% of damage",
        Immune = "immune" => "takes no harm",
        Unaffected = "unaffected" => "the effect passes it by",
        SpellDc = "spell_dc" => "a casting check against it has a DC of at least #",
        Saves = "saves" => "+# on saves and checks",
        CheckAdvantage = "check_advantage" => "advantage on saves and checks",
        CheckDisadvantage = "check_disadvantage" => "disadvantage on saves and checks",
        Morale = "morale" => "+# to morale",
        SpeedPercent = "speed_percent" => "#% of its speed",
        PicksGround = "picks_ground" => "picks the square when it is pushed back",
        Fly = "fly" => "flies # ft a round",
        Attacks = "attacks" => "+# blows a round",
        Powers = "powers" => "# spells or other powers a round",
        PowersWithAttacks = "powers_with_attacks" => "may attack as well as use its powers",
        Casting = "casting" => "+# on casting checks",
        CastingDisadvantage = "casting_disadvantage" => "disadvantage on casting checks",
        NoSpells = "no_spells" => "cannot cast spells",
        NoHealing = "no_healing" => "regains no hit points",
        NoRetrieving = "no_retrieving" => "cannot get back a weapon that it has lost",
        MagicWeapons = "magic_weapons" => "its weapons count as magic",
        Invisible = "invisible" => "is invisible",
        SeesInvisible = "sees_invisible" => "sees the invisible",
        Infravision = "infravision" => "sees # ft in the dark",
        Light = "light" => "sheds light for # ft",
        Doused = "doused" => "sheds no light",
        Initiative = "initiative" => "+# on initiative, if its whole side has as much",
        Surprises = "surprises" => "surprises on 1 to #, if its whole side does",
        Alertness = "alertness" => "+# on its side's roll against surprise",
        HitPoints = "hit_points" => "+# hit points, unless its `hp` is given",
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
    /// Its saves and checks.
    Save,
    /// What no attack bears on.
    Body,
}

impl StatGroup {
    /// How many there are.
    pub const COUNT: usize = 6;
}

impl Stat {
    /// When it is read.
    #[inline]
    pub const fn group(self) -> StatGroup {
        use Stat::*;
        match self {
            ToHit | Advantage | Disadvantage | SureHit | NoMastery => StatGroup::Aim,
            Damage | DamageTimes | DamagePercent | Harmless | ExtraDice => StatGroup::Force,
            AcBonus | Aac | MissileAac | FoeToHit | FoeAdvantage | FoeDisadvantage | FoeSureHit => StatGroup::Guard,
            DamageTaken | DamageTakenPercent | Immune | Unaffected | SpellDc => StatGroup::Hide,
            Saves | CheckAdvantage | CheckDisadvantage => StatGroup::Save,
            _ => StatGroup::Body,
        }
    }

    /// Whether it is true or false, and no number.
    pub fn is_switch(self) -> bool {
        !self.meaning().contains('#')
    }

    /// The value that changes nothing.
    #[inline]
    pub const fn neutral(self) -> i32 {
        match self {
            Self::DamageTimes | Self::Powers => 1,
            Self::DamagePercent | Self::DamageTakenPercent | Self::SpeedPercent => 100,
            Self::Aac
            | Self::MissileAac
            | Self::SpellDc
            | Self::Fly
            | Self::Infravision
            | Self::Light
            | Self::Surprises => i32::MIN,
            _ => 0,
        }
    }

    /// The least and the most that it can be.
    #[inline]
    pub const fn range(self) -> (i16, i16) {
        match self {
            Self::DamageTimes => (1, 10),
            Self::DamagePercent | Self::DamageTakenPercent => (0, 1000),
            Self::SpeedPercent => (0, 400),
            Self::Powers => (0, 3),
            Self::ExtraDice => (0, 20),
            Self::Attacks => (-16, 16),
            Self::Surprises => (0, 6),
            Self::Fly => (0, 600),
            Self::Infravision | Self::Light => (0, 1000),
            Self::Damage | Self::DamageTaken => (-1000, 1000),
            _ => (-beleaguer_input::limits::BONUS, beleaguer_input::limits::BONUS),
        }
    }

    /// Whether this value is good for the unit that has it, or at least no worse.
    #[inline]
    pub const fn helps_at(self, value: i32) -> bool {
        use Stat::*;
        match self {
            Disadvantage | NoMastery | Harmless | FoeToHit | FoeAdvantage | DamageTaken | DamageTakenPercent => {
                value <= self.neutral()
            }
            FoeSureHit | CheckDisadvantage | CastingDisadvantage | NoSpells | NoHealing | NoRetrieving | Doused => {
                value <= 0
            }
            _ => value >= self.neutral(),
        }
    }
}
