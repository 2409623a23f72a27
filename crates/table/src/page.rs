//! The HTML around the board. The scripts build all that is in it.

use beleaguer_arena::Briefing;
use beleaguer_protocol::view;
use beleaguer_scenario::Scenario;
use beleaguer_state::setup::Condition;
use maud::{DOCTYPE, PreEscaped, html};
use serde_json::{Map, Value, json};

macro_rules! scripts {
    ($($name:literal),+) => { [$(include_str!(concat!("../web/", $name, ".js"))),+] };
}

/// Each comes after those that it imports.
const BOARD: [&str; 6] = scripts!("dom", "ground", "lens", "board", "layout", "panels");
const REPLAY: [&str; 1] = scripts!("replay");
const TABLE: [&str; 10] =
    scripts!("hands", "counter", "picture", "advice", "settings", "choices", "staging", "stepper", "desk", "served");

/// What the scripts need to know of a fight.
pub(crate) fn briefing(scenario: &Scenario, title: &str) -> Value {
    let briefing = Briefing::new(scenario);
    let maneuvers = briefing.maneuvers.iter().map(|it| (it.name.as_str(), it.summary.as_str()));
    let help = maneuvers.chain(Condition::ALL.iter().map(|it| (it.name(), it.summary())));
    json!({
        "title": title,
        "rules": briefing.rules_in_force,
        "notes": Vec::from_iter(std::iter::once(&briefing.description).chain(&briefing.notes)),
        "fight": view::fight(scenario.encounter()),
        "help": Map::from_iter(help.map(|(name, text)| (name.into(), json!(text)))),
    })
}

pub(crate) fn of_table(scenario: &Scenario) -> String {
    render(scenario.name(), &briefing(scenario, scenario.name()), &TABLE)
}

pub(crate) fn of_replay(scenario: &Scenario, title: &str, replay: Value) -> String {
    let mut data = briefing(scenario, title);
    data["replay"] = replay;
    render(title, &data, &REPLAY)
}

fn render(title: &str, data: &Value, scripts: &[&str]) -> String {
    let page = html! {
        (DOCTYPE)
        html lang="en" {
            head {
                meta charset="utf-8";
                meta name="viewport" content="width=device-width, initial-scale=1";
                title { "Beleaguer: " (title) }
                style { (PreEscaped(include_str!("../web/style.css"))) }
            }
            body {
                div #fight {}
                // No name can close the element, or open a comment in it.
                script #data type="application/json" { (PreEscaped(data.to_string().replace('<', "\\u003c"))) }
                script type="module" { @for script in BOARD.iter().chain(scripts) { (PreEscaped(joined(script))) } }
            }
        }
    };
    page.into_string()
}

/// A module's text, to stand in one with those that it imports. Each `import` is on one line.
fn joined(script: &str) -> String {
    let kept = script.lines().filter(|line| !line.starts_with("import "));
    kept.map(|line| format!("{}\n", line.strip_prefix("export ").unwrap_or(line))).collect()
}
