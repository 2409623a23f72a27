use beleaguer_heuristic::Greedy;
use beleaguer_state::{Action, ManeuverSet, State};

/// Orders a decision's actions by how much they deserve a search.
#[derive(Debug, Default)]
pub(crate) struct Shortlist {
    appraised: Vec<(Action, f32)>,
}

impl Shortlist {
    /// Appends up to `most` actions: the heuristic's own choice, and then by their gains, held back by how many
    /// like them are already in. So the best of each maneuver comes before the third-best square.
    pub fn propose(&mut self, greedy: &mut Greedy, state: &State, most: usize, out: &mut Vec<Action>) {
        let (start, own) = (out.len(), beleaguer_agent::Agent::choose(greedy, state));
        self.appraised.clear();
        greedy.appraise(state, &mut |action, gain| self.appraised.push((action, gain)));
        self.appraised.sort_by(|a, b| b.1.total_cmp(&a.1));
        out.push(own);
        while out.len() - start < most {
            let chosen = &out[start..];
            let demerit = |(rank, &(action, _)): (usize, &(Action, f32))| {
                let alike: f32 = chosen.iter().map(|&other| likeness(action, other)).sum();
                (rank as f32).sqrt() + 2.0 * alike
            };
            let fresh = self.appraised.iter().enumerate().filter(|(_, (action, _))| !chosen.contains(action));
            let Some((_, &(next, _))) = fresh.min_by(|&a, &b| demerit(a).total_cmp(&demerit(b))) else { break };
            out.push(next);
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
