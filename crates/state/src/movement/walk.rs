//! Making a move, with the reactions that it draws.

use beleaguer_rules::Trigger;

use super::route::Leg;
use crate::state::{Flags, Frame, Stage, Walk};
use crate::{Direction, Gait, Log, Prompt, Square, State, UnitId, UnitSet};

impl State<'_> {
    #[inline(never)]
    pub(crate) fn start_move(&mut self, unit: UnitId, gait: Gait, to: Square, log: &mut Log) {
        let phased = self.encounter.is_phased();
        self.core.activation.left = self.budget(unit, gait);
        self.core.activation.moved = true;
        self.core.activation.passing |= gait == Gait::Pass;
        let is_watched = self.encounter.program.reads_moves;
        let it = self.unit_mut(unit);
        it.flags.set(Flags::WALKED, is_watched);
        // A faction turn's routine is one action, so a move ends it.
        if gait == Gait::Run || !phased && it.blows > 0 {
            it.flags |= if phased { Flags::BUSY | Flags::RAN } else { Flags::BUSY };
        }
        let walk = Walk { unit, gait, to, last_free: it.at, stage: Stage::Setting };
        if self.encounter.paths_matter {
            self.stack.push(Frame::Walk(walk));
        } else {
            self.relocate(unit, to, log);
            self.end_walk(Walk { last_free: to, ..walk }, log);
        }
    }

    pub(crate) fn walk_on(&mut self, walk: Walk, log: &mut Log) {
        let unit = walk.unit;
        if !self.acts(unit)
            || self.unit(unit).is(Flags::PRONE)
            || self.is_rooted(unit)
            || self.speed(unit) == 0 && self.is_mounted(unit)
        {
            return self.end_walk(walk, log);
        }
        if let Some(foe) = self.core.pending.pop_first() {
            self.stack.push(Frame::Walk(walk));
            return match walk.stage {
                Stage::Turning(_) => self.tell_of_step(foe, Trigger::FoeStepsOut, unit),
                Stage::Leaving(_) => self.ask(foe, Prompt::PartingBlow(unit)),
                Stage::Entered => self.tell_of_step(foe, Trigger::FoeStepsIn, unit),
                _ => self.ask(foe, Prompt::Interrupt(unit)),
            };
        }
        match walk.stage {
            Stage::Leaving(way) => {
                let to = self.unit(unit).at.step(way);
                let slow = self.encounter.grid.layout.holds(&self.ground(unit).slow, to);
                self.arrive(walk, to, 1 + u16::from(slow), log);
            }
            Stage::Turning(way) => self.leave(walk, way),
            Stage::Entered => {
                self.core.pending = self.interrupters(walk);
                self.stack.push(Frame::Walk(Walk { stage: Stage::Interrupts, ..walk }));
            }
            _ if self.unit(unit).at == walk.to || self.core.activation.stopped => self.end_walk(walk, log),
            _ => match self.route(unit, walk.gait, walk.to) {
                Some(Leg::Whole(cost)) => self.arrive(walk, walk.to, cost, log),
                Some(Leg::Step(way)) => self.turn_to_leave(walk, way),
                None => self.end_walk(walk, log),
            },
        }
    }

    fn turn_to_leave(&mut self, walk: Walk, way: Direction) {
        self.core.pending = self.watchers(walk.unit, Trigger::FoeStepsOut, self.unit(walk.unit).at.step(way));
        if self.core.pending.is_empty() {
            return self.leave(walk, way);
        }
        self.stack.push(Frame::Walk(Walk { stage: Stage::Turning(way), ..walk }));
    }

    /// The foes that listen for a step, and that engage a unit where it is but would not on another square.
    #[inline]
    fn watchers(&self, unit: UnitId, trigger: Trigger, elsewhere: Square) -> UnitSet {
        if !self.encounter.program.hears(trigger) {
            return UnitSet::NONE;
        }
        let listening = self.engagers(unit).filter(|foe| self.listens(foe, trigger, None));
        if listening.is_empty() { listening } else { listening - self.engagers_at(unit, elsewhere) }
    }

    fn leave(&mut self, walk: Walk, way: Direction) {
        let engagers = self.engagers(walk.unit);
        if self.encounter.melee_zones && !engagers.is_empty() && !matches!(walk.gait, Gait::Withdraw | Gait::Retreat) {
            if !self.core.activation.passing {
                self.count_zone_step(walk.unit);
            }
            self.core.pending = self.parters(walk.unit, engagers, way);
        }
        self.stack.push(Frame::Walk(Walk { stage: Stage::Leaving(way), ..walk }));
    }

    fn arrive(&mut self, mut walk: Walk, to: Square, cost: u16, log: &mut Log) {
        let (unit, from) = (walk.unit, self.unit(walk.unit).at);
        self.core.activation.left -= cost;
        if to == walk.to || self.is_vacant(unit, to) {
            walk.last_free = to;
        }
        self.relocate(unit, to, log);
        if self.present().contains(unit) {
            if self.has_run_up(unit) {
                self.mark_charge(unit, from, walk.gait);
            }
            self.core.pending = self.watchers(unit, Trigger::FoeStepsIn, from);
        }
        self.stack.push(Frame::Walk(Walk { stage: Stage::Entered, ..walk }));
    }

    /// Ends the move that a unit is making, if it is making one, on the square to which it has been forced.
    pub(crate) fn cut_move_short(&mut self, unit: UnitId) {
        let at = self.unit(unit).at;
        for frame in &mut self.stack {
            if let Frame::Walk(walk) = frame
                && walk.unit == unit
            {
                *walk = Walk { to: at, last_free: at, stage: Stage::Setting, ..*walk };
                self.core.pending = UnitSet::NONE;
                self.core.activation.left = 0;
            }
        }
    }

    /// Whether a unit on this square would be in the way of another that is in the midst of a move.
    pub(crate) fn is_kept_for_a_move(&self, unit: UnitId, at: Square) -> bool {
        let wanted = self.footprint(unit).moved_to(at);
        let is_kept = |walk: &Walk| {
            let mover = self.footprint(walk.unit);
            let next = match walk.stage {
                Stage::Turning(way) | Stage::Leaving(way) => mover.at.step(way),
                _ => mover.at,
            };
            [mover.at, next, walk.last_free, walk.to].iter().any(|&kept| wanted.distance(mover.moved_to(kept)) == 0)
        };
        self.stack.iter().any(|frame| matches!(frame, Frame::Walk(walk) if walk.unit != unit && is_kept(walk)))
    }

    #[inline(always)]
    fn end_walk(&mut self, walk: Walk, log: &mut Log) {
        let (unit, phased) = (walk.unit, self.encounter.is_phased());
        self.core.pending = UnitSet::NONE;
        let stopped = std::mem::take(&mut self.core.activation.stopped);
        if !self.present().contains(unit) {
            return;
        }
        if self.unit(unit).at != walk.last_free {
            self.relocate(unit, walk.last_free, log);
        }
        match walk.gait {
            Gait::Withdraw => self.mark_withdrawal(unit),
            Gait::Pass | Gait::Onward if stopped => self.core.activation.passing = false,
            Gait::Onward => self.end_pass(unit),
            // Held short of its goal, it may still step about in the holder's reach.
            Gait::Walk | Gait::Misstep | Gait::Run if stopped && walk.last_free != walk.to => {
                self.core.activation.moved = phased && walk.gait == Gait::Run;
            }
            _ => {}
        }
        if phased && self.core.activation.moved && !self.core.activation.passing {
            (self.core.activation.left, self.core.activation.zone_steps) = (0, 0);
        }
    }
}
