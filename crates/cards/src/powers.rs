//! Where a card's rules aim a spell, an item or a breath.

use beleaguer_rules::Step;
use beleaguer_state::setup::{Area, Effect, Targets};
use beleaguer_state::{Action, Aim, Footprint, Offer, UnitId, UnitSet};

use crate::scene::{Quarry, Scene};

/// An area is aimed no farther than this from someone that it is meant for.
const FARTHEST_AIM: u16 = 4;

impl Scene<'_, '_> {
    /// Whether a power would do any good from where things stand.
    pub fn has_use_for(&self, power: u8, quarry: Quarry) -> bool {
        let effects = self.state.encounter().creature(self.unit).powers[usize::from(power)].effects.len() as u8;
        self.state.uses_left(self.unit, power) > 0
            && (0..effects).any(|effect| self.aim(power, effect, quarry).is_some())
    }

    /// The use on offer, of a power that passes a test, that touches the most.
    pub fn best_use(&self, quarry: Quarry, is_wanted: impl Fn(u8) -> bool) -> Option<Action> {
        let mut best = (0, None);
        self.state.for_each_offer(|offer| {
            if let Offer::Targets(Action::Use { way, power, effect, .. }, _)
            | Offer::Aims(Action::Use { way, power, effect, .. }) = offer
                && is_wanted(power)
                && let Some((touched, aim)) = self.aim(power, effect, quarry)
                && touched > best.0
            {
                best = (touched, self.offered(Action::Use { way, power, effect, aim }));
            }
        });
        best.1
    }

    /// The best aim of one effect, and how many it touches to some purpose.
    fn aim(&self, power: u8, effect: u8, quarry: Quarry) -> Option<(usize, Aim)> {
        let (state, unit) = (self.state, self.unit);
        let what = &state.encounter().creature(unit).powers[usize::from(power)].effects[usize::from(effect)];
        let (helps, own_side) = (what.targets == Targets::Allies, state.present() - state.encounter().foes(unit));
        let meant_for = if helps { own_side } else { self.foes & quarry.among };
        let meant_for = (meant_for & state.affected_by(unit, power, effect)).filter(|it| self.changes(what, it));
        let spared = if helps { UnitSet::NONE } else { own_side };
        let touched = |aim| {
            let caught = state.caught(unit, power, effect, aim);
            Some(((caught & meant_for).len(), aim)).filter(|&(count, _)| count > 0 && (caught & spared).is_empty())
        };
        match state.units_to_aim_at(unit, power, effect) {
            _ if meant_for.is_empty() => None,
            Some(units) if what.area != Area::One => touched(Aim::Unit(units.first()?)),
            Some(units) if helps => touched(Aim::Unit((units & meant_for).iter().min_by_key(|&it| self.health(it))?)),
            Some(units) => touched(Aim::Unit(self.pick(quarry, units & meant_for)?)),
            None => {
                let is_near = |at: &_| !(state.within(Footprint::from(*at), FARTHEST_AIM) & meant_for).is_empty();
                let squares = state.encounter().map().squares().filter(is_near);
                let mut best: Option<(usize, Aim)> = None;
                for at in squares.filter(|&at| state.can_aim_at(unit, power, effect, at)) {
                    best = touched(Aim::Square(at)).filter(|new| best.is_none_or(|old| new.0 > old.0)).or(best);
                    if best.is_some_and(|(count, _)| count == meant_for.len()) {
                        break;
                    }
                }
                best
            }
        }
    }

    fn changes(&self, effect: &Effect, target: UnitId) -> bool {
        let state = self.state;
        effect.has_step(|step| match step {
            Step::Heal { .. } => state.hp(target) < state.max_hp(target),
            Step::Cure { condition, .. } => state.is(target, *condition),
            Step::End { name, .. } => state.charms_on(target).any(|old| old.name == *name),
            Step::Give { lasting, .. } => state.charms_on(target).all(|old| old.name != lasting.name),
            Step::If { .. } | Step::Only { .. } | Step::Test(_) | Step::Roll(_) => false,
            _ => true,
        })
    }
}
