//! A Python object as an agent.

use std::sync::{Arc, Mutex, PoisonError};

use beleaguer_agent::{Agent, Random};
use beleaguer_arena::{AgentSpec, Stop};
use beleaguer_state::{Action, Encounter, State as Position, Step};
use pyo3::prelude::*;

use crate::action::Choice;
use crate::errors::{bad_input, raised};
use crate::scenario::Scenario;
use crate::state::State;

/// What the Python agents of one run share. The first exception that any of them raises ends it.
#[derive(Clone)]
pub struct Host {
    scenarios: Vec<Scenario>,
    pub stop: Stop,
    exception: Arc<Mutex<Option<PyErr>>>,
}

struct Guest {
    host: Host,
    scenario: Scenario,
    /// Its own copy of the object, unless copying failed.
    object: Option<Py<PyAny>>,
    /// The fight so far. The middle of a move or a blow can be saved in no other way.
    steps: Vec<Step>,
}

impl Host {
    pub fn new(scenarios: &[Scenario]) -> Self {
        Self { scenarios: scenarios.into(), stop: Stop::default(), exception: Arc::default() }
    }

    /// From a text, or from an object that has `choose`.
    pub fn spec(&self, agent: &Bound<'_, PyAny>) -> PyResult<AgentSpec> {
        if let Ok(text) = agent.extract::<String>() {
            return text.parse().map_err(raised);
        }
        if !agent.hasattr("choose")? {
            return Err(bad_input(format!(
                "an agent is a name such as \"greedy\", or has choose(state); not {}",
                agent.repr()?
            )));
        }
        let name = agent.getattr_opt("name")?.map_or_else(|| agent.get_type().name(), |name| name.str())?.to_string();
        let (host, object) = (self.clone(), agent.clone().unbind());
        Ok(AgentSpec::own(name, move |encounter| Box::new(host.admit(encounter, &object))))
    }

    fn admit(&self, encounter: &Encounter, object: &Py<PyAny>) -> Guest {
        let scenario = self.scenarios.iter().find(|it| std::ptr::eq(it.encounter(), encounter));
        let object = self.attempt(|py| {
            let note = "Each thread and side gets a copy.deepcopy of an agent, and this one cannot be copied";
            let copy = py.import("copy")?.call_method1("deepcopy", (object,));
            copy.map(Bound::unbind).inspect_err(|cause| _ = cause.add_note(py, note))
        });
        let scenario = scenario.expect("a run has only its host's scenarios").clone();
        Guest { host: self.clone(), scenario, object, steps: Vec::new() }
    }

    fn attempt<T>(&self, call: impl FnOnce(Python<'_>) -> PyResult<T>) -> Option<T> {
        let fail = |exception| {
            self.exception.lock().unwrap_or_else(PoisonError::into_inner).get_or_insert(exception);
            self.stop.request();
        };
        if self.stop.is_requested() { None } else { Python::attach(call).map_err(fail).ok() }
    }

    /// An agent's exception, if there was one, and else the run's own result.
    pub fn result<T>(&self, own: PyResult<T>) -> PyResult<T> {
        self.exception.lock().unwrap_or_else(PoisonError::into_inner).take().map_or(own, Err)
    }
}

impl Agent for Guest {
    fn watches(&self) -> bool {
        true
    }

    fn see(&mut self, step: Step) {
        self.steps.push(step);
    }

    fn begin(&mut self, seed: u64) {
        self.steps.clear();
        let begin = |py: Python<'_>, object: &Py<PyAny>| match object.bind(py).getattr_opt("begin")? {
            Some(begin) => begin.call1((seed,)).map(drop),
            None => Ok(()),
        };
        self.object.iter().for_each(|object| _ = self.host.attempt(|py| begin(py, object)));
    }

    fn choose(&mut self, state: &Position) -> Action {
        let choose = |py: Python<'_>, object: &Py<PyAny>| {
            let handed = State::reached(&self.scenario, state, self.steps.clone());
            let chosen = object.bind(py).call_method1("choose", (handed,))?;
            let refusal = |_| bad_input(format!("choose must return an action, its index or its text; not {chosen:?}"));
            chosen.extract::<Choice>().map_err(refusal)?.on_offer(&self.scenario, state)
        };
        let chosen = self.object.as_ref().and_then(|object| self.host.attempt(|py| choose(py, object)));
        // The run is ending, and this game will not count.
        chosen.unwrap_or_else(|| Random::new().choose(state))
    }
}
