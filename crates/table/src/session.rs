//! The game at a table. A request that is refused changes nothing.

use std::ops::Range;
use std::time::Duration;

use crate::advice::{Budget, Consultation};
use beleaguer_agent::Agent;
use beleaguer_arena::AgentSpec;
use beleaguer_protocol::view;
use beleaguer_scenario::Scenario;
use beleaguer_state::{KeyedDice, Now, Phase, Purpose, Roller, SideId, State, Step, mix};
use serde::Deserialize;
use serde_json::{Value, json};

use crate::activity::Activity;
use crate::chronicle::{Chronicle, Line};
use crate::menu::menu;
use crate::page;
use crate::staging::{Edit, switches};

/// A page may choose only these, or the agent that the command named, since others read files or run programs.
const BUILT_IN: [&str; 6] = ["mcts", "learned", "greedy", "instinct", "brute", "random"];
const HINT_TIME: Duration = Duration::from_millis(800);

#[derive(Debug, Deserialize)]
#[serde(tag = "do", rename_all = "kebab-case", deny_unknown_fields)]
enum Request {
    /// `serial` is that of the view which the action was chosen in.
    Act {
        id: u32,
        serial: u64,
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
    /// The user's side, or none in table mode.
    side: Option<SideId>,
    seed: u64,
    /// The frames that tell of this game.
    frames: Range<usize>,
}

/// One game, between a person and an agent or set up by hand.
pub struct Session<'e> {
    scenario: &'e Scenario,
    named: AgentSpec,
    opponent: AgentSpec,
    /// By side.
    agents: Vec<Box<dyn Agent + 'e>>,
    present: Moment<'e>,
    past: Vec<Moment<'e>>,
    chronicle: Chronicle,
    serial: u64,
    activity: Activity,
}

impl<'e> Session<'e> {
    /// The user plays `side`.
    pub fn new(scenario: &'e Scenario, side: SideId, opponent: AgentSpec, seed: u64) -> Result<Self, String> {
        let (encounter, named) = (scenario.encounter(), opponent.clone());
        let present = Moment { state: State::new(encounter), now: None, side: None, seed, frames: 0..0 };
        let chronicle = Chronicle::new(encounter);
        let mut session = Self {
            scenario,
            named,
            opponent,
            agents: Vec::new(),
            present,
            past: Vec::new(),
            chronicle,
            serial: 0,
            activity: Activity::default(),
        };
        session.seat(session.named.clone())?;
        session.restart(seed);
        session.roll_hit_points();
        session.present.side = Some(side);
        Ok(session)
    }

    /// Begins in table mode, or else plays on to the user's first decision.
    pub fn begin(&mut self, at_table: bool) -> Result<(), String> {
        if at_table { self.go_to_table() } else { self.play_on() }
    }

    /// A note of what it is busy with, which can be read from another thread.
    pub fn activity(&self) -> Activity {
        self.activity.clone()
    }

    /// The page that plays it.
    pub fn page(&self) -> String {
        page::of_table(self.scenario)
    }

    /// Answers the page's request, in JSON, with the new view or with the advice that was asked for.
    pub fn handle(&mut self, request: &[u8]) -> Result<Value, String> {
        let request = serde_json::from_slice(request).map_err(|cause| format!("this is no request: {cause}"))?;
        let before = self.present.clone();
        let done = match request {
            Request::Hint {} => {
                return self.advice(self.present.side.ok_or("a hint is for a game")?, false, Some(HINT_TIME));
            }
            Request::Advise { side, in_character } => return self.advice(self.side(side)?, in_character, None),
            Request::Undo {} => {
                self.present = self.past.pop().ok_or("there is nothing to undo")?;
                self.chronicle.frames.truncate(self.present.frames.end);
                self.serial += 1;
                return Ok(self.view(0));
            }
            Request::Act { id, serial } => self.act(id, serial),
            Request::Play { side, agent, skill, restart } => self.play(side, &agent, skill, restart),
            Request::Table {} => self.go_to_table(),
            Request::Edit { edit } => self.edit(&edit),
        };
        if let Err(cause) = done {
            self.chronicle.frames.truncate(before.frames.end);
            self.present = before;
            return Err(cause);
        }
        self.serial += 1;
        let fresh = self.present.frames.end - before.frames.end;
        self.past.push(before);
        Ok(self.view(fresh))
    }

    fn side(&self, number: usize) -> Result<SideId, String> {
        self.scenario.encounter().sides().nth(number).ok_or_else(|| format!("there is no side {number}"))
    }

    fn seat(&mut self, opponent: AgentSpec) -> Result<(), String> {
        let encounter = self.scenario.encounter();
        let player = opponent.prepare(encounter).map_err(|cause| cause.to_string())?;
        (self.agents, self.opponent) = (encounter.sides().map(|_| player.agent()).collect(), opponent);
        self.agents.iter_mut().for_each(|agent| agent.begin(mix(self.present.seed, self.serial)));
        Ok(())
    }

    fn restart(&mut self, seed: u64) {
        let (encounter, first) = (self.scenario.encounter(), self.chronicle.frames.len());
        let state = self.chronicle.start(encounter);
        let now = state.now().or(encounter.now().cloned());
        self.present = Moment { state, now, side: self.present.side, seed, frames: first..self.chronicle.frames.len() };
    }

    fn roll_hit_points(&mut self) {
        while let Some(roll) = self.present.state.roll().filter(|it| it.purpose() == Purpose::HitPoints) {
            KeyedDice::new(self.present.seed).roll(&roll).into_iter().for_each(|value| self.take(Step::Roll(value)));
        }
    }

    fn take(&mut self, step: Step) {
        let Moment { state, now, frames, .. } = &mut self.present;
        self.chronicle.take(state, step);
        now.iter_mut().for_each(|now| now.steps.push(step));
        (*now, frames.end) = (state.now().or(now.take()), self.chronicle.frames.len());
    }

    fn play_on(&mut self) -> Result<(), String> {
        let played = self.play_others();
        self.activity.set(None);
        played
    }

    /// The dice are keyed, so undoing a choice does not buy another roll.
    fn play_others(&mut self) -> Result<(), String> {
        loop {
            let Moment { state, side, seed, .. } = &self.present;
            let step = match (state.roll().and_then(|roll| KeyedDice::new(*seed).roll(&roll)), state.decision()) {
                (Some(value), _) => Step::Roll(value),
                (_, Some(decision)) if Some(decision.side) != *side => {
                    let (name, round) = (self.opponent.name(), state.round());
                    let unit = &state.encounter().creature(decision.unit).name;
                    self.activity.set(Some(format!("Round {round}: {name} is choosing for {unit}")));
                    let agent = &mut self.agents[decision.side.index()];
                    let action = agent.choose(state);
                    if let Some(fault) = agent.fault().map(String::from) {
                        agent.begin(*seed);
                        return Err(format!("{} failed: {fault}", self.opponent.name()));
                    }
                    Step::Act(action)
                }
                _ => return Ok(()),
            };
            self.take(step);
        }
    }

    fn act(&mut self, id: u32, serial: u64) -> Result<(), String> {
        if serial != self.serial {
            return Err("the game has moved on since that was chosen, perhaps in another tab".into());
        }
        let action = self.present.side.and_then(|_| self.present.state.action_with_id(id));
        self.take(Step::Act(action.ok_or("that action is not on offer")?));
        self.play_on()
    }

    fn play(&mut self, side: usize, agent: &str, skill: f64, restart: bool) -> Result<(), String> {
        let opponent = match BUILT_IN.contains(&agent) {
            false if agent != self.named.name() => {
                return Err(format!("choose the agent from: {}", self.agent_names().join(", ")));
            }
            true if skill != 1.0 || agent != self.named.name() => {
                let skill = if skill == 1.0 { String::new() } else { format!(":skill={skill}") };
                format!("{agent}{skill}").parse().map_err(|cause: beleaguer_arena::Error| cause.to_string())?
            }
            _ => self.named.clone(),
        };
        self.present.side = Some(self.side(side)?);
        self.seat(opponent)?;
        if restart {
            self.restart(mix(self.present.seed, self.serial));
        }
        self.play_on()
    }

    /// The round starts afresh, or a later side's turn does. With no initiative yet, the agent's side has it.
    fn go_to_table(&mut self) -> Result<(), String> {
        let Moment { state, side, .. } = &self.present;
        let advised = state.encounter().sides().filter(|&it| Some(it) != *side).last().unwrap_or_default();
        let first = state.order().map_or(advised, |order| order[0]);
        let begins_round = state.order().is_none() || state.phase() == Phase::Declare || state.active_side() == first;
        let side = if begins_round { first } else { state.active_side() }.index();
        let clock = Edit::Clock { round: state.round().max(1), side, begins_round };
        (self.present.now, self.present.side) = (Some(state.roughly_now()), None);
        self.edit(&clock)
    }

    fn edit(&mut self, edit: &Edit) -> Result<(), String> {
        let Moment { state, now: Some(now), side: None, frames, .. } = &mut self.present else {
            return Err("units can be moved by hand only in table mode".into());
        };
        edit.apply(now, state)?;
        *state = State::at(self.scenario.encounter(), now).map_err(|cause| cause.to_string().replace('`', ""))?;
        let start = self.chronicle.frames.len();
        self.chronicle.remark(state, Line::new("round", format!("round {}, as set up at the table", now.round)));
        *frames = start..start + 1;
        Ok(())
    }

    fn advice(&self, side: SideId, in_character: bool, time: Option<Duration>) -> Result<Value, String> {
        let mut consultation = Consultation::new(side);
        (consultation.budget, consultation.in_character) =
            (time.map_or(consultation.budget, Budget::Time), in_character);
        // A hint is for the one decision that the page asks about.
        consultation.whole_side = self.present.side.is_none();
        // Its imagined dice must not be the game's.
        consultation.seed = !self.present.seed;
        let advice = consultation.advise(&self.present.state).map_err(|cause| cause.to_string())?;
        let ids: Vec<_> = advice.options.iter().map(|option| option.action.id()).collect();
        Ok(json!({ "verdict": advice.verdict(), "ids": ids, "advice": advice }))
    }

    fn agent_names(&self) -> Vec<&str> {
        std::iter::once(self.named.name()).chain(BUILT_IN.into_iter().filter(|&it| it != self.named.name())).collect()
    }

    /// Only the last `fresh` frames have their positions, for the page to show one by one.
    pub fn view(&self, fresh: usize) -> Value {
        let Moment { state, now, side, frames, .. } = &self.present;
        let frame = |at: usize| {
            let it = &self.chronicle.frames[at];
            let position = (at + fresh >= frames.end).then_some(&it.position);
            json!({ "lines": it.lines, "chances": it.chances, "actor": it.actor, "target": it.target, "position": position })
        };
        let clock = |now: &Now| json!({ "round": now.round, "side": now.turn.or(now.order.first().copied()).map(SideId::index), "begins_round": now.turn.is_none() });
        json!({
            "serial": self.serial,
            "side": side.map(SideId::index),
            "opponent": self.opponent.name(),
            "agents": self.agent_names(),
            "switches": switches(state),
            "can_undo": !self.past.is_empty(),
            "frames": frames.clone().map(frame).collect::<Vec<_>>(),
            "position": view::position(state),
            "menu": side.and_then(|_| menu(state)),
            "clock": now.as_ref().map(clock),
            "outcome": state.outcome().map(|_| view::node(state)["outcome"].take()),
        })
    }

    /// The present position as a scenario.
    pub fn saved(&self) -> Result<String, String> {
        let at = |now| self.scenario.standalone_at(now).map_err(|cause| cause.to_string());
        self.present.now.as_ref().map_or_else(|| Ok(self.scenario.standalone()), at)
    }
}
