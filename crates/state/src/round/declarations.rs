//! What a unit can declare for a round.

use arrayvec::ArrayVec;

use crate::action::Offers;
use crate::state::Flags;
use crate::{Action, Log, Maneuver, Plan, State, UnitId};

impl State<'_> {
    pub(crate) fn offer_declarations(&self, unit: UnitId, out: &mut Offers) {
        if !self.able().contains(unit) {
            return;
        }
        let abilities = &self.encounter.profile(unit).abilities;
        let stances: ArrayVec<_, { Maneuver::MOST }> =
            self.open_now(unit, &abilities.stances).map(|it| it.maneuver).collect();
        let plans: ArrayVec<_, { Maneuver::MOST }> = self.open_now(unit, &abilities.plans).collect();
        let parries = self.most_parries(unit);

        let mut with_stances =
            |plan| stances.iter().for_each(|&stance| out.one(Action::Declare { stance: Some(stance), plan }));
        with_stances(None);
        plans.iter().filter(|it| it.usage.is_attack()).for_each(|it| with_stances(Some(Plan::Ability(it.maneuver))));
        (1..parries).for_each(|count| with_stances(Some(Plan::Parry(count))));
        (1..=parries).for_each(|count| out.one(Action::plan(Plan::Parry(count))));

        let (early, late) = plans.split_at(plans.partition_point(|it| it.rank < 0));
        early.iter().for_each(|it| out.one(Action::plan(Plan::Ability(it.maneuver))));
        self.offer_ways_out(unit, out);
        late.iter().for_each(|it| out.one(Action::plan(Plan::Ability(it.maneuver))));
        self.offer_beleaguer(unit, out);
        self.offer_dodges(unit, out);
        self.offer_spell_declarations(unit, out);
        self.offer_switches(unit, out);
        self.offer_retrieval(unit, out);
        out.one(Action::Done);
    }

    fn offer_ways_out(&self, unit: UnitId, out: &mut Offers) {
        let engaged = !self.engagers(unit).is_empty();
        for (plan, possible) in [(Plan::Disengage, true), (Plan::Withdraw, engaged), (Plan::Retreat, engaged)] {
            if possible && self.encounter.has(unit, plan.maneuver()) {
                out.one(Action::plan(plan));
            }
        }
    }

    pub(crate) fn declare(&mut self, unit: UnitId, stance: Option<Maneuver>, plan: Option<Plan>, log: &mut Log) {
        self.set_declaration(unit, stance, plan);
        match plan {
            Some(Plan::Parry(count)) => self.give_up_blows(unit, count),
            Some(Plan::Retreat) => self.unit_mut(unit).flags |= Flags::EXPOSED,
            Some(Plan::SwitchWeapon(weapon)) => self.switch_weapon(unit, weapon, log),
            Some(Plan::RetrieveWeapon) => self.retrieve_weapon(unit, log),
            Some(Plan::Ability(maneuver)) => self.open(unit, maneuver, None),
            _ => {}
        }
        if let Some(stance) = stance {
            self.open(unit, stance, None);
        }
    }

    /// Notes a declaration, and what it rules out.
    pub(crate) fn set_declaration(&mut self, unit: UnitId, stance: Option<Maneuver>, plan: Option<Plan>) {
        let abilities = &self.encounter.profile(unit).abilities;
        let it = self.unit_mut(unit);
        it.stance = stance;
        it.plan = plan;
        it.vows = it.declared().filter_map(|maneuver| abilities.opening(maneuver)).map(|it| it.vows).collect();
    }
}
