//! Positions that are saved and loaded again.

use beleaguer_agent::{Agent, Random, play};
use beleaguer_heuristic::Greedy;
use beleaguer_state::setup::Condition;
use beleaguer_state::{Action, KeyedDice, Mark, Now, Plan, Purpose, Roller, Square, State, Step};

use crate::common::scenarios::random_scenario;
use crate::common::{Lots, RULE_SETS, load};
use crate::properties::for_each_fight;

fn next_step(state: &State, agent: &mut dyn Agent, seed: u64) -> Option<Step> {
    match state.roll() {
        Some(roll) => KeyedDice::new(seed).roll(&roll).map(Step::Roll),
        None => state.decision().map(|_| Step::Act(agent.choose(state))),
    }
}

#[test]
fn a_saved_position_reloads_equal() {
    let (mut saved, mut plain) = (0, 0);
    for seed in 0..120 {
        let scenario = load(&random_scenario(RULE_SETS[seed as usize % 4], seed));
        let (mut state, mut now, mut agent) = (State::new(scenario.encounter()), None::<Now>, Random::new());
        for number in 0..600 {
            let Some(step) = next_step(&state, &mut agent, seed) else { break };
            now = state.now().or(now);
            if let Some(now) = now.as_ref().filter(|_| number % 23 == 0) {
                let text = scenario.standalone_at(now).unwrap();
                let again = load(&text);
                // Positions of two encounters are never equal, so it is compared as one of the first.
                assert_eq!(State::at(scenario.encounter(), again.encounter().now().unwrap()).unwrap(), state, "{text}");
                assert_eq!(format!("{:?}", State::new(again.encounter())), format!("{state:?}"));
                (saved, plain) = (saved + 1, plain + u32::from(now.steps.is_empty()));
            }
            state.step(step, &mut ()).unwrap();
            now.iter_mut().for_each(|now| now.steps.push(step));
        }
    }
    assert!(saved > 300 && plain * 2 > saved, "{plain} of {saved} needed no steps");
}

#[test]
fn an_edited_position_is_refused_or_plays_to_its_end() {
    let mut accepted = 0;
    for_each_fight(40, |encounter, seed| {
        let (mut state, mut agent, mut lots) = (State::new(encounter), Random::new(), Lots::new(seed));
        let units = Vec::from_iter(encounter.units());
        for _ in 0..lots.below(120) {
            next_step(&state, &mut agent, seed).into_iter().for_each(|step| state.step(step, &mut ()).unwrap());
        }
        for _ in 0..12 {
            let mut now = state.roughly_now();
            for _ in 0..2 {
                let (it, small) = (now.units.entry(lots.pick(&units)).or_default(), lots.below(3) as u8);
                let plans = [Plan::Parry(small), Plan::Cast(small), Plan::Dodge(lots.pick(&units)), Plan::Beleaguer];
                let more = [
                    Plan::Ability(encounter.maneuver("smash").unwrap()),
                    Plan::Retreat,
                    Plan::Ability(encounter.maneuver("set-spear").unwrap()),
                    Plan::SwitchWeapon(small),
                    Plan::RetrieveWeapon,
                ];
                match lots.below(12) {
                    0 => it.at = Some(Square::new(lots.below(9) as u8, lots.below(7) as u8)),
                    1 => (it.fate, it.hp, it.max_hp) = (None, None, None),
                    2 => it.hp = Some(small.into()),
                    3 => it.conditions = Some(vec![lots.pick(Condition::ALL)]),
                    4 => it.plan = Some(lots.pick(&plans)),
                    5 => it.plan = Some(lots.pick(&more)),
                    6 => it.marks = Some(vec![lots.pick(Mark::ALL), lots.pick(Mark::ALL)]),
                    7 => (it.dropped, it.marked_foes) = (vec![small], lots.pick(&units).into()),
                    8 => it.used.extend([(small, 1)]),
                    9 => it.thrown.extend([(small, 1)]),
                    10 => now.acting = Some(lots.pick(&units)),
                    _ => (now.phase, now.acting) = (Some(lots.pick(Now::phases(encounter))), None),
                }
            }
            let Ok(mut edited) = State::at(encounter, &now) else { continue };
            let agent = |side: usize| -> Box<dyn Agent> {
                if side == 0 { Box::new(Greedy::new(encounter)) } else { Box::new(Random::new()) }
            };
            let mut agents = Vec::from_iter((0..encounter.sides().len()).map(agent));
            play(&mut edited, &mut agents, &mut KeyedDice::new(seed), &mut ());
            accepted += 1;
        }
    });
    assert!(accepted > 500, "{accepted}");
}

#[test]
fn an_attacks_modifiers_add_up_to_what_it_needs_and_ids_find_their_actions() {
    for_each_fight(10, |encounter, seed| {
        let (mut state, mut agent) = (State::new(encounter), Random::new());
        while let Some(step) = next_step(&state, &mut agent, seed) {
            if let Some(roll) = state.roll().filter(|roll| roll.purpose() == Purpose::Attack) {
                let modifiers = state.modifiers().unwrap();
                let sum = |parts: &[(String, i16)]| parts.iter().map(|part| part.1).sum::<i16>();
                assert_eq!(Some((sum(&modifiers.armour) - sum(&modifiers.bonuses)).clamp(2, 20)), roll.needs());
            }
            if let Step::Act(action) = step {
                assert_eq!(state.action_with_id(action.id()), Some(action));
                assert_eq!(state.action_with_id(Action::Done.id() + 1), None);
            }
            state.step(step, &mut ()).unwrap();
        }
    });
}
