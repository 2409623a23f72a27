//! Distils the search into a tactics card, and fits a [best response](Exploitation) to an agent.
//!
//! The search weighs the alternatives in positions that the card itself reaches, which suggests the rules that would
//! save the most (VIPER; Bastani et al., 2018). Those, and small random edits, are then raced in play on common dice,
//! since a rule that helps at one decision may not suit the rest of the card.

mod bout;
mod edits;
mod exploitation;
mod lessons;
mod scores;
mod sparring;
mod vocabulary;

use beleaguer_arena::{AgentSpec, Error, defaults};
use beleaguer_cards::Card;
use beleaguer_runs::{Threads, refuse};
use beleaguer_scenario::Scenario;
use beleaguer_state::{SideId, mix};

use self::edits::Editor;
pub use self::exploitation::{Exploitation, Exploits, Response};
pub use self::scores::CardScores;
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
    /// Each in turn plays the other sides. For one that is slow, [another](AgentSpec::stand_in) stands in while the card
    /// is fitted.
    pub against: Vec<AgentSpec>,
    /// The teaching search's simulations for each decision.
    pub simulations: u32,
    /// How much to play while fitting, as a multiple of the usual.
    pub effort: f64,
    /// The games that measure the card and `brute` against each opponent. By default, as its speed allows.
    pub games: Option<u64>,
    /// The first of those games, which also measure the teacher against the worst opponent.
    pub teacher_games: u64,
    /// The seed that all dice come from.
    pub seed: u64,
    /// By default, one for each core. It makes no difference to the results.
    pub threads: Option<usize>,
}

impl<'a> Distillation<'a> {
    /// With the default effort, games and seed.
    pub fn new(scenario: &'a Scenario, side: SideId, against: Vec<AgentSpec>) -> Self {
        let teacher_games = (defaults::simulation_games(scenario, &[]) / 40).max(4);
        let (games, seed) = (None, defaults::SEED);
        Self { scenario, side, against, simulations: 2000, effort: 1.0, games, teacher_games, seed, threads: None }
    }

    /// The teaching search.
    pub fn teacher(&self) -> Result<AgentSpec, Error> {
        format!("mcts:sims={}", self.simulations).parse()
    }

    /// Refuses what [`Distillation::fit`] and [`Distillation::measure`] would. That may take as long as solving the fight.
    pub fn check(&self) -> Result<(), Error> {
        self.check_settings()?;
        self.against.iter().try_for_each(|opponent| opponent.prepare(self.scenario.encounter()).map(drop))
    }

    fn check_settings(&self) -> Result<(), Error> {
        check_effort(self.effort)?;
        self.teacher()?;
        if self.against.is_empty() {
            refuse!("a card needs an opponent");
        }
        for (at, opponent) in self.against.iter().enumerate() {
            if self.against[..at].iter().any(|earlier| earlier.name() == opponent.name()) {
                refuse!("`{}` is given twice. Leave one out, or label it as LABEL=AGENT", opponent.name());
            }
        }
        Ok(())
    }

    /// Makes a card, telling `progress` the share of the work that is done.
    pub fn fit(&self, progress: impl Fn(f64) + Sync) -> Result<Card, Error> {
        self.check_settings()?;
        let (encounter, seed) = (self.scenario.encounter(), mix(FITTING_STREAM, self.seed));
        let opponents = self.quick_opponents().iter().map(|it| it.prepare(encounter)).collect::<Result<_, _>>()?;
        // The time for a game grows about as the square of its units.
        let scale = self.effort * (16.0 / encounter.units().len().max(16) as f64).powi(2);
        let vocabulary = Vocabulary::new(encounter, self.side);
        let races = (RACES[0] + RACES[1] * (vocabulary.kinds.len() as u64 - 1)).min(MOST_RACES);
        let mut card = Threads::new(self.threads)?.install(|| {
            let mut sparring = Sparring::new(encounter, self.side, opponents, seed, scale);
            let (mut card, mut editor, mut suggested) =
                (vocabulary.first_card(), Editor::new(&vocabulary, seed), Vec::new());
            for race in 0..races {
                sparring.seek_the_worst(&card);
                if race % RACES_BETWEEN_LESSONS == 0 {
                    suggested = lessons::suggestions(&mut sparring, &card, &vocabulary, self.simulations);
                }
                let fresh = suggested.drain(..suggested.len().min(SUGGESTIONS));
                let mut field: Vec<_> = fresh.map(|suggestion| editor.adopt(&card, &suggestion)).collect();
                editor.fill(&card, &mut field, FIELD);
                card = sparring.race(card, field);
                progress((race + 1) as f64 / (races + 1) as f64);
            }
            sparring.seek_the_worst(&card);
            sparring.simplify(card, |card| editor.simplifications(card))
        });
        (card.scenario, card.side) = (self.scenario.name().into(), encounter.side(self.side).name.clone());
        Ok(card)
    }

    /// Those that a card is fitted against, each once.
    fn quick_opponents(&self) -> Vec<AgentSpec> {
        let mut quick = Vec::<AgentSpec>::new();
        for opponent in self.against.iter().map(AgentSpec::quick) {
            if quick.iter().all(|known| known.to_string() != opponent.to_string()) {
                quick.push(opponent);
            }
        }
        quick
    }
}

fn check_effort(effort: f64) -> Result<(), Error> {
    if !(0.01..=MOST_EFFORT).contains(&effort) {
        refuse!("--effort must be from 0.01 to {MOST_EFFORT}, not {effort}");
    }
    Ok(())
}
