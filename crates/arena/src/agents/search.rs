//! The settings of `mcts`, as users write them.

use std::fmt;
use std::time::Duration;

use beleaguer_eval::Weights;
use beleaguer_learn::Knowledge;
use beleaguer_mcts::{Budget, Settings};
use beleaguer_policy::Policy;
use beleaguer_state::mix;

use super::{Recipe, setting};

const MOST_SIMULATIONS: u32 = 10_000_000;
const MOST_ROUNDS: u32 = 10_000;
const MOST_THREADS: u32 = 256;

#[derive(Clone, Debug)]
pub(super) struct Search {
    pub settings: Settings,
}

impl Search {
    pub const KEYS: [&str; 8] = ["sims", "ms", "policy", "eval", "weights", "rounds", "tree", "threads"];

    pub fn read(given: &setting::Settings, recipe: &mut Recipe) -> Result<Self, String> {
        let number = |key, most| given.get(key).map(|it| it.number(most)).transpose();
        let is_first_of = |key, words| given.get(key).map(|it| it.is_first_of(words)).transpose();
        let is_greedy = is_first_of("policy", ["greedy", "learned"])? == Some(true);
        let mut settings = if is_greedy { Settings::greedy() } else { Settings::default() };
        settings.budget = match (number("sims", MOST_SIMULATIONS)?, number("ms", setting::MOST_MILLISECONDS)?) {
            (Some(_), Some(_)) => return Err("give `mcts` one budget: sims=N or ms=N".into()),
            (Some(simulations), None) => Budget::Simulations(simulations),
            (None, Some(time)) => Budget::Time(Duration::from_millis(time.into())),
            (None, None) => settings.budget,
        };
        let file: Option<Knowledge> = given.get("weights").map(|file| recipe.load(file.value)).transpose()?;
        let is_learned =
            is_first_of("eval", ["learned", "formula"])?.unwrap_or(file.is_some() || settings.weights.is_some());
        if is_greedy && !is_learned && file.is_some() {
            return Err(
                "with policy=greedy and eval=formula there is no use for weights. Leave one of the three out".into()
            );
        }
        let (policy, evaluation) = file.map(|it| (it.policy, it.evaluation)).unzip();
        settings.policy = (!is_greedy).then(|| policy.unwrap_or_else(Policy::embedded));
        settings.weights = is_learned.then(|| evaluation.unwrap_or_else(Weights::embedded));
        settings.rounds = number("rounds", MOST_ROUNDS)?.map_or(settings.rounds, |rounds| rounds as u16);
        settings.threads = number("threads", MOST_THREADS)?.map_or(settings.threads, |threads| threads as usize);
        settings.tree = is_first_of("tree", ["on", "off"])?.unwrap_or(settings.tree);
        Ok(Self { settings })
    }
}

impl fmt::Display for Search {
    /// A file's weights are shown by their fingerprint, so that a folder cannot be resumed after their file has changed.
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let it = &self.settings;
        let usual = if it.policy.is_some() { Settings::default() } else { Settings::greedy() };
        match it.budget {
            Budget::Simulations(simulations) => write!(f, "sims={simulations}")?,
            Budget::Time(time) => write!(f, "ms={}", time.as_millis())?,
            other => write!(f, "{other:?}")?,
        }
        let own_policy = it.policy.as_ref().filter(|policy| **policy != Policy::embedded()).map(Policy::fingerprint);
        let own_weights =
            it.weights.as_ref().filter(|weights| **weights != Weights::embedded()).map(Weights::fingerprint);
        let fingerprint = own_policy.into_iter().chain(own_weights).reduce(mix);
        let judge = if it.weights.is_some() { "eval=learned" } else { "eval=formula" };
        let others = [
            (it.policy.is_none(), "policy=greedy".into()),
            (it.weights.is_some() != usual.weights.is_some(), judge.into()),
            (fingerprint.is_some(), format!("weights={:08x}", fingerprint.unwrap_or_default() >> 32)),
            (it.rounds != usual.rounds, format!("rounds={}", it.rounds)),
            (!it.tree, "tree=off".into()),
            (it.threads != usual.threads, format!("threads={}", it.threads)),
        ];
        others.iter().filter(|(differs, _)| *differs).try_for_each(|(_, setting)| write!(f, ",{setting}"))
    }
}
