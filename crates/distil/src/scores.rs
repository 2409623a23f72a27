//! A card measured against each opponent.

use beleaguer_arena::{AgentSpec, Error, Estimate, Simulation, defaults};
use beleaguer_cards::Card;

use crate::Distillation;

/// A slow opponent gets one in so many of a quick one's games.
const SLOWNESS: u64 = 20;

/// A side's luck-adjusted scores against one opponent, on dice that the card was not fitted to.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct CardScores {
    /// The opponent's name.
    pub against: String,
    /// The games of the card, and of `brute`.
    pub games: u64,
    /// When it follows the card.
    pub card: Estimate,
    /// When `brute` plays it.
    pub brute: Estimate,
    /// When the search does. It meets only the worst opponent, and none if it was given no games.
    pub teacher: Option<Estimate>,
}

impl CardScores {
    /// The share of the teacher's gain over `brute` that the card keeps, if the teacher clearly gains.
    pub fn kept(&self) -> Option<f64> {
        let teacher = self.teacher.filter(|teacher| teacher.interval[0] > self.brute.value)?;
        Some((self.card.value - self.brute.value) / (teacher.value - self.brute.value))
    }
}

impl Distillation<'_> {
    /// Measures a card beside `brute` and the teacher, from its lowest score up. It calls `tick` after each of
    /// [the slow games](Distillation::slow_games).
    pub fn measure(&self, card: &Card, tick: impl Fn() + Sync) -> Result<Vec<CardScores>, Error> {
        self.check_settings()?;
        let mut all = Vec::new();
        for opponent in &self.against {
            let games = self.games_against(opponent);
            let tick: &(dyn Fn() + Sync) = if opponent.searches() { &tick } else { &|| () };
            let card = self.score(&AgentSpec::card(card.clone()), opponent, games, tick)?;
            let brute = self.score(&defaults::PLAIN.parse()?, opponent, games, tick)?;
            all.push((opponent, CardScores { against: opponent.name().into(), games, card, brute, teacher: None }));
        }
        all.sort_by(|one, other| one.1.card.value.total_cmp(&other.1.card.value));
        if let Some((worst, scores)) = all.first_mut().filter(|_| self.teacher_games > 0) {
            scores.teacher = Some(self.score(&self.teacher()?, worst, self.teacher_games, &tick)?);
        }
        Ok(all.into_iter().map(|(_, scores)| scores).collect())
    }

    /// The games of [`Distillation::measure`] in which an agent searches.
    pub fn slow_games(&self) -> u64 {
        let slow = self.against.iter().filter(|opponent| opponent.searches());
        slow.map(|opponent| self.games_against(opponent).saturating_mul(2))
            .fold(self.teacher_games, u64::saturating_add)
    }

    fn games_against(&self, opponent: &AgentSpec) -> u64 {
        let quick = defaults::simulation_games(self.scenario, &[]);
        self.games.unwrap_or(if opponent.searches() { quick / SLOWNESS } else { quick })
    }

    fn score(
        &self,
        own: &AgentSpec,
        others: &AgentSpec,
        games: u64,
        tick: &(dyn Fn() + Sync),
    ) -> Result<Estimate, Error> {
        let mut simulation = Simulation::of_side(self.scenario, self.side, own, others);
        (simulation.games, simulation.seed, simulation.threads) = (games, self.seed, self.threads);
        simulation.adjusted_score(self.side, tick)
    }
}
