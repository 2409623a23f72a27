//! What a unit's abilities, declarations and charms add up to.

use beleaguer_rules::{Stat, StatGroup};

use super::program::{Gate, Source};
use super::{Charm, Nature, Scope, folded};
use crate::dice::Edge;
use crate::{Blow, Maneuver, State, Style, UnitId};

/// A total for each key of a `bonus`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Bonuses([i16; Stat::ALL.len()]);

impl Bonuses {
    /// What changes nothing.
    pub const NONE: Self = {
        let mut totals = [0; Stat::ALL.len()];
        let mut at = 0;
        while at < totals.len() {
            let neutral = Stat::ALL[at].neutral();
            totals[at] = if neutral == i32::MIN { i16::MIN } else { neutral as i16 };
            at += 1;
        }
        Self(totals)
    };

    /// One total.
    #[inline]
    pub const fn get(&self, stat: Stat) -> i16 {
        self.0[stat as usize]
    }

    /// Whether a switch is on.
    #[inline]
    pub const fn is(&self, stat: Stat) -> bool {
        self.get(stat) != 0
    }

    /// What a unit with these takes of damage that is no blow's.
    #[inline]
    pub(super) fn taken(&self, amount: i16) -> i16 {
        if amount <= 0 || self.is(Stat::Immune) {
            return 0;
        }
        let amount = i32::from(amount) + i32::from(self.get(Stat::DamageTaken));
        (amount * i32::from(self.get(Stat::DamageTakenPercent)) / 100).clamp(1, i16::MAX.into()) as i16
    }

    /// Adds one.
    #[inline]
    pub fn add(&mut self, stat: Stat, value: i32) {
        self.0[stat as usize] = added(stat, self.get(stat), value);
    }
}

/// Two doublings make three times, shares multiply, and of two floors the higher holds.
#[inline]
fn added(stat: Stat, total: i16, value: i32) -> i16 {
    let (lowest, highest) = stat.range();
    let value = value.clamp(lowest.into(), highest.into());
    let total = match stat.neutral() {
        i32::MIN => i32::from(total).max(value),
        100 => i32::from(total) * value / 100,
        neutral => i32::from(total) + value - neutral,
    };
    total.clamp(lowest.into(), highest.into()) as i16
}

impl State<'_> {
    /// What is in force for a unit, in an attack if there is one.
    #[inline(always)]
    pub(super) fn gate(&self, unit: UnitId, blow: Option<Blow>) -> Gate {
        self.gate_under(unit, blow.and_then(|blow| if blow.attacker == unit { blow.maneuver } else { blow.guard }))
    }

    #[inline(always)]
    fn gate_under(&self, unit: UnitId, imagined: Option<Maneuver>) -> Gate {
        let it = self.unit(unit);
        let maneuvers = 1 | Maneuver::bit(it.stance) | Maneuver::bit(it.planned()) | Maneuver::bit(imagined);
        Gate { maneuvers, charms: it.charms }
    }

    #[inline]
    pub(crate) fn bonuses(&self, unit: UnitId, group: StatGroup, blow: Option<Blow>) -> Bonuses {
        let mut totals = Bonuses::NONE;
        self.add_bonuses(&mut totals, unit, group, blow);
        totals
    }

    /// The attacker's and the target's together. A group's roll has no personal bonus.
    #[inline(always)]
    pub(crate) fn bonuses_in(&self, blow: Blow, attackers: StatGroup, targets: StatGroup) -> Bonuses {
        let mut totals = Bonuses::NONE;
        if blow.style != Style::Group {
            self.add_bonuses(&mut totals, blow.attacker, attackers, Some(blow));
        }
        self.add_bonuses(&mut totals, blow.target, targets, Some(blow));
        totals
    }

    /// The same, if all that are in force are folded. Where this is inlined, the compiler knows the rest to be neutral.
    #[inline(always)]
    pub(crate) fn folded_in(&self, blow: Blow, attackers: StatGroup, targets: StatGroup) -> Option<Bonuses> {
        let mut sums = Default::default();
        let modified = &self.encounter.program.modified;
        if modified[attackers as usize] && blow.style != Style::Group {
            let gate = self.gate_under(blow.attacker, blow.maneuver);
            self.encounter.profile(blow.attacker).abilities.folded.add_to(&mut sums, attackers, gate)?;
        }
        if modified[targets as usize] {
            let gate = self.gate(blow.target, Some(blow));
            self.encounter.profile(blow.target).abilities.folded.add_to(&mut sums, targets, gate)?;
        }
        let mut totals = Bonuses::NONE;
        for (stat, sum) in folded::STATS.into_iter().zip(sums) {
            totals.0[stat as usize] = sum;
        }
        Some(totals)
    }

    #[inline(always)]
    fn add_bonuses(&self, totals: &mut Bonuses, unit: UnitId, group: StatGroup, blow: Option<Blow>) {
        if self.encounter.program.modified[group as usize] {
            let gate = self.gate(unit, blow);
            if self.encounter.profile(unit).abilities.modifier_gates[group as usize].meets(gate) {
                self.sum_in(totals, unit, &blow, group, gate);
            }
        }
    }

    #[inline(never)]
    fn sum_in(&self, totals: &mut Bonuses, unit: UnitId, blow: &Option<Blow>, group: StatGroup, gate: Gate) {
        self.for_each_modifier(scope_of(unit, *blow), group, gate, |_, stat, value| totals.add(stat, value));
    }

    #[inline(never)]
    fn sum(&self, totals: &mut Bonuses, scope: Scope, group: StatGroup, gate: Gate) {
        self.for_each_modifier(scope, group, gate, |_, stat, value| totals.add(stat, value));
    }

    #[inline]
    fn for_each_modifier(
        &self,
        mut scope: Scope,
        group: StatGroup,
        gate: Gate,
        mut visit: impl FnMut(&Source, Stat, i32),
    ) {
        for modifier in &self.encounter.profile(scope.me).abilities.modifiers[group as usize] {
            let source = &modifier.source;
            if source.gate.meets(gate) && self.is_wielded(source, &scope) {
                scope.charm = source.charm();
                if self.passes(&source.test, &scope) {
                    visit(source, modifier.stat, self.value(&modifier.value, &scope));
                }
            }
        }
    }

    /// Whether the weapon that something goes with, if it goes with one, is in use.
    #[inline]
    pub(super) fn is_wielded(&self, source: &Source, scope: &Scope) -> bool {
        let Some(weapon) = source.weapon else { return true };
        match scope.blow.filter(|blow| blow.attacker == scope.me && blow.style != Style::Group) {
            Some(blow) => blow.weapon == weapon,
            None => {
                let in_hand = self.weapons_of(scope.me, self.slots(scope.me));
                in_hand >> weapon & 1 != 0 && in_hand & source.twins == 0
            }
        }
    }

    /// Those for damage that is no blow's.
    pub(super) fn bonuses_against_harm(&self, scope: Scope) -> Bonuses {
        let mut totals = Bonuses::NONE;
        self.sum(&mut totals, scope, StatGroup::Hide, self.gate(scope.me, None));
        totals
    }

    /// Those of the maneuver that an attack is made under.
    pub(crate) fn bonuses_of_maneuver(&self, blow: Blow, group: StatGroup) -> Bonuses {
        let mut totals = Bonuses::NONE;
        if blow.maneuver.is_some() {
            self.sum(&mut totals, Scope::in_blow(blow.attacker, blow), group, Gate::of(blow.maneuver));
        }
        totals
    }

    /// What a charm would do to the figures of a unit that is in melee with a foe.
    pub fn bonuses_under(&self, charm: Charm, unit: UnitId, foe: Option<UnitId>) -> Bonuses {
        let mut totals = Bonuses::NONE;
        let gate = Gate::of_charm(charm.index);
        let own = scope_of(unit, foe.map(|foe| Blow::new(unit, 0, foe, Style::Plain)));
        let theirs = scope_of(unit, foe.map(|foe| Blow::new(foe, 0, unit, Style::Plain)));
        use StatGroup::*;
        let alone = Scope::of(unit);
        for (group, scope) in [(Aim, own), (Force, own), (Guard, theirs), (Hide, theirs), (Save, alone), (Body, alone)]
        {
            if self.encounter.profile(unit).abilities.modifier_gates[group as usize].meets(gate) {
                self.sum(&mut totals, scope, group, gate);
            }
        }
        totals
    }

    /// Visits each bonus with the name of what gives it.
    pub(crate) fn itemise_bonuses(
        &self,
        unit: UnitId,
        group: StatGroup,
        blow: Blow,
        visit: &mut dyn FnMut(&str, Stat, i16),
    ) {
        let gate = self.gate(unit, Some(blow));
        self.for_each_modifier(Scope::in_blow(unit, blow), group, gate, |source, stat, value| {
            let (lowest, highest) = stat.range();
            visit(self.encounter.text(source.label), stat, value.clamp(lowest.into(), highest.into()) as i16);
        });
    }

    /// One total for a unit, outside any attack.
    #[inline]
    pub fn figure_of(&self, unit: UnitId, stat: Stat) -> i16 {
        self.total(stat, || Scope::of(unit))
    }

    /// One that nobody has costs a test of one word.
    #[inline(always)]
    fn total(&self, stat: Stat, scope: impl FnOnce() -> Scope) -> i16 {
        if self.encounter.program.has(stat) { self.sum_of(stat, scope()) } else { Bonuses::NONE.get(stat) }
    }

    #[inline(never)]
    fn sum_of(&self, stat: Stat, mut scope: Scope) -> i16 {
        let gate = self.gate(scope.me, None);
        let mut total = Bonuses::NONE.get(stat);
        for modifier in &self.encounter.profile(scope.me).abilities.modifiers[stat.group() as usize] {
            let source = &modifier.source;
            scope.charm = source.charm();
            if modifier.stat == stat
                && source.gate.meets(gate)
                && self.is_wielded(source, &scope)
                && self.passes(&source.test, &scope)
            {
                total = added(stat, total, self.value(&modifier.value, &scope));
            }
        }
        total
    }

    #[inline]
    pub(crate) fn save_bonus(&self, unit: UnitId, nature: Nature) -> i16 {
        self.total(Stat::Saves, || Scope { nature, ..Scope::of(unit) })
    }

    #[inline]
    pub(crate) fn check_edge(&self, unit: UnitId, nature: Nature, is_hindered: bool) -> Edge {
        let has = |stat| self.total(stat, || Scope { nature, ..Scope::of(unit) }) != 0;
        Edge::of(has(Stat::CheckAdvantage), is_hindered || has(Stat::CheckDisadvantage))
    }

    #[inline]
    pub(crate) fn is_unaffected(&self, unit: UnitId, by: UnitId, nature: Nature) -> bool {
        self.total(Stat::Unaffected, || Scope { other: Some(by), nature, ..Scope::of(unit) }) != 0
    }

    /// The least DC of a casting check against a unit.
    #[inline]
    pub(crate) fn spell_dc(&self, unit: UnitId, caster: UnitId) -> i16 {
        self.total(Stat::SpellDc, || Scope { other: Some(caster), ..Scope::of(unit) })
    }

    /// The faces of an attack's d20 from which either unit's abilities read it differently.
    #[inline(always)]
    pub(crate) fn faces_read(&self, blow: Blow) -> u32 {
        let faces = |unit| self.encounter.profile(unit).abilities.faces;
        let may_be_read = self.encounter.program.reads_faces && faces(blow.attacker) | faces(blow.target) != 0;
        if may_be_read { self.faces_read_by_either(blow) } else { 0 }
    }

    #[inline]
    fn faces_read_by_either(&self, blow: Blow) -> u32 {
        let read_by = |unit| {
            let abilities = &self.encounter.profile(unit).abilities;
            let is_read = abilities.faces != 0 && abilities.faces_gate.meets(self.gate(unit, Some(blow)));
            if is_read { abilities.faces } else { 0 }
        };
        read_by(blow.attacker) | read_by(blow.target)
    }
}

#[inline]
fn scope_of(unit: UnitId, blow: Option<Blow>) -> Scope {
    blow.map_or(Scope::of(unit), |blow| Scope::in_blow(unit, blow))
}
