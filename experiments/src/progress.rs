//! Progress on standard error. A bar shows only on a terminal, and clears itself when dropped.

use std::sync::mpsc::{self, RecvTimeoutError};
use std::time::Duration;

use indicatif::{ProgressBar, ProgressFinish, ProgressStyle};

use crate::output;

const NARRATE_EVERY: Duration = Duration::from_secs(2);

/// Does work of unknown length, and says every few seconds what it is busy with, if anything.
pub(crate) fn narrated<T>(activity: impl Fn() -> Option<String> + Send, work: impl FnOnce() -> T) -> T {
    std::thread::scope(|scope| {
        let (_working, done) = mpsc::channel::<()>();
        scope.spawn(move || {
            while done.recv_timeout(NARRATE_EVERY) == Err(RecvTimeoutError::Timeout) {
                activity().into_iter().for_each(|note| output::aside(format_args!("{note}...")));
            }
        });
        work()
    })
}

/// A bar that counts games.
pub(crate) fn games(done: u64, total: u64) -> ProgressBar {
    bar(done, total, "{human_pos} of {human_len} games, {elapsed} gone, about {eta} left")
}

/// A bar for work that has no natural unit.
pub(crate) fn share(done: u64, total: u64) -> ProgressBar {
    bar(done, total, "{percent}%, {elapsed} gone, about {eta} left")
}

/// A bar for training. Its message is the model's latest error.
pub(crate) fn learning(steps: u64) -> ProgressBar {
    bar(0, steps, "{percent}%, scoring {msg}, {elapsed} gone, about {eta} left")
}

/// A bar that fills with the solver's memory. Its message is the number of positions.
pub(crate) fn memory(cap: u64) -> ProgressBar {
    bar(0, cap, "{msg} positions in {bytes} of at most {total_bytes}, {elapsed} gone").with_message("0")
}

fn bar(done: u64, total: u64, figures: &str) -> ProgressBar {
    let style = ProgressStyle::with_template(&format!("{{wide_bar:.cyan/blue}} {figures}")).expect("a valid template");
    let bar = ProgressBar::new(total).with_style(style.progress_chars("━╸─")).with_position(done);
    bar.reset_eta();
    bar.with_finish(ProgressFinish::AndClear)
}
