//! The root's candidates, and how they compare.

use beleaguer_state::Action;

use crate::candidates::Candidate;
use crate::tunables::*;

/// One future's value for each candidate, by its lane.
pub(crate) type Heat = [f32; MOST_CANDIDATES];

/// What the search made of one action.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Verdict<T = Action> {
    /// The action.
    pub action: T,
    /// The deciding side's expected score after it, unless it was taken with no search. One that was dropped early is
    /// put beside the best by the dice that both have met.
    pub value: Option<f32>,
    /// Those that the value rests on: none if it is the solver's.
    pub simulations: u32,
}

impl Verdict {
    pub(crate) fn solved(action: Action, score: f64) -> Self {
        Self { action, value: Some(score as f32), simulations: 0 }
    }
}

/// Candidates that have all been played on the same dice, best first.
#[derive(Debug)]
pub(crate) struct Race<T> {
    runners: Vec<Runner<T>>,
    /// Those that have been dropped, the first to go first.
    beaten: Vec<Runner<T>>,
    heats: Vec<Heat>,
    /// The squared gaps between each candidate's values and the first runner's, and their number.
    noise: (f32, f32),
    /// A gain in score that is not worth searching for.
    trifle: f32,
}

#[derive(Clone, Copy, Debug)]
struct Runner<T> {
    action: T,
    lane: usize,
    lag: f32,
    total: f32,
    /// The heats that it has run.
    heats: usize,
    /// Its total, less what the prior holds against it.
    standing: f32,
}

impl<T: Copy> Race<T> {
    /// The candidates are in the prior's order.
    pub fn new(candidates: &[Candidate<T>], trifle: f32) -> Self {
        let runner =
            |(lane, &Candidate { action, lag })| Runner { action, lane, lag, total: 0.0, heats: 0, standing: 0.0 };
        let runners = candidates.iter().enumerate().map(runner).collect();
        Self { runners, beaten: Vec::new(), heats: Vec::new(), noise: (0.0, 0.0), trifle }
    }

    pub fn len(&self) -> usize {
        self.runners.len()
    }

    pub fn leader(&self) -> T {
        self.runners[0].action
    }

    /// The heats so far.
    pub fn heats(&self) -> usize {
        self.heats.len()
    }

    /// The lane and action of each candidate that is still in.
    pub fn runners(&self) -> impl Iterator<Item = (usize, T)> {
        self.runners.iter().map(|runner| (runner.lane, runner.action))
    }

    pub fn record(&mut self, heat: Heat) {
        for runner in &mut self.runners {
            runner.total += heat[runner.lane];
            runner.heats += 1;
        }
        self.heats.push(heat);
        let (first, heats) = (self.runners[0], self.heats.len() as f32);
        for runner in &self.runners[1..] {
            let surprise = heat[first.lane] - heat[runner.lane] - (first.total - runner.total) / heats;
            self.noise = (self.noise.0 + surprise * surprise, self.noise.1 + 1.0);
        }
        // The louder the dice, the more heats the prior is worth.
        let trust = LEAST_TRUST + self.noise.0 / self.noise.1.max(1.0) / (HEURISTIC_ERROR * HEURISTIC_ERROR);
        self.runners.iter_mut().for_each(|runner| runner.standing = runner.total - trust * runner.lag);
        self.runners.sort_by(|a, b| b.standing.total_cmp(&a.standing));
        if self.heats.len().is_multiple_of(HEATS_BETWEEN_LOOKS) {
            self.drop_beaten();
        }
    }

    pub fn keep(&mut self, best: usize) {
        self.beaten.extend(self.runners.drain(best.min(self.runners.len())..).rev());
    }

    /// The leader, and then the others from the last to be ruled out.
    pub fn verdicts(&self) -> impl Iterator<Item = Verdict<T>> {
        let leader = self.runners[0];
        self.runners.iter().chain(self.beaten.iter().rev()).map(move |runner| {
            let leaders_total: f32 = self.heats[..runner.heats].iter().map(|heat| heat[leader.lane]).sum();
            let value = || leader.total / leader.heats as f32 + (runner.total - leaders_total) / runner.heats as f32;
            let value = (runner.heats > 0).then(|| value().clamp(0.0, 1.0));
            Verdict { action: runner.action, value, simulations: runner.heats as u32 }
        })
    }

    /// Drops those that could hardly turn out better than the leader by enough to matter, so that a plain choice costs little.
    fn drop_beaten(&mut self) {
        let (leader, heats) = (self.runners[0], self.heats.len() as f32);
        let already = self.beaten.len();
        let is_beaten = |runner: &mut Runner<T>| {
            let gaps = || self.heats.iter().map(|heat| heat[leader.lane] - heat[runner.lane]);
            let total = leader.total - runner.total;
            let squares: f32 = gaps().map(|gap| (gap - total / heats) * (gap - total / heats)).sum();
            let variance = (squares + UNSEEN_GAP * UNSEEN_GAP) / heats;
            let trust = variance / (HEURISTIC_ERROR * HEURISTIC_ERROR);
            let behind = (total + trust * (runner.lag - leader.lag)) / (heats + trust);
            runner.lane != leader.lane && behind + self.trifle >= DOUBT * (variance / (heats + trust)).sqrt()
        };
        self.beaten.extend(self.runners.extract_if(.., is_beaten));
        self.beaten[already..].reverse();
    }
}
