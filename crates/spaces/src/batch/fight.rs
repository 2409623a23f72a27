//! One of a batch's fights, from episode to episode.

use std::sync::Arc;

use beleaguer_runs::Error;
use beleaguer_state::{Action, KeyedDice, SideId, mix};

use super::venue::{Game, Kept, Table, Venue};
use super::{Course, Report, Restart};
use crate::arrays::Offered;
use crate::{Arrays, Source};

/// Set the draws of the side and of the opponent apart from the dice of the same seed.
const SIDE_STREAM: u64 = u64::from_be_bytes(*b"the side");
const OPPONENT_STREAM: u64 = u64::from_be_bytes(*b"opponent");

pub(super) struct Fight {
    pub table: Table,
    /// That of the episode's dice. The next episode's comes from it.
    pub seed: u64,
    /// All sides' actions in this episode.
    pub history: Vec<Action>,
    /// The learner's actions, kept from the mask so that they need not be found again.
    offered: Offered,
    steps: u64,
    /// Its episode has ended, and the learner has been told so.
    pub is_over: bool,
    /// The last position of an episode that has given way to the next in the same step, and who saw it.
    pub last: Option<(Kept, SideId)>,
    pub report: Report,
}

impl Fight {
    pub fn new(venue: &Arc<Venue>) -> Self {
        Self {
            table: Table::set(venue.clone(), 0),
            seed: 0,
            history: Vec::new(),
            offered: Offered::new(),
            steps: 0,
            is_over: true,
            last: None,
            report: Report::default(),
        }
    }

    /// A fight that ends before the learner has a choice is an episode like any other, or its returns would be biased.
    pub fn restart(&mut self, course: &Course, venues: &[Arc<Venue>]) -> Result<(), Error> {
        self.seed = mix(self.seed, 1);
        let (number, stage) = course.source.draw(self.seed);
        let venue = match course.source {
            Source::List(_) => venues[number as usize].clone(),
            Source::Generated(_) => Venue::open(stage, course)?,
        };
        let draw = |stream, count: usize| (mix(stream, self.seed) % count as u64) as usize;
        let opponent = draw(OPPONENT_STREAM, course.opponents.len());
        let mut sides = venue.borrow_owner().encounter().sides();
        let seat = venue.with_dependent(|_, cast| cast.side).or(sides.nth(draw(SIDE_STREAM, sides.len())));
        if !Arc::ptr_eq(&venue, self.table.borrow_owner()) || opponent != self.report.opponent {
            self.table = Table::set(venue, opponent);
        }
        self.report.scenario = number;
        self.report.opponent = opponent;
        self.report.seat = seat.unwrap_or_default();
        self.report.side = self.report.seat;
        self.history.clear();
        self.steps = 0;
        self.is_over = false;
        self.table.with_dependent_mut(|_, game| {
            game.state.clone_from(game.start);
            game.opponent.iter_mut().for_each(|agent| agent.begin(mix(!self.seed, 2)));
            game.teacher.iter_mut().for_each(|agent| agent.begin(mix(!self.seed, 3)));
            play_on(game, self.seed, &mut self.history, &mut self.report)
        })
    }

    /// For an action that is not on offer it takes `done`, or else the first that is.
    pub fn step(&mut self, index: i64, course: &Course, venues: &[Arc<Venue>]) -> Result<(), Error> {
        if self.is_over {
            return self.restart(course, venues);
        }
        let wanted = self.offered.iter().find(|&&(offered, _)| i64::from(offered) == index);
        let taken = wanted.or_else(|| self.offered.iter().find(|(_, action)| *action == Action::Done));
        let (taken, actor) = (taken.or(self.offered.first()), self.report.side);
        self.report.illegal = wanted.is_none();
        self.steps += 1;
        let outcome = self.table.with_dependent_mut(|_, game| {
            if let Some(&(_, action)) = taken.filter(|_| game.state.decision().is_some()) {
                self.history.push(action);
                game.state.act_unchecked(action, &mut ());
                play_on(game, self.seed, &mut self.history, &mut self.report)?;
            }
            Ok::<_, Error>(game.state.outcome())
        })?;
        if let Some(outcome) = outcome {
            let sides = self.table.stage().encounter().sides();
            sides.for_each(|side| self.report.scores[side.index()] = outcome.score(side) as f32);
            self.report.reward = 2.0 * self.report.scores[actor.index()] - 1.0;
        }
        self.report.terminated = outcome.is_some();
        self.report.truncated = course.most_steps.is_some_and(|most| self.steps >= most);
        self.is_over = self.report.terminated || self.report.truncated;
        if self.is_over && course.restart == Restart::SameStep {
            self.last = Some((self.table.keep(), self.report.side));
            self.restart(course, venues)?;
        }
        Ok(())
    }

    /// Writes what the learner now sees.
    pub fn show(&mut self, course: &Course, out: &mut Arrays) -> Result<(), Error> {
        let Self { table, offered, report, is_over, .. } = self;
        table.with_dependent_mut(|venue, game| {
            let stage = venue.borrow_owner();
            course.version.list(stage, &game.state, report.side, offered);
            // An empty mask would be a trap wherever another step is due.
            if offered.is_empty() && (!*is_over || course.restart == Restart::NextStep) {
                offered.push((course.version.idle(stage), Action::Done));
            }
            let teacher = game.teacher.as_mut().filter(|_| game.state.decision().is_some());
            let advice = teacher.map_or(Action::Done, |teacher| teacher.choose(&game.state));
            let advised = offered.iter().find(|(_, action)| course.teacher.is_some() && *action == advice);
            report.teacher = advised.map_or(0, |&(index, _)| index);
            if let Some(fault) = game.teacher.as_ref().and_then(|teacher| teacher.fault()) {
                return Err(Error::Agent(fault.into()));
            }
            out.write(stage, &game.state, report.side, offered)
        })
    }
}

/// To the learner's next decision, or the end.
fn play_on(game: &mut Game, seed: u64, history: &mut Vec<Action>, report: &mut Report) -> Result<(), Error> {
    loop {
        game.state.roll_dice(&mut KeyedDice::new(seed), &mut ());
        match (game.state.decision(), &mut game.opponent) {
            (Some(decision), Some(opponent)) if decision.side != report.seat => {
                let action = opponent.choose(&game.state);
                history.push(action);
                game.state.act_unchecked(action, &mut ());
            }
            (Some(decision), _) => break report.side = decision.side,
            (None, _) => break game.opponent.iter_mut().chain(&mut game.teacher).for_each(|it| it.end(&game.state)),
        }
    }
    let fault = game.opponent.as_ref().and_then(|opponent| opponent.fault());
    fault.map_or(Ok(()), |fault| Err(Error::Agent(fault.into())))
}
