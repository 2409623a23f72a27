//! Traits, riders and effects in words.

use beleaguer_state::setup::{Ability, Weapon};
use serde::Serialize;

/// The phrases that apply, in order.
pub(super) fn given(phrases: impl IntoIterator<Item = Option<String>>) -> Vec<String> {
    phrases.into_iter().flatten().collect()
}

pub(super) fn when(applies: bool, phrase: impl ToString) -> Option<String> {
    applies.then(|| phrase.to_string())
}

/// A maneuver or a trait, as it was understood.
#[derive(Clone, PartialEq, Serialize)]
pub(crate) struct Reading {
    pub name: String,
    pub words: Vec<String>,
}

impl Reading {
    pub fn of(ability: &Ability) -> Self {
        Self { name: ability.name.clone(), words: ability.in_words() }
    }
}

/// A creature's `tags` stand for themselves.
pub(super) fn names_of(ability: &Ability) -> Vec<String> {
    if ability.name == Ability::KIND { ability.tags.clone() } else { vec![ability.label()] }
}

pub(super) fn weapon_notes(weapon: &Weapon) -> Vec<String> {
    let mastery = weapon.mastery.map(|mastery| match mastery.ac_bonus {
        0 => "mastery".to_owned(),
        bonus => format!("mastery: AC {bonus:+} against {} a round", mastery.against),
    });
    let mut notes = given([
        when(weapon.is_alternative, "in place of its routine"),
        when(weapon.natural, "natural"),
        when(weapon.magic != 0, format_args!("magic {:+}", weapon.magic)),
        when(weapon.training != 0, format_args!("training {:+}", weapon.training)),
        mastery,
    ]);
    notes.extend(weapon.qualities.iter().map(ToString::to_string));
    notes.extend(weapon.kinds.iter().map(ToString::to_string));
    notes.extend(weapon.traits.iter().map(Ability::label));
    notes
}
