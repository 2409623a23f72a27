//! Actors of Foundry's Old-School Essentials system: a monster as a stat block, and the figures that characters share.

use serde_json::Value;

use crate::block::{Block, Field, Game, Standing};
use crate::json::{figure, integer, items, system, text};
use crate::words::BOTH_WAYS;

pub(crate) fn read(actor: &Value, block: &mut Block) {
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

/// The ascending armour class. A world fills in only the direction that it plays, and leaves the other at its default.
pub fn armour_class(figures: &Value) -> Option<i32> {
    match [integer(&figures["ac"]), integer(&figures["aac"])] {
        [None, up] => up,
        [Some(0 | 9), Some(up)] if !matches!(up, 0 | 10) => Some(up),
        [Some(down), _] => Some(BOTH_WAYS - down),
    }
}

/// From THAC0, unless that was left at its default.
pub fn attack_bonus(figures: &Value) -> i32 {
    let thac0 = integer(&figures["thac0"]).filter(|&thac0| thac0 != BOTH_WAYS);
    thac0.map(|thac0| BOTH_WAYS - thac0).or(integer(&figures["thac0"]["bba"])).unwrap_or(0)
}

/// All five saves, if they have been filled in.
pub fn saves(figures: &Value) -> Option<[i32; 5]> {
    let save = |key: &str| integer(&figures["saves"][key]).or(integer(&figures["saves"][format!("{key}s")]));
    let all = ["death", "wand", "paralysis", "breath", "spell"].map(|key| save(key).unwrap_or(0));
    (!all.contains(&0)).then_some(all)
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
