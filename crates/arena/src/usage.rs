//! How often maneuvers are on offer, and how often they are taken.

use std::ops::AddAssign;

use beleaguer_state::setup::Rulebook;
use beleaguer_state::{Maneuver, ManeuverSet};
use serde::{Deserialize, Serialize, Serializer};

/// The decisions in which one maneuver could be taken, and those in which it was.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Count {
    /// Decisions in which it was on offer.
    pub offered: u64,
    /// Decisions in which it was taken.
    pub chosen: u64,
}

impl Count {
    /// The share of the offers that were taken, if there were any.
    pub fn share(self) -> Option<f64> {
        (self.offered > 0).then(|| self.chosen as f64 / self.offered as f64)
    }
}

impl AddAssign for Count {
    #[inline]
    fn add_assign(&mut self, other: Self) {
        self.offered += other.offered;
        self.chosen += other.chosen;
    }
}

/// A count for every maneuver that some fights have a place for. In JSON it is a map from their names.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Usage(Vec<(String, Count)>);

impl Usage {
    /// The count of the maneuver with this name.
    pub fn of(&self, maneuver: &str) -> Count {
        self.iter().find(|&(name, _)| name == maneuver).map_or(Count::default(), |(_, count)| count)
    }

    /// Every maneuver with its count, those never on offer too.
    pub fn iter(&self) -> impl Iterator<Item = (&str, Count)> {
        self.0.iter().map(|(name, count)| (name.as_str(), *count))
    }
}

impl<'a> FromIterator<(&'a str, Count)> for Usage {
    fn from_iter<I: IntoIterator<Item = (&'a str, Count)>>(counts: I) -> Self {
        let mut sums: Vec<(String, Count)> = Vec::new();
        for (name, count) in counts {
            match sums.iter_mut().find(|(known, _)| known == name) {
                Some((_, sum)) => *sum += count,
                None => sums.push((name.into(), count)),
            }
        }
        Self(sums)
    }
}

impl Serialize for Usage {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_map(self.iter())
    }
}

/// The counts of one fight, by each maneuver's place in it.
#[derive(Clone, Debug)]
pub(crate) struct Counts([Count; Maneuver::MOST]);

impl Counts {
    #[inline]
    pub fn note(&mut self, offered: ManeuverSet, chosen: ManeuverSet) {
        offered.iter().for_each(|maneuver| self.0[maneuver.index()].offered += 1);
        (chosen & offered).iter().for_each(|maneuver| self.0[maneuver.index()].chosen += 1);
    }

    pub fn add(&mut self, maneuver: Maneuver, count: Count) {
        self.0[maneuver.index()] += count;
    }

    pub fn absorb(&mut self, other: &Self) {
        self.0.iter_mut().zip(other.0).for_each(|(sum, count)| *sum += count);
    }

    /// Those that have been on offer.
    pub fn offered(&self, rulebook: &Rulebook) -> impl Iterator<Item = (Maneuver, Count)> {
        rulebook.all().zip(self.0.iter().copied()).filter(|(_, count)| count.offered > 0)
    }

    pub fn named<'a>(&self, rulebook: &'a Rulebook) -> impl Iterator<Item = (&'a str, Count)> + use<'a> {
        rulebook.all().map(|maneuver| rulebook.name(maneuver)).zip(self.0)
    }
}

impl Default for Counts {
    fn default() -> Self {
        Self([Count::default(); Maneuver::MOST])
    }
}
