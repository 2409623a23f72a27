use std::fmt;
use std::sync::Arc;

use crate::Agent;

/// An agent that is ready for one encounter. It makes as many copies as there are threads and sides.
#[derive(Clone)]
pub struct Player<'e>(Arc<dyn Fn() -> Box<dyn Agent + 'e> + Send + Sync + 'e>);

impl<'e> Player<'e> {
    /// From a function that makes a copy.
    pub fn new<A: Agent + 'e>(make: impl Fn() -> A + Send + Sync + 'e) -> Self {
        Self::boxed(move || Box::new(make()))
    }

    /// The same, if the copy's type is not known.
    pub fn boxed(make: impl Fn() -> Box<dyn Agent + 'e> + Send + Sync + 'e) -> Self {
        Self(Arc::new(make))
    }

    /// A copy that can play any side. It takes some work, so keep it for many games.
    pub fn agent(&self) -> Box<dyn Agent + 'e> {
        self.0()
    }
}

impl fmt::Debug for Player<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Player").finish_non_exhaustive()
    }
}
