//! The squares that are not worth a look, unless a search wants them all.

use arrayvec::ArrayVec;
use beleaguer_state::{Gait, Prompt, Square, UnitId, UnitSet};

use super::prices::View;
use super::squares::{Footing, MOST_FOR_A_CHARGE};

/// With room for all the squares around the largest foe.
pub(super) type Kinds = ArrayVec<(Square, Option<Kind>), 128>;

#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) struct Kind {
    foes: UnitSet,
    open_sides: u8,
    is_a_charge: bool,
    flanks: bool,
}

/// Squares that have been looked at in this decision, with their gains.
pub(super) type Known = ArrayVec<(Square, (f32, f32)), 32>;

impl View<'_, '_> {
    /// Whether the deciding unit has one foe on it, on ground where one square is like another. Then only a better
    /// blow is a reason to walk.
    pub fn is_settled(&self, footing: &Footing) -> bool {
        let state = self.state;
        let has_a_patient = || {
            let is_down = !(self.encounter.members(self.decision.side) & (state.present() - self.allies)).is_empty();
            is_down && self.decision.prompt == Prompt::Turn
        };
        !footing.engagers.has_several()
            && footing.engagers.first().is_some_and(|foe| state.reach(self.unit) <= state.reach(foe))
            && !self.tables.ground.is_uneven(footing.start)
            && footing.ward.is_none()
            && !footing.shy
            && !footing.shoots
            && !has_a_patient()
    }

    /// Whether some square beside a foe may give a settled unit more than the blows that it has.
    pub fn may_give_more(&self, footing: &Footing, foe: UnitId, blows: f32) -> bool {
        let (state, unit) = (self.state, self.unit);
        let may_flank = || {
            let flanks = state.flanks_of(unit, foe);
            let is_on_one = footing.engagers.contains(foe) && flanks.are_held_from(state.footprint(unit));
            !flanks.is_empty() && !is_on_one
        };
        let is_better = || {
            let prey = self.prey(footing, foe);
            let charge = if self.may_charge(foe) { 1.0 + MOST_FOR_A_CHARGE } else { 1.0 };
            prey.round * prey.appeal * charge * footing.armed > blows
                || self.tables.ground.is_uneven(state.footprint(foe).at)
        };
        may_flank() || !footing.engagers.contains(foe) && is_better()
    }

    /// Whether a unit with no foe to strike has no other wish than to get as near to one as it can.
    pub fn only_closes(&self, footing: &Footing, gait: Gait) -> bool {
        matches!(gait, Gait::Walk | Gait::Run)
            && !(self.thorough || footing.shy || footing.patient || self.escapes())
            && self.patients(gait).next().is_none()
    }

    /// The nearest of each kind among some squares beside a foe. Squares of a kind differ only in which foes could
    /// come to them.
    #[inline]
    pub fn unlike(&self, footing: &Footing, foe: UnitId, ring: impl Iterator<Item = Square>, kinds: &mut Kinds) {
        let (state, unit, ground) = (self.state, self.unit, &self.tables.ground);
        let is_even = !self.thorough
            && !footing.shy
            && footing.ward.is_none()
            && !self.escapes()
            && !ground.is_uneven(state.footprint(foe).at);
        let flanks = self.prey(footing, foe).flanks;
        kinds.clear();
        for at in ring {
            let distance = footing.start.distance(at);
            let kind = is_even.then(|| Kind {
                foes: self.foes & state.within(state.footprint(unit).moved_to(at), state.reach(unit).into()),
                open_sides: ground.open_sides(at),
                is_a_charge: u16::from(distance) >= self.encounter.charge_squares(),
                flanks: flanks.are_held_from(state.footprint(unit).moved_to(at)),
            });
            match kinds.iter_mut().find(|it| is_even && it.1 == kind) {
                Some((nearest, _)) if distance < footing.start.distance(*nearest) => *nearest = at,
                Some(_) => {}
                None => _ = kinds.try_push((at, kind)),
            }
        }
    }

    /// A square can lie beside two foes, and be reached by a walk and by a pass.
    #[inline]
    pub fn known_square(&self, footing: &Footing, at: Square, known: &mut Known) -> (f32, f32) {
        if let Some(&(_, gains)) = known.iter().find(|it| it.0 == at) {
            return gains;
        }
        let gains = self.square(footing, Gait::Walk, at);
        if gains.0 > f32::MIN {
            _ = known.try_push((at, gains));
        }
        gains
    }
}
