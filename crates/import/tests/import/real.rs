//! Other people's collections, which may not be kept in the project. These tests read them from the folder that
//! `BELEAGUER_COLLECTIONS` names, or else from `../shared/real`. They are skipped unless `--ignored` asks for them.

use std::collections::HashMap;
use std::fs;
use std::path::{Path, PathBuf};

use beleaguer_agent::{Agent, play};
use beleaguer_heuristic::Greedy;
use beleaguer_import::Import;
use beleaguer_scenario::Scenario;
use beleaguer_state::setup::{Creature, Rules};
use beleaguer_state::{KeyedDice, State};
use serde_json::Value;

use crate::damage;

fn root() -> PathBuf {
    let usual = || Path::new(env!("CARGO_MANIFEST_DIR")).join("../../../shared/real");
    let root = std::env::var_os("BELEAGUER_COLLECTIONS").map_or_else(usual, PathBuf::from);
    assert!(root.is_dir(), "there are no collections in {}", root.display());
    root
}

fn files(folder: &Path, ending: &str) -> Vec<PathBuf> {
    let paths = fs::read_dir(folder).unwrap().map(|entry| entry.unwrap().path());
    let mut paths: Vec<_> = paths.filter(|path| path.to_string_lossy().ends_with(ending)).collect();
    paths.sort();
    paths
}

/// Imports a collection that has so many creatures, and has each one fight under each rule set.
fn collection(files: &[PathBuf], creatures: usize) -> Import {
    let mut import = Import::default();
    files.iter().for_each(|file| import.add_file(file).unwrap());
    assert!(100 * import.creatures().len() >= 97 * creatures, "{:#?}", import.skipped());
    for (table, it) in import.to_toml().split("[[creature]]").skip(1).zip(import.creatures()) {
        for rules in Rules::ALL {
            let sides = format!(
                "side = [{{ unit = [{{ class = 'fighter', level = 5, count = 2 }}] }}, {{ unit = [{:?}] }}]",
                it.creature.name
            );
            let text = format!("rules = '{rules}'\nmax_rounds = 12\n{sides}\n[[creature]]{table}");
            let scenario = Scenario::parse(&text, "trial").unwrap_or_else(|error| panic!("{error}\n{text}"));
            let mut agents = [(); 2].map(|()| Box::new(Greedy::new(scenario.encounter())) as Box<dyn Agent>);
            play(&mut State::new(scenario.encounter()), &mut agents, &mut KeyedDice::new(1), &mut ());
        }
    }
    import
}

fn key(name: &str) -> String {
    name.to_lowercase().replace("lesser)", "8)").replace("intermediate)", "12)").replace("greater)", "16)")
}

/// Each of five figures must agree for 99% of the creatures that have an answer for it.
fn compare(import: &Import, answers: &[Value], agreement: impl Fn(&Value, &Creature) -> [Option<bool>; 5]) {
    let by_name: HashMap<_, _> = import.creatures().iter().map(|it| (key(&it.creature.name), &it.creature)).collect();
    let found: Vec<_> =
        answers.iter().filter_map(|answer| Some((answer, *by_name.get(&key(answer["name"].as_str()?))?))).collect();
    assert!(100 * found.len() >= 97 * answers.len(), "{} of {}", found.len(), answers.len());
    for (at, figure) in ["armour class", "attack bonus", "hit points", "speed", "damage"].into_iter().enumerate() {
        let differing = found.iter().filter(|(answer, it)| agreement(answer, it)[at] == Some(false));
        let differing: Vec<_> = differing.map(|(_, it)| &it.name).collect();
        println!("{figure} differs for {differing:?} of {}", found.len());
        assert!(100 * differing.len() <= found.len(), "{figure}: {differing:?}");
    }
}

fn json(path: &Path) -> Value {
    serde_json::from_slice(&fs::read(path).unwrap()).unwrap()
}

#[test]
#[ignore = "needs other people's collections"]
fn old_school_essentials() {
    let root = root();
    let answers = json(&root.join("ose/answers.json"))["monsters"].as_array().unwrap().clone();
    compare(&collection(&files(&root.join("ose/pages"), ".md"), answers.len()), &answers, |answer, it| {
        let (dice, first) = (&answer["hit_dice"], &answer["attacks"][0]["attacks"][0]);
        let hp = dice["fixed_hp"].as_f64().or(dice["average_hp"].as_f64());
        let routine = answer["attacks"][0]["attacks"].as_array().into_iter().flatten();
        let blows =
            routine.filter_map(|blow| Some(vec![blow["damage"].as_str()?; blow["count"].as_u64()? as usize])).flatten();
        let rolled = damage(it).into_iter().filter(|dice| dice.contains('d'));
        // Spores that are played as a power have their dice there.
        let is_a_power = it.powers.iter().any(|power| first["name"] == power.name);
        [
            answer["ac_ascending"].as_i64().map(|aac| aac == i64::from(it.aac)),
            Some(answer["attack_bonus"] == it.attack_bonus),
            hp.map(|hp| (hp - it.hp.mean()).abs() <= 0.5),
            Some(
                answer["movement"][0]["encounter_rate_feet"]
                    == if it.speed == 0 { it.swim.unwrap_or(0) } else { it.speed },
            ),
            (first["damage"].is_string() && !is_a_power).then(|| rolled.eq(blows)),
        ]
    });
}

#[test]
#[ignore = "needs other people's collections"]
fn shadowdark() {
    let root = root();
    let answers = json(&root.join("shadowdark/answers.json")).as_array().unwrap().clone();
    let (bonus, dice) =
        (regex::Regex::new(r" ([+-]\d+)( \(|$| or| and)").unwrap(), regex::Regex::new(r"\((\d+d\d+)").unwrap());
    compare(&collection(&[root.join("shadowdark/Bestiary.md")], answers.len()), &answers, |answer, it| {
        let attack = answer["attack"].as_str().unwrap();
        let paces = [("close", 5), ("near", 30), ("double", 60), ("triple", 90), ("none", 0)];
        let has = |dice: &str| {
            it.attacks.iter().chain(&it.missiles).any(|weapon| weapon.damage.to_string().starts_with(dice))
        };
        [
            Some(answer["ac"] == it.aac),
            bonus.captures(attack).map(|found| found[1].parse() == Ok(it.attack_bonus)),
            Some(answer["hp"].as_f64() == Some(it.hp.mean())),
            paces
                .iter()
                .find(|(pace, _)| answer["movement"].as_str().unwrap().starts_with(pace))
                .map(|&(_, feet)| feet == it.speed),
            Some(dice.captures_iter(attack.split(" or ").next().unwrap()).all(|found| has(&found[1]))),
        ]
    });
}

#[test]
#[ignore = "needs other people's collections"]
fn basic_fantasy_and_foundry() {
    let root = root();
    let count = |files: &[PathBuf], mark| {
        files.iter().map(|file| String::from_utf8_lossy(&fs::read(file).unwrap()).matches(mark).count()).sum()
    };
    for (files, mark) in
        [(files(&root.join("basic-fantasy"), ".txt"), "Armor Class:"), (files(&root.join("foundry-ose"), ".db"), "\n")]
    {
        collection(&files, count(&files, mark));
    }
}

#[test]
#[ignore = "needs other people's collections"]
fn maps() {
    let root = root();
    for file in files(&root.join("maps"), "vtt") {
        let text = format!("rules = 'bx'\nmap = {file:?}\nside = [{{ unit = ['orc'] }}, {{ unit = ['wolf'] }}]");
        assert!(Scenario::parse(&text, "trial").unwrap().encounter().map().width() >= 8, "{file:?}");
    }
}
