//! Checks that the stronger agents really are stronger, on the bundled scenarios with two sides.
//!
//! `cargo run --release -p beleaguer-arena --example strength`
//!
//! A claim holds if the whole 95% interval of the luck-adjusted score is above 0.5, pooled and under each rule set.
//! The exit status is 1 if any does not.

use std::error::Error;
use std::process::ExitCode;
use std::time::Instant;

use beleaguer_arena::{Figures, MatchUp, Tournament, two_sided_scenarios};
use beleaguer_state::setup::Rules;

/// An agent, the opponent that it must beat, and their games in each scenario.
/// The closest match-ups get the most. Together they must take under 15 minutes on two cores.
const CLAIMS: [(&str, &str, u64); 5] = [
    ("greedy", "brute", 400),
    ("mcts", "random", 4),
    ("mcts", "brute", 20),
    ("mcts", "instinct", 16),
    ("mcts", "greedy", 20),
];

fn main() -> Result<ExitCode, Box<dyn Error>> {
    let scenarios = two_sided_scenarios(Rules::ALL)?;
    let mut failures = 0;
    for (agent, opponent, games) in CLAIMS {
        // Never a kept folder: resuming would pass on the results of older code.
        let (folder, started) = (tempfile::tempdir()?, Instant::now());
        let mut tournament = Tournament::new(&scenarios, vec![agent.parse()?, opponent.parse()?]);
        tournament.games = games;
        tournament.out = Some(folder.path().into());
        println!("{agent} against {opponent}, {games} games in each of {} scenarios", scenarios.len());
        let results = tournament.open()?.play(|| ())?.head_to_head;

        for MatchUp { rules, figures, .. } in
            results.pooled.iter().chain(&results.by_rules).filter(|each| each.agent == agent)
        {
            let Figures { adjusted, adjusted_interval: [low, high], score, games, .. } = figures;
            let (rules, verdict) = (rules.as_deref().unwrap_or("pooled"), if *low > 0.5 { "ok" } else { "NOT SHOWN" });
            println!(
                "  {rules:<11} {adjusted:.3} ({low:.3} to {high:.3})  raw {score:.3}  {games:>5} games  {verdict}"
            );
            failures += usize::from(*low <= 0.5);
        }
        for MatchUp { scenario, figures, .. } in results.by_scenario.iter().filter(|each| each.agent == agent) {
            if let Some(scenario) = scenario.as_ref().filter(|_| figures.time_draws > 0.1) {
                println!("  note: {:.0}% of the games in {scenario} were drawn by time", 100.0 * figures.time_draws);
            }
        }
        println!("  {:.0} s", started.elapsed().as_secs_f64());
    }
    if failures > 0 {
        println!("{failures} of the intervals are not clear of 0.5");
        return Ok(ExitCode::FAILURE);
    }
    println!("Every claim holds");
    Ok(ExitCode::SUCCESS)
}
