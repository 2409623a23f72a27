use std::sync::{Mutex, MutexGuard, PoisonError};

use beleaguer_arena::AgentSpec;
use pyo3::prelude::*;
use pyo3::types::PyType;

use crate::action::Action;
use crate::errors::{bad_input, failed, raised, seed};
use crate::scenario::Scenario;
use crate::state::State;

type Mind<'e> = Box<dyn beleaguer_agent::Agent + 'e>;

self_cell::self_cell!(
    struct Cell {
        owner: Scenario,
        #[not_covariant]
        dependent: Mind,
    }
);

#[pyclass(frozen, module = "beleaguer")]
pub struct Agent {
    cell: Mutex<Cell>,
    /// What it was made from: its spec, its scenario and its first seed.
    arguments: (String, Scenario, u64),
}

impl Agent {
    /// Only to be called with the interpreter released, or two threads could wait for each other.
    fn cell(&self) -> MutexGuard<'_, Cell> {
        self.cell.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

#[pymethods]
impl Agent {
    #[new]
    #[pyo3(signature = (spec, scenario, seed = 0))]
    fn new(py: Python<'_>, spec: &str, scenario: Scenario, #[pyo3(from_py_with = seed)] seed: u64) -> PyResult<Self> {
        let arguments = (spec.to_owned(), scenario.clone(), seed);
        let spec: AgentSpec = spec.parse().map_err(raised)?;
        let cell =
            py.detach(|| Cell::try_new(scenario, |it| spec.prepare(it.encounter()).map(|player| player.agent())));
        let agent = Self { cell: Mutex::new(cell.map_err(raised)?), arguments };
        agent.begin(py, seed);
        Ok(agent)
    }

    fn begin(&self, py: Python<'_>, #[pyo3(from_py_with = seed)] seed: u64) {
        py.detach(|| self.cell().with_dependent_mut(|_, mind| mind.begin(seed)));
    }

    fn choose(&self, py: Python<'_>, state: &State) -> PyResult<Action> {
        let unit = state.inner().decision().ok_or_else(|| bad_input(beleaguer_state::StepError::NoDecision))?.unit;
        let choose = |scenario: &Scenario, mind: &mut Mind| {
            let action = mind.choose(&state.within(scenario)?);
            mind.fault().map_or(Ok(action), |fault| Err(failed(format!("an agent failed: {fault}"))))
        };
        let inner = py.detach(|| self.cell().with_dependent_mut(choose))?;
        Ok(Action { scenario: state.owner().clone(), unit, inner })
    }

    #[getter]
    fn name(&self) -> &str {
        &self.arguments.0
    }

    fn __reduce__<'py>(&self, py: Python<'py>) -> (Bound<'py, PyType>, (String, Scenario, u64)) {
        (py.get_type::<Self>(), self.arguments.clone())
    }
}
