//! Expectiminimax over the graph, with alpha-beta cuts at decisions and at rolls (Star1; Ballard, 1983).

use std::fmt;
use std::ops::{ControlFlow, Range};

use beleaguer_state::{Action, Encounter, SideId, State};

use crate::census::Census;
use crate::explorer::Explorer;
use crate::graph::{Bound, Graph, Kind, Node};

/// Scores that differ by less than this are equal, but for rounding.
pub(crate) const TIE: f64 = 1e-12;
/// The search's steps between two reports of progress.
const REPORT_EVERY: u32 = 1 << 18;
/// A step that the engine has to play takes about as long as so many through the known graph.
const NEW_STEP: u32 = 64;
/// The positions that fit in the default cap.
const CAPACITY: usize = 30_000_000;
/// While one search has added so many positions, a census of as many steps says whether it is worth going on.
const CENSUS: Range<usize> = CAPACITY / 128..CAPACITY / 8;

/// Why a fight was not solved.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum SolveError {
    /// Best play is not defined for more than two sides.
    #[error("only a fight of two sides can be solved, and this one has {0}")]
    Sides(usize),
    /// The positions did not fit in the memory that was allowed.
    #[error("the fight is too large to solve: {positions} positions filled the memory cap of {} MiB", cap >> 20)]
    TooLarge {
        /// The positions that had been met.
        positions: usize,
        /// The cap, in bytes.
        cap: u64,
    },
    /// A sample of the positions shows that they would not fit in the [default cap](Solver::DEFAULT_CAP).
    #[error("the fight is too large to solve: a sample of its positions shows that they will not fit in {} MiB", Solver::DEFAULT_CAP >> 20)]
    Hopeless,
    /// Its [watcher](Solver::watched_by) stopped it.
    #[error("the solver was stopped")]
    Stopped,
}

/// How far a solver has come.
#[derive(Clone, Copy, Debug)]
#[non_exhaustive]
pub struct Progress {
    /// The positions that it holds.
    pub positions: usize,
    /// The memory that it uses.
    pub bytes: u64,
    /// The most that it may use.
    pub cap: u64,
}

type Watcher<'e> = Box<dyn FnMut(Progress) -> ControlFlow<()> + Send + 'e>;

/// Works out positions of one encounter, and remembers them.
pub struct Solver<'e> {
    explorer: Explorer<'e>,
    /// The first side's exact scores where a round begins, by the rounds that are left after it. Elsewhere a position
    /// keeps only its latest value, since the others can soon be had again from these.
    dawns: foldhash::HashMap<(Node, u16), f64>,
    /// The search does not recurse, since a line can be thousands of steps long.
    line: Vec<Level>,
    cap: u64,
    gives_up_early: bool,
    watcher: Option<Watcher<'e>>,
    steps: u32,
}

/// The first side's scores that matter. Outside them a bound is as good as the value.
#[derive(Clone, Copy, Debug)]
struct Window {
    low: f64,
    high: f64,
}

impl Window {
    const WHOLE: Self = Self { low: 0.0, high: 1.0 };
}

/// A position whose steps are being tried.
#[derive(Debug)]
struct Level {
    node: Node,
    kind: Kind,
    left: u16,
    is_dawn: bool,
    window: Window,
    links: u32,
    tried: u32,
    /// The step that is being tried, the one that was tried first, and the best so far.
    step: u32,
    first: u32,
    best: u32,
    /// A decision's best value so far, or the sum of a roll's values times their chances.
    value: f64,
    /// The chances of a roll's outcomes so far.
    seen: f64,
}

impl Level {
    #[inline]
    fn new(graph: &Graph, node: Node, left: u16, is_dawn: bool, window: Window) -> Self {
        let (kind, links) = (graph.kind(node), graph.links(node));
        let (first, value) = match kind {
            Kind::Roll => (0, 0.0),
            Kind::Max => (graph.detail(node), f64::MIN),
            Kind::Min => (graph.detail(node), f64::MAX),
        };
        Self { node, kind, left, is_dawn, window, links, tried: 0, step: first, first, best: first, value, seen: 0.0 }
    }

    /// The window for the position after its step.
    #[inline]
    fn narrowed(&self) -> Window {
        match self.kind {
            Kind::Roll => Window::WHOLE,
            Kind::Max => Window { low: self.window.low.max(self.value), ..self.window },
            Kind::Min => Window { high: self.window.high.min(self.value), ..self.window },
        }
    }

    /// Takes its step's value, and goes on to the next step. Gives its own value once that is settled.
    #[inline]
    fn absorb(&mut self, value: f64, explorer: &Explorer) -> Option<(f64, Bound)> {
        let Window { low, high } = self.window;
        let step = self.step;
        self.step = self.tried + u32::from(self.tried >= self.first);
        self.tried += 1;
        if self.kind == Kind::Roll {
            let chance = explorer.chance(self.node, step);
            (self.value, self.seen) = (self.value + chance * value, self.seen + chance);
            return match self.value + (1.0 - self.seen) {
                // Dividing keeps a sure win at exactly 1.
                _ if self.tried == self.links => Some((self.value / self.seen, Bound::Exact)),
                at_most if at_most < low => Some((at_most, Bound::AtMost)),
                _ => (self.value > high).then_some((self.value, Bound::AtLeast)),
            };
        }
        if if self.kind == Kind::Max { value > self.value } else { value < self.value } {
            (self.value, self.best) = (value, step);
        }
        let is_cut = if self.kind == Kind::Max { self.value >= high } else { self.value <= low };
        (is_cut || self.tried == self.links).then_some(match self.value {
            value if value >= high && value < 1.0 => (value, Bound::AtLeast),
            value if value <= low && value > 0.0 => (value, Bound::AtMost),
            value => (value, Bound::Exact),
        })
    }
}

impl<'e> Solver<'e> {
    /// The memory that a solver may use unless it is told otherwise, in bytes.
    pub const DEFAULT_CAP: u64 = 2 << 30;
    /// The most that it can be given.
    pub const HIGHEST_CAP: u64 = Graph::MOST_BYTES;

    /// A solver that has solved nothing yet. It gives up within seconds on a fight that is far too large.
    pub fn new(encounter: &'e Encounter) -> Result<Self, SolveError> {
        let sides = encounter.sides().len();
        if sides != 2 {
            return Err(SolveError::Sides(sides));
        }
        let (explorer, cap) = (Explorer::new(encounter), Self::DEFAULT_CAP);
        Ok(Self {
            explorer,
            dawns: Default::default(),
            line: Vec::new(),
            cap,
            gives_up_early: true,
            watcher: None,
            steps: 0,
        })
    }

    /// The same solver, with another cap on its memory, in bytes. It gives up only when that is full.
    pub fn with_cap(self, bytes: u64) -> Self {
        Self { cap: bytes.min(Self::HIGHEST_CAP), gives_up_early: false, ..self }
    }

    /// The same solver, reporting its progress many times a second to a watcher, which can stop it.
    pub fn watched_by(self, watcher: impl FnMut(Progress) -> ControlFlow<()> + Send + 'e) -> Self {
        Self { watcher: Some(Box::new(watcher)), ..self }
    }

    /// The fight that it solves.
    pub fn encounter(&self) -> &'e Encounter {
        self.explorer.encounter()
    }

    /// The positions that it holds, and its memory.
    pub fn progress(&self) -> Progress {
        let growing = if self.dawns.len() == self.dawns.capacity() { 3 } else { 1 };
        let own = 20 * self.dawns.capacity() * growing + size_of::<Level>() * self.line.capacity();
        Progress { positions: self.explorer.graph.len(), bytes: self.explorer.bytes() + own as u64, cap: self.cap }
    }

    /// Frees all that it has worked out.
    pub(crate) fn forget(&mut self) {
        (self.explorer, self.dawns) = (Explorer::new(self.encounter()), Default::default());
    }

    /// A side's expected score from a position of its encounter, when both sides play their best.
    pub fn score(&mut self, state: &State, side: SideId) -> Result<f64, SolveError> {
        self.score_above(state, side, 0.0)
    }

    /// The same if it is above `floor`, and otherwise any figure that is not. That can take far less work.
    pub(crate) fn score_above(&mut self, state: &State, side: SideId, floor: f64) -> Result<f64, SolveError> {
        Ok(match side {
            SideId::FIRST => self.search(state, Window { low: floor, high: 1.0 })?,
            _ => 1.0 - self.search(state, Window { low: 0.0, high: 1.0 - floor })?,
        })
    }

    /// A best action of a decision: this one if it is as good as any, or else doing nothing if that is.
    pub fn best(&mut self, state: &State, preferred: Action) -> Result<Action, SolveError> {
        let Some(decision) = state.decision() else { return Ok(Action::Done) };
        let floor = self.score(state, decision.side)? - TIE;
        let (mut actions, mut after) = (Vec::new(), state.clone());
        state.actions(&mut actions);
        actions.sort_by_key(|&action| (action != preferred, action != Action::Done));
        for action in actions {
            after.clone_from(state);
            after.act_unchecked(action, &mut ());
            if self.score_above(&after, decision.side, floor)? > floor + TIE / 2.0 {
                return Ok(action);
            }
        }
        unreachable!("a decision is worth what its best action is")
    }

    /// Each action of a decision with the deciding side's score after it, best first.
    pub fn choices(&mut self, state: &State) -> Result<Vec<(Action, f64)>, SolveError> {
        let Some(decision) = state.decision() else { return Ok(Vec::new()) };
        let (mut actions, mut choices, mut after) = (Vec::new(), Vec::new(), state.clone());
        state.actions(&mut actions);
        for action in actions {
            after.clone_from(state);
            after.act_unchecked(action, &mut ());
            choices.push((action, self.score(&after, decision.side)?));
        }
        choices.sort_by(|a, b| b.1.total_cmp(&a.1));
        Ok(choices)
    }

    fn search(&mut self, state: &State, window: Window) -> Result<f64, SolveError> {
        let at_time = state.outcome_by_time().score(SideId::FIRST);
        let left = self.encounter().setup().max_rounds - state.round();
        let root = self.explorer.start(state, self.cap).ok_or_else(|| self.too_large())?;
        let (known_before, mut census) = (self.explorer.graph.len(), None);
        self.line.clear();
        let mut known = self.enter(root, left, false, window);
        loop {
            while let Some(value) = known {
                let Some(level) = self.line.last_mut() else { return Ok(value) };
                known = level.absorb(value, &self.explorer).map(|(value, bound)| self.close(value, bound));
            }
            self.steps += 1;
            if self.steps >= REPORT_EVERY {
                self.report()?;
                self.look_ahead(&mut census, state, self.explorer.graph.len() - known_before)?;
            }
            let (depth, line) = (self.line.len() - 1, &self.line);
            let (level, left) = (&line[depth], line[depth].left);
            self.explorer.leave(depth);
            let link = match self.explorer.graph.link(level.node, level.step) {
                Some(link) => link,
                None => {
                    self.steps += NEW_STEP;
                    let link = self.explorer.explore(depth, |at| (line[at].node, line[at].step), self.cap);
                    link.filter(|_| self.progress().bytes <= self.cap).ok_or_else(|| self.too_large())?
                }
            };
            known = match link.rounds {
                0 => self.enter(link.to, left, false, level.narrowed()),
                rounds if rounds > left => Some(at_time),
                rounds => self.enter(link.to, left - rounds, true, Window::WHOLE),
            };
        }
    }

    /// A position's value, if enough is known of it. If not, the line grows to take it in.
    #[inline]
    fn enter(&mut self, node: Node, left: u16, is_dawn: bool, window: Window) -> Option<f64> {
        let known = node.final_score().or_else(|| match self.explorer.graph.value(node, left) {
            (value, Bound::Exact) => Some(value),
            (value, Bound::AtLeast) if value >= window.high => Some(value),
            (value, Bound::AtMost) if value <= window.low => Some(value),
            _ => is_dawn.then(|| self.dawns.get(&(node, left)).copied())?,
        });
        if known.is_none() {
            self.line.push(Level::new(&self.explorer.graph, node, left, is_dawn, window));
        }
        known
    }

    /// Ends the last level of the line with its value.
    #[inline]
    fn close(&mut self, value: f64, bound: Bound) -> f64 {
        if let Some(level) = self.line.pop() {
            self.explorer.graph.set_value(level.node, level.left, value, bound);
            if level.kind != Kind::Roll {
                self.explorer.favour(self.line.len(), level.node, level.best);
            }
            if level.is_dawn {
                self.dawns.insert((level.node, level.left), value);
            }
        }
        value
    }

    #[cold]
    fn report(&mut self) -> Result<(), SolveError> {
        self.steps = 0;
        let progress = self.progress();
        match self.watcher.as_mut().map(|watcher| watcher(progress)) {
            Some(ControlFlow::Break(())) => Err(SolveError::Stopped),
            _ if progress.bytes > self.cap => Err(self.too_large()),
            _ => Ok(()),
        }
    }

    #[cold]
    fn look_ahead(&self, census: &mut Option<Census<'e>>, root: &State, added: usize) -> Result<(), SolveError> {
        if !self.gives_up_early || !CENSUS.contains(&added) {
            *census = None;
            return Ok(());
        }
        let census = census.get_or_insert_with(|| Census::new(root.copy_within(self.encounter())));
        if census.foresee(added) > CAPACITY as f64 { Err(SolveError::Hopeless) } else { Ok(()) }
    }

    pub(crate) fn too_large(&self) -> SolveError {
        SolveError::TooLarge { positions: self.explorer.graph.len(), cap: self.cap }
    }
}

impl fmt::Debug for Solver<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Solver").field("progress", &self.progress()).finish_non_exhaustive()
    }
}
