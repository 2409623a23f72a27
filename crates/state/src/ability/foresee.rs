//! What steps are likely to do: the same operations as in play, walked with odds in place of dice.
//!
//! The position does not change on the way, so a step does not see what an earlier one has done to it. Choices that
//! come up are taken to be declined, unless a step gives them, and what a fall sets off is not followed.

use beleaguer_rules::{Choice, Gear, Period, Stat, Trigger};

use super::program::{Gate, Op, Register, Term, TermId};
use super::{Charm, Nature, Run, Scope};
use crate::combat::{Notes, Odds};
use crate::dice::Edge;
use crate::encounter::Damage;
use crate::ids::ones;
use crate::setup::Condition;
use crate::state::{Casting, Cause};
use crate::{Action, Blow, Direction, Fate, Maneuver, Prompt, Square, State, Style, UnitId, UnitSet};

/// A branch less likely than this is not forked again, which bounds the work.
const SLIGHT: f32 = 2e-4;

/// Something that may happen to a unit.
#[derive(Clone, Copy, Debug)]
#[non_exhaustive]
pub enum Consequence<'e> {
    /// An attack hits it.
    Hit,
    /// It takes damage.
    Harm {
        /// The mean.
        damage: f32,
        /// The chance that this takes all its hit points.
        kill: f32,
    },
    /// It loses all its hit points, however many.
    Slain,
    /// It leaves the fight alive.
    Flees,
    /// It loses levels or points of a score.
    Drain {
        /// Its hit points, times the share of all its levels or points that this takes.
        damage: f32,
        /// The chance that this takes the last.
        kill: f32,
    },
    /// It can have so many hit points fewer.
    Scar(f32),
    /// One like it joins the fight.
    Summoned,
    /// It goes to this square.
    Go(Square),
    /// It regains so many hit points, or as many of them as it lacks.
    Heal(f32),
    /// It comes under an effect.
    Gain(Charm<'e>),
    /// It is rid of an effect that it is under.
    Rid(Charm<'e>),
    /// It comes out of a condition that it is in.
    Cure(Condition),
    /// It drops its weapon, or its shield breaks.
    Lose(Gear),
    /// It is forced this way, for so many squares.
    Push(Direction, u8),
    /// It makes this attack, or the like on another of these foes.
    Attack(Blow, UnitSet),
    /// It spends a use that does not come back, and had so many.
    Spend(u8),
    /// It spends its reaction.
    React,
}

/// A foe's step at the edge of a unit's reach.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Crossing {
    /// Into it.
    In,
    /// Into it, after a charge's distance.
    Charge,
    /// Out of it.
    Out,
}

impl Crossing {
    #[inline]
    const fn trigger(self) -> Trigger {
        if matches!(self, Self::Out) { Trigger::FoeStepsOut } else { Trigger::FoeStepsIn }
    }
}

/// Takes each consequence with its unit and its chance. A negative chance is of something that is averted.
type Visit<'a, 'e> = &'a mut dyn FnMut(UnitId, Consequence<'e>, f32);

/// One branch of the walk.
#[derive(Clone, Copy)]
struct Branch<'e> {
    run: Run,
    chance: f32,
    /// The dice that [`Register::Value`] stands for, which are summed up and not forked on.
    value: Option<&'e Damage>,
    /// Added to the attack roll.
    bonus: i16,
    /// Where a step has taken the unit whose steps these are.
    gone_to: Option<Square>,
    /// Its chance as it came to a loop over units. Each unit is foreseen from that, or the forks would multiply.
    chance_of_loop: f32,
    /// It has forked off inside such a loop, and ends with its unit.
    is_aside: bool,
}

impl Branch<'_> {
    fn new(run: Run, chance: f32) -> Self {
        Self { run, chance, value: None, bonus: 0, gone_to: None, chance_of_loop: chance, is_aside: false }
    }

    /// One of several forks, of which another goes on to a loop's next unit.
    #[inline]
    fn aside(self) -> Self {
        Self { is_aside: self.run.is_looping, ..self }
    }

    #[inline]
    fn times(mut self, share: f32) -> Self {
        self.chance *= share;
        self
    }

    #[inline]
    fn at(self, trigger: Trigger, blow: Blow, amount: i16) -> Self {
        Self { run: Run::in_blow(trigger, blow, amount), ..self }
    }
}

impl<'e> State<'e> {
    /// Visits what a declaration, an action that is data, or an option of this decision is likely to lead to at once.
    /// For a way to attack it is only the cost: [`State::forecast_with`] has the rest.
    pub fn foresee(&self, action: Action, visit: Visit<'_, 'e>) {
        let Some(decision) = self.decision() else { return };
        let unit = decision.unit;
        if let (Prompt::React(_) | Prompt::Attack(_), Some(&run)) = (decision.prompt, self.run_below()) {
            return self.foresee_option(run, action, visit);
        }
        for opening in action.maneuvers().iter().filter_map(|it| self.encounter.profile(unit).abilities.opening(it)) {
            self.foresee_cost(unit, opening.counter, 1.0, visit);
            let scope = Scope { other: action.target().filter(|&target| target != unit), ..Scope::of(unit) };
            self.walk(Branch::new(Run::of_steps(scope, opening.start, None), 1.0), false, visit);
        }
    }

    fn foresee_option(&self, run: Run, action: Action, visit: Visit<'_, 'e>) {
        let is_option = matches!(action, Action::React(_));
        if let Some(otherwise) = self.offer_in(&run).filter(|_| is_option) {
            self.walk(Branch::new(run, 1.0), false, visit);
            return self.walk(Branch::new(Run { next: otherwise, ..run }, -1.0), false, visit);
        }
        let Some(hook) = self.hook_of(&run).filter(|_| is_option || run.is_unpaid && action != Action::Done) else {
            return;
        };
        self.foresee_cost(run.scope.me, hook.counter, 1.0, visit);
        if hook.choice == Choice::Reaction {
            visit(run.scope.me, Consequence::React, 1.0);
        }
        let steers = hook.steers || matches!(self.encounter.program.op(hook.start), Op::Intercept);
        self.walk(Branch::new(run, 1.0), steers && is_option, visit);
        if steers && is_option {
            let mut declined = run;
            declined.end_steps();
            self.fire(Branch::new(declined, -1.0), visit);
        }
    }

    fn foresee_cost(&self, unit: UnitId, counter: Option<usize>, chance: f32, visit: Visit<'_, 'e>) {
        let counters = &self.encounter.profile(unit).abilities.counters;
        if let Some(counter) = counter.filter(|&counter| counters[counter].per == Period::Fight) {
            visit(unit, Consequence::Spend(self.uses_of(unit, counter)), chance);
        }
    }

    /// Visits what one effect of a unit's power is likely to do to one target. Against a casting roll, it takes the
    /// lowest that succeeds.
    pub fn foresee_power(&self, user: UnitId, power: u8, effect: u8, target: UnitId, visit: Visit<'_, 'e>) {
        let (effect, working) = self.effect_of(user, power, effect);
        let casting = Casting { cause: Cause { unit: user, deed: 0 }, effect, total: working.dc };
        self.walk(Branch::new(self.casting_run(casting, Some(target)), 1.0), false, visit);
    }

    /// Visits what a unit's abilities would do as a foe took a step at the edge of its reach. With a maneuver, only
    /// what declaring that would add.
    pub fn foresee_step(
        &self,
        unit: UnitId,
        maneuver: Option<Maneuver>,
        foe: UnitId,
        step: Crossing,
        visit: Visit<'_, 'e>,
    ) {
        let gate = maneuver.map_or(self.gate(unit, None), |_| Gate::of(maneuver));
        let scope = Scope { other: Some(foe), is_charged: step == Crossing::Charge, ..Scope::of(unit) };
        self.foresee_hooks(Run::at(step.trigger(), scope), gate, &mut |unit, consequence, chance| match consequence {
            Consequence::Attack(blow, _) => {
                visit(unit, Consequence::Attack(Blow { target: foe, maneuver, ..blow }, foe.into()), chance)
            }
            _ => visit(unit, consequence, chance),
        });
    }

    /// Whether a unit has anything for [`State::foresee_step`] to find.
    #[inline]
    pub fn meets_step(&self, unit: UnitId, step: Crossing) -> bool {
        self.listens(unit, step.trigger(), None)
    }

    /// Visits what an effect would do by itself in each round that a unit was under it.
    pub fn foresee_round_under(&self, charm: Charm, unit: UnitId, visit: Visit<'_, 'e>) {
        for trigger in
            [Trigger::RoundStarts, Trigger::TurnStarts, Trigger::TurnEnds, Trigger::RoundEnds, Trigger::RunsOut]
        {
            self.foresee_hooks(Run::at(trigger, Scope::of(unit)), Gate::of_charm(charm.index), visit);
        }
    }

    /// The hit points that a unit's own abilities give it back in a round, once it is hurt.
    pub fn mending(&self, unit: UnitId) -> f32 {
        self.encounter.profile(unit).abilities.mending
    }

    fn foresee_hooks(&self, run: Run, gate: Gate, visit: Visit<'_, 'e>) {
        let Some(trigger) = run.trigger else { return };
        let hooks = &self.encounter.profile(run.scope.me).abilities.hooks[trigger as usize];
        for hook in hooks.iter().filter(|hook| hook.source.gate.meets(gate)) {
            let mut run = run;
            if self.enter_hook(hook, &mut run) {
                self.walk(Branch::new(run, 1.0), false, visit);
            }
        }
    }

    pub(crate) fn foresee_blow(&self, blow: Blow, bonus: i16, visit: Visit<'_, 'e>) {
        let branch = Branch { bonus, ..Branch::new(Run::in_blow(Trigger::Attacks, blow, 0), 1.0) };
        if !self.fire_first(&branch, [Trigger::Attacks, Trigger::IsAttacked], blow, visit) {
            self.foresee_roll(&branch, blow, visit);
        }
    }

    /// Goes on from the first of these moments of an attack that its unit listens for, and says whether there is one.
    #[inline(always)]
    fn fire_first<const N: usize>(
        &self,
        branch: &Branch<'e>,
        moments: [Trigger; N],
        blow: Blow,
        visit: Visit<'_, 'e>,
    ) -> bool {
        for moment in moments {
            if self.listens(if moment.is_own_attack() { blow.attacker } else { blow.target }, moment, Some(blow)) {
                self.fire(branch.at(moment, blow, 0), visit);
                return true;
            }
        }
        false
    }

    /// Follows the remaining hooks of a moment, and all that comes after it.
    fn fire(&self, mut branch: Branch<'e>, visit: Visit<'_, 'e>) {
        let is_heard =
            branch.run.trigger.is_some_and(|it| self.listens(branch.run.scope.me, it, branch.run.scope.blow));
        while is_heard && let Some(hook) = self.next_hook(&mut branch.run) {
            if let Some(blow) = branch.run.scope.blow.filter(|_| hook.counts_hits) {
                branch.run.scope.blow = Some(blow.noting(Notes::SECOND_HIT, self.is_second_hit(blow)));
            }
            if hook.choice == Choice::Automatic && self.enter_hook(hook, &mut branch.run) {
                self.walk(branch, hook.steers, visit);
                if hook.steers {
                    return;
                }
                branch.run.end_steps();
            }
        }
        self.beyond(branch, visit);
    }

    fn beyond(&self, branch: Branch<'e>, visit: Visit<'_, 'e>) {
        let Run { trigger, scope, is_cancelled, .. } = branch.run;
        match (trigger, scope.blow) {
            (Some(Trigger::AllyIsAttacked), Some(blow)) => self.fire(branch.at(Trigger::Attacks, blow, 0), visit),
            _ if is_cancelled => {}
            (Some(Trigger::Attacks), Some(blow)) if self.fire_first(&branch, [Trigger::IsAttacked], blow, visit) => {}
            (Some(Trigger::Attacks | Trigger::IsAttacked), Some(blow)) => self.foresee_roll(&branch, blow, visit),
            (Some(Trigger::Misses), Some(blow)) => _ = self.fire_first(&branch, [Trigger::IsMissed], blow, visit),
            (Some(Trigger::Hits), Some(blow)) if self.fire_first(&branch, [Trigger::IsHit], blow, visit) => {}
            (Some(Trigger::Hits | Trigger::IsHit), Some(blow)) => self.foresee_damage(&branch, blow, visit),
            (Some(Trigger::DealsDamage), Some(blow)) => {
                self.fire(branch.at(Trigger::WouldBeHurt, blow, scope.amount), visit)
            }
            (Some(Trigger::WouldBeHurt), blow) => {
                self.fire(Branch { run: branch.run.anew(Trigger::WouldFall, scope.me, scope.other), ..branch }, visit);
                blow.into_iter().for_each(|blow| self.fire(branch.at(Trigger::Wounds, blow, scope.amount), visit));
            }
            (Some(Trigger::WouldFall), _) => {
                let kill = f32::from(scope.amount >= self.hp(scope.me));
                visit(scope.me, Consequence::Harm { damage: scope.amount.into(), kill }, branch.chance);
                self.foresee_hurt(branch.times(1.0 - kill), scope, visit);
            }
            _ => {}
        }
    }

    fn foresee_roll(&self, branch: &Branch<'e>, blow: Blow, visit: Visit<'_, 'e>) {
        let odds = self.odds(blow);
        let odds = Odds { needs: odds.needs - branch.bonus, ..odds };
        visit(blow.target, Consequence::Hit, branch.chance * odds.chance_from(odds.face()));
        if odds.is_sure {
            return self.foresee_hit(branch, blow, visit);
        }
        let hears_miss = self.listens(blow.attacker, Trigger::Misses, Some(blow))
            || self.listens(blow.target, Trigger::IsMissed, Some(blow));
        let starts = self.telling_faces(blow) | 1 << odds.face() | 1 << 1;
        for (face, next) in ones(starts).zip(ones(starts | 1 << 21).skip(1)) {
            let face = i16::from(face);
            let hits = face >= odds.face();
            if hits || hears_miss {
                let share = odds.chance_from(face) - odds.chance_from(next.into());
                let (branch, blow) = (branch.times(share), self.showing(blow, face));
                if hits {
                    self.foresee_hit(&branch, blow, visit);
                } else {
                    self.fire_first(&branch, [Trigger::Misses, Trigger::IsMissed], blow, visit);
                }
            }
        }
    }

    #[inline]
    fn foresee_hit(&self, branch: &Branch<'e>, blow: Blow, visit: Visit<'_, 'e>) {
        if !self.fire_first(branch, [Trigger::Hits, Trigger::IsHit], blow, visit) {
            self.foresee_damage(branch, blow, visit);
        }
    }

    fn foresee_damage(&self, branch: &Branch<'e>, blow: Blow, visit: Visit<'_, 'e>) {
        let force = self.force(blow);
        if force.is_harmless || !force.bites && blow.style != Style::Group {
            return;
        }
        let is_heard = self.encounter.program.hears_harm
            && [
                (blow.attacker, Trigger::DealsDamage),
                (blow.target, Trigger::WouldBeHurt),
                (blow.target, Trigger::WouldFall),
            ]
            .into_iter()
            .any(|(unit, trigger)| self.acts_unasked(unit, trigger, Some(blow)));
        let (damage, kill) = if blow.style == Style::Group { self.mean_hit(blow) } else { self.one_hit(blow, force) };
        if is_heard && blow.style != Style::Group && damage > 0.0 && branch.chance.abs() > SLIGHT {
            let times = 1 << u8::from(blow.is(Notes::CRITICAL));
            for (rolled, share) in force.dice.outcomes() {
                self.fire(
                    branch.times(share).at(
                        Trigger::DealsDamage,
                        blow,
                        force.amount((rolled + force.extra_mean()) * times),
                    ),
                    visit,
                );
            }
            return;
        }
        visit(blow.target, Consequence::Harm { damage, kill }, branch.chance);
        if self.encounter.program.hears(Trigger::IsHurt) {
            let scope = Scope { amount: damage.round() as i16, ..Scope::in_blow(blow.target, blow) };
            self.foresee_hurt(branch.times(1.0 - kill), scope, visit);
        }
        if self.listens(blow.attacker, Trigger::Wounds, Some(blow)) && (force.bites || damage > 0.0) {
            self.fire(branch.at(Trigger::Wounds, blow, damage.round() as i16), visit);
        }
    }

    /// What a wound sets off in the unit that takes it, but no wound that follows from that.
    fn foresee_hurt(&self, branch: Branch<'e>, scope: Scope, visit: Visit<'_, 'e>) {
        let is_first = branch.run.trigger != Some(Trigger::IsHurt);
        if is_first && scope.amount > 0 && branch.chance != 0.0 && self.listens(scope.me, Trigger::IsHurt, scope.blow) {
            self.fire(Branch::new(Run::at(Trigger::IsHurt, scope), branch.chance), visit);
        }
    }

    fn acts_unasked(&self, unit: UnitId, trigger: Trigger, blow: Option<Blow>) -> bool {
        let gate = self.gate(unit, blow);
        let hooks = &self.encounter.profile(unit).abilities.hooks[trigger as usize];
        hooks.iter().any(|hook| hook.choice == Choice::Automatic && hook.source.gate.meets(gate))
    }

    /// Follows steps to their end; and if it `goes_on`, the rest of the moment from each end.
    fn walk(&self, mut branch: Branch<'e>, goes_on: bool, visit: Visit<'_, 'e>) {
        while branch.run.next != 0 {
            if let Op::Each { only_nearest: false, .. } = self.encounter.program.op(branch.run.next) {
                match branch.run.is_looping {
                    true if branch.is_aside => return,
                    true => branch.chance = branch.chance_of_loop,
                    false => (branch.chance_of_loop, branch.is_aside) = (branch.chance, false),
                }
            }
            let Some(op) = self.steer(&mut branch.run) else { continue };
            match op {
                Op::End => break,
                Op::Roll { dice, into, .. } => {
                    let dice = self.dice_of(dice, &branch.run.scope);
                    let is_read =
                        into == Register::Rolled || matches!(self.encounter.program.op(branch.run.next), Op::Amount(_));
                    let set = |mut branch: Branch<'e>, total: i16| {
                        *if into == Register::Rolled {
                            &mut branch.run.scope.rolled
                        } else {
                            &mut branch.run.scope.value
                        } = total;
                        branch
                    };
                    if is_read && branch.chance.abs() > SLIGHT * dice.outcomes().count() as f32 {
                        let totals =
                            dice.outcomes().map(|(rolled, share)| set(branch.times(share), rolled + dice.dice.plus()));
                        for (fork, branch) in totals.enumerate() {
                            self.walk(if fork == 0 { branch } else { branch.aside() }, goes_on, visit);
                        }
                        return;
                    }
                    branch = set(branch, dice.dice.mean() as i16);
                    branch.value = Some(dice).filter(|_| into == Register::Value).or(branch.value);
                }
                Op::Test { by, .. } if branch.run.scope.unit(by).is_none() => _ = self.skip_test(&mut branch.run),
                Op::Offer { by, maneuver, otherwise } => {
                    if !branch.run.scope.unit(by).is_some_and(|unit| self.may_choose(unit, maneuver)) {
                        branch.run.next = otherwise;
                    }
                }
                Op::Summon { pool, end } => {
                    let pool = self.encounter.program.pools[usize::from(pool)] - self.present();
                    let coming = pool.iter().take(branch.run.scope.rolled.max(0) as usize);
                    coming.for_each(|unit| visit(unit, Consequence::Summoned, branch.chance));
                    branch.run.next = end;
                }
                Op::Go { on, feet, way } => {
                    let scope = &branch.run.scope;
                    let Some(unit) = scope.unit(on).filter(|&unit| self.present().contains(unit)) else { continue };
                    let mover = self.encounter.rider_of(unit);
                    let to = self.goal_of(mover, scope.other_than(unit), self.figure(feet, scope), way);
                    to.into_iter().for_each(|to| visit(mover, Consequence::Go(to), branch.chance));
                    branch.gone_to = to.filter(|_| unit == scope.me).or(branch.gone_to);
                }
                Op::Test { by, dice, needs, fail, against, .. } => {
                    let passes = self
                        .dice_of(Some(dice), &branch.run.scope)
                        .at_least(self.figure(needs, &branch.run.scope).into());
                    let roller = branch.run.scope.unit(by).unwrap_or(branch.run.scope.me);
                    let passes = match self.edge_of(roller, against, &branch.run.scope) {
                        Edge::Even => passes,
                        Edge::Advantage => passes * (2.0 - passes),
                        Edge::Disadvantage => passes * passes,
                    };
                    let passes = if branch.chance.abs() > SLIGHT { passes } else { passes.round() };
                    if passes >= 1.0 {
                        continue;
                    }
                    if passes > 0.0 {
                        self.walk(branch.times(passes).aside(), goes_on, visit);
                    }
                    branch = branch.times(1.0 - passes);
                    branch.run.next = fail;
                }
                _ => self.foresee_op(op, &branch, visit),
            }
        }
        if goes_on {
            branch.run.end_steps();
            self.fire(branch, visit);
        }
    }

    #[inline(never)]
    fn foresee_op(&self, op: Op, branch: &Branch<'e>, visit: Visit<'_, 'e>) {
        let scope = &branch.run.scope;
        let who = match op {
            Op::Harm { on, .. }
            | Op::Heal { on, .. }
            | Op::SetHp { on, .. }
            | Op::Give { on, .. }
            | Op::MaxHp { on, .. }
            | Op::Drain { on, .. }
            | Op::Push { on, .. } => on,
            Op::Leave(on, _) | Op::Kill(on) | Op::Cure(on, _) | Op::Dispel(on, _) | Op::Lose(on, _) => on,
            Op::Attack { .. } => return self.foresee_attack(branch, visit),
            _ => return,
        };
        let Some(unit) = scope.unit(who).filter(|&unit| self.present().contains(unit)) else { return };
        let charms = &self.encounter.charms;
        let mut tell = |consequence| visit(unit, consequence, branch.chance);
        match op {
            Op::Harm { amount, nature, .. } => {
                let (damage, kill) = self.foresee_harm(unit, amount, nature, branch);
                let hurt =
                    Scope { other: scope.other_than(unit), nature, amount: damage.round() as i16, ..Scope::of(unit) };
                // It may turn the harm aside, or feed on it. One such answer is not followed into another.
                if hurt.amount > 0
                    && !branch.run.trigger.is_some_and(Trigger::is_harm)
                    && self.acts_unasked(unit, Trigger::WouldBeHurt, None)
                {
                    return self.fire(Branch::new(Run::at(Trigger::WouldBeHurt, hurt), branch.chance), visit);
                }
                tell(Consequence::Harm { damage, kill });
                self.foresee_hurt(branch.times(1.0 - kill), hurt, visit);
            }
            Op::Kill(_) | Op::Leave(_, Fate::Dead) => tell(Consequence::Slain),
            Op::Leave(..) => tell(Consequence::Flees),
            Op::MaxHp { hp, .. } => tell(Consequence::Scar((self.max_hp(unit) - self.figure(hp, scope).max(1)).into())),
            Op::Drain { score, amount, .. } => {
                let left = score.map_or(self.level(unit), |score| self.score(unit, score)).max(1);
                let share = self.mean_of(branch, |scope| self.figure(amount, scope)) / f32::from(left);
                let kill = f32::from(share >= 1.0);
                tell(Consequence::Drain { damage: (1.0 - kill) * share * f32::from(self.hp(unit)), kill });
            }
            Op::Heal { .. } if self.figure_of(unit, Stat::NoHealing) != 0 => {}
            Op::Heal { amount, .. } => {
                tell(Consequence::Heal(self.mean_of(branch, |scope| self.figure(amount, scope).max(1))))
            }
            Op::SetHp { hp, .. } => match f32::from(self.figure(hp, scope).max(1) - self.hp(unit)) {
                gain @ 0.0.. => tell(Consequence::Heal(gain)),
                loss => tell(Consequence::Harm { damage: -loss, kill: 0.0 }),
            },
            Op::Cure(_, condition) if self.is(unit, condition) => tell(Consequence::Cure(condition)),
            Op::Dispel(_, ended) => {
                ones(ended & self.unit(unit).charms).for_each(|it| tell(Consequence::Rid(charms.charm(it))))
            }
            Op::Give { charm, .. } => tell(Consequence::Gain(charms.charm(charm))),
            Op::Lose(_, Gear::Weapon) if self.weapon_to_drop(unit).is_some() => tell(Consequence::Lose(Gear::Weapon)),
            Op::Lose(_, Gear::Shield) if self.has_shield(unit) => tell(Consequence::Lose(Gear::Shield)),
            Op::Push { feet, .. } => {
                let way = self.shove_way(unit, scope, self.figure(feet, scope)).filter(|&(_, squares)| squares > 0);
                way.into_iter().for_each(|(way, squares)| tell(Consequence::Push(way, squares)));
            }
            _ => {}
        }
    }

    /// Of several weapons, the one with the most damage.
    fn foresee_attack(&self, branch: &Branch<'e>, visit: Visit<'_, 'e>) {
        let mut best: Option<(Blow, UnitSet)> = None;
        let mean = |blow: Blow| self.encounter.arm(blow.attacker, blow.weapon).mean();
        // A foe that has yet to step in is not in reach.
        let is_coming = branch.run.trigger == Some(Trigger::FoeStepsIn);
        self.for_each_given_attack(&branch.run, |blow, targets| {
            let reached = branch.gone_to.filter(|&at| self.reaches_from(blow.attacker, at, blow.target));
            let targets = if branch.gone_to.is_some() { reached.map(|_| blow.target).into() } else { targets };
            if (is_coming || !targets.is_empty()) && best.is_none_or(|(other, _)| mean(blow) > mean(other)) {
                best = Some((Blow { target: targets.first().unwrap_or(blow.target), ..blow }, targets));
            }
        });
        best.into_iter()
            .for_each(|(blow, targets)| visit(blow.attacker, Consequence::Attack(blow, targets), branch.chance));
    }

    /// Its mean, and its chance to kill.
    fn foresee_harm(&self, unit: UnitId, amount: TermId, nature: Nature, branch: &Branch<'e>) -> (f32, f32) {
        let scope = branch.run.scope;
        let suffered = Scope { other: Some(scope.me), nature, ..Scope::of(unit) };
        let hide = self.bonuses_against_harm(suffered);
        let taken = |scope: &Scope| hide.taken(self.figure(amount, scope));
        let kills_on = |total: i32| taken(&Scope { value: total as i16, ..scope }) >= self.hp(unit).max(1);
        let kill = match branch.value.filter(|_| !matches!(self.encounter.program.term(amount), Term::Number(_))) {
            // More on the dice is taken to do more harm, so the lowest total that kills is found by halving.
            Some(dice) => {
                let mut totals = dice.dice.min()..dice.dice.max() + 1;
                while !totals.is_empty() {
                    let middle = totals.start.midpoint(totals.end - 1);
                    totals = if kills_on(middle) { totals.start..middle } else { middle + 1..totals.end };
                }
                dice.at_least(totals.start - i32::from(dice.dice.plus()))
            }
            None => f32::from(kills_on(scope.value.into())),
        };
        (self.mean_of(branch, taken), kill)
    }

    /// A figure's mean, if it rises evenly with the dice.
    fn mean_of(&self, branch: &Branch<'e>, figure: impl Fn(&Scope) -> i16) -> f32 {
        let scope = branch.run.scope;
        let Some(dice) = branch.value else { return figure(&scope).into() };
        let mean = dice.dice.mean();
        let at = |total: f64| f32::from(figure(&Scope { value: total as i16, ..scope }));
        at(mean.floor()).midpoint(at(mean.ceil()))
    }
}
