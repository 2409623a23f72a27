//! Playing the games that a folder lacks.

use std::path::Path;

use super::batch::Batches;
use super::ledger::Ledger;
use super::referee::{Referee, Venues};
use super::summary::Summary;
use crate::{Error, Stop};
use beleaguer_runs::Threads;
use beleaguer_runs::cluster::Cluster;
use beleaguer_runs::refuse;

/// A tournament that has its folder, and is ready to play the games that are not yet in it.
pub struct Run<'a> {
    pub(super) venues: Venues<'a>,
    pub(super) threads: Threads,
    pub(super) ledger: Ledger,
    pub(super) stop: Stop,
    pub(super) cluster: Option<&'a dyn Cluster>,
}

impl<'a> Run<'a> {
    /// The result folder.
    pub fn folder(&self) -> &Path {
        self.ledger.path()
    }

    /// The games in the whole tournament, or in its shard. A sequential test may end before that.
    pub fn games(&self) -> u64 {
        self.ledger.totals.schedule.own_games()
    }

    /// The games that an earlier run left in the folder.
    pub fn resumed(&self) -> u64 {
        self.ledger.totals.games
    }

    /// A warning if it resumes with an agent whose code the folder cannot see all of.
    pub fn warning(&self) -> Option<String> {
        let unseen =
            self.venues.agents().iter().find(|it| it.is_outside() || it.is_own()).filter(|_| self.resumed() > 0)?;
        let code = if unseen.is_outside() { "any code that its command does not name" } else { "its code" };
        Some(format!(
            "{} already has games of `{}`, and they count. If {code} has changed since, use another folder",
            self.folder().display(),
            unseen.name()
        ))
    }

    /// Plays on a cluster rather than on this machine's threads, with the same results.
    pub fn on(self, cluster: &'a dyn Cluster) -> Self {
        Self { cluster: Some(cluster), ..self }
    }

    /// Plays the remaining games, with a call of `tick` after each, and writes `summary.json` and `usage.csv`.
    pub fn play(mut self, tick: impl Fn() + Sync) -> Result<Summary, Error> {
        if self.ledger.totals.schedule.manifest.shard.is_some() {
            refuse!("a shard has no summary of its own: use `play_shard`, and then `merge`");
        }
        self.play_games(&tick)?;
        self.ledger.close(self.venues.scenarios)
    }

    /// Plays the remaining games of a shard.
    pub fn play_shard(mut self, tick: impl Fn() + Sync) -> Result<(), Error> {
        self.play_games(&tick)?;
        self.ledger.save()
    }

    fn play_games(&mut self, tick: &(dyn Fn() + Sync)) -> Result<(), Error> {
        let played = match self.cluster {
            _ if self.ledger.totals.is_complete() => Ok(()),
            Some(cluster) => {
                Batches::new(&self.venues, &self.ledger.totals)?.play(cluster, &mut self.ledger, &self.stop, tick)
            }
            None => self.play_here(tick),
        };
        match played {
            // The totals may be ahead of the lines.
            Err(Error::File { .. }) | Ok(()) => played,
            Err(_) => self.ledger.save().and(played),
        }
    }

    fn play_here(&mut self, tick: &(dyn Fn() + Sync)) -> Result<(), Error> {
        let Self { venues, threads, ledger, stop, .. } = self;
        let schedule = ledger.totals.schedule.clone();
        let play = |referee: &mut Referee<'a>, number| {
            let fixture = schedule.own_fixture(number);
            stop.check().and_then(|()| referee.play(fixture, venues, stop)).inspect(|_| tick())
        };
        threads.in_order_until(ledger.totals.games..schedule.own_games(), play, |played| {
            let (result, conduct) = played?;
            ledger.totals.tactics.add_game(ledger.totals.next_fixture(), conduct);
            ledger.write(result)?;
            ledger.save_if_due().map(|()| ledger.totals.is_complete())
        })
    }
}
