//! All that is added up over a tournament's games, and reading that back from its folder.
//!
//! Scores come from `games.jsonl`. Usage would swamp that file, and timings would make it differ from run to run, so
//! their totals are saved beside it every few seconds. The usage of later games is counted again from their moves.

use std::fs::{self, File};
use std::io::{BufRead, BufReader};
use std::path::{Path, PathBuf};

use beleaguer_scenario::Scenario;
use beleaguer_state::Step;
use serde::{Deserialize, Serialize};

use super::manifest::Manifest;
use super::record::{GameResult, Record};
use super::replay;
use super::schedule::{Fixture, Schedule};
use super::tactics::{Conduct, SavedTactics, Tactics};
use super::tally::Tally;
use crate::{Error, FORMAT, Verdict};
use beleaguer_runs::folder::Purpose;
use beleaguer_runs::refuse;

pub(super) const PROGRESS: &str = "progress.json";

/// The contents of `progress.json`.
#[derive(Serialize, Deserialize)]
pub(super) struct Progress {
    format: u32,
    games: u64,
    #[serde(flatten)]
    tactics: SavedTactics,
}

/// Which games are played again from their moves, as a folder is read.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Replayed {
    All,
    /// Those whose usage was not saved, so that a long run resumes quickly. The others still have their seals checked.
    Uncounted,
}

pub(super) struct Totals {
    pub(super) schedule: Schedule,
    pub(super) tally: Tally,
    pub(super) tactics: Tactics,
    /// The games in `tally`.
    pub(super) games: u64,
    /// Whether a sequential test has reached its verdict.
    is_settled: bool,
}

impl Totals {
    /// The totals of a folder's first games, up to `most`, and the bytes of those games' lines.
    pub(super) fn read(
        folder: &Path,
        schedule: Schedule,
        scenarios: &[Scenario],
        most: u64,
        replayed: Replayed,
    ) -> Result<(Self, u64), Error> {
        let (games, mut lines) = (Lines::open(folder)?.count()?.min(most), Lines::open(folder)?);
        let (counted, tactics) =
            saved(folder, &schedule.manifest, scenarios, if replayed == Replayed::All { 0 } else { games });
        let mut totals = Self { tally: Tally::new(&schedule), tactics, schedule, games: 0, is_settled: false };
        while totals.games < games {
            let fixture = totals.next_fixture();
            let result = lines.result(&totals.schedule.manifest, fixture)?;
            if totals.games >= counted {
                totals.recount(fixture, &result, scenarios).map_err(|cause| lines.damaged(fixture, &cause))?;
            }
            totals.score(&result);
        }
        Ok((totals, lines.bytes))
    }

    pub(super) fn next_fixture(&self) -> Fixture {
        self.schedule.own_fixture(self.games)
    }

    pub(super) fn is_complete(&self) -> bool {
        self.is_settled || self.games >= self.schedule.own_games()
    }

    /// Takes the next game's result. A test is looked at after each lap, when all scenarios weigh the same.
    pub(super) fn score(&mut self, result: &GameResult) {
        self.tally.add(self.next_fixture(), result);
        self.games += 1;
        if let Some(test) =
            self.schedule.manifest.sprt.filter(|_| self.games.is_multiple_of(self.schedule.games_in_a_lap()))
        {
            self.is_settled |= self.tally.evidence(test).verdict != Verdict::Undecided;
        }
    }

    /// Counts a game's usage from its moves, unless they do not bear out its result.
    pub(super) fn recount(
        &mut self,
        fixture: Fixture,
        result: &GameResult,
        scenarios: &[Scenario],
    ) -> Result<(), String> {
        let mut conduct = <[Conduct; 2]>::default();
        replay::follow(scenarios[fixture.scenario].encounter(), fixture.seed, result, |state, step| {
            if let (Some(decision), Step::Act(action)) = (state.decision(), step) {
                conduct[decision.side.index()].note(state, action);
            }
        })?;
        self.tactics.add_game(fixture, conduct);
        Ok(())
    }

    pub(super) fn progress(&self) -> Progress {
        Progress { format: FORMAT, games: self.games, tactics: self.tactics.save() }
    }
}

/// The number of games whose usage was saved, and that usage. If it covers games that are gone, only timings are kept.
fn saved(folder: &Path, manifest: &Manifest, scenarios: &[Scenario], games: u64) -> (u64, Tactics) {
    let progress = fs::read(folder.join(PROGRESS)).ok().and_then(|text| serde_json::from_slice::<Progress>(&text).ok());
    let restored = progress
        .filter(|it| it.format == FORMAT)
        .and_then(|it| Some((it.games, Tactics::restore(manifest, scenarios, it.tactics)?)));
    match restored {
        Some((counted, tactics)) if counted <= games => (counted, tactics),
        Some((_, tactics)) => (0, tactics.without_usage()),
        None => (0, Tactics::new(manifest, scenarios)),
    }
}

/// The whole lines of `games.jsonl`. One that a crash cut short is not among them.
pub(super) struct Lines {
    path: PathBuf,
    reader: BufReader<File>,
    line: Vec<u8>,
    number: u64,
    bytes: u64,
}

impl Lines {
    pub(super) fn open(folder: &Path) -> Result<Self, Error> {
        let path = folder.join(Manifest::LINES);
        let file =
            File::open(&path).map_err(|cause| Error::BadInput(format!("cannot read {}: {cause}", path.display())))?;
        Ok(Self { path, reader: BufReader::new(file), line: Vec::new(), number: 0, bytes: 0 })
    }

    /// Goes on to the next line, and says whether there is one.
    pub(super) fn advance(&mut self) -> Result<bool, Error> {
        self.line.clear();
        self.reader.read_until(b'\n', &mut self.line).map_err(Error::file(&self.path))?;
        let is_whole = self.line.ends_with(b"\n");
        if is_whole {
            (self.number, self.bytes) = (self.number + 1, self.bytes + self.line.len() as u64);
        }
        Ok(is_whole)
    }

    pub(super) fn count(mut self) -> Result<u64, Error> {
        while self.advance()? {}
        Ok(self.number)
    }

    /// The next line, which must be the record of this fixture.
    pub(super) fn result(&mut self, manifest: &Manifest, fixture: Fixture) -> Result<GameResult, Error> {
        if !self.advance()? {
            refuse!("{} has no game {}", self.path.display(), fixture.game);
        }
        Record::parse(&self.line, manifest, fixture).map_err(|cause| self.damaged(fixture, cause))
    }

    pub(super) fn damaged(&self, fixture: Fixture, cause: &str) -> Error {
        Error::BadInput(format!(
            "{}:{}: game {} cannot be trusted: {cause}. Put back what was changed, or delete the lines from here on to play them again",
            self.path.display(),
            self.number,
            fixture.game
        ))
    }
}
