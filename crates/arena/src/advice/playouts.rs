//! Options scored by playing the fight out after each, on the same dice.

use std::time::Instant;

use beleaguer_agent::Agent;
use beleaguer_heuristic::Greedy;
use beleaguer_mcts::Budget;
use beleaguer_state::{Action, KeyedDice, SideId, State, mix};

use super::{Consultation, OPTIONS, Weighed};
use crate::Estimate;
use crate::stats::{Pooled, Sample};
use crate::threads::Threads;

const STREAM: u64 = u64::from_be_bytes(*b"playouts");
const FEWEST_HEATS: u64 = 8;
const MOST_HEATS: u64 = 1_000_000;
/// A whole fight costs about this many of the search's simulations.
const SIMULATIONS_A_PLAYOUT: u64 = 2;

/// Best first.
pub(super) fn weigh(
    state: &State,
    actions: &[Action],
    request: &Consultation,
    budget: Budget,
    threads: &Threads,
) -> Vec<Weighed> {
    let (heats, deadline) = match budget {
        Budget::Time(time) => (MOST_HEATS, Some(Instant::now() + time)),
        Budget::Simulations(all) => (u64::from(all) / SIMULATIONS_A_PLAYOUT / actions.len() as u64, None),
        _ => (0, None),
    };
    let is_in_time = |&heat: &u64| heat < FEWEST_HEATS || deadline.is_none_or(|deadline| Instant::now() < deadline);
    let played = threads.share(heats.clamp(FEWEST_HEATS, MOST_HEATS), |heats| {
        let (mut greedy, mut scratch) = (Greedy::new(state.encounter()), state.clone());
        let heat = |heat| {
            let (mut worths, mut dice) = ([0.0; OPTIONS], KeyedDice::new(mix(mix(STREAM, request.seed), heat)));
            for (worth, &action) in worths.iter_mut().zip(actions) {
                scratch.clone_from(state);
                scratch.act_unchecked(action, &mut ());
                *worth = play_out(&mut scratch, &mut greedy, &mut dice, request.side);
            }
            worths
        };
        heats.take_while(is_in_time).map(heat).collect::<Vec<_>>()
    });
    let played = played.concat();
    let pooled = |of: &dyn Fn(&[f64; OPTIONS]) -> f64| Pooled::new([played.iter().map(of).collect::<Sample>()]);
    let mut scores: Vec<_> = (0..actions.len()).map(|at| (at, Estimate::bounded(pooled(&|heat| heat[at])))).collect();
    scores.sort_by(|one, other| other.1.value.total_cmp(&one.1.value));
    let behind = |at| match scores[0].0 {
        best if best == at => Estimate::exact(0.0),
        best => Estimate::unbounded(pooled(&|heat| heat[best] - heat[at])),
    };
    scores.iter().map(|&(at, score)| Weighed(actions[at], score, behind(at))).collect()
}

fn play_out(state: &mut State, greedy: &mut Greedy, dice: &mut KeyedDice, side: SideId) -> f64 {
    let outcome = loop {
        state.roll_dice(dice, &mut ());
        match state.outcome() {
            Some(outcome) => break outcome,
            None => state.act_unchecked(greedy.choose(state), &mut ()),
        }
    };
    let (members, survival) = (state.encounter().members(side), state.encounter().side(side).survival);
    let alive = members.filter(|unit| !state.died(unit)).len() as f64 / members.len() as f64;
    (1.0 - survival) * outcome.score(side) + survival * alive
}
