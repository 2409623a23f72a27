//! The solver where it can cope, and else the search.

use std::ops::ControlFlow;
use std::time::{Duration, Instant};

use beleaguer_agent::Agent;
use beleaguer_heuristic::{Character, Greedy};
use beleaguer_mcts::{Budget, Mcts, Settings};
use beleaguer_solver::Solver;
use beleaguer_state::{Action, Gait, State};

use super::{Consultation, OPTIONS, Weighed, playouts};
use crate::threads::Threads;
use crate::{Error, Estimate};

/// The shares of the budget: for trying the solver, finding the options, scoring them, and the rest of the round.
const SOLVING: f64 = 0.35;
const FINDING: f64 = 0.25;
const SCORING: f64 = 0.45;
pub(super) const PLANNING: f64 = 0.3;
/// More units are never solved in the time.
const MOST_SOLVED_UNITS: usize = 4;
/// What the solver fills in the time of one simulation.
const BYTES_A_SIMULATION: u64 = 2000;

pub(super) struct Adviser<'a, 'e> {
    pub request: &'a Consultation,
    threads: Threads,
    /// Until it fails.
    solver: Option<Solver<'e>>,
    greedy: Greedy,
    character: Option<Character>,
    started: Instant,
}

impl<'a, 'e> Adviser<'a, 'e> {
    pub fn new(request: &'a Consultation, state: &State<'e>) -> Result<Self, Error> {
        let (encounter, started) = (state.encounter(), Instant::now());
        let is_small = state.all_standing().len() <= MOST_SOLVED_UNITS && encounter.side(request.side).survival == 0.0;
        let limited = |solver: Solver<'e>| match request.budget {
            Budget::Time(time) => solver.watched_by(move |_| {
                if started.elapsed() < time.mul_f64(SOLVING) {
                    ControlFlow::Continue(())
                } else {
                    ControlFlow::Break(())
                }
            }),
            Budget::Simulations(all) => solver.with_cap((u64::from(all) * BYTES_A_SIMULATION).min(Solver::DEFAULT_CAP)),
            _ => solver,
        };
        Ok(Self {
            request,
            threads: Threads::new(request.threads)?,
            solver: Solver::new(encounter).ok().filter(|_| is_small && request.may_solve).map(limited),
            greedy: Greedy::new(encounter),
            character: request.in_character.then(|| Character::new(encounter)),
            started,
        })
    }

    /// A share of the budget that the solver has left.
    pub fn budget(&self, share: f64, solving: Duration) -> Budget {
        match self.request.budget {
            Budget::Time(time) => Budget::Time(time.saturating_sub(solving).max(time / 2).mul_f64(share)),
            Budget::Simulations(all) => Budget::Simulations(((f64::from(all) * share) as u32).max(1)),
            other => other,
        }
    }

    /// What time is left, or else a share of the simulations.
    pub fn rest(&self, share: f64, parts: usize) -> Budget {
        match self.request.budget {
            Budget::Time(time) => Budget::Time(time.saturating_sub(self.started.elapsed()) / parts as u32),
            _ => self.budget(share / parts as f64, Duration::ZERO),
        }
    }

    pub fn search(&self, state: &State, budget: Budget, threads: usize) -> Mcts {
        let mut settings = Settings::from(budget);
        settings.threads = threads;
        let mut search = Mcts::new(state.encounter(), settings);
        search.begin(self.request.seed);
        search
    }

    /// Every action with its exact score, best first. Of equals, the one that `greedy` would take comes first.
    fn solve(&mut self, state: &State) -> Option<Vec<(Action, f64)>> {
        let Some(mut choices) = self.solver.as_mut()?.choices(state).ok() else {
            self.solver = None;
            return None;
        };
        let (natural, best) = (self.greedy.choose(state), choices.first()?.1);
        choices.sort_by_key(|&(action, score)| (score < best - 1e-9, score >= best - 1e-9 && action != natural));
        Some(choices)
    }

    pub fn amended(&mut self, state: &State, action: Action) -> Action {
        self.character.as_mut().map_or(action, |character| character.amend(state, action))
    }

    /// The solver's choice if there is one, and else the fallback's, or `greedy`'s.
    pub fn choose(&mut self, state: &State, fallback: Option<&mut Mcts>) -> Action {
        let solved = self.solve(state).map(|choices| choices[0].0);
        solved.or_else(|| fallback.map(|search| search.choose(state))).unwrap_or_else(|| self.greedy.choose(state))
    }

    pub fn solved_options(&mut self, state: &State) -> Option<Vec<Weighed>> {
        let mut choices = self.solve(state)?;
        choices.retain(|&(action, _)| self.amended(state, action) == action);
        let best = choices.first()?.1;
        let weighed = |(action, score): (_, f64)| {
            Weighed(action, Estimate::exact(score), Estimate::exact((best - score).max(0.0)))
        };
        Some(choices.into_iter().map(weighed).collect())
    }

    /// The search only nominates. Fresh dice then score its finalists, so that the winner's score is not its luck.
    pub fn searched_options(&mut self, state: &State) -> Vec<Weighed> {
        let solving = self.started.elapsed();
        let mut search = self.search(state, self.budget(FINDING, solving), self.threads.count());
        search.choose(state);
        // The plain choice is always weighed, and stands first so that it wins a tie.
        let (natural, mut finalists) = (self.greedy.choose(state), Vec::new());
        for action in std::iter::once(natural).chain(search.ranking()).map(|action| self.amended(state, action)) {
            let is_alike = |&other: &Action| match (action, other) {
                (Action::Move { gait: Gait::Run, to }, Action::Move { gait: Gait::Walk, to: same }) => to == same,
                _ => action == other,
            };
            if finalists.len() < OPTIONS && !finalists.iter().any(is_alike) {
                finalists.push(action);
            }
        }
        playouts::weigh(state, &finalists, self.request, self.budget(SCORING, solving), &self.threads)
    }
}
