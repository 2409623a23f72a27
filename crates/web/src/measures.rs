//! The long work: how deadly a fight is, and a tactics card.

use std::sync::atomic::{AtomicU64, Ordering::Relaxed};

use beleaguer_arena::{AgentSpec, Simulation, defaults};
use beleaguer_cards::HOW_TO_READ;
use beleaguer_distil::{CardScores, Distillation};
use beleaguer_scenario::Scenario;
use serde_json::{Value, json};

use crate::Progress;

/// Progress is told after so many games.
const GAMES_A_REPORT: u64 = 25;
/// The search would take minutes on one thread.
const CARD_OPPONENTS: [&str; 3] = ["learned", "greedy", "brute"];
/// The share of a card's time that goes to fitting it.
const FITTING: f64 = 0.9;
const CARD_GAMES: u64 = 1000;

fn agents<'a>(names: impl IntoIterator<Item = &'a str>) -> Result<Vec<AgentSpec>, String> {
    names.into_iter().map(|name| name.parse().map_err(|cause: beleaguer_arena::Error| cause.to_string())).collect()
}

/// The first side's chances against plain and against clever foes, as `simulate` gives them.
pub(crate) fn odds(scenario: &Scenario, games: Option<u64>, progress: Progress) -> Result<Value, String> {
    let played = AtomicU64::new(0);
    let against = |foes: &str| {
        let names = std::iter::once(defaults::CLEVER).chain(std::iter::repeat(foes));
        let mut simulation = Simulation::new(scenario, agents(names.take(scenario.encounter().sides().len()))?);
        simulation.games = games.unwrap_or(simulation.games);
        let tick = || match played.fetch_add(1, Relaxed) {
            done if done.is_multiple_of(GAMES_A_REPORT) => {
                progress("Fighting it out", Some(done as f64 / (2.0 * simulation.games as f64)));
            }
            _ => {}
        };
        simulation.run(tick).map_err(|cause| cause.to_string())
    };
    Ok(json!({ "plain": against(defaults::PLAIN)?, "clever": against(defaults::CLEVER)? }))
}

pub(crate) fn card(scenario: &Scenario, side: usize, effort: f64, progress: Progress) -> Result<Value, String> {
    let side = scenario.encounter().sides().nth(side).ok_or("there is no such side")?;
    let mut distillation = Distillation::new(scenario, side, agents(CARD_OPPONENTS)?);
    distillation.effort = effort;
    distillation.teacher_games = 0;
    distillation.games = Some(defaults::simulation_games(scenario, &[]).min(CARD_GAMES));
    let card = distillation.fit(|done| progress("Trying rules", Some(FITTING * done))).map_err(|it| it.to_string())?;
    progress("Measuring the card", Some(FITTING));
    let scores = distillation.measure(&card, || ()).map_err(|cause| cause.to_string())?;
    let orders = card.creatures.iter().map(|it| json!({ "name": it.name, "rules": Vec::from_iter(it.sentences()) }));
    let score =
        |it: &CardScores| json!({ "against": it.against, "games": it.games, "card": it.card, "brute": it.brute });
    Ok(json!({
        "side": card.side,
        "creatures": Vec::from_iter(orders),
        "how_to_read": HOW_TO_READ,
        "scores": Vec::from_iter(scores.iter().map(score)),
        "file": card.to_toml(),
    }))
}
