//! A TOML document in which every value knows where it was written.

use crate::error::{ErrorKind, Place, Result};
use crate::names;

/// The version of the file formats.
const FORMAT: i64 = 1;

/// A value, with its key and its place.
#[derive(Clone, Debug)]
pub struct Node {
    /// The key that it was given under, as written. The items of a list have the list's.
    pub key: String,
    /// What was written.
    pub value: Value,
    /// Where.
    pub place: Place,
}

/// What a key can hold.
#[derive(Clone, Debug)]
#[expect(missing_docs, reason = "they are TOML's own kinds")]
pub enum Value {
    Text(String),
    Integer(i64),
    Float(f64),
    Flag(bool),
    List(Vec<Node>),
    Table(Table),
}

/// Keys in the order written, found whatever their spelling.
#[derive(Clone, Debug)]
pub struct Table {
    /// Its values.
    pub fields: Vec<Node>,
    /// Where it starts.
    pub place: Place,
}

impl Node {
    /// A value that no file has, to be blamed on this place.
    pub fn new(key: &str, value: Value, place: &Place) -> Self {
        Self { key: key.into(), value, place: place.clone() }
    }
}

impl Table {
    /// Gives a key a value, in place of any that it had.
    pub fn set(&mut self, key: &str, value: Value) {
        self.remove(key);
        self.fields.push(Node::new(key, value, &self.place));
    }

    /// Takes a key out.
    pub fn remove(&mut self, key: &str) {
        self.fields.retain(|field| !names::same(&field.key, key));
    }

    /// The tables under a key, which may be one table or a list.
    pub fn tables_mut(&mut self, key: &str) -> impl Iterator<Item = &mut Self> {
        let items = match self.fields.iter_mut().find(|field| names::same(&field.key, key)) {
            Some(Node { value: Value::List(items), .. }) => &mut items[..],
            Some(only) => std::slice::from_mut(only),
            None => &mut [],
        };
        items.iter_mut().filter_map(|item| match &mut item.value {
            Value::Table(table) => Some(table),
            _ => None,
        })
    }

    /// A key's value.
    pub fn get(&self, key: &str) -> Option<&Node> {
        self.fields.iter().find(|field| names::same(&field.key, key))
    }

    /// The value of a key that must be given.
    pub fn require(&self, key: &str) -> Result<&Node> {
        self.get(key).ok_or_else(|| self.place.invalid(format!("`{key}` is missing here")))
    }

    /// Reads the key's value, if it is given.
    pub fn read<'a, T>(&'a self, key: &str, reader: impl FnOnce(&'a Node) -> Result<T>) -> Result<Option<T>> {
        self.get(key).map(reader).transpose()
    }

    /// The items under a key; none if it is not given.
    pub fn items(&self, key: &str) -> &[Node] {
        self.get(key).map_or(&[], Node::items)
    }

    /// Whichever is given of keys that say the same thing in different ways.
    pub fn one_of<'k>(&self, keys: &[&'k str]) -> Result<Option<(&'k str, &Node)>> {
        let mut given = keys.iter().filter_map(|&key| Some((key, self.get(key)?)));
        match (given.next(), given.next()) {
            (Some((one, _)), Some((other, node))) => {
                Err(node.place.error(ErrorKind::Ambiguous, format!("give `{one}` or `{other}`, not both")))
            }
            (first, _) => Ok(first),
        }
    }

    /// Refuses any key that is in none of the groups.
    pub fn allow(&self, groups: &[&[&str]]) -> Result<()> {
        let known = || groups.iter().copied().flatten().copied();
        match self.fields.iter().find(|field| !known().any(|key| names::same(key, &field.key))) {
            Some(field) => Err(field.place.error(ErrorKind::UnknownKey, names::unknown("key", &field.key, known()))),
            None => Ok(()),
        }
    }

    /// Refuses a file in another version of the format. This comes first, since its keys may all be unknown.
    pub fn check_format(&self) -> Result<()> {
        let Some(node) = self.get("format") else { return Ok(()) };
        match node.integer(i64::MIN..=i64::MAX)? {
            FORMAT => Ok(()),
            other => {
                let cause = format!("this file is in format {other}, but this version reads only format {FORMAT}");
                Err(node.place.error(ErrorKind::Unsupported, cause))
            }
        }
    }
}
