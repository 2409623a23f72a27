//! The moments that set abilities off, and what the engine goes on to after each.

use beleaguer_rules::Trigger;

use super::{Nature, Run, Scope};
use crate::state::{Cause, Frame, Health};
use crate::{Blow, Log, State, Style, UnitId, UnitSet};

impl State<'_> {
    /// Whether a unit may have a hook for a moment. One that nobody has costs a test of one word.
    #[inline(always)]
    pub(crate) fn listens(&self, unit: UnitId, trigger: Trigger, blow: Option<Blow>) -> bool {
        self.encounter.program.hears(trigger)
            && self.encounter.profile(unit).abilities.hook_gates[trigger as usize].meets(self.gate(unit, blow))
    }

    #[inline]
    pub(crate) fn may_be_undone(&self, blow: Blow) -> bool {
        self.encounter.profile(blow.target).abilities.can_undo_hits
    }

    /// Whether a forecast of an attack has any steps to follow.
    #[inline(always)]
    pub fn sets_off_abilities(&self, blow: Blow) -> bool {
        let has_hooks = |unit, side: usize| {
            let abilities = &self.encounter.profile(unit).abilities;
            abilities.attack_gates[side].meets(self.gate(unit, Some(blow)))
        };
        has_hooks(blow.attacker, 0) || has_hooks(blow.target, 1) || self.faces_read(blow) != 0
    }

    /// A moment of one unit's own.
    pub(crate) fn tell(&mut self, unit: UnitId, trigger: Trigger) {
        self.stack.push(Frame::Run(Run::at(trigger, Scope::of(unit))));
    }

    /// A moment of the round, for each unit in turn.
    #[inline]
    pub(crate) fn tell_everyone(&mut self, trigger: Trigger, log: &mut Log) {
        match trigger {
            _ if self.encounter.program.hears(trigger) => {
                self.tell_next(Run::at(trigger, Scope::of(UnitId(0))), self.present(), log)
            }
            _ => self.after_everyone(trigger, log),
        }
    }

    fn after_everyone(&mut self, trigger: Trigger, log: &mut Log) {
        match trigger {
            Trigger::TurnEnds => self.tell_everyone(Trigger::RoundEnds, log),
            Trigger::RoundEnds => self.end_round(log),
            _ => {}
        }
    }

    pub(crate) fn tell_of_step(&mut self, unit: UnitId, trigger: Trigger, mover: UnitId) {
        let scope = Scope { other: Some(mover), is_charged: self.has_run_up(mover), ..Scope::of(unit) };
        self.stack.push(Frame::Run(Run::at(trigger, scope)));
    }

    /// A moment of an attack, for the attacker and then for the target. Says whether either listens.
    #[inline(always)]
    pub(crate) fn tell_both(&mut self, blow: Blow, own: Trigger, theirs: Trigger) -> bool {
        let program = &self.encounter.program;
        (program.hears(own) || program.hears(theirs)) && self.tell_either(blow, own, theirs)
    }

    fn tell_either(&mut self, blow: Blow, own: Trigger, theirs: Trigger) -> bool {
        if self.listens(blow.attacker, own, Some(blow)) {
            self.tell_of_blow(blow, own, 0);
        } else if self.listens(blow.target, theirs, Some(blow)) {
            self.tell_of_blow(blow, theirs, 0);
        } else {
            return false;
        }
        true
    }

    pub(crate) fn tell_of_blow(&mut self, blow: Blow, trigger: Trigger, amount: i16) {
        self.stack.push(Frame::Run(Run::in_blow(trigger, blow, amount)));
    }

    /// Says whether any listens.
    #[inline(always)]
    pub(crate) fn tell_allies_of_attack(&mut self, blow: Blow) -> bool {
        let trigger = Trigger::AllyIsAttacked;
        let first = (self.encounter.program.hears(trigger) && blow.style != Style::Group)
            .then(|| (self.allies_of(blow.target) & self.encounter.program.listeners(trigger)).first());
        let Some(ally) = first.flatten() else { return false };
        self.stack.push(Frame::Run(Run::at(trigger, Scope::in_blow(ally, blow))));
        true
    }

    fn allies_of(&self, unit: UnitId) -> UnitSet {
        self.present() - self.encounter.foes(unit) - unit
    }

    /// Damage that is no blow's, and that abilities may change.
    pub(crate) fn hurt(&mut self, unit: UnitId, amount: i16, nature: Nature, cause: Cause, log: &mut Log) {
        let scope = Scope { other: Some(cause.unit).filter(|&other| other != unit), nature, ..Scope::of(unit) };
        let amount = self.bonuses_against_harm(scope).taken(amount);
        if self.encounter.program.hears_harm && amount > 0 {
            self.stack.push(Frame::Run(Run { cause, ..Run::at(Trigger::WouldBeHurt, Scope { amount, ..scope }) }));
        } else {
            self.harm(unit, amount, cause, log);
        }
    }

    /// Takes all of a unit's hit points, which no resistance lessens.
    pub(super) fn slay(&mut self, unit: UnitId, cause: Cause, log: &mut Log) {
        let scope = Scope {
            other: Some(cause.unit).filter(|&other| other != unit),
            amount: self.hp(unit).max(1),
            ..Scope::of(unit)
        };
        self.suffer(Run { cause, ..Run::at(Trigger::WouldFall, scope) }, log);
    }

    /// Every hook of a moment has been played.
    pub(super) fn after(&mut self, run: Run, log: &mut Log) {
        let Some(trigger) = run.trigger else { return };
        let me = run.scope.me;
        match (trigger, run.scope.blow) {
            (Trigger::TurnStarts, _) => self.run_out(me, log),
            (Trigger::RunsOut, _) => self.count_down(me, log),
            (Trigger::Fails, _) => self.after_failure(me, run.is_cancelled, log),
            (Trigger::TurnEnds, _) if !self.encounter.is_phased() => self.end_turn(me, log),
            (Trigger::RoundStarts | Trigger::TurnEnds | Trigger::RoundEnds, _) => {
                self.tell_next(run, self.present().after(me), log);
            }
            (Trigger::WouldBeHurt | Trigger::WouldFall | Trigger::Falls | Trigger::Fells | Trigger::AllyFalls, _) => {
                self.after_harm(trigger, run, log);
            }
            (_, Some(blow)) if trigger != Trigger::IsHurt => self.after_attack(trigger, run, blow, log),
            _ => {}
        }
    }

    /// Goes on to the first of these units that listens, or else past the moment.
    #[inline]
    fn tell_next(&mut self, run: Run, units: UnitSet, log: &mut Log) {
        let Some(trigger) = run.trigger else { return };
        let program = &self.encounter.program;
        if program.hears(trigger)
            && let Some(next) =
                (units & program.listeners(trigger)).iter().find(|&unit| self.listens(unit, trigger, None))
        {
            return self.stack.push(Frame::Run(run.anew(trigger, next, run.scope.other)));
        }
        match (trigger, run.scope.blow) {
            (Trigger::AllyIsAttacked, Some(blow)) => self.close_on(blow, log),
            _ => self.after_everyone(trigger, log),
        }
    }

    fn after_attack(&mut self, trigger: Trigger, run: Run, blow: Blow, log: &mut Log) {
        let is_rolled = !trigger.precedes_roll() && trigger != Trigger::AllyIsAttacked;
        let goes_on = match is_rolled {
            true => self.present().contains(blow.target),
            false => self.still_meet(blow) && self.acts(blow.attacker),
        };
        if !goes_on || run.is_cancelled && trigger != Trigger::AllyIsAttacked {
            if blow.style == Style::Group && !is_rolled {
                self.core.pending = UnitSet::NONE;
            }
            return;
        }
        match trigger {
            Trigger::AllyIsAttacked if run.is_cancelled => self.close_on(blow, log),
            Trigger::AllyIsAttacked => self.tell_next(run, self.allies_of(blow.target).after(run.scope.me), log),
            Trigger::Attacks => self.tell_of_blow(blow, Trigger::IsAttacked, 0),
            Trigger::IsAttacked => self.roll_to_hit(blow, log),
            Trigger::Misses => self.tell_of_blow(blow, Trigger::IsMissed, 0),
            Trigger::IsMissed => self.may_slip(blow),
            Trigger::Hits => self.tell_of_blow(blow, Trigger::IsHit, 0),
            Trigger::IsHit => self.roll_damage(blow, log),
            Trigger::DealsDamage => self.tell_of_blow(blow, Trigger::WouldBeHurt, run.scope.amount),
            _ => self.may_advance(blow),
        }
    }

    fn after_harm(&mut self, trigger: Trigger, run: Run, log: &mut Log) {
        let Scope { me, other, blow, amount, .. } = run.scope;
        match (trigger, other) {
            (Trigger::Fells, Some(fallen)) => self.tell_of_fall(run, fallen, self.allies_of(fallen), log),
            (Trigger::AllyFalls, Some(fallen)) => self.tell_of_fall(run, fallen, self.allies_of(fallen).after(me), log),
            _ if run.is_cancelled || !self.present().contains(me) => {}
            (Trigger::WouldBeHurt, _) => {
                blow.into_iter().for_each(|blow| self.expect_aftermath(blow, amount, log));
                self.suffer(run.anew(Trigger::WouldFall, me, other), log);
            }
            (Trigger::WouldFall, _) if self.is_lethal(&run.scope) => {
                self.stack.push(Frame::Run(run.anew(Trigger::Falls, me, other)))
            }
            _ => self.land(run, log),
        }
    }

    fn tell_of_fall(&mut self, run: Run, fallen: UnitId, allies: UnitSet, log: &mut Log) {
        let mut run = run.anew(Trigger::AllyFalls, fallen, Some(fallen));
        run.scope.blow = None;
        self.tell_next(run, allies, log);
    }

    pub(super) fn is_lethal(&self, scope: &Scope) -> bool {
        self.unit(scope.me).health == Health::Up && scope.amount >= self.hp(scope.me)
    }

    /// The amount is settled, unless it would fell the unit.
    fn suffer(&mut self, run: Run, log: &mut Log) {
        let program = &self.encounter.program;
        let is_heard = program.hears(Trigger::WouldFall) || program.hears(Trigger::Falls);
        if is_heard && self.is_lethal(&run.scope) { self.stack.push(Frame::Run(run)) } else { self.land(run, log) }
    }

    fn land(&mut self, run: Run, log: &mut Log) {
        let Scope { me, other, amount, blow, .. } = run.scope;
        if self.is_lethal(&run.scope) {
            if self.encounter.program.hears(Trigger::Fells) || self.encounter.program.hears(Trigger::AllyFalls) {
                self.stack.push(Frame::Run(run.anew(Trigger::Fells, other.unwrap_or(me), Some(me))));
            }
        } else if amount > 0 && self.listens(me, Trigger::IsHurt, blow) {
            self.stack.push(Frame::Run(run.anew(Trigger::IsHurt, me, other)));
        }
        self.harm(me, amount, run.cause, log);
    }
}
