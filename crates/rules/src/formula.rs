use beleaguer_input::{Dice, named, named_enum};
use serde::Serialize;

use crate::{DamageKind, Feature, Happening, Quality};

/// A whole number, or a truth, worked out in play. True is 1 and false is 0.
#[derive(Clone, Debug, PartialEq, Serialize)]
pub enum Formula {
    /// Always this.
    Number(i32),
    /// A roll. A formula has one at most.
    Dice(Dice),
    /// A roll of the attack's damage dice.
    WeaponDice,
    /// A fact about a unit.
    Unit(Who, Feature),
    /// A fact about what is going on.
    Happening(Happening),
    /// The attack's weapon has this quality.
    Weapon(Quality),
    /// The damage is of this kind.
    Kind(DamageKind),
    /// An earlier step has put this note on the attack.
    Note(String),
    /// The opposite of a truth.
    Not(Box<Self>),
    /// Two values joined.
    Both(Operator, Box<[Self; 2]>),
    /// A test, the value if it holds, and the value if not.
    If(Box<[Self; 3]>),
    /// How many able units of a camp, within so many feet of a unit, pass a test in which each is the other.
    Count(Who, Camp, u16, Box<Self>),
}

named_enum! {
    /// One of the units that a moment concerns.
    Who {
        Me = "self" => "it",
        Other = "other" => "the other",
        /// The ally that is attacked.
        Ally = "ally" => "the ally",
    }
}

named_enum! {
    /// The units around one, by whose side they are on.
    Camp {
        Foes = "foes" => "foe",
        Allies = "allies" => "ally",
        All = "all" => "other unit",
    }
}

named! {
    Camp: "camp", "foe" = "foes", "ally" = "allies";
    Who: "unit", "foe" = "other";
}

named_enum! {
    /// A way to join two values.
    Operator {
        Or = "or",
        And = "and",
        Equal = "==" => "is",
        Unequal = "!=" => "is not",
        AtMost = "<=" => "is at most",
        AtLeast = ">=" => "is at least",
        Below = "<" => "is below",
        Above = ">" => "is above",
        Plus = "+",
        Minus = "-",
        Times = "*" => "x",
        Over = "/",
        Min = "min" => "the lesser of",
        Max = "max" => "the greater of",
    }
}

impl Operator {
    /// Division rounds down, and by 0 gives 0.
    #[inline]
    pub fn apply(self, left: i32, right: i32) -> i32 {
        match self {
            Self::Or => (left != 0 || right != 0).into(),
            Self::And => (left != 0 && right != 0).into(),
            Self::Equal => (left == right).into(),
            Self::Unequal => (left != right).into(),
            Self::AtMost => (left <= right).into(),
            Self::AtLeast => (left >= right).into(),
            Self::Below => (left < right).into(),
            Self::Above => (left > right).into(),
            Self::Plus => left.saturating_add(right),
            Self::Minus => left.saturating_sub(right),
            Self::Times => left.saturating_mul(right),
            Self::Over if right == 0 => 0,
            Self::Over => (f64::from(left) / f64::from(right)).floor() as i32,
            Self::Min => left.min(right),
            Self::Max => left.max(right),
        }
    }

    /// The higher binds tighter. `not` comes between `and` and the comparisons.
    pub(crate) const fn precedence(self) -> u8 {
        match self {
            Self::Or => 1,
            Self::And => 2,
            Self::Equal | Self::Unequal | Self::AtMost | Self::AtLeast | Self::Below | Self::Above => 4,
            Self::Plus | Self::Minus => 5,
            Self::Times | Self::Over => 6,
            Self::Min | Self::Max => 7,
        }
    }

    /// Whether it compares two numbers.
    #[inline]
    pub const fn compares(self) -> bool {
        self.precedence() == Self::Equal.precedence()
    }
}

impl Formula {
    /// Two values joined.
    pub fn both(operator: Operator, left: Self, right: Self) -> Self {
        Self::Both(operator, Box::new([left, right]))
    }

    /// Dice, or else the plain number that they are.
    pub(crate) fn of_dice(dice: Dice) -> Self {
        if dice.count() == 0 { Self::Number(dice.plus().into()) } else { Self::Dice(dice) }
    }

    /// Visits it, and then each value inside it.
    pub fn visit<'a>(&'a self, visit: &mut impl FnMut(&'a Self)) {
        visit(self);
        match self {
            Self::Not(inner) | Self::Count(.., inner) => inner.visit(visit),
            Self::Both(_, parts) => parts.iter().for_each(|part| part.visit(visit)),
            Self::If(parts) => parts.iter().for_each(|part| part.visit(visit)),
            _ => {}
        }
    }

    /// Whether it, or any value inside it, passes a test.
    pub fn has(&self, test: impl Fn(&Self) -> bool) -> bool {
        let mut found = false;
        self.visit(&mut |part| found |= test(part));
        found
    }

    /// Whether it is true or false, and no number.
    pub(crate) fn is_truth(&self) -> bool {
        match self {
            Self::Unit(_, feature) => feature.is_truth(),
            Self::Happening(happening) => happening.is_truth(),
            Self::Weapon(_) | Self::Kind(_) | Self::Note(_) | Self::Not(_) => true,
            Self::Both(operator, _) => operator.precedence() <= Operator::Equal.precedence(),
            Self::If(parts) => parts[1].is_truth() && parts[2].is_truth(),
            Self::Number(_) | Self::Dice(_) | Self::WeaponDice | Self::Count(..) => false,
        }
    }
}
