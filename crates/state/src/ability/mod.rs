//! Plays the rules that are data.
//!
//! When an encounter is built, each unit's abilities are [compiled](compile) to a flat list of small operations, with
//! the hooks that start them and the modifiers that hold meanwhile. At each [moment](moments) of a round, one frame
//! [runs](run) the hooks that apply, and a roll or a choice resumes it. [Foresight](foresee) walks the same operations
//! with odds in place of dice.

mod attacks;
mod bonuses;
mod changes;
mod charm_table;
mod charms;
mod choices;
mod compile;
mod drain;
mod evaluate;
mod folded;
mod foresee;
mod grips;
mod moments;
mod nature;
mod program;
mod run;
mod shove;

pub use bonuses::Bonuses;
pub use charm_table::Charm;
pub(crate) use charm_table::CharmTable;
pub(crate) use compile::Compiler;
pub(crate) use drain::DRAINS;
pub(crate) use evaluate::Scope;
pub use foresee::{Consequence, Crossing};
pub(crate) use nature::Nature;
pub use program::Label;
pub(crate) use program::{Abilities, Opening, Program};
pub(crate) use run::Run;
