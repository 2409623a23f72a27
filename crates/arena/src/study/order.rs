//! A trial as a task for a cluster.

use beleaguer_scenario::Scenario;
use beleaguer_scenario::study::{Cell, Measure};
use beleaguer_state::Maneuver;
use serde::{Deserialize, Serialize};

use super::trial::{Arm, Play, Trial};
use crate::agents::Recipe;
use crate::cluster::Task;
use crate::threads::Threads;
use crate::{Error, Stop};

#[derive(Serialize, Deserialize)]
pub(crate) struct Order {
    scenario: String,
    side: usize,
    place: [usize; 2],
    without: Option<String>,
    measure: String,
    means: Means,
}

#[derive(Serialize, Deserialize)]
pub(super) enum Means {
    /// With this memory cap.
    Solver(u64),
    Games {
        agents: [Recipe; 2],
        games: u64,
        seed: u64,
    },
}

/// A trial, or why the solver could not make it.
#[derive(Serialize, Deserialize)]
pub(crate) struct Attempt(pub(super) Result<Trial, String>);

impl Order {
    pub(super) fn task(
        cell: &Cell,
        place: [usize; 2],
        without: Option<Maneuver>,
        measure: Measure,
        means: Means,
    ) -> Task {
        let (scenario, without) = (cell.scenario.standalone(), without.map(|it| it.to_string()));
        Task::Trial(Box::new(Self {
            scenario,
            side: cell.side.index(),
            place,
            without,
            measure: measure.name().into(),
            means,
        }))
    }

    pub(crate) fn carry_out(self) -> Result<Attempt, Error> {
        let misfit = || Error::Cluster("a task does not fit its scenario".into());
        let scenario = Scenario::parse(&self.scenario, "task").map_err(|cause| Error::Cluster(cause.to_string()))?;
        let side = scenario.encounter().sides().nth(self.side).ok_or_else(misfit)?;
        let measure = *Measure::ALL.iter().find(|it| it.name() == self.measure).ok_or_else(misfit)?;
        let arm = Arm::new(&scenario, side, self.place, self.without.as_deref().and_then(Maneuver::from_name))?;
        Ok(Attempt(match self.means {
            Means::Solver(cap) => arm.solve(cap, measure, &Stop::default()).map_err(|cause| cause.to_string()),
            Means::Games { agents: [own, others], games, seed } => {
                let play = Play { agents: &[own.follow()?, others.follow()?], games, seed, measure };
                Ok(arm.simulate(&play, &Threads::new(Some(1))?, &Stop::default(), &|_| ())?)
            }
        }))
    }
}
