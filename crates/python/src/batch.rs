use std::sync::{Mutex, MutexGuard, PoisonError};

use beleaguer_arena::AgentSpec;
use beleaguer_spaces::{Arrays, Batch as Fights, observation_size};
use numpy::{PyArray1, PyArray2, PyArrayMethods, PyReadonlyArray1};
use pyo3::prelude::*;

use crate::errors::{bad_input, raised};
use crate::scenario::{Scenario, Side};
use crate::state::State;

const MOST_FIGHTS: usize = 1 << 16;

self_cell::self_cell!(
    struct Cell {
        owner: Scenario,
        #[not_covariant]
        dependent: Fights,
    }
);

/// Observations, masks, scores, and which actions were not on offer.
type Results<'py> =
    (Bound<'py, PyArray2<f32>>, Bound<'py, PyArray2<bool>>, Bound<'py, PyArray1<f32>>, Bound<'py, PyArray1<bool>>);

#[pyclass(frozen, module = "beleaguer._native")]
pub struct Batch {
    cell: Mutex<Cell>,
    /// The fights, the length of an observation, and that of a mask.
    shape: [usize; 3],
}

impl Batch {
    /// Only to be called with the interpreter released, or two threads could wait for each other.
    fn cell(&self) -> MutexGuard<'_, Cell> {
        self.cell.lock().unwrap_or_else(PoisonError::into_inner)
    }

    fn fill<'py>(
        &self,
        py: Python<'py>,
        work: impl FnOnce(&mut Fights, Arrays) -> Result<(), beleaguer_arena::Error> + Send,
    ) -> PyResult<Results<'py>> {
        let [fights, seen, offered] = self.shape;
        let arrays = (
            PyArray2::zeros(py, [fights, seen], false),
            PyArray2::zeros(py, [fights, offered], false),
            PyArray1::zeros(py, fights, false),
            PyArray1::zeros(py, fights, false),
        );
        let mut views = (arrays.0.readwrite(), arrays.1.readwrite(), arrays.2.readwrite(), arrays.3.readwrite());
        let out = Arrays {
            observations: views.0.as_slice_mut()?,
            masks: views.1.as_slice_mut()?,
            scores: views.2.as_slice_mut()?,
            illegal: views.3.as_slice_mut()?,
        };
        py.detach(|| self.cell().with_dependent_mut(|_, fights| work(fights, out))).map_err(raised)?;
        Ok(arrays)
    }
}

#[pymethods]
impl Batch {
    #[new]
    fn new(
        py: Python<'_>,
        scenario: Scenario,
        side: Side,
        opponent: &str,
        fights: i64,
        restarts: bool,
        threads: Option<usize>,
    ) -> PyResult<Self> {
        let count = usize::try_from(fights).ok().filter(|count| (1..=MOST_FIGHTS).contains(count));
        let count =
            count.ok_or_else(|| bad_input(format!("num_envs must be from 1 to {MOST_FIGHTS}, not {fights}")))?;
        let (side, opponent) = (scenario.side_id(&side)?, opponent.parse::<AgentSpec>().map_err(raised)?);
        let shape = [count, observation_size(scenario.encounter()), scenario.space().size()];
        let cell = py.detach(|| {
            Cell::try_new(scenario, |it| Fights::new(it.encounter(), side, &opponent, count, restarts, threads))
        });
        Ok(Self { cell: Mutex::new(cell.map_err(raised)?), shape })
    }

    fn reset<'py>(&self, py: Python<'py>, seed: u64) -> PyResult<Results<'py>> {
        self.fill(py, |fights, out| fights.reset(seed, out))
    }

    fn step<'py>(&self, py: Python<'py>, actions: PyReadonlyArray1<'py, i64>) -> PyResult<Results<'py>> {
        let actions = actions.as_array().to_vec();
        if actions.len() != self.shape[0] {
            return Err(bad_input(format!(
                "give {} actions, one for each fight, not {}",
                self.shape[0],
                actions.len()
            )));
        }
        self.fill(py, |fights, out| fights.step(&actions, out))
    }

    fn state(&self, py: Python<'_>, fight: usize) -> PyResult<State> {
        let handed = |scenario: &Scenario, fights: &Fights| fights.state(fight).map(|it| State::handed(scenario, it));
        py.detach(|| self.cell().with_dependent(handed)).ok_or_else(|| bad_input(format!("there is no fight {fight}")))
    }
}
