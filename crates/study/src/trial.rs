//! One fight of a study, measured: solved, or played many times.

use std::collections::BTreeMap;
use std::ops::ControlFlow;

use beleaguer_agent::{Agent, Observer};
use beleaguer_eval::Luck;
use beleaguer_scenario::Scenario;
use beleaguer_scenario::study::Measure;
use beleaguer_solver::{Perfect, SolveError, Solver};
use beleaguer_state::{Action, Decision, Encounter, Maneuver, ManeuverSet, SideId, State, mix};
use serde::{Deserialize, Serialize};

use crate::measures::Measures;
use crate::policy::{Policies, Policy};
use beleaguer_arena::{AgentSpec, Estimate, Player, game};
use beleaguer_runs::Threads;
use beleaguer_runs::{Error, FORMAT, Stop};
use beleaguer_stats::Batches;

/// The batches that a trial's games are split into.
pub(crate) const BATCHES: u64 = 64;

/// Sets the dice that pick a policy apart from those that measure it.
const PILOT_STREAM: u64 = u64::from_be_bytes(*b"policies");
/// A policy is taken up if its gain over never using the rule is so many standard errors: nine to one that it is real.
const SURE_ENOUGH: f64 = 1.28;

/// A line of `trials.jsonl`.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub(crate) struct Trial {
    pub(crate) format: u32,
    pub(crate) cell: [usize; 2],
    /// The maneuver or the pair that was taken from the side.
    pub(crate) without: Option<String>,
    /// None for an exact trial.
    pub(crate) games: Option<u64>,
    /// In the order of `Measure::ALL`, or only the score.
    pub(crate) measures: Vec<Estimate>,
    /// Those of the study's own measure, unless it is exact.
    pub(crate) batches: Option<Batches>,
    /// Each maneuver's offers in a fight, and the share that were taken.
    pub(crate) usage: BTreeMap<String, (f64, Estimate)>,
    /// How the side used each new rule that was on offer.
    #[serde(default, skip_serializing_if = "BTreeMap::is_empty")]
    pub(crate) policies: BTreeMap<String, Policy>,
    /// The fingerprint of the study's adapted agents, if it has any.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub(crate) cast: Option<String>,
}

/// One maneuver, or a pair.
#[derive(Clone, Serialize, Deserialize)]
pub(crate) struct Removal {
    pub(crate) name: String,
    pub(crate) maneuvers: Vec<String>,
}

/// A cell's fight, perhaps with something taken from its side.
pub(crate) struct Arm {
    place: [usize; 2],
    without: Option<String>,
    pub(crate) side: SideId,
    pub(crate) encounter: Encounter,
}

/// How simulated trials are played.
#[derive(Clone, Copy)]
pub(crate) struct Play<'a> {
    /// For the side, and for the others.
    pub(crate) agents: &'a [AgentSpec; 2],
    pub(crate) games: u64,
    pub(crate) seed: u64,
    pub(crate) measure: Measure,
    /// The maneuvers for which the side is to find a policy.
    pub(crate) new_rules: &'a [String],
}

impl Arm {
    pub(crate) fn new(
        scenario: &Scenario,
        side: SideId,
        place: [usize; 2],
        without: Option<Removal>,
    ) -> Result<Self, Error> {
        let mut setup = scenario.encounter().setup().clone();
        let names = without.iter().flat_map(|it| &it.maneuvers);
        let taken = ManeuverSet::from_iter(names.filter_map(|name| setup.rulebook.find(name)));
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
        Ok(Self { place, without: without.map(|it| it.name), side, encounter })
    }

    /// The other measures cost several times what the score does, so an ablation of the score goes without them.
    pub(crate) fn solve(&self, cap: u64, measure: Measure, stop: &Stop) -> Result<Trial, SolveError> {
        let (start, mut sums) = (State::new(&self.encounter), Measures::new(self.side));
        let watch = move |_| if stop.is_requested() { ControlFlow::Break(()) } else { ControlFlow::Continue(()) };
        let mut perfect = Perfect::new(Solver::new(&self.encounter)?.with_cap(cap).watched_by(watch))?;
        let score = perfect.solver().score(&start, self.side)?;
        if self.without.is_some() && measure == Measure::Score {
            return Ok(self.trial(None, vec![Estimate::exact(score)], None, |_| (0.0, Estimate::exact(0.0))));
        }
        sums.end(1.0, &start);
        perfect.unfold(|step| sums.step(step.chance, step.before, step.action, step.after))?;
        let ratio = |[total, whole]: [f64; 2]| Estimate::exact(if whole > 0.0 { total / whole } else { 0.0 });
        let mut measures: Vec<_> = Measure::ALL.iter().map(|&measure| ratio(sums.measure(measure))).collect();
        measures[Measure::Score as usize] = Estimate::exact(score);
        Ok(self.trial(None, measures, None, |maneuver| (sums.usage(maneuver)[1], ratio(sums.usage(maneuver)))))
    }

    /// Game N has the same dice in every trial.
    pub(crate) fn simulate(
        &self,
        play: &Play,
        threads: &Threads,
        stop: &Stop,
        tick: &(impl Fn(u64) + Sync),
    ) -> Result<Trial, Error> {
        let [own, others] = play.agents;
        let player = own.prepare(&self.encounter)?;
        let is_same = own.to_string() == others.to_string();
        let players = [player.clone(), if is_same { player } else { others.prepare(&self.encounter)? }];
        let policies = self.pick_policies(play, &players, threads, stop)?;
        let by_batch = self.play(play, &players, policies, threads, &|games| stop.check().map(|()| tick(games)))?;
        let games = play.games as f64;
        let pooled = |part: &dyn Fn(&Measures) -> [f64; 2], count: f64| {
            let (batches, ratio) = Batches::of_ratio(by_batch.values().map(part));
            Batches::pooled(ratio, &batches.errors(), count)
        };
        let estimate = |&measure: &Measure| match (measure, pooled(&|sums| sums.measure(measure), games)) {
            (Measure::Score, sample) => Estimate::adjusted(sample),
            (Measure::Wins | Measure::AnyDeath, it) => Estimate::share((it.mean * games).round() as u64, play.games),
            (_, sample) => {
                let Estimate { value, interval: [low, high] } = Estimate::unbounded(sample);
                Estimate { value, interval: [low.max(0.0), high] }
            }
        };
        let (batches, _) = Batches::of_ratio(by_batch.values().map(|sums| sums.measure(play.measure)));
        let usage = |maneuver| {
            let offered: f64 = by_batch.values().map(|sums| sums.usage(maneuver)[1]).sum();
            (offered / games, Estimate::adjusted(pooled(&|sums| sums.usage(maneuver), offered.clamp(1.0, games))))
        };
        let mut trial = self.trial(Some(play.games), Measure::ALL.iter().map(estimate).collect(), Some(batches), usage);
        let offered = play.new_rules.iter().filter(|name| trial.usage.contains_key(*name));
        trial.policies =
            offered.filter_map(|name| Some((name.clone(), policies.of(self.encounter.maneuver(name)?)))).collect();
        Ok(trial)
    }

    /// One new rule at a time. An agent that searches is left to its own judgement.
    fn pick_policies(
        &self,
        play: &Play,
        players: &[Player; 2],
        threads: &Threads,
        stop: &Stop,
    ) -> Result<Policies, Error> {
        let pilot = Play {
            seed: mix(PILOT_STREAM, play.seed),
            measure: Measure::Score,
            games: play.games.div_ceil(2),
            ..*play
        };
        let scores = |policies| {
            let by_batch = self.play(&pilot, players, policies, threads, &|_| stop.check())?;
            Ok::<_, Error>(Batches::of_ratio(by_batch.values().map(|sums| sums.measure(Measure::Score))))
        };
        let members = self.encounter.units().filter(|&unit| self.encounter.side_of(unit) == self.side);
        let abilities = members.flat_map(|unit| self.encounter.abilities(unit));
        let options = abilities
            .filter(|(_, it)| it.is_chosen() && play.new_rules.contains(&it.name) && !play.agents[0].searches());
        let mut policies = Policies::default();
        for maneuver in options.map(|(maneuver, _)| maneuver).collect::<ManeuverSet>().iter() {
            let (base_batches, base) = scores(policies.with(maneuver, Policy::Never))?;
            let mut best = (0.0, Policy::Never);
            for policy in [Policy::Judged, Policy::Always] {
                let (batches, score) = scores(policies.with(maneuver, policy))?;
                let gain =
                    Batches::pooled(score - base, &(batches.errors() - base_batches.errors()), pilot.games as f64);
                let sure_gain = gain.mean - SURE_ENOUGH * (gain.variance / gain.count).sqrt();
                if sure_gain > best.0 {
                    best = (sure_gain, policy);
                }
            }
            policies = policies.with(maneuver, best.1);
        }
        Ok(policies)
    }

    /// The measures of each batch of games.
    fn play(
        &self,
        play: &Play,
        [own, others]: &[Player<'_>; 2],
        policies: Policies,
        threads: &Threads,
        tick: &(impl Fn(u64) -> Result<(), Error> + Sync),
    ) -> Result<BTreeMap<u64, Measures>, Error> {
        let agent = |side| if side == self.side { policies.bind(&self.encounter, own.agent()) } else { others.agent() };
        let played = threads.share(BATCHES.min(play.games), |batches| {
            self.play_batches(play, self.encounter.sides().map(agent).collect(), batches, tick)
        });
        Ok(played.into_iter().collect::<Result<Vec<_>, _>>()?.into_iter().flatten().collect())
    }

    fn play_batches(
        &self,
        play: &Play,
        mut agents: Vec<Box<dyn Agent + '_>>,
        batches: &mut dyn Iterator<Item = u64>,
        tick: impl Fn(u64) -> Result<(), Error>,
    ) -> Result<Vec<(u64, Measures)>, Error> {
        let start = State::new(&self.encounter);
        let mut state = start.clone();
        let luck = (play.measure == Measure::Score).then(|| Luck::new(&self.encounter));
        let mut watcher = Watcher { sums: Measures::new(self.side), luck, before: start.clone(), pending: None };
        let mut play_batch = |batch: u64| {
            for game in (batch..play.games).step_by(BATCHES as usize) {
                state.clone_from(&start);
                game::play(&mut state, &mut agents, mix(play.seed, game), &mut watcher)?;
                watcher.finish(&state, self.side);
                tick(1)?;
            }
            Ok((batch, std::mem::replace(&mut watcher.sums, Measures::new(self.side))))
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
        let usage =
            self.encounter.maneuvers_in_use().iter().map(|it| (self.encounter.name_of(it).to_owned(), usage(it)));
        let usage = usage.filter(|(_, (offers, _))| *offers > 0.0).collect();
        let without = self.without.clone();
        Trial {
            format: FORMAT,
            cell: self.place,
            without,
            games,
            measures,
            batches,
            usage,
            policies: BTreeMap::new(),
            cast: None,
        }
    }
}

/// Shows a game's steps to its measures. An observer sees only the position before each, so it is one step behind.
struct Watcher<'e> {
    sums: Measures,
    luck: Option<Luck<'e>>,
    before: State<'e>,
    /// The step that was taken from `before`: an action, or else a roll.
    pending: Option<Option<Action>>,
}

impl Watcher<'_> {
    fn see(&mut self, state: &State, next: Option<Action>) {
        if let Some(action) = self.pending.replace(next) {
            self.sums.step(1.0, &self.before, action, state);
        }
        self.before.copy_from(state);
    }

    fn finish(&mut self, state: &State, side: SideId) {
        match self.pending.take() {
            Some(action) => self.sums.step(1.0, &self.before, action, state),
            None => self.sums.end(1.0, state),
        }
        if let Some(luck) = &mut self.luck {
            self.sums.discount(luck.total(side));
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
