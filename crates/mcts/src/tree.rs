//! One simulation: down the tree, a rollout, and back up.

use std::collections::HashMap;
use std::hash::BuildHasher;

use beleaguer_agent::Agent;
use beleaguer_eval::{Formula, Scores};
use beleaguer_heuristic::Greedy;
use beleaguer_state::{Encounter, KeyedDice, SideId, State};
use foldhash::fast::FixedState;

use crate::candidates::{Candidate, Shortlist};
use crate::tunables::*;

/// The decisions below the root. Nodes are found by position, so lines that transpose share them.
#[derive(Debug)]
pub(crate) struct Tree {
    greedy: Greedy,
    formula: Formula,
    shortlist: Shortlist,
    nodes: HashMap<u64, Node, FixedState>,
    /// All nodes' candidates, end to end, and their records.
    candidates: Vec<Candidate>,
    records: Vec<Record>,
    /// The records that the present simulation has passed, and whose decision each was.
    path: Vec<(usize, SideId)>,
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
    pub fn new(encounter: &Encounter) -> Self {
        Self {
            greedy: Greedy::new(encounter),
            formula: Formula::new(encounter),
            shortlist: Shortlist::default(),
            nodes: HashMap::default(),
            candidates: Vec::new(),
            records: Vec::new(),
            path: Vec::new(),
        }
    }

    pub fn clear(&mut self) {
        self.nodes.clear();
        self.candidates.clear();
        self.records.clear();
    }

    pub fn propose(&mut self, state: &State, most: usize, out: &mut Vec<Candidate>) {
        self.shortlist.propose(&mut self.greedy, state, most, out);
    }

    /// Plays on from a position with these dice, and gives each side's value of where that led.
    pub fn simulate(&mut self, state: &mut State, dice: &mut KeyedDice, last_round: u16) -> Scores {
        self.path.clear();
        let mut young = None;
        state.roll_dice(dice, &mut ());
        while let Some(decision) = state.decision().filter(|_| state.round() <= last_round) {
            let key = key(state);
            let node = self.nodes.entry(key).or_default();
            node.visits += 1;
            if node.visits < WIDENING {
                young = Some((key, decision.side));
                break;
            }
            let record = self.select(key, state);
            self.path.push((record, decision.side));
            state.act_unchecked(self.candidates[record].action, &mut ());
            state.roll_dice(dice, &mut ());
        }
        let values = self.roll_out(state, dice, last_round);
        for &(record, side) in &self.path {
            self.records[record].add(values[side.index()]);
        }
        if let Some((key, side)) = young {
            self.nodes.entry(key).or_default().early.add(values[side.index()]);
        }
        values
    }

    /// Upper confidence bounds among the candidates that the node's visits have opened so far.
    fn select(&mut self, key: u64, state: &State) -> usize {
        let node = self.nodes.entry(key).or_default();
        if node.count == 0 {
            node.first = self.candidates.len() as u32;
            self.shortlist.propose(&mut self.greedy, state, MOST_CANDIDATES / 2, &mut self.candidates);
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

    fn roll_out(&mut self, state: &mut State, dice: &mut KeyedDice, last_round: u16) -> Scores {
        while state.round() <= last_round && state.outcome().is_none() {
            if state.decision().is_some() {
                state.act_unchecked(self.greedy.choose(state), &mut ());
            }
            state.roll_dice(dice, &mut ());
        }
        let (encounter, mut values) = (state.encounter(), self.formula.scores(state));
        for side in encounter.sides().filter(|&side| encounter.side(side).survival > 0.0) {
            let members = encounter.members(side);
            let alive = members.filter(|unit| !state.died(unit)).len() as f32 / members.len() as f32;
            values[side.index()] += (alive - values[side.index()]) * encounter.side(side).survival as f32;
        }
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
