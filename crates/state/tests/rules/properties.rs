//! What holds in every fight. Set `BELEAGUER_FIGHTS` to try more scenarios than a quick run does.

use std::collections::{HashMap, HashSet};
use std::hash::{BuildHasher, BuildHasherDefault, DefaultHasher};
use std::panic::{AssertUnwindSafe, catch_unwind};

use beleaguer_agent::{Agent, Random};
use beleaguer_heuristic::{Brute, Greedy, Instinct};
use beleaguer_mcts::{Budget, Mcts};
use beleaguer_policy::internals::Input;
use beleaguer_policy::{Learned, Policy};
use beleaguer_state::setup::{Rulebook, Rules};
use beleaguer_state::{
    Action, Encounter, KeyedDice, Maneuver, ManeuverSet, Offer, Prompt, Roller, Squares, State, StepError,
};

use crate::common::player::Player;
use crate::common::scenarios::any_scenario;
use crate::common::{Lots, load};

const MOST_STEPS: usize = 20_000;

/// Runs a check on so many scenarios under each rule set, and as many with house rules. It prints the one on which it fails.
pub fn for_each_fight(fights: u64, mut check: impl FnMut(&Encounter, u64)) {
    let fights = std::env::var("BELEAGUER_FIGHTS").map_or(fights, |given| given.parse().expect("a number of fights"));
    for seed in 0..fights * 8 {
        let text = any_scenario(seed);
        let scenario = load(&text);
        let result = catch_unwind(AssertUnwindSafe(|| check(scenario.encounter(), seed)));
        assert!(result.is_ok(), "with seed {seed}, in:\n{text}");
    }
}

#[derive(Clone, Copy, Debug)]
enum Step {
    Act(Action),
    Roll(i16),
    End,
}

impl Step {
    fn take(self, state: &mut State) {
        match self {
            Self::Act(action) => state.act(action, &mut ()).unwrap_or_else(|error| panic!("{error} in {state:?}")),
            Self::Roll(value) => state.resolve(value, &mut ()).unwrap(),
            Self::End => {}
        }
    }
}

/// Plays a fight, showing `visit` each position with the step that follows it.
fn play(
    encounter: &Encounter,
    seed: u64,
    mut choose: impl FnMut(&State) -> Action,
    mut visit: impl FnMut(&State, Step),
) {
    let (mut state, mut dice) = (State::new(encounter), KeyedDice::new(seed));
    for _ in 0..MOST_STEPS {
        let step = match (state.decision(), state.roll(), state.outcome()) {
            (Some(_), None, None) => Step::Act(choose(&state)),
            (None, Some(roll), None) => Step::Roll(dice.roll(&roll).unwrap()),
            (None, None, Some(_)) => return visit(&state, Step::End),
            _ => panic!("not exactly one of a decision, a roll and the end: {state:?}"),
        };
        visit(&state, step);
        step.take(&mut state);
    }
    panic!("the fight does not end: {state:?}");
}

fn play_at_random(encounter: &Encounter, seed: u64, visit: impl FnMut(&State, Step)) {
    let mut player = Player::new(seed);
    play(encounter, seed, |state| player.choose(state), visit);
}

fn for_each_position(fights: u64, mut visit: impl FnMut(&State, Step)) {
    for_each_fight(fights, |encounter, seed| play_at_random(encounter, seed, &mut visit));
}

fn actions(state: &State) -> Vec<Action> {
    let mut actions = Vec::new();
    state.actions(&mut actions);
    actions
}

/// All but the moves and aims, of which there are too many, and a few of those.
fn sample(actions: &[Action], lots: &mut Lots) -> Vec<Action> {
    let kept =
        |action: &Action| !matches!(action, Action::Move { .. } | Action::Use { .. }) || lots.below(actions.len()) < 8;
    actions.iter().copied().filter(kept).collect()
}

fn hash(state: &State) -> u64 {
    BuildHasherDefault::<DefaultHasher>::default().hash_one(state)
}

#[test]
fn fights_end_in_time_with_a_win_or_a_shared_draw() {
    for_each_position(150, |state, _| {
        assert!(state.round() <= state.encounter().setup().max_rounds);
        let Some(outcome) = state.outcome() else { return };
        let scores: Vec<_> = state.encounter().sides().map(|side| outcome.score(side)).filter(|&it| it > 0.0).collect();
        match outcome.winner() {
            Some(_) => assert_eq!(scores, [1.0]),
            None => assert!(scores.len() >= 2 && scores.iter().all(|&score| score == 0.5), "{state:?}"),
        }
        assert!(actions(state).is_empty());
        assert_eq!(state.clone().act(Action::Done, &mut ()), Err(StepError::NoDecision));
        assert_eq!(state.clone().resolve(1, &mut ()), Err(StepError::NoRoll));
    });
}

#[test]
fn the_random_fights_use_every_maneuver() {
    let mut unused: ManeuverSet = Rulebook::bundled(Rules::Combined).all().collect();
    for_each_position(150, |_, step| {
        if let Step::Act(action) = step {
            unused = unused - action.maneuvers();
        }
    });
    assert_eq!(unused.iter().collect::<Vec<Maneuver>>(), []);
}

#[test]
fn units_stand_on_open_ground_and_never_overlap() {
    for_each_position(150, |state, _| {
        let encounter = state.encounter();
        // A unit that is passing through an ally may be there while a foe reacts.
        let at_rest = state.outcome().is_some()
            || state.decision().is_some_and(|decision| {
                use Prompt::*;
                matches!(decision.prompt, Declare | Move | Magic | Melee | Activate | Turn)
            });
        let bodies = state.present().filter(|unit| !encounter.is_mount(unit));
        for unit in bodies {
            let (place, body) = (state.footprint(unit), state.mount(unit).unwrap_or(unit));
            // The rider of a flyer that has been slain lies where it fell, even on a table.
            let creature = encounter.creature(unit);
            let flies = creature.mount.as_ref().is_some_and(|mount| mount.fly.is_some()) || creature.fly.is_some();
            let flies = flies || encounter.has_bonus(beleaguer_state::setup::Stat::Fly);
            assert!(encounter.map().fits(place.at, place.size, flies), "{unit:?} in {state:?}");
            assert_eq!(state.footprint(body), place);
            assert!((0..=state.max_hp(unit)).contains(&state.hp(unit)));
            for other in if at_rest { bodies - unit } else { bodies & encounter.foes(unit) } {
                assert!(state.distance(unit, other) > 0, "{unit:?} is on {other:?} in {state:?}");
            }
        }
    });
}

#[test]
fn every_action_on_offer_applies() {
    let mut lots = Lots::new(0);
    for_each_position(40, |state, _| {
        let Some(decision) = state.decision() else { return };
        let listed = actions(state);
        assert!(listed.len() >= 2, "{listed:?} is no choice in {state:?}");
        let offered = listed.iter().fold(ManeuverSet::NONE, |all, action| all | action.maneuvers());
        assert_eq!(decision.offered, offered, "{state:?}");
        for action in sample(&listed, &mut lots) {
            let mut next = state.clone();
            Step::Act(action).take(&mut next);
            assert_ne!(&next, state, "{action:?} changes nothing");
        }
    });
}

#[test]
fn allows_agrees_with_the_list() {
    let (mut lots, mut seen) = (Lots::new(0), Vec::new());
    for_each_position(40, |state, step| {
        let listed = actions(state);
        if let Step::Act(action) = step {
            seen.push(action);
        }
        // Actions of other positions and other fights, and near misses of this position's.
        let mut tried: Vec<_> = (0..seen.len().min(6)).map(|_| lots.pick(&seen)).collect();
        for action in sample(&listed, &mut lots).into_iter().take(6) {
            let Action::Move { gait, to } = action else { continue };
            tried.push(Action::Move { gait, to: to.step(lots.pick(beleaguer_state::Direction::ALL)) });
        }
        if let (Step::Act(action), Some(unit)) = (step, state.encounter().units().nth(lots.below(8))) {
            tried.push(action.on(unit));
        }
        for action in tried {
            assert_eq!(state.allows(action), listed.contains(&action), "{action:?} in {state:?}");
        }
    });
}

#[test]
fn destinations_are_the_listed_moves() {
    for_each_position(25, |state, _| {
        state.for_each_offer(|offer| {
            let mut listed = Vec::new();
            state.for_each_action_of(offer, |action| listed.push(action));
            assert!(!listed.is_empty(), "{offer:?} is empty in {state:?}");
            if let Offer::Moves(gait) = offer {
                let mut squares = Squares::new(state.encounter());
                state.destinations(gait, &mut squares);
                assert_eq!(squares.len(), listed.len());
                assert!(squares.iter().all(|to| listed.contains(&Action::Move { gait, to })));
            }
        });
    });
}

#[test]
fn a_rolls_outcomes_sum_to_one_and_stand_for_all_its_values() {
    let mut outcomes = Vec::new();
    for_each_position(60, |state, step| {
        let (Some(roll), Step::Roll(value)) = (state.roll(), step) else { return };
        roll.outcomes(&mut outcomes);
        assert!(outcomes.len() >= 2 && outcomes.iter().all(|&(value, chance)| roll.allows(value) && chance > 0.0));
        assert!((outcomes.iter().map(|(_, chance)| chance).sum::<f64>() - 1.0).abs() < 1e-9, "{roll}: {outcomes:?}");
        let lowest = outcomes.iter().rfind(|&&(lowest, _)| lowest <= value).unwrap().0;
        let (mut rolled, mut listed) = (state.clone(), state.clone());
        Step::Roll(value).take(&mut rolled);
        Step::Roll(lowest).take(&mut listed);
        assert_eq!(rolled, listed, "{value} and {lowest} are one outcome of {roll:?}");
    });
}

#[test]
fn a_copy_evolves_like_its_original_and_hashes_alike() {
    for_each_fight(40, |encounter, seed| {
        let (mut cloned, mut copied, mut lots) = (State::new(encounter), State::new(encounter), Lots::new(seed));
        play_at_random(encounter, seed, |state, step| {
            for copy in [&cloned, &copied] {
                assert!(copy == state && hash(copy) == hash(state), "{copy:?} is not {state:?}");
                assert_eq!(copy.decision(), state.decision());
            }
            if lots.one_in(10) {
                // What the copy held before must leave no trace.
                copied = State::new(encounter);
                copied.roll_dice(&mut KeyedDice::new(!seed), &mut ());
                copied.copy_from(state);
                cloned = copied.clone();
                assert_eq!(actions(&copied), actions(state));
            }
            step.take(&mut cloned);
            step.take(&mut copied);
        });
    });
}

#[test]
fn positions_of_one_fight_hash_apart() {
    for_each_fight(25, |encounter, seed| {
        let mut hashes = HashSet::new();
        play_at_random(encounter, seed, |state, _| assert!(hashes.insert(hash(state)), "{state:?} came before"));
    });
}

#[test]
fn texts_and_ids_lead_back_to_their_actions() {
    for_each_fight(15, |encounter, seed| {
        let mut by_id = HashMap::new();
        play_at_random(encounter, seed, |state, step| {
            let (Some(decision), Step::Act(chosen)) = (state.decision(), step) else { return };
            let text = |action| encounter.describe(decision.unit, action);
            let mut texts = HashSet::new();
            for action in actions(state) {
                assert!(texts.insert(text(action)), "two actions read `{}`", text(action));
                assert_eq!(*by_id.entry(action.id()).or_insert(action), action);
            }
            assert_eq!(state.parse_action(&text(chosen).to_uppercase()), Ok(chosen));
        });
    });
}

#[test]
fn no_two_rolls_of_a_fight_share_a_key() {
    for_each_fight(150, |encounter, seed| {
        let mut keys = HashMap::new();
        play_at_random(encounter, seed, |state, _| {
            let earlier = state.roll().and_then(|roll| keys.insert(roll.key(), roll));
            assert_eq!(earlier, None, "it has the key of {:?} in {state:?}", state.roll());
        });
    });
}

fn plays_legally<A: Agent>(fights: u64, agent: impl Fn(&Encounter) -> A) {
    for_each_fight(fights, |encounter, seed| play_legally(encounter, seed, agent(encounter)));
}

fn play_legally(encounter: &Encounter, seed: u64, mut agent: impl Agent) {
    agent.begin(seed);
    let is_legal = |state: &State, step| match step {
        Step::Act(action) => assert!(state.allows(action), "{action:?} in {state:?}"),
        Step::Roll(_) | Step::End => {}
    };
    play(encounter, seed, |state| agent.choose(state), is_legal);
}

#[test]
fn the_random_agent_plays_legally() {
    plays_legally(40, |_| Random::new());
}

#[test]
fn brute_plays_legally() {
    plays_legally(60, Brute::new);
}

#[test]
fn instinct_plays_legally() {
    plays_legally(40, Instinct::new);
}

#[test]
fn greedy_plays_legally() {
    plays_legally(40, Greedy::new);
}

#[test]
fn the_rollout_policy_plays_legally() {
    for_each_fight(40, |encounter, seed| {
        let mut greedy = Greedy::new(encounter);
        play(encounter, seed, |state| greedy.choose_hastily(state), |_, _| ());
    });
}

#[test]
fn mcts_plays_legally() {
    for_each_fight(2, |encounter, seed| play_legally(encounter, seed, Mcts::new(encounter, Budget::Simulations(8))));
}

#[test]
fn all_that_learned_considers_is_legal_and_has_sound_inputs() {
    for_each_fight(30, |encounter, seed| {
        let (mut learned, mut lot) = (Learned::new(encounter, Policy::embedded()), seed);
        let choose = |state: &State| {
            let is_sound =
                &mut |inputs: &[Input]| assert!(inputs.iter().all(|it| it.value.abs() <= 16.0), "{inputs:?}");
            let options = &learned.consider(state, is_sound).options;
            assert!(
                options.iter().all(|&(action, score)| state.allows(action) && score.is_finite()),
                "{options:?} in {state:?}"
            );
            lot = beleaguer_state::mix(lot, 1);
            options[lot as usize % options.len()].0
        };
        play(encounter, seed, choose, |_, _| ());
    });
}
