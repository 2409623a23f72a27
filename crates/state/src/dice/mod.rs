mod expression;

pub use expression::{Dice, DiceError};
