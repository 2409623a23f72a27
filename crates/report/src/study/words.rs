//! A study's findings as sentences and tables, for the page and the terminal.

use beleaguer_study::{Finding, Findings, Rank, Reading};

use super::{new_rule, pairs};
use crate::wording::{count, percent, short};

pub(super) const MOST_ROWS: usize = 120;

/// A table of text.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct TextTable {
    /// The columns' titles.
    pub header: Vec<String>,
    /// How many of the first columns hold words, not figures.
    pub words: usize,
    /// The rows that are shown.
    pub rows: Vec<Vec<String>>,
    /// The number that are not.
    pub more: usize,
}

pub(super) fn figure(reading: Reading) -> String {
    let ([low, high], value) = (reading.interval, reading.value);
    if reading.exact { format!("{value:.4}") } else { format!("{value:.3} ({low:.3} to {high:.3})") }
}

pub(super) fn difference(reading: Reading) -> String {
    let ([low, high], value) = (reading.interval, reading.value);
    match reading.finding() {
        Finding::None => format!("no finding ({low:+.3} to {high:+.3})"),
        Finding::Equal => "0".into(),
        _ if reading.exact && value.abs() < 5e-5 => format!("{value:+.0e}"),
        _ if reading.exact => format!("{value:+.4}"),
        _ => format!("{value:+.3} ({low:+.3} to {high:+.3})"),
    }
}

pub(super) fn capitalised(text: &str) -> String {
    text.chars().take(1).flat_map(char::to_uppercase).chain(text.chars().skip(1)).collect()
}

/// The side that is measured, if that is the same throughout.
pub(super) fn side<'a>(findings: &'a Findings) -> &'a str {
    let mut sides = findings.places().map(|place| findings.side(place));
    sides.next().filter(|&first| sides.all(|side| side == first)).unwrap_or("the side")
}

pub(super) fn rules(findings: &Findings) -> String {
    let mut rules: Vec<_> = findings.briefings().iter().map(|briefing| briefing.rules.as_str()).collect();
    rules.sort_unstable();
    rules.dedup();
    rules.join(", ")
}

/// Whether any cell is exact, and whether any is simulated.
pub(super) fn methods(findings: &Findings) -> [bool; 2] {
    [true, false].map(|exact| findings.places().any(|place| findings.value(place).is_some_and(|it| it.exact == exact)))
}

/// How the figures were got, in a sentence or two.
pub fn method(findings: &Findings) -> String {
    let (study, [own, others]) = (findings.study(), &findings.study().agents);
    let own = if findings.design().varied_agents.is_empty() { own.to_string() } else { "each agent".into() };
    let adapted = if study.adapting() > 0 { ", with learned adapted to these fights on other dice" } else { "" };
    let games = format!(
        "{own} against {others}{adapted}, in {} games on the same dice for each figure, seed {}; intervals are at 95%",
        count(study.games),
        study.seed
    );
    let picks_policies = !findings.design().new_rules().is_empty() && !study.agents[0].searches();
    match methods(findings) {
        [true, false] => "Exact, under best play by both sides.".into(),
        [false, _] if picks_policies => format!("Simulated: {games}.{}", new_rule::METHOD),
        [false, _] => format!("Simulated: {games}."),
        [true, true] => format!(
            "Figures without an interval are exact, under best play. The others were too large to solve, and are of {games}."
        ),
    }
}

/// The result, in a sentence or two.
pub fn headline(findings: &Findings) -> String {
    Vec::from_iter([result(findings)].into_iter().chain(pairs::headline(findings))).join(" ")
}

fn result(findings: &Findings) -> String {
    let design = findings.design();
    if !design.new_rules().is_empty() {
        return new_rule::headline(findings);
    }
    let (measure, side) = (design.measure.title(), side(findings));
    let with = |place| if design.axes.is_empty() { String::new() } else { format!(" with {}", design.describe(place)) };
    let ends = |of: &dyn Fn([usize; 2]) -> Option<Reading>| {
        let all = || findings.places().filter_map(|place| Some((of(place)?, place)));
        let order = |one: &(Reading, _), other: &(Reading, _)| one.0.value.total_cmp(&other.0.value);
        all().min_by(order).zip(all().max_by(order))
    };
    let value = |place| findings.value(place).map(figure).unwrap_or_default();
    if let Some((target, nearest)) = design.target.zip(findings.nearest()) {
        let found = format!("the {measure} of {side} is {}{}", value(nearest), with(nearest));
        return match findings.bracket().map(|pair| pair[usize::from(pair[0] == nearest)]) {
            Some(other) => format!("Nearest to {}: {found}. It is {}{}.", short(target), value(other), with(other)),
            None => format!("No value in the range reaches {}. At the nearest, {found}.", short(target)),
        };
    }
    match &findings.ranking()[..] {
        [] => match ends(&|place| findings.value(place)) {
            Some(((low, at_low), (high, at_high))) if at_low != at_high => format!(
                "The {measure} of {side} runs from {}{} to {}{}.",
                figure(low),
                with(at_low),
                figure(high),
                with(at_high)
            ),
            _ => format!("The {measure} of {side} is {}.", value([0, 0])),
        },
        [Rank { maneuver, worth, cells, .. }] => match ends(&|place| findings.worth(place, maneuver)) {
            Some(((low, at_low), (high, at_high))) if *cells > 1 && low != high => format!(
                "What {maneuver} adds to the {measure} of {side}. Highest: {}{}. Lowest: {}{}.",
                difference(high),
                with(at_high),
                difference(low),
                with(at_low)
            ),
            _ => format!("What {maneuver} adds to the {measure} of {side}: {}.", difference(*worth)),
        },
        ranks => {
            let shown = ranks.iter().filter(|rank| rank.worth.finding() == Finding::Higher).take(3);
            let shown: Vec<_> = shown.map(|rank| format!("{} {}", rank.maneuver, difference(rank.worth))).collect();
            if shown.is_empty() {
                return format!("No maneuver is shown to add to the {measure} of {side}.");
            }
            format!("What adds most to the {measure} of {side}: {}.", shown.join("; "))
        }
    }
}

pub(super) fn rank_note(rank: &Rank) -> String {
    match rank.taken {
        _ if rank.is_dominated => "dominated".into(),
        None => "never on offer".into(),
        Some(share) => format!("taken in {} of offers", percent(share)),
    }
}

/// The cells, with the ranking if several maneuvers were taken away, and any pairs.
pub fn tables(findings: &Findings) -> Vec<TextTable> {
    cells(findings).into_iter().chain(pairs::table(findings)).collect()
}

fn cells(findings: &Findings) -> Vec<TextTable> {
    let (design, mut tables) = (findings.design(), Vec::new());
    if !design.new_rules().is_empty() {
        return new_rule::tables(findings);
    }
    if design.ablate.len() > 1 {
        let row = |rank: &Rank| vec![rank.maneuver.to_string(), rank_note(rank), difference(rank.worth)];
        let header = ["Maneuver", "Use", if findings.places().count() > 1 { "Mean worth" } else { "Worth" }];
        let rows = findings.ranking().iter().map(row).collect();
        tables.push(TextTable { header: header.map(String::from).into(), words: 2, rows, more: 0 });
    }
    let ablated = if design.ablate.len() <= 5 && !design.axes.is_empty() || design.ablate.len() == 1 {
        &design.ablate[..]
    } else {
        &[]
    };
    let shows_change = design.ablate.is_empty() && design.target.is_none() && design.shape()[0] > 1;
    let mut header: Vec<_> = design.axes.iter().map(|axis| capitalised(&axis.label)).collect();
    header.push(format!("{}: {}", capitalised(side(findings)), design.measure.title()));
    header.extend(shows_change.then(|| format!("Change from {}", design.axes[0].values[0].text)));
    header.extend(ablated.iter().map(|maneuver| format!("Worth of {maneuver}")));
    let row = |place: [usize; 2]| {
        let mut row: Vec<_> = design.axes.iter().zip(place).map(|(axis, at)| axis.values[at].text.clone()).collect();
        row.extend(findings.value(place).map(figure));
        let changes = shows_change.then(|| findings.change(place)).into_iter();
        let differences = changes.chain(ablated.iter().map(|maneuver| findings.worth(place, maneuver)));
        row.extend(differences.map(|it| it.map(difference).unwrap_or_default()));
        row
    };
    let (rows, more) =
        (findings.places().take(MOST_ROWS).map(row).collect(), findings.places().skip(MOST_ROWS).count());
    tables.push(TextTable { header, words: design.axes.len(), rows, more });
    tables
}
