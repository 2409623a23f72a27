//! A stat block as it was found: labelled texts, whatever the format.

mod labels;
mod remarks;

pub use self::labels::{Field, Idle, LABELS};
use crate::words;
use beleaguer_input::names;

/// The game that a block is written for, as far as its figures differ.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Game {
    /// B/X and its kin.
    Classic,
    /// Basic Fantasy.
    BasicFantasy,
    /// Swords & Wizardry.
    SwordsAndWizardry,
    /// Shadowdark.
    Shadowdark,
}

/// A figure.
#[derive(Clone, Debug)]
pub struct Entry {
    /// What it stands for.
    pub field: Field,
    /// What the block calls it.
    pub label: String,
    /// What follows the label.
    pub text: String,
}

/// Words that are no figure.
#[derive(Clone, Debug)]
pub struct Note {
    /// It may be empty.
    pub title: String,
    /// What follows the title.
    pub text: String,
    /// Where it stood.
    pub standing: Standing,
}

/// How likely some words are to be an ability.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Standing {
    /// They have a title, or stand among the figures or in a list of abilities.
    Rule,
    /// A column or a key that is not known.
    Extra,
    /// Its description.
    Prose,
    /// They are near the block, but may be about something else.
    Aside,
}

/// One creature's figures and notes.
#[derive(Clone, Debug, Default)]
pub struct Block {
    /// The line on which its figures start.
    pub line: usize,
    /// In the order found.
    pub entries: Vec<Entry>,
    /// In the order found.
    pub notes: Vec<Note>,
    /// How many there are, if that stands beside its name.
    pub count: Option<u8>,
    /// The game that it names, or that only its format has.
    pub game: Option<Game>,
    /// Why it cannot be read, if that is known already.
    pub fault: Option<String>,
}

impl Block {
    pub(crate) fn at(line: usize) -> Self {
        Self { line, ..Self::default() }
    }

    /// A field's first text.
    pub fn get(&self, field: Field) -> Option<&str> {
        self.entries.iter().find(|entry| entry.field == field).map(|entry| entry.text.as_str())
    }

    /// Whether it gives a field.
    pub fn has(&self, field: Field) -> bool {
        self.get(field).is_some()
    }

    /// Gives it a field, unless the text is blank.
    pub fn set(&mut self, field: Field, label: &str, text: &str) {
        let text = text.split_whitespace().collect::<Vec<_>>().join(" ");
        // A cell that spans columns is set between dashes.
        let text = text.strip_prefix("- ").and_then(|text| text.strip_suffix(" -")).unwrap_or(&text);
        let text = text.trim_end_matches([',', ';', '|', ' ']).trim_start_matches([':', '=', '|', ' ']);
        let text = &*words::whole(text);
        match field {
            _ if matches!(text, "" | "-" | "--") => {}
            Field::Description => self.add_note("", text, Standing::Prose),
            // Some layouts repeat the main figures in that row.
            Field::Scores if re!(r"\d ?\[\d+\]").is_match(text) => self.add_note(label, text, Standing::Aside),
            Field::Special => self.add_specials(text),
            _ => self.entries.push(Entry { field, label: label.trim().into(), text: text.into() }),
        }
    }

    /// A column or a key.
    pub fn set_named(&mut self, label: &str, text: &str) {
        // As in `Damage 2`, or `Move (ft)`.
        let stem = re!(r"\s*(\d|\(.*\))$").replace(label, "");
        match Field::named(label).or_else(|| Field::named(&stem)) {
            Some(Field::Attacks) if re!(r"^\s*[+-]\d+\s*$").is_match(text) => self.set(Field::AttackBonus, label, text),
            Some(field @ (Field::Attacks | Field::Damage)) if self.has(field) && stem != label => {
                let earlier = self.entries.iter_mut().filter(|it| it.field == field && !text.trim().is_empty());
                earlier.for_each(|earlier| earlier.text += &format!(", {text}"));
            }
            Some(Field::Special) if names::same(label, "spells") => self.add_note(label, text, Standing::Rule),
            Some(field) => self.set(field, label, text),
            None if text.contains(char::is_alphanumeric) => self.add_note(label, text, Standing::Extra),
            None => {}
        }
    }

    /// Keeps some words, unless they are only punctuation.
    pub fn add_note(&mut self, title: &str, text: &str, standing: Standing) {
        if title.contains(char::is_alphanumeric) || text.contains(char::is_alphanumeric) {
            self.notes.push(Note { title: title.trim().into(), text: text.trim().into(), standing });
        }
    }

    /// An ability, which may start with its title.
    pub fn add_rule(&mut self, text: &str) {
        let titled = re!(
            r"^\s*([^:.()]{1,40}(?:\([^()]{1,20}\))?):(.*)|^\s*((?:[A-Z][A-Za-z'-]* ?){1,4}(?:\([^)]{1,20}\))?)\.\s(.+)"
        );
        match titled.captures(text).map(|found| found.extract()) {
            Some((_, [title, text])) => self.add_note(title, text, Standing::Rule),
            None if re!(r"(?i)^\s*(none|nil|n/a)\s*($|\.)").is_match(text) => self.add_note("", text, Standing::Aside),
            None => self.add_note("", text, Standing::Rule),
        }
    }

    /// A list such as `poison, regenerates 3 hp a round`, or `Poison: save or die; Undead`.
    fn add_specials(&mut self, text: &str) {
        // Some programs write `FireBreath`.
        let text = re!(r"([a-z])([A-Z])").replace_all(text, "$1 $2");
        for part in words::split_outside_brackets(&text, re!(r"[;|]")) {
            let is_one_rule = part.contains(':') || text.contains("; ");
            let mut clauses = if is_one_rule { vec![part.to_owned()] } else { words::clauses_of_a_list(part) };
            clauses.retain(|clause| !self.take_pace(clause));
            clauses.iter().for_each(|clause| self.add_rule(clause));
        }
    }

    /// `Flight (15)` among the abilities is a speed.
    fn take_pace(&mut self, clause: &str) -> bool {
        if let Some(speed) = self.get(Field::Move).filter(|_| re!(r"(?i)^fl(y|ying|ies|ight)\.?$").is_match(clause)) {
            self.set(Field::Fly, clause, &String::from(speed));
            return true;
        }
        let Some(found) = re!(r#"(?i)^(fl[yi][a-z]*|swim[a-z]*)\s*\(?(\d+['"]?)\)?\.?$"#).captures(clause) else {
            return false;
        };
        let field = if found[1].starts_with(['f', 'F']) { Field::Fly } else { Field::Swim };
        self.set(field, &found[1], &found[2]);
        true
    }
}
