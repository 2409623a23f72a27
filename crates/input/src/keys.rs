//! TOML keys in the order in which they are written.

use std::fmt::{self, Display};

/// A table that is being written.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Keys(Vec<(&'static str, String)>);

/// A TOML string. JSON's escapes are TOML's too.
pub fn quoted(text: impl Display) -> String {
    serde_json::Value::from(text.to_string().replace(char::is_control, " ")).to_string()
}

impl Keys {
    /// A value that is written as it displays. It replaces any that the key had.
    pub fn put(&mut self, key: &'static str, value: impl Display) -> &mut Self {
        match self.0.iter_mut().find(|(own, _)| *own == key) {
            Some((_, old)) => *old = value.to_string(),
            None => self.0.push((key, value.to_string())),
        }
        self
    }

    /// A value, if there is one.
    pub fn maybe(&mut self, key: &'static str, value: Option<impl Display>) -> &mut Self {
        value.into_iter().fold(self, |keys, value| keys.put(key, value))
    }

    /// A value in quotes.
    pub fn text(&mut self, key: &'static str, text: impl Display) -> &mut Self {
        self.put(key, quoted(text))
    }

    /// A list, unless it is empty.
    pub fn list(&mut self, key: &'static str, items: &[impl Display]) -> &mut Self {
        let items: Vec<_> = items.iter().map(ToString::to_string).collect();
        match items.join(", ") {
            line if line.is_empty() => self,
            line if line.len() < 100 => self.put(key, format!("[{line}]")),
            _ if items.len() == 1 || key == "traits" && self.has("damage") => {
                self.put(key, format!("[{}]", items.join(", ")))
            }
            _ => self.put(key, format!("[\n    {},\n]", items.join(",\n    "))),
        }
    }

    /// Whether the key has a value.
    pub fn has(&self, key: &str) -> bool {
        self.0.iter().any(|(own, _)| *own == key)
    }

    /// Puts all the keys of another.
    pub fn extend(&mut self, other: Self) -> &mut Self {
        other.0.into_iter().for_each(|(key, value)| _ = self.put(key, value));
        self
    }

    /// A key a line.
    pub fn lines(&self) -> String {
        self.0.iter().map(|(key, value)| format!("{key} = {value}\n")).collect()
    }
}

impl Display for Keys {
    /// As an inline table.
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(
            f,
            "{{ {} }}",
            self.0.iter().map(|(key, value)| format!("{key} = {value}")).collect::<Vec<_>>().join(", ")
        )
    }
}
