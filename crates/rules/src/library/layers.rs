//! A table over the definitions that it is `like`: the topmost that gives a key wins.

use std::ops::Deref;

use crate::Rules;

use beleaguer_input::Result;
use beleaguer_input::{Node, Place, Table};

#[derive(Clone, Copy)]
struct Layer<'a> {
    table: &'a Table,
    book: Rules,
}

/// A definition, over those that it is like.
#[derive(Clone, Default)]
pub struct Layers<'a> {
    layers: Vec<Layer<'a>>,
    /// The book of the topmost definition that was found by name.
    named_in: Option<Rules>,
    /// Keys that read as not given.
    hidden: Vec<&'static str>,
}

/// A value, with the layer that gave it.
#[derive(Clone, Copy)]
pub struct Given<'a> {
    /// The value.
    pub node: &'a Node,
    /// The rules that it is written for.
    pub book: Rules,
    /// From 0 at the top.
    pub depth: usize,
}

impl Deref for Given<'_> {
    type Target = Node;

    fn deref(&self) -> &Node {
        self.node
    }
}

impl<'a> Layers<'a> {
    /// One table, written for these rules.
    pub fn of(table: &'a Table, book: Rules) -> Self {
        Self { layers: vec![Layer { table, book }], named_in: None, hidden: Vec::new() }
    }

    pub(super) fn push_definition(&mut self, table: &'a Table, book: Rules) {
        self.layers.push(Layer { table, book });
        self.named_in.get_or_insert(book);
    }

    /// The same with one more table, which only the layers above `depth` override.
    pub fn with(&self, table: &'a Table, book: Rules, depth: usize) -> Self {
        let mut layers = self.clone();
        layers.layers.insert(depth, Layer { table, book });
        layers
    }

    /// The same, as if these keys were not given.
    pub fn without(&self, keys: &[&'static str]) -> Self {
        let mut layers = self.clone();
        layers.hidden.extend(keys);
        layers
    }

    /// Every value of every key, from the top down.
    pub fn fields(&self) -> impl Iterator<Item = &'a Node> {
        self.layers.iter().flat_map(|layer| &layer.table.fields)
    }

    /// Where the topmost table starts.
    pub fn place(&self) -> &'a Place {
        &self.layers[0].table.place
    }

    /// How many tables there are.
    pub fn depth(&self) -> usize {
        self.layers.len()
    }

    /// The book of the topmost definition that was found by name.
    pub fn named_in(&self) -> Option<Rules> {
        self.named_in
    }

    pub(super) fn holds(&self, table: &Table) -> bool {
        self.layers.iter().any(|layer| std::ptr::eq(layer.table, table))
    }

    /// Refuses unknown keys in any layer.
    pub fn allow(&self, groups: &[&[&str]]) -> Result<()> {
        self.layers.iter().try_for_each(|layer| layer.table.allow(groups))
    }

    /// Every value of a key, from the top down.
    pub fn all(&self, key: &str) -> impl DoubleEndedIterator<Item = Given<'a>> {
        let shown = if self.hidden.contains(&key) { 0 } else { self.layers.len() };
        let layers = self.layers[..shown].iter().enumerate();
        layers.filter_map(move |(depth, layer)| Some(Given { node: layer.table.get(key)?, book: layer.book, depth }))
    }

    /// The topmost value of a key.
    pub fn get(&self, key: &str) -> Option<Given<'a>> {
        self.all(key).next()
    }

    /// The first of these keys that is given at all.
    pub fn any(&self, keys: &[&str]) -> Option<Given<'a>> {
        keys.iter().find_map(|key| self.get(key))
    }

    /// The topmost of keys that say the same thing in different ways.
    pub fn one_of<'k>(&self, keys: &[&'k str]) -> Result<Option<(&'k str, Given<'a>)>> {
        let shown = Vec::from_iter(keys.iter().copied().filter(|key| !self.hidden.contains(key)));
        for (depth, layer) in self.layers.iter().enumerate() {
            if let Some((key, node)) = layer.table.one_of(&shown)? {
                return Ok(Some((key, Given { node, book: layer.book, depth })));
            }
        }
        Ok(None)
    }

    /// Reads the key's value, if it is given.
    pub fn read<T>(&self, key: &str, reader: impl FnOnce(&'a Node) -> Result<T>) -> Result<Option<T>> {
        self.get(key).map(|given| reader(given.node)).transpose()
    }

    /// Reads the key's value, if it is given and is not `false` or `"none"`.
    pub fn optional<T>(&self, key: &str, reader: impl FnOnce(&Node) -> Result<T>) -> Result<Option<T>> {
        Ok(self.read(key, |node| node.unless_none(reader))?.flatten())
    }

    /// Reads each item under the key.
    pub fn list<T>(&self, key: &str, reader: impl FnMut(&'a Node) -> Result<T>) -> Result<Vec<T>> {
        Ok(self.read(key, |node| node.each(reader))?.unwrap_or_default())
    }

    /// A switch, which is off unless it is given.
    pub fn flag(&self, key: &str) -> Result<bool> {
        Ok(self.read(key, Node::flag)?.unwrap_or(false))
    }

    /// Overwrites `slot` if the key is given.
    pub fn set<T>(&self, key: &str, slot: &mut T, reader: impl FnOnce(&'a Node) -> Result<T>) -> Result<()> {
        if let Some(value) = self.read(key, reader)? {
            *slot = value;
        }
        Ok(())
    }
}
