//! Sweeps, ablations and balance searches.
//!
//! ```
//! use beleaguer_study::Study;
//! use beleaguer_scenario::study::Design;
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
//! let worth = |at| findings.worth([at, 0], "press").map(|worth| format!("{:.2}", worth.value));
//! assert_eq!([worth(0), worth(1)], [Some("0.05".into()), Some("0.00".into())]);
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod cast;
mod findings;
mod idle;
mod ledger;
mod measures;
mod order;
mod pairs;
mod policy;
mod run;
mod tables;
mod trial;

use std::path::PathBuf;

use beleaguer_scenario::study::{Cell, Design, Method};
use beleaguer_solver::Solver;

pub use self::findings::{Finding, Findings, Rank, Reading};
use self::ledger::{Ledger, Manifest};
pub use self::order::work;
pub use self::pairs::{Bond, Interplay};
pub use self::policy::Policy;
pub use self::run::Run;
use self::trial::{Arm, Removal};
use beleaguer_arena::{AgentSpec, defaults};
use beleaguer_runs::{Error, FORMAT, MOST_GAMES, Stop, Threads, refuse};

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
    /// Breaks it off. The same study then goes on from where it was.
    pub stop: Stop,
    /// The agents that an axis gives the side.
    varied: Vec<AgentSpec>,
}

impl<'a> Study<'a> {
    /// With the file's agents, games and seed, or else the defaults.
    ///
    /// # Errors
    /// [`Error::BadInput`] if an agent is unsound, or is a program: people share study files.
    pub fn new(design: &'a Design) -> Result<Self, Error> {
        let named = [("agent", &design.agent), ("against", &design.against)];
        let named = named.into_iter().filter_map(|(key, name)| Some((key, name.as_ref()?)));
        let varied = design.varied_agents.iter().map(|name| ("vary", name));
        if let Some((key, name)) = named.chain(varied).find(|(_, name)| AgentSpec::names_a_program(name)) {
            refuse!(
                "{}: `{name}` would run a program, which a file may not do by itself. If you trust it, give --allow-exec",
                design.place_of(key)
            );
        }
        Self::allowing_programs(design)
    }

    /// Like [`Study::new`], for a file that is trusted to name `exec:` agents.
    pub fn allowing_programs(design: &'a Design) -> Result<Self, Error> {
        let agent = |key: &str, name: Option<&str>| {
            let parsed = name.unwrap_or(defaults::CLEVER).parse::<AgentSpec>();
            parsed.map_err(|cause| Error::BadInput(format!("{}: {cause}", design.place_of(key))))
        };
        let (own, others) = (design.agent.as_deref(), design.against.as_deref());
        let agents = [agent("agent", own)?, agent("against", others.or(own))?];
        let varied =
            design.varied_agents.iter().map(|name| agent("vary", Some(name))).collect::<Result<Vec<_>, _>>()?;
        let games = design.games.unwrap_or(defaults::studied_games(&[&agents[..], &varied].concat()));
        Ok(Self {
            design,
            agents,
            games,
            seed: design.seed.unwrap_or(defaults::SEED),
            threads: None,
            out: None,
            stop: Stop::default(),
            varied,
        })
    }

    /// Checks the request, and then takes the folder, with any trials that the same study has left in it.
    ///
    /// # Errors
    /// [`Error::BadInput`], with nothing written, if the request is unsound or the folder holds anything else.
    pub fn open(&self) -> Result<Run<'a>, Error> {
        let (design, trials) = (self.design, self.trials());
        if trials > MOST_TRIALS {
            let place = design.place_of(if design.pairs.is_empty() { "ablate" } else { "pairs" });
            refuse!("{place}: {trials} trials (cells times maneuvers and pairs) are past the limit of {MOST_TRIALS}");
        }
        let (place, games) = (design.place_of("games"), self.games);
        if games < FEWEST_GAMES {
            refuse!("{place}: a trial needs {FEWEST_GAMES} games or more, not {games}");
        }
        if games.saturating_mul(trials) > MOST_GAMES {
            refuse!("{place}: a study may have {MOST_GAMES} games in all, not {games} in each of {trials} trials");
        }
        let threads = Threads::new(self.threads)?;
        let manifest = Manifest {
            format: FORMAT,
            version: env!("CARGO_PKG_VERSION").into(),
            fingerprint: format!("{:016x}", design.fingerprint()),
            measure: design.measure.name().into(),
            method: format!("{:?}", design.method).to_lowercase(),
            memory: self.memory(),
            agents: self.agents.each_ref().map(AgentSpec::to_string),
            varied: self.varied.iter().map(AgentSpec::to_string).collect(),
            programs: self.agents.iter().chain(&self.varied).filter_map(AgentSpec::files).collect(),
            adapt: self.adapting(),
            games: self.games,
            seed: self.seed,
        };
        Ok(Run {
            study: self.clone(),
            threads,
            ledger: Ledger::open(self.out.as_deref(), &manifest)?,
            cluster: None,
            cast: None,
        })
    }

    /// The design's `adapt`, or 0 if none of its agents can adapt.
    pub fn adapting(&self) -> u32 {
        if self.players().any(|agent| agent.policy().is_some()) { self.design.adapt } else { 0 }
    }

    /// All that play in any cell.
    fn players(&self) -> impl Iterator<Item = &AgentSpec> {
        let own = if self.varied.is_empty() { &self.agents[..1] } else { &self.varied };
        own.iter().chain(&self.agents[1..])
    }

    /// Those of a cell's side, and of the others.
    fn agents_in(&self, cell: &Cell) -> Result<[AgentSpec; 2], Error> {
        Ok([cell.agent.as_deref().map_or(Ok(self.agents[0].clone()), str::parse)?, self.agents[1].clone()])
    }

    /// The most trials that it can take.
    pub fn trials(&self) -> u64 {
        let [width, height] = self.design.shape().map(|size| size as u64);
        match self.design.target {
            Some(_) => width.min(2 * u64::from(width.ilog2()) + 2),
            None => width * height * (1 + self.design.removals().count() as u64),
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

    /// The ways that a cell is fought: with all maneuvers, and without each one and pair that its side has.
    fn arms(&self, cell: &Cell) -> Vec<Option<&'a str>> {
        let had = cell.maneuvers();
        let is_had = |name: &&str| self.design.removed(name).iter().all(|it| had.iter().any(|known| known == it));
        std::iter::once(None).chain(self.design.removals().filter(is_had).map(Some)).collect()
    }

    fn removal(&self, name: Option<&str>) -> Option<Removal> {
        let maneuvers = |name| self.design.removed(name).into_iter().map(String::from).collect();
        name.map(|name| Removal { name: name.into(), maneuvers: maneuvers(name) })
    }

    fn arm(&self, cell: &Cell, place: [usize; 2], without: Option<&str>) -> Result<Arm, Error> {
        Arm::new(&cell.scenario, cell.side, place, self.removal(without))
    }
}
