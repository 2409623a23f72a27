//! A fight as arrays of fixed size, for the Python package's environments. docs/python.md gives their layout.

mod actions;
mod batch;
mod observation;

pub use actions::ActionSpace;
pub use batch::{Arrays, Batch};
pub use observation::{observation_size, observe};
