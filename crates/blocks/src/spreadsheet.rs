//! A spreadsheet, with a creature a row.

use csv::{ReaderBuilder, StringRecord};

use crate::block::{Block, Field};
use crate::markup;

/// The rows that may come above the header.
const MOST_TITLE_ROWS: usize = 30;

/// The rows, if the text has a header with a name, an armour class and hit dice or the like.
pub fn blocks(text: &str) -> Option<Vec<Block>> {
    let mut start = 0;
    for (above, line) in text.split_inclusive('\n').take(MOST_TITLE_ROWS).enumerate() {
        let has_header = |&separator: &u8| rows(&text[start..], separator).next().is_some_and(|row| is_header(&row));
        let mut separators = b",;\t|".iter().copied().filter(|&separator| line.contains(char::from(separator)));
        if let Some(separator) = separators.find(has_header) {
            return Some(read(&text[start..], separator, above));
        }
        start += line.len();
    }
    None
}

fn rows(text: &str, separator: u8) -> impl Iterator<Item = StringRecord> {
    ReaderBuilder::new()
        .delimiter(separator)
        .has_headers(false)
        .flexible(true)
        .from_reader(text.as_bytes())
        .into_records()
        .flatten()
}

fn is_header(row: &StringRecord) -> bool {
    let fields: Vec<_> = row.iter().take(200).filter_map(|cell| Field::named(cell.trim().trim_matches('"'))).collect();
    fields.iter().any(|field| field.is_armour()) && fields.iter().any(|field| field.is_toughness())
}

fn read(text: &str, separator: u8, above: usize) -> Vec<Block> {
    let mut rows = rows(text, separator);
    let mut header: Vec<_> = rows.next().iter().flatten().map(|cell| markup::inline(cell).replace('"', "")).collect();
    let column = |header: &[String], field| header.iter().position(|title| Field::named(title) == Some(field));
    // Among Shadowdark's S, C, I and W, a D is not damage.
    if let Some(strength) = column(&header, Field::Score(0))
        && let Some(next) = header.get_mut(strength + 1).filter(|next| next.eq_ignore_ascii_case("d"))
    {
        *next = "dex".into();
    }
    if column(&header, Field::Name).is_none() && separator != b'|' && Field::named(&header[0]).is_none() {
        header[0] = "name".into();
    }
    let mut blocks = Vec::new();
    for row in rows.filter(|row| !is_header(row)) {
        let cells: Vec<_> =
            row.iter().map(|cell| markup::inline(cell.trim().trim_start_matches(['\'', '=']))).collect();
        let filled = || cells.iter().enumerate().filter(|(_, cell)| cell.contains(char::is_alphanumeric));
        if filled().next().is_none() {
            continue;
        }
        // The reader counts a row from the blank lines before it.
        let (byte, line) = row.position().map_or((0, 1), |at| (at.byte() as usize, at.line() as usize));
        let mut block =
            Block::at(above + line + text.as_bytes()[byte..].iter().take_while(|&&byte| byte == b'\n').count());
        header.iter().zip(&cells).for_each(|(title, cell)| block.set_named(title, cell));
        if filled().any(|(at, _)| at >= header.len()) {
            block.fault =
                Some("it has more cells than the header: put quotes around any cell that holds the separator".into());
        }
        blocks.push(block);
    }
    blocks
}
