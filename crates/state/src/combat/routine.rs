//! Offering and making a unit's melee blows.

use super::Notes;
use crate::action::Offers;
use crate::ids::ones;
use crate::state::{Bans, Flags};
use crate::{Action, Blow, Log, Maneuver, Phase, Plan, State, Strike, Style, UnitId, UnitSet};

impl State<'_> {
    /// Whether its plan, and what it has done, leave it melee blows of its own this round.
    #[inline(always)]
    pub fn may_strike(&self, unit: UnitId) -> bool {
        use Plan::*;
        let (it, rider) = (self.unit(unit), self.encounter.rider_of(unit));
        let willing = if rider == unit {
            matches!(it.plan, None | Some(Beleaguer | Parry(_) | Ability(_) | SwitchWeapon(_)))
        } else {
            let rider = self.unit(rider);
            !rider.is(Flags::BUSY) && !matches!(rider.plan, Some(Withdraw | Retreat | RetrieveWeapon | Dodge(_)))
        };
        willing && !it.is(Flags::BUSY) && !it.may_not(Bans::MELEE) && self.acts(unit) && self.able().contains(rider)
    }

    /// Whether a blow with this weapon waits for the late step.
    #[inline(always)]
    pub(crate) fn is_late(&self, unit: UnitId, weapon: u8) -> bool {
        let it = self.unit(unit);
        self.encounter.arm(unit, weapon).slow
            || it.vows.contains(Bans::EARLY_BLOW)
            || matches!(it.plan, Some(Plan::SwitchWeapon(_)))
    }

    pub(crate) fn has_late_blow(&self, unit: UnitId) -> bool {
        self.blows_left(unit).any(|weapon| self.is_late(unit, weapon))
    }

    /// Offers the next blow of the routine that has a target, and any that `multi-attack` gives.
    #[inline(always)]
    pub(crate) fn offer_strikes(&self, unit: UnitId, out: &mut Offers) {
        let late = self.phase() == Phase::Late;
        if self.encounter.profile(unit).alternatives != 0 {
            self.offer_alternatives(unit, late, out);
        }
        let mut tried_reach = 0;
        for slot in ones(self.unspent(unit)) {
            let weapon = self.wielded(unit, slot);
            let reach = self.encounter.arm(unit, weapon).reach;
            if reach > tried_reach && self.is_late(unit, weapon) == late {
                tried_reach = reach;
                let targets = self.strike_targets(unit, reach);
                if !targets.is_empty() {
                    self.offer_kinds(unit, weapon, targets, false, out);
                    break;
                }
            }
        }
        if self.encounter.has(unit, Maneuver::MultiAttack) {
            self.offer_extra_strikes(unit, out);
        }
    }

    /// The weapons whose one blow can stand in for a unit's whole routine.
    #[inline]
    pub fn alternatives(&self, unit: UnitId) -> impl Iterator<Item = u8> + use<> {
        ones(self.encounter.profile(unit).alternatives & !self.unit(unit).lost)
    }

    #[inline(never)]
    fn offer_alternatives(&self, unit: UnitId, late: bool, out: &mut Offers) {
        let it = self.unit(unit);
        let is_unspent = it.spent == 0 && it.blows == 0 && !it.vows.contains(Bans::SECOND_BLOW);
        if !is_unspent || self.core.activation.passing || !self.encounter.has(unit, Maneuver::Attack) {
            return;
        }
        for weapon in self.alternatives(unit).filter(|&weapon| self.is_late(unit, weapon) == late) {
            let targets = self.foes_within(unit, self.encounter.arm(unit, weapon).reach);
            out.each(targets, |target| Action::Strike { kind: Strike::Attack, weapon, target, extra: false });
        }
    }

    #[inline(always)]
    pub(crate) fn strike_targets(&self, unit: UnitId, reach: u8) -> UnitSet {
        let targets = self.foes_within(unit, reach);
        if self.core.activation.passing { targets & self.pass_targets(unit) } else { targets }
    }

    #[inline(always)]
    pub(crate) fn offer_kinds(&self, unit: UnitId, weapon: u8, targets: UnitSet, extra: bool, out: &mut Offers) {
        let it = self.unit(unit);
        if it.vows.contains(Bans::SECOND_BLOW)
            && let Some(declared) = it.planned()
        {
            return out.each(targets, |target| Action::Strike {
                kind: Strike::Declared(declared),
                weapon,
                target,
                extra,
            });
        }
        let plain = match self.core.activation.passing {
            true => Some(Strike::Included),
            false => (extra || self.encounter.has(unit, Maneuver::Attack)).then_some(Strike::Attack),
        };
        match plain {
            Some(Strike::Attack) if self.encounter.profile(unit).abilities.strikes.is_empty() => {
                out.each(targets, |target| Action::Strike { kind: Strike::Attack, weapon, target, extra })
            }
            _ => self.offer_ways(unit, weapon, targets, extra, plain, out),
        }
    }

    #[inline(never)]
    fn offer_ways(
        &self,
        unit: UnitId,
        weapon: u8,
        targets: UnitSet,
        extra: bool,
        mut plain: Option<Strike>,
        out: &mut Offers,
    ) {
        let mut offer = |kind, targets| out.each(targets, |target| Action::Strike { kind, weapon, target, extra });
        let has_plain = plain.is_some();
        for way in &self.encounter.profile(unit).abilities.strikes {
            if let Some(plain) = plain.take_if(|_| way.rank > 0) {
                offer(plain, targets);
            }
            let blow =
                |target| self.strike_blow(unit, Strike::Attack, weapon, target).noting(Notes::BESIDE_PLAIN, has_plain);
            offer(Strike::As(way.maneuver), self.open_against(way, targets, blow));
        }
        if let Some(plain) = plain {
            offer(plain, targets);
        }
    }

    /// Offers a blow with each fitting weapon that has an attack unspent, on those of the targets that it reaches.
    pub(crate) fn offer_each_weapon(
        &self,
        unit: UnitId,
        targets: UnitSet,
        kind: Strike,
        fits: impl Fn(u8) -> bool,
        out: &mut Offers,
    ) {
        for weapon in ones(self.weapons_of(unit, self.unspent(unit))).filter(|&weapon| fits(weapon)) {
            let reached = targets & self.foes_within(unit, self.encounter.arm(unit, weapon).reach);
            out.each(reached, |target| Action::Strike { kind, weapon, target, extra: false });
        }
    }

    /// The attack that a strike by this unit would be.
    #[inline(always)]
    pub(crate) fn strike_blow(&self, unit: UnitId, kind: Strike, weapon: u8, target: UnitId) -> Blow {
        let quiet = matches!(kind, Strike::Parting | Strike::Included) || self.core.activation.passing;
        let blow = Blow::new(unit, weapon, target, Style::Plain);
        self.blow_as(blow.noting(Notes::QUIET, quiet).noting(Notes::CHARGE, self.charged(unit).contains(target)), kind)
    }

    /// An attack under the maneuver that its kind names, if it names one.
    #[inline]
    pub(crate) fn blow_as(&self, blow: Blow, kind: Strike) -> Blow {
        let (Strike::As(maneuver) | Strike::Declared(maneuver)) = kind else { return blow };
        let opening = self.encounter.profile(blow.attacker).abilities.opening(maneuver);
        blow.under(maneuver).noting(Notes::QUIET, opening.is_some_and(|it| it.is_harmless))
    }

    pub(crate) fn strike_out_of_turn(&mut self, blow: Blow, log: &mut Log) {
        self.spend_blow(blow.attacker, blow.weapon);
        self.note_streak(blow, false);
        self.attack(blow.noting(Notes::QUIET, true), log);
    }

    #[inline(never)]
    pub(crate) fn strike(
        &mut self,
        unit: UnitId,
        kind: Strike,
        weapon: u8,
        target: UnitId,
        extra: bool,
        log: &mut Log,
    ) {
        let blow = self.strike_blow(unit, kind, weapon, target);
        if extra || self.encounter.profile(unit).alternatives >> weapon & 1 != 0 {
            self.unit_mut(unit).spent = u32::MAX;
        } else {
            self.spend_blow(unit, weapon);
        }
        match kind {
            Strike::Declared(_) => self.unit_mut(unit).flags |= Flags::BUSY,
            Strike::As(_) => self.pay_for(blow),
            _ => {}
        }
        if self.core.activation.passing && kind != Strike::Parting {
            self.note_pass_blow(target);
        }
        self.note_streak(blow, kind != Strike::Parting);
        self.attack(blow, log);
    }
}
