//! The search keeps to its budget, repeats itself, and finds what its heuristic misses.

use beleaguer_agent::Agent;
use beleaguer_heuristic::Greedy;
use beleaguer_mcts::{Budget, Mcts, Settings};
use beleaguer_scenario::Scenario;
use beleaguer_solver::{Perfect, Solver};
use beleaguer_state::{KeyedDice, Maneuver, State};

#[test]
fn a_seed_decides_every_choice_within_the_budget() {
    let scenario = Scenario::load("rope-bridge").unwrap();
    let encounter = scenario.encounter();
    for simulations in [1, 7, 60] {
        let mut searches = [(); 2].map(|_| Mcts::new(encounter, Budget::Simulations(simulations)));
        let (mut state, mut dice) = (State::new(encounter), KeyedDice::new(3));
        searches.iter_mut().for_each(|search| search.begin(9));
        state.roll_dice(&mut dice, &mut ());
        while state.decision().is_some() && state.round() < 3 {
            let before = searches[0].simulations();
            let [first, second] = searches.each_mut().map(|search| search.choose(&state));
            assert_eq!(first, second);
            assert!(searches[0].simulations() - before <= simulations.into());
            state.act(first, &mut ()).unwrap();
            state.roll_dice(&mut dice, &mut ());
        }
    }
}

#[test]
fn it_feints_when_nothing_else_can_win_in_time() {
    let text = "rules = 'becmi'\nmax_rounds = 1\ninitiative = 'thief'\nmap = 'ts'\n\
        [[side]]\nname = 'thief'\n\
        unit = [{ class = 'thief', hp = 10, at = 't', attacks = ['sword'], maneuvers = ['attack', 'feint', 'disarm'] }]\n\
        [[side]]\ngoal = 'survive'\nunit = [{ hp = 9, at = 's', attacks = [], maneuvers = [] }]";
    let scenario = Scenario::parse(text, "sentry").unwrap();
    let (encounter, state) = (scenario.encounter(), State::new(scenario.encounter()));
    assert_eq!(Greedy::new(encounter).choose(&state).maneuvers(), Maneuver::Attack.into());
    let mut settings = Settings::from(Budget::Simulations(2000));
    settings.solves = false;
    let mut search = Mcts::new(encounter, settings);
    assert_eq!(search.choose(&state).maneuvers(), encounter.maneuver("feint").unwrap().into());
}

#[test]
fn it_solves_a_small_fight_and_simulates_nothing() {
    let text = "rules = 'bx'\nmap = 'ab.'\nmax_rounds = 8\n\
        side = [{ unit = [{ class = 'fighter', hp = 5, at = 'a' }] }, { unit = [{ class = 'thief', hp = 6, at = 'b' }] }]";
    let scenario = Scenario::parse(text, "duel").unwrap();
    let encounter = scenario.encounter();
    let mut judge = Perfect::new(Solver::new(encounter).unwrap()).unwrap();
    let mut search = Mcts::new(encounter, Budget::Simulations(4000));
    let (mut state, mut dice) = (State::new(encounter), KeyedDice::new(1));
    state.roll_dice(&mut dice, &mut ());
    while state.decision().is_some() {
        let action = search.choose(&state);
        assert_eq!(judge.judge(&state, action).unwrap().loss, 0.0);
        state.act(action, &mut ()).unwrap();
        state.roll_dice(&mut dice, &mut ());
    }
    assert_eq!(search.simulations(), 0);
}

#[test]
fn the_longest_rollouts_end_in_a_fight_that_does_not() {
    let orc = |at| format!("{{ unit = [{{ like = 'orc', at = '{at}', missiles = [] }}] }}");
    let text = format!("rules = 'bx'\nmax_rounds = 10000\nmap = ['a.#b.']\nside = [{}, {}]", orc('a'), orc('b'));
    let scenario = Scenario::parse(&text, "walled").unwrap();
    let mut settings = Settings::from(Budget::Simulations(20));
    (settings.rounds, settings.solves) = (10_000, false);
    let mut state = State::new(scenario.encounter());
    state.roll_dice(&mut KeyedDice::new(1), &mut ());
    assert!(state.allows(Mcts::new(scenario.encounter(), settings).choose(&state)));
}
