//! What it costs to stand on a square, and to get there.

use arrayvec::ArrayVec;
use beleaguer_state::setup::limits;
use beleaguer_state::{Consequence, Crossing, Gait, Square, UnitId, UnitSet};

use super::prices::View;
use super::squares::Footing;

/// What the deciding unit has to lose, and to whom.
#[derive(Default)]
pub(super) struct Peril {
    /// The able foes that are free to go where they like.
    free_foes: UnitSet,
    /// The share of their blows that will fall on it, and not on an ally.
    share: f32,
    /// Each of those, with how far it can strike after a move, and what it would deal.
    comers: ArrayVec<(UnitId, u16, f32), { limits::UNITS }>,
    price: f32,
    worth: f32,
}

impl Peril {
    #[inline]
    pub fn is_known(&self) -> bool {
        self.share > 0.0
    }
}

impl View<'_, '_> {
    pub fn weigh_peril(&self, free_foes: UnitSet, peril: &mut Peril) {
        let (state, unit) = (self.state, self.unit);
        peril.free_foes = free_foes;
        peril.share = self.friends.sqrt().recip();
        peril.price = self.price(unit);
        peril.worth = self.worth(unit);
        for foe in free_foes {
            let dealt = self.matchups.melee(foe, unit) * (0.15 + 0.85 * self.soon(foe));
            peril.comers.push((foe, state.speed(foe) + u16::from(state.reach(foe)), dealt));
        }
    }

    /// 1 if a foe is sure to act before the deciding unit does again. One that has had its turn may yet lose the next
    /// initiative.
    #[inline]
    fn soon(&self, foe: UnitId) -> f32 {
        f32::from(!self.encounter.is_phased() || self.state.is_to_come(self.encounter.side_of(foe)))
    }

    /// What the foes' next blows would cost the deciding unit here.
    pub fn danger(&self, at: Square) -> f32 {
        let free = (self.foes & self.state.able()).filter(|foe| self.state.engagers(foe).is_empty());
        let mut peril = Peril::default();
        self.weigh_peril(free, &mut peril);
        self.danger_from(&peril, self.state.engagers_at(self.unit, at), at)
    }

    pub fn danger_from(&self, peril: &Peril, engagers: UnitSet, at: Square) -> f32 {
        let (state, unit, matchups) = (self.state, self.unit, self.matchups);
        let me = state.footprint(unit).moved_to(at);
        let held: f32 = engagers
            .iter()
            .map(|foe| {
                matchups.melee(foe, unit)
                    * (0.5 + 0.5 * self.soon(foe))
                    * if peril.free_foes.contains(foe) { 1.0 } else { 0.4 }
            })
            .sum();
        let (mut coming, mut comers) = (0.0, 0.0);
        for &(foe, range, dealt) in &peril.comers {
            let is_near = (u16::from(me.distance(state.footprint(foe))) <= range) & !engagers.contains(foe);
            let comes = f32::from(is_near && self.tables.territories.lets_strike(foe, me));
            (coming, comers) = (coming + dealt * comes, comers + comes);
        }
        if comers > 1.0 {
            // Only so many fit around it, and in a doorway few; the rest go for its allies.
            let open = self.tables.ground.open_sides(at);
            let room = (0.7 * f32::from(open) * f32::from(me.size) - engagers.len() as f32).max(0.5);
            coming *= (room / comers).min(1.0);
        }
        let mut dealt = held + coming * peril.share;
        if engagers.has_several() && state.is_flanked_at(unit, at) {
            dealt *= 1.25;
        }
        let edge = if self.tables.edges.contains(at) && dealt > 0.0 { 0.2 * peril.worth } else { 0.0 };
        (dealt * peril.price).min(peril.worth) + edge
    }

    /// What the way there costs: parting blows, and abilities that meet a step.
    pub fn toll(&self, footing: &Footing, gait: Gait, at: Square, engagers: UnitSet) -> f32 {
        let (state, unit) = (self.state, self.unit);
        if at == footing.start || gait == Gait::Withdraw || (footing.engagers | engagers).is_empty() {
            return 0.0;
        }
        let blows = |foe| self.matchups.melee(foe, unit);
        let left = footing.engagers - engagers;
        // A parting blow is the foe's own attack made early, but it is sure to fall on this unit.
        let parting: f32 =
            left.iter().filter(|&foe| gait != Gait::Retreat && state.threatens_parting_blow(foe)).map(blows).sum();
        let charge = u16::from(footing.start.distance(at)) >= self.encounter.charge_squares();
        let entering = if charge { Crossing::Charge } else { Crossing::In };
        let met_coming: f32 =
            (engagers - footing.engagers).iter().map(|foe| self.met_by(foe, entering) * blows(foe)).sum();
        let met_going: f32 = left.iter().map(|foe| self.met_by(foe, Crossing::Out) * blows(foe)).sum();
        let exposed: f32 = if gait == Gait::Misstep {
            0.4 * (footing.engagers | engagers).iter().map(blows).sum::<f32>()
        } else {
            0.0
        };
        (1.2 * parting + met_coming + met_going + exposed) * self.price(unit)
    }

    /// The rounds of a foe's blows that its abilities would meet a step of the deciding unit's with.
    fn met_by(&self, foe: UnitId, step: Crossing) -> f32 {
        let mut rounds = 0.0;
        if self.state.meets_step(foe, step) {
            self.state.foresee_step(foe, None, self.unit, step, &mut |unit, consequence, chance| match consequence {
                Consequence::Attack(..) => rounds += chance * if step == Crossing::Charge { 2.5 } else { 1.2 },
                Consequence::Harm { .. } | Consequence::Slain if unit == self.unit => rounds += chance,
                _ => {}
            });
        }
        rounds
    }
}
