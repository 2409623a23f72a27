//! Plots and HTML reports, of tournaments, studies, duels and training.
//!
//! [`write()`] turns a [`Summary`] into `report.html`, one file that works offline, and `plots/`, which has each of its
//! figures as SVG and as PNG. No font or other library is needed on the system.

pub mod card;
mod chart;
mod document;
pub mod duel;
mod gallery;
mod page;
mod palette;
mod plots;
pub mod remarks;
pub mod study;
pub mod training;
pub mod wording;

use std::io;
use std::path::{Path, PathBuf};

use beleaguer_arena::{Archive, Summary};
use beleaguer_table::Replay;

use crate::plots::Plots;

/// Why a report could not be written.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum Error {
    /// A file could not be written.
    #[error("cannot write {}: {cause}", path.display())]
    #[non_exhaustive]
    File {
        /// The file.
        path: PathBuf,
        /// What the system said.
        cause: io::Error,
    },
    /// The folder's games could not be read.
    #[error(transparent)]
    Games(#[from] beleaguer_arena::Error),
    /// A plot could not be drawn.
    #[error("cannot draw a plot: {0}")]
    Drawing(String),
}

impl Error {
    fn drawing(cause: impl ToString) -> Self {
        Self::Drawing(cause.to_string())
    }
}

/// Writes `report.html`, `plots/` and the `replays/` that it links to into a tournament's folder, and gives the path of the page.
pub fn write(summary: &Summary, folder: &Path) -> Result<PathBuf, Error> {
    let plots = Plots::new(summary)?;
    gallery::save_plots(plots.all(), &folder.join("plots"))?;
    let (archive, replays) = (Archive::open(folder)?, folder.join("replays"));
    std::fs::create_dir_all(&replays).map_err(|cause| Error::File { path: replays, cause })?;
    for highlight in &summary.highlights {
        let page = Replay::new(&archive.game(highlight.game)?).page(Some("../report.html#games"));
        gallery::save(folder.join(page::replay_path(highlight.game)), page.as_bytes())?;
    }
    gallery::save(folder.join("report.html"), page::page(summary, &plots).as_bytes())
}
