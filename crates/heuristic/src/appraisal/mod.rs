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

use crate::gambles::Gambles;
use crate::ground::Ground;
use crate::hopes::Hopes;
use crate::shapes::Shapes;
use crate::spares::IdleSpares;
use crate::territories::Territories;
use beleaguer_eval::{Distances, Edges, Matchups};
use beleaguer_state::setup::Goal;
use beleaguer_state::{Action, Encounter, Maneuver, Offer, Paths, Prompt, Squares, State, UnitId};
use prices::View;

/// Too small to outweigh any real gain: it only settles ties.
const NUDGE: f32 = 1e-4;

type Visit<'a> = &'a mut dyn FnMut(Action, f32);

/// An encounter's tables, and room to work in.
#[derive(Clone, Debug)]
pub(crate) struct Appraiser {
    tables: Tables,
    room: Room,
}

#[derive(Clone, Debug)]
struct Room {
    destinations: Squares,
    paths: Paths,
    known: shortcuts::Known,
    kinds: shortcuts::Kinds,
}

#[derive(Clone, Debug)]
struct Tables {
    matchups: Matchups,
    exits: Option<Distances>,
    edges: Edges,
    territories: Territories,
    shapes: Shapes,
    gambles: Gambles,
    spares: IdleSpares,
    ground: Ground,
    hopes: Hopes,
}

impl Appraiser {
    pub fn new(encounter: &Encounter) -> Self {
        let map = encounter.map();
        let escapes = encounter.sides().any(|side| encounter.side(side).goal == Goal::Escape);
        let edges = Edges::new(encounter);
        let start = Matchups::usual_start(encounter);
        let matchups = Matchups::new(encounter);
        let hopes = Hopes::new(encounter, &matchups);
        let exits = (escapes || !hopes.leavers.is_empty()).then(|| Distances::to_exits(map));
        let tables = Tables {
            hopes,
            matchups,
            exits,
            ground: Ground::new(encounter, &edges),
            edges,
            territories: Territories::new(encounter),
            shapes: Shapes::new(encounter),
            gambles: Gambles::new(&start),
            spares: IdleSpares::new(&start),
        };
        Self {
            tables,
            room: Room {
                destinations: Squares::new(encounter),
                paths: Paths::new(encounter),
                known: shortcuts::Known::new(),
                kinds: shortcuts::Kinds::new(),
            },
        }
    }

    /// Visits actions with their gains. Unless it is to be `thorough`, it skips those that cannot be the best.
    pub fn appraise(&mut self, state: &State, thorough: bool, visit: Visit) {
        let Some(decision) = state.decision() else { return };
        let view = View::new(state, &self.tables, decision, thorough);
        match decision.prompt {
            Prompt::Declare => view.declarations(visit),
            Prompt::Move | Prompt::Turn => view.turn(&mut self.room, visit),
            _ => state.for_each_offer(|offer| view.offer(offer, 0.0, visit)),
        }
    }

    pub fn shapes(&self) -> &Shapes {
        &self.tables.shapes
    }

    pub fn best(&mut self, state: &State) -> Action {
        if let Some(blow) = only_blow(state) {
            return blow;
        }
        let mut best = (Action::Done, f32::MIN);
        self.appraise(state, false, &mut |action, gain| {
            if gain > best.1 {
                best = (action, gain);
            }
        });
        best.0
    }

    /// Whether a unit has missiles left, and does more with them than it would by closing on this foe.
    pub fn prefers_to_shoot(&self, state: &State, unit: UnitId, foe: UnitId) -> bool {
        let matchups = &self.tables.matchups;
        let is_in_range = || !state.within_a_move(unit, state.speed(unit), foe.into()).is_empty();
        state.missiles(unit).next().is_some()
            && (!is_in_range() || matchups.ranged(unit, foe) >= matchups.melee(unit, foe))
    }
}

/// A plain blow on a standing foe needs no thought, if the only other choice is to do nothing.
#[inline]
fn only_blow(state: &State) -> Option<Action> {
    let decision = state.decision().filter(|it| it.offered == Maneuver::Attack.into() && it.prompt != Prompt::Turn)?;
    let (mut offers, mut blow) = (0, None);
    state.for_each_offer(|offer| match offer {
        Offer::One(Action::Done) => {}
        Offer::Targets(action @ Action::Strike { target, .. }, targets) if !targets.has_several() => {
            (offers, blow) = (offers + 1, Some((action, target)));
        }
        _ => offers += 2,
    });
    let (action, target) = blow.filter(|_| offers == 1 && !matches!(decision.prompt, Prompt::Attack(_)))?;
    (state.all_standing().contains(target) && !state.sets_off_abilities(state.blow_of(action)?)).then_some(action)
}
