//! Tournaments as a library user holds them: their files, their figures, and resuming.

use std::collections::BTreeMap;
use std::fs;
use std::path::Path;

use beleaguer_agent::Agent;
use beleaguer_arena::{
    AgentSpec, Archive, Error, Situation, Summary, Tournament, Verdict, defaults, two_sided_scenarios,
};
use beleaguer_scenario::Scenario;
use beleaguer_state::setup::Rules;
use beleaguer_state::{Action, State};
use serde_json::Value;
use tempfile::tempdir;

const AMBUSH: &str = r#"
    rules = "bx"
    max_rounds = 12
    side = [
        { name = "hero", unit = [{ class = "fighter", level = 2, aac = 17 }] },
        { name = "mob", unit = [{ like = "goblin", count = 3 }] },
    ]
"#;

fn scenarios() -> [Scenario; 2] {
    [("ambush", AMBUSH), ("=1+1", &AMBUSH.replace("bx", "combined"))]
        .map(|(name, text)| Scenario::parse(text, name).unwrap())
}

fn tournament<'a>(scenarios: &'a [Scenario], games: u64, out: &Path) -> Tournament<'a> {
    let agents = ["random", "brute", "greedy"].map(|name| name.parse().unwrap());
    let mut tournament = Tournament::new(scenarios, agents.into());
    (tournament.games, tournament.threads, tournament.out) = (games, Some(2), Some(out.into()));
    tournament
}

fn play(tournament: &Tournament<'_>) -> Summary {
    tournament.open().unwrap().play(|| ()).unwrap()
}

fn refusal(tournament: &Tournament<'_>) -> String {
    match tournament.open().err() {
        Some(Error::BadInput(message)) => message,
        other => panic!("not refused: {other:?}"),
    }
}

fn files(folder: &Path) -> BTreeMap<String, String> {
    let read =
        |entry: fs::DirEntry| (entry.file_name().into_string().unwrap(), fs::read_to_string(entry.path()).unwrap());
    fs::read_dir(folder).unwrap().flatten().map(read).collect()
}

/// All that does not depend on the clock.
fn untimed(folder: &Path) -> BTreeMap<String, String> {
    let mut files = files(folder);
    files.remove("progress.json");
    let summary = files.get_mut("summary.json").unwrap();
    *summary = summary.lines().filter(|line| !line.contains("_ms\"") && !line.contains("\"decisions\"")).collect();
    files
}

fn lines(folder: &Path) -> Vec<Value> {
    files(folder)["games.jsonl"].lines().map(|line| serde_json::from_str(line).unwrap()).collect()
}

#[test]
fn games_come_in_pairs_on_the_same_dice_with_the_sides_swapped() {
    let (scenarios, out) = (scenarios(), tempdir().unwrap());
    let summary = play(&tournament(&scenarios, 6, out.path()));
    let lines = lines(out.path());
    assert_eq!((lines.len(), summary.games), (36, 36));
    for (number, pair) in lines.chunks(2).enumerate() {
        assert_eq!((&pair[0]["pair"], &pair[1]["game"]), (&number.into(), &(2 * number + 1).into()));
        assert!(["seed", "scenario", "pair"].iter().all(|key| pair[0][key] == pair[1][key]));
        assert!([0, 1].iter().all(|&side| pair[0]["agents"][side] == pair[1]["agents"][1 - side]));
        assert_eq!(lines.iter().filter(|line| line["seed"] == pair[0]["seed"]).count(), 2);
    }
}

#[test]
fn the_summary_agrees_with_the_games() {
    let (scenarios, out) = (scenarios(), tempdir().unwrap());
    let summary = play(&tournament(&scenarios, 40, out.path()));
    let lines = lines(out.path());
    let results = &summary.head_to_head;
    assert_eq!([results.pooled.len(), results.by_rules.len(), results.by_scenario.len()], [6, 12, 12]);
    for each in results.pooled.iter().chain(&results.by_rules).chain(&results.by_scenario) {
        let side_in = |line: &Value| {
            (0..2).find(|&side| line["agents"][side] == each.agent && line["agents"][1 - side] == each.opponent)
        };
        let counted = lines.iter().filter(|line| each.rules.as_ref().is_none_or(|rules| line["rules"] == *rules));
        let games: Vec<_> = counted.filter_map(|line| Some((line, side_in(line)?))).collect();
        let mean = |of: &dyn Fn(&Value, usize) -> f64| {
            games.iter().map(|&(line, side)| of(line, side)).sum::<f64>() / games.len() as f64
        };
        assert_eq!(each.figures.games, games.len() as u64);
        for (figure, recomputed) in [
            (each.figures.score, mean(&|line, side| line["scores"][side].as_f64().unwrap())),
            (each.figures.adjusted, mean(&|line, side| line["adjusted"][side].as_f64().unwrap()).clamp(0.0, 1.0)),
            (each.figures.time_draws, mean(&|line, _| f64::from(line["end"] == "time"))),
        ] {
            assert!((figure - recomputed).abs() < 1e-6, "{each:?}");
        }
    }
    let last = summary.agents.last().unwrap();
    assert_eq!(last.name, "random");
    assert!(last.figures.interval[1] < 0.5 && last.elo_interval[1] < 0.0);
}

#[test]
fn usage_is_split_by_situation_and_sums_to_the_standings() {
    let (scenarios, out) = (scenarios(), tempdir().unwrap());
    let summary = play(&tournament(&scenarios, 10, out.path()));
    // Only the goblins can beleaguer: they are never outnumbered, and their one foe wears plate.
    let offers =
        |situation, holds| summary.tactics.usage(|at| at.moment.is(situation) == holds).of("beleaguer").offered;
    assert_eq!((offers(Situation::Outnumbered, true), offers(Situation::FacingGoodArmour, false)), (0, 0));
    assert!(offers(Situation::Wounded, false) > offers(Situation::Wounded, true));

    let rows: Vec<BTreeMap<String, String>> =
        csv::Reader::from_path(out.path().join("usage.csv")).unwrap().deserialize().map(Result::unwrap).collect();
    assert!(rows.iter().all(|row| row["format"] == "1" && ["ambush", "'=1+1"].contains(&row["scenario"].as_str())));
    for agent in &summary.agents {
        for (maneuver, count) in agent.usage.iter() {
            let own = rows.iter().filter(|row| row["agent"] == agent.name && row["maneuver"] == maneuver);
            let sums =
                ["offered", "chosen"].map(|key| own.clone().map(|row| row[key].parse::<u64>().unwrap()).sum::<u64>());
            assert_eq!(sums, [count.offered, count.chosen]);
        }
    }
}

#[test]
fn threads_make_no_difference_even_to_the_search() {
    let scenarios = scenarios();
    let [one, three] = [1, 3].map(|threads| {
        let out = tempdir().unwrap();
        let mut tournament = tournament(&scenarios, 6, out.path());
        tournament.agents.extend(["instinct", "mcts:sims=4"].map(|name| name.parse().unwrap()));
        tournament.threads = Some(threads);
        play(&tournament);
        untimed(out.path())
    });
    assert_eq!(one, three);
}

#[test]
fn a_resumed_run_leaves_the_same_files_as_a_straight_one() {
    let (scenarios, straight) = (scenarios(), tempdir().unwrap());
    play(&tournament(&scenarios, 8, straight.path()));
    let whole = untimed(straight.path());
    let games = &whole["games.jsonl"];
    let lines = |count| games.split_inclusive('\n').take(count).map(str::len).sum::<usize>();

    // Usage was last saved at game 24. The lines may end anywhere before or after that.
    for (length, keeps_usage, resumed) in [
        (lines(24), true, 24),
        (lines(31) + 40, true, 31),
        (lines(7) + 1, true, 7),
        (lines(8) - 1, true, 7),
        (0, true, 0),
        (lines(24), false, 24),
    ] {
        let out = tempdir().unwrap();
        play(&tournament(&scenarios, 4, out.path()));
        fs::write(out.path().join("games.jsonl"), &games[..length]).unwrap();
        if !keeps_usage {
            fs::remove_file(out.path().join("progress.json")).unwrap();
        }
        let longer = tournament(&scenarios, 8, out.path());
        let run = longer.open().unwrap();
        assert_eq!(run.resumed(), resumed);
        run.play(|| ()).unwrap();
        assert_eq!(untimed(out.path()), whole);
    }
}

#[test]
fn a_different_tournament_is_refused_and_nothing_is_overwritten() {
    let (scenarios, out) = (scenarios(), tempdir().unwrap());
    let first = tournament(&scenarios, 4, out.path());
    play(&first);
    let before = files(out.path());
    let edited = [("ambush", AMBUSH.replace("17", "16")), ("=1+1", scenarios[1].source().into())];
    let edited = edited.map(|(name, text)| Scenario::parse(&text, name).unwrap());
    let mut others = [(); 6].map(|()| first.clone());
    others[0].seed = 2;
    others[1].agents[0] = "random=instinct".parse().unwrap();
    others[2].scenarios = &scenarios[..1];
    others[3].scenarios = &edited;
    others[4].gauntlet = Some("brute".into());
    others[5].games = 2;
    let causes =
        ["seed is 1, not 2", "not random=instinct", "scenarios are", "`ambush` has changed", "gauntlet", "--games 4"];
    for (other, cause) in others.iter().zip(causes) {
        assert!(refusal(other).contains(cause), "{}", refusal(other));
    }
    assert_eq!(files(out.path()), before);
}

#[test]
fn a_folder_that_is_busy_foreign_or_damaged_is_left_alone() {
    let (scenarios, out) = (scenarios(), tempdir().unwrap());
    let (tournament, games) = (tournament(&scenarios, 2, out.path()), out.path().join("games.jsonl"));
    fs::write(&games, "mine\n").unwrap();
    assert!(refusal(&tournament).contains("no tournament"));
    assert_eq!(files(out.path()), [("games.jsonl".into(), "mine\n".into())].into());

    fs::remove_file(&games).unwrap();
    let run = tournament.open().unwrap();
    assert!(refusal(&tournament).contains("another run"));
    run.play(|| ()).unwrap();

    fs::write(&games, files(out.path())["games.jsonl"].replace("\"game\":2,", "\"game\":9,")).unwrap();
    let before = files(out.path());
    assert!(refusal(&tournament).contains("games.jsonl:3"));
    assert_eq!(files(out.path()), before);
}

#[test]
fn a_gauntlet_plays_its_share_of_the_round_robins_games() {
    let (scenarios, all, some) = (scenarios(), tempdir().unwrap(), tempdir().unwrap());
    play(&tournament(&scenarios, 4, all.path()));
    let mut gauntlet = tournament(&scenarios, 4, some.path());
    gauntlet.gauntlet = Some("Greedy".into());
    assert_eq!(play(&gauntlet).games, 16);
    let of_greedy = |folder| {
        let played = lines(folder).into_iter().filter(|line| line["agents"].to_string().contains("greedy"));
        played.map(|line| ["seed", "agents", "adjusted"].map(|key| line[key].clone())).collect::<Vec<_>>()
    };
    assert_eq!(of_greedy(some.path()), of_greedy(all.path()));
}

#[test]
fn the_default_scenarios_are_bundled_and_mostly_combined() {
    let under = |rules| {
        let bundled = two_sided_scenarios(&[rules]).unwrap();
        bundled.iter().filter(|scenario| defaults::SCENARIOS.contains(&scenario.name())).count()
    };
    assert_eq!(Rules::ALL.iter().copied().map(under).sum::<usize>(), defaults::SCENARIOS.len());
    assert!(
        [Rules::Bx, Rules::Becmi, Rules::Shadowdark]
            .iter()
            .all(|&rules| (1..under(Rules::Combined)).contains(&under(rules)))
    );
}

#[test]
fn every_game_can_be_played_again_from_the_folder_alone() {
    let (scenarios, out) = (scenarios(), tempdir().unwrap());
    let mut tournament = tournament(&scenarios, 2, out.path());
    tournament.agents.push("mcts:ms=1".parse().unwrap());
    play(&tournament);
    let archive = Archive::open(out.path()).unwrap();
    for (number, line) in (0..).zip(lines(out.path())) {
        let game = archive.game(number).unwrap();
        let mut state = State::new(game.scenario.encounter());
        game.steps.iter().for_each(|&step| state.step(step, &mut ()).unwrap());
        let score = state.outcome().unwrap().score(Default::default());
        assert_eq!((&line["scores"][0], &line["rounds"]), (&score.into(), &state.round().into()));
    }
}

#[test]
fn a_sequential_test_stops_at_the_same_game_on_any_threads_and_stays_stopped() {
    let scenarios = scenarios();
    let test = |agents: [&str; 2], bounds: &str, threads, out: &Path| {
        let mut tournament = tournament(&scenarios, 10_000, out);
        tournament.agents = agents.map(|name| name.parse().unwrap()).into();
        (tournament.sprt, tournament.threads) = (Some(bounds.parse().unwrap()), Some(threads));
        let summary = play(&tournament);
        assert_eq!(summary.games, lines(out).len() as u64);
        (summary.sprt.unwrap().verdict, summary.games)
    };
    for (agents, bounds, verdict) in [
        (["greedy", "random"], "0,50", Verdict::H1),
        (["random", "greedy"], "0,50", Verdict::H0),
        (["random", "twin=random"], "0,50", Verdict::H0),
        (["random", "twin=random"], "-5,5", Verdict::Level),
    ] {
        let folders = [tempdir().unwrap(), tempdir().unwrap()];
        let runs = [(1, 0), (3, 1), (2, 0)].map(|(threads, at)| test(agents, bounds, threads, folders[at].path()));
        assert!(runs.iter().all(|&run| run == (verdict, runs[0].1)) && runs[0].1 <= 400, "{agents:?}: {runs:?}");
    }
}

/// Has one hand of rock, paper and scissors, and fights only if that is no worse than the other side's.
struct Hand(usize);

thread_local!(static SHOWN: std::cell::RefCell<Vec<usize>> = const { std::cell::RefCell::new(Vec::new()) });

impl Agent for Hand {
    fn begin(&mut self, _: u64) {
        SHOWN.with_borrow_mut(|shown| shown.push(self.0));
    }

    fn choose(&mut self, state: &State) -> Action {
        let is_beaten = SHOWN.with_borrow(|shown| shown[shown.len() - 2..].contains(&((self.0 + 1) % 3)));
        // No decision has this on offer here, so it forfeits.
        if is_beaten { Action::TurnUndead } else { beleaguer_heuristic::Brute::new(state.encounter()).choose(state) }
    }
}

#[test]
fn a_circle_of_agents_is_pointed_out_and_an_action_not_on_offer_forfeits() {
    let (scenarios, out) = (scenarios(), tempdir().unwrap());
    let mut circle = tournament(&scenarios, 20, out.path());
    let hands = ["rock", "paper", "scissors"].into_iter().enumerate();
    circle.agents = hands.map(|(hand, name)| AgentSpec::own(name, move |_| Box::new(Hand(hand)))).collect();
    let summary = play(&circle);
    assert_eq!(summary.intransitivity.cycles.len(), 1);
    assert!(
        summary.intransitivity.sentences()[0].contains("paper beats rock")
            || summary.intransitivity.sentences()[0].contains("paper, which beats rock")
    );
    assert!(summary.agents.iter().all(|it| it.figures.forfeits > 35 && it.time.decisions > 0));
    let likelihoods: Vec<_> = summary.head_to_head.pooled.iter().map(|it| it.los.round()).collect();
    assert_eq!(likelihoods.iter().sum::<f64>(), 3.0);

    let ladder = tempdir().unwrap();
    assert!(play(&tournament(&scenarios, 20, ladder.path())).intransitivity.sentences().is_empty());
}

#[test]
fn playouts_estimate_the_same_score_from_far_fewer_games() {
    let scenarios = &scenarios()[..1];
    let figures = |games, playouts| {
        let out = tempdir().unwrap();
        let mut tournament = tournament(scenarios, games, out.path());
        // Its stand-in is `greedy`, from which it departs in two rounds of five.
        tournament.agents = ["greedy:skill=0.6", "instinct"].map(|name| name.parse().unwrap()).into();
        tournament.playouts = playouts;
        let summary = play(&tournament);
        let own = summary.agents.into_iter().find(|it| it.name != "instinct").unwrap();
        (own.figures, summary.luck_saving.unwrap())
    };
    let ((truth, _), (few, saving)) = (figures(20_000, 0), figures(1000, 32));
    let [low, high] = few.adjusted_interval;
    assert!(low < truth.interval[1] && truth.interval[0] < high && high < 0.5, "{few:?} {truth:?}");
    assert!(saving > 3.0, "{saving}");
}
