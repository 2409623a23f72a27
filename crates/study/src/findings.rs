//! What a study found.

use beleaguer_scenario::study::{Design, Measure};
use beleaguer_state::setup::About;
use ndarray::{Array1, Array2, Array3, s};
use serde::Serialize;

use crate::ledger::Trials;
use crate::trial::Trial;
use crate::{Policy, Study, idle};
use beleaguer_arena::{Briefing, Error, Estimate};
use beleaguer_stats::Batches;

/// Exact figures that differ by less than this are equal, but for rounding.
const ROUNDING: f64 = 1e-9;
/// The most fights that are described, where a study has many.
const MOST_BRIEFINGS: usize = 24;

/// A figure, or a difference of two.
#[derive(Clone, Copy, Debug, PartialEq, Serialize)]
#[non_exhaustive]
pub struct Reading {
    /// The best guess.
    pub value: f64,
    /// Its 95% interval, which has no width if it is exact.
    pub interval: [f64; 2],
    /// Whether it is of best play, worked out exactly, and not of an agent's games.
    pub exact: bool,
}

/// What a difference shows.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Finding {
    /// It is above zero.
    Higher,
    /// It is below zero.
    Lower,
    /// It is exactly zero.
    Equal,
    /// Zero is inside its interval.
    None,
}

impl Finding {
    /// Its name in files and tables.
    pub const fn name(self) -> &'static str {
        ["higher", "lower", "no difference", "no finding"][self as usize]
    }
}

impl Reading {
    fn new(estimate: Estimate, exact: bool) -> Self {
        Self { value: estimate.value, interval: estimate.interval, exact }
    }

    /// What it shows, as a difference.
    pub fn finding(self) -> Finding {
        match self.interval {
            [low, _] if low > 0.0 => Finding::Higher,
            [_, high] if high < 0.0 => Finding::Lower,
            _ if self.exact => Finding::Equal,
            _ => Finding::None,
        }
    }
}

/// One maneuver's worth over a whole study.
#[derive(Clone, Copy, Debug)]
#[non_exhaustive]
pub struct Rank<'a> {
    /// The maneuver.
    pub maneuver: &'a str,
    /// The mean over the cells in which the side has it.
    pub worth: Reading,
    /// The number of those cells.
    pub cells: usize,
    /// The share of its offers that were taken there, if there were any.
    pub taken: Option<f64>,
    /// It came up, and was exactly worthless in every cell: something else was always as good.
    pub is_dominated: bool,
}

/// A study's results, cell by cell. A cell's place is its index on either axis.
#[derive(Clone, Debug)]
pub struct Findings<'a> {
    study: Study<'a>,
    /// By the two axes, and then with all maneuvers and without each removal in turn.
    trials: Array3<Option<Trial>>,
    sides: Array2<String>,
    briefings: Vec<Briefing>,
    maneuvers: Vec<About>,
}

impl<'a> Findings<'a> {
    pub(crate) fn new(study: &Study<'a>, made: &Trials) -> Result<Self, Error> {
        let (design, [width, height]) = (study.design, study.design.shape());
        let mut trials = Array3::default((width, height, 1 + design.removals().count()));
        let (mut sides, mut briefings) = (Array2::default((width, height)), Vec::<Briefing>::new());
        let mut maneuvers = Vec::<About>::new();
        for ((x, y), side) in sides.indexed_iter_mut() {
            let exact = !made.has([x, y], None, false);
            for (at, arm) in std::iter::once(None).chain(design.removals().map(Some)).enumerate() {
                trials[[x, y, at]] = made.get([x, y], arm, exact).cloned();
            }
            if trials[[x, y, 0]].is_some() {
                let cell = study.cell([x, y])?;
                let arms = trials.slice_mut(s![x, y, ..]).into_slice().expect("a cell's trials lie together");
                idle::stand_in(design, &cell, arms);
                let briefing = Briefing::new(&cell.scenario);
                *side = briefing.sides[cell.side.index()].clone();
                for about in &briefing.maneuvers {
                    if maneuvers.iter().all(|known| known.name != about.name) {
                        maneuvers.push(about.clone());
                    }
                }
                if briefings.len() < MOST_BRIEFINGS && briefings.iter().all(|known| known.name != briefing.name) {
                    briefings.push(briefing);
                }
            }
        }
        Ok(Self { study: study.clone(), trials, sides, briefings, maneuvers })
    }

    /// How it was run.
    pub fn study(&self) -> &Study<'a> {
        &self.study
    }

    /// What was asked.
    pub fn design(&self) -> &'a Design {
        self.study.design
    }

    /// Each scenario that was used, as it is in the first of its cells.
    pub fn briefings(&self) -> &[Briefing] {
        &self.briefings
    }

    /// Every maneuver that any cell has a place for.
    pub fn maneuvers(&self) -> &[About] {
        &self.maneuvers
    }

    /// The cells that were measured: all, but for a balance search.
    pub fn places(&self) -> impl Iterator<Item = [usize; 2]> + Clone {
        self.sides.indexed_iter().map(|((x, y), _)| [x, y]).filter(|&place| self.trial(place, None).is_some())
    }

    /// The name of the side that is measured in a cell.
    pub fn side(&self, place: [usize; 2]) -> &str {
        self.sides.get(place).map_or("", String::as_str)
    }

    /// One measure of a cell, perhaps without a maneuver or a pair.
    pub fn reading(&self, place: [usize; 2], without: Option<&str>, measure: Measure) -> Option<Reading> {
        let trial = self.trial(place, without)?;
        Some(Reading::new(*trial.measures.get(measure as usize)?, trial.games.is_none()))
    }

    /// The study's own measure in a cell.
    pub fn value(&self, place: [usize; 2]) -> Option<Reading> {
        self.reading(place, None, self.design().measure)
    }

    /// A maneuver's offers in a fight of a cell, and the share of them that the side took.
    pub fn usage(&self, place: [usize; 2], maneuver: &str) -> Option<(f64, Reading)> {
        let trial = self.trial(place, None)?;
        trial.usage.get(maneuver).map(|&(offers, share)| (offers, Reading::new(share, trial.games.is_none())))
    }

    /// How the side used a new rule in a cell, if it had the choice.
    pub fn policy(&self, place: [usize; 2], maneuver: &str) -> Option<Policy> {
        self.trial(place, None)?.policies.get(maneuver).copied()
    }

    /// The measure with a maneuver, or a pair, less the measure without it, if the cell's side has it.
    pub fn worth(&self, place: [usize; 2], maneuver: &str) -> Option<Reading> {
        Some(self.difference(&[[self.trial(place, None)?, self.trial(place, Some(maneuver))?]]))
    }

    /// The measure in a cell less that at the first value of the first axis. Best play is not compared with an agent's.
    pub fn change(&self, place: [usize; 2]) -> Option<Reading> {
        let pair = [self.trial(place, None)?, self.trial([0, place[1]], None)?];
        (place[0] > 0 && pair[0].games == pair[1].games).then(|| self.difference(&[pair]))
    }

    /// The ablated maneuvers, from the highest worth down.
    pub fn ranking(&self) -> Vec<Rank<'a>> {
        let rank = |maneuver: &'a String| {
            let pair = |place| Some([self.trial(place, None)?, self.trial(place, Some(maneuver))?]);
            let pairs: Vec<_> = self.places().filter_map(pair).collect();
            let usage = self.places().filter_map(|place| self.usage(place, maneuver));
            let (offers, taken) = usage.fold((0.0, 0.0), |sum, (count, it)| (sum.0 + count, sum.1 + count * it.value));
            let is_worthless = pairs.iter().all(|&pair| self.difference(&[pair]).finding() == Finding::Equal);
            Rank {
                maneuver,
                worth: self.difference(&pairs),
                cells: pairs.len(),
                taken: (offers > 0.0).then_some(taken / offers),
                is_dominated: is_worthless && offers > 0.0,
            }
        };
        let mut ranks: Vec<_> = self.design().ablate.iter().map(rank).collect();
        ranks.sort_by(|one, other| other.worth.value.total_cmp(&one.worth.value));
        ranks
    }

    /// In a balance search, the cell that comes nearest to the target.
    pub fn nearest(&self) -> Option<[usize; 2]> {
        let target = self.design().target?;
        let miss = |&place: &[usize; 2]| self.value(place).map_or(f64::MAX, |it| (it.value - target).abs());
        self.places().min_by(|one, other| miss(one).total_cmp(&miss(other)))
    }

    /// In a balance search, the two neighbouring cells that the target lies between, unless it is out of range.
    pub fn bracket(&self) -> Option<[[usize; 2]; 2]> {
        let is_above = |place| Some(self.value(place)?.value > self.design().target?);
        let crosses = |&[one, next]: &[[usize; 2]; 2]| is_above(one).zip(is_above(next)).is_some_and(|(a, b)| a != b);
        self.places().map(|[x, y]| [[x, y], [x + 1, y]]).find(crosses)
    }

    pub(crate) fn trial(&self, [x, y]: [usize; 2], without: Option<&str>) -> Option<&Trial> {
        let arm = without.map_or(Some(0), |gone| Some(1 + self.design().removals().position(|it| it == gone)?))?;
        self.trials.get([x, y, arm])?.as_ref()
    }

    /// The mean over some pairs of the first trial's measure less the second's.
    fn difference(&self, pairs: &[[&Trial; 2]]) -> Reading {
        self.sum_of_differences(pairs, pairs.len())
    }

    /// The sum of those differences, over a count.
    pub(crate) fn sum_of_differences(&self, pairs: &[[&Trial; 2]], count: usize) -> Reading {
        let (measure, count) = (self.design().measure as usize, count.max(1) as f64);
        let gaps = pairs.iter().map(|[one, other]| one.measures[measure].value - other.measures[measure].value);
        let mean = gaps.sum::<f64>() / count;
        let errors =
            |[one, other]: &[&Trial; 2]| Some(one.batches.as_ref()?.errors() - other.batches.as_ref()?.errors());
        match pairs.iter().filter_map(errors).reduce(|sum: Array1<f64>, more| sum + more) {
            Some(sum) => {
                // All cells meet the same dice, so more cells are no more chances to have seen a rare difference.
                let games = self.study.games as f64;
                Reading::new(Estimate::unbounded(Batches::pooled(mean, &(sum / count), games)), false)
            }
            None => Reading::new(Estimate::exact(if mean.abs() < ROUNDING { 0.0 } else { mean }), true),
        }
    }
}
