//! The bundled creatures, classes, spells, items and traits.
//!
//! ```
//! use beleaguer_bestiary::catalog;
//! use beleaguer_state::setup::Rules;
//!
//! let ogre = catalog::monsters(Rules::Bx).into_iter().find(|monster| monster.name == "ogre").unwrap();
//! assert_eq!(ogre.hp.to_string(), "4d8+1");
//! assert!(catalog::spells(Rules::Shadowdark).iter().any(|spell| spell.name == "burning hands"));
//! ```

use beleaguer_state::setup::{Creature, Rules, Setup};

use crate::Builder;
use beleaguer_input::{Node, Table, Value};
use beleaguer_rules::library::{self, Entry, Library, Section};

/// A spell, an item or a trait.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Listing {
    /// The name that files ask for it by.
    pub name: &'static str,
    /// What it does, in one line.
    pub summary: &'static str,
}

/// The creatures in a rule set's own book, with their figures under those rules.
pub fn monsters(rules: Rules) -> Vec<Creature> {
    let library = Library::new(rules);
    let mut builder = Builder::new(&library, blank(rules));
    let built = entries(Section::Creature, rules).map(|entry| builder.creature(entry).expect(VALID).creature);
    built.collect()
}

/// A first-level member of each class, with its usual kit.
pub fn classes(rules: Rules) -> Vec<Creature> {
    let library = Library::new(rules);
    let member = |entry: &Entry| {
        let class = Node { key: "class".to_owned(), ..entry.table.require("name").expect(VALID).clone() };
        let place = class.place.clone();
        let table = Table { fields: vec![class], place: place.clone() };
        let unit = Node { key: "unit".to_owned(), value: Value::Table(table), place };
        Builder::new(&library, blank(rules)).unit(&unit).expect(VALID).creature
    };
    entries(Section::Class, rules).map(member).collect()
}

/// The spells in a rule set's own book.
pub fn spells(rules: Rules) -> Vec<Listing> {
    listings(Section::Spell, rules)
}

/// The items in a rule set's own book. There is also a scroll of every spell.
pub fn items(rules: Rules) -> Vec<Listing> {
    listings(Section::Item, rules)
}

/// The traits in a rule set's own book.
pub fn traits(rules: Rules) -> Vec<Listing> {
    listings(Section::Trait, rules)
}

const VALID: &str = "the bundled definitions are valid";

fn blank(rules: Rules) -> Setup {
    Setup::new(rules, ".".parse().expect("one square is a map"))
}

fn entries(section: Section, rules: Rules) -> impl Iterator<Item = &'static Entry> {
    library::bundled().entries(section).filter(move |entry| entry.suits(rules))
}

fn listings(section: Section, rules: Rules) -> Vec<Listing> {
    let summary = |entry: &'static Entry| entry.table.require("summary").and_then(Node::text).expect(VALID);
    entries(section, rules).map(|entry| Listing { name: &entry.name, summary: summary(entry) }).collect()
}
