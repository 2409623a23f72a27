use beleaguer_heuristic::Greedy;
use beleaguer_policy::internals::Opinion;
use beleaguer_state::{Action, ManeuverSet, State};

use crate::tunables::*;

/// An action that deserves a search.
#[derive(Clone, Copy, Debug)]
pub struct Candidate<T = Action> {
    /// The action, or a strategy.
    pub action: T,
    /// How far the prior thinks it behind its own choice, in score.
    pub lag: f32,
}

/// Orders a decision's actions by how much they deserve a search.
#[derive(Debug, Default)]
pub struct Shortlist {
    appraised: Vec<(Action, f32)>,
}

impl Shortlist {
    /// Appends up to `most` actions: the heuristic's own choice, and then by their gains, held back by how many
    /// like them are already in. So the best of each maneuver comes before the third-best square.
    pub fn propose(&mut self, greedy: &mut Greedy, state: &State, most: usize, out: &mut Vec<Candidate>) {
        let (start, own) = (out.len(), beleaguer_agent::Agent::choose(greedy, state));
        self.appraised.clear();
        greedy.appraise(state, &mut |action, gain| self.appraised.push((action, gain)));
        self.appraised.sort_by(|a, b| b.1.total_cmp(&a.1));
        let appraised_own = self.appraised.iter().find(|(action, _)| *action == own);
        let own_gain = appraised_own.or(self.appraised.first()).map_or(0.0, |&(_, gain)| gain);
        let lag = |gain: f32| LEAST_LAG + (LAG_PER_GAIN * (own_gain - gain)).clamp(0.0, MOST_LAG);
        out.push(Candidate { action: own, lag: 0.0 });
        self.fill(start, most, lag, out);
    }

    /// Appends up to `most` actions: the policy's choice, and then by their scores, held back in the same way. Where
    /// there is room, `greedy` adds squares and targets that the policy has not looked at.
    pub fn propose_from(
        &mut self,
        opinion: &Opinion,
        greedy: &mut Greedy,
        state: &State,
        most: usize,
        out: &mut Vec<Candidate>,
    ) {
        let (start, (own, own_score)) = (out.len(), opinion.options[opinion.best()]);
        self.appraised.clear();
        self.appraised.extend(&opinion.options);
        self.appraised.sort_by(|a, b| b.1.total_cmp(&a.1));
        let lag = |score: f32| LEAST_LAG + (LAG_PER_SCORE * opinion.stake * (own_score - score)).min(MOST_POLICY_LAG);
        out.push(Candidate { action: own, lag: 0.0 });
        self.fill(start, most - most / 2, lag, out);

        self.appraised.clear();
        greedy.appraise(state, &mut |action, gain| self.appraised.push((action, gain)));
        self.appraised.sort_by(|a, b| b.1.total_cmp(&a.1));
        let scores = &opinion.options;
        self.appraised.retain(|(action, _)| scores.iter().all(|(scored, _)| scored != action));
        self.fill(start, most, |_| UNSCORED_LAG, out);
    }

    /// Adds of those that have been appraised, until there are `most` from `start` on.
    fn fill(&self, start: usize, most: usize, lag: impl Fn(f32) -> f32, out: &mut Vec<Candidate>) {
        while out.len() - start < most {
            let chosen = &out[start..];
            let demerit = |(rank, &(action, _)): (usize, &(Action, f32))| {
                let alike: f32 = chosen.iter().map(|other| likeness(action, other.action)).sum();
                (rank as f32).sqrt() + 2.0 * alike
            };
            let fresh = self
                .appraised
                .iter()
                .enumerate()
                .filter(|(_, (action, _))| chosen.iter().all(|it| it.action != *action));
            let Some((_, &(action, gain))) = fresh.min_by(|&a, &b| demerit(a).total_cmp(&demerit(b))) else { break };
            out.push(Candidate { action, lag: lag(gain) });
        }
    }
}

/// From 0 to 1: how far trying one action makes trying the other needless.
fn likeness(a: Action, b: Action) -> f32 {
    let shared = a.maneuvers() & b.maneuvers() != ManeuverSet::NONE;
    match (a, b) {
        (Action::Move { to: here, .. }, Action::Move { to: there, .. }) => match here.distance(there) {
            0 => 1.0,
            1 => 0.6,
            _ if shared => 0.3,
            _ => 0.1,
        },
        _ if shared && a.maneuvers() == b.maneuvers() => 0.5,
        _ if shared => 0.4,
        _ => 0.0,
    }
}
