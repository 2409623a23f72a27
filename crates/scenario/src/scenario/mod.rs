//! A whole scenario: found, read and built.

mod build;
mod document;
mod fingerprint;
mod first_release;
mod ground;
mod naming;
mod now;
mod placement;
mod reserves;
mod roster;
mod settings;
mod shelves;
mod sitting;
mod start;
mod tuning;
mod way_out;

use std::collections::HashMap;
use std::fmt;
use std::path::{Path, PathBuf};

use beleaguer_state::setup::Class;
use beleaguer_state::{Encounter, Now, NowError, SideId, UnitSet};

pub(crate) use self::build::KEYS as TOP_KEYS;
pub(crate) use self::document::{Document, stem};
pub(crate) use self::roster::SIDE_KEYS;
pub use self::sitting::Sitting;
use beleaguer_input::quoted;
use beleaguer_input::{Error, ErrorKind, Place};
use beleaguer_input::{Node, Table, names};

/// The `survival` of a character at the table, unless its side gives one.
const CHARACTER_SURVIVAL: f32 = 0.25;

/// The names of the bundled scenarios.
pub fn bundled() -> impl Iterator<Item = &'static str> {
    beleaguer_data::SCENARIOS.iter().map(|file| file.name)
}

/// A checked fight, with what its file said about it.
pub struct Scenario {
    encounter: Encounter,
    sitting: Sitting,
    map_file: Option<PathBuf>,
    description: Option<String>,
    warnings: Vec<String>,
    source: String,
    /// Its tree, with the contents of any files that it names.
    whole: Table,
    names_files: bool,
    /// The `book` key that has the bundled definitions which it needs.
    used_books: Node,
    crowded_marks: Vec<roster::CrowdedMark>,
    own_keys: Vec<String>,
    unit_defaults: HashMap<String, Vec<&'static str>>,
}

impl Scenario {
    /// Loads a file or, if there is none of that name, a bundled scenario.
    ///
    /// Paths inside a file are relative to its folder.
    pub fn load(name_or_path: &str) -> Result<Self, Error> {
        Document::open(name_or_path, Path::new(""), &Place::file(name_or_path))?.build()
    }

    /// A bundled scenario, even if there is a file of its name.
    pub fn bundled(name: &str) -> Result<Self, Error> {
        match beleaguer_data::SCENARIOS.iter().find(|file| names::same(file.name, name)) {
            Some(file) => Self::parse(file.text, file.name),
            None => Err(Place::file(name).error(ErrorKind::UnknownName, names::unknown("scenario", name, bundled()))),
        }
    }

    /// Reads a scenario's text. `name` stands for the file in messages, and names a scenario that has no `name` key.
    ///
    /// Paths inside the text are relative to the working directory.
    pub fn parse(text: &str, name: &str) -> Result<Self, Error> {
        Document::parse(text, name)?.build()
    }

    /// The fight.
    pub fn encounter(&self) -> &Encounter {
        &self.encounter
    }

    /// The same fight as people play it: characters value their lives, unless their side has a `survival` key.
    pub fn valuing_lives(mut self) -> Self {
        let mut characters = UnitSet::NONE;
        for (side, keys) in self.encounter.sides().zip(self.whole.items("side")) {
            if keys.table().is_ok_and(|keys| keys.get("survival").is_none()) {
                let members = self.encounter.members(side);
                characters |= members.filter(|unit| self.encounter.creature(unit).class != Class::Monster);
            }
        }
        self.encounter = self.encounter.with_survival(characters, CHARACTER_SURVIVAL);
        self
    }

    /// Its `name` key, or else its file's name.
    pub fn name(&self) -> &str {
        &self.encounter.setup().name
    }

    /// The side of this name, in any spelling, or of this number from 1.
    pub fn side(&self, name: &str) -> Result<SideId, Error> {
        let (mut sides, name_of) = (self.encounter.sides(), |side| self.encounter.side(side).name.as_str());
        let numbered = || self.encounter.sides().nth(name.trim().parse::<usize>().ok()?.checked_sub(1)?);
        sides.find(|&side| names::same(name_of(side), name)).or_else(numbered).ok_or_else(|| {
            let cause = names::unknown("side", name, self.encounter.sides().map(name_of));
            Place::file(self.name()).error(ErrorKind::UnknownName, cause)
        })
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

    /// A text that gives the same scenario under any file name and in any folder: it has the scenario's name, and
    /// the contents of its map file and bestiaries.
    pub fn standalone(&self) -> String {
        self.named(if self.is_rewritten() { self.whole.to_toml() } else { self.source.clone() })
    }

    /// Like [`Scenario::standalone`], but with every bundled definition that it uses too, as `[[book]]`s. No later
    /// change to the bundled data can alter this fight.
    pub fn resolved(&self) -> String {
        let mut whole = self.whole.clone();
        whole.set("book", self.used_books.value.clone());
        self.named(whole.to_toml())
    }

    /// Like [`Scenario::standalone`], but starting from this position of its encounter.
    pub fn standalone_at(&self, now: &Now) -> Result<String, NowError> {
        Ok(format!("{}\n\n{}", self.standalone_start().trim_end(), now::write(&self.encounter, now)?))
    }

    /// Like [`Scenario::standalone`], but without any `[now]` or `[play]` table.
    pub fn standalone_start(&self) -> String {
        let mut start = self.whole.clone();
        ["now", "play"].into_iter().for_each(|key| start.remove(key));
        let is_rewritten = self.is_rewritten() || start.fields.len() < self.whole.fields.len();
        self.named(if is_rewritten { start.to_toml() } else { self.source.clone() })
    }

    /// A saved game: a text that starts from this position, and says how it was played.
    pub fn saved(&self, now: &Now, sitting: &Sitting) -> Result<String, NowError> {
        Ok(format!("{}\n\n{}", self.standalone_at(now)?.trim_end(), sitting.write(&self.encounter)))
    }

    /// Its `[play]` table.
    pub fn sitting(&self) -> &Sitting {
        &self.sitting
    }

    /// The file that its map was read from, if any was.
    pub fn map_file(&self) -> Option<&Path> {
        self.map_file.as_deref()
    }

    /// Its `[now]` table as it was understood, if it has one.
    pub fn now_as_read(&self) -> Option<String> {
        now::write(&self.encounter, self.encounter.now()?).ok()
    }

    /// Whether its own text, comments and all, cannot be handed on.
    fn is_rewritten(&self) -> bool {
        self.names_files || self.source.is_empty()
    }

    fn named(&self, text: String) -> String {
        if self.is_default("name") { format!("name = {}\n{text}", quoted(self.name())) } else { text }
    }

    /// A hash of what is played, the same in every run and on every machine.
    ///
    /// It follows the map and the creatures wherever they were defined, and not the scenario's name, comments or layout.
    pub fn fingerprint(&self) -> u64 {
        fingerprint::of(&self.encounter)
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
