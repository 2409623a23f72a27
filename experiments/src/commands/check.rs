//! Shows a scenario as it was understood.

mod sheet;
mod stage;
mod text;
pub(super) mod unit;
mod wording;

use beleaguer_scenario::Scenario;

use self::sheet::Sheet;
use crate::failure::{Failure, Result};
use crate::{load, output};

#[derive(clap::Args)]
pub(crate) struct Args {
    /// A scenario file, the name of a bundled scenario, or a file that holds only rules
    scenario: String,
    /// Print one JSON document
    #[arg(long)]
    json: bool,
}

pub(crate) fn run(args: Args) -> Result {
    if let Some(duel) = Scenario::trying_rules(&args.scenario).map_err(Failure::bad_input)? {
        let rules = Sheet::of(&duel).own_rules;
        return if args.json {
            output::json(&serde_json::json!({ "own_rules": rules }))
        } else {
            output::print(text::rules(&rules))
        };
    }
    let sheet = Sheet::of(&load::scenario(&args.scenario)?);
    if args.json { output::json(&sheet) } else { output::print(text::render(&sheet)) }
}
