//! The numbers of the rules that the engine itself plays. Each rule's own file gives them.

use std::ops::RangeInclusive;

use beleaguer_rules::Number;
use serde::Serialize;

use crate::maneuvers::*;

pub(crate) const BONUS: RangeInclusive<i16> = -20..=20;
pub(crate) const DC: RangeInclusive<i16> = 0..=40;
pub(crate) const PERCENT: RangeInclusive<i16> = 0..=10_000;
pub(crate) const SIZE: RangeInclusive<i16> = 0..=1000;

/// Declares a rule's numbers: `key = usual value, range, "meaning";`.
macro_rules! numbers {
    ($(#[$meta:meta])* $group:ident { $($key:ident = $value:literal, $range:expr, $meaning:literal;)+ }) => {
        $(#[$meta])*
        #[derive(Clone, Copy, Debug, PartialEq, Eq, serde::Serialize)]
        #[non_exhaustive]
        pub struct $group {
            $(#[doc = $meaning] pub $key: i16,)+
        }

        impl Default for $group {
            fn default() -> Self {
                Self { $($key: $value,)+ }
            }
        }

        impl $group {
            pub(crate) fn slots(&mut self) -> Vec<(beleaguer_rules::Number, &mut i16)> {
                let number = |key: &str, value, usual, range, meaning: &str| beleaguer_rules::Number {
                    key: key.into(),
                    value: $crate::Dice::flat(value),
                    usual: $crate::Dice::flat(usual),
                    range,
                    meaning: meaning.into(),
                };
                vec![$((number(stringify!($key), self.$key, $value, $range, $meaning), &mut self.$key),)+]
            }
        }
    };
}
pub(crate) use numbers;

macro_rules! tuning {
    ($($field:ident: $group:ty = $rule:literal,)+) => {
        /// The numbers of the rules that the engine itself plays. An ability that is data has its own.
        #[derive(Clone, Debug, Default, PartialEq, Eq, Serialize)]
        #[non_exhaustive]
        pub struct Tuning {
            $(#[doc = concat!("Under `[tuning.", $rule, "]`.")] pub $field: $group,)+
        }

        impl Tuning {
            /// Every number to be changed, with the name of its rule.
            pub fn slots(&mut self) -> Vec<(&'static str, Number, &mut i16)> {
                let mut slots = Vec::new();
                $(slots.extend(self.$field.slots().into_iter().map(|(number, slot)| ($rule, number, slot)));)+
                slots
            }
        }
    };
}

tuning! {
    beleaguer: beleaguer::Numbers = "beleaguer",
    parry: parry::Numbers = "parry",
    parry_fumbles: parry::Fumbles = "parry_fumbles",
    dodge: dodge::Numbers = "dodge",
    charge: charge::Numbers = "lance",
    switch_weapon: switch_weapon::Numbers = "switch-weapon",
    multi_attack: multi_attack::Numbers = "multi-attack",
    misstep: misstep::Numbers = "misstep",
    interrupt: interrupt::Numbers = "interrupt",
    flanking: position::Flanking = "flanking",
    high_ground: position::HighGround = "high_ground",
    advance: advance::Numbers = "advance",
    climb: climb::Numbers = "climb",
    halt: halt::Numbers = "halt",
}

impl Tuning {
    /// Every number with its present value, and the name of its rule.
    pub fn numbers(&self) -> Vec<(&'static str, Number)> {
        self.clone().slots().into_iter().map(|(rule, number, _)| (rule, number)).collect()
    }
}
