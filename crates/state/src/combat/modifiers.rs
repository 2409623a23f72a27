//! What goes into a roll, for people.

use beleaguer_rules::{Stat, StatGroup};

use super::odds::ABILITIES;
use crate::state::{Frame, Then};
use crate::{Blow, State, Style};

/// What an attack roll or a damage roll is made of.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Modifiers {
    /// What the dice are multiplied by.
    pub times: i16,
    /// What is then added, with the reason for each part.
    pub bonuses: Vec<(String, i16)>,
    /// For an attack, the parts of the ascending armour class that the total must reach.
    pub armour: Vec<(String, i16)>,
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
                let bonuses = Vec::from_iter((force.plus != 0).then_some(("damage bonus".into(), force.plus)));
                Some(Modifiers { times: force.times, bonuses, armour: Vec::new() })
            }
            _ => None,
        }
    }

    fn attack_modifiers(&self, blow: Blow) -> Modifiers {
        let mut bonuses = Vec::new();
        let mut armour = Vec::new();
        let guard = self.bonuses(blow.target, StatGroup::Guard, Some(blow));
        self.itemised_odds(blow, &mut |reason, bonus| bonuses.push((reason.to_owned(), bonus)));
        self.itemised_armour(blow.target, blow.style.is_ranged(), &guard, &mut |reason, part| {
            armour.push((reason.to_owned(), part))
        });
        let mut name_each = |name: &str, stat, value| match stat {
            Stat::ToHit | Stat::FoeToHit => bonuses.push((name.to_owned(), value)),
            Stat::AcBonus => armour.push((name.to_owned(), value)),
            _ => {}
        };
        if blow.style != Style::Group {
            self.itemise_bonuses(blow.attacker, StatGroup::Aim, blow, &mut name_each);
        }
        self.itemise_bonuses(blow.target, StatGroup::Guard, blow, &mut name_each);
        for parts in [&mut bonuses, &mut armour] {
            parts.retain(|(reason, part)| *part != 0 && reason != ABILITIES);
        }
        Modifiers { times: 1, bonuses, armour }
    }
}
