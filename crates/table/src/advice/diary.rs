//! Deeds, gathered by unit.

use beleaguer_protocol::view;
use beleaguer_state::{Action, Event, Phase, SideId, State, UnitId, Way};
use serde::Serialize;
use serde_json::Value;

use crate::words::{BEGINS_TO_CAST, capital, deed, deed_at, series};

/// One unit's part in a round.
#[derive(Clone, Debug, Serialize)]
#[non_exhaustive]
pub struct Errand {
    /// Which it is.
    #[serde(skip)]
    pub id: UnitId,
    /// Its name.
    pub unit: String,
    /// All that it does, as a sentence.
    pub text: String,
    /// The square on which its moves end, if it makes any.
    pub to: Option<[u8; 2]>,
    /// Those deeds in order, as the protocol gives actions.
    pub actions: Vec<Value>,
}

/// In the order in which the units first do something.
#[derive(Default)]
pub(super) struct Diary(Vec<Entry>);

struct Entry {
    unit: UnitId,
    deeds: Vec<String>,
    actions: Vec<Value>,
    to: Option<[u8; 2]>,
}

impl Diary {
    /// Takes an action, and notes it with any that then follow without a choice.
    pub fn act(&mut self, state: &mut State, action: Action) {
        let (turn, mut events) = (turn_of(state), Vec::new());
        // The first is what was asked about, even if it is a reaction.
        let counts = |&(unit, _): &(UnitId, String)| self.0.is_empty() || is_in_turn(state, unit, turn);
        if let Some((unit, deed)) = deed_at(state, action).filter(counts) {
            self.note(unit, action, deed, || view::action_with_area(state, action));
        }
        state.act_unchecked(action, &mut events);
        self.note_forced(state, turn, &events);
    }

    pub fn resolve(&mut self, state: &mut State, value: i16) {
        let (turn, mut events) = (turn_of(state), Vec::new());
        state.resolve_unchecked(value, &mut events);
        self.note_forced(state, turn, &events);
    }

    fn note_forced(&mut self, state: &State, mut turn: Option<SideId>, events: &[Event]) {
        let encounter = state.encounter();
        for event in events.iter().take_while(|event| !matches!(event, Event::Round(_))) {
            match *event {
                Event::Turn(side) => turn = Some(side),
                Event::Acted { unit, action, asked: false } if is_in_turn(state, unit, turn) => {
                    self.note(unit, action, deed(encounter, unit, action), || view::deed(encounter, unit, action));
                }
                _ => {}
            }
        }
    }

    fn note(&mut self, unit: UnitId, action: Action, deed: String, figures: impl FnOnce() -> Value) {
        if matches!(action, Action::Done | Action::Activate(_)) {
            return;
        }
        let entry = self.entry(unit);
        if let Action::Use { way: Way::Release, .. } = action {
            entry.deeds.retain(|earlier| !earlier.starts_with(BEGINS_TO_CAST));
        }
        // A move that a foe has held up is made again.
        if !matches!(action, Action::Move { .. }) || entry.deeds.last() != Some(&deed) {
            entry.deeds.push(deed);
            entry.actions.push(figures());
        }
        if let Action::Move { to, .. } = action {
            entry.to = Some([to.column, to.row]);
        }
    }

    fn entry(&mut self, unit: UnitId) -> &mut Entry {
        let at = self.0.iter().position(|entry| entry.unit == unit).unwrap_or_else(|| {
            self.0.push(Entry { unit, deeds: Vec::new(), actions: Vec::new(), to: None });
            self.0.len() - 1
        });
        &mut self.0[at]
    }

    /// Gives a unit an errand, even if it has done nothing.
    pub fn mention(&mut self, unit: UnitId) {
        self.entry(unit);
    }

    pub fn errands(&self, state: &State, keeps: impl Fn(UnitId) -> bool) -> Vec<Errand> {
        let errand = |Entry { unit: id, deeds, actions, to }: &Entry| {
            let unit = state.encounter().creature(*id).name.clone();
            let deeds = if deeds.is_empty() { "makes no move or attack of its own".into() } else { series(deeds) };
            Errand { id: *id, text: format!("{} {deeds}.", capital(&unit)), unit, to: *to, actions: actions.clone() }
        };
        self.0.iter().filter(|entry| keeps(entry.unit)).map(errand).collect()
    }
}

/// `None` while all sides have their say.
fn turn_of(state: &State) -> Option<SideId> {
    (state.phase() > Phase::Declare).then(|| state.active_side())
}

/// A reaction in another side's turn answers a move that is only imagined, and so is no part of a plan.
fn is_in_turn(state: &State, unit: UnitId, turn: Option<SideId>) -> bool {
    turn.is_none_or(|side| state.encounter().side_of(unit) == side)
}
