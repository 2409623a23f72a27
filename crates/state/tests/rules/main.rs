//! The rules, tested from outside the engine. A test of a numbered rule bears its label in the manual,
//! docs/rules.md and docs/maneuvers.md.

mod becmi;
mod board;
mod combined;
#[path = "../common/mod.rs"]
mod common;
mod core;
mod dynamic;
mod foresight;
mod magic;
mod now;
mod playthroughs;
mod properties;
mod round;
mod script;
mod tactics;
mod tuning;
mod ways;
