//! Cuts a formula into words, figures and signs.

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Token<'a> {
    /// Such as `other.max_hp` or `and`.
    Word(&'a str),
    /// A number or dice.
    Figure(&'a str),
    /// What stands between quotes.
    Name(&'a str),
    Sign(&'a str),
}

const SIGNS: [&str; 14] = ["<=", ">=", "==", "!=", "<", ">", "=", "+", "-", "*", "/", "(", ")", ","];

impl<'a> Token<'a> {
    pub fn text(self) -> &'a str {
        let (Self::Word(text) | Self::Figure(text) | Self::Name(text) | Self::Sign(text)) = self;
        text
    }
}

/// Lower case, with plain signs and quotes for those that word processors put in.
pub(super) fn plain(text: &str) -> String {
    let text = text.to_lowercase().replace('\u{2264}', "<=").replace('\u{2265}', ">=").replace('\u{d7}', "*");
    text.replace(['\u{2212}', '\u{2013}'], "-").replace(['"', '\u{2018}', '\u{2019}', '\u{201c}', '\u{201d}'], "'")
}

pub(super) fn split(text: &str) -> Result<Vec<Token<'_>>, String> {
    let mut tokens = Vec::new();
    let mut rest = text.trim_start();
    while let Some(first) = rest.chars().next() {
        let (token, length) = if first == '\'' {
            let (name, _) = rest[1..].split_once('\'').ok_or("a quote is not closed")?;
            (Token::Name(name), name.len() + 2)
        } else if let Some(sign) = SIGNS.iter().find(|sign| rest.starts_with(**sign)) {
            (Token::Sign(sign), sign.len())
        } else if first.is_ascii_digit() || is_bare_die(rest) {
            let length = rest.find(|it: char| !it.is_ascii_alphanumeric() && it != '.').unwrap_or(rest.len());
            (Token::Figure(&rest[..length]), length)
        } else if first.is_alphabetic() {
            let length = word_length(rest);
            (Token::Word(&rest[..length]), length)
        } else {
            return Err(format!("`{first}` has no meaning here: join tests with `and`, `or` and `not`"));
        };
        tokens.push(token);
        rest = rest[length..].trim_start();
    }
    Ok(tokens)
}

fn is_bare_die(text: &str) -> bool {
    text.strip_prefix('d').is_some_and(|sides| sides.starts_with(|it: char| it.is_ascii_digit()))
}

/// A hyphen between two letters is part of the word, as in `magic-user`.
fn word_length(text: &str) -> usize {
    let ends_it = |&(at, letter): &(usize, char)| match letter {
        '-' => !text[at + 1..].starts_with(char::is_alphabetic),
        _ => !letter.is_alphanumeric() && !matches!(letter, '_' | '.'),
    };
    text.char_indices().find(ends_it).map_or(text.len(), |(at, _)| at)
}
