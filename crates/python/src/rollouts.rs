//! Playing on from a position, many times.

use beleaguer_agent::Agent;
use beleaguer_arena::{AgentSpec, Error, Stop};
use beleaguer_runs::{Threads, refuse};
use beleaguer_spaces::Stage;
use beleaguer_state::{KeyedDice, State as Position, mix};
use numpy::{PyArray1, PyArray2, PyArrayMethods};
use pyo3::prelude::*;

use crate::errors::raised;
use crate::state::State;
use crate::waiting::patiently;

/// Their scores are all held in memory.
const MOST_GAMES: u64 = 100_000_000;

#[derive(FromPyObject)]
#[pyo3(from_item_all)]
pub struct Rollouts {
    agents: Vec<String>,
    games: u64,
    rounds: Option<u64>,
    seed: u64,
    threads: Option<usize>,
}

#[pyfunction]
pub fn rollouts<'py>(py: Python<'py>, state: &State, request: Rollouts) -> PyResult<Bound<'py, PyArray2<f64>>> {
    let (stop, stage, start) = (Stop::default(), &state.owner().0, state.inner());
    let scores = patiently(py, &stop, || request.run(stage, start, &stop).map_err(raised))?;
    PyArray1::from_vec(py, scores).reshape([request.games as usize, stage.encounter().sides().len()])
}

impl Rollouts {
    /// Game by game, and then side by side.
    fn run(&self, stage: &Stage, start: &Position, stop: &Stop) -> Result<Vec<f64>, Error> {
        let sides = stage.encounter().sides().len();
        if !(1..=MOST_GAMES).contains(&self.games) {
            refuse!("games must be from 1 to {MOST_GAMES}, not {}", self.games);
        }
        if self.rounds == Some(0) {
            refuse!("rounds must be 1 or more. `evaluate` judges a position as it stands");
        }
        if ![1, sides].contains(&self.agents.len()) {
            refuse!("give one agent for all sides, or one for each of the {sides}, not {}", self.agents.len());
        }
        let prepare = |name: &String| name.parse::<AgentSpec>()?.prepare(stage.encounter());
        let players = self.agents.iter().map(prepare).collect::<Result<Vec<_>, _>>()?;
        let play = |agents: &mut Vec<_>, game| {
            stop.check()?;
            if agents.is_empty() {
                agents.extend(players.iter().cycle().take(sides).map(|player| player.agent()));
            }
            Ok(stage.evaluate(&self.play(start, agents, mix(self.seed, game))?))
        };
        let mut scores = Vec::new();
        Threads::new(self.threads)?.in_order(0..self.games, play, |game: Result<_, Error>| {
            scores.extend(game?[..sides].iter().map(|&score| f64::from(score)));
            Ok(())
        })?;
        Ok(scores)
    }

    fn play<'e>(
        &self,
        start: &Position<'e>,
        agents: &mut [Box<dyn Agent + '_>],
        seed: u64,
    ) -> Result<Position<'e>, Error> {
        let last_round = self.rounds.map_or(u64::MAX, |rounds| rounds.saturating_add(start.round().max(1).into()) - 1);
        let (mut state, last_round) = (start.clone(), u16::try_from(last_round).unwrap_or(u16::MAX));
        (1..).zip(&mut *agents).for_each(|(side, agent)| agent.begin(mix(!seed, side)));
        state.roll_dice(&mut KeyedDice::new(seed), &mut ());
        while let Some(decision) = state.decision().filter(|_| state.round() <= last_round) {
            let action = agents[decision.side.index()].choose(&state);
            state.act_and_roll(action, KeyedDice::new(seed), last_round);
        }
        agents.iter_mut().for_each(|agent| agent.end(&state));
        agents.iter().find_map(|agent| agent.fault()).map_or(Ok(state), |fault| Err(Error::Agent(fault.into())))
    }
}
