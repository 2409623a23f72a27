//! Offering and making a unit's melee blows.

use super::Notes;
use crate::action::Offers;
use crate::state::Flags;
use crate::{Action, Blow, Maneuver, Phase, Plan, Sink, State, Strike, Style, UnitId, UnitSet};

impl State<'_> {
    /// Whether its plan, and what it has done, leave it melee blows of its own this round.
    #[inline]
    pub fn may_strike(&self, unit: UnitId) -> bool {
        use Plan::*;
        let (it, rider) = (self.unit(unit), self.encounter.rider_of(unit));
        let willing = if rider == unit {
            matches!(it.plan, None | Some(Beleaguer | Parry(_) | SetSpear | Smash | SwitchWeapon(_)))
        } else {
            let rider = self.unit(rider);
            !rider.is(Flags::BUSY) && !matches!(rider.plan, Some(Withdraw | Retreat | RetrieveWeapon | Dodge(_)))
        };
        willing && !it.is(Flags::BUSY) && self.acts(unit) && self.able().contains(rider)
    }

    /// Whether a blow with this weapon waits for the late step.
    #[inline]
    pub(crate) fn is_late(&self, unit: UnitId, weapon: u8) -> bool {
        self.encounter.arm(unit, weapon).slow || matches!(self.plan(unit), Some(Plan::Smash | Plan::SwitchWeapon(_)))
    }

    pub(crate) fn has_late_blow(&self, unit: UnitId) -> bool {
        self.blows_left(unit).any(|weapon| self.is_late(unit, weapon))
    }

    /// Offers the next blow of the routine that has a target, and any that `multi-attack` gives.
    #[inline]
    pub(crate) fn offer_strikes(&self, unit: UnitId, out: &mut Offers) {
        let late = self.phase() == Phase::Late;
        let mut tried_reach = 0;
        for weapon in self.blows_left(unit).filter(|&weapon| self.is_late(unit, weapon) == late) {
            let reach = self.encounter.arm(unit, weapon).reach;
            if reach > tried_reach {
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

    #[inline]
    pub(crate) fn strike_targets(&self, unit: UnitId, reach: u8) -> UnitSet {
        let targets = self.foes_within(unit, reach);
        if self.core.activation.passing { targets & self.pass_targets(unit) } else { targets }
    }

    #[inline]
    pub(crate) fn offer_kinds(&self, unit: UnitId, weapon: u8, targets: UnitSet, extra: bool, out: &mut Offers) {
        let maneuvers = self.encounter.maneuvers(unit);
        let mut offer = |kind, targets| out.each(targets, |target| Action::Strike { kind, weapon, target, extra });
        if self.plan(unit) == Some(Plan::Smash) {
            return offer(Strike::Smash, targets);
        }
        let plain = match self.core.activation.passing {
            true => Some(Strike::Included),
            false => (extra || maneuvers.contains(Maneuver::Attack)).then_some(Strike::Attack),
        };
        if maneuvers.contains(Maneuver::Lance) {
            offer(Strike::Lance, targets & self.lance_targets(unit, weapon, plain.is_some()));
        }
        if let Some(plain) = plain {
            offer(plain, targets);
        }
        if maneuvers.contains(Maneuver::Feint) {
            offer(Strike::Feint, targets);
        }
        if maneuvers.contains(Maneuver::Disarm) {
            offer(Strike::Disarm, targets.filter(|target| self.weapon_to_drop(target).is_some()));
        }
    }

    /// The attack that a strike by this unit would be.
    #[inline]
    pub(crate) fn strike_blow(&self, unit: UnitId, kind: Strike, weapon: u8, target: UnitId) -> Blow {
        let style = match kind {
            Strike::Lance => Style::Lance,
            Strike::Feint => Style::Feint,
            Strike::Disarm => Style::Disarm,
            Strike::Smash => Style::Smash,
            Strike::Attack | Strike::Parting | Strike::Included => Style::Plain,
        };
        let quiet = matches!(kind, Strike::Parting | Strike::Included | Strike::Disarm) || self.core.activation.passing;
        let blow = Blow::new(unit, weapon, target, style);
        blow.noting(Notes::QUIET, quiet).noting(Notes::CHARGE, self.charged(unit).contains(target))
    }

    #[inline]
    pub(crate) fn strike(
        &mut self,
        unit: UnitId,
        kind: Strike,
        weapon: u8,
        target: UnitId,
        extra: bool,
        sink: &mut impl Sink,
    ) {
        let blow = self.strike_blow(unit, kind, weapon, target);
        if extra {
            self.unit_mut(unit).spent = u32::MAX;
        } else {
            self.spend_blow(unit, weapon);
        }
        if kind == Strike::Smash {
            self.unit_mut(unit).flags |= Flags::BUSY;
        }
        if self.core.activation.passing && kind != Strike::Parting {
            self.note_pass_blow(target);
        }
        self.note_streak(blow, kind != Strike::Parting);
        self.attack(blow, sink);
    }
}
