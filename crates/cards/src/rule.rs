//! What a rule can say.

use serde::{Deserialize, Serialize};

use crate::{Deed, Foe};

/// If all of its tests hold, do this.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
#[non_exhaustive]
pub struct Rule {
    /// With none, it always holds.
    #[serde(default, rename = "if", skip_serializing_if = "Vec::is_empty")]
    pub tests: Vec<Test>,
    /// What to do.
    #[serde(rename = "do")]
    pub deed: Deed,
    /// The spell, item or breath, for [`Deed::Use`].
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub power: Option<String>,
    /// Which foe, for a deed that [has one](Deed::has_target). By default, the nearest.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub target: Option<Target>,
    /// Only a foe of this kind will do.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub foe: Option<Foe>,
    /// Only a foe of this name will do.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub only: Option<String>,
}

impl Rule {
    /// Always do this.
    pub fn new(deed: Deed) -> Self {
        Self { tests: Vec::new(), deed, power: None, target: None, foe: None, only: None }
    }

    pub(crate) fn picks_a_foe(&self) -> bool {
        self.target.is_some() || self.foe.is_some() || self.only.is_some()
    }
}

/// Bounds on something that a creature can see.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
#[non_exhaustive]
pub struct Test {
    /// What it looks at.
    pub see: Sight,
    /// The least that will do.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub at_least: Option<i32>,
    /// The most that will do.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub at_most: Option<i32>,
}

impl Test {
    /// It sees this much or more.
    pub const fn at_least(see: Sight, least: i32) -> Self {
        Self { see, at_least: Some(least), at_most: None }
    }

    /// It sees this much or less.
    pub const fn at_most(see: Sight, most: i32) -> Self {
        Self { see, at_least: None, at_most: Some(most) }
    }

    /// Whether it holds of what is seen.
    pub fn admits(self, seen: i32) -> bool {
        self.at_least.is_none_or(|least| seen >= least) && self.at_most.is_none_or(|most| seen <= most)
    }
}

/// A number that anyone at the table can see. Only those who are standing count as friends and foes. One unit is in
/// range of another if it is no farther than that one's move and reach together.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(remote = "Self", rename_all = "kebab-case")]
#[non_exhaustive]
pub enum Sight {
    /// The round, from 1.
    Round,
    /// Its hit points, in percent of its most, rounded up.
    Health,
    /// The foes that have it in their reach.
    FoesOnYou,
    /// The foes that it has in range.
    FoesInRange,
    /// The foes that have it in range.
    Threats,
    /// Those of its side, itself included, that have its nearest foe in range.
    FriendsInRange,
    /// Those of its side, itself included.
    Friends,
    /// Its foes.
    Foes,
    /// Its side's number less its foes'.
    Odds,
    /// The feet to its nearest foe.
    FoeDistance,
    /// That foe's ascending armour class.
    FoeArmour,
    /// That foe's hit points, in percent of its most, rounded up.
    FoeHealth,
    /// 1 if its side acts before that foe's this round, and 0 if after.
    First,
}

/// Which of several foes. Ties go to the one with the fewest hit points, and then to the first listed.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(remote = "Self", rename_all = "kebab-case")]
#[non_exhaustive]
pub enum Target {
    /// The nearest.
    #[default]
    Nearest,
    /// The one with the fewest hit points.
    Weakest,
    /// The one with the most hit points.
    Strongest,
    /// The one with the worst armour class.
    Softest,
    /// The one that has the most of the creature's side in its reach.
    Busiest,
}
