//! A suite never changes. If its hash does, keep the old behaviour for it, and make the new one a new suite.

use std::fs;

use beleaguer_arena::{Error, Suite};
use beleaguer_state::mix;
use beleaguer_state::setup::{Creature, Rules};

fn standard() -> Suite {
    "standard-1".parse().unwrap()
}

#[test]
fn the_golden_hash_holds() {
    let (suite, out) = (standard(), tempfile::tempdir().unwrap());
    let scenarios = suite.scenarios().unwrap();
    let under = |rules| scenarios.iter().filter(|it| it.encounter().rules() == rules).count();
    assert_eq!(Vec::from_iter(Rules::ALL.iter().copied().map(under)), [4; 4]);

    // Each reference's every choice and die in a pair of games against `brute`, the scenarios' figures, and the scale.
    let mut tournament = suite.tournament(&scenarios, vec!["entrant=brute".parse().unwrap()]).unwrap();
    (tournament.games, tournament.playouts, tournament.out) = (2, 0, Some(out.path().into()));
    let summary = tournament.open().unwrap().play(|| ()).unwrap();
    assert_eq!(summary.games, 2 * 5 * 16, "an entrant meets each reference, and they do not meet each other");
    let line = |line: &str| {
        let game: serde_json::Value = serde_json::from_str(line).unwrap();
        ["scenario", "seed", "agents", "scores", "moves"].map(|key| game[key].to_string()).concat()
    };
    let games: String = fs::read_to_string(out.path().join("games.jsonl")).unwrap().lines().map(line).collect();
    let figures = |it: &Creature| {
        let weapons = Vec::from_iter(it.attacks.iter().chain(&it.missiles).map(|weapon| weapon.damage.to_string()));
        format!("{} {} {} {} {:?} {} {weapons:?}", it.name, it.hp, it.aac, it.attack_bonus, it.saves, it.speed)
    };
    let units = scenarios.iter().flat_map(|it| &it.encounter().setup().sides).flat_map(|side| &side.units);
    let fights: String = scenarios.iter().map(|it| it.source().to_owned()).chain(units.map(figures)).collect();
    let all = format!("{games}{fights}{:?}", suite.references);
    assert_eq!(format!("{:08x}", all.bytes().map(u64::from).fold(0, mix) >> 32), suite.hash);

    let [low, high] = summary.suite.unwrap().ratings.iter().find_map(|it| it.interval).unwrap();
    assert!(low < 0.0 && 0.0 < high, "`brute` is 0 on the scale, not {low} to {high}");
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
