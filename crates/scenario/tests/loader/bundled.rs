use beleaguer_scenario::{Scenario, bundled, catalog};
use beleaguer_state::setup::{Class, Rules};

use crate::support::unit;

#[test]
fn every_scenario_loads_without_a_warning() {
    for name in bundled() {
        let scenario = Scenario::load(name).unwrap_or_else(|error| panic!("{error}"));
        assert_eq!((scenario.name(), scenario.warnings()), (name, &[][..]));
        assert!(scenario.description().is_some_and(|line| !line.contains('\n')), "{name}");
    }
    assert_eq!(Scenario::load("Goblin Mob").unwrap().name(), "goblin-mob");
}

#[test]
fn every_rule_set_has_its_scenarios() {
    let rules: Vec<_> =
        bundled().map(|name| Scenario::load(name).unwrap().encounter().setup().rule_set().base).collect();
    for (set, least) in [(Rules::Bx, 6), (Rules::Becmi, 3), (Rules::Shadowdark, 4), (Rules::Combined, 6)] {
        assert!(rules.iter().filter(|&&own| own == set).count() >= least, "{set}");
    }
}

#[test]
fn every_creature_keeps_its_armour_and_hit_points_under_every_rule_set() {
    for (book, least) in [(Rules::Bx, 230), (Rules::Shadowdark, 240)] {
        let monsters = catalog::monsters(book);
        assert!(monsters.len() >= least);
        for (monster, rules) in monsters.iter().flat_map(|monster| Rules::ALL.iter().map(move |rules| (monster, rules)))
        {
            let built = unit(rules.name(), &format!("like = \"{book}/{}\"", monster.name));
            assert_eq!((&built.name, built.aac, built.hp), (&monster.name, monster.aac, monster.hp), "{rules}");
            assert!(!built.estimated.is_empty(), "{}", monster.name);
        }
    }
}

#[test]
fn every_class_has_a_kit_at_every_level_under_every_rule_set() {
    for &rules in Rules::ALL {
        assert_eq!(catalog::classes(rules).len(), Class::ALL.len() - 2, "all but the other family's two casters");
        for (class, level) in Class::ALL.iter().flat_map(|class| [0, 1, 9, 36, 100].map(|level| (class, level))) {
            assert!(!unit(rules.name(), &format!("class = '{class}', level = {level}")).attacks.is_empty());
        }
    }
}

#[test]
fn every_spell_item_and_trait_can_be_given() {
    for &rules in Rules::ALL {
        let plain = unit(rules.name(), "");
        let lists =
            [("spells", catalog::spells(rules)), ("items", catalog::items(rules)), ("traits", catalog::traits(rules))];
        for (key, listings) in lists {
            for listing in listings {
                assert_ne!(unit(rules.name(), &format!("{key} = [{:?}]", listing.name)), plain, "{}", listing.name);
            }
        }
    }
}

#[test]
fn the_manuals_examples_load() {
    // A packaged crate has no manual beside it.
    let Ok(manual) = std::fs::read_to_string(concat!(env!("CARGO_MANIFEST_DIR"), "/../../docs/scenarios.md")) else {
        return;
    };
    let manual = manual.replace('\r', "");
    let examples: Vec<_> = manual.split("```toml\n").skip(1).filter_map(|rest| rest.split("```").next()).collect();
    assert!(examples.len() >= 3);
    for example in examples {
        let rules = if example.contains("rules =") { "" } else { "rules = 'bx'\n" };
        let sides = if example.contains("[[side]]") || example.contains("side = [") {
            ""
        } else {
            "[[side]]\nunit = [{}]\n[[side]]\nunit = [{}]"
        };
        assert_eq!(crate::support::load(&format!("{rules}{example}{sides}")).warnings(), &[] as &[String]);
    }
}

#[test]
fn a_resolved_scenario_is_the_same_fight_and_reads_no_bundled_definition() {
    for name in beleaguer_scenario::bundled() {
        let scenario = Scenario::load(name).unwrap();
        let again = Scenario::parse(&scenario.resolved(), name).unwrap();
        assert!(again.encounter().is_same_as(scenario.encounter()), "{name}");
    }
    let resolved = Scenario::load("goblin-mob").unwrap().resolved();
    let with_an_ogre = format!("{resolved}\n[[side]]\nunit = ['ogre']");
    assert!(Scenario::parse(&with_an_ogre, "mob").unwrap_err().to_string().contains("ogre"));
}
