//! A side's round within a time limit, for a game to carry out.

use std::time::Duration;

use beleaguer_agent::Agent;
use beleaguer_heuristic::{Fallible, InCharacter};
use beleaguer_mcts::{Budget, Mcts};
use beleaguer_policy::{Learned, Policy};
use beleaguer_runs::Error;
use beleaguer_state::{Action, Encounter, SideId, State};
use serde::Serialize;
use web_time::Instant;

use super::Errand;
use super::round::{Lead, Round, as_turn_of};

/// A search with less than this for each decision would not improve on `learned`.
const LEAST_TIME: Duration = Duration::from_millis(1);
/// The share of the time that the searches get. The rest is for their overruns, and for the words.
const SEARCHING: f64 = 0.9;

/// A request for orders.
#[derive(Clone, Debug)]
pub struct Summons {
    /// The side whose turn it is taken to be.
    pub side: SideId,
    /// The time for all of its round, or the simulations for each decision.
    pub budget: Budget,
    /// The chance that a creature keeps its head in a round, from 0 to 1.
    pub skill: f64,
    /// Keeps to what the creatures' minds and temperaments allow.
    pub in_character: bool,
    /// The seed of the imagined dice, and of the mistakes.
    pub seed: u64,
}

/// The answer.
#[derive(Clone, Debug, Serialize)]
#[non_exhaustive]
pub struct Orders {
    /// What was taken for granted.
    pub assumed: Vec<String>,
    /// For each unit, if the dice fall as they usually do.
    pub orders: Vec<Errand>,
}

impl Summons {
    /// # Errors
    /// [`Error::BadInput`] if the fight is over before the side has a choice.
    pub fn orders(&self, state: &State) -> Result<Orders, Error> {
        let (started, encounter) = (Instant::now(), state.encounter());
        let mut state = as_turn_of(state, self.side).unwrap_or_else(|| state.clone());
        let mut learned = Learned::new(encounter, Policy::embedded());
        let lead = Lead { side: self.side, skips_dawn: true, as_shown: true };
        let mut assumed = lead.up(&mut state, &mut |state| learned.choose(state))?;

        let rehearsal = Round::play(state.clone(), self.side, &mut |state| learned.choose(state));
        let (decisions, search) = (rehearsal.steps.len() as u32, None);
        let thinker =
            Thinker { encounter, summons: self.clone(), started, decisions, learned: learned.clone(), search };
        let mut own: Box<dyn Agent> = Box::new(Fallible::new(encounter, Box::new(thinker), self.skill));
        if self.in_character {
            own = Box::new(InCharacter::new(encounter, own));
        }
        own.begin(self.seed);
        let round = Round::play(state, self.side, &mut |state| match state.decision() {
            Some(decision) if decision.side == self.side => own.choose(state),
            _ => learned.choose(state),
        });
        assumed.extend(round.assumed);
        Ok(Orders { assumed, orders: round.errands })
    }
}

/// Shares the time that is left among the decisions that are expected.
struct Thinker<'e> {
    encounter: &'e Encounter,
    summons: Summons,
    started: Instant,
    decisions: u32,
    learned: Learned,
    /// Made only if there is time for it.
    search: Option<Mcts<'e>>,
}

impl Agent for Thinker<'_> {
    fn choose(&mut self, state: &State) -> Action {
        let budget = match self.summons.budget {
            Budget::Time(all) => {
                // One more is allowed for, since the search may find more to do.
                let share = all.mul_f64(SEARCHING).saturating_sub(self.started.elapsed()) / (self.decisions + 1);
                (share >= LEAST_TIME).then_some(Budget::Time(share))
            }
            budget => Some(budget).filter(|&it| it != Budget::Simulations(0)),
        };
        self.decisions = self.decisions.saturating_sub(1).max(1);
        let Some(budget) = budget else { return self.learned.choose(state) };
        let search = self.search.get_or_insert_with(|| {
            let mut search = Mcts::new(self.encounter, budget);
            search.begin(self.summons.seed);
            search
        });
        search.set_budget(budget);
        search.choose(state)
    }
}
