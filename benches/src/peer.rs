//! The `treant` crate playing our game, with our search's candidates, rollout policy, horizon and evaluation.

use std::sync::{Arc, Mutex};
use std::time::Instant;

use beleaguer_agent::Agent;
use beleaguer_eval::Scores;
use beleaguer_mcts::internals::{Future, Rollout, Shortlist};
use beleaguer_mcts::{Budget, Settings};
use beleaguer_state::{Action, Encounter, State, mix};
use treant::tree_policy::UCTPolicy;
use treant::{Evaluator, GameState, MCTS, MCTSManager, SearchHandle};

/// Its values are whole numbers.
const SCALE: f64 = 10_000.0;

/// An agent that searches by `treant`'s UCT, with explicit chance nodes.
pub struct Treant {
    /// Its exploration constant, in score.
    pub exploration: f64,
    /// The most candidates at a decision.
    pub width: usize,
    /// Its budget and horizon are read at each decision.
    pub settings: Settings,
    root: State<'static>,
    tools: Arc<Mutex<Tools>>,
}

struct Tools {
    rollout: Rollout,
    shortlist: Shortlist,
    scratch: State<'static>,
    seed: u64,
}

impl Treant {
    /// `treant` needs its positions to live for ever, and so their encounter.
    pub fn new(encounter: &'static Encounter, settings: Settings) -> Self {
        let (root, rollout) = (State::new(encounter), Rollout::new(encounter, &settings));
        let tools = Tools { rollout, shortlist: Shortlist::default(), scratch: root.clone(), seed: 0 };
        // The best of the settings that `just matches treant-settings` tries.
        Self { exploration: 0.25, width: 4, settings, root, tools: Arc::new(Mutex::new(tools)) }
    }
}

impl Agent for Treant {
    fn begin(&mut self, seed: u64) {
        self.tools.lock().unwrap().seed = seed;
    }

    fn choose(&mut self, state: &State) -> Action {
        let started = Instant::now();
        self.root.copy_from(state);
        let (last_round, seed) = (state.round() + self.settings.rounds - 1, self.tools.lock().unwrap().seed);
        let root = Position { state: self.root.clone(), last_round, width: self.width, tools: self.tools.clone() };
        let mut search = MCTSManager::new(root, Spec(seed), Rollouts, UCTPolicy::new(self.exploration * SCALE), ());
        let mut done = 0;
        while match self.settings.budget {
            Budget::Simulations(all) => done < all,
            Budget::Time(all) => done == 0 || started.elapsed() < all,
            _ => false,
        } {
            search.playout();
            done += 1;
        }
        match search.best_move() {
            Some(Step::Act(action)) => action,
            _ => unreachable!("the root is a decision"),
        }
    }
}

#[derive(Clone)]
struct Position {
    state: State<'static>,
    last_round: u16,
    width: usize,
    tools: Arc<Mutex<Tools>>,
}

#[derive(Clone, Copy, Debug)]
enum Step {
    Act(Action),
    Show(i16),
}

impl GameState for Position {
    type Move = Step;
    type Player = usize;
    type MoveList = Vec<Step>;

    fn current_player(&self) -> usize {
        self.state.decision().map_or(0, |decision| decision.side.index())
    }

    fn available_moves(&self) -> Vec<Step> {
        let mut candidates = Vec::new();
        if self.state.decision().is_some() && self.state.round() <= self.last_round {
            let Tools { rollout, shortlist, .. } = &mut *self.tools.lock().unwrap();
            shortlist.propose(&mut rollout.strategist.greedy, &self.state, self.width, &mut candidates);
        }
        // It takes the last of equally visited moves, which should be the heuristic's own.
        candidates.iter().rev().map(|candidate| Step::Act(candidate.action)).collect()
    }

    fn make_move(&mut self, step: &Step) {
        match *step {
            Step::Act(action) => self.state.act_unchecked(action, &mut ()),
            Step::Show(value) => self.state.resolve_unchecked(value, &mut ()),
        }
    }

    fn chance_outcomes(&self) -> Option<Vec<(Step, f64)>> {
        let (roll, mut outcomes) = (self.state.roll().filter(|_| self.state.round() <= self.last_round)?, Vec::new());
        roll.outcomes(&mut outcomes);
        Some(outcomes.into_iter().map(|(value, chance)| (Step::Show(value), chance)).collect())
    }
}

struct Rollouts;

impl Evaluator<Spec> for Rollouts {
    type StateEvaluation = Scores;

    fn evaluate_new_state(&self, at: &Position, steps: &Vec<Step>, _: Option<SearchHandle<Spec>>) -> (Vec<()>, Scores) {
        let Tools { rollout, scratch, seed, .. } = &mut *at.tools.lock().unwrap();
        *seed = mix(*seed, 1);
        scratch.clone_from(&at.state);
        (vec![(); steps.len()], rollout.play(scratch, Future::plain(*seed, at.last_round)))
    }

    fn evaluate_existing_state(&self, _: &Position, known: &Scores, _: SearchHandle<Spec>) -> Scores {
        *known
    }

    fn interpret_evaluation_for_player(&self, scores: &Scores, side: &usize) -> i64 {
        (f64::from(scores[*side]) * SCALE) as i64
    }
}

struct Spec(u64);

impl MCTS for Spec {
    type State = Position;
    type Eval = Rollouts;
    type TreePolicy = UCTPolicy;
    type NodeData = ();
    type TranspositionTable = ();
    type ExtraThreadData = ();

    fn rng_seed(&self) -> Option<u64> {
        Some(self.0)
    }

    /// Without it, a move that was legal after one roll is played after another.
    fn closed_loop_chance(&self) -> bool {
        true
    }
}
