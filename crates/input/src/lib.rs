//! Text as people type and save it: from bytes to a TOML tree whose values know their lines, and from those to
//! numbers, dice and names.
//!
//! ```
//! use beleaguer_input::{Node, Place, parse};
//!
//! let table = parse("Max-HP = '2D4 + 1'", &Place::file("orc.toml"))?;
//! assert_eq!(table.require("max_hp")?.dice()?.to_string(), "2d4+1");
//!
//! let error = table.read("max_hp", Node::flag).unwrap_err();
//! assert_eq!(error.to_string(), "orc.toml, line 1: `Max-HP` must be true or false, not \"2D4 + 1\"");
//! # Ok::<(), beleaguer_input::Error>(())
//! ```

mod dice;
mod error;
mod hit_dice;
mod keys;
mod named;
pub mod names;
mod print;
mod syntax;
pub mod text;
mod tree;
mod values;

pub use dice::{Dice, DiceError};
pub use error::{Error, ErrorKind, Place, Result, Warnings};
pub use hit_dice::HitDice;
pub use keys::{Keys, quoted};
pub use syntax::parse;
pub use tree::{Node, Table, Value};

/// The largest figures that are read.
pub mod limits {
    /// Dice in one roll.
    pub const DICE: u16 = 100;
    /// Sides of a die.
    pub const DIE_SIDES: u16 = 100;
    /// A unit's hit points.
    pub const HIT_POINTS: i32 = 10_000;
    /// Any bonus or armour class, up or down.
    pub const BONUS: i16 = 100;
    /// Squares along either edge of a map.
    pub const MAP_SIDE: usize = 128;
}
