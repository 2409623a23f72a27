//! A whole file of YAML, as the records that it stands for.

use beleaguer_input::{ErrorKind, Place, Result};
use serde_json::Value;
use yaml_rust2::{Yaml, YamlLoader};

/// Its documents, if the text is YAML.
pub fn read(text: &str, file: &Place) -> Result<Option<Value>> {
    let is_named_so = re!(r"(?i)\.ya?ml$").is_match(&file.to_string());
    if !is_named_so && !re!(r"^(---\s+)?([a-z_]+:\s+)?- name:").is_match(text.trim_start()) {
        return Ok(None);
    }
    // The parser copies what an alias stands for, which a few lines can make enormous.
    if re!(r"(?m)(^|[:,\[-])\s*&[\w-]+(\s|$)").is_match(text) {
        return Err(file.error(ErrorKind::Unsupported, "YAML anchors are not read: write each creature in full"));
    }
    let documents = YamlLoader::load_from_str(text).map_err(|cause| {
        file.at_line(cause.marker().line()).error(ErrorKind::Syntax, format!("not valid YAML: {}", cause.info()))
    })?;
    Ok(Some(documents.iter().map(as_json).collect()))
}

fn as_json(yaml: &Yaml) -> Value {
    match yaml {
        Yaml::String(text) | Yaml::Real(text) => text.as_str().into(),
        Yaml::Integer(number) => (*number).into(),
        Yaml::Boolean(flag) => (*flag).into(),
        Yaml::Array(items) => items.iter().map(as_json).collect(),
        Yaml::Hash(keys) => {
            keys.iter().map(|(key, value)| (super::json::text(&as_json(key)), as_json(value))).collect()
        }
        _ => Value::Null,
    }
}
