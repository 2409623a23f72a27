//! The `[play]` table: how a saved game was being played.

use beleaguer_input::{Node, Result, quoted};
use beleaguer_state::{Encounter, SideId};

const KEYS: [&str; 5] = ["mode", "side", "opponent", "seed", "ask"];

/// What `play` takes up again. No other command heeds it.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Sitting {
    /// Whether it is in table mode.
    pub is_at_table: bool,
    /// The user's side.
    pub side: Option<SideId>,
    /// The agent that plays the others.
    pub opponent: Option<String>,
    /// The seed of the dice.
    pub seed: Option<u64>,
    /// Whether the user is asked about every step.
    pub asks_always: bool,
}

impl Sitting {
    pub(super) fn read(node: &Node, encounter: &Encounter) -> Result<Self> {
        let table = node.table_of(&KEYS)?;
        let sides = Vec::from_iter(encounter.sides().map(|side| (encounter.side(side).name.as_str(), side)));
        Ok(Self {
            is_at_table: table.read("mode", |it| it.choice("mode", &[("game", false), ("table", true)]))? == Some(true),
            side: table.read("side", |it| it.choice("side", &sides))?,
            opponent: table.read("opponent", Node::text)?.map(String::from),
            // TOML's numbers are signed.
            seed: table.read("seed", |it| it.integer(i64::MIN..=i64::MAX))?.map(i64::cast_unsigned),
            asks_always: table.read("ask", Node::flag)? == Some(true),
        })
    }

    pub(super) fn write(&self, encounter: &Encounter) -> String {
        let lines = [
            Some(format!("mode = {}", quoted(if self.is_at_table { "table" } else { "game" }))),
            self.side.map(|side| format!("side = {}", quoted(&encounter.side(side).name))),
            self.opponent.as_ref().map(|name| format!("opponent = {}", quoted(name))),
            self.seed.map(|seed| format!("seed = {}", seed.cast_signed())),
            self.asks_always.then(|| "ask = true".into()),
        ];
        format!("[play]\n{}\n", Vec::from_iter(lines.into_iter().flatten()).join("\n"))
    }
}
