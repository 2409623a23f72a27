//! Cards that are distilled, and the agent that follows them.

use beleaguer_agent::{Agent, Random};
use beleaguer_cards::{Card, Deed, Foe, Follower, Rule, Target};
use beleaguer_distil::Distillation;
use beleaguer_generate as generate;
use beleaguer_scenario::Scenario;
use beleaguer_state::{KeyedDice, SideId, State};

fn distillation(scenario: &Scenario, effort: f64, threads: usize) -> Distillation<'_> {
    let mut distillation =
        Distillation::new(scenario, SideId::SECOND, vec!["brute".parse().unwrap(), "greedy".parse().unwrap()]);
    (distillation.effort, distillation.threads, distillation.simulations) = (effort, Some(threads), 400);
    (distillation.games, distillation.teacher_games) = (Some(400), 0);
    distillation
}

#[test]
fn a_card_clearly_beats_brute_on_fresh_dice() {
    // A dragon that lasts long enough for its tactics to tell.
    let text = include_str!("../../../data/scenarios/dragon-lair.toml").replace("hp = 30", "hp = 44");
    let scenario = Scenario::parse(&text, "dragon-lair").unwrap();
    let distillation = distillation(&scenario, 0.05, 2);
    let scores = distillation.measure(&distillation.fit(|_| ()).unwrap(), || ()).unwrap();
    assert_eq!(Vec::from_iter(scores.iter().map(|it| it.against.as_str())), ["greedy", "brute"], "the worst is first");
    assert!(scores[0].card.interval[0] > scores[0].brute.interval[1] + 0.3, "{scores:?}");
}

#[test]
fn a_card_is_in_character_and_the_same_on_any_threads() {
    let text = "rules = 'bx'\nmax_rounds = 10\n[[side]]\nunit = [{ like = 'ogre' }]\n[[side]]\nunit = [\
        { name = 'coward', like = 'kobold', temperament = 'timid', count = 2 }, \
        { name = 'berserk', like = 'orc', temperament = 'fierce' }, { like = 'zombie' }]";
    let scenario = Scenario::parse(text, "test").unwrap();
    let [card, again] = [1, 3].map(|threads| distillation(&scenario, 0.05, threads).fit(|_| ()).unwrap());
    assert_eq!(card, again);
    let deeds = |kind: usize| Vec::from_iter(card.creatures[kind].rules.iter().map(|rule| rule.deed.clone()));
    assert!(deeds(0)[0] == Deed::Flee && !deeds(0).contains(&Deed::named("press")));
    assert!(
        !deeds(1)
            .iter()
            .any(|deed| matches!(deed, Deed::Flee | Deed::Withdraw | Deed::Dodge) || deed.name() == "cautious")
    );
    assert!(deeds(2).iter().all(|deed| matches!(deed, Deed::Attack | Deed::Run)));
}

#[test]
fn any_rule_in_any_position_gives_an_action_on_offer() {
    let names = "attack flank pass beleaguer feint disarm shoot throw-sand dodge use cautious press parry full-parry smash \
        set-spear defend hold stand-off take-narrows run withdraw flee turn-undead stabilize kick-table push slip interrupt halt";
    let deeds: Vec<Deed> = names.split(' ').map(|name| serde_json::from_value(name.into()).unwrap()).collect();
    let bundled = beleaguer_scenario::bundled().map(|name| Scenario::bundled(name).unwrap());
    for (seed, scenario) in (0..).zip(bundled.chain((0..30).map(generate::skirmish))) {
        let encounter = scenario.encounter();
        let powers = encounter
            .units()
            .flat_map(|unit| &encounter.creature(unit).powers)
            .map(|it| (Deed::Use, Some(it.name.clone())));
        let follower = |(deed, power)| {
            let (mut card, mut rule) = (Card::new(["*".into()]), Rule::new(deed));
            (rule.power, rule.target) = (power, Some(Target::Busiest));
            card.creatures[0].rules.push(rule);
            Follower::new(encounter, &card)
        };
        let mut followers: Vec<_> = deeds.iter().map(|deed| (deed.clone(), None)).chain(powers).map(follower).collect();
        let (mut state, mut random) = (State::new(encounter), Random::new());
        for decision in 0..200 {
            state.roll_dice(&mut KeyedDice::new(seed), &mut ());
            let actions: Vec<_> = followers.iter_mut().map(|follower| follower.choose(&state)).collect();
            assert!(
                state.outcome().is_some() || actions.iter().all(|&it| state.allows(it)),
                "{actions:?} in {state:?}"
            );
            let action = if decision % 2 == 0 { random.choose(&state) } else { actions[decision / 2 % actions.len()] };
            _ = state.act(action, &mut ());
        }
    }
}

/// The slinger is neither the nearest, the weakest, the strongest nor the softest, and is the only danger.
#[test]
fn a_card_names_a_kind_of_foe_and_no_unit() {
    let text = r#"
        rules = "bx"
        house_rules = false
        map = "x.a.c\n..b.."
        [[side]]
        unit = [
            { name = "runt", at = "a", hp = 2, ac = 9, attacks = [{ damage = 1, to_hit = -9 }], speed = 0 },
            { name = "oaf", at = "b", hp = 9, ac = 9, attacks = [{ damage = 1, to_hit = -9 }], speed = 0 },
            { name = "Zed", at = "c", hp = 3, ac = 8, attacks = [{ damage = "1d8" }], missiles = ["bow"], speed = 0 },
        ]
        [[side]]
        unit = [{ class = "fighter", level = 5, hp = 9, ac = 8, at = "x", missiles = ["bow"] }]
    "#;
    let scenario = Scenario::parse(text, "test").unwrap();
    let card = distillation(&scenario, 0.2, 2).fit(|_| ()).unwrap();
    let rules = &card.creatures[0].rules;
    assert!(rules.iter().any(|rule| rule.foe == Some(Foe::Shooter)), "{card:?}");
    assert!(rules.iter().all(|rule| rule.only.is_none()), "{card:?}");
    assert!(card.to_toml().contains("format = 2") && card.to_toml().parse() == Ok(card));
}
