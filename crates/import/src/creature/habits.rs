//! What a file's blocks agree on, which settles a figure that has two readings.

use beleaguer_blocks::words::{self, number_in};
use beleaguer_blocks::{Block, Field, Game, Idle, re};

use super::movement::{self, Pace};

/// With no armour, this is the armour class of one game that descends and of most that ascend.
pub const UNARMOURED: i32 = 10;

#[derive(Clone, Copy, Default)]
pub struct Habits {
    /// Whether armour classes with only one figure ascend.
    pub ascends: Option<bool>,
    /// What speeds with only one figure are given in.
    pub pace: Option<Pace>,
}

impl Habits {
    pub fn of(blocks: &[Block]) -> Self {
        let armour = blocks.iter().filter_map(bare_armour).filter(|&figure| figure != UNARMOURED);
        let paces = blocks.iter().filter_map(|block| movement::telling_pace(block.get(Field::Move)?));
        Self { ascends: usual(armour.map(|figure| figure > UNARMOURED)), pace: usual(paces) }
    }

    /// The game that a block is written for.
    pub fn game(self, block: &Block) -> Game {
        let bare = bare_armour(block);
        let is_in_words = block.get(Field::Armour).is_some_and(|text| text.starts_with(char::is_alphabetic));
        let ascends = bare > Some(UNARMOURED) || self.ascends == Some(true) && (bare.is_some() || is_in_words);
        let is_classic = block.has(Field::Thac0) || block.has(Field::Saves) || block.has(Field::Morale);
        let has_scores = block.has(Field::Scores) || block.has(Field::Score(0));
        let is_modern = has_scores || block.has(Field::Level) && !block.has(Field::HitDice) && bare >= Some(UNARMOURED);
        let moves = block.get(Field::Move).unwrap_or_default().to_lowercase();
        if let Some(game) = named_game(block) {
            game
        } else if words::distance(&moves).is_some()
            || is_modern && !is_classic && (bare.is_some() || block.has(Field::AscendingArmour))
        {
            Game::Shadowdark
        } else if ascends && !block.has(Field::Thac0) {
            Game::BasicFantasy
        } else {
            Game::Classic
        }
    }
}

/// The game that a block names, or whose own labels it has.
pub fn named_game(block: &Block) -> Option<Game> {
    let filing = block.entries.iter().filter(|entry| entry.field == Field::Idle(Idle::Filing));
    let filing = String::from_iter(filing.map(|entry| entry.text.to_lowercase()));
    let counts_attacks = block.entries.iter().any(|entry| re!(r"(?i)^no\.?[ _]+of").is_match(&entry.label));
    let has_one_save = block.get(Field::Saves).is_some_and(|saves| re!(r"^\d+\.?$").is_match(saves));
    let is_in_inches = block.get(Field::Move).is_some_and(|it| re!(r"^\d\d?($|[^\d'])").is_match(it));
    if block.game.is_some() {
        block.game
    } else if re!(r"bfrpg|basic ?fantasy").is_match(&filing) || counts_attacks && bare_armour(block) >= Some(UNARMOURED)
    {
        Some(Game::BasicFantasy)
    } else if block.has(Field::Idle(Idle::Challenge)) || has_one_save && is_in_inches && !block.has(Field::Thac0) {
        Some(Game::SwordsAndWizardry)
    } else {
        None
    }
}

/// An armour class that does not give both directions.
fn bare_armour(block: &Block) -> Option<i32> {
    let text = block.get(Field::Armour).filter(|text| !re!(r"^[+-]?\s?\d+\s*\[").is_match(text))?;
    number_in(re!(r"^([+-]?\s?\d+)"), text)
}

/// What two in three of them are.
fn usual<T: Copy + PartialEq>(votes: impl Iterator<Item = T>) -> Option<T> {
    let mut tallies: Vec<(T, usize)> = Vec::new();
    for vote in votes {
        match tallies.iter_mut().find(|(own, _)| *own == vote) {
            Some((_, tally)) => *tally += 1,
            None => tallies.push((vote, 1)),
        }
    }
    let all: usize = tallies.iter().map(|(_, tally)| tally).sum();
    tallies.into_iter().find(|(_, tally)| 3 * tally >= 2 * all).map(|(vote, _)| vote)
}
