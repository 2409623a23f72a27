use std::fs;

use crate::program::{json, refusal, text};

#[test]
fn a_card_is_saved_played_edited_and_measured_again() {
    let folder = tempfile::tempdir().unwrap();
    let file = folder.path().join("goblins.toml").display().to_string();
    let command = ["card", "goblin-mob", "--side", "Goblins", "--against", "brute", "--games", "300"];
    let made =
        json(&[&command[..], &["--effort", "0.05", "--sims", "20", "--teacher-games", "4", "--out", &file]].concat());
    assert!(["card", "brute", "teacher"].iter().all(|key| made["scores"][key].is_f64()));
    assert!((2..=7).contains(&made["rules"].as_array().unwrap().len()));
    assert!(fs::read_to_string(folder.path().join("goblins.html")).unwrap().contains("<h2>goblin</h2>"));
    assert_eq!(json(&[&command[..], &["--from", &file]].concat())["scores"]["card"], made["scores"]["card"]);
    assert!(refusal(&[&command[..], &["--out", &file]].concat()).contains("exists already"));

    fs::write(&file, "format = 1\n[[creature]]\nname = 'goblin'\n[[creature.rule]]\ndo = 'cautious'").unwrap();
    assert!(text(&[&command[..], &["--from", &file]].concat()).contains("1. Whenever you can: fight cautiously."));
    let agent = format!("card:{file}");
    let usage =
        &json(&["simulate", "goblin-mob", "--agent", "brute", "--agent", &agent, "--games", "9"])["sides"][1]["usage"];
    assert!(usage["cautious"]["offered"] != 0 && usage["cautious"]["offered"] == usage["cautious"]["chosen"]);
    assert!(refusal(&["simulate", "sword-duel", "--agent", &agent]).contains("no creature in `sword-duel`"));
}

#[test]
fn the_manuals_cards_still_open_and_say_what_it_shows() {
    let docs = concat!(env!("CARGO_MANIFEST_DIR"), "/../docs");
    let manual = fs::read_to_string(format!("{docs}/cards.md")).unwrap();
    let cards: Vec<_> = fs::read_dir(format!("{docs}/cards")).unwrap().map(|entry| entry.unwrap().path()).collect();
    assert_eq!(cards.len(), 3);
    for card in cards {
        let scenario = card.file_stem().unwrap().to_str().unwrap();
        let measured = json(&["card", scenario, "--from", card.to_str().unwrap(), "--games", "2"]);
        assert!(
            measured["rules"].as_array().unwrap().iter().all(|rule| manual.contains(rule["text"].as_str().unwrap()))
        );
    }
}

#[test]
fn advice_has_its_options_and_names_a_wrong_side() {
    let advice = json(&["advise", "goblin-mob", "--side", "goblins", "--sims", "400"]);
    assert!(["text", "score", "interval"].iter().all(|key| !advice["options"][1][key].is_null()));
    assert_eq!(advice["round"].as_array().unwrap().len(), 7);
    assert!(refusal(&["advise", "goblin-mob", "--side", "gobbins"]).contains("did you mean `goblins`?"));
}
