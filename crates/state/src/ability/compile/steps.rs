//! Turns steps into operations.

use beleaguer_input::names;
use beleaguer_rules::{
    Attack, Bonus, Condition, DamageKind, Formula, Operator, Save, Step, Test, TestRoll, Trigger, Who,
};

use super::Compiler;
use super::terms::both;
use crate::ability::Nature;
use crate::ability::program::{Gate, Op, Register, Rolling, Term, TermId};
use crate::encounter::Damage;
use crate::numbering::DiceKey;
use crate::setup::Entrance;
use crate::{Dice, Fate, Purpose, UnitId};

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
        if let Op::Jump(to)
        | Op::Unless(_, to)
        | Op::Test { fail: to, .. }
        | Op::Each { end: to, .. }
        | Op::Summon { end: to, .. }
        | Op::Offer { otherwise: to, .. } = &mut self.program.ops[jump]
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
                let outside = self.at.nature;
                self.at.nature = outside.with(filter.kinds.iter().copied());
                let test = self.filter(*on, filter);
                self.branch(test, then, &[]);
                return self.at.nature = outside;
            }
            Step::Each { camp, within, test, only_nearest, steps } => {
                let test = test.as_ref().map_or(Term::Number(1), |test| self.term(test));
                let test = self.keep(test);
                return self.repeat(
                    Op::Each { camp: *camp, squares: within / 5, test, only_nearest: *only_nearest, end: 0 },
                    steps,
                );
            }
            Step::Summon { creature, number, steps, .. } => return self.summon(creature, number, steps),
            Step::Instead { by, name, chosen, otherwise } => return self.instead(*by, name, chosen, otherwise),
            Step::Leave { on, is_dead } => Op::Leave(*on, if *is_dead { Fate::Dead } else { Fate::Fled }),
            Step::MaxHp { on, hp } => {
                self.note_max_hp(*on);
                Op::MaxHp { on: *on, hp: self.amount(hp) }
            }
            Step::Drain { on, score, amount } => {
                self.note_max_hp(*on);
                Op::Drain { on: *on, score: *score, amount: self.amount(amount) }
            }
            Step::Tally { on, name, value } => {
                Op::Tally { on: *on, tally: self.program.tally(name), value: self.amount(value) }
            }
            Step::Go { on, feet, way } => {
                self.out.reads.the_round = true;
                Op::Go { on: *on, feet: self.amount(feet), way: *way }
            }
            Step::Restore(name) => {
                let powers = &self.encounter.creature(self.unit).powers;
                let Some(power) = powers.iter().position(|power| names::same(&power.name, name)) else { return };
                Op::Restore(power as u8)
            }
            Step::Test(test) => return self.test(test),
            Step::Roll(dice) => self.roll(Some(*dice), Register::Rolled),
            Step::Harm { on, amount, kinds } => {
                Op::Harm { on: *on, nature: self.nature_of(amount, kinds), amount: self.amount(amount) }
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
            Step::End { on, name } => Op::Dispel(*on, self.encounter.charms.ended_as(name)),
            Step::Give { on, lasting } => {
                if let Some(rounds) = lasting.rounds.filter(|rounds| rounds.count() > 0) {
                    let roll = self.roll(Some(rounds), Register::Value);
                    self.emit(roll);
                }
                self.out.reads.the_round |= lasting.grip.is_some() || lasting.condition == Some(Condition::Charmed);
                let charm = self.encounter.charms.find(lasting).expect("every effect has been added");
                Op::Give { on: *on, charm, focus_dc: self.at.power_dc.unwrap_or_default() }
            }
            Step::Lose { on, gear } => Op::Lose(*on, *gear),
            Step::Push { on, feet } => {
                self.out.reads.the_round = true;
                Op::Push { on: *on, feet: self.amount(feet) }
            }
            Step::Attack(attack) => {
                let op = self.attack(attack);
                let blows = if attack.is_whole_routine { self.encounter.profile(self.unit).routine.len() } else { 1 };
                return (0..blows).for_each(|_| _ = self.emit(op));
            }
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

    /// Steps for each unit that an operation makes the other.
    fn repeat(&mut self, next: Op, steps: &[Step]) {
        // A roll in a loop is made many times for one deed.
        self.at.amount_key = None;
        self.at.test_keys.clear();
        let head = self.emit(next);
        self.steps(steps);
        self.emit(Op::Jump(head as u32));
        self.land(head);
    }

    fn summon(&mut self, creature: &str, number: &Formula, steps: &[Step]) {
        let encounter = self.encounter;
        let answers = |&unit: &UnitId| {
            encounter.side_of(unit) == encounter.side_of(self.unit)
                && matches!(&encounter.creature(unit).entrance, Entrance::Summoned(name) if names::same(name, creature))
        };
        self.program.pools.push(encounter.units().filter(answers).collect());
        self.program.renews = true;
        let number = self.amount(number);
        self.emit(Op::Call(number));
        self.repeat(Op::Summon { pool: self.program.pools.len() as u16 - 1, end: 0 }, steps);
    }

    fn instead(&mut self, by: Who, name: &str, chosen: &[Step], otherwise: &[Step]) {
        let maneuver = self.encounter.maneuver(name).expect("every choice has been given a place");
        let offer = self.emit(Op::Offer { by, maneuver, otherwise: 0 });
        self.steps(chosen);
        let over = self.emit(Op::Jump(0));
        self.land(offer);
        self.steps(otherwise);
        self.land(over);
    }

    fn test(&mut self, test: &Test) {
        // Damage is rolled before the save, so that a half is of the same roll.
        if let Some(amount) = leading_amount(&test.fail).filter(|_| self.at.prepared.is_none()) {
            self.at.prepared = Some(self.rolled(amount));
        }
        let whole = self.at.prepared.take();
        let nature = self.at.nature.with((test.roll == TestRoll::Save(Save::Spells)).then_some(DamageKind::Spell));
        let (dice, total) = match &test.roll {
            TestRoll::Save(save) => (D20, Term::Save(test.by, *save, nature)),
            TestRoll::Check(scores, dc) => {
                let modifiers = scores.iter().map(|&score| Term::Modifier(test.by, score));
                let best = modifiers.reduce(|best, next| both(Operator::Max, best, next)).unwrap_or(Term::Number(0));
                (
                    D20,
                    both(Operator::Minus, self.term(dc), both(Operator::Plus, best, Term::SaveBonus(test.by, nature))),
                )
            }
            TestRoll::Dice(dice, total) => {
                (*dice, both(Operator::Minus, self.term(total), Term::Number(dice.plus().into())))
            }
        };
        let needs = both(Operator::Minus, total, self.term(&test.bonus));
        let key = self.at.test_keys.pop();
        let hindered = test.hindered.as_ref().map_or(Term::Number(0), |hindered| self.term(hindered));
        let op = Op::Test {
            against: (!matches!(test.roll, TestRoll::Dice(..))).then(|| (nature, self.keep(hindered))),
            by: test.by,
            dice: self.dice(dice),
            needs: self.keep(needs),
            how: self.rolling(key, test.name.as_deref()),
            disrupts: self.at.power_dc.is_some() || matches!(test.roll, TestRoll::Save(_)),
            fail: 0,
        };
        let roll = self.emit(op);
        if let (Some(whole), Some(Step::Harm { on, kinds, amount }), true) = (&whole, test.fail.first(), test.halves) {
            let nature = self.nature_of(amount, kinds);
            let amount = self.keep(both(Operator::Over, whole.clone(), Term::Number(2)));
            self.emit(Op::Harm { on: *on, amount, nature });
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

    fn nature_of(&self, amount: &Formula, kinds: &[DamageKind]) -> Nature {
        let mut dice = 0;
        amount.visit(&mut |part| dice += if let Formula::Dice(rolled) = part { rolled.count() } else { 0 });
        Nature { dice: dice.min(u8::MAX.into()) as u8, ..self.at.nature }.with(kinds.iter().copied())
    }
}

fn leading_amount(steps: &[Step]) -> Option<&Formula> {
    match steps.first()? {
        Step::Harm { amount, .. } | Step::Heal { amount, .. } => Some(amount),
        _ => None,
    }
}
