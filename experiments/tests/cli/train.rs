use std::fs;

use crate::program::{json, refusal};

#[test]
fn training_gives_the_same_weights_on_any_threads_and_they_play() {
    let folder = tempfile::tempdir().unwrap();
    let out = |threads: &str| folder.path().join(threads).to_str().unwrap().to_owned();
    let weights = ["1", "3"].map(|threads| {
        let curve = json(&["train", "lances-and-spears", "--steps", "2", "--threads", threads, "--out", &out(threads)]);
        assert!(curve["points"][2]["score"].as_f64() > curve["points"][0]["score"].as_f64(), "{curve}");
        fs::read(format!("{}/weights.json", out(threads))).unwrap()
    });
    assert!(weights[0] == weights[1]);
    for agent in ["mcts:sims=20,", "learned:"].map(|agent| format!("{agent}weights={}/weights.json", out("1"))) {
        assert_eq!(json(&["simulate", "sword-duel", "--agent", &agent, "--games", "2"])["games"], 2);
    }
    assert!(refusal(&["train", "--out", &out("1")]).contains("has files in it"));
    assert!(refusal(&["train", "--steps", "0"]).contains("--steps"));
}
