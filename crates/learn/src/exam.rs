//! Games that are not learned from, which show how far a training has come.

use beleaguer_agent::{Agent, Observer, play};
use beleaguer_eval::{Formula, Luck, Model, Scores};
use beleaguer_policy::Learned;
use beleaguer_state::{Action, Decision, Encounter, KeyedDice, State, mix};
use beleaguer_stats::{Estimate, Pooled, Sample};
use rayon::prelude::*;

use crate::student::Knowledge;

/// The rounds of a game whose evaluation is marked.
const MARKED_ROUNDS: u16 = 20;

pub(crate) struct Marks {
    /// The policy's luck-adjusted score against `greedy`, on each side in turn, beside an even share.
    pub score: Estimate,
    /// The mean square of a side's result less its estimate at the start of a round: the model's, and the formula's.
    pub errors: [f64; 2],
}

/// Plays each encounter so many times from each side.
pub(crate) fn sit(knowledge: &Knowledge, encounters: &[&Encounter], games: u64, seed: u64) -> Marks {
    let of_encounter =
        |(number, encounter): (usize, &&Encounter)| paper(knowledge, encounter, games, mix(seed, number as u64));
    let papers: Vec<_> = encounters.par_iter().enumerate().with_max_len(1).map(of_encounter).collect();
    let sum = |at: usize| papers.iter().map(|(_, squares)| squares[at]).sum::<f64>();
    let score = Estimate::adjusted(Pooled::new(papers.iter().map(|(scores, _)| *scores)));
    Marks { score, errors: [0, 1].map(|at| sum(at) / sum(2).max(1.0)) }
}

/// The score in each set of games on the same dice; and the two sums of squares, with their count.
fn paper(knowledge: &Knowledge, encounter: &Encounter, games: u64, seed: u64) -> (Sample, [f64; 3]) {
    let mut pupil = Learned::new(encounter, knowledge.policy.clone());
    let greedy = pupil.greedy().clone();
    let mut agents = Vec::from_iter(encounter.sides().map(|_| Box::new(greedy.clone()) as Box<dyn Agent>));
    let mut pupil: Box<dyn Agent> = Box::new(pupil);
    let model = Model::new(encounter, knowledge.evaluation.clone());
    let mut seer = Seer { model, formula: Formula::new(encounter), round: 0, estimates: Vec::new() };
    let (mut luck, mut scores, mut squares) = (Luck::new(encounter), Sample::default(), [0.0; 3]);
    let sides = encounter.sides().len() as f64;
    for game in 0..games {
        let mut total = 0.0;
        for side in encounter.sides() {
            std::mem::swap(&mut agents[side.index()], &mut pupil);
            let mut dice = KeyedDice::new(mix(seed, game));
            let outcome = play(&mut State::new(encounter), &mut agents, &mut dice, &mut (&mut luck, &mut seer));
            std::mem::swap(&mut agents[side.index()], &mut pupil);
            total += outcome.score(side) - luck.total(side);
            for estimates in seer.estimates.drain(..) {
                let [model, formula] = estimates.map(|it| (f64::from(it[side.index()]) - outcome.score(side)).powi(2));
                squares = [squares[0] + model, squares[1] + formula, squares[2] + 1.0];
            }
            seer.round = 0;
            luck.reset();
        }
        scores.add(total / sides);
    }
    (scores, squares)
}

/// Notes the model's and the formula's estimates as each round begins.
struct Seer {
    model: Model,
    formula: Formula,
    round: u16,
    estimates: Vec<[Scores; 2]>,
}

impl Seer {
    fn see(&mut self, state: &State) {
        if std::mem::replace(&mut self.round, state.round()) < state.round() && self.round <= MARKED_ROUNDS {
            self.estimates.push([self.model.scores(state), self.formula.scores(state)]);
        }
    }
}

impl Observer for Seer {
    fn decided(&mut self, state: &State, _: Decision, _: Action) {
        self.see(state);
    }

    fn rolled(&mut self, state: &State, _: i16) {
        self.see(state);
    }
}
