//! The `key=value` settings of an agent.

use beleaguer_input::names::choices;

pub(super) const MOST_MILLISECONDS: u32 = 3_600_000;

pub(super) struct Settings<'a>(Vec<Setting<'a>>);

impl<'a> Settings<'a> {
    /// Reads settings with these keys, of which the first takes a number.
    pub fn read(text: Option<&'a str>, agent: &str, keys: &[&'static str]) -> Result<Self, String> {
        let mut given = Self(Vec::new());
        for part in text.into_iter().flat_map(|text| text.split(',')) {
            let setting = Setting::read(part, agent, keys)?;
            if given.get(setting.key).is_some() {
                return Err(format!("`{}` is given twice", setting.key));
            }
            given.0.push(setting);
        }
        Ok(given)
    }

    /// Splits a file's name or a command, which may have commas of its own, from the settings that end the text.
    pub fn after_subject(text: &'a str, agent: &str, keys: &[&'static str]) -> Result<(&'a str, Self), String> {
        let mut subject = text;
        while let Some((before, _)) =
            subject.rsplit_once(',').filter(|(_, last)| Setting::read(last, agent, keys).is_ok())
        {
            subject = before;
        }
        Ok((subject.trim(), Self::read(text.get(subject.len() + 1..), agent, keys)?))
    }

    pub fn get(&self, key: &str) -> Option<&Setting<'a>> {
        self.0.iter().find(|setting| setting.key == key)
    }
}

pub(super) struct Setting<'a> {
    pub key: &'static str,
    pub value: &'a str,
}

impl<'a> Setting<'a> {
    fn read(text: &'a str, agent: &str, keys: &[&'static str]) -> Result<Self, String> {
        let Some((key, value)) = text.split_once('=').map(|(key, value)| (key.trim(), value.trim())) else {
            let (text, value) = (text.trim(), if keys[0] == "weights" { text.trim() } else { "1" });
            return Err(format!("the setting `{text}` must be key=value, as in {agent}:{}={value}", keys[0]));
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

    pub fn fraction(&self) -> Result<f64, String> {
        let number = self.value.parse().ok().filter(|number| (0.0..=1.0).contains(number));
        number.ok_or_else(|| format!("{} must be a number from 0 to 1, not `{}`", self.key, self.value))
    }

    /// Whether it is the first of two words, and not the second.
    pub fn is_first_of(&self, words: [&str; 2]) -> Result<bool, String> {
        let place = words.iter().position(|word| word.eq_ignore_ascii_case(self.value));
        let refusal = || format!("{} cannot be `{}`. {}", self.key, self.value, choices(self.value, &words));
        place.map(|place| place == 0).ok_or_else(refusal)
    }
}
