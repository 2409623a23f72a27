//! Writes games down as they come, and picks up where an earlier run stopped.

use std::fs::File;
use std::io::{BufWriter, Write};
use std::path::Path;
use std::time::{Duration, Instant};

use beleaguer_scenario::Scenario;

use super::manifest::Manifest;
use super::record::{GameResult, Record};
use super::schedule::Schedule;
use super::summary::Summary;
use super::totals::{PROGRESS, Replayed, Totals};
use crate::{Briefing, Error};
use beleaguer_runs::folder::{self, Folder, Purpose};
use beleaguer_runs::refuse;

const SAVE_EVERY: Duration = Duration::from_secs(2);

pub(super) struct Ledger {
    pub(super) totals: Totals,
    /// Before `folder`, so that it is flushed while the lock is still held.
    lines: BufWriter<File>,
    folder: Folder,
    saved_at: Instant,
}

impl Ledger {
    pub(super) fn open(path: Option<&Path>, mut schedule: Schedule, scenarios: &[Scenario]) -> Result<Self, Error> {
        let folder = Folder::claim(path, &schedule.manifest)?;
        // What a program has written since the first run is no part of it.
        if let Ok(earlier) = folder::read_purpose::<Manifest>(&folder.path) {
            schedule.manifest.agents = earlier.agents;
        }
        let (totals, kept_bytes) = Totals::read(&folder.path, schedule, scenarios, u64::MAX, Replayed::Uncounted)?;
        let Totals { schedule, games, .. } = &totals;
        if *games > schedule.own_games() {
            refuse!(
                "{} already holds more games than that. Give --games {} or more, or another --out",
                folder.path.display(),
                2 * (schedule.own_fixture(games - 1).game / schedule.games_in_a_lap() + 1)
            );
        }
        folder.begin(&schedule.manifest, kept_bytes)?;
        let lines = BufWriter::new(folder.lines.try_clone().map_err(Error::file(&folder.path))?);
        Ok(Self { totals, lines, folder, saved_at: Instant::now() })
    }

    pub(super) fn path(&self) -> &Path {
        &self.folder.path
    }

    /// Takes the next game. Its usage must be in the totals before they are saved.
    pub(super) fn write(&mut self, result: GameResult) -> Result<(), Error> {
        let record = Record::new(&self.totals.schedule.manifest, self.totals.next_fixture(), result);
        let written = serde_json::to_writer(&mut self.lines, &record).map_err(Into::into);
        let written = written.and_then(|()| writeln!(self.lines));
        written.map_err(|cause| Error::file(&self.folder.path.join(Manifest::LINES))(cause))?;
        self.totals.score(&record.result);
        Ok(())
    }

    pub(super) fn save_if_due(&mut self) -> Result<(), Error> {
        if self.saved_at.elapsed() >= SAVE_EVERY { self.save() } else { Ok(()) }
    }

    pub(super) fn save(&mut self) -> Result<(), Error> {
        self.lines.flush().map_err(Error::file(&self.folder.path.join(Manifest::LINES)))?;
        self.folder.replace(PROGRESS, |out| Ok(serde_json::to_writer(out, &self.totals.progress())?))?;
        self.saved_at = Instant::now();
        Ok(())
    }

    pub(super) fn close(mut self, scenarios: &[Scenario]) -> Result<Summary, Error> {
        self.save()?;
        sum_up(&self.folder, self.totals, scenarios)
    }
}

/// Writes `usage.csv` and `summary.json`.
pub(super) fn sum_up(folder: &Folder, totals: Totals, scenarios: &[Scenario]) -> Result<Summary, Error> {
    folder.replace("usage.csv", |out| totals.tactics.write_csv(out))?;
    let summary = Summary::new(totals, scenarios.iter().map(Briefing::new).collect());
    folder.replace_json("summary.json", &summary)?;
    Ok(summary)
}
