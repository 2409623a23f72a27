//! The rules in force: house rules, options and tuning.

use beleaguer_state::setup::{Options, Rules, Setup, limits};
use beleaguer_state::{Maneuver, ManeuverSet};

use crate::error::{Result, Warnings};
use crate::input::names::{self, Named};
use crate::input::{Node, Table};
use crate::unit::maneuvers;

pub fn read(top: &Table, setup: &mut Setup) -> Result<()> {
    let rules = setup.rules;
    setup.house_rules = top.read("house_rules", Node::flag)?.unwrap_or(true);
    setup.max_rounds = top.read("max_rounds", |node| node.integer(1..=limits::ROUNDS))?.unwrap_or(setup.max_rounds);
    for added in top.read("with", |names| names.each(|name| borrowed(name, rules)))?.unwrap_or_default() {
        setup.with |= added;
    }
    setup.options = Options::new(rules, setup.house_rules);
    top.read("options", |options| read_options(options, setup))?;
    top.read("tuning", |tuning| read_tuning(tuning.table()?, setup))?;
    Ok(())
}

/// One entry of `with`: a maneuver, or all those of a rule set.
fn borrowed(name: &Node, rules: Rules) -> Result<ManeuverSet> {
    if !rules.is_phased() {
        return Err(name.place.invalid("`with` adds maneuvers only under phased rules: use rules = \"combined\""));
    }
    if let Some(lender) = Rules::find(name.text()?) {
        return Ok(lender.house_maneuvers());
    }
    let maneuver: Maneuver = name.named()?;
    if !maneuvers::of_rules(Rules::Combined).contains(maneuver) {
        return Err(name.place.invalid(format!("`{maneuver}` is in no phased rule set")));
    }
    Ok(maneuver.into())
}

fn read_options(node: &Node, setup: &mut Setup) -> Result<()> {
    let (options, phased) = (&mut setup.options, setup.rules.is_phased());
    let switches = [
        ("morale", &mut options.morale, true),
        ("surprise", &mut options.surprise, phased),
        ("outdoors", &mut options.outdoors, phased),
        ("parry_fumbles", &mut options.parry_fumbles, phased),
        ("pass_spreads_attacks", &mut options.pass_spreads_attacks, phased),
        ("flanking", &mut options.flanking, true),
        ("high_ground", &mut options.high_ground, true),
        ("standing_target", &mut options.standing_target, true),
    ];
    let table = node.table_of(&switches.each_ref().map(|(key, ..)| *key))?;
    for (key, switch, is_played) in switches {
        let Some(given) = table.get(key) else { continue };
        *switch = given.flag()?;
        if *switch && !is_played {
            return Err(given.place.invalid(format!("the option `{key}` is for phased rules, not for shadowdark")));
        }
    }
    Ok(())
}

fn read_tuning(tuning: &Table, setup: &mut Setup) -> Result<()> {
    let numbers = setup.tuning.numbers();
    let mut rules: Vec<_> = numbers.iter().map(|number| number.rule).collect();
    rules.dedup();
    tuning.allow(&[&rules])?;
    for group in &tuning.fields {
        let own = || numbers.iter().filter(|number| names::same(number.rule, &group.key));
        let table = group.table_of(&own().map(|number| number.key).collect::<Vec<_>>())?;
        for number in own() {
            let Some(given) = table.get(number.key) else { continue };
            let value = given.integer(number.range.clone())?;
            setup.tuning.set(number.rule, number.key, value.into()).map_err(|cause| given.place.invalid(cause))?;
        }
    }
    Ok(())
}

pub fn warn_of_idle_tuning(top: &Table, setup: &Setup, warnings: &mut Warnings) {
    let Some(Ok(tuning)) = top.get("tuning").map(Node::table) else { return };
    for group in &tuning.fields {
        // The length of a charge also serves the trait, which all rules have.
        let serves_charge = group.table().is_ok_and(|table| table.get("charge_feet").is_some());
        let idle = Maneuver::find(&group.key).filter(|&maneuver| !setup.maneuvers().contains(maneuver));
        if let Some(maneuver) = idle.filter(|_| !serves_charge) {
            warnings
                .add(&group.place, format!("the rules in force have no `{maneuver}`, so tuning it changes nothing"));
        }
    }
}
