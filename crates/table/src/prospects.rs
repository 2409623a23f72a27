//! The chance of winning, quickly enough for every step of a game.

use beleaguer_agent::Agent;
use beleaguer_eval::Formula;
use beleaguer_heuristic::Greedy;
use beleaguer_state::{Encounter, KeyedDice, State, mix};

/// The formula alone takes a sleeper or a held unit for lost, so `greedy` first plays on for a few rounds.
const ROUNDS: u16 = 3;
/// The futures of a fight of up to `SMALL_FIGHT` units. A larger one gets fewer, and in the end only the formula.
const FUTURES: usize = 24;
const SMALL_FIGHT: usize = 12;
/// Sets the imagined dice apart from any game's.
const STREAM: u64 = u64::from_be_bytes(*b"prospect");

pub(crate) struct Prospects {
    formula: Formula,
    greedy: Greedy,
    futures: usize,
}

impl Prospects {
    pub fn new(encounter: &Encounter) -> Self {
        let futures = FUTURES * SMALL_FIGHT.pow(2) / SMALL_FIGHT.max(encounter.units().len()).pow(2);
        Self { formula: Formula::new(encounter), greedy: Greedy::new(encounter), futures }
    }

    /// Each side's expected score. Every position meets the same futures, so the curve moves only with the game.
    pub fn of(&mut self, state: &State) -> Vec<f32> {
        let (mut sums, mut future) = (vec![0.0; state.encounter().sides().len()], state.clone());
        for number in 0..self.futures.max(1) as u64 {
            future.clone_from(state);
            while self.futures > 0 && future.outcome().is_none() && future.round() < state.round() + ROUNDS {
                match future.decision() {
                    Some(_) => future.act_unchecked(self.greedy.choose(&future), &mut ()),
                    None => future.roll_dice(&mut KeyedDice::new(mix(STREAM, number)), &mut ()),
                }
            }
            sums.iter_mut().zip(self.formula.scores(&future)).for_each(|(sum, score)| *sum += score);
        }
        sums.into_iter().map(|sum| sum / self.futures.max(1) as f32).collect()
    }
}
