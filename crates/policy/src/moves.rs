//! A square for each of the usual purposes of a move.

use arrayvec::ArrayVec;
use beleaguer_state::setup::Goal;
use beleaguer_state::{Action, Footprint, Gait, Square};

use crate::options::{Lister, MOST_TARGETS};
use crate::scene::{Foe, MOST_FOES};

/// The foes that a square is kept away from.
const NEAREST: usize = 4;

/// The square with the lowest cost so far, in one number so that finding it takes no branch.
#[derive(Clone, Copy)]
struct Pick(i32);

impl Pick {
    const NONE: Self = Self(i32::MAX);

    #[inline(always)]
    fn offer(&mut self, cost: i32, at: Square) {
        self.0 = self.0.min(cost << 16 | i32::from(at.row) << 8 | i32::from(at.column));
    }

    fn square(self) -> Option<Square> {
        (self.0 != i32::MAX).then(|| Square::new(self.0 as u8, (self.0 >> 8) as u8))
    }
}

impl Lister<'_, '_, '_> {
    #[inline(never)]
    pub fn moves(&mut self, gait: Gait) {
        if self.foes.is_empty() {
            return;
        }
        self.scene.state.destinations(gait, self.destinations);
        if matches!(gait, Gait::Walk | Gait::Pass | Gait::Misstep) {
            self.attacks(gait);
        }
        if gait != Gait::Pass {
            self.places(gait);
        }
    }

    fn add(&mut self, gait: Gait, picks: &[Pick]) {
        for to in picks.iter().filter_map(|pick| pick.square()) {
            self.options.add(Action::Move { gait, to });
        }
    }

    /// Squares from which to strike the foes that are most worth it.
    fn attacks(&mut self, gait: Gait) {
        let (scene, state) = (self.scene, self.scene.state);
        let range = state.movement_left() + u16::from(state.reach(scene.unit));
        let in_range = state.those_within(scene.me, range, scene.foes);
        let mut prey: ArrayVec<_, MOST_FOES> = self.foes.iter().filter(|foe| in_range.contains(foe.unit)).collect();
        let mut wanted = if gait == Gait::Walk { MOST_TARGETS } else { 1 };
        while wanted > 0 && !prey.is_empty() {
            let appeal = |at: usize| prey[at].struck * (1.0 + 0.1 * prey[at].beset);
            let dearest = (1..prey.len()).fold(0, |best, at| if appeal(at) > appeal(best) { at } else { best });
            let picks = self.beside(prey.swap_remove(dearest));
            wanted -= usize::from(picks[0].square().is_some());
            self.add(gait, &picks);
        }
    }

    /// The safest square beside a foe, and the safest of those that give the blow most.
    fn beside(&self, foe: &Foe) -> [Pick; 2] {
        let (scene, state, tables) = (self.scene, self.scene.state, self.scene.tables);
        let (me, reach) = (scene.me, state.reach(scene.unit));
        let flanks = state.flanks_of(scene.unit, foe.unit);
        let run_up = Some(state.encounter().charge_squares()).filter(|_| state.encounter().heeds_charges(scene.unit));
        let back = me.size - 1 + reach;
        let corner = Square::new(foe.at.at.column.saturating_sub(back), foe.at.at.row.saturating_sub(back));
        let around = Footprint { at: corner, size: foe.at.size + back + reach };
        let [mut safest, mut keenest] = [Pick::NONE; 2];
        for at in around.squares().filter(|&at| self.destinations.contains(at)) {
            let (there, distance) = (me.moved_to(at), me.at.distance(at));
            let beside = state.within(there, 1);
            let open = i32::from(tables.ground.open_sides(at)) - (beside & scene.allies).len() as i32;
            let engagers = (beside & scene.foes).len() as i32;
            let cost = 64 * engagers + 48 * i32::from(tables.edges.contains(at)) + 6 * open + i32::from(distance);
            let edges = i32::from(flanks.are_held_from(there))
                + i32::from(state.has_high_ground(scene.unit, at, foe.unit))
                + i32::from(run_up.is_some_and(|squares| u16::from(distance) >= squares));
            safest.offer(cost, at);
            keenest.offer(cost - 256 * edges, at);
        }
        [safest, keenest]
    }

    /// Squares to wait on, at several distances from the foes.
    fn places(&mut self, gait: Gait) {
        let (scene, walks) = (self.scene, self.walks);
        let mut near: ArrayVec<&Foe, MOST_FOES> = self.foes.iter().collect();
        if near.len() > NEAREST {
            near.sort_unstable_by_key(|foe| (i16::from(foe.steps) - i16::from(foe.range), foe.unit.index()));
        }
        let near: [&Foe; NEAREST] = std::array::from_fn(|at| near[at % near.len()]);
        let picks = match near.map(|foe| foe.walk) {
            [Some(a), Some(b), Some(c), Some(d)] => self.pick(near, |at| [a, b, c, d].map(|walk| walks.to(walk, at))),
            _ => self.pick(near, |at| near.map(|foe| foe.square().distance(at))),
        };
        let [closest, short, farthest, poised, covered] = picks;
        match gait {
            Gait::Walk => self.add(gait, &picks),
            Gait::Run => self.add(gait, &[closest, short, farthest]),
            Gait::Misstep => self.add(gait, &[farthest]),
            _ => self.add(gait, &[short, farthest, poised, covered]),
        }
        let escapes = scene.state.encounter().side(scene.decision.side).goal == Goal::Escape;
        if let Some(exits) = scene.tables.exits.as_ref().filter(|_| escapes) {
            let mut homeward = Pick::NONE;
            self.destinations.iter().for_each(|at| homeward.offer(exits.from(scene.me.moved_to(at)).into(), at));
            self.add(gait, &[homeward]);
        }
    }

    /// Just out of melee; just out of the foes' range; far off; at its own range; and on the best ground.
    #[inline(always)]
    fn pick(&self, near: [&Foe; NEAREST], steps_to: impl Fn(Square) -> [u8; NEAREST]) -> [Pick; 5] {
        let (scene, state) = (self.scene, self.scene.state);
        let charge = i32::from(state.speed(scene.unit)) + i32::from(state.reach(scene.unit));
        let own_range = if scene.shoots { charge.max(scene.shot_range.into()) } else { charge };
        let ranges = near.map(|foe| i32::from(foe.range));
        let [mut closest, mut short, mut farthest, mut poised, mut covered] = [Pick::NONE; 5];
        self.destinations.iter().for_each(|at| {
            let steps = steps_to(at).map(i32::from);
            let gap = steps.into_iter().fold(i32::MAX, i32::min);
            let margin = (0..NEAREST).map(|foe| steps[foe] - ranges[foe]).fold(i32::MAX, i32::min);
            let (ground, distance) = (scene.tables.exposure(at), i32::from(scene.me.at.distance(at)));
            let in_melee = i32::from(gap < 2);
            closest.offer(32 * gap + 96 * in_melee + ground + distance, at);
            short.offer(32 * margin.abs() + 4096 * i32::from(margin <= 0) + ground + distance, at);
            farthest.offer(distance - 32 * gap - ground, at);
            poised.offer(32 * (gap - own_range).abs() + ground + distance, at);
            covered.offer(16 * ground + 4 * gap + 4096 * in_melee + distance, at);
        });
        let is_covered = covered.square().is_some_and(|at| scene.tables.exposure(at) < 8);
        [closest, short, farthest, poised, if is_covered { covered } else { Pick::NONE }]
    }
}
