mod map;
mod square;

pub use map::{Map, MapError, Terrain};
pub use square::{Direction, Footprint, Square};
