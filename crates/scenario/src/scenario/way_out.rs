//! A side that may meet a foe which it cannot harm is given a way out of the fight.

use beleaguer_input::{Node, Place, Result, Value};
use beleaguer_rules::library::{Library, Section};
use beleaguer_rules::{Mind, Stat, read};
use beleaguer_state::setup::{Goal, Setup};
use beleaguer_state::{Blow, Encounter, SideId, State, Style};

const TRAIT: &str = "leave";

/// Other fights do without it, and so pay nothing for it.
pub fn give(setup: &mut Setup, library: &Library) -> Result<()> {
    if !setup.may_give(Stat::Immune) || library.matches(Section::Trait, TRAIT, library.rules).is_empty() {
        return Ok(());
    }
    // What is wrong with the fight is said when it is built for good.
    let Ok(encounter) = Encounter::new(setup.clone()) else { return Ok(()) };
    for id in encounter.sides().filter(|&id| encounter.side(id).goal == Goal::Defeat && is_foiled(&encounter, id)) {
        let name = Node::new("traits", Value::Text(TRAIT.into()), &Place::file(""));
        let layers = library.named(Section::Trait, &name, library.rules)?;
        for unit in setup.sides[id.index()].units.iter_mut().filter(|unit| unit.mind != Mind::Mindless) {
            if unit.traits.iter().all(|known| known.name != TRAIT) {
                unit.traits.push(read::ability(library, &layers, Section::Trait, unit.level.dice)?);
            }
        }
    }
    Ok(())
}

/// Whether one of its units has a weapon in hand that cannot harm some foe.
fn is_foiled(encounter: &Encounter, side: SideId) -> bool {
    let state = State::as_set_up(encounter);
    encounter.members(side).iter().any(|unit| {
        let is_proof = |foe| !state.routine(unit).any(|it| state.bites(Blow::new(unit, it, foe, Style::Plain)));
        state.routine(unit).next().is_some() && encounter.foes(unit).iter().any(is_proof)
    })
}
