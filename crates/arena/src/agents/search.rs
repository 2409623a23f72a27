//! The settings of `mcts`, as users write them.

use std::fmt;
use std::fs::File;
use std::io::Read;
use std::str::FromStr;
use std::time::Duration;

use beleaguer_eval::Weights;
use beleaguer_mcts::{Budget, Settings};

use super::setting::Setting;

const KEYS: [&str; 7] = ["sims", "ms", "eval", "weights", "rounds", "tree", "threads"];
const MOST_SIMULATIONS: u32 = 10_000_000;
const MOST_MILLISECONDS: u32 = 3_600_000;
const MOST_ROUNDS: u32 = 10_000;
const MOST_THREADS: u32 = 256;
/// Twenty times a real file.
const MOST_WEIGHTS_BYTES: u64 = 1 << 20;

#[derive(Clone, Debug, Default)]
pub(super) struct Search {
    pub settings: Settings,
}

/// Reads a file that `beleaguer train` wrote.
///
/// # Errors
/// A message that names the file and the fault.
pub fn load_weights(path: &str) -> Result<Weights, crate::Error> {
    let mut text = String::new();
    let read = File::open(path).and_then(|file| file.take(MOST_WEIGHTS_BYTES).read_to_string(&mut text));
    let refusal = |cause: &dyn fmt::Display| crate::Error::BadInput(format!("cannot read {path}: {cause}"));
    read.map_err(|cause| refusal(&cause))?;
    text.parse().map_err(|cause| refusal(&cause))
}

impl FromStr for Search {
    type Err = String;

    fn from_str(text: &str) -> Result<Self, String> {
        let given = text.split(',').map(|it| Setting::read(it, "mcts", &KEYS)).collect::<Result<Vec<_>, _>>()?;
        let count = |keys: &[&str]| given.iter().filter(|it| keys.contains(&it.key)).count();
        if count(&["sims", "ms"]) > 1 {
            return Err("give `mcts` one budget: sims=N or ms=N".into());
        }
        if let Some(key) = KEYS.iter().find(|&&key| count(&[key]) > 1) {
            return Err(format!("`{key}` is given twice"));
        }
        let mut settings = Settings::default();
        for it in &given {
            match it.key {
                "sims" => settings.budget = Budget::Simulations(it.number(MOST_SIMULATIONS)?),
                "ms" => settings.budget = Budget::Time(Duration::from_millis(it.number(MOST_MILLISECONDS)?.into())),
                "rounds" => settings.rounds = it.number(MOST_ROUNDS)? as u16,
                "threads" => settings.threads = it.number(MOST_THREADS)? as usize,
                "tree" => settings.tree = it.is_first_of(["on", "off"])?,
                "weights" => settings.weights = Some(load_weights(it.value).map_err(|cause| cause.to_string())?),
                _ if it.is_first_of(["learned", "formula"])? => {
                    _ = settings.weights.get_or_insert_with(Weights::embedded)
                }
                _ if count(&["weights"]) > 0 => {
                    return Err("eval=formula has no weights. Leave one of the two out".into());
                }
                _ => {}
            }
        }
        Ok(Self { settings })
    }
}

impl fmt::Display for Search {
    /// A file's weights are shown by their fingerprint, so that a folder cannot be resumed after their file has changed.
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let (it, usual) = (&self.settings, Settings::default());
        match it.budget {
            Budget::Simulations(simulations) => write!(f, "sims={simulations}")?,
            Budget::Time(time) => write!(f, "ms={}", time.as_millis())?,
            other => write!(f, "{other:?}")?,
        }
        let weights = |weights: &Weights| match *weights == Weights::embedded() {
            true => "eval=learned".into(),
            false => format!("weights={:08x}", weights.fingerprint() >> 32),
        };
        let others = [
            (it.weights.is_some(), it.weights.as_ref().map_or(String::new(), weights)),
            (it.rounds != usual.rounds, format!("rounds={}", it.rounds)),
            (!it.tree, "tree=off".into()),
            (it.threads != usual.threads, format!("threads={}", it.threads)),
        ];
        others.iter().filter(|(differs, _)| *differs).try_for_each(|(_, setting)| write!(f, ",{setting}"))
    }
}
