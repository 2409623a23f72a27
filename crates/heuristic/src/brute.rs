use beleaguer_agent::Agent;
use beleaguer_state::{Action, Encounter, Gait, Maneuver, Offer, Paths, Prompt, State, Strike, UnitId, UnitSet};

/// Walks a shortest path to the nearest free square from which it can strike a foe, and attacks the weakest in reach.
///
/// It has no tactics. It gets up when it is down, and shoots only if it has nothing to strike with.
#[derive(Clone, Debug)]
pub struct Brute {
    shooters: UnitSet,
    paths: Paths,
}

impl Brute {
    /// An agent for one encounter.
    pub fn new(encounter: &Encounter) -> Self {
        Self {
            shooters: encounter.units().filter(|&unit| encounter.creature(unit).attacks.is_empty()).collect(),
            paths: Paths::new(encounter),
        }
    }

    fn attack(&self, state: &State, unit: UnitId) -> Option<Action> {
        let mut attack = None;
        state.for_each_offer(|offer| match offer {
            Offer::Targets(action @ Action::Strike { kind: Strike::Attack, extra: false, .. }, targets) => {
                attack = weakest(state, targets).map(|target| action.on(target));
            }
            Offer::Targets(action @ (Action::Fire { .. } | Action::Throw { .. }), targets)
                if self.shooters.contains(unit) =>
            {
                attack = attack.or(weakest(state, targets).map(|target| action.on(target)));
            }
            _ => {}
        });
        attack
    }
}

/// The helpless and mounts are no threat, so it leaves them be.
#[inline]
fn weakest(state: &State, targets: UnitSet) -> Option<UnitId> {
    (targets & state.all_standing()).iter().min_by_key(|&target| state.hp(target))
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
        if (offered.contains(Maneuver::Attack) || self.shooters.contains(unit))
            && let Some(attack) = self.attack(state, unit)
        {
            return attack;
        }
        if offered.contains(Maneuver::Move) {
            let to = state.approach(Gait::Walk, state.encounter().foes(unit) & state.all_standing(), &mut self.paths);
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
