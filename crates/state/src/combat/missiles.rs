//! `throw` and `fire`.

use crate::action::Offers;
use crate::ids::ones;
use crate::state::{Bans, Flags};
use crate::{Action, Blow, Log, Maneuver, Phase, Plan, State, Strike, Style, UnitId, UnitSet};

impl State<'_> {
    /// The missiles that a unit has left and the maneuvers for, each with its range in squares.
    #[inline]
    pub fn missiles(&self, unit: UnitId) -> impl Iterator<Item = (u8, u16)> + Clone {
        let usable = move |&weapon: &u8| match self.throws_left(unit, weapon) {
            Some(left) => left > 0 && self.encounter.has(unit, Maneuver::Throw),
            None => self.encounter.has(unit, Maneuver::Fire),
        };
        let in_hand = self.encounter.profile(unit).missiles & !self.unit(unit).lost;
        ones(in_hand).filter(usable).map(move |weapon| (weapon, self.encounter.arm(unit, weapon).range()))
    }

    /// Whether any of a unit's missiles waits for the late step.
    #[inline]
    pub fn shoots_late(&self, unit: UnitId) -> bool {
        self.encounter.casts.late.contains(unit)
            && self.missiles(unit).any(|(weapon, _)| self.encounter.arm(unit, weapon).slow)
    }

    /// The attack that a shot with one of a unit's [missiles](State::missiles) would be.
    #[inline]
    pub fn shot(&self, unit: UnitId, weapon: u8, target: UnitId) -> Blow {
        let thrown = self.encounter.arm(unit, weapon).ammunition.is_some();
        Blow::new(unit, weapon, target, if thrown { Style::Thrown } else { Style::Fired })
    }

    #[inline(always)]
    pub(crate) fn offer_shots(&self, unit: UnitId, out: &mut Offers) {
        if self.encounter.profile(unit).missiles != 0 && self.may_shoot(unit) {
            self.offer_each_missile(unit, out);
        }
    }

    #[inline(never)]
    fn may_shoot(&self, unit: UnitId) -> bool {
        let it = self.unit(unit);
        let is_unspent = matches!(it.plan, None | Some(Plan::Ability(_))) && it.spent == 0 && it.blows == 0;
        let ready = (is_unspent || it.is(Flags::SHOT)) && !it.is(Flags::BUSY) && !it.may_not(Bans::MISSILES);
        let only_fists = self.is_disarmed(unit) && self.weapon_to_retrieve(unit).is_some();
        ready && !only_fists && (self.encounter.rule_set().shots_in_melee || self.engagers(unit).is_empty())
    }

    #[inline(never)]
    fn offer_each_missile(&self, unit: UnitId, out: &mut Offers) {
        let it = self.unit(unit);
        let Some(farthest) = self.missiles(unit).map(|(_, range)| range).max() else { return };
        let in_range = |foes: UnitSet, range| foes & self.within(it.footprint(), range);
        let mut seen = None;
        for (weapon, range) in self.missiles(unit) {
            let arm = self.encounter.arm(unit, weapon);
            if arm.slow != (self.phase() == Phase::Late) {
                continue;
            }
            let extra = it.blows >= arm.weapon.count << u8::from(it.is(Flags::HASTED));
            if extra && !(arm.ammunition.is_some() && self.has_extra_attack(unit)) {
                continue;
            }
            let seen = *seen.get_or_insert_with(|| {
                let foes = in_range(self.encounter.foes(unit) & self.open_to_attack_by(unit), farthest);
                foes.filter(|foe| self.encounter.grid.walls.in_sight(it.footprint(), self.footprint(foe)))
            });
            let targets = in_range(seen, range).filter(|foe| !extra || self.is_easy(self.shot(unit, weapon, foe)));
            match arm.ammunition {
                Some(_) => out.each(targets, |target| Action::Throw { weapon, target, extra }),
                None => out.each(targets, |target| Action::Fire { weapon, target }),
            }
            if !extra {
                self.offer_ways_to_shoot(unit, weapon, targets, out);
            }
        }
    }

    pub(crate) fn shoot_as(&mut self, unit: UnitId, kind: Strike, weapon: u8, target: UnitId, log: &mut Log) {
        let blow = self.blow_as(self.shot(unit, weapon, target), kind);
        self.pay_for(blow);
        self.shoot(blow, log);
    }

    pub(crate) fn shoot(&mut self, blow: Blow, log: &mut Log) {
        let it = self.unit_mut(blow.attacker);
        it.spent = u32::MAX;
        it.flags |= Flags::SHOT;
        self.note_streak(blow, blow.style == Style::Thrown);
        self.spend_missile(blow.attacker, blow.weapon, log);
        self.attack(blow, log);
    }

    pub(crate) fn spend_missile(&mut self, unit: UnitId, weapon: u8, log: &mut Log) {
        if let Some(counter) = self.encounter.arm(unit, weapon).ammunition {
            self.counters[counter] -= 1;
            if self.counters[counter] == 0 && self.encounter.profile(unit).routine.contains(&weapon) {
                self.rearm(unit, log, |lost, _| *lost |= 1 << weapon);
            }
        }
    }
}
