use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

use beleaguer_agent::Agent;
use beleaguer_heuristic::Greedy;
use beleaguer_state::{Action, SideId, State};

use crate::search::TIE;
use crate::{SolveError, Solver};

/// Plays from a solver. Of equally good actions it takes `greedy`'s, or else does nothing, so that it neither dawdles
/// in a won fight nor shows off. Its clones share the solver.
#[derive(Clone, Debug)]
pub struct Perfect<'e> {
    solver: Arc<Mutex<Solver<'e>>>,
    greedy: Greedy,
    after: State<'e>,
    actions: Vec<Action>,
    fault: Option<String>,
}

/// How an action compares with the best.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Verdict {
    /// The best action: the one that was judged, unless another is better.
    pub best: Action,
    /// The deciding side's score after that.
    pub score: f64,
    /// The score that the judged action gives away.
    pub loss: f64,
}

impl<'e> Perfect<'e> {
    /// Solves the fight from its start.
    pub fn new(mut solver: Solver<'e>) -> Result<Self, SolveError> {
        let (greedy, after) = (Greedy::new(solver.encounter()), State::new(solver.encounter()));
        solver.score(&after, SideId::FIRST)?;
        // A fight that has been solved is not given up on a forecast.
        let cap = solver.progress().cap;
        let solver = solver.with_cap(cap);
        Ok(Self { solver: Arc::new(Mutex::new(solver)), greedy, after, actions: Vec::new(), fault: None })
    }

    /// Its solver, which no clone can use meanwhile.
    pub fn solver(&self) -> MutexGuard<'_, Solver<'e>> {
        self.solver.lock().unwrap_or_else(PoisonError::into_inner)
    }

    /// A best action of a decision.
    pub fn best(&mut self, state: &State) -> Result<Action, SolveError> {
        let Some(decision) = state.decision() else { return Ok(Action::Done) };
        let floor = self.score_above(state, decision.side, 0.0)? - TIE;
        let natural = self.greedy.choose(state);
        if self.score_after(state, natural, decision.side, floor)? > floor + TIE / 2.0 {
            return Ok(natural);
        }
        state.actions(&mut self.actions);
        self.actions.sort_by_key(|&action| action != Action::Done);
        for at in 0..self.actions.len() {
            if self.score_after(state, self.actions[at], decision.side, floor)? > floor + TIE / 2.0 {
                return Ok(self.actions[at]);
            }
        }
        unreachable!("a decision is worth what its best action is")
    }

    /// Judges an action that is on offer.
    pub fn judge(&mut self, state: &State, action: Action) -> Result<Verdict, SolveError> {
        let side = state.decision().map_or(SideId::FIRST, |decision| decision.side);
        let score = self.score_above(state, side, 0.0)?;
        Ok(match score - self.score_after(state, action, side, 0.0)? {
            ..TIE => Verdict { best: action, score, loss: 0.0 },
            loss => Verdict { best: self.best(state)?, score, loss },
        })
    }

    fn score_after(&mut self, state: &State, action: Action, side: SideId, floor: f64) -> Result<f64, SolveError> {
        self.after.copy_from(state);
        self.after.act_unchecked(action, &mut ());
        self.score_above(&self.after, side, floor)
    }

    /// Poor play leads to positions that the first solving had no need of, so the memory can fill up later.
    fn score_above(&self, state: &State, side: SideId, floor: f64) -> Result<f64, SolveError> {
        let mut solver = self.solver();
        match solver.score_above(state, side, floor) {
            Err(SolveError::TooLarge { .. }) => {
                solver.forget();
                solver.score_above(state, side, floor)
            }
            other => other,
        }
    }
}

impl Agent for Perfect<'_> {
    fn begin(&mut self, _: u64) {
        self.fault = None;
    }

    fn choose(&mut self, state: &State) -> Action {
        if self.fault.is_none() {
            match self.best(state) {
                Ok(action) => return action,
                Err(cause) => self.fault = Some(cause.to_string()),
            }
        }
        self.greedy.choose(state)
    }

    fn fault(&self) -> Option<&str> {
        self.fault.as_deref()
    }
}
