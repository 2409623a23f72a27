use std::io;
use std::path::{Path, PathBuf};

/// Why games could not be played or recorded.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum Error {
    /// The request was refused before anything was written. The text says why, and what to change.
    #[error("{0}")]
    BadInput(String),
    /// A result file could not be read or written.
    #[error("{}: {cause}", path.display())]
    #[non_exhaustive]
    File {
        /// The file.
        path: PathBuf,
        /// What the system said.
        cause: io::Error,
    },
    /// An agent could not go on playing as it should.
    #[error("an agent failed: {0}")]
    Agent(String),
    /// A [`Stop`](crate::Stop) was requested.
    #[error("stopped before the end")]
    Stopped,
    /// A cluster could not do its part.
    #[error("the cluster failed: {0}")]
    Cluster(String),
    /// The system gave no threads.
    #[error("cannot start the threads: {0}")]
    Threads(String),
}

impl Error {
    pub(crate) fn file(path: &Path) -> impl Fn(io::Error) -> Self {
        move |cause| Self::File { path: path.to_owned(), cause }
    }
}

/// Returns from the function with [`Error::BadInput`].
macro_rules! refuse {
    ($($message:tt)+) => {
        return Err($crate::Error::BadInput(format!($($message)+)))
    };
}

pub(crate) use refuse;

/// Advice for a name that is not known: the nearest, if one is near, and then all of them.
pub(crate) fn choices(unknown: &str, known: &[&str]) -> String {
    let likeness = |name: &str| strsim::normalized_damerau_levenshtein(&unknown.to_lowercase(), &name.to_lowercase());
    let nearest = known.iter().max_by(|one, other| likeness(one).total_cmp(&likeness(other)));
    let guess = nearest.filter(|name| likeness(name) >= 0.5).map(|name| format!("Did you mean `{name}`? "));
    format!("{}Choose from {}", guess.unwrap_or_default(), known.join(", "))
}
