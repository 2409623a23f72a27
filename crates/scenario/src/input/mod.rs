//! From bytes to a tree of values that know their lines, and from those to numbers, dice and names.

pub mod names;
mod print;
mod syntax;
pub mod text;
mod tree;
mod values;

pub use syntax::parse;
pub use tree::{Node, Table, Value};
