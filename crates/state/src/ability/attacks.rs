//! The step that attacks.

use beleaguer_rules::{Choice, Quarry};

use super::program::Op;
use super::{Run, Scope};
use crate::action::Offers;
use crate::combat::Notes;
use crate::ids::ones;
use crate::state::{Bans, Flags, Frame};
use crate::{Action, Blow, Label, Log, Plan, Prompt, State, Strike, Style, UnitId, UnitSet};

impl State<'_> {
    pub(super) fn ask_for_attack(&mut self, run: Run) -> bool {
        let label = self.hook_of(&run).map_or(Label::NONE, |hook| hook.source.label);
        self.stack.push(Frame::Run(run));
        self.ask(run.scope.me, Prompt::Attack(label));
        false
    }

    /// The run that the pending choice is for.
    pub(super) fn run_below(&self) -> Option<&Run> {
        if let [.., Frame::Run(run), Frame::Ask(..)] = &self.stack[..] { Some(run) } else { None }
    }

    pub(crate) fn offer_given_attack(&self, out: &mut Offers) {
        let Some(run) = self.run_below() else { return };
        let hook = self.hook_of(run).filter(|hook| run.is_unpaid && hook.choice != Choice::Automatic);
        let kind = hook.and_then(|hook| hook.maneuver).map_or(Strike::Included, Strike::As);
        self.for_each_given_attack(run, |blow, targets| {
            let weapon = blow.weapon;
            out.each(targets, |target| match blow.style.is_ranged() {
                true => Action::Shoot { kind, weapon, target },
                false => Action::Strike { kind, weapon, target, extra: false },
            });
        });
        if hook.is_some() {
            out.one(Action::Done);
        }
    }

    /// Visits an attack for each weapon that the step just begun can be taken with, and those that it could fall on.
    pub(super) fn for_each_given_attack(&self, run: &Run, mut visit: impl FnMut(Blow, UnitSet)) {
        let Op::Attack { quarry, using, spends, mark } = self.encounter.program.op(run.next - 1) else { return };
        let me = run.scope.me;
        let own = run.scope.blow.filter(|blow| blow.attacker == me && using.is_none());
        let shot = own.filter(|blow| blow.style.is_ranged() && !spends);
        // Only an effect can drive a charmed unit, or turn any on its own side.
        let is_driven = run.scope.charm.is_some();
        if !self.may_be_given_attack(me, spends, shot.is_some(), is_driven) {
            return;
        }
        let other = run.scope.other.filter(|&other| self.present().contains(other));
        let other =
            other.map_or(UnitSet::NONE, |other| if run.is_looping { other.into() } else { self.with_mount(other) });
        let foes = self.encounter.foes(me) & self.open_to_attack_by(me);
        let targets = match quarry {
            Quarry::Other if is_driven => (other & self.open_to_attack_by(me)) - self.with_mount(me),
            Quarry::Other => foes & other,
            Quarry::Another => foes - other,
            Quarry::Any => foes,
        };
        let Some(first) = targets.first() else { return };
        let blow = |weapon, style| Blow { marks: mark, ..Blow::new(me, weapon, first, style) };
        if let Some(shot) = shot {
            let range = self.missiles(me).find(|&(weapon, _)| weapon == shot.weapon).map(|(_, range)| range);
            let in_range = range.map_or(UnitSet::NONE, |range| self.within(self.footprint(me), range));
            let is_seen = |foe| self.encounter.grid.walls.in_sight(self.footprint(me), self.footprint(foe));
            return visit(blow(shot.weapon, shot.style), (targets & in_range).filter(is_seen));
        }
        let in_hand = self.weapons_of(me, if spends { self.unspent(me) } else { self.slots(me) });
        let same = own.map(|own| 1 << own.weapon).filter(|same| in_hand & same != 0);
        for weapon in ones(same.unwrap_or(in_hand)) {
            let blow = blow(weapon, Style::Plain);
            if using.is_none_or(|using| self.figure(using, &Scope { blow: Some(blow), ..run.scope }) != 0) {
                visit(blow, self.reached_from(self.footprint(me), self.encounter.arm(me, weapon).reach, targets));
            }
        }
    }

    fn may_be_given_attack(&self, unit: UnitId, spends: bool, is_shot: bool, is_driven: bool) -> bool {
        let it = self.unit(unit);
        let is_willing =
            matches!(it.plan, None | Some(Plan::Beleaguer | Plan::Parry(_) | Plan::Ability(_) | Plan::SwitchWeapon(_)));
        let is_a_thrall = is_driven && it.is(Flags::CHARMED) && !it.is_helpless() && !it.is(Flags::RESTRAINED);
        (is_a_thrall && it.dangling.is_none() || self.acts(unit) && self.able().contains(self.encounter.rider_of(unit)))
            && !it.is(Flags::RAN)
            && !self.is_surprised(self.encounter.side_of(unit))
            && !it.may_not(if is_shot { Bans::MISSILES } else { Bans::MELEE })
            && if spends { it.has_free_blows() && self.unspent(unit) != 0 } else { is_willing }
    }

    /// The attack that an action of the pending choice would be.
    pub(crate) fn given_blow(&self, action: Action) -> Option<Blow> {
        self.blow_given_by(self.run_below()?, action)
    }

    fn blow_given_by(&self, run: &Run, action: Action) -> Option<Blow> {
        let Op::Attack { mark, .. } = self.encounter.program.op(run.next - 1) else { return None };
        let me = run.scope.me;
        let blow = match action {
            Action::Strike { weapon, target, .. } => Blow::new(me, weapon, target, Style::Plain),
            Action::Shoot { weapon, target, .. } => self.shot(me, weapon, target),
            _ => return None,
        };
        let is_moving = self.core.activation.passing || self.stack.iter().any(|frame| matches!(frame, Frame::Walk(_)));
        let is_in_turn =
            self.acting_unit() == Some(me) && !is_moving && run.trigger.is_none_or(|it| it.is_own_attack());
        let is_quiet = !is_in_turn || self.stack.iter().any(|frame| matches!(frame, Frame::Spread(_)));
        Some(Blow { marks: mark, ..blow }.noting(Notes::QUIET, is_quiet))
    }

    pub(crate) fn make_given_attack(&mut self, action: Action, log: &mut Log) {
        let mut run = self.take_run();
        let blow = self.blow_given_by(&run, action);
        let spends = matches!(self.encounter.program.op(run.next - 1), Op::Attack { spends: true, .. });
        match (std::mem::take(&mut run.is_unpaid), blow) {
            (true, Some(_)) => self.pay_for_hook(&run, log),
            (true, None) => run.end_steps(),
            _ => {}
        }
        self.stack.push(Frame::Run(run));
        let Some(blow) = blow else { return };
        if blow.style.is_ranged() {
            self.spend_missile(blow.attacker, blow.weapon, log);
        }
        if spends && self.encounter.is_phased() {
            return self.strike_out_of_turn(blow, log);
        }
        if spends {
            self.spend_blow(blow.attacker, blow.weapon);
        }
        let index = self.next_serial(blow.attacker);
        self.launch(Blow { index, ..blow }, log);
    }
}
