use clap::CommandFactory;
use clap_complete::Shell;

use crate::failure::Result;
use crate::{Cli, output};

#[derive(clap::Args)]
pub(crate) struct Args {
    /// The shell to write the script for
    #[arg(ignore_case = true)]
    shell: Shell,
}

pub(crate) fn run(args: Args) -> Result {
    // Written to memory first, because the generator panics on a closed pipe.
    let mut script = Vec::new();
    clap_complete::generate(args.shell, &mut Cli::command(), "beleaguer", &mut script);
    output::print(String::from_utf8_lossy(&script).trim_end())
}
