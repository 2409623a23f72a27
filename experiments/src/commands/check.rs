//! Shows a scenario as it was understood.

mod sheet;
mod stage;
mod text;
pub(super) mod unit;
mod wording;

use self::sheet::Sheet;
use crate::failure::Result;
use crate::{load, output};

#[derive(clap::Args)]
pub(crate) struct Args {
    /// A scenario file, or the name of a bundled scenario
    scenario: String,
    /// Print one JSON document
    #[arg(long)]
    json: bool,
}

pub(crate) fn run(args: Args) -> Result {
    let sheet = Sheet::of(&load::scenario(&args.scenario)?);
    if args.json { output::json(&sheet) } else { output::print(text::render(&sheet)) }
}
