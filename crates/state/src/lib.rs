//! The board, units, rounds, maneuvers and dice of a fight.

mod board;
mod dice;
mod maneuver;
mod named;
pub mod setup;

pub use board::{Direction, Footprint, Map, MapError, Square, Terrain};
pub use dice::{Dice, DiceError};
pub use maneuver::{Maneuver, ManeuverSet};

/// A checked fight.
pub struct Encounter(setup::Setup);

impl Encounter {
    /// Checks a setup.
    pub fn new(setup: setup::Setup) -> Result<Self, setup::SetupError> {
        setup::check::check(&setup)?;
        Ok(Self(setup))
    }

    /// What it was made from.
    pub fn setup(&self) -> &setup::Setup {
        &self.0
    }
}
