//! The squares that a move can end on.

use std::ops::ControlFlow;

use super::Paths;
use super::field::Field;
use super::ranges::{Ranges, Walk};
use crate::board::{Bits, Layout, Window, with_words};
use crate::ids::ones;
use crate::setup::Goal;
use crate::state::Flags;
use crate::{Decision, Gait, Log, Square, Squares, State, UnitId, UnitSet};

/// A longer move may fill all the room that there is, and then the flood ends early.
const SHORT_MOVE: u16 = 8;

/// The squares reached so far, and the slow ones that one more square of movement will reach.
#[derive(Clone, Copy, PartialEq)]
struct Wave<const W: usize> {
    reached: Bits<W>,
    wading: Bits<W>,
}

impl<const W: usize> Wave<W> {
    #[inline(always)]
    fn advanced(self, field: &Field<W>, from: Bits<W>) -> Self {
        let stepped = field.forward(from);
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
        let ends = self.free - start;
        let stops = match self.stops_within(zone_steps) {
            Ok(stops) => stops,
            Err(limit) => return self.flood_in_layers(budget, limit, visit),
        };
        let mut wave = Wave { reached: start, wading: Bits::EMPTY };
        for cost in 1..budget + 1 {
            let before = wave;
            if self.is_even {
                wave.reached |= (wave.reached - stops).dilated(self.layout) & self.open;
            } else {
                wave = wave.advanced(self, wave.reached - stops);
            }
            visit(cost, wave.reached & ends)?;
            if cost > SHORT_MOVE && wave == before {
                break;
            }
        }
        ControlFlow::Continue(wave.reached & ends)
    }

    /// Where the move goes no further. A limit on steps from the zone comes to no more than that,
    /// unless the zone can be entered and left: then it is the error.
    #[inline(always)]
    fn stops_within(&self, zone_steps: Option<u8>) -> Result<Bits<W>, u8> {
        match zone_steps.filter(|_| self.zone.any()) {
            None => Ok(self.stops),
            Some(0) => Ok(self.stops | self.zone),
            Some(1) if self.zone.holds(self.layout, self.start) => Ok(self.stops | (self.zone - self.only(self.start))),
            Some(limit) => Err(limit),
        }
    }

    /// Breaks with the first free squares of the goal that a flood reaches.
    /// On a large board a short move over even ground needs only the rows around it.
    #[inline(always)]
    fn flood_to(&self, goal: Bits<W>, budget: u16, zone_steps: Option<u8>) -> ControlFlow<Bits<W>, Bits<W>> {
        let window = Window::around::<W>(self.layout, self.start, budget).filter(|_| self.is_even);
        let Some((window, Ok(stops))) = window.map(|window| (window, self.stops_within(zone_steps))) else {
            return self.flood(budget, zone_steps, arrival(goal));
        };
        let (open, stops, start) = (window.cut(&self.open), window.cut(&stops), window.only(self.layout, self.start));
        let ends = window.cut(&self.free) - start;
        let (goal, mut reached) = (window.cut(&goal) & ends, start);
        for _ in 0..budget {
            reached |= (reached - stops).dilated(self.layout) & open;
            if (reached & goal).any() {
                return ControlFlow::Break(window.paste(reached & goal));
            }
        }
        ControlFlow::Continue(window.paste(reached & ends))
    }

    /// One wave for each number of steps from the zone. The last may use them all.
    #[inline(never)]
    fn flood_in_layers<B>(
        &self,
        budget: u16,
        limit: u8,
        mut visit: impl FnMut(u16, Bits<W>) -> ControlFlow<B>,
    ) -> ControlFlow<B, Bits<W>> {
        let start = self.only(self.start);
        let (ends, barred) = (self.free - start, self.zone | self.stops);
        let mut wave = Wave { reached: start, wading: Bits::EMPTY };
        let mut fewer = [wave; 2];
        let mut are_apart = false;
        for cost in 1..budget + 1 {
            let mut from_zone = Bits::EMPTY;
            if !are_apart {
                fewer = [wave; 2];
                are_apart = (wave.reached & self.zone).any();
            }
            for lower in fewer.iter_mut().take(if are_apart { limit.into() } else { 0 }) {
                let from = (lower.reached - barred) | from_zone;
                from_zone = (lower.reached & self.zone) - self.stops;
                *lower = lower.advanced(self, from);
            }
            wave = wave.advanced(self, (wave.reached - barred) | from_zone);
            visit(cost, wave.reached & ends)?;
        }
        ControlFlow::Continue(wave.reached & ends)
    }

    #[inline(never)]
    fn within(&self, budget: u16, zone_steps: Option<u8>) -> Bits<W> {
        let (ControlFlow::Continue(all) | ControlFlow::Break(all)) = self.flood_to(Bits::EMPTY, budget, zone_steps);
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
    #[inline(always)]
    fn straightest(&self, squares: Bits<W>) -> Option<Square> {
        nearest_to(self.start, squares, self.layout)
    }
}

#[inline(never)]
fn nearest_to<const W: usize>(from: Square, squares: Bits<W>, layout: Layout) -> Option<Square> {
    let apart = |a: u8, b: u8| (i32::from(a) - i32::from(b)).pow(2) as u32;
    // The squared length, and below it the square's place.
    let mut best = u32::MAX;
    for (at, &word) in squares.words().iter().enumerate() {
        for place in ones(word).map(|bit| at * 64 + usize::from(bit)) {
            let to = layout.square(place);
            let length = apart(to.column, from.column) + apart(to.row, from.row);
            best = best.min(length << 16 | place as u32);
        }
    }
    (best < u32::MAX).then(|| layout.square(best as u16 as usize))
}

/// Ends a flood with the first squares of a goal that it reaches.
#[inline(always)]
fn arrival<const W: usize>(goal: Bits<W>) -> impl Fn(u16, Bits<W>) -> ControlFlow<Bits<W>> {
    move |_, reached| match reached & goal {
        there if there.any() => ControlFlow::Break(there),
        _ => ControlFlow::Continue(()),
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

    /// Visits the destinations of a gait that is on offer from which the deciding unit reaches one of these units.
    pub fn for_each_square_beside(&self, gait: Gait, targets: UnitSet, visit: &mut dyn FnMut(Square)) {
        let (Some(Decision { unit, .. }), layout) = (self.decision(), self.encounter.grid.layout) else { return };
        with_words!(layout, W => {
            let squares = self.ends::<W>(unit, gait) & self.striking_squares(unit, targets, self.reach(unit));
            layout.squares(squares.words()).for_each(visit)
        });
    }

    /// Of the deciding unit's square and the destinations of a gait that is on offer, those that are more than `room`
    /// squares from all these foes, or else as far as any; and of those, the nearest to a square.
    pub fn refuge(&self, gait: Gait, foes: UnitSet, room: u16, near: Square) -> Option<Square> {
        let (unit, grid) = (self.decision()?.unit, &self.encounter.grid);
        with_words!(grid.layout, W => {
            let me = self.footprint(unit);
            let mut safe = self.ends::<W>(unit, gait) | Bits::of(grid.layout, me.at);
            let (mut threatened, inside) = (self.squares_of::<W>(foes), Bits::load(&grid.inside));
            for _ in 0..room {
                threatened = threatened.dilated(grid.layout) & inside;
                match safe - threatened.corners(grid.layout, me.size) {
                    safer if safer.any() => safe = safer,
                    _ => break,
                }
            }
            nearest_to(near, safe, grid.layout)
        })
    }

    /// The destination of a gait that is on offer which lies on a shortest path to the nearest square from which
    /// the deciding unit reaches one of these units: a free square, if it can get to one. It is the unit's own square
    /// if no move helps, and `None` if there is no way at all.
    #[inline]
    pub fn approach(&self, gait: Gait, targets: UnitSet, paths: &mut Paths) -> Option<Square> {
        let targets = targets & self.present();
        let key = self.approach_key(self.decision()?.unit, gait, targets);
        key.and_then(|key| paths.approaches.get(key)).unwrap_or_else(|| {
            let to = self.head_for(gait, Heading::Units(targets), paths);
            key.into_iter().for_each(|key| paths.approaches.insert(key, to));
            to
        })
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
                    Heading::Units(targets) => self.goal_beside(field, unit, targets),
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
                match field.flood_to(goal, budget, self.zone_steps_left(gait)) {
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

    #[inline(always)]
    fn goal_beside<const W: usize>(&self, field: &Field<W>, unit: UnitId, targets: UnitSet) -> Bits<W> {
        match self.reach(unit) {
            1 if targets == field.beside.0 => field.beside.1.corners(field.layout, self.unit(unit).size),
            reach => self.striking_squares(unit, targets, reach),
        }
    }

    /// Whether a move of so many squares can come to no exit, no foe's reach and none of these targets.
    #[inline(always)]
    fn is_unopposed(&self, unit: UnitId, budget: u16, targets: UnitSet) -> bool {
        let encounter = self.encounter;
        let reach = if encounter.casts.long_reach.is_empty() { self.reach(unit) } else { 2 };
        self.those_within(self.footprint(unit), budget + u16::from(reach), encounter.foes(unit) | targets).is_empty()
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
    pub(super) fn zone_steps_left(&self, gait: Gait) -> Option<u8> {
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
        // In a phased round a run keeps out of every foe's reach.
        let clear = |to| {
            let reach = if self.encounter.casts.long_reach.is_empty() { 1 } else { 2 };
            !self.encounter.is_phased() || self.those_within(to, reach, self.encounter.foes(unit)).is_empty()
        };
        match gait {
            Gait::Walk | Gait::Onward if budget >= 2 && unhindered() && can_step() => true,
            Gait::Misstep if (self.within(self.footprint(unit), budget + 2) & self.encounter.foes(unit)).is_empty() => {
                false
            }
            Gait::Misstep => with_words!(self.encounter.grid.layout, W => self.can_misstep::<W>(unit, budget)),
            Gait::Pass if (self.within(self.footprint(unit), budget + 2) & self.pass_targets(unit)).is_empty() => false,
            Gait::Pass if self.can_pass_from_here(unit) => true,
            Gait::Run if budget >= 2 && unhindered() && self.has_a_step(unit, clear) => true,
            _ => self.has_ends(unit, gait),
        }
    }

    #[inline(never)]
    fn has_ends(&self, unit: UnitId, gait: Gait) -> bool {
        with_words!(self.encounter.grid.layout, W => self.with_field(unit, gait, |field: &Field<W>| match gait {
            Gait::Walk | Gait::Run | Gait::Onward | Gait::Withdraw => {
                field.flood_to(field.free, self.budget(unit, gait), self.zone_steps_left(gait)).is_break()
            }
            _ => self.ends_in(field, unit, gait).any(),
        }))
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
