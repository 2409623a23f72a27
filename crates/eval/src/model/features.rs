//! What the model sees of a position: shares, ratios and flags, never squares or raw hit points.
//!
//! Stored weights depend on each feature's meaning and place. A change here needs a new format of the weights' file.

use arrayvec::ArrayVec;
use beleaguer_state::setup::limits::{SIDES, UNITS};
use beleaguer_state::setup::{Condition, Goal, Use};
use beleaguer_state::{Direction, Encounter, Maneuver, SideId, State, Terrain, UnitId, UnitSet};

use super::prospects::{Prospects, SIDE_PROSPECTS, UNIT_PROSPECTS};
use crate::formula::vigour;
use crate::portable::log2;
use crate::{Edges, Formula};

pub(super) const UNIT_FEATURES: usize = 42;
pub(super) const SIDE_FEATURES: usize = 20;
/// A helpless unit's share of its side's pool, beside a standing one's.
const HELPLESS_SHARE: f32 = 0.3;

/// A position, as the network reads it.
#[derive(Clone, Debug, Default)]
pub struct Sketch {
    /// The units on the board, without mounts.
    pub units: Vec<UnitSketch>,
    /// The sides that are still in.
    pub sides: ArrayVec<SideSketch, SIDES>,
}

#[derive(Clone, Debug)]
#[allow(missing_docs)]
pub struct UnitSketch {
    pub side: usize,
    /// Its weight in its side's pool.
    pub share: f32,
    pub features: [f32; UNIT_FEATURES],
    pub prospects: [f32; UNIT_PROSPECTS],
}

#[derive(Clone, Debug)]
#[allow(missing_docs)]
pub struct SideSketch {
    pub side: usize,
    /// The base-2 logarithm of the formula's score, which the network adds to.
    pub logit: f32,
    pub features: [f32; SIDE_FEATURES],
    pub prospects: [f32; SIDE_PROSPECTS],
}

impl Sketch {
    /// The weight of each other side in a side's pool of foes.
    #[inline]
    pub fn foe_share(&self) -> f32 {
        1.0 / (self.sides.len().max(2) - 1) as f32
    }
}

/// Sketches the positions of one encounter.
#[derive(Clone, Debug)]
pub struct Sketcher {
    formula: Formula,
    edges: Edges,
    prospects: Prospects,
}

/// A side's standing units summed up, or its foes'.
#[derive(Clone, Copy)]
struct Camp {
    units: f32,
    endurance: f32,
    offence: f32,
    reserve: f32,
}

/// What a unit can do to its foes in the coming round, or they to it, in shares of the target's hit points.
#[derive(Clone, Copy, Default)]
struct Threats {
    in_reach: f32,
    after_a_move: f32,
    by_missile: f32,
}

/// A unit and its foes.
#[derive(Clone, Copy, Default)]
struct Contact {
    gives: Threats,
    takes: Threats,
    engagers: f32,
    chargers: f32,
}

impl Sketcher {
    /// A sketcher for one encounter.
    pub fn new(encounter: &Encounter) -> Self {
        let edges = Edges::new(encounter);
        Self { formula: Formula::new(encounter), prospects: Prospects::new(encounter, &edges), edges }
    }

    /// The formula that the sketch starts from.
    pub fn formula(&self) -> &Formula {
        &self.formula
    }

    /// Replaces `sketch` with that of a fight which is not over.
    pub fn draw(&mut self, state: &State, sketch: &mut Sketch) {
        let (encounter, scores) = (state.encounter(), self.formula.scores(state));
        let mut contacts = [Contact::default(); UNITS];
        (state.all_standing() & state.able()).iter().for_each(|unit| self.threaten(state, unit, &mut contacts));
        self.prospects.foresee(state, &self.formula);
        sketch.units.clear();
        sketch.sides.clear();
        for side in encounter.sides().filter(|&side| !state.standing(side).is_empty()) {
            let standing = state.standing(side);
            let camps = [standing, state.all_standing() - standing].map(|units| self.camp(state, units));
            let logit = log2(scores[side.index()].max(1e-3));
            let (features, prospects) = (of_side(state, side, camps, logit), self.prospects.of_side(state, standing));
            sketch.sides.push(SideSketch { side: side.index(), logit, features, prospects });
            for unit in encounter.members(side) & state.present() {
                sketch.units.push(self.of_unit(state, unit, camps, contacts[unit.index()]));
            }
        }
    }

    fn camp(&self, state: &State, units: UnitSet) -> Camp {
        let matchups = self.formula.matchups();
        let mut camp = Camp { units: units.len().max(1) as f32, endurance: 0.1, offence: 0.1, reserve: 0.0 };
        for unit in units {
            camp.endurance += self.formula.hp(state, unit) * matchups.toughness(unit);
            camp.offence += matchups.offence(unit);
            camp.reserve += matchups.reserve(state, unit);
        }
        camp
    }

    /// Notes an able unit's best threat of each kind, and shares its threats out among the foes that they could fall on.
    fn threaten(&self, state: &State, unit: UnitId, contacts: &mut [Contact; UNITS]) {
        let (encounter, matchups, me) = (state.encounter(), self.formula.matchups(), state.footprint(unit));
        let foes = encounter.foes(unit) & state.all_standing();
        let (beside, speed) = (state.foes_in_reach(unit) & foes, state.speed(unit));
        let near = (state.within(me, speed + u16::from(state.reach(unit))) & foes) - beside;
        let range = state.missiles(unit).map(|(_, range)| range).max().filter(|_| beside.is_empty());
        let seen = range.map_or(UnitSet::NONE, |range| {
            (state.within(me, range) & foes).filter(|foe| encounter.in_sight(me.at, state.footprint(foe).at))
        });
        let mut gives = Threats::default();
        for foe in beside {
            let (share, it) = (matchups.melee(unit, foe) / self.formula.hp(state, foe), &mut contacts[foe.index()]);
            gives.in_reach = gives.in_reach.max(share);
            it.takes.in_reach += share / beside.len() as f32;
            it.engagers += 1.0;
        }
        for foe in near {
            let (share, it) = (matchups.melee(unit, foe) / self.formula.hp(state, foe), &mut contacts[foe.index()]);
            gives.after_a_move = gives.after_a_move.max(share);
            if beside.is_empty() {
                it.takes.after_a_move += share / (near.len() as f32).sqrt();
                it.chargers += 1.0;
            }
        }
        for foe in seen {
            let share = matchups.ranged(unit, foe) / self.formula.hp(state, foe);
            gives.by_missile = gives.by_missile.max(share);
            contacts[foe.index()].takes.by_missile += share / seen.len() as f32;
        }
        contacts[unit.index()].gives = gives;
    }

    fn of_unit(&self, state: &State, unit: UnitId, [own, theirs]: [Camp; 2], contact: Contact) -> UnitSketch {
        let (encounter, matchups, me) = (state.encounter(), self.formula.matchups(), state.footprint(unit));
        let (side, hp, speed) =
            (encounter.side_of(unit), self.formula.hp(state, unit), f32::from(state.speed(unit)) + 0.5);
        let (allies, foes) = (state.standing(side) - unit, encounter.foes(unit) & state.all_standing());
        let nearest = foes.iter().min_by_key(|&foe| state.distance(unit, foe)).unwrap_or(unit);
        let (gap, foe_speed) =
            (f32::from(state.distance(unit, nearest).max(1) - 1), f32::from(state.speed(nearest)) + 0.5);
        let (endurance, offence) = (hp * matchups.toughness(unit), matchups.offence(unit));
        let (reserve, stands) = (matchups.reserve(state, unit), state.all_standing().contains(unit));
        let share =
            0.5 * endurance / own.endurance + 0.5 * (offence + 0.2 * reserve) / (own.offence + 0.2 * own.reserve);
        let shot = if state.missiles(unit).next().is_some() { matchups.ranged(unit, nearest) } else { 0.0 };
        let around = Direction::ALL.iter().map(|&way| encounter.map().terrain(me.at.step(way)));
        let open =
            around.filter(|terrain| !matches!(terrain, Terrain::Wall | Terrain::Window | Terrain::Chasm)).count();
        let exits = self.formula.exits().filter(|_| encounter.side(side).goal == Goal::Escape);
        let has = |maneuver| f32::from(encounter.maneuvers(unit).contains(maneuver));
        let is = |condition| f32::from(!state.is_unimpaired(unit) && state.is(unit, condition));
        let above = |high, low| f32::from(state.has_high_ground(high, state.footprint(high).at, low));
        let features = [
            1.0,
            (hp / matchups.hp(unit)).min(1.5),
            squash(endurance / own.endurance * own.units),
            squash(offence / own.offence * own.units),
            squash(theirs.offence / theirs.units / endurance * 3.0),
            squash(matchups.toughness(unit)),
            squash(3.0 * contact.gives.in_reach),
            squash(3.0 * contact.gives.after_a_move),
            squash(3.0 * contact.gives.by_missile),
            squash(3.0 * contact.takes.in_reach),
            squash(3.0 * contact.takes.after_a_move),
            squash(3.0 * contact.takes.by_missile),
            contact.engagers.min(1.0),
            (contact.engagers / 4.0).min(1.5),
            squash(contact.chargers),
            f32::from(gap < speed),
            squash(gap / speed),
            squash(gap / foe_speed),
            squash(speed / foe_speed),
            f32::from(gap >= f32::from(encounter.charge_squares())) * f32::from(state.is_mounted(unit)),
            shot / (shot + matchups.melee(unit, nearest) + 1e-3),
            squash(4.0 * reserve / theirs.endurance),
            vigour(state, unit) - 1.0,
            f32::from(!stands),
            is(Condition::Dying),
            is(Condition::Prone),
            is(Condition::Dangling),
            is(Condition::Disarmed),
            f32::from(state.is_mounted(unit)),
            f32::from(contact.engagers > 1.0 && state.is_flanked(unit)),
            above(unit, nearest) - above(nearest, unit),
            f32::from(self.edges.contains(me.at)),
            1.0 - open as f32 / 8.0,
            squash((state.within(me, 1) & allies).len() as f32 / 2.0),
            (state.within(me, 3) & allies).len() as f32 / own.units,
            self.formula.timidity(unit) * f32::from(state.morale_checks_left(side)),
            exits.map_or(0.0, |exits| 1.0 - squash(f32::from(exits.from(me)) / speed)),
            has(Maneuver::Beleaguer),
            has(Maneuver::Advance),
            f32::from(encounter.abilities(unit).any(|(_, it)| matches!(it.usage, Use::DeclaredAttack { .. }))),
            has(Maneuver::Slip),
            f32::from(me.size > 1),
        ];
        let prospects = self.prospects.of_unit(state, &self.formula, unit, own.units);
        let share = if stands { share } else { HELPLESS_SHARE * share.min(1.0) };
        UnitSketch { side: side.index(), share, features, prospects }
    }
}

fn of_side(state: &State, side: SideId, [own, theirs]: [Camp; 2], logit: f32) -> [f32; SIDE_FEATURES] {
    let encounter = state.encounter();
    let goal = |wanted| {
        let theirs = encounter.sides().any(|other| other != side && encounter.side(other).goal == wanted);
        f32::from(encounter.side(side).goal == wanted) - f32::from(theirs)
    };
    let lasts = (own.endurance / theirs.offence).min(theirs.endurance / own.offence);
    let rounds_left = f32::from(encounter.setup().max_rounds - state.round()) + 1.0;
    let first = match (state.order(), encounter.side(side).initiative) {
        (Some(order), _) => 2.0 * f32::from(order[0] == side) - 1.0,
        (None, Some(odds)) => 2.0 * odds as f32 - 1.0,
        (None, None) => -encounter
            .setup()
            .sides
            .iter()
            .filter_map(|it| it.initiative)
            .map(|odds| 2.0 * odds as f32 - 1.0)
            .sum::<f32>(),
    };
    [
        1.0,
        logit / 4.0,
        squash(own.endurance / theirs.endurance) * 2.0 - 1.0,
        squash(own.offence / theirs.offence) * 2.0 - 1.0,
        1.0 / own.units,
        1.0 / theirs.units,
        squash(own.units / theirs.units) * 2.0 - 1.0,
        squash(lasts / 4.0),
        squash(lasts / rounds_left),
        1.0 / rounds_left,
        goal(Goal::Survive),
        goal(Goal::Escape),
        first,
        f32::from(encounter.is_phased()),
        f32::from(encounter.allows_moves_in_melee()),
        f32::from(state.morale_checks_left(side)) / 2.0,
        1.0 - own.units / encounter.members(side).len() as f32,
        squash(2.0 * own.reserve / theirs.endurance),
        squash(2.0 * theirs.reserve / own.endurance),
        1.0 / f32::from(state.round().max(1)),
    ]
}

/// Takes 0 to 0, 1 to a half, and everything to below 1.
#[inline]
pub(super) fn squash(ratio: f32) -> f32 {
    ratio.max(0.0) / (1.0 + ratio.max(0.0))
}
