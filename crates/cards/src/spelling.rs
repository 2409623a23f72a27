//! A card's words and names as people type them.

use std::fmt;

use beleaguer_input::names;
use serde::de::value::StrDeserializer;
use serde::de::{self, Deserialize, Deserializer};
use serde::{Serialize, Serializer};

use crate::{Foe, Sight, Target};

/// The words that a derived reader would have taken.
#[derive(Debug, thiserror::Error)]
#[error("unknown word")]
struct Known(&'static [&'static str]);

impl de::Error for Known {
    fn custom<T: fmt::Display>(_: T) -> Self {
        Self(&[])
    }

    fn unknown_variant(_: &str, known: &'static [&'static str]) -> Self {
        Self(known)
    }
}

fn read<T, E: de::Error>(word: &str, exactly: impl Fn(StrDeserializer<Known>) -> Result<T, Known>) -> Result<T, E> {
    exactly(StrDeserializer::new(word)).or_else(|Known(known)| {
        let found = known.iter().find(|it| names::same(it, word)).and_then(|it| exactly(StrDeserializer::new(it)).ok());
        let guess = names::guess(word, known.iter().copied());
        let end = if guess.is_empty() { "." } else { &guess };
        found.ok_or_else(|| E::custom(format!("unknown word `{word}`{end} Known: {}", known.join(", "))))
    })
}

macro_rules! spelled_freely {
    ($($word:ty),+) => {$(
        impl<'de> Deserialize<'de> for $word {
            fn deserialize<D: Deserializer<'de>>(from: D) -> Result<Self, D::Error> {
                read(&String::deserialize(from)?, |word| Self::deserialize(word))
            }
        }

        impl Serialize for $word {
            fn serialize<S: Serializer>(&self, to: S) -> Result<S::Ok, S::Error> {
                Self::serialize(self, to)
            }
        }
    )+};
}

spelled_freely!(Foe, Sight, Target);
