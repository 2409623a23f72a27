//! The expert of expert iteration: it plays a few options on the same dice, and takes the luck out.

use arrayvec::ArrayVec;
use beleaguer_agent::Agent;
use beleaguer_eval::internals::Sketch;
use beleaguer_eval::{Luck, Model, Scores, Weights};
use beleaguer_policy::Learned;
use beleaguer_state::setup::Goal;
use beleaguer_state::{Action, Encounter, KeyedDice, Roller, SideId, State};

use crate::evaluation::{Example, shares};
use crate::lesson::ARMS;
use crate::pool::Opponent;

/// The ends of rounds at which a line is judged, and the weight of each. The first alone is quicker and less noisy, but
/// a policy that is fitted to it learns the evaluation's faults.
const HORIZONS: [f32; 3] = [0.3, 0.3, 0.4];
/// What a round in which nobody is hurt costs a side that is out to win, for each round that the fight has lasted.
/// Whoever steps forward is often struck first, so without it two patient sides would wait for ever.
const IMPATIENCE: f32 = 0.001;

/// The agents of a game.
pub(crate) struct Players<'e> {
    pub pupil: Learned,
    pub opponent: Opponent<'e>,
    /// The pupil's, unless it plays all sides.
    pub side: SideId,
    /// The choices that they have made, as a measure of work that is the same on every machine.
    pub choices: u64,
}

impl Players<'_> {
    pub fn is_the_pupils(&self, side: SideId) -> bool {
        side == self.side || matches!(self.opponent, Opponent::Itself)
    }

    #[inline]
    pub fn choose(&mut self, state: &State, side: SideId) -> Action {
        self.choices += 1;
        match &mut self.opponent {
            Opponent::Other { agent, .. } if side != self.side => agent.choose(state),
            _ => self.pupil.choose(state),
        }
    }
}

/// One option, played on.
struct Line<'e> {
    state: State<'e>,
    /// The line that it has run into, or else itself. Many options come to the same, and are then played only once.
    twin: usize,
    /// Each side's luck so far, and what waiting has cost the deciding one.
    luck: Scores,
    delay: f32,
    /// The position after its first round, with the luck up to there.
    first: Option<(Sketch, Scores)>,
    /// Each side's score at the latest end of a round.
    scores: Scores,
}

pub(crate) struct Rollouts<'e> {
    model: Model,
    luck: Luck<'e>,
    lines: [Line<'e>; ARMS],
}

impl<'e> Rollouts<'e> {
    pub fn new(encounter: &'e Encounter, evaluation: Weights) -> Self {
        let none = Scores::default();
        let line =
            |twin| Line { state: State::new(encounter), twin, luck: none, delay: 0.0, first: None, scores: none };
        Self { model: Model::new(encounter, evaluation), luck: Luck::new(encounter), lines: std::array::from_fn(line) }
    }

    /// Each side's score, at the start of a round.
    pub fn judge(&mut self, state: &State) -> Scores {
        self.model.scores(state)
    }

    /// What each option is worth to the deciding side, on the dice of one seed.
    pub fn compare(
        &mut self,
        start: &State<'e>,
        side: SideId,
        options: &[Action],
        players: &mut Players,
        seed: u64,
    ) -> ArrayVec<f32, ARMS> {
        let mut values: ArrayVec<f32, ARMS> = options.iter().map(|_| 0.0).collect();
        for (at, (line, &option)) in self.lines.iter_mut().zip(options).enumerate() {
            line.state.clone_from(start);
            line.state.act_unchecked(option, &mut ());
            (line.twin, line.luck, line.delay, line.first) = (at, Scores::default(), 0.0, None);
        }
        for (round, weight) in (start.round()..).zip(HORIZONS) {
            for at in 0..options.len() {
                if self.lines[at].twin == at {
                    self.play_round(at, round, side, players, KeyedDice::new(seed));
                }
            }
            self.merge(options.len());
            let are_all_one = self.lines[..options.len()].iter().all(|line| line.twin == 0);
            for (at, value) in values.iter_mut().enumerate() {
                self.judge_line(at, round == start.round() && !are_all_one);
                let (line, twin) = (&self.lines[at], &self.lines[self.lines[at].twin]);
                let worth = twin.state.worth(side, twin.scores[side.index()]) - line.luck[side.index()] - line.delay;
                // What is left of the horizon would add the same to all.
                let later: f32 = HORIZONS[usize::from(round - start.round())..].iter().sum();
                *value += worth * if are_all_one { later } else { weight };
            }
            if are_all_one {
                self.lines.iter_mut().for_each(|line| line.first = None);
                break;
            }
        }
        values
    }

    /// What the latest comparison has shown of the positions after its first round.
    pub fn example(&mut self, count: usize) -> Option<Example> {
        let ends: [_; ARMS] = std::array::from_fn(|at| self.lines[self.lines[at].twin].scores);
        let positions = self.lines[..count].iter_mut().zip(ends).filter_map(|(line, end)| {
            let (sketch, luck_before) = line.first.take()?;
            let end = shares(end);
            Some((sketch, std::array::from_fn(|at| end[at] - line.luck[at] + luck_before[at])))
        });
        Some(Example(positions.collect())).filter(|it| !it.0.is_empty())
    }

    fn play_round(&mut self, at: usize, round: u16, side: SideId, players: &mut Players, mut dice: KeyedDice) {
        let state = &mut self.lines[at].state;
        let (encounter, wounds) = (state.encounter(), state.wounds_key());
        self.luck.reset();
        while state.round() <= round {
            if let Some(decision) = state.decision() {
                state.act_unchecked(players.choose(state, decision.side), &mut ());
            } else if let Some(value) = state.roll().and_then(|roll| dice.roll(&roll)) {
                self.luck.record(state, value);
                state.resolve_unchecked(value, &mut ());
            } else {
                break;
            }
        }
        let has_waited =
            state.outcome().is_none() && state.wounds_key() == wounds && encounter.side(side).goal == Goal::Defeat;
        for line in self.lines.iter_mut().filter(|line| line.twin == at) {
            encounter.sides().for_each(|side| line.luck[side.index()] += self.luck.total(side) as f32);
            line.delay += f32::from(has_waited) * IMPATIENCE * f32::from(round);
        }
    }

    fn merge(&mut self, count: usize) {
        for at in 1..count {
            let lines = &self.lines;
            let is_same = |&other: &usize| lines[other].twin == other && lines[other].state == lines[at].state;
            let twin =
                if lines[at].twin == at { (0..at).find(is_same).unwrap_or(at) } else { lines[lines[at].twin].twin };
            self.lines[at].twin = twin;
        }
    }

    fn judge_line(&mut self, at: usize, keeps_it: bool) {
        let line = &mut self.lines[at];
        if line.twin == at {
            line.scores = self.model.scores(&line.state);
            if keeps_it && line.state.outcome().is_none() {
                line.first = Some((self.model.sketch().clone(), line.luck));
            }
        }
    }
}
