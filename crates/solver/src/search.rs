use beleaguer_state::{Action, Encounter, SideId, State};

use crate::key::Packer;
use crate::table::Table;

/// Why a fight was not solved.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum SolveError {
    /// Best play is not defined for more than two sides.
    #[error("only a fight of two sides can be solved, and this one has {0}")]
    Sides(usize),
    /// The positions did not fit in the memory that was allowed.
    #[error("the fight is too large to solve: {positions} positions filled the memory cap of {} MiB", cap >> 20)]
    TooLarge {
        /// The positions that had been solved.
        positions: usize,
        /// The cap, in bytes.
        cap: u64,
    },
}

/// Works out positions of one encounter, and remembers them.
#[derive(Debug)]
pub struct Solver<'e> {
    table: Table,
    packer: Packer,
    cap: u64,
    /// The line of play being followed, in its first `depth` nodes. The rest are kept for their allocations.
    line: Vec<Node<'e>>,
    depth: usize,
}

#[derive(Debug)]
struct Node<'e> {
    state: State<'e>,
    key: Vec<u8>,
    /// What has yet to be tried, last first: a decision's actions, or else a roll's outcomes.
    actions: Vec<Action>,
    outcomes: Vec<(i16, f64)>,
    /// The chance of the outcome being followed.
    chance: f64,
    value: f64,
}

impl<'e> Node<'e> {
    fn new(state: State<'e>) -> Self {
        Self { state, key: Vec::new(), actions: Vec::new(), outcomes: Vec::new(), chance: 0.0, value: 0.0 }
    }

    fn open(&mut self, key: &[u8]) {
        self.key.clear();
        self.key.extend_from_slice(key);
        self.state.actions(&mut self.actions);
        // A rally is only a short way to make several declarations, each of which is tried anyway.
        self.actions.retain(|action| !matches!(action, Action::Rally(_)));
        self.actions.reverse();
        self.outcomes.clear();
        if let Some(roll) = self.state.roll() {
            roll.outcomes(&mut self.outcomes);
        }
        self.value = f64::from(self.state.decision().is_some_and(|decision| decision.side != SideId::FIRST));
    }

    /// Makes `child` the next position to follow, if one is left.
    fn next_into(&mut self, child: &mut State<'e>) -> bool {
        if let Some(action) = self.actions.pop() {
            child.clone_from(&self.state);
            child.act_unchecked(action, &mut ());
        } else if let Some((value, chance)) = self.outcomes.pop() {
            self.chance = chance;
            child.clone_from(&self.state);
            child.resolve_unchecked(value, &mut ());
        } else {
            return false;
        }
        true
    }

    fn absorb(&mut self, value: f64) {
        let Some(decision) = self.state.decision() else { return self.value += self.chance * value };
        let (best, sure) =
            if decision.side == SideId::FIRST { (self.value.max(value), 1.0) } else { (self.value.min(value), 0.0) };
        self.value = best;
        if best == sure {
            self.actions.clear();
        }
    }
}

impl<'e> Solver<'e> {
    /// The memory that a solver may use unless it is told otherwise, in bytes.
    pub const DEFAULT_CAP: u64 = 2 << 30;

    /// A solver that has solved nothing yet.
    pub fn new(encounter: &'e Encounter) -> Result<Self, SolveError> {
        let sides = encounter.sides().len();
        if sides != 2 {
            return Err(SolveError::Sides(sides));
        }
        let line = vec![Node::new(State::new(encounter))];
        Ok(Self { table: Table::default(), packer: Packer::default(), cap: Self::DEFAULT_CAP, line, depth: 0 })
    }

    /// The same solver, with another cap on its memory: 16 GiB at most.
    pub fn with_cap(self, bytes: u64) -> Self {
        Self { cap: bytes.min(Table::MOST_BYTES), ..self }
    }

    /// The positions that it has solved.
    pub fn positions(&self) -> usize {
        self.table.len()
    }

    /// A side's expected score from a position of its encounter, when both sides play their best.
    pub fn score(&mut self, state: &State, side: SideId) -> Result<f64, SolveError> {
        self.line[0].state.copy_from(state);
        self.depth = 0;
        let first = self.search()?;
        Ok(if side == SideId::FIRST { first } else { 1.0 - first })
    }

    /// Each action of a decision with the deciding side's score after it, best first.
    pub fn choices(&mut self, state: &State) -> Result<Vec<(Action, f64)>, SolveError> {
        let Some(decision) = state.decision() else { return Ok(Vec::new()) };
        let (mut actions, mut choices, mut after) = (Vec::new(), Vec::new(), state.clone());
        state.actions(&mut actions);
        for action in actions {
            after.clone_from(state);
            after.act_unchecked(action, &mut ());
            choices.push((action, self.score(&after, decision.side)?));
        }
        choices.sort_by(|a, b| b.1.total_cmp(&a.1));
        Ok(choices)
    }

    /// The first side's score in the position at the head of the line. It does not recurse, since a line can be
    /// thousands of steps long.
    fn search(&mut self) -> Result<f64, SolveError> {
        let mut known = self.visit();
        loop {
            if let Some(value) = known {
                if self.depth == 0 {
                    return Ok(value);
                }
                self.line[self.depth - 1].absorb(value);
            }
            if self.line.len() == self.depth {
                self.line.push(Node::new(self.line[0].state.clone()));
            }
            let (open, spare) = self.line.split_at_mut(self.depth);
            let node = &mut open[self.depth - 1];
            known = if node.next_into(&mut spare[0].state) {
                self.visit()
            } else if self.table.bytes() > self.cap {
                return Err(SolveError::TooLarge { positions: self.table.len(), cap: self.cap });
            } else {
                self.table.insert(&node.key, node.value);
                self.depth -= 1;
                Some(node.value)
            };
        }
    }

    /// The value of the position just past the line, if it is known. If not, the line grows to take it in.
    fn visit(&mut self) -> Option<f64> {
        let node = &mut self.line[self.depth];
        if let Some(outcome) = node.state.outcome() {
            return Some(outcome.score(SideId::FIRST));
        }
        let key = self.packer.pack(&node.state);
        let known = self.table.get(key);
        if known.is_none() {
            node.open(key);
            self.depth += 1;
        }
        known
    }
}
