//! What long runs share: [`Threads`], [clusters](cluster), [result folders](folder), and a way to [`Stop`].

pub mod cluster;
mod error;
pub mod folder;
mod stop;
mod threads;

pub use error::Error;
pub use stop::Stop;
pub use threads::{Threads, thread_pool};

/// The version of the result files' layout. It changes only when an old reader would misread a new file.
pub const FORMAT: u32 = 1;
/// The most games that one run may have.
pub const MOST_GAMES: u64 = 10_000_000_000;
