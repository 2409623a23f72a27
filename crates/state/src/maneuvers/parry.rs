//! `parry`, and its fumbles.

use beleaguer_rules::{Mind, Round};

use super::descriptor::{Descriptor, TACTICS};
use crate::ability::Nature;
use crate::action::Offers;
use crate::combat::d20_chance;
use crate::ids::ones;
use crate::setup::tuning::{BONUS, SIZE, numbers};
use crate::setup::{Quality, Save, Shield};
use crate::state::Then;
use crate::{Action, Blow, Encounter, Guard, Log, Maneuver, Plan, Prompt, Purpose, State, Style, UnitId, UnitSet};

pub(super) const DESCRIPTOR: Descriptor = Descriptor {
    name: "parry",
    summary: "Give up attacks for saves that block blows",
    family: TACTICS,
    does: "gives up attacks to parry",
    mind: Mind::Animal,
    round: Some(Round::Phased),
    is_declared: true,
    may_use,
};

numbers! {
    /// The numbers of `parry`.
    Numbers {
        save_bonus = 0, BONUS, "Added to the save with a weapon or bracers";
        size_margin = 2, SIZE, "A weapon of size 4 or more parries this much above its own size";
        small_size_margin = 1, SIZE, "A smaller weapon parries this much above its own size";
        bracers_size = 3, SIZE, "The size of bracers";
        shield_bonus = 2, BONUS, "Added to the save with a shield";
        small_shield = 6, SIZE, "The largest attack that a small shield parries unharmed";
        medium_shield = 8, SIZE, "The largest attack that a medium shield parries unharmed";
        large_shield = 10, SIZE, "The largest attack that a large shield parries unharmed";
        sacrifice_bonus = 0, BONUS, "Added to the save with a shield that will break";
        small_sacrifice = 12, SIZE, "The largest attack that a small shield parries by breaking";
        medium_sacrifice = 16, SIZE, "The largest attack that a medium shield parries by breaking";
        large_sacrifice = 20, SIZE, "The largest attack that a large shield parries by breaking";
    }
}

numbers! {
    /// The numbers of `parry_fumbles`.
    Fumbles {
        disarms_from = 20, 11..=21, "From this natural roll the parry disarms the attacker";
        drops_up_to = 1, 0..=10, "Up to this natural roll the parrying weapon falls";
    }
}

fn may_use(encounter: &Encounter, unit: UnitId) -> bool {
    let creature = encounter.creature(unit);
    let mut held = creature.attacks.iter().chain(&creature.spare);
    let has_guard =
        creature.shield.is_some() || creature.bracers || held.any(|it| !it.natural || it.is(Quality::Parries));
    encounter.has_attacks(unit) && has_guard
}

impl State<'_> {
    /// Visits what the target of an attack could parry it with, and the chance of each, whether or not it has
    /// a parry to spend.
    pub fn for_each_guard(&self, blow: Blow, mut visit: impl FnMut(Guard, f32)) {
        let (encounter, unit) = (self.encounter, blow.target);
        let (numbers, creature) = (encounter.tuning().parry, encounter.creature(unit));
        let size = encounter.arm(blow.attacker, blow.weapon).size;
        let stops = |own: i16| size <= own + if own >= 4 { numbers.size_margin } else { numbers.small_size_margin };
        let mut visit = |guard| visit(guard, d20_chance(self.parry_needs(unit, guard)));
        if let Some(shield) = creature.shield.filter(|_| self.has_shield(unit)) {
            let (unharmed, broken) = match shield {
                Shield::Small => (numbers.small_shield, numbers.small_sacrifice),
                Shield::Medium => (numbers.medium_shield, numbers.medium_sacrifice),
                Shield::Large => (numbers.large_shield, numbers.large_sacrifice),
            };
            if size <= unharmed {
                visit(Guard::Shield);
            } else if size <= broken {
                visit(Guard::Sacrifice);
            }
        }
        if blow.style == Style::Fired {
            return;
        }
        if creature.bracers && stops(numbers.bracers_size) {
            visit(Guard::Bracers);
        }
        for weapon in ones(self.weapons_of(unit, self.slots(unit))) {
            let arm = encounter.arm(unit, weapon);
            if arm.parries && stops(arm.size) {
                visit(Guard::Weapon(weapon));
            }
        }
    }

    fn parry_needs(&self, unit: UnitId, guard: Guard) -> i16 {
        let numbers = self.encounter.tuning().parry;
        self.save_needs(unit, Save::Death, Nature::PLAIN)
            - match guard {
                Guard::Shield => numbers.shield_bonus,
                Guard::Sacrifice => numbers.sacrifice_bonus,
                Guard::Weapon(_) | Guard::Bracers => numbers.save_bonus,
            }
    }

    /// The attacks that a unit can give up for parries.
    pub(crate) fn most_parries(&self, unit: UnitId) -> u8 {
        let armed = || self.routine(unit).any(|weapon| self.encounter.arm(unit, weapon).parries);
        let equipped = || self.has_shield(unit) || self.encounter.creature(unit).bracers || armed();
        if self.encounter.has(unit, Maneuver::Parry) && equipped() { self.slots(unit).count_ones() as u8 } else { 0 }
    }

    pub(crate) fn give_up_blows(&mut self, unit: UnitId, count: u8) {
        self.unit_mut(unit).spent =
            self.weakest_slots(unit).take(count.into()).fold(0, |spent, slot| spent | 1 << slot);
    }

    /// Asks the target whether it parries, and says whether it was asked.
    #[inline(always)]
    pub(crate) fn may_parry(&mut self, blow: Blow) -> bool {
        let may = matches!(self.plan(blow.target), Some(Plan::Parry(1..))) && self.reacts(blow.target);
        if may {
            self.ask(blow.target, Prompt::Parry(blow));
        }
        may
    }

    pub(crate) fn offer_parries(&self, blow: Blow, out: &mut Offers) {
        self.for_each_guard(blow, |guard, _| out.one(Action::Parry(guard)));
        out.one(Action::Done);
    }

    pub(crate) fn parry(&mut self, blow: Blow, guard: Guard) {
        let (unit, fumbles) = (blow.target, self.encounter.tuning().parry_fumbles);
        let Some(Plan::Parry(left)) = self.plan(unit) else { return };
        self.unit_mut(unit).plan = Some(Plan::Parry(left - 1));
        let needs = self.parry_needs(unit, guard);
        let roll = if self.encounter.setup().options.parry_fumbles {
            let needs = needs.clamp(fumbles.drops_up_to + 1, fumbles.disarms_from);
            self.d20(unit, Purpose::Parry, left.into(), needs)
                .cut_at(fumbles.drops_up_to + 1)
                .cut_at(fumbles.disarms_from)
        } else {
            self.d20(unit, Purpose::Parry, left.into(), needs)
        };
        self.request(roll, Then::Parry(blow, guard));
    }

    pub(crate) fn parry_rolled(&mut self, mut blow: Blow, guard: Guard, face: i16, blocked: bool, log: &mut Log) {
        if self.encounter.setup().options.parry_fumbles {
            let numbers = self.encounter.tuning().parry_fumbles;
            if face >= numbers.disarms_from && !blow.style.is_ranged() {
                self.drop_weapon(blow.attacker, blow.weapon, log);
            } else if let (true, Guard::Weapon(weapon)) = (face <= numbers.drops_up_to, guard) {
                self.drop_weapon(blow.target, weapon, log);
            }
        }
        if blocked && guard == Guard::Sacrifice {
            self.break_shield(blow.target, log);
        }
        if blow.style == Style::Group {
            blow.members -= u8::from(blocked);
            if blow.members == 0 { self.core.pending = UnitSet::NONE } else { self.meet(blow, log) }
        } else if !blocked {
            self.swing(blow, log);
        }
    }
}
