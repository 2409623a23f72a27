//! All the ways that a fight can go under perfect play, each with its chance.

use beleaguer_state::{Action, State};
use foldhash::fast::FixedState;
use indexmap::IndexMap;

use crate::{Perfect, SolveError};

/// Lines of play are dropped once they are this unlikely, which even a million of them leave unnoticeable.
const NEGLIGIBLE: f64 = 1e-14;
/// About what a state takes, with its offers.
const STATE_BYTES: u64 = 2000;

/// One step of a fight.
#[derive(Clone, Copy, Debug)]
#[non_exhaustive]
pub struct Step<'a, 'e> {
    /// The chance of coming to it by the lines that this visit stands for.
    pub chance: f64,
    /// The position before it.
    pub before: &'a State<'e>,
    /// The action, unless it is a roll.
    pub action: Option<Action>,
    /// The position after it.
    pub after: &'a State<'e>,
}

/// Positions with their chances, in an order that is the same in every run.
type Front<'e> = IndexMap<State<'e>, f64, FixedState>;

impl<'e> Perfect<'e> {
    /// Visits every step that can come when it plays both sides. Summing a figure times the step's chance gives that
    /// figure's exact expectation, such as the chance of a death.
    pub fn unfold(&mut self, mut visit: impl FnMut(Step<'_, 'e>)) -> Result<(), SolveError> {
        let (encounter, cap) = {
            let solver = self.solver();
            (solver.encounter(), solver.progress().cap)
        };
        let mut after = State::new(encounter);
        // Lines wait for each other at the end of a round, so that those which meet again go on as one.
        let (mut front, mut next, mut waiting) = (Front::default(), Front::default(), Front::default());
        let mut outcomes = Vec::new();
        front.insert(after.clone(), 1.0);
        while !front.is_empty() {
            for (before, chance) in front.drain(..).filter(|&(_, chance)| chance > NEGLIGIBLE) {
                let action = before.decision().map(|_| self.best(&before)).transpose()?;
                outcomes.clear();
                match before.roll() {
                    Some(roll) => roll.outcomes(&mut outcomes),
                    None => outcomes.extend(action.map(|_| (0, 1.0))),
                }
                for &(value, odds) in &outcomes {
                    after.clone_from(&before);
                    match action {
                        Some(action) => after.act_unchecked(action, &mut ()),
                        None => after.resolve_unchecked(value, &mut ()),
                    }
                    visit(Step { chance: chance * odds, before: &before, action, after: &after });
                    let later = if after.round() > before.round() { &mut waiting } else { &mut next };
                    if let Some(sum) = later.get_mut(&after) {
                        *sum += chance * odds;
                    } else if after.outcome().is_none() {
                        later.insert(after.clone(), chance * odds);
                    }
                }
                if (next.len() + waiting.len()) as u64 * STATE_BYTES > cap {
                    return Err(self.solver().too_large());
                }
            }
            std::mem::swap(&mut front, if next.is_empty() { &mut waiting } else { &mut next });
        }
        Ok(())
    }
}
