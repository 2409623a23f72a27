//! The least provoking path: the fewest steps from squares in foes' reach, and then the least movement.

use super::field::Field;
use crate::board::{Bits, with_words};
use crate::{Direction, Gait, Square, State, UnitId};

/// Paths with 0, 1 and 2 such steps are told apart, which covers every allowance. The last layer has the rest.
const LAYERS: usize = 4;

/// How a path starts.
pub(super) enum Leg {
    /// It touches no foe's reach before its end, so all of it can be walked at once, at this cost.
    Whole(u16),
    Step(Direction),
}

impl State<'_> {
    pub(super) fn route(&self, unit: UnitId, gait: Gait, to: Square) -> Option<Leg> {
        if let Some(way) = self.single_step(unit, gait, to) {
            return Some(Leg::Step(way));
        }
        with_words!(self.encounter.grid.layout, W => self.route_in::<W>(unit, gait, to))
    }

    /// From a foe's reach to the next square, no way is better than the straight one.
    #[inline(always)]
    fn single_step(&self, unit: UnitId, gait: Gait, to: Square) -> Option<Direction> {
        let at = self.unit(unit).at;
        let is_plain = matches!(gait, Gait::Walk | Gait::Pass) && self.core.holders.is_empty();
        if !is_plain || at.distance(to) != 1 || self.core.activation.left < 2 || !self.encounter.allows_moves_in_melee()
        {
            return None;
        }
        let way = Direction::all().find(|&way| at.step(way) == to)?;
        (self.is_safe_step(unit, way) && !self.engagers(unit).is_empty()).then_some(way)
    }

    #[inline(never)]
    fn route_in<const W: usize>(&self, unit: UnitId, gait: Gait, to: Square) -> Option<Leg> {
        self.with_field(unit, gait, |field: &Field<W>| {
            // Most moves provoke nothing, which one layer is enough to show.
            let (left, is_clear) = (self.core.activation.left, !field.zone.holds(field.layout, field.start));
            is_clear.then(|| field.clear_route(to, left)).flatten().or_else(|| field.route(to, left, LAYERS))
        })
    }
}

impl<const W: usize> Field<'_, W> {
    /// The same with one layer, for a start outside the zone.
    #[inline(always)]
    fn clear_route(&self, to: Square, budget: u16) -> Option<Leg> {
        if !self.is_even {
            return self.route(to, budget, 1);
        }
        let clear = self.open - self.stops - self.zone;
        let mut reached = self.only(to) & self.open;
        for cost in 1..budget + 1 {
            reached |= reached.dilated(self.layout) & clear;
            if reached.holds(self.layout, self.start) {
                return Some(Leg::Whole(cost));
            }
        }
        None
    }

    /// Floods back from the end, one square of movement at a time, in so many layers at once.
    #[inline(never)]
    fn route(&self, to: Square, budget: u16, mut layers: usize) -> Option<Leg> {
        let end = self.only(to) & self.open;
        let (mut reached, mut wading) = ([end; LAYERS], [Bits::EMPTY; LAYERS]);
        let fewest = usize::from(self.zone.holds(self.layout, self.start));
        let mut best = None;
        for cost in 1..=budget {
            let (mut lower_targets, mut lower_sources) = (Bits::EMPTY, Bits::EMPTY);
            for layer in 0..layers {
                let targets = (reached[layer] - self.slow) | wading[layer];
                let sources = self.backward(targets) - self.stops;
                if layer == LAYERS - 1 {
                    (lower_targets, lower_sources) = (targets, sources);
                }
                wading[layer] = reached[layer] & self.slow;
                reached[layer] |= (sources - self.zone) | (lower_sources & self.zone);
                if reached[layer].holds(self.layout, self.start) {
                    let next = if fewest == 1 { lower_targets } else { targets };
                    best = if layer == 0 { Some(Leg::Whole(cost)) } else { self.first_step(next, to).map(Leg::Step) };
                    layers = layer;
                    break;
                }
                (lower_targets, lower_sources) = (targets, sources);
            }
            if layers <= fewest {
                break;
            }
        }
        best
    }

    /// Of the steps onto these squares, one that is free if any is, and then the straightest.
    fn first_step(&self, squares: Bits<W>, to: Square) -> Option<Direction> {
        let leads_on = |&way: &Direction| self.allows_step(way) && squares.holds(self.layout, self.start.step(way));
        let apart = |a: u8, b: u8| u32::from(a.abs_diff(b)).pow(2);
        Direction::all().filter(leads_on).min_by_key(|&way| {
            let next = self.start.step(way);
            (!self.free.holds(self.layout, next), apart(next.column, to.column) + apart(next.row, to.row))
        })
    }
}
