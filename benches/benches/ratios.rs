//! Speeds side by side. The contenders take turns, and each one's best time counts, so that a busy moment spoils none.

use std::hint::black_box;
use std::time::Instant;

use beleaguer_agent::{Agent, Observer, play};
use beleaguer_arena::{Simulation, defaults};
use beleaguer_benches::{Treant, greedy_positions, hall};
use beleaguer_heuristic::{Brute, Greedy};
use beleaguer_mcts::internals::{Future, Rollout};
use beleaguer_mcts::{Budget, Mcts, Settings};
use beleaguer_scenario::Scenario;
use beleaguer_state::{Action, Decision, Encounter, KeyedDice, State};

const TURNS: usize = 5;
const HALL: &str = include_str!("../hall.toml");

fn main() {
    let benchmarks: [(&str, fn()); 5] = [
        ("hard-coded", hard_coded),
        ("rule-sets", rule_sets),
        ("crowds", crowds),
        ("searches", searches),
        ("threads", threads),
    ];
    // Cargo passes `--bench` too.
    let wanted = Vec::from_iter(std::env::args().skip(1).filter(|it| !it.starts_with('-')));
    for (name, run) in benchmarks {
        if wanted.is_empty() || wanted.iter().any(|it| it == name) {
            run();
        }
    }
}

/// Each contender's seconds for an item. A contender does some work, and says how many items that was.
fn costs<const N: usize>(mut contenders: [&mut dyn FnMut() -> u64; N]) -> [f64; N] {
    let mut best = [f64::MAX; N];
    for _ in 0..TURNS {
        for (best, contender) in best.iter_mut().zip(&mut contenders) {
            let (started, items) = (Instant::now(), contender());
            *best = best.min(started.elapsed().as_secs_f64() / items as f64);
        }
    }
    best
}

fn report(what: &str, ratio: f64, [one, other]: [f64; 2]) {
    println!("{what:<68} {ratio:5.2}   ({:.3} and {:.3} µs)", one * 1e6, other * 1e6);
}

fn simulate(scenario: &Scenario, agent: &str, games: u64, threads: usize) -> beleaguer_arena::Odds {
    let mut simulation = Simulation::new(scenario, vec![agent.parse().unwrap()]);
    (simulation.games, simulation.threads) = (games, Some(threads));
    simulation.run(|| ()).unwrap()
}

fn hard_coded() {
    const FIGHTS: u32 = 50_000;
    let (scenario, mut wins) = (Scenario::parse(HALL, "hall").unwrap(), (0.0, 0.0));
    let both = costs([
        &mut || {
            wins.0 = simulate(&scenario, "brute", FIGHTS.into(), 1).sides[0].score;
            FIGHTS.into()
        },
        &mut || {
            wins.1 = black_box(hall::play(black_box(FIGHTS)))[0];
            FIGHTS.into()
        },
    ]);
    // They break ties between equal paths differently.
    assert!((wins.0 - wins.1).abs() < 0.08, "not the same fight: {wins:?}");
    report("A fight in the engine, over the same fight hard-coded", both[0] / both[1], both);
}

#[derive(Default)]
struct Work {
    decisions: u64,
    /// Standing units, summed over the rounds.
    turns: u64,
    round: u16,
}

impl Observer for Work {
    fn decided(&mut self, state: &State, _: Decision, _: Action) {
        self.decisions += 1;
        if std::mem::replace(&mut self.round, state.round()) != state.round() {
            self.turns += state.all_standing().len() as u64;
        }
    }
}

fn fights<A: Agent + 'static>(scenario: &Scenario, agent: fn(&Encounter) -> A, count: u64) -> impl FnMut() -> Work {
    let encounter = scenario.encounter();
    let mut agents: Vec<_> = encounter.sides().map(|_| Box::new(agent(encounter)) as Box<dyn Agent>).collect();
    let (start, mut state) = (State::new(encounter), State::new(encounter));
    move || {
        let mut work = Work::default();
        for seed in 0..count {
            state.clone_from(&start);
            play(&mut state, &mut agents, &mut KeyedDice::new(seed), &mut work);
        }
        work
    }
}

/// The hall, with every maneuver of a rule set.
fn hall_under(rules: &str) -> Scenario {
    let text = HALL.replace("maneuvers = [\"move\", \"attack\"]", "").replace("\"bx\"", &format!("{rules:?}"));
    Scenario::parse(&text, "hall").unwrap()
}

fn rule_sets() {
    fn compare<A: Agent + 'static>(name: &str, agent: fn(&Encounter) -> A, count: u64) {
        let scenarios = ["combined", "bx"].map(hall_under);
        let [mut combined, mut bx] = scenarios.each_ref().map(|scenario| fights(scenario, agent, count));
        let both = costs([&mut || combined().decisions, &mut || bx().decisions]);
        report(&format!("A decision under combined, over one under bx ({name})"), both[0] / both[1], both);
    }
    compare("brute", Brute::new, 3000);
    compare("greedy", Greedy::new, 1000);
}

/// The hall's two sides, in these numbers, on a bare floor.
fn crowd(units: usize, (width, height): (usize, usize)) -> Scenario {
    let side = |count, keys| format!("[[side]]\nunit = [{{ count = {count}, speed = 20, {keys} }}]\n");
    let text = format!(
        "rules = 'bx'\nmap = {:?}\n[options]\nmorale = false\n{}{}",
        vec![".".repeat(width); height],
        side(units / 4, "hp = 10, aac = 15, attack_bonus = 2, attacks = [{ name = 'sword', damage = '1d8+1' }]"),
        side(units / 4 * 3, "hp = 4, aac = 13, attacks = [{ name = 'sword', damage = '1d6' }]"),
    );
    Scenario::parse(&text, "crowd").unwrap()
}

fn crowds() {
    fn compare<A: Agent + 'static>(name: &str, agent: fn(&Encounter) -> A, count: u64) {
        // The small floor has as many squares for each of 16 as the large one has for each of 128.
        let crowds = [crowd(128, (48, 30)), crowd(16, (48, 30)), crowd(16, (18, 10))];
        let [mut many, mut few, mut snug] =
            [(0, 1), (1, 8), (2, 32)].map(|(at, times)| fights(&crowds[at], agent, times * count));
        let [many, few, snug] = costs([&mut || many().turns, &mut || few().turns, &mut || snug().turns]);
        report(&format!("A unit's turn among 128, over one among 16 on that floor ({name})"), many / few, [many, few]);
        report("  and over one among 16 on an eighth of the floor", many / snug, [many, snug]);
    }
    compare("brute", Brute::new, 100);
    compare("greedy", Greedy::new, 20);
}

/// The decisions of one fight under `greedy`, in each of the default tournament's scenarios.
fn decisions() -> Vec<Vec<State<'static>>> {
    let fight = |name: &&str| {
        let encounter = Box::leak(Box::new(Scenario::load(name).unwrap())).encounter();
        greedy_positions(encounter).take(40).collect()
    };
    defaults::SCENARIOS.iter().map(fight).collect()
}

fn search(fights: &[Vec<State>], settings: &Settings, counts: &mut Vec<u64>) -> u64 {
    counts.clear();
    for fight in fights {
        let mut mcts = Mcts::new(fight[0].encounter(), settings.clone());
        for position in fight {
            let before = mcts.simulations();
            black_box(mcts.choose(position));
            counts.push(mcts.simulations() - before);
        }
    }
    counts.iter().sum()
}

/// Ours stops early where the choice is plain, so the others are given as many simulations at each position as it took.
fn searches() {
    let (fights, usual, mut counts) = (decisions(), Settings::greedy(), Vec::new());
    let (all, mut treeless) = (search(&fights, &usual, &mut counts), usual.clone());
    treeless.tree = false;
    let [ours, no_tree, bare, treant] = costs([
        &mut || search(&fights, &usual, &mut Vec::new()),
        &mut || search(&fights, &treeless, &mut Vec::new()),
        &mut || {
            let mut counts = counts.iter();
            for fight in &fights {
                let (mut rollout, mut state) = (Rollout::new(fight[0].encounter(), &usual), fight[0].clone());
                for (position, &count) in fight.iter().zip(&mut counts) {
                    for seed in 0..count {
                        state.clone_from(position);
                        black_box(rollout.play(&mut state, Future::plain(seed, position.round() + usual.rounds - 1)));
                    }
                }
            }
            all
        },
        &mut || {
            let mut counts = counts.iter();
            for fight in &fights {
                let mut treant = Treant::new(fight[0].encounter(), usual.clone());
                for (position, &count) in fight.iter().zip(&mut counts) {
                    treant.settings.budget = Budget::Simulations(count as u32);
                    black_box(treant.choose(position));
                }
            }
            all
        },
    ]);
    report("Our simulations a second, over bare rollouts'", bare / ours, [ours, bare]);
    report("The same with no tree", bare / no_tree, [no_tree, bare]);
    report("Our simulations a second, over treant's", treant / ours, [ours, treant]);
}

fn threads() {
    let scenario = Scenario::load("inn-ambush").unwrap();
    let games = |threads| simulate(&scenario, "greedy", 4000, threads).games;
    let both = costs([&mut || games(2), &mut || games(1)]);
    report("Games a second on two threads, over one", both[1] / both[0], both);

    let fights: Vec<_> = decisions().into_iter().map(|fight| fight[..3].to_vec()).collect();
    let simulations = |threads| {
        let mut settings = Settings::from(Budget::Simulations(4000));
        settings.threads = threads;
        search(&fights, &settings, &mut Vec::new())
    };
    let both = costs([&mut || simulations(2), &mut || simulations(1)]);
    report("One decision's simulations a second on two threads, over one", both[1] / both[0], both);
}
