//! The map as planes.

use beleaguer_state::{Map, SideId, State, Terrain};

use super::scale::{YES, share};
use super::tables::{Grid, Tables, place};
use super::{HEIGHT, WIDTH};

pub(super) const PLANES: [&str; 12] =
    ["open", "wall", "barrier", "chasm", "rough", "water", "sand", "height", "exit", "ally", "foe", "deciding"];

#[derive(Clone, Copy)]
enum Plane {
    Open,
    Wall,
    Barrier,
    Chasm,
    Rough,
    Water,
    Sand,
    Height,
    Exit,
    Ally,
    Foe,
    Deciding,
}

pub(super) type Planes = [Grid<i8>; PLANES.len()];

/// The planes with nobody on them.
pub(super) fn ground(map: &Map) -> Planes {
    let mut planes = [[0; WIDTH * HEIGHT]; PLANES.len()];
    for at in map.squares() {
        let (plane, value) = match map.terrain(at) {
            Terrain::Wall => (Plane::Wall, YES),
            Terrain::Table | Terrain::Window => (Plane::Barrier, YES),
            Terrain::Chasm => (Plane::Chasm, YES),
            Terrain::Rough => (Plane::Rough, YES),
            Terrain::Water => (Plane::Water, YES),
            Terrain::Sand => (Plane::Sand, YES),
            Terrain::Exit => (Plane::Exit, YES),
            terrain => (Plane::Height, share(0.1 * f32::from(terrain.height()))),
        };
        planes[plane as usize][place(at)] = value;
        planes[Plane::Open as usize][place(at)] = YES * i8::from(map.fits(at, 1, false));
    }
    planes
}

pub(super) fn write(tables: &Tables, state: &State, side: SideId, planes: &mut Planes) {
    *planes = tables.ground;
    for &at in tables.furniture.iter().filter(|&&at| state.is_overturned(at)) {
        planes[Plane::Barrier as usize][place(at)] = YES / 2;
    }
    let decider = state.decision().map(|decision| decision.unit);
    for unit in state.present() {
        let camp = if state.encounter().side_of(unit) == side { Plane::Ally } else { Plane::Foe };
        let value = if state.is_down(unit) { YES / 2 } else { YES };
        for at in state.footprint(unit).squares().map(place) {
            planes[camp as usize][at] = planes[camp as usize][at].max(value);
            planes[Plane::Deciding as usize][at] |= YES * i8::from(decider == Some(unit));
        }
    }
}
