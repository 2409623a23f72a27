use std::path::PathBuf;

use beleaguer_arena::{Briefing, Error, Suite};
use beleaguer_protocol::view;
use beleaguer_spaces::v1::{ActionSpace, observation_size};
use beleaguer_spaces::{Generator, Seat, Source, Stage};
use beleaguer_state::{Encounter, SideId};
use pyo3::prelude::*;

use crate::errors::{bad_input, raised, seed, to_python};
use crate::state::State;

#[pyclass(frozen, from_py_object, module = "beleaguer")]
#[derive(Clone)]
pub struct Scenario(pub Stage);

/// A side's name, or its number from 0.
#[derive(Clone, FromPyObject)]
pub enum Side {
    Number(i64),
    Name(String),
}

impl From<Side> for Seat {
    fn from(side: Side) -> Self {
        match side {
            Side::Number(number) => Self::Number(number),
            Side::Name(name) => Self::Name(name),
        }
    }
}

/// A generator's name, or a list.
#[derive(FromPyObject)]
pub enum Scenarios {
    Generated(String),
    List(Vec<Scenario>),
}

impl Scenarios {
    pub fn source(self) -> Result<Source, Error> {
        match self {
            Self::Generated(name) => name.parse().map(Source::Generated),
            Self::List(list) if list.is_empty() => Err(Error::BadInput("give one scenario at least".into())),
            Self::List(list) => Ok(Source::List(list.into_iter().map(|scenario| scenario.0).collect())),
        }
    }
}

impl Scenario {
    pub fn in_a_row(scenarios: Vec<beleaguer_scenario::Scenario>) -> Vec<Self> {
        Stage::in_a_row(scenarios).into_iter().map(Self).collect()
    }

    fn checked(
        py: Python<'_>,
        loaded: Result<beleaguer_scenario::Scenario, beleaguer_scenario::Error>,
    ) -> PyResult<Self> {
        let scenario = loaded.map_err(bad_input)?;
        for warning in scenario.warnings() {
            py.import("warnings")?.call_method1("warn", (warning,))?;
        }
        Ok(Self(Stage::new(scenario)))
    }

    pub fn inner(&self) -> &beleaguer_scenario::Scenario {
        self.0.scenario()
    }

    /// A copy that nothing borrows from.
    pub fn copy(&self) -> PyResult<beleaguer_scenario::Scenario> {
        beleaguer_scenario::Scenario::parse(&self.inner().standalone(), self.inner().name()).map_err(bad_input)
    }

    pub fn encounter(&self) -> &Encounter {
        self.0.encounter()
    }

    pub fn space(&self) -> &ActionSpace {
        self.0.space()
    }

    pub fn side_id(&self, side: &Side) -> PyResult<SideId> {
        self.0.side(&side.clone().into()).map_err(raised)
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
    #[pyo3(signature = (seed, kind = "skirmish"))]
    fn generate(#[pyo3(from_py_with = seed)] seed: u64, kind: &str) -> PyResult<Self> {
        Ok(Self(Stage::new(kind.parse::<Generator>().map_err(raised)?.scenario(seed))))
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

#[pyfunction]
pub fn suite(name: &str) -> PyResult<Vec<Scenario>> {
    name.parse::<Suite>().and_then(|suite| suite.scenarios()).map(Scenario::in_a_row).map_err(raised)
}

#[pyfunction]
pub fn draw(scenarios: Scenarios, seed: u64) -> PyResult<Scenario> {
    Ok(Scenario(scenarios.source().map_err(raised)?.draw(seed).1))
}
