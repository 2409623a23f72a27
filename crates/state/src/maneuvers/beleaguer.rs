//! `beleaguer`: several units make one roll.

use arrayvec::ArrayVec;
use beleaguer_rules::{Mind, Round};

use super::descriptor::{Descriptor, TACTICS};
use crate::action::Offers;
use crate::combat::Notes;
use crate::setup::limits;
use crate::setup::tuning::{BONUS, PERCENT, numbers};
use crate::state::{Flags, Then};
use crate::{Action, Blow, Dice, Encounter, Log, Maneuver, Phase, Plan, Purpose, State, UnitId, UnitSet};

pub(super) const DESCRIPTOR: Descriptor = Descriptor {
    name: "beleaguer",
    summary: "Join allies in one roll, with a bonus for each member",
    family: TACTICS,
    does: "joins a group to beleaguer",
    mind: Mind::Animal,
    round: Some(Round::Phased),
    is_declared: true,
    may_use: Encounter::has_attacks,
};

numbers! {
    /// The numbers of `beleaguer`.
    Numbers {
        to_hit = 0, BONUS, "The group's bonus before its members are counted";
        to_hit_per_member = 1, BONUS, "Added to the roll for each member";
        damage_per_member = 1, BONUS, "Added to the damage for each member";
        min_members = 2, 2..=32, "The fewest members";
        max_members = 6, 2..=32, "The most members, on a target of like weight";
        max_members_light = 4, 2..=32, "The most members, on a light target";
        max_members_heavy = 8, 2..=32, "The most members, on a heavy target";
        light_percent = 50, PERCENT, "A light target weighs at most this share of the heaviest member";
        heavy_percent = 200, PERCENT, "A heavy target weighs at least this share of the heaviest member";
        fumble = 1, 0..=19, "On this natural roll or less the damage falls on a member";
    }
}

impl State<'_> {
    /// The members that a group on this target would have, out of these, and the strongest of them.
    /// They are taken strongest first, up to the cap.
    pub fn form_group(&self, candidates: UnitSet, target: UnitId) -> Option<(UnitSet, UnitId)> {
        let (mut members, mut strongest, mut heaviest) = (UnitSet::NONE, None, 0);
        let power = |unit| {
            self.routine(unit)
                .take(self.encounter.profile(unit).routine.len())
                .map(|it| self.encounter.arm(unit, it).mean())
                .sum::<f32>()
        };
        let mut left = ArrayVec::<_, { limits::UNITS }>::from_iter(candidates.iter().map(|unit| (unit, power(unit))));
        while let Some(at) = (0..left.len()).reduce(|best, at| if left[at].1 > left[best].1 { at } else { best }) {
            let (next, _) = left.remove(at);
            heaviest = heaviest.max(self.weight(next));
            if members.len() >= self.group_cap(heaviest, target) {
                break;
            }
            members |= next;
            strongest = strongest.or(Some(next));
        }
        strongest
            .filter(|_| members.len() >= self.encounter.tuning().beleaguer.min_members as usize)
            .map(|it| (members, it))
    }

    fn group_cap(&self, heaviest: u32, target: UnitId) -> usize {
        let numbers = self.encounter.tuning().beleaguer;
        let (weight, share) =
            (u64::from(self.weight(target)) * 100, |percent: i16| u64::from(heaviest) * percent as u64);
        let cap = if weight <= share(numbers.light_percent) {
            numbers.max_members_light
        } else if weight >= share(numbers.heavy_percent) {
            numbers.max_members_heavy
        } else {
            numbers.max_members
        };
        cap as usize
    }

    /// The units that [`Action::Rally`] on this target declares for: the deciding unit and its undeclared allies
    /// that have the target in reach, or else are free and near enough to walk to it.
    pub fn rallied(&self, unit: UnitId, target: UnitId) -> UnitSet {
        let is_near = |ally| u16::from(self.distance(ally, target)) <= self.rallying_range(ally);
        self.undeclared(unit).filter(|ally| is_near(ally) && self.acts(ally))
    }

    #[inline]
    fn undeclared(&self, unit: UnitId) -> UnitSet {
        (self.core.waiting | unit) & self.able() & self.encounter.casts.beleaguer
    }

    #[inline]
    fn rallying_range(&self, unit: UnitId) -> u16 {
        u16::from(self.reach(unit)) + if self.unit(unit).is(Flags::WAS_ENGAGED) { 0 } else { self.speed(unit) }
    }

    pub(crate) fn offer_beleaguer(&self, unit: UnitId, out: &mut Offers) {
        let encounter = self.encounter;
        let band = encounter.casts.beleaguer & encounter.sides[encounter.side_of(unit).index()] & self.able();
        if !encounter.has(unit, Maneuver::Beleaguer) || !band.has_several() {
            return;
        }
        out.one(Action::plan(Plan::Beleaguer));
        let others = self.undeclared(unit) - unit;
        if !others.is_empty() {
            // Each ally claims all that are near it at once, and those beside the unit usually claim them all.
            let near = |ally, foes| self.those_within(self.footprint(ally), self.rallying_range(ally), foes);
            let own = near(unit, encounter.foes(unit));
            let beside = if own.is_empty() { own } else { self.those_within(self.footprint(unit), 2, others) };
            let (mut unshared, mut others) = (own, beside.iter().chain(others - beside));
            while !unshared.is_empty()
                && let Some(ally) = others.next()
            {
                if self.acts(ally) {
                    unshared -= near(ally, unshared);
                }
            }
            out.each(own - unshared, Action::Rally);
        }
    }

    pub(crate) fn rally(&mut self, unit: UnitId, target: UnitId, log: &mut Log) {
        for member in self.rallied(unit, target) {
            self.core.waiting -= member;
            self.declare(member, None, Some(Plan::Beleaguer), log);
        }
    }

    fn ready_members(&self, unit: UnitId, target: UnitId) -> UnitSet {
        let ready =
            |ally| self.plan(ally) == Some(Plan::Beleaguer) && self.unit(ally).blows == 0 && self.may_strike(ally);
        ((self.core.waiting | unit) & self.within(self.footprint(target), 2)).filter(ready)
    }

    pub(crate) fn group_blow(&self, unit: UnitId, target: UnitId) -> Option<(Blow, UnitSet)> {
        let around =
            self.ready_members(unit, target).filter(|ally| self.reaches_from(ally, self.unit(ally).at, target));
        let (members, strongest) = self.form_group(around, target)?;
        let weapon = self.routine(strongest).max_by_key(|&weapon| self.encounter.arm(strongest, weapon).size)?;
        Some((Blow { weapon, ..Blow::group(strongest, members.len() as u8, target) }, members))
    }

    /// Offers the groups that a declared member can be in. If there are any, its declaration binds it to them.
    #[inline(always)]
    pub(crate) fn offer_groups(&self, unit: UnitId, out: &mut Offers) -> bool {
        matches!(self.plan(unit), Some(Plan::Beleaguer)) && self.offer_each_group(unit, out)
    }

    #[inline(never)]
    fn offer_each_group(&self, unit: UnitId, out: &mut Offers) -> bool {
        if self.phase() != Phase::Melee || self.unit(unit).blows > 0 {
            return false;
        }
        let targets =
            (self.foes_in_reach(unit) - self.core.struck).filter(|target| self.group_blow(unit, target).is_some());
        out.each(targets, Action::Beleaguer);
        !targets.is_empty()
    }

    pub(crate) fn beleaguer(&mut self, unit: UnitId, target: UnitId, log: &mut Log) {
        let Some((blow, members)) = self.group_blow(unit, target) else { return };
        for member in members {
            self.unit_mut(member).flags |= Flags::BUSY;
        }
        self.core.struck |= target;
        self.core.waiting -= members;
        self.core.pending = members;
        self.attack(blow, log);
    }

    /// Deals with a natural 1, and says whether it was one.
    pub(crate) fn fumbles(&mut self, blow: Blow, face: i16) -> bool {
        let fumbled = face <= self.encounter.tuning().beleaguer.fumble;
        if fumbled {
            let lots = Dice::new(1, self.core.pending.len() as u16, 0);
            self.request(self.dice(blow.attacker, Purpose::Fumble, 0, lots), Then::Fumble(blow));
        } else {
            self.core.pending = UnitSet::NONE;
        }
        fumbled
    }

    pub(crate) fn fumble_rolled(&mut self, blow: Blow, lot: i16) {
        let target = self.core.pending.iter().nth(lot as usize - 1).unwrap_or(blow.attacker);
        self.roll_group_damage(Blow { target, ..blow }.noting(Notes::FUMBLED, true), 0, 0);
    }

    /// The strongest member's routine, which haste does not double.
    pub(crate) fn group_routine(&self, blow: Blow) -> impl Iterator<Item = u8> {
        self.routine(blow.attacker).take(self.encounter.profile(blow.attacker).routine.len())
    }

    pub(crate) fn group_damage_bonus(&self, blow: Blow) -> i16 {
        self.encounter.tuning().beleaguer.damage_per_member * i16::from(blow.members)
    }

    pub(crate) fn roll_group_damage(&mut self, blow: Blow, slot: u8, total: i16) {
        self.core.pending = UnitSet::NONE;
        let dice = self.encounter.arm(blow.attacker, self.wielded(blow.attacker, slot)).mastered.dice;
        self.request(
            self.dice(blow.attacker, Purpose::Damage, slot.into(), dice),
            Then::GroupDamage(blow, slot, total),
        );
    }

    pub(crate) fn group_damage_rolled(&mut self, blow: Blow, slot: u8, mut total: i16, rolled: i16, log: &mut Log) {
        let hit = |weapon| Blow { weapon, ..blow };
        let this = hit(self.wielded(blow.attacker, slot));
        if self.bites(this) && !self.encounter.arm(blow.attacker, this.weapon).harmless {
            total = total.saturating_add(rolled + self.force(this).plus);
        }
        if usize::from(slot) + 1 < self.encounter.profile(blow.attacker).routine.len() {
            return self.roll_group_damage(blow, slot + 1, total);
        }
        let biting = self.group_routine(blow).map(hit).find(|&hit| self.bites(hit));
        let blow = biting.unwrap_or(blow);
        let amount = self.force(blow).scale(total.saturating_add(self.group_damage_bonus(blow)));
        self.wound(blow, amount, log);
    }
}
