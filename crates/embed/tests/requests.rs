//! The three requests, as another program makes them.

use beleaguer_embed::Engine;
use serde_json::{Value, json};

fn ask(engine: &mut Engine, request: &Value) -> Result<Value, String> {
    let answer = engine.ask(&request.to_string()).map_err(|error| error.to_string())?;
    Ok(serde_json::from_str(&answer).unwrap())
}

fn loaded(scenario: &str) -> Engine {
    let mut engine = Engine::new();
    ask(&mut engine, &json!({ "do": "load", "scenario": scenario })).unwrap();
    engine
}

const TWO_VICTIMS: &str = "rules = 'bx'\nmap = ['.........']\nmaneuvers = ['attack', 'move']\n\
    side = [{ name = 'party', unit = [{ class = 'fighter', level = 4, hp = 30, at = [[0, 0], [8, 0]] }] }, \
    { name = 'ogres', unit = [{ like = 'ogre', squares = 1, hp = 20, at = [4, 0] }] }]";

#[test]
fn orders_follow_the_position_that_was_last_set() {
    let mut engine = loaded(TWO_VICTIMS);
    for (weak, target) in [("fighter 1", 0), ("fighter 2", 1)] {
        let mut units = json!({ "fighter 1": { "at": [3, 0] }, "fighter 2": { "at": [5, 0] } });
        units[weak]["hp"] = 1.into();
        let set = ask(&mut engine, &json!({ "do": "set", "now": { "round": 2, "unit": units } })).unwrap();
        assert_eq!(set["position"]["units"][1 - target]["hp"], 30);
        for budget in [json!({ "sims": 100 }), json!({ "sims": 0 }), json!({ "ms": 0 }), json!({ "ms": 20 })] {
            let mut question = budget;
            (question["do"], question["side"]) = ("orders".into(), "ogres".into());
            let answer = ask(&mut engine, &question).unwrap();
            assert_eq!(answer["orders"][0]["actions"][0]["target"], target, "{answer}");
        }
    }
}

#[test]
fn a_seed_fixes_the_orders_and_low_skill_changes_them() {
    let mut engine = loaded("bx-cave");
    let mut orders = |skill: f64| {
        ask(&mut engine, &json!({ "do": "orders", "side": 0, "sims": 20, "skill": skill, "seed": 4 })).unwrap()
    };
    assert_eq!(orders(0.5), orders(0.5));
    assert_ne!(orders(0.0), orders(1.0));
}

#[test]
fn both_sides_of_every_bundled_fight_get_orders() {
    for name in beleaguer_scenario::bundled() {
        let mut engine = loaded(name);
        for side in 0..2 {
            let answer = ask(&mut engine, &json!({ "do": "orders", "side": side, "sims": 0, "in_character": true }));
            assert_ne!(answer.unwrap_or_else(|cause| panic!("{name}: {cause}"))["orders"], json!([]), "{name}");
        }
    }
}

#[test]
fn orders_leave_out_reactions_to_the_foes_imagined_turn() {
    let mut engine = loaded("shadowdark-cave");
    let near = json!({ "ogre": { "at": [9, 2] }, "goblin boss": { "at": [6, 6] } });
    ask(&mut engine, &json!({ "do": "set", "now": { "unit": near } })).unwrap();
    let orders = ask(&mut engine, &json!({ "do": "orders", "side": 1, "sims": 0 })).unwrap()["orders"].to_string();
    assert!(orders.contains("Ogre ") && !orders.contains("interrupt") && !orders.contains("stands firm"), "{orders}");
}

#[test]
fn all_have_orders_even_if_the_first_is_likely_to_end_the_fight() {
    let mut engine = loaded(
        "rules = 'bx'\nside = [{ unit = [{ class = 'fighter', level = 3, hp = 18, at = [0, 1] }] }, \
         { unit = [{ like = 'orc', hp = 5, at = [1, 1] }, { name = 'shaman', class = 'cleric', level = 4, hp = 12, at = [5, 3] }] }]",
    );
    let answer = ask(&mut engine, &json!({ "do": "orders", "side": 1, "sims": 500 })).unwrap();
    let orders = answer["orders"].to_string();
    assert!(orders.contains("hold person") && !orders.contains("makes no move"), "{answer}");
    assert!(answer["assumed"].to_string().contains("likely to end"), "{answer}");
}

#[test]
fn bad_input_is_named_and_changes_nothing() {
    let question = json!({ "do": "orders", "side": "ogres", "sims": 10 });
    assert!(ask(&mut Engine::new(), &question).unwrap_err().contains("no fight has been loaded"));
    let mut engine = loaded(TWO_VICTIMS);
    let before = ask(&mut engine, &question);
    let now = |now: Value| json!({ "do": "set", "now": now });
    for (request, cause) in [
        (json!([]), "no request"),
        (json!({ "do": "fly" }), "`load`"),
        (json!({ "do": "load", "scenario": 3 }), "a bundled name"),
        (json!({ "do": "load", "scenario": "goblin-mub" }), "goblin-mob"),
        (json!({ "do": "load", "scenario": { "rules": "bx", "side": [null] } }), "null"),
        (json!({ "do": "load", "scenario": { "rules": "bx", "side": [{ "unit": ["orc"] }] } }), "side"),
        (now(json!({ "round": -1 })), "-1"),
        (now(json!({ "unit": { "troll": {} } })), "troll"),
        (now(json!({ "unit": { "ogre": { "at": [0, 0] } } })), "the same square"),
        (now(json!({ "unit": { "ogre": { "at": [99, 0] } } })), "99"),
        (json!({ "do": "orders" }), "`side`"),
        (json!({ "do": "orders", "side": 2 }), "from 0 to 1"),
        (json!({ "do": "orders", "side": "elves" }), "elves"),
        (json!({ "do": "orders", "side": 1, "ms": -1 }), "`ms`"),
        (json!({ "do": "orders", "side": 1, "ms": 1e300 }), "`ms`"),
        (json!({ "do": "orders", "side": 1, "ms": 1, "sims": 1 }), "one budget"),
        (json!({ "do": "orders", "side": 1, "skill": 80 }), "from 0 to 1"),
        (json!({ "do": "orders", "side": 1, "seed": 0.5 }), "`seed`"),
        (json!({ "do": "orders", "side": 1, "time": 5 }), "`time`"),
    ] {
        let refusal = ask(&mut engine, &request).unwrap_err();
        assert!(refusal.contains(cause), "{request}: {refusal}");
    }
    assert!(engine.ask(&"[".repeat(100_000)).is_err());
    assert_eq!(ask(&mut engine, &question), before);

    ask(&mut engine, &now(json!({ "unit": { "ogre": { "hp": 0 } } }))).unwrap();
    assert!(ask(&mut engine, &question).unwrap_err().contains("over"));
}
