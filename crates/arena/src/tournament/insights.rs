//! What a summary points out beside the standings.

use serde::Serialize;

use super::schedule::Schedule;
use super::summary::MatchUp;
use super::tally::Tally;

/// Where the match-ups do not fit one ladder of strength. A win counts if its luck-adjusted interval is above 0.5.
#[derive(Clone, Debug, Default, Serialize)]
#[non_exhaustive]
pub struct Intransitivity {
    /// Three agents of which each beats the next, and the last the first.
    pub cycles: Vec<[String; 3]>,
    /// An agent that beats one which stands above it, and that one.
    pub upsets: Vec<[String; 2]>,
}

impl Intransitivity {
    /// `ladder` is the standings.
    pub(super) fn new(ladder: &[&str], match_ups: &[MatchUp]) -> Self {
        let beats = |one: usize, other: usize| {
            let is_win = |it: &MatchUp| {
                it.agent == ladder[one] && it.opponent == ladder[other] && it.figures.adjusted_interval[0] > 0.5
            };
            match_ups.iter().any(is_win)
        };
        let wins: Vec<Vec<_>> =
            (0..ladder.len()).map(|one| (0..ladder.len()).map(|other| beats(one, other)).collect()).collect();
        let mut found = Self::default();
        for (top, low) in (0..ladder.len()).flat_map(|top| (top + 1..ladder.len()).map(move |low| (top, low))) {
            if wins[low][top] {
                found.upsets.push([low, top].map(|at| ladder[at].into()));
                let links = (top + 1..ladder.len()).filter(|&link| wins[top][link] && wins[link][low]);
                found.cycles.extend(links.map(|link| [top, link, low].map(|at| ladder[at].into())));
            }
        }
        found
    }

    /// A sentence for each cycle, or if there is none for each upset.
    pub fn sentences(&self) -> Vec<String> {
        let cycle = |[a, b, c]: &[String; 3]| {
            format!("Strength is not transitive: {a} beats {b}, which beats {c}, which beats {a}.")
        };
        let upset =
            |[low, top]: &[String; 2]| format!("The ratings hide an upset: {low} beats {top}, which stands above it.");
        if self.cycles.is_empty() {
            self.upsets.iter().map(upset).collect()
        } else {
            self.cycles.iter().map(cycle).collect()
        }
    }
}

/// A game that is worth watching.
#[derive(Clone, Debug, Serialize)]
#[non_exhaustive]
pub struct Highlight {
    /// Its number.
    pub game: u64,
    /// Its scenario's name.
    pub scenario: String,
    /// Who played each side.
    pub agents: [String; 2],
    /// What it shows.
    pub why: String,
}

/// `ladder` is the agents' numbers, strongest first.
pub(super) fn highlights(schedule: &Schedule, tally: &Tally, ladder: &[usize]) -> Vec<Highlight> {
    let (manifest, mut games) = (&schedule.manifest, Vec::new());
    let sweep_of = |&rival: &usize| {
        let cells = tally.cells().filter(|cell| (cell.agent, cell.opponent) == (ladder[0], rival));
        cells.filter_map(|cell| cell.first_sweep).min()
    };
    if let Some(pair) = ladder.iter().find_map(sweep_of) {
        games.push((2 * pair, format!("Skill: {} wins this fight", manifest.agents[ladder[0]].name)));
        games.push((2 * pair + 1, "and, on the same dice, wins it from the other side".into()));
    }
    games.extend(tally.luckiest.map(|(game, _)| (game, "Luck: the win that owes the most to the dice".into())));
    games.extend(
        tally.longest.map(|(game, rounds)| (game, format!("The longest fight that had a winner, to round {rounds}"))),
    );
    let highlight = |(game, why)| {
        let fixture = schedule.fixture(game);
        let agents = fixture.agents.map(|agent| manifest.agents[agent].name.clone());
        Highlight { game, scenario: manifest.scenarios[fixture.scenario].name.clone(), agents, why }
    };
    games.into_iter().map(highlight).collect()
}
