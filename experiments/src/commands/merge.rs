use std::path::PathBuf;

use beleaguer_arena::Archive;

use crate::failure::Result;
use crate::standings::Display;

#[derive(clap::Args)]
pub(crate) struct Args {
    /// The folders of all the shards, in any order
    #[arg(value_name = "DIR", required = true, value_hint = clap::ValueHint::DirPath)]
    shards: Vec<PathBuf>,
    /// The folder for the whole tournament [default: a fresh one under results/]
    #[arg(long, value_name = "DIR")]
    out: Option<PathBuf>,
    #[command(flatten)]
    display: Display,
}

pub(crate) fn run(args: Args) -> Result {
    let shards = args.shards.iter().map(|folder| Archive::open(folder)).collect::<std::result::Result<Vec<_>, _>>()?;
    let (folder, summary) = Archive::merge(&shards, args.out.as_deref())?;
    args.display.publish(&summary, &folder)
}
