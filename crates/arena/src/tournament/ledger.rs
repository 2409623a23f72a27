//! Writes games down as they come, and picks up where an earlier run stopped.

use std::fs::File;
use std::io::{BufWriter, Write};
use std::path::Path;
use std::time::{Duration, Instant};

use beleaguer_scenario::Scenario;

use super::books::{Books, PROGRESS, Replayed};
use super::plan::Plan;
use super::record::{GameResult, Record};
use super::schedule::Schedule;
use super::summary::Summary;
use crate::error::refuse;
use crate::folder::{self, Folder, Purpose};
use crate::{Briefing, Error};

const SAVE_EVERY: Duration = Duration::from_secs(2);

pub(super) struct Ledger {
    pub(super) books: Books,
    /// Before `folder`, so that it is flushed while the lock is still held.
    lines: BufWriter<File>,
    folder: Folder,
    saved_at: Instant,
}

impl Ledger {
    pub(super) fn open(path: Option<&Path>, mut schedule: Schedule, scenarios: &[Scenario]) -> Result<Self, Error> {
        let folder = Folder::claim(path, &schedule.plan)?;
        // What a program has written since the first run is no part of it.
        if let Ok(earlier) = folder::read_purpose::<Plan>(&folder.path) {
            schedule.plan.agents = earlier.agents;
        }
        let (books, kept_bytes) = Books::read(&folder.path, schedule, scenarios, u64::MAX, Replayed::Uncounted)?;
        let Books { schedule, games, .. } = &books;
        if *games > schedule.own_games() {
            refuse!(
                "{} already holds more games than that. Give --games {} or more, or another --out",
                folder.path.display(),
                2 * (schedule.own_fixture(games - 1).game / schedule.games_in_a_lap() + 1)
            );
        }
        folder.begin(&schedule.plan, kept_bytes)?;
        let lines = BufWriter::new(folder.lines.try_clone().map_err(Error::file(&folder.path))?);
        Ok(Self { books, lines, folder, saved_at: Instant::now() })
    }

    pub(super) fn path(&self) -> &Path {
        &self.folder.path
    }

    /// Takes the next game. Its usage must be in the books before they are saved.
    pub(super) fn write(&mut self, result: GameResult) -> Result<(), Error> {
        let record = Record::new(&self.books.schedule.plan, self.books.next_fixture(), result);
        let written = serde_json::to_writer(&mut self.lines, &record).map_err(Into::into);
        let written = written.and_then(|()| writeln!(self.lines));
        written.map_err(|cause| Error::file(&self.folder.path.join(Plan::LINES))(cause))?;
        self.books.score(&record.result);
        Ok(())
    }

    pub(super) fn save_if_due(&mut self) -> Result<(), Error> {
        if self.saved_at.elapsed() >= SAVE_EVERY { self.save() } else { Ok(()) }
    }

    pub(super) fn save(&mut self) -> Result<(), Error> {
        self.lines.flush().map_err(Error::file(&self.folder.path.join(Plan::LINES)))?;
        self.folder.replace(PROGRESS, |out| Ok(serde_json::to_writer(out, &self.books.progress())?))?;
        self.saved_at = Instant::now();
        Ok(())
    }

    pub(super) fn close(mut self, scenarios: &[Scenario]) -> Result<Summary, Error> {
        self.save()?;
        sum_up(&self.folder, self.books, scenarios)
    }
}

/// Writes `usage.csv` and `summary.json`.
pub(super) fn sum_up(folder: &Folder, books: Books, scenarios: &[Scenario]) -> Result<Summary, Error> {
    folder.replace("usage.csv", |out| books.tactics.write_csv(out))?;
    let summary = Summary::new(books, scenarios.iter().map(Briefing::new).collect());
    folder.replace_json("summary.json", &summary)?;
    Ok(summary)
}
