//! The editors' schema has the keys that the loader reads.

use std::collections::BTreeSet;

use beleaguer_scenario::{ErrorKind, SCHEMA, Scenario};
use beleaguer_state::Maneuver;
use serde_json::Value;

use crate::support::fight;

#[test]
fn each_kind_of_table_has_the_loaders_keys_and_no_others() {
    let schema: Value = serde_json::from_str(SCHEMA).unwrap();
    let keys = |path: &str| {
        schema.pointer(path).unwrap()["properties"].as_object().unwrap().keys().cloned().collect::<BTreeSet<_>>()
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
        ("/definitions/power", fight("bx", "", "{ spells = [{ KEY = 1 }] }")),
    ];
    // Every word that the manual sets in code is a key that the loader might know.
    let manual = std::fs::read_to_string(concat!(env!("CARGO_MANIFEST_DIR"), "/../../docs/scenarios.md")).unwrap();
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
        assert_eq!(words.iter().filter(is_read).cloned().collect::<BTreeSet<_>>(), listed, "{path}");
    }
    let maneuvers: Vec<_> = Maneuver::ALL.iter().map(|maneuver| maneuver.name()).collect();
    assert_eq!(schema["definitions"]["maneuver"]["anyOf"][0]["enum"], Value::from(maneuvers));
}
