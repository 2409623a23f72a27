//! The attacks and saves of a terse line, which gives them no labels: `HD3,2x claw(1d3)+bite(1d8),MV150',F2`.

use crate::block::{Block, Field};
use crate::words;

/// Takes them out of the figures that they follow.
pub fn find(block: &mut Block) {
    let hosts = |field: Field| field.is_armour() || field.is_toughness() || matches!(field, Field::Move | Field::Thac0);
    let lacks_attacks = !block.has(Field::Attacks) && !block.has(Field::Damage);
    if !block.has(Field::Saves) {
        let save = re!(r"[ ,]((?:[FCTEDH]|MU?)\d{1,2}|N[MH])(?:$|[ ,;])");
        let found = block.entries.iter_mut().filter(|it| hosts(it.field)).find_map(|entry| {
            let token = save.captures(&entry.text)?.get(1)?.range();
            Some(String::from_iter(entry.text.drain(token)))
        });
        block.set(Field::Saves, "save", &found.unwrap_or_default());
    }
    if lacks_attacks {
        let found = block.entries.iter_mut().filter(|it| hosts(it.field)).find_map(|entry| {
            let start = start_of_attacks(&entry.text)?;
            let end = entry.text[start..].find(';').map_or(entry.text.len(), |end| start + end);
            Some(String::from_iter(entry.text.drain(start..end)))
        });
        let text = found.unwrap_or_default();
        let are_named = re!(r"[a-z]\s*\(").is_match(&text);
        block.set(if are_named { Field::Attacks } else { Field::Damage }, "", &text);
    }
    for entry in &mut block.entries {
        entry.text.truncate(entry.text.trim_end_matches([',', ' ']).len());
    }
}

fn start_of_attacks(text: &str) -> Option<usize> {
    let start = re!(
        r",\s*(\[?(?:\d+\s*x?\s*)?[a-z][a-z -]*\()|[ ,](\[?(?:\d+\s*x\s*[a-z]{3}|[a-z][a-z -]*\(\s*\d*d\d|\d+d\d))"
    );
    let starts = start.captures_iter(text).filter_map(|found| found.get(1).or(found.get(2)));
    starts.map(|found| found.start()).find(|&at| words::deepened(0, &text[..at]) == 0)
}
