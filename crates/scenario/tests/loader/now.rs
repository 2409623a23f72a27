//! Fights under way.

use beleaguer_scenario::Scenario;
use beleaguer_state::setup::Condition;
use beleaguer_state::{Fate, Phase, Plan, Purpose, Square, State};

use crate::support::{load, refusal};

fn fight(rules: &str, now: &str) -> String {
    format!(
        "rules = '{rules}'\nmap = ['.....', '..#..']\n\
         [[side]]\nname = 'party'\nunit = [{{ name = 'Ann', class = 'magic-user', hp = 6, at = [0, 0], spells = ['sleep'] }}]\n\
         [[side]]\nname = 'orcs'\nunit = [{{ like = 'orc', hp = 5, at = [[3, 0], [4, 0], [4, 1]] }}]\n[now]\n{now}\n"
    )
}

#[test]
fn a_few_keys_describe_a_fight_in_the_middle_of_a_round() {
    let scenario = load(&fight(
        "bx",
        "round = 3\norder = ['party', 'orcs']\nturn = 'orcs'\nacted = ['orc 1']\n[now.unit]\n\
         ann = { hp = 2, used = ['sleep'], conditions = ['prone'] }\n\
         'orc 1' = { at = [1, 0], declared = 'parry 1' }\n'orc 3' = { hp = 0 }",
    ));
    let (encounter, state) = (scenario.encounter(), State::new(scenario.encounter()));
    let [ann, first, second, third] =
        ["Ann", "orc 1", "orc 2", "orc 3"].map(|name| encounter.unit_named(name).unwrap());
    assert_eq!((state.round(), state.phase(), state.decision().unwrap().unit), (3, Phase::Move, second));
    assert_eq!((state.hp(ann), state.max_hp(ann), state.uses_left(ann, 0)), (2, 6, 0));
    assert!(state.is(ann, Condition::Prone));
    assert_eq!((state.footprint(first).at, state.plan(first)), (Square::new(1, 0), Some(Plan::Parry(1))));
    assert_eq!(state.fate(third), Some(Fate::Dead));
    assert_eq!(state.morale_checks_left(encounter.side_of(first)), 1, "the first death has been checked for");
}

#[test]
fn more_hit_points_than_a_unit_can_have_are_pointed_out() {
    let warnings = |hp: &str, now: &str| {
        let text = fight("bx", &format!("unit.'orc 1' = {{ {now} }}")).replace("hp = 5,", hp);
        load(&text).warnings().join("\n")
    };
    assert!(warnings("hp = 5,", "hp = 55").contains("`orc 1` has 55 `hp`, but at most 5 when unhurt"));
    assert!(warnings("hp = '1d8',", "hp = 9").contains("at most 8"));
    assert!(warnings("hp = 2, max_hp = 7,", "hp = 8").contains("at most 7"));
    assert_eq!(warnings("hp = 5,", "hp = 5"), "");
    assert_eq!(warnings("hp = '1d8',", "hp = 8"), "");
    assert_eq!(warnings("hp = 2, max_hp = 7,", "hp = 7"), "");
    assert_eq!(warnings("hp = 5,", "hp = 55, max_hp = 55"), "");
}

#[test]
fn what_it_leaves_open_is_rolled() {
    let text = fight("shadowdark", "round = 4").replace("hp = 5,", "hp = '1d8',");
    let scenario = load(&text);
    let (mut state, mut purposes) = (State::new(scenario.encounter()), Vec::new());
    while let Some(roll) = state.roll() {
        purposes.push(roll.purpose());
        state.resolve(1, &mut ()).unwrap();
    }
    assert_eq!(purposes, [Purpose::HitPoints, Purpose::HitPoints, Purpose::HitPoints, Purpose::Initiative]);
    assert_eq!(state.round(), 4);
}

#[test]
fn an_impossible_position_is_refused_at_its_line() {
    for (now, line, cause) in [
        ("round = 51", 10, "from 1 to 50"),
        ("order = ['party']", 9, "each side once"),
        ("phase = 'melee'", 9, "give `order` or `turn`"),
        ("turn = 'orks'", 10, "did you mean `orcs`?"),
        ("turn = 'orcs'\nacting = 'Ann'", 9, "`Ann` cannot be acting"),
        ("unit.Ann.at = [2, 1]", 10, "cannot stand at [2, 1]"),
        ("unit.Ann.at = [9, 1]", 10, "off the map"),
        ("unit.'orc 1'.at = [0, 0]", 10, "same square as `Ann`"),
        ("unit.Ann.at = [3, 0]", 10, "`Ann` is on the same square as `orc 1`"),
        ("unit.Ann = { hp = 3, fate = 'dead' }", 10, "is dead, and so has 0 `hp`"),
        ("unit.Ann.conditions = ['dead']", 10, "write fate = \"dead\""),
        ("unit.Ann = { hp = 7, max_hp = 6 }", 10, "more than its `max_hp`"),
        ("unit.Ann.used = { sleep = 2 }", 10, "only once"),
        ("unit.Ann.declared = 'smash'", 10, "cannot declare `smash`"),
        ("unit.Ann.dying = 2", 10, "only Shadowdark's characters"),
        ("unit.Ann.conditions = ['hasted']", 10, "cannot be hasted by anything in this fight"),
        ("turn = 'orcs'\nsteps = ['dance']", 11, "`dance` is not on offer"),
    ] {
        let error = refusal(&fight("bx", now));
        assert!(error.to_string().contains(cause) && error.line() == Some(line), "{now}: {error}");
    }
}

#[test]
fn a_standalone_text_needs_none_of_the_files_that_the_scenario_named() {
    let folder = tempfile::tempdir().unwrap();
    let write = |name: &str, text: &str| std::fs::write(folder.path().join(name), text).unwrap();
    write("cave.txt", "a..\n.#b\n");
    write("beasts.toml", "[[creature]]\nname = 'yeti'\nhd = 4\nac = 6\nattacks = [{ name = 'claw', damage = '1d6' }]");
    write(
        "hunt.toml",
        "rules = 'bx'\nmap = 'cave.txt'\nbestiary = 'beasts.toml'\noptions.morale = false\n\
         side = [{ unit = [{ like = 'yeti', at = 'a' }], survival = 0.25 }, { unit = [{ like = 'orc', at = 'b' }] }]",
    );
    let scenario = Scenario::load(folder.path().join("hunt.toml").to_str().unwrap()).unwrap();
    folder.close().unwrap();
    let again = load(&scenario.standalone());
    assert_eq!((again.name(), again.fingerprint()), ("hunt", scenario.fingerprint()));
}

#[test]
fn a_position_that_only_the_first_release_allows_is_played_as_it_was() {
    let text = "rules = 'shadowdark'\nside = [{ unit = [{ class = 'wizard', level = 3, spells = ['web'] }] }, { unit = ['orc'] }]\n\
        now.unit.orc = { conditions = ['restrained'], effects = [{ name = 'web', rounds = 3 }] }";
    let scenario = load(text);
    assert!(scenario.warnings()[0].contains("0.1.0"));
    let orc = scenario.encounter().unit_named("orc").unwrap();
    assert!(State::new(scenario.encounter()).is(orc, Condition::Restrained));
}
