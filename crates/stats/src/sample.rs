use std::ops::AddAssign;

use statrs::distribution::{ContinuousCDF, Normal};

/// Values are held in these parts of 1.
const GRAIN: f64 = 1e7;

/// Running sums of values. They are integers, so the order in which threads add to them makes no difference.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Sample {
    count: u64,
    sum: i128,
    squares: i128,
}

impl Sample {
    /// Takes one more figure.
    pub fn add(&mut self, value: f64) {
        let grains = i128::from((value * GRAIN).round() as i64);
        *self += Self { count: 1, sum: grains, squares: grains * grains };
    }

    /// The sum of squared distances from the mean.
    fn scatter(&self) -> f64 {
        let sum = self.sum as f64;
        (self.squares as f64 - sum * sum / self.count.max(1) as f64).max(0.0) / (GRAIN * GRAIN)
    }
}

impl AddAssign for Sample {
    fn add_assign(&mut self, other: Self) {
        self.count += other.count;
        self.sum += other.sum;
        self.squares += other.squares;
    }
}

/// The mean and variance of several samples, each from a fixed part of the design, such as one scenario.
#[derive(Clone, Copy, Debug)]
pub struct Pooled {
    /// How many figures there are.
    pub count: f64,
    /// Their mean.
    pub mean: f64,
    /// The variance of one of them.
    pub variance: f64,
    /// The degrees of freedom of `variance`.
    pub freedom: f64,
}

impl Pooled {
    /// Differences between the parts are no chance, so they are left out of the variance, unless some part has too
    /// few values to show its own.
    pub fn new(parts: impl IntoIterator<Item = Sample>) -> Self {
        let (mut whole, mut scatter, mut means, mut repeated) = (Sample::default(), 0.0, 0, true);
        for part in parts.into_iter().filter(|part| part.count > 0) {
            whole += part;
            scatter += part.scatter();
            means += 1;
            repeated &= part.count > 1;
        }
        if !repeated {
            (scatter, means) = (whole.scatter(), 1);
        }
        let (count, freedom) = (whole.count as f64, (whole.count - means) as f64);
        let mean = whole.sum as f64 / GRAIN / count.max(1.0);
        Self { count, mean, variance: scatter / freedom.max(1.0), freedom }
    }

    /// The variance as if one more value had been half a point off, so that equal values never look certain.
    pub fn wary_variance(self) -> f64 {
        self.variance + 0.25 / self.freedom.max(1.0)
    }

    /// The likelihood of superiority: that the true mean is above 0.5, given a flat prior.
    pub fn chance_above_half(self) -> f64 {
        Normal::standard().cdf((self.mean - 0.5) / (self.wary_variance() / self.count.max(1.0)).sqrt())
    }
}

impl FromIterator<f64> for Sample {
    fn from_iter<I: IntoIterator<Item = f64>>(values: I) -> Self {
        let mut sample = Self::default();
        values.into_iter().for_each(|value| sample.add(value));
        sample
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn differences_between_parts_are_not_counted_as_chance() {
        let pooled = Pooled::new([Sample::from_iter([0.0, 0.5]), Sample::from_iter([1.0, 1.0])]);
        assert_eq!((pooled.mean, pooled.variance, pooled.freedom), (0.625, 0.0625, 2.0));
    }

    #[test]
    fn parts_of_one_value_are_taken_together() {
        let pooled = Pooled::new([0.0, 0.5, 1.0].map(|value| Sample::from_iter([value])));
        assert_eq!((pooled.mean, pooled.variance, pooled.freedom), (0.5, 0.25, 2.0));
    }
}
