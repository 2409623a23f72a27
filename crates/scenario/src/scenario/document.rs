//! A scenario that has been found and parsed, and can still be changed before it is built.

use std::path::{Path, PathBuf};

use super::{Scenario, build, bundled};
use beleaguer_input::{self as input, Table, names, text};
use beleaguer_input::{ErrorKind, Place, Result};

#[derive(Clone, Debug)]
pub struct Document {
    top: Table,
    /// The name of a scenario that has no `name` key.
    name: String,
    /// Where the files that it names are looked for.
    folder: PathBuf,
    source: String,
}

impl Document {
    /// A file in `folder` or, if there is none of that name, a bundled scenario.
    pub fn open(name_or_path: &str, folder: &Path, named_at: &Place) -> Result<Self> {
        let path = folder.join(name_or_path);
        let namesake = beleaguer_data::SCENARIOS.iter().find(|file| names::same(file.name, name_or_path));
        if let Some(file) = namesake.filter(|_| !path.is_file()) {
            return Self::parse(file.text, file.name);
        }
        if path.try_exists().is_ok_and(|exists| !exists) {
            let unknown = names::unknown("scenario", name_or_path, bundled());
            return Err(named_at.error(ErrorKind::UnknownName, format!("no such file, and an {unknown}")));
        }
        Self::from_source(text::read(&path, named_at)?, &path, path.parent().unwrap_or(Path::new("")))
    }

    pub fn parse(text: &str, name: &str) -> Result<Self> {
        Self::from_source(text::tidy(text, &Place::file(name))?, Path::new(name), Path::new(""))
    }

    /// A scenario that is written inside another file.
    pub fn within(top: Table, file: &Path) -> Self {
        Self { top, name: stem(file), folder: file.parent().unwrap_or(Path::new("")).into(), source: String::new() }
    }

    fn from_source(source: String, file: &Path, folder: &Path) -> Result<Self> {
        Ok(Self { top: input::parse(&source, &text::place_of(file))?, name: stem(file), folder: folder.into(), source })
    }

    /// Its tree, to be changed. Its text then no longer tells what it is.
    pub fn edit(&mut self) -> &mut Table {
        self.source.clear();
        &mut self.top
    }

    pub fn build(self) -> Result<Scenario> {
        match build::build(&self.top, &self.name, &self.folder) {
            Ok(scenario) => Ok(Scenario { source: self.source, ..scenario }),
            Err(error) if self.top.get("now").is_some() && self.top.get("book").is_none() => {
                Scenario::of_old_position(self.clone(), &self.name).ok_or(error)
            }
            Err(error) => Err(error),
        }
    }
}

/// A file's name, without `.toml`.
pub fn stem(file: &Path) -> String {
    let is_toml = file.extension().is_some_and(|extension| extension.eq_ignore_ascii_case("toml"));
    let name = if is_toml { file.file_stem() } else { file.file_name() };
    name.map_or("scenario".into(), |name| name.to_string_lossy().into())
}
