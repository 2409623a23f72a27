//! Offering the abilities that a unit chooses, and paying for them.

use beleaguer_rules::{Period, Use};

use super::program::Op;
use super::{Opening, Run, Scope};
use crate::action::Offers;
use crate::state::{Bans, Flags, Frame, Serial};
use crate::{Action, Blow, Log, Maneuver, State, Strike, UnitId, UnitSet};

impl<'e> State<'e> {
    #[inline]
    pub(super) fn has_use(&self, unit: UnitId, counter: Option<usize>) -> bool {
        counter.is_none_or(|counter| self.uses_of(unit, counter) > 0)
    }

    pub(super) fn uses_of(&self, unit: UnitId, counter: usize) -> u8 {
        let counter = &self.encounter.profile(unit).abilities.counters[counter];
        counter.most - self.counters[counter.at]
    }

    #[inline]
    pub(super) fn spend(&mut self, unit: UnitId, counter: Option<usize>) {
        if let Some(counter) = counter {
            self.counters[self.encounter.profile(unit).abilities.counters[counter].at] += 1;
        }
    }

    /// Those of a unit's declarations that it may choose now.
    #[inline]
    pub(crate) fn open_now(&self, unit: UnitId, openings: &'e [Opening]) -> impl Iterator<Item = &'e Opening> {
        openings.iter().filter(move |it| self.has_use(unit, it.counter) && self.passes(&it.test, &Scope::of(unit)))
    }

    /// Those of some targets on which a way to attack may be chosen.
    #[inline]
    pub(crate) fn open_against(&self, way: &Opening, targets: UnitSet, blow: impl Fn(UnitId) -> Blow) -> UnitSet {
        if way.test.is_none() && way.counter.is_none() {
            return targets;
        }
        targets.filter(|target| {
            let blow = blow(target);
            self.has_use(blow.attacker, way.counter) && self.passes(&way.test, &Scope::in_blow(blow.attacker, blow))
        })
    }

    /// A melee attack under each maneuver that could be chosen in its place.
    pub fn ways_to_strike(&self, blow: Blow) -> impl Iterator<Item = Blow> {
        let ways = self.encounter.profile(blow.attacker).abilities.strikes.iter();
        ways.filter(move |way| !self.open_against(way, blow.target.into(), |_| blow).is_empty())
            .map(move |way| blow.under(way.maneuver))
    }

    #[inline]
    pub(crate) fn offer_ways_to_shoot(&self, unit: UnitId, weapon: u8, targets: UnitSet, out: &mut Offers) {
        for way in &self.encounter.profile(unit).abilities.shots {
            let targets = self.open_against(way, targets, |target| self.shot(unit, weapon, target));
            out.each(targets, |target| Action::Shoot { kind: Strike::As(way.maneuver), weapon, target });
        }
    }

    #[inline(always)]
    pub(crate) fn offer_actions(&self, unit: UnitId, out: &mut Offers) {
        if !self.encounter.profile(unit).abilities.actions.is_empty() {
            self.offer_each_action(unit, out);
        }
    }

    #[inline(never)]
    fn offer_each_action(&self, unit: UnitId, out: &mut Offers) {
        for action in &self.encounter.profile(unit).abilities.actions {
            let Use::Action { camp, range, is_free } = action.usage else { continue };
            let has_time = is_free || self.is_fresh(unit);
            if has_time && !self.unit(unit).may_not(Bans::MELEE) && self.has_use(unit, action.counter) {
                let is_apt = |target| {
                    let scope = Scope { other: camp.map(|_| target), ..Scope::of(unit) };
                    self.passes(&action.test, &scope) && !self.is_idle(action.start, &scope)
                };
                let targets = camp.map_or(unit.into(), |camp| self.around(unit, camp, range / 5));
                out.each(targets.filter(is_apt), |target| Action::Perform { maneuver: action.maneuver, target });
            }
        }
    }

    pub(crate) fn take_action(&mut self, unit: UnitId, maneuver: Maneuver, target: UnitId) {
        let opening = self.encounter.profile(unit).abilities.opening(maneuver);
        if !opening.is_some_and(|it| matches!(it.usage, Use::Action { is_free: true, .. })) {
            self.unit_mut(unit).flags |= Flags::BUSY;
        }
        self.open(unit, maneuver, Some(target).filter(|&target| target != unit));
    }

    /// Pays for a declaration or an action, and starts what it does at once.
    #[inline]
    pub(crate) fn open(&mut self, unit: UnitId, maneuver: Maneuver, other: Option<UnitId>) {
        let Some(opening) = self.encounter.profile(unit).abilities.opening(maneuver) else { return };
        self.spend(unit, opening.counter);
        if opening.start != 0 {
            self.stack.push(Frame::Run(Run::of_steps(Scope { other, ..Scope::of(unit) }, opening.start, None)));
        }
    }

    /// Pays for the way in which an attack is made.
    pub(crate) fn pay_for(&mut self, blow: Blow) {
        let opening =
            blow.maneuver.and_then(|maneuver| self.encounter.profile(blow.attacker).abilities.opening(maneuver));
        self.spend(blow.attacker, opening.and_then(|opening| opening.counter));
    }

    /// The charms that a unit's declaration is sure to have left on it.
    pub(crate) fn charms_of_declaration(&self, unit: UnitId) -> impl Iterator<Item = u8> + use<'e> {
        let encounter = self.encounter;
        let openings = self.unit(unit).declared().filter_map(move |it| encounter.profile(unit).abilities.opening(it));
        let given = move |at| if let Op::Give { charm, .. } = encounter.program.op(at) { Some(charm) } else { None };
        openings.flat_map(move |opening| (opening.start..).map_while(given))
    }

    /// As a round ends: brief effects age, and uses come back.
    #[inline]
    pub(crate) fn renew_abilities(&mut self, log: &mut Log) {
        self.age_effects_by_round(log);
        if !self.encounter.program.renews {
            return;
        }
        for (unit, profile) in self.units.iter_mut().zip(self.encounter.profiles.iter()) {
            unit.serial = Serial(0);
            for counter in profile.abilities.counters.iter().filter(|counter| counter.per == Period::Round) {
                self.counters[counter.at] = 0;
            }
        }
    }
}
