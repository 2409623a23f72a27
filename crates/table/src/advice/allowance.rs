//! A budget of time or of simulations, as it is spent.

use std::time::Duration;

use beleaguer_mcts::Budget;
use web_time::Instant;

/// A simulation is taken to cost as much as playing so many rounds.
const ROUNDS_A_SIMULATION: f64 = 4.0;

/// What a stage of the work may spend.
#[derive(Clone, Copy, Debug)]
pub(super) enum Allowance {
    Until(Instant),
    Simulations(f64),
}

impl Allowance {
    pub fn new(budget: Budget) -> Self {
        match budget {
            Budget::Time(time) => Self::Until(Instant::now() + time),
            Budget::Simulations(all) => Self::Simulations(all.into()),
            _ => Self::Simulations(0.0),
        }
    }

    /// Sets aside a share of what is left. Time that the share does not use comes back.
    pub fn take(&mut self, share: f64) -> Self {
        match self {
            Self::Until(end) => {
                let now = Instant::now();
                Self::Until(now + end.saturating_duration_since(now).mul_f64(share))
            }
            Self::Simulations(left) => {
                let taken = *left * share;
                *left -= taken;
                Self::Simulations(taken)
            }
        }
    }

    pub fn is_overdue(self) -> bool {
        matches!(self, Self::Until(end) if Instant::now() >= end)
    }

    /// The rounds that it pays for, if a round takes so long.
    pub fn rounds(self, round: Duration) -> f64 {
        match self {
            Self::Until(end) => {
                end.saturating_duration_since(Instant::now()).as_secs_f64() / round.as_secs_f64().max(1e-7)
            }
            Self::Simulations(all) => all * ROUNDS_A_SIMULATION,
        }
    }

    /// The same in the search's simulations.
    pub fn simulations(self, round: Duration) -> u32 {
        (self.rounds(round) / ROUNDS_A_SIMULATION) as u32
    }
}
