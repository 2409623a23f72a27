//! The report's files, from small real tournaments.

use std::fs::{self, File};
use std::io::BufReader;

use beleaguer_arena::Tournament;
use beleaguer_scenario::Scenario;
use tempfile::TempDir;

/// A report on one fight, which is played under each of these rule sets.
fn report(fight: &str, rules: &[&str], agents: [&str; 2]) -> TempDir {
    let parse = |rules: &&str| Scenario::parse(&format!("rules = '{rules}'\n{fight}"), &format!("<b>{rules}")).unwrap();
    let (scenarios, out): (Vec<_>, _) = (rules.iter().map(parse).collect(), tempfile::tempdir().unwrap());
    let mut tournament = Tournament::new(&scenarios, agents.map(|agent| agent.parse().unwrap()).into());
    (tournament.games, tournament.out) = (2, Some(out.path().into()));
    beleaguer_report::write(&tournament.open().unwrap().play(|| ()).unwrap(), out.path()).unwrap();
    out
}

/// The words in a plot, which must be well-formed SVG.
fn words(out: &TempDir, stem: &str) -> Vec<String> {
    let svg = fs::read_to_string(out.path().join(format!("plots/{stem}.svg"))).unwrap();
    let document = roxmltree::Document::parse(&svg).unwrap();
    let texts = document.descendants().filter(|node| node.has_tag_name("text"));
    texts.filter_map(|node| Some(node.text()?.trim().to_owned())).collect()
}

const DUEL: &str = r#"
    max_rounds = 4
    map = "ab"
    side = [
        { name = "<i>red", unit = [{ class = "fighter", at = "a", hp = 90, ignored = ["<u>luck"] }] },
        { name = "blue", unit = [{ class = "fighter", at = "b", hp = 90 }] },
    ]
"#;

#[test]
fn every_plot_is_in_the_page_and_in_both_formats() {
    let out = report(DUEL, &["bx", "combined"], ["brute", "random"]);
    let page = fs::read_to_string(out.path().join("report.html")).unwrap();
    let mut stems = Vec::from(["standings", "score-by-scenario", "usage-by-agent"].map(String::from));
    stems.extend(["", "-bx", "-combined"].map(|rules| format!("head-to-head{rules}")));
    for split in ["scenario", "round", "situation"] {
        stems.extend(["brute", "random"].map(|agent| format!("usage-by-{split}-{agent}")));
    }
    assert_eq!(fs::read_dir(out.path().join("plots")).unwrap().count(), 2 * stems.len());
    for stem in stems {
        let path = out.path().join("plots").join(&stem);
        assert!(page.contains(&fs::read_to_string(path.with_extension("svg")).unwrap()), "{stem}");
        assert!(words(&out, &stem).iter().any(|line| line.starts_with("Rules: ")), "{stem}");
        let mut png =
            png::Decoder::new(BufReader::new(File::open(path.with_extension("png")).unwrap())).read_info().unwrap();
        let mut pixels = vec![0; png.output_buffer_size().unwrap()];
        png.next_frame(&mut pixels).unwrap();
        let inked = pixels.iter().filter(|&&level| level < 128).count() as f64 / pixels.len() as f64;
        assert!((0.003..0.3).contains(&inked), "{stem}: {inked}");
    }
    assert!(["src=", "<link", "url(", "@import", "href=\"http"].iter().all(|outside| !page.contains(outside)));
    assert!(page.contains("these games do not separate the two"));
    // Eight rounds of play are too little to give a share for a stance; the legend has the word once.
    assert!(words(&out, "usage-by-scenario-brute").iter().filter(|word| *word == "few").count() > 1);
}

#[test]
fn names_stay_text() {
    let out = report(DUEL, &["bx"], ["<script>&\"=brute", "../=1+1=random"]);
    let page = fs::read_to_string(out.path().join("report.html")).unwrap();
    for tag in ["script", "b", "i", "u"] {
        assert!(!page.contains(&format!("<{tag}>")) && page.contains(&format!("&lt;{tag}&gt;")), "{tag}");
    }
    assert!(words(&out, "standings").contains(&"<script>&\"".into()));
    assert_eq!(words(&out, "usage-by-round-1-1")[0], "Tactic usage by round: ../=1+1");
}

#[test]
fn a_fight_with_no_maneuvers_still_has_a_report() {
    let out = report(&format!("maneuvers = []\n{DUEL}"), &["bx"], ["brute", "random"]);
    assert!(words(&out, "standings").contains(&"0.500".into()));
    assert!(!words(&out, "usage-by-agent").contains(&"attack".into()));
}
