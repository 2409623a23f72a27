//! How many positions a fight has at least, from how seldom random play meets the same one twice.

use std::hash::BuildHasher;

use beleaguer_state::{Standardiser, State, mix};
use foldhash::fast::FixedState;

const LONGEST_LINE: usize = 2000;

/// Counts the positions on random lines of play from one start.
pub struct Census<'e> {
    start: State<'e>,
    state: State<'e>,
    standardiser: Standardiser,
    /// By a position's hash: the latest line that met it, and how many have.
    met: foldhash::HashMap<u64, (u32, u32)>,
    lines: u32,
    /// The positions that just one line has met, and just two.
    met_by: [usize; 2],
    lot: u64,
}

impl<'e> Census<'e> {
    pub fn new(start: State<'e>) -> Self {
        let standardiser = Standardiser::new(start.encounter());
        Self { state: start.clone(), start, standardiser, met: Default::default(), lines: 0, met_by: [0; 2], lot: 0 }
    }

    /// The different positions that it has met.
    pub fn len(&self) -> usize {
        self.met.len()
    }

    /// Chao's lower bound on the number of positions (Chao, 1984).
    pub fn at_least(&self) -> f64 {
        let [once, twice] = self.met_by.map(|count| count as f64);
        self.len() as f64 + once * (once - 1.0).max(0.0) / (2.0 * (twice + 1.0))
    }

    /// Plays one more line, and gives its steps. All actions and outcomes are alike to it, as they are to the solver.
    pub fn sample(&mut self) -> usize {
        let (mut actions, mut outcomes) = (Vec::new(), Vec::new());
        let mut rounds_left = self.start.encounter().setup().max_rounds - self.start.round();
        self.lines += 1;
        self.state.copy_from(&self.start);
        for steps in 1.. {
            self.standardiser.apply(&mut self.state);
            self.count();
            let round = self.state.round();
            self.lot = mix(self.lot, 1);
            if let Some(roll) = self.state.roll() {
                roll.outcomes(&mut outcomes);
                self.state.resolve_unchecked(outcomes[self.lot as usize % outcomes.len()].0, &mut ());
            } else if self.state.decision().is_some() {
                self.state.actions(&mut actions);
                self.state.act_unchecked(actions[self.lot as usize % actions.len()], &mut ());
            }
            match rounds_left.checked_sub(self.state.round() - round) {
                Some(left) if self.state.outcome().is_none() && steps < LONGEST_LINE => rounds_left = left,
                _ => return steps,
            }
        }
        LONGEST_LINE
    }

    fn count(&mut self) {
        let (line, lines) = self.met.entry(FixedState::default().hash_one(&self.state)).or_default();
        if std::mem::replace(line, self.lines) == self.lines {
            return;
        }
        if let 1 | 2 = *lines {
            self.met_by[*lines as usize - 1] -= 1;
        }
        *lines += 1;
        if let 1 | 2 = *lines {
            self.met_by[*lines as usize - 1] += 1;
        }
    }
}
