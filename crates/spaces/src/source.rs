//! Where fights come from.

use std::str::FromStr;

use beleaguer_generate as generate;
use beleaguer_runs::{Error, refuse};
use beleaguer_scenario::Scenario;
use beleaguer_state::mix;
use serde::{Deserialize, Serialize};

use crate::Stage;

/// Sets a draw apart from the dice of the same seed.
const STREAM: u64 = u64::from_be_bytes(*b"scenario");
/// A generated fight's seed has so many bits, which any reader of JSON keeps.
const SEED_BITS: u32 = 53;

/// A kind of generated fight.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Generator {
    /// With any of the books' creatures, and random house rules.
    Drill,
    /// With common creatures under the bundled rules. A seed's fight never changes.
    Skirmish,
}

/// The fights to draw from.
#[derive(Clone)]
pub enum Source {
    /// There must be one at least.
    List(Vec<Stage>),
    /// Without end.
    Generated(Generator),
}

impl Generator {
    /// The fight with this seed.
    pub fn scenario(self, seed: u64) -> Scenario {
        match self {
            Self::Drill => generate::drill(seed),
            Self::Skirmish => generate::skirmish(seed),
        }
    }

    /// A fight that fits version 2, with its own seed.
    pub fn draw(self, seed: u64) -> (u64, Stage) {
        let seeds = (0..).map(|attempt| mix(mix(STREAM, seed), attempt) >> (u64::BITS - SEED_BITS));
        let mut fights = seeds.map(|seed| (seed, Stage::new(self.scenario(seed))));
        fights.find(|(_, stage)| stage.tables().is_ok()).expect("nearly all fit")
    }
}

impl FromStr for Generator {
    type Err = Error;

    fn from_str(name: &str) -> Result<Self, Error> {
        match name.trim().to_lowercase().as_str() {
            "drill" | "drills" => Ok(Self::Drill),
            "skirmish" | "skirmishes" => Ok(Self::Skirmish),
            _ => refuse!("a generated fight is a `drill` or a `skirmish`, not `{name}`"),
        }
    }
}

impl Source {
    /// A fight, with its place in the list or its seed.
    pub fn draw(&self, seed: u64) -> (u64, Stage) {
        match self {
            Self::List(stages) => {
                let at = mix(STREAM, seed) % stages.len() as u64;
                (at, stages[at as usize].clone())
            }
            Self::Generated(generator) => generator.draw(seed),
        }
    }
}
