//! Plots as files.

use std::fs;
use std::io::Write;
use std::path::{Path, PathBuf};

use beleaguer_runs::folder::replace_file;

use crate::Error;
use crate::chart::Figure;

/// A figure, drawn, with its file's name and the name of its tab on the page.
pub(crate) struct Plot {
    pub(crate) stem: String,
    pub(crate) tab: String,
    pub(crate) figure: Figure,
    pub(crate) svg: String,
}

impl Plot {
    pub(crate) fn new(stem: String, tab: &str, figure: Figure) -> Result<Self, Error> {
        Ok(Self { stem, tab: tab.into(), svg: figure.svg().map_err(Error::drawing)?, figure })
    }
}

/// Each as SVG and as PNG.
pub(crate) fn save_plots<'a>(plots: impl IntoIterator<Item = &'a Plot>, folder: &Path) -> Result<(), Error> {
    fs::create_dir_all(folder).map_err(|cause| Error::File { path: folder.into(), cause })?;
    for plot in plots {
        save(folder.join(format!("{}.svg", plot.stem)), plot.svg.as_bytes())?;
        save(folder.join(format!("{}.png", plot.stem)), &plot.figure.png().map_err(Error::drawing)?)?;
    }
    Ok(())
}

pub(crate) fn save(path: PathBuf, bytes: &[u8]) -> Result<PathBuf, Error> {
    match replace_file(&path, |file| file.write_all(bytes)) {
        Ok(()) => Ok(path),
        Err(cause) => Err(Error::File { path, cause }),
    }
}

/// Parts of file names, safe on any system and all different. They do not change with the order of the names.
pub(crate) fn slugs(names: &[&str]) -> Vec<String> {
    let slug = |name: &str| {
        let words = name.split(|letter: char| !letter.is_ascii_alphanumeric()).filter(|word| !word.is_empty());
        let slug: String = words.collect::<Vec<_>>().join("-").to_lowercase().chars().take(40).collect();
        if slug.is_empty() { "unnamed".into() } else { slug }
    };
    let numbered = |&name: &&str| match names.iter().filter(|&&other| other < name && slug(other) == slug(name)).count()
    {
        0 => slug(name),
        before => format!("{}_{}", slug(name), before + 1),
    };
    names.iter().map(numbered).collect()
}

#[cfg(test)]
mod tests {
    #[test]
    fn names_make_safe_and_different_file_names() {
        let slugs = super::slugs(&["mcts:sims=50", "../up", "a b", "A-B", "竜"]);
        assert_eq!(slugs, ["mcts-sims-50", "up", "a-b_2", "a-b", "unnamed"]);
    }
}
