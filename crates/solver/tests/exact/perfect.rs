use beleaguer_scenario::Scenario;
use beleaguer_solver::{DuelChart, Perfect, Solver};
use beleaguer_state::setup::Rules;
use beleaguer_state::{Maneuver, SideId, State};

use crate::fights;

#[test]
fn all_the_ways_that_a_fight_can_go_average_its_score() {
    for (&rules, seed) in Rules::ALL.iter().flat_map(|rules| (200..204).map(move |seed| (rules, seed))) {
        let scenario = Scenario::parse(&fights::tiny(rules, seed), "tiny").unwrap();
        let mut perfect = Perfect::new(Solver::new(scenario.encounter()).unwrap()).unwrap();
        let (mut chance, mut score) = (0.0, 0.0);
        let unfolded = perfect.unfold(|step| {
            if let Some(outcome) = step.after.outcome() {
                (chance, score) = (chance + step.chance, score + step.chance * outcome.score(SideId::FIRST));
            }
        });
        let exact = perfect.solver().score(&State::new(scenario.encounter()), SideId::FIRST).unwrap();
        assert!(unfolded.is_ok() && (chance - 1.0).abs() < 1e-8 && (score - exact).abs() < 1e-8, "{rules} {seed}");
    }
}

#[test]
fn a_duels_chart_presses_only_where_one_blow_can_win() {
    let text = "rules = 'bx'\nmap = 'ab'\nmax_rounds = 1\ninitiative = 'us'\n\
                [[side]]\nname = 'us'\nunit = [{ at = 'a', hp = 1, attacks = [{ damage = 2 }] }]\n\
                [[side]]\nunit = [{ at = 'b', hp = 4, attacks = [], maneuvers = [] }]";
    let scenario = Scenario::parse(text, "duel").unwrap();
    let chart = DuelChart::new(&mut Perfect::new(Solver::new(scenario.encounter()).unwrap()).unwrap()).unwrap();
    let [ours, theirs] = &chart.panels[..] else { panic!("{chart:?}") };
    let press = scenario.encounter().maneuver("press").unwrap();
    assert_eq!(ours.best, [[press, press, Maneuver::Attack, Maneuver::Attack].map(Some)]);
    assert!(ours.acts_first && !theirs.acts_first && theirs.best == [[None]; 4]);
}
