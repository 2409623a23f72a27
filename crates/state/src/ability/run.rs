//! The frame that plays abilities: which hook comes next, and what each operation does.

use beleaguer_rules::{Choice, Trigger};

use super::program::{Deed, Hook, Op, Register, Rolling, TermId};
use super::{Nature, Scope};
use crate::combat::Notes;
use crate::dice::Edge;
use crate::numbering::Keying;
use crate::state::{Cause, Flags, Frame, Health, Then};
use crate::{Blow, Dice, Event, Log, Maneuver, Prompt, Roll, State, Style, UnitId};

/// A rider's deed is this much above the one before it, which no round's blows reach.
const RIDER_DEEDS: u16 = 64;

/// Abilities in play: one unit's hooks for a moment, or else one list of steps.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) struct Run {
    pub trigger: Option<Trigger>,
    pub scope: Scope,
    /// That of the damage, at a moment of harm.
    pub(super) cause: Cause,
    /// The hooks that have been looked at.
    pub(super) hooks: u16,
    /// The next operation, or 0 between hooks.
    pub(super) next: u32,
    /// The deed that the rolls of these steps follow from, while that keeps their keys apart.
    pub(super) deed: Option<u16>,
    pub(super) riders: u8,
    pub(super) has_harmed: bool,
    /// The other of the moment, while steps have another.
    pub(super) outer: Option<UnitId>,
    pub is_looping: bool,
    /// The hook starts with an attack, and costs nothing unless that is made.
    pub(super) is_unpaid: bool,
    pub(super) is_cancelled: bool,
}

impl Run {
    pub(crate) fn of_steps(scope: Scope, start: u32, deed: Option<u16>) -> Self {
        Self {
            trigger: None,
            scope,
            cause: Cause { unit: scope.me, deed: 0 },
            hooks: 0,
            next: start,
            deed,
            riders: 0,
            has_harmed: false,
            outer: scope.other,
            is_looping: false,
            is_unpaid: false,
            is_cancelled: false,
        }
    }

    #[inline]
    pub(super) fn at(trigger: Trigger, scope: Scope) -> Self {
        Self { trigger: Some(trigger), ..Self::of_steps(scope, 0, None) }
    }

    #[inline]
    pub(super) fn in_blow(trigger: Trigger, blow: Blow, amount: i16) -> Self {
        let me = if trigger.is_own_attack() { blow.attacker } else { blow.target };
        let mut scope = Scope { amount, ..Scope::in_blow(me, blow) };
        // A group's fumble can fall on its strongest member.
        scope.other = Some(if trigger.is_own_attack() { blow.target } else { blow.attacker });
        Self { cause: blow.cause(), ..Self::at(trigger, scope) }
    }

    /// The same steps, for one target of a power.
    pub(crate) fn on(self, target: UnitId) -> Self {
        Self { scope: Scope { other: Some(target), ..self.scope }, outer: Some(target), ..self }
    }

    /// The next moment of the same attack or damage.
    pub(super) fn anew(self, trigger: Trigger, me: UnitId, other: Option<UnitId>) -> Self {
        Self { cause: self.cause, ..Self::at(trigger, Scope { me, other, ..self.scope }) }
    }

    /// Forgets all that was one hook's own.
    pub(super) fn end_steps(&mut self) {
        self.next = 0;
        self.deed = None;
        self.is_unpaid = false;
        self.has_harmed = false;
        self.scope = Scope { other: self.outer, charm: None, rolled: 0, value: 0, ..self.scope };
    }
}

impl<'e> State<'e> {
    pub(crate) fn run_on(&mut self, mut run: Run, log: &mut Log) {
        loop {
            if run.next != 0 {
                if !self.operate(&mut run, log) {
                    return;
                }
                continue;
            }
            let Some(hook) = self.next_hook(&mut run) else { return self.after(run, log) };
            if hook.counts_hits {
                self.count_hit(&mut run);
            }
            if !self.enter_hook(hook, &mut run) {
                continue;
            }
            if let Op::Attack { .. } = self.encounter.program.op(hook.start) {
                run.is_unpaid = true;
            } else if let Some(maneuver) = hook.maneuver.filter(|_| hook.choice != Choice::Automatic) {
                self.stack.push(Frame::Run(run));
                return self.ask(run.scope.me, Prompt::React(maneuver));
            } else {
                self.pay_for_hook(&run, log);
            }
        }
    }

    /// The next hook that is in force, if the moment still stands.
    pub(super) fn next_hook(&self, run: &mut Run) -> Option<&'e Hook> {
        let trigger = run.trigger?;
        let me = run.scope.me;
        let stands = match trigger {
            Trigger::WouldFall => self.is_lethal(&run.scope),
            Trigger::Wounds => run.scope.other.is_some_and(|target| self.present().contains(target)),
            Trigger::Fells => run.scope.other != Some(me),
            _ => true,
        };
        // Of its strongest member's abilities, a group's roll has only those that ride on a hit.
        let is_group = run.scope.blow.is_some_and(|blow| blow.style == Style::Group);
        let is_barred = is_group && trigger.is_own_attack() && trigger != Trigger::Wounds;
        if !stands || is_barred || run.is_cancelled || self.unit(me).health != Health::Up {
            return None;
        }
        let gate = self.gate(me, run.scope.blow);
        let hooks = &self.encounter.profile(me).abilities.hooks[trigger as usize][run.hooks.into()..];
        let found =
            hooks.iter().position(|it| it.source.gate.meets(gate) && self.is_wielded(&it.source, &run.scope))?;
        run.hooks += found as u16 + 1;
        Some(&hooks[found])
    }

    /// The hook whose steps are being run.
    pub(super) fn hook_of(&self, run: &Run) -> Option<&'e Hook> {
        self.encounter.profile(run.scope.me).abilities.hooks[run.trigger? as usize]
            .get(usize::from(run.hooks).checked_sub(1)?)
    }

    /// Starts a hook's steps, if it applies, and says whether it does.
    pub(super) fn enter_hook(&self, hook: &Hook, run: &mut Run) -> bool {
        let me = run.scope.me;
        let index = run.scope.blow.map_or(0, |blow| blow.index);
        run.riders += u8::from(hook.deed == Deed::Rider);
        run.deed = match hook.deed {
            Deed::Serial => None,
            Deed::Blow => Some(index),
            Deed::Rider => Some(index)
                .filter(|&it| it < RIDER_DEEDS && run.riders < 4)
                .map(|it| it + RIDER_DEEDS * u16::from(run.riders)),
        };
        run.scope.charm = hook.source.charm();
        if let (None, Some(charm)) = (run.scope.other, run.scope.charm) {
            run.scope.other = self.givers(me, charm).first();
        }
        let may_choose = match hook.choice {
            Choice::Automatic => true,
            Choice::Option => self.acts(me) && self.able().contains(self.encounter.rider_of(me)),
            Choice::Reaction => self.reacts(me) && !self.unit(me).is(Flags::REACTED),
        };
        if may_choose
            && self.has_use(me, hook.counter)
            && self.passes(&hook.source.test, &run.scope)
            && !self.is_idle(hook.start, &run.scope)
        {
            run.next = hook.start;
        } else {
            run.end_steps();
        }
        run.next != 0
    }

    /// Whether steps would plainly do nothing, so that no use need be spent and nobody asked.
    pub(super) fn is_idle(&self, start: u32, scope: &Scope) -> bool {
        let program = &self.encounter.program;
        match program.op(start) {
            Op::Heal { on, .. } if matches!(program.op(start + 1), Op::End) => {
                scope.unit(on).is_none_or(|unit| self.hp(unit) >= self.max_hp(unit))
            }
            Op::Call(_) => self.has_nobody_to_summon(start + 1),
            Op::Intercept => scope.blow.is_none_or(|blow| !self.can_be_met(Blow { target: scope.me, ..blow })),
            _ => false,
        }
    }

    /// Whether all the steps are for each of some units, and there are none.
    fn finds_nobody(&self, start: u32, scope: &Scope) -> bool {
        let program = &self.encounter.program;
        let Op::Each { camp, squares, test, end, .. } = program.op(start) else { return false };
        let is_apt = |unit| self.holds_of(unit, test, scope);
        matches!(program.op(end), Op::End) && !self.around(scope.me, camp, squares).iter().any(is_apt)
    }

    /// Whether a test passes with a unit as the other.
    #[inline(always)]
    fn holds_of(&self, unit: UnitId, test: TermId, scope: &Scope) -> bool {
        self.figure(test, &Scope { other: Some(unit), ..*scope }) != 0
    }

    fn has_nobody_to_summon(&self, at: u32) -> bool {
        let program = &self.encounter.program;
        matches!(program.op(at), Op::Summon { pool, .. } if (program.pools[usize::from(pool)] - self.present()).is_empty())
    }

    /// Whether an attack could reach its target.
    fn can_be_met(&self, blow: Blow) -> bool {
        let (from, to) = (self.footprint(blow.attacker), self.footprint(blow.target));
        self.still_meet(blow) && self.encounter.grid.walls.in_sight(from, to)
    }

    /// Works out, once for each hit, whether it is the second on its target.
    fn count_hit(&mut self, run: &mut Run) {
        let Some(blow) = run.scope.blow.filter(|blow| !blow.is(Notes::COUNTED)) else { return };
        let is_second = self.is_second_hit(blow);
        if blow.style != Style::Group {
            self.unit_mut(blow.attacker).first_hit = if is_second { 0 } else { blow.target.0 + 1 };
        }
        run.scope.blow = Some(blow.noting(Notes::COUNTED, true).noting(Notes::SECOND_HIT, is_second));
    }

    pub(super) fn is_second_hit(&self, blow: Blow) -> bool {
        if blow.style != Style::Group {
            return self.unit(blow.attacker).first_hit == blow.target.0 + 1;
        }
        let hooks = &self.encounter.profile(blow.attacker).abilities.hooks[Trigger::Wounds as usize];
        let counts =
            |&weapon: &u8| hooks.iter().any(|it| it.counts_hits && it.source.weapon.is_none_or(|own| own == weapon));
        self.routine(blow.attacker).filter(counts).count() > 1
    }

    pub(super) fn pay_for_hook(&mut self, run: &Run, log: &mut Log) {
        let Some(hook) = self.hook_of(run) else { return };
        let unit = run.scope.me;
        self.spend(unit, hook.counter);
        if hook.choice == Choice::Reaction {
            self.unit_mut(unit).flags |= Flags::REACTED;
        }
        if log.is_kept() && hook.is_announced && !self.finds_nobody(hook.start, &run.scope) {
            log.event(Event::Triggered { unit, ability: hook.source.label });
        }
    }

    /// Takes or leaves the option that the run below has asked about.
    pub(crate) fn answer_option(&mut self, is_taken: bool) {
        let mut run = self.take_run();
        match (self.offer_in(&run), is_taken) {
            (Some(_), true) => {}
            (Some(otherwise), false) => run.next = otherwise,
            (None, true) => self.pay_for_hook(&run, &mut Log::none()),
            (None, false) => run.end_steps(),
        }
        self.stack.push(Frame::Run(run));
    }

    /// If it is a step that has asked, and no hook: where the run goes on if the unit declines.
    pub(super) fn offer_in(&self, run: &Run) -> Option<u32> {
        let asked = self.encounter.program.op(run.next.checked_sub(1)?);
        if let Op::Offer { otherwise, .. } = asked { Some(otherwise) } else { None }
    }

    pub(super) fn take_run(&mut self) -> Run {
        match self.stack.pop() {
            Some(Frame::Run(run)) => run,
            other => unreachable!("a step's roll or choice has its run below it, not {other:?}"),
        }
    }

    /// Does the operations that need only read the position. Gives back any other.
    #[inline]
    pub(super) fn steer(&self, run: &mut Run) -> Option<Op> {
        let op = self.encounter.program.op(run.next);
        run.next += 1;
        match op {
            Op::Jump(to) => run.next = to,
            Op::Unless(test, to) if self.figure(test, &run.scope) == 0 => run.next = to,
            Op::Unless(..) => {}
            Op::Keep(term) => run.scope.value = self.figure(term, &run.scope),
            Op::Call(number) => run.scope.rolled = self.figure(number, &run.scope),
            Op::Each { camp, squares, test, only_nearest, end } => {
                let me = run.scope.me;
                let all = self.around(me, camp, squares);
                let rest = run.scope.other.filter(|_| run.is_looping).map_or(all, |last| all.after(last));
                let mut apt = rest.iter().filter(|&unit| self.holds_of(unit, test, &run.scope));
                let next = match only_nearest {
                    true => apt.min_by_key(|&unit| self.distance(me, unit)).filter(|_| !run.is_looping),
                    false => apt.next(),
                };
                run.is_looping = next.is_some();
                run.scope.other = next.or(run.outer);
                run.next = if run.is_looping { run.next } else { end };
            }
            Op::Amount(amount) => run.scope.amount = self.figure(amount, &run.scope).max(0),
            Op::Note(mark) => {
                let mark = run.scope.own_marks(mark);
                run.scope.blow.iter_mut().for_each(|blow| blow.marks |= mark);
            }
            Op::Intercept => {
                let blow =
                    run.scope.blow.map(|blow| Blow { target: run.scope.me, ..blow }).filter(|&it| self.can_be_met(it));
                run.is_cancelled = blow.is_some();
                run.scope.blow = blow.or(run.scope.blow);
            }
            Op::Cancel => run.is_cancelled = true,
            _ => return Some(op),
        }
        None
    }

    /// Does the next operation. Says whether the run goes on at once; if not, it is on the stack.
    fn operate(&mut self, run: &mut Run, log: &mut Log) -> bool {
        let Some(op) = self.steer(run) else { return true };
        let scope = run.scope;
        let present = self.present();
        let on_board = |who| scope.unit(who).filter(|&unit| present.contains(unit));
        match op {
            Op::End => run.end_steps(),
            Op::Spread => {
                self.stack.push(Frame::Spread(*run));
                return false;
            }
            Op::Roll { dice, how, .. } => {
                let roll = self.step_roll(run, scope.me, self.dice_of(dice, &scope), how);
                return self.wait_for(*run, roll);
            }
            Op::Test { by, dice, needs, how, against, .. } => {
                let Some(unit) = on_board(by) else { return self.skip_test(run) };
                let roll = self.step_roll(run, unit, self.dice_of(Some(dice), &scope), how);
                let roll = roll.needing(self.figure(needs, &scope)).with_edge(self.edge_of(unit, against, &scope));
                return self.wait_for(*run, roll);
            }
            Op::Offer { by, maneuver, otherwise } => {
                let Some(unit) = on_board(by).filter(|&unit| self.may_choose(unit, maneuver)) else {
                    run.next = otherwise;
                    return true;
                };
                self.stack.push(Frame::Run(*run));
                self.ask(unit, Prompt::React(maneuver));
                return false;
            }
            Op::Summon { pool, end } => return self.summon_next(run, pool, end, log),
            Op::Attack { .. } => return self.ask_for_attack(*run),
            Op::Harm { on, .. } | Op::Kill(on) | Op::Push { on, .. } => {
                let Some(unit) = on_board(on) else { return true };
                // A unit can fall twice in one run, so only the first harm follows from its deed.
                let has_harmed = std::mem::replace(&mut run.has_harmed, true);
                let deed = run.deed.filter(|_| !has_harmed).unwrap_or_else(|| self.next_serial(scope.me));
                let cause = Cause { unit: scope.me, deed };
                self.stack.push(Frame::Run(*run));
                match op {
                    Op::Harm { amount, nature, .. } => self.hurt(unit, self.figure(amount, &scope), nature, cause, log),
                    Op::Push { feet, .. } => self.shove(unit, &scope, self.figure(feet, &scope), cause, log),
                    _ => self.slay(unit, cause, log),
                }
                return false;
            }
            Op::Heal { on, .. }
            | Op::SetHp { on, .. }
            | Op::Cure(on, _)
            | Op::Dispel(on, _)
            | Op::Give { on, .. }
            | Op::Leave(on, _)
            | Op::MaxHp { on, .. }
            | Op::Drain { on, .. }
            | Op::Tally { on, .. }
            | Op::Go { on, .. }
            | Op::Lose(on, _) => {
                on_board(on).into_iter().for_each(|unit| self.change(unit, op, &scope, log));
            }
            Op::Restore(power) if present.contains(scope.me) => {
                let counter = self.encounter.profile(scope.me).uses + usize::from(power);
                self.counters[counter] = self.counters[counter].saturating_add(1).min(self.encounter.counters[counter]);
            }
            _ => {}
        }
        true
    }

    fn summon_next(&mut self, run: &mut Run, pool: u16, end: u32, log: &mut Log) -> bool {
        let me = run.scope.me;
        let pool = self.encounter.program.pools[usize::from(pool)];
        let newcomer = if run.scope.rolled > 0 { self.summon(pool, me, log) } else { None };
        run.is_looping = newcomer.is_some();
        run.scope.other = newcomer.or(run.outer);
        let Some(unit) = newcomer else {
            run.next = end;
            return true;
        };
        run.scope.rolled -= 1;
        self.stack.push(Frame::Run(*run));
        let deed = self.next_serial(me);
        self.roll_hit_points_for(unit, Cause { unit: me, deed });
        false
    }

    /// Whether a unit is in a state to take a choice that a step gives it.
    pub(super) fn may_choose(&self, unit: UnitId, maneuver: Maneuver) -> bool {
        let it = self.unit(unit);
        self.encounter.has(unit, maneuver)
            && !it.is_helpless()
            && !it.is(Flags::CHARMED)
            && !self.is_surprised(self.encounter.side_of(unit))
    }

    pub(super) fn edge_of(&self, unit: UnitId, against: Option<(Nature, TermId)>, scope: &Scope) -> Edge {
        against
            .map_or(Edge::Even, |(nature, hindered)| self.check_edge(unit, nature, self.figure(hindered, scope) != 0))
    }

    /// Neither branch follows a roll that nobody is left to make.
    pub(super) fn skip_test(&self, run: &mut Run) -> bool {
        let program = &self.encounter.program;
        if let Op::Test { fail, .. } = program.op(run.next - 1) {
            // The branch for a pass ends with a jump over the other.
            run.next = fail - 1;
        }
        true
    }

    pub(super) fn dice_of(&self, dice: Option<u32>, scope: &Scope) -> &'e crate::encounter::Damage {
        let blow = scope.blow.unwrap_or(Blow::new(scope.me, 0, scope.me, Style::Plain));
        match dice {
            Some(dice) => &self.encounter.program.dice[dice as usize],
            None => &self.encounter.arm(blow.attacker, blow.weapon).mastered,
        }
    }

    fn step_roll(&mut self, run: &Run, roller: UnitId, dice: &crate::encounter::Damage, how: Rolling) -> Roll {
        let me = run.scope.me;
        let key = match (how.key.keying, run.deed) {
            (Keying::User, _) => Some(me.0.into()),
            (Keying::Deed, Some(deed)) if roller == me => Some(Cause { unit: me, deed }.own_index()),
            (Keying::Cause, Some(deed)) => Some(Cause { unit: me, deed }.index()),
            _ => None,
        };
        let index = key.unwrap_or_else(|| Cause { unit: me, deed: self.next_serial(me) }.index());
        let plain = Dice::new(dice.dice.count(), dice.dice.sides(), 0);
        self.dice(roller, how.purpose, index, plain).labelled(how.label, how.key.stream)
    }

    pub(crate) fn next_serial(&mut self, unit: UnitId) -> u16 {
        let serial = &mut self.unit_mut(unit).serial.0;
        *serial = serial.wrapping_add(1);
        serial.saturating_add(Cause::SERIALS)
    }

    fn wait_for(&mut self, run: Run, roll: Roll) -> bool {
        self.stack.push(Frame::Run(run));
        self.request(roll, Then::Ability);
        false
    }

    pub(crate) fn step_rolled(&mut self, roller: UnitId, value: i16, passed: bool, log: &mut Log) {
        let mut run = self.take_run();
        match self.encounter.program.op(run.next - 1) {
            Op::Roll { dice, into, .. } => {
                let total = value + self.dice_of(dice, &run.scope).dice.plus();
                *if into == Register::Rolled { &mut run.scope.rolled } else { &mut run.scope.value } = total;
            }
            Op::Test { against, .. } if !passed => {
                self.stack.push(Frame::Run(run));
                return match against.is_some() && self.listens(roller, Trigger::Fails, None) {
                    true => self.tell(roller, Trigger::Fails),
                    false => self.after_failure(roller, false, log),
                };
            }
            _ => {}
        }
        self.stack.push(Frame::Run(run));
    }

    /// Goes on from the test of the run below, which has failed; or makes it again.
    pub(super) fn after_failure(&mut self, roller: UnitId, is_undone: bool, log: &mut Log) {
        let mut run = self.take_run();
        match self.encounter.program.op(run.next - 1) {
            _ if is_undone => (run.next, run.deed) = (run.next - 1, None),
            Op::Test { fail, disrupts, .. } => {
                run.next = fail;
                if disrupts {
                    self.disrupt(roller, log);
                }
            }
            _ => {}
        }
        self.stack.push(Frame::Run(run));
    }
}
