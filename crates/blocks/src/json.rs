//! JSON: one document, or one a line.

use std::collections::HashMap;

use serde_json::Value;

use crate::block::Block;
use crate::{Contents, records};
use crate::{markup, words};
use beleaguer_input::{Place, Result};

pub(crate) fn read(text: &str, file: &Place) -> Result<Contents> {
    let mut documents = Vec::new();
    match serde_json::from_str(text) {
        Ok(whole) => documents.push((1, Ok(whole))),
        Err(cause) => {
            let lines = (1..).zip(text.lines()).filter(|(_, line)| !line.trim().is_empty());
            documents.extend(lines.map(|(number, line)| (number, serde_json::from_str::<Value>(line))));
            // With one a line, most lines are whole.
            if 2 * documents.iter().filter(|(_, record)| record.as_ref().is_ok_and(Value::is_object)).count()
                < documents.len()
            {
                return Err(file.json_fault(&cause));
            }
        }
    }
    // A database appends each change, so the last line with an id is the one that counts.
    let id = |record: &Value| record["_id"].as_str().map(String::from);
    let latest: HashMap<_, _> =
        documents.iter().filter_map(|(line, record)| Some((id(record.as_ref().ok()?)?, *line))).collect();
    let mut contents = Contents::default();
    for (line, record) in documents {
        match record {
            Ok(record) if id(&record).is_some_and(|id| latest[&id] != line) || record["$$deleted"] == true => {}
            Ok(record) => records::gather(&record, line, &mut contents),
            Err(cause) => {
                contents.blocks.push(Block { fault: Some(format!("it is not valid JSON: {cause}")), ..Block::at(line) })
            }
        }
    }
    Ok(contents)
}

/// A value as one line of plain text.
pub fn text(value: &Value) -> String {
    match value {
        Value::String(text) => {
            // Foundry writes a check and a roll as buttons.
            let text = re!(r"\[\[(?:check|request) (\d+) (\w+)\]\]").replace_all(text, "DC $1 $2");
            markup::inline(&re!(r"\[\[/\w+ ([^\]]*)\]\](?:\{[^}]*\})?").replace_all(&text, "$1"))
        }
        Value::Number(number) => words::whole(&number.to_string()).into(),
        Value::Array(items) => Vec::from_iter(items.iter().map(text)).join(", "),
        Value::Object(keys) => Vec::from_iter(keys.iter().map(|(key, it)| format!("{key} {}", text(it)))).join(", "),
        Value::Bool(true) => "yes".into(),
        _ => String::new(),
    }
}

/// A figure that is kept bare, or as an object's `value`.
pub fn figure(value: &Value) -> String {
    text(if value.is_object() { &value["value"] } else { value })
}

/// Such a figure, if it is a whole number.
pub fn integer(value: &Value) -> Option<i32> {
    words::number(&figure(value))
}

/// The figures of one of Foundry's documents, which older versions keep under `data`.
pub fn system(document: &Value) -> &Value {
    if document["system"].is_object() { &document["system"] } else { &document["data"] }
}

/// An actor's items of one type.
pub fn items<'a>(actor: &'a Value, kind: &'a str) -> impl Iterator<Item = &'a Value> {
    list(&actor["items"]).iter().filter(move |item| item["type"] == kind)
}

/// The items of a list; none for anything else.
pub fn list(value: &Value) -> &[Value] {
    value.as_array().map_or(&[], Vec::as_slice)
}
