use std::path::PathBuf;

use beleaguer_arena::{AgentSpec, Run, Shard, Sprt, Suite, Tournament, defaults, two_sided_scenarios, usual_seed};
use beleaguer_generate as generate;
use beleaguer_report::wording::{count, several};
use beleaguer_scenario::Scenario;
use beleaguer_state::setup::Rules;

use crate::failure::{Failure, Result};
use crate::standings::Display;
use crate::{Connect, flags, interrupt, load, output, progress};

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
    /// Play a benchmark of frozen fights, standard-1 or standard-2, in which the agents meet its reference agents
    #[arg(long, value_name = "NAME", conflicts_with_all = ["scenarios", "rules", "generate", "gauntlet"])]
    suite: Option<Suite>,
    /// NAME or NAME:key=value, with LABEL= in front if wanted; once for each agent [default: five built-in ones]
    #[arg(long = "agent", value_name = "AGENT")]
    agents: Vec<AgentSpec>,
    /// Play only the match-ups of this agent
    #[arg(long, value_name = "NAME")]
    gauntlet: Option<String>,
    /// Games of each match-up in each scenario, half from each side [default: by the scenarios and agents]
    #[arg(long, value_name = "N")]
    games: Option<u64>,
    /// Stop once it is settled whether the first of two agents leads by ELO1 rather than ELO0
    #[arg(long, value_name = "ELO0,ELO1[,ALPHA,BETA]", allow_hyphen_values = true)]
    sprt: Option<Sprt>,
    /// Take luck out by so many playouts, which pays for slow agents; 0 uses a formula [default: the suite's, if
    /// there is one and no --sprt; else 0]
    #[arg(long, value_name = "N")]
    playouts: Option<u32>,
    /// Play only part I of N, for `merge` to join
    #[arg(long, value_name = "I/N")]
    shard: Option<Shard>,
    #[command(flatten)]
    dask: flags::Dask,
    /// The same seed gives the same results [default: 1; with an exec: agent, a fresh one]
    #[arg(long, value_name = "S")]
    seed: Option<u64>,
    /// It makes no difference to the results [default: one for each core]
    #[arg(long, value_name = "T")]
    threads: Option<usize>,
    /// The result folder; the same command resumes there [default: a fresh one under results/]
    #[arg(long, value_name = "DIR")]
    out: Option<PathBuf>,
    #[command(flatten)]
    display: Display,
}

pub(crate) fn run(args: Args, connect: Connect) -> Result {
    let seed = args.seed.map_or_else(|| usual_seed(&args.agents, args.out.as_deref(), args.shard), Ok)?;
    let mut scenarios = named_scenarios(&args)?;
    scenarios.extend(generate::skirmishes(seed).take(args.generate.unwrap_or(0) as usize));
    let (mut tournament, cluster) = (tournament(&args, &scenarios, seed)?, args.dask.cluster(connect)?);
    tournament.stop = interrupt::watch();
    let run = cluster.as_deref().into_iter().fold(tournament.open()?, Run::on);

    let (folder, all) = (run.folder().to_owned(), run.games());
    let games = format!("{}{}", if args.sprt.is_some() { "up to " } else { "" }, several(all, "game"));
    output::aside(match run.resumed() {
        0 => format!("Playing {games} into {}", folder.display()),
        done => format!("Resuming in {}, which has {} of {games}", folder.display(), count(done)),
    });
    output::warn(run.warning());
    let (bar, unfinished) = (progress::games(run.resumed(), all), |error| Failure::unfinished(error, &folder));
    let Some(shard) = args.shard else {
        let summary = run.play(|| bar.inc(1)).map_err(unfinished)?;
        drop(bar);
        return args.display.publish(&summary, &folder);
    };
    run.play_shard(|| bar.inc(1)).map_err(unfinished)?;
    drop(bar);
    if args.display.json {
        return output::json(&serde_json::json!({ "shard": shard, "games": all }));
    }
    output::print(format_args!("Shard {shard} is done. `beleaguer merge` joins its folder with the others'"))
}

fn tournament<'a>(args: &Args, scenarios: &'a [Scenario], seed: u64) -> Result<Tournament<'a>> {
    let mut test = args.sprt;
    test.iter_mut().for_each(|test| test.adjusted = args.display.adjusted);
    let mut tournament = Tournament::with_defaults(scenarios, args.agents.clone(), args.suite, test)?;
    tournament.playouts = args.playouts.unwrap_or(tournament.playouts);
    tournament.games = args.games.unwrap_or(tournament.games);
    (tournament.seed, tournament.threads) = (seed, args.threads);
    (tournament.gauntlet, tournament.shard, tournament.out) = (args.gauntlet.clone(), args.shard, args.out.clone());
    Ok(tournament)
}

fn named_scenarios(args: &Args) -> Result<Vec<Scenario>> {
    if let Some(suite) = args.suite {
        Ok(suite.scenarios()?)
    } else if !args.scenarios.is_empty() {
        args.scenarios.iter().map(|name| load::scenario(name)).collect()
    } else if !args.rules.is_empty() {
        two_sided_scenarios(&args.rules).map_err(Failure::failed)
    } else if args.generate.is_some() {
        Ok(Vec::new())
    } else {
        defaults::scenarios().map_err(Failure::failed)
    }
}
