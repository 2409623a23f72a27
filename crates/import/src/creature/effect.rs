//! What an ability does, and where, as far as its words say. The texts are in lower case.

use crate::words::{self, number_in};
use beleaguer_input::Keys;

/// Conditions, by the words for them. Stone is as good as paralysis for the length of a fight.
fn condition(text: &str) -> Option<&'static str> {
    let found = re!(r"(paraly[sz]ed|causes? paralysis|^paraly|petrif|to stone|stupef|frozen)|(sleep|unconscious)|(blinded)|(immobili|stuck)").captures(text)?;
    ["paralysed", "asleep", "blinded", "restrained"]
        .into_iter()
        .zip(1..)
        .find(|&(_, at)| found.get(at).is_some())
        .map(|(name, _)| name)
}

/// What it does to a target, if that is something that can be played.
pub fn result(text: &str) -> Option<Keys> {
    let mut keys = Keys::default();
    let dice = |pattern: &regex::Regex| Some(words::take_dice(pattern.find(text)?.as_str())?.0);
    let is_per_round = re!(r"damage\s*(/|per|each|a)\s*round").is_match(text);
    if let Some(healing) = dice(re!(r"\bheals?\b[^.]*")) {
        keys.text("healing", healing);
        return Some(keys);
    }
    if re!(r"current hit points|current hp").is_match(text) {
        keys.text("damage", "own hp");
    } else if let Some(damage) = dice(re!(r"\b\d*d\d+(\s*\+\s*\d+)?\s+(\w+\s+){0,3}damage")).filter(|_| !is_per_round) {
        keys.text(
            "damage",
            if re!(r"(per|/)\s*(hd|hit di)").is_match(text) {
                format!("{damage} per level")
            } else {
                damage.to_string()
            },
        );
    } else if re!(r"\bor (else )?die|causes? death|to 0 ?hp|\bdeadly|\bfatal|be killed").is_match(text) {
        keys.put("kills", true);
    }
    if let Some(condition) = condition(text).filter(|_| !keys.has("kills")) {
        keys.text("condition", condition);
        if let Some(rounds) = re!(r"(\d*d\d+|\d+) rounds?").captures(text) {
            let rounds =
                words::take_dice(&rounds[1]).map(|(dice, _)| dice.mean().ceil() as i32).or(words::number(&rounds[1]));
            keys.put("rounds", rounds.unwrap_or(1).clamp(1, 255));
        }
    }
    (keys != Keys::default()).then_some(keys)
}

/// The roll that resists it, if the text names one.
pub fn resistance(text: &str) -> Option<Keys> {
    let mut keys = Keys::default();
    if let Some(check) = re!(r"dc\s*(\d{1,2})\s*(str|dex|con|int|wis|cha)").captures(text) {
        keys.text("check", &check[2]).put("dc", words::number(&check[1])?);
    } else {
        let save = re!(r"sav\w+\s+(?:throw\s+)?(?:versus|vs\.?|against)\s+(?:dragon\s+)?(poison|death|wand|paraly|petrif|stone|turn|breath|spell)").captures(text)?;
        keys.text(
            "save",
            match &save[1] {
                "poison" | "death" => "death",
                "wand" => "wands",
                "breath" => "breath",
                "spell" => "spells",
                _ => "paralysis",
            },
        );
        if let Some(bonus) = number_in(re!(r"([+-]\d) (?:bonus|penalty)|(?:bonus of|penalty of|\bat) ([+-]\d)\b"), text)
        {
            keys.put("save_bonus", bonus);
        }
    }
    if re!(r"\bhalf\b|halve").is_match(text) {
        keys.put("halves", true);
    }
    Some(keys)
}

/// Its area and range, if the text gives them.
pub fn aim(text: &str) -> Option<Keys> {
    let mut keys = Keys::default();
    let feet = |pattern| number_in(pattern, text).filter(|&feet| feet >= 5).map(|feet| feet.min(words::FAR));
    let (long, wide) = (
        feet(re!(r"(\d+)(?:'|-? ?(?:ft\.?|foot|feet))[ -](?:long|cone|line)")),
        feet(re!(r"(\d+)(?:'| ?ft\.?| feet) wide")),
    );
    let range = feet(re!(r"(\d+)(?:'| ?ft\.?| feet) range|range (?:of |up to )?(\d+)"));
    let within = re!(r"\b(?:within|in) ((?:double )?(?:near|far|close))\b|\b(near|far|close)(?: range|[.,])")
        .find_iter(text)
        .last()
        .and_then(|it| words::distance(it.as_str()));
    let shape = re!(r"\b(cone|line|cloud|cube|diameter|radius)\b").find(text).map(|shape| shape.as_str());
    match shape {
        Some("cube") => {
            let side = re!(r"((?:double )?(?:near|close))-\s?sized")
                .find(text)
                .and_then(|it| words::distance(it.as_str()))
                .or(feet(re!(r"(\d+)' cube")))?;
            let is_aimed = re!(r"cube[^.]* (within|in) (double )?(near|far)").is_match(text);
            keys.put("cube", side).put("range", within.filter(|_| is_aimed).or(range).unwrap_or(side / 2 + 5));
            if re!(r"centered|centred|enemies").is_match(text) {
                keys.text("targets", "foes");
            }
        }
        Some("cone") => _ = keys.put("cone", format!("[{}, {}]", long.or(words::distance(text))?, wide.unwrap_or(30))),
        Some("line") => _ = keys.put("line", long.or(words::distance(text))?),
        Some("cloud") => {
            let side = wide.or(long).unwrap_or(40);
            keys.put("cube", side).put("range", long.unwrap_or(side) / 2 + 5);
        }
        Some(round) => {
            let size = feet(re!(r"(\d+)(?:'|-? ?(?:ft\.?|foot|feet))[ -](?:diameter|radius)"))?;
            keys.put("burst", if round == "radius" { size } else { (size / 2).max(5) })
                .put("range", range.unwrap_or(0));
        }
        None if re!(r"\ball\b[^.]* (in|within) ").is_match(text) => {
            _ = keys.put("burst", within?).text("targets", "foes")
        }
        None => _ = keys.put("range", within.or(range)?),
    }
    if let Some(level) = number_in(re!(r"lv (\d{1,2}) or less"), text) {
        keys.put("max_level", level);
    }
    Some(keys)
}
