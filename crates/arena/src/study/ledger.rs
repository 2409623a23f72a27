//! Writes a study's trials down as they come, and picks up where an earlier run stopped.

use std::collections::HashMap;
use std::io::{BufRead, BufReader, Write};
use std::path::Path;

use beleaguer_scenario::study::Measure;
use beleaguer_state::Maneuver;
use serde::{Deserialize, Serialize};

use super::trial::{BATCHES, Trial};
use crate::error::refuse;
use crate::folder::{self, Folder, Purpose};
use crate::outside::Files;
use crate::stats::Batches;
use crate::{Error, FORMAT};

/// The contents of `study.json`: all that decides a trial's figures.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub(super) struct Plan {
    pub(super) format: u32,
    pub(super) version: String,
    pub(super) fingerprint: String,
    pub(super) measure: String,
    pub(super) method: String,
    pub(super) memory: u64,
    pub(super) agents: [String; 2],
    /// The agents that an axis gives the side.
    #[serde(default)]
    pub(super) varied: Vec<String>,
    /// The files of each of all those that is a program.
    #[serde(default)]
    pub(super) programs: Vec<Files>,
    pub(super) games: u64,
    pub(super) seed: u64,
}

impl Purpose for Plan {
    const NOUN: &str = "study";
    const FORMAT: u32 = FORMAT;
    const FILE: &str = "study.json";
    const LINES: &str = "trials.jsonl";

    fn conflict(&self, earlier: &Self) -> Option<String> {
        let facts = |plan: &Self| {
            [
                ("it was made by version", plan.version.clone()),
                ("its measure is", plan.measure.clone()),
                ("its method is", plan.method.clone()),
                ("its memory is", plan.memory.to_string()),
                ("its agents are", plan.agents.join(" against ")),
                ("its varied agents are", plan.varied.join(" ")),
                ("its games are", plan.games.to_string()),
                ("its seed is", plan.seed.to_string()),
            ]
        };
        let differs = facts(earlier).into_iter().zip(facts(self)).find(|(then, now)| then != now);
        let changed =
            (self.fingerprint != earlier.fingerprint).then(|| "its scenario or what it varies differs".into());
        let edited = self.programs.iter().zip(&earlier.programs).find_map(|(now, then)| now.changed_since(then));
        let edited = edited.map(|file| format!("an agent's file `{file}` has changed since"));
        differs.map(|((what, then), (_, now))| format!("{what} {then}, not {now}")).or(changed).or(edited)
    }
}

/// A cell, the maneuver that is taken away, and whether the trial is exact.
pub(super) type TrialKey = ([usize; 2], Option<Maneuver>, bool);

pub(super) struct Ledger {
    pub(super) folder: Folder,
    pub(super) trials: HashMap<TrialKey, Trial>,
}

impl Ledger {
    pub(super) fn open(path: Option<&Path>, plan: &Plan) -> Result<Self, Error> {
        let folder = Folder::claim(path, plan)?;
        let (path, mut trials) = (folder.path.join(Plan::LINES), HashMap::new());
        let (mut reader, mut line, mut kept_bytes) = (BufReader::new(&folder.lines), Vec::new(), 0);
        let mut number = 0;
        while reader.read_until(b'\n', &mut line).map_err(Error::file(&path))? > 0 && line.ends_with(b"\n") {
            number += 1;
            let Some(trial) = serde_json::from_slice(&line).ok().filter(|trial| is_sound(trial, plan)) else {
                refuse!("{}:{number}: this is not a trial. Delete the line to measure it again", path.display());
            };
            trials.insert(key(&trial), trial);
            kept_bytes += line.len() as u64;
            line.clear();
        }
        // What a program has written since the first run is no part of it.
        let first = folder::read_purpose::<Plan>(&folder.path).ok();
        folder.begin(first.as_ref().unwrap_or(plan), kept_bytes)?;
        Ok(Self { folder, trials })
    }

    pub(super) fn add(&mut self, trial: Trial) -> Result<(), Error> {
        let line = serde_json::to_string(&trial).map_err(Into::into);
        let written = line.and_then(|line| (&self.folder.lines).write_all((line + "\n").as_bytes()));
        written.map_err(Error::file(&self.folder.path.join(Plan::LINES)))?;
        self.trials.insert(key(&trial), trial);
        Ok(())
    }
}

fn key(trial: &Trial) -> TrialKey {
    (trial.cell, trial.without.as_deref().and_then(Maneuver::from_name), trial.games.is_none())
}

fn is_sound(trial: &Trial, plan: &Plan) -> bool {
    let batches = trial.batches.as_ref().map(Batches::len);
    trial.format == FORMAT
        && (trial.measures.len() == Measure::ALL.len()
            || trial.measures.len() == 1 && plan.measure == Measure::Score.name())
        && trial.without.as_deref().is_none_or(|name| Maneuver::from_name(name).is_some())
        && trial.games.is_none_or(|games| games == plan.games)
        && batches == trial.games.map(|games| games.min(BATCHES) as usize)
}
