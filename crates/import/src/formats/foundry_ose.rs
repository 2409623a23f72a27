//! A monster of Foundry's Old-School Essentials system, as a stat block.

use serde_json::Value;

use super::json::{figure, integer, items, system, text};
use crate::block::{Block, Field, Game, Standing};
use crate::party::ose::{armour_class, attack_bonus, saves};

pub fn read(actor: &Value, block: &mut Block) {
    let figures = system(actor);
    let (hp, details) = (&figures["hp"], &figures["details"]);
    block.game = Some(Game::Classic);
    block.set(
        Field::AscendingArmour,
        "AAC",
        &armour_class(figures).map_or(figure(&figures["ac"]), |it| it.to_string()),
    );
    block.set(Field::AttackBonus, "attack bonus", &format!("{:+}", attack_bonus(figures)));
    let most = [&hp["max"], &hp["value"]].into_iter().filter_map(integer).find(|&hp| hp > 0);
    let most = most.map_or(String::new(), |hp| format!("({hp} hp)"));
    block.set(Field::HitDice, "HD", &format!("{} {most}", text(&hp["hd"])));
    block.set(Field::Move, "MV", &movement(&figures["movement"], details));
    block.set(Field::Saves, "SV", &saves(figures).map_or(String::new(), |all| all.map(|it| it.to_string()).join(" ")));
    block.set(Field::Morale, "ML", &morale(details));
    read_weapons(actor, block);
    for ability in items(actor, "ability") {
        block.add_note(&text(&ability["name"]), &text(&system(ability)["description"]), Standing::Rule);
    }
    let spells = Vec::from_iter(items(actor, "spell").map(|spell| text(&spell["name"])));
    if !spells.is_empty() {
        block.add_note("spells", &spells.join(", "), Standing::Rule);
    }
    // It often repeats the abilities, as the book prints them.
    let standing = if items(actor, "ability").next().is_some() { Standing::Aside } else { Standing::Prose };
    block.add_note("", &text(&details["biography"]), standing);
}

/// The sheet holds one figure, and the book's table in the biography may have a second.
fn morale(details: &Value) -> String {
    let (own, biography) = (text(&details["morale"]), text(&details["biography"]));
    let printed = re!(r"Morale\W+((\d+) \([^)]*\))").captures(&biography).filter(|found| found[2] == own);
    printed.map_or(own, |found| found[1].into())
}

fn movement(movement: &Value, details: &Value) -> String {
    let base = integer(&movement["base"]).map_or(String::new(), |feet| format!("{feet}' ({}')", feet / 3));
    let other = text(&movement["value"]) + &text(&details["movement"]);
    // Either another rate, or a word for this one.
    let glue = if other.contains(|sign: char| sign.is_ascii_digit()) { " / " } else { " " };
    format!("{base}{glue}{other}")
}

/// Weapons of one colour are one routine.
fn read_weapons(actor: &Value, block: &mut Block) {
    let mut routines: Vec<(String, Vec<String>)> = Vec::new();
    for weapon in items(actor, "weapon") {
        let colour = text(&system(weapon)["pattern"]);
        let attack = attack(weapon, block);
        match routines.iter_mut().find(|(own, _)| *own == colour) {
            Some((_, routine)) => routine.push(attack),
            None => routines.push((colour, vec![attack])),
        }
    }
    // Green is the system's first.
    routines.sort_by_key(|(colour, _)| colour != "green");
    let routines = Vec::from_iter(routines.iter().map(|(_, routine)| routine.join(", ")));
    block.set(Field::Attacks, "Att", &if routines.is_empty() { "none".into() } else { routines.join(" or ") });
}

fn attack(weapon: &Value, block: &mut Block) -> String {
    let figures = system(weapon);
    let name = re!(r"(?i)[,;/()\[\]]|\b(or|and)\b").replace_all(&text(&weapon["name"]), " ").into_owned();
    let mut harm = Some(text(&figures["damage"])).filter(|damage| damage != "0").unwrap_or_default();
    // The description is often the book's bracket, as `1d3 + poison`.
    let about = text(&figures["description"]);
    match re!(r"^\d+(?:d\d+)?(?:\s*[+-]\s*\d+\b)?\s*(\+[^.]*)?(?:or by weapon[^.]*)?\.?$").captures(&about) {
        Some(bracket) => harm += bracket.get(1).map_or("", |riders| riders.as_str()),
        None if about.is_empty() => {}
        None => block.add_note(&name, &about, if harm.is_empty() { Standing::Rule } else { Standing::Prose }),
    }
    let mut attack = format!("{} x {name}", integer(&figures["counter"]["max"]).unwrap_or(1).max(1));
    if figures["missile"] == true && figures["melee"] != true {
        attack += &format!(" ({}' range)", text(&figures["range"]["long"]));
    }
    if let Some(bonus) = integer(&figures["bonus"]).filter(|&bonus| bonus != 0) {
        attack += &format!(" ({bonus:+} attack bonus)");
    }
    format!("{attack} ({harm})")
}
