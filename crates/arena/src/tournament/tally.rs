//! Running totals, whose size does not depend on the number of games.

use std::cmp::Ordering;
use std::collections::BTreeMap;

use beleaguer_state::End;

use super::record::GameResult;
use super::schedule::{Fixture, Schedule};
use crate::{Evidence, Sprt};
use beleaguer_stats::{Pooled, Sample};

/// Highlights come from so many first games, so that they are quick to find in the file.
const EARLY_GAMES: u64 = 100_000;

/// One agent's games against one opponent in one scenario.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Cell {
    pub(super) scenario: usize,
    pub(super) agent: usize,
    pub(super) opponent: usize,
    /// The mean score of each pair.
    pub(super) raw: Sample,
    pub(super) adjusted: Sample,
    pub(super) wins: u64,
    pub(super) draws: u64,
    pub(super) losses: u64,
    pub(super) time_draws: u64,
    pub(super) rounds: u64,
    /// What the agent scored while it played the scenario's first side.
    pub(super) first_side_points: f64,
    pub(super) forfeits: u64,
    /// The first pair that it won from both sides.
    pub(super) first_sweep: Option<u64>,
}

pub(super) struct Tally {
    /// For each scenario and match-up, a cell for either agent.
    cells: Vec<[Cell; 2]>,
    match_ups: usize,
    first_of_pair: Option<GameResult>,
    /// The game whose winner had the most luck, and how much; and the longest that had a winner, and its rounds.
    pub(super) luckiest: Option<(u64, f64)>,
    pub(super) longest: Option<(u64, u32)>,
    /// By agent: the game that it first forfeited, and why.
    pub(super) first_forfeits: BTreeMap<usize, (u64, String)>,
}

impl Tally {
    pub(super) fn new(schedule: &Schedule) -> Self {
        let cells = |Fixture { scenario, agents: [one, other], .. }| {
            [(one, other), (other, one)].map(|(agent, opponent)| Cell { scenario, agent, opponent, ..Cell::default() })
        };
        let first_lap = (0..schedule.games_in_a_lap()).step_by(2).map(|game| schedule.fixture(game));
        Self {
            cells: first_lap.map(cells).collect(),
            match_ups: schedule.match_ups.len(),
            first_of_pair: None,
            luckiest: None,
            longest: None,
            first_forfeits: BTreeMap::new(),
        }
    }

    /// Takes the games in order. A pair counts once both of its games are in.
    pub(super) fn add(&mut self, fixture: Fixture, result: &GameResult) {
        self.remark(fixture, result);
        let Some(first) = self.first_of_pair.take() else {
            self.first_of_pair = Some(result.clone());
            return;
        };
        let cells = &mut self.cells[fixture.scenario * self.match_ups + fixture.match_up];
        for (first_side, cell) in cells.iter_mut().enumerate() {
            let pair = [(&first, first_side), (result, 1 - first_side)];
            let is_sweep = pair.iter().all(|(game, side)| game.scores[*side] == 1.0 && game.forfeit.is_none());
            cell.first_sweep =
                cell.first_sweep.or((is_sweep && fixture.game < EARLY_GAMES).then_some(fixture.game / 2));
            cell.add(pair);
        }
    }

    fn remark(&mut self, Fixture { game, agents, .. }: Fixture, result: &GameResult) {
        let Some(winner) = result.scores.iter().position(|&score| score == 1.0) else { return };
        if let Some(reason) = &result.forfeit {
            self.first_forfeits.entry(agents[1 - winner]).or_insert_with(|| (game, reason.clone()));
        } else if game < EARLY_GAMES {
            let luck = 1.0 - result.adjusted[winner];
            self.luckiest = self.luckiest.filter(|&(_, most)| most >= luck).or(Some((game, luck)));
            self.longest = self.longest.filter(|&(_, most)| most >= result.rounds).or(Some((game, result.rounds)));
        }
    }

    /// The variance of the pairs' raw scores over that of their adjusted ones, within each match-up and scenario.
    pub(super) fn luck_saving(&self) -> Option<f64> {
        let variance =
            |sample: fn(&Cell) -> Sample| Pooled::new(self.cells.iter().map(|[one, _]| sample(one))).variance;
        let is_repeated = self.cells().all(|cell| cell.games() > 2);
        Some(variance(|cell| cell.raw) / variance(|cell| cell.adjusted)).filter(|it| is_repeated && it.is_normal())
    }

    /// Where a test of the first agent stands.
    pub(super) fn evidence(&self, test: Sprt) -> Evidence {
        let pooled = |sample| pool(self.cells().filter(|cell| cell.agent == 0), sample);
        test.weigh(pooled(|cell| cell.raw), pooled(|cell| cell.adjusted))
    }

    pub(super) fn cells(&self) -> impl Iterator<Item = &Cell> + Clone {
        self.cells.iter().flatten()
    }
}

/// The cells' pairs, with their variance within each cell. A lone pair has none to show, so such cells are joined
/// across scenarios, though not across opponents.
pub(super) fn pool<'a>(cells: impl Iterator<Item = &'a Cell>, sample: fn(&Cell) -> Sample) -> Pooled {
    let mut parts = BTreeMap::<_, Sample>::new();
    for cell in cells {
        *parts.entry((cell.opponent, (cell.games() > 2).then_some(cell.scenario))).or_default() += sample(cell);
    }
    Pooled::new(parts.into_values())
}

impl Cell {
    pub(super) fn games(&self) -> u64 {
        self.wins + self.draws + self.losses
    }

    /// Adds a pair of games, each with the side that the agent played.
    fn add(&mut self, pair: [(&GameResult, usize); 2]) {
        self.raw.add(pair.iter().map(|&(game, side)| game.scores[side] / 2.0).sum());
        self.adjusted.add(pair.iter().map(|&(game, side)| game.adjusted[side] / 2.0).sum());
        for (game, side) in pair {
            match game.scores[side].total_cmp(&0.5) {
                Ordering::Greater => self.wins += 1,
                Ordering::Equal => self.draws += 1,
                Ordering::Less => self.losses += 1,
            }
            self.time_draws += u64::from(game.end == End::Time.name());
            self.forfeits += u64::from(game.forfeit.is_some() && game.scores[side] == 0.0);
            self.rounds += u64::from(game.rounds);
            self.first_side_points += if side == 0 { game.scores[side] } else { 0.0 };
        }
    }
}
