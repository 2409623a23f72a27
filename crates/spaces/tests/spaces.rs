//! The arrays behind the Python environments.

use beleaguer_agent::{Agent, Random};
use beleaguer_heuristic::Greedy;
use beleaguer_scenario::{Scenario, catalog};
use beleaguer_spaces::v1::{ActionSpace, observation_size, observe};
use beleaguer_state::setup::Rules;
use beleaguer_state::{KeyedDice, State};

#[path = "../../state/tests/common/mod.rs"]
#[expect(dead_code, reason = "only its random scenarios are needed")]
mod common;

#[test]
fn every_action_on_offer_has_a_number_of_its_own() {
    let bundled = beleaguer_scenario::bundled().map(|name| Scenario::bundled(name).unwrap());
    let random = (0..1200).map(|seed| common::load(&common::scenarios::any_scenario(seed)));
    let books = [Rules::Bx, Rules::Shadowdark].into_iter().flat_map(|rules| {
        let party = "{ class = 'fighter', hp = 40, traits = ['luck'] }, { class = 'thief', hp = 40 }";
        catalog::monsters(rules).into_iter().map(move |it| {
            common::load(&format!("rules = '{rules}'\nside = [{{ unit = [{party}] }}, {{ unit = [{:?}] }}]", it.name))
        })
    });
    for (seed, scenario) in (0..).zip(bundled.chain(random).chain(books)) {
        let encounter = scenario.encounter();
        let (space, mut state, mut actions) = (ActionSpace::new(encounter), State::new(encounter), Vec::new());
        let (mut mask, mut seen) = (vec![false; space.size()], vec![0.0; observation_size(encounter)]);
        let mut agents: [Box<dyn Agent>; 2] = [Box::new(Random::new()), Box::new(Greedy::new(encounter))];
        for number in 0..150 {
            state.roll_dice(&mut KeyedDice::new(seed), &mut ());
            let Some(decision) = state.decision() else { break };
            state.actions(&mut actions);
            mask.fill(false);
            space.for_each(&state, |index, _| mask[index] = true);
            assert_eq!(mask.iter().filter(|&&it| it).count(), actions.len(), "{actions:?}");
            assert!(
                actions
                    .iter()
                    .step_by(1 + actions.len() / 20)
                    .all(|&it| space.action(&state, space.index(it)) == Some(it))
            );
            let probe = number * 31 % mask.len();
            assert_eq!((space.action(&state, probe).is_some(), space.action(&state, mask.len())), (mask[probe], None));
            observe(&state, decision.side, &mut seen);
            assert!(seen.iter().all(|number| number.abs() <= 1.0));
            state.act_unchecked(agents[usize::from(number % 3 == 0)].choose(&state), &mut ());
        }
    }
}
