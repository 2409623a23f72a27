//! The squares that a move can end on.

use std::ops::ControlFlow;

use super::Paths;
use super::field::Field;
use super::ranges::{Ranges, Walk};
use crate::board::{Bits, with_words};
use crate::ids::ones;
use crate::setup::Goal;
use crate::state::Flags;
use crate::{Gait, Log, Square, Squares, State, UnitId, UnitSet};

/// The squares reached so far, and the slow ones that one more square of movement will reach.
#[derive(Clone, Copy, PartialEq)]
struct Wave<const W: usize> {
    reached: Bits<W>,
    wading: Bits<W>,
}

impl<const W: usize> Wave<W> {
    #[inline(always)]
    fn advanced(self, field: &Field<W>, from: Bits<W>) -> Self {
        let stepped = field.forward(from - field.stops);
        Self { reached: self.reached | self.wading | (stepped - field.slow), wading: stepped & field.slow }
    }
}

impl<const W: usize> Field<'_, W> {
    /// Shows `visit` each cost from 1 up, with the free squares that it reaches by at most so many steps from the zone.
    #[inline(always)]
    fn flood<B>(
        &self,
        budget: u16,
        zone_steps: Option<u8>,
        mut visit: impl FnMut(u16, Bits<W>) -> ControlFlow<B>,
    ) -> ControlFlow<B, Bits<W>> {
        let start = self.only(self.start);
        let mut wave = Wave { reached: start, wading: Bits::EMPTY };
        // With a limit, one wave for each number of such steps. The last may use them all.
        let limit = zone_steps.filter(|_| self.zone.any());
        let ends = self.free - start;
        if self.is_even && limit.is_none() {
            let mut reached = start;
            for cost in 1..budget + 1 {
                reached |= (reached - self.stops).dilated(self.layout) & self.open;
                visit(cost, reached & ends)?;
            }
            return ControlFlow::Continue(reached & ends);
        }
        let mut fewer = [wave; 2];
        for cost in 1..budget + 1 {
            wave = match limit {
                None => wave.advanced(self, wave.reached),
                Some(limit) => {
                    let mut from_zone = Bits::EMPTY;
                    for lower in &mut fewer[..limit.into()] {
                        let from = (lower.reached - self.zone) | from_zone;
                        from_zone = lower.reached & self.zone;
                        *lower = lower.advanced(self, from);
                    }
                    wave.advanced(self, (wave.reached - self.zone) | from_zone)
                }
            };
            visit(cost, wave.reached & ends)?;
        }
        ControlFlow::Continue(wave.reached & ends)
    }

    #[inline(never)]
    fn within(&self, budget: u16, zone_steps: Option<u8>) -> Bits<W> {
        let ControlFlow::Continue(all) =
            self.flood(budget, zone_steps, |_, _| ControlFlow::<std::convert::Infallible>::Continue(()));
        all
    }

    /// The same, where only the ground can hinder it.
    #[inline(always)]
    fn unopposed(&self, budget: u16, ranges: &mut Ranges) -> Bits<W> {
        let Some(ground) = self.ground() else { return self.within(budget, None) };
        let walk = Walk { start: self.layout.place(self.start) as u16, budget, ground: ground as u16 };
        ranges.get(walk, || self.without_allies().within(budget, None)) & self.free
    }

    /// The squares that take at least `least` movement to reach, or else the farthest that there are; and any stop.
    fn far(&self, budget: u16, least: u16) -> Bits<W> {
        let (mut near, mut farthest, mut before) = (Bits::EMPTY, Bits::EMPTY, Bits::EMPTY);
        let ControlFlow::Continue(all) = self.flood(budget, None, |cost, reached| {
            near = if cost < least { reached } else { near };
            farthest = if reached != before { reached - before } else { farthest };
            before = reached;
            ControlFlow::<std::convert::Infallible>::Continue(())
        });
        (all - near) | farthest | (all & self.stops)
    }

    /// Of these squares, the one that is nearest to the start as the crow flies.
    #[inline(never)]
    fn straightest(&self, squares: Bits<W>) -> Option<Square> {
        let apart = |a: u8, b: u8| (i32::from(a) - i32::from(b)).pow(2) as u32;
        // The squared length, and below it the square's place.
        let mut best = u32::MAX;
        for (at, &word) in squares.words().iter().enumerate() {
            for place in ones(word).map(|bit| at * 64 + usize::from(bit)) {
                let to = self.layout.square(place);
                let length = apart(to.column, self.start.column) + apart(to.row, self.start.row);
                best = best.min(length << 16 | place as u32);
            }
        }
        (best < u32::MAX).then(|| self.layout.square(best as u16 as usize))
    }
}

/// What a move heads for.
#[derive(Clone, Copy)]
enum Heading {
    Units(UnitSet),
    /// A square from which one of the units is in sight, and within so many squares.
    Sight(UnitSet, u16),
    Exit,
}

impl State<'_> {
    /// Replaces `out` with the squares that the deciding unit can go to by a gait that is on offer.
    pub fn destinations(&self, gait: Gait, out: &mut Squares) {
        let (Some(decision), layout) = (self.decision(), self.encounter.grid.layout) else { return };
        with_words!(layout, W => out.fill(layout, self.ends::<W>(decision.unit, gait)));
    }

    /// The destination of a gait that is on offer which lies on a shortest path to the nearest square from which
    /// the deciding unit reaches one of these units: a free square, if it can get to one. It is the unit's own square
    /// if no move helps, and `None` if there is no way at all.
    #[inline]
    pub fn approach(&self, gait: Gait, targets: UnitSet, paths: &mut Paths) -> Option<Square> {
        self.head_for(gait, Heading::Units(targets & self.present()), paths)
    }

    /// Like [`State::approach`], for the nearest square from which one of these units is in sight and within range.
    pub fn approach_range(&self, gait: Gait, targets: UnitSet, range: u16, paths: &mut Paths) -> Option<Square> {
        self.head_for(gait, Heading::Sight(targets & self.present(), range), paths)
    }

    /// Those of some units that a unit could have in reach after a move of so many squares, were it its turn.
    pub fn within_a_move(&self, unit: UnitId, squares: u16, targets: UnitSet) -> UnitSet {
        with_words!(self.encounter.grid.layout, W => self.with_field(unit, Gait::Walk, |field: &Field<W>| {
            let ends = field.within(squares, None) | field.only(field.start);
            targets.filter(|target| (ends & self.striking_squares(unit, target.into(), self.reach(unit))).any())
        }))
    }

    /// Like [`State::approach`], for the nearest exit.
    pub fn approach_exit(&self, gait: Gait, paths: &mut Paths) -> Option<Square> {
        self.head_for(gait, Heading::Exit, paths)
    }

    #[inline(always)]
    fn head_for(&self, gait: Gait, heading: Heading, paths: &mut Paths) -> Option<Square> {
        if matches!(heading, Heading::Units(targets) | Heading::Sight(targets, _) if targets.is_empty()) {
            return None;
        }
        let unit = self.decision()?.unit;
        with_words!(self.encounter.grid.layout, W => self.head_for_in::<W>(unit, gait, heading, paths))
    }

    #[inline(never)]
    fn head_for_in<const W: usize>(
        &self,
        unit: UnitId,
        gait: Gait,
        heading: Heading,
        paths: &mut Paths,
    ) -> Option<Square> {
        self.with_field(unit, gait, |field: &Field<W>| {
            let goal = field.open
                & match heading {
                    Heading::Units(targets) if targets == field.beside.0 && self.reach(unit) == 1 => {
                        field.beside.1.corners(field.layout, self.unit(unit).size)
                    }
                    Heading::Units(targets) => self.striking_squares(unit, targets, self.reach(unit)),
                    Heading::Sight(targets, range) => self.nearest_vantage(field, unit, targets, range),
                    Heading::Exit => Bits::load(&self.encounter.grid.exits).corners(field.layout, self.unit(unit).size),
                };
            if goal.holds(field.layout, field.start) {
                return Some(field.start);
            }
            let budget = self.budget(unit, gait);
            let is_a_walk = matches!(gait, Gait::Walk | Gait::Run);
            let ends = if is_a_walk
                && matches!(heading, Heading::Units(targets) if self.is_unopposed(unit, budget, targets))
            {
                field.unopposed(budget, &mut paths.ranges)
            } else if is_a_walk {
                let arrival = |_, reached: Bits<W>| match reached & goal {
                    there if there.any() => ControlFlow::Break(there),
                    _ => ControlFlow::Continue(()),
                };
                match field.flood(budget, self.zone_steps_left(gait), arrival) {
                    ControlFlow::Break(there) => return field.straightest(there),
                    ControlFlow::Continue(ends) => ends,
                }
            } else {
                self.ends_in(field, unit, gait)
            };
            // The start wins a tie.
            let ends = ends | field.only(field.start);
            let nearest =
                paths.nearest(field, goal & field.free, ends).or_else(|| paths.nearest_anew(field, goal, ends));
            field.straightest(nearest?)
        })
    }

    /// Whether a move of so many squares can come to no exit, no foe's reach and none of these targets.
    #[inline(always)]
    fn is_unopposed(&self, unit: UnitId, budget: u16, targets: UnitSet) -> bool {
        let encounter = self.encounter;
        let reach = if encounter.casts.long_reach.is_empty() { self.reach(unit) } else { 2 };
        (self.within(self.footprint(unit), budget + u16::from(reach)) & (encounter.foes(unit) | targets)).is_empty()
            && encounter.side(encounter.side_of(unit)).goal != Goal::Escape
            && self.core.holders.is_empty()
    }

    #[inline(never)]
    fn striking_squares<const W: usize>(&self, unit: UnitId, targets: UnitSet, reach: u8) -> Bits<W> {
        let grid = &self.encounter.grid;
        grid.reach_of(self.squares_of(targets), reach).corners(grid.layout, self.unit(unit).size)
    }

    /// The first free squares that a flood finds from which a unit would see a target within range.
    #[inline(never)]
    fn nearest_vantage<const W: usize>(&self, field: &Field<W>, unit: UnitId, targets: UnitSet, range: u16) -> Bits<W> {
        let has_a_shot = |at: Square| {
            let me = self.footprint(unit).moved_to(at);
            let mut in_range = (targets & self.within(me, range)).iter();
            in_range.any(|target| self.encounter.grid.walls.in_sight(me, self.footprint(target)))
        };
        let mut reached = field.only(field.start);
        let mut edge = reached;
        while edge.any() {
            if let Some(at) = field.layout.squares((edge & field.free).words()).find(|&at| has_a_shot(at)) {
                return field.only(at);
            }
            edge = field.forward(edge - field.stops) - reached;
            reached |= edge;
        }
        Bits::EMPTY
    }

    /// The steps from a foe's reach that a move may take, where they are limited.
    #[inline(always)]
    fn zone_steps_left(&self, gait: Gait) -> Option<u8> {
        let activation = &self.core.activation;
        let limited = self.encounter.melee_zones
            && (matches!(gait, Gait::Walk | Gait::Run) || gait == Gait::Pass && !activation.passing);
        limited.then(|| (self.encounter.tuning().misstep.free_steps as u8).saturating_sub(activation.zone_steps))
    }

    #[inline(never)]
    fn ends<const W: usize>(&self, unit: UnitId, gait: Gait) -> Bits<W> {
        self.with_field(unit, gait, |field| self.ends_in(field, unit, gait))
    }

    #[inline(never)]
    fn ends_in<const W: usize>(&self, field: &Field<W>, unit: UnitId, gait: Gait) -> Bits<W> {
        let budget = self.budget(unit, gait);
        if gait == Gait::Retreat {
            return field.far(budget, self.speed(unit).div_ceil(2));
        }
        let ends = field.within(budget, self.zone_steps_left(gait));
        match gait {
            Gait::Misstep if !(field.zone & (ends | field.only(field.start)) | (field.zone - field.free)).any() => {
                Bits::EMPTY
            }
            Gait::Misstep => ends - field.within(budget, self.zone_steps_left(Gait::Walk)),
            Gait::Pass => {
                let ends = if self.core.activation.passing { ends } else { ends | field.only(field.start) };
                (ends - field.stops) & self.striking_squares(unit, self.pass_targets(unit), self.pass_reach(unit))
            }
            _ => ends,
        }
    }

    pub(crate) fn for_each_destination(&self, unit: UnitId, gait: Gait, visit: impl FnMut(Square)) {
        let layout = self.encounter.grid.layout;
        with_words!(layout, W => layout.squares(self.ends::<W>(unit, gait).words()).for_each(visit));
    }

    /// Visits the squares that a forced move of so many squares can end on.
    pub(crate) fn for_each_within(&self, unit: UnitId, squares: u16, visit: &mut dyn FnMut(Square)) {
        let layout = self.encounter.grid.layout;
        with_words!(layout, W => self.with_field(unit, Gait::Onward, |field: &Field<W>| {
            layout.squares(field.within(squares, None).words()).for_each(visit)
        }));
    }

    pub(crate) fn can_go_to(&self, unit: UnitId, gait: Gait, to: Square) -> bool {
        let layout = self.encounter.grid.layout;
        self.encounter.map().contains(to) && with_words!(layout, W => self.ends::<W>(unit, gait).holds(layout, to))
    }

    /// Whether a gait has any destination. One free step usually shows that it has, without a flood.
    #[inline(always)]
    pub(crate) fn can_go(&self, unit: UnitId, gait: Gait) -> bool {
        let budget = self.budget(unit, gait);
        let unhindered = || self.core.holders.is_empty() && self.zone_steps_left(gait) != Some(0);
        let can_step = || self.has_a_safe_step(unit);
        let clear = || {
            !self.encounter.is_phased() || (self.within(self.footprint(unit), 3) & self.encounter.foes(unit)).is_empty()
        };
        match gait {
            Gait::Walk | Gait::Onward if budget >= 2 && unhindered() && can_step() => true,
            Gait::Misstep if (self.within(self.footprint(unit), budget + 2) & self.encounter.foes(unit)).is_empty() => {
                false
            }
            Gait::Misstep => with_words!(self.encounter.grid.layout, W => self.can_misstep::<W>(unit, budget)),
            Gait::Run if budget >= 2 && unhindered() && clear() && can_step() => true,
            _ => self.has_ends(unit, gait),
        }
    }

    #[inline(never)]
    fn has_ends(&self, unit: UnitId, gait: Gait) -> bool {
        with_words!(self.encounter.grid.layout, W => self.ends::<W>(unit, gait).any())
    }

    /// The first square that only a misstep reaches is enough.
    #[inline(never)]
    fn can_misstep<const W: usize>(&self, unit: UnitId, budget: u16) -> bool {
        self.with_field(unit, Gait::Misstep, |field: &Field<W>| {
            let walked = field.within(budget, self.zone_steps_left(Gait::Walk));
            let is_beyond = |_, reached: Bits<W>| {
                if (reached - walked).any() { ControlFlow::Break(()) } else { ControlFlow::Continue(()) }
            };
            field.flood(budget, None, is_beyond).is_break()
        })
    }

    /// Takes a fleeing unit as far from its foes as it can go. That is a forced move, and provokes nothing.
    pub(crate) fn flee(&mut self, unit: UnitId, log: &mut Log) {
        if !self.able().contains(unit) {
            return;
        }
        if self.unit(unit).is(Flags::PRONE) {
            self.stand(unit, log);
        }
        let (me, foes) = (self.footprint(unit), self.encounter.foes(unit) & self.present());
        let room = |at| foes.iter().map(|foe| me.moved_to(at).distance(self.footprint(foe))).min();
        let mut best = (room(me.at), me.at);
        self.for_each_destination(unit, Gait::Onward, |to| {
            if room(to) > best.0 {
                best = (room(to), to);
            }
        });
        self.relocate(unit, best.1, log);
    }
}
