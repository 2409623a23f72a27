//! Everything that can be asked for by name: the user's definitions, then the bundled ones.

mod books;
mod layers;
mod shelf;

use std::sync::LazyLock;

use crate::Rules;
pub use books::{Books, bundled};
pub use layers::{Given, Layers};
pub use shelf::{Entry, Section, Shelf, index_key};

use beleaguer_input::{Error, ErrorKind, Result};
use beleaguer_input::{Node, Table, Value, names};

const NAMING_KEYS: [&str; 2] = ["name", "tags"];
const MAX_LIKES: usize = 16;

/// The definitions in force for one scenario.
pub struct Library {
    /// The rules whose book is looked in first.
    pub rules: Rules,
    /// The user's.
    pub own: Shelf,
    /// The rest.
    pub books: Books,
    /// The scenario's keys, for its `[tuning]` and the names that it gives.
    pub scenario: Option<Table>,
}

impl Library {
    /// The bundled definitions alone.
    pub fn new(rules: Rules) -> Self {
        Self { rules, own: Shelf::default(), books: Books::bundled(), scenario: None }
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

    /// The definitions of one kind: the user's, and then the books'.
    pub fn entries(&self, section: Section) -> impl Iterator<Item = &Entry> {
        self.own.entries(section).chain(self.books.shelf().entries(section))
    }

    /// What the scenario's `[tuning]` gives for one figure of a rule.
    pub(crate) fn tuned(&self, rule: &str, key: &str) -> Option<&Node> {
        let tuning = self.scenario.as_ref()?.get("tuning")?.table().ok()?;
        tuning.get(rule)?.table().ok()?.get(key)
    }

    /// Every name or tag that anything is given, at any depth. The bundled ones always count, since a stored scenario
    /// keeps only the definitions that it has used.
    pub fn all_names(&self) -> Vec<&str> {
        static BUNDLED: LazyLock<Vec<&str>> = LazyLock::new(|| {
            let mut names = Vec::new();
            bundled().all().iter().for_each(|entry| add_names(&entry.table, &mut names));
            // The maneuvers that the engine itself plays are defined nowhere, but the rule sets list them.
            let sets = bundled().entries(Section::RuleSet);
            let lists = sets.flat_map(|set| ["maneuvers", "house_maneuvers"].map(|key| set.table.items(key)));
            names.extend(lists.flatten().filter_map(|name| name.text().ok()));
            names
        });
        let mut names = Vec::new();
        self.unbundled_tables().for_each(|table| add_names(table, &mut names));
        names.extend(BUNDLED.iter());
        names
    }

    /// The name of every tally that any step keeps.
    pub(crate) fn all_tallies(&self) -> Vec<&str> {
        static BUNDLED: LazyLock<Vec<&str>> = LazyLock::new(|| {
            let mut names = Vec::new();
            bundled().all().iter().for_each(|entry| add_tallies(&entry.table, &mut names));
            names
        });
        let mut names = Vec::new();
        self.unbundled_tables().for_each(|table| add_tallies(table, &mut names));
        names.extend(BUNDLED.iter());
        names
    }

    fn unbundled_tables(&self) -> impl Iterator<Item = &Table> {
        let books = self.books.shelf();
        let books = if std::ptr::eq(books, bundled()) { &[] } else { books.all() };
        self.own.all().iter().chain(books).map(|entry| &entry.table).chain(&self.scenario)
    }

    fn unknown(&self, section: Section, name: &Node, book: Rules) -> Error {
        let (chosen, bare) = split_book(name.text().unwrap_or_default());
        let entries = self.entries(section);
        let book = chosen.unwrap_or(book);
        let offered = entries.filter(|entry| chosen.is_none() || entry.suits(book));
        let (noun, shown) = (section.key().replace('_', " "), names::excerpt(bare));
        let offered = Vec::from_iter(offered.map(|entry| entry.name.as_str()));
        let mut kinds =
            Vec::from_iter(offered.iter().copied().filter(|it| it.split(' ').any(|word| names::same(word, bare))));
        kinds.sort_unstable();
        kinds.dedup();
        let has_it = |other: &Section| !self.matches(*other, bare, book).is_empty();
        let cause = match Section::ALL.into_iter().filter(|&it| it != Section::TraitKey).find(has_it) {
            Some(other) if other == section => format!("unknown {noun} `{shown}`: only the other book has it"),
            _ if kinds.len() > 1 => format!("unknown {noun} `{shown}`; which of these? {}", kinds.join(", ")),
            Some(Section::Weapon) => {
                format!("unknown {noun}: `{shown}` is among the weapons, for `attacks` or `missiles`")
            }
            Some(other) => format!("unknown {noun}: `{shown}` is among the {}s", other.key()),
            None => names::unknown(&noun, bare, offered),
        };
        name.place.error(ErrorKind::UnknownName, cause)
    }
}

fn add_names<'a>(table: &'a Table, found: &mut Vec<&'a str>) {
    for item in table.fields.iter().flat_map(Node::items) {
        match &item.value {
            Value::Table(inner) => add_names(inner, found),
            Value::Text(name) if NAMING_KEYS.iter().any(|key| names::same(key, &item.key)) => found.push(name),
            _ => {}
        }
    }
}

fn add_tallies<'a>(table: &'a Table, found: &mut Vec<&'a str>) {
    for item in table.fields.iter().flat_map(Node::items) {
        match &item.value {
            Value::Table(tallies) if names::same(&item.key, "tally") => {
                found.extend(tallies.fields.iter().map(|field| field.key.as_str()));
            }
            Value::Table(inner) => add_tallies(inner, found),
            _ => {}
        }
    }
}

/// Splits `bx/ogre` into the book and the name.
fn split_book(name: &str) -> (Option<Rules>, &str) {
    let split = name.rsplit_once('/').and_then(|(book, name)| Some((<Rules as names::Named>::find(book)?, name)));
    split.map_or((None, name), |(book, name)| (Some(book), name))
}
