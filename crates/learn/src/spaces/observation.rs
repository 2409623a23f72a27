//! A position as numbers from -1 to 1. The map is left out, since it is the same throughout a scenario.

use beleaguer_arena::view::{PROMPTS, prompt};
use beleaguer_state::setup::Condition;
use beleaguer_state::{Encounter, SideId, Stance, State, UnitSet};

const OF_THE_FIGHT: usize = 3 + PROMPTS.len();
const OF_A_UNIT: usize = 18;
/// The hit points, the armour class and the squares that count as 1.
const MANY_HIT_POINTS: f32 = 50.0;
const BEST_ARMOUR: f32 = 30.0;
const FAR: f32 = 16.0;

/// The length of an encounter's observations.
pub fn observation_size(encounter: &Encounter) -> usize {
    OF_THE_FIGHT + OF_A_UNIT * encounter.units().len()
}

/// Fills `out` with a position as one side sees it.
pub fn observe(state: &State, side: SideId, out: &mut [f32]) {
    let (encounter, decision) = (state.encounter(), state.decision());
    out.fill(0.0);
    let (fight, units) = out.split_at_mut(OF_THE_FIGHT);
    fight[0] = f32::from(state.round()) / f32::from(encounter.setup().max_rounds);
    fight[1] = state.order().is_some_and(|order| order[0] == side).into();
    fight[2] = decision.is_some_and(|it| it.side == side).into();
    if let Some(at) = decision.and_then(|it| PROMPTS.iter().position(|&name| name == prompt(it.prompt))) {
        fight[3 + at] = 1.0;
    }
    let decider = decision.map(|it| it.unit).filter(|&unit| state.present().contains(unit));
    let (in_reach, engaging) =
        decider.map_or(Default::default(), |unit| (state.foes_in_reach(unit), state.engagers(unit)));
    let (width, height) = (f32::from(encounter.map().width()), f32::from(encounter.map().height()));
    for unit in state.present() {
        let (at, is_among) = (state.footprint(unit).at, |units: UnitSet| f32::from(units.contains(unit)));
        let from = decider.map_or(at, |decider| state.footprint(decider).at);
        let apart = |own: u8, other: u8| ((f32::from(own) - f32::from(other)) / FAR).clamp(-1.0, 1.0);
        let powers = (0..).zip(&encounter.creature(unit).powers);
        let (left, all) = powers.fold((0.0, 0.0), |(left, all), (at, it)| {
            (left + f32::from(state.uses_left(unit, at)), all + f32::from(it.uses))
        });
        let features: [f32; OF_A_UNIT] = [
            if encounter.side_of(unit) == side { 1.0 } else { -1.0 },
            is_among(decider.into()),
            f32::from(at.column) / width,
            f32::from(at.row) / height,
            apart(at.column, from.column),
            apart(at.row, from.row),
            f32::from(state.hp(unit)) / f32::from(state.max_hp(unit).max(1)),
            (f32::from(state.hp(unit)) / MANY_HIT_POINTS).min(1.0),
            (f32::from(state.armour_class(unit)) / BEST_ARMOUR).clamp(-1.0, 1.0),
            is_among(in_reach),
            is_among(engaging),
            is_among(state.waiting()),
            state.is_down(unit).into(),
            state.is(unit, Condition::Prone).into(),
            (!state.is_unimpaired(unit)).into(),
            state.stance(unit).map_or(0.0, |stance| if stance == Stance::Press { 1.0 } else { -1.0 }),
            state.plan(unit).is_some().into(),
            left / f32::max(all, 1.0),
        ];
        units[OF_A_UNIT * unit.index()..][..OF_A_UNIT].copy_from_slice(&features);
    }
}
