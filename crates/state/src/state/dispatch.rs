//! Runs the stack, and hands each action and each roll to the rule that it belongs to.

use super::{Frame, Prompt, Then};
use crate::ability::Nature;
use crate::action::Offers;
use crate::{Action, Event, KeyedDice, Log, Plan, Roll, Roller, State, UnitId};

impl State<'_> {
    /// Plays on to the next real decision, real roll, or the end.
    pub(crate) fn settle(&mut self, log: &mut Log) {
        self.settle_rolling(log, None);
    }

    /// With dice, it also makes the real rolls, up to the end of a round.
    #[inline(never)]
    pub(super) fn settle_rolling(&mut self, log: &mut Log, dice: Option<(KeyedDice, u16)>) {
        let Some(mut offers) = self.offers.take() else { return };
        offers.clear();
        self.run(&mut offers, log, dice);
        self.offers = Some(offers);
    }

    #[inline(always)]
    fn run(&mut self, offers: &mut Offers, log: &mut Log, dice: Option<(KeyedDice, u16)>) {
        loop {
            if self.core.shaken {
                self.judge(log);
                if self.core.outcome.is_some() {
                    return;
                }
            }
            let Some(frame) = self.stack.last() else {
                self.schedule(log);
                continue;
            };
            match *frame {
                Frame::Ask(unit, Prompt::Melee) if self.has_struck_its_last(unit) => _ = self.stack.pop(),
                Frame::Ask(unit, Prompt::Move) if self.has_made_its_move(unit) => {
                    self.stack.pop();
                    self.end_movement(unit);
                }
                Frame::Ask(unit, ref prompt) => {
                    match prompt {
                        Prompt::Melee => self.offer_melee_phase(unit, offers),
                        Prompt::Move => self.offer_move_phase(unit, offers),
                        _ => self.list_offers(unit, *prompt, offers),
                    }
                    let Some(action) = offers.forced() else { return };
                    let prompt = *prompt;
                    offers.clear();
                    self.stack.pop();
                    if !matches!(action, Action::Done) {
                        log.event(Event::Acted { unit, action, asked: false });
                    }
                    self.apply(unit, prompt, action, log);
                }
                Frame::Roll(ref roll, then) => {
                    let rolled = || dice.filter(|&(_, last_round)| self.round() <= last_round)?.0.roll(roll);
                    let Some(value) = roll.certain().or_else(rolled) else { return };
                    let roll = *roll;
                    self.stack.pop();
                    let passed = roll.is_passed_by(value);
                    match then {
                        Then::Attack(blow) => self.attack_rolled(blow, value, passed, log),
                        Then::Damage(blow) => self.damage_rolled(blow, value, log),
                        _ => self.continue_with(roll, then, value, log),
                    }
                }
                _ => self.play_frame(log),
            }
        }
    }

    /// The frames that need no answer. They are kept out of the loop, which is quicker to enter without them.
    #[inline(never)]
    fn play_frame(&mut self, log: &mut Log) {
        match self.stack.pop() {
            Some(Frame::Walk(walk)) => self.walk_on(walk, log),
            Some(Frame::Aftermath(blow, amount)) => self.aftermath(blow, amount),
            Some(Frame::Run(run)) => self.run_on(run, log),
            Some(Frame::Lapse(unit, charms)) => self.dispel(unit, charms, log),
            Some(Frame::Muster) => self.muster(),
            Some(Frame::Dawn) => self.tell_everyone(beleaguer_rules::Trigger::RoundStarts, log),
            Some(Frame::Spread(run)) => self.spread(run),
            Some(Frame::Ask(..) | Frame::Roll(..)) | None => unreachable!("the loop plays these"),
        }
    }

    /// A prompt that offers nothing is answered with [`Action::Done`].
    #[inline(never)]
    fn list_offers(&self, unit: UnitId, prompt: Prompt, out: &mut Offers) {
        match prompt {
            Prompt::Declare => self.offer_declarations(unit, out),
            Prompt::Move => self.offer_move_phase(unit, out),
            Prompt::Magic => self.offer_magic_phase(unit, out),
            Prompt::Melee => self.offer_melee_phase(unit, out),
            Prompt::Activate => out.each(self.ready(), Action::Activate),
            Prompt::Turn => self.offer_turn(unit, out),
            Prompt::Volley { power, effect, .. } => self.offer_volley(unit, power, effect, out),
            Prompt::PartingBlow(foe) => self.offer_parting_blows(unit, foe, out),
            Prompt::Attack(_) => self.offer_given_attack(out),
            Prompt::React(maneuver) => offer_or_not(Action::React(maneuver), out),
            Prompt::Followed => self.offer_blow_at_follower(unit, out),
            Prompt::Interrupt(_) => offer_or_not(Action::Interrupt, out),
            Prompt::Parry(blow) => self.offer_parries(blow, out),
            Prompt::Leap(foe) => self.leaps(unit, foe).for_each(|way| out.one(Action::Step(way))),
            Prompt::Shove(foe) => self.offer_shoves(foe, out),
            Prompt::Advance(blow) => self.offer_advances(blow, out),
            Prompt::GiveGround(blow) => self.pushes(blow).into_iter().for_each(|way| out.one(Action::Step(way))),
            Prompt::Halt(..) => offer_or_not(Action::Halt, out),
            Prompt::Follow(foe) => self.offer_follows(unit, foe, out),
            Prompt::Slip(_) => self.offer_slips(unit, out),
        }
    }

    #[inline(never)]
    pub(super) fn apply(&mut self, unit: UnitId, prompt: Prompt, action: Action, log: &mut Log) {
        match (prompt, action) {
            (Prompt::Melee | Prompt::Declare, Action::Done) => {}
            (Prompt::Magic, Action::Done) => self.hold_spell(unit, log),
            (Prompt::Move, Action::Done) => self.end_movement(unit),
            (Prompt::Turn, Action::Done) => self.close_turn(unit, log),
            (Prompt::Attack(_), _) => self.make_given_attack(action, log),
            (Prompt::React(_), _) => self.answer_option(action != Action::Done),
            _ if prompt.is_asked_again(action) => {
                self.ask(unit, prompt);
                self.perform(unit, action, log);
            }
            (Prompt::Parry(blow), Action::Parry(guard)) => self.parry(blow, guard),
            (Prompt::Parry(blow), _) => self.swing(blow, log),
            (Prompt::Halt(blow, way), Action::Halt) => self.halt(blow, way),
            (Prompt::Halt(blow, way), _) => self.push(blow, way, log),
            (_, Action::Done) => {}
            (Prompt::Volley { power, effect, left }, Action::Use { aim, .. }) => {
                self.release(unit, power, effect, aim, left - 1, None);
            }
            (Prompt::Followed, Action::Strike { weapon, target, .. }) => {
                self.strike_follower(unit, weapon, target, log)
            }
            (Prompt::Interrupt(foe), _) => self.interrupt(unit, foe),
            (Prompt::Leap(_), Action::Step(way)) => self.leap(unit, way, log),
            (Prompt::Shove(foe), Action::Step(way)) => self.force_step(foe, way, log),
            (Prompt::Follow(_), Action::Step(way)) => self.force_step(unit, way, log),
            (Prompt::Advance(blow), Action::Advance(way)) => self.advance(blow, way, log),
            (Prompt::GiveGround(blow), Action::Step(way)) => self.brace_for_push(blow, way, log),
            (Prompt::Slip(blow), Action::Slip(way)) => self.slip(blow, way, log),
            _ => self.perform(unit, action, log),
        }
    }

    /// The actions that mean the same at any prompt.
    #[inline(always)]
    pub(super) fn perform(&mut self, unit: UnitId, action: Action, log: &mut Log) {
        match action {
            Action::Move { gait, to } => self.start_move(unit, gait, to, log),
            Action::Strike { kind, weapon, target, extra } => {
                self.strike(unit, kind, weapon, target, extra, log);
                self.core.activation.after_action(self.encounter);
            }
            _ => self.perform_other(unit, action, log),
        }
    }

    #[inline(never)]
    fn perform_other(&mut self, unit: UnitId, action: Action, log: &mut Log) {
        match action {
            Action::Stand => return self.stand(unit, log),
            Action::Activate(next) => return self.begin_turn(next, log),
            Action::Declare { plan: Some(Plan::SwitchWeapon(weapon)), .. } if !self.encounter.is_phased() => {
                self.switch_for_the_move(unit, weapon, log)
            }
            Action::Declare { stance, plan } => self.declare(unit, stance, plan, log),
            Action::Rally(target) => self.rally(unit, target, log),
            Action::Climb => self.climb(unit),
            Action::Throw { weapon, target, .. } | Action::Fire { weapon, target } => {
                self.shoot(self.shot(unit, weapon, target), log)
            }
            Action::Shoot { kind, weapon, target } => self.shoot_as(unit, kind, weapon, target, log),
            Action::Beleaguer(target) => self.beleaguer(unit, target, log),
            Action::Use { power, effect, aim, .. } => self.use_power(unit, power, effect, aim, log),
            Action::TurnUndead => self.turn_undead(unit),
            Action::Stabilize(ally) => self.stabilize(unit, ally),
            Action::KickTable(table) => self.kick_table(unit, table),
            Action::Perform { maneuver, target } => self.take_action(unit, maneuver, target),
            _ => panic!("{action:?} is not on offer"),
        }
        self.core.activation.after_action(self.encounter);
    }

    #[inline(never)]
    pub(super) fn continue_with(&mut self, roll: Roll, then: Then, value: i16, log: &mut Log) {
        let unit = roll.unit();
        let passed = roll.is_passed_by(value);
        match then {
            Then::Attack(blow) => self.attack_rolled(blow, value, passed, log),
            Then::Damage(blow) => self.damage_rolled(blow, value, log),
            Then::HitPoints => self.hit_points_rolled(unit, value),
            Then::Surprise => self.surprise_rolled(unit, passed),
            Then::Initiative(place) => self.initiative_rolled(place, value),
            Then::Morale => self.morale_rolled(unit, passed, log),
            Then::Dodge(blow) => self.dodge_rolled(blow, value, passed, log),
            Then::Leap(foe) => self.leap_rolled(unit, foe, value, log),
            Then::Parry(blow, guard) => self.parry_rolled(blow, guard, value, passed, log),
            Then::Fumble(blow) => self.fumble_rolled(blow, value),
            Then::GroupDamage(blow, slot, total) => self.group_damage_rolled(blow, slot, total, value, log),

            Then::Interrupt => self.interrupt_rolled(unit, passed),
            Then::Halt(blow, way) => self.halt_rolled(blow, way, passed, log),
            Then::Resist(blow, way) => self.resist_rolled(blow, way, passed, log),
            Then::Fall(cause) => self.hurt(unit, value, Nature::PLAIN, cause, log),
            Then::Climb => self.climb_rolled(unit, passed, log),

            Then::CastingCheck { power, effect, aim } => {
                self.casting_rolled(unit, power, effect, aim, passed.then_some(value), log);
            }
            Then::Limit(casting) => self.limit_rolled(casting, value),
            Then::Ability => self.step_rolled(unit, value, passed, log),
            Then::Focus => self.focus_rolled(unit, passed, log),
            Then::BreakFree(charm) => self.break_free_rolled(unit, charm, passed, log),
            Then::Turning => self.turning_rolled(unit, value),
            Then::TurnedDice { rolled } => self.turned_dice_rolled(unit, rolled, value, log),
            Then::DyingRounds => self.dying_rounds_rolled(unit, value),
            Then::Dying => self.dying_rolled(unit, passed, log),
            Then::Stabilize(ally) => self.stabilize_rolled(ally, passed, log),
        }
    }
}

fn offer_or_not(action: Action, out: &mut Offers) {
    out.one(action);
    out.one(Action::Done);
}
