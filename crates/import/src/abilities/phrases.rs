//! The books' stock phrases, which phrases.toml lists, each with the trait that it stands for.

use std::sync::LazyLock;

use beleaguer_blocks::words::{self, are_akin};
use beleaguer_blocks::{Standing, re};
use beleaguer_input::{self as input, Node, Place, Table, Value, quoted};
use beleaguer_rules::library::{self, Section};
use beleaguer_state::setup::Rules;
use regex::Regex;

use super::passage::Scan;
use super::{Abilities, Found, Slot, reach};
use crate::table::bundled_name;

/// A note of more words than this says something of its own, which a word in it does not stand for.
const MOST_BARE_WORDS: usize = 6;

/// The file's first lines explain these.
struct Phrase {
    book: Option<Rules>,
    topic: String,
    slot: Slot,
    gives: Option<Table>,
    says: Vec<Regex>,
    word: Option<Regex>,
    unless: Option<Regex>,
    after: Option<Regex>,
    also: Option<Regex>,
    figures: Vec<(String, Regex)>,
}

static PHRASES: LazyLock<Vec<Phrase>> = LazyLock::new(|| {
    let read = || {
        let file = input::parse(include_str!("phrases.toml"), &Place::file("phrases.toml"))?;
        file.items("phrase").iter().map(|node| Phrase::read(node.table()?)).collect::<input::Result<_>>()
    };
    read().expect("the bundled phrases are valid")
});

fn pattern(node: &Node) -> input::Result<Regex> {
    // The texts are ASCII, and classes that allow for more take far longer to compile.
    let text =
        node.text()?.replace("DICE", r"\d*d\d+(?: ?\+ ?\d+)?").replace(r"\d", "[0-9]").replace(r"\b", r"(?-u:\b)");
    Regex::new(&text).map_err(|cause| node.place.invalid(cause))
}

impl Phrase {
    fn read(table: &Table) -> input::Result<Self> {
        table.allow(&[&[
            "book", "topic", "hit", "own", "spell", "says", "word", "unless", "after", "also", "figures",
        ]])?;
        let gives = table.one_of(&["hit", "own", "spell"])?;
        let figures = table.read("figures", Node::table)?.map_or(&[][..], |figures| &figures.fields);
        Ok(Self {
            book: table.read("book", Node::named)?,
            topic: table.require("topic")?.label()?,
            slot: match gives {
                Some(("hit", _)) => Slot::Hit,
                Some(("spell", _)) => Slot::Spell,
                _ => Slot::Own,
            },
            gives: gives.map(|(_, node)| node.table().cloned()).transpose()?,
            says: table.items("says").iter().map(pattern).collect::<input::Result<_>>()?,
            word: table.read("word", pattern)?,
            unless: table.read("unless", pattern)?,
            after: table.read("after", pattern)?,
            also: table.read("also", pattern)?,
            figures: figures.iter().map(|it| Ok((it.key.clone(), pattern(it)?))).collect::<input::Result<_>>()?,
        })
    }

    fn subject(&self) -> &str {
        self.topic.split(' ').next().unwrap_or_default()
    }

    /// Its name and its TOML, with the figures that these words give.
    fn written(&self, scans: &[&Scan]) -> Option<(String, String)> {
        let mut table = self.gives.clone()?;
        for (key, pattern) in &self.figures {
            let Some(text) = scans.iter().find_map(|scan| scan.group(pattern)) else { continue };
            let value = words::count(text).map_or(Value::Text(text.replace(' ', "")), |it| Value::Integer(it.into()));
            match table.get("numbers") {
                Some(_) => table.tables_mut("numbers").for_each(|numbers| numbers.set(key, value.clone())),
                None => table.set(key, value),
            }
        }
        let name = table.get("name").or(table.get("like"))?.label().ok()?;
        let toml = if table.fields.len() == 1 { quoted(&name) } else { Value::Table(table).to_toml() };
        Some((name, toml))
    }
}

fn phrases(book: Rules) -> impl Iterator<Item = &'static Phrase> {
    PHRASES.iter().filter(move |phrase| phrase.book.is_none_or(|own| own == book))
}

/// A bundled trait that follows a hit goes with the attack that names it, and not with all of them.
fn slot_of(name: &str, book: Rules) -> Slot {
    let entry = library::bundled().find(Section::Trait, name).into_iter().find(|entry| entry.suits(book));
    let when = entry.and_then(|entry| entry.table.get("when")?.text().ok());
    if matches!(when, Some("hits" | "wounds")) { Slot::Hit } else { Slot::Own }
}

impl Abilities {
    /// Those that stand alone; or else, when all other abilities are known, those that go with one.
    pub(super) fn read_phrases(&mut self, is_late: bool) {
        let scans = self.wholes();
        for phrase in phrases(self.book).filter(|it| it.gives.is_some() && !it.says.is_empty()) {
            let follows = |after: &Regex| is_late && self.found.iter().any(|found| after.is_match(&found.cues));
            if !phrase.after.as_ref().map_or(!is_late, follows) {
                continue;
            }
            let first = |pattern: &Regex| {
                let is_new = |scan: &&Scan| {
                    let is_unread = |it: regex::Match| is_late || self.passages[scan.passage].is_unread(&it.range());
                    pattern.find(&scan.text).is_some_and(is_unread) && !phrase.unless.iter().any(|it| scan.has(it))
                };
                scans.iter().find(is_new)
            };
            let Some(sources) = phrase.says.iter().map(first).collect::<Option<Vec<_>>>() else { continue };
            if self.on(phrase).is_none() {
                sources.iter().zip(&phrase.says).for_each(|(scan, pattern)| _ = scan.takes(pattern));
                self.add_phrase(phrase, &sources);
            }
        }
    }

    /// A word or two, such as `poison`, stand for the book's usual ability of that name.
    pub(super) fn read_bare_word(&mut self, scan: &Scan) -> Option<usize> {
        self.read_bare(scan, true)
    }

    /// What follows a hit is no spell, though one may share its name.
    pub(super) fn read_bare_trait(&mut self, scan: &Scan) -> Option<usize> {
        self.read_bare(scan, false)
    }

    fn read_bare(&mut self, scan: &Scan, may_be_a_spell: bool) -> Option<usize> {
        let is_bare = scan.text.split_whitespace().count() <= MOST_BARE_WORDS;
        if !is_bare || self.passages[scan.passage].standing == Standing::Prose {
            return None;
        }
        let name = re!(r"[a-z][a-z ]*[a-z]").find(&scan.text)?;
        if let Some(phrase) = phrases(self.book).find(|it| it.word.as_ref().is_some_and(|word| scan.takes(word))) {
            return match self.on(phrase) {
                Some(known) => Some(known).inspect(|&known| self.keep(scan, known)),
                None => self.add_phrase(phrase, &[scan]),
            };
        }
        scan.count_as_read(name.range());
        let name = name.as_str().trim_end_matches(" at will");
        // With a figure, it is another game's ability of that name.
        match bundled_name(Section::Trait, name, self.book).filter(|_| !scan.has(re!(r"\d"))) {
            Some(known) => self.add(known, known, slot_of(known, self.book), quoted(known), &[scan]),
            None if !may_be_a_spell => None,
            None => {
                let uses = reach::uses(scan).unwrap_or(if scan.takes(re!(r"at will")) { reach::AT_WILL } else { 1 });
                self.add_known_spell(bundled_name(Section::Spell, name, self.book)?, uses, scan)
            }
        }
    }

    /// Marks the further words, in any note, that tell of an ability which has been found.
    pub(super) fn read_supplements(&mut self) {
        for phrase in phrases(self.book) {
            let Some(known) = self.on(phrase) else { continue };
            for scan in self.wholes() {
                if phrase.also.iter().chain(&phrase.says).filter(|pattern| scan.takes(pattern)).count() > 0 {
                    self.keep(&scan, known);
                }
            }
        }
        // A description may tell again what a note has said.
        for scan in self.unread() {
            let is_told = |found: &Found| found.slot == Slot::Hit && are_akin(&found.name, &scan.text);
            let is_a_rule =
                self.passages[scan.passage].standing == Standing::Prose && scan.takes(re!(r".*\bsave vs.*"));
            self.found
                .iter()
                .position(is_told)
                .filter(|_| is_a_rule)
                .into_iter()
                .for_each(|known| self.keep(&scan, known));
        }
    }

    /// The ability that has been found on a phrase's subject.
    fn on(&self, phrase: &Phrase) -> Option<usize> {
        let is_on_it = |cues: &str| match phrase.gives {
            Some(_) => cues.split(' ').next() == Some(phrase.subject()),
            None => cues.contains(phrase.subject()),
        };
        self.found.iter().position(|found| is_on_it(&found.cues))
    }

    fn add_phrase(&mut self, phrase: &Phrase, scans: &[&Scan]) -> Option<usize> {
        let (name, toml) = phrase.written(scans)?;
        self.add(&name, &phrase.topic, phrase.slot, toml, scans)
    }
}
