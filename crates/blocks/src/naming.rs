//! A block's name, which comes before it.

use std::ops::Range;

const LONGEST_NAME: usize = 60;

/// The name in the text between two blocks, and where it stands.
pub fn name_in(before: &str) -> Option<(String, Range<usize>)> {
    let opening = before.rfind('\n').map_or(0, |end| end + 1);
    let place = match on_the_line(&before[opening..]) {
        Some(place) => opening + place.start..opening + place.end,
        None => above(&before[..opening])?,
    };
    Some((before[place.clone()].replace("-\n", "-").replace('\n', " "), place))
}

/// The number in `3 orcs`, `three orcs` or `Orcs (3)`, from what stands before the name and after it.
pub fn count_in(before: &str, after: &str) -> Option<u8> {
    const WORDS: [&str; 5] = ["two", "three", "four", "five", "six"];
    let found = re!(r"^\s*\((\d+)\)").captures(after).or_else(|| re!(r"(?:^|\s)(\w+) +$").captures(before))?;
    let spelt = || (2..).zip(WORDS).find(|(_, word)| word.eq_ignore_ascii_case(&found[1])).map(|(count, _)| count);
    found[1].parse().ok().or_else(spelt).filter(|&count| count > 0)
}

/// Such a word alone names one kind of the creature in the heading.
pub fn is_a_grade(name: &str) -> bool {
    re!(
        r"(?i)^(lesser|intermediate|greater|minor|major|small|medium|large|huge|giant|normal|common|young|juvenile|adult|old|elder|ancient|male|female|\d+ ?hd)$"
    )
    .is_match(name)
}

/// `The guards are 3 orcs (AC 6, ...`, or `Orcs (3): AC 6, ...`
fn on_the_line(line: &str) -> Option<Range<usize>> {
    let start = line.rfind(". ").map_or(0, |at| at + 2);
    let start = line.len() - line[start..].trim_start_matches(|it: char| "#:;,.-(=)| ".contains(it)).len();
    let sentence = line[start..].trim_end_matches(|it: char| ":;,.-(=| ".contains(it));
    let lead = re!(r"\s*\([\dd -]*\)$").find(sentence).map_or(sentence, |count| &sentence[..count.start()]);
    let counted = re!(
        r"^(?:[^()]*\s)?(?:\d+|[Aa]n?|[Tt]wo|[Tt]hree|[Ff]our|[Ff]ive|[Ss]ix)\s+([A-Za-z][^)]*(?:\)$)?)$|^(?:[^()]*\s)?[Tt]he\s+([a-z].*)"
    );
    let name =
        counted.captures(lead).and_then(|found| found.get(1).or(found.get(2))).map_or(0..lead.len(), |it| it.range());
    let is_a_name = lead[name.clone()].contains(char::is_alphabetic) && name.len() <= LONGEST_NAME;
    is_a_name.then_some(start + name.start..start + name.end)
}

/// The line that is most like a title.
fn above(text: &str) -> Option<Range<usize>> {
    let mut start = text.len() + 1;
    let lines = text.rsplit('\n').map(|line| {
        start -= line.len() + 1;
        (line.trim_end(), start)
    });
    let lines: Vec<_> = lines.filter(|(line, _)| line.contains(char::is_alphabetic) && !is_furniture(line)).collect();
    let find = |most: usize, test: fn(&str) -> bool| lines.iter().take(most).position(|(line, _)| test(line));
    let heading = || find(usize::MAX, |line| re!(r"^#+ ").is_match(line));
    let short = || lines.iter().take(4).rposition(|(line, _)| is_short(line));
    let chosen = find(1, is_title).or_else(heading).or_else(|| find(16, is_title)).or_else(short)?;
    let (line, at) = lines[chosen];
    let end = at + line.trim_end_matches(':').len();
    // A narrow column breaks a long name.
    let runs_on = |(first, first_at): &&(&str, usize)| {
        first_at + first.len() + 1 == at
            && is_title(first.trim_end_matches(','))
            && re!(r"(?i)(,|-| of| the)$").is_match(first)
    };
    let (line, at) = *lines.get(chosen + 1).filter(runs_on).unwrap_or(&(line, at));
    let lead = re!(r"^[# ]*(\d+\.? +)?").find(line).map_or(0, |lead| lead.end());
    Some((at + lead).min(end)..end)
}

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
