//! Whom to strike or shoot.

use beleaguer_state::setup::Condition;
use beleaguer_state::{Action, Offer, Plan, Strike, UnitId, UnitSet};

use super::Glance;
use crate::blow_table::rounds_disarmed;

/// The table's figure for another way to attack is an upper bound, so it must do this many times as well.
const BETTER: f32 = 1.1;

impl Glance<'_, '_> {
    /// The best blow that is on offer, and its gain.
    pub(super) fn best_blow(&self) -> Option<(Action, f32)> {
        let (mut plain, mut has_other_ways) = (None, false);
        for offer in self.state.offers() {
            let Offer::Targets(action, targets) = *offer else { continue };
            match action {
                Action::Strike { kind: Strike::Attack, weapon, .. } if plain.is_none() => {
                    plain = Some((action, weapon, targets))
                }
                Action::Strike { kind: Strike::As(_), .. } => has_other_ways = true,
                Action::Strike { kind: Strike::Declared(_), .. } if plain.is_none() => {
                    let (gain, foe) = self.dearest(targets & self.foes);
                    return Some((action.on(foe?), gain));
                }
                Action::Strike { .. } if self.is_careful => return None,
                Action::Beleaguer(_) => return None,
                _ => {}
            }
        }
        let (action, weapon, targets) = plain?;
        let (foe, gain) = self.best_target(weapon, targets, has_other_ways)?;
        Some((action.on(foe), gain))
    }

    #[inline(always)]
    fn best_target(&self, weapon: u8, targets: UnitSet, has_other_ways: bool) -> Option<(UnitId, f32)> {
        let state = self.state;
        let (standing, fallen) = (targets & self.foes, targets - self.foes);
        let is_unusual = || self.is_careful && (!state.is_unimpaired(self.unit) || self.is_near_an_edge());
        if fallen.iter().any(|foe| state.mending(foe) > 0.0) || has_other_ways && is_unusual() {
            return None;
        }
        if standing.is_empty() {
            let would_not_wake =
                |&foe: &UnitId| !state.is(foe, Condition::Asleep) && !state.is(foe, Condition::Charmed);
            return Some((fallen.iter().find(would_not_wake)?, 0.0));
        }
        let (mut best, mut otherwise) = ((0.0, None), 0.0f32);
        for foe in standing {
            let (pair, hp) = (self.tables.blows.pair(self.unit, foe)?, state.hp(foe));
            let (plain, other) = pair.blow(weapon, hp)?;
            // The last hit points of a foe are the dearest, as all its blows go with them.
            let worth = self.price(foe) * (f32::from(hp) + 3.0) * self.appeal(foe);
            best = if worth * plain > best.0 { (worth * plain, Some(foe)) } else { best };
            otherwise = otherwise.max(worth * other);
            if has_other_ways && pair.disarms > 0.0 && !state.is(foe, Condition::Disarmed) {
                let spared = pair.disarms * rounds_disarmed(state, foe) * self.matchups.offence(foe);
                otherwise = otherwise.max(spared * 2.0 * BETTER * self.own_rates().0);
            }
        }
        (!has_other_ways || otherwise <= BETTER * best.0).then_some((best.1?, best.0))
    }

    /// The best shot that is on offer, with its target.
    pub(super) fn best_shot(&self) -> Option<(Action, UnitId)> {
        let (action, targets) = self.state.offers().iter().find_map(|offer| match *offer {
            Offer::Targets(action @ Action::Fire { .. }, targets) => Some((action, targets)),
            _ => None,
        })?;
        let foe = best_of(targets & self.foes, |foe| {
            self.matchups.ranged(self.unit, foe) * self.price(foe) * self.appeal(foe)
        })
        .1?;
        Some((action.on(foe), foe))
    }

    /// What a round of its blows gains on the foe on which it gains most, and that foe.
    #[inline(always)]
    pub(super) fn dearest(&self, foes: UnitSet) -> (f32, Option<UnitId>) {
        best_of(foes, |foe| self.round_on(foe) * self.appeal(foe))
    }

    /// A round of its blows on a foe.
    #[inline(always)]
    pub(super) fn round_on(&self, foe: UnitId) -> f32 {
        let (dealt, most) = (self.matchups.melee(self.unit, foe), 2.5 * f32::from(self.state.hp(foe)) + 0.5);
        self.price(foe) * if dealt < most { dealt } else { most }
    }

    /// What an attack on a foe is multiplied by for what it has declared.
    #[inline(always)]
    pub(super) fn appeal(&self, foe: UnitId) -> f32 {
        match self.state.plan(foe) {
            Some(Plan::Cast(_)) if self.state.is_to_come(self.state.encounter().side_of(foe)) => 3.0,
            Some(Plan::Dodge(dodged)) if dodged == self.unit => 0.5,
            Some(Plan::Parry(1..)) => 0.7,
            Some(Plan::Ability(maneuver)) if self.tables.repertoires.0[foe].guards.contains(maneuver) => 0.5,
            _ => 1.0,
        }
    }
}

#[inline(always)]
fn best_of(foes: UnitSet, gain_on: impl Fn(UnitId) -> f32) -> (f32, Option<UnitId>) {
    let mut best = (0.0, None);
    for foe in foes {
        let gain = gain_on(foe);
        best = if gain > best.0 { (gain, Some(foe)) } else { best };
    }
    best
}
