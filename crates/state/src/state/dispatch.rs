//! Runs the stack, and hands each action and each roll to the rule that it belongs to.

use super::{Frame, Prompt, Then};
use crate::ability::Nature;
use crate::action::Offers;
use crate::{Action, Event, Plan, Roll, Sink, State, UnitId};

impl State<'_> {
    /// Plays on to the next real decision, real roll, or the end.
    pub(crate) fn settle(&mut self, sink: &mut impl Sink) {
        let Some(mut offers) = self.offers.take() else { return };
        offers.clear();
        self.run(&mut offers, sink);
        self.offers = Some(offers);
    }

    #[inline]
    fn run(&mut self, offers: &mut Offers, sink: &mut impl Sink) {
        loop {
            if self.core.shaken {
                self.judge(sink);
                if self.core.outcome.is_some() {
                    return;
                }
            }
            let Some(frame) = self.stack.last() else {
                self.schedule(sink);
                continue;
            };
            match *frame {
                Frame::Ask(unit, Prompt::Melee) if self.has_struck_its_last(unit) => _ = self.stack.pop(),
                Frame::Ask(unit, Prompt::Move) if self.has_made_its_move(unit) => {
                    self.stack.pop();
                    self.end_movement(unit);
                }
                Frame::Ask(unit, prompt) => {
                    self.list_offers(unit, prompt, offers);
                    let Some(action) = offers.forced() else { return };
                    offers.clear();
                    self.stack.pop();
                    if action != Action::Done {
                        sink.event(Event::Acted { unit, action, asked: false });
                    }
                    self.apply(unit, prompt, action, sink);
                }
                Frame::Roll(ref roll, then) => {
                    let Some(value) = roll.certain() else { return };
                    let roll = *roll;
                    self.stack.pop();
                    self.continue_with(roll, then, value, sink);
                }
                Frame::Walk(walk) => {
                    self.stack.pop();
                    self.walk_on(walk, sink);
                }
                Frame::Aftermath(blow, amount) => {
                    self.stack.pop();
                    self.aftermath(blow, amount);
                }
                Frame::Run(run) => {
                    self.stack.pop();
                    self.run_on(run, sink);
                }
                Frame::Lapse(unit, charms) => {
                    self.stack.pop();
                    self.dispel(unit, charms, sink);
                }
                Frame::Muster => {
                    self.stack.pop();
                    self.muster();
                }
                Frame::Dawn => {
                    self.stack.pop();
                    self.tell_everyone(beleaguer_rules::Trigger::RoundStarts, sink);
                }
                Frame::Spread(run) => {
                    self.stack.pop();
                    self.spread(run);
                }
            }
        }
    }

    /// A prompt that offers nothing is answered with [`Action::Done`].
    #[inline]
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

    pub(super) fn apply(&mut self, unit: UnitId, prompt: Prompt, action: Action, sink: &mut impl Sink) {
        match (prompt, action) {
            (Prompt::Melee | Prompt::Declare, Action::Done) => {}
            (Prompt::Magic, Action::Done) => self.hold_spell(unit),
            (Prompt::Move, Action::Done) => self.end_movement(unit),
            (Prompt::Turn, Action::Done) => self.close_turn(unit, sink),
            (Prompt::Attack(_), _) => self.make_given_attack(action, sink),
            (Prompt::React(_), _) => self.answer_option(action != Action::Done),
            (Prompt::Move | Prompt::Melee | Prompt::Turn | Prompt::PartingBlow(_), _) if action != Action::Done => {
                self.ask(unit, prompt);
                self.perform(unit, action, sink);
            }
            (Prompt::Parry(blow), Action::Parry(guard)) => self.parry(blow, guard),
            (Prompt::Parry(blow), _) => self.swing(blow, sink),
            (Prompt::Halt(blow, way), Action::Halt) => self.halt(blow, way),
            (Prompt::Halt(blow, way), _) => self.push(blow, way, sink),
            (_, Action::Done) => {}
            (Prompt::Volley { power, effect, left }, Action::Use { aim, .. }) => {
                self.release(unit, power, effect, aim, left - 1, None);
            }
            (Prompt::Followed, Action::Strike { weapon, target, .. }) => {
                self.strike_follower(unit, weapon, target, sink)
            }
            (Prompt::Interrupt(foe), _) => self.interrupt(unit, foe),
            (Prompt::Leap(_), Action::Step(way)) => self.leap(unit, way, sink),
            (Prompt::Shove(foe), Action::Step(way)) => self.force_step(foe, way, sink),
            (Prompt::Follow(_), Action::Step(way)) => self.force_step(unit, way, sink),
            (Prompt::Advance(blow), Action::Advance(way)) => self.advance(blow, way, sink),
            (Prompt::GiveGround(blow), Action::Step(way)) => self.brace_for_push(blow, way, sink),
            (Prompt::Slip(blow), Action::Slip(way)) => self.slip(blow, way, sink),
            _ => self.perform(unit, action, sink),
        }
    }

    /// The actions that mean the same at any prompt.
    fn perform(&mut self, unit: UnitId, action: Action, sink: &mut impl Sink) {
        match action {
            Action::Move { gait, to } => return self.start_move(unit, gait, to, sink),
            Action::Stand => return self.stand(unit, sink),
            Action::Activate(next) => return self.begin_turn(next, sink),
            Action::Declare { plan: Some(Plan::SwitchWeapon(weapon)), .. } if !self.encounter.is_phased() => {
                self.switch_for_the_move(unit, weapon, sink)
            }
            Action::Declare { stance, plan } => self.declare(unit, stance, plan, sink),
            Action::Rally(target) => self.rally(unit, target, sink),
            Action::Climb => self.climb(unit),
            Action::Strike { kind, weapon, target, extra } => self.strike(unit, kind, weapon, target, extra, sink),
            Action::Throw { weapon, target, .. } | Action::Fire { weapon, target } => {
                self.shoot(self.shot(unit, weapon, target), sink)
            }
            Action::Shoot { kind, weapon, target } => self.shoot_as(unit, kind, weapon, target, sink),
            Action::Beleaguer(target) => self.beleaguer(unit, target, sink),
            Action::Use { power, effect, aim, .. } => self.use_power(unit, power, effect, aim, sink),
            Action::TurnUndead => self.turn_undead(unit),
            Action::Stabilize(ally) => self.stabilize(unit, ally),
            Action::KickTable(table) => self.kick_table(unit, table),
            Action::Perform { maneuver, target } => self.take_action(unit, maneuver, target),
            _ => panic!("{action:?} is not on offer"),
        }
        self.core.activation.after_action(self.encounter);
    }

    pub(super) fn continue_with(&mut self, roll: Roll, then: Then, value: i16, sink: &mut impl Sink) {
        let unit = roll.unit();
        let passed = roll.needs().is_some_and(|needs| value >= needs);
        match then {
            Then::Attack(blow) => self.attack_rolled(blow, value, passed, sink),
            Then::Damage(blow) => self.damage_rolled(blow, value, sink),
            Then::HitPoints => self.hit_points_rolled(unit, value),
            Then::Surprise => self.surprise_rolled(unit, passed),
            Then::Initiative(place) => self.initiative_rolled(place, value),
            Then::Morale => self.morale_rolled(unit, passed, sink),
            Then::Dodge(blow) => self.dodge_rolled(blow, value, passed, sink),
            Then::Leap(foe) => self.leap_rolled(unit, foe, value, sink),
            Then::Parry(blow, guard) => self.parry_rolled(blow, guard, value, passed, sink),
            Then::Fumble(blow) => self.fumble_rolled(blow, value),
            Then::GroupDamage(blow, slot, total) => self.group_damage_rolled(blow, slot, total, value, sink),

            Then::Interrupt => self.interrupt_rolled(unit, passed),
            Then::Halt(blow, way) => self.halt_rolled(blow, way, passed, sink),
            Then::Resist(blow, way) => self.resist_rolled(blow, way, passed, sink),
            Then::Fall(cause) => self.hurt(unit, value, Nature::PLAIN, cause, sink),
            Then::Climb => self.climb_rolled(unit, passed, sink),

            Then::CastingCheck { power, effect, aim } => {
                self.casting_rolled(unit, power, effect, aim, passed.then_some(value), sink);
            }
            Then::Limit(casting) => self.limit_rolled(casting, value),
            Then::Ability => self.step_rolled(unit, value, passed, sink),
            Then::Focus => self.focus_rolled(unit, passed, sink),
            Then::BreakFree(charm) => self.break_free_rolled(unit, charm, passed, sink),
            Then::Turning => self.turning_rolled(unit, value),
            Then::TurnedDice { rolled } => self.turned_dice_rolled(unit, rolled, value, sink),
            Then::DyingRounds => self.dying_rounds_rolled(unit, value),
            Then::Dying => self.dying_rolled(unit, passed, sink),
            Then::Stabilize(ally) => self.stabilize_rolled(ally, passed, sink),
        }
    }
}

fn offer_or_not(action: Action, out: &mut Offers) {
    out.one(action);
    out.one(Action::Done);
}
