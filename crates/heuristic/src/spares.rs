//! The one use of a spare weapon that takes no judgement.

use beleaguer_state::{Action, Blow, Decision, Maneuver, Plan, State, Style};

/// The switch to a spare that can harm the nearest foe, if that is on offer and nothing in the unit's hands can.
#[inline]
pub fn needed_switch(state: &State, Decision { unit, offered, .. }: Decision) -> Option<Action> {
    if !offered.contains(Maneuver::SwitchWeapon) {
        return None;
    }
    let foes = state.encounter().foes(unit) & state.all_standing();
    let foe = foes.iter().min_by_key(|&foe| state.distance(unit, foe))?;
    let bites = |weapon| state.bites(Blow::new(unit, weapon, foe, Style::Plain));
    if state.routine(unit).any(bites) {
        return None;
    }
    state.spares(unit).find(|&spare| bites(spare)).map(|spare| Action::plan(Plan::SwitchWeapon(spare)))
}
