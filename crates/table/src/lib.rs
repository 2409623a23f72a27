//! A fight in progress: [advice], a [`Replay`] of a tournament's game, and a [`Session`] to play in.
//!
//! Both pages are single files that load nothing. Names reach them only as JSON, and are shown only as text. Nothing
//! here opens a file or a socket.

pub mod advice;
mod chronicle;
mod clock;
mod page;
mod prospects;
mod replay;
mod session;
mod words;

pub use replay::Replay;
pub use session::{Activity, Session, Wishes};
