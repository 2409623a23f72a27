//! Writes games down as they come, and picks up where an earlier run stopped.
//!
//! Scores are in `games.jsonl`. Usage would swamp that file, so its running totals are saved beside it every few
//! seconds. A run goes on from the last game that both have: later ones are played again, with the same results.

use std::fs::{self, File};
use std::io::{BufRead, BufReader, BufWriter, Write};
use std::path::Path;
use std::time::{Duration, Instant};

use serde::{Deserialize, Serialize};

use super::plan::{Fixture, Plan, Schedule};
use super::record::{GameResult, Record};
use super::summary::Summary;
use super::tactics::{Choices, SavedCount, Tactics};
use super::tally::Tally;
use crate::error::refuse;
use crate::folder::{Folder, Purpose};
use crate::{Briefing, Error, FORMAT};

const GAMES: &str = Plan::LINES;
const PROGRESS: &str = "progress.json";
const SAVE_EVERY: Duration = Duration::from_secs(2);

/// The contents of `progress.json`.
#[derive(Serialize, Deserialize)]
struct Progress {
    format: u32,
    games: u64,
    usage: Vec<SavedCount>,
}

pub(super) struct Ledger {
    schedule: Schedule,
    folder: Folder,
    lines: BufWriter<File>,
    tally: Tally,
    tactics: Tactics,
    /// The games in `lines` and `tally`.
    written: u64,
    /// The games in `tactics`. There are more of these if `games.jsonl` lost its end.
    counted: u64,
    saved_at: Instant,
}

impl Ledger {
    pub(super) fn open(path: Option<&Path>, schedule: Schedule) -> Result<Self, Error> {
        let folder = Folder::claim(path, &schedule.plan)?;
        let path = &folder.path;
        let (counted, tactics) = saved_usage(path, &schedule).unwrap_or_else(|| (0, Tactics::new(&schedule.plan)));
        let lines = BufWriter::new(folder.lines.try_clone().map_err(Error::file(path))?);
        let tally = Tally::new(&schedule);
        let mut ledger =
            Self { schedule, folder, lines, tally, tactics, written: 0, counted, saved_at: Instant::now() };
        let kept_bytes = ledger.read_games()?;
        ledger.folder.begin(&ledger.schedule.plan, kept_bytes)?;
        Ok(ledger)
    }

    /// Checks every whole line, tallies those whose usage was saved, and gives their length.
    fn read_games(&mut self) -> Result<u64, Error> {
        let path = self.folder.path.join(GAMES);
        let (mut reader, mut line) = (BufReader::new(&self.folder.lines), Vec::new());
        let (mut found, mut kept_bytes) = (0, 0);
        while reader.read_until(b'\n', &mut line).map_err(Error::file(&path))? > 0 && line.ends_with(b"\n") {
            let fixture = self.schedule.fixture(found);
            found += 1;
            let Some(result) = Record::parse(&line, &self.schedule.plan, fixture) else {
                refuse!(
                    "{}:{found}: this is not a record of game {}. Delete the lines from here on to play them again",
                    path.display(),
                    fixture.game
                );
            };
            if fixture.game < self.counted {
                self.tally.add(fixture, result);
                self.written += 1;
                kept_bytes += line.len() as u64;
            }
            line.clear();
        }
        let played = found.max(self.counted);
        if played > self.schedule.games() {
            refuse!(
                "{} already holds more games than that. Give --games {} or more, or another --out",
                self.folder.path.display(),
                2 * played.div_ceil(self.schedule.games_in_a_lap())
            );
        }
        Ok(kept_bytes)
    }

    pub(super) fn path(&self) -> &Path {
        &self.folder.path
    }

    pub(super) fn written(&self) -> u64 {
        self.written
    }

    /// Takes the next game, with either side's choices.
    pub(super) fn add(&mut self, fixture: Fixture, result: GameResult, choices: [Choices; 2]) -> Result<(), Error> {
        let record = Record::new(&self.schedule.plan, fixture, result);
        let written = serde_json::to_writer(&mut self.lines, &record).map_err(Into::into);
        written
            .and_then(|()| writeln!(self.lines))
            .map_err(|cause| Error::file(&self.folder.path.join(GAMES))(cause))?;
        self.tally.add(fixture, record.result);
        self.written += 1;
        if self.written > self.counted {
            self.counted = self.written;
            for (agent, choices) in fixture.agents.into_iter().zip(choices) {
                self.tactics.add(fixture.scenario, agent, choices);
            }
        }
        if self.saved_at.elapsed() >= SAVE_EVERY { self.save() } else { Ok(()) }
    }

    fn save(&mut self) -> Result<(), Error> {
        self.lines.flush().map_err(Error::file(&self.folder.path.join(GAMES)))?;
        let progress = Progress { format: FORMAT, games: self.counted, usage: self.tactics.save() };
        self.folder.replace(PROGRESS, |out| Ok(serde_json::to_writer(out, &progress)?))?;
        self.saved_at = Instant::now();
        Ok(())
    }

    pub(super) fn close(mut self, briefings: Vec<Briefing>) -> Result<Summary, Error> {
        self.save()?;
        self.folder.replace("usage.csv", |out| self.tactics.write_csv(out))?;
        let summary = Summary::new(&self.schedule, briefings, &self.tally, self.tactics);
        self.folder.replace_json("summary.json", &summary)?;
        Ok(summary)
    }
}

/// The number of games whose usage was saved, and that usage. If it is lost, they can all be played again.
fn saved_usage(folder: &Path, schedule: &Schedule) -> Option<(u64, Tactics)> {
    let progress: Progress = serde_json::from_slice(&fs::read(folder.join(PROGRESS)).ok()?).ok()?;
    let tactics = Tactics::restore(&schedule.plan, progress.usage).filter(|_| progress.format == FORMAT)?;
    Some((progress.games, tactics))
}
