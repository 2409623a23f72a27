//! Bradley-Terry ratings on the Elo scale.

use std::f64::consts::LN_10;

use crate::{Estimate, Pooled, Z};

const ELO_PER_LOGIT: f64 = 400.0 / LN_10;
/// Imaginary pairs added to each match-up, half won and half lost, so that a clean sweep has a finite rating.
const PRIOR_PAIRS: f64 = 1.0;
const PRIOR_VARIANCE: f64 = 0.25;
/// Where a performance's interval ends if the results put no bound on it.
const FARTHEST_ELO: f64 = 3000.0;

/// All the pairs of games between two agents, as the first scored them.
pub struct Meeting {
    /// Their numbers.
    pub agents: [usize; 2],
    /// Those of the first.
    pub scores: Pooled,
}

impl Meeting {
    fn pairs(&self) -> f64 {
        self.scores.count + PRIOR_PAIRS
    }

    fn points(&self) -> f64 {
        self.scores.count * self.scores.mean.clamp(0.0, 1.0) + PRIOR_PAIRS / 2.0
    }

    fn expected(&self, strengths: &[f64]) -> f64 {
        1.0 / (1.0 + (strengths[self.agents[1]] - strengths[self.agents[0]]).exp())
    }

    /// How each strength moves when the first agent takes one more point from this meeting.
    fn influence<'a>(&self, inverse: &'a [Vec<f64>]) -> impl Iterator<Item = f64> + 'a {
        let [first, second] = self.agents;
        inverse.iter().map(move |row| row[first] - row[second])
    }
}

/// A rating for each agent, with a mean of 0. The meetings must link them all.
pub fn ratings(agents: usize, meetings: &[Meeting]) -> Vec<Estimate> {
    let strengths = fit(agents, meetings);
    // The sandwich estimator: it uses the pairs' real variance, which is less than that of independent games.
    let inverse = inverse_information(meetings, &strengths);
    let mut variances = vec![0.0; agents];
    for meeting in meetings {
        let noise = meeting.scores.count * meeting.scores.variance + PRIOR_PAIRS * PRIOR_VARIANCE;
        for (variance, influence) in variances.iter_mut().zip(meeting.influence(&inverse)) {
            *variance += noise * influence * influence;
        }
    }
    let rating = |(strength, variance): (f64, f64)| {
        let (value, reach) = (strength * ELO_PER_LOGIT, Z * variance.sqrt() * ELO_PER_LOGIT);
        Estimate { value, interval: [value - reach, value + reach] }
    };
    strengths.into_iter().zip(variances).map(rating).collect()
}

/// The rating at which an agent's points against opponents of fixed ratings are those to be expected.
pub fn performance(results: &[(f64, Pooled)]) -> Estimate {
    let sum = |of: &dyn Fn(f64, Pooled) -> f64| results.iter().map(|&(elo, scores)| of(elo, scores)).sum::<f64>();
    let (pairs, share) = (sum(&|_, it| it.count) + PRIOR_PAIRS, PRIOR_PAIRS / results.len() as f64);
    let points = sum(&|_, it| it.count * it.mean).clamp(0.0, pairs - PRIOR_PAIRS) + PRIOR_PAIRS / 2.0;
    let rating_for = |points: f64| {
        let expected = |own: f64| sum(&|elo, it| (it.count + share) / (1.0 + ((elo - own) / ELO_PER_LOGIT).exp()));
        let halve = |(low, high): (f64, f64), _| match low.midpoint(high) {
            middle if expected(middle) < points => (middle, high),
            middle => (low, middle),
        };
        (0..50).fold((-FARTHEST_ELO, FARTHEST_ELO), halve).0
    };
    let reach = Z * (sum(&|_, it| it.count * it.variance) + PRIOR_PAIRS * PRIOR_VARIANCE).sqrt();
    Estimate { value: rating_for(points), interval: [points - reach, points + reach].map(rating_for) }
}

/// Maximises the likelihood by Newton's method.
fn fit(agents: usize, meetings: &[Meeting]) -> Vec<f64> {
    let mut strengths = vec![0.0; agents];
    for _ in 0..200 {
        let inverse = inverse_information(meetings, &strengths);
        let mut steps = vec![0.0; agents];
        for meeting in meetings {
            let surplus = meeting.points() - meeting.pairs() * meeting.expected(&strengths);
            steps.iter_mut().zip(meeting.influence(&inverse)).for_each(|(step, by)| *step += surplus * by);
        }
        // Long steps are cut short, since they overshoot where the likelihood is flat.
        let longest = steps.iter().fold(0.0, |longest, step| step.abs().max(longest));
        strengths.iter_mut().zip(steps).for_each(|(strength, step)| *strength += step / longest.max(1.0));
        if longest < 1e-9 {
            break;
        }
    }
    strengths
}

fn inverse_information(meetings: &[Meeting], strengths: &[f64]) -> Vec<Vec<f64>> {
    // Only differences are known. A constant in every cell makes the matrix invertible and holds the mean at 0.
    let mut matrix = vec![vec![1.0; strengths.len()]; strengths.len()];
    for meeting in meetings {
        let ([first, second], expected) = (meeting.agents, meeting.expected(strengths));
        let weight = meeting.pairs() * expected * (1.0 - expected);
        for (one, other) in [(first, second), (second, first)] {
            matrix[one][one] += weight;
            matrix[one][other] -= weight;
        }
    }
    invert(matrix)
}

/// Gauss-Jordan elimination in place. A positive definite matrix needs no exchange of rows.
fn invert(mut matrix: Vec<Vec<f64>>) -> Vec<Vec<f64>> {
    for index in 0..matrix.len() {
        let mut pivot_row = std::mem::take(&mut matrix[index]);
        let pivot = std::mem::replace(&mut pivot_row[index], 1.0);
        pivot_row.iter_mut().for_each(|cell| *cell /= pivot);
        for row in matrix.iter_mut().filter(|row| !row.is_empty()) {
            let factor = std::mem::take(&mut row[index]);
            row.iter_mut().zip(&pivot_row).for_each(|(cell, above)| *cell -= factor * above);
        }
        matrix[index] = pivot_row;
    }
    matrix
}

#[cfg(test)]
mod tests {
    use rand::rngs::Xoshiro256PlusPlus;
    use rand::{RngExt, SeedableRng};

    use super::*;
    use crate::Sample;

    fn meeting(agents: [usize; 2], scores: impl IntoIterator<Item = f64>) -> Meeting {
        Meeting { agents, scores: Pooled::new([Sample::from_iter(scores)]) }
    }

    #[test]
    fn three_points_in_four_are_191_elo() {
        let rated = ratings(2, &[meeting([0, 1], [0.5, 1.0].repeat(5000))]);
        assert_eq!(format!("{:.0} {:.0}", rated[0].value - rated[1].value, rated[0].value), "191 95");
    }

    #[test]
    fn clean_sweeps_have_finite_ratings_in_order() {
        for pairs in [1, 100_000] {
            let rated = ratings(3, &[[0, 1], [0, 2], [1, 2]].map(|agents| meeting(agents, vec![1.0; pairs])));
            assert!(rated.is_sorted_by(|above, below| above.value > below.value));
            assert!(rated.iter().all(|rating| (100.0..2000.0).contains(&(rating.interval[1] - rating.interval[0]))));
        }
    }

    #[test]
    fn a_performances_interval_covers_a_known_rating() {
        let mut rng = Xoshiro256PlusPlus::seed_from_u64(4);
        let mut against = |elo: f64| {
            let odds = 1.0 / (1.0 + 10f64.powf((elo - 80.0) / 400.0));
            (
                elo,
                meeting([0, 1], (0..40).map(|_| (0..2).filter(|_| rng.random_bool(odds)).count() as f64 / 2.0)).scores,
            )
        };
        let covered = (0..2000).filter(|_| performance(&[-500.0, 0.0, 250.0].map(&mut against)).covers(80.0)).count();
        assert!((1870..1940).contains(&covered), "{covered} of 2000");
    }

    #[test]
    fn intervals_cover_known_ratings_in_a_round_robin_and_a_gauntlet() {
        let truth = [150.0, 0.0, -30.0, -120.0];
        let all = [[0, 1], [0, 2], [0, 3], [1, 2], [1, 3], [2, 3]];
        let mut rng = Xoshiro256PlusPlus::seed_from_u64(2);
        for (schedule, pairs) in [(&all[..], 5), (&all[..], 60), (&all[..3], 60)] {
            let mut covered = 0;
            for _ in 0..500 {
                let play = |&[first, second]: &[usize; 2]| {
                    let odds = 1.0 / (1.0 + 10f64.powf((truth[second] - truth[first]) / 400.0));
                    let pair = |_| (0..2).filter(|_| rng.random_bool(odds)).count() as f64 / 2.0;
                    meeting([first, second], (0..pairs).map(pair))
                };
                let rated = ratings(4, &schedule.iter().map(play).collect::<Vec<_>>());
                covered += rated.iter().zip(truth).filter(|(rating, truth)| rating.covers(*truth)).count();
            }
            assert!((1860..1960).contains(&covered), "{covered} of 2000 with {pairs} pairs");
        }
    }
}
