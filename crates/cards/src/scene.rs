//! What a creature sees as it decides.

use std::cmp::Reverse;

use beleaguer_state::{Action, Decision, Offer, State, UnitId, UnitSet};

use crate::{Sight, Target};

pub(crate) struct Scene<'a, 'e> {
    pub state: &'a State<'e>,
    pub decision: Decision,
    pub unit: UnitId,
    /// The standing units of either camp.
    pub friends: UnitSet,
    pub foes: UnitSet,
}

/// A rule's choice among foes.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Quarry {
    pub target: Target,
    /// Those that will do.
    pub among: UnitSet,
}

impl<'a, 'e> Scene<'a, 'e> {
    pub fn new(state: &'a State<'e>, decision: Decision) -> Self {
        let foes = state.encounter().foes(decision.unit) & state.all_standing();
        Self { state, decision, unit: decision.unit, friends: state.standing(decision.side), foes }
    }

    pub fn see(&self, sight: Sight) -> i32 {
        let (state, unit) = (self.state, self.unit);
        let count = |units: UnitSet| units.len() as i32;
        let of_nearest = |seen: &dyn Fn(UnitId) -> i32| self.pick(self.any(Target::Nearest), self.foes).map_or(0, seen);
        match sight {
            Sight::Round => state.round().into(),
            Sight::Health => self.health(unit),
            Sight::FoesOnYou => count(state.engagers(unit)),
            Sight::FoesInRange => count(self.foes_in_range()),
            Sight::Threats => count(self.foes.filter(|foe| self.has_in_range(foe, unit))),
            Sight::FriendsInRange => of_nearest(&|foe| count(self.friends.filter(|it| self.has_in_range(it, foe)))),
            Sight::Friends => count(self.friends),
            Sight::Foes => count(self.foes),
            Sight::Odds => count(self.friends) - count(self.foes),
            Sight::FoeDistance => of_nearest(&|foe| 5 * i32::from(state.distance(unit, foe))),
            Sight::FoeArmour => of_nearest(&|foe| state.armour_class(foe).into()),
            Sight::FoeHealth => of_nearest(&|foe| self.health(foe)),
            Sight::First => of_nearest(&|foe| {
                let is_either = |&&side: &&_| side == self.decision.side || side == state.encounter().side_of(foe);
                (state.order().and_then(|order| order.iter().find(is_either)) == Some(&self.decision.side)).into()
            }),
        }
    }

    pub fn health(&self, unit: UnitId) -> i32 {
        (100 * self.state.hp(unit) as u32).div_ceil(self.state.max_hp(unit).max(1) as u32) as i32
    }

    pub fn range(&self, unit: UnitId) -> u16 {
        self.state.speed(unit) + u16::from(self.state.reach(unit))
    }

    fn has_in_range(&self, unit: UnitId, other: UnitId) -> bool {
        u16::from(self.state.distance(unit, other)) <= self.range(unit)
    }

    pub fn foes_in_range(&self) -> UnitSet {
        self.foes & self.state.within(self.state.footprint(self.unit), self.range(self.unit))
    }

    pub fn is_engaged(&self) -> bool {
        !self.state.engagers(self.unit).is_empty()
    }

    /// The choice of this among all foes.
    pub fn any(&self, target: Target) -> Quarry {
        Quarry { target, among: self.foes }
    }

    pub fn pick(&self, quarry: Quarry, possible: UnitSet) -> Option<UnitId> {
        let state = self.state;
        let merit = |foe| match quarry.target {
            Target::Nearest => -i16::from(state.distance(self.unit, foe)),
            Target::Weakest => 0,
            Target::Strongest => state.hp(foe),
            Target::Softest => -state.armour_class(foe),
            Target::Busiest => (state.foes_in_reach(foe) & self.friends).len() as i16,
        };
        (possible & quarry.among & self.foes).iter().min_by_key(|&foe| (Reverse(merit(foe)), state.hp(foe)))
    }

    /// The first action on offer that passes a test, on the chosen one of its targets.
    pub fn aimed(&self, quarry: Quarry, is_wanted: impl Fn(Action) -> bool) -> Option<Action> {
        let mut found = None;
        self.state.for_each_offer(|offer| match offer {
            Offer::Targets(action, targets) if found.is_none() && is_wanted(action) => {
                found = self.pick(quarry, targets).map(|target| action.on(target));
            }
            _ => {}
        });
        found
    }

    /// Of the actions on offer but for moves and aims, the first with the highest merit. One with none will not do.
    pub fn best(&self, merit: impl Fn(Action) -> Option<i32>) -> Option<Action> {
        let mut best = None;
        self.state.for_each_offer(|offer| {
            if let Offer::One(_) | Offer::Targets(..) = offer {
                self.state.for_each_action_of(offer, |action| {
                    if merit(action) > best.map(|(_, merit)| merit) {
                        best = merit(action).map(|merit| (action, merit));
                    }
                });
            }
        });
        best.map(|(action, _)| action)
    }

    /// The first action on offer that passes a test, but for moves and aims.
    pub fn first(&self, is_wanted: impl Fn(Action) -> bool) -> Option<Action> {
        self.best(|action| is_wanted(action).then_some(0))
    }

    pub fn offered(&self, action: Action) -> Option<Action> {
        self.state.allows(action).then_some(action)
    }
}
