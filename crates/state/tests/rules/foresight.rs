//! What steps are foreseen to do.

use beleaguer_scenario::Scenario;
use beleaguer_state::{Action, Consequence, State};

#[test]
fn each_unit_of_a_loop_is_foreseen_once_with_its_own_odds() {
    let text = "rules = 'shadowdark'\ninitiative = 'us'\nmap = ['a.bbbbbbbb', '..bbbbbbbb']\n\
        maneuver = [{ name = 'roar', use = 'action', target = 'self', each = 'foes', within = 60, roll = '1d4', needs = 4, \
        fail = { damage = 2 } }]\n\
        [[side]]\nname = 'us'\nunit = [{ class = 'fighter', hp = 5, at = 'a' }]\n[[side]]\nunit = [{ like = 'orc', hp = 5, at = 'b' }]";
    let scenario = Scenario::parse(text, "roar").unwrap();
    let (encounter, state) = (scenario.encounter(), State::new(scenario.encounter()));
    let roar =
        Action::Perform { maneuver: encounter.maneuver("roar").unwrap(), target: state.decision().unwrap().unit };
    let mut harms = Vec::new();
    state.foresee(roar, &mut |_, it, chance| harms.extend(matches!(it, Consequence::Harm { .. }).then_some(chance)));
    assert_eq!(harms, [0.75; 16]);
}
