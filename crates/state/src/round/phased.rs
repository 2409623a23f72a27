//! The phased round of B/X and BECMI.

use super::Phase;
use crate::action::Offers;
use crate::state::Flags;
use crate::{Action, Log, Maneuver, Plan, Prompt, State, UnitId, UnitSet, Way};

impl State<'_> {
    pub(super) fn begin_declarations(&mut self, log: &mut Log) {
        for unit in self.encounter.casts.run & self.able() {
            if !self.engagers(unit).is_empty() {
                self.unit_mut(unit).flags |= Flags::WAS_ENGAGED;
            }
        }
        if self.encounter.casts.declare.is_empty() {
            return self.begin_side(0, log);
        }
        self.begin_declarations_of(self.encounter.sides().len() as u8 - 1);
    }

    fn begin_declarations_of(&mut self, place: u8) {
        self.core.clock.place = place;
        self.begin(Phase::Declare);
    }

    fn begin_late_step(&mut self, place: u8) {
        self.core.clock.place = place;
        self.begin(Phase::Late);
    }

    #[inline(always)]
    fn begin(&mut self, phase: Phase) {
        self.enter(phase, self.cast_of(phase));
    }

    pub(super) fn next_phased(&mut self, log: &mut Log) {
        let casts = &self.encounter.casts;
        self.core.struck = UnitSet::NONE;
        match (self.phase(), self.core.clock.place, self.next_place()) {
            (Phase::Declare, 0, _) => self.begin_side(0, log),
            (Phase::Declare, place, _) => self.begin_declarations_of(place - 1),
            (Phase::Morale, ..) => self.begin(Phase::Move),
            (Phase::Move, ..) if !casts.withdraw.is_empty() => self.begin(Phase::Followed),
            (Phase::Move | Phase::Followed, ..) if !casts.magic.is_empty() => self.begin(Phase::Magic),
            (Phase::Move | Phase::Followed | Phase::Magic, ..) => self.begin(Phase::Melee),
            (Phase::Melee, _, Some(next)) => self.begin_side(next, log),
            (Phase::Melee, _, None) if !casts.late.is_empty() => self.begin_late_step(0),
            (Phase::Late, _, Some(next)) => self.begin_late_step(next),
            _ => self.close_round(log),
        }
    }

    #[inline]
    pub(super) fn begin_phase_of(&mut self, unit: UnitId, log: &mut Log) {
        let prompt = match self.phase() {
            Phase::Declare => Prompt::Declare,
            Phase::Followed => Prompt::Followed,
            Phase::Magic => Prompt::Magic,
            Phase::Move => {
                self.begin_movement(unit, log);
                return self.ask(unit, Prompt::Move);
            }
            _ => Prompt::Melee,
        };
        if self.acts(unit) {
            self.ask(unit, prompt);
        }
    }

    /// A quick test for the commonest way to have nothing to do in the movement phase: being engaged under B/X.
    #[inline(always)]
    pub(super) fn is_pinned(&self, unit: UnitId) -> bool {
        let it = self.unit(unit);
        !self.encounter.melee_zones
            && !it.is(Flags::EXPOSED | Flags::WITHDREW | Flags::FLEEING | Flags::PRONE)
            && !matches!(it.plan, Some(Plan::Withdraw | Plan::Retreat | Plan::RetrieveWeapon))
            && it.dangling.is_none()
            && !self.encounter.has(unit, Maneuver::Breathe)
            && !self.engagers(unit).is_empty()
    }

    /// The units that may have something to do in the melee phase, and perhaps others.
    #[inline(always)]
    pub(super) fn may_have_blows(&self) -> UnitSet {
        let casts = &self.encounter.casts;
        if self.encounter.grid.is_plain() { self.in_contact | casts.may_strike_apart } else { self.core.waiting }
    }

    /// A quick test that one has not.
    #[inline(always)]
    pub(super) fn has_nothing_to_strike(&self, unit: UnitId) -> bool {
        let foes_near = match self.reach(unit) {
            1 if self.encounter.grid.is_plain() => self.contacts[unit],
            reach => self.within(self.footprint(unit), reach.into()) & self.encounter.foes(unit),
        };
        foes_near.is_empty() && !self.encounter.casts.act_apart.contains(unit)
    }

    /// A quick test that a unit's melee phase is over.
    #[inline(always)]
    pub(crate) fn has_struck_its_last(&self, unit: UnitId) -> bool {
        self.unit(unit).blows > 0
            && self.unspent(unit) == 0
            && !self.encounter.has(unit, Maneuver::MultiAttack)
            && !self.encounter.casts.act_apart.contains(unit)
    }

    /// The same for its movement phase.
    #[inline(always)]
    pub(crate) fn has_made_its_move(&self, unit: UnitId) -> bool {
        let (activation, it) = (&self.core.activation, self.unit(unit));
        activation.moved
            && !activation.passing
            && !it.is(Flags::PRONE)
            && it.dangling.is_none()
            && self.encounter.profile(unit).missiles == 0
            && !self.encounter.has(unit, Maneuver::Breathe)
    }

    #[inline]
    fn begin_movement(&mut self, unit: UnitId, log: &mut Log) {
        let it = self.unit_mut(unit);
        if it.is(Flags::EXPOSED | Flags::WITHDREW) {
            let exposed_anew = matches!(it.plan, Some(Plan::Retreat | Plan::RetrieveWeapon));
            it.flags -= Flags::MISSTEPPED | Flags::WITHDREW;
            it.flags.set(Flags::EXPOSED, exposed_anew);
            self.set_marks(unit, UnitSet::NONE);
        }
        self.activate(unit);
        if self.unit(unit).is(Flags::FLEEING) {
            self.flee(unit, log);
        }
    }

    #[inline(never)]
    pub(crate) fn offer_move_phase(&self, unit: UnitId, out: &mut Offers) {
        if !self.acts(unit) {
            return;
        }
        if self.unit(unit).dangling.is_some() {
            self.offer_climb(unit, out);
        } else if self.core.activation.passing {
            self.offer_pass(unit, out);
        } else if self.must_retreat(unit, out) {
            return;
        } else {
            self.offer_movement(unit, out);
            self.offer_shots(unit, out);
            self.offer_powers(unit, Way::Breath, out);
        }
        out.one(Action::Done);
    }

    #[inline]
    pub(crate) fn end_movement(&mut self, unit: UnitId) {
        if self.core.activation.passing {
            self.end_pass(unit);
        }
        if self.encounter.tracks_standing && self.has_shifted(unit) {
            self.unit_mut(unit).flags |= Flags::SHIFTED;
        }
        self.deactivate();
    }

    pub(crate) fn offer_magic_phase(&self, unit: UnitId, out: &mut Offers) {
        if self.able().contains(unit) {
            self.offer_declared_spell(unit, out);
            self.offer_powers(unit, Way::Item, out);
            self.offer_turning(unit, out);
        }
        out.one(Action::Done);
    }

    #[inline(never)]
    pub(crate) fn offer_melee_phase(&self, unit: UnitId, out: &mut Offers) {
        if self.may_strike(unit) && !self.offer_groups(unit, out) {
            self.offer_strikes(unit, out);
            if self.phase() == Phase::Melee {
                self.offer_kicks(unit, out);
                self.offer_actions(unit, out);
            }
        }
        if self.phase() == Phase::Late && self.acts(unit) {
            self.offer_shots(unit, out);
        }
        out.one(Action::Done);
    }

    pub(super) fn lapse_round(&mut self) {
        for unit in self.present() {
            if self.unit(unit).is(Flags::CHARGED) {
                self.set_marks(unit, UnitSet::NONE);
            }
            let tracks_standing = self.encounter.tracks_standing;
            let it = self.unit_mut(unit);
            let before = it.flags;
            it.lapse();
            it.flags -= Flags::REACTED | Flags::SHIFTED;
            it.flags.set(Flags::STOOD, tracks_standing && !before.contains(Flags::SHIFTED));
        }
    }
}
