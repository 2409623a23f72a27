//! The page's tables, which give the figures behind the plots.

use beleaguer_arena::{Figures, SuiteResult, Summary};
use maud::{Markup, html};
use plotters::style::RGBColor;

use super::frame::table;
use crate::palette::swatches_of;
use crate::wording::{count, elo, elo_range, milliseconds, percent, range};

const RESULTS: [&str; 5] = ["Luck-adjusted", "Score", "Won", "Drawn", "Lost"];

pub(super) fn standings(summary: &Summary) -> Markup {
    let rows = html! {
        @for agent in &summary.agents {
            tr {
                th { (agent.name) @if agent.spec != agent.name { small { (agent.spec) } } }
                (results(&agent.figures))
                td.figure { (elo(agent.elo)) small { (elo_range(agent.elo_interval)) } }
                td.figure { (elo(agent.adjusted_elo)) small { (elo_range(agent.adjusted_elo_interval)) } }
                td.figure { (milliseconds(agent.time.mean_ms)) small { "up to " (milliseconds(agent.time.longest_ms)) } }
            }
        }
    };
    table(&["Agent"], &[&RESULTS[..], &["Elo", "Adjusted Elo", "A decision"]].concat(), &rows)
}

pub(super) fn suite(suite: &SuiteResult) -> Markup {
    let rows = html! {
        @for it in &suite.ratings {
            tr { th { (it.name) } td.figure { (elo(it.elo)) } td.figure { (it.interval.map_or("reference".into(), elo_range)) } }
        }
    };
    table(&[&format!("On the scale of {} ({})", suite.name, suite.hash)], &["Rating", "95% interval"], &rows)
}

pub(super) fn match_ups(summary: &Summary) -> Markup {
    let rows = html! {
        @for each in summary.match_ups_once() {
            tr {
                td { (each.rules.as_deref().unwrap_or("all")) }
                th { (each.agent) }
                td { (each.opponent) }
                (results(&each.figures))
                td.figure { (percent(each.adjusted_los)) small { (percent(each.los)) " raw" } }
                td.figure { (percent(each.figures.time_draws)) }
            }
        }
    };
    table(&["Rules", "Agent", "Opponent"], &[&RESULTS[..], &["Is better", "Drawn by time"]].concat(), &rows)
}

pub(super) fn scenarios(summary: &Summary) -> Markup {
    let rows = html! {
        @for scenario in &summary.scenarios {
            @let briefing = &scenario.briefing;
            tr {
                th {
                    (briefing.name)
                    small { (briefing.description) }
                    @if !briefing.notes.is_empty() { ul.notes { @for note in &briefing.notes { li { (note) } } } }
                }
                td { (briefing.rules_in_force) }
                td { (briefing.sides.join(" v ")) }
                td.figure { (format!("{:.2}", scenario.first_side_score)) }
                td.figure { (format!("{:.1}", scenario.mean_rounds)) }
                td.figure { (percent(scenario.time_draws)) }
            }
        }
    };
    table(&["Scenario", "Rules", "Sides"], &["First side's score", "Mean rounds", "Drawn by time"], &rows)
}

pub(super) fn maneuvers(summary: &Summary) -> Markup {
    let offers = |maneuver| summary.agents.iter().map(|agent| agent.usage.of(maneuver).offered).sum::<u64>();
    let (offered, never): (Vec<_>, Vec<_>) =
        swatches_of(summary).into_iter().partition(|swatch| offers(swatch.name) > 0);
    let rows = html! {
        @for swatch in offered {
            @let RGBColor(red, green, blue) = swatch.colour;
            tr {
                th { span.chip style={ "background: rgb(" (red) " " (green) " " (blue) ")" } {} (swatch.name) }
                td { (swatch.family) }
                td { (swatch.summary) }
                td.figure { (count(offers(swatch.name))) }
            }
        }
    };
    let never: Vec<_> = never.iter().map(|swatch| swatch.name).collect();
    html! {
        (table(&["Maneuver", "Family", "What it does"], &["Offers"], &rows))
        @if !never.is_empty() { p { "Never on offer in these games: " (never.join(", ")) "." } }
    }
}

fn results(figures: &Figures) -> Markup {
    html! {
        td.figure { strong { (format!("{:.3}", figures.adjusted)) } small { (range(figures.adjusted_interval)) } }
        td.figure { (format!("{:.3}", figures.score)) small { (range(figures.interval)) } }
        @for games in [figures.wins, figures.draws, figures.losses] { td.figure { (count(games)) } }
    }
}
