use std::path::PathBuf;

use beleaguer_arena::{Archive, Verdict};
use beleaguer_report::wording::count;

use crate::failure::Result;
use crate::output;
use crate::standings::Display;

#[derive(clap::Args)]
pub(crate) struct Args {
    /// A tournament's result folder, finished or not
    #[arg(value_name = "DIR", value_hint = clap::ValueHint::DirPath)]
    folder: PathBuf,
    #[command(flatten)]
    display: Display,
}

pub(crate) fn run(args: Args) -> Result {
    let archive = Archive::open(&args.folder)?;
    let summary = archive.sum_up()?;
    let is_settled = summary.sprt.as_ref().is_some_and(|test| test.verdict != Verdict::Undecided);
    if summary.games < archive.games() && !is_settled {
        let (played, all) = (count(summary.games), count(archive.games()));
        output::warn([format!("this run is unfinished, so the report has {played} of its {all} games")]);
    }
    args.display.publish(&summary, &args.folder)
}
