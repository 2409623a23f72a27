//! The coming round as the model sees it: who can get at whom by the ground, and whom each would pick.
//!
//! Stored weights depend on each figure's meaning and place. A change here needs a new format of the weights' file.

use beleaguer_state::setup::Goal;
use beleaguer_state::setup::limits::UNITS;
use beleaguer_state::{Encounter, Square, State, UnitId, UnitSet};

use super::features::squash;
use crate::tables::{Ground, Walks};
use crate::{Edges, Formula};

pub(super) const UNIT_PROSPECTS: usize = 28;
pub(super) const SIDE_PROSPECTS: usize = 10;
/// Any greater distance in squares is all one.
const FAR: i16 = 40;

/// What one standing unit can expect of the round. Worths are shares of the strength of the side that is hurt.
#[derive(Clone, Copy, Debug, Default)]
struct Prospect {
    /// Of one of its own hit points.
    price: f32,
    /// Of its best attack from where it is, and after a move; and of its best shot and blow, wherever the foes were.
    at_once: f32,
    after_a_move: f32,
    shots: f32,
    blows: f32,
    /// The share of its hit points that the foes who would pick it take: at once, and after a move.
    aimed: [f32; 2],
    /// The free foes that could get at it, and the magic of those that see it.
    chargers: f32,
    magic: f32,
    /// The foes that it could get at, the share of them that it sees if it casts, and the open sides of its square.
    targets: f32,
    in_sight: f32,
    free_sides: f32,
    /// The squares by the ground to the nearest foe, and how many of them are a detour.
    steps: i16,
    detour: i16,
    /// The least by which a free foe's charge falls short of it, and that foe's speed.
    margin: (i16, i16),
}

#[derive(Clone, Debug)]
pub(super) struct Prospects {
    ground: Ground,
    walks: Walks,
    flyers: UnitSet,
    of: Box<[Prospect; UNITS]>,
}

impl Prospects {
    pub fn new(encounter: &Encounter, edges: &Edges) -> Self {
        let start = State::as_set_up(encounter);
        let flies = |&unit: &UnitId| encounter.creature(start.mount(unit).unwrap_or(unit)).fly.is_some();
        Self {
            ground: Ground::new(encounter, edges),
            walks: Walks::new(encounter.map()),
            flyers: encounter.units().filter(flies).collect(),
            of: Box::new([Prospect::default(); UNITS]),
        }
    }

    /// Works them out for a position.
    pub fn foresee(&mut self, state: &State, formula: &Formula) {
        let (encounter, matchups) = (state.encounter(), formula.matchups());
        let hp = |unit| formula.hp(state, unit);
        for unit in state.present() - state.all_standing() {
            self.of[unit.index()] = Prospect::default();
        }
        for side in encounter.sides() {
            let units = state.standing(side);
            let menace = |unit| matchups.offence(unit) + 0.2 * matchups.reserve(state, unit);
            let endurance: f32 = units.iter().map(|unit| hp(unit) * matchups.toughness(unit)).sum();
            let offence = units.iter().map(menace).sum::<f32>() + 0.1;
            for unit in units {
                let me = state.footprint(unit);
                let neighbours = (state.within(me, 1) - unit).len() as f32;
                self.of[unit.index()] = Prospect {
                    price: 0.5 * (matchups.toughness(unit) / endurance + menace(unit) / (offence * hp(unit))),
                    free_sides: f32::from(self.ground.open_sides(me.at) + 4 * (me.size - 1)) - neighbours,
                    steps: FAR,
                    margin: (FAR, 1),
                    ..Prospect::default()
                };
            }
        }
        state.all_standing().iter().for_each(|unit| self.look_around(state, formula, unit));
    }

    fn look_around(&mut self, state: &State, formula: &Formula, unit: UnitId) {
        let (encounter, matchups, me) = (state.encounter(), formula.matchups(), state.footprint(unit));
        let foes = encounter.foes(unit) & state.all_standing();
        let (acts, beside) = (state.able().contains(unit), state.foes_in_reach(unit) & foes);
        let (is_free, speed) = (acts && beside.is_empty(), state.speed(unit).min(100) as i16);
        let charge = speed + i16::from(state.reach(unit));
        let range = state.missiles(unit).map(|(_, range)| range).max().unwrap_or(0);
        let reserve = if acts { matchups.reserve(state, unit) } else { 0.0 };
        let walk = if self.flyers.contains(unit) { None } else { self.walks.from(encounter.map(), me.at) };
        let mut own = self.of[unit.index()];
        // Its best attack: the worth, the foe, the share of that foe's hit points, and whether it takes a move.
        let mut pick = (0.0, unit, 0.0, false);
        for foe in foes {
            let (there, hp, it) = (state.footprint(foe), formula.hp(state, foe), &mut self.of[foe.index()]);
            let straight = i16::from(me.distance(there));
            let by_the_ground = |at: Square| walk.map_or(0, |walk| self.walks.to(walk, at));
            let detour =
                if straight > 1 { by_the_ground(there.at).saturating_sub(me.at.distance(there.at)) } else { 0 };
            let steps = (straight + i16::from(detour)).min(FAR);
            if steps < own.steps {
                (own.steps, own.detour) = (steps, steps - straight.min(FAR));
            }
            let (blows, shots) = (matchups.melee(unit, foe).min(hp), matchups.ranged(unit, foe).min(hp));
            own.blows = own.blows.max(blows * it.price);
            own.shots = own.shots.max(shots * it.price * f32::from(range > 0));
            let may_shoot = is_free && straight as u16 <= range;
            let sees = (may_shoot || reserve > 0.0) && encounter.in_sight(me.at, there.at);
            let may_charge = is_free && steps <= charge && it.free_sides > 0.0;
            let at_once = if acts && beside.contains(foe) { blows } else { shots * f32::from(may_shoot && sees) };
            let after_a_move = blows * f32::from(may_charge);
            own.at_once = own.at_once.max(at_once * it.price);
            own.after_a_move = own.after_a_move.max(after_a_move * it.price);
            own.targets += f32::from(may_charge);
            own.in_sight += f32::from(sees && reserve > 0.0) / foes.len() as f32;
            it.chargers += f32::from(may_charge);
            it.magic += f32::from(sees) * reserve;
            if is_free && steps - charge < it.margin.0 {
                it.margin = (steps - charge, speed);
            }
            let dealt = at_once.max(after_a_move);
            if dealt * it.price > pick.0 {
                pick = (dealt * it.price, foe, dealt / hp, after_a_move > at_once);
            }
        }
        self.of[unit.index()] = own;
        let (_, foe, share, takes_a_move) = pick;
        self.of[foe.index()].aimed[usize::from(takes_a_move)] += share;
    }

    pub fn of_unit(&self, state: &State, formula: &Formula, unit: UnitId, units: f32) -> [f32; UNIT_PROSPECTS] {
        let (encounter, me, it) = (state.encounter(), state.footprint(unit), &self.of[unit.index()]);
        let (side, speed) = (encounter.side_of(unit), f32::from(state.speed(unit)));
        let mut figures = [0.0; UNIT_PROSPECTS];
        if !state.all_standing().contains(unit) {
            figures[0] = f32::from(!state.engagers(unit).is_empty());
            return figures;
        }
        let (best, hp) = (it.blows.max(it.shots) + 1e-6, formula.hp(state, unit));
        let short = f32::from(it.steps) - f32::from(state.reach(unit)) - speed;
        let (margin, foe_speed) = (f32::from(it.margin.0), f32::from(it.margin.1));
        let (magic, huddle) = (squash(it.magic / hp), state.those_within(me, 2, state.standing(side) - unit).len());
        let to_exit = |unit| formula.exits().map_or(0.0, |exits| f32::from(exits.from(state.footprint(unit)).min(60)));
        let escapes = f32::from(encounter.side(side).goal == Goal::Escape);
        let runaways = (encounter.foes(unit) & state.all_standing())
            .filter(|foe| formula.exits().is_some() && encounter.side(encounter.side_of(foe)).goal == Goal::Escape);
        let head_start = runaways.iter().map(to_exit).reduce(f32::min).map_or(0.0, |least| least - to_exit(unit));
        [
            0.0,
            squash(it.price * hp * units),
            it.at_once / best,
            it.after_a_move / best,
            it.at_once.max(it.after_a_move) / best,
            squash(4.0 * it.at_once * units),
            squash(4.0 * it.at_once.max(it.after_a_move) * units),
            it.shots / (it.shots + it.blows + 1e-6),
            squash(2.0 * it.aimed[0]),
            squash(2.0 * it.aimed[1]),
            (it.aimed[0] + it.aimed[1]).min(1.5),
            it.chargers.min(1.0),
            squash(0.5 * it.chargers.min(it.free_sides)),
            it.free_sides * 0.125,
            squash(it.targets),
            f32::from(short <= speed),
            (short / (speed + 1.0)).clamp(-1.0, 3.0) * 0.5,
            squash(0.25 * f32::from(it.detour)),
            f32::from(margin <= foe_speed),
            (margin / (foe_speed + 1.0)).clamp(-1.0, 2.0) * 0.5,
            magic,
            magic * squash(0.5 * huddle as f32),
            it.in_sight,
            f32::from(encounter.heeds_charges(unit) && it.steps > encounter.charge_squares() as i16),
            escapes * f32::from(to_exit(unit) <= speed),
            escapes * (to_exit(unit) / (2.0 * speed + 1.0)).min(2.0),
            (0.2 * head_start).clamp(-1.0, 1.0),
            f32::from(encounter.map().terrain(me.at).height().min(2)) * 0.5,
        ]
    }

    pub fn of_side(&self, state: &State, own: UnitSet) -> [f32; SIDE_PROSPECTS] {
        let sums = |units: UnitSet| {
            let parts = |it: &Prospect| [it.at_once, it.at_once.max(it.after_a_move), it.shots, it.blows];
            let add = |sums: [f32; 4], unit: UnitId| {
                let parts = parts(&self.of[unit.index()]);
                std::array::from_fn(|at| sums[at] + parts[at])
            };
            units.iter().fold([0.0; 4], add)
        };
        let speed =
            |units: UnitSet| units.iter().map(|it| f32::from(state.speed(it))).sum::<f32>() / units.len().max(1) as f32;
        let foes = state.all_standing() - own;
        let ([at_once, in_all, shots, blows], theirs) = (sums(own), sums(foes));
        [
            squash(4.0 * at_once),
            squash(4.0 * in_all),
            squash(4.0 * shots),
            in_all / (blows.max(shots) + 1e-6) * 0.5,
            squash(4.0 * theirs[0]),
            squash(4.0 * theirs[1]),
            squash(4.0 * theirs[2]),
            theirs[1] / (theirs[3].max(theirs[2]) + 1e-6) * 0.5,
            squash(speed(own) / (speed(foes) + 0.1)) * 4.0 - 2.0,
            f32::from(state.encounter().setup().options.flanking),
        ]
    }
}
