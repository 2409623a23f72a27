//! The learned evaluation: a position is sketched in figures that mean the same on any map, and a small network
//! reads the sketch.

mod features;
mod network;
mod prospects;
mod weights;

use beleaguer_state::{Encounter, State};

pub use self::features::{Sketch, Sketcher};
pub use self::network::{Lanes, Pass, ROWS, WIDTH, rows};
pub use self::weights::{Weights, WeightsError, check_weights};
use crate::Scores;

/// Estimates each side's score by correcting the [`Formula`](crate::Formula) for where the units stand.
///
/// It is trained on the first positions of rounds, and is less sure of others. It gives the same bits on every machine.
#[derive(Clone, Debug)]
pub struct Model {
    weights: Weights,
    sketcher: Sketcher,
    sketch: Sketch,
    pass: Pass,
}

impl Model {
    /// The model with these weights, for one encounter.
    pub fn new(encounter: &Encounter, weights: Weights) -> Self {
        Self { weights, sketcher: Sketcher::new(encounter), sketch: Sketch::default(), pass: Pass::default() }
    }

    /// Each side's expected score, from 0 to 1. It is exact once the fight is over.
    pub fn scores(&mut self, state: &State) -> Scores {
        if state.outcome().is_some() {
            return self.sketcher.formula().scores(state);
        }
        self.sketcher.draw(state, &mut self.sketch);
        self.pass.run(self.weights.matrix(), &self.sketch)
    }

    /// What it saw of the latest position that it scored, unless that fight was over.
    #[doc(hidden)]
    pub fn sketch(&self) -> &Sketch {
        &self.sketch
    }
}
