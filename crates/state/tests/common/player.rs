//! A seeded player that tries everything, but seeks a fight so that the rules of melee come into play.

use beleaguer_state::{Action, Phase, State};

use super::Lots;

pub struct Player {
    lots: Lots,
    actions: Vec<Action>,
}

impl Player {
    pub fn new(seed: u64) -> Self {
        Self { lots: Lots::new(seed), actions: Vec::with_capacity(1 << 14) }
    }

    /// The choice does not depend on the order in which the engine lists its actions.
    pub fn choose(&mut self, state: &State) -> Action {
        state.actions(&mut self.actions);
        self.actions.sort_unstable_by_key(|action| action.id());
        let kind = |action: &Action| (std::mem::discriminant(action), action.maneuvers());
        let (mut chosen, mut total) = (self.actions[0], 0);
        for alike in self.actions.chunk_by(|a, b| kind(a) == kind(b)) {
            let weight = match alike[0] {
                // Most plans rule out the round's other maneuvers, which would then seldom be seen.
                Action::Done if state.phase() == Phase::Declare => 40,
                Action::Done => 1,
                Action::Move { .. } => 3,
                _ => 8,
            };
            total += weight;
            if self.lots.below(total) < weight {
                chosen = self.lots.pick(alike);
            }
        }
        if matches!(chosen, Action::Move { .. }) && !self.lots.one_in(4) {
            let alike = self.actions.iter().filter(|action| kind(action) == kind(&chosen));
            return *alike.min_by_key(|&&action| gap_after(state, action)).unwrap();
        }
        chosen
    }
}

fn gap_after(state: &State, action: Action) -> Option<u8> {
    let (Action::Move { to, .. }, unit) = (action, state.decision()?.unit) else { return None };
    let foes = state.encounter().foes(unit) & state.present();
    foes.iter().map(|foe| state.footprint(unit).moved_to(to).distance(state.footprint(foe))).min()
}
