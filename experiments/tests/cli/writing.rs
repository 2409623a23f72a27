//! No command loses a user's file, or lets a file's text command the terminal.

use std::fs;

use crate::program::{command, refusal, with_file};

const DUEL: &str = r#"rules = "bx"
name = "one\u001b]0;title\u0007"
description = "two\u001b[2J\u009b31m"
map = "ab"
max_rounds = 2
side = [
    { name = "red\u001b[31m", unit = [{ name = "Ann\u001b[5m", at = "a", hp = 3 }] },
    { name = "blue", unit = [{ at = "b", hp = 3 }] },
]
"#;

#[test]
fn escape_codes_in_a_scenario_never_reach_the_terminal() {
    let plain_names = DUEL.replace("name = \"one", "# ").replace("\\u001b[31m", "").replace("\\u001b[5m", "");
    let mut shown = String::new();
    for text in [DUEL, &plain_names, &format!("\"key\\u001b[2J\" = 1\n{plain_names}")] {
        for arguments in [&["check"][..], &["simulate", "--games", "2"], &["solve"], &["advise", "--sims", "20"]] {
            let output = with_file(text, |path| command(arguments).arg(path).output().unwrap());
            let said = String::from_utf8([output.stdout, output.stderr].concat()).unwrap();
            assert!(!said.contains(|it: char| it.is_control() && it != '\n'), "{arguments:?}: {said:?}");
            shown += &said;
        }
    }
    assert!(shown.contains("two\\u001b[2J"), "the description is shown as text: {shown}");
}

#[test]
fn solve_overwrites_no_plot() {
    let duel =
        "rules = 'bx'\nmap = 'ab'\nside = [{ unit = [{ at = 'a', hp = 2 }] }, { unit = [{ at = 'b', hp = 2 }] }]";
    for file in ["best-maneuver.svg", "best-maneuver.png"] {
        let out = tempfile::tempdir().unwrap();
        fs::write(out.path().join(file), "mine").unwrap();
        let message = with_file(duel, |path| refusal(&["solve", path, "--out", out.path().to_str().unwrap()]));
        assert!(message.contains("exists already"), "{message}");
        assert_eq!(fs::read_to_string(out.path().join(file)).unwrap(), "mine");
        assert_eq!(fs::read_dir(&out).unwrap().count(), 1);
    }
}

/// A limit on the size of files stands in for a full disk.
#[cfg(unix)]
#[test]
fn new_on_a_full_disk_leaves_nothing_and_loses_nothing() {
    let folder = tempfile::tempdir().unwrap();
    let succeeds = |blocks: u32| {
        let script = format!("trap '' XFSZ; ulimit -f {blocks}; exec \"$0\" new fight.toml");
        let mut shell = std::process::Command::new("sh");
        shell.args(["-c", &script, env!("CARGO_BIN_EXE_beleaguer")]).current_dir(&folder);
        shell.output().unwrap().status.success()
    };
    // There is room for part of the scenario, and then for all of it but not for the schema.
    for blocks in [1, 8] {
        assert!(!succeeds(blocks) && fs::read_dir(&folder).unwrap().count() == 0, "{blocks}");
    }
    let schema = folder.path().join("scenario.schema.json");
    fs::write(&schema, "mine").unwrap();
    assert!(!succeeds(1) && succeeds(8));
    assert_eq!(fs::read_to_string(schema).unwrap(), "mine");
}
