//! Speeds, in feet a round.

use super::{Dialect, Reading, Sheet, unreadable};
use crate::block::Field;
use crate::words::{self, number};

/// A lone rate of this or more, in a game that prints both, is the one for a turn.
const BY_THE_TURN: i32 = 60;
/// Shadowdark's `far` has no length.
const FASTEST: i32 = 120;

impl Sheet<'_> {
    pub(super) fn read_movement(&mut self) -> Reading {
        let Some(text) = self.block.get(Field::Move).map(str::to_lowercase) else {
            self.guess("speed");
            return Ok(());
        };
        let rates = match words::distance(&text) {
            Some(_) => self.rates_in_words(&text),
            None if re!(r"^(none|nil|n/a|immobile)").is_match(&text) => vec![(0, String::new())],
            None => self.rates_in_feet(&text),
        };
        if rates.is_empty() {
            return Err(unreadable("movement", &text));
        }
        let (mut walk, mut fly, mut swim) = (None, None, None);
        for (feet, manner) in rates {
            if re!(r"\bfl[yi]").is_match(&manner) {
                fly = fly.or(Some(feet));
            } else if re!(r"swim|water").is_match(&manner) {
                swim = swim.or(Some(feet));
            } else if walk.is_none() && (manner.is_empty() || swim.is_none()) {
                walk = Some(feet);
            } else if walk != Some(feet) || !manner.is_empty() {
                self.ignore(format!("movement: {feet}' {manner}"));
            }
        }
        self.keys.put("speed", walk.or(fly).unwrap_or(0));
        for (key, feet) in [("fly", fly), ("swim", swim)] {
            feet.into_iter().for_each(|feet| _ = self.keys.put(key, feet));
        }
        Ok(())
    }

    /// `double near (fly, swim)`
    fn rates_in_words(&mut self, text: &str) -> Vec<(i32, String)> {
        let (pace, manners) = text.split_once('(').unwrap_or((text, ""));
        let feet = words::distance(pace).or(words::distance(text)).unwrap_or_default();
        if feet > FASTEST {
            self.guess("speed");
        }
        let manners = manners.split([',', ')', '/']).map(str::trim).filter(|manner| !manner.is_empty());
        let rate = |manner: &str| (words::distance(manner).unwrap_or(feet).min(FASTEST), manner.to_owned());
        std::iter::once("").chain(manners).map(rate).collect()
    }

    /// `90' (30') / 240' (80') flying`, or `30' Fly 80' (20')`
    fn rates_in_feet(&mut self, text: &str) -> Vec<(i32, String)> {
        let rate = re!(
            r#"([a-z][a-z ]*?)?[\s:(]*(\d+)\s*("|''|'|ft\.?|feet)?\s*(?:\(\s*(\d+)[^)]*\)|\([^)]*\b(fly|swim)[^)]*\)|\([^)\d]*\))?"#
        );
        // In inches, one stroke comes before a flying rate, and two before a swimming one.
        let text = re!(r#"//\s*(\d+")"#).replace_all(text, ", swim $1");
        let text = &re!(r#"/\s*(\d+")"#).replace_all(&text, ", fly $1");
        let mut rates = Vec::new();
        for part in words::split_outside_brackets(text, re!(r"[/,;]")) {
            let mut after = "";
            for found in rate.captures_iter(part) {
                let (Some(first), Some(whole)) = (number(&found[2]), found.get(0)) else { continue };
                let second = found.get(4).and_then(|second| number(second.as_str()));
                let feet = match (self.dialect, second) {
                    _ if found.get(3).is_some_and(|unit| matches!(unit.as_str(), "\"" | "''")) => first * 10 / 3,
                    (Dialect::Classic, Some(second)) => second,
                    // Basic Fantasy's bracket is the distance between turns, and is never a third of 90 or more on foot.
                    (Dialect::BasicFantasy, Some(second))
                        if first == 3 * second && first >= 90 && !self.block.ascends =>
                    {
                        second
                    }
                    (Dialect::Classic, None) => {
                        self.guess("speed");
                        match first {
                            BY_THE_TURN.. => first / 3,
                            // In inches, with the sign left off.
                            ..=24 if found.get(3).is_none() && first % 3 == 0 && first % 5 != 0 => first * 10 / 3,
                            _ => first,
                        }
                    }
                    _ => first,
                };
                rates
                    .push((feet, found.get(1).or(found.get(5)).map_or("", |manner| manner.as_str()).trim().to_owned()));
                after = &part[whole.end()..];
            }
            if let Some((_, manner)) = rates.last_mut().filter(|(_, manner)| manner.is_empty()) {
                *manner = after.trim_matches(|sign: char| !sign.is_alphabetic()).into();
            }
        }
        rates
    }
}
