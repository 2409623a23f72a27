//! A suite's fights and anchors never change. If its hash does, set the change back for it, as data.

use std::fs;

use beleaguer_arena::{Error, Suite, Tournament};
use beleaguer_data::{File, STANDARD_2, first_release};
use beleaguer_state::mix;
use beleaguer_state::setup::Rules;

fn standard() -> Suite {
    "standard-1".parse().unwrap()
}

#[test]
fn the_golden_hashes_hold() {
    assert_eq!(hash_of(standard(), &[], [4; 4]), standard().hash);
    let second: Suite = "standard-2".parse().unwrap();
    assert_eq!(hash_of(second, STANDARD_2, [6, 5, 6, 5]), second.hash);
}

fn hash_of(suite: Suite, added: &[File], by_rules: [usize; 4]) -> String {
    let (scenarios, out) = (suite.scenarios().unwrap(), tempfile::tempdir().unwrap());
    let under = |rules| scenarios.iter().filter(|it| it.encounter().rules() == rules).count();
    assert_eq!(Vec::from_iter(Rules::ALL.iter().copied().map(under)), by_rules);

    // The files, the anchors' ratings, and every choice and die in some games between the anchors.
    let anchors = &suite.references[..2];
    let mut tournament = Tournament::new(&scenarios, anchors.iter().map(|it| it.1.parse().unwrap()).collect());
    (tournament.games, tournament.playouts, tournament.out) = (10, 0, Some(out.path().into()));
    tournament.open().unwrap().play(|| ()).unwrap();
    let line = |line: &str| {
        let game: serde_json::Value = serde_json::from_str(line).unwrap();
        ["scenario", "seed", "agents", "scores", "moves"].map(|key| game[key].to_string()).concat()
    };
    let games: String = fs::read_to_string(out.path().join("games.jsonl")).unwrap().lines().map(line).collect();
    let files = first_release::DEFINITIONS.iter().chain(first_release::STANDARD_1).chain(added);
    let files: String = files.flat_map(|file| file.text.lines()).collect();
    let all = format!("{games}{files}{anchors:?}");
    format!("{:08x}", all.bytes().map(u64::from).fold(0, mix) >> 32)
}

#[test]
fn brute_is_zero_on_the_scale() {
    let (suite, out) = (standard(), tempfile::tempdir().unwrap());
    let scenarios = suite.scenarios().unwrap();
    let mut tournament = suite.tournament(&scenarios, vec!["entrant=brute".parse().unwrap()]).unwrap();
    (tournament.games, tournament.playouts, tournament.out) = (2, 0, Some(out.path().into()));
    let summary = tournament.open().unwrap().play(|| ()).unwrap();
    assert_eq!(summary.games, 2 * 5 * 16, "an entrant meets each reference, and they do not meet each other");
    let [low, high] = summary.suite.unwrap().ratings.iter().find_map(|it| it.interval).unwrap();
    assert!(low < 0.0 && 0.0 < high, "{low} to {high}");
}

#[test]
fn the_references_were_rated_in_this_release() {
    for suite in Suite::ALL {
        assert_eq!(suite.rated_in, env!("CARGO_PKG_VERSION"), "run `just references`, and enter its ratings");
    }
}

#[test]
fn a_changed_suite_is_refused() {
    let (suite, out) = (standard(), tempfile::tempdir().unwrap());
    let scenarios = suite.scenarios().unwrap();
    let mut changed = [&scenarios[1..], &scenarios].map(|scenarios| suite.tournament(scenarios, Vec::new()).unwrap());
    changed[1].agents[4] = "mcts=mcts:sims=5".parse().unwrap();
    for mut tournament in changed {
        tournament.out = Some(out.path().into());
        assert!(matches!(tournament.open().err(), Some(Error::BadInput(message)) if message.contains("fixes its")));
    }
}
