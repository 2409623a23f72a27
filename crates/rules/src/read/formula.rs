//! Reads a formula such as `other.weight <= 2 * weight and not other.undead`.

use std::iter::Peekable;
use std::vec::IntoIter;

use beleaguer_input::names::{self, Named};
use beleaguer_input::{Dice, ErrorKind, Node, Place, Result};

use super::Reader;
use super::setting::Setting;
use super::tokens::{self, Token};
use crate::{
    Attribute, Camp, Class, Condition, DamageKind, Feature, Formula, Happening, Mind, Operator, Property, Quality, Who,
};

const MOST_TOKENS: usize = 120;
const NOT_PRECEDENCE: u8 = 3;
/// The tags that have words of their own.
const TAGS: [&str; 2] = ["undead", "person"];
const FUNCTIONS: [&str; 9] = ["min", "max", "if", "is", "tally", "wields", "beside", "allies", "foes"];

type Parsed<T = Formula> = std::result::Result<T, String>;

impl Reader<'_> {
    pub(super) fn formula(&self, node: &Node, setting: Setting) -> Result<Formula> {
        let written = node.figure().ok_or_else(|| node.expected("a number or a formula in quotes"))?;
        let fault = |kind, cause| node.place.error(kind, format!("in `{}`: {cause}", names::excerpt(&written)));
        let text = tokens::plain(&written);
        let tokens = tokens::split(&text).map_err(|cause| fault(ErrorKind::Invalid, cause))?;
        if tokens.len() > MOST_TOKENS {
            return Err(node.past_limit(format!("{MOST_TOKENS} words and signs")));
        }
        let mut parser = Parser { reader: self, tokens: tokens.into_iter().peekable(), setting };
        parser.whole().map_err(|cause| {
            let kind = if cause.starts_with("unknown") { ErrorKind::UnknownName } else { ErrorKind::Invalid };
            fault(kind, cause)
        })
    }
}

/// Whether the language already has this word.
pub(super) fn is_taken(word: &str) -> bool {
    feature(word).is_some()
        || happening(word).is_some()
        || ["and", "or", "not"].iter().chain(&FUNCTIONS).any(|it| *it == word)
}

struct Parser<'r, 't> {
    reader: &'r Reader<'r>,
    tokens: Peekable<IntoIter<Token<'t>>>,
    setting: Setting,
}

impl<'t> Parser<'_, 't> {
    fn whole(&mut self) -> Parsed {
        let formula = self.above(0)?;
        match self.tokens.next() {
            Some(extra) => Err(format!("`{}` does not follow from what is before it", extra.text())),
            None => Ok(formula),
        }
    }

    /// Values joined by operators that bind tighter than this.
    fn above(&mut self, precedence: u8) -> Parsed {
        let mut left = self.operand()?;
        while let Some(operator) = self.next_operator(precedence) {
            let right = self.above(operator.precedence())?;
            if matches!(operator, Operator::And | Operator::Or) {
                expect_truth(&left)?;
                expect_truth(&right)?;
            } else if operator.compares() && (left.is_truth() || right.is_truth()) {
                return Err(format!("`{operator}` compares two numbers: write a truth by itself, or after `not`"));
            }
            left = Formula::both(operator, left, right);
        }
        Ok(left)
    }

    fn next_operator(&mut self, precedence: u8) -> Option<Operator> {
        let (Token::Sign(text) | Token::Word(text @ ("and" | "or"))) = *self.tokens.peek()? else { return None };
        let operator = Operator::from_name(if text == "=" { "==" } else { text })?;
        self.tokens.next_if(|_| operator.precedence() > precedence).map(|_| operator)
    }

    fn operand(&mut self) -> Parsed {
        match self.tokens.next().ok_or("a value is missing at the end")? {
            Token::Word("not") => {
                let inner = self.above(NOT_PRECEDENCE)?;
                expect_truth(&inner)?;
                Ok(Formula::Not(Box::new(inner)))
            }
            Token::Sign("(") => {
                let inner = self.above(0)?;
                self.expect(")")?;
                Ok(inner)
            }
            Token::Sign("+") => self.operand(),
            Token::Sign("-") => Ok(match self.operand()? {
                Formula::Number(number) => Formula::Number(-number),
                other => Formula::both(Operator::Minus, Formula::Number(0), other),
            }),
            Token::Figure(figure) => figure_value(figure),
            Token::Word(word) => {
                let value = self.word(word)?;
                self.setting.lacks(&value).map_or(Ok(value), |why| Err(format!("`{word}` cannot be used, since {why}")))
            }
            other => Err(format!("a value is missing before `{}`", other.text())),
        }
    }

    fn expect(&mut self, sign: &'static str) -> Parsed<()> {
        self.tokens.next_if_eq(&Token::Sign(sign)).map(drop).ok_or_else(|| format!("`{sign}` is missing"))
    }

    fn word(&mut self, whole: &'t str) -> Parsed {
        let owner = whole.split_once('.').and_then(|(owner, word)| Some((Who::find(owner)?, word)));
        let (who, word) = owner.unwrap_or((Who::Me, whole));
        if self.tokens.next_if_eq(&Token::Sign("(")).is_some() {
            let value = self.call(who, word)?;
            self.expect(")")?;
            return Ok(value);
        }
        let note = || self.reader.notes.iter().find(|note| names::same(note, word)).cloned().map(Formula::Note);
        let own = || self.reader.numbers.value_of(word).or_else(note).or_else(|| happening(word));
        let found = feature(word).map(|feature| Formula::Unit(who, feature));
        found.or_else(|| own().filter(|_| owner.is_none())).ok_or_else(|| self.unknown(word, owner.is_some()))
    }

    fn unknown(&self, word: &str, is_owned: bool) -> String {
        if let Some((owner @ ("target" | "attacker" | "defender" | "victim" | "enemy"), _)) = word.split_once('.') {
            return format!("unknown unit `{owner}`: the one that has the ability is `self`, and its opponent `other`");
        }
        if word == "round" {
            return "a formula cannot read the round's number; a `tally` can count rounds".into();
        }
        let mut known = feature_words();
        if !is_owned {
            known.extend(Happening::ALL.iter().map(ToString::to_string));
            known.extend(DamageKind::ALL.iter().map(ToString::to_string));
            known.extend(Quality::ALL.iter().map(|quality| format!("weapon.{quality}")));
            known.extend(self.reader.numbers.declared().map(String::from).chain(self.reader.notes.clone()));
        }
        let hint = if word.contains('-') { " A minus needs spaces around it." } else { "" };
        names::unknown("word", word, known.iter().map(String::as_str))
            + hint
            + " `beleaguer list language` has them all"
    }

    /// What stands between a function's brackets.
    fn call(&mut self, who: Who, function: &str) -> Parsed {
        let feature = match function {
            "min" | "max" => {
                let left = self.above(0)?;
                self.expect(",")?;
                let operator = if function == "min" { Operator::Min } else { Operator::Max };
                return Ok(Formula::both(operator, left, self.above(0)?));
            }
            "if" => {
                let test = self.above(0)?;
                expect_truth(&test)?;
                self.expect(",")?;
                let then = self.above(0)?;
                self.expect(",")?;
                return Ok(Formula::If(Box::new([test, then, self.above(0)?])));
            }
            "allies" => return self.count(who, Camp::Allies),
            "foes" => return self.count(who, Camp::Foes),
            "is" => self.known_name()?,
            "tally" => self.known_tally()?,
            "wields" => Feature::Wields(self.named()?),
            "beside" => Feature::Beside(self.named()?),
            _ => return Err(names::unknown("function", function, FUNCTIONS)),
        };
        Ok(Formula::Unit(who, feature))
    }

    fn count(&mut self, who: Who, camp: Camp) -> Parsed {
        let Formula::Number(feet @ 5..=1000) = self.above(0)? else {
            return Err(format!("`{camp}` takes a distance of 5 to 1000 feet first, as in {camp}(5)"));
        };
        let mut test = Formula::Number(1);
        if self.tokens.next_if_eq(&Token::Sign(",")).is_some() {
            let outside = self.setting;
            self.setting.has_other = true;
            test = self.above(0)?;
            self.setting = outside;
            expect_truth(&test)?;
        }
        if test.has(|it| matches!(it, Formula::Count(..))) {
            return Err("one count cannot stand inside another".into());
        }
        Ok(Formula::Count(who, camp, feet as u16, Box::new(test)))
    }

    fn name(&mut self) -> Parsed<&'t str> {
        match self.tokens.next() {
            Some(Token::Name(name) | Token::Word(name)) => Ok(name),
            _ => Err("a name in single quotes is missing".into()),
        }
    }

    fn named<T: Named>(&mut self) -> Parsed<T> {
        let name = self.name()?;
        T::find(name).ok_or_else(|| names::unknown(T::NOUN, name, T::all().map(|(known, _)| known)))
    }

    fn known_tally(&mut self) -> Parsed<Feature> {
        let name = self.name()?;
        let known = self.reader.library.all_tallies();
        let is_known = known.iter().any(|it| names::same(it, name));
        if is_known { Ok(Feature::Tally(name.into())) } else { Err(names::unknown("tally", name, known)) }
    }

    fn known_name(&mut self) -> Parsed<Feature> {
        let name = self.name()?;
        let known = self.reader.library.all_names();
        match feature(name).filter(Feature::is_truth) {
            Some(plain) => Ok(plain),
            None if known.iter().any(|it| names::same(it, name)) => Ok(Feature::Is(name.into())),
            None => Err(names::unknown("trait, maneuver, effect or creature", name, known)),
        }
    }
}

fn expect_truth(value: &Formula) -> Parsed<()> {
    if value.is_truth() || matches!(value, Formula::Number(0 | 1)) {
        return Ok(());
    }
    Err(format!("{} is a number: compare it with something, as in `hp <= 5`", value.in_words()))
}

fn figure_value(figure: &str) -> Parsed {
    let node = Node::new(figure, beleaguer_input::Value::Text(figure.into()), &Place::file(""));
    match figure.parse::<i32>() {
        Ok(number) => Ok(Formula::Number(number)),
        Err(_) if figure.parse::<Dice>().is_ok() => node.dice().map(Formula::Dice).map_err(|it| it.into_cause()),
        Err(_) => Err(format!("`{figure}` is neither a whole number nor dice")),
    }
}

fn feature(word: &str) -> Option<Feature> {
    let modifier = || word.strip_suffix("mod").and_then(Attribute::find).map(Feature::Modifier);
    let tag = || TAGS.contains(&word).then(|| Feature::Is(word.into()));
    (Property::find(word).map(Feature::Plain))
        .or_else(|| Attribute::find(word).map(Feature::Score))
        .or_else(modifier)
        .or_else(|| Class::find(word).map(Feature::Class))
        .or_else(|| Mind::find(word).map(Feature::Mind))
        .or_else(|| Condition::find(word).map(Feature::Condition))
        .or_else(tag)
}

fn feature_words() -> Vec<String> {
    let mut words = Vec::from_iter(Property::ALL.iter().map(ToString::to_string));
    words.extend(Attribute::ALL.iter().flat_map(|it| [it.to_string(), format!("{it}_mod")]));
    words.extend(Class::ALL.iter().map(ToString::to_string));
    words.extend(Mind::ALL.iter().map(ToString::to_string));
    words.extend(Condition::ALL.iter().map(ToString::to_string));
    words.extend(TAGS.map(String::from));
    words
}

fn happening(word: &str) -> Option<Formula> {
    match word {
        "true" => Some(Formula::Number(1)),
        "false" => Some(Formula::Number(0)),
        "weapon.dice" => Some(Formula::WeaponDice),
        _ => (Happening::find(word).map(Formula::Happening))
            .or_else(|| DamageKind::find(word).map(Formula::Kind))
            .or_else(|| word.strip_prefix("weapon.").and_then(Quality::find).map(Formula::Weapon)),
    }
}
