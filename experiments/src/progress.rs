//! Progress on standard error. A bar shows only on a terminal, and clears itself when dropped.

use indicatif::{ProgressBar, ProgressFinish, ProgressStyle};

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
    bar(0, steps, "{percent}%, error {msg}, {elapsed} gone, about {eta} left")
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
