//! Small readers that all formats share.

use std::borrow::Cow;
use std::sync::LazyLock;

use beleaguer_state::Dice;
use regex::Regex;

/// A descending and an ascending armour class add up to this, as do THAC0 and the attack bonus.
pub const BOTH_WAYS: i32 = 19;

/// The dice that exist, for making sense of a range.
const SIDES: [i32; 7] = [4, 6, 8, 10, 12, 20, 100];

/// Round brackets and what they hold, with one more pair inside at most.
pub static BRACKETS: LazyLock<Regex> = LazyLock::new(|| re!(r"\((?:[^()]|\([^()]*\))*\)?").clone());

/// A whole number that no sum or product of a few can overflow.
pub fn number(text: &str) -> Option<i32> {
    text.replace(' ', "").parse::<i16>().ok().map(i32::from)
}

/// A whole number that a program has saved as `8.0` or `8E+00`, as `8`. Any other text is unchanged.
pub fn whole(text: &str) -> Cow<'_, str> {
    let figure = text.parse::<f64>().ok().filter(|figure| figure.fract() == 0.0 && text.contains(['.', 'e', 'E']));
    figure.map_or(text.into(), |figure| format!("{}{figure}", if text.starts_with('+') { "+" } else { "" }).into())
}

/// The number in a pattern's first group.
pub fn number_in(pattern: &Regex, text: &str) -> Option<i32> {
    number(pattern.captures(text)?.iter().skip(1).flatten().next()?.as_str())
}

/// The parts of a text between those separators that are outside all brackets.
pub fn split_outside_brackets<'a>(text: &'a str, separators: &Regex) -> Vec<&'a str> {
    let (mut parts, mut start, mut seen, mut depth) = (Vec::new(), 0, 0, 0);
    for separator in separators.find_iter(text) {
        depth = deepened(depth, &text[seen..separator.start()]);
        seen = separator.start();
        if depth == 0 {
            parts.push(text[start..separator.start()].trim());
            start = separator.end();
        }
    }
    parts.push(text[start..].trim());
    parts.retain(|part| !part.is_empty());
    parts
}

/// The items of a list with commas. One such as `immune to sleep, charm and hold` has commas of its own.
pub fn clauses_of_a_list(text: &str) -> Vec<String> {
    let opens_list = re!(r"(?i)immun|resist|only|unharmed|unaffected|damage from");
    let is_a_condition = re!(r"(?i)^(if|when|on a)\b[^,]*$");
    let goes_on = re!(
        r"(?i)^(and|or|but|save)\b|^(fire|cold|acid|gas|sleep|charm|hold|fear|poisons?|disease|paralysis|lightning|electricity|silver|magic(al)?|non-[a-z]+)( (weapons|spells|attacks))?( (and|or) .*)?\.?$"
    );
    let mut clauses: Vec<String> = Vec::new();
    for part in split_outside_brackets(text, re!(",")) {
        match clauses.last_mut() {
            Some(last) if is_a_condition.is_match(last) || opens_list.is_match(last) && goes_on.is_match(part) => {
                *last += &format!(", {part}")
            }
            _ => clauses.push(part.into()),
        }
    }
    clauses
}

/// A name, and then what is left of it as each word is taken from the front.
pub fn endings(name: &str) -> impl Iterator<Item = &str> {
    std::iter::once(0).chain(name.match_indices(' ').map(|(at, _)| at + 1)).map(|at| &name[at..])
}

/// Whether two texts in lower case share a word, in any of its forms.
pub fn are_akin(one: &str, other: &str) -> bool {
    let theirs = stems(other);
    stems(one).iter().any(|stem| theirs.contains(stem))
}

fn stems(text: &str) -> Vec<&str> {
    const IDLE: &[&str] =
        &["the", "and", "per", "see", "below", "each", "round", "for", "its", "with", "attack", "attacks"];
    let words = text.split(|sign: char| !sign.is_ascii_alphabetic());
    words.filter(|word| word.len() > 2 && !IDLE.contains(word)).map(stem).collect()
}

fn stem(word: &str) -> &str {
    match word {
        "hooves" => "hoof",
        "bitten" | "biting" | "snakebite" | "snakebites" => "bite",
        "stung" => "sting",
        "venom" | "venomous" | "toxin" => "poiso",
        "held" => "hold",
        "call" => "summo",
        "hugs" | "hugging" => "hug",
        "grabs" | "grabbed" => "grab",
        _ => {
            let singular = word.trim_end_matches('s');
            &singular[..singular.len().min(5)]
        }
    }
}

/// A count in figures or in words.
pub fn count(text: &str) -> Option<i32> {
    const WORDS: [&[&str]; 6] =
        [&["a", "an", "one", "once"], &["two", "twice"], &["three", "thrice"], &["four"], &["five"], &["six"]];
    number(text).or_else(|| (1..).zip(WORDS).find(|(_, words)| words.contains(&text)).map(|(count, _)| count))
}

/// The brackets that are open after a text, given those that were before it.
pub fn deepened(depth: usize, text: &str) -> usize {
    text.bytes().fold(depth, |depth, byte| match byte {
        b'(' | b'[' => depth + 1,
        b')' | b']' => depth.saturating_sub(1),
        _ => depth,
    })
}

/// The first dice in a text, as `2d4+1` or as a range such as `3-9`, and the text without them.
pub fn take_dice(text: &str) -> Option<(Dice, String)> {
    let found = re!(
        r"(?i)\b(\d*)d(\d+)(?:\s*([+-])\s*(\d+)\b)?|\b(\d+)\s*-\s*(\d+)\b(?:\s*\+\s*(\d+)\s*(?:$|[^\w\s-]|\s[a-z+]))?"
    )
    .captures(text)?;
    let (group, whole) = (|at: usize| found.get(at).and_then(|it| number(it.as_str())), found.get(0)?);
    let rest = |end: usize| format!("{} {}", &text[..whole.start()], &text[end..]);
    let Some(sides) = found.get(2) else {
        let (range, plus) = (between(group(5)?, group(6)?)?, group(7).unwrap_or(0));
        return Some((
            dice(range.count().into(), range.sides().into(), i32::from(range.plus()) + plus)?,
            rest(found.get(7).or(found.get(6))?.end()),
        ));
    };
    let count = if found[1].is_empty() { 1 } else { group(1)? };
    // In `1d6 + 1 point of strength`, the 1 is no damage.
    let is_own = !re!(r"(?i)^\s*(points?\s+(of\s+)?)?(str|con\b|dex|level|/|per\b)").is_match(&text[whole.end()..]);
    let plus = group(4).filter(|_| is_own).map(|plus| if &found[3] == "-" { -plus } else { plus });
    Some((dice(count, group(2)?, plus.unwrap_or(0))?, rest(if plus.is_some() { whole.end() } else { sides.end() })))
}

/// Dice, if their count and sides are from 1 to 100.
pub fn dice(count: i32, sides: i32, plus: i32) -> Option<Dice> {
    let fits = |figure: i32| u16::try_from(figure).ok().filter(|figure| (1..=100).contains(figure));
    Some(Dice::new(fits(count)?, fits(sides)?, i16::try_from(plus).ok()?))
}

/// Dice as TOML has them: a number if there are none.
pub fn figure(dice: Dice) -> String {
    if dice.count() == 0 { dice.plus().to_string() } else { beleaguer_input::quoted(dice) }
}

/// The dice that old books mean by a range: 2-8 is 2d4, and 2-7 is 1d6+1.
fn between(low: i32, high: i32) -> Option<Dice> {
    if high <= low {
        return None;
    }
    if low > 0 && high % low == 0 && SIDES.contains(&(high / low)) {
        return dice(low, high / low, 0);
    }
    let span = high - low;
    let count = (1..=low.max(1)).find(|count| span % count == 0 && SIDES.contains(&(span / count + 1))).unwrap_or(1);
    dice(count, span / count + 1, low - count)
}

/// Feet, for one of Shadowdark's distances in a text in lower case. The farthest counts.
pub fn distance(text: &str) -> Option<i32> {
    let feet = |word: &str| match word.split_whitespace().next() {
        Some("close") => 5,
        Some("near") => 30,
        Some("double") => 60,
        Some("triple") => 90,
        _ => FAR,
    };
    re!(r"\b((double|triple)\s+near|near|close|far)\b").find_iter(text).map(|word| feet(word.as_str())).max()
}

/// Whether an attack's name, in lower case, is that of a weapon and not of a part of the body.
pub fn is_a_weapon(name: &str) -> bool {
    re!(r"weapon|wpn|sword|axe\b|axes\b|mace|spear|club|cudgel|dagger|staff|hammer|bow\b|sling|javelin|flail|lance|pike\b|glaive|halberd|scimitar|cutlass|rapier|trident|whip|kni[fv]e|scept|blade|pole|morning ?star|\bpick\b").is_match(name)
}

/// Across the largest map.
pub const FAR: i32 = 640;

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    use super::*;

    #[test]
    fn ranges_are_the_dice_that_the_books_mean() {
        for (text, meant) in [
            ("1-6", "1d6"),
            ("2-8", "2d4"),
            ("2-7", "1d6+1"),
            ("3-9", "2d4+1"),
            ("5-10", "1d6+4"),
            ("1-3", "1d3"),
            ("d4 - 1", "1d4-1"),
        ] {
            assert_eq!(take_dice(text).unwrap().0.to_string(), meant);
        }
    }

    proptest! {
        #![proptest_config(ProptestConfig { rng_seed: proptest::test_runner::RngSeed::Fixed(1), ..Default::default() })]
        #[test]
        fn a_range_keeps_its_ends(low in 0..20, span in 1..90) {
            let (dice, _) = take_dice(&format!("{low}-{}", low + span)).unwrap();
            prop_assert_eq!((i32::from(dice.count()) + i32::from(dice.plus()), dice.max()), (low, low + span));
        }
    }
}
