//! An agent of one's own, and a match against `greedy`.

use beleaguer_agent::{Agent, play};
use beleaguer_heuristic::{Brute, Greedy};
use beleaguer_scenario::Scenario;
use beleaguer_state::{Action, KeyedDice, Stance, State};

/// Presses whenever it can, and otherwise fights as `brute` does.
struct Berserker(Brute);

impl Agent for Berserker {
    fn choose(&mut self, state: &State) -> Action {
        let press = Action::Declare { stance: Some(Stance::Press), plan: None };
        if state.allows(press) { press } else { self.0.choose(state) }
    }
}

fn main() -> Result<(), beleaguer_scenario::Error> {
    const PAIRS: u32 = 2000;
    let scenario = Scenario::load("goblin-mob")?;
    let encounter = scenario.encounter();
    let mut agents: [Box<dyn Agent>; 2] =
        [Box::new(Berserker(Brute::new(encounter))), Box::new(Greedy::new(encounter))];
    let mut total = 0.0;
    for seed in 0..PAIRS {
        // Both sides on the same dice, so that neither the scenario nor the luck favours an agent.
        for side in encounter.sides() {
            total +=
                play(&mut State::new(encounter), &mut agents, &mut KeyedDice::new(seed.into()), &mut ()).score(side);
            agents.swap(0, 1);
        }
    }
    println!("The berserker scores {:.3} in {PAIRS} pairs of games", total / f64::from(2 * PAIRS));
    Ok(())
}
