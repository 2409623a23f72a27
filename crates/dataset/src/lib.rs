//! Positions, their legal actions, the search's values and the outcomes, as Parquet. docs/data.md gives the columns.
//!
//! ```
//! use beleaguer_dataset::{Dataset, Generator, Source};
//!
//! let folder = tempfile::tempdir()?;
//! let mut dataset = Dataset::new(Source::Generated(Generator::Skirmish), "mcts:sims=10".parse()?);
//! dataset.games = 2;
//! dataset.out = Some(folder.path().into());
//! let written = dataset.open()?.finish(|| ())?;
//! assert!(written.positions > 0 && written.file.exists());
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod game;
mod ledger;
mod rows;
mod run;
mod table;

use std::path::PathBuf;

use beleaguer_arena::{AgentSpec, defaults};
use beleaguer_runs::{Error, MOST_GAMES, Stop, Threads, refuse};
pub use beleaguer_spaces::{Generator, Source, Stage};

pub use self::game::work;
use self::ledger::{Ledger, Manifest};
pub use self::run::{Run, Written};

/// The version of the folder's files.
const FORMAT: u32 = 1;
/// With the default search they take about a minute on two cores.
const GAMES: u64 = 200;

/// Games that are to be played and written down. The same request gives the same files on any threads or cluster.
#[derive(Clone)]
#[non_exhaustive]
pub struct Dataset {
    /// A list's scenarios are played in turn. A generator gives each game its own.
    pub source: Source,
    /// The search, whose decisions are the rows.
    pub agent: AgentSpec,
    /// Who plays the other sides, while the search takes each side in turn. With none, the search plays them all.
    pub against: Option<AgentSpec>,
    /// In all.
    pub games: u64,
    /// The seed that all dice and generated fights come from.
    pub seed: u64,
    /// By default, one for each core.
    pub threads: Option<usize>,
    /// The result folder. By default, a fresh one under `results`.
    pub out: Option<PathBuf>,
    /// Breaks it off. The same request then goes on from where it was.
    pub stop: Stop,
}

impl Dataset {
    /// With the default games and seed.
    pub fn new(source: Source, agent: AgentSpec) -> Self {
        let stop = Stop::default();
        Self { source, agent, against: None, games: GAMES, seed: defaults::SEED, threads: None, out: None, stop }
    }

    /// Checks the request, and then takes the folder, with any games that the same request has left in it.
    ///
    /// # Errors
    /// [`Error::BadInput`], with nothing written, if the request is unsound or the folder holds anything else.
    pub fn open(&self) -> Result<Run<'_>, Error> {
        if !(1..=MOST_GAMES).contains(&self.games) {
            refuse!("--games must be from 1 to {MOST_GAMES}, not {}", self.games);
        }
        game::search(&self.agent)?;
        if let Source::List(stages) = &self.source {
            if stages.is_empty() {
                refuse!("give one scenario at least");
            }
            for stage in stages {
                stage.tables()?;
                self.against.iter().try_for_each(|agent| agent.prepare(stage.encounter()).map(drop))?;
            }
        }
        let threads = Threads::new(self.threads)?;
        let ledger = Ledger::open(self.out.as_deref(), &Manifest::new(self))?;
        Ok(Run { dataset: self, threads, ledger, cluster: None })
    }
}
