//! `--shard`, `merge`, `report` and `replay`.

use std::fs;

use tempfile::TempDir;

use crate::program::{json, refusal, text};

const RUN: &str = "tournament sword-duel pit-duel --agent brute --agent greedy --games 10";

struct Folders(TempDir);

impl Folders {
    fn path(&self, name: &str) -> String {
        self.0.path().join(name).display().to_string()
    }

    fn play(&self, name: &str, more: &str) -> String {
        let path = self.path(name);
        text(&RUN.split(' ').chain(more.split_whitespace()).chain(["--out", &path]).collect::<Vec<_>>());
        path
    }

    fn read(&self, file: &str) -> String {
        fs::read_to_string(self.path(file)).unwrap()
    }
}

#[test]
fn three_shards_merge_into_the_straight_run_and_misfits_are_refused() {
    let folders = Folders(tempfile::tempdir().unwrap());
    let (whole, out) = (folders.play("whole", ""), folders.path("merged"));
    let [one, two, three] = ["1", "2", "3"].map(|it| folders.play(it, &format!("--shard {it}/3")));
    let (reseeded, halved) = (folders.play("reseeded", "--shard 3/3 --seed 2"), folders.play("halved", "--shard 2/2"));
    let short = folders.play("short", "--shard 3/3");
    fs::write(folders.path("short/games.jsonl"), &folders.read("3/games.jsonl")[..900]).unwrap();
    for (last, cause) in [
        (&one, "overlap"),
        (&reseeded, "its seed is"),
        (&halved, "shards number"),
        (&whole, "no shard"),
        (&short, "has only"),
    ] {
        let message = refusal(&["merge", &one, &two, last, "--out", &out]);
        assert!(message.contains(cause) && !fs::exists(&out).unwrap(), "{message}");
    }
    assert!(refusal(&["merge", &one, &three]).contains("2/3 is missing"));
    assert!(refusal(&["report", &one]).contains("`merge`"));

    assert_eq!(json(&["merge", &three, &one, &two, "--out", &out])["games"], 20);
    for file in ["games.jsonl", "usage.csv", "run.json"] {
        assert_eq!(folders.read(&format!("merged/{file}")), folders.read(&format!("whole/{file}")), "{file}");
    }
    assert_eq!(text(&["replay", &two, "--game", "9"]), text(&["replay", &whole, "--game", "9"]));
    assert!(refusal(&["replay", &two, "--game", "0"]).contains("shard 2/3"));
}

#[test]
fn the_report_is_rebuilt_from_the_plan_and_the_games_alone() {
    let folders = Folders(tempfile::tempdir().unwrap());
    let (whole, bare) = (folders.play("whole", ""), folders.path("bare"));
    fs::create_dir(&bare).unwrap();
    fs::write(folders.path("bare/run.json"), folders.read("whole/run.json")).unwrap();
    let games = folders.read("whole/games.jsonl");
    fs::write(folders.path("bare/games.jsonl"), &games).unwrap();
    let summary = json(&["report", &bare]);
    assert_eq!(summary["head_to_head"], json(&["report", &whole])["head_to_head"]);
    assert_eq!(folders.read("bare/usage.csv"), folders.read("whole/usage.csv"));
    let replay = format!("replays/game-{}.html", summary["highlights"][0]["game"]);
    assert!(
        folders.read("bare/report.html").contains(&replay)
            && folders.read(&format!("bare/{replay}")).contains("Won by")
    );

    fs::write(folders.path("bare/games.jsonl"), games.split_inclusive('\n').take(11).collect::<String>()).unwrap();
    assert_eq!(json(&["report", &bare])["games"], 8, "an unfinished run is taken up to its last whole lap");
    assert!(refusal(&["replay", &bare, "--game", "15"]).contains("has no game 15"));
    assert!(refusal(&["report", &folders.path("nowhere")]).contains("no tournament's folder"));
}

#[test]
fn a_folder_in_format_1_opens() {
    let folders = Folders(tempfile::tempdir().unwrap());
    for file in ["run.json", "games.jsonl"] {
        fs::copy(format!("{}/tests/cli/format-1/{file}", env!("CARGO_MANIFEST_DIR")), folders.path(file)).unwrap();
    }
    assert_eq!(json(&["report", &folders.path("")])["games"], 8);
    for game in 0..8 {
        assert!(text(&["replay", &folders.path(""), "--game", &game.to_string()]).contains("Won by"));
    }
}
