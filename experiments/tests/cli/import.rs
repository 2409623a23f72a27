use std::fs;
use std::io::Write;
use std::process::Stdio;

use crate::program::{command, json, refusal, text, with_file, with_file_named};

#[test]
fn the_manuals_three_commands_lead_from_a_pasted_block_to_a_fight() {
    let manual = include_str!("../../../docs/importing.md").replace('\r', "");
    let mut blocks = manual.split("```").skip(1).step_by(2).map(|block| block.split_once('\n').unwrap().1);
    let (pasted, commands, folder) = (blocks.next().unwrap(), blocks.next().unwrap(), tempfile::tempdir().unwrap());
    let mut printed = String::new();
    for line in commands.lines() {
        let words: Vec<_> = line.split('#').next().unwrap().split_whitespace().skip(1).collect();
        let mut child =
            command(&words).current_dir(&folder).stdin(Stdio::piped()).stdout(Stdio::piped()).spawn().unwrap();
        // Only the first command reads it.
        let _ = child.stdin.take().unwrap().write_all(pasted.as_bytes());
        let output = child.wait_with_output().unwrap();
        assert!(output.status.success(), "{line}");
        printed = String::from_utf8(output.stdout).unwrap();
    }
    assert_eq!(commands.lines().count(), 3);
    assert!(printed.contains("ignored: stench") && printed.contains("crag beast"), "{printed}");
}

#[test]
fn the_document_has_each_blow_and_each_skipped_block() {
    let folder = tempfile::tempdir().unwrap();
    let [notes, out] = ["notes.txt", "out.toml"].map(|name| folder.path().join(name).to_str().unwrap().to_owned());
    fs::write(&notes, "Ape: AC 6, HD 4, MV 120' (40'), #AT 2, D 1-4/1-4\nGhost: AC 2, HD 5\n").unwrap();
    let read = json(&["import", &notes, "--out", &out]);
    assert_eq!(read["creatures"][0]["attacks"][1]["damage"], "1d4");
    assert_eq!((&read["skipped"][0]["name"], &read["skipped"][0]["line"]), (&"ghost".into(), &2.into()));
    assert_eq!(json(&["import", &out])["creatures"][0]["mean_hp"], 18.0);
    assert!(refusal(&["import", &notes, "--out", &out]).contains("exists already"));
    assert!(refusal(&["import", &notes, "nowhere.txt"]).contains("cannot read `nowhere.txt`"));
}

#[test]
fn a_starter_is_a_sound_fight_under_each_rule_set() {
    for rules in ["bx", "becmi", "shadowdark", "combined"] {
        with_file(&text(&["new", "--rules", rules]), |path| {
            assert_eq!(json(&["check", path])["rules"], rules);
            assert!(refusal(&["new", path]).contains("exists already"));
        });
    }
}

#[test]
fn a_block_is_shown_beside_what_was_read() {
    with_file_named("notes.txt", "Ape: AC 6, HD 4, MV 120' (40'), #AT 2, D 1-4/1-4, ML 7; steals hats", |path| {
        let review = text(&["import", path, "--review"]);
        let row = |start: &str| review.lines().find(|line| line.trim_start().starts_with(start)).unwrap();
        assert!(row("AC 6").contains("aac = 13") && row("steals hats").contains("NOT UNDERSTOOD"), "{review}");
    });
}

#[test]
fn a_party_starts_a_scenario_under_its_own_rules() {
    let sheet = |name| format!("{}/../crates/import/tests/import/{name}.json", env!("CARGO_MANIFEST_DIR"));
    with_file(&text(&["new", "--party", &sheet("shadowdark-player"), &sheet("shadowdarklings")]), |path| {
        let fight = json(&["check", path]);
        let names =
            Vec::from_iter(fight["sides"][0]["units"].as_array().unwrap().iter().map(|unit| unit["name"].clone()));
        assert_eq!((&fight["rules"], names), (&"shadowdark".into(), vec!["hesk".into(), "ilvane".into()]));
    });
    assert!(refusal(&["new", "--party", &sheet("shadowdarklings"), "nobody.json"]).contains("nobody.json"));
}
