//! Obsidian's `statblock` fences and front matter. They are YAML only roughly, as notes leave colons and stars
//! unquoted, so they are read line by line.

use crate::block::{Block, Field, Standing};
use crate::markup;

/// The blocks, and the text with their lines left blank.
pub fn blocks(text: &str) -> (Vec<Block>, String) {
    let mut lines: Vec<_> = text.split('\n').collect();
    let (mut blocks, mut at, mut heading) = (Vec::new(), 0, "");
    while at < lines.len() {
        let is_front_matter = at == 0 && lines[0].trim() == "---";
        if !is_front_matter && !re!(r"(?i)^[>\s]*(```+|~~~+)\s*statblock").is_match(lines[at]) {
            heading = if lines[at].starts_with('#') { lines[at].trim_start_matches('#') } else { heading };
            at += 1;
            continue;
        }
        let closes = if is_front_matter { re!(r"^---\s*$") } else { re!(r"^[>\s]*(```|~~~)") };
        let end = (at + 1..lines.len()).find(|&end| closes.is_match(lines[end])).unwrap_or(lines.len());
        let mut block = read(&lines[at + 1..end], at + 1);
        let has_armour = block.entries.iter().any(|entry| entry.field.is_armour());
        if has_armour && block.get(Field::Name).is_some() || !is_front_matter {
            if !block.has(Field::Name) {
                block.set(Field::Name, "", &markup::inline(heading));
            }
            let ends_note = |line: &&str| !re!(r"^\s*(#|```|~~~|---)").is_match(line);
            let beside = lines.get(end).map(|line| line.trim_start_matches(['>', ' ', '`', '~', '-']));
            let below = beside.into_iter().chain(lines.iter().skip(end + 1).copied().take_while(ends_note));
            let below = Vec::from_iter(below).join("\n");
            let below = Vec::from_iter(markup::lines(&below).into_iter().map(|(_, line)| line)).join("\n");
            block.notes.extend(super::surroundings::notes_in(&below));
            blocks.push(block);
            lines.iter_mut().take(end + 1).skip(at).for_each(|line| *line = "");
        }
        at = if is_front_matter && !has_armour { 1 } else { end + 1 };
    }
    (blocks, lines.join("\n"))
}

fn read(lines: &[&str], line: usize) -> Block {
    let lines: Vec<_> =
        lines.iter().map(|line| line.trim_start_matches('>')).filter(|line| !line.trim().is_empty()).collect();
    let indent = |line: &str| line.len() - line.trim_start().len();
    let margin = lines.first().map_or(0, |first| indent(first));
    let is_nested = |line: &&str| indent(line) > margin || line.trim_start().starts_with('-');
    let mut block = Block::at(line);
    for entry in lines.chunk_by(|_, next| is_nested(next)) {
        let is_comment = entry[0].trim().starts_with('#');
        let Some((key, value)) = entry[0].split_once(':').filter(|_| !is_comment) else {
            let text = Vec::from_iter(entry.iter().map(|line| line.trim())).join(" ");
            block.add_note("", &text, if is_comment { Standing::Aside } else { Standing::Rule });
            continue;
        };
        let (key, items) = (key.trim().trim_matches('"'), items(value, &entry[1..]));
        let is_titled = items.iter().any(|(title, _)| !title.is_empty());
        let joined = |glue| items.iter().map(|(title, text)| format!("{title} {text}")).collect::<Vec<_>>().join(glue);
        match Field::named(key) {
            Some(Field::Special) | None if is_titled => {
                block.add_note("", key, Standing::Aside);
                items.iter().for_each(|(title, text)| block.add_note(title, text, Standing::Rule))
            }
            Some(Field::Special) if items.len() > 1 => items.iter().for_each(|(_, text)| block.add_rule(text)),
            Some(Field::Attacks) if is_titled => block.set(Field::Attacks, key, &joined(" or ")),
            _ => block.set_named(key, &joined(", ")),
        }
    }
    block
}

/// A value's items, each with its title if it has one.
fn items(value: &str, nested: &[&str]) -> Vec<(String, String)> {
    let plain = |text: &str| {
        let text = text.trim();
        let quoted = ['"', '\''].into_iter().find_map(|quote| text.strip_prefix(quote)?.strip_suffix(quote));
        let listed = text.strip_prefix('[').and_then(|text| text.strip_suffix(']')).filter(|text| !text.contains('['));
        let text = quoted.or(listed).unwrap_or(text).replace("\\n", " ").replace("''", "'").replace("\\\"", "\"");
        if re!(r"^[|>][+-]?$").is_match(&text) { String::new() } else { markup::inline(&text) }
    };
    let mut items = Vec::from_iter(Some((String::new(), plain(value))).filter(|(_, text)| !text.is_empty()));
    for line in nested.iter().map(|line| line.trim()) {
        let item = line.strip_prefix("- ");
        if item.is_some() || items.is_empty() {
            items.push(Default::default());
        }
        let (line, last) = (item.unwrap_or(line), items.len() - 1);
        match line.split_once(':').map(|(key, text)| (Field::named(key), text)) {
            Some((Some(Field::Name), title)) => items[last].0 = plain(title),
            Some((Some(Field::Description), text)) => items[last].1 += &plain(text),
            _ => items[last].1 += &format!(" {}", plain(line)),
        }
    }
    items
}
