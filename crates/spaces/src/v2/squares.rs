//! What it means for the deciding unit to stand on a square.

use arrayvec::ArrayVec;
use beleaguer_eval::{Distances, Edges};
use beleaguer_state::{Direction, Footprint, Map, Square, State, UnitId, UnitSet};

use super::columns::columns;
use super::scale::{count, flag, length, share, soft, wounds};
use super::tables::{Grid, Tables, Way, place};
use super::{HEIGHT, MOST_UNITS, WIDTH};

columns! {
    struct Spot {
        column: i8,
        row: i8,
        height: i8,
        closed: i8,
        edge: i8,
        to_exit: i8,
        distance: i8,
        gap: i8,
        blows: i8,
        prey_menace: i8,
        flank: i8,
        shots: i8,
        engagers: i8,
        leaves: i8,
        threat: i8,
        exposure: i8,
        allies: i8,
    }
}

/// The columns that never change.
pub(super) fn ground(map: &Map, edges: &Edges, exits: &Distances) -> Grid<Spot> {
    let mut spots = [Spot::default(); WIDTH * HEIGHT];
    for at in map.squares() {
        let closed = Direction::ALL.iter().filter(|&&way| !map.fits(at.step(way), 1, false)).count();
        spots[place(at)] = Spot {
            column: length(at.column),
            row: length(at.row),
            height: share(0.1 * f32::from(map.terrain(at).height())),
            closed: share(closed as f32 / 8.0),
            edge: flag(edges.contains(at)),
            to_exit: length(exits.from(at.into())),
            ..Spot::default()
        };
    }
    spots
}

/// A standing foe. Amounts are what a round does, as a share of its victim's hit points.
struct Foe<'a> {
    unit: UnitId,
    way: Way<'a>,
    /// How far off it could strike after a move, or 0 if it is not free to come.
    range: u8,
    threat: f32,
    struck: f32,
    shot: f32,
}

/// The board as the deciding unit sees it.
pub(super) struct Outlook<'a, 'e> {
    tables: &'a Tables,
    state: &'a State<'e>,
    unit: UnitId,
    me: Footprint,
    allies: UnitSet,
    foes: ArrayVec<Foe<'a>, MOST_UNITS>,
    engagers: UnitSet,
    /// No farther than this does it reach a foe, or a foe it.
    longest_reach: u8,
    shot_range: u16,
}

impl<'a, 'e> Outlook<'a, 'e> {
    pub fn new(tables: &'a Tables, state: &'a State<'e>, unit: UnitId) -> Self {
        let (matchups, foes) = (&tables.matchups, state.encounter().foes(unit) & state.all_standing());
        let hp = |unit| f32::from(state.hp(unit).max(1));
        let size_up = |foe| {
            let is_free = state.able().contains(foe) && (state.engagers(foe) - unit).is_empty();
            Foe {
                unit: foe,
                way: tables.way_of(state, foe),
                range: if is_free { (state.speed(foe).min(100) as u8).saturating_add(state.reach(foe)) } else { 0 },
                threat: matchups.melee(foe, unit) / hp(unit),
                struck: matchups.melee(unit, foe) / hp(foe),
                shot: matchups.ranged(unit, foe) / hp(foe),
            }
        };
        Self {
            tables,
            state,
            unit,
            me: state.footprint(unit),
            allies: state.standing(state.encounter().side_of(unit)) - unit,
            foes: foes.iter().map(size_up).collect(),
            engagers: state.engagers(unit),
            longest_reach: (foes | unit).iter().map(|it| state.reach(it)).max().unwrap_or(1),
            shot_range: tables.range(state, unit),
        }
    }

    #[inline]
    pub fn spot(&self, at: Square) -> Spot {
        let (state, there) = (self.state, self.me.moved_to(at));
        let (mut nearest, mut gap, mut exposure) = (u8::MAX, u8::MAX, 0.0);
        let mut mark: Option<&Foe> = None;
        for foe in &self.foes {
            let (straight, steps) = foe.way.to(there);
            nearest = nearest.min(straight);
            gap = gap.min(steps);
            exposure += if steps <= foe.range { foe.threat } else { 0.0 };
            if u16::from(straight) <= self.shot_range && mark.is_none_or(|best| foe.shot > best.shot) {
                mark = Some(foe).filter(|_| state.encounter().in_sight(at, foe.way.from.at)).or(mark);
            }
        }
        let mut spot = Spot {
            distance: length(self.me.at.distance(at)),
            gap: length(gap),
            shots: mark.map_or(0, |foe| wounds(foe.shot)),
            leaves: count(self.engagers.len()),
            exposure: wounds(exposure),
            allies: count(state.those_within(there, 1, self.allies).len()),
            ..self.tables.spots[place(at)]
        };
        if nearest <= self.longest_reach {
            self.add_melee(at, &mut spot);
        }
        spot
    }

    fn add_melee(&self, at: Square, spot: &mut Spot) {
        let (state, unit) = (self.state, self.unit);
        let (in_reach, engagers) = (state.foes_in_reach_from(unit, at), state.engagers_at(unit, at));
        let among = |units: UnitSet| self.foes.iter().filter(move |foe| units.contains(foe.unit));
        spot.engagers = count(engagers.len());
        spot.leaves = count((self.engagers - engagers).len());
        spot.threat = wounds(among(engagers).map(|foe| foe.threat).sum());
        if let Some(prey) = among(in_reach).max_by(|one, other| one.struck.total_cmp(&other.struck)) {
            let flanks = state.encounter().setup().options.flanking && state.would_flank(unit, at, prey.unit);
            spot.blows = wounds(prey.struck).max(1);
            spot.prey_menace = soft(self.tables.matchups.offence(prey.unit), 4.0);
            spot.flank = flag(flanks || state.has_high_ground(unit, at, prey.unit));
        }
    }
}
