//! One match-up, played many times.

mod odds;
mod totals;

use beleaguer_eval::Luck;
use beleaguer_scenario::Scenario;
use beleaguer_state::{SideId, State, mix};

pub use self::odds::{Odds, SideOdds, UnitOdds};
use self::totals::Totals;
use crate::{AgentSpec, Error, Estimate, MOST_GAMES, Player, Stop, defaults, game};
use beleaguer_runs::Threads;
use beleaguer_runs::refuse;
use beleaguer_stats::{Pooled, Sample};

/// A fight of two to four sides, and who plays them.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Simulation<'a> {
    /// The fight.
    pub scenario: &'a Scenario,
    /// One for each side in order, or one that plays them all.
    pub agents: Vec<AgentSpec>,
    /// How many times it is fought.
    pub games: u64,
    /// The seed that all dice come from.
    pub seed: u64,
    /// By default, one for each core. It makes no difference to the results.
    pub threads: Option<usize>,
    /// Breaks it off, once the games under way have ended.
    pub stop: Stop,
}

impl<'a> Simulation<'a> {
    /// With the default games and seed.
    pub fn new(scenario: &'a Scenario, agents: Vec<AgentSpec>) -> Self {
        let games = defaults::simulation_games(scenario, &agents);
        Self { scenario, agents, games, seed: defaults::SEED, threads: None, stop: Stop::default() }
    }

    /// With one agent on a side, and another on all the rest.
    pub fn of_side(scenario: &'a Scenario, side: SideId, own: &AgentSpec, others: &AgentSpec) -> Self {
        let seated = scenario.encounter().sides().map(|seat| if seat == side { own } else { others }.clone());
        Self::new(scenario, seated.collect())
    }

    /// Plays the games, with a call of `tick` after each.
    pub fn run(&self, tick: impl Fn() + Sync) -> Result<Odds, Error> {
        self.tally(&tick)
    }

    /// Not generic, so that it is compiled here, with this crate's optimisation.
    fn tally(&self, tick: &(dyn Fn() + Sync)) -> Result<Odds, Error> {
        let (encounter, specs, players) = (self.scenario.encounter(), self.agents_by_side()?, self.players()?);
        let parts = Threads::new(self.threads)?.share(self.games, |games| {
            let mut agents: Vec<_> = players.iter().map(Player::agent).collect();
            let (start, mut state, mut totals) = (State::new(encounter), State::new(encounter), Totals::new(encounter));
            for number in games {
                self.stop.check()?;
                state.clone_from(&start);
                let outcome = game::play(&mut state, &mut agents, mix(self.seed, number), &mut totals)?;
                totals.add(&state, outcome);
                tick();
            }
            Ok(totals)
        });
        let parts = parts.into_iter().collect::<Result<Vec<_>, Error>>()?;
        Ok(Odds::new(self, &specs, &parts.into_iter().fold(Totals::new(encounter), Totals::merged)))
    }

    /// Plays the same games for one side's score alone, with the luck of the dice taken out.
    pub fn adjusted_score(&self, side: SideId, tick: impl Fn() + Sync) -> Result<Estimate, Error> {
        self.sample(side, &tick)
    }

    fn sample(&self, side: SideId, tick: &(dyn Fn() + Sync)) -> Result<Estimate, Error> {
        let (encounter, players) = (self.scenario.encounter(), self.players()?);
        let samples = Threads::new(self.threads)?.share(self.games, |games| {
            let mut agents: Vec<_> = players.iter().map(Player::agent).collect();
            let (mut luck, mut sample) = (Luck::new(encounter), Sample::default());
            for number in games {
                self.stop.check()?;
                luck.reset();
                let outcome = game::play(&mut State::new(encounter), &mut agents, mix(self.seed, number), &mut luck)?;
                sample.add(outcome.score(side) - luck.total(side));
                tick();
            }
            Ok::<_, Error>(sample)
        });
        let mut all = Sample::default();
        for sample in samples {
            all += sample?;
        }
        Ok(Estimate::adjusted(Pooled::new([all])))
    }

    /// One for each side.
    fn players(&self) -> Result<Vec<Player<'a>>, Error> {
        if !(1..=MOST_GAMES).contains(&self.games) {
            refuse!("--games must be from 1 to {MOST_GAMES}, not {}", self.games);
        }
        let (encounter, sides) = (self.scenario.encounter(), self.agents_by_side()?.len());
        let mut players = self.agents.iter().map(|spec| spec.prepare(encounter)).collect::<Result<Vec<_>, _>>()?;
        players.resize(sides, players[0].clone());
        Ok(players)
    }

    fn agents_by_side(&self) -> Result<Vec<&AgentSpec>, Error> {
        let sides: Vec<_> = self.scenario.encounter().setup().sides.iter().map(|side| side.name.as_str()).collect();
        if self.agents.len() != 1 && self.agents.len() != sides.len() {
            refuse!(
                "{} agents were given, but `{}` has {} sides ({}). Give one --agent for each side, or one for all",
                self.agents.len(),
                self.scenario.name(),
                sides.len(),
                sides.join(", ")
            );
        }
        Ok(self.agents.iter().cycle().take(sides.len()).collect())
    }
}
