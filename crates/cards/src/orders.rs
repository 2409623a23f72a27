//! What each deed has to say at each step of the round.

use beleaguer_state::{Action, Gait, Landing, Maneuver, Plan, Prompt};

use crate::Deed;
use crate::moves::{Legs, Order};
use crate::scene::{Quarry, Scene};

/// A rule's deed, with its names looked up for one unit.
#[derive(Clone, Debug)]
pub(crate) struct Intent {
    pub deed: Deed,
    pub quarry: Quarry,
    pub power: Option<u8>,
    /// That of a [`Deed::Trick`], if the fight has it.
    pub maneuver: Option<Maneuver>,
}

pub(crate) fn is_shot(action: Action) -> bool {
    matches!(action, Action::Fire { .. } | Action::Throw { .. })
}

impl Scene<'_, '_> {
    /// Whether it is an ordinary blow, or one that an earlier choice has made special.
    pub fn is_blow(&self, action: Action) -> bool {
        match action {
            Action::Strike { kind, .. } => self.state.encounter().is_ordinary(self.unit, kind),
            Action::Shoot { .. } => matches!(self.decision.prompt, Prompt::Attack(_)),
            other => matches!(other, Action::Beleaguer(_)),
        }
    }

    /// `legs` is `None` once an earlier rule has kept it where it is.
    pub fn order(&self, intent: &Intent, legs: Option<&mut Legs>) -> Option<Order> {
        match self.decision.prompt {
            Prompt::Declare => self.declaration(intent).map(Order::Do),
            Prompt::Move => self.action(intent).map(Order::Do).or_else(|| self.movement(intent, legs?)),
            // A blow waits for a move that is meant to better it.
            Prompt::Turn => match (legs.and_then(|legs| self.movement(intent, legs)), self.action(intent)) {
                (Some(Order::Do(step)), _) if intent.deed != Deed::Pass => Some(Order::Do(step)),
                (order, action) => action.map(Order::Do).or(order),
            },
            _ => self.action(intent).map(Order::Do),
        }
    }

    fn declaration(&self, &Intent { ref deed, quarry, power, maneuver }: &Intent) -> Option<Action> {
        let (state, unit) = (self.state, self.unit);
        let plan = |plan| self.offered(Action::plan(plan));
        // Any declaration would rule the deed out.
        let keep_free = |applies: bool| applies.then_some(Action::Done);
        match deed {
            Deed::Trick(_) => {
                plan(Plan::Ability(maneuver?)).or(self.offered(Action::Declare { stance: maneuver, plan: None }))
            }
            Deed::Parry => plan(Plan::Parry(1)),
            Deed::Withdraw => plan(Plan::Withdraw),
            Deed::Flee => plan(Plan::Retreat).or(keep_free(!self.is_engaged())),
            Deed::Beleaguer => self.aimed(quarry, |action| matches!(action, Action::Rally(_))),
            Deed::Dodge => self.aimed(quarry, |action| action.maneuvers().contains(Maneuver::Dodge)),
            Deed::Shoot => keep_free(!self.is_engaged() && state.missiles(unit).next().is_some()),
            Deed::Run => keep_free(self.foes_in_range().is_empty()),
            Deed::TurnUndead => keep_free(state.may_turn_undead(unit)),
            Deed::Use => {
                let power = power.filter(|&power| self.has_use_for(power, quarry))?;
                let source = state.encounter().creature(unit).powers[usize::from(power)].source;
                plan(Plan::Cast(power)).or(keep_free(Maneuver::using(source) != Maneuver::Cast))
            }
            _ => None,
        }
    }

    fn movement(&self, &Intent { ref deed, quarry, .. }: &Intent, legs: &mut Legs) -> Option<Order> {
        let (state, unit) = (self.state, self.unit);
        let strikes = || state.may_strike(unit) && state.blows_left(unit).next().is_some();
        let disengages = || self.is_engaged().then(|| self.offered(Action::plan(Plan::Disengage))).flatten();
        match deed {
            Deed::Attack if strikes() => self.go_for(quarry, legs),
            Deed::Trick(trick) if trick.is_blow && strikes() => self.go_for(quarry, legs),
            Deed::Beleaguer if state.plan(unit) == Some(Plan::Beleaguer) => self.go_for(quarry, legs),
            Deed::Flank if strikes() => self.flank(quarry, legs),
            Deed::Pass => self.pass(quarry, legs),
            Deed::Shoot if self.has_shot() => Some(Order::Stay),
            Deed::Hold => Some(Order::Stay),
            Deed::StandOff => self.stand_off(legs),
            Deed::TakeNarrows => self.take_narrows(legs),
            Deed::Run if self.foes_in_range().is_empty() => self.close(Gait::Run, legs),
            Deed::Withdraw => disengages().map(Order::Do).or_else(|| self.away(&[Gait::Withdraw, Gait::Walk], legs)),
            Deed::Flee => self.away(&[Gait::Retreat, Gait::Run, Gait::Walk], legs),
            _ => None,
        }
    }

    fn has_shot(&self) -> bool {
        let (state, unit) = (self.state, self.unit);
        !state.is_fresh(unit) && state.blows_left(unit).next().is_none() && state.missiles(unit).next().is_some()
    }

    fn action(&self, &Intent { ref deed, quarry, power, maneuver }: &Intent) -> Option<Action> {
        let is_blow = |action| self.is_blow(action);
        let is = |maneuver| move |action: Action| action.maneuvers().contains(maneuver);
        let has_edge = |action: &Action| {
            let (state, unit, at) = (self.state, self.unit, self.state.footprint(self.unit).at);
            action.target().is_some_and(|foe| state.would_flank(unit, at, foe) || state.has_high_ground(unit, at, foe))
        };
        match deed {
            Deed::Attack => self.aimed(quarry, is_blow),
            Deed::Flank => self.aimed(quarry, is_blow).filter(has_edge),
            Deed::Pass if self.state.is_passing() => self.aimed(quarry, is_blow),
            Deed::Beleaguer => self.aimed(quarry, |action| matches!(action, Action::Beleaguer(_))),
            Deed::Shoot => self.aimed(quarry, is_shot),
            Deed::Trick(_) if deed.has_target() => self.aimed(quarry, is(maneuver?)),
            Deed::Trick(_) => {
                let is_it = is(maneuver?);
                self.best(|action| is_it(action).then(|| action.target().map_or(0, |friend| -self.health(friend))))
            }
            Deed::Use => self.best_use(quarry, |offered| Some(offered) == power),
            Deed::TurnUndead => self.first(is(Maneuver::TurnUndead)),
            Deed::Stabilize => self.first(is(Maneuver::Stabilize)),
            Deed::KickTable => self.first(is(Maneuver::KickTable)),
            Deed::Slip => self.first(is(Maneuver::Slip)),
            Deed::Interrupt => self.first(is(Maneuver::Interrupt)),
            Deed::Halt => self.first(is(Maneuver::Halt)),
            Deed::Push => self.best(|action| match (action, self.decision.prompt) {
                (Action::Advance(way), Prompt::Advance(blow)) => {
                    Some(peril(self.state.landing(self.state.encounter().rider_of(blow.target), way)))
                }
                _ => None,
            }),
            _ => None,
        }
    }
}

/// How bad it is to be pushed there.
pub(crate) fn peril(landing: Landing) -> i32 {
    match landing {
        Landing::Chasm => 3,
        Landing::Drop(_) => 2,
        Landing::Blocked => 1,
        _ => 0,
    }
}
