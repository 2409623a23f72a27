//! Every agent against every other, in pairs of games on the same dice.

mod ledger;
mod moment;
mod plan;
mod record;
mod referee;
mod summary;
mod tactics;
mod tally;

use std::collections::HashSet;
use std::path::{Path, PathBuf};

use beleaguer_scenario::Scenario;
use beleaguer_state::setup::Rules;

use self::ledger::Ledger;
pub use self::moment::{Moment, Situation};
use self::plan::{Entrant, Plan, Schedule, Venue};
use self::referee::Referee;
pub use self::summary::{AgentInScenario, Figures, HeadToHead, MatchUp, ScenarioSummary, Standing, Summary};
pub use self::tactics::{Occasion, Tactics};
use crate::error::{choices, refuse};
use crate::threads::Threads;
use crate::{AgentSpec, Briefing, Error, FORMAT, MOST_GAMES, Player, defaults};

const MOST_AGENTS: usize = 64;

/// The bundled scenarios that a tournament can use, under these rule sets.
pub fn two_sided_scenarios(rules: &[Rules]) -> Result<Vec<Scenario>, beleaguer_scenario::Error> {
    let mut scenarios = beleaguer_scenario::bundled().map(Scenario::load).collect::<Result<Vec<_>, _>>()?;
    scenarios.retain(|scenario| {
        let setup = scenario.encounter().setup();
        setup.sides.len() == 2 && rules.contains(&setup.rules)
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
    /// The seed that all dice come from.
    pub seed: u64,
    /// Plays only the match-ups of the agent with this name.
    pub gauntlet: Option<String>,
    /// By default, one for each core. It makes no difference to the results.
    pub threads: Option<usize>,
    /// The result folder. By default, a fresh one under `results`.
    pub out: Option<PathBuf>,
}

/// A tournament that has its folder, and is ready to play the games that are not yet in it.
pub struct Run<'a> {
    scenarios: &'a [Scenario],
    schedule: Schedule,
    threads: Threads,
    /// By scenario and agent.
    players: Vec<Vec<Player<'a>>>,
    ledger: Ledger,
}

impl<'a> Tournament<'a> {
    /// A round robin with the default games and seed.
    pub fn new(scenarios: &'a [Scenario], agents: Vec<AgentSpec>) -> Self {
        let games = defaults::tournament_games(scenarios.len(), &agents);
        Self { scenarios, agents, games, seed: defaults::SEED, gauntlet: None, threads: None, out: None }
    }

    /// Checks the request, and then takes the folder, with any games that the same tournament has left in it.
    ///
    /// # Errors
    /// [`Error::BadInput`], with nothing written, if the request is unsound or the folder holds anything else.
    pub fn open(&self) -> Result<Run<'a>, Error> {
        self.check()?;
        let schedule = Schedule::new(self.plan()?);
        if schedule.games() > MOST_GAMES {
            refuse!("--games {} is past the limit of {MOST_GAMES} games in a whole tournament", self.games);
        }
        let threads = Threads::new(self.threads)?;
        let for_scenario = |it: &'a Scenario| self.agents.iter().map(|agent| agent.prepare(it.encounter())).collect();
        let players = self.scenarios.iter().map(for_scenario).collect::<Result<_, _>>()?;
        let ledger = Ledger::open(self.out.as_deref(), schedule.clone())?;
        Ok(Run { scenarios: self.scenarios, schedule, threads, players, ledger })
    }

    fn check(&self) -> Result<(), Error> {
        if !(2..=MOST_AGENTS).contains(&self.agents.len()) {
            refuse!(
                "a tournament needs 2 to {MOST_AGENTS} agents, not {}: give --agent once for each",
                self.agents.len()
            );
        }
        if let Some(name) = repeated(self.agents.iter().map(AgentSpec::name)) {
            refuse!("two agents have the name `{name}`. Give one a label of its own, as in --agent other=brute");
        }
        if self.scenarios.is_empty() {
            refuse!("a tournament needs a scenario");
        }
        if let Some(name) = repeated(self.scenarios.iter().map(Scenario::name)) {
            refuse!("two scenarios have the name `{name}`. Leave one out, or give it another `name` in its file");
        }
        for scenario in self.scenarios {
            let sides = scenario.encounter().setup().sides.len();
            if sides != 2 {
                refuse!(
                    "`{}` has {sides} sides, and a tournament takes only two. `simulate` can play it",
                    scenario.name()
                );
            }
        }
        if self.games == 0 || !self.games.is_multiple_of(2) {
            refuse!("--games must be even and at least 2, not {}: half are played from each side", self.games);
        }
        Ok(())
    }

    fn plan(&self) -> Result<Plan, Error> {
        let names: Vec<_> = self.agents.iter().map(AgentSpec::name).collect();
        let runner = |wanted: &String| {
            let exact = names.iter().find(|name| *name == wanted);
            match exact.or_else(|| names.iter().find(|name| name.eq_ignore_ascii_case(wanted.trim()))) {
                Some(name) => Ok(name.to_string()),
                None => refuse!("--gauntlet names `{wanted}`, which is not playing. {}", choices(wanted, &names)),
            }
        };
        let venue = |scenario: &Scenario| Venue {
            name: scenario.name().into(),
            rules: scenario.encounter().setup().rules.to_string(),
            fingerprint: format!("{:016x}", scenario.fingerprint()),
        };
        Ok(Plan {
            format: FORMAT,
            version: env!("CARGO_PKG_VERSION").into(),
            seed: self.seed,
            games: self.games,
            gauntlet: self.gauntlet.as_ref().map(runner).transpose()?,
            agents: self
                .agents
                .iter()
                .map(|agent| Entrant { name: agent.name().into(), spec: agent.to_string() })
                .collect(),
            scenarios: self.scenarios.iter().map(venue).collect(),
        })
    }
}

fn repeated<'a>(mut names: impl Iterator<Item = &'a str>) -> Option<&'a str> {
    let mut seen = HashSet::new();
    names.find(|&name| !seen.insert(name))
}

impl Run<'_> {
    /// The result folder.
    pub fn folder(&self) -> &Path {
        self.ledger.path()
    }

    /// The games in the whole tournament.
    pub fn games(&self) -> u64 {
        self.schedule.games()
    }

    /// The games that an earlier run left in the folder.
    pub fn resumed(&self) -> u64 {
        self.ledger.written()
    }

    /// Plays the remaining games, with a call of `tick` after each, and writes `summary.json` and `usage.csv`.
    pub fn play(self, tick: impl Fn() + Sync) -> Result<Summary, Error> {
        let Self { scenarios, schedule, threads, players, mut ledger } = self;
        threads.in_order(
            ledger.written()..schedule.games(),
            |referee: &mut Referee<'_>, game| {
                let fixture = schedule.fixture(game);
                let played = referee.play(fixture, scenarios[fixture.scenario].encounter(), &players[fixture.scenario]);
                tick();
                (fixture, played)
            },
            |(fixture, played)| played.and_then(|(result, choices)| ledger.add(fixture, result, choices)),
        )?;
        ledger.close(scenarios.iter().map(Briefing::new).collect())
    }
}
