//! Games in batches, for a cluster.

use std::ops::Range;
use std::time::Instant;

use serde::{Deserialize, Serialize};

use super::ledger::Ledger;
use super::manifest::Manifest;
use super::record::GameResult;
use super::referee::{Referee, Venues};
use super::schedule::Schedule;
use super::tactics::{SavedTactics, Tactics};
use super::totals::Totals;
use crate::agents::Recipe;
use crate::{AgentSpec, Error, Stop};
use beleaguer_runs::cluster::{self, Cluster, Queue, Task};

/// Long enough to hide the cost of a task, and short enough that a lost worker costs little.
const SECONDS_A_BATCH: f64 = 3.0;
/// Or so many times what it takes a worker to get ready, if that is more.
const WORK_TO_PREPARATION: f64 = 50.0;
const FEWEST_GAMES: u64 = 2;
const MOST_GAMES: u64 = 100_000;

#[derive(Clone, Serialize, Deserialize)]
struct Batch {
    manifest: Manifest,
    agents: Vec<Recipe>,
    /// Counted within the shard.
    games: Range<u64>,
}

#[derive(Serialize, Deserialize)]
struct Played {
    results: Vec<GameResult>,
    tactics: SavedTactics,
    /// Getting ready, and playing.
    seconds: [f64; 2],
}

/// Does a cluster's task, if it is a batch of a tournament's games.
pub fn work(task: &str) -> Result<Option<String>, Error> {
    cluster::work::<Batch>(task)
}

impl Task for Batch {
    const KIND: &str = "games";
    type Output = Played;

    fn carry_out(self) -> Result<Played, Error> {
        let started = Instant::now();
        let agents = self.agents.into_iter().map(Recipe::follow).collect::<Result<Vec<_>, _>>()?;
        let (scenarios, schedule) = (self.manifest.load_scenarios()?, Schedule::new(self.manifest));
        let (venues, mut referee) = (Venues::new(&scenarios, &agents, schedule.manifest.playouts)?, Referee::default());
        let (mut tactics, ready) = (Tactics::new(&schedule.manifest, &scenarios), Instant::now());
        let play = |number| {
            let fixture = schedule.own_fixture(number);
            let (result, conduct) = referee.play(fixture, &venues, &Stop::default())?;
            tactics.add_game(fixture, conduct);
            Ok(result)
        };
        let results = self.games.map(play).collect::<Result<_, Error>>()?;
        Ok(Played {
            results,
            tactics: tactics.save(),
            seconds: [ready - started, ready.elapsed()].map(|it| it.as_secs_f64()),
        })
    }
}

/// Deals out the games that are left, in batches whose size follows the workers' pace.
pub(super) struct Batches<'a, 'e> {
    venues: &'a Venues<'e>,
    rest: Batch,
    /// The games and the seconds of the batches so far, and the seconds that the latest took to get ready.
    pace: (f64, f64, f64),
}

impl<'a, 'e> Batches<'a, 'e> {
    pub(super) fn new(venues: &'a Venues<'e>, totals: &Totals) -> Result<Self, Error> {
        let agents = venues.agents().iter().map(AgentSpec::recipe).collect::<Result<_, _>>()?;
        let rest = Batch {
            manifest: totals.schedule.manifest.clone(),
            agents,
            games: totals.games..totals.schedule.own_games(),
        };
        Ok(Self { venues, rest, pace: (0.0, 0.0, 0.0) })
    }

    /// Batches grow from a few games, and shrink toward the end so that all workers finish together.
    fn next(&mut self, workers: usize) -> Option<Batch> {
        let (Range { start, end }, (games, seconds, preparation)) = (self.rest.games.clone(), self.pace);
        let wanted = SECONDS_A_BATCH.max(WORK_TO_PREPARATION * preparation) * games / seconds.max(1e-6);
        let fair = ((end - start) / (2 * workers.max(1) as u64)).max((wanted / 30.0) as u64);
        let size = (wanted.min(16.0 * games) as u64).min(fair).clamp(FEWEST_GAMES, MOST_GAMES);
        self.rest.games.start = end.min(start + size);
        (start < end).then(|| Batch { games: start..self.rest.games.start, ..self.rest.clone() })
    }

    pub(super) fn play(
        mut self,
        cluster: &dyn Cluster,
        ledger: &mut Ledger,
        stop: &Stop,
        tick: impl Fn(),
    ) -> Result<(), Error> {
        let mut queue = Queue::new(cluster, stop);
        while !ledger.totals.is_complete() {
            let workers = cluster.capacity()?;
            let Some(played) = queue.result(|| Ok(self.next(workers)))? else { break };
            self.pace = (self.pace.0 + played.results.len() as f64, self.pace.1 + played.seconds[1], played.seconds[0]);
            self.enter(played, ledger, &tick)?;
        }
        Ok(())
    }

    fn enter(&self, played: Played, ledger: &mut Ledger, tick: impl Fn()) -> Result<(), Error> {
        let misfit = || Error::Cluster("a worker's games do not fit this tournament".into());
        let tactics =
            Tactics::restore(&self.rest.manifest, self.venues.scenarios, played.tactics).ok_or_else(misfit)?;
        // A test may end in the middle of a batch, so then usage is counted game by game.
        let may_end = self.rest.manifest.sprt.is_some();
        ledger.totals.tactics.absorb(if may_end { tactics.without_usage() } else { tactics });
        for result in played.results {
            if ledger.totals.is_complete() {
                break;
            }
            if may_end {
                ledger
                    .totals
                    .recount(ledger.totals.next_fixture(), &result, self.venues.scenarios)
                    .map_err(|_| misfit())?;
            }
            ledger.write(result)?;
            tick();
        }
        ledger.save_if_due()
    }
}
