//! A fight as arrays of fixed size, for the Python package's environments. docs/environments.md gives their layout.
//!
//! In [`v1`] the sizes are a scenario's own. In [`v2`] they are the same for every fight.

mod arrays;
mod batch;
mod source;
mod stage;
pub mod v1;
pub mod v2;

pub use arrays::{Arrays, Offered, Version};
pub use batch::{Batch, Course, Report, Restart};
pub use source::{Generator, Source};
pub use stage::{Seat, Stage};
