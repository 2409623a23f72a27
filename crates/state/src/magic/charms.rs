//! Lasting effects, and the upkeep with which a side's part of the round begins.

use crate::ids::ones;
use crate::setup::{Condition, Lasting};
use crate::state::{Flags, Health, Then};
use crate::{Event, Purpose, Sink, State, UnitId};

impl<'e> State<'e> {
    /// The lasting effects on a unit.
    #[inline]
    pub fn charms_on(&self, unit: UnitId) -> impl Iterator<Item = &'e Lasting> + use<'e> {
        let charms = &self.encounter.charms;
        ones(self.unit(unit).charms).map(move |charm| &charms[usize::from(charm)].lasting)
    }

    #[inline]
    pub(crate) fn charm_bonus(&self, unit: UnitId, bonus: impl Fn(&Lasting) -> i16) -> i16 {
        self.charms_on(unit).map(bonus).sum()
    }

    pub(super) fn enchant(&mut self, unit: UnitId, charm: u8, caster: UnitId, dc: i16, sink: &mut impl Sink) {
        let known = &self.encounter.charms[usize::from(charm)];
        if known.lasting.condition == Some(Condition::Prone) {
            return self.set_prone(unit, true, sink);
        }
        let focus = self.encounter.profile(caster).focus.filter(|_| known.lasting.focus);
        if let Some(counter) = focus {
            self.drop_focus(caster, sink);
            self.counters[counter..counter + 3].copy_from_slice(&[charm + 1, unit.0, dc.min(255) as u8]);
        }
        self.strip(unit, known.namesakes);
        self.unit_mut(unit).charms |= 1 << charm;
        if let Some(rounds) = known.lasting.rounds {
            *self.timer(unit, charm) = rounds;
        }
        self.refresh_charms(unit, sink);
    }

    fn strip(&mut self, unit: UnitId, charms: u32) {
        for charm in ones(self.unit(unit).charms & charms) {
            if self.encounter.charms[usize::from(charm)].lasting.rounds.is_some() {
                *self.timer(unit, charm) = 0;
            }
        }
        self.unit_mut(unit).charms &= !charms;
    }

    fn dispel(&mut self, unit: UnitId, charms: u32, sink: &mut impl Sink) {
        if self.unit(unit).charms & charms != 0 {
            self.strip(unit, charms);
            self.refresh_charms(unit, sink);
        }
    }

    pub(crate) fn cure(&mut self, unit: UnitId, condition: Condition, sink: &mut impl Sink) {
        match (condition, self.unit(unit).health) {
            (Condition::Prone, Health::Up) => self.set_prone(unit, false, sink),
            (Condition::Dying, Health::Dying(_)) => self.stabilize_rolled(unit, true, sink),
            (Condition::Blinded, _) => self.unit_mut(unit).flags -= Flags::SANDED | Flags::SANDED_NEXT,
            _ => {}
        }
        let gives_it = |&charm: &u8| self.encounter.charms[usize::from(charm)].lasting.condition == Some(condition);
        self.dispel(unit, ones(self.unit(unit).charms).filter(gives_it).map(|charm| 1 << charm).sum(), sink);
    }

    /// Brings a unit's flags up to date with its charms.
    pub(crate) fn refresh_charms(&mut self, unit: UnitId, sink: &mut impl Sink) {
        let given = self.charms_on(unit).filter_map(|charm| charm.condition).map(Condition::flag).collect::<Flags>();
        let changed = (given ^ self.unit(unit).flags) & Flags::CHARMED;
        self.unit_mut(unit).flags ^= changed;
        self.refresh_rolls(unit);
        for &condition in Condition::ALL.iter().filter(|condition| changed.intersects(condition.flag())) {
            sink.event(Event::Condition { unit, condition, gained: given.intersects(condition.flag()) });
        }
        if self.unit(unit).is_helpless() {
            self.drop_focus(unit, sink);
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
    pub(crate) fn drop_focus(&mut self, unit: UnitId, sink: &mut impl Sink) {
        if let (Some(counter), Some((charm, target, _))) = (self.encounter.profile(unit).focus, self.focus(unit)) {
            self.counters[counter..counter + 3].fill(0);
            self.dispel(target, 1 << charm, sink);
        }
    }

    pub(crate) fn upkeep(&mut self, unit: UnitId, sink: &mut impl Sink) {
        let profile = self.encounter.profile(unit);
        if self.unit(unit).health == Health::Up {
            self.heal(unit, profile.creature.traits.regeneration.into(), sink);
        }
        let charms = &self.encounter.charms;
        let lasting = |charm: u8| &charms[usize::from(charm)].lasting;
        for charm in ones(self.unit(unit).charms).filter(|&charm| lasting(charm).rounds.is_some()) {
            match self.timer(unit, charm) {
                0 => self.dispel(unit, 1 << charm, sink),
                left => *left -= 1,
            }
        }
        let breakable = ones(self.unit(unit).charms).find_map(|charm| Some((charm, lasting(charm).break_free?)));
        if let Some((charm, (ability, dc))) = breakable {
            let needs = dc.clamp(-99, 99) - profile.modifier(ability);
            self.request(self.d20(unit, Purpose::BreakFree, 0, needs), Then::BreakFree(charm));
        }
        match self.focus(unit) {
            Some((_, _, dc)) if self.is_focusing(unit) => {
                self.request(self.d20(unit, Purpose::Focus, 0, dc - self.casting_modifier(unit)), Then::Focus);
            }
            _ => self.drop_focus(unit, sink),
        }
    }

    pub(crate) fn focus_rolled(&mut self, unit: UnitId, kept: bool, sink: &mut impl Sink) {
        if !kept {
            self.drop_focus(unit, sink);
        }
    }

    pub(crate) fn break_free_rolled(&mut self, unit: UnitId, charm: u8, free: bool, sink: &mut impl Sink) {
        if free {
            self.dispel(unit, 1 << charm, sink);
        }
    }
}
