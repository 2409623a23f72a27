//! No fight is drawn on time because a side that could win it stands idle.

mod awkward;

use beleaguer_agent::{Agent, Random, play};
use beleaguer_arena::{AgentSpec, Simulation};
use beleaguer_scenario::Scenario;
use beleaguer_state::{Action, End, KeyedDice, SideId, State};

const QUIET_ROUNDS: u16 = 12;

/// The position from which an agent harmed nobody until the time ran out, if it came to that.
fn stall<'e>(scenario: &'e Scenario, agent: &str, seed: u64) -> Option<State<'e>> {
    let encounter = scenario.encounter();
    let mut agent = agent.parse::<AgentSpec>().unwrap().prepare(encounter).unwrap().agent();
    let (mut state, mut dice) = (State::new(encounter), KeyedDice::new(seed));
    let mut quiet = None;
    while state.outcome().is_none() {
        if quiet.is_none() && state.round() >= encounter.setup().max_rounds - QUIET_ROUNDS {
            quiet = Some(state.clone());
        }
        match state.decision() {
            Some(_) => state.act_unchecked(agent.choose(&state), &mut ()),
            None => state.roll_dice(&mut dice, &mut ()),
        }
    }
    let is_unchanged = |quiet: &State| encounter.units().all(|unit| state.hp(unit) == quiet.hp(unit));
    quiet.filter(is_unchanged).filter(|_| state.outcome().is_some_and(|it| it.end() == End::Time))
}

struct Idle;

impl Agent for Idle {
    fn choose(&mut self, state: &State) -> Action {
        if state.allows(Action::Done) { Action::Done } else { Random::new().choose(state) }
    }
}

/// Whether a side that merely blunders about can beat foes that stay as they are.
fn could_win(quiet: &State, side: SideId) -> bool {
    let mut now = quiet.roughly_now();
    now.round = 1;
    (0..40).any(|seed| {
        let agent = |it| -> Box<dyn Agent> { if it == side { Box::new(Random::new()) } else { Box::new(Idle) } };
        let mut agents: Vec<_> = quiet.encounter().sides().map(agent).collect();
        agents.iter_mut().for_each(|agent| agent.begin(seed));
        let mut state = State::at(quiet.encounter(), &now).unwrap();
        play(&mut state, &mut agents, &mut KeyedDice::new(seed), &mut ());
        state.outcome().is_some_and(|outcome| outcome.score(side) == 1.0)
    })
}

#[test]
fn in_generated_fights_on_awkward_ground() {
    let mut stalls = 0;
    for seed in 0..300 {
        let scenario = awkward::fight(seed);
        let scenario = if seed % 2 == 0 { scenario.valuing_lives() } else { scenario };
        for agent in ["greedy", "learned"] {
            let Some(quiet) = stall(&scenario, agent, seed) else { continue };
            stalls += 1;
            let is_idle = scenario.encounter().sides().any(|side| could_win(&quiet, side));
            assert!(!is_idle, "{agent} in\n{}\n{quiet}", scenario.source());
        }
    }
    assert!(stalls > 20, "the ground is not awkward enough to test anything");
}

#[test]
fn every_agent_walks_into_range_and_shoots_across_a_chasm() {
    let far = format!("a{}XXb", ".".repeat(41));
    for rules in ["bx", "becmi", "shadowdark", "combined"] {
        for map in ["aXXb", &far] {
            let text = format!(
                "rules = '{rules}'\nmap = '{map}'\n[[side]]\n\
                 unit = [{{ class = 'fighter', level = 3, str = 17, at = 'a', missiles = [{{ damage = 4, range = 100 }}] }}]\n\
                 [[side]]\nunit = [{{ hp = 8, aac = 10, at = 'b', morale = false }}]"
            );
            let scenario = Scenario::parse(&text, "chasm").unwrap();
            for agent in ["brute", "instinct", "greedy", "learned", "mcts:sims=50"] {
                let mut simulation = Simulation::new(&scenario, vec![agent.parse().unwrap(), "brute".parse().unwrap()]);
                simulation.games = 10;
                assert_eq!(simulation.run(|| ()).unwrap().sides[0].wins, 10, "{agent}: {text}");
            }
        }
    }
}

#[test]
fn a_spare_pike_and_turning_undead_reach_across_a_chasm_too() {
    for (map, unit, foe) in [
        ("aXb", "class = 'fighter', attacks = ['sword'], spare = [{ damage = 6, qualities = ['reach'] }]", "goblin"),
        ("a......Xb", "class = 'cleric', level = 6, spells = [], attacks = ['mace']", "skeleton"),
    ] {
        let sides = format!("[{{ unit = [{{ at = 'a', {unit} }}] }}, {{ unit = [{{ at = 'b', like = '{foe}' }}] }}]");
        let scenario = Scenario::parse(&format!("rules = 'bx'\nmap = '{map}'\nside = {sides}"), "chasm").unwrap();
        let mut simulation = Simulation::new(&scenario, vec!["greedy".parse().unwrap()]);
        simulation.games = 10;
        assert_eq!(simulation.run(|| ()).unwrap().sides[0].wins, 10, "{unit}");
    }
}
