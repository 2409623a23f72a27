//! The model's weights, and their file.

use std::fmt;
use std::str::FromStr;
use std::sync::{Arc, LazyLock};

use beleaguer_state::mix;
use ndarray::Array2;

use super::{ROWS, WIDTH, rows};

/// It fixes the features and the network's shape, as well as the file's layout. Format 1 has fewer rows, and no policy.
const FORMAT: u64 = 2;
/// Trained weights stay far below this, and larger ones could overflow.
const LARGEST: f32 = 1e4;

/// What a [`Model`](crate::Model) has learned. Copies share their numbers.
///
/// They parse from the JSON that `beleaguer train` writes, and display as such a file with no policy in it.
#[derive(Clone, PartialEq)]
pub struct Weights(Arc<Array2<f32>>);

/// Why a text is not a file of weights.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{0}")]
pub struct WeightsError(String);

impl WeightsError {
    #[doc(hidden)]
    pub fn foreign(cause: impl fmt::Display) -> Self {
        Self(format!("it is not a file of weights from `beleaguer train`: {cause}"))
    }
}

/// Refuses any that is too large.
pub fn check_weights(weights: &[f32]) -> Result<(), WeightsError> {
    match weights.iter().find(|weight| weight.abs() > LARGEST) {
        Some(weight) => Err(WeightsError(format!("the weight {weight:e} is past the limit of {LARGEST}"))),
        None => Ok(()),
    }
}

impl Weights {
    /// Those that come with Beleaguer.
    pub fn embedded() -> Self {
        static EMBEDDED: LazyLock<Weights> =
            LazyLock::new(|| beleaguer_data::WEIGHTS.parse().expect("the embedded weights are valid"));
        EMBEDDED.clone()
    }

    /// A hash of the numbers, the same on every machine.
    pub fn fingerprint(&self) -> u64 {
        self.0.iter().map(|weight| weight.to_bits().into()).fold(FORMAT, mix)
    }

    /// The text of a file that also has this key and its value.
    #[doc(hidden)]
    pub fn file_with(&self, policy: &str) -> String {
        format!("{{\n  \"format\": {FORMAT},\n  {},\n  {policy}\n}}\n", self.entry())
    }

    fn entry(&self) -> String {
        let rows: Vec<_> = self.0.rows().into_iter().map(|row| format!("    {:?}", row.to_vec())).collect();
        format!("\"weights\": [\n{}\n  ]", rows.join(",\n"))
    }

    #[doc(hidden)]
    pub fn from_matrix(matrix: Array2<f32>) -> Self {
        assert!(matrix.dim() == (ROWS, WIDTH) && matrix.is_standard_layout());
        Self(Arc::new(matrix))
    }

    #[doc(hidden)]
    pub fn matrix(&self) -> &Array2<f32> {
        &self.0
    }
}

#[derive(serde::Deserialize)]
struct Version {
    format: u64,
}

#[derive(serde::Deserialize)]
struct File {
    weights: Vec<[f32; WIDTH]>,
}

impl FromStr for Weights {
    type Err = WeightsError;

    fn from_str(text: &str) -> Result<Self, WeightsError> {
        let text = text.trim_start_matches('\u{feff}');
        let Version { format } = serde_json::from_str(text).map_err(WeightsError::foreign)?;
        let needed = match format {
            1 => rows::UNIT_PROSPECT,
            FORMAT => ROWS,
            _ => {
                return Err(WeightsError(format!(
                    "its format is {format}, and this version reads formats 1 to {FORMAT}"
                )));
            }
        };
        let File { mut weights } = serde_json::from_str(text).map_err(WeightsError::foreign)?;
        if weights.len() != needed {
            return Err(WeightsError(format!("it has {} rows of weights, and needs {needed}", weights.len())));
        }
        check_weights(weights.as_flattened())?;
        weights.resize(ROWS, [0.0; WIDTH]);
        Ok(Self::from_matrix(weights.into()))
    }
}

impl fmt::Display for Weights {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        writeln!(f, "{{\n  \"format\": {FORMAT},\n  {}\n}}", self.entry())
    }
}

impl fmt::Debug for Weights {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "Weights({:016x})", self.fingerprint())
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn they_are_read_back_as_they_were_written() {
        assert_eq!(Weights::embedded().to_string().parse(), Ok(Weights::embedded()));
    }

    #[test]
    fn other_texts_are_refused_with_the_reason() {
        let row = |weight: &str| format!("[{}]", [weight; WIDTH].join(","));
        let file =
            |rows: usize, weight| format!("{{\"format\":2,\"weights\":[{}]}}", vec![row(weight); rows].join(","));
        for (text, reason) in [
            (String::new(), "not a file of weights"),
            ("{\"format\": 3, \"layers\": []}".into(), "its format is 3"),
            ("{\"format\": 1, \"weights\": [[1]]}".into(), "length 32"),
            (file(3, "0"), "it has 3 rows"),
            (file(ROWS, "1e30"), "past the limit"),
        ] {
            let message = text.parse::<Weights>().unwrap_err().to_string();
            assert!(message.contains(reason), "{message}");
        }
    }
}
