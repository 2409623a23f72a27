//! Characters from Foundry and Shadowdarklings. The samples are made up, in those programs' layouts.

use beleaguer_import::{Import, PieceKind};
use beleaguer_state::setup::{Creature, Rules, Weapon};

use crate::{creature, figures, import};

const CLERIC: &str = include_str!("ose-character.json");
const FIGHTER: &str = include_str!("shadowdark-player.json");
const WIZARD: &str = include_str!("shadowdarklings.json");

fn names(weapons: &[Weapon]) -> Vec<&str> {
    weapons.iter().map(|weapon| weapon.name.as_str()).collect()
}

fn powers(creature: &Creature) -> Vec<&str> {
    creature.powers.iter().map(|power| power.name.as_str()).collect()
}

#[test]
fn an_old_school_character_has_its_gear_and_memorised_spells() {
    let it = creature(CLERIC);
    // Chain 14, a shield and DEX 13.
    assert_eq!(figures(&it), "brother aldo: AAC 16, +0, 17 hp, 20 ft, 1d6+1");
    assert_eq!((names(&it.spare), names(&it.missiles)), (vec!["staff"], vec!["sling", "holy water"]));
    let uses = |name| it.powers.iter().find(|power| power.name == name).map(|power| power.uses);
    assert_eq!(["cure light wounds", "hold person", "light"].map(uses), [Some(2), Some(1), None]);
    assert!(powers(&it).iter().any(|name| name.contains("healing")), "{:?}", powers(&it));
    assert_eq!(it.ignored, ["ring of whistling"]);
}

#[test]
fn a_shadowdark_player_has_its_effects_in_either_version() {
    let older = FIGHTER
        .replace("system.roll.melee.bonus.longsword", "system.bonuses.weaponMastery")
        .replace("1+floor(@level.value/2)", "longsword")
        .replace("system.abilities.str.value", "system.abilities.str.bonus")
        .replace(r#""str": { "value": 14 }"#, r#""str": { "base": 14, "bonus": 0 }"#);
    for actor in [FIGHTER, &older] {
        let read = import(actor);
        let (it, toml) = (&read.creatures()[0], read.to_toml());
        assert_eq!((it.rules, it.creature.aac, it.creature.hp.mean()), (Rules::Shadowdark, 16, 24.0));
        assert!(toml.contains("\nstr = 16\n") && toml.contains(r#"ancestry = "half-orc""#), "{toml}");
        assert_eq!((it.creature.attacks[0].training, it.creature.missiles[0].training), (3, 0));
        assert!(it.creature.spare.is_empty() && it.creature.ignored.is_empty(), "{toml}");
    }
}

#[test]
fn a_shadowdarkling_has_its_spells_and_talents() {
    let read = import(WIZARD);
    let it = &read.creatures()[0].creature;
    assert_eq!((it.aac, it.hp.mean(), it.level.dice), (12, 8.0, 3));
    assert!(["burning hands", "magic missile", "sleep", "web"].iter().all(|spell| powers(it).contains(spell)));
    assert!(read.to_toml().contains(r#"{ like = "sleep", advantage = true }"#));
    assert_eq!(read.to_toml().matches("bonus = { casting = 1 }").count(), 1);
    assert_eq!(it.ignored, ["hesk's hiccup"]);
}

#[test]
fn a_class_that_the_books_lack_is_named() {
    let read = import(&CLERIC.replace("Cleric", "Druid"));
    assert!(read.notes()[0].contains("its class, Druid, is not in the book, so it is played as a cleric"));
}

#[test]
fn every_thing_that_is_carried_is_accounted_for() {
    let pieces = import(CLERIC).creatures()[0].pieces.clone();
    let kind = |text| pieces.iter().find(|piece| piece.text == text).map(|piece| piece.kind);
    assert_eq!(
        ["Leather", "Hold Person", "Rope (50')", "Ring of Whistling"].map(|text| kind(text).unwrap()),
        [PieceKind::Figure, PieceKind::Ability, PieceKind::Prose, PieceKind::NotUnderstood]
    );
}

#[test]
fn an_item_of_a_kind_that_is_not_known_is_not_lost() {
    assert_eq!(creature(&FIGHTER.replace(r#""type": "Basic""#, r#""type": "Gadget""#)).ignored, ["torch"]);
}

#[test]
fn no_figure_of_a_sheet_can_cause_a_panic() {
    let figure = regex::Regex::new(r": \d+").unwrap();
    for sheet in [CLERIC, FIGHTER, WIZARD] {
        for figure in figure.find_iter(sheet) {
            for odd in ["null", "-2147483648", "2147483647", r#""x""#] {
                let text = format!("{}: {odd}{}", &sheet[..figure.start()], &sheet[figure.end()..]);
                let mut read = Import::default();
                read.add_bytes(text.as_bytes(), "test").unwrap();
                assert_eq!(read.creatures().len() + read.skipped().len(), 1, "{text}");
            }
        }
    }
}
