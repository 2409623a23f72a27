//! A tournament's `report.html`.

pub(crate) mod frame;
mod tables;

use beleaguer_arena::Summary;
use maud::{Markup, html};

use self::frame::{Page, figure, tabs};
use crate::plots::{FEW_OFFERS, Plots};
use crate::remarks::remarks;
use crate::wording::{count, range, several};

pub(crate) fn page(summary: &Summary, plots: &Plots) -> String {
    let sections = vec![
        (
            "standings",
            "Standings",
            "Who is strongest?",
            html! {
                @for remark in remarks(summary) { p.remark { (remark) } }
                (figure(&plots.standings))
                (tables::standings(summary))
                p { (crate::remarks::HOW_TO_READ_STANDINGS) }
                @if let Some(suite) = &summary.suite { (tables::suite(suite)) }
            },
        ),
        (
            "head-to-head",
            "Head to head",
            "Who beats whom?",
            html! {
                (tabs("head-to-head", &plots.head_to_head))
                details { summary { "Every match-up, raw and luck-adjusted" } (tables::match_ups(summary)) }
            },
        ),
        ("games", "Games", "Games worth watching", highlights(summary)),
        (
            "usage",
            "Tactics by agent",
            "Which tactics does each agent use?",
            html! {
                p { "A maneuver counts only when it was on offer, so a rare one that is always taken shows as 100%. "
                    "The maneuvers are explained " a href="#maneuvers" { "below" } "." }
                (figure(&plots.usage_by_agent))
            },
        ),
        ("usage-by-scenario", "By scenario", "In which fights?", tabs("scenario", &plots.usage_by_scenario)),
        ("usage-by-round", "By round", "When in a fight?", tabs("round", &plots.usage_by_round)),
        ("usage-by-situation", "By situation", "In what situations?", tabs("situation", &plots.usage_by_situation)),
        (
            "scenarios",
            "Scenarios",
            "The scenarios",
            html! { (figure(&plots.score_by_scenario)) (tables::scenarios(summary)) },
        ),
        ("maneuvers", "Maneuvers", "The maneuvers", tables::maneuvers(summary)),
        ("method", "Method", "How to read this", method()),
    ];
    let facts = vec![
        ("Games", count(summary.games)),
        ("Agents", summary.agents.len().to_string()),
        ("Scenarios", summary.scenarios.len().to_string()),
        ("Each match-up", format!("{} a scenario", several(summary.games_each, "game"))),
        ("Rules", summary.rules.join(", ")),
        ("Seed", summary.seed.to_string()),
    ];
    let page = Page {
        title: summary.gauntlet.as_ref().map_or("Tournament report".into(), |name| format!("Gauntlet for {name}")),
        verdict: verdict(summary),
        facts,
        sections,
        files: "summary.json, usage.csv and games.jsonl",
    };
    page.render()
}

/// Where a game's replay is, from the report.
pub(crate) fn replay_path(game: u64) -> String {
    format!("replays/game-{game}.html")
}

fn highlights(summary: &Summary) -> Markup {
    html! {
        ul { @for it in &summary.highlights {
            li { a href=(replay_path(it.game)) { (it.why) } small { "Game " (it.game) ": " (it.agents.join(" v ")) ", in " (it.scenario) } }
        } }
        p { code { "beleaguer replay DIR --game N --out FILE" } " makes the same page for any other game." }
    }
}

/// The leader against the nearest rival that it met, and whether the games settle that.
fn verdict(summary: &Summary) -> Markup {
    let Some(top) = summary.head_to_head.pooled.first() else { return html! {} };
    let interval = top.figures.adjusted_interval;
    html! {
        strong { (top.agent) } " leads. Against " strong { (top.opponent) } " it scores "
        (format!("{:.3}", top.figures.adjusted)) " with luck taken out (95% interval " (range(interval)) "), "
        @if interval[0] > 0.5 {
            "which shows it to be the stronger of the two."
        } @else if interval[1] < 0.5 {
            "so it loses that match-up, and owes its lead to the others."
        } @else {
            "so these games do not separate the two."
        }
    }
}

fn method() -> Markup {
    html! {
        dl.method {
            dt { "Score" }
            dd { "1 for a win, 0.5 for a draw and 0 for a loss, averaged over the games." }
            dt { "Pairs" }
            dd { "Each fight is played twice on the same dice, with the sides swapped, so an uneven scenario favours "
                 "nobody. Intervals are at 95%, and count a pair as one observation." }
            dt { "Luck-adjusted" }
            dd { "At every roll, the change in a side's prospects beyond what was to be expected is luck, and is taken "
                 "off its score. A formula or playouts judge them. Luck averages zero, so this estimates the same score from fewer games." }
            dt { "Elo" }
            dd { "A Bradley-Terry fit to the raw or the luck-adjusted scores. A lead of 100 predicts a score of 0.64. Each match-up gets one "
                 "imaginary drawn pair, so that a clean sweep has a finite rating." }
            dt { "Is better" }
            dd { "The likelihood of superiority: that the agent's true score against this opponent is above 0.5." }
            dt { "Usage" }
            dd { "The decisions in which a maneuver was taken, out of those in which it was on offer. Shares of fewer "
                 "than " (FEW_OFFERS) " offers are marked as too few. Usage shows what an agent does, not what that is "
                 "worth; and a situation may go with a scenario, so a shift need not be caused by it." }
        }
    }
}
