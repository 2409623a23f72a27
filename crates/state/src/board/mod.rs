mod bits;
mod extents;
mod grid;
mod ground;
mod map;
mod sight;
mod square;
mod squares;
mod symmetry;

pub(crate) use bits::{Bits, Layout, Window, with_words};
pub(crate) use extents::Extents;
pub(crate) use grid::{Edges, Grid};
pub(crate) use ground::{Body, Ground, Mobility};
pub use map::{Map, MapError, Terrain};
pub(crate) use sight::squares_between;
pub use square::{Direction, Footprint, Square};
pub use squares::Squares;
pub(crate) use symmetry::Symmetry;
