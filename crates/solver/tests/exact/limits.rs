use beleaguer_scenario::Scenario;
use beleaguer_solver::{SolveError, Solver};
use beleaguer_state::{SideId, State};

const MIB: u64 = 1 << 20;

fn duel() -> Scenario {
    let text = r#"
        rules = "becmi"
        map = "ab"
        max_rounds = 12
        side = [{ unit = [{ like = "noble", hp = 40, at = "a" }] }, { unit = [{ like = "noble", hp = 40, at = "b" }] }]
        maneuvers = ["attack", "feint"]
    "#;
    Scenario::parse(text, "duel").unwrap()
}

#[test]
fn a_fight_past_the_memory_cap_is_refused() {
    let scenario = duel();
    let (encounter, cap) = (scenario.encounter(), 2 * MIB);
    let error = Solver::new(encounter).unwrap().with_cap(cap).score(&State::new(encounter), SideId::FIRST).unwrap_err();
    assert!(matches!(error, SolveError::TooLarge { positions: 1.., cap: stated } if stated == cap), "{error:?}");
    assert!(error.to_string().ends_with("the memory cap of 2 MiB"), "{error}");
}

#[test]
fn a_refused_solver_finishes_under_a_higher_cap() {
    let scenario = duel();
    let (encounter, start) = (scenario.encounter(), State::new(scenario.encounter()));
    let mut solver = Solver::new(encounter).unwrap().with_cap(2 * MIB);
    assert!(solver.score(&start, SideId::FIRST).is_err());
    let score = solver.with_cap(Solver::DEFAULT_CAP).score(&start, SideId::FIRST).unwrap();
    assert!((score - 0.5).abs() < 1e-9, "a duel of twins is even, not {score}");
}

#[test]
fn a_watcher_sees_the_memory_grow_and_can_stop_the_work() {
    let (scenario, mut seen) = (duel(), Vec::new());
    let watcher = |progress: beleaguer_solver::Progress| {
        seen.push(progress.bytes);
        if seen.len() < 2 { std::ops::ControlFlow::Continue(()) } else { std::ops::ControlFlow::Break(()) }
    };
    let start = State::new(scenario.encounter());
    let result = Solver::new(scenario.encounter()).unwrap().watched_by(watcher).score(&start, SideId::FIRST);
    assert!(result == Err(SolveError::Stopped) && seen.len() == 2 && seen[0] <= seen[1], "{result:?} {seen:?}");
}

#[test]
fn more_than_two_sides_are_refused() {
    for sides in [3, 4] {
        let text = format!("rules = 'bx'\n{}", "[[side]]\nunit = ['orc']\n".repeat(sides));
        let scenario = Scenario::parse(&text, "brawl").unwrap();
        assert_eq!(Solver::new(scenario.encounter()).unwrap_err(), SolveError::Sides(sides));
    }
}
