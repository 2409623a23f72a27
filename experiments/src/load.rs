//! Scenarios, as every command loads them.

use beleaguer_scenario::Scenario;

use crate::failure::{Failure, Result};
use crate::output;

/// Loads a file or a bundled scenario, and prints any warnings.
pub(crate) fn scenario(name_or_path: &str) -> Result<Scenario> {
    let scenario = Scenario::load(name_or_path).map_err(Failure::bad_input)?;
    for warning in scenario.warnings() {
        output::aside(format_args!("warning: {warning}"));
    }
    Ok(scenario)
}
