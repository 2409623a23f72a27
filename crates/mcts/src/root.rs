//! Sequential halving over the root's candidates.

use std::time::{Duration, Instant};

use beleaguer_agent::Agent;
use beleaguer_state::{Action, Encounter, KeyedDice, SideId, State, mix};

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
    actions: Vec<Action>,
    arms: Vec<Arm>,
    simulations: u64,
}

/// A candidate at the root.
#[derive(Clone, Copy, Debug)]
struct Arm {
    action: Action,
    /// Its values so far, and the head start that the heuristic gives it. All arms that are still in
    /// have met the same dice, so their totals compare.
    total: f32,
}

impl Mcts {
    /// An agent for one encounter.
    pub fn new(encounter: &Encounter, budget: Budget) -> Self {
        Self { budget, tree: Tree::new(encounter), seed: 0, actions: Vec::new(), arms: Vec::new(), simulations: 0 }
    }

    /// The simulations that it has run since it was made.
    pub fn simulations(&self) -> u64 {
        self.simulations
    }

    /// Plays every arm that is still in once, on the next dice.
    fn pull_all<'e>(&mut self, root: &State<'e>, scratch: &mut State<'e>, side: SideId) {
        self.seed = mix(self.seed, 1);
        for arm in &mut self.arms {
            scratch.clone_from(root);
            scratch.act_unchecked(arm.action, &mut ());
            let last_round = root.round() + ROLLOUT_ROUNDS - 1;
            arm.total += self.tree.simulate(scratch, &mut KeyedDice::new(self.seed), last_round)[side.index()];
        }
        self.simulations += self.arms.len() as u64;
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
        self.actions.clear();
        self.tree.propose(state, width, &mut self.actions);
        let head_start = |rank: usize| PRIOR_SIMULATIONS * PRIOR_LEAD / (1 + 3 * rank) as f32;
        self.arms.clear();
        self.arms
            .extend(self.actions.iter().enumerate().map(|(rank, &action)| Arm { action, total: head_start(rank) }));

        let (mut scratch, rounds) = (state.clone(), halvings(self.arms.len()));
        for round in 1..=rounds {
            while match self.budget {
                Budget::Simulations(all) => {
                    self.simulations - already + self.arms.len() as u64
                        <= u64::from(all) * u64::from(round) / u64::from(rounds)
                }
                Budget::Time(all) => started.elapsed() < all / rounds * round,
            } {
                self.pull_all(state, &mut scratch, decision.side);
            }
            self.arms.sort_by(|a, b| b.total.total_cmp(&a.total));
            self.arms.truncate(self.arms.len().div_ceil(2));
        }
        self.arms[0].action
    }
}
