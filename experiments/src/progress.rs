//! Progress on standard error.

use indicatif::{ProgressBar, ProgressFinish, ProgressStyle};

/// A bar that counts games. It shows only on a terminal, and clears itself when dropped.
pub(crate) fn games(done: u64, total: u64) -> ProgressBar {
    let template = "{wide_bar:.cyan/blue} {human_pos} of {human_len} games, {elapsed} gone, about {eta} left";
    let style = ProgressStyle::with_template(template).expect("a valid template").progress_chars("━╸─");
    let bar = ProgressBar::new(total).with_style(style).with_position(done).with_finish(ProgressFinish::AndClear);
    bar.reset_eta();
    bar
}
