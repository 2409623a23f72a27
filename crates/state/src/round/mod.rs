//! Whose turn it is, and what comes next.

mod arrivals;
mod declarations;
mod ending;
mod factions;
mod initiative;
mod morale;
mod phased;
mod resume;
mod start;

pub use ending::{End, Outcome};

use beleaguer_input::named_enum;
use beleaguer_rules::Trigger;

use crate::setup::limits::SIDES;
use crate::state::{Flags, Frame};
use crate::{Encounter, Event, Log, Plan, SideId, State, UnitId, UnitSet};

named_enum! {
    /// A part of the round. Upkeep to melee, or to turns, are played side by side.
    #[non_exhaustive]
    Phase {
        /// Hit points are rolled.
        Start = "start",
        Surprise = "surprise",
        Initiative = "initiative",
        Declare = "declarations",
        /// What happens as a turn starts: abilities, timers and focus.
        Upkeep = "upkeep",
        Morale = "morale",
        Move = "movement and missiles",
        /// Foes that withdrew strike those that have followed them.
        Followed = "end of movement",
        Magic = "magic",
        Melee = "melee",
        Late = "late step",
        /// A faction's turn.
        Turns = "turns",
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) struct Clock {
    round: u16,
    phase: Phase,
    /// An index into `order`.
    place: u8,
    order: [SideId; SIDES],
    /// A bit for each side that loses this round.
    surprised: u8,
    /// Two bits for each side: the morale checks that it has made.
    morale: u8,
    /// A bit for each side that was out when the fight was last judged.
    out: u8,
}

impl Default for Clock {
    fn default() -> Self {
        Self { round: 0, phase: Phase::Start, place: 0, order: [SideId::FIRST; SIDES], surprised: 0, morale: 0, out: 0 }
    }
}

impl Clock {
    /// Makes this the first round, unless that has yet to begin.
    #[inline]
    pub fn rewind(&mut self) {
        self.round = self.round.min(1);
    }

    /// The time in a roll's key. Under faction turns a reaction can come twice in one round.
    #[inline]
    pub fn time(&self, encounter: &Encounter) -> u16 {
        self.round * SIDES as u16 + if encounter.is_phased() { 0 } else { self.place.into() }
    }
}

impl State<'_> {
    /// The round, from 1; 0 while hit points and surprise are rolled.
    #[inline]
    pub fn round(&self) -> u16 {
        self.core.clock.round
    }

    /// The part of the round.
    #[inline]
    pub fn phase(&self) -> Phase {
        self.core.clock.phase
    }

    /// The order in which the sides act this round, once initiative has been rolled.
    #[inline]
    pub fn order(&self) -> Option<&[SideId]> {
        (self.phase() > Phase::Initiative).then(|| &self.core.clock.order[..self.encounter.sides().len()])
    }

    /// The side whose part of the round it is, once initiative has been rolled.
    #[inline]
    pub fn active_side(&self) -> SideId {
        self.core.clock.order[usize::from(self.core.clock.place)]
    }

    /// The units that have yet to act in this phase, after the one that is acting.
    #[inline]
    pub fn waiting(&self) -> UnitSet {
        self.core.waiting
    }

    /// Whether a side has not yet begun its part of this round.
    #[inline]
    pub fn is_to_come(&self, side: SideId) -> bool {
        let clock = &self.core.clock;
        let later = || clock.order[usize::from(clock.place) + 1..self.encounter.sides().len()].contains(&side);
        !self.is_surprised(side) && (clock.phase <= Phase::Declare || clock.phase != Phase::Late && later())
    }

    /// The units that may still attack in this round, if they have a target by then.
    pub fn yet_to_strike(&self) -> UnitSet {
        let (encounter, phase) = (self.encounter, self.phase());
        let active = encounter.sides[self.active_side().index()];
        let to_come = encounter.sides().filter(|&side| self.is_to_come(side));
        let to_come = to_come.fold(UnitSet::NONE, |all, side| all | encounter.sides[side.index()]);
        let in_turn = self.core.waiting | self.acting_unit();
        let due = match phase {
            Phase::Melee | Phase::Turns => to_come | in_turn,
            Phase::Late => UnitSet::NONE,
            _ if self.is_surprised(self.active_side()) => to_come,
            _ => to_come | active,
        };
        let late = (encounter.casts.late & self.able()).filter(|unit| self.has_late_blow(unit));
        let late = if phase == Phase::Late { late & (in_turn | self.sides_after()) } else { late };
        let armed = |unit| !self.unit(unit).is(Flags::BUSY) && (self.unit(unit).blows == 0 || self.unspent(unit) != 0);
        let willing = |unit| self.may_strike(unit) || matches!(self.plan(unit), Some(Plan::Cast(_)));
        ((due | late) & self.able()).filter(|unit| armed(unit) && willing(unit))
    }

    fn sides_after(&self) -> UnitSet {
        let later = &self.core.clock.order[usize::from(self.core.clock.place) + 1..self.encounter.sides().len()];
        later.iter().fold(UnitSet::NONE, |all, side| all | self.encounter.sides[side.index()])
    }

    /// The unit whose turn or phase is under way.
    #[inline]
    pub(crate) fn acting_unit(&self) -> Option<UnitId> {
        if let Some(&Frame::Ask(unit, _)) = self.stack.first() { Some(unit) } else { None }
    }

    #[inline]
    pub(crate) fn is_surprised(&self, side: SideId) -> bool {
        self.core.clock.surprised >> side.0 & 1 != 0
    }

    /// With nothing in progress: goes through units and phases until something is.
    #[inline(never)]
    pub(crate) fn schedule(&mut self, log: &mut Log) {
        if self.core.stumble {
            return self.shove_next_stumbler();
        }
        if self.phase() == Phase::Turns {
            return self.next_turn(log);
        }
        while self.stack.is_empty() && !self.core.shaken && self.phase() != Phase::Turns {
            match self.phase() {
                Phase::Move => self.skip_while(self.core.waiting, Self::is_pinned),
                Phase::Melee | Phase::Late => self.skip_while(self.may_have_blows(), Self::has_nothing_to_strike),
                _ => {}
            }
            match (self.core.waiting.pop_first(), self.phase()) {
                (None, _) => self.next_phase(log),
                (Some(unit), Phase::Start) => self.roll_hit_points(unit),
                (Some(unit), Phase::Surprise) => self.roll_surprise(unit),
                (Some(unit), Phase::Upkeep) => self.upkeep(unit, log),
                (Some(unit), Phase::Morale) => self.check_morale(unit),
                (Some(unit), _) => self.begin_phase_of(unit, log),
            }
        }
    }

    /// Passes over the next units of the phase, as long as they have nothing to do. Only the `likely` can have.
    #[inline(always)]
    fn skip_while(&mut self, likely: UnitSet, is_idle: impl Fn(&Self, UnitId) -> bool) {
        self.core.waiting = match (self.core.waiting & likely).iter().find(|&unit| !is_idle(self, unit)) {
            Some(next) => self.core.waiting.starting_with(next),
            None => UnitSet::NONE,
        };
    }

    fn next_phase(&mut self, log: &mut Log) {
        let (encounter, side) = (self.encounter, self.active_side());
        match self.phase() {
            Phase::Start if encounter.setup().options.surprise => {
                self.enter(
                    Phase::Surprise,
                    encounter.sides().filter_map(|side| encounter.members(side).first()).collect(),
                );
            }
            Phase::Start | Phase::Surprise => self.begin_round(log),
            Phase::Initiative if encounter.is_phased() => self.begin_declarations(log),
            Phase::Initiative => self.begin_side(0, log),
            Phase::Upkeep => self.begin_morale(side),
            Phase::Morale if !encounter.is_phased() => self.begin_faction_turn(),
            _ => self.next_phased(log),
        }
    }

    #[inline]
    fn enter(&mut self, phase: Phase, waiting: UnitSet) {
        (self.core.clock.phase, self.core.waiting) = (phase, waiting);
    }

    /// The active side's units on the board that are among these, unless it is surprised.
    #[inline]
    fn active(&self, units: UnitSet) -> UnitSet {
        let side = self.active_side();
        if self.is_surprised(side) {
            UnitSet::NONE
        } else {
            units & self.encounter.sides[side.index()] & self.present()
        }
    }

    fn begin_round(&mut self, log: &mut Log) {
        self.core.clock.round += 1;
        self.core.clock.place = 0;
        log.event(Event::Round(self.round()));
        // A flight that rests on a declaration or a test ends without notice.
        if self.encounter.has_bonus(crate::setup::Stat::Fly) {
            self.present().iter().for_each(|unit| self.come_down(unit, log));
        }
        self.enter(Phase::Initiative, UnitSet::NONE);
        if self.encounter.is_phased() || self.round() == 1 {
            self.core.clock.order = [SideId::FIRST; SIDES];
            self.roll_initiative(0);
        }
        if self.encounter.casts.reinforcements.is_empty() {
            self.tell_everyone(Trigger::RoundStarts, log);
        } else {
            self.stack.push(Frame::Dawn);
            self.reinforce(log);
        }
    }

    fn begin_side(&mut self, place: u8, log: &mut Log) {
        self.core.clock.place = place;
        log.event(Event::Turn(self.active_side()));
        self.enter(Phase::Upkeep, self.active(self.encounter.casts.upkeep));
        if self.core.waiting.is_empty() {
            self.begin_morale(self.active_side());
        }
    }

    #[inline]
    fn begin_morale(&mut self, side: SideId) {
        let shaken = self.due_for_morale(side);
        self.enter(Phase::Morale, shaken);
    }

    /// The next place in the order, if there is one.
    #[inline]
    fn next_place(&self) -> Option<u8> {
        Some(self.core.clock.place + 1).filter(|&next| usize::from(next) < self.encounter.sides().len())
    }

    /// The last unit has acted. In a phased round every unit's turn ends now.
    fn close_round(&mut self, log: &mut Log) {
        self.tell_everyone(if self.encounter.is_phased() { Trigger::TurnEnds } else { Trigger::RoundEnds }, log);
    }

    /// All that the round's end sets off has been played.
    pub(crate) fn end_round(&mut self, log: &mut Log) {
        if self.core.shaken {
            self.judge(log);
        }
        if self.outcome().is_some() {
            return;
        }
        if self.encounter.is_phased() {
            self.lapse_round();
        }
        self.core.clock.surprised = 0;
        // An effect that would begin with the next round must not decide the last one.
        if self.round() == self.encounter.setup().max_rounds {
            return self.call_time(log);
        }
        self.renew_abilities(log);
        self.begin_round(log);
    }
}
