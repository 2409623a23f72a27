use std::hash::{DefaultHasher, Hash, Hasher};

use beleaguer_protocol::view;
use beleaguer_spaces::Version;
use beleaguer_spaces::v1::{observation_size, observe};
use beleaguer_state::{Event, KeyedDice, Roller, State as Position, Step};
use numpy::{PyArray1, ToPyArray};
use pyo3::prelude::*;
use pyo3::types::{PyDict, PyTuple};

use crate::action::{Action, Choice};
use crate::arrays::lend;
use crate::errors::{bad_input, raised, seed, to_python};
use crate::scenario::{Scenario, Side};

self_cell::self_cell!(
    struct Cell {
        owner: Scenario,
        #[covariant]
        dependent: Position,
    }
);

/// Where a state's steps began. With them, that makes it again in another process.
#[derive(Clone)]
enum Origin {
    Start,
    /// A position that a pickle has given, as a scenario which starts there.
    Given(Scenario),
}

#[pyclass(module = "beleaguer")]
pub struct State {
    cell: Cell,
    origin: Origin,
    steps: Vec<Step>,
}

#[pyclass(frozen, get_all, module = "beleaguer")]
pub struct Decision {
    side: usize,
    unit: usize,
    prompt: String,
}

#[pymethods]
impl Decision {
    fn __deepcopy__(this: Py<Self>, _memo: &Bound<'_, PyAny>) -> Py<Self> {
        this
    }

    fn __repr__(&self) -> String {
        format!("<Decision {:?} for unit {} of side {}>", self.prompt, self.unit, self.side)
    }
}

/// A step as it is pickled: an action's id, or a roll's value less one and negated.
type Packed = i64;

fn copy_of(scenario: &Scenario, position: &Position) -> Cell {
    Cell::new(scenario.clone(), |scenario| position.copy_within(scenario.encounter()))
}

impl State {
    pub fn start(scenario: Scenario) -> Self {
        Self { cell: Cell::new(scenario, |it| Position::new(it.encounter())), origin: Origin::Start, steps: Vec::new() }
    }

    /// The position that these steps have led to, from the start of this very scenario.
    pub fn reached(scenario: &Scenario, position: &Position, steps: Vec<Step>) -> Self {
        Self { cell: copy_of(scenario, position), origin: Origin::Start, steps }
    }

    /// A fight with these dice and actions.
    pub fn replayed(scenario: Scenario, seed: u64, actions: &[beleaguer_state::Action]) -> PyResult<Self> {
        let mut state = Self::start(scenario);
        state.roll_dice(seed)?;
        for &action in actions {
            state.take(Step::Act(action))?;
            state.roll_dice(seed)?;
        }
        Ok(state)
    }

    pub fn inner(&self) -> &Position<'_> {
        self.cell.borrow_dependent()
    }

    pub fn owner(&self) -> &Scenario {
        self.cell.borrow_owner()
    }

    /// The equal position of a scenario that is like its own, but was loaded apart from it.
    pub fn within<'e>(&self, scenario: &'e Scenario) -> PyResult<Position<'e>> {
        if !scenario.is_like(self.owner()) {
            return Err(bad_input(format!("this state is not one of `{}`", scenario.inner().name())));
        }
        Ok(self.inner().copy_within(scenario.encounter()))
    }

    fn take(&mut self, step: Step) -> PyResult<()> {
        self.cell.with_dependent_mut(|_, position| position.step(step, &mut ())).map_err(bad_input)?;
        self.steps.push(step);
        Ok(())
    }
}

/// Keeps all that it is fed, which for a position is an exact key.
struct Key(Vec<u8>);

impl Hasher for Key {
    fn write(&mut self, bytes: &[u8]) {
        self.0.extend(bytes);
    }

    fn finish(&self) -> u64 {
        let mut hasher = DefaultHasher::new();
        hasher.write(&self.0);
        hasher.finish()
    }
}

#[pymethods]
impl State {
    #[getter]
    fn scenario(&self) -> Scenario {
        self.owner().clone()
    }

    #[getter]
    fn round(&self) -> u16 {
        self.inner().round()
    }

    #[getter]
    fn decision(&self) -> Option<Decision> {
        self.inner().decision().map(|it| Decision {
            side: it.side.index(),
            unit: it.unit.index(),
            prompt: view::prompt(self.inner().encounter(), it.prompt).into(),
        })
    }

    #[getter]
    fn roll(&self) -> Option<String> {
        let name = |unit| &self.owner().encounter().creature(unit).name;
        self.inner().roll().map(|roll| format!("{}: {} ({roll})", name(roll.unit()), roll.purpose()))
    }

    #[getter]
    fn scores(&self) -> Option<Vec<f64>> {
        self.inner().outcome().map(|outcome| self.owner().encounter().sides().map(|side| outcome.score(side)).collect())
    }

    fn actions(&self) -> Vec<Action> {
        let (unit, mut actions) = (self.inner().decision().map(|it| it.unit).unwrap_or_default(), Vec::new());
        self.inner().actions(&mut actions);
        actions.into_iter().map(|inner| Action { scenario: self.owner().clone(), unit, inner }).collect()
    }

    fn action(&self, action: Choice) -> PyResult<Action> {
        let (inner, unit) = (action.on_offer(self.owner(), self.inner())?, self.inner().decision().map(|it| it.unit));
        Ok(Action { scenario: self.owner().clone(), unit: unit.unwrap_or_default(), inner })
    }

    fn outcomes(&self) -> Vec<(i16, f64)> {
        let mut outcomes = Vec::new();
        self.inner().roll().inspect(|roll| roll.outcomes(&mut outcomes));
        outcomes
    }

    fn act(&mut self, action: Choice) -> PyResult<()> {
        self.take(Step::Act(action.on_offer(self.owner(), self.inner())?))
    }

    fn resolve(&mut self, value: i64) -> PyResult<()> {
        self.take(Step::Roll(value.try_into().map_err(|_| bad_input(format!("the dice cannot show {value}")))?))
    }

    fn roll_dice(&mut self, #[pyo3(from_py_with = seed)] seed: u64) -> PyResult<()> {
        while let Some(value) = self.inner().roll().and_then(|roll| KeyedDice::new(seed).roll(&roll)) {
            self.take(Step::Roll(value))?;
        }
        Ok(())
    }

    fn observation<'py>(&self, py: Python<'py>, side: Side) -> PyResult<Bound<'py, PyArray1<f32>>> {
        let mut numbers = vec![0.0; observation_size(self.owner().encounter())];
        observe(self.inner(), self.owner().side_id(&side)?, &mut numbers);
        Ok(numbers.to_pyarray(py))
    }

    fn _write(&self, side: Option<Side>, out: &Bound<'_, PyDict>) -> PyResult<()> {
        let (stage, position, mut offered) = (&self.owner().0, self.inner(), Vec::new());
        let side = match (side, position.decision()) {
            (Some(side), _) => self.owner().side_id(&side)?,
            (None, Some(decision)) => decision.side,
            (None, None) => return Err(bad_input("no side is deciding, so name the one that observes")),
        };
        Version::Second.list(stage, position, side, &mut offered);
        lend(Version::Second, out, |mut arrays| arrays.write(stage, position, side, &offered).map_err(raised))
    }

    fn evaluate(&self) -> Vec<f32> {
        self.owner().0.evaluate(self.inner())[..self.owner().encounter().sides().len()].into()
    }

    fn odds<'py>(&self, py: Python<'py>, action: Choice) -> PyResult<Option<Bound<'py, PyAny>>> {
        let position = self.inner();
        let Some(blow) = position.blow_of(action.on_offer(self.owner(), position)?) else { return Ok(None) };
        let it = position.forecast(blow, 0);
        let odds = serde_json::json!({ "hit": it.hit, "damage": it.damage, "kill": it.kill, "disable": it.disable });
        to_python(py, &odds).map(Some)
    }

    fn mask<'py>(&self, py: Python<'py>) -> Bound<'py, PyArray1<bool>> {
        let mut mask = vec![false; self.owner().space().size()];
        self.owner().space().for_each(self.inner(), |index, _| mask[index] = true);
        mask.to_pyarray(py)
    }

    fn position<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, PyAny>> {
        to_python(py, &view::position(self.inner()))
    }

    fn log(&self) -> PyResult<Vec<String>> {
        let (encounter, mut events) = (self.owner().encounter(), Vec::<Event>::new());
        let mut position = match &self.origin {
            Origin::Start => Position::new_logged(encounter, &mut events),
            Origin::Given(origin) => Position::new(origin.encounter()).copy_within(encounter),
        };
        self.steps.iter().try_for_each(|&step| position.step(step, &mut events)).map_err(bad_input)?;
        Ok(events.into_iter().map(|event| encounter.narrate(event)).collect())
    }

    fn key(&self) -> Vec<u8> {
        let mut key = Key(Vec::new());
        self.inner().hash(&mut key);
        key.0
    }

    fn copy(&self) -> Self {
        Self { cell: copy_of(self.owner(), self.inner()), origin: self.origin.clone(), steps: self.steps.clone() }
    }

    fn __copy__(&self) -> Self {
        self.copy()
    }

    fn __deepcopy__(&self, _memo: &Bound<'_, PyAny>) -> Self {
        self.copy()
    }

    fn __eq__(&self, other: &Self) -> bool {
        self.key() == other.key() && self.owner().is_like(other.owner())
    }

    fn __str__(&self) -> String {
        let position = self.inner();
        format!("{position}Round {}, {}\n{}", position.round(), position.phase(), position.summary().join("\n"))
    }

    fn __repr__(&self) -> String {
        format!("<State of {:?} in round {}>", self.owner().inner().name(), self.round())
    }

    fn __reduce__<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, PyTuple>> {
        let origin = if let Origin::Given(origin) = &self.origin { Some(origin.inner().standalone()) } else { None };
        let pack = |step: &Step| match *step {
            Step::Act(action) => Packed::from(action.id()),
            Step::Roll(value) => -1 - Packed::from(value),
        };
        let arguments = (self.scenario(), origin, self.steps.iter().map(pack).collect::<Vec<_>>());
        (py.import("beleaguer._pickling")?.getattr("state")?, arguments).into_pyobject(py)
    }

    #[staticmethod]
    fn _restore(scenario: Scenario, origin: Option<Scenario>, steps: Vec<Packed>) -> PyResult<Self> {
        let mut state = Self::start(scenario.clone());
        if let Some(now) = origin.as_ref().and_then(|it| it.encounter().now()) {
            state.cell = copy_of(&scenario, &Position::at(scenario.encounter(), now).map_err(bad_input)?);
            state.origin = origin.map_or(Origin::Start, Origin::Given);
        }
        for packed in steps {
            let step = match u32::try_from(packed) {
                Ok(id) => state.inner().action_with_id(id).map(Step::Act),
                Err(_) => i16::try_from(-1 - packed).ok().map(Step::Roll),
            };
            state.take(step.ok_or_else(|| bad_input("the pickled steps do not fit their scenario"))?)?;
        }
        Ok(state)
    }
}
