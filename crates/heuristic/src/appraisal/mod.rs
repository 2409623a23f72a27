//! The expected gain of each action, in shares of a side's strength.
//!
//! The odds are the engine's. The weights on them were tuned by self-play (SPSA), so they are not probabilities.

mod abilities;
mod blows;
mod boons;
mod consequences;
mod dangers;
mod declarations;
mod lives;
mod moves;
mod powers;
mod prices;
mod reactions;
mod shortcuts;
mod squares;
mod weapons;

use beleaguer_eval::tables::Army;
use beleaguer_state::{Action, Decision, Encounter, Offer, Paths, Prompt, Squares, State};
use prices::View;

use crate::tables::Tables;

/// Too small to outweigh any real gain: it only settles ties.
const NUDGE: f32 = 1e-4;

pub(crate) type Visit<'a> = &'a mut dyn FnMut(Action, f32);

/// Room to work in.
#[derive(Clone, Debug)]
pub(crate) struct Room {
    pub paths: Paths,
    destinations: Squares,
    known: shortcuts::Known,
    kinds: shortcuts::Kinds,
}

/// The most that any action that is data gains, of those on offer.
#[inline(never)]
pub(crate) fn gain_of_actions(state: &State, tables: &Tables, armies: [Army; 2], decision: Decision) -> f32 {
    let (view, mut best) = (View::new(state, tables, armies, decision, false), f32::MIN);
    state.for_each_offer(|offer| {
        if let Offer::One(Action::Perform { .. }) | Offer::Targets(Action::Perform { .. }, _) = offer {
            view.offer(offer, 0.0, &mut |_, gain| best = best.max(gain));
        }
    });
    best
}

#[inline(never)]
pub(crate) fn price(
    state: &State,
    tables: &Tables,
    armies: [Army; 2],
    decision: Decision,
    actions: &[Action],
    visit: Visit,
) {
    let view = View::new(state, tables, armies, decision, false);
    let outlook = (decision.prompt == Prompt::Declare).then(|| view.outlook());
    for &action in actions {
        match (action, &outlook) {
            (Action::Move { .. }, _) => visit(action, 0.0),
            (Action::Rally(target), Some(outlook)) => visit(action, view.rally(target, outlook)),
            (_, Some(outlook)) => visit(action, view.declaration(action, outlook)),
            _ => view.offer(Offer::One(action), 0.0, visit),
        }
    }
}

#[inline(never)]
pub(crate) fn aim(state: &State, tables: &Tables, armies: [Army; 2], decision: Decision, power: Action, visit: Visit) {
    View::new(state, tables, armies, decision, false).aims(power, visit);
}

impl Room {
    pub fn new(encounter: &Encounter) -> Self {
        Self {
            paths: Paths::new(encounter),
            destinations: Squares::new(encounter),
            known: shortcuts::Known::new(),
            kinds: shortcuts::Kinds::new(),
        }
    }

    /// Visits actions with their gains. Unless it is to be `thorough`, it skips those that cannot be the best.
    #[inline(never)]
    pub fn appraise(
        &mut self,
        state: &State,
        tables: &Tables,
        armies: [Army; 2],
        decision: Decision,
        thorough: bool,
        visit: Visit,
    ) {
        let view = View::new(state, tables, armies, decision, thorough);
        match decision.prompt {
            Prompt::Declare => view.declarations(visit),
            Prompt::Move | Prompt::Turn => view.turn(self, visit),
            _ => state.for_each_offer(|offer| view.offer(offer, 0.0, visit)),
        }
    }
}
