//! One attack, from its start to what follows a hit: dodge, parry, roll, damage, push. Between those, abilities have
//! their moments, and `ability::moments` leads on from each.

use beleaguer_rules::{Ending, Trigger};

use super::Notes;
use crate::state::{Flags, Frame, Then};
use crate::{Blow, Dice, Event, Log, Purpose, State, Style, UnitSet};

impl State<'_> {
    /// Starts an attack that counts among the unit's own.
    #[inline(always)]
    pub(crate) fn attack(&mut self, mut blow: Blow, log: &mut Log) {
        let attacker = self.unit_mut(blow.attacker);
        blow.index = attacker.blows.into();
        attacker.blows += 1;
        self.launch(blow, log);
    }

    /// Starts an attack that has its index.
    #[inline(always)]
    pub(crate) fn launch(&mut self, blow: Blow, log: &mut Log) {
        let attacker = self.unit_mut(blow.attacker);
        if attacker.is(Flags::CHARGED) {
            attacker.flags -= Flags::CHARGED;
            self.set_marks(blow.attacker, UnitSet::NONE);
        }
        self.let_go(blow.attacker, Ending::GiverAttacks, log);
        let lapsing = self.unit(blow.attacker).charms & self.encounter.charms.ended_by(Ending::Attacks);
        if lapsing != 0 {
            self.stack.push(Frame::Lapse(blow.attacker, lapsing));
        }
        if !self.tell_allies_of_attack(blow) {
            self.close_on(blow, log);
        }
    }

    /// No ally has stepped in.
    #[inline(always)]
    pub(crate) fn close_on(&mut self, blow: Blow, log: &mut Log) {
        if !self.dodges(blow) {
            self.meet(blow, log);
        }
    }

    /// The attack was not dodged.
    #[inline(always)]
    pub(crate) fn meet(&mut self, blow: Blow, log: &mut Log) {
        if !self.may_parry(blow) {
            self.swing(blow, log);
        }
    }

    /// The attack was not parried.
    #[inline(always)]
    pub(crate) fn swing(&mut self, blow: Blow, log: &mut Log) {
        if !self.tell_both(blow, Trigger::Attacks, Trigger::IsAttacked) {
            self.roll_to_hit(blow, log);
        }
    }

    #[inline(never)]
    pub(crate) fn roll_to_hit(&mut self, blow: Blow, log: &mut Log) {
        let odds = self.odds(blow);
        if odds.is_sure {
            return self.hit(blow, log);
        }
        let mut roll =
            self.d20(blow.attacker, Purpose::Attack, blow.cause().own_index(), odds.face()).with_edge(odds.edge);
        for face in crate::ids::ones(self.telling_faces(blow)) {
            roll = roll.cut_at(face.into());
        }
        if blow.style == Style::Group {
            roll = roll.cut_at(self.encounter.tuning().beleaguer.fumble + 1);
        }
        if self.mastery_guard(blow.target).is_some() {
            self.unit_mut(blow.target).guarded += 1;
        }
        self.request(roll, Then::Attack(blow));
    }

    /// A bit for each face of the d20 that means more than the one below it, apart from hitting.
    #[inline(always)]
    pub(crate) fn telling_faces(&self, blow: Blow) -> u32 {
        u32::from(self.encounter.rule_set().critical_hits) << 20 | self.faces_read(blow)
    }

    /// The attack, once its d20 has shown this.
    #[inline(always)]
    pub(crate) fn showing(&self, blow: Blow, face: i16) -> Blow {
        let read = self.faces_read(blow);
        let natural = if read == 0 { blow.natural } else { (read & ((2 << face) - 1)).ilog2() as u8 };
        Blow { natural, ..blow }.noting(Notes::CRITICAL, face == 20 && self.encounter.rule_set().critical_hits)
    }

    #[inline(always)]
    pub(crate) fn attack_rolled(&mut self, blow: Blow, face: i16, hits: bool, log: &mut Log) {
        if blow.style == Style::Group && self.fumbles(blow, face) {
            return;
        }
        let blow = self.showing(blow, face);
        if hits {
            self.hit(blow, log);
        } else if !self.tell_both(blow, Trigger::Misses, Trigger::IsMissed) {
            self.may_slip(blow);
        }
    }

    #[inline(never)]
    fn hit(&mut self, blow: Blow, log: &mut Log) {
        if blow.style == Style::Group {
            self.core.pending = UnitSet::NONE;
        }
        // A hit that an ability can yet undo spoils no spell until it lands.
        if !self.may_be_undone(blow) {
            self.disrupt(blow.target, log);
        }
        if !self.tell_both(blow, Trigger::Hits, Trigger::IsHit) {
            self.roll_damage(blow, log);
        }
    }

    #[inline(always)]
    pub(crate) fn roll_damage(&mut self, blow: Blow, log: &mut Log) {
        if blow.style == Style::Group {
            return self.roll_group_damage(blow, 0, 0);
        }
        let force = self.force(blow);
        if force.is_harmless {
            return self.disrupt(blow.target, log);
        }
        let dice = force.dice.dice;
        let count = if dice.count() == 0 { 0 } else { dice.count() + force.extra };
        let dice = Dice::new(count << u8::from(blow.is(Notes::CRITICAL)), dice.sides(), 0);
        self.request(self.dice(blow.attacker, Purpose::Damage, blow.cause().own_index(), dice), Then::Damage(blow));
    }

    #[inline(never)]
    pub(crate) fn damage_rolled(&mut self, blow: Blow, rolled: i16, log: &mut Log) {
        let does_none = self.encounter.arm(blow.attacker, blow.weapon).harmless;
        self.wound(blow, if does_none { 0 } else { self.force(blow).amount(rolled) }, log);
    }

    #[inline(always)]
    pub(crate) fn wound(&mut self, blow: Blow, amount: i16, log: &mut Log) {
        if !self.bites(blow) {
            log.event(Event::Unharmed(blow.target));
            self.expect_aftermath(blow, 0, log);
        } else if self.encounter.program.hears_harm {
            self.tell_of_blow(blow, Trigger::DealsDamage, amount);
        } else {
            self.expect_aftermath(blow, amount, log);
            self.harm(blow.target, amount, blow.cause(), log);
        }
    }

    /// The hit can no longer be undone.
    #[inline(always)]
    pub(crate) fn expect_aftermath(&mut self, blow: Blow, amount: i16, log: &mut Log) {
        if blow.is(Notes::FUMBLED) {
            return;
        }
        self.disrupt(blow.target, log);
        if self.listens(blow.attacker, Trigger::Wounds, Some(blow)) || self.may_be_pushed(blow) {
            self.stack.push(Frame::Aftermath(blow, amount));
        }
    }

    pub(crate) fn aftermath(&mut self, blow: Blow, amount: i16) {
        if self.listens(blow.attacker, Trigger::Wounds, Some(blow)) && self.bites(blow) {
            self.tell_of_blow(blow, Trigger::Wounds, amount);
        } else if self.present().contains(blow.target) {
            self.may_advance(blow);
        }
    }

    /// Whether both are still on the board, and an ability has not moved them apart.
    #[inline]
    pub(crate) fn still_meet(&self, blow: Blow) -> bool {
        let reach = || self.encounter.arm(blow.attacker, blow.weapon).reach.max(self.reach(blow.attacker));
        self.present().contains(blow.attacker)
            && self.present().contains(blow.target)
            && (blow.style.is_ranged() || self.distance(blow.attacker, blow.target) <= reach())
    }
}
