//! A game's decisions, found by playing it again.

use beleaguer_protocol::view;
use beleaguer_spaces::{Stage, Version, v2};
use beleaguer_state::{KeyedDice, State};

use crate::game::Game;

/// One of the search's decisions. Each list has an item for each legal action.
pub(crate) struct Row {
    pub game: u64,
    pub step: usize,
    pub scenario: String,
    pub rules: String,
    pub round: u16,
    pub side: usize,
    pub unit: usize,
    pub prompt: String,
    pub position: String,
    pub arrays: [Vec<u8>; 4],
    pub ids: Vec<u32>,
    pub texts: Vec<String>,
    pub values: Vec<Option<f32>>,
    pub simulations: Vec<u32>,
    pub chosen: usize,
    pub score: f64,
}

/// `None` if the moves do not fit the scenario.
pub(crate) fn of(stage: &Stage, game: &Game) -> Option<Vec<Row>> {
    let (encounter, tables) = (stage.encounter(), stage.tables().ok()?);
    let (mut state, mut dice) = (State::new(encounter), KeyedDice::new(game.seed));
    let (mut rows, mut offered) = (Vec::new(), Vec::new());
    for (step, played) in game.moves.iter().enumerate() {
        state.roll_dice(&mut dice, &mut ());
        let decision = state.decision()?;
        Version::Second.list(stage, &state, decision.side, &mut offered);
        let ids = Vec::from_iter(offered.iter().map(|(_, action)| action.id()));
        let chosen = ids.iter().position(|&id| id == played.id)?;
        if let Some(weighed) = &played.weighed {
            let figures = || ids.iter().map(|&id| weighed.iter().find(|it| it.0 == id));
            rows.push(Row {
                game: game.game,
                step,
                scenario: game.scenario.clone(),
                rules: encounter.rule_set().name.clone(),
                round: state.round(),
                side: decision.side.index(),
                unit: decision.unit.index(),
                prompt: view::prompt(encounter, decision.prompt).into(),
                position: view::position(&state).to_string(),
                arrays: v2::unpadded(tables, &state, decision.side, &offered),
                texts: offered.iter().map(|&(_, action)| encounter.describe(decision.unit, action)).collect(),
                values: figures().map(|it| it.map(|&(_, value, _)| value)).collect(),
                simulations: figures().map(|it| it.map_or(0, |&(.., simulations)| simulations)).collect(),
                chosen,
                score: *game.scores.get(decision.side.index())?,
                ids,
            });
        }
        state.act_unchecked(offered[chosen].1, &mut ());
    }
    state.roll_dice(&mut dice, &mut ());
    state.outcome().map(|_| rows)
}
