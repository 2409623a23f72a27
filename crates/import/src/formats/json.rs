//! Foundry VTT's actors, and plain records with the keys of a spreadsheet.

use std::collections::HashMap;

use serde_json::Value;

use crate::block::{Block, Field};
use crate::{markup, words};
use beleaguer_input::{ErrorKind, Place, Result};

pub fn blocks(text: &str, file: &Place) -> Result<Vec<Block>> {
    let mut records = Vec::new();
    match serde_json::from_str(text) {
        Ok(whole) => records.push((1, Ok(whole))),
        Err(cause) => {
            let lines = (1..).zip(text.lines()).filter(|(_, line)| !line.trim().is_empty());
            records.extend(lines.map(|(number, line)| (number, serde_json::from_str::<Value>(line))));
            // With one a line, most lines are whole.
            if 2 * records.iter().filter(|(_, record)| record.as_ref().is_ok_and(Value::is_object)).count()
                < records.len()
            {
                return Err(fault(&cause, file));
            }
        }
    }
    // A database appends each change, so the last line with an id is the one that counts.
    let id = |record: &Value| record["_id"].as_str().map(String::from);
    let latest: HashMap<_, _> =
        records.iter().filter_map(|(line, record)| Some((id(record.as_ref().ok()?)?, *line))).collect();
    let mut blocks = Vec::new();
    for (line, record) in records {
        match record {
            Ok(record) if id(&record).is_some_and(|id| latest[&id] != line) || record["$$deleted"] == true => {}
            Ok(record) => gather(&record, line, &mut blocks),
            Err(cause) => {
                blocks.push(Block { fault: Some(format!("it is not valid JSON: {cause}")), ..Block::at(line) })
            }
        }
    }
    Ok(blocks)
}

pub(crate) fn fault(cause: &serde_json::Error, file: &Place) -> crate::Error {
    let place = file.at_line(cause.line().max(1));
    if cause.to_string().starts_with("recursion") {
        return place.error(ErrorKind::PastLimit, "lists and objects are nested past the limit of 128");
    }
    place.error(ErrorKind::Syntax, format!("not valid JSON: {cause}"))
}

/// Records may be in a list, and that under a key such as `actors`.
fn gather(value: &Value, line: usize, blocks: &mut Vec<Block>) {
    let mut block = Block::at(line);
    match (value, [&value["system"], &value["data"]].into_iter().find(|figures| figures.is_object())) {
        (Value::Array(items), _) => return items.iter().for_each(|item| gather(item, line, blocks)),
        (_, Some(figures)) => actor(value, figures, &mut block),
        (Value::Object(keys), _) if keys.keys().any(|key| Field::named(key).is_some_and(Field::is_armour)) => {
            keys.iter().for_each(|(key, value)| plain_key(key, value, &mut block));
        }
        (Value::Object(keys), _) => {
            return keys.values().filter(|it| it.is_array()).for_each(|it| gather(it, line, blocks));
        }
        _ => return,
    }
    blocks.push(block);
}

fn text(value: &Value) -> String {
    match value {
        Value::String(text) => markup::inline(text),
        Value::Number(number) => words::whole(&number.to_string()).into(),
        Value::Array(items) => items.iter().map(text).collect::<Vec<_>>().join(", "),
        Value::Object(keys) => keys.values().map(text).collect::<Vec<_>>().join(" "),
        _ => String::new(),
    }
}

fn plain_key(key: &str, value: &Value, block: &mut Block) {
    match (Field::named(key), value) {
        (Some(Field::Abilities), Value::Object(scores)) => {
            scores.iter().for_each(|(key, score)| block.set_named(key, &text(score)))
        }
        (Some(Field::Special), Value::Array(notes)) if notes.iter().all(Value::is_object) => {
            notes.iter().for_each(|note| {
                block.add_note(&text(&note["name"]), &(text(&note["description"]) + &text(&note["desc"])))
            });
        }
        _ => block.set_named(key, &text(value)),
    }
}

/// A figure that is kept bare, or as an object's `value`.
fn figure(value: &Value) -> String {
    text(if value.is_object() { &value["value"] } else { value })
}

fn actor(actor: &Value, figures: &Value, block: &mut Block) {
    block.set(Field::Name, &text(&actor["name"]));
    if !figures["hp"].is_object() || figures["thac0"].is_null() {
        block.fault = Some("it is not an actor of Foundry's Old-School Essentials system".into());
        return;
    }
    // A world fills in only the direction that it plays, and leaves the other at its default.
    let [down, up] = [figure(&figures["ac"]), figure(&figures["aac"])];
    let ascends = !matches!(&*up, "" | "0" | "10") && matches!(&*down, "" | "0" | "9");
    let (field, armour) =
        if ascends || down.is_empty() { (Field::AscendingArmour, up) } else { (Field::DescendingArmour, down) };
    block.set(field, &armour);
    match (figure(&figures["thac0"]), text(&figures["thac0"]["bba"])) {
        (thac0, bonus) if matches!(&*thac0, "" | "19") && !bonus.is_empty() => block.set(Field::AttackBonus, &bonus),
        (thac0, _) => block.set(Field::Thac0, &thac0),
    }
    let (hp, details) = (&figures["hp"], &figures["details"]);
    let most = [&hp["max"], &hp["value"]].map(text).into_iter().find(|hp| !matches!(&**hp, "" | "0"));
    block
        .set(Field::HitDice, &format!("{} {}", text(&hp["hd"]), most.map_or(String::new(), |hp| format!("({hp} hp)"))));
    block.set(Field::Move, &movement(&figures["movement"], details));
    let save = |key: &str| figure(figures["saves"].get(key).unwrap_or(&figures["saves"][format!("{key}s")]));
    let saves = ["death", "wand", "paralysis", "breath", "spell"].map(save);
    if saves.iter().all(|save| !matches!(&**save, "" | "0")) {
        block.set(Field::Saves, &saves.join(" "));
    }
    block.set(Field::Morale, &text(&details["morale"]));
    block.set(Field::Description, &text(&details["biography"]));
    items(actor["items"].as_array().map_or(&[], Vec::as_slice), block);
}

fn movement(movement: &Value, details: &Value) -> String {
    let (base, other) = (text(&movement["base"]), text(&movement["value"]) + &text(&details["movement"]));
    let base = words::number(&base).map_or(String::new(), |feet| format!("{feet}' ({}')", feet / 3));
    // Either another rate, or a word for this one.
    if other.contains(|sign: char| sign.is_ascii_digit()) {
        format!("{base} / {other}")
    } else {
        format!("{base} {other}")
    }
}

/// Weapons of one colour are one routine.
fn items(items: &[Value], block: &mut Block) {
    let data = |item: &Value, key: &str| item.get("system").unwrap_or(&item["data"])[key].clone();
    let of_kind = |kind: &'static str| items.iter().filter(move |item| item["type"] == kind);
    for ability in of_kind("ability") {
        let roll = Some(text(&data(ability, "roll"))).filter(|roll| roll.contains('d'));
        let roll = roll.map_or(String::new(), |roll| format!(" ({roll})"));
        block.add_note(&text(&ability["name"]), &(text(&data(ability, "description")) + &roll));
    }
    let spells: Vec<_> = of_kind("spell").map(|spell| text(&spell["name"])).collect();
    if !spells.is_empty() {
        block.add_note("spells", &spells.join(", "));
    }
    let mut routines: Vec<(String, Vec<String>)> = Vec::new();
    for weapon in of_kind("weapon") {
        let name = re!(r"(?i)[,;/()\[\]]|\b(or|and)\b").replace_all(&text(&weapon["name"]), " ").into_owned();
        let (colour, save, about) =
            [data(weapon, "pattern"), data(weapon, "save"), data(weapon, "description")].each_ref().map(text).into();
        let rider = |ability: &&Value| !save.is_empty() && text(&data(ability, "save")) == save;
        let riders: String =
            of_kind("ability").filter(rider).take(1).map(|it| format!(" + {}", text(&it["name"]))).collect();
        let damage = Some(text(&data(weapon, "damage"))).filter(|damage| damage != "0").unwrap_or_default();
        let count = words::number(&text(&data(weapon, "counter")["max"])).unwrap_or(1).max(1);
        let range = match (
            data(weapon, "missile") == true && data(weapon, "melee") != true,
            text(&data(weapon, "range")["long"]),
        ) {
            (true, long) => format!("({long}' range)"),
            (false, _) => String::new(),
        };
        let bonus = words::number(&text(&data(weapon, "bonus"))).filter(|&bonus| bonus != 0);
        let bonus = bonus.map_or(String::new(), |bonus| format!("({bonus:+} attack bonus)"));
        let attack = format!("{count} x {name} {range} {bonus} ({damage}{riders})");
        match routines.iter_mut().find(|(own, _)| *own == colour) {
            Some((_, routine)) => routine.push(attack),
            None => routines.push((colour, vec![attack])),
        }
        if !about.is_empty() && damage.is_empty() {
            block.add_note(&name, &about);
        }
    }
    // Green is the system's first.
    routines.sort_by_key(|(colour, _)| colour != "green");
    let routines: Vec<_> = routines.iter().map(|(_, routine)| routine.join(", ")).collect();
    block.set(Field::Attacks, &if routines.is_empty() { "none".into() } else { routines.join(" or ") });
}
