//! The `maneuvers` and `without` keys, which a scenario, a side and a unit all have.

use beleaguer_state::setup::Rules;
use beleaguer_state::{Maneuver, ManeuverSet};

use crate::error::Result;
use crate::input::Node;

/// What the two lists allow. Each maneuver that they name must be one of those `offered`.
pub fn allowed(only: Option<&Node>, without: Option<&Node>, offered: ManeuverSet, rules: Rules) -> Result<ManeuverSet> {
    let read = |list: Option<&Node>, default| match list {
        Some(list) => list.each(|name| one(name, offered, rules)).map(ManeuverSet::from_iter),
        None => Ok(default),
    };
    Ok(read(only, ManeuverSet::ALL)? - read(without, ManeuverSet::NONE)?)
}

fn one(name: &Node, offered: ManeuverSet, rules: Rules) -> Result<Maneuver> {
    let maneuver = name.named()?;
    if offered.contains(maneuver) {
        return Ok(maneuver);
    }
    let owners: Vec<_> =
        Rules::ALL.iter().filter(|&&set| of_rules(set).contains(maneuver)).map(|set| set.name()).collect();
    let remedy = if rules.house_maneuvers().contains(maneuver) {
        "it is a house rule, and `house_rules` is false".to_owned()
    } else if rules.is_phased() && of_rules(Rules::Combined).contains(maneuver) {
        format!("it belongs to {}; add it with `with = [\"{maneuver}\"]`", owners.join(" and "))
    } else {
        format!("it belongs to {}", owners.join(" and "))
    };
    Err(name.place.invalid(format!("the {rules} rules in force have no maneuver `{maneuver}`: {remedy}")))
}

/// All the maneuvers of a rule set.
pub fn of_rules(rules: Rules) -> ManeuverSet {
    rules.base_maneuvers() | rules.house_maneuvers()
}
