//! Solving what is left of a fight, once it is small enough.

use beleaguer_solver::Solver;
use beleaguer_state::{Action, Encounter, State};

use crate::tunables::*;

/// About the positions of a round for each arrangement of squares and hit points. It is on the low side, since a
/// failed try costs only its allowance.
const STEPS_A_ROUND: f64 = 4.0;
/// It is tried if it might be done with the allowance of so many decisions.
const PATIENCE: f64 = 4.0;

#[derive(Debug)]
pub(crate) struct Endgame<'e> {
    encounter: &'e Encounter,
    floor: f64,
    /// What it has worked out in this game. Kept from another, that would make its choices depend on the games before.
    solver: Option<Solver<'e>>,
}

impl<'e> Endgame<'e> {
    /// `None` if the solver's scores are not what the sides play for.
    pub fn new(encounter: &'e Encounter) -> Option<Self> {
        let map = encounter.map();
        let floor = map.squares().filter(|&at| map.fits(at, 1, false)).count() as f64;
        let is_zero_sum = encounter.sides().len() == 2 && encounter.units().all(|unit| encounter.survival(unit) == 0.0);
        is_zero_sum.then_some(Self { encounter, floor, solver: None })
    }

    pub fn forget(&mut self) {
        self.solver = None;
    }

    /// A best action, and `natural` if that is one, if so many more bytes suffice. A later try goes on from this one.
    pub fn best(&mut self, state: &State, natural: impl FnOnce() -> Action, bytes: u64) -> Option<Action> {
        if self.least_positions(state) * BYTES_A_POSITION > PATIENCE * bytes as f64 {
            return None;
        }
        let kept = self.solver.take().filter(|solver| solver.progress().bytes < 2 * PATIENCE as u64 * bytes);
        let solver = kept.or_else(|| Solver::new(self.encounter).ok())?;
        let cap = (solver.progress().bytes + bytes).min(MOST_SOLVER_BYTES);
        self.solver.insert(solver.with_cap(cap)).best(state, natural()).ok()
    }

    fn least_positions(&self, state: &State) -> f64 {
        let squares = (0..).map(|taken| (self.floor - f64::from(taken)).max(1.0));
        let ways =
            state.present().iter().zip(squares).map(|(unit, squares)| squares * f64::from(state.hp(unit).max(1)));
        STEPS_A_ROUND * ways.product::<f64>()
    }
}
