//! Named, frozen benchmarks.

use std::str::FromStr;

use beleaguer_scenario::Scenario;

use super::Tournament;
use crate::error::{choices, refuse};
use crate::{AgentSpec, Error};

/// Scenarios and reference agents that never change, so that results from any version can be compared.
///
/// ```no_run
/// use beleaguer_arena::Suite;
///
/// let suite: Suite = "standard-1".parse()?;
/// let scenarios = suite.scenarios()?;
/// let summary = suite.tournament(&scenarios, vec!["mine=mcts:sims=50".parse()?])?.open()?.play(|| ())?;
/// println!("{:?}", summary.suite);
/// # Ok::<(), beleaguer_arena::Error>(())
/// ```
#[derive(Clone, Copy, Debug)]
#[non_exhaustive]
pub struct Suite {
    /// What `--suite` calls it.
    pub name: &'static str,
    /// A hash of its fights and of how its reference agents play them. A test keeps it from changing.
    pub hash: &'static str,
    /// The bundled scenarios that it has.
    pub scenarios: &'static [&'static str],
    /// Each reference agent's name, its settings, and its rating.
    pub references: &'static [(&'static str, &'static str, f64)],
    /// The usual games of each match-up in each scenario.
    pub games: u64,
    /// The usual [playouts](Tournament::playouts) that take luck out.
    pub playouts: u32,
}

impl Suite {
    /// Every one.
    #[rustfmt::skip]
    pub const ALL: &[Self] = &[Self {
        name: "standard-1",
        hash: "df7b85c5",
        scenarios: &[
            "goblin-mob", "owlbear-hunt", "orc-doorway", "fighting-retreat",
            "sword-duel", "lances-and-spears", "hero-at-the-ford", "harpy-ledge",
            "shadowdark-cave", "chasm-bridge", "tavern-brawl", "barrow-steps",
            "pit-duel", "rope-bridge", "wolf-riders", "temple-of-bones",
        ],
        references: &[
            ("random", "random", -643.0),
            ("brute", "brute", 0.0),
            ("instinct", "instinct", 119.0),
            ("greedy", "greedy", 133.0),
            ("mcts", "mcts:sims=200,rounds=2,eval=formula,tree=on,threads=1", 225.0),
        ],
        games: 10,
        playouts: 64,
    }];

    /// Its scenarios. No file of the same name can stand in for one.
    pub fn scenarios(&self) -> Result<Vec<Scenario>, Error> {
        let load = |name: &&str| Scenario::bundled(name).map_err(|cause| Error::BadInput(cause.to_string()));
        self.scenarios.iter().map(load).collect()
    }

    /// The tournament in which these entrants meet each other and the references. With none, the references meet.
    pub fn tournament<'a>(&self, scenarios: &'a [Scenario], entrants: Vec<AgentSpec>) -> Result<Tournament<'a>, Error> {
        let mut tournament = Tournament::new(scenarios, [self.reference_agents()?, entrants].concat());
        (tournament.games, tournament.playouts, tournament.suite) = (self.games, self.playouts, Some(*self));
        Ok(tournament)
    }

    fn reference_agents(&self) -> Result<Vec<AgentSpec>, Error> {
        self.references.iter().map(|(name, spec, _)| format!("{name}={spec}").parse()).collect()
    }

    /// Refuses a tournament that bears its name, but has been changed in what it pins.
    pub(super) fn check(&self, tournament: &Tournament) -> Result<(), Error> {
        let fights = |all: &[Scenario]| Vec::from_iter(all.iter().map(Scenario::fingerprint));
        let specs = |all: &[AgentSpec]| Vec::from_iter(all.iter().map(|it| (it.name().to_owned(), it.to_string())));
        let is_whole = fights(tournament.scenarios) == fights(&self.scenarios()?)
            && specs(&tournament.agents).starts_with(&specs(&self.reference_agents()?))
            && tournament.gauntlet.is_none();
        if !is_whole {
            refuse!("the suite `{}` fixes its scenarios, its reference agents and its match-ups", self.name);
        }
        Ok(())
    }
}

impl FromStr for Suite {
    type Err = Error;

    fn from_str(name: &str) -> Result<Self, Error> {
        let known: Vec<_> = Self::ALL.iter().map(|suite| suite.name).collect();
        let found = Self::ALL.iter().find(|suite| suite.name.eq_ignore_ascii_case(&name.trim().replace(' ', "-")));
        found.copied().ok_or_else(|| Error::BadInput(format!("unknown suite `{name}`. {}", choices(name, &known))))
    }
}
