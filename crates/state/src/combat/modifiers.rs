//! What goes into a roll, for people.

use crate::state::{Frame, Then};
use crate::{Blow, State};

/// What an attack roll or a damage roll is made of.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Modifiers {
    /// What the dice are multiplied by.
    pub times: i16,
    /// What is then added, with the reason for each part.
    pub bonuses: Vec<(&'static str, i16)>,
    /// For an attack, the parts of the ascending armour class that the total must reach.
    pub armour: Vec<(&'static str, i16)>,
}

impl State<'_> {
    /// The modifiers of the pending roll, if it is for an attack or its damage. Any other roll has its modifiers in
    /// the number that it [needs](crate::Roll::needs).
    pub fn modifiers(&self) -> Option<Modifiers> {
        match *self.stack.last()? {
            Frame::Roll(roll, Then::Attack(blow)) => {
                // The roll has already used up one of the attacks against which mastery guards.
                let mut before = self.clone();
                let guarded = &mut before.unit_mut(blow.target).guarded;
                *guarded = guarded.saturating_sub(1);
                let is_as_rolled = Some(self.odds(blow).face()) == roll.needs();
                Some(if is_as_rolled { self } else { &before }.attack_modifiers(blow))
            }
            Frame::Roll(_, Then::Damage(blow)) => {
                let force = self.force(blow);
                let bonuses = Vec::from_iter((force.plus != 0).then_some(("damage bonus", force.plus)));
                Some(Modifiers { times: force.times, bonuses, armour: Vec::new() })
            }
            _ => None,
        }
    }

    fn attack_modifiers(&self, blow: Blow) -> Modifiers {
        let (mut bonuses, mut armour) = (Vec::new(), Vec::new());
        self.itemised_odds(blow, &mut |reason, bonus| bonuses.push((reason, bonus)));
        self.itemised_armour(blow.target, blow.style.is_ranged(), &mut |reason, part| armour.push((reason, part)));
        [&mut bonuses, &mut armour].into_iter().for_each(|parts| parts.retain(|&(_, part)| part != 0));
        Modifiers { times: 1, bonuses, armour }
    }
}
