//! Studies and grades against the solver.

use std::fs;
use std::path::Path;

use beleaguer_arena::{Error, Grading};
use beleaguer_scenario::Scenario;
use beleaguer_scenario::study::{Design, Measure};
use beleaguer_solver::{Perfect, Solver};
use beleaguer_state::{SideId, State};
use beleaguer_study::{Finding, Findings, Reading, Study};

const FIGHT: &str = r#"
rules = "becmi"
map = ".a."
max_rounds = 8
maneuvers = ["attack", "smash"]
side = [
    { name = "us", unit = [{ name = "hero", class = "fighter", at = "a", hp = 4, str = 13, attacks = [{ damage = "1d3" }] }] },
    { name = "them", unit = [{ name = "orc", near = "a", count = 1, hp = 7, aac = 10, attacks = [{ damage = "1d2" }] }] },
]
"#;

fn design(keys: &str) -> Design {
    Design::parse(&format!("{keys}\n[scenario]{FIGHT}"), "test.toml").unwrap_or_else(|error| panic!("{error}"))
}

fn run_in<'a>(design: &'a Design, folder: &Path, change: impl FnOnce(&mut Study)) -> Result<Findings<'a>, Error> {
    let mut study = Study::new(design)?;
    study.out = Some(folder.into());
    change(&mut study);
    study.open()?.finish(|_| ())
}

fn run(design: &Design) -> Findings<'_> {
    run_in(design, tempfile::tempdir().unwrap().path(), |_| ()).unwrap()
}

/// The first side's score in the fight, with one text replaced and some keys added.
fn solved(old: &str, new: &str, added: &str) -> f64 {
    let scenario = Scenario::parse(&format!("{}{added}", FIGHT.replace(old, new)), "fight").unwrap();
    Solver::new(scenario.encounter()).unwrap().score(&State::new(scenario.encounter()), SideId::FIRST).unwrap()
}

#[track_caller]
fn assert_exactly(reading: Option<Reading>, expected: f64) {
    assert!(reading.is_some_and(|it| it.exact && (it.value - expected).abs() < 1e-9), "{reading:?} is not {expected}");
}

#[test]
fn a_sweep_of_smashs_penalty_agrees_with_the_solver() {
    let design = design("vary = [{ key = 'tuning.smash.to_hit', from = -8, to = 0, step = 4 }]");
    let findings = run(&design);
    let scores = [-8, -4, 0].map(|penalty| solved("", "", &format!("tuning.smash.to_hit = {penalty}")));
    (0..3).for_each(|at| assert_exactly(findings.value([at, 0]), scores[at]));
    assert_exactly(findings.change([2, 0]), scores[2] - scores[0]);
    let smashes = |at| findings.usage([at, 0], "smash").unwrap().1.value;
    assert!(scores[2] > scores[0] + 0.05 && smashes(2) > smashes(0));
}

#[test]
fn an_ablation_agrees_with_the_solver() {
    let design = design("ablate = 'all'");
    let (findings, without) = (run(&design), solved("name = \"us\",", "without = ['smash'],", ""));
    assert_exactly(findings.worth([0, 0], "smash"), solved("", "", "") - without);
    let best = findings.ranking()[0];
    assert_eq!((best.maneuver, best.worth.finding(), best.is_dominated), ("smash", Finding::Higher, false));
}

#[test]
fn a_maneuver_that_never_helps_is_called_dominated() {
    let design = design("ablate = ['smash']\nset = { tuning.smash.to_hit = -20, orc.hp = 1 }");
    assert!(run(&design).ranking()[0].is_dominated);
}

#[test]
fn a_balance_search_agrees_with_the_solver() {
    let scores = [1, 2].map(|count| solved("count = 1", &format!("count = {count}"), ""));
    let design = design(&format!("balance = {{ key = 'orc.count', target = {} }}", scores[1] + 0.01));
    let findings = run(&design);
    assert_eq!((findings.nearest(), findings.bracket()), (Some([1, 0]), Some([[0, 0], [1, 0]])));
    assert_exactly(findings.value([1, 0]), scores[1]);
}

#[test]
fn a_balance_search_finds_a_chance_of_death_in_few_trials() {
    let design = design("measure = 'any_death'\nbalance = { key = 'hero.hp', target = 0.01, to = 40 }");
    let findings = run(&design);
    let [above, below] = findings.bracket().unwrap().map(|place| findings.value(place).unwrap().value);
    assert!(above > 0.01 && below <= 0.01 && findings.places().count() <= 8, "{above} {below}");
}

#[test]
fn simulated_intervals_cover_the_exact_values_about_95_times_in_100() {
    let keys = "ablate = ['smash']\nset = { max_rounds = 3, orc.hp = 5, hero.hp = 2 }";
    let (exact, simulated) = (design(keys), design(&format!("{keys}\nagent = 'perfect'\ngames = 256")));
    let figures = |findings: &Findings| {
        let of = |measure| findings.reading([0, 0], None, measure).unwrap();
        [of(Measure::Score), of(Measure::AnyDeath), of(Measure::Rounds), findings.worth([0, 0], "smash").unwrap()]
    };
    let (truths, mut covered) = (figures(&run(&exact)), [0; 4]);
    for seed in 0..300 {
        let findings = run_in(&simulated, tempfile::tempdir().unwrap().path(), |study| study.seed = seed).unwrap();
        for ((reading, truth), covered) in figures(&findings).into_iter().zip(truths).zip(&mut covered) {
            assert!(truth.exact && !reading.exact);
            *covered += u32::from((reading.interval[0]..=reading.interval[1]).contains(&truth.value));
        }
    }
    assert!(covered.iter().all(|covered| (273..=295).contains(covered)), "{covered:?} of 300");
}

#[test]
fn the_interval_of_a_mean_worth_covers_though_its_cells_share_their_dice() {
    // These fights end long before the limit, so all cells have one true worth.
    let (cells, one_cell) = ("[21, 22, 23, 24, 25, 26, 27, 28]", "[24]");
    // Smashing seldom matters to the first, so that most runs see few games that differ.
    for (orc, games) in [("orc.hp = 7, hero.hp = 6", 16), ("orc.hp = 5, hero.hp = 2", 64)] {
        let keys = format!("ablate = ['smash']\nset = {{ {orc} }}\nagent = 'greedy'\n[[vary]]\nkey = 'max_rounds'");
        let [cells, one_cell] = [cells, one_cell].map(|limits| design(&format!("{keys}\nvalues = {limits}")));
        let worth = |design, seed, games| {
            let change = |study: &mut Study| (study.seed, study.games) = (seed, games);
            run_in(design, tempfile::tempdir().unwrap().path(), change).unwrap().ranking()[0].worth
        };
        let truth = worth(&one_cell, 1000, 20_000).value;
        let covers = |seed: &u64| worth(&cells, *seed, games).interval.map(|end| end <= truth) == [true, false];
        let covered = (0..200).filter(covers).count();
        assert!(truth != 0.0 && covered >= 182, "{covered} of 200 cover {truth} with {orc}");
    }
}

#[test]
fn a_difference_inside_its_interval_is_no_finding() {
    let design = design("ablate = ['smash']\nagent = 'brute'\ngames = 64");
    assert_eq!(run(&design).worth([0, 0], "smash").map(Reading::finding), Some(Finding::None));
}

#[test]
fn a_cell_that_is_too_large_is_simulated_and_not_compared_with_an_exact_one() {
    let design = design(
        "memory = 2\ngames = 32\n[[vary]]\nkey = ['orc.hp', 'hero.hp']\nvalues = [2, 300]\n\
         with = { orc.attacks.1.damage = [1, '1d99'], hero.attacks.1.damage = [1, '1d99'] }",
    );
    let findings = run(&design);
    assert_eq!([0, 1].map(|at| findings.value([at, 0]).unwrap().exact), [true, false]);
    assert_eq!(findings.change([1, 0]), None);
}

#[test]
fn it_resumes_to_the_same_files_on_any_threads_and_refuses_another_study() {
    let design =
        design("agent = 'greedy'\ngames = 100\nablate = ['smash']\nvary = [{ key = 'orc.hp', values = [3, 5, 7] }]");
    let (straight, broken) = (tempfile::tempdir().unwrap(), tempfile::tempdir().unwrap());
    run_in(&design, straight.path(), |study| study.threads = Some(1)).unwrap();
    run_in(&design, broken.path(), |_| ()).unwrap();
    let lines = fs::read(broken.path().join("trials.jsonl")).unwrap();
    fs::write(broken.path().join("trials.jsonl"), &lines[..lines.len() / 2]).unwrap();
    run_in(&design, broken.path(), |study| study.threads = Some(3)).unwrap();
    for file in ["trials.jsonl", "results.csv", "differences.csv", "usage.csv", "summary.json"] {
        assert!(fs::read(straight.path().join(file)).unwrap() == fs::read(broken.path().join(file)).unwrap(), "{file}");
    }
    let refusal = run_in(&design, broken.path(), |study| study.seed = 9).unwrap_err().to_string();
    assert!(refusal.contains("its seed is 1, not 9"), "{refusal}");
}

#[test]
fn grading_finds_no_loss_in_perfect_play_and_the_exact_loss_of_never_smashing() {
    let scenario = Scenario::parse(FIGHT, "fight").unwrap();
    let perfect = Perfect::new(Solver::new(scenario.encounter()).unwrap()).unwrap();
    let grade = |agent: &str| Grading::new(&scenario, agent.parse().unwrap()).run(&perfect, || ()).unwrap();
    assert!(grade("perfect").sides.iter().all(|side| side.loss == 0.0 && side.worst.is_empty()));
    // The orc cannot smash and has no other choice, so the hero gives away just what the maneuver is worth.
    let worth = solved("", "", "") - solved("name = \"us\",", "without = ['smash'],", "");
    let hero = &grade("brute").sides[0];
    assert!(hero.interval[0] > 0.0 && (hero.interval[0]..hero.interval[1]).contains(&worth), "{hero:?} {worth}");
    assert_eq!((hero.by_maneuver[0].maneuver.as_str(), hero.worst[0].best.as_str()), ("smash", "smash"));
    assert!((hero.by_maneuver[0].missed - hero.loss).abs() < 1e-6);
}

#[test]
fn a_new_rule_is_used_where_it_pays_and_costs_nothing_where_it_does_not() {
    // `greedy` does not see that the second of these leaves its user asleep.
    let rules = "rules = 'becmi'\nagent = 'greedy'\ngames = 200\n\
        [[maneuver]]\nname = 'boon'\nuse = 'attack'\nif = 'mounted'\nbonus.damage = 10\n\
        [[maneuver]]\nname = 'trap'\nuse = 'attack'\nif = 'mounted'\nbonus.damage = 30\n\
        part = { when = 'attacks', on = 'self', rounds = 9, part = { when = 'is attacked', condition = 'asleep' } }";
    let design = Design::parse(rules, "rules.toml").unwrap();
    let findings = run(&design);
    let place = findings.places().find(|&place| findings.side(place) == "knights").unwrap();
    let [boon, trap] = ["boon", "trap"].map(|name| findings.worth(place, name).unwrap());
    assert_eq!(
        (boon.finding(), findings.policy(place, "trap")),
        (Finding::Higher, Some(beleaguer_study::Policy::Never))
    );
    assert!(trap.value > -0.01 && findings.usage(place, "trap").unwrap().1.value == 0.0, "{trap:?}");
}
