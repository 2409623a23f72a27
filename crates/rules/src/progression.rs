//! The books' tables of attack bonuses and saves, by class and level.

use beleaguer_input::HitDice;

use crate::{Class, Rules};

type Saves = [u8; 5];

const NORMAL_HUMAN: &[Saves] = &[[14, 15, 16, 17, 18]];
const BX_FIGHTER: &[Saves] =
    &[[12, 13, 14, 15, 16], [10, 11, 12, 13, 14], [8, 9, 10, 10, 12], [6, 7, 8, 8, 10], [4, 5, 6, 5, 8]];
const BECMI_FIGHTER: &[Saves] = &[
    [12, 13, 14, 15, 16],
    [10, 11, 12, 13, 14],
    [8, 9, 10, 11, 12],
    [6, 7, 8, 9, 10],
    [6, 6, 7, 8, 9],
    [5, 6, 6, 7, 8],
];
const CLERIC: &[Saves] = &[[11, 12, 14, 16, 15], [9, 10, 12, 14, 12], [6, 7, 9, 11, 9], [3, 5, 7, 8, 7]];
const THIEF: &[Saves] = &[[13, 14, 13, 16, 15], [12, 13, 11, 14, 13], [10, 11, 9, 12, 10], [8, 9, 7, 10, 8]];
const MAGIC_USER: &[Saves] = &[[13, 14, 13, 16, 15], [11, 12, 11, 14, 12], [8, 9, 8, 11, 8]];
const DWARF: &[Saves] = &[[8, 9, 10, 13, 12], [6, 7, 8, 10, 10], [4, 5, 6, 7, 8], [2, 3, 4, 4, 6]];
const ELF: &[Saves] = &[[12, 13, 13, 15, 15], [10, 11, 11, 13, 12], [8, 9, 9, 10, 10], [6, 7, 8, 8, 8]];

#[rustfmt::skip]
const CLERIC_SPELLS: &[[u8; 6]] = &[
    [0, 0, 0, 0, 0, 0], [1, 0, 0, 0, 0, 0], [2, 0, 0, 0, 0, 0], [2, 1, 0, 0, 0, 0], [2, 2, 0, 0, 0, 0],
    [2, 2, 1, 1, 0, 0], [2, 2, 2, 1, 1, 0], [3, 3, 2, 2, 1, 0], [3, 3, 3, 2, 2, 0], [4, 4, 3, 3, 2, 0],
    [4, 4, 4, 3, 3, 0], [5, 5, 4, 4, 3, 0], [5, 5, 5, 4, 4, 0], [6, 5, 5, 5, 4, 0],
];
#[rustfmt::skip]
const MAGIC_USER_SPELLS: &[[u8; 6]] = &[
    [1, 0, 0, 0, 0, 0], [2, 0, 0, 0, 0, 0], [2, 1, 0, 0, 0, 0], [2, 2, 0, 0, 0, 0], [2, 2, 1, 0, 0, 0],
    [2, 2, 2, 0, 0, 0], [3, 2, 2, 1, 0, 0], [3, 3, 2, 2, 0, 0], [3, 3, 3, 2, 1, 0], [3, 3, 3, 3, 2, 0],
    [4, 3, 3, 3, 2, 1], [4, 4, 3, 3, 3, 2], [4, 4, 4, 3, 3, 3], [4, 4, 4, 4, 3, 3],
];

/// THAC0 19, 17, 14, 12 and 10.
const BX_BONUSES: [i16; 5] = [0, 2, 5, 7, 9];

fn is_becmi(rules: Rules) -> bool {
    matches!(rules, Rules::Becmi | Rules::Combined)
}

/// The row of a class's tables, from 0.
fn band(class: Class, level: u8) -> u8 {
    let levels_a_band = match class {
        Class::Cleric | Class::Priest | Class::Thief => 4,
        Class::MagicUser | Class::Wizard => 5,
        _ => 3,
    };
    level.saturating_sub(1) / levels_a_band
}

fn row<T: Copy>(table: &[T], band: u8) -> T {
    table[usize::from(band).min(table.len() - 1)]
}

/// The bonus to hit, before scores and magic.
pub fn attack_bonus(class: Class, level: HitDice, rules: Rules) -> i16 {
    let band = band(class, level.dice);
    match class {
        _ if !rules.is_classic() => 0,
        Class::Monster => monster_bonus(level, rules),
        _ if class == Class::NormalHuman || level.dice == 0 => -1,
        _ if is_becmi(rules) => 2 * i16::from(band),
        _ => row(&BX_BONUSES, band),
    }
}

fn monster_bonus(level: HitDice, rules: Rules) -> i16 {
    let dice = (i16::from(level.dice) + i16::from(level.plus > 0)).max(1);
    match (is_becmi(rules), dice) {
        (true, ..=9) | (false, ..=7) => dice - 1,
        (true, _) => 8 + (dice - 8) / 2,
        (false, _) => (7 + (dice - 8) / 2).min(14),
    }
}

/// A monster saves as a fighter, and anything below level 1 as a normal human.
pub fn saves(class: Class, level: u8, rules: Rules) -> Saves {
    let table = match class {
        _ if level == 0 => NORMAL_HUMAN,
        Class::NormalHuman => NORMAL_HUMAN,
        Class::Cleric | Class::Priest => CLERIC,
        Class::Thief => THIEF,
        Class::MagicUser | Class::Wizard => MAGIC_USER,
        Class::Dwarf | Class::Halfling => DWARF,
        Class::Elf => ELF,
        _ if is_becmi(rules) => BECMI_FIGHTER,
        _ => BX_FIGHTER,
    };
    row(table, band(class, level))
}

/// The spells of one spell level that a class has at its own level, under phased rules.
pub fn spell_slots(class: Class, level: u8, tier: u8) -> Option<u8> {
    let table = match class.classic() {
        Class::Cleric => CLERIC_SPELLS,
        Class::MagicUser => MAGIC_USER_SPELLS,
        Class::Elf => &MAGIC_USER_SPELLS[..10],
        _ => return None,
    };
    row(table, level.saturating_sub(1)).get(usize::from(tier).checked_sub(1)?).copied()
}
