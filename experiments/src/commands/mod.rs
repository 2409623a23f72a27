//! One file for each command: its flags as `Args`, and `run`.

mod check;
mod completions;
mod list;

use crate::failure::Result;

#[derive(clap::Subcommand)]
pub(crate) enum Command {
    /// Show a scenario as it is understood: its map, its units' final figures and its maneuvers
    Check(check::Args),
    /// List the bundled scenarios, monsters, maneuvers, classes, spells, items, traits or conditions
    List(list::Args),
    /// Print a script that completes commands and flags in your shell
    Completions(completions::Args),
}

impl Command {
    pub(crate) fn run(self) -> Result {
        match self {
            Self::Check(args) => check::run(args),
            Self::List(args) => list::run(args),
            Self::Completions(args) => completions::run(args),
        }
    }
}
