//! An effect on its way to its targets.

use crate::ability::{Run, Scope};
use crate::encounter::EffectId;
use crate::setup::Limit;
use crate::state::{Casting, Cause, Frame, Then};
use crate::{Purpose, State, UnitId, UnitSet};

impl State<'_> {
    /// The weakest of these units, up to so many hit dice or else so many creatures.
    pub fn weakest_within(&self, units: UnitSet, mut budget: i16, by_hit_dice: bool) -> UnitSet {
        let level = |unit| self.encounter.creature(unit).level;
        let mut taken = UnitSet::NONE;
        while let Some(next) = (units - taken).iter().min_by_key(|&unit| level(unit)) {
            budget -= if by_hit_dice { level(next).dice.max(1).into() } else { 1 };
            if budget < 0 {
                break;
            }
            taken |= next;
        }
        taken
    }

    pub(super) fn set_off(&mut self, effect: EffectId, cause: Cause, check: Option<i16>, caught: UnitSet) {
        let working = self.encounter.working(effect);
        let casting = Casting { cause, effect, total: check.filter(|_| working.is_contested).unwrap_or(working.dc) };
        self.core.pending = caught;
        match working.effect.limit {
            Some(Limit::Creatures(dice) | Limit::HitDice(dice)) => {
                self.request(self.dice(cause.unit, Purpose::Limit, cause.own_index(), dice), Then::Limit(casting));
            }
            None => self.start_steps(casting),
        }
    }

    pub(crate) fn limit_rolled(&mut self, casting: Casting, rolled: i16) {
        if let Some(limit @ (Limit::Creatures(dice) | Limit::HitDice(dice))) =
            self.encounter.working(casting.effect).effect.limit
        {
            let by_hit_dice = matches!(limit, Limit::HitDice(_));
            self.core.pending = self.weakest_within(self.core.pending, rolled + dice.plus(), by_hit_dice);
        }
        self.start_steps(casting);
    }

    fn start_steps(&mut self, casting: Casting) {
        self.stack.push(Frame::Run(self.casting_run(casting, None)));
    }

    pub(crate) fn casting_run(&self, casting: Casting, target: Option<UnitId>) -> Run {
        let scope = Scope { other: target, casting: casting.total, ..Scope::of(casting.cause.unit) };
        Run::of_steps(scope, self.encounter.working(casting.effect).start, Some(casting.cause.deed))
    }

    pub(crate) fn spread(&mut self, run: Run) {
        self.core.pending &= self.present();
        if let Some(target) = self.core.pending.pop_first() {
            self.stack.push(Frame::Spread(run));
            self.stack.push(Frame::Run(run.on(target)));
        }
    }
}
