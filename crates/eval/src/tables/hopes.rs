//! When a side cannot win.

use beleaguer_rules::{Feature, Formula, Property, Step, Use, Who};
use beleaguer_state::{Encounter, SideId, State, UnitId, UnitSet};

use crate::Matchups;

#[derive(Clone, Debug)]
pub struct Hopes {
    /// By unit: the foes that it can harm at close quarters, and by missiles. Empty if everyone can harm everyone.
    harmable: Vec<[UnitSet; 2]>,
    /// The units that can give up the fight at an exit.
    pub leavers: UnitSet,
}

impl Hopes {
    pub fn new(encounter: &Encounter, matchups: &Matchups) -> Self {
        let harmable = |unit: UnitId| {
            let is_armed = encounter.creature(unit).weapons().next().is_some();
            let foes = encounter.foes(unit);
            // One with no weapon at all is there for some other end.
            if !is_armed || has_other_means(encounter, unit) {
                return [foes; 2];
            }
            [foes.filter(|foe| matchups.melee(unit, foe) > 0.0), foes.filter(|foe| matchups.ranged(unit, foe) > 0.0)]
        };
        let all = Vec::from_iter(encounter.units().map(harmable));
        let leavers =
            encounter.units().filter(|&unit| may_leave(encounter, unit)).fold(UnitSet::NONE, |all, it| all | it);
        let is_even = |unit: UnitId| {
            let [melee, missiles] = all[unit.index()];
            encounter.foes(unit) == if leavers.is_empty() { melee | missiles } else { melee }
        };
        Self { harmable: if encounter.units().all(is_even) { Vec::new() } else { all }, leavers }
    }

    /// Whether nothing that a side has left can harm any of these foes.
    #[inline]
    pub fn are_lost(&self, state: &State, matchups: &Matchups, side: SideId, foes: UnitSet) -> bool {
        let is_powerless = |ally: UnitId| {
            let [melee, missiles] = self.harmable[ally.index()];
            (melee & foes).is_empty()
                && ((missiles & foes).is_empty() || state.missiles(ally).next().is_none())
                && matchups.reserve(state, ally) == 0.0
        };
        !self.harmable.is_empty()
            && !foes.is_empty()
            && (state.standing(side) | state.awaited(side)).iter().all(is_powerless)
    }
}

fn may_leave(encounter: &Encounter, unit: UnitId) -> bool {
    let at_exit = Formula::Unit(Who::Me, Feature::Plain(Property::AtExit));
    encounter.abilities(unit).any(|(_, ability)| {
        let mut parts = ability.parts.iter().chain([&ability.opening]);
        parts.any(|part| {
            part.test.as_ref() == Some(&at_exit) && part.has_step(|step| matches!(step, Step::Leave { .. }))
        })
    })
}

/// Whether it has an action, or something that the clock sets off, which might do what its weapons cannot.
fn has_other_means(encounter: &Encounter, unit: UnitId) -> bool {
    let chosen = encounter.abilities(unit).map(|(_, ability)| ability);
    chosen.chain(&encounter.creature(unit).traits).any(|ability| {
        let is_timed = ability.parts.iter().any(|part| part.trigger.is_some_and(|it| it.is_timed()));
        let harms = |step: &Step| {
            matches!(
                step,
                Step::Harm { .. } | Step::Kill { .. } | Step::Leave { on: Who::Other, .. } | Step::Summon { .. }
            )
        };
        (is_timed || matches!(ability.usage, Use::Action { .. })) && ability.has_step(harms)
    })
}
