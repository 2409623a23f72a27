//! Scenarios and positions that come as JSON.

use beleaguer_scenario::Scenario;
use serde_json::{Map, Value, json};

/// From a bundled name, a scenario file's text, or the same keys as an object.
pub fn read(scenario: &Value) -> Result<Scenario, String> {
    match scenario {
        Value::String(text) if text.contains('=') => Scenario::parse(text, "scenario").map_err(|it| it.to_string()),
        Value::String(name) => Scenario::bundled(name).map_err(|it| it.into_cause()),
        Value::Object(_) => parse(&toml_of(scenario)?),
        other => Err(format!("`scenario` is a bundled name, a file's text or an object; not {other}")),
    }
}

pub(crate) fn starting_at(fight: &Scenario, now: Map<String, Value>) -> Result<Scenario, String> {
    parse(&format!("{}\n{}", fight.standalone_start(), toml_of(&json!({ "now": now }))?))
}

/// The lines of a text that its user never saw would tell nothing.
fn parse(text: &str) -> Result<Scenario, String> {
    Scenario::parse(text, "scenario").map_err(|it| it.into_cause())
}

/// An object as TOML. A key that is null is left out.
fn toml_of(object: &Value) -> Result<String, String> {
    toml::to_string(&without_nulls(object))
        .map_err(|cause| format!("a list may not hold null, or so large a number: {cause}"))
}

fn without_nulls(value: &Value) -> Value {
    match value {
        Value::Object(keys) => {
            keys.iter().filter(|(_, it)| !it.is_null()).map(|(key, it)| (key.clone(), without_nulls(it))).collect()
        }
        Value::Array(items) => items.iter().map(without_nulls).collect(),
        other => other.clone(),
    }
}
