//! The compiled half of the `beleaguer` Python package. `_native.pyi` documents it.

mod action;
mod agent;
mod arrays;
mod batch;
mod cluster;
mod errors;
mod guest;
mod rollouts;
mod runs;
mod scenario;
mod state;
mod waiting;

#[pyo3::pymodule]
mod _native {
    #[pymodule_export]
    use crate::{
        action::Action,
        agent::Agent,
        arrays::{columns, parts},
        batch::Batch,
        cluster::{main, work},
        rollouts::rollouts,
        runs::{advise, data, simulate, solve, study, tournament},
        scenario::{Scenario, bundled, draw, suite},
        state::{Decision, State},
    };

    #[pymodule_export]
    const VERSION: &str = env!("CARGO_PKG_VERSION");
}
