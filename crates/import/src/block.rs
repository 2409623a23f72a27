//! A stat block as it was found: labelled texts, whatever the format.

use beleaguer_input::names;

/// What a label stands for.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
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
    Saves,
    Morale,
    /// All six, in the usual order.
    Abilities,
    Attribute(usize),
    Special,
    Description,
    /// It has no bearing on a fight. The number tells such labels apart.
    Idle(u8),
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
    (Field::Attacks, &["no. of attacks", "number of attacks", "no. attacks", "attacks", "attack", "#atk", "#att", "#at", "atks", "atk", "att", "at"]),
    (Field::Damage, &["damage/attack", "damage", "dmg", "dam", "dg", "d"]),
    (Field::Thac0, &["thac0", "thaco"]),
    (Field::AttackBonus, &["attack bonus", "to hit", "ab"]),
    (Field::Move, &["movement rate", "movement", "move", "speed", "mv"]),
    (Field::Saves, &["saving throws", "saving throw", "save as", "saves", "save", "sv"]),
    (Field::Morale, &["morale", "ml"]),
    (Field::Special, &["special attacks", "special abilities", "special", "sa"]),
    (Field::Idle(0), &["alignment", "al"]),
    (Field::Idle(1), &["xp value", "xp"]),
    (Field::Idle(2), &["number appearing", "no. appearing", "no. enc.", "#app", "na"]),
    (Field::Idle(3), &["treasure type", "hoard class", "treasure", "tt"]),
];

/// The further names of columns and keys.
#[rustfmt::skip]
const KEYS: &[(Field, &[&str])] = &[
    (Field::Name, &["name", "monster", "creature", "monster name", "creature name", "npc"]),
    (Field::Armour, &["armour", "armor"]),
    (Field::AscendingArmour, &["ac asc", "ac ascending", "ascending armour class", "ascending armor class"]),
    (Field::DescendingArmour, &["ac desc", "ac descending", "descending armour class", "descending armor class"]),
    (Field::HitPoints, &["average hp", "avg hp", "max hp"]),
    (Field::Attacks, &["#attacks", "# of attacks", "num attacks"]),
    (Field::AttackBonus, &["atk bonus", "hit bonus", "bonus", "bab"]),
    (Field::Morale, &["moral", "mor"]),
    (Field::Abilities, &["stats", "attributes", "ability scores"]),
    (Field::Attribute(0), &["str", "strength", "s"]), (Field::Attribute(1), &["dex", "dexterity"]),
    (Field::Attribute(2), &["con", "constitution", "c"]), (Field::Attribute(3), &["int", "intelligence", "i"]),
    (Field::Attribute(4), &["wis", "wisdom", "w"]), (Field::Attribute(5), &["cha", "charisma", "ch"]),
    (Field::Special, &["abilities", "traits", "actions", "talents", "powers", "notes", "specials", "spells"]),
    (Field::Description, &["description", "desc", "flavor", "flavour", "text"]),
    (Field::Idle(4), &["source", "page", "book", "id", "layout", "image", "tags", "aliases", "statblock", "columns", "dice", "armor type", "type", "size", "cr"]),
];

impl Field {
    /// The field that a label, a column or a key names.
    pub fn named(label: &str) -> Option<Self> {
        let plain = |label: &str| names::fold(&label.replace(['.', ':', '(', ')', '[', ']', '*'], ""));
        let label = plain(label);
        LABELS
            .iter()
            .chain(KEYS)
            .find(|(_, names)| names.iter().any(|name| plain(name) == label))
            .map(|&(field, _)| field)
    }

    pub fn is_armour(self) -> bool {
        matches!(self, Self::Armour | Self::AscendingArmour | Self::DescendingArmour)
    }

    pub fn is_toughness(self) -> bool {
        matches!(self, Self::HitDice | Self::HitPoints | Self::Level)
    }
}

/// An ability with a title.
#[derive(Clone, Debug)]
pub struct Note {
    pub title: String,
    pub text: String,
}

#[derive(Clone, Debug, Default)]
pub struct Block {
    pub line: usize,
    pub fields: Vec<(Field, String)>,
    pub notes: Vec<Note>,
    /// What is said of it under no title.
    pub prose: String,
    /// Its format, or the figures around it, say that a bare armour class ascends.
    pub ascends: bool,
    /// Why it cannot be read, if that is known already.
    pub fault: Option<String>,
}

impl Block {
    pub fn at(line: usize) -> Self {
        Self { line, ..Self::default() }
    }

    pub fn get(&self, field: Field) -> Option<&str> {
        self.fields.iter().find(|(own, _)| *own == field).map(|(_, text)| text.as_str())
    }

    /// Gives it a field, unless the text is blank.
    pub fn set(&mut self, field: Field, text: &str) {
        let text = text.split_whitespace().collect::<Vec<_>>().join(" ");
        let text = text.trim_end_matches([',', ';', '|', ' ']).trim_start_matches([':', ' ']);
        let text = &*super::words::whole(text);
        match field {
            _ if matches!(text, "" | "-" | "--") => {}
            Field::Description => self.prose += &format!("{text} "),
            Field::Special => self.add_specials(text),
            _ => self.fields.push((field, text.into())),
        }
    }

    /// A column or a key. One that is not known is kept as an ability, so that it shows as ignored.
    pub fn set_named(&mut self, label: &str, text: &str) {
        // As in `Damage 2`, or `Move (ft)`.
        let stem = re!(r"\s*(\d|\(.*\))$").replace(label, "");
        match Field::named(label).or_else(|| Field::named(&stem)) {
            Some(Field::Attacks) if re!(r"^\s*[+-]\d+\s*$").is_match(text) => self.set(Field::AttackBonus, text),
            Some(field @ (Field::Attacks | Field::Damage)) if self.get(field).is_some() && stem != label => {
                let earlier = self.fields.iter_mut().filter(|(own, _)| *own == field && !text.trim().is_empty());
                earlier.for_each(|(_, earlier)| *earlier += &format!(", {text}"));
            }
            Some(Field::Special) if names::same(label, "spells") => self.add_note(label, text),
            Some(field) => self.set(field, text),
            None if text.trim().is_empty() => {}
            None => self.add_note(label, text),
        }
    }

    pub fn add_note(&mut self, title: &str, text: &str) {
        if !title.trim().is_empty() || !text.trim().is_empty() {
            let title = if title.trim().is_empty() { text } else { title };
            self.notes.push(Note { title: title.trim().into(), text: text.trim().into() });
        }
    }

    /// A list such as `poison, regenerates 3 hp a round`, or `Poison: save or die; Undead`.
    fn add_specials(&mut self, text: &str) {
        let separators = if text.contains([':', ';']) { re!(r";") } else { re!(r",") };
        for part in super::words::split_outside_brackets(text, separators) {
            let (title, text) = part.split_once(':').or(part.split_once('(')).unwrap_or((part, part));
            if !re!(r"(?i)^(none|nil|n/a)$").is_match(title.trim()) {
                self.add_note(title, text);
            }
        }
    }
}
