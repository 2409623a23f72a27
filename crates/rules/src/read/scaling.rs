//! Figures that grow with their user's level.

use beleaguer_input::Dice;

use beleaguer_input::Result;
use beleaguer_input::{Node, Table, Value};

/// The values of a table such as `{ 1 = ..., 6 = ... }` whose levels have been reached, lowest first.
pub fn reached(table: &Table, level: u8) -> Result<Vec<&Node>> {
    let from = |field: &Node| Node { key: "level".to_owned(), ..field.with_text(&field.key) }.level();
    let mut steps = table.fields.iter().map(|field| Ok((from(field)?, field))).collect::<Result<Vec<_>>>()?;
    steps.retain(|&(from, _)| from <= level);
    steps.sort_by_key(|&(from, _)| from);
    Ok(steps.into_iter().map(|(_, field)| field).collect())
}

/// Reads a value, or from a table of levels the one in force. Below the table's lowest level there is none.
pub fn at_level<T>(node: &Node, level: u8, mut reader: impl FnMut(&Node) -> Result<T>) -> Result<Option<T>> {
    let Value::Table(table) = &node.value else { return reader(node).map(Some) };
    let in_force = reached(table, level)?.pop();
    let mut value = None;
    for step in &table.fields {
        // The others are read too, for their faults.
        let read = reader(step)?;
        if in_force.is_some_and(|in_force| std::ptr::eq(in_force, step)) {
            value = Some(read);
        }
    }
    Ok(value)
}

/// A value, or from a table of levels the one in force. Below the table's lowest level that is the lowest.
pub fn in_force(node: &Node, level: u8) -> Result<&Node> {
    let Value::Table(table) = &node.value else { return Ok(node) };
    let lowest = reached(table, u8::MAX)?.first().copied();
    reached(table, level)?.pop().or(lowest).ok_or_else(|| node.expected("a value, or a table of them by level"))
}

/// Reads plain dice, `"1d6 per level"` or `"1d6 + 1d6 per 2 levels"`.
pub fn dice(node: &Node, level: u8) -> Result<Dice> {
    let figure = node.figure().unwrap_or_default().to_lowercase();
    let Some((dice, period)) = figure.split_once("per") else { return node.dice() };
    let malformed = || node.expected("dice such as \"1d6 per level\" or \"1d6 + 1d6 per 2 levels\"");
    let period = period.trim_end_matches('s').strip_suffix("level").ok_or_else(malformed)?.trim();
    let period = if period.is_empty() { 1 } else { node.with_text(period).integer(1..=100)? };
    let (base, step) = match dice.split_once('+').filter(|(base, step)| step.contains('d') || !base.contains('d')) {
        Some((base, step)) => (node.with_text(base).dice()?, node.with_text(step).dice()?),
        None => (Dice::flat(0), node.with_text(dice).dice()?),
    };
    if base.count() > 0 && step.count() > 0 && base.sides() != step.sides() {
        return Err(node.expected("dice of one kind"));
    }
    let steps = (level / period).max(u8::from(base == Dice::flat(0)));
    let plus = step.plus().saturating_mul(steps.into()).saturating_add(base.plus());
    Ok(Dice::new(base.count() + step.count() * u16::from(steps), base.sides().max(step.sides()), plus))
}
