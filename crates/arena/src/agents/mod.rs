//! Agents by name.

mod search;
mod setting;

use std::fmt;
use std::str::FromStr;
use std::sync::Arc;

use beleaguer_agent::{Agent, Random};
use beleaguer_heuristic::{Brute, Greedy, Instinct};
use beleaguer_mcts::Mcts;
use beleaguer_solver::{Perfect, Solver};
use beleaguer_state::Encounter;

use self::search::Search;
pub use self::search::load_weights;
use self::setting::Setting;
use crate::Error;
use crate::error::choices;

const MOST_MEBIBYTES: u32 = (Solver::HIGHEST_CAP >> 20) as u32;

/// An agent that can be named.
#[derive(Clone, Copy, Debug)]
#[non_exhaustive]
pub struct AgentKind {
    /// What `--agent` calls it.
    pub name: &'static str,
    /// How it plays, in a line.
    pub description: &'static str,
    brain: fn() -> Brain,
}

impl AgentKind {
    /// Every one, from the weakest to the strongest.
    pub const ALL: &[Self] = &[
        Self {
            name: "random",
            description: "Picks a kind of action at random, and then one of that kind",
            brain: || Brain::Random,
        },
        Self {
            name: "brute",
            description: "Walks to the nearest foe and attacks the weakest in reach, with no tactics",
            brain: || Brain::Brute,
        },
        Self {
            name: "instinct",
            description: "Follows each creature's habits: packs beleaguer, the timid dodge, the outnumbered are cautious",
            brain: || Brain::Instinct,
        },
        Self {
            name: "greedy",
            description: "Takes the best expected gain, weighing who will strike first",
            brain: || Brain::Greedy,
        },
        Self {
            name: "mcts",
            description: "Searches ahead by simulation; mcts:sims=N or mcts:ms=N sets its effort for each decision",
            brain: || Brain::Mcts(Search::default()),
        },
        Self {
            name: "perfect",
            description: "Plays from the solver, in fights that are small enough; perfect:memory=MIB sets its memory",
            brain: || Brain::Perfect(Solver::DEFAULT_CAP),
        },
    ];
}

#[derive(Clone, Debug)]
enum Brain {
    Random,
    Brute,
    Instinct,
    Greedy,
    Mcts(Search),
    /// With its memory cap.
    Perfect(u64),
    Own(Maker),
}

type Make = dyn for<'e> Fn(&'e Encounter) -> Box<dyn Agent + 'e> + Send + Sync;

#[derive(Clone)]
struct Maker(Arc<Make>);

impl fmt::Debug for Maker {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Maker").finish_non_exhaustive()
    }
}

/// An agent that is ready for one encounter. It makes as many copies as there are threads and sides.
#[derive(Clone)]
pub struct Player<'e>(Arc<dyn Fn() -> Box<dyn Agent + 'e> + Send + Sync + 'e>);

impl<'e> Player<'e> {
    pub(crate) fn new<A: Agent + 'e>(make: impl Fn() -> A + Send + Sync + 'e) -> Self {
        Self(Arc::new(move || Box::new(make())))
    }

    /// A copy that can play any side. It takes some work, so keep it for many games.
    pub fn agent(&self) -> Box<dyn Agent + 'e> {
        self.0()
    }
}

impl fmt::Debug for Player<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Player").finish_non_exhaustive()
    }
}

/// An agent with its settings, parsed from `NAME` or `NAME:key=value,...`, with `LABEL=` in front if wanted.
///
/// It displays without its label, and with its default settings spelled out.
///
/// ```
/// let spec: beleaguer_arena::AgentSpec = "quick=MCTS:sims=50".parse()?;
/// assert_eq!((spec.name(), spec.to_string().as_str()), ("quick", "mcts:sims=50"));
/// # Ok::<(), beleaguer_arena::Error>(())
/// ```
#[derive(Clone, Debug)]
pub struct AgentSpec {
    name: String,
    kind: &'static str,
    brain: Brain,
}

impl AgentSpec {
    /// An agent of your own, under this name. `make` is called for each encounter, thread and side.
    ///
    /// A result folder knows it only by its name, so change that when the agent changes.
    pub fn own(
        name: impl Into<String>,
        make: impl for<'e> Fn(&'e Encounter) -> Box<dyn Agent + 'e> + Send + Sync + 'static,
    ) -> Self {
        Self { name: name.into(), kind: "own", brain: Brain::Own(Maker(Arc::new(make))) }
    }

    /// What results call it: its label, or else its kind with the settings that were given.
    pub fn name(&self) -> &str {
        &self.name
    }

    /// Does the work that all copies of the agent share, which for `perfect` is to solve the fight.
    ///
    /// # Errors
    /// [`Error::BadInput`] if it cannot play this fight.
    pub fn prepare<'e>(&self, encounter: &'e Encounter) -> Result<Player<'e>, Error> {
        Ok(match self.brain.clone() {
            Brain::Random => Player::new(Random::new),
            Brain::Brute => Player::new(|| Brute::new(encounter)),
            Brain::Instinct => Player::new(|| Instinct::new(encounter)),
            Brain::Greedy => Player::new(|| Greedy::new(encounter)),
            Brain::Mcts(search) => Player::new(move || Mcts::new(encounter, search.settings.clone())),
            Brain::Own(Maker(make)) => Player(Arc::new(move || make(encounter))),
            Brain::Perfect(cap) => {
                let solved = Solver::new(encounter).and_then(|solver| Perfect::new(solver.with_cap(cap)));
                let perfect = solved.map_err(|cause| {
                    Error::BadInput(format!("`perfect` cannot play `{}`: {cause}", encounter.setup().name))
                })?;
                Player::new(move || perfect.clone())
            }
        })
    }

    pub(crate) fn is_perfect(&self) -> bool {
        matches!(self.brain, Brain::Perfect(_))
    }

    /// Whether its games may take seconds rather than microseconds.
    pub(crate) fn searches(&self) -> bool {
        matches!(self.brain, Brain::Mcts(_) | Brain::Own(_))
    }
}

impl fmt::Display for AgentSpec {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match &self.brain {
            Brain::Mcts(search) => write!(f, "{}:{search}", self.kind),
            &Brain::Perfect(cap) if cap != Solver::DEFAULT_CAP => write!(f, "{}:memory={}", self.kind, cap >> 20),
            _ => f.write_str(self.kind),
        }
    }
}

impl FromStr for AgentSpec {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self, Error> {
        parse(text).map_err(Error::BadInput)
    }
}

fn parse(text: &str) -> Result<AgentSpec, String> {
    let (head, settings) = text.split_once(':').map_or((text, None), |(head, settings)| (head, Some(settings)));
    let (label, name) = head.rsplit_once('=').map_or((None, head), |(label, name)| (Some(label.trim()), name));
    let Some(kind) = AgentKind::ALL.iter().find(|kind| kind.name.eq_ignore_ascii_case(name.trim())) else {
        let known: Vec<_> = AgentKind::ALL.iter().map(|kind| kind.name).collect();
        let form =
            if label.is_some() { ". Write LABEL=NAME for a label, and NAME:key=value for a setting" } else { "" };
        return Err(format!("unknown agent `{}`. {}{form}", name.trim(), choices(name.trim(), &known)));
    };
    if label.is_some_and(|label| label.is_empty() || label.contains(char::is_control)) {
        return Err("the label before `=` must be a line of text".into());
    }
    let brain = match ((kind.brain)(), settings) {
        (brain, None) => brain,
        (Brain::Mcts(_), Some(settings)) => Brain::Mcts(settings.parse()?),
        (Brain::Perfect(_), Some(settings)) => {
            Brain::Perfect(u64::from(Setting::read(settings, "perfect", &["memory"])?.number(MOST_MEBIBYTES)?) << 20)
        }
        (_, Some(_)) => return Err(format!("`{}` takes no settings", kind.name)),
    };
    let spec = AgentSpec { name: kind.name.into(), kind: kind.name, brain };
    let name = label.map(String::from).or_else(|| settings.map(|_| spec.to_string()));
    Ok(AgentSpec { name: name.unwrap_or(spec.name), ..spec })
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn names_come_from_labels_or_from_what_was_given() {
        for (text, name, spec) in [
            (" Brute ", "brute", "brute"),
            ("mcts: SIMS = 50", "mcts:sims=50", "mcts:sims=50"),
            ("Old Hand=mcts:ms=5", "Old Hand", "mcts:ms=5"),
            (
                "mcts:tree=OFF,eval=learned,ms=3,rounds=4",
                "mcts:ms=3,eval=learned,rounds=4,tree=off",
                "mcts:ms=3,eval=learned,rounds=4,tree=off",
            ),
            ("=1+1=random", "=1+1", "random"),
        ] {
            let parsed = parse(text).unwrap();
            assert_eq!((parsed.name(), parsed.to_string().as_str()), (name, spec));
        }
    }

    #[test]
    fn a_bare_search_counts_simulations_and_not_time() {
        let parsed = parse("mcts").unwrap();
        assert_eq!(parsed.name(), "mcts");
        assert!(parsed.to_string().starts_with("mcts:sims="));
    }

    #[test]
    fn mistakes_are_explained() {
        for (text, advice) in [
            ("gredy", "Did you mean `greedy`?"),
            ("mcts=200", "NAME:key=value"),
            ("mcts:200", "as in mcts:sims=200"),
            ("mcts:sim=200", "Did you mean `sims`?"),
            ("mcts:sims=0", "from 1 to 10000000, not `0`"),
            ("mcts:sims=5,ms=5", "one budget"),
            ("mcts:tree=of", "Did you mean `off`?"),
            ("mcts:rounds=2,rounds=3", "twice"),
            ("mcts:weights=nowhere.json", "cannot read nowhere.json"),
            ("mcts:eval=formula,weights=nowhere.json", "has no weights"),
            ("brute:sims=5", "takes no settings"),
            ("=brute", "label"),
        ] {
            let message = parse(text).unwrap_err();
            assert!(message.contains(advice), "{text}: {message}");
        }
    }
}
