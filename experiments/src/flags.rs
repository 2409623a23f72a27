//! Flags that several commands take.

use beleaguer_arena::defaults;
use beleaguer_state::setup::Rules;
use clap::builder::{PossibleValuesParser, TypedValueParser};

/// Reads the name of a rule set, and offers the names to help and completions.
pub(crate) fn rule_sets() -> impl TypedValueParser<Value = Rules> {
    let names = PossibleValuesParser::new(Rules::ALL.iter().map(|rules| rules.name()));
    names.try_map(|name| Rules::from_name(&name.to_lowercase()).ok_or("no such rule set"))
}

#[derive(clap::Args)]
pub(crate) struct Seeded {
    /// The same seed gives the same results
    #[arg(long, value_name = "S", default_value_t = defaults::SEED)]
    pub seed: u64,
    /// It makes no difference to the results [default: one for each core]
    #[arg(long, value_name = "T")]
    pub threads: Option<usize>,
}
