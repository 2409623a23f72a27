//! A first look at how a fight goes, which tells what it costs to play and which strategies are worth comparing.

use std::time::Duration;

use beleaguer_eval::Matchups;
use beleaguer_mcts::internals::{COMMONPLACE, Strategist, Strategy, is_own_turn, marked_foes};
use beleaguer_state::{KeyedDice, ManeuverSet, SideId, State, mix};
use web_time::Instant;

use super::allowance::Allowance;

const STREAM: u64 = u64::from_be_bytes(*b"surveyed");
/// A strategy is kept to until so many rounds after the first blood.
const ROUNDS_OF_FIGHTING: u16 = 2;

/// What one playout showed.
pub(super) struct Survey {
    /// The time that a round takes to play.
    pub round: Duration,
    /// The rounds that the fight has left, or at least.
    pub length: u16,
    /// The last round in which a strategy is kept to.
    pub last_round: u16,
    /// What the side was offered until then, and what it took.
    offered: ManeuverSet,
    taken: ManeuverSet,
}

impl Survey {
    pub fn new(start: &State, side: SideId, strategist: &mut Strategist, seed: u64, allowance: Allowance) -> Self {
        let started = Instant::now();
        let mut state = start.clone();
        let mut dice = KeyedDice::new(mix(STREAM, seed));
        let mut first_blood = None;
        let mut offered = ManeuverSet::NONE;
        let mut taken = ManeuverSet::NONE;
        while let Some(decision) = state.decision().filter(|_| !allowance.is_overdue()) {
            let action = strategist.usual(&state);
            let is_early = first_blood.is_none_or(|round| state.round() <= round + ROUNDS_OF_FIGHTING);
            if decision.side == side && is_early && is_own_turn(decision.prompt) {
                offered |= decision.offered;
                taken |= action.maneuvers();
            }
            state.act_unchecked(action, &mut ());
            state.roll_dice(&mut dice, &mut ());
            if first_blood.is_none() && start.present().iter().any(|unit| state.hp(unit) < start.hp(unit)) {
                first_blood = Some(state.round());
            }
        }
        let length = state.round() - start.round() + 1;
        Self {
            round: started.elapsed() / length.into(),
            length,
            last_round: first_blood.unwrap_or(start.round()) + ROUNDS_OF_FIGHTING,
            offered: offered - COMMONPLACE,
            taken: taken - COMMONPLACE,
        }
    }

    /// The strategies to try, the most telling first.
    pub fn strategies(&self, state: &State, side: SideId) -> Vec<Strategy> {
        let mut all = vec![Strategy::Charge, Strategy::Hold];
        all.extend(marked_foes(state, side, &Matchups::new(state.encounter())).into_iter().map(Strategy::Focus));
        all.extend(self.taken.iter().map(Strategy::Never));
        all.push(Strategy::FallBack);
        all.extend(self.offered.iter().map(Strategy::Always));
        all
    }
}
