//! A result folder: who may write to it, and how its files are replaced whole.

use std::borrow::Cow;
use std::fs::{self, File, TryLockError};
use std::io::{self, BufWriter, ErrorKind, Write};
use std::path::{Path, PathBuf};

use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};

use crate::Error;
use crate::refuse;

/// Where result folders go unless one is named.
const RESULTS: &str = "results";
/// Where a file is written before it takes its real name.
const DRAFT: &str = ".draft";
/// It holds nothing, since on Windows a locked file cannot be read through another handle.
const LOCK: &str = ".lock";

/// What a folder is for. It is stored there, so that only the same work can go on in it.
pub trait Purpose: Serialize + DeserializeOwned {
    /// Such as "tournament".
    const NOUN: &str;
    /// The latest version of its file. All earlier ones are read too.
    const FORMAT: u32;
    /// The file that holds it.
    const FILE: &str;
    /// The file that results are appended to.
    const LINES: &str;

    /// What keeps it from going on with the results of an earlier one.
    fn conflict(&self, earlier: &Self) -> Option<String>;
}

/// A folder that is new or holds the same work, and that no other run is writing to.
pub struct Folder {
    /// Where it is.
    pub path: PathBuf,
    /// Open for reading and appending.
    pub lines: File,
    /// Locked for as long as it is open, and so never after the process has gone.
    _lock: File,
}

impl Folder {
    /// With no path, it makes a fresh one.
    pub fn claim<P: Purpose>(path: Option<&Path>, purpose: &P) -> Result<Self, Error> {
        let path = &path.map_or_else(|| fresh(Path::new(RESULTS), P::NOUN), |path| Ok(path.to_owned()))?;
        check(path, purpose)?;
        let open = |name| File::options().read(true).append(true).create(true).open(path.join(name));
        let lock = fs::create_dir_all(path).and_then(|()| open(LOCK)).map_err(|cause| unusable(path, &cause))?;
        // A file system without locks is no reason to refuse.
        if let Err(TryLockError::WouldBlock) = lock.try_lock() {
            refuse!("another run is writing to {}. Wait for it, or choose another --out", path.display());
        }
        // Another run may have come and gone since the first look.
        check(path, purpose)?;
        let lines = open(P::LINES).map_err(|cause| unusable(path, &cause))?;
        Ok(Self { path: path.to_owned(), lines, _lock: lock })
    }

    /// Records its purpose, and keeps only so many bytes of its lines. All that can be refused must have been.
    pub fn begin<P: Purpose>(&self, purpose: &P, kept_bytes: u64) -> Result<(), Error> {
        self.replace_json(P::FILE, purpose)?;
        let lines = self.path.join(P::LINES);
        // Not through the appending handle, which on Windows may not shorten a file.
        File::options().write(true).open(&lines).and_then(|file| file.set_len(kept_bytes)).map_err(Error::file(&lines))
    }

    /// Writes one of its files whole, as [`replace_file`] does.
    pub fn replace(&self, name: &str, write: impl FnOnce(&mut BufWriter<File>) -> io::Result<()>) -> Result<(), Error> {
        let path = self.path.join(name);
        replace_file(&path, write).map_err(Error::file(&path))
    }

    /// The same, for a JSON document.
    pub fn replace_json(&self, name: &str, contents: &impl Serialize) -> Result<(), Error> {
        self.replace(name, |out| {
            serde_json::to_writer_pretty(&mut *out, contents)?;
            writeln!(out)
        })
    }
}

/// Writes a file so that a reader, or a run after a crash or a full disk, finds the old one or the new one and never a part.
pub fn replace_file(path: &Path, write: impl FnOnce(&mut BufWriter<File>) -> io::Result<()>) -> io::Result<()> {
    let draft = path.with_file_name(DRAFT);
    // A draft that was left behind may be a link to any file.
    let _ = fs::remove_file(&draft);
    let attempt = || {
        let mut out = BufWriter::new(File::create_new(&draft)?);
        write(&mut out)?;
        out.into_inner()?.sync_data()?;
        fs::rename(&draft, path)
    };
    attempt().inspect_err(|_| _ = fs::remove_file(&draft))
}

/// Makes sure of an empty folder for work that cannot be resumed. With no path, it makes a fresh one named by the noun.
pub fn empty_folder(path: Option<&Path>, noun: &str) -> Result<PathBuf, Error> {
    let Some(path) = path else { return fresh(Path::new(RESULTS), noun) };
    let mut entries =
        fs::create_dir_all(path).and_then(|()| fs::read_dir(path)).map_err(|cause| unusable(path, &cause))?;
    if entries.next().is_some() {
        refuse!("{} has files in it. Choose a new or empty --out", path.display());
    }
    Ok(path.to_owned())
}

/// Makes a folder such as `tournament-001` in `parent`, numbered after all those that are there.
fn fresh(parent: &Path, noun: &str) -> Result<PathBuf, Error> {
    let prefix = format!("{noun}-");
    let number = |entry: fs::DirEntry| entry.file_name().to_str()?.strip_prefix(&prefix)?.parse::<u32>().ok();
    let attempt = || {
        fs::create_dir_all(parent)?;
        let mut last = u64::from(fs::read_dir(parent)?.flatten().filter_map(number).max().unwrap_or(0));
        loop {
            last += 1;
            let path = parent.join(format!("{prefix}{last:03}"));
            match fs::create_dir(&path) {
                Err(error) if error.kind() == ErrorKind::AlreadyExists => {}
                made => return made.map(|()| path),
            }
        }
    };
    attempt().map_err(|cause| unusable(parent, &cause))
}

fn unusable(path: &Path, cause: &io::Error) -> Error {
    Error::BadInput(format!("cannot write results to {}: {cause}. Choose another --out", path.display()))
}

/// What an existing folder is for.
pub fn read_purpose<P: Purpose>(path: &Path) -> Result<P, Error> {
    match fs::read(path.join(P::FILE)).map(|text| parse(&text)) {
        Ok(Ok(purpose)) => Ok(purpose),
        Ok(Err(cause)) => refuse!("{} cannot be opened: {cause}", path.display()),
        Err(cause) => refuse!("{} is no {}'s folder: cannot read its {}: {cause}", path.display(), P::NOUN, P::FILE),
    }
}

fn parse<P: Purpose>(text: &[u8]) -> Result<P, String> {
    #[derive(Deserialize)]
    struct Versioned {
        format: u32,
    }

    match serde_json::from_slice(text) {
        Ok(Versioned { format }) if !(1..=P::FORMAT).contains(&format) => {
            Err(format!("its format is {format}, and this version reads none after {}", P::FORMAT))
        }
        _ => serde_json::from_slice(text).map_err(|cause| format!("its {} cannot be read ({cause})", P::FILE)),
    }
}

fn check<P: Purpose>(path: &Path, purpose: &P) -> Result<(), Error> {
    let text = match fs::read(path.join(P::FILE)) {
        Ok(text) => text,
        Err(error) if error.kind() == ErrorKind::NotFound => return check_unused::<P>(path),
        Err(error) => return Err(unusable(path, &error)),
    };
    if let Some(conflict) = parse(&text).map_or_else(Some, |earlier| purpose.conflict(&earlier)) {
        refuse!("{} holds a different {}: {conflict}. Choose another --out", path.display(), P::NOUN);
    }
    Ok(())
}

fn check_unused<P: Purpose>(path: &Path) -> Result<(), Error> {
    let Ok(entries) = fs::read_dir(path) else { return Ok(()) };
    // What a run leaves if it is killed before it has written its plan.
    let is_leftover = |entry: &fs::DirEntry| {
        entry.file_name() == DRAFT
            || entry.file_name() == LOCK
            || entry.file_name() == P::LINES && entry.metadata().is_ok_and(|file| file.len() == 0)
    };
    if entries.flatten().any(|entry| !is_leftover(&entry)) {
        refuse!("{} has files in it, but no {} ({}). Choose a new or empty --out", path.display(), P::NOUN, P::FILE);
    }
    Ok(())
}

/// Keeps a spreadsheet from running a name as a formula.
pub fn inert(name: &str) -> Cow<'_, str> {
    let is_formula = name.trim_start().starts_with(['=', '+', '-', '@']) && name.parse::<f64>().is_err();
    if is_formula { format!("'{name}").into() } else { name.into() }
}
