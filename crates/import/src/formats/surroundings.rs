//! A block's name, which comes before it, and its abilities, which come after.

use std::ops::Range;

use crate::block::{Block, Field, Note};

/// Gives each block, with its place in the text, what the text around it says.
pub fn name_and_describe(found: &mut [(Block, Range<usize>)], text: &str) {
    // The abilities under each heading that is still open, which all creatures below it share.
    let mut families: Vec<(usize, Vec<Note>)> = Vec::new();
    let mut from = 0;
    for at in 0..found.len() {
        let before = &text[from..found[at].1.start];
        let (name, start) = name_in(before).map_or((None, before.len()), |(name, start)| (Some(name), start));
        if let Some(earlier) = at.checked_sub(1) {
            describe(&mut found[earlier].0, &before[..start], &families);
        }
        for (level, section) in sections(before) {
            families.retain(|&(outer, _)| outer < level);
            families.push((level, notes_and_prose(section).0));
        }
        let (block, place) = &mut found[at];
        block.set(Field::Name, name.unwrap_or_default());
        block.prose = notes_and_prose(before[start..].split_once('\n').unwrap_or_default().1).1;
        from = place.end;
    }
    if let Some((last, _)) = found.last_mut() {
        describe(last, &text[from..], &families);
    }
}

/// Each heading's level, and the text up to the next one.
fn sections(text: &str) -> Vec<(usize, &str)> {
    let headings: Vec<_> = re!(r"(?m)^#+ .*").find_iter(text).collect();
    let ends = headings.iter().skip(1).map(|next| next.start()).chain([text.len()]);
    let level = |heading: &str| heading.len() - heading.trim_start_matches('#').len();
    headings.iter().zip(ends).map(|(heading, end)| (level(heading.as_str()), &text[heading.end()..end])).collect()
}

fn describe(block: &mut Block, after: &str, families: &[(usize, Vec<Note>)]) {
    let own_level = families.last().map_or(usize::MAX, |&(level, _)| level);
    let ends = |heading: &regex::Match| heading.len() - 1 <= own_level;
    let end = re!(r"(?m)^#+ ").find_iter(after).find(ends).map_or(after.len(), |heading| heading.start());
    let (notes, prose) = notes_and_prose(&after[..end]);
    block.notes.extend(notes);
    block.prose += &prose;
    for shared in families.iter().flat_map(|(_, notes)| notes) {
        match block.notes.iter_mut().find(|own| own.title.eq_ignore_ascii_case(&shared.title)) {
            Some(own) => own.text += &format!(" {}", shared.text),
            None => block.notes.push(shared.clone()),
        }
    }
}

fn notes_and_prose(text: &str) -> (Vec<Note>, String) {
    let titled = re!(r"^(?:([A-Z][^:.,]{0,48}):|((?:[A-Z][\w'-]* ?){1,4}(?:\([^)]{1,20}\))?)\.\s)\s*(.*)");
    let (mut notes, mut prose, mut is_in_note, mut may_open) = (Vec::<Note>::new(), String::new(), false, true);
    for line in text.lines().map(|line| line.trim_start_matches(['.', ')', ' '])) {
        let found = titled.captures(line).filter(|found| may_open || found.get(1).is_some());
        let title =
            found.as_ref().and_then(|found| Some((found.get(1).or(found.get(2))?.as_str(), found.get(3)?.as_str())));
        match (title.filter(|(title, _)| title.split(' ').count() <= 6), notes.last_mut()) {
            (Some((titles, text)), _) => {
                notes.extend(titles.split(';').map(|title| Note { title: title.trim().into(), text: text.into() }));
                is_in_note = true;
            }
            _ if line.is_empty() => is_in_note = false,
            (None, Some(note)) if is_in_note => note.text += &format!(" {line}"),
            _ => prose += &format!("{line} "),
        }
        may_open = line.is_empty() || line.ends_with(['.', ')', '!']);
    }
    (notes, prose)
}

/// The name in the text between two blocks, and where it starts.
fn name_in(before: &str) -> Option<(&str, usize)> {
    let mut start = before.len() + 1;
    let mut lines = before.rsplit('\n').map(|line| {
        start -= line.len() + 1;
        (line.trim(), start)
    });
    let (opening, at) = lines.next()?;
    // `The guards are 3 orcs (AC 6, ...`, or `Orcs (3): AC 6, ...`
    let sentence =
        opening.rsplit_once(". ").map_or(opening, |(_, last)| last).trim_matches(|it: char| ":;,.-(=) ".contains(it));
    let lead = re!(r"\s*\([\dd -]*$").replace(sentence, "");
    let counted =
        re!(r"(?i)^(?:.*\s)?(?:\d+|an?|two|three|four|five|six|the)\s+([a-z].*)").captures(&sentence[..lead.len()]);
    let name = counted.and_then(|found| found.get(1)).map_or(&sentence[..lead.len()], |name| name.as_str());
    if name.contains(char::is_alphabetic) && name.len() <= LONGEST_NAME {
        return Some((name.trim_start_matches(['#', ' ']), at + before[at..].rfind(name).unwrap_or(0)));
    }
    // The first piece is the rest of the last block's line, unless this is the top of the file.
    let lines: Vec<_> = lines.filter(|(line, _)| line.contains(char::is_alphabetic) && !is_furniture(line)).collect();
    let nearest = lines.first().filter(|(line, _)| is_title(line));
    let heading = || lines.iter().find(|(line, _)| re!(r"^#+ ").is_match(line));
    let title = || lines.iter().take(16).find(|(line, _)| is_title(line));
    let short = || lines.iter().take(4).rfind(|(line, _)| is_short(line));
    let &(line, at) = nearest.or_else(heading).or_else(title).or_else(short)?;
    let line = line.trim_start_matches(['#', ' ']).trim_end_matches(':');
    let number = re!(r"^\d+\.? +").find(line).map_or(0, |number| number.end());
    Some((&line[number..], at))
}

const LONGEST_NAME: usize = 60;

fn is_furniture(line: &str) -> bool {
    re!(r"(?i)^#* ?(contents|stat(s|istics| ?block)?|combat|description|(stat|attribute|field|property): ?value):?$")
        .is_match(line)
}

fn is_short(line: &str) -> bool {
    line.len() <= LONGEST_NAME && !line.ends_with(['.', ',', '!', '?']) && !line.contains(": ") && !line.contains(". ")
}

/// In capitals, or with one for each of its longer words.
fn is_title(line: &str) -> bool {
    let is_lower = |word: &str| word.len() > 3 && word.starts_with(char::is_lowercase);
    is_short(line) && !line.starts_with(char::is_lowercase) && !line.split(' ').any(is_lower)
}
