//! The result folder: which files it has, who may write to it, and how they are replaced whole.

use std::fs::{self, File, TryLockError};
use std::io::{self, BufWriter, ErrorKind, Write};
use std::path::{Path, PathBuf};

use serde::{Deserialize, Serialize};

use super::plan::Plan;
use crate::error::refuse;
use crate::{Error, FORMAT};

pub(super) const PLAN: &str = "run.json";
pub(super) const GAMES: &str = "games.jsonl";
pub(super) const PROGRESS: &str = "progress.json";
pub(super) const SUMMARY: &str = "summary.json";
pub(super) const USAGE: &str = "usage.csv";
/// Where a file is written before it takes its real name.
const DRAFT: &str = ".draft";

/// A folder that is new or holds this tournament, and that no other run is writing to.
pub(super) struct Folder {
    pub(super) path: PathBuf,
    /// Open for reading and appending. The lock is on this file, and goes when the process does.
    pub(super) games: File,
}

impl Folder {
    pub(super) fn claim(path: &Path, plan: &Plan) -> Result<Self, Error> {
        check(path, plan)?;
        let open = || File::options().read(true).append(true).create(true).open(path.join(GAMES));
        let games = fs::create_dir_all(path).and_then(|()| open()).map_err(|cause| unusable(path, &cause))?;
        // A file system without locks is no reason to refuse.
        if let Err(TryLockError::WouldBlock) = games.try_lock() {
            refuse!("another run is writing to {}. Wait for it, or choose another --out", path.display());
        }
        // Another run may have come and gone since the first look.
        check(path, plan)?;
        Ok(Self { path: path.to_owned(), games })
    }

    /// A reader, or a run after a crash, finds the old file or the new one and never a part.
    pub(super) fn replace(
        &self,
        name: &str,
        write: impl FnOnce(&mut BufWriter<File>) -> io::Result<()>,
    ) -> Result<(), Error> {
        let (draft, path) = (self.path.join(DRAFT), self.path.join(name));
        let attempt = || {
            let mut out = BufWriter::new(File::create(&draft)?);
            write(&mut out)?;
            out.into_inner()?.sync_data()?;
            fs::rename(&draft, &path)
        };
        attempt().map_err(Error::file(&path))
    }

    pub(super) fn replace_json(&self, name: &str, contents: &impl Serialize) -> Result<(), Error> {
        self.replace(name, |out| {
            serde_json::to_writer_pretty(&mut *out, contents)?;
            writeln!(out)
        })
    }
}

/// Makes the folder `tournament-N` in `parent`, numbered after all those that are there.
pub(super) fn fresh(parent: &Path) -> Result<PathBuf, Error> {
    let number = |entry: fs::DirEntry| entry.file_name().to_str()?.strip_prefix("tournament-")?.parse::<u32>().ok();
    let attempt = || {
        fs::create_dir_all(parent)?;
        let mut last = u64::from(fs::read_dir(parent)?.flatten().filter_map(number).max().unwrap_or(0));
        loop {
            last += 1;
            let path = parent.join(format!("tournament-{last:03}"));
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

fn check(path: &Path, plan: &Plan) -> Result<(), Error> {
    #[derive(Deserialize)]
    struct Versioned {
        format: u32,
    }

    let text = match fs::read(path.join(PLAN)) {
        Ok(text) => text,
        Err(error) if error.kind() == ErrorKind::NotFound => return check_unused(path),
        Err(error) => return Err(unusable(path, &error)),
    };
    let conflict = match (serde_json::from_slice(&text), serde_json::from_slice(&text)) {
        (Ok(Versioned { format }), _) if format != FORMAT => Some(format!("its format is {format}, not {FORMAT}")),
        (_, Ok(earlier)) => plan.conflict(&earlier),
        (_, Err(cause)) => Some(format!("its {PLAN} cannot be read ({cause})")),
    };
    if let Some(conflict) = conflict {
        refuse!("{} holds a different tournament: {conflict}. Choose another --out", path.display());
    }
    Ok(())
}

fn check_unused(path: &Path) -> Result<(), Error> {
    let Ok(entries) = fs::read_dir(path) else { return Ok(()) };
    // What a run leaves if it is killed before it has written its plan.
    let is_leftover = |entry: &fs::DirEntry| {
        entry.file_name() == DRAFT || entry.file_name() == GAMES && entry.metadata().is_ok_and(|file| file.len() == 0)
    };
    if entries.flatten().any(|entry| !is_leftover(&entry)) {
        refuse!("{} has files in it, but no tournament ({PLAN}). Choose a new or empty --out", path.display());
    }
    Ok(())
}
