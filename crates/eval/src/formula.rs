use arrayvec::ArrayVec;
use beleaguer_state::setup::{Condition, Goal, Lasting, Stat, limits};
use beleaguer_state::{Encounter, Phase, SideId, State, UnitId, UnitSet};

use crate::portable::{exp2, log2};
use crate::{Distances, Matchups};

/// A figure for each side, indexed by [`SideId::index`].
pub type Scores = [f32; limits::SIDES];

/// How sharply a lead in strength turns into a win.
const STEEPNESS: f32 = 0.62;
/// The share of a unit's powers that it will get to use.
const RESERVE_SHARE: f32 = 0.3;
/// Reinforcements count for this share of themselves until they arrive.
const AWAITED_SHARE: f32 = 0.7;

/// Estimates each side's score by Lanchester's square law: its strength is what it deals times what it can take.
///
/// Its weights were fitted to the results of self-play. It uses only arithmetic that every machine does alike,
/// so that games are the same everywhere.
#[derive(Clone, Debug)]
pub struct Formula {
    matchups: Matchups,
    exits: Option<Distances>,
    /// Each unit's chance to fail a morale check.
    timidity: Vec<f32>,
}

/// One side, summed up. Amounts are hit points of a usual unit.
#[derive(Clone, Copy, Default)]
struct Force {
    offence: f32,
    endurance: f32,
    /// What it has in hand: powers, and blows that are about to fall.
    credit: f32,
    units: f32,
}

impl Formula {
    /// The formula for one encounter.
    pub fn new(encounter: &Encounter) -> Self {
        let escapes = encounter.sides().any(|side| encounter.side(side).goal == Goal::Escape);
        let start = State::as_set_up(encounter);
        Self {
            matchups: Matchups::new(encounter),
            exits: escapes.then(|| Distances::to_exits(encounter.map())),
            timidity: encounter.units().map(|unit| start.breaking_chance(unit)).collect(),
        }
    }

    /// The tables that it rests on.
    pub fn matchups(&self) -> &Matchups {
        &self.matchups
    }

    /// The way to the exits, if a side's goal is to escape.
    pub fn exits(&self) -> Option<&Distances> {
        self.exits.as_ref()
    }

    /// A unit's chance to fail a morale check.
    pub(crate) fn timidity(&self, unit: UnitId) -> f32 {
        self.timidity[unit.index()]
    }

    /// How long a unit lasts, in hit points. The last blow on it is partly wasted.
    #[inline]
    pub(crate) fn hp(&self, state: &State, unit: UnitId) -> f32 {
        if state.max_hp(unit) == 0 { self.matchups.hp(unit) } else { f32::from(state.hp(unit)) + 0.65 }
    }

    /// Each side's expected score, from 0 to 1. It is exact once the fight is over.
    pub fn scores(&self, state: &State) -> Scores {
        let encounter = state.encounter();
        let mut scores = Scores::default();
        if let Some(outcome) = state.outcome() {
            encounter.sides().for_each(|side| scores[side.index()] = outcome.score(side) as f32);
            return scores;
        }
        let striking = if state.phase() > Phase::Initiative { state.yet_to_strike() } else { UnitSet::NONE };
        let forces: ArrayVec<_, { limits::SIDES }> =
            encounter.sides().map(|side| self.force(state, side, striking)).collect();
        let all = |part: fn(&Force) -> f32| forces.iter().map(part).sum::<f32>();
        let (endurance, offence, credit) = (all(|it| it.endurance), all(|it| it.offence), all(|it| it.credit));
        // Each side's credit comes off the others, in proportion. It can take much, but never all.
        let left = |force: &Force| {
            let owed = forces.iter().filter(|other| !std::ptr::eq(*other, force));
            let owed: f32 =
                owed.map(|other| other.credit * force.endurance / (endurance - other.endurance).max(1e-3)).sum();
            let share = force.endurance / (force.endurance + owed).max(1e-3);
            (force.endurance * share, force.offence * if force.units > 1.0 { 1.0 - 0.35 * (1.0 - share) } else { 1.0 })
        };
        // A fight of many blows is less of a gamble than one of few.
        let blows = (endurance / (offence + 0.2 * credit).max(0.1) * all(|it| it.units) * 0.35).clamp(0.8, 60.0);
        let mut total = 0.0;
        for (score, force) in scores.iter_mut().zip(&forces).filter(|(_, force)| force.units > 0.0) {
            let (endurance, offence) = left(force);
            // Its offence wanes as its units fall, so many weak ones are worth less than one with their sum.
            *score = log2(endurance * (offence + 0.02) * (force.units + 0.8) / force.units);
        }
        let best = scores
            .iter()
            .zip(&forces)
            .filter(|(_, force)| force.units > 0.0)
            .fold(f32::MIN, |best, (&it, _)| best.max(it));
        for (score, force) in scores.iter_mut().zip(&forces) {
            *score = if force.units > 0.0 { exp2((*score - best) * STEEPNESS * blows.sqrt()) } else { 0.0 };
            total += *score;
        }
        scores.iter_mut().for_each(|score| *score /= total.max(1e-9));
        self.weigh_goals(state, &forces, &mut scores);
        scores
    }

    fn force(&self, state: &State, side: SideId, striking: UnitSet) -> Force {
        let (encounter, matchups) = (state.encounter(), &self.matchups);
        let mut force = Force::default();
        let checks_left = f32::from(state.morale_checks_left(side));
        for unit in state.standing(side) {
            let hp = if state.max_hp(unit) == 0 { matchups.hp(unit) } else { f32::from(state.hp(unit)) };
            let vigour = vigour(state, unit);
            let mut offence = matchups.offence(unit) * vigour;
            if let Some(mount) = state.mount(unit) {
                offence += matchups.offence(mount);
            }
            // The last blow on a unit is partly wasted, so each lasts a little longer than its hit points say.
            let exposure = if state.able().contains(unit) { 1.0 } else { 0.75 };
            let flight = checks_left * self.timidity[unit.index()];
            force.endurance += (hp + 0.65) * matchups.toughness(unit) * exposure * (1.0 - 0.55 * flight).max(0.1);
            force.offence += offence * (1.0 - 0.2 * flight);
            force.units += 1.0;
            if !encounter.creature(unit).powers.is_empty() {
                force.credit += matchups.reserve(state, unit) * RESERVE_SHARE * vigour.min(1.0);
            }
            if striking.contains(unit) {
                force.credit += 0.85 * offence * readiness(state, unit);
            }
        }
        for unit in state.awaited(side) {
            force.endurance += AWAITED_SHARE * matchups.hp(unit) * matchups.toughness(unit);
            force.offence += AWAITED_SHARE * matchups.offence(unit);
            force.units += 1.0;
        }
        force
    }

    /// Mixes in the chances that time runs out, or that a side escapes.
    fn weigh_goals(&self, state: &State, forces: &[Force], scores: &mut Scores) {
        let encounter = state.encounter();
        let rounds_left = f32::from(encounter.setup().max_rounds - state.round()) + 0.7;
        let offence: f32 = forces.iter().map(|force| force.offence).sum();
        // The rounds that a side would last under all of its foes' blows, which wane as they do.
        let lasts = |force: &Force| 0.95 * force.endurance / (offence - force.offence).max(0.01);
        let needed = forces.iter().filter(|force| force.units > 0.0).map(lasts).fold(f32::MAX, f32::min);
        let timeout = odds(needed / rounds_left);
        let is_in = |side: SideId| forces[side.index()].units > 0.0;
        let survives = |side: SideId| is_in(side) && encounter.side(side).goal == Goal::Survive;
        let survivors = encounter.sides().filter(|&side| survives(side)).count();
        for side in encounter.sides() {
            let at_the_end = match survivors {
                0 => f32::from(is_in(side)) / 2.0,
                1 => f32::from(survives(side)),
                _ => f32::from(survives(side)) / 2.0,
            };
            scores[side.index()] += (at_the_end - scores[side.index()]) * timeout;
        }
        for side in encounter.sides().filter(|&side| encounter.side(side).goal == Goal::Escape && is_in(side)) {
            let escapes = self.escape_chance(state, side, lasts(&forces[side.index()]).min(rounds_left));
            for other in encounter.sides() {
                scores[other.index()] += (f32::from(other == side) - scores[other.index()]) * escapes;
            }
        }
    }

    fn escape_chance(&self, state: &State, side: SideId, rounds: f32) -> f32 {
        let (Some(exits), needed) = (&self.exits, state.escapes_needed(side)) else { return 0.0 };
        let time = |unit| {
            let pace = f32::from(state.speed(unit)).max(0.1) * 1.4;
            f32::from(exits.from(state.footprint(unit))) / pace + 0.2
        };
        let mut times: ArrayVec<f32, { limits::UNITS }> = state.standing(side).iter().map(time).collect();
        times.sort_unstable_by(f32::total_cmp);
        let spare = (times.len() as f32 - needed as f32 + 1.0) / (times.len() as f32).max(1.0);
        times.get(needed.saturating_sub(1)).map_or(0.0, |time| odds(rounds * spare.sqrt() / time))
    }
}

/// The share of its usual offence that a unit's conditions leave it, over the rest of a fight.
#[inline]
pub(crate) fn vigour(state: &State, unit: UnitId) -> f32 {
    if state.is_unimpaired(unit) {
        return 1.0;
    }
    let shares = [
        (Condition::Restrained, 0.3),
        (Condition::Dangling, 0.4),
        (Condition::Fleeing, 0.45),
        (Condition::Disarmed, 0.45),
        (Condition::Prone, 0.75),
        (Condition::Blinded, 0.85),
        (Condition::Hasted, 1.9),
    ];
    let gain = |lasting: &Lasting| {
        let points = |stat| lasting.fixed(stat).unwrap_or(0);
        let points = points(Stat::ToHit) + 2 * points(Stat::Damage) + points(Stat::AcBonus);
        points as f32 * 0.09 + f32::from(lasting.fixed(Stat::Aac).is_some()) * 0.2
    };
    let charms: f32 =
        state.charms_on(unit).filter(|lasting| !lasting.until.iter().any(|it| it.is_timed())).map(gain).sum();
    shares.iter().filter(|(condition, _)| state.is(unit, *condition)).map(|(_, share)| share).product::<f32>()
        * (1.0 + charms).max(0.2)
}

/// The share of a round's attacks that a unit which has yet to strike will get in.
#[inline]
fn readiness(state: &State, unit: UnitId) -> f32 {
    let encounter = state.encounter();
    let moves =
        state.is_to_come(encounter.side_of(unit)) || state.phase() <= Phase::Move || state.phase() == Phase::Turns;
    let range = u16::from(state.reach(unit)) + if moves { state.speed(unit) } else { 0 };
    if !(state.within(state.footprint(unit), range) & encounter.foes(unit)).is_empty() {
        state.blows_left(unit).count() as f32 / state.routine(unit).count().max(1) as f32
    } else {
        f32::from(moves && state.missiles(unit).next().is_some()) * 1.2
    }
}

/// The chance that a quantity which is expected to be this many times another does turn out larger.
#[inline]
fn odds(ratio: f32) -> f32 {
    let cubed = (ratio * ratio * ratio).min(1e9);
    cubed / (1.0 + cubed)
}
