//! Why a command stopped, and the exit status for it.

use std::fmt::Display;
use std::path::Path;

use crate::output;

pub(crate) const BAD_INPUT: u8 = 2;

/// As a shell reports Ctrl-C.
pub(crate) const INTERRUPTED: u8 = 130;

pub(crate) type Result<T = ()> = std::result::Result<T, Failure>;

#[derive(Debug)]
pub(crate) enum Failure {
    /// The user can mend it by changing a file or a flag.
    BadInput(String),
    /// The input was good, but the work failed, as on a full disk.
    Failed(String),
    /// Ctrl-C, with what can be done about it.
    Interrupted(String),
    /// The reader of standard output has all that it wants, as under `head`.
    ClosedPipe,
}

impl Failure {
    pub(crate) fn bad_input(cause: impl Display) -> Self {
        Self::BadInput(cause.to_string())
    }

    pub(crate) fn failed(cause: impl Display) -> Self {
        Self::Failed(cause.to_string())
    }

    /// Why work that can go on in its folder did not get to its end.
    pub(crate) fn unfinished(error: beleaguer_arena::Error, folder: &Path) -> Self {
        let advice = format!("The same command with --out {} goes on from here", folder.display());
        match error.into() {
            Self::Interrupted(_) => Self::Interrupted(format!("Stopped. {advice}")),
            Self::Failed(cause) => Self::Failed(format!("{cause}. {advice}")),
            other => other,
        }
    }

    /// Tells the user, and gives the exit status.
    pub(crate) fn report(self) -> u8 {
        let (message, status) = match self {
            Self::BadInput(message) => (message, BAD_INPUT),
            Self::Failed(message) => (message, 1),
            Self::Interrupted(message) => {
                output::aside(message);
                return INTERRUPTED;
            }
            Self::ClosedPipe => return 0,
        };
        output::aside(format_args!("error: {}", message.trim_end()));
        status
    }
}

impl From<beleaguer_arena::Error> for Failure {
    fn from(error: beleaguer_arena::Error) -> Self {
        match error {
            beleaguer_arena::Error::BadInput(message) => Self::BadInput(message),
            beleaguer_arena::Error::Stopped => Self::Interrupted("Stopped".into()),
            other => Self::failed(other),
        }
    }
}
