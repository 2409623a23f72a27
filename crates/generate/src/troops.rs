//! A skirmish's units, as lines of a `unit` list.
//!
//! The creatures are named here, and not read from the bestiary, so that adding one there changes no seed's fight.

use crate::Lots;

/// Those that both books have.
#[rustfmt::skip]
pub(crate) const RANK_AND_FILE: &[&str] = &[
    "goblin", "goblin", "kobold", "orc", "orc", "hobgoblin", "bandit", "berserker", "gnoll", "bugbear", "skeleton",
    "zombie", "ghoul", "wolf", "dire wolf", "giant rat", "giant bat", "acolyte", "harpy", "boar", "ogre",
];
#[rustfmt::skip]
const GREAT: &[&str] = &[
    "ogre", "goblin shaman", "goblin shaman", "owlbear", "minotaur", "troll", "lion", "griffon", "hill giant", "wyvern",
    "crocodile",
];
const GREAT_IN_BX: &[&str] = &["white dragon", "hellhound", "medium", "manticore", "centaur", "giant scorpion", "elf"];
const GREAT_IN_SHADOWDARK: &[&str] =
    &["forest dragon", "hell hound", "cultist", "knight", "giant spider", "goblin boss"];
const CLASSES: &[&str] = &["fighter", "fighter", "cleric", "thief", "magic-user"];
const CLASSES_IN_BX: &[&str] = &["dwarf", "elf", "halfling", "mystic"];

/// The first side: adventurers, or now and then monsters.
pub(crate) fn company(lots: &mut Lots, rules: &str, camp: [usize; 2]) -> String {
    if lots.one_in(4) {
        return Horde::new(lots, rules, camp).of(lots.among(1..=6));
    }
    let level = lots.pick(&[1, 1, 2, 2, 3, 3, 4, 5, 7]);
    (0..lots.among(1..=5)).map(|_| line(&character(lots, rules, level), 1, camp)).collect()
}

/// Some number of one kind of creature, perhaps with a leader.
pub(crate) struct Horde {
    rank_and_file: String,
    leader: Option<String>,
    camp: [usize; 2],
}

impl Horde {
    pub fn new(lots: &mut Lots, rules: &str, camp: [usize; 2]) -> Self {
        let level = lots.among(1..=4);
        let rank_and_file = match lots.among(0..=9) {
            0 | 1 => character(lots, rules, level),
            2 => great(lots, rules),
            3 => format!("like = '{}', missiles = ['bow']", lots.pick(&RANK_AND_FILE[..7])),
            4 => format!("like = '{}', attacks = ['spear']", lots.pick(&RANK_AND_FILE[..7])),
            _ => format!("like = '{}'", lots.pick(RANK_AND_FILE)),
        };
        let leader = match lots.among(0..=4) {
            0 => Some(great(lots, rules)),
            1 => Some(character(lots, rules, level)),
            _ => None,
        };
        Self { rank_and_file, leader, camp }
    }

    pub fn of(&self, count: usize) -> String {
        let leader = self.leader.iter().map(|leader| line(leader, 1, self.camp));
        leader.chain([line(&self.rank_and_file, count, self.camp)]).collect()
    }
}

pub(crate) fn line(keys: &str, count: usize, camp: [usize; 2]) -> String {
    format!("  {{ {keys}, count = {count}, near = {camp:?} }},\n")
}

pub(crate) fn great(lots: &mut Lots, rules: &str) -> String {
    let own = if rules == "shadowdark" { GREAT_IN_SHADOWDARK } else { GREAT_IN_BX };
    format!("like = '{}'", lots.pick(&[GREAT, own].concat()))
}

pub(crate) fn character(lots: &mut Lots, rules: &str, level: usize) -> String {
    let phased = rules != "shadowdark";
    let class = lots.pick(&[CLASSES, if phased { CLASSES_IN_BX } else { &[] }].concat());
    let mut keys = format!("class = '{class}', level = {level}");
    keys.extend(["str", "dex", "con"].map(|ability| format!(", {ability} = {}", lots.among(9..=16))));
    keys += match lots.among(0..=7) {
        0 if class == "fighter" && phased => ", attacks = ['lance'], spare = ['sword'], mount = 'war horse'",
        1 if class == "fighter" => ", attacks = ['spear'], spare = ['dagger']",
        2 | 3 if matches!(class, "fighter" | "thief" | "elf" | "halfling") => ", missiles = ['bow']",
        4 => ", items = ['healing potion']",
        _ => "",
    };
    keys
}
