//! The engine's errors as Python's exceptions, with the command's messages.

use std::fmt::Display;

use pyo3::prelude::*;

pyo3::import_exception!(beleaguer.errors, Error);
pyo3::import_exception!(beleaguer.errors, BadInput);

pub fn bad_input(cause: impl Display) -> PyErr {
    BadInput::new_err(cause.to_string())
}

pub fn failed(cause: impl Display) -> PyErr {
    Error::new_err(cause.to_string())
}

pub fn raised(error: beleaguer_arena::Error) -> PyErr {
    if matches!(error, beleaguer_arena::Error::BadInput(_)) { bad_input(error) } else { failed(error) }
}

pub fn seed(given: &Bound<'_, PyAny>) -> PyResult<u64> {
    given.extract().map_err(|_| bad_input(format!("a seed is a whole number from 0 to 2**64 - 1, not {given:?}")))
}

/// As Python's own `json` reads it.
pub fn to_python<'py>(py: Python<'py>, value: &impl serde::Serialize) -> PyResult<Bound<'py, PyAny>> {
    py.import("json")?.call_method1("loads", (serde_json::to_string(value).map_err(failed)?,))
}
