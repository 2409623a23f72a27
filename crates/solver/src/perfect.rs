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
        Ok(Self { solver: Arc::new(Mutex::new(solver)), greedy, after, fault: None })
    }

    /// Its solver, which no clone can use meanwhile.
    pub fn solver(&self) -> MutexGuard<'_, Solver<'e>> {
        self.solver.lock().unwrap_or_else(PoisonError::into_inner)
    }

    /// A best action of a decision.
    pub fn best(&mut self, state: &State) -> Result<Action, SolveError> {
        let natural = self.greedy.choose(state);
        self.with_room(|solver| solver.best(state, natural))
    }

    /// Judges an action that is on offer.
    pub fn judge(&mut self, state: &State, action: Action) -> Result<Verdict, SolveError> {
        let side = state.decision().map_or(SideId::FIRST, |decision| decision.side);
        let score = self.with_room(|solver| solver.score(state, side))?;
        self.after.copy_from(state);
        self.after.act_unchecked(action, &mut ());
        Ok(match score - self.with_room(|solver| solver.score(&self.after, side))? {
            ..TIE => Verdict { best: action, score, loss: 0.0 },
            loss => Verdict { best: self.best(state)?, score, loss },
        })
    }

    /// Poor play leads to positions that the first solving had no need of, so the memory can fill up later.
    fn with_room<T>(&self, work: impl Fn(&mut Solver) -> Result<T, SolveError>) -> Result<T, SolveError> {
        let mut solver = self.solver();
        match work(&mut solver) {
            Err(SolveError::TooLarge { .. }) => {
                solver.forget();
                work(&mut solver)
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
