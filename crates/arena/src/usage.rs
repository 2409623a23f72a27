//! How often maneuvers are on offer, and how often they are taken.

use std::ops::AddAssign;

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

    #[inline]
    pub(crate) fn offer(&mut self, taken: bool) {
        *self += Self { offered: 1, chosen: taken.into() };
    }
}

impl AddAssign for Count {
    #[inline]
    fn add_assign(&mut self, other: Self) {
        self.offered += other.offered;
        self.chosen += other.chosen;
    }
}

/// A count for every maneuver. In JSON it is a map from their names.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Usage([Count; Maneuver::ALL.len()]);

impl Usage {
    /// One maneuver's count.
    pub fn of(&self, maneuver: Maneuver) -> Count {
        self.0[maneuver.index()]
    }

    /// Every maneuver with its count, those never on offer too.
    pub fn iter(&self) -> impl Iterator<Item = (Maneuver, Count)> {
        Maneuver::ALL.iter().copied().zip(self.0)
    }

    #[inline]
    pub(crate) fn note(&mut self, offered: ManeuverSet, chosen: ManeuverSet) {
        for maneuver in offered.iter() {
            self.0[maneuver.index()].offer(chosen.contains(maneuver));
        }
    }
}

impl Default for Usage {
    fn default() -> Self {
        Self([Count::default(); Maneuver::ALL.len()])
    }
}

impl FromIterator<(Maneuver, Count)> for Usage {
    fn from_iter<I: IntoIterator<Item = (Maneuver, Count)>>(counts: I) -> Self {
        let mut usage = Self::default();
        counts.into_iter().for_each(|(maneuver, count)| usage.0[maneuver.index()] += count);
        usage
    }
}

impl Serialize for Usage {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_map(self.iter().map(|(maneuver, count)| (maneuver.name(), count)))
    }
}
