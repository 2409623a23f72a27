//! The editors' schema has the keys that the loader reads.

use std::collections::BTreeSet;

use beleaguer_rules::{Ban, DamageKind, Ending, Stat, Trigger};
use beleaguer_scenario::{ErrorKind, SCHEMA, Scenario};
use beleaguer_state::setup::{Rulebook, Rules};
use serde_json::{Value, json};

use crate::support::{fight, setup};

#[test]
fn each_kind_of_table_has_the_loaders_keys_and_no_others() {
    let schema: Value = serde_json::from_str(SCHEMA).unwrap();
    let keys = |path: &str| {
        let table = schema.pointer(path).unwrap();
        let names = serde_json::from_value(table["propertyNames"]["enum"].clone());
        names.unwrap_or_else(|_| table["properties"].as_object().unwrap().keys().cloned().collect::<BTreeSet<_>>())
    };
    let tables = [
        ("", fight("bx", "KEY = 1", "'orc'")),
        ("/properties/options", fight("bx", "options = { KEY = 1 }", "'orc'")),
        ("/properties/now", fight("bx", "now = { KEY = 1 }", "'orc'")),
        ("/definitions/unit_now", fight("bx", "now.unit.orc = { KEY = 1 }", "'orc'")),
        ("/definitions/side", fight("bx", "[[side]]\nKEY = 1", "'orc'")),
        ("/definitions/unit", fight("bx", "", "{ KEY = 1 }")),
        ("/definitions/creature", fight("bx", "creature = [{ name = 'it', KEY = 1 }]", "'orc'")),
        ("/definitions/weapon", fight("bx", "", "{ attacks = [{ KEY = 1 }] }")),
        ("/definitions/rule", fight("bx", "maneuver = [{ name = 'it', use = 'declared', KEY = 1 }]", "'orc'")),
        ("/definitions/part", fight("bx", "maneuver = [{ name = 'it', part = { KEY = 1 } }]", "'orc'")),
        ("/definitions/step", fight("bx", "maneuver = [{ name = 'it', when = 'hits', do = { KEY = 1 } }]", "'orc'")),
        (
            "/definitions/bonus",
            fight("bx", "maneuver = [{ name = 'it', use = 'stance', bonus = { KEY = 1 } }]", "'orc'"),
        ),
        ("/definitions/rule_set", fight("own", "rule_set = [{ name = 'own', like = 'bx', KEY = 1 }]", "'orc'")),
        ("/definitions/power", fight("bx", "", "{ spells = [{ KEY = 1 }] }")),
    ];
    // Every word that the manual sets in code is a key that the loader might know.
    let manual = [include_str!("../../../../docs/scenarios.md"), include_str!("../../../../docs/language.md")].concat();
    let is_word =
        |word: &&str| !word.is_empty() && word.chars().all(|it| it.is_ascii_lowercase() || matches!(it, '_' | '0'));
    let words: BTreeSet<_> = manual
        .split('`')
        .filter(is_word)
        .map(String::from)
        .chain(tables.iter().flat_map(|(path, _)| keys(path)))
        .collect();
    for (path, text) in &tables {
        let is_read = |word: &&String| {
            let refusal = Scenario::parse(&text.replace("KEY", word), "test").err();
            refusal.is_none_or(|it| it.kind() != ErrorKind::UnknownKey) && (*word != "estimated" || !path.is_empty())
        };
        let mut listed = keys(path);
        // At the top, only a bestiary has it.
        listed.retain(|key| key != "estimated" || !path.is_empty());
        // With one of these, it is read as a rule.
        listed.extend(["use", "when"].map(String::from).into_iter().filter(|_| path.ends_with("power")));
        assert_eq!(words.iter().filter(is_read).cloned().collect::<BTreeSet<_>>(), listed, "{path}");
    }
}

#[test]
fn it_offers_the_words_of_the_language_and_the_numbers_of_the_maneuvers() {
    let schema: Value = serde_json::from_str(SCHEMA).unwrap();
    let offered = |name: &str| &schema["definitions"][name]["anyOf"][0]["enum"];
    assert_eq!(*offered("moment"), json!(Trigger::ALL));
    assert_eq!(*offered("ending"), json!(Ending::ALL));
    assert_eq!(*offered("damage_kind"), json!(DamageKind::ALL));
    assert!(Ban::ALL.iter().all(|ban| offered("ban").as_array().unwrap().contains(&json!(ban))));
    assert!(Stat::ALL.iter().all(|stat| schema["definitions"]["bonus"]["properties"][stat.name()].is_object()));
    let house_rules = beleaguer_rules::read::bundled_maneuvers(Rules::Combined);
    let with = Vec::from_iter(house_rules.iter().map(|it| &it.name));
    let rulebook: Rulebook = setup("combined", &format!("with = {with:?}"), "{}").rulebook;
    for about in rulebook.all().map(|maneuver| rulebook.about(maneuver, &Default::default())) {
        assert!(offered("maneuver").as_array().unwrap().contains(&json!(about.name)), "{}", about.name);
        for number in &about.numbers {
            let listed = &schema["properties"]["tuning"]["properties"][&about.name]["properties"][&number.key];
            assert_eq!(
                listed["default"].to_string().trim_matches('"'),
                number.usual.to_string(),
                "{}.{}",
                about.name,
                number.key
            );
        }
    }
}
