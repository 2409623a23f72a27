//! The order in which a tournament's games are played.

use beleaguer_state::mix;

use super::Shard;
use super::manifest::Manifest;

/// The games, numbered. Each lap has one pair of every match-up in every scenario, so more games only add to the end.
#[derive(Clone, Debug)]
pub(super) struct Schedule {
    pub(super) manifest: Manifest,
    pub(super) match_ups: Vec<[usize; 2]>,
}

/// One game that is to be played.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct Fixture {
    pub(super) game: u64,
    pub(super) scenario: usize,
    pub(super) match_up: usize,
    /// By side.
    pub(super) agents: [usize; 2],
    pub(super) seed: u64,
}

impl Schedule {
    pub(super) fn new(manifest: Manifest) -> Self {
        let count = manifest.agents.len();
        // A suite's references have met before, and meet again only if nobody else has come.
        let references = if manifest.references() < count { manifest.references() } else { 0 };
        let is_played = |agents: &[usize; 2]| {
            agents[1] >= references
                && manifest
                    .gauntlet
                    .as_ref()
                    .is_none_or(|name| agents.iter().any(|&agent| manifest.agents[agent].name == *name))
        };
        let all = (0..count).flat_map(|first| (first + 1..count).map(move |second| [first, second]));
        Self { match_ups: all.filter(is_played).collect(), manifest }
    }

    pub(super) fn games_in_a_lap(&self) -> u64 {
        2 * (self.manifest.scenarios.len() * self.match_ups.len()) as u64
    }

    pub(super) fn games(&self) -> u64 {
        (self.manifest.games / 2).saturating_mul(self.games_in_a_lap())
    }

    fn shard(&self) -> Shard {
        self.manifest.shard.unwrap_or(Shard::WHOLE)
    }

    /// Those of the games that are in this shard.
    pub(super) fn own_games(&self) -> u64 {
        2 * ((self.games() / 2 + self.shard().of - self.shard().number) / self.shard().of)
    }

    /// The game on a line of this shard, counted from 0.
    pub(super) fn own_fixture(&self, line: u64) -> Fixture {
        self.fixture(2 * (line / 2 * self.shard().of + self.shard().number - 1) + line % 2)
    }

    /// The line of a game, if it is in this shard.
    pub(super) fn line_of(&self, game: u64) -> Option<u64> {
        let Shard { number, of } = self.shard();
        (game < self.games() && game / 2 % of == number - 1).then_some(2 * (game / 2 / of) + game % 2)
    }

    pub(super) fn fixture(&self, game: u64) -> Fixture {
        let (lap, pair) = (game / self.games_in_a_lap(), (game % self.games_in_a_lap() / 2) as usize);
        let (scenario, match_up) = (pair / self.match_ups.len(), pair % self.match_ups.len());
        let [first, second] = self.match_ups[match_up];
        let seed = [scenario as u64, first as u64, second as u64, lap].into_iter().fold(self.manifest.seed, mix);
        let agents = if game.is_multiple_of(2) { [first, second] } else { [second, first] };
        // 53 bits, since many readers of JSON round longer numbers.
        Fixture { game, scenario, match_up, agents, seed: seed >> 11 }
    }
}
