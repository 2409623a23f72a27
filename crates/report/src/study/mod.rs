//! A study's report, and its findings in words.

mod new_rule;
mod pairs;
mod plots;
mod sheet;
mod words;

use std::path::{Path, PathBuf};

use beleaguer_study::Findings;
use maud::{Markup, html};

use self::plots::Plots;
pub use self::words::{TextTable, headline, method, tables};
use crate::page::frame::{Page, table, tabs};
use crate::wording::count;
use crate::{Error, gallery};

/// Writes `report.html` and `plots/` into a folder, and gives the path of the page.
pub fn write(findings: &Findings, folder: &Path) -> Result<PathBuf, Error> {
    let plots = Plots::new(findings)?;
    gallery::save_plots(plots.all(), &folder.join("plots"))?;
    gallery::save(folder.join("report.html"), page(findings, &plots).as_bytes())
}

fn page(findings: &Findings, plots: &Plots) -> String {
    let drawn = [
        ("ranking", "Ranking", "What is each maneuver worth?", &plots.ranking),
        ("pairs", "Pairs", "Which strengthen each other, and which stand in?", &plots.pairs),
        ("worth", "Worth", "When is it worth most?", &plots.worth),
        ("result", "Result", "How does the side fare?", &plots.value),
        ("usage", "Tactics", "Which tactics does it use?", &plots.usage),
    ];
    let drawn = drawn.into_iter().filter(|(.., plots)| !plots.is_empty());
    let mut sections: Vec<_> = drawn.map(|(id, name, title, plots)| (id, name, title, tabs(id, plots))).collect();
    sections.extend([
        ("figures", "Figures", "The figures", html! { @for each in tables(findings) { (figures(&each)) } }),
        ("scenarios", "Scenarios", "The fight", scenarios(findings)),
        ("method", "Method", "How to read this", reading(findings)),
    ]);
    let exact = findings.places().filter(|&place| findings.value(place).is_some_and(|it| it.exact)).count() as u64;
    let facts = vec![
        ("Measure", findings.design().measure.title().into()),
        ("Cells solved", count(exact)),
        ("Cells simulated", count(findings.places().count() as u64 - exact)),
        ("Rules", words::rules(findings)),
    ];
    let page = Page {
        title: findings.design().title.clone(),
        verdict: html! { (headline(findings)) },
        facts,
        sections,
        files: "results.csv, differences.csv, usage.csv and summary.json",
    };
    page.render()
}

fn figures(TextTable { header, words, rows, more }: &TextTable) -> Markup {
    let body = html! {
        @for row in rows { tr { @for (at, cell) in row.iter().enumerate() { td.figure[at >= *words] { (cell) } } } }
    };
    let header: Vec<_> = header.iter().map(String::as_str).collect();
    html! {
        (table(&header[..*words], &header[*words..], &body))
        @if *more > 0 { p { "The CSV files have " (count(*more as u64)) " more rows." } }
    }
}

fn scenarios(findings: &Findings) -> Markup {
    let rows = html! {
        @for briefing in findings.briefings() {
            tr {
                th { (briefing.name) small { (briefing.description) } }
                td { (briefing.sides.join(" against ")) }
                td { (briefing.rules_in_force) ul.notes { @for note in &briefing.notes { li { (note) } } } }
            }
        }
    };
    table(&["Scenario", "Sides", "Rules in its first cell"], &[], &rows)
}

fn reading(findings: &Findings) -> Markup {
    html! {
        dl.method {
            dt { "Method" }
            dd { (method(findings)) }
            dt { "Worth" }
            dd { "The measure with all maneuvers, less the measure when only that one is taken from the side. Its foes "
                 "keep theirs, and know. Under best play a maneuver never costs score; an agent that misuses it can lose by it." }
            @if !findings.design().pairs.is_empty() {
                dt { "Interaction" }
                dd { "What two maneuvers are worth together, less what each is worth to a side that lacks the other." }
            }
            dt { "No finding" }
            dd { "Zero is inside the difference's 95% interval, so the games do not show which way it goes. Each "
                 "interval is taken alone: among many, about one in twenty will miss." }
            dt { "Mobility" }
            dd { "The squares that the side's units go in a round from within a foe's reach, pushes included." }
            dt { "Usage" }
            dd { "The decisions in which the side took a maneuver, out of those in which it was on offer." }
        }
    }
}
