//! Playing the games that a folder lacks, and writing its table.

use std::io;
use std::path::{Path, PathBuf};

use beleaguer_runs::cluster::{Cluster, Queue};
use beleaguer_runs::{Error, Threads};
use beleaguer_scenario::Scenario;
use beleaguer_spaces::Stage;
use serde::Serialize;

use crate::game::Game;
use crate::ledger::Ledger;
use crate::rows::{self, Row};
use crate::table::Table;
use crate::{Dataset, FORMAT};

const TABLE: &str = "positions.parquet";

/// A dataset that has its folder, and is ready to play the games that are not yet in it.
pub struct Run<'a> {
    pub(crate) dataset: &'a Dataset,
    pub(crate) threads: Threads,
    pub(crate) ledger: Ledger,
    pub(crate) cluster: Option<&'a dyn Cluster>,
}

/// What a run has written.
#[derive(Clone, Debug, Serialize)]
#[non_exhaustive]
pub struct Written {
    /// The version of this layout.
    pub format: u32,
    /// The Parquet file.
    pub file: PathBuf,
    /// The games in it.
    pub games: u64,
    /// Its rows.
    pub positions: u64,
}

impl<'a> Run<'a> {
    /// The result folder.
    pub fn folder(&self) -> &Path {
        &self.ledger.folder.path
    }

    /// The games that an earlier run left in the folder.
    pub fn resumed(&self) -> u64 {
        self.ledger.games
    }

    /// Plays each game on a worker of a cluster, with the same results.
    pub fn on(self, cluster: &'a dyn Cluster) -> Self {
        Self { cluster: Some(cluster), ..self }
    }

    /// Plays the remaining games, with a call of `tick` after each, and then writes `positions.parquet`.
    pub fn finish(mut self, tick: impl Fn()) -> Result<Written, Error> {
        let Self { dataset, threads, ledger, cluster } = &mut self;
        let mut games = ledger.games.min(dataset.games)..dataset.games;
        let mut take = |game: Game| ledger.add(&game).map(|()| tick());
        match cluster {
            None => threads.in_order(games, |(): &mut (), game| dataset.play(game), |game| take(game?))?,
            Some(cluster) => {
                let mut queue = Queue::new(*cluster, &dataset.stop);
                while let Some(game) = queue.result(|| games.next().map(|game| dataset.order(game)).transpose())? {
                    take(game)?;
                }
            }
        }
        self.write_table()
    }

    fn write_table(&self) -> Result<Written, Error> {
        let (mut positions, mut failure) = (0, None);
        let written = self.ledger.folder.replace(TABLE, |out| {
            let mut table = Table::new(out)?;
            let add = |game: Game| {
                let rows = self.rows(&game)?;
                positions += rows.len() as u64;
                table.add(rows).map_err(Error::file(&self.folder().join(TABLE)))
            };
            failure = self.ledger.read(self.dataset.games, add).err();
            if failure.is_some() { Err(io::ErrorKind::Other.into()) } else { table.close() }
        });
        failure.map_or(written, Err)?;
        Ok(Written { format: FORMAT, file: self.folder().join(TABLE), games: self.dataset.games, positions })
    }

    fn rows(&self, game: &Game) -> Result<Vec<Row>, Error> {
        self.dataset.stop.check()?;
        let stored = || Some(Stage::new(Scenario::parse(game.text.as_ref()?, &game.scenario).ok()?));
        let stage = self.dataset.listed(game.game).ok().cloned().or_else(stored);
        stage.and_then(|stage| rows::of(&stage, game)).map_or_else(|| self.ledger.damaged(game.game), Ok)
    }
}
