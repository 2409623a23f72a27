use beleaguer_state::Encounter;
use xxhash_rust::xxh3::xxh3_64;

/// Hashes the setup but for its name, and any position as a file would give it.
pub fn of(encounter: &Encounter) -> u64 {
    let mut unnamed = encounter.setup().clone();
    unnamed.name.clear();
    let now = encounter.now().map(|now| super::now::write(encounter, now).expect("the encounter has checked it"));
    xxh3_64(&serde_json::to_vec(&(unnamed, now)).expect("a setup has only texts, numbers and lists"))
}
