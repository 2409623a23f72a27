use std::collections::HashSet;

use super::{Area, Creature, Effect, Entrance, Goal, Limit, Options, Range, RuleSet, Setup, Weapon};
use crate::{Dice, Terrain};

/// The largest fights that the engine plays.
pub mod limits {
    pub use beleaguer_input::limits::{BONUS, DICE, DIE_SIDES, HIT_POINTS, MAP_SIDE};

    /// Combatants, mounts included.
    pub const UNITS: usize = 128;
    /// Sides.
    pub const SIDES: usize = 4;

    /// Rounds.
    pub const ROUNDS: u16 = 10_000;
    /// Feet a round.
    pub const SPEED: u16 = 600;
    /// Blows in a melee routine, or shots a round.
    pub const BLOWS: usize = 16;
    /// A unit's attacks, missiles and spare weapons together.
    pub const WEAPONS: usize = 15;
    /// Abilities of one unit, or of one weapon.
    pub const ABILITIES: usize = 32;
    /// The notes and the bonuses for one attack in all of a unit's abilities.
    pub const NOTES: usize = 8;
    /// A unit's different spells, items and powers.
    pub const POWERS: usize = 64;
    /// Ways to use one power.
    pub const EFFECTS: usize = 4;
    /// Different lasting effects in a fight.
    pub const LASTING: usize = 64;
    /// Different tallies in one fight.
    pub const TALLIES: usize = 32;
}

/// Why a [`Setup`] is no valid fight.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{message}")]
#[non_exhaustive]
pub struct SetupError {
    /// The cause, in words for the user.
    pub message: String,
    /// The side at fault, as an index into [`Setup::sides`].
    pub side: Option<usize>,
    /// The unit at fault, as an index into that side's units.
    pub unit: Option<usize>,
}

impl From<String> for SetupError {
    fn from(message: String) -> Self {
        Self { message, side: None, unit: None }
    }
}

macro_rules! require {
    ($holds:expr, $($message:tt)+) => {
        let holds: bool = $holds;
        if !holds {
            return Err(format!($($message)+).into());
        }
    };
}

pub(crate) fn check(setup: &Setup) -> Result<(), SetupError> {
    check_rules(setup)?;
    check_sides(setup)?;
    let mut names = HashSet::new();
    let mut covered = HashSet::new();
    for (side_index, side) in setup.sides.iter().enumerate() {
        let in_side = |message| SetupError { message, side: Some(side_index), unit: None };
        check_side(setup, side_index).map_err(in_side)?;
        for (index, unit) in side.units.iter().enumerate() {
            let mut check_unit = || -> Result<(), String> {
                for creature in std::iter::once(unit).chain(unit.mount.as_deref()) {
                    require!(names.insert(&creature.name), "two units have the name `{}`", creature.name);
                    check_creature(creature, setup.rule_set())?;
                }
                if let Entrance::Summoned(_) = unit.entrance {
                    require!(unit.mount.is_none(), "what is summoned cannot be mounted");
                    return Ok(());
                }
                check_place(setup, unit, side.goal)?;
                require!(!matches!(unit.entrance, Entrance::Round(0 | 1)), "it can arrive from round 2 on");
                for square in unit.at.footprint(unit.footprint()).filter(|_| unit.entrance == Entrance::Start) {
                    require!(covered.insert(square), "it overlaps another unit at {square}");
                }
                Ok(())
            };
            check_unit()
                .map_err(|cause| SetupError { unit: Some(index), ..in_side(format!("{}: {cause}", unit.name)) })?;
        }
    }
    Ok(())
}

fn check_rules(setup: &Setup) -> Result<(), String> {
    require!((1..=limits::ROUNDS).contains(&setup.max_rounds), "max_rounds must be from 1 to {}", limits::ROUNDS);
    for (rule, number) in setup.tuning.numbers() {
        let (low, high) = (number.range.start(), number.range.end());
        require!(number.range.contains(&number.value.plus()), "{rule}.{} must be from {low} to {high}", number.key);
    }
    setup.with.iter().try_for_each(|maneuver| setup.rulebook.check_round(maneuver))?;
    for (name, _) in setup.options.switches().filter(|&(name, is_on)| is_on && Options::PHASED.contains(&name)) {
        require!(
            setup.rule_set().is_phased(),
            "the option `{name}` is for phased rules, not for {}",
            setup.rule_set().name
        );
    }
    Ok(())
}

fn check_sides(setup: &Setup) -> Result<(), String> {
    let sides = &setup.sides;
    require!(
        (2..=limits::SIDES).contains(&sides.len()),
        "a fight has 2 to {} sides, not {}",
        limits::SIDES,
        sides.len()
    );
    let units: usize =
        sides.iter().flat_map(|side| &side.units).map(|unit| 1 + usize::from(unit.mount.is_some())).sum();
    require!(units <= limits::UNITS, "{units} combatants are past the limit of {}, mounts included", limits::UNITS);
    let given: f64 = sides.iter().filter_map(|side| side.initiative).sum();
    let all_given = sides.iter().all(|side| side.initiative.is_some());
    require!(given <= 1.0 + 1e-9, "the odds of going first add up to {given}, which is more than 1");
    require!(!all_given || given >= 1.0 - 1e-9, "the odds of going first add up to {given}, which is less than 1");
    Ok(())
}

fn check_side(setup: &Setup, index: usize) -> Result<(), String> {
    let side = &setup.sides[index];
    let name = &side.name;
    require!(setup.sides[..index].iter().all(|other| other.name != *name), "two sides have the name `{name}`");
    require!(!side.units.is_empty(), "the side `{name}` has no units");
    let has_a_start = side.units.iter().any(|unit| unit.entrance == Entrance::Start);
    require!(has_a_start, "the side `{name}` needs a unit that is there from the start");
    require!((0.0..=1.0).contains(&side.survival), "the survival of `{name}` must be from 0 to 1");
    require!(
        (0.0..=1.0).contains(&side.initiative.unwrap_or(0.0)),
        "the odds that `{name}` goes first must be from 0 to 1"
    );
    let has_exit = setup.map.squares().any(|square| setup.map.terrain(square) == Terrain::Exit);
    require!(side.goal != Goal::Escape || has_exit, "the goal of `{name}` is to escape, but the map has no exit (E)");
    Ok(())
}

fn check_place(setup: &Setup, unit: &Creature, goal: Goal) -> Result<(), String> {
    let body = unit.mount.as_deref().unwrap_or(unit);
    if unit.mount.is_some() {
        require!(body.mount.is_none(), "a mount cannot ride another");
        require!(unit.squares <= body.squares, "it is larger than its mount");
    }
    let (map, at, size) = (&setup.map, unit.at, body.squares);
    require!(
        map.fits(at, size, body.fly.is_some()),
        "it cannot stand at {at}: it needs {size} x {size} squares of open, level ground on the {} x {} map",
        map.width(),
        map.height()
    );
    let on_exit = at.footprint(size).any(|square| map.terrain(square) == Terrain::Exit);
    require!(goal != Goal::Escape || !on_exit, "it starts on an exit, so it would have escaped already");
    Ok(())
}

fn check_creature(creature: &Creature, rules: &RuleSet) -> Result<(), String> {
    require!((1..=3).contains(&creature.squares), "squares must be 1, 2 or 3");
    require!(creature.weight > 0, "its weight must be at least 1");
    check_dice(creature.hp)?;
    let most_hp = creature.most_hp();
    require!(most_hp <= limits::HIT_POINTS, "{most_hp} hit points are past the limit of {}", limits::HIT_POINTS);
    require!(creature.hp.max() >= 1, "it needs at least 1 hit point");
    require!(
        creature.max_hp.is_none_or(|most| i32::from(most) >= creature.hp.max()),
        "its hp must not be above its max_hp"
    );
    let fastest = creature.speed.max(creature.fly.unwrap_or(0)).max(creature.swim.unwrap_or(0));
    require!(fastest <= limits::SPEED, "a speed of {fastest} feet is past the limit of {}", limits::SPEED);
    require!(creature.morale.is_none_or(|score| (2..=12).contains(&score)), "morale must be from 2 to 12");
    check_bonuses(&[creature.aac, creature.attack_bonus])?;
    if let Some(condition) = creature.conditions.iter().find(|condition| !condition.can_start()) {
        return Err(format!("a unit cannot start a fight {condition}"));
    }
    let blows: usize = creature.attacks.iter().map(|attack| usize::from(attack.count)).sum();
    require!(blows <= limits::BLOWS, "{blows} blows a round are past the limit of {}", limits::BLOWS);
    require!(
        creature.weapons().count() <= limits::WEAPONS,
        "it has more weapons than the limit of {}",
        limits::WEAPONS
    );
    for weapon in creature.weapons() {
        check_weapon(weapon).map_err(|cause| format!("{}: {cause}", weapon.name))?;
    }
    if let Some(missile) = creature.missiles.iter().find(|missile| missile.range.is_none()) {
        return Err(format!("the missile `{}` needs a range", missile.name));
    }
    if let Some(held) = creature.attacks.iter().find(|held| held.range.is_some() && held.thrown.is_none()) {
        return Err(format!("`{}` has a range: list it under missiles, or say how many are `thrown`", held.name));
    }
    require!(creature.traits.len() <= limits::ABILITIES, "it has more traits than the limit of {}", limits::ABILITIES);
    require!(creature.powers.len() <= limits::POWERS, "it has more powers than the limit of {}", limits::POWERS);
    let mut names = HashSet::new();
    for power in &creature.powers {
        let name = &power.name;
        require!(names.insert(name), "it has two different powers named `{name}`");
        require!(power.effects.len() <= limits::EFFECTS, "{name}: more effects than the limit of {}", limits::EFFECTS);
        let ways: HashSet<_> = power.effects.iter().map(|effect| &effect.name).collect();
        require!(ways.len() == power.effects.len(), "{name}: each of its effects needs a name of its own");
        for effect in &power.effects {
            check_effect(effect, rules).map_err(|cause| format!("{name}: {cause}"))?;
        }
    }
    Ok(())
}

fn check_weapon(weapon: &Weapon) -> Result<(), String> {
    let mastery = weapon.mastery.unwrap_or_default();
    [Some(weapon.damage), mastery.damage].into_iter().flatten().try_for_each(check_dice)?;
    check_bonuses(&[weapon.magic, weapon.training, weapon.to_hit.unwrap_or(0), mastery.to_hit, mastery.ac_bonus])?;
    require!((1..=limits::BLOWS).contains(&weapon.count.into()), "count must be from 1 to {}", limits::BLOWS);
    require!(weapon.thrown.is_none() || weapon.range.is_some(), "a thrown weapon needs a range");
    if let Some(Range::Bands(bands)) = weapon.range {
        require!(bands.is_sorted(), "its ranges must go from short to long");
    }
    require!(weapon.traits.len() <= limits::ABILITIES, "more traits than the limit of {}", limits::ABILITIES);
    Ok(())
}

fn check_effect(effect: &Effect, rules: &RuleSet) -> Result<(), String> {
    effect.limit.iter().try_for_each(|(Limit::Creatures(dice) | Limit::HitDice(dice))| check_dice(*dice))?;
    require!(effect.repeats == 0 || effect.area == Area::One, "only an effect on one creature can repeat");
    if effect.leaves(|lasting| lasting.focus) {
        require!(rules.casting_checks, "focus needs rules with casting checks");
        require!(effect.area == Area::One && effect.repeats == 0, "focus needs a single target");
    }
    Ok(())
}

fn check_dice(dice: Dice) -> Result<(), String> {
    let fits = dice.count() <= limits::DICE && dice.sides() <= limits::DIE_SIDES;
    require!(fits, "{dice} is past the limit of {} dice with {} sides", limits::DICE, limits::DIE_SIDES);
    require!(i32::from(dice.plus()).abs() <= limits::HIT_POINTS, "{dice} is past the limit of {}", limits::HIT_POINTS);
    Ok(())
}

fn check_bonuses(bonuses: &[i16]) -> Result<(), String> {
    match bonuses.iter().find(|bonus| !(-limits::BONUS..=limits::BONUS).contains(bonus)) {
        Some(bonus) => Err(format!("a bonus or armour class of {bonus} is past the limit of {}", limits::BONUS)),
        None => Ok(()),
    }
}
