//! Many fights, in each of which a learner plays one side against an agent.

use std::sync::{Mutex, OnceLock};

use beleaguer_agent::Agent;
use beleaguer_arena::{AgentSpec, Error};
use beleaguer_runs::thread_pool;
use beleaguer_state::{Action, Encounter, KeyedDice, SideId, State, mix};
use rayon::ThreadPool;

use crate::{ActionSpace, observation_size, observe};

/// The fights of one job. Fewer would cost more to hand out than to step.
const FIGHTS_A_JOB: usize = 16;
/// A fight that ends before the learner has had a choice is drawn again, up to so many times.
const MOST_DRAWS: u32 = 1000;

/// Where a step's results go: a row for each fight, which must be all zeros.
pub struct Arrays<'a> {
    /// What the learner sees.
    pub observations: &'a mut [f32],
    /// The actions that it has on offer.
    pub masks: &'a mut [bool],
    /// Its score if the fight has just ended, and else NaN.
    pub scores: &'a mut [f32],
    /// Whether its action was not on offer.
    pub illegal: &'a mut [bool],
}

/// The fights, and the threads that step them. The results do not depend on the threads.
pub struct Batch<'e> {
    fights: Vec<Fight<'e>>,
    start: State<'e>,
    side: SideId,
    space: ActionSpace,
    /// Whether a fight that ends is followed by the next at once.
    restarts: bool,
    pool: Option<ThreadPool>,
}

struct Fight<'e> {
    state: State<'e>,
    opponent: Box<dyn Agent + 'e>,
    seed: u64,
    /// The learner's actions with their numbers, kept from the mask so that they need not be found again.
    offered: Vec<(u32, Action)>,
}

impl<'e> Batch<'e> {
    /// It must be [reset](Batch::reset) before it is stepped.
    pub fn new(
        encounter: &'e Encounter,
        side: SideId,
        opponent: &AgentSpec,
        fights: usize,
        restarts: bool,
        threads: Option<usize>,
    ) -> Result<Self, Error> {
        let (start, player) = (State::new(encounter), opponent.prepare(encounter)?);
        let pool = (fights > FIGHTS_A_JOB && threads != Some(1)).then(|| thread_pool(threads)).transpose()?;
        let fights = (0..fights)
            .map(|_| Fight { state: start.clone(), opponent: player.agent(), seed: 0, offered: Vec::new() })
            .collect();
        Ok(Self { fights, start, side, space: ActionSpace::new(encounter), restarts, pool })
    }

    /// One fight's position.
    pub fn state(&self, fight: usize) -> Option<&State<'e>> {
        self.fights.get(fight).map(|fight| &fight.state)
    }

    /// Starts every fight anew.
    pub fn reset(&mut self, seed: u64, out: Arrays) -> Result<(), Error> {
        (0..).zip(&mut self.fights).for_each(|(number, fight)| fight.seed = mix(seed, number));
        self.advance(None, out)
    }

    /// Takes an action in each fight, and plays on to the learner's next decision. For one that is not on offer it
    /// takes `done`, or else the first that is.
    pub fn step(&mut self, actions: &[i64], out: Arrays) -> Result<(), Error> {
        self.advance(Some(actions), out)
    }

    fn advance(&mut self, actions: Option<&[i64]>, out: Arrays) -> Result<(), Error> {
        let Self { fights, start, side, space, restarts, pool } = self;
        let (seen, offered) = (observation_size(start.encounter()), space.size());
        let rows = (out.observations.chunks_mut(seen).zip(out.masks.chunks_mut(offered)))
            .zip(out.scores.iter_mut().zip(out.illegal));
        let mut jobs: Vec<_> = fights.iter_mut().enumerate().zip(rows).collect();
        let work = |((number, fight), ((observation, mask), (score, illegal))): &mut Job<'_, 'e>| {
            if let Some(actions) = actions.filter(|_| fight.state.decision().is_some()) {
                **illegal = !fight.act(actions[*number]);
                fight.play_on(*side)?;
            }
            **score = fight.state.outcome().filter(|_| actions.is_some()).map_or(f32::NAN, |it| it.score(*side) as f32);
            if actions.is_none() || *restarts && fight.state.outcome().is_some() {
                fight.restart(start, *side)?;
            }
            observe(&fight.state, *side, observation);
            fight.offered.clear();
            space.for_each(&fight.state, |index, action| {
                mask[index] = true;
                fight.offered.push((index as u32, action));
            });
            Ok(())
        };
        match pool {
            Some(pool) => share_out(pool, &mut jobs, work),
            None => jobs.iter_mut().try_for_each(work),
        }
    }
}

/// A step is so short that waking a thread counts, so the caller works rather than waits. It starts at the other end
/// from its helpers, which keeps most fights in the cache that they were in.
fn share_out<T: Send>(
    pool: &ThreadPool,
    jobs: &mut [T],
    work: impl Fn(&mut T) -> Result<(), Error> + Sync,
) -> Result<(), Error> {
    let (queue, failure) = (Mutex::new(jobs.chunks_mut(FIGHTS_A_JOB)), OnceLock::new());
    let drain = |is_helper: bool| {
        let next = || queue.lock().ok().and_then(|mut queue| if is_helper { queue.next_back() } else { queue.next() });
        std::iter::from_fn(next).flatten().try_for_each(&work).unwrap_or_else(|cause| _ = failure.set(cause));
    };
    pool.in_place_scope(|scope| {
        (1..pool.current_num_threads()).for_each(|_| scope.spawn(|_| drain(true)));
        drain(false);
    });
    failure.into_inner().map_or(Ok(()), Err)
}

/// A fight with its number, and its rows of the arrays.
type Job<'a, 'e> = ((usize, &'a mut Fight<'e>), ((&'a mut [f32], &'a mut [bool]), (&'a mut f32, &'a mut bool)));

impl<'e> Fight<'e> {
    /// Says whether the action was on offer.
    fn act(&mut self, index: i64) -> bool {
        let wanted = self.offered.iter().find(|&&(offered, _)| i64::from(offered) == index);
        let taken = wanted.or_else(|| self.offered.iter().find(|(_, action)| *action == Action::Done));
        if let Some(&(_, action)) = taken.or(self.offered.first()) {
            self.state.act_unchecked(action, &mut ());
        }
        wanted.is_some()
    }

    fn play_on(&mut self, side: SideId) -> Result<(), Error> {
        loop {
            self.state.roll_dice(&mut KeyedDice::new(self.seed), &mut ());
            match self.state.decision() {
                Some(decision) if decision.side != side => {
                    self.state.act_unchecked(self.opponent.choose(&self.state), &mut ())
                }
                Some(_) => break,
                None => break self.opponent.end(&self.state),
            }
        }
        self.opponent.fault().map_or(Ok(()), |fault| Err(Error::Agent(fault.into())))
    }

    fn restart(&mut self, start: &State<'e>, side: SideId) -> Result<(), Error> {
        for _ in 0..MOST_DRAWS {
            self.seed = mix(self.seed, 1);
            self.state.clone_from(start);
            self.opponent.begin(mix(!self.seed, 2));
            self.play_on(side)?;
            if self.state.outcome().is_none() {
                return Ok(());
            }
        }
        Err(Error::BadInput(format!("`{}` never has a choice to make", start.encounter().side(side).name)))
    }
}
