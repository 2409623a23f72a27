use beleaguer_agent::Agent;
use beleaguer_input::names;
use beleaguer_state::{Action, Encounter, Prompt, State, UnitId};

use crate::moves::{Legs, Order};
use crate::orders::Intent;
use crate::scene::{Quarry, Scene};
use crate::{Card, Deed, Rule, Sight, Test, is_called};

/// Follows a [`Card`], and nothing else. A creature that is not on the card has only the
/// [last rule](crate::Orders::sentences).
#[derive(Clone, Debug)]
pub struct Follower {
    /// By unit.
    rules: Vec<Vec<(Vec<Test>, Intent)>>,
    legs: Legs,
}

impl Follower {
    /// An agent for one encounter.
    pub fn new(encounter: &Encounter, card: &Card) -> Self {
        let of_unit = |unit| {
            let rules = card.orders_for(encounter, unit).map_or(&[][..], |at| &card.creatures[at].rules);
            rules.iter().map(|rule| (rule.tests.clone(), intent(encounter, unit, rule))).collect()
        };
        Self { rules: encounter.units().map(of_unit).collect(), legs: Legs::new(encounter) }
    }
}

fn intent(encounter: &Encounter, unit: UnitId, rule: &Rule) -> Intent {
    let is_named = |foe| rule.only.as_ref().is_none_or(|name| is_called(encounter, foe, name));
    let will_do = |foe| is_named(foe) && rule.foe.is_none_or(|kind| kind.fits(encounter.creature(foe)));
    let quarry = Quarry { target: rule.target.unwrap_or_default(), among: encounter.foes(unit).filter(will_do) };
    let powers = &encounter.creature(unit).powers;
    let power = rule.power.as_ref().and_then(|name| powers.iter().position(|power| names::same(&power.name, name)));
    let maneuver = if let Deed::Trick(trick) = &rule.deed { encounter.maneuver(&trick.name) } else { None };
    let own = maneuver.and_then(|maneuver| encounter.ability(unit, maneuver));
    let deed = own.map_or(rule.deed.clone(), Deed::using);
    Intent { deed, quarry, power: power.map(|at| at as u8), maneuver }
}

impl Sight {
    /// What the deciding unit sees, if the position is a decision.
    pub fn seen(self, state: &State) -> Option<i32> {
        state.decision().map(|decision| Scene::new(state, decision).see(self))
    }
}

impl Agent for Follower {
    fn choose(&mut self, state: &State) -> Action {
        let Some(decision) = state.decision() else { return Action::Done };
        let (scene, mut legs) = (Scene::new(state, decision), Some(&mut self.legs));
        if let Some(recovery) = scene.recovery() {
            return recovery;
        }
        let rules = if decision.prompt == Prompt::Activate { &[][..] } else { &self.rules[decision.unit.index()] };
        for (_, intent) in rules.iter().filter(|(tests, _)| tests.iter().all(|test| test.admits(scene.see(test.see)))) {
            match scene.order(intent, legs.as_deref_mut()) {
                Some(Order::Do(action)) => return action,
                Some(Order::Stay) => legs = None,
                None => {}
            }
        }
        scene.last_rule(legs)
    }
}
