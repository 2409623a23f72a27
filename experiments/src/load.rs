//! Scenarios, as every command loads them.

use beleaguer_scenario::Scenario;
use beleaguer_state::SideId;

use crate::failure::{Failure, Result};
use crate::output;

/// Loads a file or a bundled scenario, and prints any warnings.
pub(crate) fn scenario(name_or_path: &str) -> Result<Scenario> {
    let scenario = Scenario::load(name_or_path).map_err(Failure::bad_input)?;
    output::warn(scenario.warnings());
    Ok(scenario)
}

/// The side of this name or number, or with none the last.
pub(crate) fn side(scenario: &Scenario, name: Option<&str>) -> Result<SideId> {
    let last = || Ok(scenario.encounter().sides().last().unwrap_or_default());
    name.map_or_else(last, |name| scenario.side(name).map_err(Failure::bad_input))
}
