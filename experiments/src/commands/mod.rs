//! One file for each command: its flags as `Args`, and `run`.

mod advise;
mod card;
mod check;
mod completions;
mod data;
mod grade;
mod import;
mod list;
mod merge;
mod new;
mod play;
mod replay;
mod report;
mod simulate;
mod solve;
mod study;
mod tournament;
mod train;

use crate::Connect;
use crate::failure::Result;

/// A larger share of draws by time is pointed out.
pub(crate) const STALLING: f64 = 0.1;

#[derive(clap::Subcommand)]
pub(crate) enum Command {
    /// Play agents against each other, and write a report on their strength and tactics
    Tournament(tournament::Args),
    /// Join the shards of a tournament into one result folder
    Merge(merge::Args),
    /// Rebuild a tournament's summary and report from its folder
    Report(report::Args),
    /// Show one game of a tournament, as text or as a page to step through
    Replay(replay::Args),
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
    /// Say what a side should do now, in a fight under way
    Advise(advise::Args),
    /// Play in the browser against any agent, or mirror a real table and ask for advice
    Play(play::Args),
    /// Train `learned` and the search's evaluation, on generated fights or on your own
    Train(train::Args),
    /// Write the search's positions, legal actions, values and outcomes as Parquet, to learn from
    Data(data::Args),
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
    pub(crate) fn run(self, connect: Connect) -> Result {
        match self {
            Self::Tournament(args) => tournament::run(args, connect),
            Self::Simulate(args) => simulate::run(args),
            Self::Solve(args) => solve::run(args),
            Self::Grade(args) => grade::run(args),
            Self::Study(args) => study::run(args, connect),
            Self::Card(args) => card::run(args),
            Self::Advise(args) => advise::run(args),
            Self::Play(args) => play::run(args),
            Self::Merge(args) => merge::run(args),
            Self::Report(args) => report::run(args),
            Self::Replay(args) => replay::run(args),
            Self::Train(args) => train::run(args),
            Self::Data(args) => data::run(args, connect),
            Self::Import(args) => import::run(args),
            Self::New(args) => new::run(args),
            Self::Check(args) => check::run(args),
            Self::List(args) => list::run(args),
            Self::Completions(args) => completions::run(args),
        }
    }
}
