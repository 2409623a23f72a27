use crate::setup::Goal;
use crate::state::Frame;
use crate::{Event, Fate, Log, SideId, State, UnitSet};
use beleaguer_input::named_enum;

named_enum! {
    /// What ended a fight.
    #[non_exhaustive]
    End {
        /// One side was left.
        Defeat = "defeat",
        /// A side escaped.
        Escape = "escape",
        /// A side lasted to the end, as was its goal.
        Survived = "survived",
        /// The last round ended with no winner.
        Time = "time",
        /// The last sides went out together.
        Mutual = "mutual",
    }
}

/// How a fight ended.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Outcome {
    end: End,
    /// A bit for the side that won, or for each that drew.
    best: u8,
}

impl Outcome {
    /// What ended it.
    #[inline]
    pub const fn end(self) -> End {
        self.end
    }

    /// The side that won, unless it was a draw.
    #[inline]
    pub fn winner(self) -> Option<SideId> {
        self.best.is_power_of_two().then(|| SideId(self.best.trailing_zeros() as u8))
    }

    /// 1 for a win, 0.5 for a draw, and 0 for a loss. A side that was out before a draw has lost.
    #[inline]
    pub fn score(self, side: SideId) -> f64 {
        match (self.best >> side.0 & 1, self.winner()) {
            (0, _) => 0.0,
            (_, Some(_)) => 1.0,
            (_, None) => 0.5,
        }
    }
}

impl State<'_> {
    /// Ends the fight if it is decided, unless something [must finish](Frame::must_finish) first.
    pub(crate) fn judge(&mut self, log: &mut Log) {
        if self.outcome().is_some() || self.stack.iter().any(Frame::must_finish) {
            return;
        }
        if self.encounter.charms.grips != 0 {
            self.drag_along(log);
        }
        self.core.shaken = false;
        let escaped =
            self.sides_where(|side| self.encounter.side(side).goal == Goal::Escape && self.escapes_needed(side) == 0);
        let left = self.sides_left();
        if escaped != 0 {
            self.finish(End::Escape, escaped, log);
        } else if left == 0 {
            self.finish(End::Mutual, self.sides_where(|_| true) - self.core.clock.out, log);
        } else if left.is_power_of_two() {
            self.finish(End::Defeat, left, log);
        } else {
            self.core.clock.out = self.sides_where(|_| true) - left;
        }
    }

    /// How many more of a side's units must leave by an exit for it to escape.
    pub fn escapes_needed(&self, side: SideId) -> usize {
        let members = self.encounter.members(side);
        let gone = (members - self.present()).filter(|unit| self.fate(unit) == Some(Fate::Escaped));
        members.len().div_ceil(2).saturating_sub(gone.len())
    }

    /// What a side's agents play for, given its score: that, blended with the lives of the units that value theirs.
    #[inline]
    pub fn worth(&self, side: SideId, score: f32) -> f32 {
        let members = self.encounter.members(side);
        // Those that mean to fight on will live if they win. Counting them as safe would pay them for putting it off.
        let fights_on = self.outcome().is_none() && self.encounter.side(side).survival == 0.0;
        let life = |unit| {
            if self.died(unit) {
                0.0
            } else if fights_on {
                score
            } else {
                1.0
            }
        };
        let pull = |unit| self.encounter.survival(unit) * (life(unit) - score);
        score + members.iter().map(pull).sum::<f32>() / members.len() as f32
    }

    /// How the fight would end if its last round ended now.
    pub fn outcome_by_time(&self) -> Outcome {
        // A side that is down in the midst of an ability may be up again before the fight is judged.
        let is_unjudged = self.core.shaken && self.outcome().is_none();
        let left = if is_unjudged { self.sides_where(|_| true) - self.core.clock.out } else { self.sides_left() };
        match left & self.sides_where(|side| self.encounter.side(side).goal == Goal::Survive) {
            0 => Outcome { end: End::Time, best: left },
            survivors => Outcome { end: End::Survived, best: survivors },
        }
    }

    pub(super) fn call_time(&mut self, log: &mut Log) {
        let Outcome { end, best } = self.outcome_by_time();
        self.finish(end, best, log);
    }

    fn sides_left(&self) -> u8 {
        self.sides_where(|side| !self.standing(side).is_empty() || !self.awaited(side).is_empty())
    }

    fn sides_where(&self, test: impl Fn(SideId) -> bool) -> u8 {
        self.encounter.sides().map(|side| u8::from(test(side)) << side.0).sum()
    }

    fn finish(&mut self, end: End, best: u8, log: &mut Log) {
        let outcome = Outcome { end, best };
        self.stack.clear();
        self.deactivate();
        (self.core.waiting, self.core.pending) = (UnitSet::NONE, UnitSet::NONE);
        // This stays set so that the loop which plays on need look at nothing else.
        self.core.shaken = true;
        self.core.outcome = Some(outcome);
        log.event(Event::Over(outcome));
    }
}
