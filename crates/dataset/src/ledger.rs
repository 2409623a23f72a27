//! Writes games down as they come, and picks up where an earlier run stopped.

use std::fs::File;
use std::io::{BufRead, BufReader, Write};
use std::path::{Path, PathBuf};

use beleaguer_protocol::Files;
use beleaguer_runs::folder::{self, Folder, Purpose};
use beleaguer_runs::{Error, refuse};
use beleaguer_spaces::{Generator, Source, Stage};
use serde::{Deserialize, Serialize};

use crate::game::Game;
use crate::{Dataset, FORMAT};

/// The contents of `data.json`: all that decides a game.
#[derive(Serialize, Deserialize)]
pub(crate) struct Manifest {
    format: u32,
    version: String,
    agent: String,
    against: Option<String>,
    /// Those of the opponent, if it is a program.
    files: Option<Files>,
    seed: u64,
    generator: Option<Generator>,
    scenarios: Vec<Listed>,
}

#[derive(PartialEq, Serialize, Deserialize)]
struct Listed {
    name: String,
    text: String,
}

impl Manifest {
    pub fn new(dataset: &Dataset) -> Self {
        let listed = |it: &Stage| Listed { name: it.scenario().name().into(), text: it.scenario().standalone() };
        let (generator, scenarios) = match &dataset.source {
            Source::List(stages) => (None, stages.iter().map(listed).collect()),
            Source::Generated(generator) => (Some(*generator), Vec::new()),
        };
        Self {
            format: FORMAT,
            version: env!("CARGO_PKG_VERSION").into(),
            agent: dataset.agent.to_string(),
            against: dataset.against.as_ref().map(ToString::to_string),
            files: dataset.against.as_ref().and_then(|agent| agent.files()),
            seed: dataset.seed,
            generator,
            scenarios,
        }
    }
}

impl Purpose for Manifest {
    const NOUN: &str = "dataset";
    const FORMAT: u32 = FORMAT;
    const FILE: &str = "data.json";
    const LINES: &str = "games.jsonl";

    fn conflict(&self, earlier: &Self) -> Option<String> {
        let facts = |it: &Self| {
            [
                ("it was made by version", it.version.clone()),
                ("its agent is", it.agent.clone()),
                ("its opponent is", it.against.clone().unwrap_or("the search itself".into())),
                ("its seed is", it.seed.to_string()),
            ]
        };
        let differs = facts(earlier).into_iter().zip(facts(self)).find(|(then, now)| then != now);
        let has_other_fights = self.generator != earlier.generator || self.scenarios != earlier.scenarios;
        let edited = self.files.as_ref().zip(earlier.files.as_ref()).and_then(|(now, then)| now.changed_since(then));
        (differs.map(|((what, then), (_, now))| format!("{what} {then}, not {now}")))
            .or(has_other_fights.then(|| "its scenarios differ".into()))
            .or(edited.map(|file| format!("an agent's file `{file}` has changed since")))
    }
}

pub(crate) struct Ledger {
    pub folder: Folder,
    /// How many are in it.
    pub games: u64,
}

impl Ledger {
    pub fn open(path: Option<&Path>, manifest: &Manifest) -> Result<Self, Error> {
        let mut ledger = Self { folder: Folder::claim(path, manifest)?, games: 0 };
        let mut games = 0;
        let whole_bytes = ledger.read(u64::MAX, |_| {
            games += 1;
            Ok(())
        })?;
        ledger.games = games;
        // What a program has written since the first run is no part of it.
        let first = folder::read_purpose::<Manifest>(&ledger.folder.path).ok();
        ledger.folder.begin(first.as_ref().unwrap_or(manifest), whole_bytes)?;
        Ok(ledger)
    }

    pub fn path(&self) -> PathBuf {
        self.folder.path.join(Manifest::LINES)
    }

    /// Visits up to so many games, and gives the length of their lines. A last line that was cut short is no game.
    pub fn read(&self, most: u64, mut visit: impl FnMut(Game) -> Result<(), Error>) -> Result<u64, Error> {
        let path = self.path();
        let mut reader = BufReader::new(File::open(&path).map_err(Error::file(&path))?);
        let (mut line, mut bytes) = (Vec::new(), 0);
        for number in 0..most {
            line.clear();
            reader.read_until(b'\n', &mut line).map_err(Error::file(&path))?;
            if !line.ends_with(b"\n") {
                break;
            }
            match serde_json::from_slice::<Game>(&line) {
                Ok(game) if game.format == FORMAT && game.game == number => visit(game)?,
                _ => return self.damaged(number),
            }
            bytes += line.len() as u64;
        }
        Ok(bytes)
    }

    pub fn damaged<T>(&self, game: u64) -> Result<T, Error> {
        let (path, line) = (self.path(), game + 1);
        refuse!(
            "{}:{line}: this is not game {game}. Delete the lines from there on, to play them again",
            path.display()
        )
    }

    pub fn add(&mut self, game: &Game) -> Result<(), Error> {
        let line = serde_json::to_string(game).map_err(Into::into);
        let written = line.and_then(|line| (&self.folder.lines).write_all((line + "\n").as_bytes()));
        self.games += 1;
        written.map_err(Error::file(&self.path()))
    }
}
