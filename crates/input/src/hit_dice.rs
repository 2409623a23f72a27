use std::fmt;

/// Hit dice such as 4+1, ordered from weak to strong. Less than one die is 0.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, serde::Serialize)]
pub struct HitDice {
    /// Whole dice.
    pub dice: u8,
    /// The printed plus or minus.
    pub plus: i8,
}

impl HitDice {
    /// So many dice, plus so much.
    pub const fn new(dice: u8, plus: i8) -> Self {
        Self { dice, plus }
    }
}

impl fmt::Display for HitDice {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self.plus {
            0 => write!(f, "{}", self.dice),
            plus => write!(f, "{}{plus:+}", self.dice),
        }
    }
}
