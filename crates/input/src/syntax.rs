//! Parses TOML into a [`Table`].

use std::collections::HashSet;

use toml::de::{DeTable, DeValue};

use crate::error::{Error, ErrorKind, Place, Result};
use crate::{Node, Table, Value, names};

const MAX_DEPTH: usize = 24;

/// What word processors and other languages put in place of TOML's own spelling, the least likely to be meant first.
const REPAIRS: [&[(&str, &str)]; 5] = [
    &[("\u{a0}", " "), ("\u{202f}", " ")],
    &[("\u{201c}", "\""), ("\u{201d}", "\""), ("\u{201e}", "\"")],
    &[("= True", "= true"), ("= TRUE", "= true"), ("= False", "= false"), ("= FALSE", "= false")],
    &[("\u{2212}", "-"), ("\u{2013}", "-")],
    &[("\u{2018}", "'"), ("\u{2019}", "'")],
];

/// Parses tidied text. Repairs are tried only while it does not parse.
pub fn parse(text: &str, file: &Place) -> Result<Table> {
    let mut result = Document::new(text, file).parse();
    let mut text = text.to_owned();
    for repairs in REPAIRS {
        let is_broken = result.as_ref().is_err_and(|error| error.kind() == ErrorKind::Syntax);
        if is_broken && repairs.iter().any(|(wrong, _)| text.contains(wrong)) {
            text = repairs.iter().fold(text, |text, (wrong, right)| text.replace(wrong, right));
            result = Document::new(&text, file).parse();
        }
    }
    result
}

struct Document<'a> {
    text: &'a str,
    file: &'a Place,
    line_ends: Vec<usize>,
}

impl<'a> Document<'a> {
    fn new(text: &'a str, file: &'a Place) -> Self {
        Self { text, file, line_ends: text.match_indices('\n').map(|(offset, _)| offset).collect() }
    }

    fn line(&self, offset: usize) -> usize {
        1 + self.line_ends.partition_point(|&end| end < offset)
    }

    fn parse(&self) -> Result<Table> {
        let table = DeTable::parse(self.text).map_err(|error| self.syntax_error(&error))?;
        self.table(table.get_ref(), self.file.at_line(1), 0)
    }

    fn syntax_error(&self, error: &toml::de::Error) -> Error {
        let line = error.span().map_or(1, |span| self.line(span.start));
        let place = self.file.at_line(line);
        if error.message().contains("recurs") {
            return too_deep(&place);
        }
        let written = names::excerpt(self.text.lines().nth(line - 1).unwrap_or_default());
        let cause = format!("not valid TOML (names and dice need quotes): {}\n    {written}", error.message());
        place.error(ErrorKind::Syntax, cause.trim_end())
    }

    fn table(&self, table: &DeTable, place: Place, depth: usize) -> Result<Table> {
        let mut seen = HashSet::new();
        let mut fields = Vec::with_capacity(table.len());
        for (key, value) in table {
            let field = self.node(&names::excerpt(key.get_ref()), value, depth + 1)?;
            if !seen.insert(names::fold(key.get_ref())) {
                let cause = format!("`{}` is given twice, in different spellings", field.key);
                return Err(field.place.error(ErrorKind::Ambiguous, cause));
            }
            fields.push(field);
        }
        Ok(Table { fields, place })
    }

    fn node(&self, key: &str, value: &toml::Spanned<DeValue>, depth: usize) -> Result<Node> {
        let first_line = self.line(value.span().start);
        let mut place = self.file.at_line(first_line);
        if depth > MAX_DEPTH {
            return Err(too_deep(&place));
        }
        let too_large = || place.error(ErrorKind::PastLimit, format!("`{key}` is past the limit of a 64-bit number"));
        let value = match value.get_ref() {
            DeValue::String(text) => {
                // A text's place is its first line, which may follow the opening quotes.
                let line = self.line(value.span().end).saturating_sub(text.matches('\n').count());
                place = self.file.at_line(line.max(first_line));
                Value::Text(text.to_string())
            }
            // The sign tells a modifier from a score. Whatever reads a number reads it from a text too.
            DeValue::Integer(digits) if self.text[value.span()].starts_with('+') => {
                Value::Text(format!("+{}", digits.as_str().trim_start_matches('+')))
            }
            DeValue::Integer(digits) => {
                Value::Integer(i64::from_str_radix(digits.as_str(), digits.radix()).map_err(|_| too_large())?)
            }
            DeValue::Float(digits) => Value::Float(digits.as_str().parse().map_err(|_| too_large())?),
            DeValue::Boolean(flag) => Value::Flag(*flag),
            DeValue::Datetime(date) => Value::Text(date.to_string()),
            DeValue::Array(items) => {
                Value::List(items.iter().map(|item| self.node(key, item, depth + 1)).collect::<Result<_>>()?)
            }
            DeValue::Table(table) => Value::Table(self.table(table, place.clone(), depth)?),
        };
        Ok(Node { key: key.to_owned(), value, place })
    }
}

fn too_deep(place: &Place) -> Error {
    place.error(ErrorKind::PastLimit, format!("lists and tables are nested past the limit of {MAX_DEPTH}"))
}
