//! The board in a browser: a [`Replay`] of a tournament's game, and a [`Table`] to play at.
//!
//! Both pages are single files that load nothing. Names reach them only as JSON, and are shown only as text.

mod activity;
mod chronicle;
mod menu;
mod page;
mod prospects;
mod replay;
mod server;
mod session;
mod staging;

pub use replay::Replay;
pub use server::Table;
