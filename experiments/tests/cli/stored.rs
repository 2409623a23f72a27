//! What release 0.1.0 stored still reads as it did then. Its own binary wrote `expected.json`.

use std::fs;
use std::path::{Path, PathBuf};

use serde_json::{Value, json};
use tempfile::TempDir;

use crate::program::{self, refusal, text};

fn stored(name: &str) -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/stored/0.1.0").join(name)
}

fn expected() -> Value {
    serde_json::from_slice(&fs::read(stored("expected.json")).unwrap()).unwrap()
}

/// A copy, since `report` writes into its folder.
fn folder(name: &str) -> (TempDir, String) {
    let copy = tempfile::tempdir().unwrap();
    for file in fs::read_dir(stored(name)).unwrap().map(Result::unwrap) {
        fs::copy(file.path(), copy.path().join(file.file_name())).unwrap();
    }
    let path = copy.path().display().to_string();
    (copy, path)
}

#[test]
fn each_game_ends_in_the_same_position() {
    let ((_copy, folder), expected) = (folder("tournament"), expected());
    for game in 0..36 {
        let replay = program::json(&["replay", &folder, "--game", &game.to_string()]);
        let units = replay["frames"].as_array().unwrap().last().unwrap()["position"]["units"].as_array().unwrap();
        let present = units.iter().filter(|unit| unit.get("at").is_some());
        let end = Value::from_iter(present.map(|unit| json!([unit["hp"], unit["at"]])));
        assert_eq!(end, expected[format!("game {game}")], "game {game}");
    }
}

#[test]
fn the_report_has_the_same_figures_and_changes_no_record() {
    let ((copy, folder), expected) = (folder("tournament"), expected());
    let summary = program::json(&["report", &folder]);
    assert_eq!(summary["agents"].as_array().unwrap().len(), 3);
    for agent in summary["agents"].as_array().unwrap() {
        let then = &expected[format!("report on {}", agent["name"].as_str().unwrap())];
        for (at, key) in ["score", "adjusted"].into_iter().enumerate() {
            assert!((agent[key].as_f64().unwrap() - then[at].as_f64().unwrap()).abs() < 1e-6, "{key}: {then}");
        }
        let usage = agent["usage"].as_object().unwrap().iter().map(|(name, it)| (name.clone(), it["chosen"].clone()));
        assert_eq!(Value::Object(usage.filter(|(_, chosen)| chosen != 0).collect()), then[2]);
    }
    for file in ["run.json", "games.jsonl"] {
        assert_eq!(fs::read(copy.path().join(file)).unwrap(), fs::read(stored("tournament").join(file)).unwrap());
    }
}

#[test]
fn an_edited_score_is_noticed_though_the_games_have_no_seals() {
    let (copy, folder) = folder("small-tournament");
    assert_eq!(program::json(&["report", &folder])["games"], 8);
    assert!(text(&["replay", &folder, "--game", "7"]).contains("Won by"));
    let games = fs::read_to_string(copy.path().join("games.jsonl")).unwrap();
    let edited = games.replacen(r#""scores":[0.0,1.0]"#, r#""scores":[1.0,0.0]"#, 1);
    fs::write(copy.path().join("games.jsonl"), edited).unwrap();
    assert!(refusal(&["report", &folder]).contains("its moves give the scores [0.0, 1.0]"));
}

#[test]
fn cards_positions_and_weights_play() {
    let plays = |arguments: &[&str]| {
        assert_eq!(program::json(&[&["simulate", "--games", "2"], arguments].concat())["games"], 2);
    };
    for fight in ["bx-cave", "goblin-mob"] {
        let card = format!("card:{}", stored(&format!("cards/{fight}.toml")).display());
        plays(&[fight, "--agent", "brute", "--agent", &card]);
    }
    for position in ["positions/casting.toml", "positions/mid-reaction.toml"] {
        plays(&[stored(position).to_str().unwrap(), "--agent", "brute"]);
    }
    plays(&["goblin-mob", "--agent", &format!("mcts:sims=20,weights={}", stored("weights.json").display())]);
    plays(&["goblin-mob", "--agent", &format!("learned:weights={}", stored("weights.json").display())]);
}
