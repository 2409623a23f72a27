//! From a stat block to the keys of a `[[creature]]`.

mod armour;
mod attacks;
mod damage;
mod estimates;
mod figures;
mod habits;
mod hit_dice;
mod movement;
mod namesake;
mod routine;
mod variants;

use beleaguer_blocks::{Block, Field, Game, Idle, re};
use beleaguer_input::{Keys, names};
use beleaguer_state::setup::Rules;

use self::attacks::Blow;
pub use self::damage::Harm;
pub use self::habits::Habits;
pub use self::variants::variants;
use crate::abilities::{Abilities, Slot};
use crate::piece::PieceKind;
use crate::table::Table;

/// Why a block cannot be read.
type Reading<T = ()> = Result<T, String>;

/// A creature in the making.
struct Sheet<'a> {
    block: &'a Block,
    habits: Habits,
    game: Game,
    book: Rules,
    name: &'a str,
    table: Table,
    /// What was read from each field.
    readings: Vec<(Field, String)>,
    /// Whole hit dice, or the level.
    level: i32,
    attack_bonus: i32,
    morale: Option<i32>,
    /// Its INT modifier.
    wits: Option<i32>,
    blows: Vec<Blow>,
    abilities: Abilities,
    tags: Vec<String>,
}

/// A block's table, and the rules that it is written for.
pub fn read(block: &Block, name: &str, habits: Habits) -> Reading<(Table, Rules)> {
    if let Some(fault) = &block.fault {
        return Err(fault.clone());
    }
    let game = habits.game(block);
    let book = if game == Game::Shadowdark { Rules::Shadowdark } else { Rules::Bx };
    let mut sheet = Sheet {
        block,
        habits,
        game,
        book,
        name,
        table: Table::default(),
        readings: Vec::new(),
        level: 0,
        attack_bonus: 0,
        morale: None,
        wits: None,
        blows: Vec::new(),
        abilities: Abilities::read(block, game, book),
        tags: Vec::new(),
    };
    if !block.entries.iter().any(|entry| entry.field.is_armour()) {
        return Err("it has no armour class".into());
    }
    let plus = sheet.read_hit_dice()?;
    sheet.read_attack_bonus(plus)?;
    sheet.read_scores();
    sheet.read_saves();
    sheet.read_morale();
    sheet.read_movement()?;
    sheet.read_attacks()?;
    sheet.read_armour()?;
    sheet.take_after_namesake();
    sheet.abilities.let_silver_harm();
    sheet.write_attacks();
    sheet.estimate();
    Ok((sheet.finish(), book))
}

impl Sheet<'_> {
    /// Takes the keys that some fields have given.
    fn settle(&mut self, fields: &[Field], keys: &Keys) {
        self.readings.extend(fields.iter().map(|&field| (field, keys.lines().trim_end().replace('\n', ", "))));
        self.table.keys.extend(keys.clone());
    }

    fn finish(mut self) -> Table {
        let of_slot = |slots: &[Slot]| {
            let found = self.abilities.found.iter().filter(|found| slots.contains(&found.slot));
            Vec::from_iter(found.map(|found| found.toml.clone()).filter(|toml| !toml.is_empty()))
        };
        let keys = &mut self.table.keys;
        keys.extend(self.abilities.keys.clone()).list("tags", &self.tags);
        keys.list("traits", &of_slot(&[Slot::Own])).list("spells", &of_slot(&[Slot::Spell]));
        let remarks = std::mem::take(&mut self.table.pieces);
        for (at, entry) in self.block.entries.iter().enumerate().filter(|(_, entry)| entry.field != Field::Name) {
            let is_repeat = self.block.entries[..at].iter().any(|earlier| earlier.field == entry.field);
            let reading = match self.readings.iter().rfind(|(field, _)| *field == entry.field) {
                Some((_, reading)) if !is_repeat => reading,
                _ if matches!(entry.field, Field::Idle(_)) => "",
                _ => "another figure gives this",
            };
            let kind = if entry.field == Field::Idle(Idle::Filing) { PieceKind::Prose } else { PieceKind::Figure };
            self.table.account(format!("{} {}", entry.label, entry.text).trim(), kind, reading);
        }
        self.table.pieces.extend(remarks);
        let attacks = [Field::Attacks, Field::Damage].map(|field| self.block.get(field).unwrap_or_default()).join(" ");
        self.abilities.account(&attacks, &mut self.table);
        self.table
    }
}

fn unreadable(what: &str, text: &str) -> String {
    let hint =
        if is_a_date(text) { ": a spreadsheet has made a date of it, so format that column as text" } else { "" };
    format!("its {what}, `{}`, cannot be read{hint}", names::excerpt(text))
}

fn is_a_date(text: &str) -> bool {
    re!(r"(?i)\b(jan|feb|mar|apr|may|jun|jul|aug|sep|oct|nov|dec)\b|\d+[-/.]\d+[-/.]\d+").is_match(text)
}
