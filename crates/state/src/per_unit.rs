//! A table with a row for each unit.

use std::fmt;
use std::ops::{Deref, DerefMut, Index, IndexMut};

use crate::UnitId;
use crate::setup::limits::UNITS;

/// It has room for every number that a unit can have, so that a look-up needs no check of its bounds.
#[derive(Clone)]
pub struct PerUnit<T> {
    rows: [T; UNITS],
    len: usize,
}

impl<T> PerUnit<T> {
    /// With so many rows in use.
    pub fn new(len: usize, mut row: impl FnMut() -> T) -> Self {
        Self { rows: std::array::from_fn(|_| row()), len }
    }

    pub(crate) fn push(&mut self, row: T) {
        self.rows[self.len] = row;
        self.len += 1;
    }
}

impl<T> Index<UnitId> for PerUnit<T> {
    type Output = T;

    #[inline(always)]
    fn index(&self, unit: UnitId) -> &T {
        &self.rows[unit.index() % UNITS]
    }
}

impl<T> IndexMut<UnitId> for PerUnit<T> {
    #[inline(always)]
    fn index_mut(&mut self, unit: UnitId) -> &mut T {
        &mut self.rows[unit.index() % UNITS]
    }
}

impl<T> Deref for PerUnit<T> {
    type Target = [T];

    /// The rows that are in use.
    #[inline]
    fn deref(&self) -> &[T] {
        &self.rows[..self.len]
    }
}

impl<T> DerefMut for PerUnit<T> {
    #[inline]
    fn deref_mut(&mut self) -> &mut [T] {
        &mut self.rows[..self.len]
    }
}

impl<T: fmt::Debug> fmt::Debug for PerUnit<T> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.deref().fmt(f)
    }
}
