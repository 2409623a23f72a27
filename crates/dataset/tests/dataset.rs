//! A dataset is the same however it is made, and its values are the search's.

use std::fs::{self, File};
use std::path::Path;

use beleaguer_dataset::{Dataset, Generator, Source, Stage};
use beleaguer_runs::Error;
use beleaguer_scenario::Scenario;
use parquet::file::reader::SerializedFileReader;
use parquet::record::{Field, Row};

fn request(source: Source, games: u64, out: &Path) -> Dataset {
    let mut dataset = Dataset::new(source, "mcts:sims=24".parse().unwrap());
    (dataset.games, dataset.out) = (games, Some(out.into()));
    dataset
}

fn listed(text: &str) -> Source {
    Source::List(vec![Stage::new(Scenario::parse(text, "test").unwrap())])
}

fn field<'a>(row: &'a Row, name: &str) -> &'a Field {
    row.get_column_iter().find(|(own, _)| *own == name).unwrap().1
}

#[test]
fn a_run_that_was_cut_short_ends_as_a_whole_one() {
    let (whole, cut) = (tempfile::tempdir().unwrap(), tempfile::tempdir().unwrap());
    let run = |games, out: &Path, threads| {
        let mut dataset = request(Source::Generated(Generator::Skirmish), games, out);
        (dataset.threads, dataset.against) = (Some(threads), Some("brute".parse().unwrap()));
        let run = dataset.open().unwrap();
        (run.resumed(), fs::read(run.finish(|| ()).unwrap().file).unwrap())
    };
    let (_, table) = run(4, whole.path(), 1);
    let (_, first_three) = run(3, cut.path(), 2);
    let lines = fs::read(cut.path().join("games.jsonl")).unwrap();
    fs::write(cut.path().join("games.jsonl"), &lines[..lines.len() - 9]).unwrap();
    assert!(run(4, cut.path(), 2) == (2, table));
    assert!(run(3, whole.path(), 2) == (4, first_three));
}

#[test]
fn other_work_and_damaged_games_are_refused_and_nothing_is_lost() {
    let (out, duel) = (tempfile::tempdir().unwrap(), "rules = 'bx'\nside = [{ unit = ['orc'] }, { unit = ['orc'] }]");
    let refusal = |dataset: &Dataset| match dataset.open().and_then(|run| run.finish(|| ())) {
        Err(Error::BadInput(message)) => message,
        other => panic!("{other:?}"),
    };
    let mut dataset = request(listed(duel), 2, out.path());
    let file = dataset.open().unwrap().finish(|| ()).unwrap().file;
    let (table, lines) = (fs::read(&file).unwrap(), out.path().join("games.jsonl"));
    assert!(refusal(&request(listed(&duel.replace("bx", "becmi")), 2, out.path())).contains("its scenarios differ"));
    fs::write(&lines, fs::read_to_string(&lines).unwrap().replacen("\"moves\":[", "\"moves\":[{\"id\":7},", 1))
        .unwrap();
    assert!(refusal(&dataset).contains("games.jsonl:1: this is not game 0"));
    assert!(fs::read(&file).unwrap() == table);
    dataset.agent = "greedy".parse().unwrap();
    assert!(refusal(&dataset).contains("gives no values"));
}

#[test]
fn the_values_are_the_chances_of_winning() {
    // One blow settles it. It hits on 11, or on 10 if it is pressed.
    let text = "rules = 'bx'\nmap = 'ab'\nmax_rounds = 1\nmaneuvers = ['attack', 'press']\n\
        side = [{ survival = SURVIVAL, unit = [{ at = 'a', hp = 1, attack_bonus = 0 }] },\n\
        { goal = 'survive', maneuvers = [], unit = [{ at = 'b', hp = 1, aac = 11 }] }]";
    let first_row = |survival| {
        let out = tempfile::tempdir().unwrap();
        let mut dataset = request(listed(&text.replace("SURVIVAL", survival)), 1, out.path());
        dataset.agent = "mcts:sims=4000".parse().unwrap();
        let file = File::open(dataset.open().unwrap().finish(|| ()).unwrap().file).unwrap();
        let row = SerializedFileReader::new(file).unwrap().into_iter().next().unwrap().unwrap();
        let Field::ListInternal(values) = field(&row, "action_values") else { panic!() };
        let value = |value: &Field| if let Field::Float(value) = value { Some(*value) } else { None };
        (field(&row, "action_texts").to_string(), Vec::from_iter(values.elements().iter().map(value)))
    };
    let (texts, solved) = first_row("0");
    assert_eq!((texts.as_str(), solved), ("[\"press\", \"done\"]", vec![Some(0.55), None]));
    // A side that values its lives at all keeps the solver out.
    let (_, searched) = first_row("0.0001");
    let is_near = |at: usize, truth: f32| searched[at].is_some_and(|value| (value - truth).abs() < 0.03);
    assert!(is_near(0, 0.55) && is_near(1, 0.5), "{searched:?}");
}
