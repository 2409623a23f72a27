use beleaguer_state::{Aim, UnitId};
use pyo3::prelude::*;

use crate::errors::bad_input;
use crate::scenario::Scenario;

#[pyclass(frozen, from_py_object, module = "beleaguer")]
#[derive(Clone)]
pub struct Action {
    pub scenario: Scenario,
    pub unit: UnitId,
    pub inner: beleaguer_state::Action,
}

/// An action, its number in the scenario's action space, or its text.
pub enum Choice {
    Action(Action),
    Index(i64),
    Text(String),
}

impl<'a, 'py> FromPyObject<'a, 'py> for Choice {
    type Error = PyErr;

    fn extract(given: Borrowed<'a, 'py, PyAny>) -> PyResult<Self> {
        let action = given.cast::<Action>().ok().map(|action| Self::Action(action.get().clone()));
        let choice =
            action.or_else(|| given.extract().map(Self::Index).or_else(|_| given.extract().map(Self::Text)).ok());
        choice.ok_or_else(|| bad_input(format!("give an action, its index or its text; not {:?}", &*given)))
    }
}

impl Choice {
    pub fn on_offer(&self, scenario: &Scenario, state: &beleaguer_state::State) -> PyResult<beleaguer_state::Action> {
        let refusal = |what: String| bad_input(format!("{what} is not on offer"));
        match self {
            _ if state.decision().is_none() => Err(bad_input(beleaguer_state::StepError::NoDecision)),
            Self::Action(action) if state.allows(action.inner) => Ok(action.inner),
            Self::Action(action) => Err(refusal(format!("`{}`", action.text()))),
            Self::Text(text) => state.parse_action(text).map_err(bad_input),
            &Self::Index(index) => {
                let found = usize::try_from(index).ok().and_then(|index| scenario.space().action(state, index));
                found.ok_or_else(|| match u32::try_from(index).ok().and_then(|id| state.action_with_id(id)) {
                    Some(_) => bad_input(format!("{index} is an action's id: give its index, or the action itself")),
                    None => refusal(format!("action {index}")),
                })
            }
        }
    }
}

#[pymethods]
impl Action {
    #[getter]
    fn id(&self) -> u32 {
        self.inner.id()
    }

    #[getter]
    fn index(&self) -> usize {
        self.scenario.space().index(self.inner)
    }

    #[getter]
    fn text(&self) -> String {
        self.scenario.encounter().describe(self.unit, self.inner)
    }

    #[getter]
    fn maneuvers(&self) -> Vec<&str> {
        self.inner.maneuvers().iter().map(|it| self.scenario.encounter().name_of(it)).collect()
    }

    #[getter]
    fn target(&self) -> Option<usize> {
        self.inner.target().map(UnitId::index)
    }

    #[getter]
    fn to(&self) -> Option<(u8, u8)> {
        use beleaguer_state::Action::{KickTable, Move, Use};
        match self.inner {
            Move { to, .. } | KickTable(to) | Use { aim: Aim::Square(to), .. } => Some((to.column, to.row)),
            _ => None,
        }
    }

    fn __deepcopy__(&self, _memo: &Bound<'_, PyAny>) -> Self {
        self.clone()
    }

    fn __eq__(&self, other: &Self) -> bool {
        self.inner == other.inner
    }

    fn __hash__(&self) -> u64 {
        self.id().into()
    }

    fn __repr__(&self) -> String {
        format!("<Action {:?}>", self.text())
    }
}
