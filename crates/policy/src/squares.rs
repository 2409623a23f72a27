//! What it means for the deciding unit to stand on a square.

use beleaguer_eval::tables::Walks;
use beleaguer_state::setup::Goal;
use beleaguer_state::{Crossing, Plan, Square, Terrain};

use crate::inputs::{facts, lead, soften};
use crate::scene::{Foe, Scene};

facts! {
    /// A threat is what a foe's round would cost the unit. One that is shared is divided among those that it could fall on.
    SquareFact {
        // The best foe in reach.
        HasTarget, Blows, BlowsNow, TargetBeset, TargetIsDue, TargetIsFrail, TargetGuards, TargetCasts, TargetMeets,
        TargetShoots, TargetMenace, TargetAtEdge, Flank, HighGround, Targets,
        // The best that it could shoot.
        Shot, ShotNow, ShotDistance,
        // The best that it could get at in a move, and in two.
        BlowsNext, ChargeNext, BlowsLater,
        // The foes that have it in reach.
        Engaged, Engagers, Threat, SharedThreat, DueThreat, Holders, Flanked, Pinned,
        // The free ones that could come.
        Exposed, ComingThreat, SharedComing, DueComing, SoleComing, ChargingThreat, NearThreat, FarThreat, BusyThreat,
        // Those that could shoot it.
        ShotThreat, SharedShots, DueShots, MagicThreat,
        // All threats together, as a share of the unit.
        Peril, DuePeril,
        // The nearest foe.
        Margin, Gap, OwnMargin, Detour, Speed,
        // Its allies.
        AlliesBeside, AlliesNear, AlliesAround, AheadOfAll, AheadOfMost, AheadOfMoved,
        // The ground.
        Closed, FreeSides, Edge, Height, Rough, ToExit, AtExit, BarsExit,
    }
}

pub(crate) type SquareFacts = [f32; SquareFact::COUNT];

/// How far the deciding unit's allies are from the foe that is nearest to it.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Front {
    foe: usize,
    least: f32,
    mean: f32,
    /// Of those that have had their turn in this phase.
    moved: Option<f32>,
}

impl Scene<'_, '_> {
    #[inline(never)]
    pub fn front(&self, foes: &[Foe], walks: &Walks) -> Front {
        let nearest = (0..foes.len()).min_by_key(|&at| foes[at].steps).unwrap_or(0);
        let (mut least, mut sum, mut moved) = (f32::MAX, 0.0, (0.0, 0.0));
        for ally in self.allies.iter().filter(|_| !foes.is_empty()) {
            let steps = f32::from(foes[nearest].steps_to(walks, self.state.footprint(ally)).min(30));
            let has_moved = f32::from(!self.state.waiting().contains(ally));
            least = least.min(steps);
            sum += steps;
            moved = (moved.0 + has_moved * steps, moved.1 + has_moved);
        }
        let mean = sum / self.allies.len().max(1) as f32;
        Front { foe: nearest, least, mean, moved: (moved.1 > 0.0).then(|| moved.0 / moved.1) }
    }

    #[inline(never)]
    pub fn square(&self, at: Square, foes: &[Foe], front: Front, walks: &Walks) -> SquareFacts {
        use SquareFact::*;
        let (state, tables, unit) = (self.state, self.tables, self.unit);
        let encounter = state.encounter();
        let there = self.me.moved_to(at);
        let (engagers, in_reach) = (state.engagers_at(unit, at), state.foes_in_reach_from(unit, at));
        let (speed, charge) = (state.speed(unit).min(100) as u8, encounter.charge_squares() as u8);
        let own_range = speed + state.reach(unit);
        let mut facts = [0.0f32; SquareFact::COUNT];
        macro_rules! of {
            ($fact:ident) => {
                facts[$fact as usize]
            };
        }
        let (mut target, mut mark): (Option<&Foe>, Option<&Foe>) = (None, None);
        let (mut margin, mut nearest) = (i16::MAX, (u8::MAX, 0, 0));
        for foe in foes {
            let (straight, steps) = (foe.at.distance(there), foe.steps_to(walks, there));
            let own_steps = if tables.flyers.contains(unit) { straight } else { steps };
            let due = f32::from(foe.is_due);
            if steps < nearest.0 {
                nearest = (steps, straight, foe.range);
            }
            if in_reach.contains(foe.unit) {
                of!(Targets) += 0.4;
                target = Some(foe).filter(|_| target.is_none_or(|it| foe.struck > it.struck)).or(target);
            } else if own_steps <= own_range {
                of!(BlowsNext) = of!(BlowsNext).max(foe.struck);
                of!(ChargeNext) = of!(ChargeNext).max(foe.struck * f32::from(own_steps > charge));
            } else if own_steps <= own_range + speed {
                of!(BlowsLater) = of!(BlowsLater).max(foe.struck);
            }
            let is_free = foe.beset == 0.0;
            if engagers.contains(foe.unit) {
                of!(Engagers) += 0.4;
                of!(Threat) += foe.blows;
                of!(SharedThreat) += foe.blows / (1.0 + foe.beset);
                of!(DueThreat) += due * foe.blows / (1.0 + foe.beset);
                of!(Holders) += foe.blows * f32::from(self.holds(foe.unit));
                of!(Pinned) += 2.0 * f32::from(is_free) * (foe.shots - 0.5 * foe.blows).max(0.0);
            } else if steps <= foe.range && is_free {
                let shared = foe.blows / (1.0 + foe.choices);
                of!(Exposed) = 1.0;
                of!(ComingThreat) += 0.5 * foe.blows;
                of!(SharedComing) += shared;
                of!(DueComing) += due * shared;
                of!(SoleComing) += 0.5 * foe.blows * f32::from(foe.choices == 0.0);
                of!(ChargingThreat) += shared * f32::from(steps > charge && encounter.heeds_charges(foe.unit));
            } else if steps <= foe.range {
                of!(BusyThreat) += foe.blows / f32::from(steps.max(1));
            } else if steps <= foe.range + 2 {
                of!(NearThreat) += 0.3 * foe.blows;
            } else if steps <= 2 * foe.range {
                of!(FarThreat) += 0.3 * foe.blows;
            }
            if is_free && foe.range > 0 {
                margin = margin.min(i16::from(steps) - i16::from(foe.range));
            }
            let may_be_shot = straight <= foe.shot_range && is_free && !engagers.contains(foe.unit);
            let may_shoot = straight <= self.shot_range && mark.is_none_or(|it| foe.shot > it.shot);
            let casts = tables.around.casters.contains(foe.unit);
            if (may_be_shot || may_shoot || casts) && encounter.in_sight(at, foe.square()) {
                mark = Some(foe).filter(|_| may_shoot).or(mark);
                let shots = foe.shots * f32::from(may_be_shot);
                of!(ShotThreat) += 0.5 * shots;
                of!(SharedShots) += shots / self.ours.units;
                of!(DueShots) += due * shots / self.ours.units;
                of!(MagicThreat) += if casts { self.reserve(foe.unit) / self.ours.endurance } else { 0.0 };
            }
        }
        if let Some(foe) = target {
            let flanks = encounter.setup().options.flanking && state.would_flank(unit, at, foe.unit);
            of!(HasTarget) = 1.0;
            of!(Blows) = foe.struck;
            of!(BlowsNow) = foe.struck * f32::from(self.strikes);
            of!(TargetBeset) = 0.5 * foe.beset;
            of!(TargetIsDue) = f32::from(foe.is_due);
            of!(TargetIsFrail) = (tables.matchups.melee(unit, foe.unit) / self.hp(foe.unit)).min(1.5);
            of!(TargetGuards) = f32::from(self.guards(foe.unit));
            of!(TargetCasts) = f32::from(matches!(state.plan(foe.unit), Some(Plan::Cast(_))));
            of!(TargetMeets) = f32::from(state.meets_step(foe.unit, Crossing::In));
            of!(TargetShoots) = f32::from(foe.shot_range > 0 && foe.shots > 0.7 * foe.blows);
            of!(TargetMenace) = lead(tables.matchups.offence(foe.unit) * self.theirs.units, self.theirs.offence);
            of!(TargetAtEdge) = f32::from(tables.edges.contains(foe.square()));
            of!(Flank) = 8.0 * foe.per_point * f32::from(flanks);
            of!(HighGround) = 8.0 * foe.per_point * f32::from(state.has_high_ground(unit, at, foe.unit));
        }
        if let Some(foe) = mark {
            of!(Shot) = foe.shot;
            of!(ShotNow) = foe.shot * f32::from(self.shoots && (engagers.is_empty() || !encounter.is_phased()));
            of!(ShotDistance) = f32::from(foe.at.distance(there)) / f32::from(self.shot_range.max(1));
        }
        let per_life = 2.0 / (self.own_price * self.hp(unit));
        of!(Peril) = (of!(SharedThreat) + of!(SharedComing) + of!(SharedShots)) * per_life;
        of!(DuePeril) = (of!(DueThreat) + of!(DueComing) + of!(DueShots)) * per_life;
        of!(Engaged) = f32::from(!engagers.is_empty());
        of!(Flanked) = f32::from(engagers.has_several() && state.is_flanked_at(unit, at));
        let (steps, straight, its_range) = nearest;
        let steps = f32::from(steps.min(40));
        of!(Margin) = if margin == i16::MAX { 0.0 } else { f32::from(margin.clamp(-8, 12)) * 0.15 };
        of!(Gap) = steps * 0.15;
        of!(OwnMargin) = ((steps - f32::from(own_range)) * 0.5).clamp(-1.0, 1.0);
        of!(Detour) = ((steps - f32::from(straight)) * 0.2).clamp(0.0, 2.0);
        of!(Speed) = 2.0 * lead(own_range.into(), its_range.into());

        let beside = state.those_within(there, 1, self.allies).len() as f32;
        if let Some(foe) = foes.get(front.foe).filter(|_| !self.allies.is_empty()) {
            let steps = f32::from(foe.steps_to(walks, there).min(30));
            of!(AlliesBeside) = 0.5 * beside;
            of!(AlliesNear) = state.those_within(there, 2, self.allies).len() as f32 / self.allies.len() as f32;
            of!(AlliesAround) = state.those_within(there, 5, self.allies).len() as f32 / self.allies.len() as f32;
            of!(AheadOfAll) = ((front.least - steps) * 0.5).clamp(-1.0, 1.0);
            of!(AheadOfMost) = (front.mean - steps) * 0.25;
            of!(AheadOfMoved) = front.moved.map_or(0.0, |moved| (moved - steps) * 0.25);
        }

        let open = f32::from(tables.ground.open_sides(at));
        let terrain = encounter.map().terrain(at);
        of!(Closed) = (8.0 - open) * 0.25;
        of!(FreeSides) = (open - beside - engagers.len() as f32) * 0.2 * of!(Exposed);
        of!(Edge) = f32::from(tables.edges.contains(at));
        of!(Height) = f32::from(terrain.height().min(3)) * 0.5;
        of!(Rough) = f32::from(matches!(terrain, Terrain::Rough | Terrain::Water));
        if let Some(exits) = &tables.exits {
            let to_exit = f32::from(exits.from(there).min(60));
            if encounter.side(self.decision.side).goal == Goal::Escape {
                of!(ToExit) = to_exit / f32::from(speed.max(2));
                of!(AtExit) = f32::from(to_exit == 0.0);
            } else if let Some(foe) = foes.iter().map(|foe| exits.from(foe.at)).min() {
                of!(BarsExit) = (f32::from(foe.min(60)) - to_exit) * 0.25;
            }
        }
        facts.map(soften)
    }
}
