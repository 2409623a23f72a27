//! Other people's formats in: stat blocks, spreadsheets, characters and virtual-tabletop maps.
//!
//! ```
//! use beleaguer_import::Import;
//!
//! let mut import = Import::default();
//! import.add_bytes(b"Marsh Ogre: AC 5, HD 3+1, hp 15, MV 90' (30'), #AT 2, D 2-8 + curse, ML 9", "notes.txt")?;
//! let ogre = &import.creatures()[0].creature;
//! assert_eq!((ogre.aac, ogre.speed, ogre.attacks[0].damage.to_string()), (14, 30, "2d4".into()));
//! assert_eq!(ogre.ignored, ["curse"]);
//! assert!(import.to_toml().contains("name = \"marsh ogre\""));
//! # Ok::<(), beleaguer_import::Error>(())
//! ```

mod abilities;
mod creature;
mod party;
mod piece;
mod source;
mod table;
mod warnings;

use std::collections::HashMap;
use std::fmt;
use std::io::Read;
use std::path::Path;

use beleaguer_bestiary::Builder;
use beleaguer_blocks::{Block, Contents, Field};
use beleaguer_input::{self as input, ErrorKind, Node, Result, names};
pub use beleaguer_input::{Error, Place};
use beleaguer_rules::library::{Library, Section, index_key};
use beleaguer_state::setup::{Creature, Rules};
pub use beleaguer_vtt::Picture;

use self::creature::Habits;
pub use self::piece::{Piece, PieceKind};
pub use self::source::Source;
use self::table::Table;
use self::warnings::Warning;

/// What some files hold.
#[derive(Debug, Default)]
pub struct Import {
    creatures: Vec<Imported>,
    skipped: Vec<Skipped>,
    map: Option<Vec<String>>,
    /// About the map.
    notes: Vec<String>,
    doubts: Vec<Warning>,
    /// Each creature's table; or a whole file that was TOML already.
    tables: Vec<String>,
    is_toml: bool,
    /// How many have asked for each name.
    names: HashMap<String, usize>,
}

/// A creature that can be played.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Imported {
    /// Its figures, under its own book's rules.
    pub creature: Creature,
    /// The rules that it is written for.
    pub rules: Rules,
    /// The file that it came from.
    pub file: String,
    /// The line on which its figures start.
    pub line: usize,
    /// Every part of its block, and what became of it. A creature that was TOML already has none.
    pub pieces: Vec<Piece>,
    /// The bundled creature from which it has abilities that its block does not give.
    pub namesake: Option<String>,
    /// How many there are, if its block says, as in `Goblins (6)`.
    pub count: Option<u8>,
}

/// A block that could not be read. It displays with its file, line and reason.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Skipped {
    /// The creature's name, as far as it is known.
    pub name: String,
    /// What is wrong with it.
    pub reason: String,
    /// The file that it is in.
    pub file: String,
    /// The line on which it starts.
    pub line: usize,
}

impl fmt::Display for Skipped {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}, line {}: `{}` is skipped: {}", self.file, self.line, self.name, self.reason)
    }
}

impl Import {
    /// Adds what a file holds, whatever its format. A block that cannot be read is [skipped](Self::skipped).
    ///
    /// # Errors
    /// If the file as a whole cannot be read, or has nothing to import. What was added before is kept.
    pub fn add_file(&mut self, path: &Path) -> Result<(), Error> {
        let file = input::text::place_of(path);
        self.add(Source::open(path, &file)?, &file)
    }

    /// The same for a stream. `name` stands for it in messages.
    pub fn add_stream(&mut self, stream: impl Read, name: &str) -> Result<(), Error> {
        let file = Place::file(name);
        self.add(Source::read(stream, &file)?, &file)
    }

    /// The same for a file's contents.
    pub fn add_bytes(&mut self, bytes: &[u8], name: &str) -> Result<(), Error> {
        self.add_stream(bytes, name)
    }

    /// The creatures, in the order found.
    pub fn creatures(&self) -> &[Imported] {
        &self.creatures
    }

    /// The blocks that could not be read.
    pub fn skipped(&self) -> &[Skipped] {
        &self.skipped
    }

    /// The rows of the map, if there was one.
    pub fn map(&self) -> Option<&[String]> {
        self.map.as_deref()
    }

    /// What was changed on the way, or could be read otherwise. What holds for several blocks is said once.
    pub fn notes(&self) -> Vec<String> {
        [warnings::gathered(&self.doubts), self.notes.clone()].concat()
    }

    /// The blocks that were skipped, with a line for each reason, and then the [notes](Self::notes).
    pub fn warnings(&self) -> Vec<String> {
        let warning = |Skipped { name, reason, file, line }: &Skipped| Warning {
            file: file.clone(),
            line: *line,
            name: name.clone(),
            text: format!("skipped, since {reason}"),
        };
        [warnings::gathered(&Vec::from_iter(self.skipped.iter().map(warning))), self.notes()].concat()
    }

    /// The `[[creature]]` tables alone; none if they came from a file of TOML.
    pub fn tables(&self) -> &[String] {
        if self.is_toml { &[] } else { &self.tables }
    }

    /// All of it, as a file that a scenario's `bestiary` and `map` read.
    pub fn to_toml(&self) -> String {
        if self.is_toml {
            return self.tables.concat();
        }
        let mut parts = vec!["format = 1\n".to_owned()];
        parts.extend(self.map.iter().map(|rows| format!("map = '''\n{}\n'''\n", rows.join("\n"))));
        if !self.tables.is_empty() {
            parts.push("# `ignored` lists what is not played, and `estimated` what was guessed or simplified. Correct any key.\n".into());
        }
        [parts, self.tables.clone()].concat().join("\n")
    }

    /// The same for a file that has been opened.
    pub fn add(&mut self, source: Source, file: &Place) -> Result<()> {
        let is_first = self.tables.is_empty() && self.map.is_none();
        if self.is_toml || matches!(source, Source::Toml(_)) && !is_first {
            return Err(
                file.invalid("a TOML file is not merged with others: list them all under a scenario's `bestiary`")
            );
        }
        match source {
            Source::Toml(text) => self.add_toml(text, file),
            Source::Map(_) if self.map.is_some() => {
                Err(file.invalid("this is a second map: import them one at a time"))
            }
            Source::Map(text) => {
                let (rows, notes) = beleaguer_vtt::read(&text, file)?;
                self.map = Some(rows);
                self.notes.extend(notes.iter().map(|note| format!("{file}: {note}")));
                Ok(())
            }
            Source::Text(text) => {
                let Contents { blocks, sheets } = beleaguer_blocks::read(&text, file)?;
                if blocks.is_empty() && sheets.is_empty() {
                    let cause = "no stat block was found. One needs an armour class, hit dice or hit points, and attacks, \
                        as in `Orc: AC 6, HD 1, MV 120' (40'), #AT 1, D 1-6`";
                    return Err(file.error(ErrorKind::Syntax, cause));
                }
                let habits = Habits::of(&blocks);
                blocks.iter().for_each(|block| self.add_block(block, habits, file));
                for sheet in sheets {
                    let (line, character) = (sheet.line, party::read(&sheet));
                    let name = self.name_for(&character.name, &file.at_line(line));
                    let book = character.book;
                    self.add_creature(&name, None, &file.at_line(line), Ok((character.finish(), book)));
                }
                Ok(())
            }
        }
    }

    fn add_toml(&mut self, text: String, file: &Place) -> Result<()> {
        let top = input::parse(&text, file)?;
        let mut library = Library::new(top.read("rules", Node::named)?.unwrap_or(Rules::Bx));
        library.own.add_file(&top, false)?;
        let mut creatures = Vec::new();
        for entry in library.own.entries(Section::Creature) {
            let rules = entry.book.unwrap_or(library.rules);
            let creature = Builder::new(&library, table::blank(rules)).creature(entry)?.creature;
            let (file, line) = (file.to_string(), entry.table.place.line());
            creatures.push(Imported { creature, rules, file, line, pieces: Vec::new(), namesake: None, count: None });
        }
        self.map = top.read("map", Node::text)?.map(|rows| rows.lines().map(String::from).collect());
        (self.creatures, self.tables, self.is_toml) = (creatures, vec![text], true);
        Ok(())
    }

    fn add_block(&mut self, block: &Block, habits: Habits, file: &Place) {
        let place = file.at_line(block.line);
        let name = self.name_for(block.get(Field::Name).unwrap_or_default(), &place);
        let variants = creature::variants(block);
        if variants.is_empty() {
            let known = self.creatures.len();
            self.add_creature(&name, None, &place, creature::read(block, &name, habits));
            self.creatures[known..].iter_mut().for_each(|added| added.count = block.count);
        }
        for (at, (dice, variant)) in variants.iter().enumerate() {
            let own = format!("{name} ({dice})");
            self.add_creature(&own, (at == 0).then_some(&name), &place, creature::read(variant, &own, habits));
        }
    }

    fn name_for(&mut self, printed: &str, place: &Place) -> String {
        let name = names::excerpt(&printed.to_lowercase().replace('*', ""));
        if name.contains(char::is_alphanumeric) {
            return name;
        }
        self.doubt(place, "creature", "the block has no name".into());
        "creature".into()
    }

    fn doubt(&mut self, place: &Place, name: &str, text: String) {
        self.doubts.push(Warning { file: place.path().into(), line: place.line(), name: name.into(), text });
    }

    fn add_creature(&mut self, wanted: &str, alias: Option<&str>, place: &Place, read: Result<(Table, Rules), String>) {
        let mut name = wanted.to_owned();
        while let Some(asked) = self.names.get_mut(&index_key(&name)) {
            *asked += 1;
            name = format!("{name} {asked}");
        }
        let aliases =
            Vec::from_iter(alias.filter(|alias| !self.names.contains_key(&index_key(alias))).map(String::from));
        let built = read.and_then(|(table, rules)| {
            let toml = table.to_toml(&name, &aliases, rules);
            Ok((table::trial(&toml, rules)?, rules, table, toml))
        });
        let (file, line) = (place.path().to_owned(), place.line());
        let (creature, rules, Table { pieces, namesake, doubts, .. }, toml) = match built {
            Ok(built) => built,
            Err(reason) => return self.skipped.push(Skipped { name: wanted.into(), reason, file, line }),
        };
        let renamed = (name != wanted).then(|| "numbered, since its name was taken".into());
        let borrowed = namesake.as_ref().map(|_| {
            "given abilities of the bundled creature of its kind; delete any that it lacks from the TOML".into()
        });
        doubts.into_iter().chain(renamed).chain(borrowed).for_each(|doubt| self.doubt(place, &name, doubt));
        self.names.extend(aliases.iter().chain([&name]).map(|name| (index_key(name), 1)));
        self.tables.push(toml);
        self.creatures.push(Imported { creature, rules, file, line, pieces, namesake, count: None });
    }
}
