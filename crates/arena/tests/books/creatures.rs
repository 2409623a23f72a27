//! Every creature fights, and everything that it has makes a difference.

use beleaguer_arena::AgentSpec;
use beleaguer_scenario::catalog;
use beleaguer_state::setup::{Ability, Creature, Rules};
use beleaguer_state::{Action, Encounter, End, Event, Outcome, Roll, State, mix};

use crate::settings::{self, TO_THE_END};

const SEEDS: u64 = 100;
const BOOKS: [Rules; 2] = [Rules::Bx, Rules::Shadowdark];

/// The dice come in one stream, so that two fights differ only from where a rule makes them.
fn play(encounter: &Encounter, agents: [&str; 2], seed: u64) -> (Vec<Event>, Outcome) {
    let mut agents = agents.map(|agent| agent.parse::<AgentSpec>().unwrap().prepare(encounter).unwrap().agent());
    agents.iter_mut().for_each(|agent| agent.begin(seed));
    let (mut state, mut events) = (State::new(encounter), Vec::new());
    for step in 0.. {
        if let Some(decision) = state.decision() {
            let action = agents[decision.side.index()].choose(&state);
            state.act(action, &mut events).unwrap();
        } else if let Some(roll) = state.roll() {
            state.resolve(value(&roll, mix(seed, step)), &mut events).unwrap();
        } else {
            break;
        }
    }
    (events, state.outcome().unwrap())
}

fn value(roll: &Roll, bits: u64) -> i16 {
    let (mut outcomes, mut left) = (Vec::new(), bits as f64 / u64::MAX as f64);
    roll.outcomes(&mut outcomes);
    let drawn = outcomes.iter().find(|(_, chance)| {
        left -= chance;
        left <= 0.0
    });
    drawn.unwrap_or(&outcomes[0]).0
}

/// What happened to the units, without what an ability says of itself.
fn results(events: Vec<Event>) -> Vec<Event> {
    let is_result = |event: &Event| {
        matches!(
            event,
            Event::Turn(_) | Event::Moved { .. } | Event::Hurt { .. } | Event::Healed { .. } | Event::Left { .. }
        ) || matches!(event, Event::Condition { .. } | Event::Drained { .. } | Event::Arrived(_))
    };
    events.into_iter().filter(is_result).collect()
}

/// The same fight, with the creature's ability of this name left in name only.
fn disabled(encounter: &Encounter, name: &str) -> Encounter {
    let mut setup = encounter.setup().clone();
    for unit in &mut setup.sides[1].units {
        let weapons = unit.attacks.iter_mut().chain(&mut unit.missiles).chain(&mut unit.spare);
        let abilities = unit.traits.iter_mut().chain(weapons.flat_map(|weapon| &mut weapon.traits));
        abilities.filter(|it| it.name == name).for_each(|it| it.parts.clear());
    }
    Encounter::new(setup).unwrap()
}

/// The powers, chosen abilities and other attacks that the second side has used.
fn used<'a>(encounter: &'a Encounter, events: &[Event]) -> Vec<&'a str> {
    let mut names = Vec::new();
    for event in events {
        let Event::Acted { unit, action, .. } = *event else { continue };
        if encounter.side_of(unit).index() == 1 {
            names.extend(action.maneuvers().iter().map(|it| encounter.name_of(it)));
            match action {
                Action::Use { power, .. } => names.push(&encounter.creature(unit).powers[usize::from(power)].name),
                Action::Strike { weapon, .. } => names.push(&encounter.weapon(unit, weapon).name),
                _ => {}
            }
        }
    }
    names
}

/// Those of a creature's abilities that no fight has shown.
fn idle_abilities(creature: &Creature, rules: Rules) -> Vec<&str> {
    let named = |test: fn(&Ability) -> bool| creature.all_abilities().filter(move |it| test(it)).map(|it| &*it.name);
    let powers = creature.powers.iter().filter(|it| !it.effects.is_empty()).map(|it| &*it.name);
    let attacks = creature.spare.iter().filter(|it| it.is_alternative).map(|it| &*it.name);
    let mut unused = Vec::from_iter(named(Ability::is_chosen).chain(powers).chain(attacks));
    let mut unfelt = Vec::from_iter(named(|it| !it.is_chosen() && !it.parts.is_empty()));
    let mut fights = Vec::new();
    for (seed, at) in (0..SEEDS).flat_map(|seed| (0..settings::ALL.len()).map(move |at| (seed, at))) {
        if unused.is_empty() && unfelt.is_empty() {
            break;
        }
        fights.extend((seed == 0).then(|| settings::ALL[at].with(creature, rules)));
        let encounter = fights[at].encounter();
        let agents =
            [["brute", "brute"], ["random", "random"], ["brute", "random"], ["random", "brute"], ["brute", "greedy"]];
        let agents = agents[seed as usize % agents.len()];
        let events = play(encounter, agents, seed).0;
        let used = used(encounter, &events);
        unused.retain(|name| !used.iter().any(|it| beleaguer_input::names::same(it, name)));
        let usual = results(events);
        unfelt.retain(|name| results(play(&disabled(encounter, name), agents, seed).0) == usual);
    }
    [unused, unfelt].concat()
}

fn each_ability_comes_into_play(rules: Rules) {
    let monsters = catalog::monsters(rules);
    let idle = monsters.iter().map(|it| (&it.name, idle_abilities(it, rules))).filter(|(_, idle)| !idle.is_empty());
    let idle = Vec::from_iter(idle.map(|(name, idle)| format!("{name}: {idle:?}")));
    assert!(idle.is_empty(), "{}", idle.join("\n"));
}

#[test]
fn each_ability_of_each_bx_creature_comes_into_play() {
    each_ability_comes_into_play(Rules::Bx);
}

#[test]
fn each_ability_of_each_shadowdark_creature_comes_into_play() {
    each_ability_comes_into_play(Rules::Shadowdark);
}

#[test]
fn an_ability_that_does_nothing_is_found_out() {
    let monsters = catalog::monsters(Rules::Bx);
    let mut troll = monsters.iter().find(|it| it.name == "troll").unwrap().clone();
    // The fights are against the book's troll, which lacks it.
    troll.traits.extend(monsters.iter().find(|it| it.name == "vampire").unwrap().traits.last().cloned());
    assert_eq!(idle_abilities(&troll, Rules::Bx), [&troll.traits.last().unwrap().name]);
}

#[test]
fn every_creature_fights_to_an_end_under_every_rule_set() {
    let mut stalls = Vec::new();
    for (book, rules) in BOOKS.into_iter().zip([[Rules::Bx, Rules::Becmi], [Rules::Shadowdark, Rules::Combined]]) {
        for (mut creature, rules) in
            catalog::monsters(book).iter().flat_map(|it| rules.map(|rules| (it.clone(), rules)))
        {
            creature.name = format!("{book}/{}", creature.name);
            let scenario = TO_THE_END.with(&creature, rules);
            let end = play(scenario.encounter(), ["greedy", "greedy"], 1).1.end();
            stalls.extend((end == End::Time).then(|| format!("{} under {rules}", creature.name)));
        }
    }
    assert!(stalls.is_empty(), "{stalls:#?}");
}

#[test]
fn few_creatures_have_anything_ignored_and_the_manual_lists_them() {
    let manual = include_str!("../../../../docs/books.md").to_lowercase();
    for (book, least) in BOOKS.into_iter().zip([230, 240]) {
        let monsters = catalog::monsters(book);
        let short = Vec::from_iter(monsters.iter().filter(|it| !it.ignored.is_empty()));
        assert!(monsters.len() >= least && short.len() <= 10, "{book}: {} of {}", short.len(), monsters.len());
        for ability in short.iter().flat_map(|it| &it.ignored) {
            assert!(manual.contains(&ability.to_lowercase()), "{ability}");
        }
    }
}
