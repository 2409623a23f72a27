//! One decision: the solver if it can, and else a race of strategies and a race of actions.

use beleaguer_agent::Agent;
use beleaguer_eval::Matchups;
use beleaguer_state::{Action, Decision, Encounter, KeyedDice, Prompt, SideId, State, mix};
use web_time::Instant;

use crate::candidates::Candidate;
use crate::endgame::Endgame;
use crate::race::{Heat, Race, Verdict};
use crate::rollout::Future;
use crate::strategy::{COMMONPLACE, Strategy, marked_foes};
use crate::tree::Tree;
use crate::tunables::*;
use crate::{Budget, Settings};

/// The searching agent.
#[derive(Debug)]
pub struct Mcts<'e> {
    settings: Settings,
    /// One for each thread. They share nothing, so that the result does not depend on their timing.
    trees: Vec<Tree>,
    endgame: Option<Endgame<'e>>,
    /// Only if it compares strategies.
    matchups: Option<Matchups>,
    /// The round and the side that it last compared them for.
    planned: Option<(u16, SideId)>,
    seed: u64,
    verdicts: Vec<Verdict>,
    simulations: u64,
}

/// How one candidate is played on one future, with room for two positions. The first starts as the root.
type Trial<'a, 'e, T> = &'a (dyn Fn(&mut Tree, &mut [State<'e>; 2], T, Future) -> f32 + Sync);

impl<'e> Mcts<'e> {
    /// An agent for one encounter, from [`Settings`] or just a [`Budget`].
    pub fn new(encounter: &'e Encounter, settings: impl Into<Settings>) -> Self {
        let settings = settings.into();
        // A browser cannot start one.
        let threads = if cfg!(target_family = "wasm") { 1 } else { settings.threads.max(1) };
        Self {
            trees: (0..threads).map(|_| Tree::new(encounter, &settings)).collect(),
            endgame: Endgame::new(encounter).filter(|_| settings.solves),
            matchups: settings.plans.then(|| Matchups::new(encounter)),
            planned: None,
            settings,
            seed: 0,
            verdicts: Vec::new(),
            simulations: 0,
        }
    }

    /// What its decisions may cost from now on.
    pub fn set_budget(&mut self, budget: Budget) {
        self.settings.budget = budget;
    }

    /// The simulations that it has run since it was made.
    pub fn simulations(&self) -> u64 {
        self.simulations
    }

    /// What an action of a decision is worth to the deciding side, by so many simulations. All actions of a round meet
    /// the same dice, so the gap between two is known far better than either's worth.
    pub fn weigh(&mut self, state: &State, action: Action, simulations: u32) -> f32 {
        let (Some(decision), tree) = (state.decision(), &mut self.trees[0]) else { return 0.0 };
        let future = futures(self.seed, &self.settings, state);
        tree.keep_for(state.round());
        tree.follow(decision.side, None);
        let mut states = [state.clone(), state.clone()];
        let worth = |number| {
            states[0].clone_from(state);
            states[0].act_unchecked(action, &mut ());
            tree.simulate(&mut states, future(number))[decision.side.index()]
        };
        self.simulations += u64::from(simulations);
        (0..simulations).map(worth).sum::<f32>() / simulations.max(1) as f32
    }

    /// The actions that it weighed at its latest decision: its choice, and then the others from the last to be ruled out.
    pub fn ranking(&self) -> impl Iterator<Item = Action> {
        self.verdicts.iter().map(|verdict| verdict.action)
    }

    /// The same actions, with their values.
    pub fn verdicts(&self) -> &[Verdict] {
        &self.verdicts
    }

    /// A budget in simulations, if only roughly.
    fn effort(&self, budget: Budget) -> u32 {
        match budget {
            Budget::Simulations(simulations) => simulations,
            Budget::Time(time) => (time.as_secs_f64() * USUAL_SIMULATIONS_A_SECOND * self.trees.len() as f64) as u32,
        }
    }

    /// The most candidates that can each have a first look.
    fn width(&self, budget: Budget) -> usize {
        let (first_look, most) =
            if self.settings.policy.is_some() { POLICY_WIDTH } else { (FIRST_LOOK, MOST_CANDIDATES) };
        let affordable = |&arms: &usize| arms as u32 * halvings(arms) * first_look <= self.effort(budget);
        (2..=most).rev().find(affordable).unwrap_or(2)
    }

    /// A gain in score that is not worth searching for.
    fn trifle(&self) -> f32 {
        let effort = self.effort(self.settings.budget).max(1);
        match self.settings.policy {
            Some(_) => POLICY_TRIFLE / (effort.max(POLICY_SIMULATIONS) as f32).sqrt(),
            None => TRIFLE / (effort as f32).sqrt(),
        }
    }

    fn solve(&mut self, state: &State) -> Option<Verdict> {
        let (allowance, tries) = match self.settings.budget {
            Budget::Simulations(all) => (u64::from(all) * SOLVER_CREDIT, 1),
            Budget::Time(time) => ((time.as_secs_f64() * USUAL_SIMULATIONS_A_SECOND / 2.0) as u64, SOLVER_CREDIT),
        };
        self.endgame.as_mut()?.best(state, || self.trees[0].natural(state), allowance * BYTES_A_SIMULATION, tries)
    }

    /// Picks the strategy, if any, that the side's rollouts keep to in this round.
    fn plan(&mut self, state: &State, decision: Decision) {
        let (side, Some(matchups)) = (decision.side, &self.matchups) else { return };
        let is_in_turn = matches!(decision.prompt, Prompt::Declare | Prompt::Move | Prompt::Activate | Prompt::Turn);
        if !is_in_turn || self.planned.replace((state.round(), side)) == Some((state.round(), side)) {
            return;
        }
        let focuses = marked_foes(state, side, matchups).into_iter().map(Strategy::Focus);
        let habits = (decision.offered - COMMONPLACE)
            .iter()
            .filter(|_| state.standing(side).has_several())
            .map(Strategy::Always);
        let strategies =
            [Strategy::Hold, Strategy::FallBack, Strategy::Charge].into_iter().chain(focuses).chain(habits);
        let mut candidates = vec![Candidate { action: None, lag: 0.0 }];
        candidates.extend(strategies.map(|it| Candidate { action: Some(it), lag: STRATEGY_LAG }));
        let budget = self.settings.budget.times(PLANNING);
        candidates.truncate(self.width(budget.times(2.0)));
        let trial: Trial<_> =
            &|tree, [state, _], strategy, future| tree.try_strategy(strategy, state, future)[side.index()];
        let strategy = self.race(state, &candidates, budget, trial).leader();
        self.trees.iter_mut().for_each(|tree| tree.follow(side, strategy));
    }

    /// Sequential halving.
    fn race<'s, T: Copy + Sync>(
        &mut self,
        root: &State<'s>,
        candidates: &[Candidate<T>],
        budget: Budget,
        trial: Trial<'_, 's, T>,
    ) -> Race<T> {
        let (started, already) = (Instant::now(), self.simulations);
        let mut race = Race::new(candidates, self.trifle());
        let mut scratch = Vec::from_iter(self.trees.iter().map(|_| [root.clone(), root.clone()]));
        let stages = halvings(race.len());
        for stage in 1..=stages {
            while race.len() > 1 {
                let affordable = match budget.times(f64::from(stage) / f64::from(stages)) {
                    Budget::Simulations(due) => (u64::from(due) - (self.simulations - already)) as usize / race.len(),
                    Budget::Time(due) if started.elapsed() < due => usize::MAX,
                    Budget::Time(_) => 0,
                };
                let threads = self.trees.len();
                let wave = if threads == 1 { 1 } else { threads * WAVE_SIMULATIONS.div_ceil(race.len()) };
                if affordable == 0 {
                    break;
                }
                self.play_wave(root, &mut scratch, &mut race, wave.min(affordable), trial);
            }
            race.keep(candidates.len().div_ceil(1 << stage));
        }
        race
    }

    /// Plays every candidate that is still in on each of the next few futures.
    fn play_wave<'s, T: Copy + Sync>(
        &mut self,
        root: &State<'s>,
        scratch: &mut [[State<'s>; 2]],
        race: &mut Race<T>,
        heats: usize,
        trial: Trial<'_, 's, T>,
    ) {
        let future = futures(self.seed, &self.settings, root);
        let play = |tree: &mut Tree, states: &mut [State<'s>; 2], heats: &mut [Heat], first: usize| {
            for (number, heat) in (race.heats() + first..).zip(heats) {
                for (lane, candidate) in race.runners() {
                    states[0].clone_from(root);
                    heat[lane] = trial(tree, states, candidate, future(number as u32));
                }
            }
        };
        let mut wave = vec![Heat::default(); heats];
        let each = heats.div_ceil(self.trees.len());
        let mut shares = self.trees.iter_mut().zip(scratch).zip(wave.chunks_mut(each)).enumerate();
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
        self.simulations += (heats * race.len()) as u64;
        wave.into_iter().for_each(|heat| race.record(heat));
    }
}

/// A position's futures, by number. All of a round's decisions meet the same ones, so each finds many of its rollouts
/// already played.
fn futures(seed: u64, settings: &Settings, root: &State) -> impl Fn(u32) -> Future + Sync + use<> {
    let seed = mix(seed, root.round().into());
    let (round, is_baseline) = (root.round(), settings.policy.is_none());
    let most_rounds = if is_baseline { u16::MAX } else { MOST_BLENDED_ROUNDS };
    let last_round = round.saturating_add(settings.rounds.clamp(1, most_rounds) - 1);
    move |number| {
        if is_baseline {
            Future::plain(mix(seed, number.into()), last_round)
        } else {
            Future { dice: KeyedDice::dealt(seed, number), first_round: round, last_round }
        }
    }
}

fn halvings(arms: usize) -> u32 {
    arms.next_power_of_two().ilog2()
}

impl Agent for Mcts<'_> {
    fn begin(&mut self, seed: u64) {
        self.seed = seed;
        self.planned = None;
        self.trees.iter_mut().for_each(Tree::clear);
        self.endgame.iter_mut().for_each(Endgame::forget);
    }

    fn choose(&mut self, state: &State) -> Action {
        let Some(decision @ Decision { side, .. }) = state.decision() else { return Action::Done };
        let (started, already) = (Instant::now(), self.simulations);
        if let Some(best) = self.solve(state) {
            self.verdicts = vec![best];
            return best.action;
        }
        for tree in &mut self.trees {
            tree.keep_for(state.round());
            if self.planned != Some((state.round(), side)) {
                tree.follow(side, None);
            }
        }
        self.plan(state, decision);
        let budget = match self.settings.budget {
            Budget::Simulations(all) => Budget::Simulations(all - (self.simulations - already) as u32),
            Budget::Time(all) => Budget::Time(all.saturating_sub(started.elapsed())),
        };
        let width = self.width(budget);
        let candidates = self.trees[0].propose(state, width);
        let trial: Trial<_> = &|tree, states, action, future| {
            states[0].act_unchecked(action, &mut ());
            tree.simulate(states, future)[side.index()]
        };
        self.verdicts = self.race(state, &candidates, budget, trial).verdicts().collect();
        self.verdicts[0].action
    }
}
