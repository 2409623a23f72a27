use std::fs;

use crate::program::{command, json, refusal, text, with_file};

const QUICK: [&str; 7] = ["tournament", "--agent", "brute", "--agent", "dice=random", "--games", "2"];

#[test]
fn it_prints_the_summary_that_it_writes() {
    let folder = tempfile::tempdir().unwrap();
    let arguments = [&QUICK[..], &["--rules", "BECMI", "--out", folder.path().to_str().unwrap()]].concat();
    let summary = json(&arguments);
    let written = fs::read(folder.path().join("summary.json")).unwrap();
    assert_eq!(summary, serde_json::from_slice::<serde_json::Value>(&written).unwrap());
    assert_eq!(summary["rules"], serde_json::json!(["becmi"]));
    for key in ["name", "score", "interval", "adjusted", "adjusted_interval", "elo", "elo_interval", "usage"] {
        assert!(!summary["agents"][1][key].is_null(), "{key}");
    }
    for file in ["games.jsonl", "usage.csv", "report.html", "plots/standings.png", "plots/usage-by-round-dice.svg"] {
        assert!(folder.path().join(file).is_file(), "{file}");
    }
    let printed = text(&[&arguments[..], &["--head-to-head"]].concat());
    assert!(
        ["5 scenarios", "estimated", "Opponent", "Elo", "dice"].iter().all(|words| printed.contains(words)),
        "{printed}"
    );
}

#[test]
fn each_run_gets_a_fresh_folder() {
    let folder = tempfile::tempdir().unwrap();
    for number in 1..=2 {
        assert!(command(&QUICK).arg("sword-duel").current_dir(&folder).output().unwrap().status.success());
        assert!(folder.path().join(format!("results/tournament-00{number}/report.html")).is_file());
    }
}

#[test]
fn bad_input_is_explained_and_nothing_is_written() {
    let folder = tempfile::tempdir().unwrap();
    let out = folder.path().join("out");
    for (arguments, advice) in [
        ("--agent brute --agent gredy", "`greedy`"),
        ("--agent brute", "2 to 64 agents"),
        ("--agent brute --agent Brute", "label"),
        ("--games 3", "even"),
        ("--games 18446744073709551614", "limit"),
        ("--threads 0", "from 1 to"),
        ("--gauntlet mtcs", "`mcts`"),
        ("--rules bxx", "'bx'"),
        ("sword-dual", "`sword-duel`"),
        ("sword-duel sword-duel", "two scenarios"),
        ("three-way-ruin", "3 sides"),
    ] {
        let arguments: Vec<_> =
            ["tournament", "--out", out.to_str().unwrap()].into_iter().chain(arguments.split(' ')).collect();
        let message = refusal(&arguments);
        assert!(message.contains(advice), "{message}");
        assert!(!out.exists());
    }
}

#[test]
fn the_default_scenarios_take_one_line_and_the_standings_come_last() {
    let folder = tempfile::tempdir().unwrap();
    let printed = text(&[&QUICK[..], &["--out", folder.path().to_str().unwrap()]].concat());
    assert!(printed.lines().next().unwrap().contains("scenarios. The report lists"), "{printed}");
    assert!(!printed.contains("estimated: ") && printed.lines().count() <= 24, "{printed}");
}

#[test]
fn characters_play_for_the_score_alone() {
    let party =
        "unit = [{ class = 'fighter', level = 4, count = 4 }, { class = 'magic-user', level = 2, spells = [] }]";
    let games = |keys: &str| {
        let out = tempfile::tempdir().unwrap();
        let fight = format!("rules = 'bx'\n[[side]]\n{keys}\n{party}\n[[side]]\nunit = ['troll']");
        let run = ["--agent", "greedy", "--agent", "brute", "--games", "6", "--out", out.path().to_str().unwrap()];
        with_file(&fight, |path| text(&[&["tournament", path], &run[..]].concat()));
        fs::read_to_string(out.path().join("games.jsonl")).unwrap()
    };
    assert!(games("") == games("survival = 0") && games("") != games("survival = 0.25"));
}
