use std::fmt::{self, Write};

use beleaguer_state::Encounter;

/// Hashes the printed form, which no new field can be left out of.
pub fn of(encounter: &Encounter) -> u64 {
    let mut unnamed = encounter.setup().clone();
    unnamed.name.clear();
    let mut hash = Fnv(0xcbf2_9ce4_8422_2325);
    write!(hash, "{unnamed:?}").expect("hashing cannot fail");
    encounter.now().iter().for_each(|now| write!(hash, "{now:?}").expect("hashing cannot fail"));
    hash.0
}

/// FNV-1a, since the standard hasher may change between Rust versions.
struct Fnv(u64);

impl Write for Fnv {
    fn write_str(&mut self, text: &str) -> fmt::Result {
        self.0 = text.bytes().fold(self.0, |hash, byte| (hash ^ u64::from(byte)).wrapping_mul(0x100_0000_01b3));
        Ok(())
    }
}
