//! Who keeps out of the melee, and for how long.

use beleaguer_eval::Matchups;
use beleaguer_state::setup::{Area, Effect, Power};
use beleaguer_state::{Maneuver, State, UnitId, UnitSet};

/// For so many rounds a unit will wait for the foe to walk into its charge. After that it closes,
/// or two careful sides would never meet.
pub(crate) const PATIENT_ROUNDS: u16 = 3;
/// For so many rounds a caster with allies keeps out of melee.
const SHY_ROUNDS: u16 = 8;
/// Those in front must last this many times as long as it would.
const STURDIER: f32 = 2.5;
/// By their endurance against a usual foe it is at least this many times, as units differ more against any one foe.
pub(crate) const STURDIER_AS_A_RULE: f32 = 1.75;
/// How a likely death weighs against an average member's blows, for one that values its life as much as the score.
const DREAD: f32 = 6.0;

/// Whether a unit would soon die in melee, and add little there, while sturdier allies can fight.
/// What the side would gain by its drawing the foe's blows does not count: nobody plays a character as bait.
pub(crate) fn would_soon_die(state: &State, matchups: &Matchups, unit: UnitId, foes: UnitSet) -> bool {
    let allies = state.standing(state.encounter().side_of(unit));
    let survival = state.encounter().survival(unit);
    // By the tables' usual foe, which spares most units the sums below.
    let endurance = |unit| f32::from(state.hp(unit)) * matchups.toughness(unit);
    if allies.iter().all(|ally| endurance(ally) < STURDIER_AS_A_RULE * endurance(unit)) {
        return false;
    }
    let threats = foes.iter().map(|foe| (foe, matchups.melee(foe, unit)));
    let Some((foe, threat)) = threats.reduce(|worst, it| if it.1 >= worst.1 { it } else { worst }) else {
        return false;
    };
    let frailty = threat / f32::from(state.hp(unit).max(1));
    let (mut fighters, mut all_blows, mut has_a_front) = (0.0, 0.0f32, false);
    for ally in (allies & state.able()).iter().filter(|&ally| matchups.melee(ally, foe) > 0.0) {
        fighters += 1.0;
        all_blows += matchups.melee(ally, foe);
        has_a_front |= STURDIER * matchups.melee(foe, ally) < frailty * f32::from(state.hp(ally).max(1));
    }
    let help = matchups.melee(unit, foe) * fighters / all_blows.max(1e-6);
    has_a_front && DREAD * survival * frailty.min(1.0) >= (1.0 - survival) * help
}

/// Whether a unit has missiles to spare, which do nearly as much to a foe as its blows would.
#[inline(always)]
pub(crate) fn is_an_archer(state: &State, matchups: &Matchups, unit: UnitId, foe: UnitId) -> bool {
    matchups.ranged(unit, foe) >= 0.45 * matchups.melee(unit, foe)
        && state.missiles(unit).any(|(weapon, _)| state.throws_left(unit, weapon).is_none_or(|left| left > 2))
}

/// Whether a unit's magic is worth more than its blows, early in a fight.
#[inline(always)]
pub(crate) fn is_a_caster(state: &State, matchups: &Matchups, unit: UnitId) -> bool {
    state.round() <= SHY_ROUNDS && matchups.reserve(state, unit) > 1.6 * matchups.offence(unit)
}

/// How far an effect can reach, in squares.
pub(crate) fn range_of(effect: &Effect) -> u16 {
    match effect.area {
        Area::Burst(feet) | Area::Line(feet) | Area::Cone(feet, _) if effect.range == 0 => feet / 5,
        _ => effect.range / 5,
    }
}

/// How far each harmful effect that a unit has left can reach, in squares, with those of some foes that it affects.
pub(crate) fn ranges_of_powers(state: &State, unit: UnitId, foes: UnitSet) -> impl Iterator<Item = (u16, UnitSet)> {
    let encounter = state.encounter();
    let is_left = move |(at, power): &(u8, &Power)| {
        state.uses_left(unit, *at) > 0 && encounter.maneuvers(unit).contains(Maneuver::using(power.source))
    };
    let powers = (0..).zip(&encounter.creature(unit).powers).filter(is_left);
    let effects = powers.flat_map(|(power, it)| (0..).zip(&it.effects).map(move |(way, effect)| (power, way, effect)));
    let ranges =
        effects.map(move |(power, way, effect)| (range_of(effect), state.affected_by(unit, power, way) & foes));
    let turning = state.turning_range(unit).map(|(range, undead)| (range, undead & foes));
    ranges.chain(turning).filter(|(_, foes)| !foes.is_empty())
}

/// Whether a unit has harmful powers left, and must come nearer to use any.
pub(crate) fn is_out_of_range(state: &State, unit: UnitId, foes: UnitSet) -> bool {
    let mut ranges = ranges_of_powers(state, unit, foes).peekable();
    ranges.peek().is_some()
        && ranges.all(|(range, foes)| state.those_within(state.footprint(unit), range, foes).is_empty())
}
