//! A simulation's running totals. They are touched at every decision, so they neither allocate nor hash.

use beleaguer_agent::Observer;
use beleaguer_state::{Action, Decision, Encounter, End, Fate, Outcome, State};

use crate::usage::Counts;
use beleaguer_stats::Sample;

#[derive(Default)]
pub(super) struct Totals {
    pub(super) draws: u64,
    pub(super) time_draws: u64,
    pub(super) rounds: u64,
    pub(super) sides: Vec<SideTotals>,
}

#[derive(Default)]
pub(super) struct SideTotals {
    pub(super) wins: u64,
    pub(super) scores: Sample,
    pub(super) usage: Counts,
    pub(super) any_death: u64,
    pub(super) wiped_out: u64,
    pub(super) all_down: u64,
    pub(super) fled: u64,
    /// The share of its members that died in each game.
    pub(super) dead_share: Sample,
    /// In the order of its members.
    pub(super) units: Vec<UnitTotals>,
}

#[derive(Clone, Copy, Default)]
pub(super) struct UnitTotals {
    pub(super) deaths: u64,
    pub(super) hp_left: u64,
}

impl Totals {
    pub(super) fn new(encounter: &Encounter) -> Self {
        let side = |side| SideTotals {
            units: vec![UnitTotals::default(); encounter.members(side).len()],
            ..SideTotals::default()
        };
        Self { sides: encounter.sides().map(side).collect(), ..Self::default() }
    }

    pub(super) fn add(&mut self, state: &State<'_>, outcome: Outcome) {
        self.draws += u64::from(outcome.winner().is_none());
        self.time_draws += u64::from(outcome.end() == End::Time);
        self.rounds += u64::from(state.round());
        for (side, totals) in state.encounter().sides().zip(&mut self.sides) {
            let (mut dead, mut all_down) = (0, true);
            for (unit, unit_totals) in state.encounter().members(side).into_iter().zip(&mut totals.units) {
                let died = state.died(unit);
                dead += u32::from(died);
                all_down &= died || state.is_down(unit);
                totals.fled += u64::from(state.fate(unit) == Some(Fate::Fled));
                unit_totals.deaths += u64::from(died);
                unit_totals.hp_left += if died { 0 } else { u64::try_from(state.hp(unit)).unwrap_or(0) };
            }
            totals.wins += u64::from(outcome.winner() == Some(side));
            totals.scores.add(outcome.score(side));
            totals.any_death += u64::from(dead > 0);
            totals.wiped_out += u64::from(dead as usize == totals.units.len());
            totals.all_down += u64::from(all_down);
            totals.dead_share.add(f64::from(dead) / totals.units.len() as f64);
        }
    }

    pub(super) fn merged(mut self, other: Self) -> Self {
        self.draws += other.draws;
        self.time_draws += other.time_draws;
        self.rounds += other.rounds;
        for (side, other) in self.sides.iter_mut().zip(other.sides) {
            side.wins += other.wins;
            side.scores += other.scores;
            side.usage.absorb(&other.usage);
            side.any_death += other.any_death;
            side.wiped_out += other.wiped_out;
            side.all_down += other.all_down;
            side.fled += other.fled;
            side.dead_share += other.dead_share;
            for (unit, other) in side.units.iter_mut().zip(other.units) {
                unit.deaths += other.deaths;
                unit.hp_left += other.hp_left;
            }
        }
        self
    }
}

impl Observer for Totals {
    #[inline]
    fn decided(&mut self, _: &State<'_>, decision: Decision, action: Action) {
        self.sides[decision.side.index()].usage.note(decision.offered, action.maneuvers());
    }

    fn watches_rolls(&self) -> bool {
        false
    }
}
