//! Named benchmarks, whose fights are frozen.

use std::str::FromStr;

use beleaguer_data::first_release::STANDARD_1;
use beleaguer_data::{File, STANDARD_2};
use beleaguer_scenario::Scenario;
use serde::{Deserialize, Serialize};

use super::Tournament;
use crate::{AgentSpec, Error};
use beleaguer_input::names::choices;
use beleaguer_runs::refuse;

/// The first so many references are `random` and `brute`, whose play and ratings never change.
pub(super) const ANCHORS: usize = 2;

/// Fights and a scale that never change, so that ratings from any version can be compared.
///
/// ```no_run
/// use beleaguer_arena::Suite;
///
/// let suite: Suite = "standard-2".parse()?;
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
    /// A hash of its fights and of how its anchors play them. A test keeps it from changing.
    pub hash: &'static str,
    /// The texts of its scenarios: those to be read as release 0.1.0 did, and those that hold all their definitions.
    fights: [&'static [File]; 2],
    /// Each reference agent's name, its settings, and its rating. The anchors, `random` and `brute`, come first.
    /// The others may improve, and are rated afresh in each release.
    pub references: &'static [(&'static str, &'static str, f64)],
    /// The release in which that was last done.
    pub rated_in: &'static str,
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
        hash: "34372d52",
        fights: [STANDARD_1, &[]],
        references: &[
            ("random", "random", -643.0),
            ("brute", "brute", 0.0),
            ("instinct", "instinct", 134.0),
            ("greedy", "greedy", 146.0),
            ("mcts", "mcts:sims=200,policy=greedy,rounds=2,eval=formula,threads=1", 241.0),
        ],
        rated_in: "0.2.0",
        games: 10,
        playouts: 64,
    }, Self {
        name: "standard-2",
        hash: "57b3aee3",
        fights: [STANDARD_1, STANDARD_2],
        references: &[
            ("random", "random", -526.0),
            ("brute", "brute", 0.0),
            ("instinct", "instinct", 145.0),
            ("greedy", "greedy", 162.0),
            ("mcts", "mcts:sims=200,policy=greedy,rounds=2,eval=formula,threads=1", 255.0),
        ],
        rated_in: "0.2.0",
        games: 10,
        playouts: 64,
    }];

    /// Its scenarios. No file of the same name, and no change to the bundled data, can alter one.
    pub fn scenarios(&self) -> Result<Vec<Scenario>, Error> {
        let first = self.fights[0].iter().map(|file| Scenario::parse_first_release(file.text, file.name));
        let later = self.fights[1].iter().map(|file| Scenario::parse(file.text, file.name));
        first.chain(later).collect::<Result<_, _>>().map_err(|cause| Error::BadInput(cause.to_string()))
    }

    /// The tournament in which these entrants meet each other and the references. With none, the references meet.
    pub fn tournament<'a>(&self, scenarios: &'a [Scenario], entrants: Vec<AgentSpec>) -> Result<Tournament<'a>, Error> {
        let mut tournament = Tournament::new(scenarios, [self.reference_agents()?, entrants].concat());
        (tournament.games, tournament.playouts, tournament.suite) = (self.games, self.playouts, Some(*self));
        Ok(tournament)
    }

    pub(super) fn scale(&self) -> Scale {
        Scale { hash: self.hash.into(), ratings: self.references.iter().map(|&(.., elo)| elo).collect() }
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

/// What a folder keeps of its suite.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub(super) struct Scale {
    pub(super) hash: String,
    /// Those of the references, in their order.
    pub(super) ratings: Vec<f64>,
}

impl Scale {
    /// That of `standard-1` in release 0.1.0, whose folders do not record it.
    pub(super) fn of_first_release() -> Self {
        Self { hash: "df7b85c5".into(), ratings: vec![-643.0, 0.0, 119.0, 133.0, 225.0] }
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
