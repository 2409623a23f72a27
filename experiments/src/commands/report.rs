use std::path::PathBuf;

use beleaguer_arena::Archive;

use crate::failure::Result;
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
    args.display.publish(&Archive::open(&args.folder)?.sum_up()?, &args.folder)
}
