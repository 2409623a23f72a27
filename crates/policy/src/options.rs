//! The few actions of a decision that are worth scoring.

use arrayvec::ArrayVec;
use beleaguer_eval::tables::Walks;
use beleaguer_heuristic::Greedy;
use beleaguer_state::{Action, Offer, Plan, Prompt, Squares, Strike, UnitId, UnitSet};

use crate::scene::{Foe, Scene};

pub(crate) const MOST_OPTIONS: usize = 24;
/// The most targets of one offer, and the foes that a move may be made to strike.
pub(crate) const MOST_TARGETS: usize = 3;

/// The first is `greedy`'s choice.
#[derive(Clone, Debug, Default)]
pub(crate) struct Options(ArrayVec<Action, MOST_OPTIONS>);

impl Options {
    pub fn all(&self) -> &[Action] {
        &self.0
    }

    /// Only a move can come twice, unless it is `greedy`'s choice.
    #[inline]
    pub fn add(&mut self, action: Action) {
        let is_known = match action {
            Action::Move { gait, to } => {
                self.0.iter().any(|it| matches!(*it, Action::Move { gait: its, to: at } if (its, at) == (gait, to)))
            }
            _ => self.0.first() == Some(&action),
        };
        if !is_known {
            _ = self.0.try_push(action);
        }
    }
}

pub(crate) struct Lister<'s, 'a, 'e> {
    pub scene: &'s Scene<'a, 'e>,
    pub foes: &'s [Foe],
    pub walks: &'s Walks,
    pub destinations: &'s mut Squares,
    pub options: &'s mut Options,
}

impl Lister<'_, '_, '_> {
    #[inline(never)]
    pub fn list(&mut self, greedy: &mut Greedy, habit: Action) {
        let state = self.scene.state;
        self.options.0.clear();
        self.options.add(habit);
        // A long list is cut short, and should still have these.
        for &offer in state.offers() {
            match offer {
                Offer::One(Action::Done) => self.options.add(Action::Done),
                Offer::Moves(gait) => self.moves(gait),
                _ => {}
            }
        }
        for &offer in state.offers() {
            match offer {
                Offer::One(Action::Done) => {}
                Offer::One(action) if is_near(action, habit) => self.options.add(action),
                Offer::Targets(action, targets) if is_near(action, habit) => self.targets(action, targets),
                Offer::Aims(power) => {
                    let mut best = (f32::MIN, None);
                    greedy.aim(state, power, &mut |aimed, gain| {
                        best = if gain > best.0 { (gain, Some(aimed)) } else { best }
                    });
                    best.1.into_iter().for_each(|aimed| self.options.add(aimed));
                }
                _ => {}
            }
        }
    }

    fn targets(&mut self, action: Action, mut targets: UnitSet) {
        let has_few_others = !matches!(self.scene.decision.prompt, Prompt::Declare | Prompt::Turn);
        let is_plain = matches!(action, Action::Strike { kind: Strike::Attack, .. } | Action::Fire { .. });
        for _ in 0..if has_few_others || is_plain { MOST_TARGETS } else { 1 } {
            let mut best = (f32::MIN, targets.first());
            for target in targets.iter().filter(|_| targets.has_several()) {
                let appeal = self.appeal(action, target);
                best = if appeal > best.0 { (appeal, Some(target)) } else { best };
            }
            let Some(target) = best.1 else { return };
            self.options.add(action.on(target));
            targets -= target;
        }
    }

    /// A rough order of an offer's targets.
    #[inline]
    fn appeal(&self, action: Action, target: UnitId) -> f32 {
        let (scene, matchups) = (self.scene, &self.scene.tables.matchups);
        let (state, unit) = (scene.state, scene.unit);
        let distance = f32::from(state.distance(unit, target));
        if scene.is_ally(target) {
            return f32::from(state.max_hp(target) - state.hp(target)) + 1.0 / (1.0 + distance);
        }
        let appeal = match action {
            Action::Declare { plan: Some(Plan::Dodge(_)), .. } => {
                matchups.melee(target, unit) / (distance * distance + 0.1)
            }
            Action::Rally(_) => scene.price(target) / (1.0 + distance),
            Action::Strike { .. } => (matchups.melee(unit, target) + 0.01) * scene.price(target),
            Action::Fire { .. } | Action::Throw { .. } | Action::Shoot { .. } => {
                (matchups.ranged(unit, target) + 0.01) * scene.price(target)
            }
            _ => scene.offence(target),
        };
        appeal * (1.0 - 0.004 * distance) * if state.is_down(target) { 0.01 } else { 1.0 }
    }
}

/// A stance is tried with a plan only if one of the two is `greedy`'s.
#[inline]
fn is_near(action: Action, habit: Action) -> bool {
    let Action::Declare { stance: stance @ Some(_), plan: plan @ Some(_) } = action else { return true };
    matches!(habit, Action::Declare { stance: its_stance, plan: its_plan } if its_stance == stance || its_plan == plan)
}
