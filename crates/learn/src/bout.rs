//! A few games of one fight, in which some of the pupil's decisions are made into lessons.

use arrayvec::ArrayVec;
use beleaguer_agent::Agent;
use beleaguer_cards::Follower;
use beleaguer_eval::internals::exp2;
use beleaguer_eval::{Scores, Weights};
use beleaguer_generate::Lots;
use beleaguer_policy::internals::{Input, Opinion};
use beleaguer_state::{Action, Encounter, KeyedDice, SideId, State};

use crate::lesson::{ARMS, Lesson};
use crate::pool::{Opponent, doctrine};
use crate::rollouts::{Players, Rollouts};
use crate::student::Haul;

/// A fight that stalls would fill the memory with one position.
const MOST_ROUNDS: u16 = 20;
/// About so many units' decisions become lessons, however many there are.
const UNITS_TAUGHT: f32 = 5.0;
/// A decision whose best option leads by so many stakes is plain, and becomes a lesson only at the least chance.
const PLAIN_LEAD: f32 = 0.6;
const LEAST_CHANCE: f32 = 0.15;
/// An option is half as likely to be tried for each so many stakes that it is behind, down to a share of the best's chance.
const CURIOSITY: f32 = 0.06;
const LEAST_CURIOSITY: f32 = 0.004;
/// One large gain should not have the agent look at every decision that is like it.
const MOST_DOUBT: f32 = 0.3;
/// The chance that a game opens with the pupil's side following a doctrine, and for how many rounds at most.
const DOCTRINE: (f32, usize) = (0.1, 3);
/// The chance that a lesson's last option is played in the game, so that the pupil meets what its errors lead to.
const STRAY: f32 = 0.03;

pub(crate) struct Bout<'e> {
    encounter: &'e Encounter,
    players: Players<'e>,
    rollouts: Rollouts<'e>,
    lots: Lots,
    haul: Haul,
    /// The inputs of the latest decision, and where each part ends.
    inputs: Vec<Input>,
    ends: Vec<usize>,
}

impl<'e> Bout<'e> {
    pub fn new(encounter: &'e Encounter, players: Players<'e>, evaluation: Weights, lots: Lots) -> Self {
        let rollouts = Rollouts::new(encounter, evaluation);
        Self { encounter, players, rollouts, lots, haul: Haul::default(), inputs: Vec::new(), ends: Vec::new() }
    }

    /// Plays on until it has had so many games, or about so many choices have been made. The pupil takes each of these
    /// sides in turn.
    pub fn play(mut self, sides: &[SideId], most_games: u64, choices: u64) -> Haul {
        let first = self.lots.below(sides.len());
        for &side in sides.iter().cycle().skip(first) {
            if self.haul.games == most_games || self.players.choices >= choices {
                break;
            }
            self.players.side = side;
            self.players.choices += 1;
            self.game(3 * choices);
            self.haul.games += 1;
        }
        self.haul
    }

    fn game(&mut self, most_choices: u64) {
        let (mut state, mut dice) = (State::new(self.encounter), KeyedDice::new(self.lots.seed()));
        let mut opening = self.lots.chance(DOCTRINE.0).then(|| self.opening());
        let (mut round, mut scores) = (None, Scores::default());
        state.roll_dice(&mut dice, &mut ());
        let last_round = state.round().saturating_add(MOST_ROUNDS);
        while let Some(decision) = state.decision() {
            if state.round() > last_round || self.players.choices > most_choices {
                break;
            }
            if round.replace(state.round()) != Some(state.round()) {
                scores = self.rollouts.judge(&state);
            }
            let strayed = match self.players.is_the_pupils(decision.side) {
                true => self.teach(&state, decision.side, scores[decision.side.index()]),
                false => None,
            };
            let action = match &mut opening {
                Some((card, rounds)) if state.round() <= *rounds && decision.side == self.players.side => {
                    card.choose(&state)
                }
                _ => strayed.unwrap_or_else(|| self.players.choose(&state, decision.side)),
            };
            state.act_and_roll(action, dice, u16::MAX);
        }
    }

    fn opening(&mut self) -> (Follower, u16) {
        (doctrine(self.encounter, &mut self.lots), 1 + self.lots.below(DOCTRINE.1) as u16)
    }

    /// Perhaps makes a lesson of a decision, and perhaps then gives an action to play in place of the pupil's.
    fn teach(&mut self, state: &State<'e>, side: SideId, score: f32) -> Option<Action> {
        // Little hangs on a choice in a fight that is all but decided.
        let slope = (4.0 * score * (1.0 - score)).max(0.15);
        let share =
            (UNITS_TAUGHT / state.all_standing().len() as f32).min(0.8) * if state.round() > 10 { 0.3 } else { 1.0 };
        if !self.lots.chance(slope * share) {
            return None;
        }
        let (inputs, ends) = (&mut self.inputs, &mut self.ends);
        inputs.clear();
        ends.clear();
        let keep = &mut |part: &[Input]| {
            inputs.extend_from_slice(part);
            ends.push(inputs.len());
        };
        let opinion = self.players.pupil.consider(state, keep).clone();
        let chance = (1.0 - lead_of_the_best(&opinion)? / PLAIN_LEAD).max(LEAST_CHANCE);
        if !self.lots.chance(chance) {
            return None;
        }
        let arms = self.arms(&opinion);
        let options: ArrayVec<_, ARMS> = arms.iter().map(|&at| opinion.options[at].0).collect();
        let parts = arms.iter().map(|&at| &self.inputs[self.ends[at]..self.ends[at + 1]]);
        let mut lesson = Lesson::new(&self.inputs[..self.ends[0]], parts);
        lesson.values = self.rollouts.compare(state, side, &options, &mut self.players, self.lots.seed());
        lesson.scale = opinion.stake * slope;
        // A lopsided fight is worth less time, but its underdog should still try.
        lesson.doubt = (opinion.options[opinion.best()].1 - opinion.options[0].1).min(MOST_DOUBT) * slope.sqrt();
        lesson.stands_for = 1.0 / chance;
        self.haul.lessons[opinion.kind].push(lesson);
        if !matches!(self.players.opponent, Opponent::Other { is_a_match: false, .. }) {
            self.haul.examples.extend(self.rollouts.example(options.len()));
        }
        options.last().copied().filter(|_| self.lots.chance(STRAY))
    }

    /// The best option, `greedy`'s choice, and others by lot.
    fn arms(&mut self, opinion: &Opinion) -> ArrayVec<usize, ARMS> {
        let (best, options) = (opinion.best(), &opinion.options);
        let mut arms: ArrayVec<_, ARMS> = [best].into_iter().chain((best != 0).then_some(0)).collect();
        while arms.len() < ARMS.min(options.len()) {
            let untried = || (0..options.len()).filter(|at| !arms.contains(at));
            let weight = |at: usize| exp2((options[at].1 - options[best].1) / CURIOSITY).max(LEAST_CURIOSITY);
            let mut left = self.lots.share() * untried().map(weight).sum::<f32>();
            let is_drawn = |&at: &usize| {
                left -= weight(at);
                left < 0.0
            };
            arms.extend(untried().find(is_drawn).or(untried().next()));
        }
        arms
    }
}

/// `None` if there is no other option.
fn lead_of_the_best(opinion: &Opinion) -> Option<f32> {
    let best = opinion.best();
    let others = opinion.options.iter().enumerate().filter(|(at, _)| *at != best);
    others.map(|(_, other)| opinion.options[best].1 - other.1).reduce(f32::min)
}
