//! What the page is told of a session.

use beleaguer_protocol::view;
use beleaguer_state::{Phase, SideId};
use serde_json::{Value, json};

use super::menu::{self, menu};
use super::staging::switches;
use super::{Moment, Session};
use crate::chronicle::Frame;

impl Session<'_> {
    /// The game as it stands. One that has just begun has its steps so far.
    pub fn view(&mut self) -> Value {
        self.view_of_steps(if self.serial == 0 { self.fresh } else { 0 })
    }

    /// Only the last `fresh` frames have their positions, for the page to show one by one.
    pub(super) fn view_of_steps(&mut self, fresh: usize) -> Value {
        let ahead = self.ahead().map(|(_, state)| state);
        let Moment { state, side, is_at_table, frames, .. } = &self.present;
        let frame = |(at, it): (usize, &Frame)| {
            let position = (at + fresh >= frames.len()).then_some(&it.position);
            json!({ "lines": it.lines, "chances": it.chances, "actor": it.actor, "target": it.target, "position": position })
        };
        let clock = state.order().map(|order| {
            let begins_round = state.phase() <= Phase::Declare || !state.encounter().is_phased() && self.is_untouched();
            let side = if begins_round { order[0] } else { state.active_side() };
            json!({ "round": state.round(), "side": side.index(), "begins_round": begins_round })
        });
        let others = Vec::from_iter(menu::ready(state).iter().skip(1).filter(|_| ahead.is_some()));
        let choices = (!is_at_table).then(|| menu(ahead.as_ref().unwrap_or(state), &others, &mut self.aide));
        json!({
            "serial": self.serial,
            "side": side.index(),
            "at_table": is_at_table,
            "asks_always": self.asks_always,
            "opponent": self.opponents.playing().name(),
            "agent": self.opponents.chosen(),
            "skill": self.opponents.playing().skill(),
            "agents": self.opponents.names(),
            "switches": switches(state),
            "can_undo": !self.past.is_empty(),
            "frames": Vec::from_iter(frames.iter().map(AsRef::as_ref).enumerate().map(frame)),
            "position": view::position(state),
            "menu": choices,
            "clock": clock,
            "outcome": state.outcome().map(|_| view::node(state)["outcome"].take()),
        })
    }

    /// Under faction turns: whether the first side has yet to do anything.
    fn is_untouched(&self) -> bool {
        let state = &self.present.state;
        let first = state.order().map_or(SideId::FIRST, |order| order[0]);
        state.active_side() == first && state.standing(first).iter().all(|unit| state.is_fresh(unit))
    }
}
