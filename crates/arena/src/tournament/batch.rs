//! Games in batches, for a cluster.

use std::ops::Range;
use std::time::Instant;

use serde::{Deserialize, Serialize};

use super::books::Books;
use super::ledger::Ledger;
use super::plan::Plan;
use super::record::GameResult;
use super::referee::{Referee, Venues};
use super::schedule::Schedule;
use super::tactics::{SavedTactics, Tactics};
use crate::agents::Recipe;
use crate::cluster::{Cluster, Queue, Task};
use crate::{AgentSpec, Error, Stop};

/// Long enough to hide the cost of a task, and short enough that a lost worker costs little.
const SECONDS_A_BATCH: f64 = 3.0;
/// Or so many times what it takes a worker to get ready, if that is more.
const WORK_TO_PREPARATION: f64 = 50.0;
const FEWEST_GAMES: u64 = 2;
const MOST_GAMES: u64 = 100_000;

#[derive(Clone, Serialize, Deserialize)]
pub(crate) struct Batch {
    plan: Plan,
    agents: Vec<Recipe>,
    /// Counted within the shard.
    games: Range<u64>,
}

#[derive(Serialize, Deserialize)]
pub(crate) struct Played {
    results: Vec<GameResult>,
    tactics: SavedTactics,
    /// Getting ready, and playing.
    seconds: [f64; 2],
}

impl Batch {
    pub(crate) fn play(self) -> Result<Played, Error> {
        let started = Instant::now();
        let agents = self.agents.into_iter().map(Recipe::follow).collect::<Result<Vec<_>, _>>()?;
        let (scenarios, schedule) = (self.plan.load_scenarios()?, Schedule::new(self.plan));
        let (venues, mut referee) = (Venues::new(&scenarios, &agents, schedule.plan.playouts)?, Referee::default());
        let (mut tactics, ready) = (Tactics::new(&schedule.plan), Instant::now());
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
    pub(super) fn new(venues: &'a Venues<'e>, books: &Books) -> Result<Self, Error> {
        let agents = venues.agents().iter().map(AgentSpec::recipe).collect::<Result<_, _>>()?;
        let rest = Batch { plan: books.schedule.plan.clone(), agents, games: books.games..books.schedule.own_games() };
        Ok(Self { venues, rest, pace: (0.0, 0.0, 0.0) })
    }

    /// Batches grow from a few games, and shrink toward the end so that all workers finish together.
    fn next(&mut self, workers: usize) -> Option<Task> {
        let (Range { start, end }, (games, seconds, preparation)) = (self.rest.games.clone(), self.pace);
        let wanted = SECONDS_A_BATCH.max(WORK_TO_PREPARATION * preparation) * games / seconds.max(1e-6);
        let fair = ((end - start) / (2 * workers.max(1) as u64)).max((wanted / 30.0) as u64);
        let size = (wanted.min(16.0 * games) as u64).min(fair).clamp(FEWEST_GAMES, MOST_GAMES);
        self.rest.games.start = end.min(start + size);
        (start < end).then(|| Task::Games(Box::new(Batch { games: start..self.rest.games.start, ..self.rest.clone() })))
    }

    pub(super) fn play(
        mut self,
        cluster: &dyn Cluster,
        ledger: &mut Ledger,
        stop: &Stop,
        tick: impl Fn(),
    ) -> Result<(), Error> {
        let mut queue = Queue::new(cluster, stop);
        while !ledger.books.is_complete() {
            let workers = cluster.capacity()?;
            let Some(played) = queue.result::<Played>(|| Ok(self.next(workers)))? else { break };
            self.pace = (self.pace.0 + played.results.len() as f64, self.pace.1 + played.seconds[1], played.seconds[0]);
            self.enter(played, ledger, &tick)?;
        }
        Ok(())
    }

    fn enter(&self, played: Played, ledger: &mut Ledger, tick: impl Fn()) -> Result<(), Error> {
        let misfit = || Error::Cluster("a worker's games do not fit this tournament".into());
        let tactics = Tactics::restore(&self.rest.plan, played.tactics).ok_or_else(misfit)?;
        // A test may end in the middle of a batch, so then usage is counted game by game.
        let may_end = self.rest.plan.sprt.is_some();
        ledger.books.tactics.absorb(if may_end { tactics.without_usage() } else { tactics });
        for result in played.results {
            if ledger.books.is_complete() {
                break;
            }
            if may_end {
                ledger
                    .books
                    .recount(ledger.books.next_fixture(), &result, self.venues.scenarios)
                    .map_err(|_| misfit())?;
            }
            ledger.write(result)?;
            tick();
        }
        ledger.save_if_due()
    }
}
