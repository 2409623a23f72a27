//! From definitions as written to abilities, powers and rule sets. Every fault has its file and line.

mod ability;
mod aim;
mod changes;
mod formula;
pub mod keys;
mod lasting;
mod numbers;
mod part;
mod power;
mod rule_set;
pub mod scaling;
mod setting;
mod step;
mod tokens;
mod traits;

pub use ability::{ability, bundled_maneuvers, is_ability};
pub use aim::MAX_FEET;
pub use power::power;
pub use rule_set::rule_set;
pub use traits::{Granted, granted};

use beleaguer_input::{Node, Result};

use self::numbers::Numbers;
use crate::library::{Layers, Library, Section};

/// The most steps that one ability or power can have.
const MOST_STEPS: usize = 64;

/// Reads one ability or power, for a user of one level.
struct Reader<'a> {
    library: &'a Library,
    /// The name of what is read.
    title: String,
    level: u8,
    numbers: Numbers,
    /// The notes that its steps put on attacks.
    notes: Vec<String>,
    steps: usize,
    /// Some figure has depended on the level.
    scales: bool,
    /// What it leaves can be dispelled.
    is_spell: bool,
}

impl<'a> Reader<'a> {
    fn new(library: &'a Library, layers: &Layers, section: Section, level: u8) -> Result<Self> {
        layers.read("summary", Node::text)?;
        let unnamed = || layers.place().invalid(format!("this {} needs a `name`", section.key()));
        let title = layers.read("name", Node::label)?.ok_or_else(unnamed)?;
        let mut notes = Vec::new();
        layers.fields().for_each(|field| add_notes(field, &mut notes));
        Ok(Self { library, title, level, numbers: Numbers::default(), notes, steps: 0, scales: false, is_spell: false })
    }
}

/// A part may read a note that a later one writes, so all are found first.
fn add_notes(node: &Node, notes: &mut Vec<String>) {
    if beleaguer_input::names::same(&node.key, "note") {
        notes.extend(node.label().ok());
    }
    let tables = node.items().iter().filter_map(|item| item.table().ok());
    tables.flat_map(|table| &table.fields).for_each(|field| add_notes(field, notes));
}

/// Says that a key is given without what it belongs to.
fn needs(idle: &Node, wanted: &str) -> beleaguer_input::Error {
    idle.place.invalid(format!("`{}` does nothing without {wanted}", idle.key))
}

/// Refuses any of these keys.
fn refuse_idle(layers: &Layers, keys: &[&str], wanted: &str) -> Result<()> {
    layers.any(keys).map_or(Ok(()), |idle| Err(needs(&idle, wanted)))
}
