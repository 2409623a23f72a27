//! Stat blocks in running text, on labelled lines and in two-column tables: any close run of known labels.

use std::ops::Range;
use std::sync::LazyLock;

use regex::Regex;

use crate::block::{Block, Field, Idle, LABELS};
use crate::{markup, words};
use crate::{surroundings, unlabelled};

/// The most text between two labels of one block.
const LONGEST_FIELD: usize = 400;

static LABEL: LazyLock<Regex> = LazyLock::new(|| {
    let mut names: Vec<_> = LABELS.iter().flat_map(|(_, names)| *names).collect();
    names.sort_by_key(|name| std::cmp::Reverse(name.len()));
    let pattern = |name: &&str| name.replace('.', r"\.?").replace(' ', r"\s+").replace('#', r"#\s?");
    let names = names.into_iter().map(pattern).collect::<Vec<_>>().join("|");
    // A label may run straight into its figure, as in `AC5`, but not into a word.
    let pattern = format!(r"(?i)(?:^|[^a-z0-9])(?:(str|s)\s*:?\s*[+-]\s?[0-9]|({names})(?:[^a-z']|$))");
    Regex::new(&pattern).expect("a valid pattern")
});

/// A label, and where its text starts.
#[derive(Clone, Copy)]
struct Label {
    field: Field,
    start: usize,
    end: usize,
}

pub fn blocks(text: &str) -> Vec<Block> {
    let lines = markup::lines(text);
    let text = lines.iter().map(|(_, line)| line.as_str()).collect::<Vec<_>>().join("\n");
    let line_ends: Vec<_> = text.match_indices('\n').map(|(at, _)| at).collect();
    let mut found: Vec<(Block, Range<usize>)> = Vec::new();
    for run in runs(&text).into_iter().filter(|run| is_a_block(run, &text)) {
        let mut block = Block::at(lines[line_ends.partition_point(|&end| end < run[0].start)].0);
        let last = run[run.len() - 1];
        let end = last.end + last_length(&text[last.end..]);
        for (label, end) in run.iter().zip(run.iter().skip(1).map(|next| next.start).chain([end])) {
            // A word that a column's edge has broken is joined again.
            let value = re!(r"([a-z])-\n([a-z])").replace_all(&text[label.end..end], "$1$2");
            set_lines(&mut block, label.field, &text[label.start..label.end], &value);
        }
        unlabelled::find(&mut block);
        if let Some((_, earlier)) = found.last_mut() {
            earlier.end = earlier.end.min(run[0].start);
        }
        found.push((block, run[0].start..end));
    }
    surroundings::name_and_describe(&mut found, &text);
    found.into_iter().map(|(block, _)| block).collect()
}

/// In a list, a line with a label that is not known may come between two that are.
fn set_lines(block: &mut Block, field: Field, label: &str, value: &str) {
    let mut strangers = re!(r"\n([A-Z%][A-Za-z%./ ]{1,24}):").captures_iter(value).peekable();
    let start_of = |found: Option<&regex::Captures>| found.map_or(value.len(), |it| it.get_match().start());
    block.set(field, label, value[..start_of(strangers.peek())].trim_start_matches(". "));
    while let Some(found) = strangers.next() {
        block.set_named(&found[1], &value[found.get_match().end()..start_of(strangers.peek())].replace('\n', " "));
    }
}

/// Prose names a figure or two in passing. A block that lacks a needed field is still one, so that it is reported.
fn is_a_block(run: &[Label], text: &str) -> bool {
    let has = |test: fn(Field) -> bool| run.iter().any(|label| test(label.field));
    let is_in_a_sentence =
        run.first().is_some_and(|first| [" is ", " has ", " with "].iter().any(|it| text[..first.start].ends_with(it)));
    if is_in_a_sentence && !has(|field| matches!(field, Field::Attacks | Field::Damage)) {
        return false;
    }
    let telling = run.iter().filter(|label| !matches!(label.field, Field::Idle(_) | Field::Special)).count();
    let anchors = usize::from(has(Field::is_armour)) + usize::from(has(Field::is_toughness));
    anchors == 2 || anchors == 1 && telling >= 3
}

fn runs(text: &str) -> Vec<Vec<Label>> {
    let (mut runs, mut run, mut from) = (Vec::new(), Vec::<Label>::new(), 0);
    while let Some(found) = LABEL.captures_at(text, from) {
        let Some(name) = found.get(1).or(found.get(2)) else { break };
        from = name.end();
        let field = if found.get(1).is_some() { Some(Field::Scores) } else { Field::named(name.as_str()) };
        let Some(label) = field.map(|field| Label { field, start: name.start(), end: name.end() }) else { continue };
        let gap = run.last().map(|last| &text[last.end..label.start]).filter(|gap| is_one_field(gap));
        if !is_label(label, text, gap.and(run.last()).map(|last| last.field), gap.unwrap_or_default()) {
            continue;
        }
        let is_repeat = label.field != Field::Special && run.iter().any(|earlier| earlier.field == label.field);
        if gap.is_none() || is_repeat {
            runs.push(std::mem::take(&mut run));
        }
        run.push(label);
    }
    runs.push(run);
    runs
}

/// Whether the text between two labels is one field's. Blank lines may follow it, but not come inside it, and nor may
/// the next creature's name.
fn is_one_field(gap: &str) -> bool {
    gap.len() <= LONGEST_FIELD
        && !re!(r"\S\s*\n\n\s*\S|\n#+ |\n[A-Z][^\n,;]*[:(] ?$").is_match(gap.trim_start_matches(':'))
}

/// Tells a label from the same word in a sentence, or within the field before it.
fn is_label(Label { field, start, end }: Label, text: &str, previous: Option<Field>, gap: &str) -> bool {
    let (before, name, after) = (text[..start].trim_end_matches(' '), &text[start..end], &text[end..]);
    let opens_line = before.is_empty() || before.ends_with('\n');
    let is_set_off = before.trim_end().ends_with([',', ';', '|']);
    let value = after.trim_start_matches([':', '.', '=', ' ', '\n']);
    let has_colon = after.trim_start_matches(' ').starts_with(':');
    // A list of abilities may speak of figures.
    if previous == Some(Field::Special) && !opens_line && !(is_set_off && name.starts_with(char::is_uppercase)) {
        return false;
    }
    // A bracket that is never closed is a misprint.
    let is_in_brackets = words::deepened(0, gap) > 0 && re!(r"^[^(\n]{0,80}(\n[^(\n]{0,40})?[)\]]").is_match(after);
    if is_in_brackets && !(opens_line && has_colon) && !field.is_armour() {
        return false;
    }
    if field == Field::Damage && name.len() == 1 {
        let is_dice = after.starts_with(|next: char| next.is_ascii_digit());
        return previous.is_some_and(|it| !matches!(it, Field::Scores | Field::Saves | Field::Idle(_)))
            && !is_dice
            && value.starts_with(|first: char| first.is_alphanumeric())
            && (is_set_off || name == "D");
    }
    // Elsewhere these are words of the speed.
    if matches!(field, Field::Fly | Field::Swim) {
        return opens_line && has_colon && previous.is_some() && re!(r"^\d").is_match(value);
    }
    let fits = match field {
        Field::Attacks => {
            let is_short_label = re!(r"(?i)^(#|atk|att$)").is_match(name);
            is_short_label && previous.is_some()
                || re!(r"(?i)^[\[\d]|^(none|nil|one|two|by weapon|special)").is_match(value)
        }
        Field::Move => re!(r"(?i)^(\(?\d|near|close|double|triple|far|none|fly|swim|slow|normal|fast)").is_match(value),
        Field::Saves => re!(
            r"(?i)^(\d|as\b|by\b|see\b|[a-z]{1,2}[ :]?\d|n[mh]\b|normal|fighter|cleric|magic|thief|dwarf|elf|halfling)"
        )
        .is_match(value),
        Field::Damage => re!(r"(?i)^(d?\d|by\b|weapon|special)").is_match(value),
        Field::Special => {
            previous.is_some()
                && (has_colon
                    || !matches!(previous, Some(Field::Attacks | Field::Damage))
                    || is_set_off && name.len() == 2)
        }
        Field::Idle(_) => previous.is_some(),
        Field::Thac0 | Field::Morale => re!(r"(?i)^(\d|by\b|varies|n/a)").is_match(value),
        _ => re!(r"^[+-]?\s?\d").is_match(value),
    };
    let is_capitalised = name.starts_with(|first: char| first.is_uppercase() || first == '#');
    // An ability of this title may follow a block directly.
    let is_title = matches!(previous, Some(Field::Level | Field::Idle(Idle::Treasure)))
        && opens_line
        && !matches!(field, Field::Idle(_));
    let stands_out = opens_line || is_set_off || is_capitalised || field.is_armour() || field.is_toughness();
    // What follows a plain label is its value, even if that cannot be read.
    let is_plain = has_colon && (opens_line || is_set_off) && !is_title
        || is_set_off && previous.is_some() && name == name.to_uppercase() && !value.starts_with(',');
    fits && stands_out || is_plain
}

/// The length of a block's last field: to the end of its line, sentence or bracket, unless it is plainly unfinished there.
fn last_length(text: &str) -> usize {
    let mut depth = 0;
    for (at, sign) in text.char_indices() {
        let so_far = || text[..at].trim_matches([':', ' ', '\n']);
        let is_unfinished =
            || depth > 0 || so_far().ends_with([',', '/', '+']) || so_far().is_empty() && !text[..at].contains(':');
        match sign {
            _ if at > LONGEST_FIELD => return at,
            '\n' if !is_unfinished() || text[at..].starts_with("\n\n") => return at,
            '.' if depth == 0 && !so_far().is_empty() && re!(r"^\.(\s+[A-Z]|\s*$|\s*\n)").is_match(&text[at..]) => {
                return at;
            }
            ')' if depth == 0 => return at,
            _ => depth = words::deepened(depth, sign.encode_utf8(&mut [0; 4])),
        }
    }
    text.len()
}
