use serde_json::{Value, json};

use crate::program::{self, refusal, with_file};

/// The hero has one blow, which kills on an 11, or on a 10 if he presses. Cautious, he needs a 13.
const ONE_BLOW: &str = r#"rules = "bx"
map = "ab"
max_rounds = 1
initiative = "hero"

[[side]]
name = "hero"
unit = [{ name = "hero", attack_bonus = 0, hp = 1, at = "a" }]

[[side]]
name = "dummy"
goal = "survive"
maneuvers = []
unit = [{ aac = 11, hp = 1, at = "b", attacks = [] }]
"#;

fn is_near(score: &Value, expected: f64) -> bool {
    (score.as_f64().unwrap() - expected).abs() < 1e-9
}

#[test]
fn the_text_has_the_rules_the_scores_and_the_first_choices() {
    let page = with_file(ONE_BLOW, |path| program::text(&["solve", path]));
    assert!(page.starts_with("skirmish, under bx: exact scores under best play"), "{page}");
    assert!(page.contains("The first choice of hero, when hero acts first (100.0% of fights)"), "{page}");
    for row in [
        &["hero", "0.5500000000"][..],
        &["dummy", "0.4500000000"],
        &["press", "0.5500", "0.0000"],
        &["cautious", "0.4000", "0.1500"],
    ] {
        assert!(page.lines().any(|line| line.split_whitespace().eq(row.iter().copied())), "{row:?}\n{page}");
    }
}

#[test]
fn the_json_has_the_scores_and_the_choices_best_first() {
    let solution = with_file(ONE_BLOW, |path| program::json(&["solve", path]));
    assert_eq!((&solution["scenario"], &solution["rules"]), (&json!("skirmish"), &json!("bx")));
    assert!(solution["positions"].as_u64().unwrap() > 0);
    for (side, (name, score)) in [("hero", 0.55), ("dummy", 0.45)].into_iter().enumerate() {
        let side = &solution["sides"][side];
        assert!(side["name"] == name && is_near(&side["score"], score), "{side}");
    }
    let choices = solution["openings"][0]["choices"].as_array().unwrap();
    assert_eq!(choices[0]["maneuvers"], json!(["press"]));
    assert!(choices.is_sorted_by(|one, next| one["score"].as_f64() >= next["score"].as_f64()), "{choices:?}");
}

#[test]
fn rolled_initiative_gives_an_opening_for_either_order() {
    let text = ONE_BLOW.replace("initiative = \"hero\"", "initiative = { hero = 0.75 }");
    let solution = with_file(&text, |path| program::json(&["solve", path]));
    let openings = solution["openings"].as_array().unwrap();
    assert_eq!(openings.len(), 2);
    for (opening, (first, chance)) in openings.iter().zip([("hero", 0.75), ("dummy", 0.25)]) {
        assert_eq!(opening["after"], json!([format!("{first} acts first")]));
        assert!(is_near(&opening["chance"], chance), "{opening}");
    }
}

#[test]
fn three_sides_are_refused() {
    let text = format!("rules = 'bx'\n{}", "[[side]]\nunit = ['orc']\n".repeat(3));
    let message = with_file(&text, |path| refusal(&["solve", path]));
    assert!(
        message.contains("skirmish.toml: only a fight of two sides can be solved, and this one has 3"),
        "{message}"
    );
}

#[test]
fn too_large_a_fight_is_refused_with_the_cap_and_a_way_out() {
    let text = format!("rules = 'bx'\n{}", "[[side]]\nunit = [{ like = 'orc', count = 4 }]\n".repeat(2));
    let message = with_file(&text, |path| refusal(&["solve", path, "--memory", "4", "--json"]));
    for words in ["too large to solve", "the memory cap of 4 MiB", "--memory", "`simulate`"] {
        assert!(message.contains(words), "{words}\n{message}");
    }
}

#[test]
fn a_far_larger_one_is_refused_on_a_sample_unless_memory_is_given() {
    let message = refusal(&["solve", "goblin-mob"]);
    assert!(message.contains("a sample of its positions") && message.contains("give --memory"), "{message}");
    assert!(refusal(&["solve", "goblin-mob", "--memory", "24"]).contains("filled the memory cap"));
}
