//! Definitions as written, found by name.

use std::collections::HashMap;

use crate::Rules;

use beleaguer_input::{ErrorKind, Result};
use beleaguer_input::{Node, Table, names};

/// A kind of definition.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[expect(missing_docs, reason = "the plain ones are named after their keys")]
pub enum Section {
    Creature,
    Weapon,
    Spell,
    Item,
    Trait,
    Maneuver,
    RuleSet,
    /// A class's usual kit. Only the bundled files and books have these.
    Class,
    /// What a key such as `regeneration = 3` stands for in a trait. Only the bundled files and books have these.
    TraitKey,
}

impl Section {
    /// Every one, each before those that it can name.
    pub const ALL: [Self; 9] = [
        Self::Creature,
        Self::Weapon,
        Self::Spell,
        Self::Item,
        Self::Trait,
        Self::Maneuver,
        Self::RuleSet,
        Self::Class,
        Self::TraitKey,
    ];
    /// The keys of the sections that users can add to.
    pub const OPEN_KEYS: &[&str] = &["creature", "weapon", "spell", "item", "trait", "maneuver", "rule_set"];

    /// Its key in files.
    pub const fn key(self) -> &'static str {
        match self {
            Self::Class => "class",
            Self::TraitKey => "trait_key",
            open => Self::OPEN_KEYS[open as usize],
        }
    }
}

/// One definition.
pub struct Entry {
    /// Its kind.
    pub section: Section,
    /// Its name.
    pub name: String,
    /// The rules that its figures are written for, if its file says.
    pub book: Option<Rules>,
    /// Its keys.
    pub table: Table,
    /// Equal for the entries of one file, and only for those.
    pub file: usize,
}

impl Entry {
    /// Whether it is written for these rules' family, or for any.
    pub fn suits(&self, rules: Rules) -> bool {
        self.book.is_none_or(|book| book.is_classic() == rules.is_classic())
    }
}

/// The definitions of some files.
#[derive(Default)]
pub struct Shelf {
    entries: Vec<Entry>,
    by_name: HashMap<(Section, String), Vec<usize>>,
}

impl Shelf {
    /// Adds a file that holds definitions and nothing else.
    pub fn add_file(&mut self, file: &Table, is_book: bool) -> Result<()> {
        if file.fields.is_empty() {
            return Err(file.place.invalid("this file is empty: a bestiary has each creature under [[creature]]"));
        }
        file.check_format()?;
        let closed: &[&str] = if is_book { &["class", "trait_key"] } else { &[] };
        file.allow(&[&["format", "rules", "estimated", "map"], Section::OPEN_KEYS, closed])?;
        file.read("estimated", |keys| keys.each(Node::label))?;
        self.add_sections(file, file.read("rules", Node::named)?)
    }

    /// Adds a file's definitions, which win over any that were added before.
    pub fn add_sections(&mut self, file: &Table, book: Option<Rules>) -> Result<()> {
        let first = self.entries.len();
        for section in Section::ALL {
            for node in file.items(section.key()) {
                let mut table = node.table()?.clone();
                if section == Section::Creature && table.get("estimated").is_none() {
                    table.fields.extend(file.get("estimated").cloned());
                }
                let book = table.read("rules", Node::named)?.or(book);
                table.remove("rules");
                let name = table.require("name")?.label()?;
                let aliases = table.read("aliases", |aliases| aliases.each(Node::label))?.unwrap_or_default();
                for name in aliases.iter().chain([&name]) {
                    let namesakes = self.by_name.entry((section, index_key(name))).or_default();
                    if let Some(twin) =
                        namesakes.last().filter(|&&twin| twin >= first).and_then(|&twin| self.entries.get(twin))
                    {
                        let cause = format!("the {} `{name}` is also defined at {}", section.key(), twin.table.place);
                        return Err(table.place.error(ErrorKind::Ambiguous, cause));
                    }
                    namesakes.push(self.entries.len());
                }
                self.entries.push(Entry { section, name, book, table, file: first });
            }
        }
        Ok(())
    }

    /// The definitions with this name, the latest first.
    pub fn find(&self, section: Section, name: &str) -> Vec<&Entry> {
        let found = self.by_name.get(&(section, index_key(name))).into_iter().flatten();
        found.rev().map(|&index| &self.entries[index]).collect()
    }

    /// All, in the order added.
    pub fn all(&self) -> &[Entry] {
        &self.entries
    }

    /// All of one kind.
    pub fn entries(&self, section: Section) -> impl Iterator<Item = &Entry> {
        self.entries.iter().filter(move |entry| entry.section == section)
    }
}

/// Books index the giant rat as "Rat, Giant".
pub fn index_key(name: &str) -> String {
    name.rsplit(',').map(names::fold).collect()
}
