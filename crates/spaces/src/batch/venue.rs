//! A scenario with the agents that are ready for it, and a game there.

use std::sync::Arc;

use beleaguer_agent::{Agent, Player};
use beleaguer_arena::AgentSpec;
use beleaguer_runs::Error;
use beleaguer_state::{SideId, State};

use super::Course;
use crate::{Stage, Version};

pub(super) struct Cast<'e> {
    start: State<'e>,
    /// `None` where the learner plays itself.
    opponents: Vec<Option<Player<'e>>>,
    teacher: Option<Player<'e>>,
    /// The learner's, unless it is drawn.
    pub side: Option<SideId>,
}

self_cell::self_cell!(
    pub(super) struct Venue {
        owner: Stage,
        #[not_covariant]
        dependent: Cast,
    }
);

pub(super) struct Game<'e> {
    pub start: &'e State<'e>,
    pub state: State<'e>,
    pub opponent: Option<Box<dyn Agent + 'e>>,
    pub teacher: Option<Box<dyn Agent + 'e>>,
}

self_cell::self_cell!(
    /// It is kept for as long as the same venue and opponent are drawn, since agents take some work to make.
    pub(super) struct Table {
        owner: Arc<Venue>,
        #[not_covariant]
        dependent: Game,
    }
);

self_cell::self_cell!(
    /// A position that outlives its table.
    pub(super) struct Kept {
        owner: Stage,
        #[covariant]
        dependent: State,
    }
);

impl Venue {
    pub fn open(stage: Stage, course: &Course) -> Result<Arc<Self>, Error> {
        if course.version == Version::Second {
            stage.tables()?;
        }
        let venue = Self::try_new(stage, |stage| {
            let prepare =
                |agent: &Option<AgentSpec>| agent.as_ref().map(|it| it.prepare(stage.encounter())).transpose();
            Ok::<_, Error>(Cast {
                side: course.seat.as_ref().map(|seat| stage.side(seat)).transpose()?,
                start: State::new(stage.encounter()),
                opponents: course.opponents.iter().map(prepare).collect::<Result<_, _>>()?,
                teacher: prepare(&course.teacher)?,
            })
        });
        venue.map(Arc::new)
    }
}

impl Table {
    pub fn set(venue: Arc<Venue>, opponent: usize) -> Self {
        Self::new(venue, |venue| {
            venue.with_dependent(|_, cast| Game {
                start: &cast.start,
                state: cast.start.clone(),
                opponent: cast.opponents[opponent].as_ref().map(|it| it.agent() as Box<dyn Agent>),
                teacher: cast.teacher.as_ref().map(|it| it.agent() as Box<dyn Agent>),
            })
        })
    }

    pub fn stage(&self) -> &Stage {
        self.borrow_owner().borrow_owner()
    }

    pub fn keep(&self) -> Kept {
        Kept::new(self.stage().clone(), |stage| {
            self.with_dependent(|_, game| game.state.copy_within(stage.encounter()))
        })
    }
}
