//! A colour for each maneuver.
//!
//! Nobody can tell forty hues apart. So each family has one, after Okabe and Ito's colour-blind-safe set, its members go
//! from dark to light, and every mark in a plot stands beside its maneuver's name.

use beleaguer_state::setup::About;
use plotters::style::RGBColor;

/// The house rules come first: they are what readers come for.
const FAMILIES: [(&str, RGBColor); 7] = [
    ("B/X tactics", RGBColor(0x00, 0x72, 0xb2)),
    ("BECMI maneuvers", RGBColor(0xd5, 0x5e, 0x00)),
    ("Melee zones", RGBColor(0x56, 0xb4, 0xe9)),
    ("Dynamic movement", RGBColor(0x00, 0x9e, 0x73)),
    ("Magic and aid", RGBColor(0xcc, 0x79, 0xa7)),
    ("Plain attacks", RGBColor(0x5a, 0x5f, 0x69)),
    ("Plain movement", RGBColor(0xe6, 0x9f, 0x00)),
];
/// That of any other family. Those come before all.
const OTHER_HUE: RGBColor = RGBColor(0x6a, 0x3d, 0x9a);

/// A maneuver as the report shows it.
#[derive(Clone, Copy)]
pub(crate) struct Swatch<'a> {
    pub name: &'a str,
    pub family: &'a str,
    pub summary: &'a str,
    pub colour: RGBColor,
}

/// The maneuvers of some fights, each once, family by family.
pub(crate) fn swatches<'a>(maneuvers: impl IntoIterator<Item = &'a About>) -> Vec<Swatch<'a>> {
    let mut all: Vec<&About> = Vec::new();
    for about in maneuvers {
        if !about.family.is_empty() && all.iter().all(|known| known.name != about.name) {
            all.push(about);
        }
    }
    let rank = |about: &About| FAMILIES.iter().position(|(name, _)| *name == about.family);
    all.sort_by_key(|about| (rank(about), &about.family));
    let mut swatches = Vec::new();
    for family in all.chunk_by(|one, next| one.family == next.family) {
        let hue = rank(family[0]).map_or(OTHER_HUE, |at| FAMILIES[at].1);
        for (index, About { name, family: title, summary, .. }) in family.iter().enumerate() {
            let lightness = 0.55 * index as f64 / (family.len() - 1).max(1) as f64 - 0.25;
            swatches.push(Swatch { name, family: title, summary, colour: lighten(hue, lightness) });
        }
    }
    swatches
}

/// Those of a tournament.
pub(crate) fn swatches_of(summary: &beleaguer_arena::Summary) -> Vec<Swatch<'_>> {
    swatches(summary.scenarios.iter().flat_map(|scenario| &scenario.briefing.maneuvers))
}

/// Mixes in white, or black if `amount` is negative.
fn lighten(RGBColor(red, green, blue): RGBColor, amount: f64) -> RGBColor {
    let target = if amount < 0.0 { 0.0 } else { 255.0 };
    let [red, green, blue] =
        [red, green, blue].map(f64::from).map(|part| (part + (target - part) * amount.abs()) as u8);
    RGBColor(red, green, blue)
}

#[cfg(test)]
mod tests {
    use std::collections::HashSet;

    use beleaguer_state::setup::{Rulebook, Rules};

    use super::*;

    #[test]
    fn every_maneuver_has_one_colour_of_its_own() {
        let rulebook = Rulebook::bundled(Rules::Combined);
        let maneuvers = Vec::from_iter(rulebook.all().map(|it| rulebook.about(it, &Default::default())));
        let swatches = swatches(&maneuvers);
        assert_eq!(swatches.iter().map(|swatch| swatch.colour).collect::<HashSet<_>>().len(), maneuvers.len());
        assert!(swatches.iter().all(|swatch| FAMILIES.iter().any(|(name, _)| *name == swatch.family)));
    }
}
