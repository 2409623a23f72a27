//! What any agent may want to know of a fight, worked out once. These may change in any release.

mod armies;
mod ground;
mod hopes;
mod neighbourhood;
mod shapes;
mod territories;
mod walks;

pub use armies::{Armies, Army, RESERVE_ROUNDS};
pub use ground::Ground;
pub use hopes::Hopes;
pub use neighbourhood::{Neighbourhood, nearest_few};
pub use shapes::{Shape, Shapes};
pub use territories::Territories;
pub use walks::{Walk, Walks};
