//! Agents by name.

mod handicap;
mod kind;
mod parse;
mod recipe;
mod search;
mod setting;

use std::fmt;
use std::str::FromStr;
use std::sync::Arc;

use beleaguer_agent::{Agent, Player, Random};
use beleaguer_cards::{Card, Follower};
use beleaguer_heuristic::{Brute, Greedy, Instinct};
use beleaguer_mcts::Mcts;
use beleaguer_policy::{Learned, Policy};
use beleaguer_solver::{Perfect, Solver};
use beleaguer_state::{Encounter, SideId, mix};

use self::handicap::Handicap;
pub use self::kind::AgentKind;
pub use self::recipe::{Recipe, load_card, load_weights};
use self::search::Search;
use crate::Error;
use beleaguer_protocol::{Files, Outsider, Program};
use beleaguer_runs::refuse;

#[derive(Clone, Debug)]
enum Brain {
    Random,
    Brute,
    Instinct,
    Greedy,
    Learned(Policy),
    Mcts(Search),
    /// With its memory cap.
    Perfect(Option<u64>),
    Card(Arc<Card>),
    Outside(Arc<Program>),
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

/// An agent with its settings, parsed from `NAME` or `NAME:key=value,...`, with `LABEL=` in front if wanted.
///
/// It displays without its label, with its default settings spelled out, and with a fingerprint for any file.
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
    handicap: Handicap,
    /// How to make it again on another machine, if it was parsed.
    recipe: Option<Recipe>,
}

impl AgentSpec {
    /// An agent of your own, under this name. `make` is called for each encounter, thread and side.
    ///
    /// A result folder knows it only by its name, so change that when the agent changes.
    pub fn own(
        name: impl Into<String>,
        make: impl for<'e> Fn(&'e Encounter) -> Box<dyn Agent + 'e> + Send + Sync + 'static,
    ) -> Self {
        Self::plain(name.into(), "own", Brain::Own(Maker(Arc::new(make))))
    }

    /// The agent that follows a card.
    pub fn card(card: Card) -> Self {
        Self::plain("card".into(), "card", Brain::Card(Arc::new(card)))
    }

    /// `learned`, with this policy.
    pub fn learned(policy: Policy) -> Self {
        Self::plain("learned".into(), "learned", Brain::Learned(policy))
    }

    /// An agent like it that is quick and chooses by the position alone, for something to be fitted against. `None` if
    /// it is such an agent itself.
    pub fn stand_in(&self) -> Option<Self> {
        match &self.brain {
            _ if self.is_reflex() => None,
            Brain::Mcts(search) => Some(match &search.settings.policy {
                Some(policy) => Self::learned(policy.clone()),
                None => Self::plain("greedy".into(), "greedy", Brain::Greedy),
            }),
            Brain::Perfect(_) | Brain::Outside(_) | Brain::Own(_) => Some(Self::learned(Policy::embedded())),
            brain => Some(Self::plain(self.kind.into(), self.kind, brain.clone())),
        }
    }

    /// Its [stand-in](Self::stand_in), or itself if it needs none.
    pub fn quick(&self) -> Self {
        self.stand_in().unwrap_or_else(|| self.clone())
    }

    /// Its policy, if it is `learned` with no handicap.
    pub fn policy(&self) -> Option<&Policy> {
        let Brain::Learned(policy) = &self.brain else { return None };
        self.is_reflex().then_some(policy)
    }

    /// Its settings, if it is `mcts` with no handicap.
    pub fn search(&self) -> Option<&beleaguer_mcts::Settings> {
        let Brain::Mcts(search) = &self.brain else { return None };
        (self.handicap == Handicap::default()).then_some(&search.settings)
    }

    /// Its `skill`, from 0 to 1.
    pub fn skill(&self) -> f64 {
        self.handicap.skill
    }

    /// The same agent with this `skill`.
    pub fn with_skill(&self, skill: f64) -> Result<Self, Error> {
        if !(0.0..=1.0).contains(&skill) {
            refuse!("skill must be from 0 to 1, not {skill}");
        }
        let mut changed = self.clone();
        if skill != self.skill() {
            changed.handicap.skill = skill;
            changed.recipe = None;
            changed.name =
                if self.name.contains(':') { changed.to_string() } else { format!("{}:skill={skill}", self.name) };
        }
        Ok(changed)
    }

    fn plain(name: String, kind: &'static str, brain: Brain) -> Self {
        Self { name, kind, brain, handicap: Handicap::default(), recipe: None }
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
        let (player, handicap) = (self.prepare_brain(encounter)?, self.handicap);
        Ok(Player::boxed(move || handicap.dress(encounter, player.agent())))
    }

    fn prepare_brain<'e>(&self, encounter: &'e Encounter) -> Result<Player<'e>, Error> {
        let fight = &encounter.setup().name;
        Ok(match self.brain.clone() {
            Brain::Random => Player::new(Random::new),
            Brain::Brute => Player::new(|| Brute::new(encounter)),
            Brain::Instinct => Player::new(|| Instinct::new(encounter)),
            Brain::Greedy => Player::new(|| Greedy::new(encounter)),
            Brain::Learned(policy) => Player::new(move || Learned::new(encounter, policy.clone())),
            Brain::Mcts(search) => Player::new(move || Mcts::new(encounter, search.settings.clone())),
            Brain::Outside(program) => Player::new(move || Outsider::new(encounter, program.clone())),
            Brain::Own(Maker(make)) => Player::boxed(move || make(encounter)),
            Brain::Card(card) if encounter.units().all(|unit| card.orders_for(encounter, unit).is_none()) => {
                let names: Vec<_> = card.creatures.iter().map(|orders| orders.name.as_str()).collect();
                refuse!("`{}` has rules for no creature in `{fight}`. It is for: {}", self.name, names.join(", "));
            }
            Brain::Card(card) => {
                let misfit = |cause| Error::BadInput(format!("`{}` cannot play `{fight}`: {cause}", self.name));
                let card = card.fitted_to(encounter).map_err(misfit)?;
                Player::new(move || Follower::new(encounter, &card))
            }
            Brain::Perfect(cap) => {
                let capped = |solver| cap.into_iter().fold(solver, Solver::with_cap);
                let solved = Solver::new(encounter).map(capped).and_then(Perfect::new);
                let perfect =
                    solved.map_err(|cause| Error::BadInput(format!("`perfect` cannot play `{fight}`: {cause}")))?;
                Player::new(move || perfect.clone())
            }
        })
    }

    /// Warnings about its playing this side, such as those of [a card](Card::warnings).
    pub fn warnings(&self, encounter: &Encounter, side: SideId) -> Vec<String> {
        let Brain::Card(card) = &self.brain else { return Vec::new() };
        card.warnings(encounter, side)
    }

    /// Whether its games may take seconds rather than microseconds.
    pub fn searches(&self) -> bool {
        matches!(self.brain, Brain::Mcts(_) | Brain::Outside(_) | Brain::Own(_))
    }

    /// Whether it is quick, and its choice depends on nothing but the position and fresh chance.
    pub(crate) fn is_reflex(&self) -> bool {
        let is_quick = matches!(
            self.brain,
            Brain::Random | Brain::Brute | Brain::Instinct | Brain::Greedy | Brain::Learned(_) | Brain::Card(_)
        );
        is_quick && self.handicap == Handicap::default()
    }

    pub(crate) fn is_outside(&self) -> bool {
        matches!(self.brain, Brain::Outside(_))
    }

    /// The files of its command, as they are now, if it is a program.
    pub fn files(&self) -> Option<Files> {
        let Brain::Outside(program) = &self.brain else { return None };
        Some(program.files())
    }

    /// Whether a text would start a program, were it parsed and played.
    pub fn names_a_program(text: &str) -> bool {
        parse::split(text).1.trim().eq_ignore_ascii_case("exec")
    }

    pub(crate) fn is_own(&self) -> bool {
        matches!(self.brain, Brain::Own(_))
    }

    /// How to make it again on another machine.
    pub fn recipe(&self) -> Result<Recipe, Error> {
        let refusal =
            || format!("`{}` lives in this program, and cannot be sent to a cluster. Use exec:COMMAND", self.name);
        self.recipe.clone().or_else(|| self.policy().map(Recipe::learned)).ok_or_else(|| Error::BadInput(refusal()))
    }

    pub(crate) fn is_perfect(&self) -> bool {
        matches!(self.brain, Brain::Perfect(_)) && self.handicap == Handicap::default()
    }
}

impl fmt::Display for AgentSpec {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let own = match &self.brain {
            Brain::Learned(policy) if *policy != Policy::embedded() => {
                Some(format!("weights={:08x}", policy.fingerprint() >> 32))
            }
            Brain::Mcts(search) => Some(search.to_string()),
            Brain::Perfect(Some(cap)) => Some(format!("memory={}", cap >> 20)),
            Brain::Outside(program) => Some(program.to_string()),
            Brain::Card(card) => Some(format!("{:08x}", card.to_json().bytes().map(u64::from).fold(0, mix) >> 32)),
            _ => None,
        };
        let settings: Vec<_> = own.into_iter().chain(self.handicap.settings()).collect();
        write!(f, "{}{}{}", self.kind, if settings.is_empty() { "" } else { ":" }, settings.join(","))
    }
}

impl FromStr for AgentSpec {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self, Error> {
        Recipe::new(text).follow()
    }
}
