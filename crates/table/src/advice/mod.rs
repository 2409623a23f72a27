//! What a side should do now.

mod adviser;
mod allowance;
mod comparison;
mod diary;
mod orders;
mod playouts;
mod round;
mod survey;

use std::time::Duration;

pub use beleaguer_mcts::Budget;
use beleaguer_mcts::internals::Strategy;
use beleaguer_state::{Action, Decision, SideId, State};
use serde::Serialize;

use self::adviser::Adviser;
pub use self::diary::Errand;
pub use self::orders::{Orders, Summons};
pub(crate) use self::round::as_turn_of;
use self::survey::Survey;
use crate::words;
use beleaguer_arena::defaults;
use beleaguer_runs::Error;
use beleaguer_stats::Estimate;

const OPTIONS: usize = 4;
/// The share of the budget that a first playout may take.
const SURVEYING: f64 = 0.1;
/// Scores that are nearer than this are as good as equal.
const TRIFLE: f64 = 0.005;
/// An option that costs less than this is not worth a warning.
const MISTAKE: f64 = 0.015;

/// A chance that is nearer than this to 0 or 1 is a foregone result.
const FOREGONE: f64 = 0.01;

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
    /// Whether strategies for the whole side are compared. If not, only the actions of the next decision are.
    pub whole_side: bool,
    /// Whether foes that have yet to declare are taken to declare nothing.
    pub as_shown: bool,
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
    /// What was taken to happen before the side has a choice to make, and between its choices.
    pub assumed: Vec<String>,
    /// The round of that choice.
    pub in_round: u16,
    /// What it is about.
    pub question: String,
    /// A few that really differ, best first: the best, and one that might tempt.
    pub options: Vec<Choice>,
    /// The last round that the options speak of, if any is a strategy for the whole side.
    pub until_round: Option<u16>,
    /// What not to do, if an option is clearly worse than the first: the worst of those, and its cost.
    pub avoid: Option<String>,
    /// Whether the scores are the solver's. If not, they are those of `learned` playing on for all sides.
    pub exact: bool,
    /// Whether the second option may be as good as the first.
    pub too_close: bool,
    /// The side's whole round, starting with the first option, if the dice fall as they usually do.
    pub round: Vec<Errand>,
    /// The choices that make up that round.
    #[serde(skip)]
    pub steps: Vec<(Decision, Action)>,
}

/// One option.
#[derive(Clone, Debug, Serialize)]
#[non_exhaustive]
pub struct Choice {
    /// The action that it starts with.
    #[serde(skip)]
    pub action: Action,
    /// That action, as the engine reads it.
    pub text: String,
    /// The whole option, as a sentence.
    pub words: String,
    /// The side's expected score after it, blended with the lives of the units that value theirs.
    pub score: f64,
    /// Its expected score alone.
    pub wins: f64,
    /// Its mean number of dead, unless the scores are exact or the playouts were cut short.
    pub deaths: Option<f64>,
    /// The interval of `score`.
    pub interval: [f64; 2],
    /// How far it trails the first. All options meet the same dice, so this is surer than the scores are.
    pub behind: Estimate,
    /// Whether it may be as good as the first.
    pub close: bool,
}

/// An option, with its figures.
struct Weighed {
    action: Action,
    strategy: Strategy,
    /// Whether it is put as a strategy for the whole side, and not as one unit's action.
    is_for_the_side: bool,
    worth: Estimate,
    behind: Estimate,
    wins: f64,
    deaths: Option<f64>,
}

impl Weighed {
    fn choice(&self, state: &State, exact: bool) -> Choice {
        let encounter = state.encounter();
        let strategy = || format!("{}.", words::capital(&self.strategy.words(encounter)));
        Choice {
            action: self.action,
            text: encounter.describe(state.decision().map(|it| it.unit).unwrap_or_default(), self.action),
            words: if self.is_for_the_side { strategy() } else { words::sentence(state, self.action) },
            score: self.worth.value,
            wins: self.wins,
            deaths: self.deaths,
            interval: self.worth.interval,
            behind: self.behind,
            close: self.behind.interval[0] <= if exact { TRIFLE } else { 0.0 },
        }
    }

    fn warning(&self, state: &State) -> String {
        let cost = format!("{:.0} points", 100.0 * self.behind.value);
        match self.is_for_the_side {
            true => format!("Do not {}: that costs about {cost}.", self.strategy.words(state.encounter())),
            false => {
                format!("What to avoid, as it costs about {cost}: {}", words::sentence(state, self.action))
            }
        }
    }
}

impl Consultation {
    /// With about two seconds to answer in.
    pub fn new(side: SideId) -> Self {
        let budget = Budget::Time(Duration::from_secs(2));
        Self {
            side,
            budget,
            in_character: false,
            whole_side: true,
            as_shown: false,
            may_solve: true,
            seed: defaults::SEED,
            threads: None,
        }
    }

    /// Advises on the side's next decision.
    ///
    /// # Errors
    /// [`Error::BadInput`] if the fight is over before it has one.
    pub fn advise(&self, state: &State) -> Result<Advice, Error> {
        let (mut adviser, mut state) = (Adviser::new(self, state)?, state.clone());
        let mut assumed = adviser.lead_up(&mut state)?;
        let solved = adviser.solved_options(&state);
        let exact = solved.is_some();
        let surveying = adviser.allowance.take(SURVEYING);
        let survey = Survey::new(&state, self.side, &mut adviser.strategist, self.seed, surveying);
        let weighed = solved.unwrap_or_else(|| adviser.compare(&state, &survey));

        let options: Vec<_> = weighed.iter().take(OPTIONS).map(|it| it.choice(&state, exact)).collect();
        let is_mistake = |it: &&Weighed| it.behind.interval[0] > 0.0 && it.behind.value >= MISTAKE;
        let is_for_the_side = weighed.iter().any(|it| it.is_for_the_side);
        let side = &state.encounter().side(self.side).name;
        let round = adviser.whole_round(state.clone(), &weighed[0], &survey);
        assumed.extend(round.assumed);
        Ok(Advice {
            assumed,
            in_round: state.round(),
            question: if is_for_the_side { format!("How should {side} fight?") } else { words::question(&state) },
            until_round: is_for_the_side.then_some(survey.last_round),
            avoid: weighed.iter().take(OPTIONS).rfind(is_mistake).map(|it| it.warning(&state)),
            too_close: options.get(1).is_some_and(|second| second.close),
            round: round.errands,
            steps: round.steps,
            options,
            exact,
        })
    }
}

impl Advice {
    /// Whether the options are ranked by more than their chances.
    pub fn counts_lives(&self) -> bool {
        self.options.iter().any(|option| (option.score - option.wins).abs() > 1e-4)
    }

    /// Whether there is a clear best option, in a sentence.
    pub fn verdict(&self) -> String {
        let close = 1 + self.options.iter().skip(1).take_while(|option| option.close).count();
        let which = match self.options.len() {
            all if all > close => format!("The first {close}"),
            2 => "The two".into(),
            all => format!("All {all}"),
        };
        let all = |holds: fn(&Choice) -> bool| self.options.iter().all(holds);
        match (close, self.options.get(1)) {
            (_, None) => "No other option really differs.".into(),
            (1, Some(second)) if self.counts_lives() => {
                format!(
                    "The first is better than the second, by {:.1} points, counting lives.",
                    100.0 * second.behind.value
                )
            }
            (1, Some(second)) => {
                format!("The first is better than the second, by {:.1} percentage points.", 100.0 * second.behind.value)
            }
            _ if self.exact => format!("{which} are too close to call: they are worth about the same."),
            _ if all(|it| it.close && it.wins < FOREGONE) => "The fight is as good as lost, whichever is taken.".into(),
            _ if all(|it| it.close && it.wins > 1.0 - FOREGONE) => {
                "The fight is as good as won, whichever is taken.".into()
            }
            _ if close < self.options.len() && self.options[close..].iter().all(|it| !it.close) => {
                format!("{which} are about as good as each other, and better than the rest.")
            }
            _ => format!("{which} are too close to call."),
        }
    }
}
