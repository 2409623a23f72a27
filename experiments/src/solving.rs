//! The solver, as `solve` and `grade` start it.

use std::ops::ControlFlow;

use beleaguer_report::wording::count;
use beleaguer_scenario::Scenario;
use beleaguer_solver::{Perfect, SolveError, Solver};
use indicatif::ProgressBar;

use crate::failure::Failure;
use crate::progress;

#[derive(clap::Args)]
pub(crate) struct Memory {
    /// Try until so many MiB are full [default: 2048, but a fight that is far too large is refused early]
    #[arg(long, value_name = "MIB", value_parser = clap::value_parser!(u64).range(1..=Solver::HIGHEST_CAP >> 20))]
    memory: Option<u64>,
}

impl Memory {
    /// Solves a fight. The bar shows the solver's memory for as long as it is kept.
    pub(crate) fn solve<'e>(&self, scenario: &'e Scenario) -> Result<(Perfect<'e>, ProgressBar), SolveError> {
        let cap = self.memory.map(|mebibytes| mebibytes << 20);
        let bar = progress::memory(cap.unwrap_or(Solver::DEFAULT_CAP));
        let shown = bar.downgrade();
        let watch = move |progress: beleaguer_solver::Progress| {
            if let Some(bar) = shown.upgrade() {
                bar.set_message(count(progress.positions as u64));
                bar.set_position(progress.bytes);
            }
            ControlFlow::Continue(())
        };
        let solver = Solver::new(scenario.encounter())
            .map(|solver| cap.into_iter().fold(solver, Solver::with_cap).watched_by(watch));
        Ok((solver.and_then(Perfect::new)?, bar))
    }
}

pub(crate) fn refusal(file: &str, error: &SolveError) -> Failure {
    let smaller = ". Use a smaller map, fewer units, fewer hit points, fewer `maneuvers` or a lower `max_rounds`";
    let advice = match error {
        SolveError::TooLarge { .. } => format!("{smaller}; raise --memory; or estimate it with `simulate`"),
        SolveError::Hopeless => format!("{smaller}; give --memory to try all the same; or estimate it with `simulate`"),
        _ => String::new(),
    };
    Failure::bad_input(format_args!("{file}: {error}{advice}"))
}
