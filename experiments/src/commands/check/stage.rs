//! A stand-in fight for a creature that is in none, since the engine has totals only for an encounter's units.

use beleaguer_state::setup::{Ability, Creature, Rules, Setup, Side};
use beleaguer_state::{Encounter, Square, UnitId};

/// Room for the largest creature, beside a table, sand and the foe.
const MAP: &str = "...T\n...:\n....";
const FOE_AT: Square = Square::new(3, 2);

/// The ground and the undead foe are such that only the creature itself limits its maneuvers.
pub(super) fn set(creature: &Creature, rules: Rules) -> (Encounter, UnitId) {
    let mut foe = Creature::new("stand-in foe", FOE_AT);
    foe.traits.push(Ability { tags: vec!["undead".into()], ..Ability::new("undead") });
    let mut shown = creature.clone();
    shown.at = Square::new(0, 0);
    let mut setup = Setup::new(rules, MAP.parse().expect("it is a map"));
    setup.sides = vec![Side::new("shown", vec![shown]), Side::new("foe", vec![foe])];
    let encounter = Encounter::new(setup).expect("a bundled creature can fight");
    let unit = encounter.units().next().expect("it has two units");
    (encounter, unit)
}
