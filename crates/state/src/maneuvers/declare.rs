//! Declarations, and the maneuvers that are no more than one: `full-parry`, `defend` and `disengage`.

use crate::action::Offers;
use crate::state::Flags;
use crate::{Action, Maneuver as M, ManeuverSet, Plan, Sink, Stance, State, UnitId};

pub(crate) const DECLARED: ManeuverSet = ManeuverSet::of(&[
    M::Cautious,
    M::Press,
    M::Beleaguer,
    M::Parry,
    M::Dodge,
    M::FullParry,
    M::Smash,
    M::SetSpear,
    M::Withdraw,
    M::Retreat,
    M::Cast,
    M::Defend,
    M::Disengage,
    M::SwitchWeapon,
    M::RetrieveWeapon,
]);

impl State<'_> {
    pub(crate) fn offer_declarations(&self, unit: UnitId, out: &mut Offers) {
        if !self.able().contains(unit) {
            return;
        }
        let has = |maneuver| self.encounter.has(unit, maneuver);
        let engaged = !self.engagers(unit).is_empty();
        let stances = self.stances(unit, engaged);
        let mut with_stances =
            |plan| stances.iter().for_each(|&stance| out.one(Action::Declare { stance: Some(stance), plan }));
        with_stances(None);
        if has(M::Smash) {
            with_stances(Some(Plan::Smash));
        }
        let parries = self.most_parries(unit);
        (1..parries).for_each(|count| with_stances(Some(Plan::Parry(count))));
        (1..=parries).for_each(|count| out.one(Action::plan(Plan::Parry(count))));
        for (plan, possible) in [
            (Plan::Smash, true),
            (Plan::FullParry, true),
            (Plan::Defend, true),
            (Plan::Disengage, true),
            (Plan::Withdraw, engaged),
            (Plan::Retreat, engaged),
            (Plan::SetSpear, !engaged && has(M::SetSpear) && self.can_brace(unit)),
        ] {
            if possible && has(plan.maneuver()) {
                out.one(Action::plan(plan));
            }
        }
        self.offer_beleaguer(unit, out);
        self.offer_dodges(unit, out);
        self.offer_spell_declarations(unit, out);
        self.offer_switches(unit, out);
        self.offer_retrieval(unit, out);
        out.one(Action::Done);
    }

    pub(crate) fn declare(&mut self, unit: UnitId, stance: Option<Stance>, plan: Option<Plan>, sink: &mut impl Sink) {
        let it = self.unit_mut(unit);
        (it.stance, it.plan) = (stance, plan);
        match plan {
            Some(Plan::Parry(count)) => self.give_up_blows(unit, count),
            Some(Plan::Retreat) => it.flags |= Flags::EXPOSED,
            Some(Plan::Defend) => it.flags |= Flags::DEFENDING,
            Some(Plan::SwitchWeapon(weapon)) => self.switch_weapon(unit, weapon, sink),
            Some(Plan::RetrieveWeapon) => self.retrieve_weapon(unit, sink),
            _ => {}
        }
    }
}
