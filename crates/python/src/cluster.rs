//! Both ends of a Dask cluster, and the command, which can use one.

use std::ffi::OsString;

use beleaguer_arena::Error;
use beleaguer_runs::cluster::Cluster;
use pyo3::prelude::*;

use crate::errors::{BadInput, raised};

/// A `beleaguer.dask.Workers`.
pub struct Workers(pub Py<PyAny>);

fn attempt<T>(call: impl FnOnce(Python<'_>) -> PyResult<T>) -> Result<T, Error> {
    Python::attach(|py| {
        call(py).map_err(|cause| match cause.is_instance_of::<BadInput>(py) {
            true => Error::BadInput(cause.value(py).to_string()),
            false => Error::Cluster(cause.to_string()),
        })
    })
}

impl Cluster for Workers {
    fn capacity(&self) -> Result<usize, Error> {
        attempt(|py| self.0.call_method0(py, "capacity")?.extract(py))
    }

    fn submit(&self, task: String) -> Result<(), Error> {
        attempt(|py| self.0.call_method1(py, "submit", (task,)).map(drop))
    }

    fn collect(&self) -> Result<Option<String>, Error> {
        attempt(|py| self.0.call_method0(py, "collect")?.extract(py))
    }
}

#[pyfunction]
pub fn work(py: Python<'_>, task: String) -> PyResult<String> {
    let kinds = [beleaguer_arena::work, beleaguer_study::work, beleaguer_dataset::work];
    let result = py.detach(|| kinds.iter().find_map(|work| work(&task).transpose()));
    result.unwrap_or_else(|| Err(Error::Cluster("a task is of no known kind".into()))).map_err(raised)
}

#[pyfunction]
pub fn main(py: Python<'_>, arguments: Vec<OsString>, connect: Py<PyAny>) -> u8 {
    py.detach(|| {
        let connect =
            |address: &str| attempt(|py| Ok(Box::new(Workers(connect.call1(py, (address,))?)) as Box<dyn Cluster>));
        beleaguer::run_with(arguments, &connect)
    })
}
