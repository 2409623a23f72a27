//! One simulation: down the tree by the best choices so far, and then a rollout.
//!
//! Exploring in the usual way would put the dice's noise, and the cost of bad tries, into the root's comparison. So a
//! node tries a challenger on the side, against the heuristic's choice on the same dice, and follows it only once it leads.

use std::collections::HashMap;
use std::ops::Range;

use beleaguer_eval::Scores;
use beleaguer_state::{Action, Encounter, SideId, State};
use foldhash::fast::FixedState;

use crate::Settings;
use crate::candidates::{Candidate, Shortlist};
use crate::endings::{Endings, key};
use crate::rollout::{Future, Rollout};
use crate::strategy::Strategy;
use crate::tunables::*;

/// The decisions below the root, kept for a whole round. They are found by position, so lines that transpose share them.
#[derive(Debug)]
pub(crate) struct Tree {
    rollout: Rollout,
    shortlist: Shortlist,
    grows: bool,
    round: u16,
    nodes: HashMap<u64, Node, FixedState>,
    /// All nodes' candidates, end to end, and their records.
    candidates: Vec<Candidate>,
    records: Vec<Record>,
    endings: Endings,
}

#[derive(Clone, Debug, Default)]
struct Node {
    visits: u32,
    /// They are listed only once it has had enough visits to try a second. The first is the heuristic's choice.
    candidates: Range<usize>,
}

/// A candidate's trials, and what it gained in them over the heuristic's choice.
#[derive(Clone, Copy, Debug, Default)]
struct Record {
    trials: f32,
    gain: f32,
}

impl Tree {
    pub fn new(encounter: &Encounter, settings: &Settings) -> Self {
        Self {
            rollout: Rollout::new(encounter, settings),
            shortlist: Shortlist::default(),
            grows: settings.tree,
            round: 0,
            nodes: HashMap::default(),
            candidates: Vec::new(),
            records: Vec::new(),
            endings: Endings::default(),
        }
    }

    pub fn clear(&mut self) {
        self.nodes.clear();
        self.candidates.clear();
        self.records.clear();
        self.endings.clear();
    }

    /// Gets ready for a decision in this round. Values from another round look ahead to another end.
    pub fn keep_for(&mut self, round: u16) {
        if std::mem::replace(&mut self.round, round) != round {
            self.clear();
        }
    }

    /// Rollouts are for this side from now on, and keep to this strategy.
    pub fn follow(&mut self, side: SideId, strategy: Option<Strategy>) {
        if std::mem::replace(&mut self.rollout.plan, (side, strategy)) != (side, strategy) {
            self.clear();
        }
    }

    /// What it would do with no search.
    pub fn natural(&mut self, state: &State) -> Action {
        self.rollout.strategist.usual(state)
    }

    /// The strategy's choice comes first, if there is one.
    pub fn propose(&mut self, state: &State, most: usize) -> Vec<Candidate> {
        let (Rollout { strategist, plan, .. }, mut out) = (&mut self.rollout, Vec::new());
        match &mut strategist.learned {
            Some(learned) => {
                let opinion = learned.consider(state, &mut |_| ());
                self.shortlist.propose_from(opinion, &mut strategist.greedy, state, most, &mut out);
            }
            None => self.shortlist.propose(&mut strategist.greedy, state, most, &mut out),
        }
        let natural = out[0].action;
        if let Some(planned) = plan.1.map(|it| strategist.overrule(it, state, natural)).filter(|&it| it != natural) {
            out.retain(|it| it.action != planned);
            out.truncate(most - 1);
            out.iter_mut().for_each(|it| it.lag += LEAST_LAG);
            out.insert(0, Candidate { action: planned, lag: 0.0 });
        }
        out
    }

    /// Plays a future in which the searching side keeps to a strategy.
    pub fn try_strategy(&mut self, strategy: Option<Strategy>, state: &mut State, future: Future) -> Scores {
        if strategy == self.rollout.plan.1 {
            return self.endings.play(&mut self.rollout, state, future);
        }
        let kept = std::mem::replace(&mut self.rollout.plan.1, strategy);
        let values = self.rollout.play(state, future);
        self.rollout.plan.1 = kept;
        values
    }

    /// Plays a future from the first position, and gives each side's value of where that led. The second is room to work in.
    pub fn simulate<'e>(&mut self, [state, spare]: &mut [State<'e>; 2], future: Future) -> Scores {
        if self.nodes.len() + self.endings.len() > MOST_POSITIONS {
            self.clear();
        }
        while let Some(decision) =
            future.first_leg().next_decision(state).filter(|_| self.grows && self.rollout.plan.1.is_none())
        {
            let Some((visits, open)) = self.visit(state) else { break };
            // It is chosen before this future is tried, or the future would vouch for its own winner.
            let leader = self.best_of(open.clone(), 0.0);
            if open.len() > 1 && visits.is_multiple_of(VISITS_BETWEEN_TRIALS) {
                let challenger = self.best_of(open.start + 1..open.end, EXPLORATION * (visits as f32).sqrt());
                self.try_out([open.start, challenger], decision.side, state, spare, future);
            }
            state.act_unchecked(self.candidates[leader].action, &mut ());
        }
        self.endings.play(&mut self.rollout, state, future)
    }

    /// Counts a visit. If the node is old enough to have candidates, gives its visits, and those that they have opened.
    fn visit(&mut self, state: &State) -> Option<(u32, Range<usize>)> {
        let node = self.nodes.entry(key(state)).or_default();
        node.visits += 1;
        let widening = WIDENING * state.all_standing().len() as u32;
        if node.visits < widening {
            return None;
        }
        if node.candidates.is_empty() {
            let first = self.candidates.len();
            self.shortlist.propose(
                &mut self.rollout.strategist.greedy,
                state,
                MOST_CANDIDATES / 3,
                &mut self.candidates,
            );
            self.records.resize(self.candidates.len(), Record::default());
            node.candidates = first..self.candidates.len();
        }
        let open = (1 + (node.visits / widening).isqrt() as usize).min(node.candidates.len());
        Some((node.visits, node.candidates.start..node.candidates.start + open))
    }

    /// The candidate with the best mean gain, given the heuristic's opinion and a bonus for being little tried.
    fn best_of(&self, candidates: Range<usize>, curiosity: f32) -> usize {
        let bound = |&at: &usize| {
            let Record { trials, gain } = self.records[at];
            (gain - PRIOR_TRIALS * self.candidates[at].lag + curiosity) / (PRIOR_TRIALS + trials)
        };
        candidates.clone().rev().max_by(|a, b| bound(a).total_cmp(&bound(b))).unwrap_or(candidates.start)
    }

    fn try_out<'e>(
        &mut self,
        pair: [usize; 2],
        side: SideId,
        state: &State<'e>,
        spare: &mut State<'e>,
        future: Future,
    ) {
        let [usual, other] = pair.map(|at| {
            spare.clone_from(state);
            spare.act_unchecked(self.candidates[at].action, &mut ());
            self.endings.play(&mut self.rollout, spare, future)[side.index()]
        });
        let record = &mut self.records[pair[1]];
        (record.trials, record.gain) = (record.trials + 1.0, record.gain + other - usual);
    }
}
