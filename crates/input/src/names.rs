//! Names as people type them.

/// The characters that tell names apart: not case, spaces, hyphens or underscores.
fn letters(name: &str) -> impl Iterator<Item = char> {
    name.chars().map(narrow).filter(|&c| !is_joiner(c)).flat_map(char::to_lowercase)
}

/// The same for ASCII, several times as fast. The bundled books have some 20,000 keys.
fn plain_letters(name: &str) -> impl Iterator<Item = char> {
    name.bytes().map(|byte| char::from(byte.to_ascii_lowercase())).filter(|&c| !is_joiner(c))
}

fn is_joiner(c: char) -> bool {
    c.is_whitespace() || matches!(c, '-' | '_' | '\'' | '\u{2010}'..='\u{2019}')
}

/// The ASCII character for its full-width form, which East Asian keyboards type.
fn narrow(c: char) -> char {
    if matches!(c, '\u{ff01}'..='\u{ff5e}') { char::from((u32::from(c) - 0xfee0) as u8) } else { c }
}

/// A form that is equal for all spellings of a name.
pub fn fold(name: &str) -> String {
    if name.is_ascii() { plain_letters(name).collect() } else { letters(name).collect() }
}

/// Whether two texts spell one name.
pub fn same(one: &str, other: &str) -> bool {
    // Most names that are compared differ in their first letter.
    if let (Some(a @ b'a'..=b'z'), Some(b @ b'a'..=b'z')) = (one.bytes().next(), other.bytes().next())
        && a != b
    {
        return false;
    }
    match one.is_ascii() && other.is_ascii() {
        true => plain_letters(one).eq(plain_letters(other)),
        false => letters(one).eq(letters(other)),
    }
}

/// The start of a text, fit to be quoted in a message.
pub fn excerpt(text: &str) -> String {
    const LENGTH: usize = 80;
    if text.len() <= LENGTH && text.bytes().all(|byte| byte.is_ascii_graphic()) {
        return text.to_owned();
    }
    let shown = text.trim().chars().map(|c| if c.is_control() { ' ' } else { c });
    let more = if shown.clone().nth(LENGTH).is_some() { "..." } else { "" };
    shown.take(LENGTH).chain(more.chars()).collect()
}

/// Words that people try, each with the key that it stands for, which looks nothing like it.
const SYNONYMS: [(&str, &str); 12] = [
    ("weapon", "attacks"),
    ("weapons", "attacks"),
    ("damage", "attacks"),
    ("armor", "ac"),
    ("armour", "ac"),
    ("ac", "ac_bonus"),
    ("move", "speed"),
    ("number", "count"),
    ("size", "squares"),
    ("heads", "hd"),
    ("surprise", "options"),
    ("dark", "light"),
];

/// The known name that this one may be a slip for.
pub fn nearest<'a>(name: &str, known: impl IntoIterator<Item = &'a str>) -> Option<&'a str> {
    let folded = fold(name);
    let likeness = |other: &str| {
        let other = fold(other);
        strsim::normalized_damerau_levenshtein(&folded, &other) + strsim::jaro_winkler(&folded, &other)
    };
    let near = known.into_iter().filter(|other| is_slip(&folded, &fold(other)) || shares_words(name, other));
    let scored = near.map(|other| (likeness(other), other));
    scored.reduce(|best, next| if next.0 > best.0 { next } else { best }).map(|(_, name)| name)
}

/// One wrong letter; or one in three, if it starts rightly; or a name that was cut short.
fn is_slip(typed: &str, known: &str) -> bool {
    let length = typed.chars().count();
    let starts_alike = typed.chars().next() == known.chars().next();
    let allowed = if starts_alike { (length / 3).clamp(1, 3) } else { 1 };
    strsim::damerau_levenshtein(typed, known) <= allowed || length >= 3 && known.starts_with(typed)
}

/// All the words of one are in the other, as with `goblin archer` and `goblin`.
fn shares_words(one: &str, other: &str) -> bool {
    let words = |name: &str| Vec::from_iter(name.split(is_joiner).map(fold).filter(|word| !word.is_empty()));
    let [one, other] = [one, other].map(words);
    let is_within = |few: &[String], many: &[String]| few.concat().len() > 3 && few.iter().all(|it| many.contains(it));
    is_within(&one, &other) || is_within(&other, &one)
}

/// Advice for a name that is not known: the nearest, if one is near, and then all of them.
pub fn choices(unknown: &str, known: &[&str]) -> String {
    let guess = nearest(unknown, known.iter().copied());
    let guess = guess.map_or(String::new(), |name| format!("Did you mean `{name}`? "));
    format!("{guess}Choose from {}", known.join(", "))
}

/// Such as "; did you mean `attack`?", if a known name is near.
pub fn guess<'a>(name: &str, known: impl IntoIterator<Item = &'a str>) -> String {
    nearest(name, known).map_or(String::new(), |nearest| format!("; did you mean `{nearest}`?"))
}

/// Says that `name` is no known `noun`, and which is nearest.
pub fn unknown<'a>(noun: &str, name: &str, known: impl IntoIterator<Item = &'a str>) -> String {
    const FEW: usize = 12;
    let name = excerpt(name);
    let known = Vec::from_iter(known);
    let synonym = SYNONYMS.iter().find(|(word, key)| same(word, &name) && known.contains(key)).map(|&(_, key)| key);
    let mut message = format!("unknown {noun} `{name}`");
    let guess = synonym.or_else(|| nearest(&name, known.iter().copied()));
    if let Some(nearest) = guess {
        message += &format!("; did you mean `{nearest}`?");
    }
    if (1 + usize::from(guess.is_some())..=FEW).contains(&known.len()) {
        message += if guess.is_some() { "" } else { "." };
        message += &format!(" Known: {}", known.join(", "));
    }
    message
}

/// An enum that files give by name.
pub trait Named: Copy + 'static {
    /// What messages call one.
    const NOUN: &str;
    /// Other names in use, each with the usual one.
    const ALIASES: &[(&str, &str)];

    /// Every value, with its name.
    fn all() -> impl Iterator<Item = (&'static str, Self)>;

    /// The value of this name or alias, in any spelling.
    fn find(name: &str) -> Option<Self> {
        let name = Self::ALIASES.iter().find(|(alias, _)| same(alias, name)).map_or(name, |(_, usual)| usual);
        Self::all().find(|(known, _)| same(known, name)).map(|(_, value)| value)
    }
}

#[cfg(test)]
mod tests {
    use super::nearest;

    #[test]
    fn only_a_near_name_is_suggested() {
        for (typed, known) in
            [("gobbins", "goblin"), ("orge", "ogre"), ("regen", "regeneration"), ("orc chief", "orc chieftain")]
        {
            assert_eq!(nearest(typed, ["troll", known]), Some(known));
        }
        for (typed, known) in [("shadow", "shark"), ("cleave", "breathe"), ("wight", "knight"), ("shaman", "human")] {
            assert_eq!(nearest(typed, [known]), None);
        }
    }
}
