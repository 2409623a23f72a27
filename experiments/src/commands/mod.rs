//! One file for each command: its flags as `Args`, and `run`.

mod completions;

use crate::failure::Result;

#[derive(clap::Subcommand)]
pub(crate) enum Command {
    /// Print a script that completes commands and flags in your shell
    Completions(completions::Args),
}

impl Command {
    pub(crate) fn run(self) -> Result {
        match self {
            Self::Completions(args) => completions::run(args),
        }
    }
}
