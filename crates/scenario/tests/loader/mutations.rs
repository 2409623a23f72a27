//! Whatever is done to a good file, it loads or is refused at one of its lines.

use beleaguer_scenario::Scenario;
use proptest::prelude::*;
use proptest::sample::{Index, select};
use proptest::test_runner::RngSeed;

use crate::support::fight;

#[rustfmt::skip]
const KEYS: &[&str] = &[
    "name", "like", "class", "level", "hd", "hp", "max_hp", "conditions", "ac", "aac", "thac0", "saves", "save_as", "str",
    "con", "dex", "speed", "swim", "squares", "morale", "attacks", "missiles", "shield", "mount", "spells", "items",
    "traits", "count", "at", "near", "damage", "healing", "range", "thrown", "mastery", "magic", "cone", "burst", "tier",
    "uses", "repeats", "rounds", "condition", "bonus", "effects", "source", "check", "dc", "hit_dice", "aliases", "map",
];
#[rustfmt::skip]
const VALUES: &[&str] = &[
    "0", "1", "-1", "3", "100", "128", "255", "32767", "-32768", "9223372036854775807", "0.5", "nan", "inf", "true",
    "false", "''", "'é'", "'+10'", "'100d100+10000'", "'100d100+10000 per level'", "'1 + d6 per 0 levels'", "'100+127'",
    "'0-128'", "'1/2'", "'far'", "'a'", "'bx/'", "'[]'", "'red dragon'", "'wizard'", "'sword +100'", "'scroll'",
    "'fire ball scroll'", "'poison'", "'breath'", "'asleep'", "[]", "[[]]", "[0, 0]", "[127, 127]", "{}", "[{}]",
    "{ 0 = 1 }", "1979-05-27",
];

fn field() -> impl Strategy<Value = String> {
    let plain = select(VALUES).prop_map(str::to_owned);
    let value = plain.prop_recursive(3, 8, 3, |inner| {
        let field = (select(KEYS), inner).prop_map(|(key, value)| format!("{key} = {value}"));
        prop::collection::vec(field, 1..3).prop_map(|fields| format!("{{ name = 'it', {} }}", fields.join(", ")))
    });
    (select(KEYS), value).prop_map(|(key, value)| format!("{key} = {value}"))
}

/// A bundled scenario, or a file of bundled definitions with two sides after it.
fn good_file() -> impl Strategy<Value = String> {
    let sides = "\n[[side]]\nunit = [{ class = 'elf', level = 9 }]\n[[side]]\nunit = ['ghoul']\n";
    let magic = beleaguer_data::DEFINITIONS
        .iter()
        .filter(|file| file.name.ends_with("/magic") || file.name.ends_with("/traits"));
    let scenarios = beleaguer_data::SCENARIOS.iter().map(|file| file.text.to_owned());
    select(magic.map(|file| format!("{}{sides}", file.text)).chain(scenarios).collect::<Vec<_>>())
}

fn assert_loads_or_is_refused(text: &str) {
    if let Err(error) = Scenario::parse(text, "test.toml") {
        assert_eq!(error.file(), "test.toml");
        assert!(error.line().is_none_or(|line| line <= text.split(['\n', '\r']).count()), "{error}");
    }
}

proptest! {
    #![proptest_config(ProptestConfig {
        cases: 2000,
        rng_seed: RngSeed::Fixed(1),
        failure_persistence: None,
        ..ProptestConfig::default()
    })]

    #[test]
    fn with_characters_changed(text in good_file(), edits in prop::collection::vec(any::<(Index, Option<char>)>(), 1..4)) {
        let mut characters: Vec<_> = text.chars().collect();
        for (index, replacement) in edits {
            let index = index.index(characters.len());
            characters.splice(index..=index, replacement);
        }
        assert_loads_or_is_refused(&String::from_iter(characters));
    }

    #[test]
    fn with_a_value_changed_or_a_key_added(text in good_file(), index: Index, value in select(VALUES), added in field(), adds: bool) {
        let mut lines: Vec<_> = text.lines().map(str::to_owned).collect();
        let line = index.get_mut(&mut lines);
        *line = match line.split_once(" = ") {
            Some((key, _)) if !adds => format!("{key} = {value}"),
            _ => format!("{line}\n{added}"),
        };
        assert_loads_or_is_refused(&lines.join("\n"));
    }

    #[test]
    fn with_a_unit_of_odd_keys(rules in select(&["bx", "shadowdark"][..]), fields in prop::collection::vec(field(), 1..3)) {
        assert_loads_or_is_refused(&fight(rules, "", &format!("{{ {} }}", fields.join(", "))));
    }
}
