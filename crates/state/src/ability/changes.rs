//! The operations that change a unit and set nothing else off.

use beleaguer_rules::Gear;

use super::Scope;
use super::program::Op;
use crate::setup::limits;
use crate::state::Cause;
use crate::{Log, State, UnitId};

impl State<'_> {
    pub(super) fn change(&mut self, unit: UnitId, op: Op, scope: &Scope, log: &mut Log) {
        match op {
            Op::Heal { amount, .. } => self.heal(unit, self.figure(amount, scope).max(1), log),
            Op::SetHp { hp, .. } => match self.figure(hp, scope).max(1) - self.hp(unit) {
                gain @ 0.. => self.restore_hp(unit, gain, log),
                loss => self.harm(unit, -loss, Cause { unit, deed: 0 }, log),
            },
            Op::MaxHp { hp, .. } => {
                let most = self.figure(hp, scope).clamp(1, limits::HIT_POINTS as i16);
                self.harm(unit, self.hp(unit) - most, Cause { unit, deed: 0 }, log);
                if self.present().contains(unit) {
                    self.unit_mut(unit).max_hp = most;
                }
            }
            Op::Drain { score, amount, .. } => self.drain(unit, score, self.figure(amount, scope), log),
            Op::Tally { tally, value, .. } => self.set_tally(unit, tally, self.figure(value, scope)),
            Op::Leave(_, fate) => self.remove(unit, fate, log),
            Op::Go { feet, way, .. } => {
                let mover = self.encounter.rider_of(unit);
                let to = self.goal_of(mover, scope.other_than(unit), self.figure(feet, scope), way);
                if let Some(to) = to {
                    self.dispel(mover, if way.blinks { self.encounter.charms.grips } else { 0 }, log);
                    self.transport(mover, to, log);
                }
            }
            Op::Cure(_, condition) => self.cure(unit, condition, log),
            Op::Dispel(_, charms) => self.dispel(unit, charms, log),
            Op::Give { charm, focus_dc, .. } => self.enchant(unit, charm, scope, focus_dc, log),
            Op::Lose(_, Gear::Shield) => self.break_shield(unit, log),
            Op::Lose(_, Gear::Weapon) => {
                let own = scope.blow.filter(|blow| blow.attacker == unit);
                let weapon = match own {
                    Some(blow) => Some(blow.weapon).filter(|_| !blow.style.is_ranged()),
                    None => self.weapon_to_drop(unit),
                };
                weapon.into_iter().for_each(|weapon| self.drop_weapon(unit, weapon, log));
            }
            _ => {}
        }
    }
}
