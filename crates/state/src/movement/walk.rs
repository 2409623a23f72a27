//! Making a move, with the reactions that it draws.

use super::route::Leg;
use crate::state::{Flags, Frame, Stage, Walk};
use crate::{Direction, Gait, Prompt, Sink, Square, State, UnitId, UnitSet};

impl State<'_> {
    #[inline]
    pub(crate) fn start_move(&mut self, unit: UnitId, gait: Gait, to: Square, sink: &mut impl Sink) {
        let phased = self.encounter.is_phased();
        self.core.activation.left = self.budget(unit, gait);
        self.core.activation.moved = true;
        self.core.activation.passing |= gait == Gait::Pass;
        let it = self.unit_mut(unit);
        // A faction turn's routine is one action, so a move ends it.
        if gait == Gait::Run || !phased && it.blows > 0 {
            it.flags |= if phased { Flags::BUSY | Flags::RAN } else { Flags::BUSY };
        }
        let walk = Walk { unit, gait, to, last_free: it.at, stage: Stage::Setting };
        if self.encounter.paths_matter {
            self.stack.push(Frame::Walk(walk));
        } else {
            self.relocate(unit, to, sink);
            self.end_walk(Walk { last_free: to, ..walk }, sink);
        }
    }

    pub(crate) fn walk_on(&mut self, walk: Walk, sink: &mut impl Sink) {
        let unit = walk.unit;
        if !self.acts(unit) || self.unit(unit).is(Flags::PRONE) || self.speed(unit) == 0 && self.is_mounted(unit) {
            return self.end_walk(walk, sink);
        }
        if let Some(foe) = self.core.pending.pop_first() {
            self.stack.push(Frame::Walk(walk));
            return self.ask(
                foe,
                match walk.stage {
                    Stage::Leaving(_) => Prompt::PartingBlow(unit),
                    Stage::Spears => Prompt::SetSpear(unit),
                    _ => Prompt::Interrupt(unit),
                },
            );
        }
        match walk.stage {
            Stage::Leaving(way) => {
                let to = self.unit(unit).at.step(way);
                let slow = self.encounter.grid.layout.holds(&self.ground(unit).slow, to);
                self.arrive(walk, to, 1 + u16::from(slow), sink);
            }
            Stage::Spears => {
                self.core.pending = self.interrupters(walk);
                self.stack.push(Frame::Walk(Walk { stage: Stage::Interrupts, ..walk }));
            }
            _ if self.unit(unit).at == walk.to || self.core.activation.stopped => self.end_walk(walk, sink),
            _ => match self.route(unit, walk.gait, walk.to) {
                Some(Leg::Whole(cost)) => self.arrive(walk, walk.to, cost, sink),
                Some(Leg::Step(way)) => self.leave(walk, way),
                None => self.end_walk(walk, sink),
            },
        }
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

    fn arrive(&mut self, mut walk: Walk, to: Square, cost: u16, sink: &mut impl Sink) {
        let (unit, from) = (walk.unit, self.unit(walk.unit).at);
        self.core.activation.left -= cost;
        if to == walk.to || self.is_vacant(unit, to) {
            walk.last_free = to;
        }
        self.relocate(unit, to, sink);
        if self.present().contains(unit)
            && u16::from(self.core.activation.origin.distance(to)) >= self.encounter.charge_squares()
        {
            self.mark_charge(unit, from, walk.gait);
            self.core.pending = self.spears_set_against(unit, from);
        }
        self.stack.push(Frame::Walk(Walk { stage: Stage::Spears, ..walk }));
    }

    #[inline]
    fn end_walk(&mut self, walk: Walk, sink: &mut impl Sink) {
        let (unit, phased) = (walk.unit, self.encounter.is_phased());
        self.core.pending = UnitSet::NONE;
        let stopped = std::mem::take(&mut self.core.activation.stopped);
        if !self.present().contains(unit) {
            return;
        }
        if self.unit(unit).at != walk.last_free {
            self.relocate(unit, walk.last_free, sink);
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
