//! Shadowdark's faction turns.

use beleaguer_rules::{Ending, Trigger};

use super::Phase;
use crate::ability::Opening;
use crate::action::Offers;
use crate::setup::Condition;
use crate::state::{Bans, Flags};
use crate::{Action, Log, Maneuver, Plan, Prompt, State, UnitId, UnitSet, Way};

impl State<'_> {
    pub(super) fn begin_faction_turn(&mut self) {
        let units = self.active(self.present());
        for unit in units {
            self.unit_mut(unit).flags -= Flags::REACTED;
        }
        self.enter(Phase::Turns, units);
    }

    /// The units that may go next.
    pub(crate) fn ready(&self) -> UnitSet {
        let idle_mounts = self.encounter.casts.mounts - self.encounter.casts.melee;
        (self.core.waiting - idle_mounts).filter(|unit| self.acts(unit))
    }

    pub(super) fn next_turn(&mut self, log: &mut Log) {
        if let Some(first) = self.ready().first() {
            return self.ask(first, Prompt::Activate);
        }
        // Those that cannot act go last, since an ally may yet heal or free them.
        if let Some(unit) = self.core.waiting.first() {
            self.begin_turn(unit, log);
            if self.unit(unit).is(Flags::FLEEING) {
                self.flee(unit, log);
            }
            if self.is(unit, Condition::Dying) {
                self.roll_for_life(unit);
            }
            return;
        }
        match self.next_place() {
            Some(next) => self.begin_side(next, log),
            None => self.close_round(log),
        }
    }

    pub(crate) fn begin_turn(&mut self, unit: UnitId, log: &mut Log) {
        self.core.waiting -= unit;
        self.set_declaration(unit, None, None);
        self.end_effects(unit, Ending::NextTurn, log);
        self.activate(unit);
        self.ask(unit, Prompt::Turn);
    }

    pub(crate) fn offer_turn(&self, unit: UnitId, out: &mut Offers) {
        if !self.acts(unit) {
            return;
        }
        if self.unit(unit).dangling.is_some() {
            self.offer_climb(unit, out);
            return out.one(Action::Done);
        }
        self.offer_movement(unit, out);
        self.offer_switches_for_the_move(unit, out);
        if self.may_strike(unit) {
            self.offer_strikes(unit, out);
        }
        self.offer_shots(unit, out);
        for way in [Way::Cast, Way::Item, Way::Breath] {
            self.offer_powers(unit, way, out);
        }
        if !self.unit(unit).is_fresh() {
            self.offer_actions(unit, out);
        } else {
            self.offer_kicks(unit, out);
            self.offer_actions(unit, out);
            self.offer_stabilize(unit, out);
            self.offer_declarations_in_turn(unit, out);
            if self.encounter.has(unit, Maneuver::Disengage) && self.core.activation.left > 0 {
                out.one(Action::plan(Plan::Disengage));
            }
        }
        out.one(Action::Done);
    }

    /// With no phase for declarations, a unit declares in its own turn, before it has done what that would forbid.
    fn offer_declarations_in_turn(&self, unit: UnitId, out: &mut Offers) {
        let abilities = &self.encounter.profile(unit).abilities;
        let is_in_time = |it: &&Opening| !it.vows.contains(Bans::MOVE) || self.core.activation.left == self.speed(unit);
        for stance in self.open_now(unit, &abilities.stances).filter(is_in_time) {
            out.one(Action::Declare { stance: Some(stance.maneuver), plan: None });
        }
        for plan in self.open_now(unit, &abilities.plans).filter(is_in_time) {
            out.one(Action::plan(Plan::Ability(plan.maneuver)));
        }
        self.offer_retrieval(unit, out);
    }

    pub(crate) fn close_turn(&mut self, unit: UnitId, log: &mut Log) {
        if self.listens(unit, Trigger::TurnEnds, None) {
            self.tell(unit, Trigger::TurnEnds)
        } else {
            self.end_turn(unit, log)
        }
    }

    /// All that the turn's end sets off has been played.
    pub(crate) fn end_turn(&mut self, unit: UnitId, log: &mut Log) {
        if self.present().contains(unit) {
            if !self.encounter.is_mount(unit) {
                let stood = self.encounter.tracks_standing && !self.has_shifted(unit);
                self.unit_mut(unit).flags.set(Flags::STOOD, stood);
            }
            self.set_marks(unit, UnitSet::NONE);
            self.lapse_turn(unit);
            self.age_effects_by_turn(unit, log);
        }
        self.deactivate();
    }

    /// What a unit has declared holds until its next turn, if that makes a difference.
    fn lapse_turn(&mut self, unit: UnitId) {
        let abilities = &self.encounter.profile(unit).abilities;
        let lingers = |maneuver| abilities.opening(maneuver).is_some_and(|it| it.lingers);
        let it = self.unit_mut(unit);
        let stance = it.stance.filter(|&stance| lingers(stance));
        let plan = it.plan.filter(|plan| lingers(plan.maneuver()));
        it.lapse();
        it.flags -= Flags::EXPOSED;
        if stance.is_some() || plan.is_some() {
            self.set_declaration(unit, stance, plan);
        }
    }
}
