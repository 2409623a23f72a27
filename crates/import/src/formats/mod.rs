//! Finds the stat blocks and the characters in a file of any format.

mod columns;
mod fence;
mod foundry_ose;
mod foundry_shadowdark;
pub mod json;
mod naming;
mod records;
mod running;
mod spreadsheet;
mod surroundings;
mod unlabelled;
mod yaml;

use beleaguer_input::{Place, Result};

use crate::block::Block;
use crate::party::Character;

#[derive(Default)]
pub struct Contents {
    pub blocks: Vec<Block>,
    /// Each with its line.
    pub characters: Vec<(usize, Character)>,
}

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
