use beleaguer_rules::{MoraleRoll, Stat};

use crate::setup::Attribute;
use crate::state::Then;
use crate::{Dice, Fate, Log, Purpose, Roll, SideId, State, UnitId, UnitSet};

const FIRST_DEATH: u8 = 1;
const HALF_OUT: u8 = 2;
const CHECK_DC: i16 = 15;

impl State<'_> {
    /// How many more times a side can be made to check morale.
    #[inline]
    pub fn morale_checks_left(&self, side: SideId) -> u8 {
        let several = self.encounter.members(side).has_several();
        let occasions = HALF_OUT | if self.checks_by_score() && several { FIRST_DEATH } else { 0 };
        (occasions & !(self.core.clock.morale >> (2 * side.0))).count_ones() as u8
    }

    /// The chance that a unit fails a morale check: 0 for one that never checks.
    pub fn breaking_chance(&self, unit: UnitId) -> f32 {
        if !self.encounter.casts.morale.contains(unit) {
            return 0.0;
        }
        let (roll, mut outcomes) = (self.morale_roll(unit), Vec::new());
        roll.outcomes(&mut outcomes);
        let breaks = |value| roll.needs().is_some_and(|needs| value >= needs) == self.checks_by_score();
        outcomes.iter().filter(|(value, _)| breaks(*value)).map(|&(_, chance)| chance as f32).sum()
    }

    /// The units that must check now. Each occasion comes once, and two that come together make one check.
    pub(super) fn due_for_morale(&mut self, side: SideId) -> UnitSet {
        let nervous = self.active(self.encounter.casts.morale & self.standing(side));
        if nervous.is_empty() {
            return nervous;
        }
        let occasions = self.shocks(side);
        let new = occasions & !self.core.clock.morale;
        self.core.clock.morale |= occasions;
        if new == 0 { UnitSet::NONE } else { nervous }
    }

    /// The occasions for a check that hold for a side, as the clock's bits.
    #[inline]
    pub(super) fn shocks(&self, side: SideId) -> u8 {
        let members = self.encounter.members(side) - self.awaited(side);
        let out = (members - self.standing(side)).filter(|unit| self.fate(unit) != Some(Fate::Escaped));
        let halved = match members.first().filter(|_| !members.has_several()) {
            Some(only) => self.max_hp(only) > 0 && self.hp(only) * 2 <= self.max_hp(only),
            None => out.len() * 2 >= members.len(),
        };
        let death = self.checks_by_score() && out.iter().any(|unit| self.fate(unit) == Some(Fate::Dead));
        (u8::from(death) * FIRST_DEATH + u8::from(halved) * HALF_OUT) << (2 * side.0)
    }

    pub(super) fn check_morale(&mut self, unit: UnitId) {
        self.request(self.morale_roll(unit), Then::Morale);
    }

    fn morale_roll(&self, unit: UnitId) -> Roll {
        let profile = self.encounter.profile(unit);
        let bonus = self.figure_of(unit, Stat::Morale);
        match profile.creature.morale.filter(|_| self.checks_by_score()) {
            Some(score) => {
                let breaks_on = i16::from(score) + bonus + 1;
                self.dice(unit, Purpose::Morale, 0, Dice::new(2, 6, 0)).needing(breaks_on)
            }
            None => self.d20(unit, Purpose::Morale, 0, CHECK_DC - self.modifier(unit, Attribute::Wis) - bonus),
        }
    }

    #[inline]
    fn checks_by_score(&self) -> bool {
        self.encounter.rule_set().morale == MoraleRoll::Score
    }

    /// A high roll breaks a unit that has a score, and steadies one that makes a check.
    pub(crate) fn morale_rolled(&mut self, unit: UnitId, high: bool, log: &mut Log) {
        if high == self.checks_by_score() {
            self.remove(unit, Fate::Fled, log);
        }
    }
}
