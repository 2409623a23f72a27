//! Everything that can be asked for by name: the user's definitions, then the bundled ones.

mod books;
mod layers;
mod shelf;

use beleaguer_state::setup::Rules;
pub use books::{Books, bundled};
pub use layers::{Given, Layers};
pub use shelf::{Entry, Section, Shelf, index_key};

use crate::error::{Error, ErrorKind, Result};
use crate::input::{Node, Value, names};

const MAX_LIKES: usize = 16;

/// The definitions in force for one scenario.
pub struct Library {
    pub rules: Rules,
    pub own: Shelf,
    pub books: Books,
}

impl Library {
    pub fn new(rules: Rules) -> Self {
        Self { rules, own: Shelf::default(), books: Books::bundled() }
    }

    /// The definitions that go by a name, best first: the user's, then those of `book`, then the other book's.
    pub fn matches(&self, section: Section, name: &str, book: Rules) -> Vec<&Entry> {
        let (chosen, name) = split_book(name);
        let book = chosen.unwrap_or(book);
        let ranked = |shelf| {
            let mut entries = Shelf::find(shelf, section, name);
            entries.sort_by_key(|entry| !entry.suits(book));
            entries
        };
        match chosen {
            Some(_) => ranked(self.books.shelf()).into_iter().filter(|entry| entry.suits(book)).collect(),
            None => [ranked(&self.own), ranked(self.books.shelf())].concat(),
        }
    }

    /// What a name or a table says, over all that it is `like`. Figures in a table are read as `book` prints them.
    pub fn resolve<'a>(&'a self, section: Section, node: &'a Node, book: Rules) -> Result<Layers<'a>> {
        match &node.value {
            Value::Table(table) => self.follow(section, Layers::of(table, book), table.get("like"), book),
            Value::Text(_) => self.named(section, node, book),
            _ => Err(node.expected("a name or a table of keys")),
        }
    }

    /// The definition that a text names, over all that it is `like`.
    pub fn named<'a>(&'a self, section: Section, name: &Node, book: Rules) -> Result<Layers<'a>> {
        self.follow(section, Layers::default(), Some(name), book)
    }

    /// A definition, over all that it is `like`.
    pub fn expand<'a>(&'a self, entry: &'a Entry) -> Result<Layers<'a>> {
        let book = entry.book.unwrap_or(self.rules);
        self.follow(entry.section, Layers::of(&entry.table, book), entry.table.get("like"), book)
    }

    /// Puts the definition that `like` names under the layers, and so on down.
    pub fn follow<'a>(
        &'a self,
        section: Section,
        mut layers: Layers<'a>,
        like: Option<&Node>,
        book: Rules,
    ) -> Result<Layers<'a>> {
        let Some(like) = like else { return Ok(layers) };
        if layers.depth() > MAX_LIKES {
            return Err(like.past_limit(format!("{MAX_LIKES} definitions in a chain")));
        }
        let name = like.text()?;
        let matches = self.matches(section, name, book);
        // Passing over what is already in the chain lets a user's goblin be like the book's.
        let Some(entry) = matches.iter().find(|entry| !layers.holds(&entry.table)) else {
            let circle = || like.place.invalid(format!("`{}` is defined as like itself", names::excerpt(name)));
            return Err(if matches.is_empty() { self.unknown(section, like, book) } else { circle() });
        };
        let book = entry.book.unwrap_or(self.rules);
        self.books.note_use(entry);
        layers.push_definition(&entry.table, book);
        self.follow(section, layers, entry.table.get("like"), book)
    }

    fn unknown(&self, section: Section, name: &Node, book: Rules) -> Error {
        let (chosen, bare) = split_book(name.text().unwrap_or_default());
        let entries = self.own.entries(section).chain(self.books.shelf().entries(section));
        let book = chosen.unwrap_or(book);
        let offered = entries.filter(|entry| chosen.is_none() || entry.suits(book));
        let mut cause = names::unknown(section.key(), bare, offered.map(|entry| entry.name.as_str()));
        let has_it = |other: &Section| !self.matches(*other, bare, book).is_empty();
        match Section::ALL.into_iter().find(has_it) {
            Some(other) if other == section => cause += " Only the other book has it",
            Some(other) => cause += &format!(" `{}` is among the {}s", names::excerpt(bare), other.key()),
            None => {}
        }
        name.place.error(ErrorKind::UnknownName, cause)
    }
}

/// Splits `bx/ogre` into the book and the name.
fn split_book(name: &str) -> (Option<Rules>, &str) {
    let split = name.rsplit_once('/').and_then(|(book, name)| Some((<Rules as names::Named>::find(book)?, name)));
    split.map_or((None, name), |(book, name)| (Some(book), name))
}
