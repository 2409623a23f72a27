//! The commands of the `beleaguer` program, as a library.
//!
//! Each command reads its flags, calls the engine's crates and prints the result. The work is done in those crates.

mod commands;
mod failure;
mod flags;
mod load;
mod output;
mod progress;
mod solving;

use std::ffi::OsString;

use clap::Parser;

use crate::failure::Failure;

/// A tactics engine for old-school tabletop fights
#[derive(Parser)]
#[command(name = "beleaguer", version, max_term_width = 110)]
struct Cli {
    #[command(subcommand)]
    command: commands::Command,
}

/// Runs a command line, whose first word is the program's name, and gives the exit status:
/// 0 for success, 2 for bad input, and 1 for any other failure.
pub fn run(arguments: impl IntoIterator<Item = impl Into<OsString> + Clone>) -> u8 {
    match Cli::try_parse_from(arguments) {
        Ok(cli) => cli.command.run().map_or_else(Failure::report, |()| 0),
        Err(message) => {
            // With nobody to read the message, the status is all that can be given.
            let _ = message.print();
            if message.use_stderr() { failure::BAD_INPUT } else { 0 }
        }
    }
}
