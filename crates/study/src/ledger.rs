//! Writes a study's trials down as they come, and picks up where an earlier run stopped.

use std::collections::HashMap;
use std::io::{BufRead, BufReader, Write};
use std::path::Path;

use beleaguer_scenario::study::Measure;
use serde::{Deserialize, Serialize};

use crate::trial::{BATCHES, Trial};
use beleaguer_protocol::Files;
use beleaguer_runs::folder::{self, Folder, Purpose};
use beleaguer_runs::refuse;
use beleaguer_runs::{Error, FORMAT};
use beleaguer_stats::Batches;

/// The contents of `study.json`: all that decides a trial's figures.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub(crate) struct Manifest {
    pub(crate) format: u32,
    pub(crate) version: String,
    pub(crate) fingerprint: String,
    pub(crate) measure: String,
    pub(crate) method: String,
    pub(crate) memory: u64,
    pub(crate) agents: [String; 2],
    /// The agents that an axis gives the side.
    #[serde(default)]
    pub(crate) varied: Vec<String>,
    /// The files of each of all those that is a program.
    #[serde(default)]
    pub(crate) programs: Vec<Files>,
    #[serde(default)]
    pub(crate) adapt: u32,
    pub(crate) games: u64,
    pub(crate) seed: u64,
}

impl Purpose for Manifest {
    const NOUN: &str = "study";
    const FORMAT: u32 = FORMAT;
    const FILE: &str = "study.json";
    const LINES: &str = "trials.jsonl";

    fn conflict(&self, earlier: &Self) -> Option<String> {
        let facts = |manifest: &Self| {
            [
                ("it was made by version", manifest.version.clone()),
                ("its measure is", manifest.measure.clone()),
                ("its method is", manifest.method.clone()),
                ("its memory is", manifest.memory.to_string()),
                ("its agents are", manifest.agents.join(" against ")),
                ("its varied agents are", manifest.varied.join(" ")),
                ("its `adapt` is", manifest.adapt.to_string()),
                ("its games are", manifest.games.to_string()),
                ("its seed is", manifest.seed.to_string()),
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

/// By the cell, the maneuver that is taken away, and whether the trial is exact.
#[derive(Default)]
pub(crate) struct Trials(HashMap<([usize; 2], Option<String>, bool), Trial>);

impl Trials {
    pub fn get(&self, place: [usize; 2], without: Option<&str>, exact: bool) -> Option<&Trial> {
        self.0.get(&(place, without.map(String::from), exact))
    }

    pub fn has(&self, place: [usize; 2], without: Option<&str>, exact: bool) -> bool {
        self.get(place, without, exact).is_some()
    }

    pub fn count(&self) -> usize {
        self.0.len()
    }

    /// The adapted agents that have played, by their fingerprint.
    pub fn cast(&self) -> Option<&str> {
        self.0.values().find_map(|trial| trial.cast.as_deref())
    }

    fn add(&mut self, trial: Trial) {
        self.0.insert((trial.cell, trial.without.clone(), trial.games.is_none()), trial);
    }
}

pub(crate) struct Ledger {
    pub(crate) folder: Folder,
    pub(crate) trials: Trials,
}

impl Ledger {
    pub(crate) fn open(path: Option<&Path>, manifest: &Manifest) -> Result<Self, Error> {
        let folder = Folder::claim(path, manifest)?;
        let (path, mut trials) = (folder.path.join(Manifest::LINES), Trials::default());
        let (mut reader, mut line, mut kept_bytes) = (BufReader::new(&folder.lines), Vec::new(), 0);
        let mut number = 0;
        while reader.read_until(b'\n', &mut line).map_err(Error::file(&path))? > 0 && line.ends_with(b"\n") {
            number += 1;
            let Some(trial) = serde_json::from_slice(&line).ok().filter(|trial| is_sound(trial, manifest)) else {
                refuse!("{}:{number}: this is not a trial. Delete the line to measure it again", path.display());
            };
            trials.add(trial);
            kept_bytes += line.len() as u64;
            line.clear();
        }
        // What a program has written since the first run is no part of it.
        let first = folder::read_purpose::<Manifest>(&folder.path).ok();
        folder.begin(first.as_ref().unwrap_or(manifest), kept_bytes)?;
        Ok(Self { folder, trials })
    }

    pub(crate) fn add(&mut self, trial: Trial) -> Result<(), Error> {
        let line = serde_json::to_string(&trial).map_err(Into::into);
        let written = line.and_then(|line| (&self.folder.lines).write_all((line + "\n").as_bytes()));
        written.map_err(Error::file(&self.folder.path.join(Manifest::LINES)))?;
        self.trials.add(trial);
        Ok(())
    }
}

fn is_sound(trial: &Trial, manifest: &Manifest) -> bool {
    let batches = trial.batches.as_ref().map(Batches::count);
    trial.format == FORMAT
        && (trial.measures.len() == Measure::ALL.len()
            || trial.measures.len() == 1 && manifest.measure == Measure::Score.name())
        && trial.games.is_none_or(|games| games == manifest.games)
        && batches == trial.games.map(|games| games.min(BATCHES) as usize)
}
