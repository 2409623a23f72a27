use beleaguer_agent::Agent;
use beleaguer_eval::tables::Territories;
use beleaguer_state::{
    Action, Encounter, Gait, Maneuver, Offer, Paths, Prompt, Square, State, Strike, UnitId, UnitSet,
};

use crate::spares::needed_switch;

/// Walks a shortest path to the nearest free square from which it can strike a foe, and attacks the weakest in reach.
///
/// It has no tactics. It gets up when it is down, shoots only if it has nothing to strike with or the ground rules out
/// all melee, and draws a spare only if its weapon cannot harm the nearest foe.
#[derive(Clone, Debug)]
pub struct Brute {
    shooters: UnitSet,
    paths: Paths,
}

impl Brute {
    /// An agent for one encounter.
    pub fn new(encounter: &Encounter) -> Self {
        let (start, territories) = (State::new(encounter), Territories::new(encounter));
        let can_meet = |unit| encounter.foes(unit).iter().any(|foe| territories.lets_meet(&start, unit, foe));
        let shoots = |&unit: &UnitId| encounter.creature(unit).attacks.is_empty() || !can_meet(unit);
        Self { shooters: encounter.units().filter(shoots).collect(), paths: Paths::new(encounter) }
    }

    #[inline(never)]
    fn way_to_a_shot(&mut self, state: &State, unit: UnitId, foes: UnitSet) -> Option<Square> {
        let range = state.missiles(unit).map(|(_, range)| range).max().filter(|_| self.shooters.contains(unit))?;
        state.approach_range(Gait::Walk, foes, range, &mut self.paths)
    }

    fn attack(&self, state: &State, unit: UnitId) -> Option<Action> {
        let mut attack = None;
        for offer in state.offers() {
            match *offer {
                Offer::Targets(action @ Action::Strike { kind: Strike::Attack, extra: false, .. }, targets) => {
                    attack = weakest(state, targets).map(|target| action.on(target));
                }
                Offer::Targets(action @ (Action::Fire { .. } | Action::Throw { .. }), targets)
                    if self.shooters.contains(unit) =>
                {
                    attack = attack.or(weakest(state, targets).map(|target| action.on(target)));
                }
                _ => {}
            }
        }
        attack
    }
}

/// The helpless and mounts are no threat, so it leaves them be.
#[inline]
fn weakest(state: &State, targets: UnitSet) -> Option<UnitId> {
    let targets = targets & state.all_standing();
    if targets.has_several() { targets.iter().min_by_key(|&target| state.hp(target)) } else { targets.first() }
}

impl Agent for Brute {
    fn choose(&mut self, state: &State) -> Action {
        let Some(decision) = state.decision() else { return Action::Done };
        let (unit, offered) = (decision.unit, decision.offered);
        if offered.contains(Maneuver::Stand) {
            return Action::Stand;
        }
        if offered.contains(Maneuver::Climb) {
            return Action::Climb;
        }
        if let Some(switch) = needed_switch(state, decision) {
            return switch;
        }
        if (offered.contains(Maneuver::Attack) || self.shooters.contains(unit))
            && let Some(attack) = self.attack(state, unit)
        {
            return attack;
        }
        if offered.contains(Maneuver::Move) {
            let foes = state.encounter().foes(unit) & state.all_standing() & state.open_to_attack_by(unit);
            let to =
                state.approach(Gait::Walk, foes, &mut self.paths).or_else(|| self.way_to_a_shot(state, unit, foes));
            return to
                .filter(|&to| to != state.footprint(unit).at)
                .map_or(Action::Done, |to| Action::Move { gait: Gait::Walk, to });
        }
        if matches!(decision.prompt, Prompt::Declare | Prompt::Melee) || state.allows(Action::Done) {
            return Action::Done;
        }
        let mut first = None;
        state.for_each_offer(|offer| state.for_each_action_of(offer, |action| first = first.or(Some(action))));
        first.unwrap_or(Action::Done)
    }
}
