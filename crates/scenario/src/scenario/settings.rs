//! The rules in force: house rules, added maneuvers and options.

use beleaguer_input::names::{self, Named};
use beleaguer_input::{Node, Result, Table, Warnings};
use beleaguer_rules::library::{Library, Section};
use beleaguer_state::ManeuverSet;
use beleaguer_state::setup::{Options, Rulebook, Rules, Setup, limits};

use super::tuning;

pub fn read(top: &Table, library: &Library, setup: &mut Setup) -> Result<()> {
    setup.house_rules = top.read("house_rules", Node::flag)?.unwrap_or(true);
    setup.max_rounds = top.read("max_rounds", |node| node.integer(1..=limits::ROUNDS))?.unwrap_or(setup.max_rounds);
    setup.light = top.read("light", Node::named)?.unwrap_or(setup.light);
    for name in top.read("with", |names| names.each(Ok))?.unwrap_or_default() {
        let added = borrowed(name, library, &mut setup.rulebook)?;
        setup.with |= added;
    }
    // One that the scenario itself defines is in force, unless it is meant for the creatures that list it.
    for maneuver in top.items(Section::Maneuver.key()) {
        let name = maneuver.table()?.require("name")?;
        if !is_listed_as_a_trait(top, name.text()?) {
            setup.with |= setup.rulebook.add(library, name)?.into();
        }
    }
    setup.options = if setup.house_rules { setup.rule_set().house_options } else { setup.rule_set().options };
    top.read("options", |options| read_options(options, setup))?;
    tuning::read(top, setup)
}

fn is_listed_as_a_trait(table: &Table, name: &str) -> bool {
    let names_it =
        |item: &Node| item.is(name) || item.table().is_ok_and(|it| it.get("like").is_some_and(|like| like.is(name)));
    let mut inner = table.fields.iter().flat_map(Node::items).filter_map(|item| item.table().ok());
    table.items("traits").iter().any(names_it) || inner.any(|inner| is_listed_as_a_trait(inner, name))
}

/// One entry of `with`: a maneuver, a trait for all, or the house rules of a rule set.
fn borrowed(name: &Node, library: &Library, rulebook: &mut Rulebook) -> Result<ManeuverSet> {
    let set_name = Rules::find(name.text()?).map_or(name.clone(), |bundled| name.with_text(bundled.name()));
    if library.matches(Section::RuleSet, set_name.text()?, library.rules).is_empty() {
        return rulebook.add(library, name).map(ManeuverSet::from);
    }
    let lender = beleaguer_rules::read::rule_set(&library.named(Section::RuleSet, &set_name, library.rules)?)?;
    lender.house_maneuvers.iter().map(|lent| rulebook.add(library, &name.with_text(lent))).collect()
}

fn read_options(node: &Node, setup: &mut Setup) -> Result<()> {
    let rule_set = setup.rule_set().clone();
    let switches = setup.options.switches_mut();
    let table = node.table_of(&switches.each_ref().map(|(key, _)| *key))?;
    for (key, switch) in switches {
        let Some(given) = table.get(key) else { continue };
        *switch = given.flag()?;
        if *switch && !rule_set.is_phased() && Options::PHASED.contains(&key) {
            return Err(given
                .place
                .invalid(format!("the option `{key}` is for phased rules, not for {}", rule_set.name)));
        }
    }
    Ok(())
}

/// A file of rules of which the fight plays none was probably meant to be named under `with` too.
pub fn warn_of_idle_rules(library: &Library, setup: &Setup, warnings: &mut Warnings) {
    let is_played = |name: &str| {
        let is_borne = setup.creatures().any(|creature| creature.tags.iter().any(|tag| names::same(tag, name)));
        is_borne || setup.rulebook.find(name).is_some_and(|maneuver| setup.maneuvers().contains(maneuver))
    };
    let is_rule = |section| matches!(section, Section::Maneuver | Section::Trait);
    for file in library.own.all().chunk_by(|one, next| one.file == next.file) {
        let says_how =
            file[0].section == Section::Maneuver || file[0].table.get("use").or(file[0].table.get("when")).is_some();
        if says_how && file.iter().all(|entry| is_rule(entry.section) && !is_played(&entry.name)) {
            let name = &file[0].name;
            warnings.add(
                &file[0].table.place,
                format!("nobody has `{name}`: add with = [\"{name}\"], or list it under a unit's `traits`"),
            );
        }
    }
}
