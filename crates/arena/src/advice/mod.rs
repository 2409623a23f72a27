//! What a side should do now.

mod adviser;
mod playouts;
mod round;

use std::time::Duration;

pub use beleaguer_mcts::Budget;
use beleaguer_state::{Action, SideId, State};
use serde::Serialize;

use self::adviser::Adviser;
pub use self::round::Errand;
use crate::{Error, Estimate, defaults, words};

const OPTIONS: usize = 4;
/// Exact scores that are nearer than this are as good as equal.
const TRIFLE: f64 = 0.005;

/// A question that is to be put.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Consultation {
    /// The side that asks.
    pub side: SideId,
    /// For the whole answer. With simulations, the same seed and threads give the same advice.
    pub budget: Budget,
    /// Keeps to what the creatures' minds and temperaments allow.
    pub in_character: bool,
    /// Whether a fight that is small enough is solved rather than searched.
    pub may_solve: bool,
    /// The seed of the imagined dice.
    pub seed: u64,
    /// By default, one for each core.
    pub threads: Option<usize>,
}

/// The answer.
#[derive(Clone, Debug, Serialize)]
#[non_exhaustive]
pub struct Advice {
    /// What was taken to happen before the side has a choice to make.
    pub assumed: Vec<String>,
    /// The round of that choice.
    pub in_round: u16,
    /// What it is about.
    pub question: String,
    /// The best few, best first.
    pub options: Vec<Choice>,
    /// Whether the scores are the solver's. If not, they are those of `greedy` playing on for all sides.
    pub exact: bool,
    /// Whether the second option may be as good as the first.
    pub too_close: bool,
    /// The side's whole round, starting with the first option, if the dice fall as they usually do.
    pub round: Vec<Errand>,
}

/// One option.
#[derive(Clone, Debug, Serialize)]
#[non_exhaustive]
pub struct Choice {
    /// The action.
    #[serde(skip)]
    pub action: Action,
    /// As the engine reads it.
    pub text: String,
    /// As a sentence.
    pub words: String,
    /// The side's expected score after it, blended with its survivors if the side values `survival`.
    pub score: f64,
    /// The interval of `score`.
    pub interval: [f64; 2],
    /// How far it trails the first. All options meet the same dice, so this is surer than the scores are.
    pub behind: Estimate,
    /// Whether it may be as good as the first.
    pub close: bool,
}

/// An option's score, and how far it trails the best.
struct Weighed(Action, Estimate, Estimate);

impl Consultation {
    /// With about two seconds to answer in.
    pub fn new(side: SideId) -> Self {
        let budget = Budget::Time(Duration::from_secs(2));
        Self { side, budget, in_character: false, may_solve: true, seed: defaults::SEED, threads: None }
    }

    /// Advises on the side's next decision.
    ///
    /// # Errors
    /// [`Error::BadInput`] if the fight is over before it has one.
    pub fn advise(&self, state: &State) -> Result<Advice, Error> {
        let (mut adviser, mut state) = (Adviser::new(self, state)?, state.clone());
        let assumed = adviser.lead_up(&mut state)?;
        let solved = adviser.solved_options(&state);
        let exact = solved.is_some();
        let weighed = solved.unwrap_or_else(|| adviser.searched_options(&state));
        let choice = |&Weighed(action, score, behind): &Weighed| Choice {
            action,
            text: state.encounter().describe(state.decision().map(|it| it.unit).unwrap_or_default(), action),
            words: words::sentence(&state, action),
            score: score.value,
            interval: score.interval,
            behind,
            close: behind.interval[0] <= if exact { TRIFLE } else { 0.0 },
        };
        let options: Vec<_> = weighed.iter().take(OPTIONS).map(choice).collect();
        Ok(Advice {
            assumed,
            in_round: state.round(),
            question: words::question(&state),
            too_close: options.get(1).is_some_and(|second| second.close),
            round: adviser.whole_round(state, options[0].action),
            options,
            exact,
        })
    }
}

impl Advice {
    /// Whether there is a clear best option, in a sentence.
    pub fn verdict(&self) -> String {
        let close = 1 + self.options.iter().skip(1).take_while(|option| option.close).count();
        let which = match self.options.len() {
            all if all > close => format!("The first {close}"),
            2 => "The two".into(),
            all => format!("All {all}"),
        };
        match (close, self.options.get(1)) {
            (_, None) => "No other option is in character.".into(),
            (1, Some(second)) => {
                format!("The first is better than the second, by {:.1} percentage points.", 100.0 * second.behind.value)
            }
            _ if self.exact => format!("{which} are too close to call: they are worth about the same."),
            _ => format!("{which} are too close to call."),
        }
    }
}
