//! The solver's cuts, symmetries and forgetting change no score: it agrees with a search that has none of them.

use std::collections::HashMap;
use std::hash::{Hash, Hasher};

use beleaguer_scenario::Scenario;
use beleaguer_solver::Solver;
use beleaguer_state::setup::Rules;
use beleaguer_state::{SideId, State};

use crate::fights;

/// All that a position feeds a hasher, which takes far less room than the position.
#[derive(Default)]
struct Key(Vec<u8>);

impl Hasher for Key {
    fn finish(&self) -> u64 {
        unreachable!("only its bytes are used")
    }

    fn write(&mut self, bytes: &[u8]) {
        self.0.extend(bytes);
    }
}

#[derive(Default)]
struct Known<'e> {
    scores: HashMap<Box<[u8]>, f64>,
    /// One position in every `2 ^ halvings`.
    sample: Vec<(State<'e>, f64)>,
    halvings: u32,
}

impl<'e> Known<'e> {
    fn insert(&mut self, key: Key, state: &State<'e>, score: f64) {
        if self.scores.len().is_multiple_of(1 << self.halvings) {
            self.sample.push((state.clone(), score));
        }
        if self.sample.len() == 3000 {
            self.sample = self.sample.drain(..).step_by(2).collect();
            self.halvings += 1;
        }
        self.scores.insert(key.0.into(), score);
    }
}

fn plain_score<'e>(state: &State<'e>, known: &mut Known<'e>) -> f64 {
    let mut key = Key::default();
    state.hash(&mut key);
    if let Some(score) = state.outcome().map(|it| it.score(SideId::FIRST)).or(known.scores.get(&*key.0).copied()) {
        return score;
    }
    let (mut actions, mut outcomes) = (Vec::new(), Vec::new());
    state.actions(&mut actions);
    state.roll().inspect(|roll| roll.outcomes(&mut outcomes));
    let mut after = |step: &dyn Fn(&mut State)| {
        let mut next = state.clone();
        step(&mut next);
        plain_score(&next, known)
    };
    let score = match state.decision() {
        Some(decision) => {
            let scores = actions.iter().map(|&action| after(&|next| next.act(action, &mut ()).unwrap()));
            scores.reduce(if decision.side == SideId::FIRST { f64::max } else { f64::min }).unwrap()
        }
        None => outcomes.iter().map(|&(value, odds)| odds * after(&|next| next.resolve(value, &mut ()).unwrap())).sum(),
    };
    known.insert(key, state, score);
    score
}

/// Compares a spread of the fight's positions, and gives how many of them there are for each that the solver needed.
fn agrees(text: &str) -> f64 {
    let scenario = Scenario::parse(text, "tiny").unwrap_or_else(|error| panic!("{error}\n{text}"));
    let (start, mut known) = (State::new(scenario.encounter()), Known::default());
    let (plain, mut solver) = (plain_score(&start, &mut known), Solver::new(scenario.encounter()).unwrap());
    assert!((solver.score(&start, SideId::FIRST).unwrap() - plain).abs() < 1e-12, "{text}");
    let saving = known.scores.len() as f64 / solver.progress().positions.max(1) as f64;
    for (state, plain) in &known.sample {
        let solved = solver.score(state, SideId::FIRST).unwrap();
        assert!((solved - plain).abs() < 1e-12, "{solved} for {plain} in {state:?}\n{text}");
    }
    saving
}

#[test]
fn in_random_fights() {
    // The plain search of the largest would take gigabytes.
    let is_small = |text: &String| {
        let scenario = Scenario::parse(text, "tiny").unwrap();
        let mut solver = Solver::new(scenario.encounter()).unwrap();
        solver.score(&State::new(scenario.encounter()), SideId::FIRST).unwrap();
        solver.progress().positions < 10_000
    };
    for &rules in Rules::ALL {
        let fights = (100..).map(|seed| fights::tiny(rules, seed));
        fights.filter(is_small).take(6).for_each(|text| _ = agrees(&text));
    }
}

#[test]
fn under_random_house_rules() {
    fights::seeds(150).for_each(|seed| _ = agrees(&fights::with_random_rules(seed)));
}

#[test]
fn on_symmetric_maps_with_all_bx_tactics() {
    let small = "hp = 1, weight = 60, speed = 10, attacks = [{ damage = 1 }]";
    let large = "hp = 2, speed = 10, shield = 'small', attacks = [{ damage = '1d2' }]";
    for (map, rounds, ours, theirs) in [
        ("['a..', '...', '..b']", 2, small, large),
        ("['a.', 'ab']", 2, "hp = 1, speed = 5, without = ['retreat', 'cautious'], attacks = [{ damage = 1 }]", large),
        ("['a...', '..b.', '....']", 1, small, "hp = 1, squares = 2, weight = 400"),
        (
            "'a.b'",
            2,
            "class = 'elf', hp = 2, spells = ['magic missile'], attacks = [{ damage = 1 }]",
            "hp = 3, speed = 5",
        ),
        ("'a.b.a'", 1, "hp = 1, missiles = ['sling']", "hp = '1d2', attacks = [{ damage = 1, qualities = ['slow'] }]"),
    ] {
        let sides = format!("[[side]]\nunit = [{{ at = 'a', {ours} }}]\n[[side]]\nunit = [{{ at = 'b', {theirs} }}]");
        let saving = agrees(&format!("rules = 'bx'\nmap = {map}\nmax_rounds = {rounds}\n{sides}"));
        assert!(saving > 2.0, "only {saving} times fewer positions on {map}");
    }
}

#[test]
fn when_rounds_pass_with_nothing_to_decide() {
    for (rounds, score) in [(3, 0.5), (4, 0.5), (5, 1.0)] {
        // It wakes to strike its one sure blow after four rounds, which go by in a single step.
        let text = format!(
            "rules = 'bx'\nmap = 'ab'\nmax_rounds = {rounds}\ninitiative = 'us'\nmaneuvers = ['use-item']\n\
             item = [{{ name = 'net', range = 5, condition = 'restrained', rounds = 4 }},\
                     {{ name = 'dart', range = 5, damage = 9 }}]\n\
             [[side]]\nunit = [{{ at = 'a', hp = 1, attacks = [], items = ['dart'] }}]\n\
             [[side]]\nname = 'us'\nunit = [{{ at = 'b', hp = 1, attacks = [], items = ['net'] }}]"
        );
        agrees(&text);
        let scenario = Scenario::parse(&text, "idle").unwrap();
        let start = State::new(scenario.encounter());
        assert_eq!(Solver::new(scenario.encounter()).unwrap().score(&start, SideId::FIRST), Ok(score), "{rounds}");
    }
}
