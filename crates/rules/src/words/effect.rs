//! A power's effect in words.

use super::steps_in_words;
use crate::{Area, Effect, Limit, Targets};

impl Effect {
    /// Where it lands, and what it does there.
    pub fn in_words(&self) -> String {
        let whom = match self.targets {
            Targets::Foes => "foes",
            Targets::Allies => "allies",
            _ => "all",
        };
        let one = if self.targets == Targets::Allies { "an ally" } else { "a foe" };
        let area = match self.area {
            Area::Burst(feet) => Some(format!("{whom} within {feet} ft")),
            Area::Cube(feet) => Some(format!("{whom} in a {feet}-ft square")),
            Area::Line(feet) => Some(format!("{whom} on a {feet}-ft line")),
            Area::Cone(length, width) => Some(format!("{whom} in a cone of {length} by {width} ft")),
            _ => (self.range > 0).then(|| one.to_owned()),
        };
        let range = match self.range {
            0 => area.is_none().then(|| "self".to_owned()),
            5 => Some("touch".to_owned()),
            feet => Some(format!("{feet} ft")),
        };
        let limit = self.limit.map(|limit| match limit {
            Limit::Creatures(dice) => format!("{dice} creatures"),
            Limit::HitDice(dice) => format!("{dice} hit dice"),
        });
        let repeats = (self.repeats > 0).then(|| format!("{} times", self.repeats + 1));
        let aim = Vec::from_iter([range, area, limit, repeats].into_iter().flatten().chain(self.filter.in_words()));
        format!("{}: {}", aim.join(", "), steps_in_words(&self.steps).replace("the other", "the target"))
    }
}
