//! Records with the keys of a spreadsheet, wherever they lie in a document, and the actors and characters among them.

use serde_json::{Map, Value};

use crate::block::{Block, Field, Standing};
use crate::json::{list, system, text};
use crate::{CharacterSheet, words};
use crate::{Contents, foundry_ose, foundry_shadowdark};

type Record = Map<String, Value>;

pub fn gather(document: &Value, line: usize, contents: &mut Contents) {
    search(document, "", &Record::new(), line, contents);
}

/// `name` is what the keys above call the value, and `shared` is what the record that holds it says of all its kinds.
fn search(value: &Value, name: &str, shared: &Record, line: usize, contents: &mut Contents) {
    let Value::Object(keys) = value else {
        return list(value).iter().for_each(|item| search(item, name, shared, line, contents));
    };
    if let Some(sheet) = CharacterSheet::of(value, line) {
        return contents.sheets.push(sheet);
    }
    let mut block = Block::at(line);
    if value["type"].is_string() && system(value).is_object() && !has_armour(keys) {
        read_actor(value, &mut block);
    } else if has_armour(keys) {
        keys.iter().chain(shared).for_each(|(key, value)| read_key(key, value, &mut block));
        if !block.has(Field::Name) {
            block.set(Field::Name, "", name);
        }
    } else {
        return search_within(keys, name, line, contents);
    }
    contents.blocks.push(block);
}

fn search_within(keys: &Record, name: &str, line: usize, contents: &mut Contents) {
    let own_name = keys.iter().find(|(key, it)| Field::named(key) == Some(Field::Name) && it.is_string());
    let name = own_name.map_or(name.to_owned(), |(_, name)| text(name));
    let is_shared = |key: &str, value: &Value| {
        own_name.is_some() && Field::named(key) != Some(Field::Name) && !holds_a_creature(value)
    };
    let shared = keys.iter().filter(|(key, value)| is_shared(key, value));
    let shared = Record::from_iter(shared.map(|(key, value)| (key.clone(), value.clone())));
    for (key, value) in keys {
        let is_a_shelf = value.is_array()
            || re!(r"(?i)^(stat|variants|kinds|combat|data|monsters|creatures|bestiary|actors|items)").is_match(key);
        let name = match name.as_str() {
            _ if is_a_shelf => name.clone(),
            "" => key.replace('_', " "),
            _ => format!("{name}, {}", key.replace('_', " ")),
        };
        search(value, &name, &shared, line, contents);
    }
}

fn has_armour(keys: &Record) -> bool {
    keys.keys().any(|key| Field::named(key).is_some_and(Field::is_armour))
}

fn holds_a_creature(value: &Value) -> bool {
    match value {
        Value::Object(keys) => has_armour(keys) || keys.values().any(holds_a_creature),
        _ => list(value).iter().any(holds_a_creature),
    }
}

fn read_actor(actor: &Value, block: &mut Block) {
    let figures = system(actor);
    block.set(Field::Name, "", &text(&actor["name"]));
    if figures["hp"].is_object() && !figures["thac0"].is_null() {
        foundry_ose::read(actor, block);
    } else if actor["type"] == "NPC" && figures["attributes"]["ac"].is_object() {
        foundry_shadowdark::read(actor, block);
    } else {
        block.fault = Some("it is no actor of Foundry's Old-School Essentials or Shadowdark systems".into());
    }
}

fn read_key(key: &str, value: &Value, block: &mut Block) {
    match (Field::named(key), value) {
        (Some(Field::Scores | Field::Special) | None, Value::Object(keys)) if keys.keys().any(|it| is_a_figure(it)) => {
            keys.iter().for_each(|(key, value)| read_key(key, value, block));
        }
        (Some(Field::Special), Value::Object(rules)) => {
            rules.iter().for_each(|(title, rule)| block.add_note(title, &text(rule), Standing::Rule));
        }
        (Some(Field::Special), Value::Array(rules)) if key != "spells" => {
            rules.iter().for_each(|rule| read_rule(rule, block));
        }
        (Some(Field::Description), Value::Array(paragraphs)) => {
            paragraphs.iter().for_each(|paragraph| block.set_named(key, &text(paragraph)));
        }
        (Some(Field::Attacks), Value::Array(attacks)) => block.set_named(key, &routine(attacks)),
        (Some(Field::Armour), Value::Object(ways)) => {
            for (way, figure) in ways {
                let label = if way == "value" { "ac".into() } else { format!("ac {way}") };
                block.set_named(if Field::named(way).is_some() { way } else { &label }, &text(figure));
            }
        }
        _ => block.set_named(key, &text(value)),
    }
}

fn is_a_figure(key: &str) -> bool {
    Field::named(key).is_some_and(|field| field.is_toughness() || matches!(field, Field::Score(_) | Field::Attacks))
}

fn read_rule(rule: &Value, block: &mut Block) {
    let Value::Object(keys) = rule else { return block.add_rule(&text(rule)) };
    let is_title = |key: &str| matches!(key, "name" | "title");
    let part = |titles: bool| {
        let values = keys.iter().filter(|(key, _)| is_title(key) == titles).map(|(_, value)| text(value));
        Vec::from_iter(values).join(" ")
    };
    block.add_note(&part(true), &part(false), Standing::Rule);
}

/// A list does not say which attacks are made together. Claws and teeth are, and a second weapon is a choice.
fn routine(attacks: &[Value]) -> String {
    let mut routine = String::new();
    let mut weapons = 0;
    for attack in attacks.iter().map(attack) {
        let is_weapon = words::is_a_weapon(&attack.to_lowercase());
        weapons += usize::from(is_weapon);
        let is_choice = is_weapon && weapons > 1 && !routine.ends_with(&attack);
        routine += if routine.is_empty() {
            ""
        } else if is_choice {
            " or "
        } else {
            ", "
        };
        routine += &attack;
    }
    routine
}

/// In the words of a stat block.
fn attack(attack: &Value) -> String {
    let Value::Object(keys) = attack else { return text(attack) };
    let (mut count, mut name, mut bonus, mut damage) = Default::default();
    let mut rest = String::new();
    for (key, value) in keys.iter().map(|(key, value)| (key.to_lowercase(), text(value))) {
        match key.as_str() {
            _ if value.is_empty() => {}
            "count" | "number" | "num" | "times" | "quantity" => count = Some(value),
            "name" | "weapon" => name = Some(value),
            "bonus" | "to_hit" | "tohit" | "attack_bonus" | "attackbonus" => bonus = words::number(&value),
            "damage" | "dmg" | "dice" | "damage_dice" => damage = Some(value),
            "range" => rest += &format!(" (range {value})"),
            _ => rest += &format!(" ({value})"),
        }
    }
    let bonus = bonus.map_or(String::new(), |bonus| format!(" ({bonus:+})"));
    let damage = damage.map_or(String::new(), |damage| format!(" ({damage})"));
    format!("{} {}{bonus}{damage}{rest}", count.unwrap_or_default(), name.unwrap_or_default()).trim().into()
}
