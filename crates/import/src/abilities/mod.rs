//! Abilities in words, as traits, riders and powers. Each is a reading, and so is marked as an estimate.

mod defences;
mod delivery;
mod outcome;
mod passage;
mod phrases;
mod reach;
mod spells;

use beleaguer_blocks::words::are_akin;
use beleaguer_blocks::{Block, Game, Note, Standing, re};
use beleaguer_input::{Keys, names};
use beleaguer_state::setup::{Creature, Rules};

pub use self::outcome::kind;
use self::passage::{Passage, Scan};
use crate::table::{Table, trial};

/// The engine has room for 32 traits, and a creature's class and the rules take some.
const MOST_ABILITIES: usize = 24;

/// Where an ability goes in a creature's table.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Slot {
    /// Among the traits of the attacks that it rides on.
    Hit,
    /// Among the creature's traits.
    Own,
    Spell,
}

/// An ability that can be played.
pub struct Found {
    pub name: String,
    /// The words by which an attack, or another note, may refer to it.
    pub cues: String,
    pub slot: Slot,
    pub toml: String,
    /// The text that it was read from.
    pub about: String,
    /// What it does, in words.
    pub reading: String,
}

pub struct Abilities {
    game: Game,
    book: Rules,
    passages: Vec<Passage>,
    pub found: Vec<Found>,
    /// Those that are keys of the creature.
    pub keys: Keys,
}

impl Abilities {
    /// Reads what needs no attack to explain it.
    pub fn read(block: &Block, game: Game, book: Rules) -> Self {
        let passages = block.notes.iter().map(Passage::new).collect();
        let mut abilities = Self { game, book, passages, found: Vec::new(), keys: Keys::default() };
        abilities.read_spells();
        abilities.read_phrases(false);
        abilities.read_auras();
        abilities
    }

    /// Reads the notes that no attack has called on.
    pub fn read_the_rest(&mut self) {
        self.read_defences();
        for scan in self.unread() {
            if scan.takes(re!(r"(walk on|move across|climb) walls[^.]*|^climb(s|ing)?\.?$")) {
                self.set("climbs", "true", &scan);
            } else if scan.takes(re!(r"^fearless(ness)?\.?$|never checks? morale")) {
                self.set("morale", "false", &scan);
            }
        }
        for scan in self.unread() {
            self.read_by_its_words(&scan);
        }
        for scan in self.unread() {
            self.read_bare_word(&scan);
        }
        self.read_phrases(true);
        for scan in self.wholes() {
            self.read_own_breath(&scan);
        }
    }

    /// Says what became of each note. Dice that the `attacks` have are no news in one.
    pub fn account(&mut self, attacks: &str, table: &mut Table) {
        self.read_supplements();
        self.passages.iter().for_each(|passage| passage.account(attacks, table));
        self.found.iter().for_each(|found| table.guess(&found.name));
    }

    /// The first ability that a word refers to.
    pub fn called(&self, word: &str, slot: Option<Slot>) -> Option<usize> {
        let fits = |found: &&Found| slot.is_none_or(|slot| found.slot == slot);
        let all = || self.found.iter().enumerate().filter(|(_, found)| fits(found));
        let named = all().find(|(_, found)| names::same(&found.name, word));
        named.or_else(|| all().find(|(_, found)| are_akin(&found.cues, word))).map(|(at, _)| at)
    }

    /// Counts a note that only repeats an attack, or that a bundled ability stands for, as read.
    pub fn explain(&mut self, is_it: impl Fn(&str, &str) -> bool, reading: &str) {
        for scan in self.unread() {
            let passage = &mut self.passages[scan.passage];
            if passage.standing == Standing::Rule && is_it(&passage.title, &scan.text) {
                scan.count_as_read(0..scan.text.len());
                passage.keep(&scan, reading);
            }
        }
    }

    /// Whether its notes say that it does not have an ability of this name.
    pub fn denies(&self, name: &str) -> bool {
        self.passages.iter().any(|passage| are_akin(&passage.denials, name))
    }

    pub fn has_note_on(&self, word: &str) -> bool {
        self.passages.iter().any(|passage| are_akin(&passage.title, word))
    }

    /// How far a missile goes, if a note says.
    pub fn range_of(&mut self, missile: &str) -> Option<i32> {
        let is_thrown = re!(r"boulder|rock|stone").is_match(missile);
        for scan in self.unread() {
            let is_of_it = are_akin(&self.passages[scan.passage].title, missile)
                || is_thrown && scan.has(re!(r"(throw|hurl)[a-z ]* (boulder|rock|stone)"));
            if let Some(feet) = reach::range(&scan).filter(|_| is_of_it) {
                self.passages[scan.passage].keep(&scan, &format!("the range of its {missile}"));
                return Some(feet);
            }
        }
        None
    }

    /// All of the description.
    pub fn prose(&self) -> String {
        self.passages.iter().filter(|it| it.standing == Standing::Prose).map(|it| it.plain.as_str()).collect()
    }

    /// Each passage as a whole.
    fn wholes(&self) -> Vec<Scan> {
        let whole = |(at, passage): (usize, &Passage)| passage.scan(at, 0..passage.plain.len());
        self.passages.iter().enumerate().filter(|(_, it)| it.standing != Standing::Aside).map(whole).collect()
    }

    /// The stretches of which nothing has been read.
    fn unread(&self) -> Vec<Scan> {
        let mut scans = Vec::new();
        for (at, passage) in self.passages.iter().enumerate().filter(|(_, it)| it.standing != Standing::Aside) {
            let stretches = passage.stretches().into_iter().filter(|words| passage.is_unread(words));
            scans.extend(stretches.map(|words| passage.scan(at, words)));
        }
        scans
    }

    /// Takes some words of the attacks as a note.
    fn add_passage(&mut self, text: &str) -> Scan {
        let passage = Passage::new(&Note { title: String::new(), text: text.into(), standing: Standing::Rule });
        let scan = passage.scan(self.passages.len(), 0..passage.plain.len());
        self.passages.push(passage);
        scan
    }

    /// Adds an ability, if the engine can play it, and marks the words that it was read from.
    pub fn add(&mut self, name: &str, cues: &str, slot: Slot, toml: String, scans: &[&Scan]) -> Option<usize> {
        let at = match self.found.iter().position(|found| found.name == name) {
            Some(known) => known,
            None if self.found.len() >= MOST_ABILITIES => return None,
            None => {
                let reading = self.in_words(name, slot, &toml)?;
                let titles = scans.iter().map(|scan| self.passages[scan.passage].title.as_str());
                let title = titles.take(1).filter(|_| !cues.is_empty()).collect::<String>();
                let about = scans.first().map_or(String::new(), |scan| scan.gist());
                self.found.push(Found {
                    name: name.into(),
                    cues: format!("{cues} {title}"),
                    slot,
                    toml,
                    about,
                    reading,
                });
                self.found.len() - 1
            }
        };
        scans.iter().for_each(|scan| self.keep(scan, at));
        Some(at)
    }

    fn keep(&mut self, scan: &Scan, found: usize) {
        self.passages[scan.passage].keep(scan, &self.found[found].reading);
    }

    /// Sets a key of the creature.
    fn set(&mut self, key: &'static str, value: &str, scan: &Scan) {
        self.keys.put(key, value);
        self.passages[scan.passage].keep(scan, &format!("{key} = {value}"));
    }

    /// What the engine makes of it, unless it refuses it.
    fn in_words(&self, name: &str, slot: Slot, toml: &str) -> Option<String> {
        let key = if slot == Slot::Spell { "spells" } else { "traits" };
        let creature = trial(&format!("[[creature]]\nname = 'it'\n{key} = [{toml}]"), self.book).ok()?;
        Some(format!("{name}: {}", sentences(&creature).join(" ")))
    }
}

fn sentences(creature: &Creature) -> Vec<String> {
    let mut sentences = Vec::from_iter(creature.all_abilities().flat_map(|ability| ability.in_words()));
    for power in &creature.powers {
        sentences.extend(power.effects.iter().map(|effect| format!("{}.", effect.in_words())));
        sentences.extend((i32::from(power.uses) < reach::AT_WILL).then(|| format!("Uses: {}.", power.uses)));
    }
    sentences
}
