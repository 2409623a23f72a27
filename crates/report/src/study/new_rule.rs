//! What a study of a new rule found: its worth, to whom, and how often it is used.

use beleaguer_study::{Finding, Findings, Policy, Rank, Reading};

use super::words::{TextTable, difference, figure};
use crate::wording::{percent, several};

/// The sides that a headline names.
const NAMED: usize = 3;

pub(super) fn headline(findings: &Findings) -> String {
    Vec::from_iter(findings.ranking().iter().map(|rank| verdict(findings, rank))).join("\n\n")
}

fn verdict(findings: &Findings, rank: &Rank) -> String {
    let Rank { maneuver, worth, cells, .. } = *rank;
    let measure = findings.design().measure.title();
    let mut text = String::new();
    let sides = by_worth(findings, maneuver);
    let showing = |finding| sides.iter().filter(move |(_, worth)| worth.finding() == finding);
    let named = |&(place, worth): &([usize; 2], Reading)| format!("{} {:+.3}", side_at(findings, place), worth.value);
    let raised = Vec::from_iter(showing(Finding::Higher).map(named));
    let lowered = Vec::from_iter(showing(Finding::Lower).rev().map(named));
    for (verb, sides) in [("raises", raised), ("lowers", lowered)].iter().filter(|(_, sides)| !sides.is_empty()) {
        let most = sides[..sides.len().min(NAMED)].join("; ");
        text += &format!(
            "The rule {maneuver} {verb} the {measure} of {}, most of all {most}. ",
            several(sides.len() as u64, "side")
        );
    }
    text += &format!(
        "What {maneuver} adds to a side's {measure}, as a mean over the {} that have it: {}.",
        several(cells as u64, "side"),
        difference(worth)
    );
    let offered = findings.places().filter_map(|place| findings.usage(place, maneuver));
    let uses = Vec::from_iter(offered.map(|(offers, share)| offers * share.value).filter(|&uses| uses > 0.0));
    text + &match rank.taken {
        None => " No side is ever asked whether to use it.".into(),
        Some(_) if uses.is_empty() => " No side finds it worth using.".into(),
        Some(share) => format!(
            " It is taken in {} of its offers: by {}, about {:.1} times a fight.",
            percent(share),
            several(uses.len() as u64, "side"),
            uses.iter().sum::<f64>() / uses.len() as f64
        ),
    }
}

/// One for each rule.
pub(super) fn tables(findings: &Findings) -> Vec<TextTable> {
    let table = |maneuver: &String| {
        let row = |(place, worth)| {
            let usage = findings.usage(place, maneuver);
            let policy = match findings.policy(place, maneuver) {
                Some(Policy::Never) => "never",
                Some(Policy::Judged) => "when it seems best",
                Some(Policy::Always) => "at every chance",
                None => "has no chance to",
            };
            vec![
                side_at(findings, place).into(),
                policy.into(),
                usage.map_or(String::new(), |(offers, share)| format!("{:.1} of {offers:.1}", offers * share.value)),
                findings.value(place).map(figure).unwrap_or_default(),
                difference(worth),
            ]
        };
        let with_it = format!("Its {} with it", findings.design().measure.title());
        let header =
            ["Fight: side", "Uses it", "Uses of its chances a fight", &with_it, &format!("Worth of {maneuver}")];
        let rows = by_worth(findings, maneuver).into_iter().map(row).collect();
        TextTable { header: header.map(String::from).into(), words: 2, rows, more: 0 }
    };
    findings.design().new_rules().iter().map(table).collect()
}

pub(super) const METHOD: &str = " The foes have the rule too. Each side first tries using it never, when it seems best, \
    and at every chance, on other dice, and keeps to never unless another does clearly better.";

fn by_worth(findings: &Findings, maneuver: &str) -> Vec<([usize; 2], Reading)> {
    let mut sides =
        Vec::from_iter(findings.places().filter_map(|place| Some((place, findings.worth(place, maneuver)?))));
    sides.sort_by(|one, other| other.1.value.total_cmp(&one.1.value));
    sides
}

fn side_at<'a>(findings: &'a Findings, place: [usize; 2]) -> &'a str {
    &findings.design().axes[0].values[place[0]].text
}
