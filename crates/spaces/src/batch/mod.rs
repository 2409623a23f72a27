//! Many fights, in each of which a learner plays one side against an agent, or all sides.

mod fight;
mod venue;

use std::sync::{Arc, Mutex, OnceLock};

use beleaguer_arena::AgentSpec;
use beleaguer_runs::{Error, refuse, thread_pool};
use beleaguer_state::setup::limits::SIDES;
use beleaguer_state::{Action, SideId};
use rayon::ThreadPool;

use self::fight::Fight;
use self::venue::Venue;
use crate::{Arrays, Seat, Source, Stage, Version};

/// The fights of one job. Fewer would cost more to hand out than to step.
const FIGHTS_A_JOB: usize = 16;

/// What a batch's episodes are.
#[derive(Clone)]
pub struct Course {
    /// Each episode draws its scenario from it.
    pub source: Source,
    /// The learner's side. With none, each episode draws one.
    pub seat: Option<Seat>,
    /// Each episode draws one to play the other sides. With `None` the learner plays them too.
    pub opponents: Vec<Option<AgentSpec>>,
    /// It says what it would do at each of the learner's decisions.
    pub teacher: Option<AgentSpec>,
    /// The layout of the arrays.
    pub version: Version,
    /// When an episode that has ended gives way to the next.
    pub restart: Restart,
    /// An episode is cut short after so many of the learner's steps.
    pub most_steps: Option<u64>,
}

/// Gymnasium's autoreset modes.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Restart {
    /// The observation beside its reward is the next episode's first.
    SameStep,
    /// The next step ignores its action.
    NextStep,
    /// Only by [`Batch::reset`].
    Never,
}

/// What one fight has to tell after a step.
#[derive(Clone, Copy, Debug, Default)]
pub struct Report {
    /// For the side that took the step.
    pub reward: f32,
    /// By side, if the fight has ended.
    pub scores: [f32; SIDES],
    /// The fight has ended.
    pub terminated: bool,
    /// The episode has had its most steps.
    pub truncated: bool,
    /// The action was not on offer.
    pub illegal: bool,
    /// The side whose view the observation is.
    pub side: SideId,
    /// The learner's own side.
    pub seat: SideId,
    /// The scenario's place in the list, or its seed.
    pub scenario: u64,
    /// The opponent's place in the list.
    pub opponent: usize,
    /// The index of the teacher's action.
    pub teacher: u32,
}

/// The fights, and the threads that step them. The results do not depend on the threads.
pub struct Batch {
    course: Course,
    /// One for each scenario of a list.
    venues: Vec<Arc<Venue>>,
    fights: Vec<Fight>,
    /// Whether all have been reset, and none has failed since.
    is_ready: bool,
    pool: Option<ThreadPool>,
}

impl Batch {
    /// It must be [reset](Batch::reset) before it is stepped.
    pub fn new(course: Course, fights: usize, threads: Option<usize>) -> Result<Self, Error> {
        let stages = match &course.source {
            Source::List(stages) if stages.is_empty() => refuse!("give one scenario at least"),
            Source::List(stages) if stages.len() == 1 || course.version == Version::Second => stages.clone(),
            Source::Generated(generator) if course.version == Version::Second => vec![generator.draw(0).1],
            _ => refuse!("in version 1 each scenario has spaces of its own. Give only one, or use version 2"),
        };
        if course.opponents.is_empty() {
            refuse!("give one opponent at least");
        }
        let venues = stages.into_iter().map(|stage| Venue::open(stage, &course)).collect::<Result<Vec<_>, _>>()?;
        let pool = (fights > FIGHTS_A_JOB && threads != Some(1)).then(|| thread_pool(threads)).transpose()?;
        let fights = (0..fights).map(|_| Fight::new(&venues[0])).collect();
        Ok(Self { course, venues, fights, is_ready: false, pool })
    }

    /// One fight's scenario, the seed of its dice, and the actions of all sides so far.
    pub fn history(&self, fight: usize) -> Option<(&Stage, u64, &[Action])> {
        self.fights.get(fight).map(|fight| (fight.table.stage(), fight.seed, &fight.history[..]))
    }

    /// By fight, as of the latest step or reset.
    pub fn reports(&self) -> impl Iterator<Item = &Report> + Clone {
        self.fights.iter().map(|fight| &fight.report)
    }

    /// Starts anew each fight that is given a seed.
    pub fn reset(&mut self, seeds: &[Option<u64>], out: Arrays) -> Result<(), Error> {
        if !self.is_ready && seeds.contains(&None) {
            refuse!("the first reset must be of all fights");
        }
        self.advance(out, &|fight, number, course, venues| {
            let Some(seed) = seeds[number] else { return Ok(()) };
            fight.seed = seed;
            fight.restart(course, venues)
        })
    }

    /// Takes an action in each fight, and plays on to the learner's next decision.
    pub fn step(&mut self, actions: &[i64], out: Arrays) -> Result<(), Error> {
        if !self.is_ready || self.course.restart == Restart::Never && self.fights.iter().any(|fight| fight.is_over) {
            refuse!("a fight is over, or has not begun: call reset");
        }
        self.advance(out, &|fight, number, course, venues| fight.step(actions[number], course, venues))
    }

    /// Writes the last positions of the episodes that the latest step has both ended and followed with others.
    pub fn write_last(&self, mut out: Arrays) -> Result<(), Error> {
        let mut offered = Vec::new();
        for (kept, side) in self.fights.iter().filter_map(|fight| fight.last.as_ref()) {
            let (stage, state) = (kept.borrow_owner(), kept.borrow_dependent());
            self.course.version.list(stage, state, *side, &mut offered);
            out.write(stage, state, *side, &offered)?;
        }
        Ok(())
    }

    fn advance(&mut self, mut out: Arrays, change: Change) -> Result<(), Error> {
        let Self { course, venues, fights, pool, .. } = self;
        let job = |(at, fights): (usize, &'_ mut [Fight])| (at * FIGHTS_A_JOB, out.take(fights.len()));
        let rows = Vec::from_iter(fights.chunks_mut(FIGHTS_A_JOB).enumerate().map(job));
        let mut jobs = Vec::from_iter(fights.chunks_mut(FIGHTS_A_JOB).zip(rows));
        let work = |(fights, (first, out)): &mut (&mut [Fight], (usize, Arrays))| {
            for (number, fight) in (*first..).zip(fights.iter_mut()) {
                let Report { side, seat, scenario, opponent, .. } = fight.report;
                fight.report = Report { side, seat, scenario, opponent, ..Report::default() };
                fight.last = None;
                change(fight, number, course, venues)?;
                fight.show(course, out)?;
            }
            Ok(())
        };
        let done = match pool {
            Some(pool) => share_out(pool, &mut jobs, work),
            None => jobs.iter_mut().try_for_each(work),
        };
        self.is_ready = done.is_ok();
        done
    }
}

/// What is done to a fight, which has this number.
type Change<'a> = &'a (dyn Fn(&mut Fight, usize, &Course, &[Arc<Venue>]) -> Result<(), Error> + Sync);

/// A step is so short that waking a thread counts, so the caller works rather than waits. It starts at the other end
/// from its helpers, which keeps most fights in the cache that they were in.
fn share_out<T: Send>(
    pool: &ThreadPool,
    jobs: &mut [T],
    work: impl Fn(&mut T) -> Result<(), Error> + Sync,
) -> Result<(), Error> {
    let (queue, failure) = (Mutex::new(jobs.iter_mut()), OnceLock::new());
    let drain = |is_helper: bool| {
        let next = || queue.lock().ok().and_then(|mut queue| if is_helper { queue.next_back() } else { queue.next() });
        std::iter::from_fn(next).try_for_each(&work).unwrap_or_else(|cause| _ = failure.set(cause));
    };
    pool.in_place_scope(|scope| {
        (1..pool.current_num_threads()).for_each(|_| scope.spawn(|_| drain(true)));
        drain(false);
    });
    failure.into_inner().map_or(Ok(()), Err)
}
