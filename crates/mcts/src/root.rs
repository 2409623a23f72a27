//! Sequential halving over the root's candidates.

use std::time::Instant;

use beleaguer_agent::Agent;
use beleaguer_state::{Action, Encounter, SideId, State, mix};

use crate::candidates::Candidate;
use crate::race::{Heat, Race};
use crate::rollout::Future;
use crate::tree::Tree;
use crate::tunables::*;
use crate::{Budget, Settings};

/// The searching agent.
#[derive(Debug)]
pub struct Mcts {
    settings: Settings,
    /// One for each thread. They share nothing, so that the result does not depend on their timing.
    trees: Vec<Tree>,
    seed: u64,
    candidates: Vec<Candidate>,
    race: Race,
    /// The heats that are played before the race is next looked at.
    wave: Vec<Heat>,
    simulations: u64,
}

impl Mcts {
    /// An agent for one encounter, from [`Settings`] or just a [`Budget`].
    pub fn new(encounter: &Encounter, settings: impl Into<Settings>) -> Self {
        let settings = settings.into();
        let trees = (0..settings.threads.max(1)).map(|_| Tree::new(encounter, &settings)).collect();
        Self {
            settings,
            trees,
            seed: 0,
            candidates: Vec::new(),
            race: Race::default(),
            wave: Vec::new(),
            simulations: 0,
        }
    }

    /// The simulations that it has run since it was made.
    pub fn simulations(&self) -> u64 {
        self.simulations
    }

    /// What an action of a decision is worth to the deciding side, by so many simulations. All actions of a round meet
    /// the same dice, so the gap between two is known far better than either's worth.
    pub fn weigh(&mut self, state: &State, action: Action, simulations: u32) -> f32 {
        let (Some(decision), tree) = (state.decision(), &mut self.trees[0]) else { return 0.0 };
        let (seed, last_round) = horizon(self.seed, &self.settings, state);
        tree.keep_for(state.round());
        let mut states = [state.clone(), state.clone()];
        let worth = |number| {
            states[0].clone_from(state);
            states[0].act_unchecked(action, &mut ());
            tree.simulate(&mut states, Future { seed: mix(seed, number), last_round })[decision.side.index()]
        };
        self.simulations += u64::from(simulations);
        (0..simulations.into()).map(worth).sum::<f32>() / simulations.max(1) as f32
    }

    /// The actions that it weighed at its latest decision: its choice, and then the others from the last to be ruled out.
    pub fn ranking(&self) -> impl Iterator<Item = Action> {
        self.race.ranking()
    }

    /// The budget in simulations, if only roughly.
    fn effort(&self) -> u32 {
        match self.settings.budget {
            Budget::Simulations(simulations) => simulations,
            Budget::Time(time) => (time.as_secs_f64() * USUAL_SIMULATIONS_A_SECOND * self.trees.len() as f64) as u32,
        }
    }

    /// The most candidates that can each have a first look.
    fn width(&self) -> usize {
        let affordable = |&arms: &usize| arms as u32 * halvings(arms) * FIRST_LOOK <= self.effort();
        (2..=MOST_CANDIDATES).rev().find(affordable).unwrap_or(2)
    }

    /// Plays every candidate that is still in on each of the next few futures.
    fn play_wave<'e>(&mut self, root: &State<'e>, scratch: &mut [[State<'e>; 2]], side: SideId, heats: usize) {
        let (race, (seed, last_round)) = (&self.race, horizon(self.seed, &self.settings, root));
        let play = |tree: &mut Tree, states: &mut [State<'e>; 2], heats: &mut [Heat], first: usize| {
            for (number, heat) in (race.heats() + first..).zip(heats) {
                for (lane, action) in race.runners() {
                    states[0].clone_from(root);
                    states[0].act_unchecked(action, &mut ());
                    heat[lane] =
                        tree.simulate(states, Future { seed: mix(seed, number as u64), last_round })[side.index()];
                }
            }
        };
        self.wave.resize(heats, Heat::default());
        let each = heats.div_ceil(self.trees.len());
        let mut shares = self.trees.iter_mut().zip(scratch).zip(self.wave.chunks_mut(each)).enumerate();
        let Some((_, ((tree, state), own))) = shares.next() else { return };
        if own.len() == heats {
            play(tree, state, own, 0);
        } else {
            std::thread::scope(|scope| {
                for (thread, ((tree, state), heats)) in shares {
                    scope.spawn(move || play(tree, state, heats, thread * each));
                }
                play(tree, state, own, 0);
            });
        }
        self.simulations += (heats * self.race.len()) as u64;
        self.wave.iter().for_each(|&heat| self.race.record(heat));
    }
}

/// The seed and the last round of a position's futures. All of a round's decisions meet the same ones, so each finds
/// many of its rollouts already played.
fn horizon(seed: u64, settings: &Settings, root: &State) -> (u64, u16) {
    (mix(seed, root.round().into()), root.round().saturating_add(settings.rounds.max(1) - 1))
}

fn halvings(arms: usize) -> u32 {
    arms.next_power_of_two().ilog2()
}

impl Agent for Mcts {
    fn begin(&mut self, seed: u64) {
        self.seed = seed;
        self.trees.iter_mut().for_each(Tree::clear);
    }

    fn choose(&mut self, state: &State) -> Action {
        let Some(decision) = state.decision() else { return Action::Done };
        let (started, already, width) = (Instant::now(), self.simulations, self.width());
        self.trees.iter_mut().for_each(|tree| tree.keep_for(state.round()));
        self.candidates.clear();
        self.trees[0].propose(state, width, &mut self.candidates);
        self.race.start(&self.candidates, TRIFLE / (self.effort().max(1) as f32).sqrt());
        let (mut scratch, stages) =
            (Vec::from_iter(self.trees.iter().map(|_| [state.clone(), state.clone()])), halvings(self.race.len()));
        for stage in 1..=stages {
            while self.race.len() > 1 {
                let affordable = match self.settings.budget {
                    Budget::Simulations(all) => {
                        let due = u64::from(all) * u64::from(stage) / u64::from(stages);
                        (due - (self.simulations - already)) as usize / self.race.len()
                    }
                    Budget::Time(all) if started.elapsed() < all / stages * stage => usize::MAX,
                    Budget::Time(_) => 0,
                };
                let threads = self.trees.len();
                let wave = if threads == 1 { 1 } else { threads * WAVE_SIMULATIONS.div_ceil(self.race.len()) };
                if affordable == 0 {
                    break;
                }
                self.play_wave(state, &mut scratch, decision.side, wave.min(affordable));
            }
            self.race.keep(self.candidates.len().div_ceil(1 << stage));
        }
        self.race.leader()
    }
}
