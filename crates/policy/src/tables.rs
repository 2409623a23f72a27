//! What the agent works out about an encounter before it is fought.

use beleaguer_eval::tables::{Ground, Hopes, Neighbourhood, Shapes};
use beleaguer_eval::{Distances, Edges, Matchups};
use beleaguer_state::setup::Goal;
use beleaguer_state::{Encounter, Square, UnitSet};

#[derive(Clone, Debug)]
pub(crate) struct Tables {
    pub matchups: Matchups,
    pub around: Neighbourhood,
    pub shapes: Shapes,
    pub ground: Ground,
    pub edges: Edges,
    /// Only if a side's goal is to escape.
    pub exits: Option<Distances>,
    pub flyers: UnitSet,
    pub hopes: Hopes,
    /// By unit: its chance to fail a morale check.
    pub timidity: Vec<f32>,
    /// By unit: what its shots and its blows do to a usual foe in a round.
    pub shots: Vec<f32>,
    pub blows: Vec<f32>,
    /// Row by row, with the map's width.
    exposures: (Vec<i8>, usize),
}

impl Tables {
    pub fn new(encounter: &Encounter) -> Self {
        let start = Matchups::usual_start(encounter);
        let matchups = Matchups::new(encounter);
        let edges = Edges::new(encounter);
        let escapes = encounter.sides().any(|side| encounter.side(side).goal == Goal::Escape);
        let usual = |dealt: fn(&Matchups, _, _) -> f32| {
            let of_unit = |unit| {
                let foes = encounter.foes(unit);
                foes.iter().map(|foe| dealt(&matchups, unit, foe)).sum::<f32>() / foes.len().max(1) as f32
            };
            encounter.units().map(of_unit).collect()
        };
        let flies = |&unit: &_| encounter.creature(start.mount(unit).unwrap_or(unit)).fly.is_some();
        let (map, ground) = (encounter.map(), Ground::new(encounter, &edges));
        let exposure =
            |at| ground.open_sides(at) as i8 - 2 * map.terrain(at).height() as i8 + 4 * i8::from(edges.contains(at));
        Self {
            exposures: (map.squares().map(exposure).collect(), map.width().into()),
            around: Neighbourhood::new(&start, &matchups),
            shapes: Shapes::new(encounter),
            ground,
            exits: escapes.then(|| Distances::to_exits(encounter.map())),
            flyers: encounter.units().filter(flies).collect(),
            hopes: Hopes::new(encounter, &matchups),
            timidity: encounter.units().map(|unit| start.breaking_chance(unit)).collect(),
            shots: usual(Matchups::ranged),
            blows: usual(Matchups::melee),
            edges,
            matchups,
        }
    }

    /// How poor a square is to be attacked on: 8 for open floor, less for walls and height, and more for an edge.
    #[inline(always)]
    pub fn exposure(&self, at: Square) -> i32 {
        let (exposures, width) = &self.exposures;
        exposures[usize::from(at.row) * width + usize::from(at.column)].into()
    }
}
