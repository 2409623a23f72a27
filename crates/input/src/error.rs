use std::fmt;
use std::sync::Arc;

/// What reading gives.
pub type Result<T, E = Error> = std::result::Result<T, E>;

/// Why a scenario could not be loaded. It displays as the file, the line, the cause and the nearest known name.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Error {
    kind: ErrorKind,
    place: Place,
    cause: String,
}

/// The kind of fault.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum ErrorKind {
    /// A file cannot be read.
    Unreadable,
    /// A file is not TOML.
    Syntax,
    /// A key that the format does not have.
    UnknownKey,
    /// A creature, spell, maneuver or other name that nothing defines.
    UnknownName,
    /// Something that has two readings.
    Ambiguous,
    /// Something too large.
    PastLimit,
    /// Something that this version does not read.
    Unsupported,
    /// Something missing, of the wrong type, or against the rules.
    Invalid,
}

impl Error {
    /// The kind of fault.
    pub fn kind(&self) -> ErrorKind {
        self.kind
    }

    /// The same, with the circumstances in brackets after the cause.
    pub fn noting(self, circumstances: &str) -> Self {
        Self { cause: format!("{} ({circumstances})", self.cause), ..self }
    }

    /// The cause alone.
    pub fn into_cause(self) -> String {
        self.cause
    }

    /// The file at fault.
    pub fn file(&self) -> &str {
        &self.place.file
    }

    /// The line at fault, from 1, unless it is the file as a whole.
    pub fn line(&self) -> Option<usize> {
        self.place.line
    }
}

impl fmt::Display for Error {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}: {}", self.place, self.cause)
    }
}

impl std::error::Error for Error {}

/// Where something was written.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Place {
    file: Arc<str>,
    line: Option<usize>,
}

impl Place {
    /// The file, without the line.
    pub fn path(&self) -> &str {
        &self.file
    }

    /// A whole file.
    pub fn file(name: &str) -> Self {
        Self { file: name.into(), line: None }
    }

    /// A line of the same file, from 1.
    pub fn at_line(&self, line: usize) -> Self {
        Self { file: self.file.clone(), line: Some(line) }
    }

    /// Its line; the first, for a whole file.
    pub fn line(&self) -> usize {
        self.line.unwrap_or(1)
    }

    /// So many lines later.
    pub fn lines_down(&self, lines: usize) -> Self {
        self.at_line(self.line() + lines)
    }

    /// A fault here.
    pub fn error(&self, kind: ErrorKind, cause: impl fmt::Display) -> Error {
        Error { kind, place: self.clone(), cause: cause.to_string() }
    }

    /// A fault of the commonest kind.
    pub fn invalid(&self, cause: impl fmt::Display) -> Error {
        self.error(ErrorKind::Invalid, cause)
    }

    /// A fault in this file's JSON, on the line where it was found.
    pub fn json_fault(&self, cause: &serde_json::Error) -> Error {
        let place = self.at_line(cause.line().max(1));
        if cause.to_string().starts_with("recursion") {
            return place.error(ErrorKind::PastLimit, "lists and objects are nested past the limit of 128");
        }
        place.error(ErrorKind::Syntax, format!("not valid JSON: {cause}"))
    }
}

impl fmt::Display for Place {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self.line {
            Some(line) => write!(f, "{}, line {line}", self.file),
            None => f.write_str(&self.file),
        }
    }
}

/// Doubts about input that is played all the same.
#[derive(Default)]
pub struct Warnings(Vec<String>);

impl Warnings {
    /// Adds one, unless it has been said.
    pub fn add(&mut self, place: &Place, cause: impl fmt::Display) {
        let warning = format!("{place}: {cause}");
        if !self.0.contains(&warning) {
            self.0.push(warning);
        }
    }

    /// Each with its file and line.
    pub fn into_vec(self) -> Vec<String> {
        self.0
    }
}
