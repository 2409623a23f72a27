//! Generated and mangled blocks. `PROPTEST_CASES=50000` makes a fuzzer of these.

use beleaguer_import::Import;
use proptest::prelude::*;
use proptest::sample::Index;

use crate::abilities::{WITCH, WYRM};
use crate::formats::SAMPLES;
use crate::{creature, figures, import, seeded};

#[rustfmt::skip]
const SCRAPS: &[&str] = &[
    "", "\n", "\n\n", "(", ")", "[", "]", ",", ";", ":", "/", "-", "+", "*", "|", "\"", "'", "#", "<", "&", "\\", " or ", " to ",
    " x ", "0", "99999999999", "32767", "-32768", "d0", "100d100", "é", "İ", "٣", "½", "\u{1f}", "AC ", "HD ", "hp", " + poison",
    " breath", "```", "---", "## ", " (near)", "by weapon", " per HD", "{", "}",
];

const STRAYS: &[&str] =
    &["zorbles on a 6", "Zorble", "immune to zorbles", "Zorble: 2d6 damage to all", "(zorble 3/day)", "ZORBLE 12"];

/// Where a clause can stand in a block, with what goes before and after it there.
fn gaps(text: &str) -> Vec<(usize, &'static str, &'static str)> {
    if text.starts_with('{') {
        let names = text.match_indices(r#"", "type""#).map(|(at, _)| (at, ", ", ""));
        let notes = text.match_indices(r#""morale""#).map(|(at, _)| (at, r#""biography": ""#, r#"", "#));
        return names.chain(notes).collect();
    }
    // What stands above the figures may be about something else.
    let first = regex::Regex::new(r"(?i)\ba?ac\b|AC4|armou?r class").unwrap().find(text).unwrap().end();
    // A sheet's header is no part of a block.
    let header = regex::Regex::new(r"(?i)(name|monster) ?[,;|\t].*\n").unwrap().find(text);
    let first = header.map_or(first, |header| header.end());
    let gaps = text.match_indices([',', ';', '\n']).filter(|&(at, _)| at > first);
    let gaps = gaps.flat_map(|(at, mark)| [(at, " ", ""), (at, if mark == "\n" { "\n" } else { ", " }, "")]);
    gaps.chain([(text.len(), " ", ""), (text.len(), "\n", "")]).collect()
}

proptest! {
    #![proptest_config(seeded(400))]

    #[test]
    fn figures_survive_any_spacing_and_line_breaks(
        (ac, dice, count, sides, speed) in (-5..=9, 1..=7, 1..=4usize, prop::sample::select(&[4, 6, 8, 10, 12][..]), 1..=6),
        gaps in prop::collection::vec(prop::sample::select(&[" ", " ", "  ", "\n", "\u{a0}"][..]), 32),
    ) {
        let line = format!("AC {ac} [{}], HD {dice}, Att {count} × bite (1d{sides}), MV {}’ ({}’), ML 9", 19 - ac, 30 * speed, 10 * speed);
        let text: String = line.split(' ').zip(gaps).flat_map(|(word, gap)| [word, gap]).collect();
        let blows = vec![format!("1d{sides}"); count].join("/");
        let expected = format!("newt: AAC {}, +{}, {dice}d8 hp, {} ft, {blows}", 19 - ac, dice - 1, 10 * speed);
        prop_assert_eq!(figures(&creature(&format!("Newt\n{text}"))), expected);
    }

    #[test]
    fn a_stray_clause_is_found_again_in_the_output(sample: Index, place: Index, clause: Index) {
        let samples = SAMPLES.iter().map(|&(_, text)| text).chain([WYRM, WITCH]);
        let text = *sample.get(&Vec::from_iter(samples));
        let stray = *clause.get(STRAYS);
        let (at, before, after) = *place.get(&gaps(text));
        let text = format!("{}{before}{stray}{after}{}", &text[..at], &text[at..]);
        let mut read = Import::default();
        read.add_bytes(text.as_bytes(), "test").unwrap();
        // A clause can break a sheet's row in two, which is refused aloud.
        let is_refused = !read.skipped().is_empty();
        prop_assert!(is_refused || read.to_toml().to_lowercase().contains("zorble"), "{}\n{}", text, read.to_toml());
    }

    #[test]
    fn a_mangled_block_never_panics_and_what_it_writes_reads_back(sample: Index, edits in prop::collection::vec(any::<(Index, Index, u8)>(), 1..5)) {
        let samples: Vec<_> = SAMPLES.iter().map(|&(_, text)| text).chain([WYRM, WITCH]).collect();
        let mut text: Vec<char> = sample.get(&samples).chars().collect();
        for (at, scrap, length) in edits {
            let at = at.index(text.len());
            text.splice(at..text.len().min(at + usize::from(length % 4)), scrap.get(SCRAPS).chars());
        }
        let mut first = Import::default();
        if first.add_bytes(String::from_iter(text).as_bytes(), "test").is_ok() {
            prop_assert!(first.creatures().len() + first.skipped().len() > 0);
            let again = import(&first.to_toml());
            prop_assert_eq!(Vec::from_iter(again.creatures().iter().map(|it| figures(&it.creature))), Vec::from_iter(first.creatures().iter().map(|it| figures(&it.creature))));
        }
    }
}
