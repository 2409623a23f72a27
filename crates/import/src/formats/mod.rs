//! Finds the stat blocks in a file of any format.

mod columns;
mod fence;
pub mod json;
mod running;
mod spreadsheet;
mod surroundings;

use super::block::Block;
use beleaguer_input::{Place, Result};

pub fn blocks(text: &str, file: &Place) -> Result<Vec<Block>> {
    if re!(r#"^\s*(\[\s*)?\{\s*("|$)"#).is_match(text) {
        return json::blocks(text, file);
    }
    if let Some(blocks) = spreadsheet::blocks(text) {
        return Ok(blocks);
    }
    let (mut blocks, rest) = fence::blocks(text);
    let (side_by_side, rest) = columns::blocks(&rest);
    blocks.extend(side_by_side.into_iter().chain(running::blocks(&rest)));
    blocks.sort_by_key(|block| block.line);
    Ok(blocks)
}
