//! The movement phase or a faction's turn: to stay and strike, to charge the dearest foe, or to close.

use beleaguer_eval::tables::nearest_few;
use beleaguer_state::setup::Goal;
use beleaguer_state::{
    Action, Decision, Gait, Maneuver, ManeuverSet, Paths, Plan, Prompt, Square, State, UnitId, UnitSet,
};

use super::Glance;

/// A foe that is a step away must be this many times as dear as those in reach, for the step to be worth a thought.
const DEARER: f32 = 1.1;

impl Glance<'_, '_> {
    pub(super) fn take_turn(&self, paths: &mut Paths) -> Option<Action> {
        let (state, unit) = (self.state, self.unit);
        if self.offered.contains(Maneuver::Stand) && !self.offered.contains(Maneuver::Cast) {
            return Some(Action::Stand);
        }
        let has_other_plans = state.plan(unit).is_some_and(|plan| !matches!(plan, Plan::Ability(_) | Plan::Parry(_)));
        let is_an_ally_down = || {
            !((state.encounter().members(state.encounter().side_of(unit)) & state.present()) - state.all_standing())
                .is_empty()
        };
        let may_heal =
            self.prompt == Prompt::Turn && self.repertoire.has_magic && state.is_fresh(unit) && is_an_ally_down();
        if has_other_plans
            || may_heal
            || self.has_magic_to_come()
            || !self.offers_only(self.repertoire.in_a_turn | self.trifles())
        {
            return None;
        }
        if state.is_passing() {
            return self.ride_on();
        }
        if self.hangs_back() {
            return self.hang_back();
        }
        let in_reach = state.foes_in_reach(unit) & self.foes;
        let mark =
            if self.repertoire.shoots { in_reach.first().or_else(|| state.nearest(unit, self.foes)) } else { None };
        match (mark.filter(|&foe| self.is_an_archer(foe)), in_reach.is_empty()) {
            (Some(_), true) => self.shoot(),
            (Some(foe), false) if self.is_careful && self.may_step_back(foe) => None,
            (_, false) => self.fight(in_reach),
            (None, true) if self.is_needed_as_a_guard() => None,
            (None, true) => self.close(mark, paths),
        }
    }

    /// Whether a shot now would cost it the chance to turn undead or use an item.
    #[inline(always)]
    fn has_magic_to_come(&self) -> bool {
        let (state, unit) = (self.state, self.unit);
        let may_turn = || state.may_turn_undead(unit) && !state.turnable(unit, 12).is_empty();
        let has_items = || state.encounter().maneuvers(unit).contains(Maneuver::UseItem) && self.reserve(unit) > 0.0;
        self.repertoire.shoots && self.prompt == Prompt::Move && state.is_fresh(unit) && (may_turn() || has_items())
    }

    /// With foes in reach.
    #[inline(always)]
    fn fight(&self, in_reach: UnitSet) -> Option<Action> {
        let (state, unit) = (self.state, self.unit);
        if self.gait_of_attack()? == Gait::Pass {
            return self.best_square(Gait::Pass, self.dearest(in_reach).1?.into())?;
        }
        if self.offered.contains(Maneuver::Move) && self.has_all_its_blows() {
            let targets = self.worth_a_step(in_reach);
            if !targets.is_empty()
                && let Some(step) = self.best_square(Gait::Walk, targets)?
            {
                return Some(step);
            }
        }
        if self.prompt == Prompt::Move || state.attacks_made(unit) > 0 && !self.offered.contains(Maneuver::Attack) {
            return self.end_turn();
        }
        let (blow, gain) = self.best_blow()?;
        let foe = blow.target()?;
        let guarded = || 0.45 * self.taken_from(state.engagers(unit)) * self.own_price();
        let may_guard = self.offered.intersects(self.repertoire.guards) && guarded() > gain;
        let may_shoot = self.has_a_shot() && self.matchups.ranged(unit, foe) > 1.1 * self.matchups.melee(unit, foe);
        (!may_guard && !may_shoot).then_some(blow)
    }

    /// The foes beside which there may be a better square: for a flank, for the ground, or as they are dearer.
    #[inline(always)]
    fn worth_a_step(&self, in_reach: UnitSet) -> UnitSet {
        let (state, unit) = (self.state, self.unit);
        let me = state.footprint(unit);
        let mut targets = UnitSet::NONE;
        if state.encounter().setup().options.flanking {
            for (foe, flanks) in in_reach.iter().map(|foe| (foe, state.flanks_of(unit, foe))) {
                if flanks.are_held_from(me) {
                    return UnitSet::NONE;
                }
                targets |= Some(foe).filter(|_| !flanks.is_empty());
            }
        }
        if !self.is_careful {
            return targets;
        }
        if self.tables.ground.is_uneven(me.at) {
            targets |= self.dearest(in_reach).1;
        }
        let others = state.those_within(me, u16::from(state.reach(unit)) + 2, self.foes - in_reach);
        if !others.is_empty() {
            let (gain, other) = self.dearest(others);
            targets |= other.filter(|_| gain > DEARER * self.dearest(in_reach).0);
        }
        targets
    }

    /// With no foe in reach. The mark is the nearest foe, if it has missiles.
    #[inline(always)]
    fn close(&self, mark: Option<UnitId>, paths: &mut Paths) -> Option<Action> {
        let (state, unit) = (self.state, self.unit);
        let mark = mark.filter(|_| state.is_fresh(unit) && state.missiles(unit).next().is_some());
        if mark.is_some_and(|foe| self.matchups.ranged(unit, foe) > 0.8 * self.matchups.melee(unit, foe)) {
            return None;
        }
        let strikeable = self.foes & self.tables.around.strikeable[unit.index()];
        let near = strikeable & self.within_a_move();
        if !near.is_empty()
            && self.offered.contains(Maneuver::Move)
            && self.has_all_its_blows()
            && let Some(rush) = self.rush(near, strikeable, paths)?
        {
            return Some(rush);
        }
        // In a phased round a run may not end beside a foe.
        let gait =
            if self.offered.contains(Maneuver::Run) && !state.encounter().is_phased() { Gait::Run } else { Gait::Walk };
        if gait == Gait::Walk && !self.offered.contains(Maneuver::Move) {
            return self.end_turn();
        }
        if mark.is_some() || !state.engagers(unit).is_empty() {
            return None;
        }
        let to = state.approach(gait, strikeable, paths)?;
        Some(self.go(gait, self.short_of_a_charge(gait, to)?))
    }

    /// A move to strike the dearest of these foes, or else the nearest of all that it can get to.
    #[inline(always)]
    fn rush(&self, near: UnitSet, all: UnitSet, paths: &mut Paths) -> Option<Option<Action>> {
        let target = self.dearest(nearest_few(self.state, self.unit, near)).1?;
        let reaches = |&to: &Square| !(self.state.foes_in_reach_from(self.unit, to) & all).is_empty();
        let any = || self.state.approach(Gait::Walk, all, paths).filter(reaches).map(|to| self.go(Gait::Walk, to));
        Some(self.best_square(self.gait_of_attack()?, target.into())?.or_else(any))
    }

    /// The foes that are near enough to strike after a move, as the crow flies.
    #[inline(always)]
    pub(super) fn within_a_move(&self) -> UnitSet {
        let (state, unit) = (self.state, self.unit);
        state.those_within(state.footprint(unit), state.movement_left() + u16::from(state.reach(unit)), self.foes)
    }

    #[inline(always)]
    pub(super) fn has_all_its_blows(&self) -> bool {
        self.state.attacks_made(self.unit) == 0 && self.state.may_strike(self.unit)
    }

    #[inline(always)]
    pub(super) fn has_a_shot(&self) -> bool {
        self.offered.intersects(ManeuverSet::of(&[Maneuver::Fire, Maneuver::Throw]))
    }

    #[inline(always)]
    pub(super) fn end_turn(&self) -> Option<Action> {
        (!self.has_a_shot()).then_some(Action::Done)
    }

    #[inline(always)]
    pub(super) fn go(&self, gait: Gait, to: Square) -> Action {
        if to == self.state.footprint(self.unit).at { Action::Done } else { Action::Move { gait, to } }
    }
}

/// A unit whose side plays to escape runs while nothing holds it.
#[inline(always)]
pub(crate) fn run_for_the_exit(state: &State, decision: Decision, paths: &mut Paths) -> Option<Action> {
    let may_run =
        decision.offered.contains(Maneuver::Run) && state.encounter().side(decision.side).goal == Goal::Escape;
    if !may_run || !state.engagers(decision.unit).is_empty() {
        return None;
    }
    let at = state.footprint(decision.unit).at;
    let to = state.approach_exit(Gait::Run, paths).filter(|&to| at.distance(to) > 1)?;
    Some(Action::Move { gait: Gait::Run, to })
}
