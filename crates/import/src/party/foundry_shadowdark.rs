//! A player of Foundry's Shadowdark system. An export has the bare figures, and the effects that change them.

use beleaguer_blocks::json::{integer, items, list, system, text};
use beleaguer_blocks::{re, words};
use beleaguer_input::names;
use beleaguer_state::setup::Rules;
use serde_json::Value;

use super::gear::Arm;
use super::{Character, UNSEEN, bonus, modifier};
use crate::piece::PieceKind;

/// An actor names its class and ancestry by their ids in the system's compendium.
#[rustfmt::skip]
const IDS: &[(&str, &str)] = &[
    ("hO7KrvqDRH6kvftJ", "fighter"), ("oZWzXx1WRLg286zD", "priest"), ("C6wkCa2w5dlgSq7f", "thief"), ("035nuVkU9q2wtMPs", "wizard"),
    ("112M28Tvi2ju06BE", "bard"), ("SIEizdu3Jv9DHY1m", "ranger"), ("KGnBAFiTiLHZJUND", "witch"), ("xdjod5gPhNPIkLth", "seer"),
    ("7tlVtlk1zbMQz8qF", "ras-godai"), ("80h0XXptGDZvGAIZ", "dwarf"), ("mpqXJtii4nj4ukKk", "elf"), ("QG1lAZeLfBtXR6zh", "goblin"),
    ("0lJ8Pj0UPsbSSUTm", "half-orc"), ("rglUPGtBSAAG3dhK", "halfling"), ("w3gbUH2DOBxfZPHO", "human"), ("855WNm4l1T7S8akj", "kobold"),
];

/// What one effect adds to one figure.
struct Change {
    /// In lower case, without `system.`.
    key: String,
    value: String,
}

pub fn read(actor: &Value) -> Character {
    let figures = system(actor);
    let mut character = Character::new(actor, Rules::Shadowdark);
    let in_force = list(&actor["items"]).iter().filter(|item| item["type"] != "Weapon" && is_in_force(item));
    let all = Vec::from_iter(in_force.flat_map(changes));
    let sum =
        |keys: &[&str]| all.iter().filter(|it| keys.contains(&it.key.as_str())).filter_map(Change::points).sum::<i32>();
    let has_talent = |start: &str| items(actor, "Talent").any(|it| text(&it["name"]).starts_with(start));

    character.set_class(&class(actor), integer(&figures["level"]));
    character.set_ancestry(&named(actor, "ancestry", "Ancestry"), has_talent("Farsight"));
    let score = |name: &str| {
        let own = &figures["abilities"][name];
        let raised = sum(&["value", "base", "bonus"]
            .map(|part| format!("abilities.{name}.{part}"))
            .each_ref()
            .map(String::as_str));
        Some(integer(&own["base"]).or(integer(own))? + raised)
    };
    character.set_scores(score);
    let hp = &figures["attributes"]["hp"];
    let from_base = integer(&hp["base"]).filter(|&base| base > 0).map(|base| base + sum(&["attributes.hp.bonus"]));
    character.set_hit_points(from_base.or(integer(&hp["max"]).map(|most| most + sum(&["attributes.hp.max"]))));
    let extra = sum(&["bonuses.acbonus", "attributes.ac.value"]);
    read_armour(actor, &all, extra, modifier(score("dex").unwrap_or(10)), &mut character);

    character.arms.extend(items(actor, "Weapon").filter(|it| system(it)["stashed"] != true).map(arm));
    for spell in items(actor, "Spell").map(|spell| text(&spell["name"])) {
        let is_favoured = all.iter().any(|it| it.key.contains("advantage") && names::same(it.subject(), &spell));
        character.add_spell(&spell, 1, is_favoured);
    }
    for kind in ["Basic", "Potion", "Scroll", "Wand"] {
        for thing in items(actor, kind).filter(|it| system(it)["stashed"] != true) {
            let is_magic = kind != "Basic" || system(thing)["magicItem"] == true;
            character.add_thing(&text(&thing["name"]), integer(&system(thing)["quantity"]).unwrap_or(1), is_magic);
        }
    }
    for kind in ["Talent", "Boon", "Effect", "Class Ability"] {
        items(actor, kind).for_each(|talent| read_talent(talent, &mut character));
    }
    if figures["luck"] == true || figures["luck"]["available"] == true {
        character.set_figure("traits", r#"["luck"]"#);
    }
    character
}

/// A class from another compendium has an id that is not known, but shows in what the actor can do.
fn class(actor: &Value) -> String {
    let has = |pattern: &regex::Regex| list(&actor["items"]).iter().any(|item| pattern.is_match(&text(&item["name"])));
    match named(actor, "class", "Class") {
        name if !name.is_empty() => name,
        _ if has(re!(r"^(Turn Undead|Cure Wounds)")) => "seemingly priest".into(),
        _ if has(re!(r"^Backstab")) => "seemingly thief".into(),
        _ if items(actor, "Spell").next().is_some() => "seemingly wizard".into(),
        name => name,
    }
}

fn named(actor: &Value, key: &str, kind: &str) -> String {
    let given = text(&system(actor)[key]);
    let listed = IDS.iter().find(|(id, _)| given.ends_with(id)).map(|&(_, name)| name.to_owned());
    let carried = items(actor, kind).next().map(|item| text(&item["name"]));
    listed.or(carried).unwrap_or(if given.contains('.') { String::new() } else { given })
}

fn is_in_force(item: &Value) -> bool {
    system(item)["stashed"] != true && (item["type"] != "Armor" || system(item)["equipped"] == true)
}

fn changes(item: &Value) -> Vec<Change> {
    let effects = list(&item["effects"]).iter().filter(|effect| effect["disabled"] != true);
    let all = effects.flat_map(|effect| list(&effect["changes"]).iter().chain(list(&effect["system"]["changes"])));
    let change = |it: &Value| Change {
        key: text(&it["key"]).to_lowercase().replacen("system.", "", 1),
        value: it["value"].as_str().map_or_else(|| text(&it["value"]), String::from),
    };
    all.map(change).collect()
}

impl Change {
    fn points(&self) -> Option<i32> {
        words::number(&self.value)
    }

    /// The weapon, armour or spell that it is for: the value in older versions, and the key's end in newer.
    fn subject(&self) -> &str {
        if self.key.starts_with("bonuses.") { &self.value } else { self.key.rsplit('.').next().unwrap_or_default() }
    }
}

fn read_armour(actor: &Value, all: &[Change], extra: i32, dex: i32, character: &mut Character) {
    let (mut suit, mut added) = (10 + dex, extra);
    for piece in items(actor, "Armor") {
        let (name, ac) = (text(&piece["name"]), &system(piece)["ac"]);
        let reading = if is_in_force(piece) { "in its armour class" } else { "not worn" };
        character.table.account(&name, PieceKind::Figure, reading);
        if !is_in_force(piece) {
            continue;
        }
        match integer(&ac["base"]).filter(|&base| base > 0) {
            Some(base) => suit = base + if ac["attribute"] == "dex" { dex } else { 0 },
            None => character.has_shield = true,
        }
        let is_this =
            |it: &&Change| [&name, &text(&system(piece)["baseArmor"])].iter().any(|own| names::same(it.subject(), own));
        let masteries =
            all.iter().filter(|it| re!(r"armormastery|^attributes\.ac\.").is_match(&it.key)).filter(is_this);
        added += integer(&ac["modifier"]).unwrap_or(0) + masteries.count() as i32;
    }
    let kept =
        integer(&system(actor)["attributes"]["ac"]).filter(|&aac| aac > 10 && items(actor, "Armor").count() == 0);
    character.set_figure("aac", kept.unwrap_or(suit + added));
}

fn arm(weapon: &Value) -> Arm {
    let figures = system(weapon);
    let mut dice = ["oneHanded", "twoHanded"].into_iter().map(|hands| text(&figures["damage"][hands]));
    let aids_aim = |it: &&Change| re!(r"attackbonus|\.bonus\.").is_match(&it.key);
    let by_effects = changes(weapon).iter().filter(aids_aim).filter_map(Change::points).max();
    Arm {
        name: text(&weapon["name"]),
        base: text(&figures["baseWeapon"]).replace('-', " "),
        damage: dice.find_map(|text| words::take_dice(&text)).map(|(dice, _)| dice),
        plus: by_effects.or(integer(&figures["bonuses"]["attackBonus"])).unwrap_or(0),
        is_in_hand: figures["equipped"] == true,
        is_missile: figures["type"] == "ranged",
        range: (figures["range"] == "near").then(|| r#""near""#.into()),
        number: integer(&figures["quantity"]).unwrap_or(1),
    }
}

fn read_talent(talent: &Value, character: &mut Character) {
    let name = text(&talent["name"]);
    if re!(r"^(Mighty|Stout|Stealthy|Keen Senses|Ambitious|Backstab$|Turn Undead|Spellcasting( \(|$))").is_match(&name)
    {
        return character.table.account(name, PieceKind::Ability, "as its ancestry or class has it");
    }
    let is_idle = re!(r"(?i)thievery|hauler|grit|learn|languag|deity|magic item|wayfinder").is_match(&name);
    let all = changes(talent);
    if is_idle {
        character.table.account(name, PieceKind::Prose, "");
    } else if all.is_empty() || all.iter().filter(|change| !apply(&name, change, character)).count() > 0 {
        character.table.give_up(&name);
    }
}

/// Says whether it is played.
fn apply(talent: &str, change: &Change, character: &mut Character) -> bool {
    let key = change.key.as_str();
    let test = if key.contains("melee") { Some("melee") } else { key.contains("range").then_some("missile") };
    let is_mastery = key.contains("weaponmastery") || key.starts_with("roll.") && change.value.contains("level");
    let is_for_all = key.starts_with("bonuses.") || key.ends_with(".all");
    match change.points() {
        _ if is_mastery => {
            character.masteries.push(change.subject().into());
            character.table.account(talent, PieceKind::Ability, "mastery of that weapon");
        }
        _ if key.contains("initiative") || change.value == "initiative" => {
            character.add_talent(talent, None, &bonus("initiative", 1));
        }
        _ if re!(r"^abilities|^attributes|acbonus$|armormastery|bonuses\.advantage|spell\.advantage").is_match(key) => {
            character.table.account(talent, PieceKind::Figure, "in its other figures");
        }
        Some(points) if key.contains("backstab") => {
            character.add_talent(talent, Some(UNSEEN), &bonus("extra_dice", points))
        }
        Some(points) if key.contains("spell") => character.add_talent(talent, None, &bonus("casting", points)),
        Some(points) if is_for_all && key.contains("damage") => {
            character.add_talent(talent, test, &bonus("damage", points))
        }
        Some(points) if is_for_all && re!(r"attackbonus|\.bonus\.").is_match(key) => {
            character.add_talent(talent, test, &bonus("to_hit", points));
        }
        _ => return false,
    }
    true
}
