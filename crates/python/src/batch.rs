use std::sync::{Mutex, MutexGuard, PoisonError};

use beleaguer_arena::{AgentSpec, Error};
use beleaguer_spaces::{Arrays, Batch as Fights, Course, Report, Restart, Version};
use numpy::{Element, PyArray1, PyArray2, PyArrayMethods, PyReadonlyArray1};
use pyo3::prelude::*;
use pyo3::types::PyDict;

use crate::arrays::{lend, version};
use crate::errors::{bad_input, raised};
use crate::scenario::{Scenario, Scenarios, Side};
use crate::state::State;

const MOST_FIGHTS: usize = 1 << 16;

#[pyclass(frozen, module = "beleaguer._native")]
pub struct Batch {
    fights: Mutex<Fights>,
    count: usize,
    version: Version,
}

/// A `Course`, as Python gives it.
#[derive(FromPyObject)]
#[pyo3(from_item_all)]
struct Request {
    scenarios: Scenarios,
    side: Option<Side>,
    opponents: Vec<Option<String>>,
    teacher: Option<String>,
    autoreset: String,
    most_steps: Option<u64>,
}

impl Request {
    fn course(self, version: Version) -> Result<Course, Error> {
        let agent = |name: Option<String>| name.as_deref().map(str::parse::<AgentSpec>).transpose();
        Ok(Course {
            source: self.scenarios.source()?,
            seat: self.side.map(Into::into),
            opponents: self.opponents.into_iter().map(agent).collect::<Result<_, _>>()?,
            teacher: agent(self.teacher)?,
            version,
            restart: match self.autoreset.as_str() {
                "SameStep" => Restart::SameStep,
                "NextStep" => Restart::NextStep,
                _ => Restart::Never,
            },
            most_steps: self.most_steps,
        })
    }
}

impl Batch {
    /// Only to be called with the interpreter released, or two threads could wait for each other.
    fn fights(&self) -> MutexGuard<'_, Fights> {
        self.fights.lock().unwrap_or_else(PoisonError::into_inner)
    }

    fn history(&self, py: Python<'_>, fight: i64) -> PyResult<(Scenario, u64, Vec<beleaguer_state::Action>)> {
        let history = || {
            let fights = self.fights();
            let (stage, seed, actions) = fights.history(usize::try_from(fight).ok()?)?;
            Some((Scenario(stage.clone()), seed, actions.to_vec()))
        };
        py.detach(history).ok_or_else(|| bad_input(format!("there is no fight {fight}")))
    }

    fn check_count(&self, what: &str, given: usize) -> PyResult<()> {
        let refusal = || bad_input(format!("give {} {what}, one for each fight, not {given}", self.count));
        if given == self.count { Ok(()) } else { Err(refusal()) }
    }

    /// Gives the fights' reports, as a column for each field.
    fn fill<'py>(
        &self,
        out: &Bound<'py, PyDict>,
        work: impl FnOnce(&mut Fights, Arrays) -> Result<(), Error> + Send,
    ) -> PyResult<Bound<'py, PyDict>> {
        let py = out.py();
        let work = |arrays: Arrays| {
            let mut fights = self.fights();
            work(&mut fights, arrays).map(|()| Vec::from_iter(fights.reports().copied()))
        };
        let reports = lend(self.version, out, |arrays| py.detach(|| work(arrays)).map_err(raised))?;
        let table = Table { columns: PyDict::new(py), reports: &reports };
        table.add("reward", |it| it.reward)?;
        table.add("terminated", |it| it.terminated)?;
        table.add("truncated", |it| it.truncated)?;
        table.add("illegal", |it| it.illegal)?;
        table.add("side", |it| it.side.index() as i64)?;
        table.add("seat", |it| it.seat.index() as i64)?;
        table.add("scenario", |it| it.scenario as i64)?;
        table.add("opponent", |it| it.opponent as i64)?;
        table.add("teacher", |it| i64::from(it.teacher))?;
        let scores = PyArray1::from_iter(py, reports.iter().flat_map(|it| it.scores));
        let scores: Bound<PyArray2<f32>> = scores.reshape([reports.len(), Report::default().scores.len()])?;
        table.columns.set_item("scores", scores)?;
        Ok(table.columns)
    }
}

struct Table<'a, 'py> {
    columns: Bound<'py, PyDict>,
    reports: &'a [Report],
}

impl Table<'_, '_> {
    fn add<T: Element>(&self, name: &str, field: impl Fn(&Report) -> T) -> PyResult<()> {
        self.columns.set_item(name, PyArray1::from_iter(self.columns.py(), self.reports.iter().map(field)))
    }
}

#[pymethods]
impl Batch {
    #[new]
    fn new(
        py: Python<'_>,
        request: Request,
        #[pyo3(from_py_with = version)] version: Version,
        fights: i64,
        threads: Option<usize>,
    ) -> PyResult<Self> {
        let count = usize::try_from(fights).ok().filter(|count| (1..=MOST_FIGHTS).contains(count));
        let count =
            count.ok_or_else(|| bad_input(format!("num_envs must be from 1 to {MOST_FIGHTS}, not {fights}")))?;
        let fights = py.detach(|| Fights::new(request.course(version)?, count, threads)).map_err(raised)?;
        Ok(Self { fights: Mutex::new(fights), count, version })
    }

    fn reset<'py>(&self, seeds: Vec<Option<u64>>, out: &Bound<'py, PyDict>) -> PyResult<Bound<'py, PyDict>> {
        self.check_count("seeds", seeds.len())?;
        self.fill(out, |fights, arrays| fights.reset(&seeds, arrays))
    }

    fn step<'py>(&self, actions: PyReadonlyArray1<i64>, out: &Bound<'py, PyDict>) -> PyResult<Bound<'py, PyDict>> {
        let actions = actions.as_array().to_vec();
        self.check_count("actions", actions.len())?;
        self.fill(out, |fights, arrays| fights.step(&actions, arrays))
    }

    fn write_last(&self, out: &Bound<'_, PyDict>) -> PyResult<()> {
        let py = out.py();
        lend(self.version, out, |arrays| py.detach(|| self.fights().write_last(arrays)).map_err(raised))
    }

    fn scenario(&self, py: Python<'_>, fight: i64) -> PyResult<Scenario> {
        Ok(self.history(py, fight)?.0)
    }

    fn state(&self, py: Python<'_>, fight: i64) -> PyResult<State> {
        let (scenario, seed, actions) = self.history(py, fight)?;
        State::replayed(scenario, seed, &actions)
    }
}
