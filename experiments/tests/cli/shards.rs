//! `--shard`, `merge`, `report` and `replay`.

use std::fs;

use serde_json::Value;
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
fn edited_results_are_refused_by_report_and_merge() {
    let folders = Folders(tempfile::tempdir().unwrap());
    let whole = folders.play("whole", "");
    let [one, two] = ["1", "2"].map(|it| folders.play(it, &format!("--shard {it}/2")));
    for (old, new) in [(r#""scores":[0.0,1.0]"#, r#""scores":[1.0,0.0]"#), (r#""adjusted":[0."#, r#""adjusted":[1."#)] {
        let merged = folders.path("merged");
        for (name, arguments) in [("whole", &["report", &whole][..]), ("2", &["merge", &one, &two, "--out", &merged])] {
            let (file, games) = (format!("{name}/games.jsonl"), folders.read(&format!("{name}/games.jsonl")));
            fs::write(folders.path(&file), games.replacen(old, new, 1)).unwrap();
            let message = refusal(arguments);
            assert!(message.contains("games.jsonl") && message.contains("has been changed"), "{message}");
            fs::write(folders.path(&file), games).unwrap();
        }
        assert!(!fs::exists(merged).unwrap());
    }
}

#[test]
fn a_folder_has_its_own_creatures_and_notices_when_a_replay_diverges() {
    let folders = Folders(tempfile::tempdir().unwrap());
    let whole = folders.play("whole", "goblin-mob");
    let mut plan: Value = serde_json::from_str(&folders.read("whole/run.json")).unwrap();
    let mut fight: toml::Table = plan["scenarios"][2]["text"].as_str().unwrap().parse().unwrap();
    let books = fight["book"].as_array_mut().unwrap().iter_mut();
    let mut creatures = books.filter_map(|book| book.get_mut("creature")?.as_array_mut()).flatten();
    creatures.find(|it| it["name"].as_str() == Some("goblin")).unwrap()["hd"] = 3.into();
    plan["scenarios"][2]["text"] = fight.to_string().into();
    fs::write(folders.path("whole/run.json"), plan.to_string()).unwrap();
    assert!(refusal(&["report", &whole]).contains("its moves"));
    assert!(refusal(&["replay", &whole, "--game", "4"]).contains("its moves"));
}

/// Windows forbids reading a locked file through a second handle.
#[test]
fn the_lock_is_on_a_file_of_its_own() {
    let folders = Folders(tempfile::tempdir().unwrap());
    let whole = folders.play("whole", "");
    let locked = |file: &str| {
        let file = fs::File::options().append(true).open(folders.path(file)).unwrap();
        file.try_lock().unwrap();
        file
    };
    let lock = locked("whole/.lock");
    let again = RUN.split(' ').chain(["--out", &whole]).collect::<Vec<_>>();
    assert!(refusal(&again).contains("another"));
    drop(lock);
    if cfg!(unix) {
        let _games = locked("whole/games.jsonl");
        text(&again);
    }
}
