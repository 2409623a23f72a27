//! What a class has when its unit does not say.

use beleaguer_state::setup::{Class, Rules, Shield};

use beleaguer_input::{Node, Table};
use beleaguer_input::{Place, Result};
use beleaguer_rules::library::{Books, Section};
use beleaguer_rules::read::scaling;

pub struct Kit<'a> {
    pub hit_die: u16,
    /// Phased rules: hit points for each level past the ninth.
    pub hp_after_ninth: i16,
    /// Ascending AC, before DEX and the shield.
    pub aac: i16,
    pub shield: Option<Shield>,
    table: &'a Table,
}

impl<'a> Kit<'a> {
    pub fn of(class: Class, rules: Rules, books: &'a Books) -> Result<Self> {
        let kits = books.shelf().find(Section::Class, class.name());
        let missing = || Place::file("classes").invalid(format!("`{class}` has no kit under {rules}"));
        let kit = kits.into_iter().find(|kit| kit.suits(rules)).ok_or_else(missing)?;
        books.note_use(kit);
        let table = &kit.table;
        Ok(Self {
            hit_die: table.require("hit_die")?.integer(1..=12)?,
            hp_after_ninth: table.read("hp_after_ninth", Node::bonus)?.unwrap_or(0),
            aac: table.require("aac")?.bonus()?,
            shield: table.read("shield", Node::named)?,
            table,
        })
    }

    /// Its `attacks`, `missiles` or `spare` weapons.
    pub fn weapons(&self, key: &str) -> Option<&'a Node> {
        self.table.get(key)
    }

    /// Its class features.
    pub fn traits(&self) -> Option<&'a Node> {
        self.table.get("traits")
    }

    /// All the spells that it has gained by a level.
    pub fn spells(&self, level: u8) -> Result<Vec<&'a Node>> {
        let gained = self.table.read("spells", |spells| scaling::reached(spells.table()?, level))?;
        Ok(gained.into_iter().flatten().flat_map(Node::items).collect())
    }
}
