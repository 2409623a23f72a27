//! Warnings about blocks. One that holds for many is said once.

use std::collections::HashMap;

/// The most blocks that a warning names.
const NAMED: usize = 3;

#[derive(Debug)]
pub struct Warning {
    pub file: String,
    pub line: usize,
    pub name: String,
    pub text: String,
}

/// A line for each text, in the order in which they first came.
pub fn gathered(warnings: &[Warning]) -> Vec<String> {
    let mut places = HashMap::new();
    let mut groups: Vec<Vec<&Warning>> = Vec::new();
    for warning in warnings {
        let at = *places.entry(&warning.text).or_insert(groups.len());
        if at == groups.len() {
            groups.push(Vec::new());
        }
        groups[at].push(warning);
    }
    groups.iter().map(|group| line(group)).collect()
}

fn line(group: &[&Warning]) -> String {
    let Warning { file, line, name, text } = group[0];
    if group.len() == 1 {
        return format!("{file}, line {line}: `{name}`: {text}");
    }
    let is_one_file = group.iter().all(|it| it.file == *file);
    let place =
        |it: &Warning| if is_one_file { format!("line {}", it.line) } else { format!("{}, line {}", it.file, it.line) };
    let named = Vec::from_iter(group.iter().take(NAMED).map(|it| format!("`{}` ({})", it.name, place(it))));
    let more = if group.len() > NAMED { format!(" and {} more", group.len() - NAMED) } else { String::new() };
    let lead = if is_one_file { format!("{file}: ") } else { String::new() };
    format!("{lead}{}{more}: {text}", named.join(", "))
}
