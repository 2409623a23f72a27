//! The rivals that Beleaguer is measured against.

pub mod hall;
mod peer;

pub use peer::Treant;
