//! The circumstances of a decision, by which usage is split.

use beleaguer_state::{Decision, State};
use serde::{Deserialize, Serialize};

/// Chain mail and a shield, as an ascending armour class.
const GOOD_ARMOUR: i16 = 15;

/// Something that may be true of a unit when it decides.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Situation {
    /// More foes than friends are standing.
    Outnumbered,
    /// It has half of its hit points or fewer.
    Wounded,
    /// The nearest foe has an ascending armour class of 15 or better.
    FacingGoodArmour,
}

impl Situation {
    pub(super) const ALL: [Self; 3] = [Self::Outnumbered, Self::Wounded, Self::FacingGoodArmour];

    /// Its column in `usage.csv`.
    pub const fn name(self) -> &'static str {
        match self {
            Self::Outnumbered => "outnumbered",
            Self::Wounded => "wounded",
            Self::FacingGoodArmour => "facing_good_armour",
        }
    }
}

/// The round and situation of a decision.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub struct Moment(u8, u8);

impl Moment {
    /// Later rounds are counted with this one.
    pub const LAST_ROUND: u8 = 10;

    pub(super) fn of(state: &State<'_>, decision: Decision) -> Self {
        let (encounter, unit) = (state.encounter(), decision.unit);
        let foes = encounter.sides().filter(|&side| side != decision.side).flat_map(|side| state.standing(side));
        let nearest = foes.clone().min_by_key(|&foe| state.distance(unit, foe));
        let holds = |situation| match situation {
            Situation::Outnumbered => foes.clone().count() > state.standing(decision.side).len(),
            Situation::Wounded => 2 * state.hp(unit) <= state.max_hp(unit),
            Situation::FacingGoodArmour => nearest.is_some_and(|foe| encounter.creature(foe).aac >= GOOD_ARMOUR),
        };
        let situations = Situation::ALL.map(|situation| u8::from(holds(situation)) << situation as u8);
        Self(state.round().clamp(1, Self::LAST_ROUND.into()) as u8, situations.iter().sum())
    }

    /// The round, from 1 to [`Moment::LAST_ROUND`].
    pub fn round(self) -> u8 {
        self.0
    }

    /// Whether the deciding unit was in the situation.
    pub fn is(self, situation: Situation) -> bool {
        self.1 >> situation as u8 & 1 != 0
    }
}
