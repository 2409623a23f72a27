//! A study's pairs of maneuvers, in words.

use beleaguer_study::{Bond, Findings, Interplay};

use super::words::{MOST_ROWS, TextTable, difference};

/// The most pairs of either kind that the headline names.
const MOST_NAMED: usize = 3;

/// None if the study has no pairs.
pub(super) fn headline(findings: &Findings) -> Option<String> {
    if findings.design().pairs.is_empty() {
        return None;
    }
    let mut pairs = findings.pairs();
    if pairs.is_empty() {
        return Some("The side has both maneuvers of a pair in no cell.".into());
    }
    pairs.sort_by(|one, other| other.interaction.value.abs().total_cmp(&one.interaction.value.abs()));
    let sentence = |bond: Bond| {
        let named = |it: &Interplay| format!("{} {}", it.pair.maneuvers.join(" and "), difference(it.interaction));
        let shown = Vec::from_iter(pairs.iter().filter(|it| it.bond == bond).take(MOST_NAMED).map(named));
        (!shown.is_empty()).then(|| format!("These {}: {}.", bond.name(), shown.join("; ")))
    };
    let found = Vec::from_iter([Bond::Complements, Bond::Substitutes, Bond::Entwined].into_iter().filter_map(sentence));
    Some(if found.is_empty() { "No two are shown to bear on each other.".into() } else { found.join(" ") })
}

pub(super) fn table(findings: &Findings) -> Option<TextTable> {
    let pairs = findings.pairs();
    let row = |it: &Interplay| {
        let figures = [it.alone[0], it.alone[1], it.together].map(|reading| format!("{:+.3}", reading.value));
        let bond = if it.bond == Bond::Unknown { "" } else { it.bond.name() };
        [it.pair.name.clone(), bond.into()].into_iter().chain(figures).chain([difference(it.interaction)]).collect()
    };
    let header = ["Pair", "They", "First alone", "Second alone", "Together", "Interaction"];
    (!pairs.is_empty()).then(|| TextTable {
        header: header.map(String::from).into(),
        words: 2,
        rows: strongest(&pairs, MOST_ROWS).map(row).collect(),
        more: pairs.len().saturating_sub(MOST_ROWS),
    })
}

/// So many of those at either end.
pub(super) fn strongest<'a, 'd>(pairs: &'a [Interplay<'d>], most: usize) -> impl Iterator<Item = &'a Interplay<'d>> {
    let skipped = most / 2..pairs.len().saturating_sub(most - most / 2);
    pairs.iter().enumerate().filter(move |(at, _)| !skipped.contains(at)).map(|(_, pair)| pair)
}
