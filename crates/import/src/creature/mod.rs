//! From a stat block to the keys of a `[[creature]]`.

mod abilities;
mod attacks;
mod effect;
mod estimates;
mod figures;
mod movement;
mod routine;
mod variants;

use beleaguer_state::setup::Rules;

pub use self::variants::variants;
use super::block::{Block, Field};
use super::words;
use beleaguer_input::Keys;
use beleaguer_input::names;
pub use beleaguer_input::quoted;

/// Why a block cannot be read.
type Reading<T = ()> = Result<T, String>;

/// The game that a block is written for, as far as its figures differ.
#[derive(Clone, Copy, PartialEq)]
enum Dialect {
    /// B/X and its kin.
    Classic,
    BasicFantasy,
    Shadowdark,
}

/// A creature in the making.
pub struct Sheet<'a> {
    block: &'a Block,
    dialect: Dialect,
    name: String,
    keys: Keys,
    /// Whole hit dice, or the level.
    level: i32,
    attack_bonus: i32,
    morale: Option<i32>,
    /// Its INT modifier.
    wits: Option<i32>,
    is_armed: bool,
    traits: Vec<String>,
    spells: Vec<String>,
    /// The block's notes that are played.
    played: Vec<bool>,
    ignored: Vec<String>,
    estimated: Vec<String>,
}

impl<'a> Sheet<'a> {
    pub fn read(block: &'a Block, name: &str) -> Reading<Self> {
        if let Some(fault) = &block.fault {
            return Err(fault.clone());
        }
        let mut sheet = Self {
            block,
            dialect: dialect(block),
            name: name.into(),
            keys: Keys::default(),
            level: 0,
            attack_bonus: 0,
            morale: None,
            wits: None,
            is_armed: false,
            traits: Vec::new(),
            spells: Vec::new(),
            played: vec![false; block.notes.len()],
            ignored: Vec::new(),
            estimated: Vec::new(),
        };
        sheet.read_figures()?;
        sheet.read_movement()?;
        sheet.read_attacks()?;
        sheet.read_abilities();
        sheet.estimate();
        Ok(sheet)
    }

    pub fn book(&self) -> Rules {
        if self.dialect == Dialect::Shadowdark { Rules::Shadowdark } else { Rules::Bx }
    }

    /// Its table, with these other names.
    pub fn to_toml(&self, aliases: &[String]) -> String {
        let listed = |texts: &[String]| texts.iter().map(quoted).collect::<Vec<_>>();
        let mut keys = Keys::default();
        keys.text("name", &self.name).list("aliases", &listed(aliases)).text("rules", self.book());
        keys.extend(self.keys.clone()).list("traits", &self.traits).list("spells", &self.spells);
        keys.list("ignored", &listed(&self.ignored)).list("estimated", &listed(&self.estimated));
        format!("[[creature]]\n{}", keys.lines())
    }

    fn ignore(&mut self, what: impl AsRef<str>) {
        add(&mut self.ignored, what.as_ref());
    }

    fn guess(&mut self, what: impl AsRef<str>) {
        add(&mut self.estimated, what.as_ref());
    }
}

/// No list may grow past what a scenario reads.
fn add(list: &mut Vec<String>, what: &str) {
    const MOST: usize = 100;
    let what = names::excerpt(&what.to_lowercase()).split_whitespace().collect::<Vec<_>>().join(" ");
    let what = if list.len() < MOST { what } else { "and more".into() };
    if !what.is_empty() && !list.contains(&what) {
        list.push(what);
    }
}

fn unreadable(what: &str, text: &str) -> String {
    let is_date = re!(r"(?i)\b(jan|feb|mar|apr|may|jun|jul|aug|sep|oct|nov|dec)\b|\d+[-/.]\d+[-/.]\d+").is_match(text);
    let hint = if is_date { ": a spreadsheet has made a date of it, so format that column as text" } else { "" };
    format!("its {what}, `{}`, cannot be read{hint}", names::excerpt(text))
}

fn dialect(block: &Block) -> Dialect {
    let has = |field| block.get(field).is_some();
    let moves = block.get(Field::Move).unwrap_or_default().to_lowercase();
    let armour = block.get(Field::Armour).unwrap_or_default();
    let bare = words::number_in(re!(r"^(\d+)\s*(?:$|\(|[a-zA-Z,])"), armour);
    let is_classic = has(Field::Thac0) || has(Field::DescendingArmour) || armour.contains('[');
    let is_modern =
        has(Field::Abilities) || has(Field::Attribute(0)) || has(Field::Level) && bare.is_some_and(|it| it > 9);
    let is_by_the_turn = re!(r"^(\d+)\D+\((\d+)")
        .captures(&moves)
        .is_some_and(|it| words::number(&it[1]) == words::number(&it[2]).map(|feet| 3 * feet));
    if words::distance(&moves).is_some() || is_modern && !is_classic && !has(Field::Saves) && !has(Field::Morale) {
        Dialect::Shadowdark
    } else if !is_classic
        && (bare.is_some_and(|it| it > 10) || block.ascends && !is_by_the_turn && !moves.contains('"'))
    {
        Dialect::BasicFantasy
    } else {
        Dialect::Classic
    }
}
