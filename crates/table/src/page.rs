//! The HTML around the board.

use beleaguer_arena::Briefing;
use beleaguer_protocol::view;
use beleaguer_scenario::Scenario;
use beleaguer_state::setup::Condition;
use maud::{DOCTYPE, Markup, PreEscaped, html};
use serde_json::{Map, Value, json};

const BOARD_SCRIPTS: [&str; 3] =
    [include_str!("../web/dom.js"), include_str!("../web/board.js"), include_str!("../web/panels.js")];

pub(crate) struct Page<'a> {
    pub scenario: &'a Scenario,
    pub title: String,
    /// Beside the title, below the board, and at the top of the side panel.
    pub tools: Markup,
    pub controls: Markup,
    pub panel: Markup,
    /// What its scripts start from.
    pub data: Value,
    pub scripts: &'a [&'a str],
}

impl Page<'_> {
    pub fn render(mut self) -> String {
        let briefing = Briefing::new(self.scenario);
        let maneuvers = briefing.maneuvers.iter().map(|it| (it.name.as_str(), it.summary.as_str()));
        let help = maneuvers.chain(Condition::ALL.iter().map(|it| (it.name(), it.summary())));
        self.data["fight"] = view::fight(self.scenario.encounter());
        self.data["help"] = help.map(|(name, text)| (name.into(), json!(text))).collect::<Map<_, _>>().into();
        let page = html! {
            (DOCTYPE)
            html lang="en" {
                head {
                    meta charset="utf-8";
                    meta name="viewport" content="width=device-width, initial-scale=1";
                    title { "Beleaguer: " (self.title) }
                    style { (PreEscaped(include_str!("../web/style.css"))) }
                }
                body {
                    header {
                        div { h1 { (self.title) } p { "Rules: " (briefing.rules_in_force) } }
                        (self.tools)
                    }
                    main {
                        div.stage {
                            p #clock {}
                            svg #board role="img" aria-label="The map" {}
                            p #legend {}
                            (self.controls)
                        }
                        aside { (self.panel) }
                        div.records {
                            section { h2 { "Chance of winning" small { "a quick estimate" } } div #chances {} }
                            section { h2 { "Units" } div #roster {} }
                        }
                    }
                    footer { p { (briefing.description) } @for note in &briefing.notes { p { (note) } } }
                    // No name can close the element, or open a comment in it.
                    script #data type="application/json" { (PreEscaped(self.data.to_string().replace('<', "\\u003c"))) }
                    script type="module" { @for script in BOARD_SCRIPTS.iter().chain(self.scripts) { (PreEscaped(joined(script))) } }
                }
            }
        };
        page.into_string()
    }
}

pub(crate) fn of_table(scenario: &Scenario) -> String {
    let tools = html! {
        nav {
            button #mode-play { "Play" }
            button #mode-table { "Table mode" }
            button #undo { "Undo" }
            a #save.button href="/position.toml" download="position.toml" { "Save position" }
        }
    };
    let page = Page {
        scenario,
        title: scenario.name().into(),
        tools,
        controls: html! { p #notice role="alert" {} p #activity role="status" {} },
        panel: html! { section #choices {} section #advice hidden {} section #history { h2 { "What happened" } ol #log {} } },
        data: json!({}),
        scripts: &[
            include_str!("../web/advice.js"),
            include_str!("../web/choices.js"),
            include_str!("../web/staging.js"),
            include_str!("../web/play.js"),
        ],
    };
    page.render()
}

/// A module's text, to stand in one with those that it imports. Each `import` is on one line.
fn joined(script: &str) -> String {
    let kept = script.lines().filter(|line| !line.starts_with("import "));
    kept.map(|line| format!("{}\n", line.strip_prefix("export ").unwrap_or(line))).collect()
}
