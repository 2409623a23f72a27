//! The arrays that are the same for every fight.

use beleaguer_agent::{Agent, Random};
use beleaguer_heuristic::Brute;
use beleaguer_scenario::Scenario;
use beleaguer_spaces::{Generator, Stage, Version, v2};
use beleaguer_state::{Action, KeyedDice, State, mix};

#[path = "../../state/tests/common/mod.rs"]
#[expect(dead_code, reason = "only its random scenarios are needed")]
mod common;

/// Visits the four arrays of each decision in some play.
fn play(stage: &Stage, seed: u64, mut visit: impl FnMut(&State, [Vec<u8>; 4])) {
    let (encounter, tables) = (stage.encounter(), stage.tables().unwrap());
    let (mut state, mut offered) = (State::new(encounter), Vec::new());
    let mut agents: [Box<dyn Agent>; 2] = [Box::new(Random::new()), Box::new(Brute::new(encounter))];
    for number in 0..150 {
        state.roll_dice(&mut KeyedDice::new(seed), &mut ());
        let Some(decision) = state.decision() else { break };
        Version::Second.list(stage, &state, decision.side, &mut offered);
        visit(&state, v2::unpadded(tables, &state, decision.side, &offered));
        state.act_unchecked(agents[usize::from(number % 3 == 0)].choose(&state), &mut ());
    }
}

/// One column of one row of an array.
fn read(arrays: &[Vec<u8>; 4], array: &str, row: usize, column: &str) -> i8 {
    let (at, (.., names)) = v2::layout().into_iter().enumerate().find(|(_, it)| it.0 == array).unwrap();
    arrays[at][row * names.len() + names.iter().position(|name| name == column).unwrap()] as i8
}

fn stage(text: &str) -> Stage {
    Stage::new(Scenario::parse(text, "test").unwrap())
}

fn arrays(stage: &Stage, state: &State) -> [Vec<u8>; 4] {
    let (side, mut offered) = (state.decision().unwrap().side, Vec::new());
    Version::Second.list(stage, state, side, &mut offered);
    v2::unpadded(stage.tables().unwrap(), state, side, &offered)
}

#[test]
fn every_fight_that_is_let_in_has_a_row_for_each_action() {
    let bundled = beleaguer_scenario::bundled().map(|name| Stage::new(Scenario::bundled(name).unwrap()));
    let drills = (0..150).map(|seed| Generator::Drill.draw(seed).1);
    let random = (0..600).map(|seed| Stage::new(common::load(&common::scenarios::any_scenario(seed))));
    let random = Vec::from_iter(random.filter(|stage| stage.tables().is_ok()));
    assert!(random.len() > 300, "{}", random.len());
    let (width, mut actions) = (v2::layout()[3].2.len(), Vec::new());
    for (seed, stage) in (0..).zip(bundled.chain(drills).chain(random)) {
        play(&stage, seed, |state, arrays| {
            state.actions(&mut actions);
            assert!(actions.len() <= stage.tables().unwrap().most_actions(), "{}", stage.scenario().source());
            assert_eq!(arrays[3].len(), actions.len() * width);
            assert!(arrays[3].chunks(width).all(|row| row[..15].iter().any(|&kind| kind != 0)));
        });
    }
}

/// Networks are trained on these figures. If a change to a table moves them, keep the old figures for version 2.
#[test]
fn the_arrays_are_as_they_were() {
    let mut hash = v2::layout().iter().flat_map(|it| it.2.concat().into_bytes()).map(u64::from).fold(0, mix);
    for (seed, scenario) in (0..).zip("standard-2".parse::<beleaguer_arena::Suite>().unwrap().scenarios().unwrap()) {
        play(&Stage::new(scenario), seed, |_, arrays| {
            hash = arrays.concat().into_iter().map(u64::from).fold(hash, mix)
        });
    }
    assert_eq!(format!("{hash:016x}"), "5e8aa2e0fe48c974");
}

#[test]
fn a_larger_fight_is_refused() {
    let fight = |map: String, count| {
        let sides = format!("side = [{{ unit = ['orc'] }}, {{ unit = [{{ like = 'orc', count = {count} }}] }}]");
        stage(&format!("rules = 'bx'\nmap = '''\n{map}'''\n{sides}")).tables().err().map(|cause| cause.to_string())
    };
    let field = |width, height| (".".repeat(width) + "\n").repeat(height);
    assert_eq!(fight(field(24, 16), 47), None);
    assert!(fight(field(24, 16), 48).unwrap().contains("it has 49 units"));
    assert!(fight(field(25, 16), 1).unwrap().contains("its map is 25 x 16 squares, and the most is 24 x 16"));
    assert!(fight(field(24, 17), 1).is_some());
}

#[test]
fn a_foes_declaration_is_seen() {
    let stage = stage(
        "rules = 'combined'\nmap = 'ab'\ninitiative = 'us'\n\
         [[side]]\nname = 'us'\nunit = [{ class = 'fighter', hp = 9, at = 'a' }]\n\
         [[side]]\nunit = [{ class = 'fighter', hp = 9, at = 'b' }]",
    );
    let after = |declared: &str| {
        let mut state = State::new(stage.encounter());
        state.roll_dice(&mut KeyedDice::new(1), &mut ());
        state.act(state.parse_action(declared).unwrap(), &mut ()).unwrap();
        let arrays = arrays(&stage, &state);
        assert_eq!(read(&arrays, "units", 1, "foe"), 100);
        ["declared.attack", "declared.bars_melee", "declared.armour"].map(|column| read(&arrays, "units", 1, column))
    };
    assert_eq!([after("smash"), after("full-parry")].map(|it| [it[0], it[1]]), [[100, 0], [0, 100]]);
    assert_eq!([after("cautious")[2], after("done")[2]], [20, 0]);
}

#[test]
fn a_rule_that_is_new_is_known_by_what_it_does() {
    let stage = stage(
        "rules = 'shadowdark'\nmap = 'ab'\ninitiative = 'us'\nmaneuvers = ['attack', 'wild-swing']\n\
         [[maneuver]]\nname = 'wild-swing'\nuse = 'attack'\nbonus = { to_hit = -4, damage = 4 }\n\
         [[side]]\nname = 'us'\nunit = [{ hp = 9, at = 'a', attack_bonus = 0, attacks = [{ damage = '1d4' }] }]\n\
         [[side]]\nunit = [{ hp = 6, aac = 11, at = 'b' }]",
    );
    let (mut state, mut actions) = (State::new(stage.encounter()), Vec::new());
    state.roll_dice(&mut KeyedDice::new(1), &mut ());
    state.actions(&mut actions);
    let arrays = arrays(&stage, &state);
    let blows = (0..actions.len()).filter(|&at| matches!(actions[at], Action::Strike { .. }));
    let columns = ["kind.ability", "chance", "foes.kills", "target.unit"];
    let [plain, wild] = Vec::from_iter(blows.map(|at| columns.map(|it| read(&arrays, "actions", at, it))))[..] else {
        panic!("{actions:?}")
    };
    assert_eq!([plain[0], plain[1], plain[3], wild[0], wild[1]], [0, 50, 2, 100, 30]);
    assert!(wild[2] > 5 * plain[2], "{plain:?} {wild:?}");
}
