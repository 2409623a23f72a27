//! The names of the network's inputs, and a list of those that are not zero.
//!
//! A file of weights has a row for each input by its name. So an input may be added, and older files then ignore it;
//! but one that changes its meaning must change its name.

use crate::context::ContextFact;
use crate::deeds::DeedFact;
use crate::squares::{SquareFact, SquareFacts};

macro_rules! facts {
    ($(#[$meta:meta])* $name:ident { $($(#[$doc:meta])* $fact:ident,)+ }) => {
        $(#[$meta])*
        #[derive(Clone, Copy, Debug, PartialEq, Eq)]
        pub(crate) enum $name {
            $($(#[$doc])* $fact,)+
        }

        impl $name {
            pub const NAMES: &[&str] = &[$(stringify!($fact),)+];
            pub const COUNT: usize = Self::NAMES.len();
        }
    };
}
pub(crate) use facts;

/// Where each group's rows begin.
pub(crate) const CONTEXT: usize = 0;
/// The unit's own square.
pub(crate) const HERE: usize = CONTEXT + ContextFact::COUNT;
/// Those two groups are shared by all of a decision's options.
pub(crate) const SHARED_INPUTS: usize = THERE;
/// What a move changes of the square.
pub(crate) const THERE: usize = HERE + SquareFact::COUNT;
pub(crate) const DEED: usize = THERE + SquareFact::COUNT;
/// The number of inputs.
pub const INPUTS: usize = DEED + DeedFact::COUNT;

/// Each input's name, in the order of the rows.
pub(crate) fn input_names() -> impl Iterator<Item = String> {
    let groups = [
        ("Context", ContextFact::NAMES),
        ("Here", SquareFact::NAMES),
        ("There", SquareFact::NAMES),
        ("Deed", DeedFact::NAMES),
    ];
    groups.into_iter().flat_map(|(group, names)| names.iter().map(move |name| format!("{group}.{name}")))
}

/// An input that is not zero.
#[derive(Clone, Copy, Debug, Default)]
pub struct Input {
    /// Its row of the weights.
    pub row: u16,
    /// Its value.
    pub value: f32,
}

/// More than any one list has.
const ROOM: usize = 256;

/// Inputs that are not zero. One that comes twice counts for the sum.
#[derive(Clone, Debug)]
pub(crate) struct Inputs {
    all: [Input; ROOM],
    /// It wraps around, so that a write needs no check.
    count: u8,
}

impl Input {
    /// Whether it is one of those that need no look at the board.
    #[inline(always)]
    pub fn is_context(&self) -> bool {
        usize::from(self.row) < HERE
    }
}

impl Inputs {
    pub fn new() -> Self {
        Self { all: [Input::default(); ROOM], count: 0 }
    }

    #[inline(always)]
    pub fn clear(&mut self) {
        self.count = 0;
    }

    /// It has no branch, since which inputs are zero is hard to foretell.
    #[inline(always)]
    pub fn put(&mut self, row: usize, value: f32) {
        self.all[usize::from(self.count)] = Input { row: row as u16, value };
        self.count = self.count.wrapping_add(u8::from(value != 0.0));
    }

    #[inline(always)]
    pub fn put_all(&mut self, first_row: usize, values: SquareFacts) {
        values.into_iter().enumerate().for_each(|(place, value)| self.put(first_row + place, value));
    }

    #[inline(always)]
    pub fn iter(&self) -> impl Iterator<Item = Input> {
        self.as_slice().iter().copied()
    }

    #[inline(always)]
    pub fn as_slice(&self) -> &[Input] {
        &self.all[..usize::from(self.count)]
    }
}

/// Nearly itself up to 1 either way, and never past 8.
#[inline(always)]
pub(crate) fn soften(value: f32) -> f32 {
    value / (1.0 + 0.125 * value.abs())
}

/// How two amounts compare, from -1 to 1.
#[inline(always)]
pub(crate) fn lead(one: f32, other: f32) -> f32 {
    (one - other) / (one + other + 1e-6)
}
