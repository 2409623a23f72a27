//! The language in which maneuvers, traits, spells, items and rule sets are written: its terms, how it is read, and
//! how it reads back in words. `docs/language.md` is its manual.
//!
//! ```
//! use beleaguer_input::{Place, parse};
//! use beleaguer_rules::library::{Library, Section};
//! use beleaguer_rules::{Rules, read};
//!
//! let text = r#"
//!     [[maneuver]]
//!     name = "trip"
//!     use = "attack"
//!     if = "not other.large"
//!     save = "paralysis"
//!     condition = "prone"
//! "#;
//! let mut library = Library::new(Rules::Bx);
//! library.own.add_file(&parse(text, &Place::file("trip.toml"))?, false)?;
//!
//! let entry = library.own.entries(Section::Maneuver).next().unwrap();
//! let trip = read::ability(&library, &library.expand(entry)?, Section::Maneuver, 1)?;
//! assert_eq!(trip.in_words()[0], "In place of one melee attack, if the other is not large.");
//! # Ok::<(), beleaguer_input::Error>(())
//! ```

mod ability;
mod condition;
mod creature;
mod fact;
mod formula;
mod lasting;
pub mod library;
mod power;
pub mod progression;
pub mod read;
mod rule_set;
mod stat;
mod step;
mod trigger;
mod words;

pub use ability::{Ability, Choice, Number, Part, Period, Use, Uses, Weapons};
pub use condition::Condition;
pub use creature::{Attribute, Class, DamageKind, Kind, Mind, Quality, Save};
pub use fact::{Feature, Happening, Property, Surface};
pub use formula::{Camp, Formula, Operator, Who};
pub use lasting::{Ban, Ending, Grip, Lasting};
pub use power::{Area, Effect, Filter, Limit, Power, Source, Targets};
pub use rule_set::{MoraleRoll, Options, Round, RuleSet, Rules};
pub use stat::{Bonus, Stat, StatGroup};
pub use step::{Attack, Gear, Going, Quarry, Step, Test, TestRoll, visit_all_steps, visit_steps};
pub use trigger::Trigger;
pub use words::{glossary, steps_in_words};
