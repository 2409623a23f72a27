//! The compiled half of the `beleaguer` Python package. `_native.pyi` documents it.

mod action;
mod agent;
mod batch;
mod cluster;
mod errors;
mod guest;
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
        batch::Batch,
        cluster::{main, work},
        runs::{advise, simulate, solve, study, tournament},
        scenario::{Scenario, bundled},
        state::{Decision, State},
    };

    #[pymodule_export]
    const VERSION: &str = env!("CARGO_PKG_VERSION");
}
