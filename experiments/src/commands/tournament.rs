use std::path::PathBuf;

use beleaguer_arena::{AgentSpec, Figures, MatchUp, Summary, Tournament, defaults, generate, two_sided_scenarios};
use beleaguer_report::wording::{count, elo, elo_range, percent, range, several};
use beleaguer_scenario::Scenario;
use beleaguer_state::setup::Rules;

use super::STALLING;
use crate::failure::{Failure, Result};
use crate::{flags, load, output, progress};

const MOST_GENERATED: u64 = 1000;

#[derive(clap::Args)]
pub(crate) struct Args {
    /// Scenario files or bundled names, each with two sides [default: a selection of the bundled ones]
    #[arg(value_name = "SCENARIO", value_hint = clap::ValueHint::FilePath)]
    scenarios: Vec<String>,
    /// Play all bundled two-sided scenarios of this rule set; may be repeated
    #[arg(long, conflicts_with = "scenarios", value_delimiter = ',', ignore_case = true, value_parser = flags::rule_sets())]
    rules: Vec<Rules>,
    /// Also play so many scenarios that are generated from the seed
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u64).range(1..=MOST_GENERATED))]
    generate: Option<u64>,
    /// NAME or NAME:key=value, with LABEL= in front if wanted; give it once for each agent
    #[arg(long = "agent", value_name = "AGENT", default_values = defaults::AGENTS)]
    agents: Vec<AgentSpec>,
    /// Play only the match-ups of this agent
    #[arg(long, value_name = "NAME")]
    gauntlet: Option<String>,
    /// Games of each match-up in each scenario, half from each side [default: by the scenarios and agents]
    #[arg(long, value_name = "N")]
    games: Option<u64>,
    #[command(flatten)]
    seeded: flags::Seeded,
    /// The result folder; the same command resumes there [default: a fresh one under results/]
    #[arg(long, value_name = "DIR")]
    out: Option<PathBuf>,
    /// Also print every match-up, pooled and for each rule set
    #[arg(long)]
    head_to_head: bool,
    /// Print summary.json instead of tables
    #[arg(long)]
    json: bool,
}

pub(crate) fn run(args: Args) -> Result {
    let mut scenarios = named_scenarios(&args)?;
    scenarios.extend(generate::skirmishes(args.seeded.seed).take(args.generate.unwrap_or(0) as usize));
    let mut tournament = Tournament::new(&scenarios, args.agents);
    tournament.games = args.games.unwrap_or(tournament.games);
    tournament.seed = args.seeded.seed;
    tournament.gauntlet = args.gauntlet;
    tournament.threads = args.seeded.threads;
    tournament.out = args.out;

    let run = tournament.open()?;
    let (folder, games) = (run.folder().to_owned(), several(run.games(), "game"));
    output::aside(match run.resumed() {
        0 => format!("Playing {games} into {}", folder.display()),
        done => format!("Resuming in {}, which has {} of the {games}", folder.display(), count(done)),
    });
    let bar = progress::games(run.resumed(), run.games());
    let summary = run.play(|| bar.inc(1))?;
    drop(bar);
    let page = beleaguer_report::write(&summary, &folder).map_err(Failure::failed)?;

    if args.json {
        output::aside(format_args!("Report: {}", page.display()));
        return output::json(&summary);
    }
    output::print(setting(&summary))?;
    if args.head_to_head {
        output::print(format_args!("{}\n", head_to_head(&summary)))?;
    }
    output::print(format_args!("{}\n\nReport: {}", standings(&summary), page.display()))
}

fn named_scenarios(args: &Args) -> Result<Vec<Scenario>> {
    if !args.scenarios.is_empty() {
        args.scenarios.iter().map(|name| load::scenario(name)).collect()
    } else if !args.rules.is_empty() {
        two_sided_scenarios(&args.rules).map_err(Failure::failed)
    } else if args.generate.is_some() {
        Ok(Vec::new())
    } else {
        defaults::SCENARIOS.iter().map(|name| Scenario::load(name).map_err(Failure::failed)).collect()
    }
}

/// The scenarios, with their rules and notes.
fn setting(summary: &Summary) -> String {
    let mut lines = Vec::new();
    for scenario in &summary.scenarios {
        lines.push(output::briefing(&scenario.briefing).trim_end().to_owned());
        if scenario.time_draws > STALLING {
            lines.push(format!("  {} of its games were drawn by time", percent(scenario.time_draws)));
        }
    }
    let (games, each) = (several(summary.games, "game"), count(summary.games_each));
    format!("{}\n\n{games}: {each} for each match-up in each scenario, seed {}\n", lines.join("\n"), summary.seed)
}

const SCORES: [&str; 4] = ["Luck-adjusted", "95% interval", "Score", "95% interval"];

fn scores(figures: &Figures) -> Vec<String> {
    let both = [(figures.adjusted, figures.adjusted_interval), (figures.score, figures.interval)];
    both.into_iter().flat_map(|(score, interval)| [format!("{score:.3}"), range(interval)]).collect()
}

fn standings(summary: &Summary) -> String {
    let rows = summary.agents.iter().map(|agent| {
        [vec![agent.name.clone()], scores(&agent.figures), vec![elo(agent.elo), elo_range(agent.elo_interval)]].concat()
    });
    output::table([&["Agent"][..], &SCORES, &["Elo", "95% interval"]].concat(), rows)
}

fn head_to_head(summary: &Summary) -> String {
    let rows = summary.match_ups_once().map(|MatchUp { agent, opponent, rules, figures, .. }| {
        let names = vec![rules.clone().unwrap_or("all".into()), agent.clone(), opponent.clone()];
        [names, scores(figures), vec![percent(figures.time_draws)]].concat()
    });
    output::table([&["Rules", "Agent", "Opponent"][..], &SCORES, &["Drawn by time"]].concat(), rows)
}
