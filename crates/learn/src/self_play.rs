//! Fights of `greedy` against itself, as positions and what they turned out to be worth.

use beleaguer_agent::Agent;
use beleaguer_eval::Scores;
use beleaguer_eval::internals::{Pass, Sketch, Sketcher};
use beleaguer_heuristic::Greedy;
use beleaguer_mcts::internals::{Candidate, Future, Shortlist};
use beleaguer_state::{Action, Encounter, State, mix};
use ndarray::Array2;

/// One decision in so many takes one of the search's other candidates, so that the model sees where those lead.
const STRAY_ONE_IN: u64 = 24;
const STRAY_AMONG: usize = 8;
/// The λ of TD(λ): how much of a target comes from later rounds, rather than from the model's view of the next one.
const LOOKAHEAD: f32 = 0.6;
/// A fight that stalls would fill a batch with one position.
const MOST_ROUNDS: u16 = 40;

/// The first position of a round, and each side's worth of it.
pub(crate) struct Example {
    pub sketch: Sketch,
    pub target: Scores,
}

pub(crate) struct SelfPlay<'e> {
    encounter: &'e Encounter,
    greedy: Greedy,
    sketcher: Sketcher,
    shortlist: Shortlist,
    candidates: Vec<Candidate>,
}

impl<'e> SelfPlay<'e> {
    pub fn new(encounter: &'e Encounter) -> Self {
        let (greedy, sketcher) = (Greedy::new(encounter), Sketcher::new(encounter));
        Self { encounter, greedy, sketcher, shortlist: Shortlist::default(), candidates: Vec::new() }
    }

    /// A fight to learn from, with targets that lean on the weights so far.
    pub fn lesson(&mut self, seed: u64, matrix: &Array2<f32>) -> Vec<Example> {
        let (mut examples, mut pass) = (self.fight(seed, true), Pass::default());
        let Some(mut target) = examples.last().map(|last| last.target) else { return examples };
        for example in examples.iter_mut().rev() {
            example.target = target;
            let view = pass.run(matrix, &example.sketch);
            target.iter_mut().zip(view).for_each(|(target, view)| *target = view + LOOKAHEAD * (*target - view));
        }
        examples
    }

    /// A fight to be tested on, with its result as every target.
    pub fn test(&mut self, seed: u64) -> Vec<Example> {
        self.fight(seed, false)
    }

    fn fight(&mut self, seed: u64, strays: bool) -> Vec<Example> {
        let (mut state, mut sketches, mut whim) = (State::new(self.encounter), Vec::new(), seed);
        loop {
            let round = Future { seed, last_round: state.round() };
            while round.next_decision(&mut state).is_some() {
                whim = mix(whim, 1);
                let stray = strays && whim.is_multiple_of(STRAY_ONE_IN);
                let action = if stray { self.stray(&state, whim >> 32) } else { self.greedy.choose(&state) };
                state.act_unchecked(action, &mut ());
            }
            if state.outcome().is_some() || state.round() > MOST_ROUNDS {
                break;
            }
            let mut sketch = Sketch::default();
            self.sketcher.draw(&state, &mut sketch);
            sketches.push(sketch);
        }
        let target = self.sketcher.formula().scores(&state);
        sketches.into_iter().map(|sketch| Example { sketch, target }).collect()
    }

    fn stray(&mut self, state: &State, lot: u64) -> Action {
        self.candidates.clear();
        self.shortlist.propose(&mut self.greedy, state, STRAY_AMONG, &mut self.candidates);
        self.candidates[lot as usize % self.candidates.len()].action
    }
}
