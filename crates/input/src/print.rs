//! Writes a [`Table`] as TOML that reads back the same.

use serde::{Serialize, Serializer};

use crate::{Table, Value};

impl Table {
    /// As a whole file.
    pub fn to_toml(&self) -> String {
        toml::to_string(self).expect("every value was read from TOML")
    }
}

impl Value {
    /// As it would stand after a key, on one line.
    pub fn to_toml(&self) -> String {
        let mut text = String::new();
        self.serialize(toml::ser::ValueSerializer::new(&mut text)).expect("every value was read from TOML");
        text
    }
}

impl Serialize for Table {
    fn serialize<S: Serializer>(&self, to: S) -> Result<S::Ok, S::Error> {
        to.collect_map(self.fields.iter().map(|field| (&field.key, &field.value)))
    }
}

impl Serialize for Value {
    fn serialize<S: Serializer>(&self, to: S) -> Result<S::Ok, S::Error> {
        match self {
            Self::Text(text) => text.serialize(to),
            Self::Integer(number) => number.serialize(to),
            Self::Float(number) => number.serialize(to),
            Self::Flag(flag) => flag.serialize(to),
            Self::List(items) => to.collect_seq(items.iter().map(|item| &item.value)),
            Self::Table(table) => table.serialize(to),
        }
    }
}
