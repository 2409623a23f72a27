//! The loader through its public API, in one test binary so that it links once.

mod bad_input;
mod bundled;
mod files;
mod language;
mod magic;
mod mutations;
mod now;
mod placement;
mod schema;
mod settings;
mod studies;
mod support;
mod units;
