//! Trains `learned`, and the evaluation.

use std::path::PathBuf;

use beleaguer_arena::load_weights;
use beleaguer_learn::{CurvePoint, Trained, Training};
use beleaguer_runs::folder::empty_folder;

use crate::failure::{Failure, Result};
use crate::{flags, load, output, progress};

#[derive(clap::Args)]
pub(crate) struct Args {
    /// Fights to fit the embedded weights to [default: start from nothing, on generated fights]
    #[arg(value_name = "SCENARIO", value_hint = clap::ValueHint::FilePath)]
    scenarios: Vec<String>,
    /// Weights to go on from
    #[arg(long, value_name = "FILE", value_hint = clap::ValueHint::FilePath)]
    from: Option<String>,
    /// Batches of games [default: 512, or 40 with scenarios]
    #[arg(long, value_name = "N")]
    steps: Option<u32>,
    #[command(flatten)]
    seeded: flags::Seeded,
    /// A new or empty folder for the weights and the curve [default: a fresh one under results/]
    #[arg(long, value_name = "DIR")]
    out: Option<PathBuf>,
    /// Print curve.json instead of text
    #[arg(long)]
    json: bool,
}

pub(crate) fn run(args: Args) -> Result {
    let scenarios = args.scenarios.iter().map(|name| load::scenario(name)).collect::<Result<Vec<_>>>()?;
    let mut training = Training::new(&scenarios);
    training.start = args.from.as_deref().map(load_weights).transpose()?.or(training.start);
    training.steps = args.steps.unwrap_or(training.steps);
    (training.seed, training.threads) = (args.seeded.seed, args.seeded.threads);
    training.check()?;
    let folder = empty_folder(args.out.as_deref(), "training")?;
    output::aside(format_args!("Training into {}", folder.display()));
    let bar = progress::learning(training.steps.into());
    let Trained { weights, curve, .. } = training.run(|latest| {
        bar.set_message(format!("{:.3}", latest.score));
        bar.inc(1);
    })?;
    drop(bar);

    let file = folder.join("weights.json");
    output::create(&file, weights.to_string())?;
    output::create(
        &folder.join("curve.json"),
        &(serde_json::to_string_pretty(&curve).map_err(Failure::failed)? + "\n"),
    )?;
    let plot = beleaguer_report::training::write(&curve, &folder).map_err(Failure::failed)?;
    if args.json {
        return output::json(&curve);
    }
    let (first, last) = (curve.points[0], curve.points[curve.points.len() - 1]);
    if last.score <= first.score {
        output::aside("warning: these weights play no better than those that it started from; try more --steps");
    }
    let score = |CurvePoint { score, interval: [low, high], .. }| format!("{score:.3} ({low:.3} to {high:.3})");
    output::print(format_args!(
        "After {} games, its score against greedy in other games went from {} to {}.\n\
         Curve: {}\nPlay it with --agent learned:weights={file} or --agent mcts:weights={file}",
        last.fights,
        score(first),
        score(last),
        plot.display(),
        file = file.display()
    ))
}
