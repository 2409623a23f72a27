//! Who plays a study's games. `learned` first adapts to the study's own fights, so that its skill with a rule there
//! does not rest on how like other fights they are.
//!
//! One agent learns them all, with and without each maneuver. What a training finds is partly chance, so an agent for
//! each trial would bury the differences between trials.

use std::io::Write;

use beleaguer_arena::{AgentSpec, load_weights};
use beleaguer_learn::{Adaptation, Exercise, Knowledge};
use beleaguer_policy::Policy;
use beleaguer_runs::{Error, Threads, refuse};
use beleaguer_state::mix;

use crate::Study;
use crate::ledger::Ledger;
use crate::trial::{Arm, Trial};

/// The usual work, in choices for each game that is measured. It takes about twice as long as the games do.
const WORK_A_GAME: u64 = 100;
const MOST_WORK: u64 = 4 * Adaptation::USUAL_WORK;
/// A larger study learns from a sample of its trials.
const MOST_FIGHTS: usize = 512;
const REMEDY: &str = "Put back the study's own file, or choose another --out";

/// Each policy that a study's agents start with, and what it has become.
pub(crate) struct Cast(Vec<(Policy, Policy)>);

/// With the agents of its side, and of the others.
type Fight = (Arm, [AgentSpec; 2]);

impl Cast {
    /// Reads them from the folder, or else trains them and puts them there.
    pub(crate) fn new(study: &Study, ledger: &Ledger, threads: &Threads) -> Result<Self, Error> {
        let (folder, earlier) = (&ledger.folder, ledger.trials.cast());
        let mut cast = Self(Vec::new());
        for start in study.players().filter_map(AgentSpec::policy).filter(|_| study.design.adapt > 0) {
            if cast.0.iter().any(|(known, _)| known == start) {
                continue;
            }
            let number = cast.0.len() + 1;
            let name = if number == 1 { "weights.json".into() } else { format!("weights-{number}.json") };
            let path = folder.path.join(&name);
            let policy = if path.exists() || earlier.is_some() {
                let remedy = |cause| Error::BadInput(format!("{cause}. {REMEDY}"));
                load_weights(&path.to_string_lossy()).map_err(remedy)?.policy
            } else {
                let adapted = Knowledge { policy: adapt(study, start, threads)?, ..Knowledge::embedded() };
                folder.replace(&name, |out| write!(out, "{adapted}"))?;
                adapted.policy
            };
            cast.0.push((start.clone(), policy));
        }
        if earlier.is_some() && earlier != cast.fingerprint().as_deref() {
            refuse!("the weights in {} are not those that played its trials. {REMEDY}", folder.path.display());
        }
        Ok(cast)
    }

    fn fingerprint(&self) -> Option<String> {
        self.0.iter().map(|(_, policy)| policy.fingerprint()).reduce(mix).map(|bits| format!("{bits:016x}"))
    }

    /// Marks a trial as played by them.
    pub(crate) fn sign(&self, trial: Trial) -> Trial {
        Trial { cast: self.fingerprint(), ..trial }
    }

    /// Who plays in an agent's place.
    pub(crate) fn for_agent(&self, agent: AgentSpec) -> AgentSpec {
        let adapted = self.0.iter().find(|(start, _)| agent.policy() == Some(start));
        adapted.map_or(agent, |(_, policy)| AgentSpec::learned(policy.clone()))
    }
}

/// The seed has no say, so that another seed measures the same agent.
fn adapt(study: &Study, policy: &Policy, threads: &Threads) -> Result<Policy, Error> {
    let fights = fights(study, policy)?;
    if fights.is_empty() {
        return Ok(policy.clone());
    }
    let exercises = fights.iter().map(|fight| exercise(fight, policy)).collect::<Result<Vec<_>, _>>()?;
    let usual = (WORK_A_GAME * study.games * study.trials()).min(MOST_WORK);
    let start = &Knowledge { policy: policy.clone(), ..Knowledge::embedded() };
    let adaptation = Adaptation { exercises: &exercises, start, work: usual * u64::from(study.design.adapt), seed: 0 };
    let stop = &study.stop;
    threads.install(|| adaptation.run(&|_| stop.check()))
}

/// The trials in which a policy plays, shuffled.
fn fights(study: &Study, policy: &Policy) -> Result<Vec<Fight>, Error> {
    let [width, height] = study.design.shape();
    // A balance search looks at these first.
    let columns = (0..width).filter(|x| study.design.target.is_none() || (x + 1).is_power_of_two());
    let mut trials = Vec::new();
    for place in columns.flat_map(|x| (0..height).map(move |y| [x, y])) {
        let cell = study.cell(place)?;
        if study.agents_in(&cell)?.iter().any(|agent| agent.policy() == Some(policy)) {
            trials.extend(study.arms(&cell).into_iter().map(|arm| (place, arm)));
        }
    }
    let mut order = Vec::from_iter(0..trials.len());
    order.sort_by_key(|&at| mix(0, at as u64));
    let fight = |&at: &usize| {
        let (place, arm) = trials[at];
        let cell = study.cell(place)?;
        Ok((study.arm(&cell, place, arm)?, study.agents_in(&cell)?))
    };
    order.iter().take(MOST_FIGHTS).map(fight).collect()
}

/// Every side that the policy plays learns, or the measured one would be flattered.
fn exercise<'e>((arm, [own, others]): &'e Fight, policy: &Policy) -> Result<Exercise<'e>, Error> {
    let (encounter, learns) = (&arm.encounter, |agent: &AgentSpec| agent.policy() == Some(policy));
    let sides = encounter.sides().filter(|&side| learns(if side == arm.side { own } else { others })).collect();
    let rival = [own, others].into_iter().find(|agent| !learns(agent));
    let rival = rival.map(|agent| agent.quick().prepare(encounter)).transpose()?;
    Ok(Exercise { encounter, sides, rival })
}
