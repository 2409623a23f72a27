//! What is worked out once for a fight.

use std::sync::{Mutex, OnceLock, PoisonError};

use beleaguer_eval::tables::{Shapes, Walks};
use beleaguer_eval::{Distances, Edges, Matchups};
use beleaguer_state::{Encounter, Footprint, Map, Square, State, Terrain, UnitId, UnitSet};

use super::map::{self, Planes};
use super::squares::{self, Spot};
use super::units::{self, UnitRow};
use super::{HEIGHT, MOST_ACTIONS, MOST_UNITS, WIDTH};
use crate::v1::most_on_offer;

/// Something for each square, row by row.
pub(super) type Grid<T> = [T; WIDTH * HEIGHT];

/// What version 2 needs to know of one fight. Any number of threads may share it.
pub struct Tables {
    pub(super) matchups: Matchups,
    pub(super) shapes: Shapes,
    pub(super) flyers: UnitSet,
    /// Those that could ever shoot.
    pub(super) shooters: UnitSet,
    /// Where tables stand, which may be kicked over.
    pub(super) furniture: Vec<Square>,
    /// The parts of the arrays that never change.
    pub(super) ground: Planes,
    pub(super) spots: Grid<Spot>,
    pub(super) units: Vec<UnitRow>,
    /// The steps from each square to all others, once they have been asked for.
    walks: Vec<OnceLock<Box<Grid<u8>>>>,
    flood: Mutex<Walks>,
    most_actions: usize,
}

#[inline(always)]
pub(super) fn place(at: Square) -> usize {
    usize::from(at.row) * WIDTH + usize::from(at.column)
}

impl Tables {
    /// The error goes on from the fight's name.
    pub(crate) fn new(encounter: &Encounter) -> Result<Self, String> {
        let refusal = |cause| format!("is too large for version 2: {cause}. Version 1 takes any size");
        let most_actions = check_size(encounter).map_err(refusal)?;
        let (map, matchups, start) = (encounter.map(), Matchups::new(encounter), Matchups::usual_start(encounter));
        let flies = |&unit: &UnitId| encounter.creature(start.mount(unit).unwrap_or(unit)).fly.is_some();
        let shoots = |&unit: &UnitId| encounter.weapons(unit).any(|weapon| weapon.range.is_some());
        let flyers: UnitSet = encounter.units().filter(flies).collect();
        Ok(Self {
            shapes: Shapes::new(encounter),
            shooters: encounter.units().filter(shoots).collect(),
            furniture: map.squares().filter(|&at| map.terrain(at) == Terrain::Table).collect(),
            ground: map::ground(map),
            spots: squares::ground(map, &Edges::new(encounter), &Distances::to_exits(map)),
            units: encounter.units().map(|unit| units::profile(encounter, &matchups, flyers, unit)).collect(),
            walks: (0..WIDTH * HEIGHT).map(|_| OnceLock::new()).collect(),
            flood: Mutex::new(Walks::new(map)),
            most_actions,
            matchups,
            flyers,
        })
    }

    /// No decision of the fight has more.
    pub fn most_actions(&self) -> usize {
        self.most_actions
    }

    /// How a unit gets about, from where it stands.
    #[inline]
    pub(super) fn way_of(&self, state: &State, unit: UnitId) -> Way<'_> {
        let from = state.footprint(unit);
        let walk = || &**self.walks[place(from.at)].get_or_init(|| self.walk(state.encounter().map(), from.at));
        Way { from, walk: (!self.flyers.contains(unit)).then(walk) }
    }

    fn walk(&self, map: &Map, start: Square) -> Box<Grid<u8>> {
        let mut flood = self.flood.lock().unwrap_or_else(PoisonError::into_inner);
        let walk = flood.from(map, start).expect("a map that fits is small enough to flood");
        let mut steps = Box::new([0; WIDTH * HEIGHT]);
        map.squares().for_each(|at| steps[place(at)] = flood.to(walk, at));
        steps
    }

    /// The longest range of a unit's missiles, in squares.
    #[inline]
    pub(super) fn range(&self, state: &State, unit: UnitId) -> u16 {
        if self.shooters.contains(unit) { state.missiles(unit).map(|(_, range)| range).max().unwrap_or(0) } else { 0 }
    }
}

/// A unit's squares, and the ground from there unless it flies.
#[derive(Clone, Copy)]
pub(super) struct Way<'a> {
    pub from: Footprint,
    walk: Option<&'a Grid<u8>>,
}

impl Way<'_> {
    /// How far it is to a unit on these squares: as the crow flies, and as it must go.
    #[inline(always)]
    pub fn to(self, there: Footprint) -> (u8, u8) {
        let straight = self.from.distance(there);
        let detour = |walk: &Grid<u8>| walk[place(there.at)].saturating_sub(self.from.at.distance(there.at));
        (straight, straight.saturating_add(self.walk.filter(|_| straight > 1).map_or(0, detour)))
    }
}

/// Gives a bound on the actions of a decision.
fn check_size(encounter: &Encounter) -> Result<usize, String> {
    let (units, width, height) = (encounter.units().len(), encounter.map().width(), encounter.map().height());
    if units > MOST_UNITS {
        return Err(format!("it has {units} units with mounts and arrivals, and the most is {MOST_UNITS}"));
    }
    if usize::from(width) > WIDTH || usize::from(height) > HEIGHT {
        return Err(format!("its map is {width} x {height} squares, and the most is {WIDTH} x {HEIGHT}"));
    }
    let start = State::as_set_up(encounter);
    match encounter.units().map(|unit| (unit, most_on_offer(&start, unit))).max_by_key(|&(_, most)| most) {
        Some((unit, most)) if most > MOST_ACTIONS => {
            let name = &encounter.creature(unit).name;
            Err(format!("`{name}` could have {most} actions to choose from, and the most is {MOST_ACTIONS}"))
        }
        fitting => Ok(fitting.map_or(0, |(_, most)| most)),
    }
}
