//! `[tuning]`. The engine's own numbers are set here. An ability looks up its own as it is read, so here those are
//! only checked.

use beleaguer_input::{Node, Result, Table, Warnings, names};
use beleaguer_rules::library::{Library, Section};
use beleaguer_rules::read::{self, Granted};
use beleaguer_state::setup::{Ability, Setup};

pub fn read(top: &Table, setup: &mut Setup) -> Result<()> {
    let Some(tuning) = top.read("tuning", Node::table)? else { return Ok(()) };
    for (rule, number, slot) in setup.tuning.slots() {
        if let Some(given) = tuning.read(rule, Node::table)?.and_then(|group| group.get(&number.key)) {
            *slot = given.integer(number.range)?;
        }
    }
    Ok(())
}

/// Refuses a rule or a number that there is not, and warns of one that the fight does not play.
pub fn check(top: &Table, library: &Library, setup: &Setup, warnings: &mut Warnings) -> Result<()> {
    let Some(tuning) = top.read("tuning", Node::table)? else { return Ok(()) };
    let engines = setup.tuning.numbers();
    let in_force = setup.maneuvers();
    let played = Vec::from_iter(setup.abilities());
    for group in &tuning.fields {
        let is_it = |name: &str| names::same(name, &group.key);
        let is_played = played.iter().any(|ability| is_it(&ability.name));
        let idle = if is_played { Vec::new() } else { defined(library, group)? };
        let abilities = played.iter().copied().chain(&idle).filter(|ability| is_it(&ability.name));
        let own = engines.iter().filter(|(rule, _)| is_it(rule)).map(|(_, number)| number);
        let mut keys =
            Vec::from_iter(abilities.flat_map(|it| &it.numbers).chain(own).map(|number| number.key.as_str()));
        keys.sort_unstable();
        keys.dedup();
        if keys.is_empty() && (is_played || !idle.is_empty()) {
            return Err(group.place.invalid(format!("`{}` has no numbers to tune", group.key)));
        }
        if keys.is_empty() {
            let defined = library.entries(Section::Maneuver).map(|entry| entry.name.as_str());
            let known = Vec::from_iter(
                engines.iter().map(|(rule, _)| *rule).chain(defined).chain(played.iter().map(|it| it.name.as_str())),
            );
            return tuning.allow(&[&known]);
        }
        let table = group.table_of(&keys)?;
        // The length of a charge serves every rule that reads one.
        let is_idle = match setup.rulebook.find(&group.key) {
            Some(maneuver) => !is_played && !in_force.contains(maneuver) && table.get("charge_feet").is_none(),
            None => !idle.is_empty(),
        };
        if is_idle {
            warnings
                .add(&group.place, format!("the rules in force have no `{}`, so tuning it changes nothing", group.key));
        }
    }
    Ok(())
}

/// What the maneuver or the trait of a group's name would give, if there is one.
fn defined(library: &Library, group: &Node) -> Result<Vec<Ability>> {
    let has_it = |section: &Section| !library.matches(*section, &group.key, library.rules).is_empty();
    let Some(section) = [Section::Maneuver, Section::Trait].into_iter().find(has_it) else { return Ok(Vec::new()) };
    let layers = library.named(section, &group.with_text(&group.key), library.rules)?;
    let ability = |granted| match granted {
        Granted::Ability(ability) | Granted::Key(ability, _) => Some(ability),
        Granted::Power(_) => None,
    };
    Ok(read::granted(library, &layers, section, 1)?.into_iter().filter_map(ability).collect())
}
