//! `exec:` agents that behave, and ones that do not. They are shell scripts, so that the tests need no Python.

use std::fs;
use std::process::{Command, Stdio};
use std::time::Duration;

use serde_json::Value;
use tempfile::TempDir;

use crate::program::{command, json, refusal, with_file};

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
fn a_process_for_each_side_plays_game_after_game_and_may_look_ahead() {
    let looks =
        r#"echo "{\"node\": 0, \"action\": $id}"; read -r reply; case $reply in *'"node":1'*) ;; *) exit;; esac;"#;
    assert_eq!(play(&OBEDIENT.replace("BEFORE", looks), 30_000), (vec![None; 4], 2));
}

#[test]
fn a_crash_forfeits_that_game_alone() {
    let once = "[ -e crashed ] || { touch crashed; echo 'out of luck' >&2; exit 3; };";
    let (reasons, starts) = play(&OBEDIENT.replace("BEFORE", once), 30_000);
    assert_eq!(
        (reasons, starts),
        (vec![Some("crash: exit status: 3, after: out of luck".into()), None, None, None], 3)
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
fn no_process_plays_both_games_of_a_pair() {
    let notes_its_side = r#"*'"type":"start"'*) echo "$line" | grep -o '"side":[01],"type"\|"start","protocol":[0-9]*,"side":[01]' >> sides-$$;;"#;
    let script = OBEDIENT.replace("BEFORE", "").replace("case $line in", &format!("case $line in {notes_its_side}"));
    let (folder, arguments) = entered(&script, 30_000);
    json(&Vec::from_iter(arguments.iter().map(String::as_str)));
    let files = fs::read_dir(&folder).unwrap().map(|file| file.unwrap().path());
    let notes = files.filter(|path| path.to_string_lossy().contains("sides-"));
    let games: Vec<_> = notes.map(|path| fs::read_to_string(path).unwrap()).collect();
    assert_eq!(games.len(), 2);
    for sides in games.iter().map(|it| Vec::from_iter(it.lines())) {
        assert!(sides.len() == 2 && sides[0] == sides[1], "{sides:?}");
    }
}

#[test]
fn a_new_run_draws_a_seed_and_a_resumed_one_keeps_it() {
    let script = OBEDIENT.replace("BEFORE", "");
    let [(_one, first), (_other, second)] = [(); 2].map(|()| entered(&script, 30_000));
    let seed = |arguments: &[String]| json(&Vec::from_iter(arguments.iter().map(String::as_str)))["seed"].take();
    let drawn = seed(&first);
    assert!(drawn != 1 && drawn != seed(&second) && drawn == seed(&first), "{drawn}");

    let (_folder, mut arguments) = entered(&script, 30_000);
    arguments.extend(["--shard", "1/2"].map(String::from));
    assert!(refusal(&Vec::from_iter(arguments.iter().map(String::as_str))).contains("one --seed"));
    arguments.extend(["--seed", "1"].map(String::from));
    assert!(command(&[]).args(arguments).output().unwrap().status.success());
}

#[test]
fn resuming_warns_of_unseen_code_and_refuses_a_changed_file() {
    let (folder, arguments) = entered(&OBEDIENT.replace("BEFORE", ""), 30_000);
    let warns = |_| {
        let said = command(&[]).args(&arguments).output().unwrap().stderr;
        String::from_utf8_lossy(&said).contains("already has games of `mine`")
    };
    assert_eq!([1, 2].map(warns), [false, true]);

    let script = folder.path().join("agent.sh");
    fs::write(&script, fs::read_to_string(&script).unwrap() + "\n# better").unwrap();
    let message = refusal(&Vec::from_iter(arguments.iter().map(String::as_str)));
    assert!(message.contains("agent.sh` of the agent `mine` has changed"), "{message}");
}

#[test]
fn a_study_file_runs_a_program_only_if_the_command_line_allows_it() {
    let (folder, _) = entered(&OBEDIENT.replace("BEFORE", ""), 30_000);
    let (agent, out) = (format!("exec:sh {}/agent.sh", folder.path().display()), folder.path().join("out"));
    let study = |key: &str| format!("scenario = 'sword-duel'\ngames = 16\n{key}");
    let out = out.to_str().unwrap();
    for key in [
        format!("agent = '{agent}'"),
        format!("against = 'label={agent}'"),
        format!("agent = ' {}'", agent.replace("exec", "EXEC")),
        format!("vary = [{{ key = 'agent', values = ['brute', '{agent}'] }}]"),
    ] {
        let message = with_file(&study(&key), |path| refusal(&["study", path, "--out", out]));
        assert!(message.contains("--allow-exec") && processes(&folder).is_empty(), "{message}");
    }
    with_file(&study(&format!("agent = '{agent}'")), |path| json(&["study", path, "--out", out, "--allow-exec"]));
    assert!(!processes(&folder).is_empty());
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
