//! A binary of its own, since the counter replaces the global allocator.

mod common;

use allocation_counter::measure;
use beleaguer_agent::Agent;
use beleaguer_heuristic::{Brute, Greedy, Instinct};
use beleaguer_policy::{Learned, Policy};
use beleaguer_state::{KeyedDice, Squares, State};
use common::load;
use common::player::Player;
use common::scenarios::any_scenario;

#[test]
fn a_rollout_allocates_nothing() {
    for seed in 0..800 {
        let text = any_scenario(seed);
        let scenario = load(&text);
        let (start, mut player) = (State::new(scenario.encounter()), Player::new(seed));
        let (mut state, mut copy) = (start.clone(), start.clone());
        let (mut squares, mut outcomes) = (Squares::new(scenario.encounter()), Vec::with_capacity(1000));
        let counted = measure(|| {
            state.copy_from(&start);
            while state.outcome().is_none() {
                copy.clone_from(&state);
                if let Some(roll) = state.roll() {
                    roll.outcomes(&mut outcomes);
                    state.roll_dice(&mut KeyedDice::new(seed), &mut ());
                    continue;
                }
                let action = player.choose(&state);
                if let beleaguer_state::Action::Move { gait, .. } = action {
                    state.destinations(gait, &mut squares);
                }
                state.act(action, &mut ()).unwrap();
            }
        });
        assert_eq!(counted.count_total, 0, "with seed {seed}, in:\n{text}");
    }
}

#[test]
fn the_heuristics_allocate_nothing() {
    for seed in 0..400 {
        let text = any_scenario(seed);
        let scenario = load(&text);
        let (encounter, mut dice) = (scenario.encounter(), KeyedDice::new(seed));
        let (mut brute, mut instinct, mut greedy) =
            (Brute::new(encounter), Instinct::new(encounter), Greedy::new(encounter));
        let mut learned = Learned::new(encounter, Policy::embedded());
        let mut state = State::new(encounter);
        let counted = measure(|| {
            for step in 0.. {
                state.roll_dice(&mut dice, &mut ());
                let action = match step % 5 {
                    _ if state.outcome().is_some() => break,
                    0 => brute.choose(&state),
                    1 => instinct.choose(&state),
                    2 => greedy.choose(&state),
                    3 => learned.choose(&state),
                    _ => greedy.choose_hastily(&state),
                };
                state.act(action, &mut ()).unwrap();
            }
        });
        assert_eq!(counted.count_total, 0, "with seed {seed}, in:\n{text}");
    }
}

#[test]
fn the_counter_sees_an_allocation() {
    assert_eq!(measure(|| drop(std::hint::black_box(Box::new(1)))).count_total, 1);
}
