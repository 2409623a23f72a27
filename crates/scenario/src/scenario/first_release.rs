//! Scenarios as release 0.1.0 played them. All that has changed since is set back by keys of the scenario.

use std::sync::LazyLock;

use beleaguer_state::Maneuver;
use beleaguer_state::setup::Setup;

use super::{Document, Scenario};
use crate::study::Edit;
use beleaguer_input::{self as input, Node, Table, Value};
use beleaguer_input::{Error, Place, Result};

static BOOKS: LazyLock<Vec<Node>> = LazyLock::new(|| {
    let book = |file: &beleaguer_data::File| {
        let place = Place::file(file.name);
        let table = input::parse(file.text, &place).expect("that release's definitions are valid");
        Node::new("book", Value::Table(table), &place)
    };
    beleaguer_data::first_release::RULES.iter().chain(beleaguer_data::first_release::DEFINITIONS).map(book).collect()
});

impl Scenario {
    /// Reads a text as release 0.1.0 did, with its creatures and its rules. Result folders of format 1 have such texts.
    pub fn parse_first_release(text: &str, name: &str) -> Result<Self, Error> {
        Self::of_first_release(Document::parse(text, name)?, name)
    }

    /// A position that was saved then may be impossible now that its creatures have all their abilities.
    pub(super) fn of_old_position(document: Document, name: &str) -> Option<Self> {
        let mut scenario = Self::of_first_release(document, name).ok()?;
        let warning =
            "this position is possible only with the creatures and spells of release 0.1.0, so those are played";
        scenario.warnings.push(format!("{name}: {warning}"));
        Some(scenario)
    }

    fn of_first_release(mut document: Document, name: &str) -> Result<Self, Error> {
        // Its steps may not follow until all is set back.
        let now = document.edit().get("now").cloned();
        document.edit().remove("now");
        document.edit().set("book", Value::List(BOOKS.clone()));
        let as_read_today = document.clone().build()?;

        let top = document.edit();
        fill_marks(top, &as_read_today);
        switch_only_when_disarmed(top, as_read_today.encounter.setup())?;
        top.fields.extend(now);
        Self::parse(&document.build()?.resolved(), name)
    }
}

/// With no `count`, `near` had a unit for each square of its mark.
fn fill_marks(top: &mut Table, scenario: &Scenario) {
    for mark in &scenario.crowded_marks {
        let side = top.tables_mut("side").nth(mark.side);
        if let Some(entry) = side.and_then(|side| side.tables_mut("unit").nth(mark.entry)) {
            entry.set("count", Value::Integer(mark.squares as i64));
        }
    }
}

/// `switch-weapon` was a way to recover, which came with the rules that disarm.
fn switch_only_when_disarmed(top: &mut Table, setup: &Setup) -> Result<()> {
    for key in ["while_armed", "stows_shield"] {
        let value = Node::new(key, Value::Integer(0), &top.place);
        Edit { path: format!("tuning.switch-weapon.{key}"), value }.apply(top)?;
    }
    if !setup.can_drop_weapons() && !setup.with.contains(Maneuver::SwitchWeapon) {
        let mut without = top.items("without").to_vec();
        without.push(Node::new("without", Value::Text(setup.rulebook.name(Maneuver::SwitchWeapon).into()), &top.place));
        top.set("without", Value::List(without));
    }
    Ok(())
}
