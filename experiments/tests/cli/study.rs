use std::fs;
use std::path::Path;

use beleaguer_scenario::study::Design;

use crate::program::{json, refusal, text, with_file};

const DUEL: &str = r#"rules = "bx"
map = "ab"
max_rounds = 6
side = [
    { name = "<script>alert(1)</script>", unit = [{ name = "red", at = "a", hp = 3, aac = 19 }] },
    { name = "=1+1", unit = [{ name = "blue", at = "b", hp = 3, aac = 19 }] },
]
"#;

#[test]
fn every_shape_of_study_gets_its_plots_and_keeps_names_as_text() {
    let (one, two) = ("{ key = 'red.hp', values = [1, 2] }", "{ key = 'side', values = [1, '=1+1'] }");
    for (keys, plots) in [
        (String::new(), &["result", "usage"][..]),
        ("ablate = 'all'\nagent = 'greedy'\ngames = 16".into(), &["ranking"]),
        (format!("ablate = ['press']\nvary = [{one}]"), &["worth", "result", "usage"]),
        (format!("ablate = ['press', 'parry']\nvary = [{two}]"), &["worth", "ranking"]),
        (format!("ablate = ['press']\nvary = [{one}, {two}]"), &["worth-press", "worth-press-curves", "usage-attack"]),
        ("balance = { key = 'blue.hp', target = 0.99, to = 3 }".into(), &["result"]),
    ] {
        let out = tempfile::tempdir().unwrap();
        let read = |file: &str| fs::read_to_string(out.path().join(file)).unwrap_or_else(|_| panic!("{file}: {keys}"));
        with_file(&format!("{keys}\n[scenario]\n{DUEL}"), |path| {
            text(&["study", path, "--out", out.path().to_str().unwrap()])
        });
        for file in plots.iter().map(|plot| format!("plots/{plot}.svg")).chain(["report.html".into()]) {
            assert!(!read(&file).contains("<script") && !read(&file).contains("NaN"), "{file}: {keys}");
        }
        assert!(!read("results.csv").contains(",=1+1"));
    }
}

#[test]
fn a_bad_study_writes_nothing() {
    let out = tempfile::tempdir().unwrap();
    for (keys, advice) in
        [("agent = 'gredy'", "line 1: unknown agent"), ("games = 4000000000\nablate = 'all'", "in all")]
    {
        let arguments = |path: &str| refusal(&["study", path, "--out", out.path().join("new").to_str().unwrap()]);
        assert!(with_file(&format!("{keys}\n[scenario]\n{DUEL}"), arguments).contains(advice));
    }
    assert_eq!(fs::read_dir(out.path()).unwrap().count(), 0);
}

#[test]
fn grade_gives_each_sides_loss() {
    let grade = |agent| with_file(DUEL, |path| json(&["grade", path, "--agent", agent, "--games", "20"]));
    let (perfect, random) = (grade("perfect"), grade("random"));
    for side in 0..2 {
        assert!(perfect["sides"][side]["loss"] == 0.0 && random["sides"][side]["loss"].as_f64() > Some(0.0));
    }
    assert!(
        with_file(DUEL, |path| text(&["grade", path, "--agent", "brute", "--games", "20"]))
            .contains("where `cautious` scores")
    );
}

#[test]
fn grade_fits_a_response_where_it_cannot_solve() {
    let command = ["grade", "orc-doorway", "--agent", "brute", "--memory", "2", "--games", "200", "--effort", "0.02"];
    let responses = json(&command)["responses"].as_array().unwrap().clone();
    assert_eq!(responses.len(), 2);
    assert!(responses.iter().all(|it| it["gain"]["interval"][0].as_f64() > Some(0.0)), "{responses:?}");
    assert!(refusal(&["grade", "orc-doorway", "--respond", "--effort", "0"]).contains("--effort"));
}

#[test]
fn solve_plots_a_duel() {
    let out = tempfile::tempdir().unwrap();
    let page = with_file(DUEL, |path| text(&["solve", path, "--out", out.path().to_str().unwrap()]));
    assert!(page.contains("C cautious") && out.path().join("best-maneuver.png").is_file(), "{page}");
    assert!(refusal(&["solve", "goblin-mob", "--out", "unused"]).contains("two lone units"));
}

#[test]
fn the_findings_are_sound_studies_and_the_manual_names_each() {
    let root = Path::new(env!("CARGO_MANIFEST_DIR"));
    let manual = fs::read_to_string(root.join("../docs/findings.md")).unwrap();
    for entry in fs::read_dir(root.join("findings")).unwrap().flatten() {
        assert_eq!(Design::load(entry.path().to_str().unwrap()).unwrap().warnings, [""; 0]);
        assert!(manual.contains(entry.file_name().to_str().unwrap()), "{entry:?}");
    }
}
