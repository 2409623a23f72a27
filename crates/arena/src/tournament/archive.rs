//! A tournament's folder, opened from its own files alone.

use std::path::{Path, PathBuf};

use beleaguer_scenario::Scenario;
use beleaguer_state::Step;

use super::ledger::{Ledger, sum_up};
use super::manifest::Manifest;
use super::schedule::Schedule;
use super::summary::Summary;
use super::tactics::Tactics;
use super::totals::{Lines, Replayed, Totals};
use super::{Shard, replay};
use crate::Error;
use beleaguer_runs::folder::{self, Folder, Purpose};
use beleaguer_runs::refuse;

/// The folder of a tournament or a shard, finished or not.
#[derive(Debug)]
pub struct Archive {
    path: PathBuf,
    schedule: Schedule,
    scenarios: Vec<Scenario>,
}

/// One game of a tournament, step by step.
#[derive(Debug)]
#[non_exhaustive]
pub struct Game<'a> {
    /// Its number, from 0.
    pub number: u64,
    /// The fight.
    pub scenario: &'a Scenario,
    /// Who played each side.
    pub agents: [&'a str; 2],
    /// Every action and roll, from [`State::new`](beleaguer_state::State::new).
    pub steps: Vec<Step>,
    /// Why the side that was to decide after the last step forfeited, if it did.
    pub forfeit: Option<String>,
}

impl Archive {
    /// Reads what the folder says of itself.
    pub fn open(path: &Path) -> Result<Self, Error> {
        let mut manifest: Manifest = folder::read_purpose(path)?;
        manifest.migrate()?;
        manifest.check().map_err(|cause| Error::BadInput(format!("{}: {cause}", path.join("run.json").display())))?;
        Ok(Self { path: path.into(), scenarios: manifest.load_scenarios()?, schedule: Schedule::new(manifest) })
    }

    /// The games that were asked for. A sequential test may have ended before that.
    pub fn games(&self) -> u64 {
        self.schedule.own_games()
    }

    /// The game of this number.
    pub fn game(&self, number: u64) -> Result<Game<'_>, Error> {
        let (Schedule { manifest, .. }, mut lines) = (&self.schedule, Lines::open(&self.path)?);
        let Some(line) = self.schedule.line_of(number) else {
            let shard = manifest.shard.map_or(String::new(), |shard| format!(", of which this is shard {shard}"));
            refuse!(
                "{} has no game {number}: its games are 0 to {}{shard}",
                self.path.display(),
                self.schedule.games() - 1
            );
        };
        for _ in 0..line {
            if !lines.advance()? {
                break;
            }
        }
        let fixture = self.schedule.fixture(number);
        let result = lines.result(manifest, fixture)?;
        let scenario = &self.scenarios[fixture.scenario];
        let mut steps = Vec::new();
        replay::follow(scenario.encounter(), fixture.seed, &result, |_, step| steps.push(step))
            .map_err(|cause| lines.damaged(fixture, &cause))?;
        Ok(Game {
            number,
            scenario,
            agents: fixture.agents.map(|it| &*manifest.agents[it].name),
            steps,
            forfeit: result.forfeit,
        })
    }

    /// Works out `summary.json` and `usage.csv` anew. Of an unfinished run it takes the laps that are whole.
    pub fn sum_up(&self) -> Result<Summary, Error> {
        if let Some(shard) = self.schedule.manifest.shard {
            refuse!("{} is shard {shard} of a tournament. `merge` the shards first", self.path.display());
        }
        let (folder, lap) = (Folder::claim(Some(&self.path), &self.schedule.manifest)?, self.schedule.games_in_a_lap());
        let games = Lines::open(&self.path)?.count()?;
        if games < lap {
            refuse!(
                "{} has {games} games, and a report needs {lap}. Run its tournament again to go on",
                self.path.display()
            );
        }
        sum_up(&folder, self.totals(games - games % lap)?, &self.scenarios)
    }

    fn totals(&self, most: u64) -> Result<Totals, Error> {
        Ok(Totals::read(&self.path, self.schedule.clone(), &self.scenarios, most, Replayed::All)?.0)
    }

    /// Joins all the shards of one tournament, in any order, into the folder that a straight run would have left.
    /// With no `out`, that is a fresh one under `results`.
    ///
    /// # Errors
    /// [`Error::BadInput`], with nothing written, if any are missing, unfinished, there twice, or of another run.
    pub fn merge(shards: &[Self], out: Option<&Path>) -> Result<(PathBuf, Summary), Error> {
        let shards = in_order(shards)?;
        let manifest = Manifest { format: Manifest::FORMAT, shard: None, ..shards[0].schedule.manifest.clone() };
        let mut tactics = Tactics::new(&manifest, &shards[0].scenarios);
        for shard in &shards {
            let (totals, all) = (shard.totals(shard.schedule.own_games())?, shard.schedule.own_games());
            if totals.games < all {
                refuse!(
                    "{} has only {} of its {all} games. Run its command again to finish it",
                    shard.path.display(),
                    totals.games
                );
            }
            tactics.absorb(totals.tactics);
        }
        let mut lines = shards.iter().map(|shard| Lines::open(&shard.path)).collect::<Result<Vec<_>, _>>()?;
        let (schedule, scenarios) = (Schedule::new(manifest), &shards[0].scenarios);
        let mut ledger = Ledger::open(out, schedule.clone(), scenarios)?;
        for game in 0..schedule.games() {
            let shard = (game / 2 % shards.len() as u64) as usize;
            let result = lines[shard].result(&shards[shard].schedule.manifest, schedule.fixture(game))?;
            if game == ledger.totals.games {
                ledger.write(result)?;
            }
        }
        ledger.totals.tactics = tactics;
        Ok((ledger.path().into(), ledger.close(scenarios)?))
    }
}

/// The shards by number, if they make up one whole tournament.
fn in_order(shards: &[Archive]) -> Result<Vec<&Archive>, Error> {
    let mut numbered: Vec<(Shard, &Archive)> = Vec::new();
    for archive in shards {
        let (manifest, path) = (&archive.schedule.manifest, archive.path.display());
        let Some(shard) = manifest.shard else { refuse!("{path} is a whole tournament, and no shard") };
        if let Some((_, first)) = numbered.first()
            && let Some(difference) = manifest.difference_from_sibling(&first.schedule.manifest)
        {
            refuse!("{} does not belong with {path}: {difference}", first.path.display());
        }
        if let Some((_, twin)) = numbered.iter().find(|(other, _)| *other == shard) {
            refuse!("{} and {path} overlap: both are shard {shard}", twin.path.display());
        }
        numbered.push((shard, archive));
    }
    let Some(&(Shard { of, .. }, _)) = numbered.first() else { refuse!("name the shards' folders") };
    if let Some(number) = (1..=of).find(|&number| numbered.iter().all(|(shard, _)| shard.number != number)) {
        refuse!("shard {number}/{of} is missing");
    }
    numbered.sort_by_key(|(shard, _)| shard.number);
    Ok(numbered.into_iter().map(|(_, archive)| archive).collect())
}
