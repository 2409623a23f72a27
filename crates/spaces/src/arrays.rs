//! The arrays of either version, behind one face.

use beleaguer_runs::{Error, refuse};
use beleaguer_state::{Action, SideId, State};

use crate::{Stage, v1, v2};

/// A layout of observations and actions.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Version {
    /// With sizes of a scenario's own.
    First,
    /// The same for every fight.
    Second,
}

/// Where observations go: a row of each array for each fight.
pub enum Arrays<'a> {
    /// For [`Version::First`].
    First(v1::Arrays<'a>),
    /// For [`Version::Second`].
    Second(v2::Arrays<'a>),
}

/// The actions that a side may take, each with its index.
pub type Offered = Vec<(u32, Action)>;

impl Version {
    /// By its number.
    pub fn new(number: i64) -> Result<Self, Error> {
        match number {
            1 => Ok(Self::First),
            2 => Ok(Self::Second),
            _ => refuse!("version is 1 or 2, not {number}"),
        }
    }

    /// Replaces `out` with what is on offer to a side.
    pub fn list(self, stage: &Stage, state: &State, side: SideId, out: &mut Offered) {
        out.clear();
        match self {
            _ if state.decision().is_none_or(|decision| decision.side != side) => {}
            Self::First => stage.space().for_each(state, |index, action| out.push((index as u32, action))),
            Self::Second => state.for_each_offer(|offer| {
                state.for_each_action_of(offer, |action| out.push((out.len() as u32, action)));
            }),
        }
    }

    /// The index of doing nothing, where that is all there is to do.
    pub(crate) fn idle(self, stage: &Stage) -> u32 {
        if self == Self::First { stage.space().index(Action::Done) as u32 } else { 0 }
    }
}

impl Arrays<'_> {
    /// Splits off the rows of the first few fights.
    pub(crate) fn take(&mut self, fights: usize) -> Self {
        match self {
            Self::First(arrays) => Self::First(arrays.take(fights)),
            Self::Second(arrays) => Self::Second(arrays.take(fights)),
        }
    }

    /// Writes a position as one side sees it into the first fight's rows, and goes on to the next fight's.
    pub fn write(&mut self, stage: &Stage, state: &State, side: SideId, offered: &Offered) -> Result<(), Error> {
        match self.take(1) {
            Self::First(arrays) => arrays.write(state, side, offered),
            Self::Second(arrays) => arrays.write(stage.tables()?, state, side, offered),
        }
        Ok(())
    }
}

/// Splits so many items off the front.
pub(crate) fn front<'a, T>(all: &mut &'a mut [T], count: usize) -> &'a mut [T] {
    all.split_off_mut(..count).expect("the arrays have a row for each fight")
}
