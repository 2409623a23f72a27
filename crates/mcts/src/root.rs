//! Sequential halving over the root's candidates.

use std::time::{Duration, Instant};

use beleaguer_agent::Agent;
use beleaguer_state::{Action, Encounter, KeyedDice, SideId, State, mix};

use crate::candidates::Candidate;
use crate::race::Race;
use crate::tree::Tree;
use crate::tunables::*;

/// What the search may spend on each decision.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Budget {
    /// At most so many simulations. The same seed then gives the same game on any machine.
    Simulations(u32),
    /// About so much time.
    Time(Duration),
}

impl Default for Budget {
    fn default() -> Self {
        Self::Simulations(SIMULATIONS)
    }
}

/// The searching agent.
#[derive(Debug)]
pub struct Mcts {
    budget: Budget,
    tree: Tree,
    seed: u64,
    candidates: Vec<Candidate>,
    race: Race,
    simulations: u64,
}

impl Mcts {
    /// An agent for one encounter.
    pub fn new(encounter: &Encounter, budget: Budget) -> Self {
        Self {
            budget,
            tree: Tree::new(encounter),
            seed: 0,
            candidates: Vec::new(),
            race: Race::default(),
            simulations: 0,
        }
    }

    /// The simulations that it has run since it was made.
    pub fn simulations(&self) -> u64 {
        self.simulations
    }

    /// Plays every candidate that is still in once, on the next dice.
    fn pull_all<'e>(&mut self, root: &State<'e>, scratch: &mut State<'e>, side: SideId) {
        self.seed = mix(self.seed, 1);
        let (last_round, dice) = (root.round() + ROLLOUT_ROUNDS - 1, KeyedDice::new(self.seed));
        self.simulations += self.race.len() as u64;
        self.race.run(|action| {
            scratch.clone_from(root);
            scratch.act_unchecked(action, &mut ());
            self.tree.simulate(scratch, &mut dice.clone(), last_round)[side.index()]
        });
    }

    /// The most candidates that can each have a first look.
    fn width(&self) -> usize {
        let Budget::Simulations(simulations) = self.budget else { return MOST_CANDIDATES / 2 };
        let affordable = |&arms: &usize| arms as u32 * halvings(arms) * FIRST_LOOK <= simulations;
        (2..=MOST_CANDIDATES).rev().find(affordable).unwrap_or(2)
    }
}

fn halvings(arms: usize) -> u32 {
    arms.next_power_of_two().ilog2()
}

impl Agent for Mcts {
    fn begin(&mut self, seed: u64) {
        self.seed = seed;
    }

    fn choose(&mut self, state: &State) -> Action {
        let Some(decision) = state.decision() else { return Action::Done };
        let (started, already, width) = (Instant::now(), self.simulations, self.width());
        self.tree.clear();
        self.candidates.clear();
        self.tree.propose(state, width, &mut self.candidates);
        self.race.start(&self.candidates);
        let (mut scratch, rounds) = (state.clone(), halvings(self.race.len()));
        for round in 1..=rounds {
            while self.race.len() > 1
                && match self.budget {
                    Budget::Simulations(all) => {
                        self.simulations - already + self.race.len() as u64
                            <= u64::from(all) * u64::from(round) / u64::from(rounds)
                    }
                    Budget::Time(all) => started.elapsed() < all / rounds * round,
                }
            {
                self.pull_all(state, &mut scratch, decision.side);
                self.race.drop_beaten();
            }
            self.race.keep(self.candidates.len().div_ceil(1 << round));
        }
        self.race.leader()
    }
}
