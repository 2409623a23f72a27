//! The engine's shortcuts in finding the way, beside the long way round.

use beleaguer_agent::Agent;
use beleaguer_heuristic::Brute;
use beleaguer_state::{Encounter, Gait, KeyedDice, Offer, Paths, Square, Squares, State, UnitId};

use crate::common::{Lots, load};
use crate::properties::for_each_fight;

/// Shows each position of some games of `brute` in which a walk is on offer, and the walker.
fn for_each_walk(encounter: &Encounter, games: u64, mut visit: impl FnMut(&State, UnitId)) {
    let (start, mut brute) = (State::new(encounter), Brute::new(encounter));
    let (mut state, mut copy) = (start.clone(), start.clone());
    for mut dice in (0..games).map(KeyedDice::new) {
        state.copy_from(&start);
        state.roll_dice(&mut dice, &mut ());
        while let Some(decision) = state.decision() {
            if state.offers().contains(&Offer::Moves(Gait::Walk)) {
                copy.copy_from(&state);
                visit(&copy, decision.unit);
            }
            state.act(brute.choose(&state), &mut ()).unwrap();
            state.roll_dice(&mut dice, &mut ());
        }
    }
}

fn walks(state: &State) -> Squares {
    let mut squares = Squares::new(state.encounter());
    state.destinations(Gait::Walk, &mut squares);
    squares
}

#[test]
fn a_remembered_approach_is_the_one_found_afresh() {
    for_each_fight(8, |encounter, _| {
        let mut used = Paths::new(encounter);
        for_each_walk(encounter, 4, |state, unit| {
            let approach = |paths| state.approach(Gait::Walk, encounter.foes(unit), paths);
            assert_eq!(approach(&mut used), approach(&mut Paths::new(encounter)), "in {state:?}");
        });
    });
}

#[test]
fn a_refuge_has_all_the_room_that_was_asked_for_or_all_that_there_is() {
    for_each_fight(8, |encounter, seed| {
        for_each_walk(encounter, 1, |state, unit| {
            let (me, foes, wanted) = (state.footprint(unit), encounter.foes(unit) & state.able(), 1 + seed as u8 % 6);
            let distances = |at| foes.iter().map(move |foe| me.moved_to(at).distance(state.footprint(foe)));
            let room = |at| distances(at).fold(wanted + 1, u8::min);
            let refuge = state.refuge(Gait::Walk, foes, wanted.into(), me.at).unwrap();
            assert_eq!(Some(room(refuge)), walks(state).iter().chain([me.at]).map(room).max(), "in {state:?}");
        });
    });
}

#[test]
fn a_walk_on_a_large_floor_ends_anywhere_within_its_speed() {
    let (mut lots, mut checked) = (Lots::new(1), 0);
    for (width, height) in [(30, 30), (48, 30), (61, 60), (62, 60), (20, 128), (128, 128)].repeat(12) {
        let (at, squares) = ([lots.below(width), lots.below(height)], 1 + lots.below(9));
        let far = [(at[0] + width / 2) % width, (at[1] + height / 2) % height];
        let unit = |at, speed| format!("[[side]]\nunit = [{{ like = 'orc', at = {at:?}, speed = {speed} }}]\n");
        let map = vec![".".repeat(width); height];
        let scenario =
            load(&format!("rules = 'bx'\nmax_rounds = 1\nmap = {map:?}\n{}{}", unit(at, 5 * squares), unit(far, 0)));
        for_each_walk(scenario.encounter(), 1, |state, unit| {
            let me = state.footprint(unit);
            let all = (0..height).flat_map(|row| (0..width).map(move |column| Square::new(column as u8, row as u8)));
            let near = all.filter(|&to| (1..=squares).contains(&me.distance(to.into()).into()));
            assert_eq!(Vec::from_iter(walks(state).iter()), Vec::from_iter(near));
            checked += 1;
        });
    }
    assert_eq!(checked, 72);
}

#[test]
fn in_a_crowd_those_within_a_distance_are_those_so_near() {
    let side = |keys| format!("[[side]]\nunit = [{keys}]\n");
    let sides = side("{ like = 'orc', count = 25 }") + &side("{ like = 'ogre', count = 5, squares = 2 }");
    let scenario = load(&format!("rules = 'bx'\nmap = {:?}\n{sides}", vec![".".repeat(24); 14]));
    let mut checked = 0;
    for_each_walk(scenario.encounter(), 3, |state, unit| {
        let (me, distance) = (state.footprint(unit), checked % 7);
        let near = state.present().filter(|other| u16::from(me.distance(state.footprint(other))) <= distance);
        assert_eq!(state.within(me, distance), near);
        checked += 1;
    });
    assert!(checked > 100);
}
