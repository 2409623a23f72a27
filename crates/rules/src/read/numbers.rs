//! A rule's figures: plain, growing with level, or formulas. `[tuning]` can change each one that is plain.

use std::ops::RangeInclusive;

use beleaguer_input::{Dice, Node, Result, Value, names};

use super::setting::Setting;
use super::{Reader, formula, scaling};
use crate::library::Layers;
use crate::{Feature, Formula, Happening, Number, Operator, Property, Who};

pub(super) const ANY: RangeInclusive<i16> = -10_000..=10_000;

#[derive(Clone, Default)]
pub(super) struct Numbers {
    pub all: Vec<Number>,
    /// The first so many were given under `numbers`, and formulas can name them.
    declared: usize,
    /// Without this, plain figures are not listed.
    is_tunable: bool,
}

impl Numbers {
    pub fn declared(&self) -> impl Iterator<Item = &str> {
        self.all[..self.declared].iter().map(|number| number.key.as_str())
    }

    pub fn value_of(&self, word: &str) -> Option<Formula> {
        let found = self.all[..self.declared].iter().find(|number| names::same(&number.key, word));
        found.map(|number| Formula::of_dice(number.value))
    }

    /// The second `dc` of a rule is `dc_2`.
    fn free_key(&self, key: &str) -> String {
        let is_free = |key: &String| self.all.iter().all(|number| !names::same(&number.key, key));
        let mut keys = std::iter::once(key.to_owned()).chain((2..).map(|count| format!("{key}_{count}")));
        keys.find(is_free).unwrap_or_default()
    }
}

impl Reader<'_> {
    /// Reads `numbers`. A key of the same name beside it gives another value.
    pub(super) fn declare_numbers(&mut self, layers: &Layers) -> Result<()> {
        self.numbers.is_tunable = true;
        for given in layers.all("numbers") {
            for field in &given.node.table()?.fields {
                if self.numbers.value_of(&field.key).is_none() {
                    self.declare_number(field, layers.get(&field.key).map(|beside| beside.node))?;
                }
            }
        }
        Ok(())
    }

    fn declare_number(&mut self, field: &Node, beside: Option<&Node>) -> Result<()> {
        let key = field.key.to_lowercase();
        if formula::is_taken(&key) || !key.starts_with(char::is_alphabetic) || key.contains([' ', '.']) {
            return Err(field.place.invalid(format!("`{key}` cannot name a number: it must be one new word")));
        }
        let is_step_key = super::keys::STEP.iter().any(|group| group.contains(&key.as_str()));
        let beside = beside.filter(|_| !is_step_key);
        let mut number = Number { key, value: Dice::flat(0), usual: Dice::flat(0), range: ANY, meaning: String::new() };
        let mut value = field;
        if let Value::Table(_) = field.value {
            let table = field.table_of(&["value", "from", "to", "meaning"])?;
            let lowest = table.read("from", |it| it.integer(ANY))?.unwrap_or(*ANY.start());
            let highest = table.read("to", |it| it.integer(lowest..=*ANY.end()))?.unwrap_or(*ANY.end());
            number.range = lowest..=highest;
            number.meaning = table.read("meaning", Node::label)?.unwrap_or_default();
            value = table.require("value")?;
        }
        self.list_number(number, beside.unwrap_or(value))?;
        self.numbers.declared += 1;
        Ok(())
    }

    fn list_number(&mut self, mut number: Number, written: &Node) -> Result<Dice> {
        let tuned = self.library.tuned(&self.title, &number.key).filter(|_| self.numbers.is_tunable);
        let takes_dice = is_dice(written);
        let range = number.range.clone();
        let read = |node: &Node| {
            if takes_dice && is_dice(node) { node.dice() } else { node.integer(range.clone()).map(Dice::flat) }
        };
        let value = read(tuned.unwrap_or(written))?;
        number.usual = read(written)?;
        number.value = value;
        self.numbers.all.extend(self.numbers.is_tunable.then_some(number));
        Ok(value)
    }

    /// A figure that must be true or false.
    pub(super) fn truth(&self, node: &Node, setting: Setting) -> Result<Formula> {
        if let Ok(flag) = node.flag() {
            return Ok(Formula::Number(flag.into()));
        }
        let test = self.formula(node, setting)?;
        if !test.is_truth() {
            return Err(node.expected("true or false, such as \"hp <= 5\" or \"not other.large\""));
        }
        without_dice(node, test)
    }

    /// The test that `if` and `unless` make up. All the entries of a list must hold.
    pub(super) fn test(&self, layers: &Layers, setting: Setting) -> Result<Option<Formula>> {
        let all_of = |key| -> Result<_> {
            let tests = layers.list(key, |node| self.truth(node, setting))?;
            Ok(tests.into_iter().reduce(|left, right| Formula::both(Operator::And, left, right)))
        };
        let exception = all_of("unless")?.map(|test| Formula::Not(Box::new(test)));
        Ok(all_of("if")?.into_iter().chain(exception).reduce(|left, right| Formula::both(Operator::And, left, right)))
    }

    /// A number or a formula, with one roll at most. Below the lowest level of a table there is none.
    pub(super) fn amount(&mut self, node: &Node, figure: &Figure, setting: Setting) -> Result<Option<Formula>> {
        if let Value::Table(_) = node.value {
            self.scales = true;
            let level = self.level;
            return scaling::at_level(node, level, |step| self.amount(step, figure, setting)).map(Option::flatten);
        }
        let text = node.figure().unwrap_or_default().to_lowercase();
        let amount = if node.is("own hp") {
            Formula::Unit(Who::Me, Feature::Plain(Property::Hp))
        } else if node.is("casting roll") {
            Formula::Happening(Happening::CastingRoll)
        } else if text.contains("per") && text.contains("level") && !text.contains(['_', '.']) {
            self.scales = true;
            Formula::of_dice(node.with_text(&scaling::dice(node, self.level)?.to_string()).dice()?)
        } else if text.parse::<f64>().is_ok() || is_dice(node) {
            let key = self.numbers.free_key(figure.key);
            let number = Number {
                key,
                value: Dice::flat(0),
                usual: Dice::flat(0),
                range: figure.range.clone(),
                meaning: figure.meaning.clone(),
            };
            Formula::of_dice(self.list_number(number, node)?)
        } else {
            self.formula(node, setting)?
        };
        let mut rolls = 0;
        amount.visit(&mut |part| rolls += usize::from(is_roll(part)));
        if rolls > 1 {
            return Err(node.expected("a formula with one roll at most; give each its own step"));
        }
        Ok(Some(amount))
    }

    /// The same, with no roll.
    pub(super) fn figure(&mut self, node: &Node, figure: &Figure, setting: Setting) -> Result<Option<Formula>> {
        self.amount(node, figure, setting)?.map(|value| without_dice(node, value)).transpose()
    }

    /// Dice or a number that does not depend on how the fight goes.
    pub(super) fn fixed(&mut self, node: &Node, figure: &Figure) -> Result<Option<Dice>> {
        match self.amount(node, figure, Setting::ALONE)? {
            None => Ok(None),
            Some(Formula::Dice(dice)) => Ok(Some(dice)),
            Some(Formula::Number(number)) => {
                Ok(Some(Dice::flat(node.with_text(&number.to_string()).integer(figure.range.clone())?)))
            }
            Some(_) => Err(node.expected("a number, dice, or a table of them by level")),
        }
    }
}

/// What a figure is for.
pub(super) struct Figure {
    pub key: &'static str,
    range: RangeInclusive<i16>,
    meaning: String,
}

impl Figure {
    pub fn new(key: &'static str, range: RangeInclusive<i16>, meaning: impl Into<String>) -> Self {
        Self { key, range, meaning: meaning.into() }
    }
}

/// Whether it is written like dice, be they valid or not.
fn is_dice(node: &Node) -> bool {
    let text = node.figure().unwrap_or_default().to_lowercase();
    let is_plain = text.chars().all(|it| it.is_ascii_digit() || " d+-".contains(it));
    is_plain && text.matches('d').count() == 1 && text.matches(['+', '-']).count() <= 1
}

fn is_roll(value: &Formula) -> bool {
    matches!(value, Formula::Dice(_) | Formula::WeaponDice)
}

fn without_dice(node: &Node, value: Formula) -> Result<Formula> {
    if value.has(is_roll) {
        let way = match node.key.as_str() {
            "damage" => "add them in a part, as in { when = \"deals damage\", amount = \"amount + 1d6\" }",
            _ => "roll them in a step, as in { roll = \"1d6\" }",
        };
        let cause = format!("`{}` cannot roll dice: {way}", node.key);
        return Err(node.place.invalid(cause));
    }
    Ok(value)
}
