//! All the ways that a fight can go under perfect play, each with its chance.

use beleaguer_state::{Action, State};
use foldhash::fast::FixedState;
use indexmap::IndexMap;

use crate::{Perfect, SolveError};

/// Lines of play are dropped once they are this unlikely. A million of them would move a sum by a millionth.
const NEGLIGIBLE: f64 = 1e-12;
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
            for (mut before, chance) in front.drain(..).filter(|&(_, chance)| chance > NEGLIGIBLE) {
                // Only rolls make lines part and meet, so decisions are played straight through.
                let round = before.round();
                while before.decision().is_some() && before.round() == round {
                    let action = self.best(&before)?;
                    after.clone_from(&before);
                    after.act_unchecked(action, &mut ());
                    visit(Step { chance, before: &before, action: Some(action), after: &after });
                    std::mem::swap(&mut before, &mut after);
                }
                let Some(roll) = before.roll().filter(|_| before.round() == round) else {
                    join(&mut waiting, &before, chance);
                    continue;
                };
                roll.outcomes(&mut outcomes);
                for &(value, odds) in &outcomes {
                    after.clone_from(&before);
                    after.resolve_unchecked(value, &mut ());
                    visit(Step { chance: chance * odds, before: &before, action: None, after: &after });
                    join(if after.round() > round { &mut waiting } else { &mut next }, &after, chance * odds);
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

fn join<'e>(front: &mut Front<'e>, state: &State<'e>, chance: f64) {
    if state.outcome().is_none() {
        match front.get_mut(state) {
            Some(sum) => *sum += chance,
            None => _ = front.insert(state.clone(), chance),
        }
    }
}
