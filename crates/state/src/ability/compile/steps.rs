//! Turns steps into operations.

use beleaguer_rules::{Attack, Bonus, DamageKind, Formula, Operator, Step, Test, TestRoll, Trigger, Who};

use super::Compiler;
use super::terms::both;
use crate::ability::program::{Gate, Op, Register, Rolling, Term, TermId};
use crate::encounter::{Damage, kinds_mask};
use crate::numbering::DiceKey;
use crate::{Dice, Purpose};

const D20: Dice = Dice::new(1, 20, 0);

impl Compiler<'_> {
    /// Adds steps and their end, and gives the place of the first.
    pub(super) fn block(&mut self, steps: &[Step]) -> u32 {
        let start = self.here();
        self.steps(steps);
        self.emit(Op::End);
        start
    }

    fn here(&self) -> u32 {
        self.program.ops.len() as u32
    }

    fn emit(&mut self, op: Op) -> usize {
        self.program.ops.push(op);
        self.program.ops.len() - 1
    }

    /// Makes a jump that has been emitted lead here.
    fn land(&mut self, jump: usize) {
        let here = self.here();
        if let Op::Jump(to) | Op::Unless(_, to) | Op::Test { fail: to, .. } | Op::Each { end: to, .. } =
            &mut self.program.ops[jump]
        {
            *to = here;
        }
    }

    pub(super) fn keep(&mut self, term: Term) -> TermId {
        self.program.terms.push(term);
        TermId(self.program.terms.len() as u32 - 1)
    }

    fn steps(&mut self, steps: &[Step]) {
        steps.iter().for_each(|step| self.step(step));
    }

    fn step(&mut self, step: &Step) {
        let op = match step {
            Step::If { test, then, otherwise } => {
                let test = self.term(test);
                return self.branch(test, then, otherwise);
            }
            Step::Only { on, filter, then } => {
                let test = self.filter(*on, filter);
                return self.branch(test, then, &[]);
            }
            Step::Each { camp, within, test, steps } => return self.each(*camp, *within, test.as_ref(), steps),
            Step::Test(test) => return self.test(test),
            Step::Roll(dice) => self.roll(Some(*dice), Register::Rolled),
            Step::Harm { on, amount, kinds } => {
                Op::Harm { on: *on, amount: self.amount(amount), kinds: self.kinds(kinds) }
            }
            Step::Kill { on } => Op::Kill(*on),
            Step::Heal { on, amount } => {
                self.note_max_hp(*on);
                Op::Heal { on: *on, amount: self.amount(amount) }
            }
            Step::SetHp { on, hp } => {
                self.note_max_hp(*on);
                let op = Op::SetHp { on: *on, hp: self.amount(hp) };
                if *on != Who::Me || self.at.trigger != Some(Trigger::WouldFall) {
                    op
                } else {
                    self.emit(op);
                    Op::Cancel
                }
            }
            Step::Cure { on, condition } => Op::Cure(*on, *condition),
            Step::End { on, name } => Op::Dispel(*on, self.encounter.charms.named(name)),
            Step::Give { on, lasting } => {
                if let Some(rounds) = lasting.rounds.filter(|rounds| rounds.count() > 0) {
                    let roll = self.roll(Some(rounds), Register::Value);
                    self.emit(roll);
                }
                let charm = self.encounter.charms.find(lasting).expect("every effect has been added");
                Op::Give { on: *on, charm, focus_dc: self.at.power_dc.unwrap_or_default() }
            }
            Step::Lose { on, gear } => Op::Lose(*on, *gear),
            Step::Push { on, feet } => {
                self.out.reads.the_round = true;
                Op::Push { on: *on, feet: self.amount(feet) }
            }
            Step::Attack(attack) => self.attack(attack),
            Step::Modify(bonus) => Op::Note(self.marked(bonus)),
            Step::Amount(amount) => Op::Amount(self.amount(amount)),
            Step::Note(name) => Op::Note(self.note(Some(name))),
            Step::Intercept => {
                self.out.reads.the_round = true;
                Op::Intercept
            }
            Step::Cancel => Op::Cancel,
        };
        self.emit(op);
    }

    fn branch(&mut self, test: Term, then: &[Step], otherwise: &[Step]) {
        if let Term::Number(holds) = test {
            return self.steps(if holds != 0 { then } else { otherwise });
        }
        let test = self.keep(test);
        let skip = self.emit(Op::Unless(test, 0));
        self.steps(then);
        let over = self.emit(Op::Jump(0));
        self.land(skip);
        self.steps(otherwise);
        self.land(over);
    }

    fn each(&mut self, camp: beleaguer_rules::Camp, feet: u16, test: Option<&Formula>, steps: &[Step]) {
        // A roll in a loop is made many times for one deed.
        self.at.amount_key = None;
        self.at.test_keys.clear();
        let test = test.map_or(Term::Number(1), |test| self.term(test));
        let test = self.keep(test);
        let head = self.emit(Op::Each { camp, squares: feet / 5, test, end: 0 });
        self.steps(steps);
        self.emit(Op::Jump(head as u32));
        self.land(head);
    }

    fn test(&mut self, test: &Test) {
        // Damage is rolled before the save, so that a half is of the same roll.
        if let Some(amount) = leading_amount(&test.fail).filter(|_| self.at.prepared.is_none()) {
            self.at.prepared = Some(self.rolled(amount));
        }
        let whole = self.at.prepared.take();
        let (dice, total) = match &test.roll {
            TestRoll::Save(save) => (D20, Term::Save(test.by, *save)),
            TestRoll::Check(scores, dc) => {
                let modifiers = scores.iter().map(|&score| Term::Modifier(test.by, score));
                let best = modifiers.reduce(|best, next| both(Operator::Max, best, next)).unwrap_or(Term::Number(0));
                (D20, both(Operator::Minus, self.term(dc), both(Operator::Plus, best, Term::SaveBonus(test.by))))
            }
            TestRoll::Dice(dice, total) => {
                (*dice, both(Operator::Minus, self.term(total), Term::Number(dice.plus().into())))
            }
        };
        let needs = both(Operator::Minus, total, self.term(&test.bonus));
        let key = self.at.test_keys.pop();
        let op = Op::Test {
            by: test.by,
            dice: self.dice(dice),
            needs: self.keep(needs),
            how: self.rolling(key, test.name.as_deref()),
            disrupts: self.at.power_dc.is_some() || matches!(test.roll, TestRoll::Save(_)),
            fail: 0,
        };
        let roll = self.emit(op);
        if let (Some(whole), Some(Step::Harm { on, kinds, .. }), true) = (&whole, test.fail.first(), test.halves) {
            let amount = self.keep(both(Operator::Over, whole.clone(), Term::Number(2)));
            self.emit(Op::Harm { on: *on, amount, kinds: self.kinds(kinds) });
        }
        self.steps(&test.pass);
        let over = self.emit(Op::Jump(0));
        self.land(roll);
        self.at.prepared = whole;
        self.steps(&test.fail);
        self.land(over);
    }

    fn attack(&mut self, attack: &Attack) -> Op {
        self.out.reads.the_round = true;
        self.out.repeats_shots |= attack.using.is_none() && !attack.spends;
        self.program.renews = true;
        let using = attack.using.as_ref().map(|using| self.term(using));
        // The attack is made under no maneuver, so only a declaration still holds during it.
        let gate = self.at.source.gate;
        if !self.out.stances.iter().chain(&self.out.plans).any(|it| gate == Gate::of(Some(it.maneuver))) {
            self.at.source.gate = Gate::of(None);
        }
        let mark = if attack.bonus.is_empty() { 0 } else { self.marked(&attack.bonus) };
        self.at.source.gate = gate;
        Op::Attack { quarry: attack.quarry, using: using.map(|using| self.keep(using)), spends: attack.spends, mark }
    }

    /// Adds a bonus for the attacks that have a new note, and gives that note.
    fn marked(&mut self, bonus: &Bonus) -> u16 {
        let mark = self.note(None);
        let weapon = self.at.source.weapon.take();
        self.modifiers(bonus, Some(Term::Note(mark)));
        self.at.source.weapon = weapon;
        mark
    }

    /// Rolls, once for all of a power's targets, the amount that its steps start with.
    pub(super) fn share_amount(&mut self, first: Option<&Step>) {
        let amount = match first {
            Some(Step::Test(test)) => leading_amount(&test.fail),
            _ => first.and_then(|first| leading_amount(std::slice::from_ref(first))),
        };
        let Some(amount) = amount else { return };
        let mut term = self.rolled(amount);
        // The user may be among the targets, so its own figures are read before any is reached.
        if matches!(term, Term::Property(Who::Me, _)) {
            let own = self.keep(term);
            self.emit(Op::Keep(own));
            term = Term::Register(Register::Value);
        }
        self.at.prepared = Some(term);
    }

    fn amount(&mut self, amount: &Formula) -> TermId {
        let term = self.at.prepared.take().unwrap_or_else(|| self.rolled(amount));
        self.keep(term)
    }

    /// Emits a formula's roll, if it has one.
    fn rolled(&mut self, amount: &Formula) -> Term {
        let mut rolls = Vec::new();
        amount.visit(&mut |part| match part {
            Formula::Dice(dice) => rolls.push(Some(*dice)),
            Formula::WeaponDice => rolls.push(None),
            _ => {}
        });
        for dice in rolls {
            let roll = self.roll(dice, Register::Value);
            self.emit(roll);
        }
        self.term(amount)
    }

    fn roll(&mut self, dice: Option<Dice>, into: Register) -> Op {
        let key = self.at.amount_key.take();
        Op::Roll { dice: dice.map(|dice| self.dice(dice)), into, how: self.rolling(key, None) }
    }

    fn rolling(&mut self, key: Option<(Purpose, DiceKey)>, name: Option<&str>) -> Rolling {
        self.program.renews |= key.is_none();
        let (purpose, key) = key.unwrap_or((Purpose::Ability, DiceKey::SERIAL));
        Rolling { purpose, label: name.map_or(self.at.source.label, |name| self.program.label(name)), key }
    }

    fn dice(&mut self, dice: Dice) -> u32 {
        let known = self.program.dice.iter().position(|known| known.dice == dice);
        known.unwrap_or_else(|| {
            self.program.dice.push(Damage::new(dice));
            self.program.dice.len() - 1
        }) as u32
    }

    /// All that a power does is magic.
    fn kinds(&self, kinds: &[DamageKind]) -> u16 {
        kinds_mask(kinds.iter().copied().chain(self.at.power_dc.map(|_| DamageKind::Magic)))
    }
}

fn leading_amount(steps: &[Step]) -> Option<&Formula> {
    match steps.first()? {
        Step::Harm { amount, .. } | Step::Heal { amount, .. } => Some(amount),
        _ => None,
    }
}
