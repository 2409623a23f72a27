//! Runs a study file.

use std::path::PathBuf;

use beleaguer_report::study::{headline, method, tables};
use beleaguer_report::wording::several;
use beleaguer_scenario::study::Design;
use beleaguer_study::{Run, Study};

use crate::failure::{Failure, Result};
use crate::{Connect, flags, interrupt, output, progress};

#[derive(clap::Args)]
pub(crate) struct Args {
    /// A study file: a scenario, what to vary, and what to measure. Or a file that holds only a new rule
    #[arg(value_hint = clap::ValueHint::FilePath)]
    file: String,
    /// The result folder; the same command resumes there [default: a fresh one under results/]
    #[arg(long, value_name = "DIR")]
    out: Option<PathBuf>,
    /// The games for each simulated figure, in place of the file's
    #[arg(long, value_name = "N")]
    games: Option<u64>,
    /// The seed, in place of the file's
    #[arg(long, value_name = "S")]
    seed: Option<u64>,
    /// It makes no difference to the results [default: one for each core]
    #[arg(long, value_name = "T")]
    threads: Option<usize>,
    /// Let the file run the programs that it names as exec: agents
    #[arg(long)]
    allow_exec: bool,
    #[command(flatten)]
    dask: flags::Dask,
    /// Print summary.json instead of tables
    #[arg(long)]
    json: bool,
}

pub(crate) fn run(args: Args, connect: Connect) -> Result {
    let design = Design::load(&args.file).map_err(Failure::bad_input)?;
    design.warnings.iter().for_each(|warning| output::aside(format_args!("warning: {warning}")));
    let mut study = if args.allow_exec { Study::allowing_programs(&design)? } else { Study::new(&design)? };
    study.games = args.games.unwrap_or(study.games);
    study.seed = args.seed.unwrap_or(study.seed);
    study.threads = args.threads;
    study.out = args.out;

    let cluster = args.dask.cluster(connect)?;
    study.stop = interrupt::watch();
    let run = cluster.as_deref().into_iter().fold(study.open()?, Run::on);
    let folder = run.folder().to_owned();
    output::aside(match run.resumed() {
        0 => format!("Making up to {} into {}", several(study.trials(), "trial"), folder.display()),
        done => format!("Resuming in {}, which has {}", folder.display(), several(done, "trial")),
    });
    if study.adapting() > 0 && run.resumed() == 0 {
        output::aside("Before any games are played, learned adapts to the fights");
    }
    let bar = progress::share(run.resumed() * study.games, study.trials() * study.games);
    let findings = run.finish(|games| bar.inc(games)).map_err(|error| Failure::unfinished(error, &folder))?;
    drop(bar);
    let page = beleaguer_report::study::write(&findings, &folder).map_err(Failure::failed)?;

    if args.json {
        output::aside(format_args!("Report: {}", page.display()));
        return output::json(&findings);
    }
    let briefings: String =
        findings.briefings().iter().filter(|_| design.new_rules().is_empty()).map(output::briefing).collect();
    let mut parts = vec![format!("{}\n\n{}", design.title, (briefings + "\n" + &method(&findings)).trim_start())];
    for table in tables(&findings) {
        parts.push(output::table(table.header, table.rows));
        parts.extend(
            (table.more > 0).then(|| format!("The CSV files have {} more.", several(table.more as u64, "row"))),
        );
    }
    parts.extend([headline(&findings), format!("Report: {}", page.display())]);
    output::print(parts.join("\n\n"))
}
