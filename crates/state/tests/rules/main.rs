//! The rules, tested from outside the engine. A test of a numbered rule bears its label in docs/rules.md.

#[path = "../common/mod.rs"]
mod common;
mod properties;
