//! The matches behind docs/performance.md. Those of cards take up to an hour, and the rest a few minutes.
//!
//! `just matches NAME...`, or with no name for the list.

use std::error::Error;
use std::sync::Arc;
use std::sync::atomic::{AtomicU64, Ordering::Relaxed};
use std::time::{Duration, Instant};

use beleaguer_agent::Agent;
use beleaguer_arena::{AgentSpec, Figures, Grading, Simulation, Tournament, defaults, two_sided_scenarios};
use beleaguer_benches::Treant;
use beleaguer_distil::Distillation;
use beleaguer_generate as generate;
use beleaguer_mcts::{Budget, Settings};
use beleaguer_scenario::Scenario;
use beleaguer_solver::{Perfect, Solver};
use beleaguer_state::setup::Rules;
use beleaguer_state::{Action, SideId, State};

type Result<T = ()> = std::result::Result<T, Box<dyn Error>>;

/// The search was tuned on other seeds.
const SEED: u64 = 2030;
/// The default search of 0.1.0.
const BASELINE: &str = "mcts:policy=greedy";
/// `treant`'s time for each decision.
const MILLISECONDS: u64 = 5;

type Play = fn() -> Result;

const MATCHES: [(&str, Play); 11] = [
    ("greedy", || duel(bundled()?, ["mcts:sims=2000,policy=greedy".parse()?, "greedy".parse()?], 10)),
    ("kept-out", || duel(generated(SEED, 600), ["mcts".parse()?, "greedy".parse()?], 2)),
    ("baseline", || duel(generated(SEED, 600), [BASELINE.parse()?, "greedy".parse()?], 2)),
    ("policy", || duel(generated(SEED, 400), ["mcts".parse()?, BASELINE.parse()?], 2)),
    // Ours stops early where a choice is plain, so its limit is higher for the totals to be alike.
    ("treant", || duel(bundled()?, ["mcts:ms=10,policy=greedy".parse()?, treant(bundled()?, None)], 12)),
    ("treant-settings", treant_settings),
    ("learned", || duel(bundled()?, ["learned".parse()?, "greedy".parse()?], 400)),
    ("learned-kept-out", || duel(generated(SEED, 500), ["learned".parse()?, "greedy".parse()?], 40)),
    ("duels", duels),
    ("exploits", exploits),
    ("cards", cards),
];

fn main() -> Result {
    let known = MATCHES.map(|(name, _)| name).join(", ");
    if std::env::args().len() == 1 {
        println!("Name any of: {known}");
    }
    for wanted in std::env::args().skip(1) {
        let (_, run) = MATCHES.iter().find(|(name, _)| *name == wanted).ok_or(format!("name any of: {known}"))?;
        let started = Instant::now();
        run()?;
        println!("  {:.0} s", started.elapsed().as_secs_f64());
    }
    Ok(())
}

fn bundled() -> Result<&'static [Scenario]> {
    static ALL: std::sync::OnceLock<Vec<Scenario>> = std::sync::OnceLock::new();
    let loaded = two_sided_scenarios(Rules::ALL)?;
    Ok(ALL.get_or_init(|| loaded))
}

fn generated(seed: u64, count: usize) -> &'static [Scenario] {
    Vec::from_iter(generate::skirmishes(seed).take(count)).leak()
}

fn treant(scenarios: &'static [Scenario], settings: Option<(f64, usize)>) -> AgentSpec {
    AgentSpec::own(format!("treant{}", settings.map_or(String::new(), |it| format!(" {it:?}"))), move |encounter| {
        let lasting = scenarios.iter().map(Scenario::encounter).find(|&it| std::ptr::eq(it, encounter));
        let mut treant = Treant::new(lasting.unwrap(), Settings::greedy());
        treant.settings.budget = Budget::Time(Duration::from_millis(MILLISECONDS));
        (treant.exploration, treant.width) = settings.unwrap_or((treant.exploration, treant.width));
        Box::new(treant)
    })
}

fn treant_settings() -> Result {
    let scenarios = generated(1, 30);
    for settings in [(0.01, 2), (0.05, 2), (0.05, 4), (0.05, 8), (0.25, 2), (0.25, 4), (1.0, 3)] {
        duel(scenarios, [treant(scenarios, Some(settings)), "greedy".parse()?], 4)?;
    }
    Ok(())
}

/// Adds up the time that an agent thinks.
struct Clocked<'e>(Box<dyn Agent + 'e>, Arc<AtomicU64>);

impl Agent for Clocked<'_> {
    fn begin(&mut self, seed: u64) {
        self.0.begin(seed);
    }

    fn choose(&mut self, state: &State) -> Action {
        let (started, action) = (Instant::now(), self.0.choose(state));
        self.1.fetch_add(started.elapsed().as_nanos() as u64, Relaxed);
        action
    }
}

fn duel(scenarios: &[Scenario], agents: [AgentSpec; 2], games: u64) -> Result {
    let clocks = [(); 2].map(|()| Arc::new(AtomicU64::new(0)));
    let clocked = |(spec, clock): (AgentSpec, Arc<AtomicU64>)| {
        let name = spec.name().to_owned();
        AgentSpec::own(name, move |encounter| {
            Box::new(Clocked(spec.prepare(encounter).unwrap().agent(), clock.clone()))
        })
    };
    let ([name, rival], folder) = (agents.each_ref().map(|it| it.name().to_owned()), tempfile::tempdir()?);
    let mut tournament = Tournament::new(scenarios, agents.into_iter().zip(clocks.clone()).map(clocked).collect());
    (tournament.games, tournament.seed, tournament.out) = (games, SEED, Some(folder.path().into()));
    let results = tournament.open()?.play(|| ())?.head_to_head;

    let [own, other] = clocks.map(|clock| clock.load(Relaxed) as f64 / 1e9);
    println!("{name} ({own:.1} s of thought) against {rival} ({other:.1} s), in {} scenarios", scenarios.len());
    let show = |label: &str, Figures { adjusted, adjusted_interval: [low, high], games, .. }: &Figures| {
        println!("  {label:<28} {adjusted:.3} ({low:.3} to {high:.3}) {games:>5} games");
    };
    for it in results.pooled.iter().chain(&results.by_rules).filter(|it| it.agent == name) {
        show(it.rules.as_deref().unwrap_or("pooled"), &it.figures);
    }
    let own = results.by_scenario.iter().filter(|it| it.agent == name);
    if let Some(worst) = own.min_by(|one, other| one.figures.adjusted.total_cmp(&other.figures.adjusted)) {
        show(&format!("worst: {}", worst.scenario.as_deref().unwrap_or_default()), &worst.figures);
    }
    Ok(())
}

/// The first twenty duels that can be solved, and in which `brute` gives away 0.05 or more.
fn duels() -> Result {
    const AGENTS: [&str; 5] =
        ["brute", "greedy", "mcts:sims=2000,policy=greedy,tree=off", "mcts:sims=2000,policy=greedy", "mcts:sims=2000"];
    let mut table = Vec::new();
    for scenario in (SEED * 1000..).map(generate::tiny_fight) {
        let encounter = scenario.encounter();
        if encounter.units().len() > 2 {
            continue;
        }
        let Ok(perfect) = Perfect::new(Solver::new(encounter)?.with_cap(24 << 20)) else { continue };
        let loss = |agent: &str| -> Result<f64> {
            let mut grading = Grading::new(&scenario, agent.parse()?);
            (grading.games, grading.seed) = (30, SEED);
            Ok(grading.run(&perfect, || ())?.sides.iter().map(|side| side.loss / 2.0).sum())
        };
        // A weak agent can stray into more positions than the solver has room for.
        if !loss("brute").is_ok_and(|loss| loss >= 0.05) {
            continue;
        }
        let Ok(losses) = AGENTS.into_iter().map(loss).collect::<Result<Vec<_>>>() else { continue };
        println!(
            "  {} {:<10} {} units {losses:.4?}",
            scenario.name(),
            encounter.rules().name(),
            encounter.units().len()
        );
        table.push(losses);
        if table.len() == 20 {
            break;
        }
    }
    let mean = |at: usize| table.iter().map(|losses| losses[at]).sum::<f64>() / 20.0;
    for (at, agent) in AGENTS.into_iter().enumerate() {
        // The 95% interval of a ratio over such fights, by the delta method and Student's t for twenty.
        let ratio = mean(at) / mean(0);
        let squares: f64 = table.iter().map(|losses| (losses[at] - ratio * losses[0]).powi(2)).sum();
        let margin = 2.093 * (squares / 19.0 / 20.0).sqrt() / mean(0);
        println!("{agent} gives away {:.4}: {ratio:.3} ± {margin:.3} of brute's loss", mean(at));
    }
    Ok(())
}

/// What a card that is fitted against `learned` gains over `learned`'s own play of the second side.
fn exploits() -> Result {
    let (learned, side): (AgentSpec, _) = ("learned".parse()?, SideId::SECOND);
    for scenario in bundled()? {
        let card = Distillation::new(scenario, side, vec![learned.clone()]).fit(|_| ())?;
        let score = |own: &AgentSpec| {
            let mut simulation = Simulation::of_side(scenario, side, own, &learned);
            (simulation.games, simulation.seed) = (simulation.games / 4, SEED);
            simulation.adjusted_score(side, || ())
        };
        let own = score(&learned)?;
        let gain = score(&AgentSpec::card(card))?.less(own);
        println!("  {:<20} {:+.3} {:+.3?} on {:.3}", scenario.name(), gain.value, gain.interval, own.value);
    }
    Ok(())
}

/// The share of the search's gain over `brute` that each bundled scenario's card keeps, against its worst opponent.
fn cards() -> Result {
    let against = defaults::CARD_OPPONENTS.map(|name| name.parse::<AgentSpec>().unwrap());
    for scenario in bundled()? {
        let mut distillation = Distillation::new(scenario, SideId::SECOND, against.to_vec());
        distillation.teacher_games = distillation.teacher_games.min(40);
        let card = distillation.fit(|_| ())?;
        let worst = distillation.measure(&card, || ())?.remove(0);
        let scores = [Some(worst.brute), Some(worst.card), worst.teacher].into_iter().flatten().map(|it| it.value);
        let (name, scores) = (scenario.name(), Vec::from_iter(scores));
        println!("  {name:<20} {:.2?} against {}: brute, card and search {scores:.3?}", worst.kept(), worst.against);
    }
    Ok(())
}
