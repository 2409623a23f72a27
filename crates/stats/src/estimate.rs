use serde::{Deserialize, Serialize};
use statrs::distribution::{ContinuousCDF, StudentsT};

use crate::{Pooled, Z};

/// A measured value with its 95% interval.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Estimate {
    /// The best guess.
    pub value: f64,
    /// The low and high ends.
    pub interval: [f64; 2],
}

impl Estimate {
    const UNKNOWN: Self = Self { value: 0.5, interval: [0.0, 1.0] };

    /// The share of independent trials in which something happened, with Wilson's interval.
    ///
    /// ```
    /// let never_seen = beleaguer_stats::Estimate::share(0, 100);
    /// assert_eq!(format!("{:.3?}", never_seen.interval), "[0.000, 0.037]");
    /// ```
    pub fn share(times: u64, trials: u64) -> Self {
        let (count, mean) = (trials as f64, times as f64 / trials.max(1) as f64);
        Self::bounded(Pooled { count, mean, variance: mean * (1.0 - mean), freedom: count })
    }

    /// The mean of values from 0 to 1, by Wilson's reasoning: each end is tested with the variance that the values
    /// would have if enough of them lay at that extreme to bring the mean there.
    pub fn bounded(sample: Pooled) -> Self {
        if sample.count == 0.0 {
            return Self::UNKNOWN;
        }
        let (mean, variance, c) = (sample.mean, sample.variance, Z * Z / sample.count);
        // The positive root of reach² = c (1 - reach / room) (variance + reach room).
        let reach = |room: f64| {
            if room <= 0.0 {
                return 0.0;
            }
            let b = c * (room - variance / room);
            (b + (b * b + 4.0 * (1.0 + c) * c * variance).sqrt()) / (2.0 * (1.0 + c))
        };
        Self::around(mean, reach(mean), reach(1.0 - mean))
    }

    /// The mean of luck-adjusted scores, which have no bounds although their expectation has. It is Student's
    /// interval, but never so narrow as to rule out an upset too rare to have been seen yet.
    pub fn adjusted(sample: Pooled) -> Self {
        let mean = sample.mean.clamp(0.0, 1.0);
        let Ok(student) = StudentsT::new(0.0, 1.0, sample.freedom.min(1e4)) else {
            return Self { value: mean, ..Self::UNKNOWN };
        };
        let reach = student.inverse_cdf(0.975) * (sample.variance / sample.count).sqrt();
        let unseen = Z * Z / (sample.count + Z * Z);
        Self::around(mean, reach.max(unseen * mean), reach.max(unseen * (1.0 - mean)))
    }

    /// A value that is known exactly.
    pub fn exact(value: f64) -> Self {
        Self { value, interval: [value; 2] }
    }

    /// How far it is above another. The interval takes their errors to be unrelated (Newcombe, 1998), and so is on
    /// the wide side for scores on the same dice.
    pub fn less(self, other: Self) -> Self {
        let (value, below, above) =
            (self.value - other.value, |it: Self| it.value - it.interval[0], |it: Self| it.interval[1] - it.value);
        Self { value, interval: [value - below(self).hypot(above(other)), value + above(self).hypot(below(other))] }
    }

    /// Student's interval for a mean with no bounds. It reaches at least as far as a difference of 1 would take the
    /// mean, if that were too rare to have been seen.
    pub fn unbounded(sample: Pooled) -> Self {
        let student = StudentsT::new(0.0, 1.0, sample.freedom.clamp(1.0, 1e4)).map_or(Z, |it| it.inverse_cdf(0.975));
        let reach = (student * (sample.variance / sample.count).sqrt()).max(Z * Z / (sample.count + Z * Z));
        Self { value: sample.mean, interval: [sample.mean - reach, sample.mean + reach] }
    }

    fn around(value: f64, below: f64, above: f64) -> Self {
        Self { value, interval: [(value - below).max(0.0), (value + above).min(1.0)] }
    }

    #[cfg(test)]
    pub(crate) fn covers(self, truth: f64) -> bool {
        (self.interval[0]..=self.interval[1]).contains(&truth)
    }
}

#[cfg(test)]
mod tests {
    use rand::rngs::Xoshiro256PlusPlus;
    use rand::{RngExt, SeedableRng};

    use super::*;
    use crate::Sample;

    fn pooled(values: impl IntoIterator<Item = f64>) -> Pooled {
        Pooled::new([Sample::from_iter(values)])
    }

    fn coverage(
        estimate: fn(Pooled) -> Estimate,
        truth: f64,
        count: usize,
        draw: impl Fn(&mut Xoshiro256PlusPlus) -> f64,
    ) -> f64 {
        let mut rng = Xoshiro256PlusPlus::seed_from_u64(1);
        let covered = (0..2000).filter(|_| estimate(pooled((0..count).map(|_| draw(&mut rng)))).covers(truth));
        covered.count() as f64 / 2000.0
    }

    #[test]
    fn a_share_has_wilsons_interval() {
        // Newcombe (1998), table II.
        assert_eq!(format!("{:.4?}", Estimate::share(81, 263).interval), "[0.2553, 0.3662]");
        assert_eq!(format!("{:.4?}", Estimate::share(1, 29).interval), "[0.0061, 0.1718]");
        assert_eq!(Estimate::share(0, 0).interval, [0.0, 1.0]);
    }

    #[test]
    fn equal_results_leave_room_for_others() {
        for estimate in [Estimate::bounded, Estimate::adjusted] {
            assert_eq!(format!("{:.2?}", estimate(pooled([1.0; 10])).interval), "[0.72, 1.00]");
            assert_eq!(format!("{:.2?}", estimate(pooled([0.5; 10])).interval), "[0.36, 0.64]");
            assert!(estimate(pooled([1.0])).covers(0.5));
        }
    }

    #[test]
    fn raw_intervals_cover_the_truth_with_few_pairs_or_many() {
        for (odds, pairs) in [(0.5, 3), (0.6, 10), (0.95, 10), (0.98, 40), (0.55, 400)] {
            let pair = |rng: &mut Xoshiro256PlusPlus| (0..2).filter(|_| rng.random_bool(odds)).count() as f64 / 2.0;
            let covered = coverage(Estimate::bounded, odds, pairs, pair);
            assert!(covered > 0.935 && (pairs < 400 || covered < 0.97), "{covered} at {odds} in {pairs} pairs");
        }
    }

    #[test]
    fn adjusted_intervals_cover_the_truth_despite_rare_upsets() {
        let skewed = |rng: &mut Xoshiro256PlusPlus| rng.random_range(0.4..1.0) - 0.5 * f64::from(rng.random_bool(0.1));
        for pairs in [2, 5, 30, 400] {
            let covered = coverage(Estimate::adjusted, 0.65, pairs, skewed);
            assert!(covered > 0.935 && (pairs < 400 || covered < 0.97), "{covered} in {pairs} pairs");
        }
    }

    #[test]
    fn an_adjusted_score_stays_between_0_and_1() {
        let estimate = Estimate::adjusted(pooled([1.2, 1.1, 0.9]));
        assert_eq!((estimate.value, estimate.interval[1]), (1.0, 1.0));
    }
}
