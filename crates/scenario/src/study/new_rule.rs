//! A file that holds only new rules stands for a study: what each is worth to either side of each bundled fight.

use std::path::Path;

use beleaguer_input::{self as input, Node, Place, Result, Table, Value, names};
use beleaguer_rules::Rules;
use beleaguer_rules::library::Section;

use super::{Axis, Design, Edit, Setting};
use crate::Scenario;
use crate::scenario::Document;

/// The keys that such a file has, beside its rules.
const OWN_KEYS: [&str; 8] = ["title", "measure", "pairs", "agent", "against", "adapt", "games", "seed"];
const RULE_KEYS: [&str; 5] = ["format", "rules", "with", "maneuver", "trait"];
/// A larger fight would take most of the study's time.
const MOST_UNITS: usize = 20;

/// What is added to every cell's scenario.
#[derive(Clone, Debug)]
pub(super) struct NewRules {
    pub names: Vec<String>,
    with: Vec<Node>,
    /// A bestiary, unless all are bundled.
    definitions: Option<Node>,
    /// The rule set that they are written for.
    rules: Option<Rules>,
}

impl NewRules {
    /// `None` for any other kind of file.
    pub fn read(top: &Table) -> Result<Option<Self>> {
        let has = |keys: &[&str]| keys.iter().any(|key| top.get(key).is_some());
        if has(&["scenario", "side", "vary", "balance"]) || !has(&["with", "maneuver", "trait", "spell", "item"]) {
            return Ok(None);
        }
        if let Some(power) = top.get("spell").or(top.get("item")) {
            let cause = "no bundled creature has this. Give it to one in a scenario, and `vary` that one's list";
            return Err(power.place.invalid(cause));
        }
        top.allow(&[&RULE_KEYS, &OWN_KEYS])?;
        let mut with = top.items("with").to_vec();
        for rule in [Section::Maneuver, Section::Trait].iter().flat_map(|section| top.items(section.key())) {
            with.push(rule.table()?.require("name")?.clone());
        }
        let mut definitions = top.clone();
        definitions.fields.retain(|field| ["maneuver", "trait"].iter().any(|key| names::same(key, &field.key)));
        Ok(Some(Self {
            names: Vec::new(),
            with,
            definitions: has(&["maneuver", "trait"])
                .then(|| Node::new("bestiary", Value::Table(definitions), &top.place)),
            rules: top.read("rules", Node::named)?,
        }))
    }

    pub fn add_to(&self, scenario: &mut Table) {
        for (key, added) in [("bestiary", self.definitions.as_slice()), ("with", &self.with)] {
            scenario.set(key, Value::List([scenario.items(key), added].concat()));
        }
    }

    /// Finds the sides that can use any of them, as the values of an axis.
    pub fn suited_sides(&mut self, file: &Place) -> Result<Axis> {
        let mut values = Vec::new();
        for fight in beleaguer_data::SCENARIOS {
            let mut table = input::parse(fight.text, &Place::file(fight.name))?;
            if !self.suits(table.require("rules")?.named()?) || table.items("side").len() != 2 {
                continue;
            }
            let inline = Node::new("scenario", Value::Table(table.clone()), file);
            self.add_to(&mut table);
            let scenario = Document::within(table, fight.name.as_ref()).build()?;
            let encounter = scenario.encounter();
            let added = Vec::from_iter(self.with.iter().filter_map(|name| encounter.maneuver(name.text().ok()?)));
            for side in encounter.sides().filter(|_| encounter.units().len() <= MOST_UNITS) {
                let units = Vec::from_iter(encounter.units().filter(|&unit| encounter.side_of(unit) == side));
                let had =
                    added.iter().filter(|&&rule| units.iter().any(|&unit| encounter.maneuvers(unit).contains(rule)));
                let had = Vec::from_iter(had.map(|&rule| encounter.name_of(rule).to_owned()));
                if !had.is_empty() {
                    values.push(setting(&inline, fight.name, &encounter.side(side).name));
                }
                self.names.extend(Vec::from_iter(had.into_iter().filter(|name| !self.names.contains(name))));
            }
        }
        match self.with.iter().find(|given| !self.names.iter().any(|name| given.is(name))) {
            Some(idle) => Err(idle.place.invalid(format!(
                "no creature of a bundled fight can use `{}`. Put it in a scenario of your own, and `ablate` it",
                idle.text()?
            ))),
            None if values.is_empty() => Err(file.invalid("there is no rule here to study")),
            None => Ok(Axis { key: "fight".into(), label: "fight: side".into(), values }),
        }
    }

    /// A rule for `bx` is for all that share its book.
    fn suits(&self, fight: Rules) -> bool {
        self.rules.is_none_or(|own| own == fight || own == Rules::Bx && fight.is_classic())
    }
}

/// The fight is given whole, since a file beside the study could have its name.
fn setting(fight: &Node, name: &str, side: &str) -> Setting {
    let edit = |path: &str, value| Edit { path: path.into(), value };
    let edits =
        vec![edit("scenario", fight.clone()), edit("name", fight.with_text(name)), edit("side", fight.with_text(side))];
    Setting { text: format!("{name}: {side}"), number: None, edits }
}

impl Scenario {
    /// A plain duel with the rules of a file in force, if that file holds only rules.
    pub fn trying_rules(path: &str) -> Result<Option<Self>> {
        let file = Place::file(path);
        let mut document = Document::open(path, Path::new(""), &file)?;
        let Some(rules) = NewRules::read(document.edit())? else { return Ok(None) };
        let book = rules.rules.unwrap_or(Rules::Bx);
        let mut duel =
            input::parse(&format!("rules = '{book}'\nside = [{{ unit = ['orc'] }}, {{ unit = ['orc'] }}]"), &file)?;
        rules.add_to(&mut duel);
        Document::within(duel, path.as_ref()).build().map(Some)
    }
}

impl Design {
    /// The rules whose worth it asks, if its file holds only those.
    pub fn new_rules(&self) -> &[String] {
        self.new_rules.as_ref().map_or(&[], |rules| &rules.names)
    }
}
