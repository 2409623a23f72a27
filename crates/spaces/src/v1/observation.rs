//! A position as numbers from -1 to 1. The map is left out, since it is the same throughout a scenario.

use beleaguer_protocol::view::{PROMPTS, prompt_number};
use beleaguer_rules::{Formula, Stat};
use beleaguer_state::setup::Condition;
use beleaguer_state::{Encounter, Maneuver, SideId, State, UnitId, UnitSet};

const OF_THE_FIGHT: usize = 3 + PROMPTS.len();
const OF_A_UNIT: usize = 18;
/// The hit points, the armour class and the squares that count as 1.
const MANY_HIT_POINTS: i16 = 50;
const BEST_ARMOUR: i16 = 30;
const FAR: i16 = 16;

/// The length of an encounter's observations.
pub fn observation_size(encounter: &Encounter) -> usize {
    OF_THE_FIGHT + OF_A_UNIT * encounter.units().len()
}

/// Writes a position as one side sees it into `out`, which must be all zeros.
pub fn observe(state: &State, side: SideId, out: &mut [f32]) {
    let (encounter, decision) = (state.encounter(), state.decision());
    let (fight, units) = out.split_at_mut(OF_THE_FIGHT);
    fight[0] = f32::from(state.round()) / f32::from(encounter.setup().max_rounds);
    fight[1] = state.order().is_some_and(|order| order[0] == side).into();
    fight[2] = decision.is_some_and(|it| it.side == side).into();
    if let Some(decision) = decision {
        fight[3 + prompt_number(decision.prompt)] = 1.0;
    }
    let decider = decision.map(|it| it.unit).filter(|&unit| state.present().contains(unit));
    let (in_reach, engaging) =
        decider.map_or(Default::default(), |unit| (state.foes_in_reach(unit), state.engagers(unit)));
    let (a_column, a_row) = (1.0 / f32::from(encounter.map().width()), 1.0 / f32::from(encounter.map().height()));
    let (own, from) = (encounter.members(side), decider.map(|unit| state.footprint(unit).at));
    for unit in state.present() {
        let (at, is_among) = (state.footprint(unit).at, |units: UnitSet| f32::from(units.contains(unit)));
        let from = from.unwrap_or(at);
        let apart = |own: u8, other: u8| share(i16::from(own) - i16::from(other), FAR);
        let features: [f32; OF_A_UNIT] = [
            2.0 * is_among(own) - 1.0,
            (decider == Some(unit)).into(),
            f32::from(at.column) * a_column,
            f32::from(at.row) * a_row,
            apart(at.column, from.column),
            apart(at.row, from.row),
            f32::from(state.hp(unit)) / f32::from(state.max_hp(unit).max(1)),
            share(state.hp(unit), MANY_HIT_POINTS),
            share(state.armour_class(unit), BEST_ARMOUR),
            is_among(in_reach),
            is_among(engaging),
            is_among(state.waiting()),
            state.is_down(unit).into(),
            state.is(unit, Condition::Prone).into(),
            (!state.is_unimpaired(unit)).into(),
            state.stance(unit).map_or(0.0, |stance| boldness(encounter, unit, stance)),
            state.plan(unit).is_some().into(),
            uses_left(state, unit),
        ];
        units[OF_A_UNIT * unit.index()..][..OF_A_UNIT].copy_from_slice(&features);
    }
}

#[inline(always)]
fn share(number: i16, whole: i16) -> f32 {
    f32::from(number.clamp(-whole, whole)) / f32::from(whole)
}

fn uses_left(state: &State, unit: UnitId) -> f32 {
    let powers = (0..).zip(&state.encounter().creature(unit).powers);
    let (left, all) = powers.fold((0_u16, 0_u16), |(left, all), (at, it)| {
        (left + u16::from(state.uses_left(unit, at)), all + u16::from(it.uses))
    });
    if all == 0 { 0.0 } else { f32::from(left) / f32::from(all) }
}

/// -1 for a stance that betters the unit's armour class, and 1 for any other.
fn boldness(encounter: &Encounter, unit: UnitId, stance: Maneuver) -> f32 {
    let mut bonuses = encounter.ability(unit, stance).into_iter().flat_map(|it| &it.parts).flat_map(|part| &part.bonus);
    if bonuses.any(|bonus| matches!(bonus, (Stat::AcBonus, Formula::Number(1..)))) { -1.0 } else { 1.0 }
}
