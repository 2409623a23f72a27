//! The inputs that are the same for all of a decision's options.

use beleaguer_state::setup::{Condition, Goal};
use beleaguer_state::{Action, Gait, Maneuver, Plan, Prompt, UnitSet};

use crate::inputs::{CONTEXT, Inputs, facts, lead, soften};
use crate::scene::Scene;

facts! {
    /// A lead is from -1 to 1, and is the unit's or its side's.
    ContextFact {
        Always,
        // The rules.
        Phased, MovesInMelee, Flanking, Morale,
        // The prompt.
        InMagic, InMelee, InAnswer,
        // The clock.
        Early, Late, FoesToCome, FoesDue, AlliesWaiting,
        // The goals.
        Escapes, FoesEscape, Survives, FoesSurvive, TimeIsShort, ValuesLife,
        // The sides.
        Strength, Endurance, Numbers, Alone, LoneFoe, Length, Shots, OurShots, TheirShots, Magic, TheirMagic,
        AlliesInMelee, FoesInMelee, MoraleChecks, FoesMoraleChecks,
        // The unit beside its side and its foes.
        Health, Frailty, Sturdiness, Offence, ShareOfStake, Archery, Reserve, Large, LongReach, Mounted, Charger, Flies,
        Impaired, Prone, Disarmed,
        // Its round so far.
        Strikes, Shoots, Fresh, HasAttacked, MovementLeft, Passing, Stance, PlansGroup, PlansGuard, PlansToLeave,
        PlansSpell, PlansAbility,
        // What it may do.
        MayGroup, MayPush, MayPass, MayMove, Offers,
        // What `greedy` would do.
        HabitPasses, HabitWalks, HabitRuns, HabitStrikes, HabitShoots, HabitUses, HabitPlans,
    }
}

impl Scene<'_, '_> {
    #[inline(never)]
    pub fn context(&self, habit: Action, inputs: &mut Inputs) {
        use ContextFact::*;
        let (state, tables, unit, side) = (self.state, self.tables, self.unit, self.decision.side);
        let (encounter, matchups) = (state.encounter(), &tables.matchups);
        let (ours, theirs) = (self.ours, self.theirs);
        let mut put = |fact: ContextFact, value: f32| inputs.put(CONTEXT + fact as usize, value);
        let flag = f32::from;
        put(Always, 1.0);

        let options = encounter.setup().options;
        put(Phased, flag(encounter.is_phased()));
        put(MovesInMelee, flag(encounter.allows_moves_in_melee()));
        put(Flanking, flag(options.flanking));
        put(Morale, flag(options.morale));
        match self.decision.prompt {
            Prompt::Declare | Prompt::Move | Prompt::Turn => {}
            Prompt::Magic | Prompt::Volley { .. } => put(InMagic, 1.0),
            Prompt::Melee => put(InMelee, 1.0),
            _ => put(InAnswer, 1.0),
        }

        let round = f32::from(state.round().max(1));
        let rounds_left = f32::from(encounter.setup().max_rounds.saturating_sub(state.round())) + 1.0;
        let length = (ours.endurance / theirs.offence).min(theirs.endurance / ours.offence);
        let foe_side = self.foes.first().map_or(side, |foe| encounter.side_of(foe));
        let is_first = state.order().is_some_and(|order| order[0] == side);
        let friends = self.allies.len().max(1) as f32;
        put(Early, 1.0 / round);
        put(Late, (round * 0.1).min(2.0) - 0.1);
        put(FoesToCome, flag(is_first));
        put(FoesDue, (state.waiting() & self.foes).len() as f32 / theirs.units.max(1.0));
        put(AlliesWaiting, (state.waiting() & self.allies).len() as f32 / friends);

        let (goal, their_goal) = (encounter.side(side).goal, encounter.side(foe_side).goal);
        put(Escapes, flag(goal == Goal::Escape));
        put(FoesEscape, flag(their_goal == Goal::Escape));
        put(Survives, flag(goal == Goal::Survive));
        put(FoesSurvive, flag(their_goal == Goal::Survive));
        // No other side is told of the clock, so that none learns to run until time is called.
        put(TimeIsShort, flag(goal == Goal::Survive || their_goal == Goal::Survive) * length / (length + rounds_left));
        put(ValuesLife, 2.0 * encounter.survival(unit));

        let shots =
            |units: UnitSet| (units & tables.around.shooters).iter().map(|it| tables.shots[it.index()]).sum::<f32>();
        let magic = |units: UnitSet| (units & tables.around.casters).iter().map(|it| self.reserve(it)).sum::<f32>();
        let in_melee = |units: UnitSet| (units & state.perhaps_in_melee()).filter(|it| !state.engagers(it).is_empty());
        let (our_shots, their_shots) = (shots(self.allies | unit), shots(self.foes));
        put(Strength, lead(ours.endurance * ours.offence, theirs.endurance * theirs.offence));
        put(Endurance, lead(ours.endurance, theirs.endurance));
        put(Numbers, lead(ours.units, theirs.units));
        put(Alone, 1.0 / ours.units.max(1.0));
        put(LoneFoe, 1.0 / theirs.units.max(1.0));
        put(Length, lead(length, 4.0));
        put(Shots, lead(our_shots * ours.endurance, their_shots * theirs.endurance));
        put(OurShots, (our_shots / ours.offence).min(1.5));
        put(TheirShots, (their_shots / theirs.offence).min(1.5));
        put(Magic, soften(2.0 * magic(self.allies) / theirs.endurance));
        put(TheirMagic, soften(2.0 * magic(self.foes) / ours.endurance));
        put(AlliesInMelee, in_melee(self.allies).len() as f32 / friends);
        put(FoesInMelee, in_melee(self.foes).len() as f32 / theirs.units.max(1.0));
        put(MoraleChecks, 0.5 * f32::from(state.morale_checks_left(side)) * tables.timidity[unit.index()]);
        put(
            FoesMoraleChecks,
            self.foes
                .first()
                .map_or(0.0, |foe| f32::from(state.morale_checks_left(foe_side)) * tables.timidity[foe.index()]),
        );

        let endurance = self.hp(unit) * matchups.toughness(unit);
        let usual_blow = theirs.offence / theirs.units.max(1.0);
        let impaired = !state.is_unimpaired(unit);
        put(Health, f32::from(state.hp(unit)) / f32::from(state.max_hp(unit).max(1)) - 1.0);
        put(Frailty, lead(4.0 * usual_blow, endurance));
        put(Sturdiness, lead(endurance * ours.units, ours.endurance));
        put(Offence, lead(self.offence(unit) * ours.units, ours.offence));
        put(ShareOfStake, soften(0.2 * self.worth(unit)));
        put(
            Archery,
            if self.shot_range > 0 { 1.0 + lead(tables.shots[unit.index()], tables.blows[unit.index()]) } else { 0.0 },
        );
        put(Reserve, soften(4.0 * self.reserve(unit) / theirs.endurance));
        put(Large, flag(self.me.size > 1));
        put(LongReach, flag(state.reach(unit) > 1));
        put(Mounted, flag(state.is_mounted(unit)));
        put(Charger, flag(encounter.heeds_charges(unit)));
        put(Flies, flag(tables.flyers.contains(unit)));
        put(Impaired, flag(impaired));
        put(Prone, flag(impaired && state.is(unit, Condition::Prone)));
        put(Disarmed, flag(impaired && state.is(unit, Condition::Disarmed)));

        put(Strikes, flag(self.strikes));
        put(Shoots, flag(self.shoots));
        put(Fresh, flag(state.is_fresh(unit)));
        put(HasAttacked, flag(state.attacks_made(unit) > 0));
        if matches!(self.decision.prompt, Prompt::Move | Prompt::Turn) {
            put(MovementLeft, (f32::from(state.movement_left()) / f32::from(state.speed(unit).max(1))).min(2.0));
            put(Passing, flag(state.is_passing()));
        }
        put(
            Stance,
            state
                .stance(unit)
                .and_then(|it| tables.shapes.get(unit, it))
                .map_or(0.0, |it| soften(f32::from(it.armour))),
        );
        match state.plan(unit) {
            Some(Plan::Beleaguer) => put(PlansGroup, 1.0),
            Some(Plan::Parry(_) | Plan::Dodge(_)) => put(PlansGuard, 1.0),
            Some(Plan::Withdraw | Plan::Retreat | Plan::Disengage) => put(PlansToLeave, 1.0),
            Some(Plan::Cast(_)) => put(PlansSpell, 1.0),
            Some(Plan::Ability(_)) => put(PlansAbility, 1.0),
            _ => {}
        }

        let maneuvers = encounter.maneuvers(unit);
        put(MayGroup, flag(maneuvers.contains(Maneuver::Beleaguer)));
        put(MayPush, flag(maneuvers.contains(Maneuver::Advance)));
        put(MayPass, flag(maneuvers.contains(Maneuver::Pass) && state.is_mounted(unit)));
        put(MayMove, flag(self.decision.offered.contains(Maneuver::Move)));
        put(Offers, state.offers().len().min(16) as f32 * 0.125);
        let habit = match habit {
            Action::Done => HabitPasses,
            Action::Move { gait: Gait::Run, .. } => HabitRuns,
            Action::Move { .. } => HabitWalks,
            Action::Strike { .. } | Action::Beleaguer(_) => HabitStrikes,
            Action::Fire { .. } | Action::Throw { .. } | Action::Shoot { .. } => HabitShoots,
            Action::Declare { plan: None, .. } => return,
            Action::Declare { .. } | Action::Rally(_) => HabitPlans,
            _ => HabitUses,
        };
        put(habit, 1.0);
    }
}
