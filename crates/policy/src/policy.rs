//! The agent's weights, and their part of the file that `beleaguer train` writes.

use std::collections::BTreeMap;
use std::fmt;
use std::str::FromStr;
use std::sync::{Arc, LazyLock};

use beleaguer_eval::internals::{WIDTH, check_weights};
use beleaguer_eval::{Weights, WeightsError};
use beleaguer_state::{Prompt, mix};
use ndarray::Array2;
use serde::de::IgnoredAny;

use crate::inputs::{SHARED_INPUTS, input_names};
use crate::network::rows;

/// The kinds of decision, each with networks of its own.
pub const KINDS: [&str; 4] = ["declare", "move", "turn", "other"];

#[inline]
pub(crate) fn kind_of(prompt: Prompt) -> usize {
    match prompt {
        Prompt::Declare => 0,
        Prompt::Move => 1,
        Prompt::Turn => 2,
        _ => 3,
    }
}

/// One for each kind.
pub type Matrices = [Array2<f32>; KINDS.len()];

/// What a [`Learned`](crate::Learned) agent has learned. Copies share their numbers.
///
/// It parses from the JSON that `beleaguer train` writes. A file of format 1 has no policy, and gives the embedded one.
#[derive(Clone, PartialEq)]
pub struct Policy(Arc<Matrices>);

impl Policy {
    /// The one that comes with Beleaguer.
    pub fn embedded() -> Self {
        static EMBEDDED: LazyLock<Policy> = LazyLock::new(|| {
            Policy::read(beleaguer_data::WEIGHTS).ok().flatten().expect("the embedded weights have a policy")
        });
        EMBEDDED.clone()
    }

    /// A hash of the numbers, the same on every machine.
    pub fn fingerprint(&self) -> u64 {
        self.0.iter().flatten().map(|weight| weight.to_bits().into()).fold(0, mix)
    }

    /// The text of a file that holds it and an evaluation.
    pub fn file_with(&self, evaluation: &Weights) -> String {
        let network = |(kind, matrix): (&str, &Array2<f32>)| {
            let row = |(name, row): (String, ndarray::ArrayView1<f32>)| format!("      \"{name}\": {:?}", row.to_vec());
            let used = row_names().zip(matrix.rows()).filter(|(_, row)| row.iter().any(|&weight| weight != 0.0));
            format!("    \"{kind}\": {{\n{}\n    }}", Vec::from_iter(used.map(row)).join(",\n"))
        };
        let networks = Vec::from_iter(KINDS.into_iter().zip(self.0.iter()).map(network));
        evaluation.file_with(&format!("\"policy\": {{\n{}\n  }}", networks.join(",\n")))
    }

    /// `None` for a file that has only an evaluation.
    fn read(text: &str) -> Result<Option<Self>, WeightsError> {
        #[derive(serde::Deserialize)]
        #[serde(deny_unknown_fields)]
        struct File {
            #[serde(rename = "format")]
            _format: IgnoredAny,
            #[serde(rename = "weights")]
            _weights: IgnoredAny,
            policy: Option<BTreeMap<String, BTreeMap<String, [f32; WIDTH]>>>,
        }
        let file: File = serde_json::from_str(text.trim_start_matches('\u{feff}')).map_err(WeightsError::foreign)?;
        let Some(mut networks) = file.policy else { return Ok(None) };
        let mut matrices = Matrices::default();
        for (kind, matrix) in KINDS.into_iter().zip(&mut matrices) {
            let mut named =
                networks.remove(kind).ok_or_else(|| WeightsError::foreign(format!("its policy has no `{kind}`")))?;
            let rows = Vec::from_iter(row_names().map(|name| named.remove(&name).unwrap_or([0.0; WIDTH])));
            if let Some(name) = named.keys().next() {
                return Err(WeightsError::foreign(format!("this version has no input `{}`", name.escape_debug())));
            }
            check_weights(rows.as_flattened())?;
            *matrix = rows.into();
        }
        Ok(Some(Self::from_matrices(matrices)))
    }

    #[doc(hidden)]
    pub fn from_matrices(matrices: Matrices) -> Self {
        assert!(matrices.iter().all(|it| it.dim() == (rows::ALL, WIDTH) && it.is_standard_layout()));
        Self(Arc::new(matrices))
    }

    #[doc(hidden)]
    pub fn matrices(&self) -> &Matrices {
        &self.0
    }
}

fn row_names() -> impl Iterator<Item = String> {
    let second = (0..WIDTH).map(|lane| format!("Second.{lane}"));
    let ends = ["Second.Bias", "Score.First", "Score.Second"].map(String::from);
    let doubt = input_names().take(SHARED_INPUTS).map(|name| format!("Doubt.{name}"));
    input_names().chain(second).chain(ends).chain(doubt).chain(["Doubt.Gain", "Doubt.Hunch"].map(String::from))
}

impl FromStr for Policy {
    type Err = WeightsError;

    fn from_str(text: &str) -> Result<Self, WeightsError> {
        text.parse::<Weights>()?;
        Ok(Self::read(text)?.unwrap_or_else(Self::embedded))
    }
}

impl fmt::Debug for Policy {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "Policy({:016x})", self.fingerprint())
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_embedded_file_is_written_back_unchanged() {
        assert_eq!(row_names().count(), rows::ALL);
        assert!(Policy::embedded().file_with(&Weights::embedded()) == beleaguer_data::WEIGHTS.replace('\r', ""));
    }

    #[test]
    fn a_file_with_no_policy_gives_the_embedded_policy() {
        assert_eq!(Weights::embedded().to_string().parse(), Ok(Policy::embedded()));
    }

    #[test]
    fn a_damaged_policy_is_refused_with_the_reason() {
        for (was, is, reason) in [
            ("\"turn\"", "\"turns\"", "has no `turn`"),
            ("\"policy\"", "\"polity\"", "unknown field `polity`"),
            ("Deed.Habit", "Deed.Whim", "no input `Deed.Whim`"),
            ("\"Score.First\": [", "\"Score.First\": [1, ", "not a file of weights"),
        ] {
            let message = beleaguer_data::WEIGHTS.replace(was, is).parse::<Policy>().unwrap_err().to_string();
            assert!(message.contains(reason), "{message}");
        }
    }
}
