//! A character from the Shadowdarklings generator.

use beleaguer_blocks::json::{integer, list, text};
use beleaguer_blocks::re;
use beleaguer_input::Keys;
use beleaguer_rules::library::Section;
use beleaguer_state::Dice;
use beleaguer_state::setup::Rules;
use serde_json::Value;

use super::gear::Arm;
use super::{Character, UNSEEN, bonus};
use crate::piece::PieceKind;
use crate::table::bundled_name;

pub fn read(record: &Value) -> Character {
    let bonuses = list(&record["bonuses"]);
    let mut character = Character::new(record, Rules::Shadowdark);
    character.set_class(&text(&record["class"]), integer(&record["level"]));
    character.set_ancestry(&text(&record["ancestry"]), bonuses.iter().any(|it| it["name"] == "FarSight"));
    character.set_scores(|score| integer(&record["stats"][score.to_uppercase()]));
    character.set_hit_points(integer(&record["maxHitPoints"]));
    match integer(&record["armorClass"]) {
        Some(aac) => character.set_figure("aac", aac),
        None => character.table.guess("aac"),
    }
    list(&record["gear"]).iter().for_each(|thing| read_gear(thing, false, &mut character));
    list(&record["magicItems"]).iter().for_each(|thing| read_gear(thing, true, &mut character));
    bonuses.iter().for_each(|it| read_bonus(it, &mut character));
    let known = text(&record["spellsKnown"]);
    let turning = (character.class == "cleric" && record["class"] == "Priest").then_some("Turn Undead");
    for spell in known.split(',').map(str::trim).filter(|it| !matches!(*it, "" | "None")).chain(turning) {
        let is_favoured = bonuses.iter().any(|it| it["name"] == "AdvOnCastOneSpell" && it["bonusName"] == spell);
        character.add_spell(spell, 1, is_favoured);
    }
    character
}

fn read_gear(thing: &Value, is_magic: bool, character: &mut Character) {
    let name = text(&thing["name"]);
    let number = integer(&thing["quantity"]).unwrap_or(1);
    let kind = ["type", "itemType", "magicItemType"].map(|key| text(&thing[key])).concat().to_lowercase();
    if kind.contains("weapon") {
        // A magic weapon has a name of its own, and another key says what it is.
        let mut texts = thing.as_object().into_iter().flat_map(|keys| keys.values()).map(text);
        let base = texts.find(|it| bundled_name(Section::Weapon, it, Rules::Shadowdark).is_some()).unwrap_or_default();
        character.arms.push(Arm {
            name,
            base: base.to_lowercase(),
            plus: integer(&thing["bonus"]).unwrap_or(0),
            number,
            ..Arm::default()
        });
    } else if kind.contains("armor") {
        character.has_shield |= name.to_lowercase().contains("shield");
        character.table.account(name, PieceKind::Figure, "in its armour class");
    } else {
        return character.add_thing(&name, number, is_magic);
    }
    let powers = ["benefits", "curses"].map(|key| text(&thing[key]));
    powers.iter().filter(|it| !it.is_empty()).for_each(|power| character.table.give_up(power));
}

fn read_bonus(it: &Value, character: &mut Character) {
    let [name, effect, to] = ["name", "bonusName", "bonusTo"].map(|key| text(&it[key]));
    let is = |word: &str| name == word || effect == word;
    let printed = format!("{name} {to}");
    let lower = to.to_lowercase();
    let test = match (lower.contains("melee"), lower.contains("ranged")) {
        (true, false) => Some("melee"),
        (false, true) => Some("missile"),
        _ => None,
    };
    if is("WeaponMastery") {
        character.table.account(printed, PieceKind::Ability, "mastery of that weapon");
        character.masteries.push(lower);
    } else if is("Plus1ToCastingSpells") {
        character.add_talent(&printed, None, &bonus("casting", 1));
    } else if is("Plus1ToHit") || is("FarSight") {
        character.add_talent(&printed, test, &bonus("to_hit", 1));
    } else if is("Plus1ToHitAndDamage") {
        character.add_talent(&printed, test, Keys::default().put("to_hit", 1).put("damage", 1));
    } else if is("BackstabIncrease") {
        character.add_talent(&printed, Some(UNSEEN), &bonus("extra_dice", 1));
    } else if is("AdvOnInitiative") {
        character.add_talent(&printed, None, &bonus("initiative", 1));
    } else if is("SetWeaponTypeDamage") {
        let arms = character.arms.iter_mut().filter(|arm| lower.starts_with(&arm.name.to_lowercase()));
        arms.for_each(|arm| arm.damage = Some(Dice::new(1, 12, 0)));
        character.table.account(printed, PieceKind::Ability, "1d12 with that weapon");
    } else if is("StatBonus") || re!(r"ArmorMastery|Spell").is_match(&name) {
        character.table.account(printed, PieceKind::Figure, "in its other figures");
    } else if re!(r"Language|Grit|MagicItem|RandomWand").is_match(&name) {
        character.table.account(printed, PieceKind::Prose, "");
    } else {
        character.table.give_up(&printed);
    }
}
