//! The solver where it can cope, and else the search.

use std::ops::ControlFlow;

use beleaguer_agent::Agent;
use beleaguer_mcts::{Budget, Mcts, Settings};
use beleaguer_solver::Solver;
use beleaguer_state::{Action, State};

use super::allowance::Allowance;
use super::{Consultation, Weighed};
use beleaguer_mcts::internals::{BYTES_A_SIMULATION, Strategist, Strategy};
use beleaguer_runs::Error;
use beleaguer_runs::Threads;
use beleaguer_stats::Estimate;

/// The share of a budget of time in which the solver must finish.
const SOLVING: f64 = 0.35;
/// More units are never solved in the time.
const MOST_SOLVED_UNITS: usize = 4;

pub(super) struct Adviser<'a, 'e> {
    pub request: &'a Consultation,
    /// What is left of the budget.
    pub allowance: Allowance,
    pub threads: Threads,
    pub strategist: Strategist,
    /// Until it fails.
    solver: Option<Solver<'e>>,
}

impl<'a, 'e> Adviser<'a, 'e> {
    pub fn new(request: &'a Consultation, state: &State<'e>) -> Result<Self, Error> {
        let encounter = state.encounter();
        let allowance = Allowance::new(request.budget);
        let solving = { allowance }.take(SOLVING);
        let is_small = state.all_standing().len() <= MOST_SOLVED_UNITS && encounter.side(request.side).survival == 0.0;
        let limited = |solver: Solver<'e>| match allowance {
            Allowance::Simulations(all) => solver.with_cap((all as u64 * BYTES_A_SIMULATION).min(Solver::DEFAULT_CAP)),
            Allowance::Until(_) => {
                solver.watched_by(
                    move |_| if solving.is_overdue() { ControlFlow::Break(()) } else { ControlFlow::Continue(()) },
                )
            }
        };
        Ok(Self {
            request,
            allowance,
            threads: Threads::new(request.threads)?,
            strategist: Strategist::new(encounter, Settings::default().policy, request.in_character),
            solver: Solver::new(encounter).ok().filter(|_| is_small && request.may_solve).map(limited),
        })
    }

    /// A search of so many simulations on each thread, if they are paid for by time, and else on all together.
    pub fn search<'s>(&self, state: &State<'s>, simulations: u32, threads: usize) -> Mcts<'s> {
        let times = if let Allowance::Until(_) = self.allowance { threads as u32 } else { 1 };
        let mut settings = Settings::from(Budget::Simulations(simulations.saturating_mul(times).max(1)));
        settings.threads = threads;
        // Advice tries the solver and compares strategies by itself.
        settings.plans = false;
        settings.solves = false;
        let mut search = Mcts::new(state.encounter(), settings);
        search.begin(self.request.seed);
        search
    }

    /// Every action with its exact score, best first. Of equals, the one that `learned` would take comes first.
    fn solve(&mut self, state: &State) -> Option<Vec<(Action, f64)>> {
        let Some(mut choices) = self.solver.as_mut()?.choices(state).ok() else {
            self.solver = None;
            return None;
        };
        let (natural, best) = (self.strategist.usual(state), choices.first()?.1);
        choices.sort_by_key(|&(action, score)| (score < best - 1e-9, score >= best - 1e-9 && action != natural));
        Some(choices)
    }

    /// The solver's choice if there is one, and else the fallback's, or `learned`'s.
    pub fn choose(&mut self, state: &State, fallback: Option<&mut Mcts>) -> Action {
        let solved = self.solve(state).map(|choices| choices[0].0);
        let searched = || fallback.map(|search| search.choose(state));
        solved.or_else(searched).unwrap_or_else(|| self.strategist.usual(state))
    }

    pub fn solved_options(&mut self, state: &State) -> Option<Vec<Weighed>> {
        let mut choices = self.solve(state)?;
        choices.retain(|&(action, _)| self.strategist.in_character(state, action) == action);
        let best = choices.first()?.1;
        let weighed = |(action, score): (_, f64)| Weighed {
            action,
            strategy: Strategy::Opening(action),
            is_for_the_side: false,
            worth: Estimate::exact(score),
            behind: Estimate::exact((best - score).max(0.0)),
            wins: score,
            deaths: None,
        };
        Some(choices.into_iter().map(weighed).collect())
    }
}
