//! Runs the built program.

use std::fs;
use std::process::{Command, Output};

pub fn command(arguments: &[&str]) -> Command {
    let mut command = Command::new(env!("CARGO_BIN_EXE_beleaguer"));
    command.args(arguments);
    command
}

fn finish(arguments: &[&str], status: i32) -> Output {
    let output = command(arguments).output().unwrap();
    assert_eq!(output.status.code(), Some(status), "{arguments:?}: {}", String::from_utf8_lossy(&output.stderr));
    output
}

/// Standard output of a command that must succeed.
pub fn text(arguments: &[&str]) -> String {
    String::from_utf8(finish(arguments, 0).stdout).unwrap()
}

/// The message of a command that must be refused as bad input, with nothing on standard output.
pub fn refusal(arguments: &[&str]) -> String {
    let output = finish(arguments, 2);
    assert!(output.stdout.is_empty(), "{arguments:?} printed a result");
    String::from_utf8(output.stderr).unwrap()
}

/// The document that a command prints with `--json`.
pub fn json(arguments: &[&str]) -> serde_json::Value {
    serde_json::from_str(&text(&[arguments, &["--json"]].concat())).unwrap()
}

/// Runs `run` with the path of a file, `skirmish.toml`, that holds the text.
pub fn with_file<T>(text: &str, run: impl FnOnce(&str) -> T) -> T {
    with_file_named("skirmish.toml", text, run)
}

pub fn with_file_named<T>(name: &str, text: &str, run: impl FnOnce(&str) -> T) -> T {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join(name);
    fs::write(&path, text).unwrap();
    run(path.to_str().unwrap())
}
