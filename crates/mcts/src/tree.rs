//! One simulation: down the tree, a rollout, and back up.

use std::collections::HashMap;
use std::hash::BuildHasher;

use beleaguer_eval::Scores;
use beleaguer_state::{Encounter, SideId, State};
use foldhash::fast::FixedState;

use crate::Settings;
use crate::candidates::{Candidate, Shortlist};
use crate::rollout::{Future, Rollout};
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
    /// Where a rollout ends, by a position on its way and its future. Two candidates often come to the same thing,
    /// as when either blow would miss.
    endings: HashMap<(u64, Future), Scores, FixedState>,
    /// The records that the present simulation has passed, and whose decision each was.
    path: Vec<(usize, SideId)>,
    /// The positions of the present rollout whose ending is to be kept.
    trail: Vec<u64>,
}

#[derive(Clone, Copy, Debug, Default)]
struct Node {
    visits: u32,
    /// Its candidates, which are listed only once it has had enough visits to try a second.
    first: u32,
    count: u32,
    /// What the heuristic's choice made before then.
    early: Record,
}

#[derive(Clone, Copy, Debug, Default)]
struct Record {
    visits: f32,
    total: f32,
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
            endings: HashMap::default(),
            path: Vec::new(),
            trail: Vec::new(),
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

    pub fn propose(&mut self, state: &State, most: usize, out: &mut Vec<Candidate>) {
        self.shortlist.propose(&mut self.rollout.greedy, state, most, out);
    }

    /// Plays a future from a position, and gives each side's value of where that led.
    pub fn simulate(&mut self, state: &mut State, future: Future) -> Scores {
        if !self.grows {
            return self.rollout.play(state, future);
        }
        if self.nodes.len() + self.endings.len() > MOST_POSITIONS {
            self.clear();
        }
        self.path.clear();
        let values = loop {
            let Some(decision) = future.next_decision(state) else { break self.rollout.values(state) };
            let key = key(state);
            let node = self.nodes.entry(key).or_default();
            node.visits += 1;
            if node.visits < WIDENING {
                let values = self.roll_out(key, state, future);
                self.nodes.entry(key).or_default().early.add(values[decision.side.index()]);
                break values;
            }
            let record = self.select(key, state);
            self.path.push((record, decision.side));
            state.act_unchecked(self.candidates[record].action, &mut ());
        };
        for &(record, side) in &self.path {
            self.records[record].add(values[side.index()]);
        }
        values
    }

    /// Upper confidence bounds among the candidates that the node's visits have opened so far.
    fn select(&mut self, key: u64, state: &State) -> usize {
        let node = self.nodes.entry(key).or_default();
        if node.count == 0 {
            node.first = self.candidates.len() as u32;
            self.shortlist.propose(&mut self.rollout.greedy, state, MOST_CANDIDATES / 2, &mut self.candidates);
            node.count = self.candidates.len() as u32 - node.first;
            self.records.resize(self.candidates.len(), Record::default());
            self.records[node.first as usize] = node.early;
        }
        let open = (1 + (node.visits / WIDENING).isqrt()).min(node.count);
        let candidates = node.first as usize..(node.first + open) as usize;
        let usual = self.records[candidates.start].mean_given(0.5, 1e-3);
        let bound = |&at: &usize| {
            let prior = usual - self.candidates[at].lag;
            let record = self.records[at];
            record.mean_given(prior, PRIOR_SIMULATIONS)
                + EXPLORATION * (node.visits as f32).sqrt() / (PRIOR_SIMULATIONS + record.visits)
        };
        candidates.clone().rev().max_by(|a, b| bound(a).total_cmp(&bound(b))).unwrap_or(candidates.start)
    }

    /// A rollout from a decision. Hashing costs too, so it looks for a known ending only where lines tend to meet:
    /// in its first steps, and when a new round has wiped the declarations.
    fn roll_out(&mut self, first: u64, state: &mut State, future: Future) -> Scores {
        self.trail.clear();
        let mut landmark = Some(first);
        let values = loop {
            if let Some(&known) = landmark.and_then(|key| self.endings.get(&(key, future))) {
                break known;
            }
            self.trail.extend(landmark);
            let round = state.round();
            self.rollout.step(state);
            if future.next_decision(state).is_none() {
                break self.rollout.values(state);
            }
            landmark = (self.trail.len() < REMEMBERED_STEPS || state.round() > round).then(|| key(state));
        };
        self.endings.extend(self.trail.iter().map(|&key| ((key, future), values)));
        values
    }
}

impl Record {
    fn add(&mut self, value: f32) {
        (self.visits, self.total) = (self.visits + 1.0, self.total + value);
    }

    /// Its mean, had it begun with so many visits of a prior value.
    fn mean_given(self, prior: f32, visits: f32) -> f32 {
        (self.total + prior * visits) / (self.visits + visits)
    }
}

fn key(state: &State) -> u64 {
    FixedState::default().hash_one(state)
}
