//! Lasting effects on units: giving them, and all that ends them.

use beleaguer_rules::{Ending, Trigger};

use super::{Nature, Scope};
use crate::ids::ones;
use crate::setup::{Condition, Lasting, Stat};
use crate::state::{Flags, Frame, Health, Then};
use crate::{Event, Log, Phase, Purpose, State, UnitId, UnitSet};

impl<'e> State<'e> {
    /// The lasting effects on a unit.
    #[inline]
    pub fn charms_on(&self, unit: UnitId) -> impl Iterator<Item = &'e Lasting> + use<'e> {
        let charms = &self.encounter.charms;
        ones(self.unit(unit).charms & !charms.twins).map(move |charm| &charms.get(charm).lasting)
    }

    pub(super) fn enchant(&mut self, unit: UnitId, charm: u8, scope: &Scope, focus_dc: i16, log: &mut Log) {
        let entry = self.encounter.charms.get(charm);
        let lasting = &entry.lasting;
        let giver = scope.me;
        if lasting.condition == Some(Condition::Prone) {
            return self.set_prone(unit, true, log);
        }
        if let Some(counter) = self.encounter.profile(giver).focus.filter(|_| lasting.focus) {
            self.drop_focus(giver, log);
            self.counters[counter..counter + 3].copy_from_slice(&[charm + 1, unit.0, focus_dc.min(255) as u8]);
        }
        let before = self.unit(unit).charms;
        let twin = entry.twin.filter(|_| self.is_given_in_its_time(unit, lasting)).map_or(0, |twin| 1 << twin);
        self.strip(unit, entry.namesakes & !(1 << charm));
        self.unit_mut(unit).charms |= twin | u64::from(!lasting.delayed) << charm;
        self.set_givers(unit, charm, self.givers(unit, charm) | giver);
        if let Some(rounds) = lasting.rounds {
            let rounds = if rounds.count() > 0 { scope.value } else { rounds.plus() };
            *self.timer(unit, charm) = rounds.max(1) as u8;
        }
        // Given anew, it is for the attack after the one under way.
        for frame in &mut self.stack {
            if let Frame::Lapse(attacker, lapsing) = frame
                && *attacker == unit
            {
                *lapsing &= !(1 << charm);
            }
        }
        self.refresh_charms(unit, before, log);
        self.let_go_if_down(giver, log);
        self.core.shaken |= lasting.grip.is_some();
    }

    /// Whether the round or the turn that is under way must not count as the next.
    fn is_given_in_its_time(&self, unit: UnitId, lasting: &Lasting) -> bool {
        let is_ending_turn = |frame: &Frame| matches!(frame, Frame::Run(it) if it.trigger == Some(Trigger::TurnEnds) && it.scope.me == unit);
        match self.encounter.is_phased() {
            _ if lasting.until.contains(&Ending::EndOfNextRound) => true,
            true => self.phase() != Phase::Declare || !lasting.until.contains(&Ending::NextTurn),
            false => self.acting_unit() == Some(unit) || self.stack.first().is_some_and(is_ending_turn),
        }
    }

    fn strip(&mut self, unit: UnitId, charms: u64) {
        let table = &self.encounter.charms;
        for charm in ones(self.unit(unit).charms & charms) {
            if table.get(charm).timer.is_some() {
                *self.timer(unit, charm) = 0;
            }
            self.set_givers(unit, charm, UnitSet::NONE);
        }
        self.unit_mut(unit).charms &= !(charms | table.twins_of(charms));
    }

    pub(crate) fn dispel(&mut self, unit: UnitId, charms: u64, log: &mut Log) {
        let before = self.unit(unit).charms;
        self.strip(unit, charms);
        if self.unit(unit).charms != before {
            self.refresh_charms(unit, before, log);
        }
    }

    /// Ends the effects on a unit that something of its own ends.
    #[inline(always)]
    pub(crate) fn end_effects(&mut self, unit: UnitId, ending: Ending, log: &mut Log) {
        let ended = self.unit(unit).charms & self.encounter.charms.ended_by(ending);
        if ended != 0 {
            self.dispel(unit, ended, log);
        }
    }

    /// Takes a giver off the effects that something of its own ends. Each goes with its last giver.
    #[inline(always)]
    pub(crate) fn let_go(&mut self, giver: UnitId, ending: Ending, log: &mut Log) {
        let charms = self.encounter.charms.ended_by(ending);
        if charms != 0 {
            self.let_go_of_all(giver, charms, log);
        }
    }

    #[inline(never)]
    fn let_go_of_all(&mut self, giver: UnitId, charms: u64, log: &mut Log) {
        for unit in self.present() {
            for charm in ones(self.unit(unit).charms & charms) {
                self.let_go_of(unit, charm, giver, log);
            }
        }
    }

    pub(super) fn let_go_of(&mut self, unit: UnitId, charm: u8, giver: UnitId, log: &mut Log) {
        let givers = self.givers(unit, charm);
        self.set_givers(unit, charm, givers - giver);
        if givers == giver.into() {
            self.dispel(unit, 1 << charm, log);
        }
    }

    #[inline]
    pub(crate) fn let_go_if_down(&mut self, giver: UnitId, log: &mut Log) {
        let it = self.unit(giver);
        if it.is_helpless() || it.is(Flags::CHARMED) || it.dangling.is_some() {
            self.let_go(giver, Ending::GiverFalls, log);
        }
    }

    pub(crate) fn cure(&mut self, unit: UnitId, condition: Condition, log: &mut Log) {
        match (condition, self.unit(unit).health) {
            (Condition::Prone, Health::Up) => self.set_prone(unit, false, log),
            (Condition::Dying, Health::Dying(_)) => self.stabilize_rolled(unit, true, log),
            _ => {}
        }
        let gives_it = |&charm: &u8| self.encounter.charms.get(charm).lasting.condition == Some(condition);
        self.dispel(unit, ones(self.unit(unit).charms).filter(gives_it).map(|charm| 1 << charm).sum(), log);
    }

    /// Brings a unit's flags up to date with its charms, which were these before.
    pub(crate) fn refresh_charms(&mut self, unit: UnitId, before: u64, log: &mut Log) {
        let table = &self.encounter.charms;
        let charms = self.unit(unit).charms;
        let given = self.charms_on(unit).filter_map(|charm| charm.condition).map(Flags::of).collect::<Flags>();
        let changed = (given ^ self.unit(unit).flags) & Flags::GIVEN;
        let it = self.unit_mut(unit);
        it.flags ^= changed;
        it.bans = ones(charms).map(|charm| table.get(charm).bans).collect();
        self.refresh_rolls(unit);
        for charm in
            ones((charms ^ before) & !table.twins).filter(|&charm| table.get(charm).lasting.condition.is_none())
        {
            log.event(Event::Effect { unit, effect: table.get(charm).label, gained: charms >> charm & 1 != 0 });
        }
        if self.encounter.program.has(Stat::Fly) && charms != before {
            self.come_down(unit, log);
        }
        if changed.is_empty() || !self.present().contains(unit) {
            return;
        }
        for &condition in Condition::ALL.iter().filter(|&&condition| changed.intersects(Flags::of(condition))) {
            log.event(Event::Condition { unit, condition, gained: given.intersects(Flags::of(condition)) });
        }
        if self.unit(unit).is_helpless() || self.unit(unit).is(Flags::CHARMED) {
            self.drop_focus(unit, log);
            self.let_go_if_down(unit, log);
        }
    }

    #[inline]
    pub(super) fn age_effects_by_round(&mut self, log: &mut Log) {
        let table = &self.encounter.charms;
        let mut ending = table.ended_by(Ending::EndOfRound) | table.ended_by(Ending::EndOfNextRound);
        let mut twins = table.twins_of(ending);
        if self.encounter.is_phased() {
            ending |= table.ended_by(Ending::NextTurn) | table.ended_by(Ending::EndOfNextTurn);
            twins = table.twins & !table.twins_of(table.ended_by(Ending::NextTurn));
        }
        if ending | twins != 0 {
            self.present().iter().for_each(|unit| self.age_effects(unit, ending, twins, log));
        }
    }

    pub(crate) fn age_effects_by_turn(&mut self, unit: UnitId, log: &mut Log) {
        let table = &self.encounter.charms;
        if self.unit(unit).charms != 0 {
            let twins = table.twins & !table.twins_of(table.ended_by(Ending::EndOfNextRound));
            self.age_effects(unit, table.ended_by(Ending::EndOfNextTurn), twins, log);
        }
    }

    /// Of the `ending` charms, those with a twin go on or begin, and the rest end. Then these twins go.
    #[inline]
    fn age_effects(&mut self, unit: UnitId, ending: u64, twins: u64, log: &mut Log) {
        let table = &self.encounter.charms;
        let before = self.unit(unit).charms;
        if before & (ending | twins) != 0 {
            let kept: u64 =
                ones(ending).filter(|&charm| before & table.twins_of(1 << charm) != 0).map(|charm| 1 << charm).sum();
            self.strip(unit, ending & !kept);
            let it = self.unit_mut(unit);
            it.charms = (it.charms | kept) & !twins;
            self.refresh_charms(unit, before, log);
        }
    }

    /// The charm that a unit focuses on, its target, and the DC to keep it.
    pub(crate) fn focus(&self, unit: UnitId) -> Option<(u8, UnitId, i16)> {
        let counter = self.encounter.profile(unit).focus?;
        let charm = self.counters[counter].checked_sub(1)?;
        Some((charm, UnitId(self.counters[counter + 1]), self.counters[counter + 2].into()))
    }

    /// Whether a unit is keeping up a spell that needs focus.
    pub fn is_focusing(&self, unit: UnitId) -> bool {
        self.focus(unit).is_some_and(|(charm, target, _)| self.unit(target).charms >> charm & 1 != 0)
    }

    #[inline]
    pub(crate) fn drop_focus(&mut self, unit: UnitId, log: &mut Log) {
        if let (Some(counter), Some((charm, target, _))) = (self.encounter.profile(unit).focus, self.focus(unit)) {
            self.counters[counter..counter + 3].fill(0);
            self.dispel(target, 1 << charm, log);
        }
    }

    /// A side's part of the round starts, for one of its units.
    pub(crate) fn upkeep(&mut self, unit: UnitId, log: &mut Log) {
        let table = &self.encounter.charms;
        let charms = self.unit(unit).charms;
        if charms & table.twins != 0 && self.encounter.is_phased() {
            let is_due = |&charm: &u8| charms & table.twins_of(1 << charm) != 0;
            self.dispel(unit, ones(table.ended_by(Ending::NextTurn)).filter(is_due).map(|charm| 1 << charm).sum(), log);
        }
        if self.listens(unit, Trigger::TurnStarts, None) {
            self.tell(unit, Trigger::TurnStarts)
        } else {
            self.run_out(unit, log)
        }
    }

    /// Effects whose rounds are over have their last word before they end.
    #[inline]
    pub(super) fn run_out(&mut self, unit: UnitId, log: &mut Log) {
        if self.listens(unit, Trigger::RunsOut, None) {
            self.tell(unit, Trigger::RunsOut)
        } else {
            self.count_down(unit, log)
        }
    }

    pub(super) fn count_down(&mut self, unit: UnitId, log: &mut Log) {
        let table = &self.encounter.charms;
        for charm in ones(self.unit(unit).charms).filter(|&charm| table.get(charm).timer.is_some()) {
            match self.timer(unit, charm) {
                0 => self.dispel(unit, 1 << charm, log),
                left => *left -= 1,
            }
        }
        let breakable =
            ones(self.unit(unit).charms).find_map(|charm| Some((charm, table.get(charm).lasting.break_free?)));
        if let Some((charm, (score, dc))) = breakable {
            let needs = dc - self.modifier(unit, score) - self.save_bonus(unit, Nature::PLAIN);
            let edge = self.check_edge(unit, Nature::PLAIN, false);
            self.request(self.d20(unit, Purpose::BreakFree, 0, needs).with_edge(edge), Then::BreakFree(charm));
        }
        match self.focus(unit) {
            Some((_, _, dc)) if self.is_focusing(unit) => {
                self.request(self.d20(unit, Purpose::Focus, 0, dc - self.casting_modifier(unit)), Then::Focus);
            }
            _ => self.drop_focus(unit, log),
        }
    }

    pub(crate) fn focus_rolled(&mut self, unit: UnitId, kept: bool, log: &mut Log) {
        if !kept {
            self.drop_focus(unit, log);
        }
    }

    pub(crate) fn break_free_rolled(&mut self, unit: UnitId, charm: u8, free: bool, log: &mut Log) {
        if free {
            self.dispel(unit, 1 << charm, log);
        }
    }
}
