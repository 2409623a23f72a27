//! An engine for another program's monsters. It takes three requests as JSON: `load` a fight, `set` a position, and
//! get `orders`. docs/embedding.md gives their keys.
//!
//! ```
//! let mut engine = beleaguer_embed::Engine::new();
//! engine.ask(r#"{ "do": "load", "scenario": "goblin-mob" }"#)?;
//! let answer = engine.ask(r#"{ "do": "orders", "side": "goblins", "ms": 50, "skill": 0.8 }"#)?;
//! assert!(answer.contains("goblin 1"));
//! assert!(engine.ask(r#"{ "do": "orders", "side": "elves" }"#).is_err());
//! # Ok::<(), beleaguer_embed::Error>(())
//! ```

mod scenario;

use std::fmt;
use std::time::Duration;

use beleaguer_arena::{Briefing, defaults};
use beleaguer_protocol::view;
use beleaguer_scenario::Scenario;
use beleaguer_state::{SideId, State};
use beleaguer_table::advice::{Budget, Summons};
use serde::Deserialize;
use serde_json::{Map, Value, json};

#[doc(hidden)]
pub use self::scenario::read;

/// The version of the answers' layout.
const FORMAT: u32 = 1;
const USUAL_MILLISECONDS: f64 = 100.0;
const MOST_MILLISECONDS: f64 = 600_000.0;
const MOST_SIMULATIONS: u32 = 10_000_000;

/// It holds one fight at a time, and starts no thread.
#[derive(Debug, Default)]
pub struct Engine {
    fight: Option<Scenario>,
}

/// Why a request was refused. Nothing has changed.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Error(String);

#[derive(Deserialize)]
#[serde(tag = "do", rename_all = "lowercase", deny_unknown_fields)]
enum Request {
    Load { scenario: Value },
    Set { now: Map<String, Value> },
    Orders(Map<String, Value>),
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct Question {
    side: Value,
    ms: Option<f64>,
    sims: Option<u32>,
    skill: Option<f64>,
    in_character: Option<bool>,
    seed: Option<u64>,
}

impl Engine {
    /// With no fight.
    pub fn new() -> Self {
        Self::default()
    }

    /// Answers a request.
    pub fn ask(&mut self, request: &str) -> Result<String, Error> {
        let request = serde_json::from_str(request).map_err(|cause| format!("this is no request: {cause}"));
        let mut answer = request.and_then(|request| self.answer(request)).map_err(Error)?;
        answer["format"] = FORMAT.into();
        Ok(answer.to_string())
    }

    fn answer(&mut self, request: Request) -> Result<Value, String> {
        let loaded = self.fight.as_ref().ok_or("no fight has been loaded");
        let fight = match request {
            Request::Orders(keys) => return Question::read(keys)?.orders(loaded?),
            Request::Load { scenario } => read(&scenario)?,
            Request::Set { now } => scenario::starting_at(loaded?, now)?,
        };
        let fight = self.fight.insert(fight.valuing_lives());
        Ok(json!({
            "fight": view::fight(fight.encounter()),
            "position": view::position(&State::new(fight.encounter())),
            "warnings": fight.warnings(),
            "notes": Briefing::new(fight).notes,
        }))
    }
}

impl Question {
    /// Serde does not say which key has the wrong type, so each is tried alone.
    fn read(keys: Map<String, Value>) -> Result<Self, String> {
        for (key, value) in &keys {
            Self::deserialize(json!({ "side": 0, key: value })).map_err(|cause| format!("`{key}`: {cause}"))?;
        }
        Self::deserialize(keys).map_err(|cause| cause.to_string())
    }

    fn orders(&self, fight: &Scenario) -> Result<Value, String> {
        let skill = self.skill.unwrap_or(1.0);
        if !(0.0..=1.0).contains(&skill) {
            return Err(format!("`skill` must be from 0 to 1, not {skill}"));
        }
        let summons = Summons {
            side: self.side(fight)?,
            budget: self.budget()?,
            skill,
            in_character: self.in_character.unwrap_or(false),
            seed: self.seed.unwrap_or(defaults::SEED),
        };
        summons.orders(&State::new(fight.encounter())).map(|orders| json!(orders)).map_err(|cause| cause.to_string())
    }

    fn side(&self, fight: &Scenario) -> Result<SideId, String> {
        let mut sides = fight.encounter().sides();
        let refusal = format!("`side` is a name, or a number from 0 to {}; not {}", sides.len() - 1, self.side);
        match &self.side {
            Value::String(name) if name.trim().parse::<usize>().is_err() => {
                fight.side(name).map_err(|it| it.into_cause())
            }
            Value::String(name) => sides.find(|&it| fight.encounter().side(it).name == *name).ok_or(refusal),
            other => other.as_u64().and_then(|number| sides.nth(number.try_into().ok()?)).ok_or(refusal),
        }
    }

    fn budget(&self) -> Result<Budget, String> {
        match (self.sims, self.ms.unwrap_or(USUAL_MILLISECONDS)) {
            (Some(_), _) if self.ms.is_some() => Err("give one budget: `ms` or `sims`".into()),
            (Some(sims @ ..=MOST_SIMULATIONS), _) => Ok(Budget::Simulations(sims)),
            (Some(sims), _) => Err(format!("`sims` must be from 0 to {MOST_SIMULATIONS}, not {sims}")),
            (None, ms @ 0.0..=MOST_MILLISECONDS) => Ok(Budget::Time(Duration::from_secs_f64(ms.abs() / 1000.0))),
            (None, ms) => Err(format!("`ms` must be from 0 to {MOST_MILLISECONDS}, not {ms}")),
        }
    }
}

impl Error {
    /// As an answer, for a caller that has no other way to be told.
    pub fn to_json(&self) -> String {
        json!({ "format": FORMAT, "error": self.0 }).to_string()
    }
}

impl From<&str> for Error {
    fn from(cause: &str) -> Self {
        Self(cause.into())
    }
}

impl fmt::Display for Error {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.0)
    }
}

impl std::error::Error for Error {}
