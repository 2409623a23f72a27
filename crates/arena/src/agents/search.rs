//! The settings of `mcts`, as users write them.

use std::fmt;
use std::time::Duration;

use beleaguer_eval::Weights;
use beleaguer_mcts::{Budget, Settings};

use super::{Recipe, setting};

const MOST_SIMULATIONS: u32 = 10_000_000;
const MOST_ROUNDS: u32 = 10_000;
const MOST_THREADS: u32 = 256;

#[derive(Clone, Debug)]
pub(super) struct Search {
    pub settings: Settings,
}

impl Search {
    pub const KEYS: [&str; 7] = ["sims", "ms", "eval", "weights", "rounds", "tree", "threads"];

    pub fn read(given: &setting::Settings, recipe: &mut Recipe) -> Result<Self, String> {
        let number = |key, most| given.get(key).map(|it| it.number(most)).transpose();
        let is_first_of = |key, words| given.get(key).map(|it| it.is_first_of(words)).transpose();
        let mut settings = Settings::default();
        settings.budget = match (number("sims", MOST_SIMULATIONS)?, number("ms", setting::MOST_MILLISECONDS)?) {
            (Some(_), Some(_)) => return Err("give `mcts` one budget: sims=N or ms=N".into()),
            (Some(simulations), None) => Budget::Simulations(simulations),
            (None, Some(time)) => Budget::Time(Duration::from_millis(time.into())),
            (None, None) => settings.budget,
        };
        settings.weights = match (is_first_of("eval", ["learned", "formula"])?, given.get("weights")) {
            (Some(false), Some(_)) => return Err("eval=formula has no weights. Leave one of the two out".into()),
            (_, Some(file)) => Some(recipe.load(file.value)?),
            (is_learned, None) => (is_learned == Some(true)).then(Weights::embedded),
        };
        settings.rounds = number("rounds", MOST_ROUNDS)?.map_or(settings.rounds, |rounds| rounds as u16);
        settings.threads = number("threads", MOST_THREADS)?.map_or(settings.threads, |threads| threads as usize);
        settings.tree = is_first_of("tree", ["on", "off"])?.unwrap_or(settings.tree);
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
