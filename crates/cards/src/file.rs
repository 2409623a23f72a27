//! A card as a file: TOML for people, or JSON with the same keys for programs.

use std::str::FromStr;

use serde::de::DeserializeOwned;
use serde::ser::SerializeStruct;
use serde::{Deserialize, Serialize, Serializer};

use crate::{Card, Deed, HOW_TO_READ, MOST_RULES, Rule, Sight};

/// Format 2 adds the key `foe`.
const FORMAT: u32 = 2;
const COMMENT_WIDTH: usize = 110;

/// Why a text is no card. It gives the line, or else the creature and the rule.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{0}")]
pub struct CardError(pub(crate) String);

/// A file's format, which has been read before the rest.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Deserialize)]
#[serde(from = "u32")]
pub(crate) struct Checked;

impl From<u32> for Checked {
    fn from(_: u32) -> Self {
        Self
    }
}

impl Serialize for Card {
    fn serialize<S: Serializer>(&self, to: S) -> Result<S::Ok, S::Error> {
        let mut keys = to.serialize_struct("Card", 4)?;
        keys.serialize_field("format", &self.format())?;
        keys.serialize_field("scenario", &self.scenario)?;
        keys.serialize_field("side", &self.side)?;
        keys.serialize_field("creature", &self.creatures)?;
        keys.end()
    }
}

impl FromStr for Card {
    type Err = CardError;

    fn from_str(text: &str) -> Result<Self, CardError> {
        #[derive(Deserialize)]
        struct Versioned {
            format: u32,
        }

        let text = text.trim_start_matches('\u{feff}');
        match read::<Versioned>(text)?.format {
            1..=FORMAT => read::<Self>(text).and_then(|card| card.check().map(|()| card)),
            other => {
                Err(CardError(format!("this card is in format {other}, but this version reads formats 1 to {FORMAT}")))
            }
        }
    }
}

fn read<T: DeserializeOwned>(text: &str) -> Result<T, CardError> {
    let plainly = |cause: &str| cause.replace("expected i32", "expected a whole number");
    if text.trim_start().starts_with('{') {
        return serde_json::from_str(text).map_err(|cause| CardError(plainly(&cause.to_string())));
    }
    toml::from_str(text).map_err(|cause| {
        let before = cause.span().and_then(|span| text.get(..span.start)).unwrap_or_default();
        CardError(format!("line {}: {}", 1 + before.matches('\n').count(), plainly(cause.message())))
    })
}

impl Card {
    /// The earliest that can hold it, so that a game which reads format 1 refuses only what it would misread.
    fn format(&self) -> u32 {
        let mut rules = self.creatures.iter().flat_map(|orders| &orders.rules);
        if rules.any(|rule| rule.foe.is_some()) { FORMAT } else { 1 }
    }

    pub(crate) fn check(&self) -> Result<(), CardError> {
        for orders in &self.creatures {
            if orders.rules.len() > MOST_RULES {
                return Err(CardError(format!("`{}` has more rules than the limit of {MOST_RULES}", orders.name)));
            }
            if let Some((number, fault)) = (1..).zip(&orders.rules).find_map(|(at, rule)| Some((at, rule.fault()?))) {
                return Err(CardError(format!("rule {number} of `{}`: {fault}", orders.name)));
            }
        }
        Ok(())
    }

    /// As JSON.
    pub fn to_json(&self) -> String {
        serde_json::to_string_pretty(self).expect("a card has only texts and numbers") + "\n"
    }

    /// As TOML, with each rule's words above it.
    pub fn to_toml(&self) -> String {
        let mut text =
            comment("A tactics card. Comments are not read: `beleaguer card --from` words an edited one anew.");
        text += &comment(HOW_TO_READ);
        text += &format!("format = {}\n", self.format());
        text += &format!("scenario = {}\nside = {}\n", value(&self.scenario), value(&self.side));
        for orders in &self.creatures {
            text += &format!("\n[[creature]]\nname = {}\n", value(&orders.name));
            for (at, sentence) in orders.sentences().enumerate() {
                text += &format!("\n{}", comment(&sentence));
                text.extend(orders.rules.get(at).map(|rule| format!("[[creature.rule]]\n{}", rule.keys())));
            }
        }
        text
    }
}

impl Rule {
    fn fault(&self) -> Option<&'static str> {
        let is_yes_or_no = |least, most| matches!((least, most), (Some(1), None) | (None, Some(0)));
        let faults = [
            (self.deed == Deed::Use && self.power.is_none(), "`use` needs a `power`"),
            (self.deed != Deed::Use && self.power.is_some(), "only `use` takes a `power`"),
            (!self.deed.has_target() && self.picks_a_foe(), "this deed takes no target, and so no `foe` or `only`"),
            (self.foe.is_some() && self.only.is_some(), "give `foe` or `only`, not both"),
            (self.tests.iter().any(|it| it.at_least.or(it.at_most).is_none()), "a test needs `at_least` or `at_most`"),
            (
                self.tests.iter().any(|it| it.at_least.zip(it.at_most).is_some_and(|(least, most)| least > most)),
                "`at_least` is above `at_most`, so the test can never hold",
            ),
            (
                self.tests.iter().any(|it| it.see == Sight::First && !is_yes_or_no(it.at_least, it.at_most)),
                "`first` takes `at_least = 1` or `at_most = 0`",
            ),
        ];
        faults.into_iter().find_map(|(holds, fault)| holds.then_some(fault))
    }

    fn keys(&self) -> String {
        let keys = [
            ("if", (!self.tests.is_empty()).then(|| value(&self.tests))),
            ("do", Some(value(&self.deed))),
            ("power", self.power.as_ref().map(value)),
            ("target", self.target.as_ref().map(value)),
            ("foe", self.foe.as_ref().map(value)),
            ("only", self.only.as_ref().map(value)),
        ];
        keys.into_iter().filter_map(|(key, value)| Some(format!("{key} = {}\n", value?))).collect()
    }
}

fn value(value: &impl serde::Serialize) -> String {
    let mut text = String::new();
    value.serialize(toml::ser::ValueSerializer::new(&mut text)).expect("a card has only texts and numbers");
    text
}

fn comment(text: &str) -> String {
    let mut lines = vec![String::from("#")];
    for word in text.split(|it: char| it.is_whitespace() || it.is_control()).filter(|word| !word.is_empty()) {
        match lines.last_mut().filter(|line| line.len() + word.len() < COMMENT_WIDTH) {
            Some(line) => *line += &format!(" {word}"),
            None => lines.push(format!("# {word}")),
        }
    }
    lines.join("\n") + "\n"
}
