//! The labels of figures, in all the games and programs.

use std::collections::HashMap;
use std::sync::LazyLock;

use beleaguer_input::names;

/// What a label stands for.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[expect(missing_docs, reason = "the books' own terms")]
pub enum Field {
    Name,
    Armour,
    AscendingArmour,
    DescendingArmour,
    HitDice,
    HitPoints,
    Level,
    Attacks,
    Damage,
    Thac0,
    AttackBonus,
    Move,
    Fly,
    Swim,
    Saves,
    Morale,
    /// All six, in the usual order.
    Scores,
    Score(usize),
    Special,
    Description,
    /// It has no bearing on a fight.
    Idle(Idle),
}

/// The fields that have no bearing on a fight.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[expect(missing_docs, reason = "the books' own terms")]
pub enum Idle {
    Alignment,
    Experience,
    /// Only Swords & Wizardry and its kin have one.
    Challenge,
    Number,
    Treasure,
    /// What a program or a catalogue keeps for itself.
    Filing,
}

/// The labels that running text uses.
#[rustfmt::skip]
pub const LABELS: &[(Field, &[&str])] = &[
    (Field::Armour, &["armour class", "armor class", "ac"]),
    (Field::AscendingArmour, &["ascending ac", "aac"]),
    (Field::DescendingArmour, &["descending ac", "dac"]),
    (Field::HitDice, &["hit dice", "hit die", "hd"]),
    (Field::HitPoints, &["hit points", "hp"]),
    (Field::Level, &["level", "lvl", "lv"]),
    (Field::Attacks, &["no. of attacks", "number of attacks", "no. attacks", "#attacks", "attacks", "attack", "#atk", "#att", "#at", "atks", "atk", "att", "at"]),
    (Field::Damage, &["damage/attack", "damage", "dmg", "dam", "dg", "d"]),
    (Field::Thac0, &["thac0", "thaco"]),
    (Field::AttackBonus, &["attack bonus", "to hit", "to-hit", "bhb", "ab"]),
    (Field::Move, &["movement rate", "movement", "move", "speed", "mv"]),
    (Field::Fly, &["fly"]),
    (Field::Swim, &["swim"]),
    (Field::Saves, &["saving throws", "saving throw", "save as", "saves", "save", "sv"]),
    (Field::Morale, &["morale", "ml"]),
    (Field::Special, &["special attacks", "special defenses", "special defences", "special abilities", "special", "sa", "sd"]),
    (Field::Idle(Idle::Alignment), &["alignment", "al"]),
    (Field::Idle(Idle::Experience), &["xp value", "xp"]),
    (Field::Idle(Idle::Challenge), &["challenge level/xp", "challenge level", "cl/xp", "hde/xp"]),
    (Field::Idle(Idle::Number), &["number appearing", "number encountered", "no. appearing", "no. enc.", "no. app.", "#app", "na"]),
    (Field::Idle(Idle::Treasure), &["treasure type", "hoard class", "treasure", "tt"]),
];

/// The further names of columns and keys.
#[rustfmt::skip]
const KEYS: &[(Field, &[&str])] = &[
    (Field::Name, &["name", "monster", "creature", "monster name", "creature name", "npc"]),
    (Field::Armour, &["armour", "armor"]),
    (Field::AscendingArmour, &["ac asc", "ac ascending", "ascending armour class", "ascending armor class"]),
    (Field::DescendingArmour, &["ac desc", "ac descending", "descending armour class", "descending armor class"]),
    (Field::HitPoints, &["average hp", "avg hp", "max hp"]),
    (Field::Attacks, &["# of attacks", "num attacks"]),
    (Field::AttackBonus, &["atk bonus", "hit bonus", "bonus", "bab"]),
    (Field::Fly, &["flying", "fly speed"]),
    (Field::Swim, &["swimming", "swim speed"]),
    (Field::Morale, &["moral", "mor"]),
    (Field::Scores, &["stats", "attributes", "ability scores"]),
    (Field::Score(0), &["str", "strength", "s"]), (Field::Score(1), &["dex", "dexterity"]),
    (Field::Score(2), &["con", "constitution", "c"]), (Field::Score(3), &["int", "intelligence", "i"]),
    (Field::Score(4), &["wis", "wisdom", "w"]), (Field::Score(5), &["cha", "charisma", "ch"]),
    (Field::Special, &["abilities", "traits", "actions", "talents", "powers", "notes", "specials", "spells", "features"]),
    (Field::Description, &["description", "desc", "flavor", "flavour", "text"]),
    (Field::Idle(Idle::Alignment), &["align"]),
    (Field::Idle(Idle::Number), &["number", "appearing"]),
    (Field::Idle(Idle::Treasure), &["treas", "loot"]),
    (Field::Idle(Idle::Filing), &["source", "page", "book", "id", "slug", "layout", "system", "image", "url", "tags", "aliases", "statblock", "columns", "dice", "armor type", "type", "size", "cr"]),
];

impl Field {
    /// The field that a label, a column or a key names.
    pub fn named(label: &str) -> Option<Self> {
        fn plain(label: &str) -> String {
            names::fold(&label.replace(['.', ':', '(', ')', '[', ']', '*'], ""))
        }
        static FIELDS: LazyLock<HashMap<String, Field>> = LazyLock::new(|| {
            let all = LABELS.iter().chain(KEYS);
            all.flat_map(|&(field, names)| names.iter().map(move |name| (plain(name), field))).collect()
        });
        FIELDS.get(&plain(label)).copied()
    }

    /// Whether it is an armour class, in either direction.
    pub fn is_armour(self) -> bool {
        matches!(self, Self::Armour | Self::AscendingArmour | Self::DescendingArmour)
    }

    /// Whether hit points can be had from it.
    pub fn is_toughness(self) -> bool {
        matches!(self, Self::HitDice | Self::HitPoints | Self::Level)
    }
}
