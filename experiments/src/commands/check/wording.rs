//! Traits, riders and effects in words.

use beleaguer_state::setup::{Amount, Area, Difficulty, Effect, Lasting, Limit, Resistance, Targets, Traits, Weapon};

/// The phrases that apply, in order.
pub(super) fn given(phrases: impl IntoIterator<Item = Option<String>>) -> Vec<String> {
    phrases.into_iter().flatten().collect()
}

pub(super) fn when(applies: bool, phrase: impl ToString) -> Option<String> {
    applies.then(|| phrase.to_string())
}

pub(super) fn traits(traits: Traits) -> Vec<String> {
    given([
        when(traits.undead, "undead"),
        when(traits.person, "person"),
        when(traits.immune_to_plain_weapons, "immune to plain weapons"),
        when(traits.charge, "charge"),
        when(traits.regeneration > 0, format_args!("regeneration {}", traits.regeneration)),
    ])
}

pub(super) fn weapon_notes(weapon: &Weapon) -> Vec<String> {
    let mastery = weapon.mastery.map(|mastery| match mastery.ac_bonus {
        0 => "mastery".to_owned(),
        bonus => format!("mastery: AC {bonus:+} against {} a round", mastery.against),
    });
    let mut notes = given([
        when(weapon.natural, "natural"),
        when(weapon.magic != 0, format_args!("magic {:+}", weapon.magic)),
        when(weapon.training != 0, format_args!("training {:+}", weapon.training)),
        mastery,
        weapon.hug.map(|dice| format!("hug {dice}")),
    ]);
    notes.extend(weapon.qualities.iter().map(ToString::to_string));
    notes.extend(weapon.riders.iter().map(|rider| format!("{}: {}", rider.name, results(rider).join(", "))));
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
    let limit = effect.limit.and_then(|limit| match limit {
        Limit::Creatures(dice) => Some(format!("{dice} creatures")),
        Limit::HitDice(dice) => Some(format!("{dice} hit dice")),
        _ => None,
    });
    let repeats = when(effect.repeats > 0, format_args!("{} times", effect.repeats + 1));
    [given([range, area, limit, repeats]), results(effect)].concat().join(", ")
}

fn results(effect: &Effect) -> Vec<String> {
    let filter = &effect.filter;
    let mut phrases = given([
        effect.damage.map(|amount| match amount {
            Amount::Dice(dice) => format!("{dice} damage"),
            _ => "its hit points as damage".to_owned(),
        }),
        effect.healing.map(|dice| format!("heals {dice}")),
        when(effect.kills, "kills"),
        effect.cures.map(|condition| format!("no longer {condition}")),
    ]);
    phrases.extend(effect.lasting.iter().flat_map(lasting));
    phrases.extend(filter.only.iter().map(|kind| format!("only {kind}")));
    phrases.extend(filter.except.iter().map(|kind| format!("not {kind}")));
    phrases.extend(given([
        filter.min_level.map(|level| format!("from level {level}")),
        filter.max_level.map(|level| format!("up to level {level}")),
        when(filter.unengaged, "if not engaged"),
        effect.resistance.map(resistance),
    ]));
    phrases
}

fn lasting(lasting: &Lasting) -> Vec<String> {
    let bonus = |figure: i16, to: &str| when(figure != 0, format_args!("{figure:+} {to}"));
    given([
        lasting.condition.map(|condition| condition.to_string()),
        bonus(lasting.to_hit, "to hit"),
        bonus(lasting.damage, "damage"),
        bonus(lasting.morale, "morale"),
        bonus(lasting.ac_bonus, "AC"),
        lasting.aac.map(|aac| format!("AC [{aac}]")),
        lasting.missile_aac.map(|aac| format!("AC [{aac}] against missiles")),
        lasting.rounds.map(|rounds| format!("{rounds} rounds")),
        when(lasting.focus, "needs focus"),
        lasting.break_free.map(|(ability, dc)| format!("DC {dc} {} breaks free", ability.name().to_uppercase())),
    ])
}

fn resistance(resistance: Resistance) -> String {
    let roll = match resistance.difficulty {
        Difficulty::Save(save) => format!("a save against {save}"),
        Difficulty::Check(ability, dc) => format!("DC {dc} {}", ability.name().to_uppercase()),
        Difficulty::CastingRoll(ability) => format!("{} against the casting roll", ability.name().to_uppercase()),
        _ => "a roll".to_owned(),
    };
    let modifier = when(resistance.modifier != 0, format_args!(" at {:+}", resistance.modifier)).unwrap_or_default();
    format!("{roll}{modifier} {}", if resistance.halves { "halves" } else { "stops it" })
}
