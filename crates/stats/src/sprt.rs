//! The sequential probability ratio test.

use std::fmt;
use std::str::FromStr;

use serde::{Deserialize, Serialize};

use crate::Pooled;

/// So many pairs that were all level show two agents to play alike, or the scenarios to leave them no say.
const LEVEL_PAIRS: f64 = 200.0;
const MOST_ELO: f64 = 2000.0;

/// A test of whether the first of two agents leads by `elo1` rather than by `elo0`.
///
/// ```
/// let test: beleaguer_stats::Sprt = "0,20".parse()?;
/// assert_eq!((test.elo1, test.alpha), (20.0, 0.05));
/// # Ok::<(), beleaguer_stats::SprtError>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Sprt {
    /// The lead under the null hypothesis.
    pub elo0: f64,
    /// The lead under the alternative, which is greater.
    pub elo1: f64,
    /// The chance of accepting the alternative when the lead is `elo0`.
    pub alpha: f64,
    /// The chance of accepting the null hypothesis when the lead is `elo1`.
    pub beta: f64,
    /// Whether it goes by the luck-adjusted scores.
    pub adjusted: bool,
}

/// Where a test stands.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "lowercase")]
#[non_exhaustive]
pub enum Verdict {
    /// The lead is `elo0` or less.
    H0,
    /// The lead is `elo1` or more.
    H1,
    /// Every pair was level, and more would not decide between bounds on either side of 0.
    Level,
    /// The games so far do not settle it.
    Undecided,
}

/// A test, with the evidence so far.
#[derive(Clone, Copy, Debug, Serialize)]
#[non_exhaustive]
pub struct Evidence {
    /// The test.
    #[serde(flatten)]
    pub test: Sprt,
    /// The log-likelihood ratio.
    pub llr: f64,
    /// The ratios at which it accepts the null hypothesis, and the alternative.
    pub bounds: [f64; 2],
    /// Where it stands.
    pub verdict: Verdict,
}

/// Why a test cannot be made.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{0}")]
pub struct SprtError(String);

impl Sprt {
    /// Refuses bounds or error rates that make no test.
    pub fn check(self) -> Result<Self, SprtError> {
        if !(-MOST_ELO <= self.elo0 && self.elo0 < self.elo1 && self.elo1 <= MOST_ELO) {
            return Err(SprtError(format!(
                "--sprt needs ELO0 below ELO1, both within {MOST_ELO} of 0, not {},{}",
                self.elo0, self.elo1
            )));
        }
        if ![self.alpha, self.beta].iter().all(|rate| (1e-9..0.5).contains(rate)) {
            return Err(SprtError(format!(
                "the error rates of --sprt must be above 0 and below 0.5, not {},{}",
                self.alpha, self.beta
            )));
        }
        Ok(self)
    }

    /// The generalised ratio for normal pair scores of unknown variance.
    pub fn weigh(self, raw: Pooled, adjusted: Pooled) -> Evidence {
        let pairs = if self.adjusted { adjusted } else { raw };
        let misfit = |elo: f64| pairs.wary_variance() + (pairs.mean - 1.0 / (1.0 + 10f64.powf(-elo / 400.0))).powi(2);
        let llr = pairs.count / 2.0 * (misfit(self.elo0) / misfit(self.elo1)).ln();
        let bounds = [(self.beta / (1.0 - self.alpha)).ln(), ((1.0 - self.beta) / self.alpha).ln()];
        let verdict = match llr {
            _ if llr <= bounds[0] => Verdict::H0,
            _ if llr >= bounds[1] => Verdict::H1,
            _ if raw.count >= LEVEL_PAIRS && raw.variance == 0.0 && raw.mean == 0.5 => Verdict::Level,
            _ => Verdict::Undecided,
        };
        Evidence { test: self, llr, bounds, verdict }
    }
}

impl FromStr for Sprt {
    type Err = SprtError;

    /// Reads `ELO0,ELO1` or `ELO0,ELO1,ALPHA,BETA`.
    fn from_str(text: &str) -> Result<Self, SprtError> {
        let numbers: Option<Vec<f64>> = text.split(',').map(|number| number.trim().parse().ok()).collect();
        match *numbers.unwrap_or_default() {
            [elo0, elo1] => Self { elo0, elo1, alpha: 0.05, beta: 0.05, adjusted: false }.check(),
            [elo0, elo1, alpha, beta] => Self { elo0, elo1, alpha, beta, adjusted: false }.check(),
            _ => Err(SprtError(format!("--sprt takes ELO0,ELO1 such as 0,20, or ELO0,ELO1,ALPHA,BETA; not `{text}`"))),
        }
    }
}

impl fmt::Display for Sprt {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let scores = if self.adjusted { "luck-adjusted" } else { "raw" };
        write!(f, "{},{},{},{} on {scores} scores", self.elo0, self.elo1, self.alpha, self.beta)
    }
}

#[cfg(test)]
mod tests {
    use rand::rngs::Xoshiro256PlusPlus;
    use rand::{RngExt, SeedableRng};

    use super::*;
    use crate::Sample;

    /// The verdict, and the pairs that it took.
    fn run(test: &str, mut pair: impl FnMut() -> f64) -> (Verdict, u32) {
        let (test, mut sample) = (test.parse::<Sprt>().unwrap(), Sample::default());
        let weigh = |pairs| {
            sample.add(pair());
            (test.weigh(Pooled::new([sample]), Pooled::new([sample])).verdict, pairs)
        };
        (1..100_000).map(weigh).find(|(verdict, _)| *verdict != Verdict::Undecided).unwrap()
    }

    #[test]
    fn it_keeps_its_error_rates_on_raw_and_on_skewed_scores() {
        let mut rng = Xoshiro256PlusPlus::seed_from_u64(3);
        for (test, elo, wrong, rate) in [
            ("0,40", 0.0, Verdict::H1, 0.05),
            ("0,40", 40.0, Verdict::H0, 0.05),
            ("100,160,0.1,0.02", 100.0, Verdict::H1, 0.1),
            ("100,160,0.1,0.02", 160.0, Verdict::H0, 0.02),
        ] {
            let odds = 1.0 / (1.0 + 10f64.powf(-elo / 400.0));
            for is_raw in [true, false] {
                let mut pair = || match is_raw {
                    true => (0..2).filter(|_| rng.random_bool(odds)).count() as f64 / 2.0,
                    false => odds + rng.random_range(-0.2..0.2) + 0.03 - 0.6 * f64::from(rng.random_bool(0.05)),
                };
                let errors = (0..2000).filter(|_| run(test, &mut pair).0 == wrong).count() as f64 / 2000.0;
                let noise = 2.5 * (rate / 2000.0f64).sqrt();
                assert!(
                    errors < rate + noise && (errors > rate / 2.0 || !is_raw),
                    "{test} at {elo}, raw {is_raw}: {errors}"
                );
            }
        }
    }

    #[test]
    fn it_ends_when_all_pairs_are_won_lost_or_level() {
        for (test, score, verdict) in [
            ("0,20", 1.0, Verdict::H1),
            ("0,20", 0.0, Verdict::H0),
            ("0,20", 0.5, Verdict::H0),
            ("-20,0", 0.5, Verdict::H1),
            ("-5,5", 0.5, Verdict::Level),
        ] {
            let (reached, pairs) = run(test, || score);
            assert!(reached == verdict && pairs <= 200, "{test} at {score}: {reached:?} after {pairs}");
        }
    }
}
