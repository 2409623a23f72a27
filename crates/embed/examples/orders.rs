//! Asks what three orcs should do about a wounded fighter.

use beleaguer_embed::Engine;
use serde_json::{Value, json};

fn main() -> Result<(), Box<dyn std::error::Error>> {
    let mut engine = Engine::new();
    let mut ask = |request: Value| engine.ask(&request.to_string());

    let party = json!({ "name": "party", "unit": [{ "class": "fighter", "level": 3, "hp": 18, "at": [0, 1] }] });
    let orcs = json!({ "name": "orcs", "unit": [{ "like": "orc", "count": 3, "near": [6, 1] }] });
    let map = ["........", "...#....", "........"];
    ask(json!({ "do": "load", "scenario": { "rules": "bx", "map": map, "side": [party, orcs] } }))?;
    ask(json!({ "do": "set", "now": { "round": 2, "unit": { "fighter": { "at": [2, 1], "hp": 5 } } } }))?;

    let answer: Value = serde_json::from_str(&ask(json!({ "do": "orders", "side": "orcs", "ms": 50, "skill": 0.9 }))?)?;
    for order in answer["orders"].as_array().ok_or("no orders")? {
        println!("{}", order["text"].as_str().ok_or("no text")?);
    }
    Ok(())
}

#[test]
fn it_runs() {
    main().unwrap();
}
