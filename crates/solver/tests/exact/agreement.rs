//! Games draw their rolls where the solver lists them, so best play must average the exact score.

use beleaguer_eval::Luck;
use beleaguer_scenario::Scenario;
use beleaguer_solver::{Perfect, Solver};
use beleaguer_state::setup::Rules;
use beleaguer_state::{Encounter, KeyedDice, Roller, SideId, State, mix};

use crate::fights;

const FIGHTS: u64 = 16;
const GAMES: u64 = 2_000;
/// In standard errors. All the comparisons together pass this by chance about 99 times in 100.
const LIMIT: f64 = 4.0;

/// How far a mean lies from the exact score.
#[derive(Clone, Copy, Debug, Default)]
struct Miss {
    error: f64,
    variance: f64,
}

impl Miss {
    fn of(scores: &[f64], exact: f64) -> Self {
        let games = scores.len() as f64;
        let mean = scores.iter().sum::<f64>() / games;
        let squares: f64 = scores.iter().map(|score| (score - mean).powi(2)).sum();
        // The 1 stands for an upset too rare to have come up, without which the variance could be 0.
        Self { error: mean - exact, variance: (squares + 1.0) / (games - 1.0) / games }
    }

    fn is_by_chance(self) -> bool {
        self.error.abs() <= LIMIT * self.variance.sqrt()
    }
}

/// The first side's score in one game of best play, raw and with luck taken out.
fn play(encounter: &Encounter, perfect: &mut Perfect, luck: &mut Luck, seed: u64) -> (f64, f64) {
    let (mut state, mut dice) = (State::new(encounter), KeyedDice::new(seed));
    luck.reset();
    loop {
        if let Some(outcome) = state.outcome() {
            let score = outcome.score(SideId::FIRST);
            return (score, score - luck.total(SideId::FIRST));
        } else if let Some(roll) = state.roll() {
            let value = dice.roll(&roll).unwrap();
            luck.record(&state, value);
            state.resolve_unchecked(value, &mut ());
        } else {
            state.act(perfect.best(&state).unwrap(), &mut ()).unwrap();
        }
    }
}

fn games_average_the_exact_score(texts: Vec<String>) {
    let (mut pooled, mut open_fights) = ([Miss::default(); 2], 0);
    for (fight, text) in (0..).zip(&texts) {
        let scenario = Scenario::parse(text, "tiny").unwrap_or_else(|error| panic!("{error}\n{text}"));
        let encounter = scenario.encounter();
        let (mut perfect, mut luck) = (Perfect::new(Solver::new(encounter).unwrap()).unwrap(), Luck::new(encounter));
        let exact = perfect.solver().score(&State::new(encounter), SideId::FIRST).unwrap();
        let (raw, adjusted): (Vec<_>, Vec<_>) =
            (0..GAMES).map(|game| play(encounter, &mut perfect, &mut luck, mix(fight, game))).unzip();
        open_fights += u64::from(raw.iter().any(|&score| score != raw[0]));
        for ((kind, scores), sum) in [("raw", raw), ("adjusted", adjusted)].into_iter().zip(&mut pooled) {
            let miss = Miss::of(&scores, exact);
            assert!(miss.is_by_chance(), "the {kind} mean is off {exact} by {miss:?} in\n{text}");
            *sum = Miss { error: sum.error + miss.error, variance: sum.variance + miss.variance };
        }
    }
    assert!(pooled.iter().all(|miss| miss.is_by_chance()), "a bias too small for one fight to show: {pooled:?}");
    assert!(pooled[1].variance < pooled[0].variance, "taking luck out added noise: {pooled:?}");
    assert!(open_fights > texts.len() as u64 / 2, "the dice mattered in only {open_fights} fights");
}

fn tiny_fights(rules: Rules) -> Vec<String> {
    (0..FIGHTS).map(|seed| fights::tiny(rules, seed)).collect()
}

#[test]
fn under_random_house_rules() {
    games_average_the_exact_score((1000..1060).map(fights::with_random_rules).collect());
}

#[test]
fn under_bx() {
    games_average_the_exact_score(tiny_fights(Rules::Bx));
}

#[test]
fn under_becmi() {
    games_average_the_exact_score(tiny_fights(Rules::Becmi));
}

#[test]
fn under_shadowdark() {
    games_average_the_exact_score(tiny_fights(Rules::Shadowdark));
}

#[test]
fn under_combined() {
    games_average_the_exact_score(tiny_fights(Rules::Combined));
}
