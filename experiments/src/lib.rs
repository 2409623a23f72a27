//! The commands of the `beleaguer` program, as a library.
//!
//! Each command reads its flags, calls the engine's crates and prints the result. The work is done in those crates.

mod commands;
mod failure;
mod flags;
mod interrupt;
mod load;
mod output;
mod progress;
mod solving;
mod standings;

use std::ffi::OsString;

use beleaguer_arena::Error;
use beleaguer_runs::cluster::Cluster;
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
/// 0 for success, 2 for bad input, 130 after Ctrl-C, and 1 for any other failure.
pub fn run(arguments: impl IntoIterator<Item = impl Into<OsString> + Clone>) -> u8 {
    let advice = "--dask needs the command that the Python package installs: pip install \"./crates/python[dask]\"";
    run_with(arguments, &|_| Err(Error::BadInput(advice.into())))
}

/// Reaches the cluster that `--dask` names.
#[doc(hidden)]
pub type Connect<'a> = &'a dyn Fn(&str) -> Result<Box<dyn Cluster>, Error>;

/// Like [`run`], for the Python package, which can reach a cluster.
#[doc(hidden)]
pub fn run_with(arguments: impl IntoIterator<Item = impl Into<OsString> + Clone>, connect: Connect) -> u8 {
    match Cli::try_parse_from(arguments) {
        Ok(cli) => cli.command.run(connect).map_or_else(Failure::report, |()| 0),
        // It may quote a file that an argument names.
        Err(mistake) if mistake.use_stderr() => {
            output::aside(mistake.render().to_string().trim_end());
            failure::BAD_INPUT
        }
        Err(help) => {
            // With nobody to read it, the status is all that can be given.
            let _ = help.print();
            0
        }
    }
}
