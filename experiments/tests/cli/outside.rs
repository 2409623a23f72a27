//! `exec:` agents that behave, and ones that do not. They are shell scripts, so that the tests need no Python.

use std::fs;
use std::process::{Command, Stdio};
use std::time::Duration;

use serde_json::Value;
use tempfile::TempDir;

use crate::program::{command, json};

/// Takes the first action on offer, after `BEFORE`.
const OBEDIENT: &str = r#"while read -r line; do case $line in *'"type":"decide"'*)
    id=${line#*'"id":'}; id=${id%%[,\}]*}; BEFORE echo "{\"action\": $id}";; esac; done"#;

/// A folder with an agent that first notes its own process and a child's, and the arguments that enter it.
fn entered(script: &str, ms: u32) -> (TempDir, Vec<String>) {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().display().to_string();
    fs::write(
        format!("{path}/agent.sh"),
        format!("cd {path}; sleep 600 >/dev/null 2>&1 & echo $$ $! >> pids\n{script}"),
    )
    .unwrap();
    let agent = format!("mine=exec:sh {path}/agent.sh,ms={ms}");
    let run =
        ["tournament", "sword-duel", "--agent", &agent, "--agent", "brute", "--games", "4", "--threads", "1", "--out"];
    (folder, run.into_iter().map(String::from).chain([format!("{path}/out")]).collect())
}

fn processes(folder: &TempDir) -> Vec<String> {
    fs::read_to_string(folder.path().join("pids")).unwrap_or_default().split_whitespace().map(String::from).collect()
}

fn assert_none_is_left(folder: &TempDir) {
    let is_alive = |pid: &String| {
        let state = Command::new("ps").args(["-o", "stat=", "-p", pid]).output().unwrap().stdout;
        !state.trim_ascii().is_empty() && !state.trim_ascii().starts_with(b"Z")
    };
    let is_clear = |_| {
        std::thread::sleep(Duration::from_millis(20));
        !processes(folder).iter().any(is_alive)
    };
    assert!((0..250).any(is_clear), "{:?}", processes(folder));
}

/// Each game's reason for a forfeit, and how often the agent was started.
fn play(script: &str, ms: u32) -> (Vec<Option<String>>, usize) {
    let (folder, arguments) = entered(script, ms);
    let summary = json(&Vec::from_iter(arguments.iter().map(String::as_str)));
    assert_none_is_left(&folder);
    let reason = |line: &str| {
        let game: Value = serde_json::from_str(line).unwrap();
        let (reason, side) = (game["forfeit"].as_str()?, usize::from(game["agents"][1] == "mine"));
        assert!(game["end"] == "forfeit" && game["scores"][side] == 0.0 && game["scores"][1 - side] == 1.0);
        Some(reason.to_owned())
    };
    let reasons: Vec<_> =
        fs::read_to_string(folder.path().join("out/games.jsonl")).unwrap().lines().map(reason).collect();
    let mine = summary["agents"].as_array().unwrap().iter().find(|it| it["name"] == "mine").unwrap();
    assert_eq!(mine["forfeits"], reasons.iter().flatten().count());
    (reasons, processes(&folder).len() / 2)
}

fn forfeits_all(script: &str, ms: u32, reason: &str) {
    let (reasons, starts) = play(script, ms);
    assert!(
        starts == 4 && reasons.iter().all(|it| it.as_ref().is_some_and(|it| it.starts_with(reason))),
        "{reasons:?}"
    );
}

#[test]
fn one_process_plays_game_after_game_and_may_look_ahead() {
    let looks =
        r#"echo "{\"node\": 0, \"action\": $id}"; read -r reply; case $reply in *'"node":1'*) ;; *) exit;; esac;"#;
    assert_eq!(play(&OBEDIENT.replace("BEFORE", looks), 30_000), (vec![None; 4], 1));
}

#[test]
fn a_crash_forfeits_that_game_alone() {
    let once = "[ -e crashed ] || { touch crashed; echo 'out of luck' >&2; exit 3; };";
    let (reasons, starts) = play(&OBEDIENT.replace("BEFORE", once), 30_000);
    assert_eq!(
        (reasons, starts),
        (vec![Some("crash: exit status: 3, after: out of luck".into()), None, None, None], 2)
    );
}

#[test]
fn a_hang_forfeits() {
    forfeits_all("trap '' TERM INT; sleep 600", 100, "timeout: no answer within 400 ms");
}

#[test]
fn a_flood_forfeits() {
    forfeits_all("yes | tr -d '\\n'", 30_000, "flood: a line of more than");
    forfeits_all(
        r#"read -r start; read -r line; id=${line#*'"id":'}; yes "{\"node\": 0, \"action\": ${id%%[,\}]*}}""#,
        30_000,
        "flood: it writes",
    );
    forfeits_all("yes >&2", 100, "timeout");
}

#[test]
fn nonsense_forfeits() {
    for (answer, reason) in [
        ("hello", "nonsense: this is no message of the protocol: hello"),
        (r#"{"action": 7}"#, "nonsense: that action is not on offer"),
        (r#"{"node": 5, "value": 1}"#, "nonsense: there is no such node"),
        (r#"{"node": 0, "value": 1}"#, "nonsense: there is nothing to roll"),
    ] {
        forfeits_all(&format!("echo '{answer}'; sleep 600"), 30_000, reason);
    }
}

#[test]
fn resuming_warns_that_the_program_may_have_changed() {
    let (_folder, arguments) = entered(&OBEDIENT.replace("BEFORE", ""), 30_000);
    let warns = |_| {
        let said = command(&[]).args(&arguments).output().unwrap().stderr;
        String::from_utf8_lossy(&said).contains("already has games of `mine`")
    };
    assert_eq!([1, 2].map(warns), [false, true]);
}

#[test]
fn killing_the_tournament_leaves_no_agent_behind() {
    let (folder, arguments) = entered("sleep 600", 600_000);
    let mut run = command(&[]).args(arguments).stderr(Stdio::null()).spawn().unwrap();
    while processes(&folder).is_empty() {
        std::thread::sleep(Duration::from_millis(10));
    }
    run.kill().unwrap();
    run.wait().unwrap();
    assert_none_is_left(&folder);
}
