//! The program as users run it. One module for each command, in one test binary so that it links once.

mod card;
mod check;
mod faults;
mod import;
mod list;
#[cfg(unix)]
mod long_runs;
#[cfg(unix)]
mod outside;
mod play;
mod program;
mod shards;
mod shell;
mod showcases;
mod simulate;
mod solve;
mod stored;
mod study;
mod tournament;
mod train;
mod writing;
