//! Rules as users write them.

use beleaguer_scenario::ErrorKind::{self, *};
use beleaguer_scenario::Scenario;
use beleaguer_scenario::study::Design;

use crate::support::{fight, load, refusal, setup, warnings};

#[test]
fn every_example_in_the_manual_is_played() {
    let manual = include_str!("../../../../docs/language.md");
    let examples = manual.split("```toml\n").skip(1).filter_map(|rest| Some(rest.split_once("```")?.0));
    let examples = Vec::from_iter(examples.filter(|text| !text.contains("bestiary")));
    assert!(examples.len() >= 8);
    for example in examples {
        let traits = Vec::from_iter(example.split("[[trait]]\nname = ").skip(1).filter_map(|rest| rest.lines().next()));
        let sides = "side = [{ unit = [{ class = 'fighter' }] }, { unit = ['orc'] }]";
        let top = format!("rules = 'bx'\nwith = [{}]\n{sides}\n", traits.join(", "));
        let scenario = load(&if example.starts_with("rules") { example.into() } else { top + example });
        let encounter = scenario.encounter();
        assert_eq!(scenario.warnings(), [""; 0]);
        assert!((encounter.setup().with - encounter.maneuvers_in_use()).is_empty(), "{example}");
    }
}

#[test]
fn the_manual_shows_what_check_reads_back() {
    let manual = include_str!("../../../../docs/language.md");
    let first = manual.split("```toml\n").nth(1).unwrap().split_once("```").unwrap().0;
    let rulebook = load(&(fight("bx", "", "{}") + first)).encounter().setup().rulebook.clone();
    let words = rulebook.ability(rulebook.find("trip").unwrap()).unwrap().in_words();
    assert!(manual.contains(&format!("trip\n  {}\n```", words.join("\n  "))), "{words:?}");
}

#[test]
fn a_mistake_gets_its_line_and_cause() {
    let endless = "could run for ever";
    let long_formula = format!("use = 'declared'\nbonus.to_hit = '{}1'", "1 + ".repeat(70));
    let many_steps = format!("when = 'turn starts'\ndo = [{}]", "{ healing = 1 },".repeat(70));
    let mistakes: [(&str, ErrorKind, &str); 16] = [
        ("use = 'stance'\nto_hit = 2", UnknownKey, "belongs in a bonus"),
        ("use = 'attack'\nsave = 'dex'\ndamage = 1", Invalid, "check = \"dex\""),
        ("use = 'attack'\nbonus = { damage = '1d6' }", Invalid, "deals damage"),
        ("use = 'action'\non = 'other'\ntarget = 'ally'\nattack = 'any'", Invalid, "does not change who attacks"),
        ("use = 'attack'\nif = 'other.hpp > 3'\ndamage = 1", UnknownName, "did you mean `hp`?"),
        ("use = 'attack'\nif = 'target.large'\ndamage = 1", UnknownName, "its opponent `other`"),
        ("use = 'attack'\nif = 'hp'\ndamage = 1", Invalid, "must be true or false"),
        ("damage = 1\nwhen = 'is hitt'", UnknownName, "did you mean `is hit`?"),
        ("use = 'declared'\nbonus = { to_hitt = 1 }", UnknownKey, "did you mean `to_hit`?"),
        ("when = 'attacks'\nif = 'natural == 20'\ndamage = 1", Invalid, "no attack has been rolled"),
        ("when = 'turn starts'\ncancel = true", Invalid, "needs `when` to be one of"),
        ("attack = 'other'\nwhen = 'is missed'", Invalid, endless),
        ("attack = 'any'\nwhen = 'hits'", Invalid, endless),
        ("on = 'other'\nwhen = 'is hurt'\ndamage = 1", Invalid, endless),
        (&long_formula, PastLimit, "120 words"),
        (&many_steps, PastLimit, "64 steps"),
    ];
    for (keys, kind, cause) in mistakes {
        let error = refusal(&format!("{}[[maneuver]]\nname = 'it'\n{keys}", fight("bx", "", "{}")));
        assert!(error.to_string().contains(cause), "{error}");
        assert_eq!((error.line(), error.kind()), (Some(12), kind), "{error}");
    }
}

#[test]
fn a_fight_has_room_for_24_more_maneuvers() {
    let rules = |count| {
        let rule = |number| format!("{{ name = 'r{number}', use = 'declared', bonus.to_hit = 1 }},");
        fight("bx", &format!("maneuver = [{}]", (0..count).map(rule).collect::<String>()), "{}")
    };
    load(&rules(24));
    assert_eq!(refusal(&rules(25)).kind(), PastLimit);
}

#[test]
fn a_users_rule_can_be_tuned_and_replaces_its_namesake() {
    let top = "maneuver = [{ name = 'press', use = 'stance', numbers.edge = 3, bonus = { damage = 'edge', ac_bonus = -1 } }]\n\
               tuning.press = { edge = 4, ac_bonus = -5 }";
    let rulebook = setup("bx", top, "{}").rulebook;
    let words = rulebook.ability(rulebook.find("press").unwrap()).unwrap().in_words();
    assert_eq!(words[1], "That round: +4 damage, -5 to AC.");
}

#[test]
fn a_rule_set_is_a_file_that_travels_with_its_scenario() {
    let folder = tempfile::tempdir().unwrap();
    let grim = "[[rule_set]]\nname = 'grim'\nlike = 'bx'\nwith = ['howl']\nwithout = ['dodge']\n\
                [[maneuver]]\nname = 'howl'\nuse = 'declared'\nbonus.morale = 2";
    std::fs::write(folder.path().join("grim.toml"), grim).unwrap();
    let path = folder.path().join("fight.toml");
    std::fs::write(&path, fight("grim.toml", "", "{}")).unwrap();
    let scenario = Scenario::load(path.to_str().unwrap()).unwrap();
    let encounter = scenario.encounter();
    let has = |name| encounter.setup().maneuvers().contains(encounter.maneuver(name).unwrap());
    assert_eq!(
        (encounter.rule_set().name.as_str(), ["howl", "press", "dodge"].map(has)),
        ("grim", [true, true, false])
    );
    drop(folder);
    assert_eq!(load(&scenario.resolved()).fingerprint(), scenario.fingerprint());
}

#[test]
fn a_file_of_rules_that_nobody_has_draws_a_warning() {
    let file = "bestiary = [{ maneuver = [{ name = 'howl', use = 'declared', bonus.morale = 2 }] }]";
    assert!(warnings("bx", file, "{}").contains("add with = [\"howl\"]"));
}

#[test]
fn a_rule_alone_is_a_study_of_the_sides_that_can_use_it() {
    let rule = "rules = 'shadowdark'\n[[maneuver]]\nname = 'brace'\nuse = 'declared'\nif = 'TEST'\nbonus.ac_bonus = 1";
    let design = Design::parse(&rule.replace("TEST", "fighter"), "brace.toml").unwrap();
    assert_eq!(design.ablate, ["brace"]);
    let sides = Vec::from_iter(design.axes[0].values.iter().map(|it| it.text.as_str()));
    assert!(sides.contains(&"chasm-bridge: party") && !sides.contains(&"chasm-bridge: orcs"), "{sides:?}");
    assert!(!sides.contains(&"goblin-mob: fighter"), "{sides:?}");
    let refusal = Design::parse(&rule.replace("TEST", "level > 90"), "brace.toml").unwrap_err().to_string();
    assert!(refusal.starts_with("brace.toml, line 3: no creature of a bundled fight can use `brace`"), "{refusal}");
}
