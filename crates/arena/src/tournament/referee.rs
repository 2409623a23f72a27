//! Plays a tournament's games on one thread, and watches them.

use std::collections::BTreeMap;
use std::time::Instant;

use beleaguer_agent::Agent;
use beleaguer_eval::Luck;
use beleaguer_scenario::Scenario;
use beleaguer_state::{KeyedDice, Roller, SideId, State, Step};

use super::hindsight::Hindsight;
use super::moves;
use super::record::GameResult;
use super::replay::{self, Trace};
use super::schedule::Fixture;
use super::tactics::Conduct;
use crate::{AgentSpec, Error, Player, Stop, game};

/// The scenarios, and the agents made ready for each.
pub(super) struct Venues<'a> {
    pub(super) scenarios: &'a [Scenario],
    /// By scenario and agent.
    players: Vec<Vec<Player<'a>>>,
    agents: Vec<AgentSpec>,
    playouts: u32,
}

impl<'a> Venues<'a> {
    pub(super) fn new(scenarios: &'a [Scenario], agents: &[AgentSpec], playouts: u32) -> Result<Self, Error> {
        let for_scenario = |it: &'a Scenario| agents.iter().map(|agent| agent.prepare(it.encounter())).collect();
        Ok(Self {
            scenarios,
            players: scenarios.iter().map(for_scenario).collect::<Result<_, _>>()?,
            agents: agents.into(),
            playouts,
        })
    }

    pub(super) fn agents(&self) -> &[AgentSpec] {
        &self.agents
    }
}

/// Keeps what is costly to build from one game to the next.
#[derive(Default)]
pub(super) struct Referee<'e> {
    /// By scenario, agent and side. No copy plays both games of a pair, which have the same dice.
    agents: BTreeMap<(usize, usize, usize), Box<dyn Agent + 'e>>,
    /// By scenario.
    luck: BTreeMap<usize, Luck<'e>>,
}

/// What takes the luck out of a score.
enum Judge<'a, 'e> {
    Formula(&'a mut Luck<'e>),
    Playouts(Box<Hindsight<'e>>),
}

/// A game in progress.
struct Bout<'a, 'e> {
    state: State<'e>,
    agents: [Box<dyn Agent + 'e>; 2],
    specs: [&'a AgentSpec; 2],
    judge: Judge<'a, 'e>,
    conduct: [Conduct; 2],
    moves: String,
    trace: Trace,
}

impl<'e> Referee<'e> {
    /// The result, and how either side played.
    pub(super) fn play(
        &mut self,
        fixture: Fixture,
        venues: &Venues<'e>,
        stop: &Stop,
    ) -> Result<(GameResult, [Conduct; 2]), Error> {
        let (encounter, players) = (venues.scenarios[fixture.scenario].encounter(), &venues.players[fixture.scenario]);
        let keys = [0, 1].map(|side| (fixture.scenario, fixture.agents[side], side));
        let judge = if venues.playouts == 0 {
            let luck = self.luck.entry(fixture.scenario).or_insert_with(|| Luck::new(encounter));
            luck.reset();
            Judge::Formula(luck)
        } else {
            let sides = fixture.agents.map(|agent| (&venues.agents[agent], &players[agent]));
            Judge::Playouts(Box::new(Hindsight::new(encounter, sides, venues.playouts, fixture.seed)))
        };
        let mut bout = Bout {
            state: State::new(encounter),
            agents: keys.map(|key| self.agents.remove(&key).unwrap_or_else(|| players[key.1].agent())),
            specs: fixture.agents.map(|agent| &venues.agents[agent]),
            judge,
            conduct: Default::default(),
            moves: String::new(),
            trace: Trace::default(),
        };
        game::begin(&mut bout.agents, fixture.seed);
        let forfeit = bout.fight(KeyedDice::new(fixture.seed), stop)?;
        let Bout { state, mut agents, judge, conduct, moves, trace, .. } = bout;
        agents.iter_mut().for_each(|agent| agent.end(&state));
        self.agents.extend(keys.into_iter().zip(agents));

        let scores = replay::scores(&state);
        let adjusted = match judge {
            Judge::Formula(luck) => [SideId::FIRST, SideId::SECOND].map(|side| scores[side.index()] - luck.total(side)),
            Judge::Playouts(hindsight) => {
                let first = hindsight.adjusted(&state, scores[0]);
                [first, 1.0 - first]
            }
        };
        let result = GameResult {
            scores,
            // Six places keep the lines short. Adding zero turns -0 into 0.
            adjusted: adjusted.map(|score| (score * 1e6).round() / 1e6 + 0.0),
            rounds: state.round().into(),
            end: replay::ending(&state).into(),
            forfeit,
            moves,
            trace: Some(trace.finish(&state)),
        };
        Ok((result, conduct))
    }
}

impl Bout<'_, '_> {
    /// Plays to the end, or until a side forfeits, and then gives the reason.
    fn fight(&mut self, mut dice: KeyedDice, stop: &Stop) -> Result<Option<String>, Error> {
        loop {
            while let Some(value) = self.state.roll().and_then(|roll| dice.roll(&roll)) {
                match &mut self.judge {
                    Judge::Formula(luck) => luck.record(&self.state, value),
                    Judge::Playouts(hindsight) => hindsight.rolling(&self.state),
                }
                self.agents.iter_mut().for_each(|agent| agent.see(Step::Roll(value)));
                self.state.resolve_unchecked(value, &mut ());
            }
            let Some(decision) = self.state.decision() else { return Ok(None) };
            let (side, started) = (decision.side.index(), Instant::now());
            let action = self.agents[side].choose(&self.state);
            self.conduct[side].clock.add(started.elapsed());
            stop.check()?;
            match self.agents[side].fault() {
                Some(fault) if self.specs[side].is_outside() => return Ok(Some(fault.into())),
                Some(fault) => return Err(Error::Agent(fault.into())),
                None if self.specs[side].is_own() && !self.state.allows(action) => {
                    return Ok(Some(format!("nonsense: that action is not on offer: {action:?}")));
                }
                None => {}
            }
            if let Judge::Playouts(hindsight) = &mut self.judge {
                hindsight.acting(&self.state, decision.side, action);
            }
            self.conduct[side].note(&self.state, action);
            self.trace.note(&self.state);
            moves::push(&mut self.moves, action);
            self.agents.iter_mut().for_each(|agent| agent.see(Step::Act(action)));
            self.state.act_unchecked(action, &mut ());
        }
    }
}
