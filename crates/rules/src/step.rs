use beleaguer_input::{Dice, named, named_enum};
use serde::Serialize;

use crate::{Attribute, Bonus, Camp, Condition, DamageKind, Filter, Formula, Lasting, Save, Who};

/// One thing that an ability does. `on` is the unit that it happens to.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[expect(missing_docs, reason = "each variant's line explains its fields")]
pub enum Step {
    /// Some steps if a test holds, and others if not.
    If { test: Formula, then: Vec<Step>, otherwise: Vec<Step> },
    /// Steps only for a unit of some kinds.
    Only { on: Who, filter: Filter, then: Vec<Step> },
    /// Steps for each unit of a camp that is in sight, within so many feet and passes a test, as the other.
    Each { camp: Camp, within: u16, test: Option<Formula>, steps: Vec<Step> },
    /// Rolls dice, which later steps read as `rolled`.
    Roll(Dice),
    /// A roll that passes or fails.
    Test(Test),
    /// Takes hit points.
    Harm { on: Who, amount: Formula, kinds: Vec<DamageKind> },
    /// Takes all its hit points.
    Kill { on: Who },
    /// Gives back hit points.
    Heal { on: Who, amount: Formula },
    /// Leaves it with so many hit points. Damage that would have felled it is not taken.
    SetHp { on: Who, hp: Formula },
    /// Ends a condition.
    Cure { on: Who, condition: Condition },
    /// Ends the effect of this name.
    End { on: Who, name: String },
    /// Leaves an effect.
    Give { on: Who, lasting: Box<Lasting> },
    /// It drops its weapon, or its shield breaks.
    Lose { on: Who, gear: Gear },
    /// Forces it so many feet away from the other of the two; toward, if negative.
    Push { on: Who, feet: Formula },
    /// The unit makes an attack.
    Attack(Attack),
    /// A bonus for the rest of the attack that is under way.
    Modify(Bonus),
    /// Changes the damage that is about to be done.
    Amount(Formula),
    /// Puts a note on the attack, for later parts to read.
    Note(String),
    /// The attack on an ally falls on the unit instead.
    Intercept,
    /// The attack or the damage does nothing more.
    Cancel,
}

/// A roll with two branches.
#[derive(Clone, Debug, PartialEq, Serialize)]
pub struct Test {
    /// What logs call the roll.
    pub name: Option<String>,
    /// Who rolls.
    pub by: Who,
    /// What it rolls.
    pub roll: TestRoll,
    /// Added to the roll.
    pub bonus: Formula,
    /// A pass leaves half of the damage that a failure starts with, rounded down.
    pub halves: bool,
    /// What follows if it reaches the number.
    pub pass: Vec<Step>,
    /// What follows if not.
    pub fail: Vec<Step>,
}

/// What a [`Test`] rolls, and against what.
#[derive(Clone, Debug, PartialEq, Serialize)]
pub enum TestRoll {
    /// A saving throw.
    Save(Save),
    /// A check on the best of some scores, against a DC.
    Check(Vec<Attribute>, Formula),
    /// Dice, and the total that they need.
    Dice(Dice, Formula),
}

/// An attack that a step makes.
#[derive(Clone, Debug, PartialEq, Serialize)]
pub struct Attack {
    /// Whom it may fall on.
    pub quarry: Quarry,
    /// The weapon must pass this. Without it, an attack that follows the unit's own is made with the same weapon.
    pub using: Option<Formula>,
    /// It uses up an attack of the unit's routine.
    pub spends: bool,
    /// What holds for this attack.
    pub bonus: Bonus,
}

named_enum! {
    /// Whom a step's attack may fall on.
    Quarry {
        Other = "other" => "the other",
        Another = "another" => "another foe",
        Any = "any" => "any foe",
    }
}

named_enum! {
    /// Something that a unit can lose.
    Gear {
        Weapon = "weapon",
        Shield = "shield",
    }
}

named! {
    Gear: "gear";
    Quarry: "foe to attack", "foe" = "other";
}

impl Step {
    /// Its own formulas.
    pub fn formulas(&self) -> Vec<&Formula> {
        match self {
            Self::If { test: value, .. } | Self::Amount(value) | Self::Push { feet: value, .. } => vec![value],
            Self::Harm { amount: value, .. } | Self::Heal { amount: value, .. } | Self::SetHp { hp: value, .. } => {
                vec![value]
            }
            Self::Each { test, .. } => test.iter().collect(),
            Self::Test(Test { roll: TestRoll::Save(_), bonus, .. }) => vec![bonus],
            Self::Test(Test { roll: TestRoll::Check(_, total) | TestRoll::Dice(_, total), bonus, .. }) => {
                vec![total, bonus]
            }
            Self::Attack(attack) => attack.using.iter().chain(attack.bonus.iter().map(|(_, value)| value)).collect(),
            Self::Modify(bonus) => bonus.iter().map(|(_, value)| value).collect(),
            _ => Vec::new(),
        }
    }

    /// The steps that it holds, but for those of an effect that it leaves.
    pub(crate) fn branches(&self) -> [&[Self]; 2] {
        match self {
            Self::If { then, otherwise, .. } => [then, otherwise],
            Self::Only { then: steps, .. } | Self::Each { steps, .. } => [steps, &[]],
            Self::Test(test) => [&test.fail, &test.pass],
            _ => [&[], &[]],
        }
    }
}

/// Visits each step, and then those in its branches.
pub fn visit_steps<'a>(steps: &'a [Step], visit: &mut impl FnMut(&'a Step)) {
    for step in steps {
        visit(step);
        step.branches().into_iter().for_each(|branch| visit_steps(branch, visit));
    }
}
