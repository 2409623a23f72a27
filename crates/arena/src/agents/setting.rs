//! One `key=value` of an agent.

use crate::error::choices;

pub(super) struct Setting<'a> {
    pub key: &'static str,
    pub value: &'a str,
}

impl<'a> Setting<'a> {
    /// Reads a setting with one of these keys, of which the first takes a number.
    pub fn read(text: &'a str, agent: &str, keys: &[&'static str]) -> Result<Self, String> {
        let Some((key, value)) = text.split_once('=').map(|(key, value)| (key.trim(), value.trim())) else {
            return Err(format!("the setting `{}` must be key=value, as in {agent}:{}=200", text.trim(), keys[0]));
        };
        match keys.iter().find(|known| known.eq_ignore_ascii_case(key)) {
            Some(key) => Ok(Self { key, value }),
            None => Err(format!("`{agent}` has no setting `{key}`. {}", choices(key, keys))),
        }
    }

    pub fn number(&self, most: u32) -> Result<u32, String> {
        let number = self.value.parse().ok().filter(|number| (1..=most).contains(number));
        number.ok_or_else(|| format!("{} must be a whole number from 1 to {most}, not `{}`", self.key, self.value))
    }

    /// Whether it is the first of two words, and not the second.
    pub fn is_first_of(&self, words: [&str; 2]) -> Result<bool, String> {
        let place = words.iter().position(|word| word.eq_ignore_ascii_case(self.value));
        let refusal = || format!("{} cannot be `{}`. {}", self.key, self.value, choices(self.value, &words));
        place.map(|place| place == 0).ok_or_else(refusal)
    }
}
