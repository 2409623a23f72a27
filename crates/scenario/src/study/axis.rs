//! What a study varies.

use super::edit::Edit;
use beleaguer_input::{ErrorKind, Result};
use beleaguer_input::{Node, Table, Value};

pub(super) const MOST_VALUES: usize = 1000;
pub(super) const KEYS: &[&str] = &["key", "label", "values", "names", "from", "to", "step", "with"];

/// One dimension of a study: a key of its scenario, and the values that it takes.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Axis {
    /// The key, or the first of those that change together.
    pub key: String,
    /// What plots call it.
    pub label: String,
    /// At least one.
    pub values: Vec<Setting>,
}

/// One value on an axis.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Setting {
    /// The value as written, or its name.
    pub text: String,
    /// The value, if it is a number with no name.
    pub number: Option<f64>,
    pub(super) edits: Vec<Edit>,
}

impl Axis {
    /// `range` gives the ends that the table may leave out.
    pub(super) fn read(table: &Table, range: Option<[i64; 2]>) -> Result<Self> {
        let keys = table.require("key")?.each(Node::label)?;
        let Some(key) = keys.first().cloned() else { return Err(table.require("key")?.expected("a key, or a list")) };
        let values = match table.one_of(&["values", "from"])? {
            Some(("values", list)) => match ["to", "step"].iter().find_map(|key| table.get(key)) {
                Some(idle) => return Err(idle.place.invalid(format!("`{}` goes with `from`, not `values`", idle.key))),
                None => listed(list)?.to_vec(),
            },
            None if range.is_none() => return Err(table.place.invalid("give `values`, or `from` and `to`")),
            _ => stepped(table, range)?,
        };
        let beside = |list: &Node| match list.items().len() {
            count if count == values.len() => Ok(list.items().to_vec()),
            count => Err(list.place.invalid(format!("`{}` has {count} entries for {} values", list.key, values.len()))),
        };
        let names = table.read("names", beside)?;
        let others = table.read("with", |with| with.table().map(Edit::all_in))?.unwrap_or_default();
        let others = others.iter().map(|edit| Ok((&edit.path, beside(&edit.value)?))).collect::<Result<Vec<_>>>()?;
        let setting = |(at, value): (usize, &Node)| {
            let own = keys.iter().map(|path| Edit { path: path.clone(), value: value.clone() });
            let others = others.iter().map(|(path, list)| Edit { path: (*path).clone(), value: list[at].clone() });
            let shown = names.as_ref().map_or(value, |names| &names[at]);
            Setting { text: shown.written(), number: number(shown), edits: own.chain(others).collect() }
        };
        let settings: Vec<_> = values.iter().enumerate().map(setting).collect();
        let mut seen = std::collections::HashSet::new();
        if let Some(at) = settings.iter().position(|setting| !seen.insert(&setting.text)) {
            let cause = format!("the value `{}` comes twice; leave one out, or give `names`", settings[at].text);
            return Err(values[at].place.invalid(cause));
        }
        Ok(Self { label: table.read("label", Node::label)?.unwrap_or_else(|| key.clone()), key, values: settings })
    }

    /// Whether its values are numbers that rise or fall throughout, so that they can lie along a line.
    pub fn is_numeric(&self) -> bool {
        let numbers: Option<Vec<_>> = self.values.iter().map(|setting| setting.number).collect();
        numbers.is_some_and(|it| it.len() > 1 && (it.is_sorted() || it.iter().rev().is_sorted()))
    }
}

fn number(node: &Node) -> Option<f64> {
    node.figure()?.parse().ok().filter(|number: &f64| number.is_finite())
}

fn listed(list: &Node) -> Result<&[Node]> {
    match list.items().len() {
        0 => Err(list.expected("at least one value")),
        1..=MOST_VALUES => Ok(list.items()),
        _ => Err(list.past_limit(format!("{MOST_VALUES} values"))),
    }
}

fn stepped(table: &Table, range: Option<[i64; 2]>) -> Result<Vec<Node>> {
    let figure = |node: &Node| {
        let parsed = node.figure().and_then(|figure| figure.parse::<f64>().ok());
        parsed.filter(|number| number.abs() < 1e15).ok_or_else(|| node.expected("a number"))
    };
    let end = |key, at: usize| match (table.get(key), range) {
        (None, Some(range)) => Ok(range[at] as f64),
        _ => figure(table.require(key)?),
    };
    let (from, to) = (end("from", 0)?, end("to", 1)?);
    let blamed = ["to", "from", "key"].iter().find_map(|key| table.get(key)).map_or(&table.place, |node| &node.place);
    let size = table.read("step", figure)?.unwrap_or(1.0).abs();
    // A hair is added so that 0 to 0.3 by 0.1 takes in its end.
    let steps = ((to - from).abs() / size + 1e-9).floor();
    if size == 0.0 || steps >= MOST_VALUES as f64 {
        let cause = format!("{from} to {to} in steps of {size} is past the limit of {MOST_VALUES} values");
        return Err(blamed.error(ErrorKind::PastLimit, cause));
    }
    let value = |step: usize| {
        let number = ((from + size.copysign(to - from) * step as f64) * 1e9).round() / 1e9;
        let value = if number.fract() == 0.0 { Value::Integer(number as i64) } else { Value::Float(number) };
        Node { key: "values".into(), value, place: blamed.clone() }
    };
    Ok((0..=steps as usize).map(value).collect())
}
