//! A card's words are what it does.

use beleaguer_agent::Agent;
use beleaguer_cards::{Card, Follower};
use beleaguer_heuristic::Brute;
use beleaguer_scenario::Scenario;
use beleaguer_state::{KeyedDice, State};

fn card(rules: &str) -> Card {
    format!("format = 1\n[[creature]]\nname = 'Orc'\nrule = [{rules}]").parse().unwrap()
}

/// What the first orc does in the first round, in which its side acts first.
fn first_round(rules: &str, card: &Card) -> Vec<String> {
    let text = format!(
        "rules = '{rules}'\ninitiative = 'orcs'\noptions.morale = false\nmap = ['.#a........', 'oo..b......', '.o.........']\n\
         [[side]]\nname = 'orcs'\nunit = [{{ name = 'orc', class = 'fighter', hp = 5, at = 'o', attacks = ['axe'], missiles = ['sling'], \
           spells = ['magic missile'] }}]\n\
         [[side]]\nunit = [{{ name = 'knight', hp = 30, aac = 17, at = 'a', maneuvers = [] }}, \
           {{ name = 'mage', hp = 20, at = 'b', maneuvers = [] }}]"
    );
    let scenario = Scenario::parse(
        &text
            .replace("'axe'", "{ name = 'axe', damage = 1 }")
            .replace("'sling'", "{ name = 'sling', damage = 1, range = 60 }"),
        "test",
    )
    .unwrap();
    let (encounter, mut deeds) = (scenario.encounter(), Vec::new());
    let (mut state, mut follower) = (State::new(encounter), Follower::new(encounter, card));
    while let Some(decision) = state.decision().filter(|_| state.round() == 1) {
        let action = follower.choose(&state);
        let text = encounter.describe(decision.unit, action);
        deeds.extend((decision.unit.index() == 0 && text != "done" && !text.starts_with("activate")).then_some(text));
        state.act(action, &mut ()).unwrap();
        state.roll_dice(&mut KeyedDice::new(1), &mut ());
    }
    deeds
}

#[test]
fn each_step_follows_the_first_rule_that_holds_and_bears_on_it() {
    let in_plate = "if = [{ see = 'foe-armour', at_least = 16 }, { see = 'friends-in-range', at_least = 3 }]";
    for (rules, deeds) in [
        (String::new(), &["move to [2, 1]", "attack knight with axe"][..]),
        (
            "{ do = 'press' }, { do = 'attack', target = 'weakest' }".into(),
            &["press", "move to [3, 1]", "attack mage with axe"],
        ),
        (
            "{ do = 'attack', only = 'mage' }, { do = 'cautious' }".into(),
            &["cautious", "move to [3, 1]", "attack mage with axe"],
        ),
        (
            format!("{{ {in_plate}, do = 'beleaguer' }}"),
            &["all beleaguer knight", "move to [2, 1]", "beleaguer knight"],
        ),
        (format!("{{ {}, do = 'beleaguer' }}, {{ do = 'hold' }}", in_plate.replace('3', "4")), &[]),
        ("{ do = 'shoot', target = 'softest' }, { do = 'press' }".into(), &["fire sling at mage"]),
        ("{ do = 'use', power = 'Magic Missile' }".into(), &["cast magic missile", "release magic missile on mage"]),
        ("{ do = 'smash' }, { if = [{ see = 'first', at_most = 0 }], do = 'press' }, { do = 'hold' }".into(), &[]),
    ] {
        assert_eq!(first_round("bx", &card(&rules)), deeds, "{rules}");
    }
    let shoots_and_stays = first_round("shadowdark", &card("{ do = 'shoot' }"));
    assert_eq!(shoots_and_stays, ["fire sling at mage"], "the wall hides the knight, who is nearer");
    assert!(first_round("shadowdark", &card("{ do = 'shoot', only = 'knight' }"))[0].starts_with("move to"));
}

#[test]
fn with_no_rules_it_plays_as_brute_in_a_plain_fight() {
    let scenario = Scenario::load("goblin-mob").unwrap();
    let encounter = scenario.encounter();
    let (mut follower, mut brute) = (Follower::new(encounter, &card("")), Brute::new(encounter));
    for seed in 0..20 {
        let mut state = State::new(encounter);
        while state.outcome().is_none() {
            state.roll_dice(&mut KeyedDice::new(seed), &mut ());
            let action = brute.choose(&state);
            assert_eq!(follower.choose(&state), action);
            _ = state.act(action, &mut ());
        }
    }
}

#[test]
fn both_files_read_back_whatever_the_names() {
    let mut card =
        card("{ if = [{ see = 'health', at_least = 2, at_most = 50 }], do = 'use', power = 'a \"b\"', only = '#' }");
    (card.creatures[0].name, card.side) = ("<script>\n'''".into(), "=1+1".into());
    assert_eq!([card.to_toml().parse(), card.to_json().parse()], [Ok(card.clone()), Ok(card)]);
}

#[test]
fn a_mistake_is_refused_with_its_place() {
    let seven = ["{ do = 'hold' }"; 7].join(", ");
    for (rules, cause) in [
        ("{ do = 'attack', target = 'wekest' }", "line 4: unknown word `wekest`; did you mean `weakest`?"),
        ("{ do = 'attack', whom = 'weakest' }", "line 4: unknown field `whom`"),
        ("{ do = 'hold' }, { do = 'use' }", "rule 2 of `orc`: `use` needs a `power`"),
        ("{ do = 'hold', if = [{ see = 'foes', at_least = 3, at_most = 2 }] }", "can never hold"),
        ("{ do = 'hold', if = [{ see = 'health', at_most = 0.5 }] }", "expected a whole number"),
        ("{ do = 'press', target = 'weakest' }", "takes no target"),
        ("{ if = [{ see = 'round' }], do = 'hold' }", "needs `at_least` or `at_most`"),
        ("{ do = 'attack', foe = 'spelcaster' }", "did you mean `spellcaster`?"),
        ("{ do = 'attack', foe = 'rider', only = 'knight' }", "not both"),
        (&seven, "the limit of 6"),
    ] {
        let error = format!("format = 1\n[[creature]]\nname = 'orc'\nrule = [{rules}]").parse::<Card>().unwrap_err();
        assert!(error.to_string().contains(cause), "{error}");
    }
    assert!("format = 3\nnew = true".parse::<Card>().unwrap_err().to_string().contains("format 3"));
}

#[test]
fn spelling_is_free_and_names_that_stand_for_nothing_are_doubted() {
    assert_eq!(card("{ do = 'Stand Off' }"), card("{ do = 'stand-off' }"));
    let text = "format = 1\ncreature = [{ name = 'ogr' }, { name = 'Goblin Shaman', rule = [\
        { do = 'use', power = 'hold persn' }, { do = 'attack', only = 'clerc' }, { do = 'smash' }, { do = 'hold' }] }]";
    let (card, scenario) = (text.parse::<Card>().unwrap(), Scenario::load("bx-cave").unwrap());
    let warnings = |side| card.warnings(scenario.encounter(), scenario.side(side).unwrap());
    let expected = [
        "no unit here is called `ogr`; did you mean `ogre`?",
        "rule 1 of `Goblin Shaman` never applies: it has no `hold persn`; did you mean `hold person`?",
        "rule 2 of `Goblin Shaman` never applies: no unit here is called `clerc`; did you mean `cleric`?",
        "rule 3 of `Goblin Shaman` never applies: it has no `smash` in this fight",
    ];
    assert_eq!(warnings("monsters"), expected);
    assert_eq!(warnings("party")[0], "the card has rules for no creature of party");
}

#[test]
fn a_proper_name_and_a_lone_rule_read_naturally() {
    let first = |rules| card(rules).creatures[0].sentences().next().unwrap();
    assert_eq!(first("{ do = 'dodge', only = 'Mira' }"), "Whenever you can: dodge Mira.");
    assert_eq!(first("{ do = 'dodge', only = 'thief' }"), "Whenever you can: dodge the nearest thief.");
    assert!(first("").starts_with("Always: walk"));
}

#[test]
fn a_card_can_order_a_house_rule_and_a_slip_is_refused_in_the_fight() {
    let text = "rules = 'bx'\nmap = 'ab'\ninitiative = 'us'\n\
        maneuver = [{ name = 'push', use = 'attack', order = 'bump', push = 5 }]\n\
        side = [{ name = 'us', unit = [{ like = 'orc', hp = 5, at = 'a' }] }, { unit = [{ hp = 5, at = 'b', maneuvers = [] }] }]";
    let scenario = Scenario::parse(text, "test").unwrap();
    let encounter = scenario.encounter();
    let fitted = |deed| {
        let card: Card =
            format!("format = 1\n[[creature]]\nname = 'orc'\nrule = [{{ do = '{deed}' }}]").parse().unwrap();
        card.fitted_to(encounter)
    };
    let refusal = fitted("atack").unwrap_err().to_string();
    assert!(refusal.starts_with("rule 1 of `orc`: unknown deed `atack`; did you mean `attack`?"), "{refusal}");

    let card = fitted("maneuver/push").unwrap();
    assert_eq!(card.creatures[0].rules[0].to_string(), "Whenever you can: go for the nearest foe and bump it.");
    assert_eq!(card.to_toml().parse::<Card>().unwrap().fitted_to(encounter).unwrap(), card);
    let (mut state, mut follower) = (State::new(encounter), Follower::new(encounter, &card));
    let mut last = beleaguer_state::Action::Done;
    while state.decision().is_some() {
        last = follower.choose(&state);
        state.act(last, &mut ()).unwrap();
    }
    assert_eq!(last.maneuvers(), encounter.maneuver("push").unwrap().into());
}
