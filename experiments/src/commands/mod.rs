//! One file for each command: its flags as `Args`, and `run`.

mod card;
mod check;
mod completions;
mod grade;
mod import;
mod list;
mod new;
mod simulate;
mod solve;
mod study;
mod tournament;
mod train;

use crate::failure::Result;

/// A larger share of draws by time is pointed out.
const STALLING: f64 = 0.1;

#[derive(clap::Subcommand)]
pub(crate) enum Command {
    /// Play agents against each other, and write a report on their strength and tactics
    Tournament(tournament::Args),
    /// Play one fight many times: who wins, and who dies
    Simulate(simulate::Args),
    /// Work out a small fight exactly, with the best first choices
    Solve(solve::Args),
    /// Measure what an agent gives away against perfect play, in a fight that can be solved
    Grade(grade::Args),
    /// Find which tactic is best, when, and by how much: a sweep, an ablation or a balance search
    Study(study::Args),
    /// Make a tactics card: a few if-then rules for each kind of creature, with their measured score
    Card(card::Args),
    /// Train the search's evaluation by self-play, on generated fights or on your own
    Train(train::Args),
    /// Read stat blocks, Foundry actors, a spreadsheet or a virtual-tabletop map, and write them as TOML
    Import(import::Args),
    /// Write a scenario to start from
    New(new::Args),
    /// Show a scenario as it is understood: its map, its units' final figures and its maneuvers
    Check(check::Args),
    /// List the bundled scenarios, monsters, agents, maneuvers, classes, spells, items, traits or conditions
    List(list::Args),
    /// Print a script that completes commands and flags in your shell
    Completions(completions::Args),
}

impl Command {
    pub(crate) fn run(self) -> Result {
        match self {
            Self::Tournament(args) => tournament::run(args),
            Self::Simulate(args) => simulate::run(args),
            Self::Solve(args) => solve::run(args),
            Self::Grade(args) => grade::run(args),
            Self::Study(args) => study::run(args),
            Self::Card(args) => card::run(args),
            Self::Train(args) => train::run(args),
            Self::Import(args) => import::run(args),
            Self::New(args) => new::run(args),
            Self::Check(args) => check::run(args),
            Self::List(args) => list::run(args),
            Self::Completions(args) => completions::run(args),
        }
    }
}
