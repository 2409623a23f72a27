//! Which maneuvers strengthen each other, and which stand in for each other.

use beleaguer_scenario::study::{Measure, Pair};

use crate::trial::Trial;
use crate::{Finding, Findings, Reading};

/// Two maneuvers over a whole study. Each figure is a mean of the cells in which the side has both.
#[derive(Clone, Copy, Debug)]
#[non_exhaustive]
pub struct Interplay<'a> {
    /// The two.
    pub pair: &'a Pair,
    /// What either is worth to a side that has the other, less what it is worth to one that has not.
    pub interaction: Reading,
    /// What each is worth to a side that lacks the other.
    pub alone: [Reading; 2],
    /// What the two are worth together.
    pub together: Reading,
    /// The number of those cells.
    pub cells: usize,
    /// What the interaction shows.
    pub bond: Bond,
}

/// How two maneuvers bear on each other.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Bond {
    /// Together they do more for the side than the sum of what each does alone.
    Complements,
    /// They do less.
    Substitutes,
    /// They do exactly that sum.
    Independent,
    /// The games do not show it.
    Unknown,
    /// They interact, in a measure of which more is neither better nor worse.
    Entwined,
}

impl Bond {
    /// Its name in files and tables.
    pub const fn name(self) -> &'static str {
        ["strengthen each other", "stand in for each other", "independent", "no finding", "interact"][self as usize]
    }

    fn new(interaction: Reading, measure: Measure) -> Self {
        let gain = match measure {
            Measure::Score | Measure::Wins => Some(Finding::Higher),
            Measure::AnyDeath | Measure::Deaths => Some(Finding::Lower),
            _ => None,
        };
        match interaction.finding() {
            Finding::None => Self::Unknown,
            Finding::Equal => Self::Independent,
            _ if gain.is_none() => Self::Entwined,
            finding if gain == Some(finding) => Self::Complements,
            _ => Self::Substitutes,
        }
    }
}

impl<'a> Findings<'a> {
    /// A pair in one cell, if its side has both.
    pub fn interplay(&self, place: [usize; 2], pair: &'a Pair) -> Option<Interplay<'a>> {
        self.interplay_over(std::iter::once(place), pair)
    }

    /// The pairs that the side has in any cell, from the highest interaction down.
    pub fn pairs(&self) -> Vec<Interplay<'a>> {
        let pairs = self.design().pairs.iter();
        let mut all = Vec::from_iter(pairs.filter_map(|pair| self.interplay_over(self.places(), pair)));
        all.sort_by(|one, other| other.interaction.value.total_cmp(&one.interaction.value));
        all
    }

    fn interplay_over(&self, places: impl Iterator<Item = [usize; 2]>, pair: &'a Pair) -> Option<Interplay<'a>> {
        let [first, second] = &pair.maneuvers;
        let square = |place| {
            let trial = |without: Option<&String>| self.trial(place, without.map(String::as_str));
            Some(Square {
                both: trial(None)?,
                only: [trial(Some(second))?, trial(Some(first))?],
                neither: trial(Some(&pair.name))?,
            })
        };
        let squares = Vec::from_iter(places.filter_map(square));
        let mean = |terms: &dyn for<'t> Fn(&Square<'t>) -> Vec<[&'t Trial; 2]>| {
            self.sum_of_differences(&Vec::from_iter(squares.iter().flat_map(terms)), squares.len())
        };
        let interaction = mean(&|it| vec![[it.both, it.only[1]], [it.neither, it.only[0]]]);
        (!squares.is_empty()).then(|| Interplay {
            pair,
            interaction,
            alone: [0, 1].map(|which| mean(&|it| vec![[it.only[which], it.neither]])),
            together: mean(&|it| vec![[it.both, it.neither]]),
            cells: squares.len(),
            bond: Bond::new(interaction, self.design().measure),
        })
    }
}

/// A cell's four trials, by which of the two the side has.
struct Square<'t> {
    both: &'t Trial,
    only: [&'t Trial; 2],
    neither: &'t Trial,
}
