//! `dodge`.

use beleaguer_rules::{Mind, Round};

use super::descriptor::{Descriptor, TACTICS};
use crate::ability::Nature;
use crate::action::Offers;
use crate::combat::d20_chance;
use crate::setup::Save;
use crate::setup::tuning::{BONUS, PERCENT, numbers};
use crate::state::{Flags, Then};
use crate::{Action, Blow, Dice, Direction, Log, Maneuver, Plan, Prompt, Purpose, State, Style, UnitId, UnitSet};

pub(super) const DESCRIPTOR: Descriptor = Descriptor {
    name: "dodge",
    summary: "Spend the round to leap clear of a much heavier foe",
    family: TACTICS,
    does: "gets ready to dodge",
    mind: Mind::Animal,
    round: Some(Round::Phased),
    is_declared: true,
    ..Descriptor::USUAL
};

numbers! {
    /// The numbers of `dodge`.
    Numbers {
        weight_percent = 200, PERCENT, "The foe weighs at least this share of the dodger";
        save_bonus = 0, BONUS, "Added to the save";
        leap_percent = 50, 0..=200, "The leap, as a share of its speed";
        picks_from = 20, 11..=21, "From this natural roll a successful dodger picks the direction";
        stumbles_up_to = 1, 0..=10, "Up to this natural roll it fails, and the attacker may move it";
    }
}

impl State<'_> {
    /// The chance that a unit's dodge comes off.
    pub fn dodge_chance(&self, unit: UnitId) -> f32 {
        d20_chance(self.dodge_needs(unit))
    }

    /// Whether a unit has declared a dodge, and has yet to roll it.
    pub fn is_dodging(&self, unit: UnitId) -> bool {
        matches!(self.plan(unit), Some(Plan::Dodge(_)))
            && !self.unit(unit).is(Flags::SPRUNG)
            && self.able().contains(unit)
    }

    fn dodge_needs(&self, unit: UnitId) -> i16 {
        let numbers = self.encounter.tuning().dodge;
        (self.save_needs(unit, Save::Death, Nature::PLAIN) - numbers.save_bonus).max(numbers.stumbles_up_to + 1)
    }

    pub(crate) fn offer_dodges(&self, unit: UnitId, out: &mut Offers) {
        if !self.encounter.has(unit, Maneuver::Dodge) {
            return;
        }
        let percent = self.encounter.tuning().dodge.weight_percent;
        let heavy = match self.encounter.casts.mounts.is_empty() {
            true => self.encounter.profile(unit).heavier & self.present(),
            false => (self.encounter.foes(unit) & self.present()).filter(|foe| self.outweighs(foe, unit, percent)),
        };
        if !heavy.is_empty() && self.is_nimble(unit) && self.has_a_safe_step(unit) {
            out.each(heavy, |foe| Action::plan(Plan::Dodge(foe)));
        }
    }

    #[inline]
    pub(crate) fn has_evaded(&self, blow: Blow) -> bool {
        self.unit(blow.target).is(Flags::EVADED) && self.plan(blow.target) == Some(Plan::Dodge(blow.attacker))
    }

    /// Lets the target dodge an attack, and says whether the attack now waits on that or is evaded.
    #[inline(always)]
    pub(crate) fn dodges(&mut self, blow: Blow) -> bool {
        matches!(self.plan(blow.target), Some(Plan::Dodge(foe)) if foe == blow.attacker) && self.spring(blow)
    }

    #[inline(never)]
    fn spring(&mut self, blow: Blow) -> bool {
        let unit = blow.target;
        if !self.is_dodging(unit) {
            return self.has_evaded(blow);
        }
        self.unit_mut(unit).flags |= Flags::SPRUNG;
        let numbers = self.encounter.tuning().dodge;
        let roll = self.d20(unit, Purpose::Dodge, 0, self.dodge_needs(unit));
        self.request(roll.cut_at(numbers.stumbles_up_to + 1).cut_at(numbers.picks_from), Then::Dodge(blow));
        true
    }

    pub(crate) fn dodge_rolled(&mut self, blow: Blow, face: i16, saved: bool, log: &mut Log) {
        let (unit, foe, numbers) = (blow.target, blow.attacker, self.encounter.tuning().dodge);
        if !saved {
            if face <= numbers.stumbles_up_to && !blow.style.is_ranged() {
                self.unit_mut(unit).flags |= Flags::STUMBLED;
                self.core.stumble = true;
            }
            return self.meet(blow, log);
        }
        self.unit_mut(unit).flags |= Flags::EVADED;
        if blow.style == Style::Group {
            self.core.pending = UnitSet::NONE;
        }
        match self.leaps(unit, foe).count() as u16 {
            0 => {}
            _ if face >= numbers.picks_from => self.ask(unit, Prompt::Leap(foe)),
            ways => self.request(self.dice(unit, Purpose::Leap, 0, Dice::new(1, ways, 0)), Then::Leap(foe)),
        }
    }

    /// The open directions that do not close on the foe.
    pub(crate) fn leaps(&self, unit: UnitId, foe: UnitId) -> impl Iterator<Item = Direction> {
        let (me, foe, nimble) = (self.footprint(unit), self.footprint(foe), self.is_nimble(unit));
        let away = move |way| me.moved_to(me.at.step(way)).distance(foe) >= me.distance(foe);
        Direction::all().filter(move |&way| nimble && self.is_safe_step(unit, way) && away(way))
    }

    pub(crate) fn leap_rolled(&mut self, unit: UnitId, foe: UnitId, lot: i16, log: &mut Log) {
        let way = self.leaps(unit, foe).nth(lot as usize - 1);
        way.into_iter().for_each(|way| self.leap(unit, way, log));
    }

    pub(crate) fn leap(&mut self, unit: UnitId, way: Direction, log: &mut Log) {
        let squares = u32::from(self.speed(unit)) * self.encounter.tuning().dodge.leap_percent as u32 / 100;
        for _ in 0..squares {
            if self.present().contains(unit) && self.is_safe_step(unit, way) {
                self.force_step(unit, way, log);
            }
        }
    }

    /// Once an attacker has finished, lets it move a dodger that rolled a natural 1.
    pub(crate) fn shove_next_stumbler(&mut self) {
        let Some(unit) = self.present().iter().find(|&unit| self.unit(unit).is(Flags::STUMBLED)) else {
            self.core.stumble = false;
            return;
        };
        self.unit_mut(unit).flags -= Flags::STUMBLED;
        if let Some(Plan::Dodge(foe)) = self.plan(unit)
            && self.acts(foe)
            && self.unit(unit).dangling.is_none()
        {
            self.ask(foe, Prompt::Shove(unit));
        }
    }

    pub(crate) fn offer_shoves(&self, dodger: UnitId, out: &mut Offers) {
        Direction::all().filter(|&way| self.is_safe_step(dodger, way)).for_each(|way| out.one(Action::Step(way)));
        out.one(Action::Done);
    }
}
