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
    /// Turns the system's complaint about a file into an error.
    pub fn file(path: &Path) -> impl Fn(io::Error) -> Self {
        move |cause| Self::File { path: path.to_owned(), cause }
    }
}

/// Returns from the function with [`Error::BadInput`].
#[macro_export]
macro_rules! refuse {
    ($($message:tt)+) => {
        return Err($crate::Error::BadInput(format!($($message)+)))
    };
}

impl From<beleaguer_stats::SprtError> for Error {
    fn from(cause: beleaguer_stats::SprtError) -> Self {
        Self::BadInput(cause.to_string())
    }
}
