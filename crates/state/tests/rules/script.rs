//! Fights with scripted dice. A script reads like the fight's log, one step to a line:
//!
//! - `a: attack x with sword` takes that action.
//! - `a rolls attack (1d20, needs 10): 12` demands that very roll, and gives it a value.
//! - `a can move to [1, 0]` and `a cannot move` look at the rest of the round, for actions that start so.
//! - `no roll` demands that none is waiting, and `no TEXT` that nothing so far unread in the log has that text.
//! - Any other line must come next in the log, or later.
//!
//! To get to a line, decisions are passed with `done`. Only a `Round` line, or the fight's end, passes a round's end,
//! and nothing passes a roll.

use std::collections::VecDeque;
use std::fmt::Write;

use beleaguer_state::{Action, Event, Prompt, State, UnitId};

use crate::common::load;

/// What a unit is unless a setting says otherwise. Its saves are 12, 13, 14, 15 and 16.
const PLAIN_UNIT: &str = "[[creature]]\nname = 'plain'\nhp = 20\naac = 10\nattack_bonus = 0\nmorale = false\n\
                          attacks = [{ name = 'sword', damage = '1d8' }]\nmissiles = []\nspare = []\nspells = []";
const SIDES: [(&str, std::ops::RangeInclusive<char>); 3] =
    [("us", 'a'..='o'), ("them", 'r'..='z'), ("others", 'p'..='q')];

pub struct Fight {
    pub state: State<'static>,
    log: Vec<String>,
    unread: VecDeque<String>,
}

/// The map's rows are split by `/`, and each letter on it is a unit of that name. A setting is a top-level key,
/// or `NAME: keys` for a unit or a side; `at` moves a unit to raised ground. `us` goes first unless `initiative` is set.
pub fn fight(rules: &str, map: &str, settings: &[&str]) -> Fight {
    let keys_of = |name: &str| {
        settings.iter().filter_map(move |it| it.strip_prefix(name)?.strip_prefix(": ")).collect::<Vec<_>>()
    };
    let mut text = format!("rules = '{rules}'\nmap = {:?}\n", map.split('/').collect::<Vec<_>>());
    if !settings.iter().any(|it| it.starts_with("initiative")) {
        text += "initiative = 'us'\n";
    }
    settings.iter().filter(|it| !it.contains(": ")).for_each(|it| writeln!(text, "{it}").unwrap());
    text += PLAIN_UNIT;
    for (side, marks) in SIDES.into_iter().filter(|(_, marks)| marks.clone().any(|mark| map.contains(mark))) {
        write!(text, "\n[[side]]\nname = '{side}'\n{}\nunit = [", keys_of(side).join("\n")).unwrap();
        for mark in marks.filter(|&mark| map.contains(mark)) {
            let own: String = keys_of(&mark.to_string()).iter().map(|keys| format!(", {keys}")).collect();
            let at = if own.contains(", at = ") { String::new() } else { format!(", at = '{mark}'") };
            write!(text, "{{ name = '{mark}', like = 'plain'{at}{own} }},").unwrap();
        }
        text += "]";
    }
    let mut events = Vec::new();
    let state = State::new_logged(Box::leak(Box::new(load(&text))).encounter(), &mut events);
    let mut fight = Fight { state, log: Vec::new(), unread: VecDeque::new() };
    fight.record(events);
    fight
}

impl Fight {
    #[track_caller]
    pub fn play(mut self, script: &str) -> Self {
        for line in script.lines().map(str::trim).filter(|line| !line.is_empty()) {
            if let Err(fault) = self.step(line) {
                let waiting =
                    self.state.roll().map_or_else(|| self.offers(&self.state).join("; "), |roll| roll.to_string());
                panic!("`{line}`: {fault}\n{}\n{}waiting at: {waiting}", self.log.join("\n"), self.state);
            }
        }
        self
    }

    pub fn unit(&self, name: &str) -> UnitId {
        self.state.encounter().unit_named(name).unwrap_or_else(|| panic!("there is no {name}"))
    }

    fn step(&mut self, line: &str) -> Result<(), &'static str> {
        let demand = |holds: bool, fault| if holds { Ok(()) } else { Err(fault) };
        if line == "no roll" {
            demand(self.state.roll().is_none(), "a roll is waiting")
        } else if let Some(text) = line.strip_prefix("no ") {
            demand(!self.unread.iter().any(|it| it.contains(text)), "it happened")
        } else if let Some((name, start)) = line.split_once(" cannot ") {
            demand(!self.will_be_offered(self.unit(name), start), "it is on offer")
        } else if let Some((name, start)) = line.split_once(" can ") {
            demand(self.will_be_offered(self.unit(name), start), "it is not on offer")
        } else if let Some((_, value)) = line.rsplit_once("): ") {
            self.roll(line, value.parse().unwrap())
        } else if let Some((name, text)) = line.split_once(": ") {
            self.act(self.unit(name), text)
        } else {
            self.expect(line)
        }
    }

    fn roll(&mut self, line: &str, value: i16) -> Result<(), &'static str> {
        while self.state.roll().is_none() {
            self.pass(None, false)?;
        }
        let mut events = Vec::new();
        self.state.resolve(value, &mut events).map_err(|_| "the dice cannot show that")?;
        self.unread.clear();
        self.record(events);
        if self.unread.pop_front().is_some_and(|it| it == line) { Ok(()) } else { Err("another roll came") }
    }

    fn act(&mut self, unit: UnitId, text: &str) -> Result<(), &'static str> {
        loop {
            let deciding = self.state.decision().is_some_and(|it| it.unit == unit || it.prompt == Prompt::Activate);
            if let Some(action) = self.state.parse_action(text).ok().filter(|_| deciding) {
                self.unread.clear();
                self.take(action);
                return Ok(());
            }
            self.pass(Some(unit), false)?;
        }
    }

    fn expect(&mut self, line: &str) -> Result<(), &'static str> {
        let is_far = ["Round ", "Won by ", "A draw "].iter().any(|start| line.starts_with(start));
        loop {
            match self.unread.pop_front() {
                Some(next) if next == line => return Ok(()),
                Some(_) => {}
                None => self.pass(None, is_far)?,
            }
        }
    }

    fn pass(&mut self, next: Option<UnitId>, past_rounds: bool) -> Result<(), &'static str> {
        if !past_rounds && self.round_has_ended() {
            return Err("the round ended first");
        }
        self.take(idle(&self.state, next).ok_or("something else came first")?);
        Ok(())
    }

    fn round_has_ended(&self) -> bool {
        self.unread.iter().any(|it| it.starts_with("Round ") && it != "Round 1")
    }

    fn take(&mut self, action: Action) {
        let mut events = Vec::new();
        self.state.act(action, &mut events).unwrap();
        self.record(events);
    }

    fn record(&mut self, events: Vec<Event>) {
        let lines = events.into_iter().map(|event| self.state.encounter().narrate(event)).collect::<Vec<_>>();
        self.unread.extend(lines.iter().cloned());
        self.log.extend(lines);
    }

    fn will_be_offered(&self, unit: UnitId, start: &str) -> bool {
        assert!(self.state.roll().is_none(), "a roll hides what {unit:?} is offered\n{}", self.log.join("\n"));
        if self.round_has_ended() {
            return false;
        }
        let mut ahead = self.state.clone();
        while let Some(decision) = ahead.decision().filter(|_| ahead.round() == self.state.round()) {
            if decision.unit == unit && self.offers(&ahead).iter().any(|it| it.starts_with(start)) {
                return true;
            }
            let Some(action) = idle(&ahead, Some(unit)) else { break };
            ahead.act(action, &mut ()).unwrap();
        }
        false
    }

    fn offers(&self, state: &State) -> Vec<String> {
        let mut actions = Vec::new();
        state.actions(&mut actions);
        let text = |&action| Some(state.encounter().describe(state.decision()?.unit, action));
        actions.iter().filter_map(text).collect()
    }
}

/// The action that does nothing, if there is one. Where units take turns, `next` goes first.
fn idle(state: &State, next: Option<UnitId>) -> Option<Action> {
    let turns = next.into_iter().chain([state.decision()?.unit]).map(Action::Activate);
    turns.chain([Action::Done]).find(|&action| state.allows(action))
}
