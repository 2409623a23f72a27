//! An NPC of Foundry's Shadowdark system, as a stat block.

use beleaguer_state::setup::Attribute;
use serde_json::Value;

use crate::block::{Block, Field, Game, Standing};
use crate::json::{figure, integer, items, list, system, text};

pub fn read(actor: &Value, block: &mut Block) {
    let figures = system(actor);
    let hp = &figures["attributes"]["hp"];
    block.game = Some(Game::Shadowdark);
    block.set(Field::AscendingArmour, "AC", &figure(&figures["attributes"]["ac"]));
    let most = [&hp["max"], &hp["value"]].into_iter().filter_map(integer).find(|&hp| hp > 0);
    block.set(Field::HitPoints, "HP", &most.map_or(String::new(), |hp| hp.to_string()));
    let notes = text(&figures["notes"]);
    block.set(Field::Attacks, "ATK", &routines(actor, &notes.to_lowercase()));
    let manner = Some(text(&figures["moveNote"])).filter(|it| !it.is_empty()).map(|it| format!("({it})"));
    block.set(Field::Move, "MV", &format!("{} {}", distance(&figures["move"]), manner.unwrap_or_default()));
    let modifier = |score: &Attribute| integer(&figures["abilities"][score.name()]["mod"]).unwrap_or(0);
    let modifiers = Vec::from_iter(Attribute::ALL.iter().map(|score| format!("{:+}", modifier(score))));
    block.set(Field::Scores, "modifiers", &modifiers.join(" "));
    block.set(Field::Level, "LV", &figure(&figures["level"]));
    read_abilities(actor, block);
    // The notes hold the block as it was printed, and the sheet any changes to it.
    block.add_note("", &notes, Standing::Aside);
}

/// `doubleNear`, in words.
fn distance(value: &Value) -> String {
    text(value).to_lowercase().replace("enear", "e near")
}

/// Only the printed block says which attacks are made together.
fn routines(actor: &Value, notes: &str) -> String {
    let printed = notes.split_once("atk").map_or("", |(_, rest)| rest.split("mv").next().unwrap_or(rest));
    let weapons = items(actor, "NPC Attack").chain(items(actor, "NPC Special Attack"));
    let mut attacks = Vec::from_iter(weapons.map(|it| (text(&it["name"]).to_lowercase(), attack(it))));
    if items(actor, "NPC Spell").next().is_some() {
        let figures = system(actor);
        let casting = |old: &str, new: &str| integer(&figures[old]).or(integer(&figures["spellcasting"][new]));
        let count = casting("spellcastingAttackNum", "attacks").unwrap_or(1).max(1);
        attacks
            .push(("spell".into(), format!("{count} spell {:+}", casting("spellcastingBonus", "bonus").unwrap_or(0))));
    }
    attacks.sort_by_key(|(name, _)| printed.find(name).unwrap_or(usize::MAX));
    let mut routines = String::new();
    for (name, attack) in &attacks {
        let is_joined = printed.find(name).is_some_and(|at| re!(r"\band [\d ]*$").is_match(&printed[..at]));
        routines += if routines.is_empty() {
            ""
        } else if is_joined {
            " and "
        } else {
            " or "
        };
        routines += attack;
    }
    if routines.is_empty() { "none".into() } else { routines }
}

fn attack(item: &Value) -> String {
    let figures = system(item);
    let name = re!(r"(?i)[,;/()\[\]]|\b(or|and)\b").replace_all(&text(&item["name"]), " ").into_owned();
    let count = Some(text(&figures["attack"]["num"])).filter(|count| !count.is_empty());
    let mut attack = format!("{} {name}", count.unwrap_or("1".into()));
    let damage = &figures["damage"];
    let mut harm = text(&damage["value"]);
    if harm.is_empty() && text(&damage["special"]).is_empty() {
        return attack;
    }
    let ranges = Vec::from_iter(list(&figures["ranges"]).iter().map(distance)).join("/");
    if !matches!(&*ranges, "" | "close") {
        attack += &format!(" ({ranges})");
    }
    if harm.starts_with('d') {
        harm.insert_str(0, &integer(&damage["numDice"]).unwrap_or(1).to_string());
    }
    let plus = integer(&figures["bonuses"]["damageBonus"]).or(integer(&damage["bonus"])).filter(|&plus| plus != 0);
    harm += &plus.map_or(String::new(), |plus| format!("{plus:+}"));
    harm += &Some(text(&damage["special"])).filter(|it| !it.is_empty()).map_or(String::new(), |it| format!(" + {it}"));
    let bonus = integer(&figures["bonuses"]["attackBonus"]).or(integer(&figures["attack"]["bonus"]));
    format!("{attack} {:+} ({harm})", bonus.unwrap_or(0))
}

fn read_abilities(actor: &Value, block: &mut Block) {
    let kinds = ["NPC Feature", "NPC Special Attack", "NPC Attack"];
    for item in kinds.into_iter().flat_map(|kind| items(actor, kind)) {
        let (name, about) = (text(&item["name"]), text(&system(item)["description"]));
        // An attack's description repeats the feature that rides on it.
        let is_repeat = block.notes.iter().any(|note| !note.text.is_empty() && about.contains(&note.text));
        if !is_repeat && (!about.is_empty() || item["type"] == "NPC Feature") {
            block.add_note(&name, &about, Standing::Rule);
        }
    }
    for spell in items(actor, "NPC Spell") {
        let figures = system(spell);
        let duration = &figures["duration"];
        let lasts = match text(&duration["type"]).as_str() {
            "focus" => "Focus. ".into(),
            "rounds" => format!("Lasts {} rounds. ", text(&duration["value"])),
            _ => String::new(),
        };
        let (dc, range) = (integer(&figures["dc"]).unwrap_or(11), distance(&figures["range"]));
        let about = format!("DC {dc}. {range}. {lasts}{}", text(&figures["description"]));
        block.add_note(&format!("{} (spell)", text(&spell["name"])), &about, Standing::Rule);
    }
}
