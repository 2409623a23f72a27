//! A choice by reflex where that will do, and else by appraisal.

use beleaguer_eval::tables::{Armies, Army};
use beleaguer_state::{Action, Encounter, Offer, Prompt, SideId, State, Strike, UnitId};

use crate::appraisal::{Room, Visit, aim, gain_of_actions, price};
use crate::reflex::{Glance, Pace, run_for_the_exit};
use crate::tables::Tables;
use beleaguer_eval::tables::Shapes;

/// An encounter's tables, and room to work in.
#[derive(Clone, Debug)]
pub(crate) struct Chooser {
    tables: Tables,
    armies: Armies,
    room: Room,
}

impl Chooser {
    pub fn new(encounter: &Encounter) -> Self {
        Self { tables: Tables::new(encounter), armies: Armies::default(), room: Room::new(encounter) }
    }

    /// Visits actions with their gains. Unless it is to be `thorough`, it skips those that cannot be the best.
    pub fn appraise(&mut self, state: &State, thorough: bool, visit: Visit) {
        let Some(decision) = state.decision() else { return };
        let armies = self.armies(state, decision.side);
        self.room.appraise(state, &self.tables, armies, decision, thorough, visit);
    }

    pub fn price(&mut self, state: &State, actions: &[Action], visit: Visit) {
        let Some(decision) = state.decision() else { return };
        let armies = self.armies(state, decision.side);
        price(state, &self.tables, armies, decision, actions, visit);
    }

    pub fn aim(&mut self, state: &State, power: Action, visit: Visit) {
        let Some(decision) = state.decision() else { return };
        let armies = self.armies(state, decision.side);
        aim(state, &self.tables, armies, decision, power, visit);
    }

    pub fn best(&mut self, state: &State, pace: Pace) -> Action {
        let Some(decision) = state.decision() else { return Action::Done };
        if let Some(action) = only_blow(state).or_else(|| self.next_to_act(state)) {
            return action;
        }
        let armies = self.armies(state, decision.side);
        let reflex = match Glance::new(state, &self.tables, armies, decision, pace) {
            Some(mut glance) => {
                glance.weigh_actions(|| gain_of_actions(state, &self.tables, armies, decision));
                glance.reflex(&mut self.room.paths)
            }
            None => run_for_the_exit(state, decision, &mut self.room.paths),
        };
        reflex.unwrap_or_else(|| {
            let mut best = (Action::Done, f32::MIN);
            let visit = &mut |action, gain| best = if gain > best.1 { (action, gain) } else { best };
            self.room.appraise(state, &self.tables, armies, decision, false, visit);
            best.0
        })
    }

    #[inline(always)]
    fn armies(&mut self, state: &State, side: SideId) -> [Army; 2] {
        self.armies.of(state, &self.tables.matchups, self.tables.around.prudent, side)
    }

    /// Casters go before their allies are in the way.
    #[inline(always)]
    fn next_to_act(&self, state: &State) -> Option<Action> {
        let [Offer::Targets(Action::Activate(first), ready)] = *state.offers() else { return None };
        let mut casters = (ready & self.tables.around.casters).iter();
        Some(Action::Activate(casters.find(|&unit| self.tables.matchups.reserve(state, unit) > 0.0).unwrap_or(first)))
    }

    pub fn shapes(&self) -> &Shapes {
        &self.tables.shapes
    }

    /// Whether a unit has missiles left, and does more with them than it would by closing on this foe.
    pub fn prefers_to_shoot(&self, state: &State, unit: UnitId, foe: UnitId) -> bool {
        let matchups = &self.tables.matchups;
        let is_in_range = || !state.within_a_move(unit, state.speed(unit), foe.into()).is_empty();
        state.missiles(unit).next().is_some()
            && (!is_in_range() || matchups.ranged(unit, foe) >= matchups.melee(unit, foe))
    }
}

/// A plain blow on a standing foe needs no thought, if the only other choice is to do nothing.
#[inline]
fn only_blow(state: &State) -> Option<Action> {
    let [
        Offer::Targets(action @ Action::Strike { kind: Strike::Attack, extra: false, target, .. }, targets),
        Offer::One(Action::Done),
    ] = *state.offers()
    else {
        return None;
    };
    let is_plain = !targets.has_several() && !matches!(state.decision()?.prompt, Prompt::Turn | Prompt::Attack(_));
    (is_plain && state.all_standing().contains(target) && !state.sets_off_abilities(state.blow_of(action)?))
        .then_some(action)
}
