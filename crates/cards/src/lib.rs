//! Tactics cards: a few ordered if-then rules for each kind of creature, and the agent that follows them.
//!
//! ```
//! use beleaguer_cards::Card;
//!
//! let card: Card = r#"
//!     format = 1
//!
//!     [[creature]]
//!     name = "goblin"
//!     rule = [{ if = [{ see = "friends-in-range", at_least = 3 }], do = "beleaguer", target = "weakest" }]
//! "#
//! .parse()?;
//! assert_eq!(
//!     card.creatures[0].rules[0].to_string(),
//!     "If 3 or more of you can get at the nearest foe: call all who can reach it to beleaguer the weakest foe."
//! );
//! # Ok::<(), beleaguer_cards::CardError>(())
//! ```

mod deed;
mod file;
mod foe;
mod follower;
mod habits;
mod moves;
mod orders;
mod powers;
mod rule;
mod scene;
mod spelling;
mod warnings;
mod words;

use beleaguer_input::names;
use beleaguer_state::{Encounter, UnitId};
use serde::{Deserialize, Serialize};

pub use self::deed::{Deed, Trick};
pub use self::file::CardError;
pub use self::foe::Foe;
pub use self::follower::Follower;
pub use self::rule::{Rule, Sight, Target, Test};
pub use self::words::HOW_TO_READ;

/// The most rules that a kind of creature can have, before the [last one](Orders::sentences) that all have.
pub const MOST_RULES: usize = 6;

/// How one side fights.
#[derive(Clone, Debug, PartialEq, Eq, Deserialize)]
#[serde(deny_unknown_fields)]
#[non_exhaustive]
pub struct Card {
    format: file::Checked,
    /// The scenario that it was made for. It can be played in any other.
    #[serde(default)]
    pub scenario: String,
    /// The side that it was made for.
    #[serde(default)]
    pub side: String,
    /// The rules of each kind of creature.
    #[serde(rename = "creature")]
    pub creatures: Vec<Orders>,
}

/// The rules of one kind of creature.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
#[non_exhaustive]
pub struct Orders {
    /// A unit's name, its name without the number, or `*` for every unit. The first that fits counts.
    pub name: String,
    /// The first rule comes first.
    #[serde(default, rename = "rule")]
    pub rules: Vec<Rule>,
}

impl Card {
    /// A card with no rules yet for each of these kinds of creature.
    pub fn new(kinds: impl IntoIterator<Item = String>) -> Self {
        let creatures = kinds.into_iter().map(|name| Orders { name, rules: Vec::new() }).collect();
        Self { format: file::Checked, scenario: String::new(), side: String::new(), creatures }
    }

    /// The place among [`Card::creatures`] of those that a unit follows.
    pub fn orders_for(&self, encounter: &Encounter, unit: UnitId) -> Option<usize> {
        self.creatures.iter().position(|orders| orders.name == "*" || is_called(encounter, unit, &orders.name))
    }
}

fn is_called(encounter: &Encounter, unit: UnitId, name: &str) -> bool {
    names::same(name, encounter.creature(unit).kind()) || names::same(name, &encounter.creature(unit).name)
}
