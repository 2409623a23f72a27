//! Markdown, HTML and typography taken off a text. Every line stays on its line, so that messages can name it.

use regex::Captures;

/// Plain letters and signs for those of typesetters.
pub fn plain_signs(text: &str) -> String {
    let mut plain = String::with_capacity(text.len());
    for sign in text.chars() {
        match sign {
            '\u{2010}'..='\u{2015}' | '\u{2212}' => plain.push('-'),
            '\u{2018}' | '\u{2019}' | '\u{2032}' | '\u{b4}' => plain.push('\''),
            '\u{201c}' | '\u{201d}' | '\u{2033}' => plain.push('"'),
            '\u{ff01}'..='\u{ff5e}' => plain.push(char::from((u32::from(sign) - 0xfee0) as u8)),
            '\u{d7}' | '\u{2715}' => plain += " x ",
            '\u{bd}' => plain += "1/2",
            '\u{bc}' => plain += "1/4",
            '\u{2044}' => plain.push('/'),
            '\u{fb00}'..='\u{fb04}' => plain += ["ff", "fi", "fl", "ffi", "ffl"][sign as usize - 0xfb00],
            '\u{ad}' | '\u{200b}'..='\u{200f}' | '\u{feff}' => {}
            '\n' => plain.push('\n'),
            _ if sign.is_whitespace() || sign.is_control() => plain.push(' '),
            _ => plain.push(sign),
        }
    }
    plain
}

/// Stands where HTML breaks a line that the file does not.
pub const BREAK: char = '\u{1f}';

/// HTML as Markdown, with [`BREAK`] between its paragraphs and rows.
fn without_html(text: &str) -> String {
    let line_ends = |found: &Captures| "\n".repeat(found[0].matches('\n').count());
    let text = re!(r"(?is)<!--.*?-->|<script\b.*?</script>|<style\b.*?</style>|<title>.*?</title>")
        .replace_all(text, line_ends);
    let text = re!(r"<(/?)([a-zA-Z][a-zA-Z0-9]*)(?:\s[^<>]*)?/?>").replace_all(&text, |tag: &Captures| {
        let mark = match (tag[1].is_empty(), tag[2].to_ascii_lowercase().as_bytes()) {
            (true, &[b'h', level @ b'1'..=b'6']) => format!("{BREAK}{} ", "#".repeat((level - b'0').into())),
            (_, [b'h', b'1'..=b'6'] | b"p" | b"br" | b"div" | b"tr" | b"li" | b"dt" | b"caption") => BREAK.into(),
            (true, b"td" | b"th") => "| ".into(),
            (true, b"dd") => " ".into(),
            (_, b"b" | b"strong") => "**".into(),
            _ => String::new(),
        };
        mark + &line_ends(tag)
    });
    html_escape::decode_html_entities(&text).replace(['\r', '\0'], " ")
}

/// One line without its Markdown. A heading keeps its `#`, and a table's row or a bold opening becomes `label: text`.
fn without_markdown(line: &str) -> String {
    let line = re!(r"\\([*_\[\]+#.()-])").replace_all(line, "$1");
    let line = re!(r"\[\[(?:[^\]|]*\|)?([^\]]*)\]\]|@\w+\[[^\]]*\]\{([^}]*)\}").replace_all(&line, "$1$2");
    let line = re!(r#"!?\[([^\[\]]*)\]\((?:[/#.]|https?:)(?:[^()]|\([^()]*\))*\)"#).replace_all(&line, "$1");
    let line = re!(r"^(?:\s*(?:>|[\u{2022}\u{25b6}\u{25ba}\u{25aa}\u{25cf}]))+\s*").replace(&line, "");
    let line = re!(r"^(\s*(?:[-*]|\d+\.)\s+\*\*[A-Z][A-Za-z ]*)\*\*\s*$").replace(&line, "$1:**");
    // A line that wraps at `+ poison` or `- 1` has no bullet.
    let line = re!(r"^\s*(?:\*\s+|[-+]\s+([A-Z*_\[])|-\s+([a-z]))").replace(&line, "$1$2");
    let line = re!(r"^\s*[*_]{2,3}([^*_]+?)[.:](?:[*_]{2,3})").replace(&line, "$1:");
    let line = re!(r"^\s*_([A-Z][A-Za-z ]{1,24})_ ([A-Z+])").replace(&line, "$1: $2");
    let line = re!(r"\b_([^_]+)_\b").replace_all(&line, "$1");
    // Stars after a figure are part of hit dice.
    let line = re!(r"\*\*\b([^*]*)\*\*|__([^_]+)__").replace_all(&line, "$1$2");
    let line = re!(r"(^|[\s(])[*_]+\b([^*_]*)[*_]+").replace_all(&line, "$1$2");
    let line = line.replace('`', "");
    if re!(r"^[\s|:=_*-]*$").is_match(&line) {
        return String::new();
    }
    match line.trim().strip_prefix('|') {
        // A row may also hold several figures, each with its label.
        Some(row) if re!(r"^\s*[A-Za-z]+:? -?\d").is_match(row) => row.trim().into(),
        Some(row) => row.replacen('|', ":", 1).replace('|', " ").replace(" :", ":").replace("::", ":").trim().into(),
        None => line.trim().into(),
    }
}

/// The lines of a text, each with its number in the file.
pub fn lines(text: &str) -> Vec<(usize, String)> {
    let text = without_html(text);
    let parts = text.split('\n').zip(1..).flat_map(|(line, number)| {
        // Blank parts between tags are not blank lines.
        line.split(BREAK)
            .filter(move |part| !part.trim().is_empty() || !line.contains(BREAK))
            .map(move |part| (number, part))
    });
    parts.map(|(number, part)| (number, without_markdown(&plain_signs(part)))).collect()
}

/// A cell or a value, on one line.
pub fn inline(text: &str) -> String {
    if re!(r"^[ a-zA-Z0-9.,+/()'-]*$").is_match(text) {
        return text.trim().into();
    }
    lines(text).into_iter().map(|(_, line)| line).collect::<Vec<_>>().join(" ")
}
