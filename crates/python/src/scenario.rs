use std::path::PathBuf;
use std::sync::{Arc, OnceLock};

use beleaguer_arena::Briefing;
use beleaguer_protocol::view;
use beleaguer_spaces::{ActionSpace, observation_size};
use beleaguer_state::{Encounter, SideId};
use pyo3::prelude::*;

use crate::errors::{bad_input, seed, to_python};
use crate::state::State;

/// Scenarios that stay where they are, since positions borrow from them. A tournament needs its own in a row.
pub struct Shelf {
    pub scenarios: Vec<beleaguer_scenario::Scenario>,
    spaces: Vec<OnceLock<ActionSpace>>,
}

#[pyclass(frozen, from_py_object, module = "beleaguer")]
#[derive(Clone)]
pub struct Scenario {
    pub shelf: Arc<Shelf>,
    at: usize,
}

/// A side's name, or its number from 0.
#[derive(FromPyObject)]
pub enum Side {
    Number(i64),
    Name(String),
}

impl Scenario {
    pub fn shelve(scenarios: Vec<beleaguer_scenario::Scenario>) -> Vec<Self> {
        let shelf = Arc::new(Shelf { spaces: scenarios.iter().map(|_| OnceLock::new()).collect(), scenarios });
        (0..shelf.scenarios.len()).map(|at| Self { shelf: shelf.clone(), at }).collect()
    }

    fn checked(
        py: Python<'_>,
        loaded: Result<beleaguer_scenario::Scenario, beleaguer_scenario::Error>,
    ) -> PyResult<Self> {
        let scenario = loaded.map_err(bad_input)?;
        for warning in scenario.warnings() {
            py.import("warnings")?.call_method1("warn", (warning,))?;
        }
        Ok(Self::shelve(vec![scenario]).remove(0))
    }

    pub fn inner(&self) -> &beleaguer_scenario::Scenario {
        &self.shelf.scenarios[self.at]
    }

    /// A copy that is on no shelf.
    pub fn copy(&self) -> PyResult<beleaguer_scenario::Scenario> {
        beleaguer_scenario::Scenario::parse(&self.inner().standalone(), self.inner().name()).map_err(bad_input)
    }

    pub fn encounter(&self) -> &Encounter {
        self.inner().encounter()
    }

    pub fn space(&self) -> &ActionSpace {
        self.shelf.spaces[self.at].get_or_init(|| ActionSpace::new(self.encounter()))
    }

    pub fn side_id(&self, side: &Side) -> PyResult<SideId> {
        let mut sides = self.encounter().sides();
        let refusal = |number| {
            bad_input(format!("a side's number is from 0 to {}, not {number}", self.encounter().sides().len() - 1))
        };
        match side {
            Side::Name(name) => self.inner().side(name).map_err(bad_input),
            &Side::Number(number) => {
                usize::try_from(number).ok().and_then(|it| sides.nth(it)).ok_or_else(|| refusal(number))
            }
        }
    }

    pub fn is_like(&self, other: &Self) -> bool {
        self.encounter().is_same_as(other.encounter())
    }
}

#[pymethods]
impl Scenario {
    #[new]
    fn new(py: Python<'_>, name_or_path: PathBuf) -> PyResult<Self> {
        Self::checked(py, beleaguer_scenario::Scenario::load(&name_or_path.to_string_lossy()))
    }

    #[staticmethod]
    #[pyo3(signature = (text, name = "scenario"))]
    fn parse(py: Python<'_>, text: &str, name: &str) -> PyResult<Self> {
        Self::checked(py, beleaguer_scenario::Scenario::parse(text, name))
    }

    #[staticmethod]
    fn generate(#[pyo3(from_py_with = seed)] seed: u64) -> Self {
        Self::shelve(vec![beleaguer_generate::skirmish(seed)]).remove(0)
    }

    #[getter]
    fn name(&self) -> &str {
        self.inner().name()
    }

    #[getter]
    fn rules(&self) -> String {
        Briefing::new(self.inner()).rules
    }

    #[getter]
    fn sides(&self) -> Vec<String> {
        Briefing::new(self.inner()).sides
    }

    #[getter]
    fn text(&self) -> String {
        self.inner().standalone()
    }

    #[getter]
    fn action_count(&self) -> usize {
        self.space().size()
    }

    #[getter]
    fn observation_size(&self) -> usize {
        observation_size(self.encounter())
    }

    fn action_blocks(&self) -> Vec<(usize, String)> {
        self.space().blocks(self.encounter()).collect()
    }

    fn side(&self, side: Side) -> PyResult<usize> {
        self.side_id(&side).map(SideId::index)
    }

    fn fight<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, PyAny>> {
        to_python(py, &view::fight(self.encounter()))
    }

    fn start(&self) -> State {
        State::start(self.clone())
    }

    fn __reduce__<'py>(&self, py: Python<'py>) -> PyResult<(Bound<'py, PyAny>, (String,))> {
        Ok((py.import("beleaguer._pickling")?.getattr("scenario")?, (self.text(),)))
    }

    fn __deepcopy__(&self, _memo: &Bound<'_, PyAny>) -> Self {
        self.clone()
    }

    fn __repr__(&self) -> String {
        format!("<Scenario {:?} under {}>", self.name(), self.rules())
    }
}

#[pyfunction]
pub fn bundled() -> Vec<&'static str> {
    beleaguer_scenario::bundled().collect()
}
