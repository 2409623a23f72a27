//! NumPy's arrays, lent to the engine.

use beleaguer_spaces::{Arrays, Version, v1, v2};
use numpy::{PyReadwriteArrayDyn, PyUntypedArrayMethods};
use pyo3::prelude::*;
use pyo3::types::PyDict;

use crate::errors::{bad_input, raised};
use crate::scenario::Scenario;

/// An array's name, NumPy's type, and its shape for one fight.
pub type Part = (&'static str, &'static str, Vec<usize>);

pub fn version(given: &Bound<'_, PyAny>) -> PyResult<Version> {
    let number = given.extract().map_err(|_| bad_input(format!("version is 1 or 2, not {given:?}")))?;
    Version::new(number).map_err(raised)
}

/// The arrays of an observation. With a scenario they are those of version 1.
#[pyfunction]
pub fn parts(scenario: Option<Scenario>) -> Vec<Part> {
    match scenario {
        Some(it) => vec![
            ("observation", "float32", vec![v1::observation_size(it.encounter())]),
            ("action_mask", "int8", vec![it.space().size()]),
        ],
        None => {
            let arrays = v2::layout().map(|(name, shape, _)| (name, "int8", shape));
            arrays.into_iter().chain([("action_mask", "int8", vec![v2::MOST_ACTIONS])]).collect()
        }
    }
}

/// The names of the columns or planes of each of version 2's arrays.
#[pyfunction]
pub fn columns() -> Vec<(&'static str, Vec<String>)> {
    v2::layout().map(|(name, _, columns)| (name, columns)).into()
}

/// Lends the arrays of a dict, which `beleaguer._arrays` has made by the [`parts`].
pub fn lend<T>(version: Version, out: &Bound<'_, PyDict>, work: impl FnOnce(Arrays) -> PyResult<T>) -> PyResult<T> {
    let bytes = |name| -> PyResult<PyReadwriteArrayDyn<i8>> { out.as_any().get_item(name)?.extract() };
    let mut mask = bytes("action_mask")?;
    if version == Version::First {
        let mut observation: PyReadwriteArrayDyn<f32> = out.as_any().get_item("observation")?.extract()?;
        let widths = [observation.shape()[1], mask.shape()[1]];
        let (observation, mask) = (observation.as_slice_mut()?, mask.as_slice_mut()?);
        return work(Arrays::First(v1::Arrays { widths, observation, mask }));
    }
    let [observation, units, map, actions] = ["observation", "units", "map", "actions"].map(bytes);
    let mut written: PyReadwriteArrayDyn<u16> = out.as_any().get_item("written")?.extract()?;
    work(Arrays::Second(v2::Arrays {
        observation: observation?.as_slice_mut()?,
        units: units?.as_slice_mut()?,
        map: map?.as_slice_mut()?,
        actions: actions?.as_slice_mut()?,
        mask: mask.as_slice_mut()?,
        written: written.as_slice_mut()?,
    }))
}
