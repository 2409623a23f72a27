//! Names as people type them.

use beleaguer_state::setup::{
    Ability, Class, Condition, Goal, Kind, Mind, Quality, Rules, Save, Shield, Source, Temperament,
};
use beleaguer_state::{Direction, Fate, Maneuver, Mark, Shock};

/// The characters that tell names apart: not case, spaces, hyphens or underscores.
fn letters(name: &str) -> impl Iterator<Item = char> {
    let is_joiner = |c: &char| c.is_whitespace() || matches!(c, '-' | '_' | '\'' | '\u{2010}'..='\u{2019}');
    name.chars().map(narrow).filter(move |c| !is_joiner(c)).flat_map(char::to_lowercase)
}

/// The ASCII character for its full-width form, which East Asian keyboards type.
fn narrow(c: char) -> char {
    if matches!(c, '\u{ff01}'..='\u{ff5e}') { char::from((u32::from(c) - 0xfee0) as u8) } else { c }
}

/// A form that is equal for all spellings of a name.
pub fn fold(name: &str) -> String {
    letters(name).collect()
}

pub fn same(one: &str, other: &str) -> bool {
    letters(one).eq(letters(other))
}

/// The start of a text, fit to be quoted in a message.
pub fn excerpt(text: &str) -> String {
    const LENGTH: usize = 80;
    let shown = text.trim().chars().map(|c| if c.is_control() { ' ' } else { c });
    let more = if shown.clone().nth(LENGTH).is_some() { "..." } else { "" };
    shown.take(LENGTH).chain(more.chars()).collect()
}

/// Words that people try, each with the key that it stands for, which looks nothing like it.
const SYNONYMS: [(&str, &str); 9] = [
    ("weapon", "attacks"),
    ("weapons", "attacks"),
    ("damage", "attacks"),
    ("armor", "ac"),
    ("armour", "ac"),
    ("ac", "ac_bonus"),
    ("move", "speed"),
    ("number", "count"),
    ("size", "squares"),
];

/// Says that `name` is no known `noun`, and which is nearest.
pub fn unknown<'a>(noun: &str, name: &str, known: impl IntoIterator<Item = &'a str>) -> String {
    const FEW: usize = 12;
    let (name, known) = (excerpt(name), Vec::from_iter(known));
    let folded = fold(&name);
    let likeness = |other: &str| {
        let other = fold(other);
        strsim::normalized_damerau_levenshtein(&folded, &other) + strsim::jaro_winkler(&folded, &other)
    };
    let scored = known.iter().rev().map(|other| (likeness(other), other));
    let mut message = format!("unknown {noun} `{name}`");
    let synonym = SYNONYMS.iter().find(|(word, key)| *word == folded && known.contains(key)).map(|(_, key)| key);
    if let Some(nearest) = synonym.or(scored.max_by(|one, other| one.0.total_cmp(&other.0)).map(|(_, name)| name)) {
        message += &format!("; did you mean `{nearest}`?");
    }
    if (2..=FEW).contains(&known.len()) {
        message += &format!(" Known: {}", known.join(", "));
    }
    message
}

/// An enum that files give by name.
pub trait Named: Copy + 'static {
    /// What messages call one.
    const NOUN: &str;
    /// Other names in use, each with the usual one.
    const ALIASES: &[(&str, &str)];

    fn all() -> impl Iterator<Item = (&'static str, Self)>;

    fn find(name: &str) -> Option<Self> {
        let name = Self::ALIASES.iter().find(|(alias, _)| same(alias, name)).map_or(name, |(_, usual)| usual);
        Self::all().find(|(known, _)| same(known, name)).map(|(_, value)| value)
    }
}

macro_rules! named {
    ($($type:ty: $noun:literal $(, $alias:literal = $usual:literal)*;)+) => {
        $(impl Named for $type {
            const NOUN: &str = $noun;
            const ALIASES: &[(&str, &str)] = &[$(($alias, $usual)),*];

            fn all() -> impl Iterator<Item = (&'static str, Self)> {
                Self::ALL.iter().map(|&value| (value.name(), value))
            }
        })+
    };
}

named! {
    Ability: "ability";
    Class: "class", "guildsman" = "thief";
    Condition: "condition", "paralyzed" = "paralysed", "sleeping" = "asleep";
    Direction: "direction";
    Fate: "fate";
    Goal: "goal";
    Kind: "kind of creature";
    Maneuver: "maneuver", "stabilise" = "stabilize";
    Mark: "mark";
    Mind: "mind";
    Quality: "quality";
    Rules: "rule set", "b/x" = "bx";
    Save: "save", "poison" = "death";
    Shield: "shield";
    Shock: "morale check";
    Source: "source";
    Temperament: "temperament";
}
