//! One attack, from its start to what follows a hit: dodge, parry, roll, damage, riders, push.

use super::Notes;
use crate::state::{Cause, Flags, Frame, Then};
use crate::{Blow, Dice, Purpose, Sink, State, Style, UnitSet};

/// A rider's deed is this much above the one before it, which no round's blows reach.
const RIDER_DEEDS: u8 = 64;

impl State<'_> {
    #[inline]
    pub(crate) fn attack(&mut self, mut blow: Blow, sink: &mut impl Sink) {
        let attacker = self.unit_mut(blow.attacker);
        blow.index = attacker.blows;
        attacker.blows += 1;
        if attacker.is(Flags::CHARGED) {
            attacker.flags -= Flags::CHARGED;
            self.set_marks(blow.attacker, UnitSet::NONE);
        }
        if !self.dodges(blow) {
            self.meet(blow, sink);
        }
    }

    /// The attack was not dodged.
    #[inline]
    pub(crate) fn meet(&mut self, blow: Blow, sink: &mut impl Sink) {
        if !self.may_parry(blow) {
            self.swing(blow, sink);
        }
    }

    /// The attack was not parried.
    #[inline]
    pub(crate) fn swing(&mut self, blow: Blow, sink: &mut impl Sink) {
        if blow.style == Style::Feint { self.feint(blow) } else { self.roll_to_hit(blow, sink) }
    }

    #[inline]
    pub(crate) fn roll_to_hit(&mut self, blow: Blow, sink: &mut impl Sink) {
        if self.is_sure(blow) {
            return self.hit(blow, sink);
        }
        let odds = self.odds(blow);
        let mut roll = self.d20(blow.attacker, Purpose::Attack, blow.index.into(), odds.face()).with_edge(odds.edge);
        if let Some(face) = self.critical_face(blow) {
            roll = roll.cut_at(face.max(odds.face()));
        }
        if blow.style == Style::Group {
            roll = roll.cut_at(self.encounter.tuning().beleaguer.fumble + 1);
        }
        if self.mastery_guard(blow.target).is_some() {
            self.unit_mut(blow.target).guarded += 1;
        }
        self.request(roll, Then::Attack(blow));
    }

    /// The face from which a hit does more.
    #[inline]
    pub(crate) fn critical_face(&self, blow: Blow) -> Option<i16> {
        if blow.is(Notes::FOOLED) {
            Some(self.encounter.tuning().feint.critical_from)
        } else {
            (!self.encounter.is_phased()).then_some(20)
        }
    }

    #[inline]
    pub(crate) fn attack_rolled(&mut self, blow: Blow, face: i16, hits: bool, sink: &mut impl Sink) {
        if blow.style == Style::Group && self.fumbles(blow, face) {
            return;
        }
        if hits {
            return self
                .hit(blow.noting(Notes::CRITICAL, self.critical_face(blow).is_some_and(|from| face >= from)), sink);
        }
        if blow.style == Style::Feint {
            self.unit_mut(blow.attacker).flags |= Flags::OPEN_NEXT;
        }
        self.may_slip(blow);
    }

    #[inline]
    fn hit(&mut self, blow: Blow, sink: &mut impl Sink) {
        self.disrupt(blow.target, sink);
        match blow.style {
            Style::Disarm => self.try_to_disarm(blow),
            Style::Group => self.roll_group_damage(blow, 0, 0),
            Style::Feint if !blow.is(Notes::FOOLED) => self.save_against_feint(blow),
            _ => self.roll_damage(blow),
        }
    }

    #[inline]
    pub(crate) fn roll_damage(&mut self, blow: Blow) {
        let dice = self.force(blow).dice.dice;
        let twice = blow.is(Notes::CRITICAL) && !self.encounter.is_phased();
        let dice = Dice::new(dice.count() << u8::from(twice), dice.sides(), 0);
        self.request(self.dice(blow.attacker, Purpose::Damage, blow.index.into(), dice), Then::Damage(blow));
    }

    #[inline]
    pub(crate) fn damage_rolled(&mut self, blow: Blow, rolled: i16, sink: &mut impl Sink) {
        let force = self.force(blow);
        let mut amount = rolled.saturating_mul(force.times).saturating_add(force.plus).max(1);
        if blow.is(Notes::SEEN_THROUGH) {
            amount = (i32::from(amount) * i32::from(self.encounter.tuning().feint.saved_percent) / 100).max(1) as i16;
        }
        self.wound(blow, if self.encounter.arm(blow.attacker, blow.weapon).harmless { 0 } else { amount }, sink);
    }

    #[inline]
    pub(crate) fn wound(&mut self, blow: Blow, amount: i16, sink: &mut impl Sink) {
        if !blow.is(Notes::FUMBLED) && self.has_aftermath(blow) {
            self.stack.push(Frame::Aftermath(blow, 0));
        }
        if self.bites(blow) {
            self.harm(blow.target, amount, blow.cause(), sink);
        }
    }

    #[inline]
    fn has_aftermath(&self, blow: Blow) -> bool {
        let arm = self.encounter.arm(blow.attacker, blow.weapon);
        blow.style == Style::Group || !arm.riders.is_empty() || arm.weapon.hug.is_some() || self.may_be_pushed(blow)
    }

    /// Steps 0 to 2 are the riders, 3 is a hug, and 4 a push.
    pub(crate) fn aftermath(&mut self, blow: Blow, step: u8, sink: &mut impl Sink) {
        const HUG: u8 = crate::setup::limits::RIDERS as u8;
        if !self.present().contains(blow.target) {
            return;
        }
        let bites = self.bites(blow);
        let rider = self.riders(blow).nth(step.into()).filter(|_| step < HUG && bites);
        if let Some(rider) = rider {
            self.stack.push(Frame::Aftermath(blow, step + 1));
            let cause = Cause { unit: blow.attacker, deed: blow.index + RIDER_DEEDS * (step + 1) };
            return self.deliver(rider, cause, blow.target, sink);
        }
        if step <= HUG
            && let Some(dice) = self.hug(blow).filter(|_| bites)
        {
            self.stack.push(Frame::Aftermath(blow, HUG + 1));
            return self.request(self.dice(blow.attacker, Purpose::Hug, blow.index.into(), dice), Then::Hug(blow));
        }
        self.may_advance(blow);
    }

    /// The riders of a hit. A group's are those of its strongest member's routine, each once.
    pub(crate) fn riders(&self, blow: Blow) -> impl Iterator<Item = crate::encounter::EffectId> {
        let (encounter, attacker) = (self.encounter, blow.attacker);
        let weapons =
            if blow.style == Style::Group { self.weapons_of(attacker, self.slots(attacker)) } else { 1 << blow.weapon };
        let all = move || {
            crate::ids::ones(weapons).flat_map(move |weapon| encounter.arm(attacker, weapon).riders.iter().copied())
        };
        let alike = move |a, b| encounter.working(a).effect == encounter.working(b).effect;
        all()
            .enumerate()
            .filter(move |&(at, rider)| !all().take(at).any(|earlier| alike(earlier, rider)))
            .map(|(_, rider)| rider)
    }

    /// Notes a hit by a hugging attack, and gives the hug's dice if it is the second on one target.
    fn hug(&mut self, blow: Blow) -> Option<Dice> {
        let hug_of = |weapon| self.encounter.weapon(blow.attacker, weapon).hug;
        if blow.style == Style::Group {
            return self.routine(blow.attacker).filter_map(hug_of).nth(1);
        }
        let dice = hug_of(blow.weapon)?;
        let hugging = &mut self.unit_mut(blow.attacker).hugging;
        let second = *hugging == blow.target.0 + 1;
        *hugging = if second { 0 } else { blow.target.0 + 1 };
        second.then_some(dice)
    }

    pub(crate) fn hug_rolled(&mut self, blow: Blow, rolled: i16, sink: &mut impl Sink) {
        let hug_of = |weapon| self.encounter.weapon(blow.attacker, weapon).hug;
        let dice = if blow.style == Style::Group {
            self.routine(blow.attacker).filter_map(hug_of).nth(1)
        } else {
            hug_of(blow.weapon)
        };
        self.harm(blow.target, (rolled + dice.map_or(0, Dice::plus)).max(1), blow.cause(), sink);
    }
}
