//! The program as users run it. One module for each command, in one test binary so that it links once.

mod check;
mod import;
mod list;
mod program;
mod shell;
mod showcases;
mod simulate;
mod solve;
mod study;
mod tournament;
mod train;
