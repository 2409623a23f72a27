//! A character of Foundry's Old-School Essentials system.

use beleaguer_blocks::foundry_ose::{armour_class, attack_bonus, saves};
use beleaguer_blocks::json::{integer, items, system, text};
use beleaguer_blocks::{re, words};
use beleaguer_input::Keys;
use beleaguer_state::setup::{Attribute, Rules, Save};
use serde_json::Value;

use super::gear::Arm;
use super::{Character, bonus};
use crate::piece::PieceKind;
use crate::table::blank;

pub fn read(actor: &Value) -> Character {
    let figures = system(actor);
    let mut character = Character::new(actor, Rules::Bx);
    character.set_class(&text(&figures["details"]["class"]), integer(&figures["details"]["level"]));
    character.set_scores(|score| integer(&figures["scores"][score]));
    character.set_hit_points(integer(&figures["hp"]["max"]));
    character.set_figure("attack_bonus", attack_bonus(figures));
    if let Some(all) = saves(figures) {
        let mut keys = Keys::default();
        Save::ALL.iter().zip(all).for_each(|(save, figure)| _ = keys.put(save.name(), figure));
        character.set_figure("saves", keys);
    }
    for (key, test) in [("melee", "melee"), ("missile", "missile")] {
        if let Some(points) = integer(&figures["thac0"]["mod"][key]).filter(|&points| points != 0) {
            character.add_talent(&format!("{key} bonus"), Some(test), &bonus("to_hit", points));
        }
    }
    read_armour(actor, &mut character);
    character.arms.extend(items(actor, "weapon").map(arm));
    read_spells(actor, &mut character);
    for item in items(actor, "item") {
        character.add_thing(&text(&item["name"]), integer(&system(item)["quantity"]).unwrap_or(1), false);
    }
    read_abilities(actor, &mut character);
    character
}

/// The system works armour class out from what is worn, and an export does not keep the sum.
fn read_armour(actor: &Value, character: &mut Character) {
    let figures = system(actor);
    let worn = Vec::from_iter(items(actor, "armor").filter(|it| system(it)["equipped"] == true));
    let (shields, suits): (Vec<&Value>, Vec<_>) = worn.iter().partition(|it| system(it)["type"] == "shield");
    let dex = integer(&figures["scores"][Attribute::Dex.name()]).filter(|score| (1..=30).contains(score));
    let dex = dex.map_or(0, |score| i32::from(blank(Rules::Bx).rule_set().modifier(score as u8)));
    let either = |key: &dyn Fn(&str) -> Option<i32>| {
        ["ac", "aac"].into_iter().filter_map(key).find(|it| !matches!(it, 0 | 9 | 10))
    };
    let shield = shields.first().map_or(0, |it| either(&|way| integer(&system(it)[way])).unwrap_or(1));
    let extra = either(&|way| integer(&figures[way]["mod"])).unwrap_or(0);
    let suit = suits.first().and_then(|suit| armour_class(system(suit))).unwrap_or(10);
    let is_kept =
        worn.is_empty() && integer(&figures["aac"]).is_some_and(|it| it > 0) && items(actor, "armor").count() == 0;
    let kept = armour_class(figures).filter(|&aac| is_kept && aac != 10);
    character.set_figure("aac", kept.unwrap_or(suit + dex + shield + extra));
    character.has_shield = !shields.is_empty();
    for piece in items(actor, "armor") {
        let reading = if worn.contains(&piece) { "in its armour class" } else { "not worn" };
        character.table.account(text(&piece["name"]), PieceKind::Figure, reading);
    }

    // How a load slows it is a setting of the world, so its armour stands for that.
    let base = integer(&figures["movement"]["base"]).unwrap_or(120);
    let is_worked_out = figures["config"]["movementAuto"] == true;
    let quarters = match suits.first().map(|suit| text(&system(suit)["type"])).as_deref() {
        Some("heavy") if is_worked_out => 2,
        Some("light") if is_worked_out => 3,
        _ => 4,
    };
    character.set_figure("speed", base * quarters / 12);
    if is_worked_out {
        character.table.guess("speed");
    }
}

fn arm(weapon: &Value) -> Arm {
    let figures = system(weapon);
    let bands = ["short", "medium", "long"].map(|band| integer(&figures["range"][band]).unwrap_or(0));
    Arm {
        name: text(&weapon["name"]),
        damage: words::take_dice(&text(&figures["damage"])).map(|(dice, _)| dice),
        plus: integer(&figures["bonus"]).unwrap_or(0),
        is_in_hand: figures["equipped"] == true,
        is_missile: figures["missile"] == true && figures["melee"] != true,
        range: (bands[0] > 0 && bands.is_sorted()).then(|| format!("{bands:?}")),
        number: integer(&figures["quantity"]).unwrap_or(1),
        ..Arm::default()
    }
}

fn read_spells(actor: &Value, character: &mut Character) {
    let prepared =
        |spell: &Value| ["memorized", "cast"].into_iter().filter_map(|key| integer(&system(spell)[key])).max();
    for spell in items(actor, "spell") {
        match prepared(spell).unwrap_or(0) {
            ..=0 => character.table.account(text(&spell["name"]), PieceKind::Prose, "not memorised"),
            uses => character.add_spell(&text(&spell["name"]), uses, false),
        }
    }
    if character.spells.is_empty() && items(actor, "spell").next().is_some() {
        character.table.doubts.push("it has no spell memorised that can be played, so it casts none".into());
    }
}

fn read_abilities(actor: &Value, character: &mut Character) {
    for name in items(actor, "ability").map(|ability| text(&ability["name"])) {
        let of_its_class = re!(
            r"(?i)back.?stab|turn(ing)?( the)? undead|infravision|(arcane|divine) magic|missile attack bonus|defensive bonus|combat"
        );
        let of_exploring = re!(
            r"(?i)climb|trap|hear|listen|hid(e|ing)|silent|lock|pocket|languag|read|scroll|secret|door|detect|research|stronghold|track|deity|magic items"
        );
        if of_its_class.is_match(&name) {
            character.table.account(name, PieceKind::Ability, "as its class has it");
        } else if of_exploring.is_match(&name) {
            character.table.account(name, PieceKind::Prose, "");
        } else {
            character.table.give_up(&name);
        }
    }
}
