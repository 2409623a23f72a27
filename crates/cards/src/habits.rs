//! What every creature does, whatever its card says. [`HOW_TO_READ`](crate::HOW_TO_READ) and
//! the last of its [sentences](crate::Orders::sentences) put it in words.

use beleaguer_heuristic::needed_switch;
use beleaguer_state::setup::Condition;
use beleaguer_state::{Action, Gait, Guard, Maneuver, ManeuverSet, Plan, Prompt};

use crate::Target;
use crate::moves::{Legs, Order};
use crate::orders::{is_shot, peril};
use crate::scene::Scene;

const RECOVERIES: ManeuverSet = ManeuverSet::of(&[Maneuver::Stand, Maneuver::Climb, Maneuver::RetrieveWeapon]);

impl Scene<'_, '_> {
    /// What comes before any rule.
    pub fn recovery(&self) -> Option<Action> {
        let is_disarmed = self.state.is(self.unit, Condition::Disarmed);
        let recoveries = if is_disarmed { RECOVERIES.with(Maneuver::SwitchWeapon) } else { RECOVERIES };
        let recovers = |action: Action| action.maneuvers().intersects(recoveries);
        let recovery = self.decision.offered.intersects(recoveries).then(|| self.first(recovers)).flatten();
        recovery.or_else(|| needed_switch(self.state, self.decision))
    }

    /// What comes after them all.
    pub fn last_rule(&self, legs: Option<&mut Legs>) -> Action {
        let (state, weakest) = (self.state, self.any(Target::Weakest));
        let chosen = match self.decision.prompt {
            Prompt::Declare => Some(Action::Done),
            Prompt::Move | Prompt::Turn => self.fight(legs),
            Prompt::Magic | Prompt::Volley { .. } => {
                let is_released = |power| self.power_under_way() == Some(power);
                self.best_use(weakest, is_released)
            }
            Prompt::Parry(blow) => self.best(|action| {
                let mut merit = None;
                state.for_each_guard(blow, |guard, chance| {
                    if action == Action::Parry(guard) && guard != Guard::Sacrifice {
                        merit = Some((chance * 100.0) as i32);
                    }
                });
                merit
            }),
            Prompt::GiveGround(_) => self.best(|action| match action {
                Action::Step(way) => Some(-peril(state.landing(self.unit, way))),
                _ => None,
            }),
            _ => self.aimed(weakest, |action| self.is_blow(action)),
        };
        chosen.or_else(|| self.offered(Action::Done)).unwrap_or_else(|| self.whatever_is_first())
    }

    fn fight(&self, legs: Option<&mut Legs>) -> Option<Action> {
        let weakest = self.any(Target::Weakest);
        let is_unarmed = self.state.encounter().creature(self.unit).attacks.is_empty();
        let blow = self.aimed(weakest, |action| self.is_blow(action) || is_unarmed && is_shot(action));
        blow.or_else(|| match self.close(Gait::Walk, legs?)? {
            Order::Do(step) => Some(step),
            Order::Stay => None,
        })
    }

    /// The power that it has declared, or is in the midst of.
    fn power_under_way(&self) -> Option<u8> {
        match (self.decision.prompt, self.state.plan(self.unit)) {
            (Prompt::Volley { power, .. }, _) | (_, Some(Plan::Cast(power))) => Some(power),
            _ => None,
        }
    }

    fn whatever_is_first(&self) -> Action {
        let (state, mut first) = (self.state, None);
        state.for_each_offer(|offer| state.for_each_action_of(offer, |action| first = first.or(Some(action))));
        first.unwrap_or(Action::Done)
    }
}
