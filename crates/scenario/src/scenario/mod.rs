//! A whole scenario: found, read and built.

mod build;
mod fingerprint;
mod ground;
mod naming;
mod placement;
mod roster;
mod settings;

use std::collections::HashMap;
use std::fmt;
use std::path::Path;

use beleaguer_state::Encounter;

use crate::error::{Error, ErrorKind, Place};
use crate::input::{self, names, text};

/// The names of the bundled scenarios.
pub fn bundled() -> impl Iterator<Item = &'static str> {
    beleaguer_data::SCENARIOS.iter().map(|file| file.name)
}

/// A checked fight, with what its file said about it.
pub struct Scenario {
    encounter: Encounter,
    description: Option<String>,
    warnings: Vec<String>,
    source: String,
    own_keys: Vec<String>,
    unit_defaults: HashMap<String, Vec<&'static str>>,
}

impl Scenario {
    /// Loads a file or, if there is none of that name, a bundled scenario.
    ///
    /// Paths inside a file are relative to its folder.
    pub fn load(name_or_path: &str) -> Result<Self, Error> {
        let (path, place) = (Path::new(name_or_path), Place::file(name_or_path));
        let namesake = beleaguer_data::SCENARIOS.iter().find(|file| names::same(file.name, name_or_path));
        if let Some(file) = namesake.filter(|_| !path.is_file()) {
            return Self::parse(file.text, file.name);
        }
        if path.try_exists().is_ok_and(|exists| !exists) {
            let unknown = names::unknown("scenario", name_or_path, bundled());
            return Err(place.error(ErrorKind::UnknownName, format!("no such file, and an {unknown}")));
        }
        Self::from_source(text::read(path, &place)?, name_or_path, path.parent().unwrap_or(Path::new("")))
    }

    /// Reads a scenario's text. `name` stands for the file in messages, and names a scenario that has no `name` key.
    ///
    /// Paths inside the text are relative to the working directory.
    pub fn parse(text: &str, name: &str) -> Result<Self, Error> {
        Self::from_source(text::tidy(text, &Place::file(name))?, name, Path::new(""))
    }

    fn from_source(source: String, file: &str, folder: &Path) -> Result<Self, Error> {
        let tree = input::parse(&source, &Place::file(file))?;
        let path = Path::new(file);
        let is_toml = path.extension().is_some_and(|extension| extension.eq_ignore_ascii_case("toml"));
        let name = if is_toml { path.file_stem() } else { path.file_name() };
        let name = name.map_or("scenario".into(), |name| name.to_string_lossy());
        Ok(Self { source, ..build::build(&tree, &name, folder)? })
    }

    /// The fight.
    pub fn encounter(&self) -> &Encounter {
        &self.encounter
    }

    /// Its `name` key, or else its file's name.
    pub fn name(&self) -> &str {
        &self.encounter.setup().name
    }

    /// Its `description` key.
    pub fn description(&self) -> Option<&str> {
        self.description.as_deref()
    }

    /// Doubts about the input, each with its file and line.
    pub fn warnings(&self) -> &[String] {
        &self.warnings
    }

    /// The scenario's text, in UTF-8 with plain line ends.
    pub fn source(&self) -> &str {
        &self.source
    }

    /// A hash of what is played, the same in every run and on every machine.
    ///
    /// It follows the map and the creatures wherever they were defined, and not the scenario's name, comments or layout.
    pub fn fingerprint(&self) -> u64 {
        fingerprint::of(self.encounter.setup())
    }

    /// Whether the file left a top-level key, such as `max_rounds`, or an option, such as `morale`, to its default.
    pub fn is_default(&self, key: &str) -> bool {
        !self.own_keys.iter().any(|own| names::same(own, key))
    }

    /// The keys, such as `hp` and `attacks`, that the unit or mount of this name took from its class or the defaults.
    pub fn defaults_of(&self, unit: &str) -> &[&'static str] {
        self.unit_defaults.get(unit).map_or(&[], Vec::as_slice)
    }
}

impl fmt::Debug for Scenario {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Scenario").field("name", &self.name()).finish_non_exhaustive()
    }
}
