//! Runs that are killed, interrupted, or short of disk.

use std::fs;
use std::path::Path;
use std::process::{Child, Command, Stdio};
use std::time::Duration;

use beleaguer_state::mix;

const PROGRAM: &str = env!("CARGO_BIN_EXE_beleaguer");
const RUN: &str = "tournament sword-duel goblin-mob --agent brute --agent greedy --games 1500 --out";

fn start(out: &Path) -> Child {
    Command::new(PROGRAM).args(RUN.split(' ')).arg(out).stdout(Stdio::null()).stderr(Stdio::piped()).spawn().unwrap()
}

fn size(out: &Path) -> u64 {
    fs::metadata(out.join("games.jsonl")).map_or(0, |file| file.len())
}

fn wait_until(out: &Path, bytes: u64, run: &mut Child) {
    while size(out) < bytes && run.try_wait().unwrap().is_none() {
        std::thread::sleep(Duration::from_micros(200));
    }
}

fn finished(out: &Path) -> [Vec<u8>; 2] {
    assert!(start(out).wait().unwrap().success());
    ["games.jsonl", "usage.csv"].map(|file| fs::read(out.join(file)).unwrap())
}

#[test]
fn a_run_that_is_broken_off_in_any_way_ends_with_the_same_games() {
    let folder = tempfile::tempdir().unwrap();
    let [straight, killed, interrupted, cramped] = ["a", "b", "c", "d"].map(|name| folder.path().join(name));
    let (whole, bytes) = (finished(&straight), size(&straight));

    let mut broken = 0;
    for moment in 0..20 {
        let mut run = start(&killed);
        // The first few are killed as they start up, and the others at random points along the file.
        wait_until(&killed, if moment < 4 { 0 } else { bytes * (moment - 3) / 24 }, &mut run);
        std::thread::sleep(Duration::from_micros(mix(moment, 0) % if moment < 4 { 20_000 } else { 3000 }));
        run.kill().unwrap();
        broken += u32::from(!run.wait().unwrap().success());
    }
    assert!(broken == 20 && finished(&killed) == whole);

    let mut run = start(&interrupted);
    wait_until(&interrupted, 1, &mut run);
    Command::new("sh").args(["-c", &format!("kill -s INT {}", run.id())]).status().unwrap();
    let stopped = run.wait_with_output().unwrap();
    assert!(
        stopped.status.code() == Some(130) && String::from_utf8_lossy(&stopped.stderr).contains("goes on from here")
    );
    assert!(fs::read(interrupted.join("games.jsonl")).unwrap().ends_with(b"}\n") && finished(&interrupted) == whole);

    // A limit on the size of files fails a write part of the way, as a full disk does.
    let script = format!("trap '' XFSZ; ulimit -f 101; exec \"$0\" {RUN} \"$1\"");
    let full = Command::new("sh").args(["-c", &script, PROGRAM]).arg(&cramped).output().unwrap();
    assert!(full.status.code() == Some(1) && String::from_utf8_lossy(&full.stderr).contains("games.jsonl: "));
    assert!((1..bytes).contains(&size(&cramped)) && finished(&cramped) == whole);
}
