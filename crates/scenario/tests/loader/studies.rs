use beleaguer_scenario::study::Design;
use beleaguer_state::setup::Setup;

const SCENARIO: &str = "
[scenario]
rules = 'bx'
side = [
    { name = 'party', unit = [{ class = 'fighter', ac = 3, attacks = ['sword'] }, { name = 'Ann', class = 'cleric' }] },
    { name = 'foes', unit = ['goblin', { name = 'boss', like = 'goblin' }, { class = 'fighter' }] },
]";

fn edited(key: &str, value: &str) -> Setup {
    let design = Design::parse(&format!("set = {{ '{key}' = {value} }}{SCENARIO}"), "s.toml");
    design.unwrap_or_else(|error| panic!("{error}")).cell([0, 0]).unwrap().scenario.encounter().setup().clone()
}

#[test]
fn any_key_can_be_set_by_its_path() {
    assert_eq!(edited("Max Rounds", "7").max_rounds, 7);
    assert_eq!(edited("tuning.press.to_hit", "3").tuned(), [("press.to_hit".into(), beleaguer_state::Dice::flat(3))]);
    assert_eq!(edited("goblin.count", "4").sides[1].units.len(), 6);
    assert_eq!(edited("foes.survival", "0.5").sides[1].survival, 0.5);
    assert_eq!(edited("ann.str", "17").sides[0].units[1].scores[0], 17);
    assert_eq!(edited("party.fighter.aac", "11").sides[0].units[0].aac, 11);
    for path in [
        "party.fighter.attacks.sword.damage",
        "side.1.unit.1.attacks.1.damage",
        "side.party.unit.fighter.attacks.1.damage",
    ] {
        assert_eq!(edited(path, "'3d4'").sides[0].units[0].attacks[0].damage.to_string(), "3d4");
    }
}

#[test]
fn an_axis_steps_or_lists_its_values() {
    let text = format!(
        "vary = [{{ key = 'foes.survival', from = 0.3, to = 0, step = 0.1 }}, {{ key = 'side', values = [1, 'foes'] }}]{SCENARIO}"
    );
    let design = Design::parse(&text, "s.toml").unwrap();
    assert_eq!(design.axes[0].values.iter().map(|it| it.text.as_str()).collect::<Vec<_>>(), ["0.3", "0.2", "0.1", "0"]);
    assert_eq!([0, 1].map(|y| design.cell([0, y]).unwrap().side.index()), [0, 1]);
}

#[test]
fn mistakes_name_their_line_and_cause() {
    for (keys, advice) in [
        ("meassure = 'wins'", "did you mean `measure`?"),
        ("vary = [{ key = 'gobbin.count', values = [1] }]", "did you mean `goblin`?"),
        ("vary = [{ key = 'goblin.cont', values = [1] }]", "did you mean `count`?"),
        ("vary = [{ key = 'tuning.pres.to_hit', values = [1] }]", "did you mean `press`?"),
        ("vary = [{ key = 'fighter.hp', values = [1] }]", "`side.1.unit.1.hp` or `side.2.unit.3.hp`"),
        ("vary = [{ key = 'goblin.attacks.1.damage', values = [1] }]", "the whole list"),
        ("vary = [{ key = 'goblin.count', values = [1, 500] }]", "(with goblin.count = 500)"),
        ("vary = [{ key = 'goblin.hp', from = 1, to = 1e9 }]", "limit of 1000 values"),
        ("vary = [{ key = 'goblin.hp', from = 1, to = 2, step = 0 }]", "limit of 1000 values"),
        (
            "vary = [{ key = 'goblin.hp', from = 1, to = 900 }, { key = 'boss.hp', from = 1, to = 900 }]",
            "limit of 10000",
        ),
        ("vary = [{ key = 'goblin.hp', values = [1, 2], with.boss.hp = [1] }]", "1 entries for 2 values"),
        ("ablate = ['smash']", "the side has no `smash`"),
        ("side = 'partie'", "did you mean `party`?"),
        ("balance = { key = 'goblin.count', target = 75 }", "from 0 to 1"),
        ("method = 'exact'\nagent = 'mcts'", "has no agents"),
    ] {
        let error = Design::parse(&format!("{keys}{SCENARIO}"), "s.toml").expect_err(keys);
        assert!(error.to_string().contains(advice) && error.line() == Some(keys.lines().count()), "{keys}: {error}");
    }
}
