use std::path::PathBuf;

use beleaguer_arena::Archive;
use beleaguer_table::Replay;

use crate::failure::Result;
use crate::output;

#[derive(clap::Args)]
pub(crate) struct Args {
    /// A tournament's result folder
    #[arg(value_name = "DIR", value_hint = clap::ValueHint::DirPath)]
    folder: PathBuf,
    /// The game's number in games.jsonl
    #[arg(long, value_name = "N", default_value_t = 0)]
    game: u64,
    /// Write a page that steps through it, as one HTML file, instead of printing it
    #[arg(long, value_name = "FILE", conflicts_with = "json")]
    out: Option<PathBuf>,
    /// Print one JSON document instead of text
    #[arg(long)]
    json: bool,
}

pub(crate) fn run(args: Args) -> Result {
    let archive = Archive::open(&args.folder)?;
    let replay = Replay::new(&archive.game(args.game)?);
    match &args.out {
        Some(file) => {
            output::create(file, replay.page(None)).map(|()| output::aside(format_args!("Wrote {}", file.display())))
        }
        None if args.json => output::json(&replay.json()),
        None => output::print(replay.text()),
    }
}
