//! Long work that leaves the interpreter free, and heeds Ctrl-C.

use std::sync::mpsc::{self, RecvTimeoutError};
use std::time::Duration;

use beleaguer_arena::Stop;
use pyo3::prelude::*;

use crate::errors::failed;

const BETWEEN_LOOKS: Duration = Duration::from_millis(50);

/// Only the main thread hears signals, so the work goes to another. After a signal, `stop` is requested, and the
/// signal's exception is raised once the work has ended.
pub fn patiently<T: Send>(py: Python<'_>, stop: &Stop, work: impl FnOnce() -> PyResult<T> + Send) -> PyResult<T> {
    py.detach(|| {
        std::thread::scope(|scope| {
            let (is_working, watch) = mpsc::channel::<()>();
            let worker = scope.spawn(move || {
                let _is_working = is_working;
                work()
            });
            let mut signal = Ok(());
            while watch.recv_timeout(BETWEEN_LOOKS) == Err(RecvTimeoutError::Timeout) && signal.is_ok() {
                signal = Python::attach(|py| py.check_signals()).inspect_err(|_| stop.request());
            }
            let done = worker.join().unwrap_or_else(|_| Err(failed("the engine has a fault, which it has printed")));
            signal.and(done)
        })
    })
}
