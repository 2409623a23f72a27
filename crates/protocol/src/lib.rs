//! An agent that is another program, spoken to in JSON lines. docs/agents.md gives the protocol.

mod files;
mod process;
mod search;
pub mod view;
mod warden;

use std::fmt;
use std::sync::atomic::AtomicUsize;
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};
use std::time::{Duration, Instant};

use beleaguer_agent::Agent;
use beleaguer_heuristic::Brute;
use beleaguer_state::setup::limits;
use beleaguer_state::{Action, Decision, Encounter, SideId, State};
use serde_json::json;

pub use self::files::Files;
use self::process::Process;

/// The version of the protocol. Keys and kinds of message that need no answer may be added within one.
const PROTOCOL: u32 = 1;
/// The time for one decision.
pub const USUAL_LIMIT: Duration = Duration::from_secs(5);
/// A program's first answer may take so many times the limit, since it has yet to start up.
const START_UP: u32 = 4;

/// A command, and its processes that are between games.
pub struct Program {
    command: String,
    words: Vec<String>,
    limit: Duration,
    /// By side. A process keeps to one, so it cannot take the dice of a pair's first game into the second.
    idle: [Mutex<Vec<Process>>; limits::SIDES],
    /// The bytes of standard error that its processes have had passed on.
    chatter: Arc<AtomicUsize>,
}

impl Program {
    /// Checks that the command can be run. It has `limit` for each decision.
    pub fn new(command: &str, limit: Duration) -> Result<Self, String> {
        // A backslash is part of a path on Windows.
        let words = shlex::split(&if cfg!(windows) { command.replace('\\', "\\\\") } else { command.into() });
        let words = words.ok_or_else(|| format!("the command `{command}` has a quote that is not closed"))?;
        let Some(program) = words.first() else {
            return Err("give the command, as in \"exec:python3 agent.py\"".into());
        };
        which::which(program).map_err(|_| match std::path::Path::new(program).is_file() {
            true => format!("the file `{program}` cannot be run by itself: put its interpreter first, as in \"exec:python3 {program}\""),
            false => format!("there is no program `{program}` that can be run"),
        })?;
        Ok(Self { command: command.into(), words, limit, idle: Default::default(), chatter: Arc::default() })
    }

    /// The files of its command, as they are now.
    pub fn files(&self) -> Files {
        Files::of(&self.words)
    }

    fn idle(&self, side: SideId) -> MutexGuard<'_, Vec<Process>> {
        self.idle[side.index()].lock().unwrap_or_else(PoisonError::into_inner)
    }
}

impl fmt::Display for Program {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{},ms={}", self.command, self.limit.as_millis())
    }
}

impl fmt::Debug for Program {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "Program({self})")
    }
}

/// Plays one side through a program.
pub struct Outsider {
    program: Arc<Program>,
    /// From its first decision in a game to the end of that.
    process: Option<Process>,
    side: SideId,
    seed: u64,
    fault: Option<String>,
    /// For a caller that plays on after a fault.
    stand_in: Brute,
}

impl Outsider {
    /// An agent for one encounter.
    pub fn new(encounter: &Encounter, program: Arc<Program>) -> Self {
        Self { program, process: None, side: SideId::FIRST, seed: 0, fault: None, stand_in: Brute::new(encounter) }
    }

    /// On any failure the process is dropped, which ends it.
    fn ask(&mut self, state: &State, decision: Decision) -> Result<Action, String> {
        let (mut process, is_new) = match self.process.take() {
            Some(process) => (process, false),
            None => self.join(state, decision)?,
        };
        let limit = self.program.limit * if is_new { START_UP } else { 1 };
        let mut message = view::node(state);
        (message["type"], message["node"]) = ("decide".into(), 0.into());
        message["ms"] = (self.program.limit.as_millis() as u64).into();
        if !is_new {
            process.check_silence().map_err(|cause| cause.explain(&mut process, limit))?;
        }
        let deadline = Instant::now() + limit;
        process.send(&message);
        let action =
            search::converse(&mut process, state, deadline).map_err(|cause| cause.explain(&mut process, limit))?;
        self.process = Some(process);
        self.side = decision.side;
        Ok(action)
    }

    /// A process that has been told of this game, and whether it has only now been started.
    fn join(&self, state: &State, decision: Decision) -> Result<(Process, bool), String> {
        let program = &self.program;
        let kept = program.idle(decision.side).pop();
        let kept = kept.and_then(|mut process| process.is_running().then_some(process));
        let is_new = kept.is_none();
        let start = || Process::start(&program.words, program.chatter.clone());
        let mut process = kept.map_or_else(start, Ok).map_err(|cause| format!("it could not be started: {cause}"))?;
        process.send(&json!({
            "type": "start",
            "protocol": PROTOCOL,
            "side": decision.side.index(),
            // The whole seed could be worked back to that of the dice.
            "seed": self.seed >> 40,
            "fight": view::fight(state.encounter()),
        }));
        Ok((process, is_new))
    }
}

impl Agent for Outsider {
    fn begin(&mut self, seed: u64) {
        (self.seed, self.fault, self.process) = (seed, None, None);
    }

    fn choose(&mut self, state: &State) -> Action {
        if let Some(decision) = state.decision().filter(|_| self.fault.is_none()) {
            match self.ask(state, decision) {
                Ok(action) => return action,
                Err(cause) => self.fault = Some(cause),
            }
        }
        self.stand_in.choose(state)
    }

    fn end(&mut self, state: &State) {
        if let Some(mut process) = self.process.take() {
            let outcome = state.outcome().map(|_| view::node(state)["outcome"].take());
            process.send(&json!({ "type": "end", "position": view::position(state), "outcome": outcome }));
            self.program.idle(self.side).push(process);
        }
    }

    fn fault(&self) -> Option<&str> {
        self.fault.as_deref()
    }
}
