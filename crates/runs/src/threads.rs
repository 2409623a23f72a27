//! Spreads games over threads. A game may take microseconds or seconds, so threads take them one at a time.

use std::collections::VecDeque;
use std::ops::Range;
use std::sync::atomic::{AtomicBool, AtomicU64, Ordering::Relaxed};
use std::sync::{Mutex, mpsc};

use rayon::{ThreadPool, ThreadPoolBuilder};

use crate::Error;
use crate::refuse;

const MOST_THREADS: usize = 1024;
/// How far the threads may run ahead of a slow game. It bounds the results that wait in memory.
const BACKLOG_PER_THREAD: usize = 128;

/// A pool of so many threads, or of one for each core.
pub fn thread_pool(threads: Option<usize>) -> Result<ThreadPool, Error> {
    if let Some(threads) = threads.filter(|threads| !(1..=MOST_THREADS).contains(threads)) {
        refuse!("--threads must be from 1 to {MOST_THREADS}, not {threads}");
    }
    ThreadPoolBuilder::new()
        .num_threads(threads.unwrap_or(0))
        .build()
        .map_err(|cause| Error::Threads(cause.to_string()))
}

/// A pool for one run. WebAssembly has no threads to start, so there the caller does the work.
pub struct Threads(Option<ThreadPool>);

impl Threads {
    /// So many, or one for each core.
    pub fn new(threads: Option<usize>) -> Result<Self, Error> {
        (!cfg!(target_family = "wasm")).then(|| thread_pool(threads)).transpose().map(Self)
    }

    /// How many there are.
    pub fn count(&self) -> usize {
        self.0.as_ref().map_or(1, ThreadPool::current_num_threads)
    }

    /// Runs `work`, whose parallel iterators then use these threads.
    pub fn install<T: Send>(&self, work: impl FnOnce() -> T + Send) -> T {
        match &self.0 {
            Some(pool) => pool.install(work),
            None => work(),
        }
    }

    /// Runs `work` once on each thread. Between them, their iterators give each number below `jobs` once.
    pub fn share<T: Send>(&self, jobs: u64, work: impl Fn(&mut dyn Iterator<Item = u64>) -> T + Sync) -> Vec<T> {
        let (Some(pool), next) = (&self.0, AtomicU64::new(0)) else { return vec![work(&mut (0..jobs))] };
        pool.broadcast(|_| {
            work(&mut std::iter::repeat_with(|| next.fetch_add(1, Relaxed)).take_while(|&job| job < jobs))
        })
    }

    /// Does the jobs, each thread with a `Tools` of its own, and gives the results to `take` in the jobs' order.
    pub fn in_order<Tools: Default + Send, T: Send>(
        &self,
        jobs: Range<u64>,
        work: impl Fn(&mut Tools, u64) -> T + Sync,
        mut take: impl FnMut(T) -> Result<(), Error>,
    ) -> Result<(), Error> {
        self.in_order_until(jobs, work, |result| take(result).map(|()| false))
    }

    /// The same, until `take` says that it has had enough.
    pub fn in_order_until<Tools: Default + Send, T: Send>(
        &self,
        mut jobs: Range<u64>,
        work: impl Fn(&mut Tools, u64) -> T + Sync,
        mut take: impl FnMut(T) -> Result<bool, Error>,
    ) -> Result<(), Error> {
        let Some(pool) = &self.0 else {
            let mut tools = Tools::default();
            let mut outcomes = jobs.map(|job| take(work(&mut tools, job)));
            return outcomes.find(|outcome| !matches!(outcome, Ok(false))).transpose().map(drop);
        };
        let tools: Vec<Mutex<Tools>> = (0..self.count()).map(|_| Mutex::default()).collect();
        let (tools, work, stopped) = (&tools, &work, &AtomicBool::new(false));
        pool.in_place_scope_fifo(|scope| {
            let mut start = || {
                let (job, (sender, receiver)) = (jobs.next()?, mpsc::sync_channel(1));
                scope.spawn_fifo(move |_| {
                    let own = &tools[rayon::current_thread_index().unwrap_or(0)];
                    if let (Ok(mut own), false) = (own.lock(), stopped.load(Relaxed)) {
                        // Nobody is listening once `take` has failed.
                        let _ = sender.send(work(&mut own, job));
                    }
                });
                Some(receiver)
            };
            let mut waiting: VecDeque<_> =
                std::iter::from_fn(&mut start).take(tools.len() * BACKLOG_PER_THREAD).collect();
            let mut outcome = Ok(false);
            // A job that sends nothing has panicked, and the scope passes that on.
            while matches!(outcome, Ok(false))
                && let Some(Ok(result)) = waiting.pop_front().map(|next| next.recv())
            {
                waiting.extend(start());
                outcome = take(result);
            }
            stopped.store(true, Relaxed);
            outcome.map(|_| ())
        })
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn shared_jobs_are_each_done_once() {
        let mut done = Threads::new(Some(3)).unwrap().share(1000, |jobs| jobs.collect::<Vec<_>>()).concat();
        done.sort_unstable();
        assert_eq!(done, Vec::from_iter(0..1000));
    }

    #[test]
    fn results_come_in_order_and_a_failure_ends_an_endless_run() {
        let mut taken = Vec::new();
        let take = |job| {
            taken.push(job);
            if job == 2000 { refuse!("enough") } else { Ok(()) }
        };
        assert!(Threads::new(Some(3)).unwrap().in_order(5..u64::MAX, |(): &mut (), job| job, take).is_err());
        assert_eq!(taken, Vec::from_iter(5..=2000));
    }
}
