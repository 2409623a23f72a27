//! A trial as a task for a cluster.

use beleaguer_scenario::Scenario;
use beleaguer_scenario::study::{Cell, Measure};
use serde::{Deserialize, Serialize};

use crate::trial::{Arm, Play, Removal, Trial};
use beleaguer_arena::Recipe;
use beleaguer_runs::cluster::{self, Task};
use beleaguer_runs::{Error, Stop, Threads};

#[derive(Serialize, Deserialize)]
pub(crate) struct Order {
    scenario: String,
    side: usize,
    place: [usize; 2],
    without: Option<Removal>,
    measure: String,
    means: Means,
}

#[derive(Serialize, Deserialize)]
pub(crate) enum Means {
    /// With this memory cap.
    Solver(u64),
    Games {
        agents: [Recipe; 2],
        games: u64,
        seed: u64,
        new_rules: Vec<String>,
    },
}

/// A trial, or why the solver could not make it.
#[derive(Serialize, Deserialize)]
pub(crate) struct Attempt(pub(crate) Result<Trial, String>);

/// Does a cluster's task, if it is a study's trial.
pub fn work(task: &str) -> Result<Option<String>, Error> {
    cluster::work::<Order>(task)
}

impl Order {
    pub(crate) fn new(
        cell: &Cell,
        place: [usize; 2],
        without: Option<Removal>,
        measure: Measure,
        means: Means,
    ) -> Self {
        Self {
            scenario: cell.scenario.standalone(),
            side: cell.side.index(),
            place,
            without,
            measure: measure.name().into(),
            means,
        }
    }
}

impl Task for Order {
    const KIND: &str = "trial";
    type Output = Attempt;

    fn carry_out(self) -> Result<Attempt, Error> {
        let misfit = || Error::Cluster("a task does not fit its scenario".into());
        let scenario = Scenario::parse(&self.scenario, "task").map_err(|cause| Error::Cluster(cause.to_string()))?;
        let side = scenario.encounter().sides().nth(self.side).ok_or_else(misfit)?;
        let measure = *Measure::ALL.iter().find(|it| it.name() == self.measure).ok_or_else(misfit)?;
        let arm = Arm::new(&scenario, side, self.place, self.without)?;
        Ok(Attempt(match self.means {
            Means::Solver(cap) => arm.solve(cap, measure, &Stop::default()).map_err(|cause| cause.to_string()),
            Means::Games { agents: [own, others], games, seed, new_rules } => {
                let play =
                    Play { agents: &[own.follow()?, others.follow()?], games, seed, measure, new_rules: &new_rules };
                Ok(arm.simulate(&play, &Threads::new(Some(1))?, &Stop::default(), &|_| ())?)
            }
        }))
    }
}
