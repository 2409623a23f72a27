//! Cards compared by playing them on the same dice.

use std::ops::Range;
use std::sync::{Mutex, PoisonError};

use beleaguer_agent::{Agent, Observer};
use beleaguer_arena::Player;
use beleaguer_cards::{Card, Follower};
use beleaguer_state::{Encounter, SideId, State, UnitSet, mix};
use rayon::prelude::*;

use crate::bout;

/// The heats of a race: how many cards play each, and how many games.
const HEATS: [(usize, f64); 3] = [(usize::MAX, 40.0), (12, 120.0), (3, 320.0)];
/// The games, on fresh dice, in which a race's winner must beat the card that it would replace.
const FINAL: f64 = 640.0;
/// By so many standard errors.
const PROOF: f64 = 1.0;
/// The games in which a simpler card is tried, and what it may lose in them.
const PRUNING: (f64, f64) = (600.0, 0.002);
/// The share of a game's merit that is its margin in hit points. That is less noisy than the result, and still tells
/// two cards apart in a fight that is nearly always lost.
const MARGIN: f64 = 0.3;
/// The games against each opponent that show which is the worst.
const TRIAL: f64 = 120.0;
/// The worst one plays so many games for each that the others play between them.
const WORST_FIRST: usize = 2;
const GAMES_A_JOB: usize = 20;

type Agents<'e> = Vec<Box<dyn Agent + 'e>>;

struct Opponent<'e> {
    player: Player<'e>,
    /// Sets of agents, one a side, that no thread is using.
    idle: Mutex<Vec<Agents<'e>>>,
}

pub(crate) struct Sparring<'e> {
    pub encounter: &'e Encounter,
    pub side: SideId,
    opponents: Vec<Opponent<'e>>,
    /// Whom each game is against, over and over.
    rota: Vec<usize>,
    /// The card that the rota is for.
    tried: Option<Card>,
    seed: u64,
    /// The games whose dice have been used.
    played: u64,
    pub scale: f64,
}

/// A card's merit in each game, less that of the card which it would replace.
struct Challenger {
    card: Card,
    gains: Vec<f64>,
}

impl Challenger {
    fn mean(&self) -> f64 {
        self.gains.iter().sum::<f64>() / self.gains.len() as f64
    }

    fn error(&self) -> f64 {
        let mean = self.mean();
        self.gains.iter().map(|gain| (gain - mean) * (gain - mean)).sum::<f64>().sqrt() / self.gains.len() as f64
    }
}

impl<'e> Sparring<'e> {
    pub fn new(encounter: &'e Encounter, side: SideId, players: Vec<Player<'e>>, seed: u64, scale: f64) -> Self {
        let opponents = players.into_iter().map(|player| Opponent { player, idle: Mutex::default() }).collect();
        Self { encounter, side, opponents, rota: vec![0], tried: None, seed, played: 0, scale }
    }

    /// Gives most of the coming games to the opponent against which a card does worst.
    pub fn seek_the_worst(&mut self, card: &Card) {
        let count = self.opponents.len();
        if count == 1 || self.tried.replace(card.clone()).as_ref() == Some(card) {
            return;
        }
        let games = self.fresh_games(TRIAL);
        let mut merit = |opponent| {
            self.rota = vec![opponent];
            self.merits(&[card], games.clone())[0].iter().sum::<f64>()
        };
        let merits = Vec::from_iter((0..count).map(&mut merit));
        let worst = (0..count).min_by(|&one, &other| merits[one].total_cmp(&merits[other])).unwrap_or(0);
        let others = (0..count).filter(|&other| other != worst);
        self.rota = others.flat_map(|other| [worst; WORST_FIRST].into_iter().chain([other])).collect();
    }

    /// The numbers of so many games at the usual effort, none of which has been played.
    pub fn fresh_games(&mut self, usual: f64) -> Range<u64> {
        let first = self.played;
        self.played += ((usual * self.scale) as u64).max(4);
        first..self.played
    }

    /// The best of a field, if that proves better than the card.
    pub fn race(&mut self, card: Card, field: Vec<Card>) -> Card {
        let mut field: Vec<_> = field.into_iter().map(|card| Challenger { card, gains: Vec::new() }).collect();
        for (cards, games) in HEATS {
            field.truncate(cards);
            self.heat(&card, &mut field, games);
            field.retain(|it| it.gains.iter().any(|&gain| gain != 0.0));
            // A small but steady gain is likelier to be real than a large and noisy one.
            let promise = |it: &Challenger| it.mean() / (1.0 + (it.error() / 0.04).powi(2));
            field.sort_by(|one, other| promise(other).total_cmp(&promise(one)));
        }
        field.truncate(1);
        field.retain(|it| it.mean() > 0.0);
        field.iter_mut().for_each(|it| it.gains.clear());
        self.heat(&card, &mut field, FINAL);
        field.pop().filter(|it| it.mean() > PROOF * it.error()).map_or(card, |it| it.card)
    }

    /// Takes out what does no good, for as long as there is any.
    pub fn simplify(&mut self, mut card: Card, simpler: impl Fn(&Card) -> Vec<Card>) -> Card {
        let games = self.fresh_games(PRUNING.0);
        let merit =
            |card: &Card| self.merits(&[card], games.clone())[0].iter().sum::<f64>() / games.clone().count() as f64;
        let (mut next, mut current) = (0, merit(&card));
        while let Some(other) = simpler(&card).into_iter().nth(next) {
            match merit(&other) {
                as_good if as_good > current - PRUNING.1 => (card, current) = (other, as_good),
                _ => next += 1,
            }
        }
        card
    }

    fn heat(&mut self, card: &Card, field: &mut [Challenger], games: f64) {
        if field.is_empty() {
            return;
        }
        let games = self.fresh_games(games);
        let merits = self.merits(&Vec::from_iter(field.iter().map(|it| &it.card).chain([card])), games);
        for (challenger, own) in field.iter_mut().zip(&merits) {
            challenger.gains.extend(own.iter().zip(&merits[merits.len() - 1]).map(|(own, usual)| own - usual));
        }
    }

    fn merits(&self, cards: &[&Card], games: Range<u64>) -> Vec<Vec<f64>> {
        let games = Vec::from_iter(games);
        let of_card = |card: &&Card| {
            let job = |games: &[u64]| self.play(card, games, &mut ());
            games.par_chunks(GAMES_A_JOB).flat_map_iter(job).collect()
        };
        cards.par_iter().map(of_card).collect()
    }

    /// The card's merit in each of these games.
    pub fn play(&self, card: &Card, games: &[u64], observer: &mut dyn Observer) -> Vec<f64> {
        let mut follower: Box<dyn Agent + 'e> = Box::new(Follower::new(self.encounter, card));
        let (start, mut state) = (State::new(self.encounter), State::new(self.encounter));
        let merit = |&game: &u64| {
            let Opponent { player, idle } = &self.opponents[self.rota[game as usize % self.rota.len()]];
            let idle = || idle.lock().unwrap_or_else(PoisonError::into_inner);
            let kept = idle().pop();
            let mut agents = kept.unwrap_or_else(|| self.encounter.sides().map(|_| player.agent()).collect());
            std::mem::swap(&mut agents[self.side.index()], &mut follower);
            state.clone_from(&start);
            let score = bout::play(&mut state, &mut agents, self.side, mix(self.seed, game), observer);
            std::mem::swap(&mut agents[self.side.index()], &mut follower);
            idle().push(agents);
            score.map_or(-MARGIN, |score| self.merit(&state, score))
        };
        games.iter().map(merit).collect()
    }

    fn merit(&self, end: &State, score: f64) -> f64 {
        let (encounter, own) = (self.encounter, self.encounter.members(self.side));
        let foes = encounter.sides().fold(UnitSet::NONE, |all, side| all | encounter.members(side)) - own;
        let vigour = |units: UnitSet| {
            let left: f64 = (units & end.all_standing()).iter().map(|unit| f64::from(end.hp(unit))).sum();
            left / units.iter().map(|unit| encounter.creature(unit).hp.mean().max(1.0)).sum::<f64>()
        };
        let (survival, alive) = (encounter.side(self.side).survival, own.filter(|unit| !end.died(unit)).len());
        let worth = (1.0 - survival) * score + survival * alive as f64 / own.len() as f64;
        (1.0 - MARGIN) * worth + MARGIN * (vigour(own) - vigour(foes)) * (1.0 - survival)
    }
}
