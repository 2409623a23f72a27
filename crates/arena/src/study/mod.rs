//! Sweeps, ablations and balance searches.
//!
//! ```
//! use beleaguer_arena::study::Study;
//! use beleaguer_scenario::study::Design;
//! use beleaguer_state::Maneuver;
//!
//! let text = r#"
//!     ablate = ["press"]
//!     vary = [{ key = "dummy.aac", values = [11, 25] }]
//!
//!     [scenario]
//!     rules = "bx"
//!     map = "ab"
//!     max_rounds = 1
//!     side = [
//!         { unit = [{ at = "a", hp = 1 }] },
//!         { goal = "survive", maneuvers = [], unit = [{ name = "dummy", at = "b", hp = 1 }] },
//!     ]
//! "#;
//! let (design, folder) = (Design::parse(text, "press.toml")?, tempfile::tempdir()?);
//! let mut study = Study::new(&design)?;
//! study.out = Some(folder.path().into());
//! let findings = study.open()?.finish(|_| ())?;
//! let worth = |at| findings.worth([at, 0], Maneuver::Press).map(|worth| format!("{:.2}", worth.value));
//! assert_eq!([worth(0), worth(1)], [Some("0.05".into()), Some("0.00".into())]);
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod findings;
mod gauge;
mod ledger;
mod tables;
mod trial;

use std::path::{Path, PathBuf};

use beleaguer_scenario::study::{Cell, Design, Method};
use beleaguer_solver::Solver;
use beleaguer_state::Maneuver;

pub use self::findings::{Finding, Findings, Rank, Reading};
use self::ledger::{Ledger, Plan};
use self::trial::{Arm, Play, Trial};
use crate::error::refuse;
use crate::threads::Threads;
use crate::{AgentSpec, Error, FORMAT, MOST_GAMES, defaults};

/// The most cells times the ways that each is fought.
const MOST_TRIALS: u64 = 50_000;
const FEWEST_GAMES: u64 = 16;

/// A study file, and how it is to be run.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Study<'a> {
    /// What it asks for.
    pub design: &'a Design,
    /// In simulated cells: the agent of the side that is measured, and that of the others.
    pub agents: [AgentSpec; 2],
    /// The games of a simulated trial.
    pub games: u64,
    /// The seed that all dice come from.
    pub seed: u64,
    /// By default, one for each core. It makes no difference to the results.
    pub threads: Option<usize>,
    /// The result folder. By default, a fresh one under `results`.
    pub out: Option<PathBuf>,
}

/// A study that has its folder, and is ready to make the trials that are not yet in it.
pub struct Run<'a> {
    study: Study<'a>,
    threads: Threads,
    ledger: Ledger,
}

impl<'a> Study<'a> {
    /// With the file's agents, games and seed, or else the defaults.
    pub fn new(design: &'a Design) -> Result<Self, Error> {
        let agent = |key: &str, name: Option<&str>| {
            let parsed = name.unwrap_or(defaults::CLEVER).parse::<AgentSpec>();
            parsed.map_err(|cause| Error::BadInput(format!("{}: {cause}", design.place_of(key))))
        };
        let (own, others) = (design.agent.as_deref(), design.against.as_deref());
        let agents = [agent("agent", own)?, agent("against", others.or(own))?];
        let varied =
            design.varied_agents.iter().map(|name| agent("vary", Some(name))).collect::<Result<Vec<_>, _>>()?;
        let games = design.games.unwrap_or(defaults::studied_games(&[&agents[..], &varied].concat()));
        Ok(Self { design, agents, games, seed: design.seed.unwrap_or(defaults::SEED), threads: None, out: None })
    }

    /// Checks the request, and then takes the folder, with any trials that the same study has left in it.
    ///
    /// # Errors
    /// [`Error::BadInput`], with nothing written, if the request is unsound or the folder holds anything else.
    pub fn open(&self) -> Result<Run<'a>, Error> {
        let (design, trials) = (self.design, self.trials());
        if trials > MOST_TRIALS {
            let place = design.place_of("ablate");
            refuse!("{place}: {trials} trials (cells times maneuvers) are past the limit of {MOST_TRIALS}");
        }
        if self.games < FEWEST_GAMES || self.games.saturating_mul(trials) > MOST_GAMES {
            let (place, games) = (design.place_of("games"), self.games);
            refuse!(
                "{place}: a trial needs {FEWEST_GAMES} games or more, and a study may have {MOST_GAMES} in all, \
                 not {games} in each of {trials} trials"
            );
        }
        let threads = Threads::new(self.threads)?;
        let plan = Plan {
            format: FORMAT,
            version: env!("CARGO_PKG_VERSION").into(),
            fingerprint: format!("{:016x}", design.fingerprint()),
            measure: design.measure.name().into(),
            method: format!("{:?}", design.method).to_lowercase(),
            memory: self.memory(),
            agents: self.agents.each_ref().map(AgentSpec::to_string),
            games: self.games,
            seed: self.seed,
        };
        Ok(Run { study: self.clone(), threads, ledger: Ledger::open(self.out.as_deref(), &plan)? })
    }

    /// The most trials that it can take.
    pub fn trials(&self) -> u64 {
        let [width, height] = self.design.shape().map(|size| size as u64);
        match self.design.target {
            Some(_) => width.min(2 * u64::from(width.ilog2()) + 2),
            None => width * height * (1 + self.design.ablate.len() as u64),
        }
    }

    /// In MiB.
    fn memory(&self) -> u64 {
        let usual =
            if self.design.method == Method::Exact { Solver::DEFAULT_CAP >> 20 } else { defaults::STUDY_MEMORY };
        self.design.memory.unwrap_or(usual)
    }

    fn cell(&self, place: [usize; 2]) -> Result<Cell, Error> {
        self.design.cell(place).map_err(|cause| Error::BadInput(cause.to_string()))
    }

    /// The ways that a cell is fought: with all maneuvers, and without each that its side has.
    fn arms(&self, cell: &Cell) -> Vec<Option<Maneuver>> {
        let taken = self.design.ablate.iter().copied().filter(|&maneuver| cell.maneuvers().contains(maneuver));
        std::iter::once(None).chain(taken.map(Some)).collect()
    }
}

impl<'a> Run<'a> {
    /// The result folder.
    pub fn folder(&self) -> &Path {
        &self.ledger.folder.path
    }

    /// The trials that an earlier run left in the folder.
    pub fn resumed(&self) -> u64 {
        self.ledger.trials.len() as u64
    }

    /// Makes the remaining trials, and writes `summary.json` and the CSV files. It tells `tick` of the games that it
    /// plays; a trial that is solved counts for as many as a simulated one has.
    pub fn finish(mut self, tick: impl Fn(u64) + Sync) -> Result<Findings<'a>, Error> {
        let [width, height] = self.study.design.shape();
        match self.study.design.target {
            Some(target) => self.search(target, &tick)?,
            None => self.measure(&Vec::from_iter((0..width).flat_map(|x| (0..height).map(move |y| [x, y]))), &tick)?,
        }
        let findings = Findings::new(&self.study, self.ledger.trials)?;
        tables::write(&findings, &self.ledger.folder)?;
        Ok(findings)
    }

    /// Goes along the axis in strides that double until the figure passes the target, and then halves the gap.
    /// Small fights are the cheapest, and the likeliest to be solved.
    fn search(&mut self, target: f64, tick: &(impl Fn(u64) + Sync)) -> Result<(), Error> {
        let (last, measure) = (self.study.design.shape()[0] - 1, self.study.design.measure);
        let mut is_above = |at: usize| {
            self.measure(&[[at, 0]], tick)?;
            let trial = [true, false].iter().find_map(|&exact| self.ledger.trials.get(&([at, 0], None, exact)));
            Ok::<_, Error>(trial.is_some_and(|trial| trial.measures[measure as usize].value > target))
        };
        let (starts_above, mut before, mut past) = (is_above(0)?, 0, None);
        while past.map_or(before < last, |past| past > before + 1) {
            let next = past.map_or((2 * before + 1).min(last), |past: usize| before.midpoint(past));
            if is_above(next)? == starts_above { before = next } else { past = Some(next) }
        }
        Ok(())
    }

    /// All of a cell's trials are made in the same way, so that they can be compared.
    fn measure(&mut self, places: &[[usize; 2]], tick: &(impl Fn(u64) + Sync)) -> Result<(), Error> {
        let is_simulated = |ledger: &Ledger, place| ledger.trials.contains_key(&(place, None, false));
        if self.study.design.method != Method::Simulated {
            let open = places.iter().filter(|&&place| !is_simulated(&self.ledger, place));
            self.solve(open.map(|&place| (place, None)).collect(), tick)?;
            let mut others = Vec::new();
            for &place in places.iter().filter(|&&place| self.ledger.trials.contains_key(&(place, None, true))) {
                if !self.study.design.ablate.is_empty() && !is_simulated(&self.ledger, place) {
                    others.extend(self.study.arms(&self.study.cell(place)?).into_iter().map(|arm| (place, arm)));
                }
            }
            self.solve(others, tick)?;
        }
        let Study { agents, games, seed, design, .. } = &self.study;
        for &place in places {
            let cell = self.study.cell(place)?;
            let own = cell.agent.as_deref().map_or(Ok(agents[0].clone()), str::parse)?;
            let play = Play { agents: &[own, agents[1].clone()], games: *games, seed: *seed, measure: design.measure };
            let arms = self.study.arms(&cell);
            if arms.iter().all(|&arm| self.ledger.trials.contains_key(&(place, arm, true))) {
                continue;
            }
            for arm in arms {
                if !self.ledger.trials.contains_key(&(place, arm, false)) {
                    self.ledger.add(Arm::new(&cell, place, arm)?.simulate(&play, &self.threads, tick)?)?;
                }
            }
        }
        Ok(())
    }

    /// Solves those that are not yet solved and can be, one on each thread.
    fn solve(&mut self, mut jobs: Vec<([usize; 2], Option<Maneuver>)>, tick: &impl Fn(u64)) -> Result<(), Error> {
        jobs.retain(|&(place, arm)| !self.ledger.trials.contains_key(&(place, arm, true)));
        let study = &self.study;
        let solve = |(): &mut (), job: u64| -> Result<Option<Trial>, Error> {
            let (place, arm) = jobs[job as usize];
            match Arm::new(&study.cell(place)?, place, arm)?.solve(study.memory() << 20, study.design.measure) {
                Err(cause) if study.design.method == Method::Exact => {
                    let (file, cell) = (study.design.place_of("method"), study.design.describe(place));
                    let cell = if cell.is_empty() { cell } else { format!(" (with {cell})") };
                    refuse!("{file}: {cause}{cell}. Make the fight smaller, raise `memory`, or leave out `method`")
                }
                solved => Ok(solved.ok()),
            }
        };
        self.threads.in_order(0..jobs.len() as u64, solve, |trial| {
            trial?.map_or(Ok(()), |trial| self.ledger.add(trial).map(|()| tick(study.games)))
        })
    }
}
