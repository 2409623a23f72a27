//! A block's abilities and description, which stand around it.

use std::ops::Range;

use crate::block::{Block, Field, Note, Standing};
use crate::naming;

/// A heading that is still open. All creatures below it share its abilities.
struct Family {
    level: usize,
    name: String,
    notes: Vec<Note>,
}

/// Gives each block, with its place in the text, what the text around it says.
pub fn name_and_describe(found: &mut [(Block, Range<usize>)], text: &str) {
    let mut families: Vec<Family> = Vec::new();
    let mut from = 0;
    let mut was_in_line = false;
    for at in 0..found.len() {
        let before = &text[from..found[at].1.start];
        let name = naming::name_in(before);
        let place = name.as_ref().map_or(before.len()..before.len(), |(_, place)| place.clone());
        let line_start = before[..place.start].rfind('\n').map_or(place.start, |end| end + 1);
        let line_start = if at == 0 && !before[..place.start].contains('\n') { 0 } else { line_start };
        if let Some(earlier) = at.checked_sub(1) {
            describe(&mut found[earlier].0, &before[..line_start], &families, was_in_line);
        }
        open_families(before, &mut families);
        let (block, figures) = &mut found[at];
        let name = name.map(|(name, _)| name).unwrap_or_default();
        let family = families.last().filter(|family| naming::is_a_grade(&name) && family.name != name);
        block.set(Field::Name, "", &family.map_or(name.clone(), |family| format!("{}, {name}", family.name)));
        was_in_line = !before[place.end..].contains('\n');
        block.count = naming::count_in(&before[line_start..place.start], &before[place.end..]).filter(|_| was_in_line);
        block.add_note("", before[line_start..place.start].trim_start_matches('#'), Standing::Aside);
        match was_in_line {
            true => block.add_note(
                "",
                before[place.end..].trim_matches([':', ' ']).trim_end_matches(['(', ' ']),
                Standing::Aside,
            ),
            false => block.notes.extend(notes_in(&before[place.end..])),
        }
        from = figures.end;
    }
    if let Some((last, _)) = found.last_mut() {
        describe(last, &text[from..], &families, was_in_line);
    }
}

fn open_families(text: &str, families: &mut Vec<Family>) {
    let mut headings = re!(r"(?m)^(#+) (.*)").captures_iter(text).peekable();
    while let Some(heading) = headings.next() {
        let end = headings.peek().map_or(text.len(), |next| next.get_match().start());
        let mut notes = notes_in(&text[heading.get_match().end()..end]);
        notes.retain(|note| note.standing == Standing::Rule);
        families.retain(|outer| outer.level < heading[1].len());
        families.push(Family { level: heading[1].len(), name: heading[2].trim().into(), notes });
    }
}

/// A block that shares a line with its name stands in an adventure, whose other paragraphs are not about it.
fn describe(block: &mut Block, after: &str, families: &[Family], is_in_line: bool) {
    let own_level = families.last().map_or(usize::MAX, |family| family.level);
    let ends = |heading: &regex::Match| heading.len() - 1 <= own_level;
    let end = re!(r"(?m)^#+ ").find_iter(after).find(ends).map_or(after.len(), |heading| heading.start());
    let mut is_over = false;
    for (at, paragraph) in after[..end].split("\n\n").enumerate() {
        for mut note in notes_in(paragraph) {
            is_over |= is_in_line && at > 0 && note.standing == Standing::Prose;
            note.standing = if is_over { Standing::Aside } else { note.standing };
            block.notes.push(note);
        }
    }
    for shared in families.iter().flat_map(|family| &family.notes) {
        match block.notes.iter_mut().find(|own| own.title.eq_ignore_ascii_case(&shared.title)) {
            Some(own) if own.text == shared.text || own.text.starts_with("See main entry") => {
                own.text.clone_from(&shared.text)
            }
            Some(own) => own.text += &format!(" {}", shared.text),
            None => block.notes.push(shared.clone()),
        }
    }
}

/// The abilities with titles in some lines, and the paragraphs between them.
pub fn notes_in(text: &str) -> Vec<Note> {
    let titled = re!(r"^(?:([A-Z][^:.,]{0,48}):|((?:[A-Z][\w'-]* ?){1,4}(?:\([^)]{1,20}\))?)\.\s)\s*(.*)");
    // One line may hold several.
    let text = re!(r"([a-z)]\.) +((?:[A-Z][a-z]+ ){0,2}[A-Z][a-z]+: +[A-Za-z])").replace_all(text, "$1\n$2");
    let mut notes = Vec::<Note>::new();
    let (mut goes_on, mut may_open) = (false, true);
    for line in text.lines().map(|line| line.trim_start_matches(['.', ')', ':', ',', ';', '#', ' '])) {
        let found = titled.captures(line).filter(|found| may_open || found.get(1).is_some());
        let title = found.map(|found| found.extract().1).filter(|[title, _]| title.split(' ').count() <= 6);
        match (title, notes.last_mut()) {
            (Some([titles, text]), _) => {
                let note =
                    |title: &str| Note { title: title.trim().into(), text: text.into(), standing: Standing::Rule };
                notes.extend(titles.split(';').map(note));
            }
            _ if !line.contains(char::is_alphanumeric) => {}
            (None, Some(note)) if goes_on => note.text += &format!(" {line}"),
            _ => notes.push(Note { title: String::new(), text: line.into(), standing: Standing::Prose }),
        }
        goes_on = line.contains(char::is_alphanumeric);
        may_open = line.is_empty() || line.ends_with(['.', ')', '!']);
    }
    notes
}
