//! The definitions that a scenario does not give itself: the bundled ones, or its `[[book]]`s in their place.

use std::cell::RefCell;
use std::sync::{Arc, LazyLock};

use super::{Entry, Shelf};
use beleaguer_input::{self as input, Node, Table, Value};
use beleaguer_input::{Place, Result};

static BUNDLED: LazyLock<Arc<Shelf>> = LazyLock::new(|| {
    let mut shelf = Shelf::default();
    for file in beleaguer_data::DEFINITIONS {
        let table = input::parse(file.text, &Place::file(file.name));
        table.and_then(|table| shelf.add_file(&table, true)).expect("the bundled definitions are valid");
    }
    Arc::new(shelf)
});

/// The definitions that come with the program.
pub fn bundled() -> &'static Shelf {
    &BUNDLED
}

/// A shelf that knows which of its entries a fight has needed.
pub struct Books {
    shelf: Arc<Shelf>,
    is_used: RefCell<Vec<bool>>,
}

impl Books {
    /// The bundled ones.
    pub fn bundled() -> Self {
        Self::of(BUNDLED.clone())
    }

    /// Reads a scenario's `book` key.
    pub fn read(books: &Node) -> Result<Self> {
        let mut shelf = Shelf::default();
        books.each(|book| shelf.add_file(book.table()?, true))?;
        Ok(Self::of(Arc::new(shelf)))
    }

    fn of(shelf: Arc<Shelf>) -> Self {
        Self { is_used: RefCell::new(vec![false; shelf.all().len()]), shelf }
    }

    /// All of them.
    pub fn shelf(&self) -> &Shelf {
        &self.shelf
    }

    /// An entry of any other shelf is passed over.
    pub fn note_use(&self, entry: &Entry) {
        if let Some(at) = self.shelf.all().element_offset(entry) {
            self.is_used.borrow_mut()[at] = true;
        }
    }

    /// The `book` key that has just the entries which were used, in their files and their order.
    pub fn used(&self, place: &Place) -> Node {
        let is_used = self.is_used.borrow();
        let entries = self.shelf.all().iter().zip(is_used.iter());
        let used: Vec<_> = entries.filter(|(_, is_used)| **is_used).map(|(entry, _)| entry).collect();
        let books = used.chunk_by(|one, next| one.file == next.file).map(|entries| book(entries, place));
        Node::new("book", Value::List(books.collect()), place)
    }
}

fn book(entries: &[&Entry], place: &Place) -> Node {
    let section = |entries: &[&Entry]| {
        let definitions = entries.iter().map(|entry| definition(entry));
        Node::new(entries[0].section.key(), Value::List(definitions.collect()), place)
    };
    let fields = entries.chunk_by(|one, next| one.section == next.section).map(section).collect();
    Node::new("book", Value::Table(Table { fields, place: place.clone() }), place)
}

fn definition(entry: &Entry) -> Node {
    let mut table = entry.table.clone();
    if let Some(rules) = entry.book {
        table.set("rules", Value::Text(rules.name().into()));
    }
    Node::new(entry.section.key(), Value::Table(table), &entry.table.place)
}
