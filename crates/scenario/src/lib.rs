//! Scenario files in, checked fights out.
//!
//! ```
//! use beleaguer_scenario::Scenario;
//!
//! let text = r#"
//!     rules = "bx"
//!
//!     [[side]]
//!     name = "party"
//!     unit = [{ class = "fighter", level = 2, count = 3 }]
//!
//!     [[side]]
//!     name = "monsters"
//!     unit = [{ like = "goblin", count = 9 }]
//! "#;
//! let scenario = Scenario::parse(text, "ambush.toml")?;
//! let goblins = &scenario.encounter().setup().sides[1].units;
//! assert_eq!((goblins[0].name.as_str(), goblins[0].aac), ("goblin 1", 13));
//!
//! let error = Scenario::parse(&text.replace("goblin", "gobbin"), "ambush.toml").unwrap_err();
//! assert!(error.to_string().starts_with("ambush.toml, line 10: unknown creature `gobbin`; did you mean `goblin`?"));
//! # Ok::<(), beleaguer_scenario::Error>(())
//! ```

mod scenario;
pub mod study;

/// A JSON Schema for scenario and bestiary files, by which editors complete and check them.
pub const SCHEMA: &str = beleaguer_data::SCHEMA;

pub use beleaguer_bestiary::catalog;
pub use beleaguer_input::{Error, ErrorKind};
pub use scenario::{Scenario, Sitting, bundled};
