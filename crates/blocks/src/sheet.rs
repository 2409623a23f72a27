//! A character as another program saved it.

use serde_json::Value;

use crate::json::system;

/// The programs whose characters are known.
#[derive(Clone, Copy, Debug)]
pub enum Program {
    /// Foundry's Old-School Essentials system.
    FoundryOse,
    /// Foundry's Shadowdark system.
    FoundryShadowdark,
    /// The character builder for Shadowdark.
    Shadowdarklings,
}

/// One character's record.
pub struct CharacterSheet {
    /// The line on which its document starts.
    pub line: usize,
    /// What saved it.
    pub program: Program,
    /// All that was saved.
    pub record: Value,
}

impl CharacterSheet {
    /// The sheet that a record is, if it is one.
    pub(crate) fn of(record: &Value, line: usize) -> Option<Self> {
        let is_of = |kind: &str, key: &str| record["type"] == kind && system(record)[key].is_object();
        let program = if is_of("character", "thac0") {
            Program::FoundryOse
        } else if is_of("Player", "abilities") {
            Program::FoundryShadowdark
        } else if record["stats"].is_object() && !record["maxHitPoints"].is_null() {
            Program::Shadowdarklings
        } else {
            return None;
        };
        Some(Self { line, program, record: record.clone() })
    }
}
