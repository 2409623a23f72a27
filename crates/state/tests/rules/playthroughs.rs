//! A whole fight under each rule set, kept as a log that a game master can read.
//!
//! The test replays the log's own choices, so it changes with the rules and not with the agents.
//! `just playthroughs` has `instinct` play them anew.

use std::fs;
use std::path::Path;

use beleaguer_agent::Agent;
use beleaguer_heuristic::Instinct;
use beleaguer_scenario::Scenario;
use beleaguer_state::{Action, Event, KeyedDice, State};

const FIGHTS: [(&str, &str); 4] = [
    ("bx", "ghoul-crypt"),
    ("becmi", "lances-and-spears"),
    ("shadowdark", "chasm-bridge"),
    ("combined", "rope-bridge"),
];
/// Marks the lines that were a side's choice.
const CHOICE: &str = "> ";

fn log(scenario: &Scenario, mut choose: impl FnMut(&State) -> Action) -> String {
    let (encounter, mut events, mut dice) = (scenario.encounter(), Vec::new(), KeyedDice::new(1));
    let mut state = State::new_logged(encounter, &mut events);
    let mut text = format!("{} ({})\n\n{state}", scenario.name(), encounter.rules());
    state.roll_dice(&mut dice, &mut events);
    while state.outcome().is_none() {
        state.act(choose(&state), &mut events).unwrap();
        state.roll_dice(&mut dice, &mut events);
    }
    for event in events {
        let start = match event {
            Event::Round(_) | Event::Over(_) => "\n",
            Event::Turn(_) => "",
            Event::Acted { asked: true, .. } => CHOICE,
            _ => "    ",
        };
        text += &format!("{start}{}\n", encounter.narrate(event));
    }
    text + &format!("\n{state}")
}

#[test]
fn each_playthrough_goes_as_recorded() {
    for (rules, name) in FIGHTS {
        let path = Path::new(env!("CARGO_MANIFEST_DIR")).join(format!("tests/playthroughs/{rules}.txt"));
        let scenario = Scenario::load(name).unwrap();
        if std::env::var_os("UPDATE_PLAYTHROUGHS").is_some() {
            let mut instinct = Instinct::new(scenario.encounter());
            fs::write(&path, log(&scenario, |state| instinct.choose(state))).unwrap();
        }
        let recorded = fs::read_to_string(&path).unwrap();
        let mut choices = recorded.lines().filter_map(|line| line.strip_prefix(CHOICE));
        let replayed = log(&scenario, |state| {
            let (line, unit) = (choices.next().expect("the fight goes on"), state.decision().unwrap().unit);
            let mut actions = Vec::new();
            state.actions(&mut actions);
            let is_it =
                |&action: &Action| scenario.encounter().narrate(Event::Acted { unit, action, asked: true }) == line;
            actions.into_iter().find(is_it).unwrap_or_else(|| panic!("{rules}: `{line}` is not on offer\n{state}"))
        });
        for (number, (now, then)) in (1..).zip(replayed.lines().zip(recorded.lines())) {
            assert_eq!(now, then, "{rules}, line {number}");
        }
        assert_eq!(replayed.lines().count(), recorded.lines().count(), "{rules}");
    }
}
