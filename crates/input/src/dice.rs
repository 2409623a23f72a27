use std::fmt;
use std::str::FromStr;

/// Dice such as `2d4+1`, or a plain number.
///
/// ```
/// use beleaguer_input::Dice;
///
/// let dice: Dice = "2D4 + 1".parse()?;
/// assert_eq!((dice.min(), dice.mean(), dice.max()), (3, 6.0, 9));
/// assert_eq!("d6".parse::<Dice>()?.to_string(), "1d6");
/// # Ok::<(), beleaguer_input::DiceError>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, serde::Serialize)]
pub struct Dice {
    count: u16,
    sides: u16,
    plus: i16,
}

impl Dice {
    /// `count` dice with `sides` sides, and `plus` added.
    #[inline]
    pub const fn new(count: u16, sides: u16, plus: i16) -> Self {
        if count == 0 || sides == 0 { Self::flat(plus) } else { Self { count, sides, plus } }
    }

    /// A number, with nothing to roll.
    #[inline]
    pub const fn flat(value: i16) -> Self {
        Self { count: 0, sides: 0, plus: value }
    }

    /// How many dice are rolled.
    #[inline]
    pub const fn count(self) -> u16 {
        self.count
    }

    /// The sides of each.
    #[inline]
    pub const fn sides(self) -> u16 {
        self.sides
    }

    /// The number added to the roll.
    #[inline]
    pub const fn plus(self) -> i16 {
        self.plus
    }

    /// The lowest total.
    #[inline]
    pub const fn min(self) -> i32 {
        self.count as i32 + self.plus as i32
    }

    /// The highest total.
    #[inline]
    pub const fn max(self) -> i32 {
        (self.count as i32).saturating_mul(self.sides as i32).saturating_add(self.plus as i32)
    }

    /// The mean total.
    #[inline]
    pub const fn mean(self) -> f64 {
        (self.min() as f64 + self.max() as f64) / 2.0
    }
}

impl fmt::Display for Dice {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match *self {
            Self { count: 0, plus, .. } => write!(f, "{plus}"),
            Self { count, sides, plus: 0 } => write!(f, "{count}d{sides}"),
            Self { count, sides, plus } => write!(f, "{count}d{sides}{plus:+}"),
        }
    }
}

/// A text that is not dice.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("`{0}` is not dice such as 1d6, 2d4+1 or 3")]
pub struct DiceError(String);

impl FromStr for Dice {
    type Err = DiceError;

    fn from_str(text: &str) -> Result<Self, DiceError> {
        // Spaces may surround a number but not split one, so that "1d6 1" is not read as 1d61.
        fn number<T: FromStr>(digits: &str) -> Option<T> {
            let digits = digits.trim();
            digits.bytes().all(|byte| byte.is_ascii_digit()).then(|| digits.parse().ok())?
        }
        let parse = || {
            let text = text.to_lowercase().replace(['\u{2212}', '\u{2013}'], "-");
            let Some((count, rest)) = text.split_once('d') else {
                return number(&text).map(Self::flat);
            };
            let count = if count.trim().is_empty() { 1 } else { number(count)? };
            let (sides, plus) = match (rest.split_once('+'), rest.split_once('-')) {
                (Some((sides, plus)), _) => (sides, number(plus)?),
                (_, Some((sides, minus))) => (sides, -number::<i16>(minus)?),
                _ => (rest, 0),
            };
            let sides = number(sides)?;
            (count > 0 && sides > 0).then_some(Self::new(count, sides, plus))
        };
        parse().ok_or_else(|| DiceError(text.to_owned()))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn reads_dice_as_people_write_them() {
        for (text, clean) in [("1D6 + 1", "1d6+1"), ("d8", "1d8"), (" 3 ", "3"), ("2 d 4 \u{2212} 1", "2d4-1")] {
            assert_eq!(text.parse::<Dice>().unwrap().to_string(), clean);
        }
    }

    #[test]
    fn refuses_what_is_not_dice() {
        for text in ["", "d", "0d6", "1d0", "1d6 1", "1d6+", "1d6+1d4", "-3", "1d6+-1", "99999d6", "six"] {
            assert!(text.parse::<Dice>().is_err(), "{text}");
        }
    }
}
