//! Grows the graph by playing steps in the engine.
//!
//! The graph holds only keys, so a position's state is found by playing the search's line again. That is put off until
//! a new step has to be taken from it, and so is never done in the parts of the graph that are already known.

use beleaguer_state::{Action, Encounter, Prompt, Roll, SideId, Standardiser, State};

use crate::graph::{Graph, Kind, Link, Node};
use crate::key::Keymaker;

#[derive(Debug)]
pub(crate) struct Explorer<'e> {
    pub graph: Graph,
    standardiser: Standardiser,
    keymaker: Keymaker,
    /// The states along the search's line. The first `known` are up to date; the rest are kept for their allocations.
    places: Vec<Place<'e>>,
    known: usize,
    /// All rolls' outcomes end to end, and where each roll's start.
    outcomes: Vec<(i16, f64)>,
    rolls: foldhash::HashMap<Roll, u32>,
    /// For each unit and kind of decision, what last proved best. It is tried first in a new position.
    favourites: Vec<[Action; 4]>,
}

#[derive(Debug)]
struct Place<'e> {
    state: State<'e>,
    /// Empty until they are needed.
    actions: Vec<Action>,
}

impl Place<'_> {
    fn actions(&mut self) -> &[Action] {
        if self.actions.is_empty() {
            self.state.actions(&mut self.actions);
            // A rally is only a short way to make several declarations, each of which is tried anyway.
            self.actions.retain(|action| !matches!(action, Action::Rally(_)));
        }
        &self.actions
    }
}

impl<'e> Explorer<'e> {
    pub fn new(encounter: &'e Encounter) -> Self {
        Self {
            graph: Graph::new(),
            standardiser: Standardiser::new(encounter),
            keymaker: Keymaker::default(),
            places: vec![Place { state: State::new(encounter), actions: Vec::new() }],
            known: 0,
            outcomes: Vec::new(),
            rolls: Default::default(),
            favourites: vec![[Action::Done; 4]; encounter.units().len()],
        }
    }

    pub fn encounter(&self) -> &'e Encounter {
        self.places[0].state.encounter()
    }

    pub fn bytes(&self) -> u64 {
        let (encounter, map) = (self.encounter(), self.encounter().map());
        // On the safe side: a state, its offers and a list of actions.
        let place = 6000 + 64 * encounter.units().len() + 16 * usize::from(map.width()) * usize::from(map.height());
        self.graph.bytes() + (self.places.len() * place + 16 * self.outcomes.capacity()) as u64
    }

    /// Starts a line at a position. `None` here and below means that there is no room within `cap` bytes.
    pub fn start(&mut self, state: &State, cap: u64) -> Option<Node> {
        let first = &mut self.places[0];
        first.state.copy_from(state);
        first.actions.clear();
        self.standardiser.apply(&mut first.state);
        self.known = 1;
        self.node_at(0, cap)
    }

    /// The line no longer goes on as it did from this depth.
    #[inline]
    pub fn leave(&mut self, depth: usize) {
        self.known = self.known.min(depth + 1);
    }

    /// Takes the last step of the line, which is new. `line` gives the position and the step at each depth.
    pub fn explore(&mut self, last: usize, line: impl Fn(usize) -> (Node, u32), cap: u64) -> Option<Link> {
        let mut rounds = 0;
        for depth in self.known - 1..=last {
            rounds = self.play(depth, line(depth));
        }
        let ((node, step), link) = (line(last), Link { to: self.node_at(last + 1, cap)?, rounds });
        self.graph.set_link(node, step, link);
        Some(link)
    }

    /// Works out the next place of the line, and gives the rounds that begin on the way.
    fn play(&mut self, depth: usize, (node, step): (Node, u32)) -> u16 {
        if self.places.len() == depth + 1 {
            self.places.push(Place { state: self.places[0].state.clone(), actions: Vec::new() });
        }
        let [from, to] = &mut self.places[depth..depth + 2] else { unreachable!("the range has two places") };
        to.state.copy_from(&from.state);
        to.actions.clear();
        if self.graph.kind(node) == Kind::Roll {
            let (value, _) = self.outcomes[(self.graph.detail(node) + step) as usize];
            to.state.resolve_unchecked(value, &mut ());
        } else {
            to.state.act_unchecked(from.actions()[step as usize], &mut ());
        }
        let rounds = to.state.round() - from.state.round();
        self.standardiser.apply(&mut to.state);
        self.known = depth + 2;
        rounds
    }

    fn node_at(&mut self, depth: usize, cap: u64) -> Option<Node> {
        let place = &mut self.places[depth];
        if let Some(outcome) = place.state.outcome() {
            return Some(Node::end(outcome.score(SideId::FIRST)));
        }
        let key = self.keymaker.key(&place.state);
        if let Some(node) = self.graph.find(key) {
            return Some(node);
        }
        if let Some(decision) = place.state.decision() {
            let favourite = self.favourites[decision.unit.index()][family(decision.prompt)];
            let first = place.actions().iter().position(|&action| action == favourite).unwrap_or(0);
            let kind = if decision.side == SideId::FIRST { Kind::Max } else { Kind::Min };
            return self.graph.add(key, kind, place.actions().len(), first as u32, cap);
        }
        // Each roll's outcomes follow an entry that holds their number.
        let start = *self.rolls.entry(place.state.roll()?).or_insert_with_key(|roll| {
            let mut outcomes = Vec::new();
            roll.outcomes(&mut outcomes);
            self.outcomes.push((outcomes.len() as i16, 0.0));
            self.outcomes.extend(&outcomes);
            (self.outcomes.len() - outcomes.len()) as u32
        });
        self.graph.add(key, Kind::Roll, self.outcomes[start as usize - 1].0 as usize, start, cap)
    }

    #[inline]
    pub fn chance(&self, roll: Node, step: u32) -> f64 {
        self.outcomes[(self.graph.detail(roll) + step) as usize].1
    }

    /// Notes the best step of the decision at a depth of the line.
    #[inline]
    pub fn favour(&mut self, depth: usize, node: Node, step: u32) {
        self.graph.set_detail(node, step);
        if depth < self.known
            && let Place { state, actions } = &self.places[depth]
            && let (Some(decision), Some(&action)) = (state.decision(), actions.get(step as usize))
        {
            self.favourites[decision.unit.index()][family(decision.prompt)] = action;
        }
    }
}

fn family(prompt: Prompt) -> usize {
    match prompt {
        Prompt::Declare => 0,
        Prompt::Move | Prompt::Turn => 1,
        Prompt::Melee => 2,
        _ => 3,
    }
}
