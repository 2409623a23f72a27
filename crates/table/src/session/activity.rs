//! What the table is busy with, for whoever waits on it.

use std::sync::{Arc, Mutex, OnceLock, PoisonError};

type Listener = Box<dyn Fn(&str) + Send + Sync>;

/// Its clones share one note, which can be read while the session is locked.
#[derive(Clone, Default)]
pub struct Activity {
    note: Arc<Mutex<Option<String>>>,
    listener: Arc<OnceLock<Listener>>,
}

impl Activity {
    pub(crate) fn set(&self, note: Option<String>) {
        self.listener.get().zip(note.as_ref()).into_iter().for_each(|(listen, note)| listen(note));
        *self.note.lock().unwrap_or_else(PoisonError::into_inner) = note;
    }

    /// What the opponent is thinking about, if the user is waiting for it.
    pub fn get(&self) -> Option<String> {
        self.note.lock().unwrap_or_else(PoisonError::into_inner).clone()
    }

    /// Has each note passed on, where there is no other thread to read it. Only the first listener is kept.
    pub fn tell(&self, listener: impl Fn(&str) + Send + Sync + 'static) {
        _ = self.listener.set(Box::new(listener));
    }
}
