//! Several creatures side by side, a column each, as Basic Fantasy prints the kinds of one animal.

use crate::block::{Block, Field, Standing};
use crate::markup;

const MOST_COLUMNS: usize = 12;

fn cells(line: &str) -> Vec<String> {
    let cells = line.split(['\t', '|']).take(2 * MOST_COLUMNS).map(markup::inline);
    cells.filter(|cell| !cell.is_empty()).collect()
}

fn field(line: &str) -> Option<Field> {
    let (label, _) = line.trim_start_matches(['|', ' ']).split_once(['\t', '|'])?;
    Field::named(label)
}

/// The blocks, and the text with their lines left blank.
pub fn blocks(text: &str) -> (Vec<Block>, String) {
    let mut lines: Vec<_> = text.split('\n').collect();
    let (mut blocks, mut start) = (Vec::new(), 0);
    while start < lines.len() {
        let end = start + lines[start..].iter().take_while(|line| field(line).is_some()).count();
        let armour = lines[start..end].iter().find(|line| field(line).is_some_and(Field::is_armour));
        let armour = armour.map_or(Vec::new(), |line| cells(line));
        let count = armour.iter().skip(1).take_while(|cell| re!(r"^-?\d").is_match(cell)).count();
        if count > 1 {
            let mut above = lines[..start]
                .iter()
                .rev()
                .take(6)
                .map(|line| cells(line))
                .filter(|cells| !cells.is_empty())
                .peekable();
            let kinds = above.next_if(|cells| cells.len() >= count).unwrap_or_default();
            let family = above.next().filter(|cells| cells.len() == 1 && !cells[0].ends_with('.')).unwrap_or_default();
            let below = lines[end..].iter().take(8).take_while(|line| !line.contains(['\t', '|', '#']));
            let prose = markup::inline(&below.copied().collect::<Vec<_>>().join(" "));
            for column in 0..count {
                let mut block = Block::at(start + 1);
                block.add_note("", &prose, Standing::Prose);
                for (field, row) in lines[start..end].iter().filter_map(|line| Some((field(line)?, cells(line)))) {
                    // One cell spans all columns.
                    let cell = if row.len() == 2 { row.get(1) } else { row.get(column + 1) };
                    block.set(field, row[0].trim_end_matches(':'), cell.map_or("", String::as_str));
                    if row.len() > 2 && row.len() != count + 1 {
                        block.fault = Some(format!("its row `{}` does not have a cell for each column", row[0]));
                    }
                }
                let kind = kinds.get((kinds.len() + column).wrapping_sub(count));
                let name = family.iter().chain(kind).map(|part| part.trim_start_matches(['#', ' ']));
                block.set(Field::Name, "", &name.collect::<Vec<_>>().join(", "));
                blocks.push(block);
            }
            lines[start..end].fill("");
        }
        start = end + 1;
    }
    (blocks, lines.join("\n"))
}
