//! The game at a table. A request that is refused changes nothing.

mod activity;
mod game;
mod menu;
mod opponent;
mod staging;
mod standing;
mod view;

use std::sync::Arc;
use std::time::Duration;

use beleaguer_agent::Agent;
use beleaguer_arena::{AgentSpec, defaults};
use beleaguer_scenario::{Scenario, Sitting};
use beleaguer_state::{Now, SideId, State, UnitId};
use serde::Deserialize;
use serde_json::{Value, json};

pub use self::activity::Activity;
use self::opponent::Opponents;
use self::staging::Edit;
use self::standing::{Aide, Standing};
use crate::advice::{Advice, Budget, Consultation, as_turn_of};
use crate::chronicle::{Chronicle, Frame, Line};
use crate::page;

const HINT_TIME: Duration = Duration::from_millis(800);

/// `serial` is that of the view in which a choice was made.
#[derive(Debug, Deserialize)]
#[serde(tag = "do", rename_all = "kebab-case", deny_unknown_fields)]
enum Request {
    Act {
        id: u32,
        serial: u64,
    },
    /// The deciding unit goes for a foe, for the rest of the round.
    Attack {
        foe: usize,
        serial: u64,
    },
    EndTurn {
        serial: u64,
    },
    /// Plays the round of the latest advice, or at the table makes its moves.
    Follow {
        serial: u64,
    },
    /// Whether the user is to be asked about every step.
    Ask {
        always: bool,
    },
    /// The area of an action, and who is caught in it.
    Preview {
        id: u32,
    },
    Undo {},
    Hint {},
    /// From the scenario's start, or else from the present position.
    Play {
        side: usize,
        agent: String,
        skill: f64,
        restart: bool,
    },
    Table {},
    Edit {
        edit: Edit,
    },
    Advise {
        side: usize,
        in_character: bool,
    },
}

/// All that undoing goes back to.
#[derive(Clone)]
struct Moment<'e> {
    state: State<'e>,
    /// A description of the position. In table mode it is what edits change.
    now: Option<Now>,
    /// The user's side in a game.
    side: SideId,
    is_at_table: bool,
    seed: u64,
    standing: Standing,
    /// The game so far.
    frames: Vec<Arc<Frame>>,
}

/// What a user has asked for. What is left out comes from the scenario's `[play]` table, or else is the default.
#[derive(Clone, Debug, Default)]
pub struct Wishes {
    /// The user's side.
    pub side: Option<SideId>,
    /// Who plays the others.
    pub opponent: Option<AgentSpec>,
    /// Whether to begin in table mode.
    pub at_table: Option<bool>,
    /// The seed of the dice.
    pub seed: Option<u64>,
}

/// One game, between a person and an agent or set up by hand.
pub struct Session<'e> {
    scenario: &'e Scenario,
    opponents: Opponents,
    /// By side.
    agents: Vec<Box<dyn Agent + 'e>>,
    aide: Aide,
    asks_always: bool,
    present: Moment<'e>,
    past: Vec<Moment<'e>>,
    chronicle: Chronicle,
    /// The frames that the request in hand has added.
    fresh: usize,
    serial: u64,
    /// The latest, until the position changes.
    advice: Option<Advice>,
    activity: Activity,
}

impl<'e> Session<'e> {
    /// `luck` seeds the dice, if nothing else does.
    pub fn new(scenario: &'e Scenario, wishes: Wishes, luck: u64) -> Result<Self, String> {
        let (encounter, saved) = (scenario.encounter(), scenario.sitting());
        let saved_opponent = || opponent::from_file(saved.opponent.as_deref().unwrap_or(defaults::OPPONENT));
        let opponents = Opponents::new(wishes.opponent.map_or_else(saved_opponent, Ok)?);
        let seed = wishes.seed.or(saved.seed).unwrap_or(luck >> game::SPARE_BITS);
        let present = Moment {
            state: State::new(encounter),
            now: None,
            side: wishes.side.or(saved.side).unwrap_or(SideId::FIRST),
            is_at_table: wishes.at_table.unwrap_or(saved.is_at_table),
            seed,
            standing: Standing::default(),
            frames: Vec::new(),
        };
        let mut session = Self {
            scenario,
            opponents: opponents.clone(),
            agents: Vec::new(),
            aide: Aide::new(encounter),
            asks_always: saved.asks_always,
            present,
            past: Vec::new(),
            chronicle: Chronicle::new(encounter),
            fresh: 0,
            serial: 0,
            advice: None,
            activity: Activity::default(),
        };
        session.seat(opponents)?;
        session.restart(seed);
        session.roll_hit_points();
        Ok(session)
    }

    /// Puts the log of the game that was saved, as the frames of its last view, before what is to come.
    pub fn recall(&mut self, frames: Value) {
        let frames: Vec<Frame> = serde_json::from_value(frames).unwrap_or_default();
        let sides = self.scenario.encounter().sides().len();
        if !frames.is_empty() && frames.iter().all(|frame| frame.chances.len() == sides) {
            self.present.frames = frames.into_iter().map(Arc::new).collect();
            self.fresh = 0;
        }
    }

    /// Begins in table mode, or else plays on to the user's first decision.
    pub fn begin(&mut self) -> Result<(), String> {
        if self.present.is_at_table { self.go_to_table() } else { self.play_on() }
    }

    /// Who plays the sides that the user does not.
    pub fn opponent(&self) -> &AgentSpec {
        self.opponents.playing()
    }

    /// The user's side.
    pub fn side(&self) -> SideId {
        self.present.side
    }

    /// A note of what it is busy with, which can be read from another thread.
    pub fn activity(&self) -> Activity {
        self.activity.clone()
    }

    /// The page that plays it, through a server.
    pub fn page(&self) -> String {
        page::of_table(self.scenario)
    }

    /// What a page needs to know of its fight.
    pub fn briefing(&self) -> Value {
        page::briefing(self.scenario, self.scenario.name())
    }

    /// Answers the page's request, in JSON, with the new view or with what was asked for.
    pub fn handle(&mut self, request: &[u8]) -> Result<Value, String> {
        let request = serde_json::from_slice(request).map_err(|cause| format!("this is no request: {cause}"))?;
        let before = self.present.clone();
        self.fresh = 0;
        let done = match request {
            Request::Hint {} if self.present.is_at_table => return Err("a hint is for a game".into()),
            Request::Hint {} => return self.advise(self.present.side, false),
            Request::Advise { side, in_character } => return self.advise(self.side_numbered(side)?, in_character),
            Request::Preview { id } => return self.preview(id),
            Request::Ask { always } => {
                self.asks_always = always;
                return Ok(self.moved_on());
            }
            Request::Undo {} => {
                self.present = self.past.pop().ok_or("there is nothing to undo")?;
                return Ok(self.moved_on());
            }
            Request::Act { id, serial } => self.check(serial).and_then(|()| self.act(id)),
            Request::Attack { foe, serial } => self.check(serial).and_then(|()| self.attack(foe)),
            Request::EndTurn { serial } => self.check(serial).and_then(|()| self.end_turn()),
            Request::Follow { serial } => self.check(serial).and_then(|()| self.follow_advice()),
            Request::Play { side, agent, skill, restart } => self.play(side, &agent, skill, restart),
            Request::Table {} => self.go_to_table(),
            Request::Edit { edit } => self.edit(&edit),
        };
        if let Err(cause) = done {
            self.present = before;
            return Err(cause);
        }
        self.past.push(before);
        Ok(self.moved_on())
    }

    fn moved_on(&mut self) -> Value {
        self.serial += 1;
        self.advice = None;
        self.view_of_steps(self.fresh)
    }

    fn check(&self, serial: u64) -> Result<(), String> {
        let refusal = "the game has moved on since that was chosen, perhaps in another tab";
        if serial == self.serial { Ok(()) } else { Err(refusal.into()) }
    }

    fn side_numbered(&self, number: usize) -> Result<SideId, String> {
        self.scenario.encounter().sides().nth(number).ok_or_else(|| format!("there is no side {number}"))
    }

    fn unit_numbered(&self, number: usize) -> Result<UnitId, String> {
        self.scenario.encounter().units().nth(number).ok_or_else(|| format!("there is no unit {number}"))
    }

    /// The position stays as it is. With no initiative yet, the side that the user does not play has it.
    fn go_to_table(&mut self) -> Result<(), String> {
        let Moment { state, side, .. } = &self.present;
        let advised = state.encounter().sides().filter(|it| it != side).last().unwrap_or_default();
        let clock = Edit::Clock { round: state.round().max(1), side: advised.index(), begins_round: true };
        let needs_a_clock = state.order().is_none() && state.outcome().is_none();
        self.present.is_at_table = true;
        self.present.standing = Standing::default();
        if needs_a_clock { self.edit(&clock) } else { Ok(()) }
    }

    fn edit(&mut self, edit: &Edit) -> Result<(), String> {
        let Moment { state, now, is_at_table: true, frames, .. } = &mut self.present else {
            return Err("units can be moved by hand only in table mode".into());
        };
        // A move or a blow that is under way may make no sense after the change.
        let mut edited = now.clone().filter(|now| now.steps.is_empty()).unwrap_or_else(|| state.roughly_now());
        edit.apply(&mut edited, state)?;
        *state = staging::settled(state.encounter(), &mut edited)?;
        let line = Line::new("table", format!("round {}, as set up at the table", edited.round));
        *now = Some(edited);
        frames.pop_if(|last| last.lines.iter().all(|line| line.kind == "table"));
        self.chronicle.remark(state, line);
        self.file_frames();
        Ok(())
    }

    fn file_frames(&mut self) {
        self.fresh += self.chronicle.frames.len();
        self.present.frames.extend(self.chronicle.frames.drain(..).map(Arc::new));
    }

    /// In a game it is for the one decision that the page asks about. At the table it is for the board as it stands.
    fn advise(&mut self, side: SideId, in_character: bool) -> Result<Value, String> {
        let Moment { state, is_at_table, seed, .. } = &self.present;
        let mut consultation = Consultation::new(side);
        consultation.in_character = in_character;
        consultation.whole_side = *is_at_table;
        consultation.as_shown = *is_at_table;
        // Its imagined dice must not be the game's.
        consultation.seed = !seed;
        if !is_at_table {
            consultation.budget = Budget::Time(HINT_TIME);
        }
        let turned = as_turn_of(state, side).filter(|_| *is_at_table);
        let mut advice = consultation.advise(turned.as_ref().unwrap_or(state)).map_err(|cause| cause.to_string())?;
        let name = &state.encounter().side(side).name;
        advice.assumed.splice(..0, turned.map(|_| format!("It is the turn of {name}, on the board as it stands.")));
        let ids: Vec<_> = advice.options.iter().map(|option| option.action.id()).collect();
        let counts_lives = advice.counts_lives();
        let answer = json!({ "verdict": advice.verdict(), "counts_lives": counts_lives, "ids": ids, "advice": advice });
        self.advice = Some(advice);
        Ok(answer)
    }

    fn follow_advice(&mut self) -> Result<(), String> {
        let advice = self.advice.as_ref().ok_or("there is no advice for this position")?;
        let steps = advice.steps.clone();
        if !self.present.is_at_table {
            self.present.standing.follow(&self.present.state, steps);
            return self.play_on();
        }
        let destinations = advice.round.iter().filter_map(|errand| Some((errand.id, errand.to?)));
        self.edit(&Edit::Moves(destinations.collect()))
    }

    /// The present position as a scenario, with how it is being played.
    pub fn saved(&self) -> Result<String, String> {
        let Moment { state, now, side, is_at_table, seed, .. } = &self.present;
        let sitting = Sitting {
            is_at_table: *is_at_table,
            side: Some(*side),
            opponent: opponent::for_file(self.opponent()),
            seed: Some(*seed),
            asks_always: self.asks_always,
        };
        let now = now.clone().unwrap_or_else(|| state.roughly_now());
        self.scenario.saved(&now, &sitting).map_err(|cause| cause.to_string())
    }
}
