//! When a side cannot win.

use beleaguer_eval::Matchups;
use beleaguer_rules::{Step, Use};
use beleaguer_state::{Encounter, State, UnitId, UnitSet};

/// By unit: the foes that it can harm without its powers. Empty if everyone can harm everyone.
#[derive(Clone, Debug)]
pub(crate) struct Hopes(Vec<UnitSet>);

impl Hopes {
    pub fn new(encounter: &Encounter, matchups: &Matchups) -> Self {
        let harmable = |unit: UnitId| {
            let is_armed = encounter.creature(unit).weapons().next().is_some();
            let foes = encounter.foes(unit);
            // One with no weapon at all is there for some other end.
            if !is_armed || has_other_means(encounter, unit) {
                return foes;
            }
            foes.filter(|foe| matchups.melee(unit, foe) > 0.0 || matchups.ranged(unit, foe) > 0.0)
        };
        let all = Vec::from_iter(encounter.units().map(harmable));
        let is_even = encounter.units().all(|unit| all[unit.index()] == encounter.foes(unit));
        Self(if is_even { Vec::new() } else { all })
    }

    /// Whether nothing that these allies have left can harm any of these foes.
    #[inline]
    pub fn are_lost(&self, state: &State, matchups: &Matchups, allies: UnitSet, foes: UnitSet) -> bool {
        let is_powerless =
            |ally: UnitId| (self.0[ally.index()] & foes).is_empty() && matchups.reserve(state, ally) == 0.0;
        !self.0.is_empty() && !foes.is_empty() && allies.iter().all(is_powerless)
    }
}

/// Whether it has an action, or something that the clock sets off, which might do what its weapons cannot.
fn has_other_means(encounter: &Encounter, unit: UnitId) -> bool {
    let chosen = encounter.abilities(unit).map(|(_, ability)| ability);
    chosen.chain(&encounter.creature(unit).traits).any(|ability| {
        let is_timed = ability.parts.iter().any(|part| part.trigger.is_some_and(|it| it.is_timed()));
        let harms = |step: &Step| {
            matches!(step, Step::Harm { .. } | Step::Kill { .. } | Step::Leave { .. } | Step::Summon { .. })
        };
        (is_timed || matches!(ability.usage, Use::Action { .. })) && ability.has_step(harms)
    })
}
