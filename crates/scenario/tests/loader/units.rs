use beleaguer_state::Dice;
use beleaguer_state::setup::{Attribute, Class, HitDice, Quality, Range, Shield};

use crate::support::{fight, load, setup, unit, warnings};

#[test]
fn a_bare_unit_has_the_documented_defaults() {
    let bare = unit("bx", "");
    assert_eq!((bare.class, bare.level, bare.hp), (Class::Monster, HitDice::new(1, 0), Dice::new(1, 8, 0)));
    assert_eq!((bare.aac, bare.attack_bonus, bare.scores), (10, 0, [11; 6]));
    assert_eq!((bare.speed, bare.squares, bare.weight, bare.morale, bare.shield), (30, 1, 170, None, None));
    assert_eq!(bare.attacks[0].damage, Dice::new(1, 6, 0));
}

#[test]
fn a_character_gets_its_class_kit_marked_as_defaults() {
    let scenario = load(&fight("bx", "", "{ class = 'fighter', level = 4, dex = 16, con = 13, speed = 20 }"));
    let fighter = &scenario.encounter().setup().sides[0].units[0];
    assert_eq!((fighter.hp, fighter.aac, fighter.shield), (Dice::new(4, 8, 4), 17, Some(Shield::Medium)));
    assert_eq!((fighter.attack_bonus, fighter.saves), (2, [10, 11, 12, 13, 14]));
    assert!(fighter.counts_as("person"));
    let defaults = scenario.defaults_of("fighter");
    assert!(["hp", "aac", "shield", "attacks", "missiles", "str"].iter().all(|key| defaults.contains(key)));
    assert!(["level", "dex", "speed"].iter().all(|key| !defaults.contains(key)));
}

#[test]
fn its_own_armour_class_and_attacks_replace_the_kit() {
    let fighter = unit("bx", "class = 'fighter', ac = 3, dex = 18, attacks = ['mace']");
    assert_eq!((fighter.aac, fighter.shield), (16, None));
    assert_eq!((fighter.attacks.len(), fighter.missiles.len(), fighter.spare.len()), (1, 0, 0));
    assert!(unit("bx", "class = 'fighter', attacks = []").attacks.is_empty());
    assert_eq!(unit("bx", "class = 'fighter', shield = false").aac, 14);
    assert_eq!(unit("shadowdark", "class = 'thief', shield = 'small'").aac, 13);
}

#[test]
fn armour_class_is_read_as_the_book_prints_it() {
    for (rules, key, aac) in
        [("bx", "ac = -1", 20), ("becmi", "ac = '7 [12]'", 12), ("shadowdark", "ac = 8", 8), ("bx", "aac = 4", 4)]
    {
        assert_eq!(unit(rules, key).aac, aac, "{rules}: {key}");
    }
}

#[test]
fn attack_bonuses_follow_the_tables() {
    for (keys, bx, becmi) in [
        ("class = 'fighter', level = 3", 19, 19),
        ("class = 'dwarf', level = 7", 14, 15),
        ("class = 'fighter', level = 36", 10, -3),
        ("class = 'thief', level = 5", 17, 17),
        ("class = 'magic-user', level = 10", 17, 17),
        ("class = 'normal human'", 20, 20),
        ("hd = '1-1'", 19, 19),
        ("hd = '4+1**'", 15, 15),
        ("hd = 9", 12, 11),
        ("hd = 11", 11, 10),
        ("hd = 12", 10, 9),
        ("hd = 30", 5, 0),
        ("hd = 9, thac0 = 17", 17, 17),
    ] {
        assert_eq!(["bx", "becmi"].map(|rules| 19 - unit(rules, keys).attack_bonus), [bx, becmi], "{keys}");
    }
    assert_eq!(unit("shadowdark", "class = 'fighter', level = 9").attack_bonus, 0);
}

#[test]
fn saves_follow_the_tables_unless_given() {
    for (rules, keys, saves) in [
        ("bx", "class = 'cleric', level = 5", [9, 10, 12, 14, 12]),
        ("bx", "class = 'halfling', level = 20", [2, 3, 4, 4, 6]),
        ("bx", "hd = 7", [8, 9, 10, 10, 12]),
        ("combined", "hd = 7", [8, 9, 10, 11, 12]),
        ("bx", "hd = '1/2'", [14, 15, 16, 17, 18]),
        ("bx", "hd = 7, save_as = 'Elf 1'", [12, 13, 13, 15, 15]),
        ("bx", "like = 'goblin', saves = { death = 5 }", [5, 15, 16, 17, 18]),
    ] {
        assert_eq!(unit(rules, keys).saves, saves, "{keys}");
    }
}

#[test]
fn hit_points_follow_class_and_level() {
    for (rules, keys, hp) in [
        ("bx", "class = 'fighter', level = 12, con = 13", "9d8+15"),
        ("bx", "hd = '1/2'", "1d4"),
        ("bx", "like = 'goblin', hd = 3", "3d8"),
        ("bx", "like = 'goblin', max_hp = 4", "4"),
        ("shadowdark", "class = 'wizard', level = 3, con = 14", "3d4+2"),
    ] {
        assert_eq!(unit(rules, keys).hp.to_string(), hp, "{keys}");
    }
}

#[test]
fn like_starts_from_the_rule_sets_own_book() {
    assert_eq!(unit("becmi", "like = 'Ogre'").hp.to_string(), "4d8+1");
    assert_eq!(unit("shadowdark", "like = 'ogre'").attacks[0].to_hit, Some(6));
    assert_eq!(unit("bx", "like = 'Rat, Giant'").name, "giant rat");
    let chief = unit("bx", "like = 'orc', name = 'chief', aac = 16, weight = 250");
    assert_eq!((chief.name.as_str(), chief.aac, chief.speed), ("chief", 16, 40));
    assert_eq!(chief.estimated, ["squares", "mind", "temperament"]);
}

#[test]
fn a_creature_keeps_its_figures_under_the_other_family_of_rules() {
    let ogre = unit("shadowdark", "like = 'bx/ogre'");
    assert_eq!((ogre.aac, ogre.attack_bonus), (14, 4));
    let ogre = unit("bx", "like = 'shadowdark/ogre'");
    assert_eq!((ogre.aac, ogre.attacks[0].to_hit, ogre.score(Attribute::Str)), (9, Some(6), 11));
}

#[test]
fn a_new_attack_bonus_replaces_the_printed_totals() {
    assert_eq!(unit("shadowdark", "like = 'ogre', attack_bonus = 1").attacks[0].to_hit, None);
}

#[test]
fn classes_go_by_the_names_of_the_rules_in_force() {
    assert_eq!(unit("shadowdark", "class = 'Magic User'").class, Class::Wizard);
    assert_eq!(unit("bx", "class = 'priest'").class, Class::Cleric);
    assert_eq!(unit("becmi", "class = 'guildsman'").class, Class::Thief);
}

#[test]
fn a_shadowdark_fighter_is_trained_with_its_first_weapon() {
    let fighter = unit("shadowdark", "class = 'fighter', level = 5, str = '+3', attacks = ['mace', 'club']");
    assert_eq!((fighter.attacks[0].training, fighter.attacks[1].training, fighter.score(Attribute::Str)), (3, 0, 16));
    assert_eq!(unit("bx", "class = 'fighter', level = 5").attacks[0].training, 0);
}

#[test]
fn weapons_come_by_name_or_in_full() {
    let keys = "attacks = ['Sword +1', { name = 'pike', magic = 2 }, { name = 'pike', damage = '1D6 + 1' }], \
                missiles = [{ damage = 'd6', range = 60 }, { damage = 2, range = [60] }, 'sling']";
    let armed = unit("bx", keys);
    let damage: Vec<_> = armed.attacks.iter().map(|weapon| (weapon.damage.to_string(), weapon.magic)).collect();
    assert_eq!(damage, [("1d8".to_owned(), 1), ("1d10".to_owned(), 2), ("1d6+1".to_owned(), 0)]);
    assert!(armed.attacks[1].is(Quality::Reach) && !armed.attacks[2].is(Quality::Reach));
    let ranges: Vec<_> = armed.missiles.iter().filter_map(|weapon| weapon.range).collect();
    assert_eq!(ranges, [Range::Flat(60), Range::Flat(60), Range::Bands([40, 80, 160])]);
}

#[test]
fn mastery_is_played_only_where_the_rules_have_it() {
    let keys = "attacks = [{ like = 'sword', mastery = 'Grand-Master' }]";
    let mastery = unit("becmi", keys).attacks[0].mastery.unwrap();
    assert_eq!(
        (mastery.to_hit, mastery.damage, mastery.ac_bonus, mastery.against),
        (8, Some(Dice::new(2, 6, 8)), 4, 3)
    );
    assert_eq!(unit("bx", keys).attacks[0].mastery, None);
    assert!(warnings("bx", "", &format!("{{ {keys} }}")).contains("line 5: weapon mastery"));
}

#[test]
fn a_turns_rate_for_speed_draws_a_warning() {
    assert!(warnings("bx", "", "{ speed = 120 }").contains("a round's is 40"));
    assert_eq!(warnings("bx", "", "{ speed = 80, fly = 120 }"), "");
}

#[test]
fn morale_is_a_score_or_false() {
    assert_eq!(unit("bx", "morale = 9").morale, Some(9));
    let fearless = unit("bx", "like = 'goblin', morale = false");
    assert_eq!((fearless.morale, fearless.fearless), (None, true));
    assert!(warnings("shadowdark", "", "{ morale = 7 }").contains("checks WIS"));
}

#[test]
fn every_unit_and_mount_has_a_name_of_its_own() {
    let units = "{ like = 'goblin', count = 2, mount = 'dire wolf' }, { name = 'Goblin 2' }, 'goblin', 'ogre'";
    let setup = setup("bx", "", units);
    let bodies = setup.sides[0].units.iter().flat_map(|unit| std::iter::once(unit).chain(unit.mount.as_deref()));
    let names: Vec<_> = bodies.map(|body| body.name.as_str()).collect();
    assert_eq!(names, ["goblin 1", "dire wolf 1", "goblin 3", "dire wolf 2", "Goblin 2", "goblin 4", "ogre"]);
}

#[test]
fn likely_slips_draw_warnings() {
    for (rules, slip, advice, meant) in [
        ("bx", "name = 'ogre'", "like = \"ogre\"", "name = 'ogre', hd = 4"),
        ("bx", "aac = 4", "a descending one is `ac`", "ac = 4"),
        ("bx", "attack_bonus = 19", "`thac0 = 19`", "attack_bonus = 19, hd = 20"),
    ] {
        assert!(warnings(rules, "", &format!("{{ {slip} }}")).contains(advice), "{slip}");
        assert_eq!(warnings(rules, "", &format!("{{ {meant} }}")), "");
    }
}

#[test]
fn a_two_handed_weapon_leaves_out_the_kits_shield() {
    for (rules, one_handed, two_handed) in
        [("bx", "sword", "two-handed sword"), ("shadowdark", "longsword", "greatsword")]
    {
        let armed = |weapon| unit(rules, &format!("class = 'fighter', attacks = ['{weapon}']"));
        assert!(armed(one_handed).shield.is_some() && armed(two_handed).shield.is_none());
        assert!(armed(two_handed).aac < armed(one_handed).aac);
    }
}

#[test]
fn a_spell_that_only_helps_is_for_allies() {
    use beleaguer_state::setup::Targets;
    for (bonus, targets) in [(2, Targets::Allies), (-2, Targets::Foes)] {
        let caster = unit("bx", &format!("spells = [{{ name = 'x', range = 60, bonus = {{ to_hit = {bonus} }} }}]"));
        assert_eq!(caster.powers[0].effects[0].targets, targets);
    }
}

#[test]
fn a_signed_shadowdark_ability_is_a_modifier() {
    let fighter = unit("shadowdark", "str = +3, dex = -1, con = 3, attack_bonus = +2");
    assert_eq!((&fighter.scores[..3], fighter.attack_bonus), (&[16, 8, 3][..], 2));
}

#[test]
fn gear_and_spells_are_read_as_a_character_sheet_has_them() {
    let it = unit("bx", "attacks = ['Sword -1'], missiles = ['holy water x3'], spells = ['Sleep x2', '3 × web']");
    assert_eq!((it.attacks[0].magic, it.missiles[0].thrown), (-1, Some(3)));
    assert_eq!(Vec::from_iter(it.powers.iter().map(|it| (&*it.name, it.uses))), [("sleep", 2), ("web", 3)]);
    for (keys, hint) in [
        ("items = ['holy water']", "`missiles`"),
        ("like = 'golem'", "amber golem, bone golem"),
        ("attacks = ['sword x2']", "`count`"),
        ("attacks = ['mace +1, +4 vs slimes']", "one plus"),
    ] {
        let error = crate::support::refusal(&crate::support::fight("bx", "", &format!("{{ {keys} }}"))).to_string();
        assert!(error.contains(hint), "{error}");
    }
}

#[test]
fn every_name_of_the_first_release_is_still_known() {
    use beleaguer_rules::library::{Section, Shelf, bundled};
    let mut old = Shelf::default();
    for file in beleaguer_data::first_release::DEFINITIONS {
        old.add_file(&beleaguer_input::parse(file.text, &beleaguer_input::Place::file(file.name)).unwrap(), true)
            .unwrap();
    }
    for entry in old.all().iter().filter(|entry| entry.section != Section::TraitKey) {
        for name in entry.table.items("aliases").iter().map(|it| it.text().unwrap()).chain([&*entry.name]) {
            let namesakes = bundled().find(entry.section, name);
            assert!(namesakes.iter().any(|it| entry.book.is_none_or(|book| it.suits(book))), "{name}");
        }
    }
}
