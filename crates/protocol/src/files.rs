//! What a command's files hold, so that a folder can tell one version of a program from the next.

use std::collections::BTreeMap;
use std::fs::File;
use std::io;
use std::path::Path;

use serde::{Deserialize, Serialize};
use xxhash_rust::xxh3::Xxh3;

/// Hashes of the files that a command names.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Files {
    /// The program's name and hash, if it is found on the `PATH`.
    installed: Option<(String, String)>,
    /// By path, as the command gives it.
    named: BTreeMap<String, String>,
}

impl Files {
    /// Those of a command with these words, as they are now.
    pub fn of(words: &[String]) -> Self {
        // A path may also stand in `--key=PATH`, or in the command of `sh -c`.
        let values = words.iter().filter_map(|word| Some(word.split_once('=')?.1.to_owned()));
        let inner_words = words.iter().filter_map(|word| shlex::split(word)).flatten();
        let paths = words.iter().cloned().chain(values).chain(inner_words);
        let named: BTreeMap<_, _> = paths.filter_map(|path| Some((path.clone(), hash(Path::new(&path))?))).collect();
        let program = words.first().filter(|program| !named.contains_key(*program));
        let installed = program.and_then(|name| Some((name.clone(), hash(&which::which(name).ok()?)?)));
        Self { installed, named }
    }

    /// A file that is no longer as it was. One that has appeared since, such as a log, is no change.
    pub fn changed_since<'a>(&self, earlier: &'a Self) -> Option<&'a str> {
        let named = earlier.named.iter().find(|&(path, hash)| self.named.get(path) != Some(hash));
        let installed = earlier.installed.as_ref().filter(|_| self.installed != earlier.installed);
        named.map(|(path, _)| path).or(installed.map(|(name, _)| name)).map(String::as_str)
    }

    /// All but an installed program that runs other files, such as `python3`, since each machine has its own build.
    pub fn on_any_machine(&self) -> Self {
        Self { installed: self.installed.clone().filter(|_| self.named.is_empty()), named: self.named.clone() }
    }
}

fn hash(path: &Path) -> Option<String> {
    // Reading a pipe or a device might never end.
    if !path.is_file() {
        return None;
    }
    let mut hasher = Xxh3::new();
    io::copy(&mut File::open(path).ok()?, &mut hasher).ok()?;
    Some(format!("{:016x}", hasher.digest()))
}
