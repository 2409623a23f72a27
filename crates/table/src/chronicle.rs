//! A fight told in frames: what happened, and the position that it left.

use crate::words::{capital, deed};
use beleaguer_protocol::view;
use beleaguer_state::{Action, Encounter, End, Event, Modifiers, Outcome, Purpose, Roll, State, Step};
use serde::{Deserialize, Serialize};
use serde_json::Value;

use crate::prospects::Prospects;

#[derive(Clone, Debug, Serialize, Deserialize)]
pub(crate) struct Line {
    /// `round`, `deed`, `die`, `effect`, `table` or `end`.
    pub kind: String,
    pub text: String,
    /// The side that does a deed, and its maneuvers.
    pub side: Option<usize>,
    pub maneuvers: Vec<String>,
}

#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub(crate) struct Frame {
    pub lines: Vec<Line>,
    pub position: Value,
    /// Each side's expected score.
    pub chances: Vec<f32>,
    /// The units of its latest deed.
    pub actor: Option<usize>,
    pub target: Option<usize>,
}

pub(crate) struct Chronicle {
    prospects: Prospects,
    pub frames: Vec<Frame>,
    open: Frame,
}

impl Line {
    pub fn new(kind: &str, text: impl AsRef<str>) -> Self {
        Self { kind: kind.into(), text: capital(text.as_ref()), side: None, maneuvers: Vec::new() }
    }
}

impl Chronicle {
    pub fn new(encounter: &Encounter) -> Self {
        Self { prospects: Prospects::new(encounter), frames: Vec::new(), open: Frame::default() }
    }

    /// The start of the fight, with what happens before its first step.
    pub fn start<'e>(&mut self, encounter: &'e Encounter) -> State<'e> {
        let mut events = Vec::new();
        let state = State::new_logged(encounter, &mut events);
        self.tell(&state, &events, None);
        if state.roll().is_none_or(|roll| roll.purpose() != Purpose::HitPoints) {
            self.close(&state);
        }
        state
    }

    /// Takes a step that the position allows. A frame ends where a new deed or a new roll for its own sake begins.
    pub fn take(&mut self, state: &mut State, step: Step) {
        let (modifiers, mut events) = (state.modifiers(), Vec::new());
        let was_rolling_up = state.roll().is_some_and(|roll| roll.purpose() == Purpose::HitPoints);
        match step {
            Step::Act(action) => state.act_unchecked(action, &mut events),
            Step::Roll(value) => state.resolve_unchecked(value, &mut events),
        }
        self.tell(state, &events, modifiers.as_ref());
        let has_dice = self.open.lines.iter().any(|line| line.kind == "die");
        let is_over = match state.roll().map(|roll| roll.purpose()) {
            Some(Purpose::HitPoints) => false,
            Some(Purpose::Attack | Purpose::Initiative | Purpose::Morale) => has_dice,
            Some(_) => was_rolling_up,
            None => true,
        };
        if is_over && !self.open.lines.is_empty() {
            self.close(state);
        }
    }

    /// Adds a frame of its own.
    pub fn remark(&mut self, state: &State, line: Line) {
        self.open.lines.push(line);
        self.close(state);
    }

    fn close(&mut self, state: &State) {
        let chances = self.prospects.of(state);
        self.frames.push(Frame { position: view::position(state), chances, ..std::mem::take(&mut self.open) });
    }

    fn tell(&mut self, after: &State, events: &[Event], modifiers: Option<&Modifiers>) {
        let encounter = after.encounter();
        for (at, &event) in events.iter().enumerate() {
            let line = match event {
                Event::Turn(_) | Event::Acted { action: Action::Done | Action::Activate(_), .. } => continue,
                Event::Moved { unit, to } => {
                    let is_as_told = |it: &Event| match *it {
                        Event::Acted { unit: who, action: Action::Move { to: aim, .. }, .. } => {
                            (who, aim) == (unit, to)
                        }
                        _ => false,
                    };
                    let goes_on =
                        events[at + 1..].iter().any(|it| matches!(*it, Event::Moved { unit: who, .. } if who == unit));
                    if goes_on || events.iter().any(is_as_told) {
                        continue;
                    }
                    Line::new("effect", encounter.narrate(event))
                }
                Event::Acted { unit, action, .. } => {
                    (self.open.actor, self.open.target) = (Some(unit.index()), action.target().map(|it| it.index()));
                    Line {
                        side: Some(encounter.side_of(unit).index()),
                        maneuvers: action.maneuvers().iter().map(|it| encounter.name_of(it).into()).collect(),
                        ..Line::new(
                            "deed",
                            format!("{} {}", encounter.creature(unit).name, deed(encounter, unit, action)),
                        )
                    }
                }
                Event::Rolled { roll, .. } if roll.purpose() == Purpose::Initiative => {
                    let Some(order) = after.order() else { continue };
                    let names: Vec<_> = order.iter().map(|&side| encounter.side(side).name.as_str()).collect();
                    Line::new("die", format!("initiative: {}", names.join(", then ")))
                }
                Event::Rolled { roll, value } => Line::new("die", die(encounter, roll, value, modifiers)),
                Event::Round(_) => Line::new("round", encounter.narrate(event)),
                Event::Over(outcome) => Line::new("end", ending(encounter, outcome)),
                _ => Line::new("effect", encounter.narrate(event)),
            };
            self.open.lines.push(line);
        }
    }
}

fn ending(encounter: &Encounter, outcome: Outcome) -> String {
    let reason = match outcome.end() {
        End::Defeat => "no foe is left in the fight",
        End::Escape => "enough have got away",
        End::Survived => "it has held out to the last round",
        End::Time => "the last round is over",
        _ => "the last sides went out together",
    };
    match outcome.winner() {
        Some(side) => format!("Won by {}: {reason}", encounter.side(side).name),
        None => format!("A draw: {reason}"),
    }
}

fn die(encounter: &Encounter, roll: Roll, value: i16, modifiers: Option<&Modifiers>) -> String {
    let Some(Modifiers { times, bonuses, armour, .. }) = modifiers else {
        let (text, plus) =
            (encounter.narrate(Event::Rolled { roll, value }), encounter.creature(roll.unit()).hp.plus());
        return match roll.purpose() {
            Purpose::Morale if encounter.is_phased() => text.replace(", needs ", ", breaks on "),
            Purpose::HitPoints if plus != 0 => format!("{text} {plus:+} = {}", (value + plus).max(1)),
            _ => text,
        };
    };
    let sum = |parts: &[(String, i16)]| parts.iter().map(|part| i32::from(part.1)).sum::<i32>();
    let itemised =
        |parts: &[(String, i16)]| parts.iter().map(|(reason, part)| format!(" {part:+} {reason}")).collect::<String>();
    let (dice, total) = (roll.to_string(), i32::from(value) * i32::from(*times) + sum(bonuses));
    let mut text = format!("{}: {} shows {value}", roll.purpose(), dice.split(',').next().unwrap_or_default());
    if *times != 1 {
        text += &format!(" × {times}");
    }
    if total != i32::from(value) || !bonuses.is_empty() {
        text += &format!("{} = {total}", itemised(bonuses));
    }
    let Some(needs) = roll.needs() else { return text };
    let changes = match &armour[..] {
        [(_, base), changes @ ..] if !changes.is_empty() => format!(" ({base}{})", itemised(changes)),
        _ => String::new(),
    };
    let natural =
        if (value >= needs) != (total >= sum(armour)) { format!(", on a natural {value}") } else { String::new() };
    format!(
        "{text}, against ascending AC {}{changes}: {}{natural}",
        sum(armour),
        if value >= needs { "a hit" } else { "a miss" }
    )
}
