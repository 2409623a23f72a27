//! Small blocks and maps, each of a kind that is easily misread. faults.json has them, with the right results.

use beleaguer_import::Import;
use beleaguer_state::setup::Weapon;
use serde_json::{Value, json};

use crate::blows;

fn dice(weapons: &[Weapon]) -> Value {
    let mut all = blows(weapons);
    all.retain(|dice| dice != "0");
    all.sort();
    all.into()
}

fn list(value: &Value) -> &[Value] {
    value.as_array().unwrap()
}

fn holds(read: &Import, key: &str, wanted: &Value) -> bool {
    let first = || &read.creatures()[0].creature;
    let sign = |square: &Value| {
        let [column, row] = [0, 1].map(|axis| square[axis].as_u64().unwrap() as usize);
        read.map().unwrap()[row].as_bytes()[column]
    };
    let toml = read.to_toml();
    let keys = Vec::from_iter(toml.lines().filter(|line| !line.starts_with('#'))).join("\n");
    let words = || list(wanted).iter().map(|word| word.as_str().unwrap());
    match key {
        "name" => wanted.as_str().unwrap().split('|').any(|name| name == first().name),
        "aac" => *wanted == first().aac,
        "attack_bonus" => *wanted == first().attack_bonus,
        "to_hit" => *wanted == first().attacks[0].to_hit.unwrap_or(first().attack_bonus),
        "speed" => *wanted == first().speed,
        "fly" => *wanted == json!(first().fly),
        "mean_hp" if wanted.is_array() => (wanted[0].as_f64()..=wanted[1].as_f64()).contains(&Some(first().hp.mean())),
        "mean_hp" => wanted.as_f64() == Some(first().hp.mean()),
        "damage" => *wanted == dice(&first().attacks),
        "missiles" => *wanted == dice(&first().missiles),
        "count" => *wanted == read.creatures().len(),
        "mentions" => words().all(|word| keys.to_lowercase().contains(word)),
        "lacks" => words().all(|word| !keys.contains(&format!("\n{word} ="))),
        "not_named" => words().all(|name| read.creatures().iter().all(|it| it.creature.name != name)),
        "floor_at" => list(wanted).iter().all(|square| sign(square) == b'.'),
        "wall_among" => list(wanted).iter().all(|some| list(some).iter().any(|square| b"#W".contains(&sign(square)))),
        _ => panic!("no such check: {key}"),
    }
}

#[test]
fn each_is_read_rightly() {
    for case in serde_json::from_str::<Vec<Value>>(include_str!("faults.json")).unwrap() {
        let mut read = Import::default();
        let added = read.add_bytes(case["text"].as_str().unwrap().as_bytes(), case["file"].as_str().unwrap());
        let mut expected = case["expect"].as_object().unwrap().clone();
        // Beside other keys, a refusal is only the second-best answer.
        match expected.remove("refused_with").filter(|_| expected.is_empty()) {
            Some(word) => assert!(added.unwrap_err().to_string().contains(word.as_str().unwrap())),
            None => added.unwrap(),
        }
        for (key, wanted) in &expected {
            assert!(holds(&read, key, wanted), "{}: {key} is not {wanted} in\n{}", case["kind"], read.to_toml());
        }
    }
}
