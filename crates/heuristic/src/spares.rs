//! What is plain about spare weapons without judgement.

use beleaguer_state::setup::Quality;
use beleaguer_state::{Action, Blow, Decision, Maneuver, Plan, State, Style, UnitId};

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

/// For each unit: the weapon that it starts with, and a bit for each spare that does no better than that on any foe.
#[derive(Clone, Debug)]
pub(crate) struct IdleSpares(Vec<(Option<u8>, u16)>);

impl IdleSpares {
    pub fn new(start: &State) -> Self {
        let of_unit = |unit| {
            let idle = start.spares(unit).filter(|&spare| is_no_better(start, unit, spare));
            (start.routine(unit).next(), idle.map(|spare| 1 << spare).sum())
        };
        Self(start.encounter().units().map(of_unit).collect())
    }

    /// Whether a spare is of no use to a unit that is armed as it started.
    #[inline]
    pub fn is_idle(&self, state: &State, unit: UnitId, spare: u8) -> bool {
        let (held, idle) = self.0[unit.index()];
        idle >> spare & 1 != 0 && state.is_unimpaired(unit) && state.routine(unit).next() == held
    }
}

fn is_no_better(start: &State, unit: UnitId, spare: u8) -> bool {
    let encounter = start.encounter();
    let weapon = encounter.weapon(unit, spare);
    let does_less = |foe| {
        let damage = |weapon| start.forecast(Blow::new(unit, weapon, foe, Style::Plain), 0).damage;
        let held: f32 = start.routine(unit).map(damage).sum();
        held > 0.0 && start.routine_with(unit, spare).map(damage).sum::<f32>() <= held
    };
    weapon.traits.is_empty()
        && !weapon.is(Quality::Reach)
        && start.is_unimpaired(unit)
        && encounter.foes(unit).iter().all(|foe| start.is_unimpaired(foe) && does_less(foe))
}
