//! Every number in the house rules, in one table.

use std::ops::RangeInclusive;

/// One number of a house rule.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Number {
    /// The maneuver or option that it belongs to, such as `press`.
    pub rule: &'static str,
    /// Its key, such as `to_hit`.
    pub key: &'static str,
    /// Its value.
    pub value: i16,
    /// The values that it may take.
    pub range: RangeInclusive<i16>,
    /// What it means.
    pub meaning: &'static str,
}

/// Why [`Tuning::set`] refused a number.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum TuningError {
    /// No such rule, or no such key in it.
    #[error("there is no such number to tune")]
    Unknown,
    /// The value is outside this range.
    #[error("it must be from {} to {}", .0.start(), .0.end())]
    OutOfRange(RangeInclusive<i16>),
}

macro_rules! tuning {
    ($($field:ident: $group:ident = $rule:literal { $($key:ident = $value:literal, $range:expr, $meaning:literal;)+ })+) => {
        /// Every number in the house rules.
        #[derive(Clone, Debug, PartialEq, Eq)]
        #[non_exhaustive]
        pub struct Tuning {
            $(#[doc = concat!("`[tuning.", $rule, "]`.")] pub $field: $group,)+
        }

        $(
            #[doc = concat!("The numbers of `", $rule, "`.")]
            #[derive(Clone, Copy, Debug, PartialEq, Eq)]
            #[non_exhaustive]
            pub struct $group {
                $(#[doc = $meaning] pub $key: i16,)+
            }
        )+

        impl Default for Tuning {
            fn default() -> Self {
                Self { $($field: $group { $($key: $value,)+ },)+ }
            }
        }

        impl Tuning {
            /// Every number, with its present value.
            pub fn numbers(&self) -> Vec<Number> {
                vec![$($(
                    Number { rule: $rule, key: stringify!($key), value: self.$field.$key, range: $range, meaning: $meaning },
                )+)+]
            }

            /// Changes one number, named as in [`Tuning::numbers`].
            pub fn set(&mut self, rule: &str, key: &str, value: i64) -> Result<(), TuningError> {
                let (slot, range) = match (rule, key) {
                    $($(($rule, stringify!($key)) => (&mut self.$field.$key, $range),)+)+
                    _ => return Err(TuningError::Unknown),
                };
                let fits = i16::try_from(value).ok().filter(|value| range.contains(value));
                *slot = fits.ok_or(TuningError::OutOfRange(range))?;
                Ok(())
            }
        }
    };
}

const BONUS: RangeInclusive<i16> = -20..=20;
const DC: RangeInclusive<i16> = 0..=40;
const PERCENT: RangeInclusive<i16> = 0..=10_000;
const SIZE: RangeInclusive<i16> = 0..=1000;
const TIMES: RangeInclusive<i16> = 1..=5;

tuning! {
    cautious: Cautious = "cautious" {
        to_hit = -2, BONUS, "Added to its attack rolls";
        ac_bonus = 1, BONUS, "Added to its ascending AC";
    }
    press: Press = "press" {
        to_hit = 1, BONUS, "Added to its attack rolls";
        ac_bonus = -2, BONUS, "Added to its ascending AC";
    }
    beleaguer: Beleaguer = "beleaguer" {
        to_hit = 0, BONUS, "The group's bonus before its members are counted";
        to_hit_per_member = 1, BONUS, "Added to the roll for each member";
        damage_per_member = 1, BONUS, "Added to the damage for each member";
        min_members = 2, 2..=32, "The fewest members";
        max_members = 6, 2..=32, "The most members, on a target of like weight";
        max_members_light = 4, 2..=32, "The most members, on a light target";
        max_members_heavy = 8, 2..=32, "The most members, on a heavy target";
        light_percent = 50, PERCENT, "A light target weighs at most this share of the heaviest member";
        heavy_percent = 200, PERCENT, "A heavy target weighs at least this share of the heaviest member";
        fumble = 1, 0..=19, "On this natural roll or less the damage falls on a member";
    }
    parry: Parry = "parry" {
        save_bonus = 0, BONUS, "Added to the save with a weapon or bracers";
        size_margin = 2, SIZE, "A weapon of size 4 or more parries this much above its own size";
        small_size_margin = 1, SIZE, "A smaller weapon parries this much above its own size";
        bracers_size = 3, SIZE, "The size of bracers";
        shield_bonus = 2, BONUS, "Added to the save with a shield";
        small_shield = 6, SIZE, "The largest attack that a small shield parries unharmed";
        medium_shield = 8, SIZE, "The largest attack that a medium shield parries unharmed";
        large_shield = 10, SIZE, "The largest attack that a large shield parries unharmed";
        sacrifice_bonus = 0, BONUS, "Added to the save with a shield that will break";
        small_sacrifice = 12, SIZE, "The largest attack that a small shield parries by breaking";
        medium_sacrifice = 16, SIZE, "The largest attack that a medium shield parries by breaking";
        large_sacrifice = 20, SIZE, "The largest attack that a large shield parries by breaking";
    }
    parry_fumbles: ParryFumbles = "parry_fumbles" {
        disarms_from = 20, 11..=21, "From this natural roll the parry disarms the attacker";
        drops_up_to = 1, 0..=10, "Up to this natural roll the parrying weapon falls";
    }
    dodge: Dodge = "dodge" {
        weight_percent = 200, PERCENT, "The foe weighs at least this share of the dodger";
        save_bonus = 0, BONUS, "Added to the save";
        leap_percent = 50, 0..=200, "The leap, as a share of its speed";
        picks_from = 20, 11..=21, "From this natural roll a successful dodger picks the direction";
        stumbles_up_to = 1, 0..=10, "Up to this natural roll it fails, and the attacker may move it";
    }
    lance: Lance = "lance" {
        multiplier = 2, TIMES, "Multiplies the dice after a charge";
        charge_feet = 20, 5..=300, "The length of a charge, for lances, set spears and the trait";
    }
    set_spear: SetSpear = "set-spear" {
        multiplier = 2, TIMES, "Multiplies the dice against a charge";
    }
    full_parry: FullParry = "full-parry" {
        foe_to_hit = -4, BONUS, "Added to melee and thrown attacks on it";
    }
    smash: Smash = "smash" {
        to_hit = -5, BONUS, "Added to the attack roll";
        strength_percent = 100, 0..=1000, "The share of the STR score added to the damage";
    }
    disarm: Disarm = "disarm" {
        to_hit = 0, BONUS, "Added to the attack roll";
        check_bonus = 0, BONUS, "Added to the roll against the victim's DEX score";
    }
    switch_weapon: SwitchWeapon = "switch-weapon" {
        while_armed = 1, 0..=1, "With 0, only a disarmed unit may switch";
        stows_shield = 1, 0..=1, "With 0, a shield counts even beside a two-handed spare";
    }
    multi_attack: MultiAttack = "multi-attack" {
        hits_on = 2, 2..=20, "The target must be hit on this roll";
        fighter_attacks = 2, 1..=8, "A fighter's attacks at level 1";
        other_attacks = 1, 1..=8, "A demihuman's, cleric's or thief's attacks at level 1";
        levels_per_attack = 12, 1..=36, "One more attack for this many levels";
        max_attacks = 4, 1..=8, "The most attacks";
    }
    feint: Feint = "feint" {
        surprise = 2, 0..=6, "The target is surprised on this or less on a d6";
        critical_from = 19, 2..=21, "From this natural roll a hit on a surprised target is multiplied";
        multiplier = 2, TIMES, "Multiplies the dice of such a hit";
        saved_percent = 50, 0..=100, "The share of the damage that an unsurprised target takes if it saves";
        ac_bonus = -2, BONUS, "Added to the attacker's ascending AC in the round after a miss";
    }
    misstep: Misstep = "misstep" {
        free_steps = 1, 0..=2, "Steps a round from a foe's reach without penalty";
    }
    interrupt: Interrupt = "interrupt" {
        check_bonus = 0, BONUS, "Added to the CHA check";
    }
    flanking: Flanking = "flanking" {
        to_hit = 2, BONUS, "Added to melee attacks on a flanked unit";
    }
    high_ground: HighGround = "high_ground" {
        feet = 5, 5..=45, "The height that gives advantage";
    }
    advance: Advance = "advance" {
        resist_dc = 12, DC, "The check to keep one's feet or one's hold";
    }
    climb: Climb = "climb" {
        dc = 12, DC, "The check to get up from dangling";
    }
    halt: Halt = "halt" {
        dc = 10, DC, "The check, before the attack's own bonus is added";
        free_weight_percent = 200, PERCENT, "From this share of the attacker's weight it costs no reaction";
    }
    throw_sand: ThrowSand = "throw-sand" {
        dc = 12, DC, "The target's DEX check";
    }
}
