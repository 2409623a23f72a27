//! The opponents of training. Against any one of them alone, the policy would learn its habits.

use beleaguer_agent::Agent;
use beleaguer_cards::{Card, Follower};
use beleaguer_generate::Lots;
use beleaguer_heuristic::Brute;
use beleaguer_policy::{Learned, Policy};
use beleaguer_state::Encounter;

/// Ways for a whole side to fight, which no single choice of the policy would stumble on.
const DOCTRINES: [&str; 7] = [
    "{ do = 'shoot' }, { do = 'stand-off', if = [{ see = 'foes-in-range', at_most = 0 }, { see = 'round', at_most = 6 }] }",
    "{ do = 'shoot' }, { do = 'set-spear', if = [{ see = 'foes-on-you', at_most = 0 }, { see = 'round', at_most = 8 }] }, \
     { do = 'hold', if = [{ see = 'foes-in-range', at_most = 0 }, { see = 'round', at_most = 8 }] }",
    "{ do = 'shoot', target = 'weakest' }, { do = 'take-narrows', if = [{ see = 'round', at_most = 8 }] }",
    "{ do = 'beleaguer', if = [{ see = 'foe-armour', at_least = 16 }] }, { do = 'flank', target = 'busiest' }, \
     { do = 'push' }, { do = 'attack', target = 'softest' }",
    "{ do = 'withdraw', if = [{ see = 'foes-on-you', at_least = 1 }, { see = 'health', at_most = 50 }] }, \
     { do = 'shoot', target = 'softest' }, { do = 'attack', foe = 'spellcaster' }, { do = 'attack', foe = 'shooter' }",
    "{ do = 'pass', target = 'softest' }, { do = 'smash' }, { do = 'attack', target = 'weakest' }, \
     { do = 'hold', if = [{ see = 'foes-in-range', at_most = 0 }, { see = 'round', at_most = 3 }] }",
    "{ do = 'withdraw', if = [{ see = 'round', at_most = 5 }] }, { do = 'shoot', target = 'weakest' }",
];

pub(crate) fn doctrine(encounter: &Encounter, lots: &mut Lots) -> Follower {
    let rules = DOCTRINES[lots.below(DOCTRINES.len())];
    let text = format!("format = 1\n[[creature]]\nname = '*'\nrule = [{rules}]");
    let card: Card = text.parse().expect("the doctrines are valid");
    Follower::new(encounter, &card.fitted_to(encounter).unwrap_or(card))
}

/// Who plays the other sides.
pub(crate) enum Opponent<'e> {
    /// The pupil plays all sides, and learns from all.
    Itself,
    /// Its choice must depend on the position alone, since it is also asked about positions that never come to be.
    Other { agent: Box<dyn Agent + 'e>, is_a_match: bool },
}

impl<'e> Opponent<'e> {
    pub fn drawn(encounter: &'e Encounter, pupil: &mut Learned, earlier: &Policy, lots: &mut Lots) -> Self {
        let other = |agent, is_a_match| Self::Other { agent, is_a_match };
        match lots.below(16) {
            0 => other(Box::new(Brute::new(encounter)), false),
            1..4 => other(Box::new(doctrine(encounter, lots)), false),
            4 => other(Box::new(pupil.clone().with_policy(earlier.clone())), true),
            5..10 => Self::Itself,
            _ => other(Box::new(pupil.greedy().clone()), true),
        }
    }
}
