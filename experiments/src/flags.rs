//! Flags that several commands take.

use beleaguer_arena::{Error, defaults};
use beleaguer_runs::cluster::Cluster;
use beleaguer_state::setup::Rules;
use clap::builder::{PossibleValuesParser, TypedValueParser};

use crate::Connect;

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

#[derive(clap::Args)]
pub(crate) struct Dask {
    /// Play on Dask: a scheduler's address, or `local` or `local:N` for processes here. It needs the Python package
    #[arg(long, value_name = "ADDRESS", conflicts_with = "threads")]
    dask: Option<String>,
}

impl Dask {
    pub(crate) fn cluster(&self, connect: Connect) -> Result<Option<Box<dyn Cluster>>, Error> {
        self.dask.as_deref().map(connect).transpose()
    }
}
