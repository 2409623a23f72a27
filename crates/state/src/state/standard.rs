//! Positions that differ only in ways that cannot matter.

use arrayvec::ArrayVec;

use super::{Flags, Frame};
use crate::board::Symmetry;
use crate::setup::{Area, Condition};
use crate::{Encounter, Footprint, Maneuver, ManeuverSet, Phase, Plan, Prompt, Square, State, UnitId, UnitSet};

/// Turns a position into the standard one of all that are worth the same with as many rounds left, for a solver.
///
/// It sets the round back to the first, forgets what no rule will read again, and turns or mirrors the board.
#[derive(Clone, Debug)]
pub struct Standardiser {
    symmetries: ArrayVec<Symmetry, 7>,
    /// The units whose hit points when unhurt make no difference.
    unhealed: UnitSet,
    has_plain_rounds: bool,
}

impl Standardiser {
    /// Finds what can be forgotten in an encounter.
    pub fn new(encounter: &Encounter) -> Self {
        let reads_max_hp = encounter.profiles.iter().any(|profile| profile.abilities.reads.max_hp_of_others);
        let unhealed = |&unit: &UnitId| {
            let is_alone = !encounter.members(encounter.side_of(unit)).has_several();
            let checks_at_half = is_alone && encounter.casts.morale.contains(unit);
            !reads_max_hp && encounter.is_phased() && !checks_at_half && !encounter.profile(unit).abilities.reads.max_hp
        };
        Self {
            symmetries: Symmetry::of(encounter.map()).filter(|_| is_even_handed(encounter)).collect(),
            unhealed: encounter.units().filter(unhealed).collect(),
            has_plain_rounds: has_plain_rounds(encounter),
        }
    }

    /// Changes a position of that encounter. Its round no longer says how many are left.
    pub fn apply(&self, state: &mut State) {
        if state.phase() == Phase::Start || state.outcome().is_some() {
            return;
        }
        state.core.clock.rewind();
        let time = state.core.clock.time(state.encounter);
        for frame in &mut state.stack {
            if let Frame::Roll(roll, _) = frame {
                *roll = roll.at_time(time);
            }
        }
        for unit in self.unhealed {
            state.unit_mut(unit).max_hp = 0;
        }
        for unit in state.encounter.units().collect::<UnitSet>() - state.present() {
            state.unit_mut(unit).hp = 0;
        }
        if self.has_plain_rounds {
            state.forget_the_spent();
        }
        if let Some(symmetry) = self.best_symmetry(state) {
            state.reorient(symmetry);
        }
    }

    /// The one that puts the first few units on the lowest squares, unless they are on those already.
    #[inline]
    fn best_symmetry(&self, state: &State) -> Option<Symmetry> {
        if self.symmetries.is_empty() {
            return None;
        }
        let first: ArrayVec<_, 4> = state.present().iter().take(4).map(|unit| state.footprint(unit)).collect();
        let rank = |rank: u64, at: Square| rank << 16 | u64::from(at.row) << 8 | u64::from(at.column);
        let ranked = self.symmetries.iter().map(|&by| (first.iter().map(|&it| by.apply(it).at).fold(0, rank), by));
        let (lowest, symmetry) = ranked.min_by_key(|&(rank, _)| rank)?;
        (lowest < first.iter().map(|it| it.at).fold(0, rank)).then_some(symmetry)
    }
}

/// Whether the round is phased, and a unit can do nothing out of its turn but parry, dodge or strike a follower.
fn has_plain_rounds(encounter: &Encounter) -> bool {
    let forces_steps = encounter.in_use.intersects(ManeuverSet::of(&[Maneuver::Advance, Maneuver::Slip]));
    let is_intricate = encounter.profiles.iter().any(|profile| profile.abilities.reads.the_round);
    let has_newcomers = !(encounter.casts.summoned | encounter.casts.reinforcements).is_empty();
    !has_newcomers && !encounter.paths_matter && encounter.casts.mounts.is_empty() && !forces_steps && !is_intricate
}

/// Whether no rule in play ever prefers one direction. Some do, to choose among equal paths or to place an area.
fn is_even_handed(encounter: &Encounter) -> bool {
    has_plain_rounds(encounter)
        && !encounter.in_use.contains(Maneuver::KickTable)
        && encounter.effects.iter().all(|working| working.effect.area == Area::One)
        && encounter.effects_in_play().all(|lasting| lasting.condition != Some(Condition::Fleeing))
}

impl State<'_> {
    /// Between two deeds of a plain round, forgets how those that have had their turn spent it.
    fn forget_the_spent(&mut self) {
        let ([Frame::Ask(acting, prompt @ (Prompt::Move | Prompt::Melee))], false) =
            (&self.stack[..], self.core.stumble)
        else {
            return;
        };
        let (encounter, in_turn) = (self.encounter, self.core.waiting | *acting);
        let active = encounter.sides[self.active_side().index()];
        let to_come = self.present().filter(|unit| self.is_to_come(encounter.side_of(unit)));
        let (to_move, to_strike) = match prompt {
            Prompt::Move => (to_come | in_turn, to_come | active),
            _ => (to_come, to_come | in_turn),
        };
        let withdrawn = self.present().filter(|unit| self.unit(unit).is(Flags::WITHDREW));
        // Even with no blow left: forgetting that it had spent its blows would give them back.
        let strikes_late = |unit| (0..encounter.profile(unit).arms.len()).any(|arm| self.is_late(unit, arm as u8));
        let late = encounter.casts.late.filter(strikes_late);
        let to_strike = (to_strike | withdrawn | late) & self.present();
        for unit in self.present() {
            let is_safe = (encounter.foes(unit) & to_strike).is_empty();
            let it = self.unit_mut(unit);
            if !to_move.contains(unit) || !it.is_fresh() {
                it.flags -= Flags::WAS_ENGAGED;
            }
            // Only being busy tells a spell that was cast from one that can still be lost.
            if !to_strike.contains(unit) && !matches!(it.plan, Some(Plan::Cast(_))) {
                let guards =
                    |plan: &Plan| !matches!(plan, Plan::Beleaguer | Plan::Withdraw | Plan::Retreat | Plan::Parry(0));
                (it.plan, it.spent, it.blows, it.first_hit) = (it.plan.filter(guards), 0, 0, 0);
                it.flags -= Flags::BUSY | Flags::RAN | Flags::SHOT | Flags::STREAK_BROKEN;
                if is_safe {
                    it.lapse();
                }
            }
        }
    }

    fn reorient(&mut self, symmetry: Symmetry) {
        self.occupancy.fill(0);
        for unit in self.present() {
            self.place(unit, symmetry.apply(self.footprint(unit)));
            self.toggle_occupancy(unit);
        }
        if let Some(mover) = self.acting_unit().filter(|_| self.phase() == Phase::Move) {
            let origin = Footprint { at: self.core.activation.origin, size: self.encounter.creature(mover).squares };
            self.core.activation.origin = symmetry.apply(origin).at;
        }
        // Some offers name a square or a direction.
        self.settle(&mut crate::Log::none());
    }
}
