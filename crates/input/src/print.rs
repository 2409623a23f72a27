//! Writes a [`Table`] as TOML that reads back the same.

use crate::{Node, Table, Value};

impl Table {
    /// As a whole file: plain keys first, and then a section for each table.
    pub fn to_toml(&self) -> String {
        let lines = |fields: &mut dyn Iterator<Item = &Node>| -> String {
            fields.map(|field| format!("{} = {}\n", key(&field.key), spread(field))).collect()
        };
        let is_section = |field: &&Node| !field.items().is_empty() && field.items().iter().all(|it| it.table().is_ok());
        let mut text = lines(&mut self.fields.iter().filter(|field| !is_section(field)));
        for field in self.fields.iter().filter(is_section) {
            let (open, close) = if field.table().is_ok() { ("[", "]") } else { ("[[", "]]") };
            for table in field.items().iter().filter_map(|item| item.table().ok()) {
                text += &format!("\n{open}{}{close}\n{}", key(&field.key), lines(&mut table.fields.iter()));
            }
        }
        text
    }
}

fn key(key: &str) -> String {
    let is_bare = !key.is_empty() && key.chars().all(|it| it.is_ascii_alphanumeric() || matches!(it, '_' | '-'));
    if is_bare { key.into() } else { string(key) }
}

/// JSON's escapes are TOML's too, but for one character that it leaves alone.
fn string(text: &str) -> String {
    serde_json::Value::from(text).to_string().replace('\u{7f}', "\\u007f")
}

/// On several lines, if that reads better.
fn spread(node: &Node) -> String {
    let is_literal = |text: &str| !text.contains('\'') && text.chars().all(|it| it == '\n' || !it.is_control());
    match (&node.value, inline(node)) {
        (Value::Text(text), _) if text.contains('\n') && is_literal(text) => format!("'''\n{text}'''"),
        (Value::List(items), line) if line.len() > 80 => {
            format!("[\n{}]", items.iter().map(|item| format!("    {},\n", inline(item))).collect::<String>())
        }
        (_, line) => line,
    }
}

fn inline(node: &Node) -> String {
    match &node.value {
        Value::Text(text) => string(text),
        Value::Integer(number) => number.to_string(),
        Value::Float(number) => format!("{number:?}").to_lowercase(),
        Value::Flag(flag) => flag.to_string(),
        Value::List(items) => format!("[{}]", items.iter().map(inline).collect::<Vec<_>>().join(", ")),
        Value::Table(table) => {
            let fields: Vec<_> = table.fields.iter().map(|it| format!("{} = {}", key(&it.key), inline(it))).collect();
            format!("{{ {} }}", fields.join(", "))
        }
    }
}
