//! One game, played here or on a cluster.

use beleaguer_agent::Agent;
use beleaguer_arena::{AgentSpec, Recipe};
use beleaguer_mcts::{Mcts, Settings};
use beleaguer_runs::cluster::{self, Task};
use beleaguer_runs::{Error, Stop};
use beleaguer_scenario::Scenario;
use beleaguer_spaces::{Generator, Source, Stage};
use beleaguer_state::{KeyedDice, State, mix};
use serde::{Deserialize, Serialize};

use crate::{Dataset, FORMAT};

/// Sets these dice apart from those that measure an agent with the same seed.
const STREAM: u64 = u64::from_be_bytes(*b"the data");
/// A game's seed has so many bits, which any reader of JSON keeps.
const SEED_BITS: u32 = 53;

/// A line of `games.jsonl`.
#[derive(Serialize, Deserialize)]
pub(crate) struct Game {
    pub format: u32,
    pub game: u64,
    pub scenario: String,
    /// The scenario's file, if it was generated.
    pub text: Option<String>,
    pub seed: u64,
    /// By side.
    pub scores: Vec<f64>,
    pub moves: Vec<Move>,
}

#[derive(Serialize, Deserialize)]
pub(crate) struct Move {
    /// The action's id.
    pub id: u32,
    /// Each action that the search weighed: its id, its value and its simulations. The opponent's moves have none.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub weighed: Option<Vec<(u32, f32, u32)>>,
}

/// What sets one game apart from the others.
#[derive(Clone, Copy, Serialize, Deserialize)]
pub(crate) struct Fixture {
    game: u64,
    seed: u64,
    /// It picks the search's side, if that has an opponent.
    turn: u64,
}

#[derive(Serialize, Deserialize)]
enum Fight {
    Given { name: String, text: String },
    Generated(Generator),
}

/// A game as a task for a cluster.
#[derive(Serialize, Deserialize)]
pub(crate) struct Order {
    fixture: Fixture,
    fight: Fight,
    agent: Recipe,
    against: Option<Recipe>,
}

/// Does a cluster's task, if it is a dataset's game.
pub fn work(task: &str) -> Result<Option<String>, Error> {
    cluster::work::<Order>(task)
}

pub(crate) fn search(agent: &AgentSpec) -> Result<&Settings, Error> {
    let refusal = || format!("`{}` gives no values. Name mcts, with no `skill` or `character`", agent.name());
    agent.search().ok_or_else(|| Error::BadInput(refusal()))
}

impl Dataset {
    fn fixture(&self, game: u64) -> Fixture {
        let turn = if let Source::List(stages) = &self.source { game / stages.len() as u64 } else { game };
        Fixture { game, seed: mix(mix(STREAM, self.seed), game) >> (u64::BITS - SEED_BITS), turn }
    }

    /// The scenario of a game, unless that is generated.
    pub(crate) fn listed(&self, game: u64) -> Result<&Stage, Generator> {
        match &self.source {
            Source::List(stages) => Ok(&stages[(game % stages.len() as u64) as usize]),
            Source::Generated(generator) => Err(*generator),
        }
    }

    pub(crate) fn play(&self, game: u64) -> Result<Game, Error> {
        let (fixture, agents) = (self.fixture(game), (&self.agent, self.against.as_ref()));
        match self.listed(game) {
            Ok(stage) => fixture.play(stage.scenario(), agents, &self.stop),
            Err(generator) => fixture.play_generated(generator, agents, &self.stop),
        }
    }

    pub(crate) fn order(&self, game: u64) -> Result<Order, Error> {
        let given = |it: &Scenario| Fight::Given { name: it.name().into(), text: it.standalone() };
        Ok(Order {
            fixture: self.fixture(game),
            fight: self.listed(game).map(Stage::scenario).map_or_else(Fight::Generated, given),
            agent: self.agent.recipe()?,
            against: self.against.as_ref().map(AgentSpec::recipe).transpose()?,
        })
    }
}

/// The simulations that value a choice for which the search ran none.
const ASSESSMENT: u32 = 16;

/// The search, and its opponent.
type Agents<'a> = (&'a AgentSpec, Option<&'a AgentSpec>);

impl Fixture {
    fn play_generated(self, generator: Generator, agents: Agents, stop: &Stop) -> Result<Game, Error> {
        let (_, stage) = generator.draw(self.seed);
        Ok(Game { text: Some(stage.scenario().standalone()), ..self.play(stage.scenario(), agents, stop)? })
    }

    fn play(self, scenario: &Scenario, (agent, against): Agents, stop: &Stop) -> Result<Game, Error> {
        let (encounter, settings) = (scenario.encounter(), search(agent)?);
        let own_side = (self.turn % encounter.sides().len() as u64) as usize;
        let mut searches = Vec::from_iter(encounter.sides().map(|_| Mcts::new(encounter, settings.clone())));
        // Another search values a choice that was made without a simulation, so that the play stays the same.
        let mut assessor = Mcts::new(encounter, settings.clone());
        assessor.begin(!self.seed);
        let mut opponent = against.map(|agent| agent.prepare(encounter)).transpose()?.map(|player| player.agent());
        (1..).zip(&mut searches).for_each(|(side, search)| search.begin(mix(!self.seed, side)));
        opponent.iter_mut().for_each(|agent| agent.begin(mix(!self.seed, 0)));

        let (mut state, mut dice, mut moves) = (State::new(encounter), KeyedDice::new(self.seed), Vec::new());
        state.roll_dice(&mut dice, &mut ());
        while let Some(decision) = state.decision() {
            stop.check()?;
            let (action, weighed) = match opponent.as_mut().filter(|_| decision.side.index() != own_side) {
                Some(opponent) => (opponent.choose(&state), None),
                None => {
                    let search = &mut searches[decision.side.index()];
                    let action = search.choose(&state);
                    let figures = |it: &beleaguer_mcts::Verdict| Some((it.action.id(), it.value?, it.simulations));
                    let mut weighed = Vec::from_iter(search.verdicts().iter().filter_map(figures));
                    if weighed.iter().all(|&(id, ..)| id != action.id()) {
                        weighed.push((action.id(), assessor.weigh(&state, action, ASSESSMENT), ASSESSMENT));
                    }
                    (action, Some(weighed))
                }
            };
            if let Some(fault) = opponent.as_ref().and_then(|agent| agent.fault()) {
                return Err(Error::Agent(fault.into()));
            }
            moves.push(Move { id: action.id(), weighed });
            state.act_unchecked(action, &mut ());
            state.roll_dice(&mut dice, &mut ());
        }
        opponent.iter_mut().for_each(|agent| agent.end(&state));
        let scores = state.outcome().into_iter().flat_map(|it| encounter.sides().map(move |side| it.score(side)));
        Ok(Game {
            format: FORMAT,
            game: self.game,
            scenario: scenario.name().into(),
            text: None,
            seed: self.seed,
            scores: scores.collect(),
            moves,
        })
    }
}

impl Task for Order {
    const KIND: &str = "data";
    type Output = Game;

    fn carry_out(self) -> Result<Game, Error> {
        let (agent, against) = (self.agent.follow()?, self.against.map(Recipe::follow).transpose()?);
        let (agents, stop) = ((&agent, against.as_ref()), &Stop::default());
        match self.fight {
            Fight::Generated(generator) => self.fixture.play_generated(generator, agents, stop),
            Fight::Given { name, text } => {
                let scenario = Scenario::parse(&text, &name).map_err(|cause| Error::Cluster(cause.to_string()))?;
                self.fixture.play(&scenario, agents, stop)
            }
        }
    }
}
