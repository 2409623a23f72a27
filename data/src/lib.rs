//! The creatures, spells, scenarios and weights that come with Beleaguer, as the text of their files.
//!
//! The game figures are used under the terms in `NOTICE.md`.

/// An embedded file.
#[derive(Clone, Copy, Debug)]
#[non_exhaustive]
pub struct File {
    /// Its name, without the extension.
    pub name: &'static str,
    /// Its contents.
    pub text: &'static str,
}

macro_rules! files {
    ($folder:literal: $($name:literal),* $(,)?) => {
        &[$(File { name: $name, text: include_str!(concat!("../", $folder, $name, ".toml")) }),*]
    };
}

/// The files that define rule sets, maneuvers, creatures, classes, weapons, spells, items and traits.
pub const DEFINITIONS: &[File] = files!["":
    "rules/rule-sets",
    "rules/maneuvers",
    "rules/house-rules",
    "rules/trait-keys",
    "bx/house-rules",
    "shadowdark/house-rules",
    "traits",
    "bx/classes",
    "bx/weapons",
    "bx/spells",
    "bx/items",
    "bx/traits",
    "bx/hits",
    "bx/powers",
    "bx/folk",
    "bx/animals",
    "bx/monsters",
    "shadowdark/classes",
    "shadowdark/characters",
    "shadowdark/weapons",
    "shadowdark/spells",
    "shadowdark/items",
    "shadowdark/traits",
    "shadowdark/hits",
    "shadowdark/powers",
    "shadowdark/folk",
    "shadowdark/animals",
    "shadowdark/monsters",
];

/// The scenarios, by rule set.
pub const SCENARIOS: &[File] = files!["scenarios/":
    "goblin-mob",
    "ghoul-crypt",
    "owlbear-hunt",
    "mess-hall",
    "orc-doorway",
    "fighting-retreat",
    "bx-cave",
    "troll-den",
    "stirge-roost",
    "sword-duel",
    "lances-and-spears",
    "hero-at-the-ford",
    "harpy-ledge",
    "medusa-garden",
    "shadowdark-cave",
    "chasm-bridge",
    "tavern-brawl",
    "barrow-steps",
    "four-factions",
    "hydra-fen",
    "drow-ambush",
    "pit-duel",
    "inn-ambush",
    "rope-bridge",
    "wolf-riders",
    "cliff-duel",
    "dragon-lair",
    "temple-of-bones",
    "wight-tomb",
    "three-way-ruin",
    "river-battle",
];

/// The fights that the suite `standard-2` adds, each with every definition that it uses. They never change.
pub const STANDARD_2: &[File] = files!["suites/standard-2/": "troll-den", "stirge-roost", "medusa-garden", "hydra-fen", "drow-ambush", "wight-tomb"];

/// The weights of the learned policy and evaluation, as `beleaguer train` writes them.
pub const WEIGHTS: &str = include_str!("../weights.json");

/// The JSON Schema of scenario files.
pub const SCHEMA: &str = include_str!("../scenario.schema.json");

/// The data of release 0.1.0, which never changes.
pub mod first_release {
    use super::File;

    /// What the names in its result folders stand for.
    pub const DEFINITIONS: &[File] = files!["0.1.0/":
        "traits",
        "bx/classes",
        "bx/weapons",
        "bx/magic",
        "bx/traits",
        "bx/folk",
        "bx/animals",
        "bx/monsters",
        "shadowdark/classes",
        "shadowdark/weapons",
        "shadowdark/magic",
        "shadowdark/traits",
        "shadowdark/folk",
        "shadowdark/monsters",
    ];

    /// Its rule sets, maneuvers and traits, in the language that has since taken the place of their code.
    pub const RULES: &[File] = files!["0.1.0/rules/": "rule-sets", "maneuvers", "trait-keys"];

    /// The fights of the suite `standard-1`.
    pub const STANDARD_1: &[File] = files!["0.1.0/standard-1/":
        "goblin-mob",
        "owlbear-hunt",
        "orc-doorway",
        "fighting-retreat",
        "sword-duel",
        "lances-and-spears",
        "hero-at-the-ford",
        "harpy-ledge",
        "shadowdark-cave",
        "chasm-bridge",
        "tavern-brawl",
        "barrow-steps",
        "pit-duel",
        "rope-bridge",
        "wolf-riders",
        "temple-of-bones",
    ];
}
