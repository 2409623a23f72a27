//! Making the trials that a study's folder lacks.

use std::path::Path;

use beleaguer_scenario::study::{Cell, Method};

use crate::cast::Cast;
use crate::ledger::Ledger;
use crate::order::{Attempt, Means, Order};
use crate::trial::Play;
use crate::{Findings, Study, tables};
use beleaguer_arena::Error;
use beleaguer_runs::Threads;
use beleaguer_runs::cluster::{Cluster, Queue};
use beleaguer_runs::refuse;

/// A cell's place, and what is taken away.
type Job<'a> = ([usize; 2], Option<&'a str>);

/// A study that has its folder, and is ready to make the trials that are not yet in it.
pub struct Run<'a> {
    pub(crate) study: Study<'a>,
    pub(crate) threads: Threads,
    pub(crate) ledger: Ledger,
    pub(crate) cluster: Option<&'a dyn Cluster>,
    /// Made when the first game is due.
    pub(crate) cast: Option<Cast>,
}

impl<'a> Run<'a> {
    /// The result folder.
    pub fn folder(&self) -> &Path {
        &self.ledger.folder.path
    }

    /// The trials that an earlier run left in the folder.
    pub fn resumed(&self) -> u64 {
        self.ledger.trials.count() as u64
    }

    /// Makes each trial on a worker of a cluster, with the same results.
    pub fn on(self, cluster: &'a dyn Cluster) -> Self {
        Self { cluster: Some(cluster), ..self }
    }

    /// Makes the remaining trials, and writes `summary.json` and the CSV files. It tells `tick` of the games that it
    /// plays; a trial that is solved counts for as many as a simulated one has.
    pub fn finish(mut self, tick: impl Fn(u64) + Sync) -> Result<Findings<'a>, Error> {
        let [width, height] = self.study.design.shape();
        match self.study.design.target {
            Some(target) => self.search(target, &tick)?,
            None => self.measure(&Vec::from_iter((0..width).flat_map(|x| (0..height).map(move |y| [x, y]))), &tick)?,
        }
        let findings = Findings::new(&self.study, &self.ledger.trials)?;
        tables::write(&findings, &self.ledger.folder)?;
        Ok(findings)
    }

    /// Goes along the axis in strides that double until the figure passes the target, and then halves the gap.
    /// Small fights are the cheapest, and the likeliest to be solved.
    fn search(&mut self, target: f64, tick: &(impl Fn(u64) + Sync)) -> Result<(), Error> {
        let (last, measure) = (self.study.design.shape()[0] - 1, self.study.design.measure);
        let mut is_above = |at: usize| {
            self.measure(&[[at, 0]], tick)?;
            let trial = [true, false].iter().find_map(|&exact| self.ledger.trials.get([at, 0], None, exact));
            Ok::<_, Error>(trial.is_some_and(|trial| trial.measures[measure as usize].value > target))
        };
        let (starts_above, mut before, mut past) = (is_above(0)?, 0, None);
        while past.map_or(before < last, |past| past > before + 1) {
            let next = past.map_or((2 * before + 1).min(last), |past: usize| before.midpoint(past));
            if is_above(next)? == starts_above { before = next } else { past = Some(next) }
        }
        Ok(())
    }

    /// All of a cell's trials are made in the same way, so that they can be compared.
    fn measure(&mut self, places: &[[usize; 2]], tick: &(impl Fn(u64) + Sync)) -> Result<(), Error> {
        let is_simulated = |ledger: &Ledger, place| ledger.trials.has(place, None, false);
        if self.study.design.method != Method::Simulated {
            let open = places.iter().filter(|&&place| !is_simulated(&self.ledger, place));
            self.solve(open.map(|&place| (place, None)).collect(), tick)?;
            let mut others = Vec::new();
            for &place in places.iter().filter(|&&place| self.ledger.trials.has(place, None, true)) {
                if !self.study.design.ablate.is_empty() && !is_simulated(&self.ledger, place) {
                    others.extend(self.study.arms(&self.study.cell(place)?).into_iter().map(|arm| (place, arm)));
                }
            }
            self.solve(others, tick)?;
        }
        let mut jobs = Vec::new();
        for &place in places {
            let (arms, trials) = (self.study.arms(&self.study.cell(place)?), &self.ledger.trials);
            if arms.iter().any(|&arm| !trials.has(place, arm, true)) {
                jobs.extend(arms.into_iter().filter(|&arm| !trials.has(place, arm, false)).map(|arm| (place, arm)));
            }
        }
        self.simulate(&jobs, tick)
    }

    fn simulate(&mut self, jobs: &[Job], tick: &(impl Fn(u64) + Sync)) -> Result<(), Error> {
        let Self { study, ledger, threads, cluster, cast } = self;
        if jobs.is_empty() {
            return Ok(());
        }
        let cast = match cast {
            Some(cast) => cast,
            None => cast.insert(Cast::new(study, ledger, threads)?),
        };
        let (games, seed, measure) = (study.games, study.seed, study.design.measure);
        let new_rules = study.design.new_rules();
        let agents = |cell: &Cell| study.agents_in(cell).map(|agents| agents.map(|agent| cast.for_agent(agent)));
        if let Some(cluster) = *cluster {
            let means = |cell: &Cell| {
                let [own, others] = agents(cell)?;
                Ok(Means::Games {
                    agents: [own.recipe()?, others.recipe()?],
                    games,
                    seed,
                    new_rules: new_rules.to_vec(),
                })
            };
            return on_cluster(study, cluster, jobs, means, |_, Attempt(trial)| {
                ledger.add(cast.sign(trial.map_err(Error::Cluster)?)).map(|()| tick(games))
            });
        }
        for &(place, arm) in jobs {
            let cell = study.cell(place)?;
            let play = Play { agents: &agents(&cell)?, games, seed, measure, new_rules };
            let trial = study.arm(&cell, place, arm)?.simulate(&play, threads, &study.stop, tick)?;
            ledger.add(cast.sign(trial))?;
        }
        Ok(())
    }

    /// Solves those that are not yet solved and can be, one on each thread or worker.
    fn solve(&mut self, mut jobs: Vec<Job>, tick: &impl Fn(u64)) -> Result<(), Error> {
        let Self { study, ledger, threads, cluster, .. } = self;
        let (study, cap) = (&*study, study.memory() << 20);
        jobs.retain(|&(place, arm)| !ledger.trials.has(place, arm, true));
        let mut take = |(place, _): Job, Attempt(solved)| match study.stop.check().map(|()| solved)? {
            Ok(trial) => ledger.add(trial).map(|()| tick(study.games)),
            Err(cause) if study.design.method == Method::Exact => {
                let (file, cell) = (study.design.place_of("method"), study.design.describe(place));
                let cell = if cell.is_empty() { cell } else { format!(" (with {cell})") };
                refuse!("{file}: {cause}{cell}. Make the fight smaller, raise `memory`, or leave out `method`")
            }
            Err(_) => Ok(()),
        };
        if let Some(cluster) = *cluster {
            return on_cluster(study, cluster, &jobs, |_| Ok(Means::Solver(cap)), take);
        }
        let solve = |(): &mut (), job: u64| {
            let (job @ (place, arm), measure) = (jobs[job as usize], study.design.measure);
            let solved =
                study.cell(place).and_then(|cell| study.arm(&cell, place, arm))?.solve(cap, measure, &study.stop);
            Ok((job, Attempt(solved.map_err(|cause| cause.to_string()))))
        };
        threads.in_order(0..jobs.len() as u64, solve, |done| done.and_then(|(job, attempt)| take(job, attempt)))
    }
}

fn on_cluster(
    study: &Study,
    cluster: &dyn Cluster,
    jobs: &[Job],
    means: impl Fn(&Cell) -> Result<Means, Error>,
    mut take: impl FnMut(Job, Attempt) -> Result<(), Error>,
) -> Result<(), Error> {
    let task = |&(place, arm): &Job| {
        let cell = study.cell(place)?;
        Ok(Order::new(&cell, place, study.removal(arm), study.design.measure, means(&cell)?))
    };
    let (mut queue, mut tasks) = (Queue::new(cluster, &study.stop), jobs.iter().map(task));
    for &job in jobs {
        queue.result(|| tasks.next().transpose())?.map_or(Ok(()), |attempt| take(job, attempt))?;
    }
    Ok(())
}
