//! Importing, through the public API, in one test binary so that it links once.

mod abilities;
mod faults;
mod formats;
mod maps;
mod party;
mod properties;
mod real;

use beleaguer_import::Import;
use beleaguer_state::setup::{Creature, Weapon};

fn import(text: &str) -> Import {
    let mut import = Import::default();
    import.add_bytes(text.as_bytes(), "test").unwrap_or_else(|error| panic!("{error}\n{text}"));
    import
}

/// The one creature in a text.
fn creature(text: &str) -> Creature {
    let import = import(text);
    assert_eq!((import.creatures().len(), import.skipped().len()), (1, 0), "{text}\n{import:#?}");
    import.creatures()[0].creature.clone()
}

/// The printed damage of each blow of its routine.
fn damage(creature: &Creature) -> Vec<String> {
    blows(&creature.attacks)
}

fn blows(weapons: &[Weapon]) -> Vec<String> {
    let printed = |it: &Weapon| {
        let dice = beleaguer_state::Dice::new(it.damage.count(), it.damage.sides(), it.damage.plus() + it.magic);
        vec![dice.to_string(); it.count.into()]
    };
    weapons.iter().flat_map(printed).collect()
}

fn figures(it: &Creature) -> String {
    format!(
        "{}: AAC {}, {:+}, {} hp, {} ft, {}",
        it.name,
        it.aac,
        it.attack_bonus,
        it.hp,
        it.speed,
        damage(it).join("/")
    )
}

fn seeded(cases: u32) -> proptest::test_runner::Config {
    let cases = std::env::var("PROPTEST_CASES").ok().and_then(|cases| cases.parse().ok()).unwrap_or(cases);
    let rng_seed = proptest::test_runner::RngSeed::Fixed(1);
    proptest::test_runner::Config { cases, rng_seed, failure_persistence: None, ..Default::default() }
}
