//! An agent's text, with the files that it names.

use std::collections::BTreeMap;
use std::fmt::Display;
use std::path::Path;
use std::str::FromStr;

use beleaguer_cards::Card;
use beleaguer_eval::Weights;
use beleaguer_input::{Place, text};
use beleaguer_learn::Knowledge;
use beleaguer_policy::Policy;
use serde::{Deserialize, Serialize};

use super::{AgentSpec, parse};
use crate::Error;

/// An agent's text, with the contents of the files that it names.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Recipe {
    text: String,
    /// Contents, by path. A file is read from the disk only if it is not here.
    files: BTreeMap<String, String>,
}

impl Recipe {
    pub(super) fn new(text: &str) -> Self {
        Self { text: text.into(), files: BTreeMap::new() }
    }

    /// For `learned` with a policy that is in no file.
    pub(super) fn learned(policy: &Policy) -> Self {
        let file = policy.file_with(&Weights::embedded());
        Self { text: "learned:weights=own".into(), files: [("own".into(), file)].into() }
    }

    /// Makes the agent.
    pub fn follow(mut self) -> Result<AgentSpec, Error> {
        let spec = parse::parse(&self.text.clone(), &mut self).map_err(Error::BadInput)?;
        Ok(AgentSpec { recipe: Some(self), ..spec })
    }

    pub(super) fn load<T: FromStr<Err: Display>>(&mut self, path: &str) -> Result<T, String> {
        if !self.files.contains_key(path) {
            let text = text::read(Path::new(path), &Place::file(path));
            let refusal =
                |cause: beleaguer_input::Error| cause.to_string().replace(&format!("{path}: cannot"), "cannot");
            self.files.insert(path.into(), text.map_err(refusal)?);
        }
        self.files[path].parse().map_err(|cause| format!("cannot read `{path}`: {cause}"))
    }
}

/// Reads a file that `beleaguer train` wrote.
///
/// # Errors
/// A message that names the file and the fault.
pub fn load_weights(path: &str) -> Result<Knowledge, Error> {
    Recipe::new("").load(path).map_err(Error::BadInput)
}

/// Reads a tactics card.
///
/// # Errors
/// A message that names the file and the fault.
pub fn load_card(path: &str) -> Result<Card, Error> {
    Recipe::new("").load(path).map_err(Error::BadInput)
}
