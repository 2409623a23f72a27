//! The seed of a tournament that is given none.

use std::hash::{BuildHasher, RandomState};
use std::path::Path;

use super::Shard;
use super::manifest::Manifest;
use crate::{AgentSpec, Error, defaults};
use beleaguer_runs::folder;
use beleaguer_runs::refuse;

/// The default seed, if all agents are built in. Any other could have learned that seed's dice, so then it is the
/// one that the folder `out` was begun with, or else a fresh one.
///
/// # Errors
/// [`Error::BadInput`] for a new shard that would need a fresh one, which its siblings could not know.
pub fn usual_seed(agents: &[AgentSpec], out: Option<&Path>, shard: Option<Shard>) -> Result<u64, Error> {
    if !must_be_secret(agents) {
        return Ok(defaults::SEED);
    }
    Ok(recorded(out, shard)?.unwrap_or_else(fresh))
}

pub(super) fn must_be_secret(agents: &[AgentSpec]) -> bool {
    agents.iter().any(|agent| agent.is_outside() || agent.is_own())
}

/// The seed of the run that is to be resumed, if there is one.
pub(super) fn recorded(out: Option<&Path>, shard: Option<Shard>) -> Result<Option<u64>, Error> {
    let earlier = out.and_then(|out| folder::read_purpose::<Manifest>(out).ok());
    if earlier.is_none() && shard.is_some() {
        refuse!(
            "with an outside agent each run draws a seed of its own, so give all shards one --seed, such as {}",
            fresh()
        );
    }
    Ok(earlier.map(|manifest| manifest.seed))
}

/// 53 bits from the system's randomness, since many readers of JSON round longer numbers.
pub(super) fn fresh() -> u64 {
    RandomState::new().hash_one(()) >> 11
}
