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
    /// Steps for each unit of a camp that is in sight, within so many feet and passes a test, as the other; or for
    /// only the nearest.
    Each { camp: Camp, within: u16, test: Option<Formula>, only_nearest: bool, steps: Vec<Step> },
    /// Steps for each of so many newcomers to its side, as the other. No more than `most` of its own are there at once.
    Summon { creature: String, number: Formula, most: u8, steps: Vec<Step> },
    /// A unit may choose some steps, under this name, in place of others.
    Instead { by: Who, name: String, chosen: Vec<Step>, otherwise: Vec<Step> },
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
    /// Changes its hit points when unhurt.
    MaxHp { on: Who, hp: Formula },
    /// Takes points of a score, or else levels. It dies with the last.
    Drain { on: Who, score: Option<Attribute>, amount: Formula },
    /// Sets the count of this name.
    Tally { on: Who, name: String, value: Formula },
    /// Takes it off the board, which nothing can prevent.
    Leave { on: Who, is_dead: bool },
    /// Moves it so many feet at most, provoking nothing.
    Go { on: Who, feet: Formula, way: Going },
    /// Gives the unit back a use of its power of this name.
    Restore(String),
    /// Ends a condition.
    Cure { on: Who, condition: Condition },
    /// Ends the effect of this name, or all that [spells](Step::SPELLS) have given.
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

/// How a [`Step::Go`] moves a unit.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
pub struct Going {
    /// Away from its foes, and not toward the other of the two.
    pub is_away: bool,
    /// To any square in sight, whatever lies between.
    pub blinks: bool,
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
    /// The roll has disadvantage if this holds.
    pub hindered: Option<Formula>,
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
    /// It is made again for each attack of the routine.
    pub is_whole_routine: bool,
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
    /// The name by which [`Step::End`] knows all that spells have given.
    pub const SPELLS: &str = "spells";

    /// Its own formulas.
    pub fn formulas(&self) -> Vec<&Formula> {
        match self {
            Self::If { test: value, .. } | Self::Amount(value) | Self::Push { feet: value, .. } => vec![value],
            Self::Harm { amount: value, .. } | Self::Heal { amount: value, .. } | Self::SetHp { hp: value, .. } => {
                vec![value]
            }
            Self::MaxHp { hp: value, .. }
            | Self::Drain { amount: value, .. }
            | Self::Tally { value, .. }
            | Self::Go { feet: value, .. }
            | Self::Summon { number: value, .. } => vec![value],
            Self::Each { test, .. } => test.iter().collect(),
            Self::Test(Test { roll: TestRoll::Save(_), bonus, hindered, .. }) => {
                [bonus].into_iter().chain(hindered).collect()
            }
            Self::Test(Test {
                roll: TestRoll::Check(_, total) | TestRoll::Dice(_, total), bonus, hindered, ..
            }) => [total, bonus].into_iter().chain(hindered).collect(),
            Self::Attack(attack) => attack.using.iter().chain(attack.bonus.iter().map(|(_, value)| value)).collect(),
            Self::Modify(bonus) => bonus.iter().map(|(_, value)| value).collect(),
            _ => Vec::new(),
        }
    }

    /// The steps that it holds, but for those of an effect that it leaves.
    pub(crate) fn branches(&self) -> [&[Self]; 2] {
        match self {
            Self::If { then, otherwise, .. } | Self::Instead { chosen: then, otherwise, .. } => [then, otherwise],
            Self::Only { then: steps, .. } | Self::Each { steps, .. } | Self::Summon { steps, .. } => [steps, &[]],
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

/// The same, and those of the effects that they leave.
pub fn visit_all_steps<'a>(steps: &'a [Step], visit: &mut dyn FnMut(&'a Step)) {
    visit_steps(steps, &mut |step| {
        visit(step);
        if let Step::Give { lasting, .. } = step {
            lasting.parts.iter().for_each(|part| visit_all_steps(&part.steps, visit));
        }
    });
}
