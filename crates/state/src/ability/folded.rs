//! The bonuses that are plain numbers, added up beforehand.

use beleaguer_input::limits::BONUS;
use beleaguer_rules::{Stat, StatGroup};

use super::program::{Gate, Modifier, Term};
use crate::ids::ones;

/// What most stances and traits change.
pub(super) const STATS: [Stat; 4] = [Stat::ToHit, Stat::Damage, Stat::AcBonus, Stat::FoeToHit];

/// One unit's. An attack whose units have no others in force is worked out without a look at any ability.
#[derive(Debug, Default)]
pub(super) struct Folded {
    /// For each bit of a gate's maneuvers, the totals of [`STATS`].
    totals: Vec<[i16; STATS.len()]>,
    /// For each group, the bits that have any.
    given: [u64; StatGroup::COUNT],
    /// For each group, what puts some other bonus in force.
    others: [Gate; StatGroup::COUNT],
}

impl Folded {
    pub fn add(&mut self, group: StatGroup, modifier: &Modifier) {
        if self.fold(group, modifier).is_none() {
            self.others[group as usize].widen(modifier.source.gate);
        }
    }

    fn fold(&mut self, group: StatGroup, Modifier { source, stat, value }: &Modifier) -> Option<()> {
        let Term::Number(number) = *value else { return None };
        let column = STATS.iter().position(|own| own == stat)?;
        let is_sure = source.test.is_none() && source.weapon.is_none() && source.gate.charms == 0;
        // No sum may reach the limit at which the general way would cut it off.
        let so_far: i32 = self.totals.iter().map(|row| i32::from(row[column]).abs()).sum();
        let is_small = number.saturating_abs() < i32::from(BONUS) / 2 - so_far;
        if !is_sure || !is_small || !source.gate.maneuvers.is_power_of_two() {
            return None;
        }
        let row = source.gate.maneuvers.ilog2() as usize;
        self.totals.resize(self.totals.len().max(row + 1), Default::default());
        self.totals[row][column] += number as i16;
        self.given[group as usize] |= source.gate.maneuvers;
        Some(())
    }

    /// Adds those of a group that are in force, unless some others are too.
    #[inline(always)]
    pub fn add_to(&self, sums: &mut [i16; STATS.len()], group: StatGroup, gate: Gate) -> Option<()> {
        if self.others[group as usize].meets(gate) {
            return None;
        }
        for row in ones(self.given[group as usize] & gate.maneuvers) {
            for (column, stat) in STATS.iter().enumerate() {
                if stat.group() == group {
                    sums[column] += self.totals[usize::from(row)][column];
                }
            }
        }
        Some(())
    }
}
