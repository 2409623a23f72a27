//! Plots and the HTML report of a tournament.
//!
//! [`write()`] turns a [`Summary`] into `report.html`, one file that works offline, and `plots/`, which has each of its
//! figures as SVG and as PNG. No font or other library is needed on the system.

mod chart;
mod page;
mod palette;
mod plots;
pub mod wording;

use std::path::{Path, PathBuf};
use std::{fs, io};

use beleaguer_arena::Summary;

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
    /// A plot could not be drawn.
    #[error("cannot draw a plot: {0}")]
    Drawing(String),
}

impl Error {
    fn drawing(cause: impl ToString) -> Self {
        Self::Drawing(cause.to_string())
    }
}

/// Writes `report.html` and `plots/` into a folder, and gives the path of the page.
pub fn write(summary: &Summary, folder: &Path) -> Result<PathBuf, Error> {
    let plots = Plots::new(summary)?;
    let (gallery, page) = (folder.join("plots"), folder.join("report.html"));
    fs::create_dir_all(&gallery).map_err(|cause| Error::File { path: gallery.clone(), cause })?;
    let save = |path: PathBuf, bytes: &[u8]| fs::write(&path, bytes).map_err(|cause| Error::File { path, cause });
    for plot in plots.all() {
        save(gallery.join(format!("{}.svg", plot.stem)), plot.svg.as_bytes())?;
        save(gallery.join(format!("{}.png", plot.stem)), &plot.figure.png().map_err(Error::drawing)?)?;
    }
    save(page.clone(), page::page(summary, &plots).as_bytes())?;
    Ok(page)
}
