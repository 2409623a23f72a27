//! A scenario that many positions share.

use std::sync::{Arc, Mutex, OnceLock, PoisonError};

use beleaguer_eval::{Model, Scores, Weights};
use beleaguer_runs::{Error, refuse};
use beleaguer_scenario::Scenario;
use beleaguer_state::{Encounter, SideId, State};

use crate::v1::ActionSpace;
use crate::v2::Tables;

/// A scenario that stays where it is, since positions borrow from it, with what has been worked out about it.
#[derive(Clone)]
pub struct Stage {
    shelf: Arc<Shelf>,
    at: usize,
}

/// A tournament needs its scenarios in a row.
struct Shelf {
    scenarios: Vec<Scenario>,
    known: Vec<Known>,
}

/// Each is made when it is first asked for.
#[derive(Default)]
struct Known {
    space: OnceLock<ActionSpace>,
    tables: OnceLock<Result<Tables, String>>,
    model: OnceLock<Mutex<Model>>,
}

/// A side, as a user names it.
#[derive(Clone, Debug)]
pub enum Seat {
    /// From 0.
    Number(i64),
    /// In any spelling.
    Name(String),
}

impl Stage {
    /// For one scenario.
    pub fn new(scenario: Scenario) -> Self {
        Self::in_a_row(vec![scenario]).remove(0)
    }

    /// One for each scenario, all with the same [row](Self::row).
    pub fn in_a_row(scenarios: Vec<Scenario>) -> Vec<Self> {
        let known = scenarios.iter().map(|_| Known::default()).collect();
        let shelf = Arc::new(Shelf { scenarios, known });
        (0..shelf.scenarios.len()).map(|at| Self { shelf: shelf.clone(), at }).collect()
    }

    /// The scenarios that it was made with.
    pub fn row(&self) -> &[Scenario] {
        &self.shelf.scenarios
    }

    /// Its own.
    pub fn scenario(&self) -> &Scenario {
        &self.shelf.scenarios[self.at]
    }

    /// That scenario's.
    pub fn encounter(&self) -> &Encounter {
        self.scenario().encounter()
    }

    /// Its actions in version 1.
    pub fn space(&self) -> &ActionSpace {
        self.shelf.known[self.at].space.get_or_init(|| ActionSpace::new(self.encounter()))
    }

    /// Its tables for version 2.
    ///
    /// # Errors
    /// [`Error::BadInput`] if it is too large for that.
    pub fn tables(&self) -> Result<&Tables, Error> {
        let tables = self.shelf.known[self.at].tables.get_or_init(|| Tables::new(self.encounter()));
        tables.as_ref().map_err(|cause| Error::BadInput(format!("`{}` {cause}", self.scenario().name())))
    }

    /// Each side's score in one of its positions, by the search's evaluation.
    pub fn evaluate(&self, state: &State) -> Scores {
        let model = || Mutex::new(Model::new(self.encounter(), Weights::embedded()));
        let model = self.shelf.known[self.at].model.get_or_init(model);
        model.lock().unwrap_or_else(PoisonError::into_inner).scores(state)
    }

    /// The side that is meant.
    pub fn side(&self, seat: &Seat) -> Result<SideId, Error> {
        let sides = Vec::from_iter(self.encounter().sides());
        match *seat {
            Seat::Name(ref name) => self.scenario().side(name).map_err(|cause| Error::BadInput(cause.to_string())),
            Seat::Number(number) => match usize::try_from(number).ok().and_then(|at| sides.get(at)) {
                Some(&side) => Ok(side),
                None => refuse!("a side's number is from 0 to {}, not {number}", sides.len() - 1),
            },
        }
    }
}
