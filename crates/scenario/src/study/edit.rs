//! Sets a key of a scenario, named by a path such as `tuning.press.to_hit` or `goblin.count`.

use crate::scenario::{SIDE_KEYS, TOP_KEYS};
use beleaguer_input::{ErrorKind, Result};
use beleaguer_input::{Node, Table, Value, names};

/// Keys that say the same thing in different ways, so that setting one must take out the other.
const TWINS: [[&str; 2]; 4] = [["ac", "aac"], ["thac0", "attack_bonus"], ["level", "hd"], ["at", "near"]];

/// A key and its new value, whose place is blamed for any fault.
#[derive(Clone, Debug)]
pub struct Edit {
    pub path: String,
    pub value: Node,
}

impl Edit {
    /// One for each value in a table, in which `a.b = 1` and `"a.b" = 1` are the same.
    pub fn all_in(table: &Table) -> Vec<Self> {
        let edits = table.fields.iter().flat_map(|field| match &field.value {
            Value::Table(inner) if !inner.fields.is_empty() => {
                let nested = |edit: Self| Self { path: format!("{}.{}", field.key, edit.path), ..edit };
                Self::all_in(inner).into_iter().map(nested).collect()
            }
            _ => vec![Self { path: field.key.clone(), value: field.clone() }],
        });
        edits.collect()
    }

    pub fn apply(&self, top: &mut Table) -> Result<()> {
        let steps: Vec<_> = self.path.split('.').map(str::trim).collect();
        if steps.iter().any(|step| step.is_empty()) || steps.len() > 12 {
            return Err(self.fault(ErrorKind::Invalid, "write it like `max_rounds` or `goblin.count`"));
        }
        let (owner, rest) = self.owner(top, &steps)?;
        let path: Vec<_> = owner.iter().map(String::as_str).chain(rest.iter().copied()).collect();
        self.set(top, &path)
    }

    /// The whole path to the side or unit that a path starts with, and what follows that.
    fn owner<'s>(&self, top: &Table, steps: &'s [&'s str]) -> Result<(Vec<String>, &'s [&'s str])> {
        let is_among = |keys: &[&str], step: &str| keys.iter().any(|key| names::same(key, step));
        let sides = top.items("side");
        let side = sides.iter().position(|side| names_of(side).any(|name| names::same(name, steps[0])));
        let is_unit = |side: &Node| units(side).iter().any(|unit| names_of(unit).any(|it| names::same(it, steps[0])));
        let (within, steps) = match (side, steps) {
            (_, [_]) => return Ok((Vec::new(), steps)),
            (Some(side), [_, next, ..]) if is_among(SIDE_KEYS, next) => {
                return Ok((vec!["side".into(), (side + 1).to_string()], &steps[1..]));
            }
            (Some(side), [_, next, _, ..]) if units(&sides[side]).iter().any(|unit| is_called(unit, next)) => {
                (Some(side), &steps[1..])
            }
            _ if !sides.iter().any(is_unit) && is_among(TOP_KEYS, steps[0]) => return Ok((Vec::new(), steps)),
            (Some(side), _) if !sides.iter().any(is_unit) => {
                // A side with one entry stands for that unit.
                if units(&sides[side]).len() != 1 {
                    let known = units(&sides[side]).iter().flat_map(names_of).chain(SIDE_KEYS.iter().copied());
                    return Err(self.fault(ErrorKind::UnknownName, names::unknown("unit or key", steps[1], known)));
                }
                return Ok((["side", &(side + 1).to_string(), "unit", "1"].map(String::from).into(), &steps[1..]));
            }
            _ => (None, steps),
        };
        let all = sides.iter().enumerate().filter(|&(side, _)| within.is_none_or(|within| within == side));
        let all = all.flat_map(|(side, node)| units(node).iter().enumerate().map(move |(at, unit)| (side, at, unit)));
        let path = |(side, at, _): (usize, usize, _)| format!("side.{}.unit.{}", side + 1, at + 1);
        let mut found: Vec<_> = all.clone().filter(|(.., unit)| is_called(unit, steps[0])).collect();
        // A unit's own name counts before what others are like.
        let is_own_name =
            |&(.., unit): &(_, _, &Node)| names_of(unit).next().is_some_and(|it| names::same(it, steps[0]));
        if found.iter().any(is_own_name) {
            found.retain(is_own_name);
        }
        match found[..] {
            [only] => Ok((path(only).split('.').map(String::from).collect(), &steps[1..])),
            [] => {
                let known = all.flat_map(|(.., unit)| names_of(unit)).chain(sides.iter().flat_map(names_of));
                let known = known.chain(TOP_KEYS.iter().copied());
                Err(self.fault(ErrorKind::UnknownName, names::unknown("side, unit or key", steps[0], known)))
            }
            _ => {
                let paths: Vec<_> =
                    found.into_iter().map(|it| format!("`{}.{}`", path(it), steps[1..].join("."))).collect();
                Err(self.fault(ErrorKind::Ambiguous, format!("it could mean {}", paths.join(" or "))))
            }
        }
    }

    fn set(&self, table: &mut Table, path: &[&str]) -> Result<()> {
        let [key, rest @ ..] = path else { return Ok(()) };
        if rest.is_empty() {
            let twins = TWINS.iter().filter(|twins| twins.iter().any(|twin| names::same(twin, key))).flatten();
            table.fields.retain(|field| !twins.clone().chain([key]).any(|it| names::same(it, &field.key)));
            table.fields.push(Node { key: (*key).into(), ..self.value.clone() });
            return Ok(());
        }
        let known = table.fields.iter().position(|field| names::same(&field.key, key));
        if known.is_none() && ["attacks", "missiles", "spare", "spells", "items", "traits"].contains(key) {
            let cause = format!("the scenario does not itself list these `{key}`, so vary or set the whole list");
            return Err(self.fault(ErrorKind::Invalid, cause));
        }
        let at = known.unwrap_or_else(|| {
            let empty = Table { fields: Vec::new(), place: self.value.place.clone() };
            table.fields.push(Node { key: (*key).into(), value: Value::Table(empty), place: self.value.place.clone() });
            table.fields.len() - 1
        });
        self.set_within(&mut table.fields[at], rest)
    }

    fn set_within(&self, node: &mut Node, path: &[&str]) -> Result<()> {
        // A list of one may be written as its only item.
        if !matches!(node.value, Value::List(_)) && (path[0] == "1" || path.len() > 1 && is_called(node, path[0])) {
            node.value = Value::List(vec![node.clone()]);
        }
        // A name stands for a table that is like it.
        if let Value::Text(_) = node.value {
            let like = Node { key: "like".into(), ..node.clone() };
            node.value = Value::Table(Table { fields: vec![like], place: node.place.clone() });
        }
        match &mut node.value {
            Value::Table(table) => self.set(table, path),
            Value::List(items) => {
                let numbered = path[0].parse().ok().filter(|number| (1..=items.len()).contains(number));
                let at = numbered.map(|number: usize| number - 1);
                let Some(at) = at.or_else(|| items.iter().position(|item| is_called(item, path[0]))) else {
                    let known: Vec<_> = items.iter().filter_map(|item| names_of(item).next()).collect();
                    let cause = format!(
                        "`{}` has no `{}`: give a number from 1 to {}, or a name ({})",
                        node.key,
                        path[0],
                        items.len(),
                        known.join(", ")
                    );
                    return Err(self.fault(ErrorKind::UnknownName, cause));
                };
                if path.len() > 1 {
                    return self.set_within(&mut items[at], &path[1..]);
                }
                items[at] = Node { key: node.key.clone(), ..self.value.clone() };
                Ok(())
            }
            _ => Err(self.fault(ErrorKind::UnknownKey, format!("`{}` has no keys inside it", node.key))),
        }
    }

    fn fault(&self, kind: ErrorKind, cause: impl std::fmt::Display) -> crate::Error {
        self.value.place.error(kind, format!("cannot set `{}`: {cause}", names::excerpt(&self.path)))
    }
}

fn units(side: &Node) -> &[Node] {
    side.table().map_or(&[], |side| side.items("unit"))
}

/// What an item of a list goes by: its name first, and then what it is like, and its class.
fn names_of(item: &Node) -> impl Iterator<Item = &str> {
    let keys = item.table().into_iter().flat_map(|table| ["name", "like", "class"].map(|key| table.get(key)));
    std::iter::once(item).chain(keys.flatten()).filter_map(|node| node.text().ok())
}

fn is_called(item: &Node, name: &str) -> bool {
    names_of(item).any(|own| names::same(own, name))
}
