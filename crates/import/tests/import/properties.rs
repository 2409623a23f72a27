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
