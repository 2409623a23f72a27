//! Other people's collections, which may not be kept in the project. These tests read them from the folder that
//! `BELEAGUER_COLLECTIONS` names, or else from `../shared/real`. They are skipped unless `--ignored` asks for them.

use std::collections::{HashMap, HashSet};
use std::fs;
use std::path::{Path, PathBuf};

use beleaguer_agent::{Agent, play};
use beleaguer_heuristic::Greedy;
use beleaguer_import::{Import, Imported, PieceKind};
use beleaguer_scenario::Scenario;
use beleaguer_state::setup::{Creature, Rules};
use beleaguer_state::{KeyedDice, State};
use regex::Regex;
use serde_json::{Value, json};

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
    name.to_lowercase()
        .replace(['*', '\u{feff}'], "")
        .replace("lesser)", "8)")
        .replace("intermediate)", "12)")
        .replace("greater)", "16)")
}

/// Each of five figures must agree for 99% of the creatures that have an answer for it.
fn compare(import: &Import, answers: &[Value], agreement: impl Fn(&Value, &Creature) -> [Option<bool>; 5]) {
    let by_name: HashMap<_, _> = import.creatures().iter().map(|it| (key(&it.creature.name), &it.creature)).collect();
    let found: Vec<_> =
        answers.iter().filter_map(|answer| Some((answer, *by_name.get(&key(answer["name"].as_str()?))?))).collect();
    let missing =
        answers.iter().map(|answer| answer["name"].as_str().unwrap()).filter(|it| !by_name.contains_key(&key(it)));
    assert!(100 * found.len() >= 97 * answers.len(), "{:?}", Vec::from_iter(missing));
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
        // Spores that are played as a power or a trait have their dice there.
        let is_a_power = it.all_abilities().any(|power| first["name"] == power.name)
            || it.powers.iter().any(|power| first["name"] == power.name);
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
    let (bonus, dice) = (Regex::new(r" ([+-]\d+)( \(|$| or| and)").unwrap(), Regex::new(r"\((\d+d\d+)").unwrap());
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
fn basic_fantasy() {
    let files = files(&root().join("basic-fantasy"), ".txt");
    let text =
        String::from_iter(files.iter().map(|file| String::from_utf8_lossy(&fs::read(file).unwrap()).replace('\r', "")));
    // The first figure after each label, and all the dice of the damage line.
    let block = r"(?m)^(.+?)\**\s*\nArmor Class:\s*(\d*).*\nHit Dice:\s*(\d*)(.*)\nNo. of Attacks:.*\nDamage:(.*)\nMovement:\s*(\d*)";
    let block = Regex::new(block).unwrap();
    let answer = |it: regex::Captures| json!({ "name": it[1], "aac": it[2], "dice": it[3], "rest": it[4], "damage": it[5], "speed": it[6] });
    let mut answers = Vec::from_iter(block.captures_iter(&text).map(answer));
    // Blocks of one name are numbered.
    for at in (1..answers.len()).rev() {
        let earlier = answers[..at].iter().filter(|it| it["name"] == answers[at]["name"]).count();
        if earlier > 0 {
            answers[at]["name"] = format!("{} {}", answers[at]["name"].as_str().unwrap(), earlier + 1).into();
        }
    }
    let printed_bonus = Regex::new(r"\(\+(\d+)\)").unwrap();
    compare(&collection(&files, text.matches("Armor Class:").count()), &answers, |answer, it| {
        let text = |key: &str| answer[key].as_str().unwrap();
        let figure = |key| text(key).parse::<i16>().ok();
        let dice = figure("dice").filter(|_| !text("rest").contains(['/', 'd', 'H', 'h', 'P']));
        let bonus = printed_bonus.captures(text("rest")).map(|found| found[1].parse().unwrap());
        let rolled = Vec::from_iter(damage(it).into_iter().filter(|dice| dice.contains('d')));
        let is_printed = |dice: &String| text("damage").replace(' ', "").contains(dice);
        [
            figure("aac").map(|aac| aac == it.aac),
            bonus.or(dice.filter(|&dice| dice <= 8)).map(|bonus| bonus == it.attack_bonus),
            dice.map(|dice| dice == i16::from(it.level.dice)),
            figure("speed").map(|speed| speed as u16 == it.speed),
            text("damage").contains("1d").then(|| rolled.iter().all(is_printed)),
        ]
    });
}

#[test]
#[ignore = "needs other people's collections"]
fn foundry() {
    let file = root().join("foundry-ose/monsters.db");
    let actors = Vec::from_iter(fs::read_to_string(&file).unwrap().lines().map(|line| line.parse::<Value>().unwrap()));
    compare(&collection(&[file], actors.len()), &actors, |actor, it| {
        let own = &actor["data"];
        let weapons = actor["items"].as_array().unwrap().iter().filter(|item| item["type"] == "weapon");
        let printed = String::from_iter(weapons.map(|item| item["data"]["damage"].to_string().replace(' ', "")));
        let figure = |value: &Value| value.as_f64().or(value.as_str().and_then(|text| text.parse().ok()));
        let thac0 = figure(&own["thac0"]["value"]).filter(|&thac0| thac0 != 19.0);
        let speed = f64::from(if it.speed == 0 { it.swim.unwrap_or(0) } else { it.speed });
        [
            figure(&own["ac"]["value"]).map(|ac| 19.0 - ac == f64::from(it.aac)),
            thac0.map(|thac0| 19.0 - thac0 == f64::from(it.attack_bonus)),
            figure(&own["hp"]["max"]).map(|hp| (hp - it.hp.mean()).abs() <= 1.0),
            figure(&own["movement"]["base"]).map(|base| (base / 3.0).floor() == speed),
            Some(damage(it).iter().filter(|dice| dice.contains('d')).all(|dice| printed.contains(dice))),
        ]
    });
}

/// Under a name that is no bundled creature's, each has only what its own words give it.
#[test]
#[ignore = "needs other people's collections"]
fn abilities_are_played_under_other_names() {
    let root = root();
    let heading = Regex::new(r"(?m)^(#+ ).*").unwrap();
    for files in [files(&root.join("ose/pages"), ".md"), vec![root.join("shadowdark/Bestiary.md")]] {
        let (mut named, mut renamed) = (Import::default(), Import::default());
        for file in files {
            let text = fs::read_to_string(file).unwrap();
            named.add_bytes(text.as_bytes(), "named").unwrap();
            renamed.add_bytes(heading.replace_all(&text, "${1}Zed").as_bytes(), "renamed").unwrap();
        }
        assert!(renamed.creatures().iter().all(|it| it.namesake.is_none()));
        // A hit's ability counts once, however many blows it rides on.
        let abilities = |it: &Imported| {
            let pieces = it.pieces.iter().filter(|piece| piece.kind == PieceKind::Ability);
            HashSet::<_>::from_iter(pieces.map(|piece| &piece.reading).filter(|it| !it.starts_with("person"))).len()
        };
        let [all, own] = [named, renamed].map(|import| import.creatures().iter().map(abilities).sum::<usize>());
        println!("{own} of {all} abilities");
        assert!(100 * own >= 90 * all, "{own} of {all}");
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
