//! Each file in `tests/cases` isolates a rule, and gives the first side's exact score on its second line.

use std::fs;
use std::path::Path;

use beleaguer_scenario::Scenario;
use beleaguer_solver::Solver;
use beleaguer_state::{SideId, State};

/// The files give ten decimal places.
const TOLERANCE: f64 = 1e-9;

fn mismatch(path: &Path) -> Option<String> {
    let scenario = Scenario::load(path.to_str().unwrap()).unwrap();
    let (name, encounter) = (scenario.name(), scenario.encounter());
    let stated = scenario.source().lines().nth(1).and_then(|line| line.strip_prefix("# score: ")?.parse().ok());
    let stated: f64 = stated.unwrap_or_else(|| panic!("{name} has no score on line 2"));
    let solved = Solver::new(encounter).unwrap().score(&State::new(encounter), SideId::FIRST).unwrap();
    let agrees = (solved - stated).abs() < TOLERANCE;
    (!agrees).then(|| format!("{name}: solved as {solved:.10}, not {stated:.10}"))
}

#[test]
fn every_case_has_its_stated_score() {
    let folder = fs::read_dir(Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/cases")).unwrap();
    let paths: Vec<_> = folder.map(|entry| entry.unwrap().path()).collect();
    assert!(!paths.is_empty(), "there are no cases");
    let mismatches: Vec<_> = std::thread::scope(|scope| {
        let threads: Vec<_> = paths.iter().map(|path| scope.spawn(|| mismatch(path))).collect();
        threads.into_iter().filter_map(|thread| thread.join().unwrap()).collect()
    });
    assert!(mismatches.is_empty(), "{}", mismatches.join("\n"));
}
