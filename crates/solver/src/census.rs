//! Foresees that a fight is too large, from how seldom random play meets the same position twice.

use std::hash::BuildHasher;

use beleaguer_state::{Standardiser, State, mix};
use foldhash::fast::FixedState;

const LONGEST_LINE: usize = 2000;

/// Counts the positions on random lines of play from one start.
pub(crate) struct Census<'e> {
    start: State<'e>,
    state: State<'e>,
    standardiser: Standardiser,
    /// By a position's hash: the latest line that met it, and how many have.
    met: foldhash::HashMap<u64, (u32, u32)>,
    lines: u32,
    steps: usize,
    /// The positions that just one line has met, and just two.
    met_by: [usize; 2],
    lot: u64,
}

impl<'e> Census<'e> {
    pub fn new(start: State<'e>) -> Self {
        let (state, standardiser) = (start.clone(), Standardiser::new(start.encounter()));
        Self { start, state, standardiser, met: Default::default(), lines: 0, steps: 0, met_by: [0; 2], lot: 0 }
    }

    /// Plays on until it has taken so many steps, and gives the positions that the solver will need at least.
    ///
    /// Chao's bound grows about as the root of the steps. In fights that were solved with 0.3 to 23 million
    /// positions, its square over the steps came to at most 0.4 of those.
    pub fn foresee(&mut self, steps: usize) -> f64 {
        while self.steps < steps {
            self.steps += self.play_a_line();
        }
        self.chao_bound().powi(2) / self.steps as f64
    }

    /// A lower bound on the number of kinds, from those that were seen once and twice (Chao, 1984).
    fn chao_bound(&self) -> f64 {
        let [once, twice] = self.met_by.map(|count| count as f64);
        self.met.len() as f64 + once * (once - 1.0).max(0.0) / (2.0 * (twice + 1.0))
    }

    /// Gives its steps. All actions and outcomes are alike to it, as they are to the solver.
    fn play_a_line(&mut self) -> usize {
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
