//! Traits, riders and effects in words.

use beleaguer_rules::steps_in_words;
use beleaguer_state::setup::{Ability, Area, Effect, Limit, Targets, Weapon};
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

/// Where an effect lands, and what it does there.
pub(super) fn aimed(effect: &Effect) -> String {
    let whom = match effect.targets {
        Targets::Foes => "foes",
        Targets::Allies => "allies",
        _ => "all",
    };
    let area = match effect.area {
        Area::Burst(feet) => Some(format!("{whom} within {feet} ft")),
        Area::Cube(feet) => Some(format!("{whom} in a {feet}-ft square")),
        Area::Line(feet) => Some(format!("{whom} on a {feet}-ft line")),
        Area::Cone(length, width) => Some(format!("{whom} in a cone of {length} by {width} ft")),
        _ => when(effect.range > 0, if effect.targets == Targets::Allies { "an ally" } else { "a foe" }),
    };
    let range = match effect.range {
        0 => when(area.is_none(), "self"),
        5 => Some("touch".to_owned()),
        feet => Some(format!("{feet} ft")),
    };
    let limit = effect.limit.map(|limit| match limit {
        Limit::Creatures(dice) => format!("{dice} creatures"),
        Limit::HitDice(dice) => format!("{dice} hit dice"),
    });
    let repeats = when(effect.repeats > 0, format_args!("{} times", effect.repeats + 1));
    let aim = [given([range, area, limit, repeats]), effect.filter.in_words()].concat();
    format!("{}: {}", aim.join(", "), steps_in_words(&effect.steps).replace("the other", "the target"))
}
