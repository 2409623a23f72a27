use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};

use crate::Error;

/// A way to break off long work from another thread, as on Ctrl-C. Its clones are the same switch.
#[derive(Clone, Debug, Default)]
pub struct Stop(Arc<AtomicBool>);

impl Stop {
    /// Makes the work end soon, with [`Error::Stopped`]. What it has finished stays in its folder.
    pub fn request(&self) {
        self.0.store(true, Relaxed);
    }

    /// Whether that has been done.
    pub fn is_requested(&self) -> bool {
        self.0.load(Relaxed)
    }

    /// Fails if that has been done.
    pub fn check(&self) -> Result<(), Error> {
        if self.is_requested() { Err(Error::Stopped) } else { Ok(()) }
    }
}
