//! Every agent against every other, in pairs of games on the same dice.

mod archive;
mod batch;
mod hindsight;
mod insights;
mod ledger;
mod manifest;
mod moment;
mod moves;
mod rating;
mod record;
mod referee;
mod replay;
mod run;
mod schedule;
mod seed;
mod shard;
mod suite;
mod summary;
mod tactics;
mod tally;
mod timing;
mod totals;

use std::path::PathBuf;

use beleaguer_scenario::Scenario;
use beleaguer_state::setup::Rules;

pub use self::archive::{Archive, Game};
pub use self::batch::work;
pub use self::insights::{Highlight, Intransitivity};
use self::ledger::Ledger;
use self::manifest::{Entrant, Manifest, Venue};
pub use self::moment::{Moment, Situation};
pub use self::rating::{SuiteRating, SuiteResult};
use self::referee::Venues;
pub use self::run::Run;
use self::schedule::Schedule;
pub use self::seed::usual_seed;
pub use self::shard::Shard;
pub use self::suite::Suite;
pub use self::summary::{AgentInScenario, Figures, HeadToHead, MatchUp, ScenarioSummary, Standing, Summary};
pub use self::tactics::{Occasion, Tactics};
pub use self::timing::Timing;
use crate::{AgentSpec, Error, Sprt, Stop, defaults};
use beleaguer_runs::Threads;
use beleaguer_runs::folder::Purpose;

/// The bundled scenarios that a tournament can use, under these rule sets.
pub fn two_sided_scenarios(rules: &[Rules]) -> Result<Vec<Scenario>, beleaguer_scenario::Error> {
    let mut scenarios = beleaguer_scenario::bundled().map(Scenario::bundled).collect::<Result<Vec<_>, _>>()?;
    scenarios.retain(|scenario| {
        let setup = scenario.encounter().setup();
        setup.sides.len() == 2 && rules.contains(&setup.rule_set().base)
    });
    Ok(scenarios)
}

/// What is to be played.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Tournament<'a> {
    /// Fights of two sides, with different names.
    pub scenarios: &'a [Scenario],
    /// Two or more agents, with different names.
    pub agents: Vec<AgentSpec>,
    /// The games of each match-up in each scenario: an even number, half from each side.
    pub games: u64,
    /// The seed that all dice come from. If it is left as it was made, it is the [usual](usual_seed) one.
    pub seed: u64,
    /// Plays only the match-ups of the agent with this name.
    pub gauntlet: Option<String>,
    /// By default, one for each core. It makes no difference to the results.
    pub threads: Option<usize>,
    /// The result folder. By default, a fresh one under `results`.
    pub out: Option<PathBuf>,
    /// Ends a match of two agents as soon as this test is settled. `games` is then the most that it may take.
    pub sprt: Option<Sprt>,
    /// Takes luck out by so many playouts of each position that matters, or with 0 by the formula.
    pub playouts: u32,
    /// Plays only this part of the games.
    pub shard: Option<Shard>,
    /// Breaks it off. The same tournament then goes on from where it was.
    pub stop: Stop,
    suite: Option<Suite>,
    /// The seed that it was made with, if that was drawn.
    drawn_seed: Option<u64>,
}

impl<'a> Tournament<'a> {
    /// A round robin with the default games and seed.
    pub fn new(scenarios: &'a [Scenario], agents: Vec<AgentSpec>) -> Self {
        let drawn_seed = seed::must_be_secret(&agents).then(seed::fresh);
        Self {
            scenarios,
            games: defaults::tournament_games(scenarios.len(), &agents),
            agents,
            seed: drawn_seed.unwrap_or(defaults::SEED),
            gauntlet: None,
            threads: None,
            out: None,
            sprt: None,
            playouts: 0,
            shard: None,
            stop: Stop::default(),
            suite: None,
            drawn_seed,
        }
    }

    /// As the command sets one up: with no agents, the default ones or a suite's references meet. A test is of two
    /// agents, so it borrows only a suite's scenarios.
    #[doc(hidden)]
    pub fn with_defaults(
        scenarios: &'a [Scenario],
        agents: Vec<AgentSpec>,
        suite: Option<Suite>,
        sprt: Option<Sprt>,
    ) -> Result<Self, Error> {
        match (suite, sprt) {
            (_, Some(_)) => {
                Ok(Self { sprt, games: defaults::tested_games(scenarios.len()), ..Self::new(scenarios, agents) })
            }
            (Some(suite), None) => suite.tournament(scenarios, agents),
            _ if agents.is_empty() => {
                Ok(Self::new(scenarios, defaults::AGENTS.into_iter().map(str::parse).collect::<Result<_, _>>()?))
            }
            _ => Ok(Self::new(scenarios, agents)),
        }
    }

    /// Checks the request, and then takes the folder, with any games that the same tournament has left in it.
    ///
    /// # Errors
    /// [`Error::BadInput`], with nothing written, if the request is unsound or the folder holds anything else.
    pub fn open(&self) -> Result<Run<'a>, Error> {
        let mut manifest = self.manifest();
        if self.drawn_seed == Some(self.seed) {
            manifest.seed = seed::recorded(self.out.as_deref(), self.shard)?.unwrap_or(self.seed);
        }
        manifest.check()?;
        manifest::check_sides(self.scenarios)?;
        self.suite.map_or(Ok(()), |suite| suite.check(self))?;
        let (threads, venues) =
            (Threads::new(self.threads)?, Venues::new(self.scenarios, &self.agents, self.playouts)?);
        let ledger = Ledger::open(self.out.as_deref(), Schedule::new(manifest), self.scenarios)?;
        Ok(Run { venues, threads, ledger, stop: self.stop.clone(), cluster: None })
    }

    fn manifest(&self) -> Manifest {
        let names = || self.agents.iter().map(AgentSpec::name);
        let runner = |wanted: &String| {
            let exact = names().find(|name| name == wanted);
            exact.or_else(|| names().find(|name| name.eq_ignore_ascii_case(wanted.trim()))).unwrap_or(wanted).to_owned()
        };
        let venue = |scenario: &Scenario| Venue {
            name: scenario.name().into(),
            rules: scenario.encounter().setup().rule_set().name.clone(),
            fingerprint: format!("{:016x}", scenario.fingerprint()),
            text: scenario.resolved(),
        };
        Manifest {
            format: Manifest::FORMAT,
            version: env!("CARGO_PKG_VERSION").into(),
            seed: self.seed,
            games: self.games,
            gauntlet: self.gauntlet.as_ref().map(runner),
            suite: self.suite.map(|suite| suite.name.into()),
            scale: self.suite.map(|suite| suite.scale()),
            sprt: self.sprt,
            playouts: self.playouts,
            shard: self.shard,
            agents: self
                .agents
                .iter()
                .map(|agent| Entrant { name: agent.name().into(), spec: agent.to_string(), files: agent.files() })
                .collect(),
            scenarios: self.scenarios.iter().map(venue).collect(),
        }
    }
}
