//! Writes the search's positions as a table to learn from.

use std::path::PathBuf;

use beleaguer_arena::{AgentSpec, Suite};
use beleaguer_dataset::{Dataset, Generator, Run, Source, Stage};
use beleaguer_report::wording::{count, several};

use crate::failure::{Failure, Result};
use crate::{Connect, flags, interrupt, load, output, progress};

#[derive(clap::Args)]
pub(crate) struct Args {
    /// Scenario files or bundled names, which are played in turn [default: a generated fight for each game]
    #[arg(value_name = "SCENARIO", value_hint = clap::ValueHint::FilePath)]
    scenarios: Vec<String>,
    /// Play a suite's scenarios
    #[arg(long, value_name = "NAME", conflicts_with = "scenarios")]
    suite: Option<Suite>,
    /// The kind of generated fight: a drill has any creature and random house rules, and a skirmish neither
    #[arg(long, value_name = "KIND", default_value = "drill", conflicts_with_all = ["scenarios", "suite"])]
    generator: Generator,
    /// The search, whose decisions are written
    #[arg(long, value_name = "AGENT", default_value = "mcts")]
    agent: AgentSpec,
    /// Who plays the other sides, while the search takes each in turn [default: the search plays them all]
    #[arg(long, value_name = "AGENT")]
    against: Option<AgentSpec>,
    /// The games in all [default: 200]
    #[arg(long, value_name = "N")]
    games: Option<u64>,
    #[command(flatten)]
    seeded: flags::Seeded,
    #[command(flatten)]
    dask: flags::Dask,
    /// The result folder; the same command resumes there [default: a fresh one under results/]
    #[arg(long, value_name = "DIR")]
    out: Option<PathBuf>,
    /// Print one JSON document instead of text
    #[arg(long)]
    json: bool,
}

pub(crate) fn run(args: Args, connect: Connect) -> Result {
    let scenarios = match args.suite {
        Some(suite) => suite.scenarios()?,
        None => args.scenarios.iter().map(|name| load::scenario(name)).collect::<Result<_>>()?,
    };
    let source =
        if scenarios.is_empty() { Source::Generated(args.generator) } else { Source::List(Stage::in_a_row(scenarios)) };
    let mut dataset = Dataset::new(source, args.agent);
    dataset.against = args.against;
    dataset.games = args.games.unwrap_or(dataset.games);
    dataset.seed = args.seeded.seed;
    dataset.threads = args.seeded.threads;
    dataset.out = args.out;

    let cluster = args.dask.cluster(connect)?;
    dataset.stop = interrupt::watch();
    let run = cluster.as_deref().into_iter().fold(dataset.open()?, Run::on);
    let (folder, games) = (run.folder().to_owned(), several(dataset.games, "game"));
    output::aside(match run.resumed() {
        0 => format!("Playing {games} into {}", folder.display()),
        done if done >= dataset.games => format!("Writing {games} that {} already has", folder.display()),
        done => format!("Resuming in {}, which has {} of {games}", folder.display(), count(done)),
    });
    let bar = progress::games(run.resumed().min(dataset.games), dataset.games);
    let written = run.finish(|| bar.inc(1)).map_err(|error| Failure::unfinished(error, &folder))?;
    drop(bar);
    if args.json {
        return output::json(&written);
    }
    output::print(format_args!("{} of {games}: {}", several(written.positions, "position"), written.file.display()))
}
