//! One fight of a study, measured: solved, or played many times.

use std::collections::BTreeMap;
use std::ops::ControlFlow;

use beleaguer_agent::Observer;
use beleaguer_eval::Luck;
use beleaguer_scenario::Scenario;
use beleaguer_scenario::study::Measure;
use beleaguer_solver::{Perfect, SolveError, Solver};
use beleaguer_state::{Action, Decision, Encounter, Maneuver, ManeuverSet, SideId, State, mix};
use serde::{Deserialize, Serialize};

use super::gauge::Gauge;
use crate::stats::Batches;
use crate::threads::Threads;
use crate::{AgentSpec, Error, Estimate, FORMAT, Player, Stop, game};

/// The batches that a trial's games are split into.
pub(super) const BATCHES: u64 = 64;

/// A line of `trials.jsonl`.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub(super) struct Trial {
    pub(super) format: u32,
    pub(super) cell: [usize; 2],
    /// The maneuver that was taken from the side.
    pub(super) without: Option<String>,
    /// None for an exact trial.
    pub(super) games: Option<u64>,
    /// In the order of `Measure::ALL`, or only the score.
    pub(super) measures: Vec<Estimate>,
    /// Those of the study's own measure, unless it is exact.
    pub(super) batches: Option<Batches>,
    /// Only with all maneuvers: each one's offers in a fight, and the share that were taken.
    pub(super) usage: BTreeMap<String, (f64, Estimate)>,
}

/// A cell's fight, perhaps with one maneuver taken from its side.
pub(super) struct Arm {
    place: [usize; 2],
    without: Option<Maneuver>,
    side: SideId,
    encounter: Encounter,
}

/// How simulated trials are played.
pub(super) struct Play<'a> {
    /// For the side, and for the others.
    pub(super) agents: &'a [AgentSpec; 2],
    pub(super) games: u64,
    pub(super) seed: u64,
    pub(super) measure: Measure,
}

impl Arm {
    pub(super) fn new(
        scenario: &Scenario,
        side: SideId,
        place: [usize; 2],
        without: Option<Maneuver>,
    ) -> Result<Self, Error> {
        let mut setup = scenario.encounter().setup().clone();
        let taken = ManeuverSet::from_iter(without);
        for unit in &mut setup.sides[side.index()].units {
            unit.maneuvers = unit.maneuvers - taken;
            if let Some(mount) = &mut unit.mount {
                mount.maneuvers = mount.maneuvers - taken;
            }
        }
        let mut encounter = Encounter::new(setup).map_err(|cause| Error::BadInput(cause.to_string()))?;
        if let Some(now) = scenario.encounter().now() {
            encounter = encounter.starting_at(now.clone()).map_err(|cause| Error::BadInput(cause.to_string()))?;
        }
        Ok(Self { place, without, side, encounter })
    }

    /// The other measures cost several times what the score does, so an ablation of the score goes without them.
    pub(super) fn solve(&self, cap: u64, measure: Measure, stop: &Stop) -> Result<Trial, SolveError> {
        let (start, mut gauge) = (State::new(&self.encounter), Gauge::new(self.side));
        let watch = move |_| if stop.is_requested() { ControlFlow::Break(()) } else { ControlFlow::Continue(()) };
        let mut perfect = Perfect::new(Solver::new(&self.encounter)?.with_cap(cap).watched_by(watch))?;
        let score = perfect.solver().score(&start, self.side)?;
        if self.without.is_some() && measure == Measure::Score {
            return Ok(self.trial(None, vec![Estimate::exact(score)], None, |_| (0.0, Estimate::exact(0.0))));
        }
        gauge.end(1.0, &start);
        perfect.unfold(|step| gauge.step(step.chance, step.before, step.action, step.after))?;
        let ratio = |[total, whole]: [f64; 2]| Estimate::exact(if whole > 0.0 { total / whole } else { 0.0 });
        let mut measures: Vec<_> = Measure::ALL.iter().map(|&measure| ratio(gauge.measure(measure))).collect();
        measures[Measure::Score as usize] = Estimate::exact(score);
        Ok(self.trial(None, measures, None, |maneuver| (gauge.usage(maneuver)[1], ratio(gauge.usage(maneuver)))))
    }

    /// Game N has the same dice in every trial.
    pub(super) fn simulate(
        &self,
        play: &Play,
        threads: &Threads,
        stop: &Stop,
        tick: &(impl Fn(u64) + Sync),
    ) -> Result<Trial, Error> {
        let own = play.agents[0].prepare(&self.encounter)?;
        let is_same = play.agents[0].to_string() == play.agents[1].to_string();
        let others = if is_same { own.clone() } else { play.agents[1].prepare(&self.encounter)? };
        let players: Vec<_> =
            self.encounter.sides().map(|side| if side == self.side { &own } else { &others }).collect();
        let played = threads.share(BATCHES.min(play.games), |batches| {
            self.play_batches(play, &players, batches, |games| stop.check().map(|()| tick(games)))
        });
        let gauges: BTreeMap<_, _> = played.into_iter().collect::<Result<Vec<_>, _>>()?.into_iter().flatten().collect();

        let games = play.games as f64;
        let pooled = |part: &dyn Fn(&Gauge) -> [f64; 2], count: f64| {
            let (batches, ratio) = Batches::of_ratio(gauges.values().map(part));
            Batches::pooled(ratio, &batches.errors(), count)
        };
        let estimate = |&measure: &Measure| match (measure, pooled(&|gauge| gauge.measure(measure), games)) {
            (Measure::Score, sample) => Estimate::adjusted(sample),
            (Measure::Wins | Measure::AnyDeath, it) => Estimate::share((it.mean * games).round() as u64, play.games),
            (_, sample) => {
                let Estimate { value, interval: [low, high] } = Estimate::unbounded(sample);
                Estimate { value, interval: [low.max(0.0), high] }
            }
        };
        let (batches, _) = Batches::of_ratio(gauges.values().map(|gauge| gauge.measure(play.measure)));
        let usage = |maneuver| {
            let offered: f64 = gauges.values().map(|gauge| gauge.usage(maneuver)[1]).sum();
            (offered / games, Estimate::adjusted(pooled(&|gauge| gauge.usage(maneuver), offered.clamp(1.0, games))))
        };
        Ok(self.trial(Some(play.games), Measure::ALL.iter().map(estimate).collect(), Some(batches), usage))
    }

    fn play_batches(
        &self,
        play: &Play,
        players: &[&Player],
        batches: &mut dyn Iterator<Item = u64>,
        tick: impl Fn(u64) -> Result<(), Error>,
    ) -> Result<Vec<(u64, Gauge)>, Error> {
        let start = State::new(&self.encounter);
        let (mut state, mut agents) = (start.clone(), players.iter().map(|player| player.agent()).collect::<Vec<_>>());
        let luck = (play.measure == Measure::Score).then(|| Luck::new(&self.encounter));
        let mut watcher = Watcher { gauge: Gauge::new(self.side), luck, before: start.clone(), pending: None };
        let mut play_batch = |batch: u64| {
            for game in (batch..play.games).step_by(BATCHES as usize) {
                state.clone_from(&start);
                game::play(&mut state, &mut agents, mix(play.seed, game), &mut watcher)?;
                watcher.finish(&state, self.side);
                tick(1)?;
            }
            Ok((batch, std::mem::replace(&mut watcher.gauge, Gauge::new(self.side))))
        };
        batches.map(&mut play_batch).collect()
    }

    fn trial(
        &self,
        games: Option<u64>,
        measures: Vec<Estimate>,
        batches: Option<Batches>,
        usage: impl Fn(Maneuver) -> (f64, Estimate),
    ) -> Trial {
        let usage = Maneuver::ALL.iter().filter(|_| self.without.is_none()).map(|&it| (it.to_string(), usage(it)));
        let usage = usage.filter(|(_, (offers, _))| *offers > 0.0).collect();
        let without = self.without.map(|maneuver| maneuver.to_string());
        Trial { format: FORMAT, cell: self.place, without, games, measures, batches, usage }
    }
}

/// Shows a game's steps to a gauge. An observer sees only the position before each, so it is one step behind.
struct Watcher<'e> {
    gauge: Gauge,
    luck: Option<Luck<'e>>,
    before: State<'e>,
    /// The step that was taken from `before`: an action, or else a roll.
    pending: Option<Option<Action>>,
}

impl Watcher<'_> {
    fn see(&mut self, state: &State, next: Option<Action>) {
        if let Some(action) = self.pending.replace(next) {
            self.gauge.step(1.0, &self.before, action, state);
        }
        self.before.copy_from(state);
    }

    fn finish(&mut self, state: &State, side: SideId) {
        match self.pending.take() {
            Some(action) => self.gauge.step(1.0, &self.before, action, state),
            None => self.gauge.end(1.0, state),
        }
        if let Some(luck) = &mut self.luck {
            self.gauge.discount(luck.total(side));
            luck.reset();
        }
    }
}

impl Observer for Watcher<'_> {
    fn decided(&mut self, state: &State, _: Decision, action: Action) {
        self.see(state, Some(action));
    }

    fn rolled(&mut self, state: &State, value: i16) {
        self.see(state, None);
        if let Some(luck) = &mut self.luck {
            luck.record(state, value);
        }
    }
}
