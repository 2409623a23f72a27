//! Finds the stat blocks and the characters' sheets in a file of any layout. What their words mean is left to the caller.

/// A pattern that is compiled once. All run in time that is linear in the text.
#[macro_export]
macro_rules! re {
    ($pattern:expr) => {{
        static PATTERN: std::sync::LazyLock<regex::Regex> =
            std::sync::LazyLock::new(|| regex::Regex::new($pattern).expect("a valid pattern"));
        &*PATTERN
    }};
}

mod block;
mod columns;
mod fence;
pub mod foundry_ose;
mod foundry_shadowdark;
pub mod json;
mod markup;
mod naming;
mod records;
mod running;
mod sheet;
mod spreadsheet;
mod surroundings;
mod unlabelled;
pub mod words;
mod yaml;

use beleaguer_input::{Place, Result};

pub use crate::block::{Block, Entry, Field, Game, Idle, Note, Standing};
pub use crate::sheet::{CharacterSheet, Program};

/// What was found in a file.
#[derive(Default)]
pub struct Contents {
    /// The monsters.
    pub blocks: Vec<Block>,
    /// The players' characters.
    pub sheets: Vec<CharacterSheet>,
}

/// Searches a text, which `file` stands for in messages.
pub fn read(text: &str, file: &Place) -> Result<Contents> {
    let mut contents = Contents::default();
    if re!(r#"^\s*(\[\s*)?\{\s*("|$)"#).is_match(text) {
        contents = json::read(text, file)?;
    } else if let Some(document) = yaml::read(text, file)? {
        records::gather(&document, 1, &mut contents);
    } else {
        contents.blocks = spreadsheet::blocks(text).unwrap_or_else(|| blocks_in_text(text));
    }
    contents.blocks.iter_mut().for_each(Block::part_remarks);
    Ok(contents)
}

fn blocks_in_text(text: &str) -> Vec<Block> {
    let (mut blocks, rest) = fence::blocks(text);
    let (side_by_side, rest) = columns::blocks(&rest);
    blocks.extend(side_by_side.into_iter().chain(running::blocks(&rest)));
    blocks.sort_by_key(|block| block.line);
    blocks
}
