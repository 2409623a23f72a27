//! Plays a tournament's games on one thread, and watches them.

use std::collections::BTreeMap;

use beleaguer_agent::{Agent, Observer};
use beleaguer_eval::Luck;
use beleaguer_state::{Action, Decision, Encounter, SideId, State};

use super::moment::Moment;
use super::plan::Fixture;
use super::record::GameResult;
use super::tactics::Choices;
use crate::{Error, Player, game};

/// Keeps what is costly to build from one game to the next.
#[derive(Default)]
pub(super) struct Referee<'e> {
    /// By scenario and agent.
    agents: BTreeMap<(usize, usize), Box<dyn Agent + 'e>>,
    /// By scenario.
    luck: BTreeMap<usize, Luck<'e>>,
}

impl<'e> Referee<'e> {
    /// The result, and either side's choices.
    pub(super) fn play(
        &mut self,
        fixture: Fixture,
        encounter: &'e Encounter,
        players: &[Player<'e>],
    ) -> Result<(GameResult, [Choices; 2]), Error> {
        let keys = fixture.agents.map(|agent| (fixture.scenario, agent));
        let mut agents = keys.map(|key| self.agents.remove(&key).unwrap_or_else(|| players[key.1].agent()));
        let luck = self.luck.entry(fixture.scenario).or_insert_with(|| Luck::new(encounter));
        luck.reset();

        let (mut state, mut observers) = (State::new(encounter), (luck, Scribe::default()));
        let outcome = game::play(&mut state, &mut agents, fixture.seed, &mut observers)?;
        let (luck, Scribe(choices)) = observers;
        let sides = [SideId::FIRST, SideId::SECOND];
        let result = GameResult {
            scores: sides.map(|side| outcome.score(side)),
            // Six places keep the lines short. Adding zero turns -0 into 0.
            adjusted: sides.map(|side| ((outcome.score(side) - luck.total(side)) * 1e6).round() / 1e6 + 0.0),
            rounds: state.round().into(),
            end: outcome.end().name().into(),
        };
        self.agents.extend(keys.into_iter().zip(agents));
        Ok((result, choices))
    }
}

#[derive(Default)]
struct Scribe([Choices; 2]);

impl Observer for Scribe {
    fn decided(&mut self, state: &State<'_>, decision: Decision, action: Action) {
        let (moment, chosen) = (Moment::of(state, decision), action.maneuvers());
        for maneuver in decision.offered.iter() {
            self.0[decision.side.index()].entry((moment, maneuver)).or_default().offer(chosen.contains(maneuver));
        }
    }
}
