//! Distils the search into a tactics card, and fits a [best response](Exploitation) to an agent.
//!
//! The search weighs the alternatives in positions that the card itself reaches, which suggests the rules that would
//! save the most (VIPER; Bastani et al., 2018). Those, and small random edits, are then raced in play on common dice,
//! since a rule that helps at one decision may not suit the rest of the card.

mod edits;
mod exploitation;
mod lessons;
mod sparring;
mod vocabulary;

use beleaguer_arena::{AgentSpec, Error, Estimate, Simulation, defaults};
use beleaguer_cards::Card;
use beleaguer_runs::{refuse, thread_pool};
use beleaguer_scenario::Scenario;
use beleaguer_state::{SideId, mix};
use serde::Serialize;

use self::edits::Editor;
pub use self::exploitation::{Exploitation, Exploits, Response};
use self::sparring::Sparring;
use self::vocabulary::Vocabulary;

/// Sets the dice that a card is fitted to apart from those that measure it.
const FITTING_STREAM: u64 = u64::from_be_bytes(*b"fitting ");
/// The races of a card with one kind of creature, and those that each further kind adds.
const RACES: [u64; 2] = [24, 6];
const MOST_RACES: u64 = 48;
const RACES_BETWEEN_LESSONS: u64 = 8;
/// The cards in a race, and how many of them at most are the search's suggestions.
const FIELD: usize = 40;
const SUGGESTIONS: usize = 24;
const MOST_EFFORT: f64 = 1000.0;

/// A card to be made, or measured.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Distillation<'a> {
    /// The fight.
    pub scenario: &'a Scenario,
    /// The side that the card is for.
    pub side: SideId,
    /// It plays the other sides. If it is slow, [another](AgentSpec::stand_in) stands in for it while the card is fitted.
    pub against: AgentSpec,
    /// The teaching search's simulations for each decision.
    pub simulations: u32,
    /// How much to play while fitting, as a multiple of the usual.
    pub effort: f64,
    /// The games that measure the card and `brute`.
    pub games: u64,
    /// The first of those games, which also measure the teacher.
    pub teacher_games: u64,
    /// The seed that all dice come from.
    pub seed: u64,
    /// By default, one for each core. It makes no difference to the results.
    pub threads: Option<usize>,
}

/// A side's luck-adjusted scores against one opponent, on dice that the card was not fitted to.
#[derive(Clone, Copy, Debug, Serialize)]
#[non_exhaustive]
pub struct CardScores {
    /// When it follows the card.
    pub card: Estimate,
    /// When `brute` plays it.
    pub brute: Estimate,
    /// When the search does, unless that was given no games.
    pub teacher: Option<Estimate>,
}

impl CardScores {
    /// The share of the teacher's gain over `brute` that the card keeps, if the teacher clearly gains.
    pub fn kept(&self) -> Option<f64> {
        let teacher = self.teacher.filter(|teacher| teacher.interval[0] > self.brute.value)?;
        Some((self.card.value - self.brute.value) / (teacher.value - self.brute.value))
    }
}

impl<'a> Distillation<'a> {
    /// With the default effort, games and seed.
    pub fn new(scenario: &'a Scenario, side: SideId, against: AgentSpec) -> Self {
        let games = defaults::simulation_games(scenario, std::slice::from_ref(&against));
        let teacher_games = (defaults::simulation_games(scenario, &[]) / 100).clamp(4, 40);
        let seed = defaults::SEED;
        Self { scenario, side, against, simulations: 2000, effort: 1.0, games, teacher_games, seed, threads: None }
    }

    /// The teaching search.
    pub fn teacher(&self) -> Result<AgentSpec, Error> {
        format!("mcts:sims={}", self.simulations).parse()
    }

    /// Makes a card, telling `progress` the share of the work that is done.
    pub fn fit(&self, progress: impl Fn(f64) + Sync) -> Result<Card, Error> {
        check_effort(self.effort)?;
        self.teacher()?;
        let encounter = self.scenario.encounter();
        let opponent = self.against.stand_in().unwrap_or_else(|| self.against.clone());
        let (opponent, seed) = (opponent.prepare(encounter)?, mix(FITTING_STREAM, self.seed));
        // The time for a game grows about as the square of its units.
        let scale = self.effort * (16.0 / encounter.units().len().max(16) as f64).powi(2);
        let vocabulary = Vocabulary::new(encounter, self.side);
        let races = (RACES[0] + RACES[1] * (vocabulary.kinds.len() as u64 - 1)).min(MOST_RACES);
        let mut card = thread_pool(self.threads)?.install(|| {
            let mut sparring = Sparring::new(encounter, self.side, opponent, seed, scale);
            let (mut card, mut editor, mut suggested) =
                (vocabulary.first_card(), Editor::new(&vocabulary, seed), Vec::new());
            for race in 0..races {
                if race % RACES_BETWEEN_LESSONS == 0 {
                    suggested = lessons::suggestions(&mut sparring, &card, &vocabulary, self.simulations);
                }
                let fresh = suggested.drain(..suggested.len().min(SUGGESTIONS));
                let mut field: Vec<_> = fresh.map(|suggestion| editor.adopt(&card, &suggestion)).collect();
                editor.fill(&card, &mut field, FIELD);
                card = sparring.race(card, field);
                progress((race + 1) as f64 / (races + 1) as f64);
            }
            sparring.simplify(card, |card| editor.simplifications(card))
        });
        (card.scenario, card.side) = (self.scenario.name().into(), encounter.side(self.side).name.clone());
        Ok(card)
    }

    /// Measures a card beside `brute` and the teacher, with a call of `tick` after each of the teacher's games.
    pub fn measure(&self, card: &Card, tick: impl Fn() + Sync) -> Result<CardScores, Error> {
        let score = |agent: AgentSpec, games, tick: &(dyn Fn() + Sync)| {
            let of_side = |side| if side == self.side { agent.clone() } else { self.against.clone() };
            let mut simulation =
                Simulation::new(self.scenario, self.scenario.encounter().sides().map(of_side).collect());
            (simulation.games, simulation.seed, simulation.threads) = (games, self.seed, self.threads);
            simulation.adjusted_score(self.side, tick)
        };
        Ok(CardScores {
            card: score(AgentSpec::card(card.clone()), self.games, &|| ())?,
            brute: score(defaults::PLAIN.parse()?, self.games, &|| ())?,
            teacher: (self.teacher_games > 0).then(|| score(self.teacher()?, self.teacher_games, &tick)).transpose()?,
        })
    }
}

fn check_effort(effort: f64) -> Result<(), Error> {
    if !(0.01..=MOST_EFFORT).contains(&effort) {
        refuse!("--effort must be from 0.01 to {MOST_EFFORT}, not {effort}");
    }
    Ok(())
}
