//! All that the agents work out about an encounter before it is fought.

use beleaguer_eval::tables::{Ground, Hopes, Neighbourhood, Territories};
use beleaguer_eval::{Distances, Edges, Matchups};
use beleaguer_state::Encounter;
use beleaguer_state::setup::Goal;

use crate::blow_table::BlowTable;
use crate::gambles::Gambles;
use crate::reflex::Repertoires;
use crate::spares::IdleSpares;
use beleaguer_eval::tables::Shapes;

#[derive(Clone, Debug)]
pub(crate) struct Tables {
    pub matchups: Matchups,
    pub blows: BlowTable,
    pub exits: Option<Distances>,
    pub edges: Edges,
    pub territories: Territories,
    pub shapes: Shapes,
    pub gambles: Gambles,
    pub spares: IdleSpares,
    pub ground: Ground,
    pub hopes: Hopes,
    pub around: Neighbourhood,
    pub repertoires: Repertoires,
}

impl Tables {
    pub fn new(encounter: &Encounter) -> Self {
        let escapes = encounter.sides().any(|side| encounter.side(side).goal == Goal::Escape);
        let edges = Edges::new(encounter);
        let start = Matchups::usual_start(encounter);
        let matchups = Matchups::new(encounter);
        let hopes = Hopes::new(encounter, &matchups);
        let blows = BlowTable::new(&start, &matchups);
        let shapes = Shapes::new(encounter);
        Self {
            exits: (escapes || !hopes.leavers.is_empty()).then(|| Distances::to_exits(encounter.map())),
            ground: Ground::new(encounter, &edges),
            territories: Territories::new(encounter),
            gambles: Gambles::new(&start),
            spares: IdleSpares::new(&start),
            around: Neighbourhood::new(&start, &matchups),
            repertoires: Repertoires::new(&start, &shapes, &blows),
            matchups,
            blows,
            edges,
            shapes,
            hopes,
        }
    }
}
