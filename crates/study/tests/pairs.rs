//! Pairs of maneuvers, in a fight that one blow settles.

use beleaguer_scenario::study::Design;
use beleaguer_study::{Bond, Findings, Study};

/// The blow hits on 11. `aim` and `lunge` are declarations that rule each other out; `heave` lets a hit kill.
fn design(pairs: &str, hp: u32, more: &str) -> Result<Design, String> {
    let text = format!(
        "pairs = {pairs}\n{more}\n[scenario]\nrules = 'bx'\nmap = 'ab'\nmax_rounds = 1\n\
         maneuvers = ['attack', 'aim', 'lunge', 'heave']\n\
         maneuver = [{{ name = 'aim', use = 'declared', bonus = {{ to_hit = 4 }} }},\n\
         {{ name = 'lunge', use = 'declared', bonus = {{ to_hit = 2 }} }},\n\
         {{ name = 'heave', use = 'attack', bonus = {{ damage = 9 }} }}]\n\
         side = [{{ unit = [{{ at = 'a', hp = 1, attack_bonus = 0, attacks = [{{ damage = '1' }}] }}] }},\n\
         {{ goal = 'survive', maneuvers = [], unit = [{{ at = 'b', hp = {hp}, aac = 11 }}] }}]"
    );
    Design::parse(&text, "pairs.toml").map_err(|cause| cause.to_string())
}

fn run<'a>(design: &'a Design, out: &tempfile::TempDir) -> Findings<'a> {
    let mut study = Study::new(design).unwrap();
    study.out = Some(out.path().into());
    study.open().unwrap().finish(|_| ()).unwrap()
}

fn bonds(findings: &Findings) -> Vec<(String, String, Bond)> {
    findings.pairs().iter().map(|it| (it.pair.name.clone(), format!("{:+.2}", it.interaction.value), it.bond)).collect()
}

#[test]
fn they_strengthen_or_stand_in_for_each_other() {
    let (design, out) = (design("['lunge', 'heave', 'aim']", 5, "").unwrap(), tempfile::tempdir().unwrap());
    let findings = run(&design, &out);
    let expected = [
        ("aim + heave", "+0.10", Bond::Complements),
        ("heave + lunge", "+0.00", Bond::Independent),
        ("aim + lunge", "-0.10", Bond::Substitutes),
    ];
    assert_eq!(bonds(&findings), expected.map(|(name, value, bond)| (name.into(), value.into(), bond)));
    let rivals = findings.pairs()[2];
    let figures = [rivals.alone[0], rivals.alone[1], rivals.together].map(|it| format!("{:.2}", it.value));
    assert_eq!(figures, ["0.20", "0.10", "0.20"]);
    let table = std::fs::read_to_string(out.path().join("differences.csv")).unwrap();
    assert!(table.contains("interaction,aim + lunge,score,-0.1,-0.1,-0.1,lower"), "{table}");
}

#[test]
fn games_find_the_same_within_their_interval() {
    let design = design("[['aim', 'lunge']]", 1, "agent = 'mcts:sims=10'\ngames = 600").unwrap();
    let findings = run(&design, &tempfile::tempdir().unwrap());
    let [pair] = findings.pairs()[..] else { panic!() };
    let [low, high] = pair.interaction.interval;
    assert!(low < -0.099 && -0.101 < high && pair.bond == Bond::Substitutes, "{pair:?}");
}

#[test]
fn pairs_are_named_in_any_of_three_ways() {
    let names = |pairs, more| {
        design(pairs, 1, more)
            .map(|it| Vec::from_iter(it.removals().map(String::from)).join(", "))
            .unwrap_or_else(|it| it)
    };
    assert_eq!(names("true", "ablate = ['aim', 'heave']"), "aim, heave, aim + heave");
    assert_eq!(names("[['Lunge', 'aim'], ['aim', 'lunge']]", ""), "aim, lunge, aim + lunge");
    assert_eq!(names("false", ""), "");
    for lonely in ["true", "['aim']", "['aim', 'aim']", "[['aim', 'lunge'], 'heave']"] {
        assert!(names(lonely, "").contains("two different"), "{lonely}");
    }
    assert!(names("['aim', 'fly']", "").contains("the side has no `fly`"));
}
