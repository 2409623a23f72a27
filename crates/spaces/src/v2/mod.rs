//! Arrays that are the same for every fight: units are rows, the map is planes, and the actions on offer are rows.
//!
//! They hold the rules' own figures and odds, and no agent's opinion. A rule that is data is known by what it does.

mod actions;
mod columns;
mod declaration;
mod effects;
mod fight;
mod map;
mod scale;
mod squares;
mod tables;
mod units;

use beleaguer_state::{SideId, State};
use bytemuck::{Zeroable, cast_slice, cast_slice_mut};

use self::actions::ActionRow;
use self::columns::names;
use self::fight::FightRow;
use self::map::{PLANES, Planes};
pub use self::tables::Tables;
use self::units::UnitRow;
use crate::arrays::{Offered, front};

/// The version of this layout.
pub const VERSION: u32 = 2;
/// The most units, with mounts and all that may arrive.
pub const MOST_UNITS: usize = 48;
/// The widest map.
pub const WIDTH: usize = 24;
/// The deepest map.
pub const HEIGHT: usize = 16;
/// The most actions of one decision.
pub const MOST_ACTIONS: usize = 2048;

/// Each array's name and shape, with the names of its columns or planes.
pub fn layout() -> [(&'static str, Vec<usize>, Vec<String>); 4] {
    [
        ("observation", vec![size_of::<FightRow>()], names::<FightRow>()),
        ("units", vec![MOST_UNITS, size_of::<UnitRow>()], names::<UnitRow>()),
        ("map", vec![PLANES.len(), HEIGHT, WIDTH], PLANES.map(String::from).into()),
        ("actions", vec![MOST_ACTIONS, size_of::<ActionRow>()], names::<ActionRow>()),
    ]
}

/// A row of each for each fight, as in the [layout].
pub struct Arrays<'a> {
    /// The fight as a whole.
    pub observation: &'a mut [i8],
    /// In the scenario's order.
    pub units: &'a mut [i8],
    /// Plane by plane.
    pub map: &'a mut [i8],
    /// In the order of `State::actions`.
    pub actions: &'a mut [i8],
    /// 1 for each row of those that is in use.
    pub mask: &'a mut [i8],
    /// The rows of `actions` that are not all zeros. Clearing only those spares most of a step's time.
    pub written: &'a mut [u16],
}

impl Arrays<'_> {
    pub(crate) fn take(&mut self, fights: usize) -> Self {
        Self {
            observation: front(&mut self.observation, fights * size_of::<FightRow>()),
            units: front(&mut self.units, fights * MOST_UNITS * size_of::<UnitRow>()),
            map: front(&mut self.map, fights * size_of::<Planes>()),
            actions: front(&mut self.actions, fights * MOST_ACTIONS * size_of::<ActionRow>()),
            mask: front(&mut self.mask, fights * MOST_ACTIONS),
            written: front(&mut self.written, fights),
        }
    }

    pub(crate) fn write(self, tables: &Tables, state: &State, side: SideId, offered: &Offered) {
        cast_slice_mut(self.observation)[0] = fight::row(tables, state, side);
        units::write(tables, state, side, cast_slice_mut(self.units));
        map::write(tables, state, side, &mut cast_slice_mut(self.map)[0]);

        let (rows, rest) = cast_slice_mut::<_, ActionRow>(self.actions).split_at_mut(offered.len());
        actions::write(tables, state, offered, rows);
        let stale = usize::from(self.written[0]).saturating_sub(rows.len());
        rest.iter_mut().take(stale).for_each(|row| *row = ActionRow::zeroed());
        self.written[0] = rows.len() as u16;

        let (legal, illegal) = self.mask.split_at_mut(offered.len());
        legal.fill(1);
        illegal.fill(0);
    }
}

/// The [layout]'s four arrays for the side that decides, without the rows of units and actions that are not in use.
pub fn unpadded(tables: &Tables, state: &State, side: SideId, offered: &Offered) -> [Vec<u8>; 4] {
    let mut units = vec![UnitRow::zeroed(); state.encounter().units().len()];
    units::write(tables, state, side, &mut units);
    let mut planes = Planes::zeroed();
    map::write(tables, state, side, &mut planes);
    let mut rows = vec![ActionRow::zeroed(); offered.len()];
    actions::write(tables, state, offered, &mut rows);
    let fight = [fight::row(tables, state, side)];
    [cast_slice(&fight), cast_slice(&units), cast_slice(&[planes]), cast_slice(&rows)].map(Vec::from)
}
