//! Solving what is left of a fight, once it is small enough.

use beleaguer_solver::Solver;
use beleaguer_state::{Action, Encounter, State};

use crate::race::Verdict;
use crate::tunables::*;

/// About the positions of a round for each arrangement of squares and hit points. It is on the low side, since a
/// failed try costs only its allowance.
const STEPS_A_ROUND: f64 = 4.0;
/// Once it has given up, it tries again only when the fight has shrunk so many times.
const SHRINKING: f64 = 4.0;

#[derive(Debug)]
pub(crate) struct Endgame<'e> {
    encounter: &'e Encounter,
    floor: f64,
    /// What it has worked out in this game. Kept from another, that would make its choices depend on the games before.
    solver: Option<Solver<'e>>,
    /// The size at which it last gave up.
    too_many: f64,
}

impl<'e> Endgame<'e> {
    /// `None` if the solver's scores are not what the sides play for.
    pub fn new(encounter: &'e Encounter) -> Option<Self> {
        let map = encounter.map();
        let floor = map.squares().filter(|&at| map.fits(at, 1, false)).count() as f64;
        let is_zero_sum = encounter.sides().len() == 2 && encounter.units().all(|unit| encounter.survival(unit) == 0.0);
        is_zero_sum.then_some(Self { encounter, floor, solver: None, too_many: f64::INFINITY })
    }

    pub fn forget(&mut self) {
        (self.solver, self.too_many) = (None, f64::INFINITY);
    }

    /// A best action, and `natural` if that is one, if so many more bytes suffice. It goes on from its earlier
    /// tries, up to so many.
    pub fn best(&mut self, state: &State, natural: impl FnOnce() -> Action, bytes: u64, tries: u64) -> Option<Verdict> {
        let (positions, most) = (self.least_positions(state), (bytes * tries).min(MOST_SOLVER_BYTES));
        if positions * BYTES_A_POSITION > most as f64 || positions * SHRINKING > self.too_many {
            return None;
        }
        let solver = self.solver.take().or_else(|| Solver::new(self.encounter).ok())?;
        let cap = (solver.progress().bytes + bytes).min(most);
        let (solver, side) = (self.solver.insert(solver.with_cap(cap)), state.decision()?.side);
        let best =
            solver.score(state, side).and_then(|score| Ok(Verdict::solved(solver.best(state, natural())?, score)));
        let best = best.ok();
        if best.is_none() && cap == most {
            (self.solver, self.too_many) = (None, positions);
        }
        best
    }

    fn least_positions(&self, state: &State) -> f64 {
        let squares = (0..).map(|taken| (self.floor - f64::from(taken)).max(1.0));
        let ways =
            state.present().iter().zip(squares).map(|(unit, squares)| squares * f64::from(state.hp(unit).max(1)));
        STEPS_A_ROUND * ways.product::<f64>()
    }
}
