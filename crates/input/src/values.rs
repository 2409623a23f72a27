//! Reads a [`Node`] as the kind of value that its key wants.

use std::borrow::Cow;
use std::fmt::Display;
use std::ops::RangeInclusive;

use crate::{Dice, HitDice, limits};

use crate::error::{Error, ErrorKind, Result};
use crate::names::{self, Named};
use crate::{Node, Table, Value};

/// Feet that cross the largest map.
const FAR: u16 = 5 * limits::MAP_SIDE as u16;
const DISTANCES: [(&str, u16); 7] =
    [("self", 0), ("touch", 5), ("close", 5), ("near", 30), ("double near", 60), ("triple near", 90), ("far", FAR)];
const MAX_NAME: usize = 200;
const MAX_ITEMS: usize = 256;
const MAX_LEVEL: u8 = 100;

impl Node {
    /// Says that the value is not what its key takes.
    pub fn expected(&self, wanted: impl Display) -> Error {
        self.place.invalid(format!("`{}` must be {wanted}, not {}", self.key, self.shown()))
    }

    /// Says that the value is too large.
    pub fn past_limit(&self, limit: impl Display) -> Error {
        self.place.error(ErrorKind::PastLimit, format!("`{}` is past the limit of {limit}", self.key))
    }

    fn shown(&self) -> String {
        match &self.value {
            Value::Text(text) => format!("\"{}\"", names::excerpt(text)),
            Value::Integer(number) => number.to_string(),
            Value::Float(number) => format!("{number:?}"),
            Value::Flag(flag) => flag.to_string(),
            Value::List(items) => format!("a list of {}", items.len()),
            Value::Table(_) => "a table".to_owned(),
        }
    }

    /// The value as it might be written, without quotes, for a label.
    pub fn written(&self) -> String {
        let join = |parts: Vec<String>| parts.join(", ");
        match &self.value {
            Value::Text(text) => text.split_whitespace().collect::<Vec<_>>().join(" "),
            Value::Float(number) => number.to_string(),
            Value::List(items) if items.is_empty() => "none".into(),
            Value::List(items) => join(items.iter().map(Self::written).collect()),
            Value::Table(table) => join(table.fields.iter().map(|it| format!("{} {}", it.key, it.written())).collect()),
            _ => self.shown(),
        }
    }

    /// A text, trimmed.
    pub fn text(&self) -> Result<&str> {
        match &self.value {
            Value::Text(text) => Ok(text.trim()),
            _ => Err(self.expected("a text in quotes")),
        }
    }

    /// A short text on one line, which outputs will repeat.
    pub fn label(&self) -> Result<String> {
        let label = self.text()?.split_whitespace().collect::<Vec<_>>().join(" ");
        match label.chars().count() {
            1..=MAX_NAME if !label.contains(char::is_control) => Ok(label),
            0 => Err(self.expected("a name")),
            1..=MAX_NAME => Err(self.expected("a name with no control characters")),
            _ => Err(self.past_limit(format!("{MAX_NAME} characters"))),
        }
    }

    /// Whether it is this word, in any spelling.
    pub fn is(&self, word: &str) -> bool {
        matches!(&self.value, Value::Text(text) if names::same(text, word))
    }

    /// Whether it takes away what a creature would otherwise have.
    pub fn is_none(&self) -> bool {
        matches!(self.value, Value::Flag(false)) || self.is("none") || self.is("false")
    }

    /// Reads the value, unless it is `false` or `"none"`.
    pub fn unless_none<T>(&self, reader: impl FnOnce(&Self) -> Result<T>) -> Result<Option<T>> {
        if self.is_none() { Ok(None) } else { reader(self).map(Some) }
    }

    /// True or false, in quotes or not.
    pub fn flag(&self) -> Result<bool> {
        match self.value {
            Value::Flag(flag) => Ok(flag),
            _ if self.is("true") || self.is("false") => Ok(self.is("true")),
            _ => Err(self.expected("true or false")),
        }
    }

    /// A number or a text, as text with plain minus signs.
    pub fn figure(&self) -> Option<Cow<'_, str>> {
        match &self.value {
            Value::Text(text) => Some(text.trim().replace(['\u{2212}', '\u{2013}'], "-").into()),
            Value::Integer(number) => Some(number.to_string().into()),
            Value::Float(number) => Some(number.to_string().into()),
            _ => None,
        }
    }

    /// The same key and place with another value, to read a part of a text.
    pub fn with_text(&self, text: &str) -> Self {
        Self { key: self.key.clone(), value: Value::Text(text.to_owned()), place: self.place.clone() }
    }

    /// A whole number within a range.
    pub fn integer<T: TryFrom<i64> + Into<i64> + Copy>(&self, range: RangeInclusive<T>) -> Result<T> {
        let (low, high) = ((*range.start()).into(), (*range.end()).into());
        let number = self.figure().and_then(|figure| figure.parse::<i64>().ok());
        let number = number.ok_or_else(|| self.expected("a whole number"))?;
        if number > high {
            return Err(self.past_limit(format!("{high}: it must be from {low} to {high}, not {number}")));
        }
        T::try_from(number).ok().filter(|_| number >= low).ok_or_else(|| self.expected(format!("from {low} to {high}")))
    }

    /// A bonus, a penalty or an armour class.
    pub fn bonus(&self) -> Result<i16> {
        self.integer(-limits::BONUS..=limits::BONUS)
    }

    /// A number from 0 to 1.
    pub fn fraction(&self) -> Result<f64> {
        let number = self.figure().and_then(|figure| figure.parse::<f64>().ok());
        number.filter(|number| (0.0..=1.0).contains(number)).ok_or_else(|| self.expected("a number from 0 to 1"))
    }

    /// Feet, as a number with or without its unit, or as one of Shadowdark's distances.
    pub fn feet(&self, most: u16) -> Result<u16> {
        if let Some(&(_, feet)) = DISTANCES.iter().find(|(word, _)| self.is(word)) {
            return Ok(feet.min(most));
        }
        let figure = self.figure().unwrap_or_default().to_lowercase();
        let bare = ["feet", "ft.", "ft", "'", "\u{2019}"].iter().find_map(|unit| figure.strip_suffix(unit));
        bare.map_or_else(|| self.integer(0..=most), |bare| self.with_text(bare).integer(0..=most))
    }

    /// Dice, or a plain number.
    pub fn dice(&self) -> Result<Dice> {
        let figure = self.figure().unwrap_or_default();
        let huge = |digits: &str| !digits.is_empty() && digits.parse::<i16>().is_err();
        let past_limit = || {
            self.past_limit(format!("{} dice of {} sides, or {}", limits::DICE, limits::DIE_SIDES, limits::HIT_POINTS))
        };
        match figure.parse::<Dice>() {
            Ok(dice) if dice.count() > limits::DICE || dice.sides() > limits::DIE_SIDES => Err(past_limit()),
            Ok(dice) if i32::from(dice.plus()).abs() > limits::HIT_POINTS => Err(past_limit()),
            Ok(dice) => Ok(dice),
            Err(_) if figure.split(|c: char| !c.is_ascii_digit()).any(huge) => Err(past_limit()),
            Err(_) => Err(self.expected("dice such as \"1d6\" or \"2d4+1\", or a number")),
        }
    }

    /// A character's level.
    pub fn level(&self) -> Result<u8> {
        self.integer(0..=MAX_LEVEL)
    }

    /// Hit dice as books print them: `3`, `"4+1"`, `"1-1"`, `"1/2"`, `"2**"`.
    pub fn hit_dice(&self) -> Result<HitDice> {
        let figure = self.figure().unwrap_or_default();
        let figure = figure.trim_end_matches(['*', ' ']);
        if ["1/2", "1/4", "\u{bd}", "\u{bc}", "0.5", "0.25"].contains(&figure) {
            return Ok(HitDice::new(0, 0));
        }
        let (dice, plus) = figure.split_at(figure.find(['+', '-']).unwrap_or(figure.len()));
        let plus = if plus.is_empty() { Ok(0) } else { plus.replace(' ', "").parse::<i8>() };
        let (Ok(_), Ok(plus)) = (dice.trim().parse::<i64>(), plus) else {
            return Err(self.expected("hit dice such as 3, \"4+1\" or \"1/2\""));
        };
        Ok(HitDice::new(self.with_text(dice).level()?, plus))
    }

    /// The value that goes with the name given.
    pub fn choice<T: Copy>(&self, noun: &str, choices: &[(&str, T)]) -> Result<T> {
        let found = choices.iter().find(|(name, _)| self.is(name));
        found.map(|&(_, value)| value).ok_or_else(|| self.unknown(noun, choices.iter().map(|(name, _)| *name)))
    }

    /// The value of an enum that it names.
    pub fn named<T: Named>(&self) -> Result<T> {
        let found = self.text().ok().and_then(T::find);
        found.ok_or_else(|| self.unknown(T::NOUN, T::all().map(|(name, _)| name)))
    }

    /// Says that it names nothing known, and what is nearest.
    pub fn unknown<'a>(&self, noun: &str, known: impl IntoIterator<Item = &'a str>) -> Error {
        match self.text() {
            Ok(name) => self.place.error(ErrorKind::UnknownName, names::unknown(noun, name, known)),
            Err(_) => {
                self.expected(format!("a name in quotes, such as \"{}\"", known.into_iter().next().unwrap_or(noun)))
            }
        }
    }

    /// The items of a list. Any other value is a list of one.
    pub fn items(&self) -> &[Node] {
        match &self.value {
            Value::List(items) => items,
            _ => std::slice::from_ref(self),
        }
    }

    /// Reads each item of a short list.
    pub fn each<'a, T>(&'a self, reader: impl FnMut(&'a Node) -> Result<T>) -> Result<Vec<T>> {
        if self.items().len() > MAX_ITEMS {
            return Err(self.past_limit(format!("{MAX_ITEMS} entries")));
        }
        self.items().iter().map(reader).collect()
    }

    /// A table with any keys.
    pub fn table(&self) -> Result<&Table> {
        match &self.value {
            Value::Table(table) => Ok(table),
            _ => Err(self.expected("a table of keys, such as { key = value }")),
        }
    }

    /// A table that has no keys but these.
    pub fn table_of(&self, keys: &[&str]) -> Result<&Table> {
        self.table().and_then(|table| table.allow(&[keys]).map(|()| table))
    }
}
