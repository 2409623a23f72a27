//! What the table is busy with, for whoever waits on it.

use std::sync::{Arc, Mutex, PoisonError};

/// Its clones share one note, which can be read while the session is locked.
#[derive(Clone, Default)]
pub struct Activity(Arc<Mutex<Option<String>>>);

impl Activity {
    pub(crate) fn set(&self, note: Option<String>) {
        *self.0.lock().unwrap_or_else(PoisonError::into_inner) = note;
    }

    /// What the opponent is thinking about, if the user is waiting for it.
    pub fn get(&self) -> Option<String> {
        self.0.lock().unwrap_or_else(PoisonError::into_inner).clone()
    }
}
