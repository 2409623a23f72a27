//! A `[[creature]]` in the making, with the account of where it came from.

use beleaguer_bestiary::Builder;
use beleaguer_input::{self as input, Error, Keys, Node, Place, names, quoted};
use beleaguer_rules::library::{Library, Section};
use beleaguer_state::setup::{Creature, Rules, Setup, Side};
use beleaguer_state::{Encounter, Square};

use crate::piece::{Piece, PieceKind};

#[derive(Default)]
pub struct Table {
    pub keys: Keys,
    pub pieces: Vec<Piece>,
    /// The bundled creature whose abilities it has.
    pub namesake: Option<String>,
    /// Readings that could have gone the other way.
    pub doubts: Vec<String>,
    ignored: Vec<String>,
    estimated: Vec<String>,
}

impl Table {
    pub fn account(&mut self, text: impl Into<String>, kind: PieceKind, reading: impl Into<String>) {
        self.pieces.push(Piece { text: text.into(), kind, reading: reading.into() });
    }

    /// Shows a text as not understood, and lists it as ignored.
    pub fn give_up(&mut self, text: &str) {
        self.account(text, PieceKind::NotUnderstood, "");
        self.ignore(text);
    }

    pub fn ignore(&mut self, what: impl AsRef<str>) {
        add(&mut self.ignored, what.as_ref());
    }

    pub fn guess(&mut self, what: impl AsRef<str>) {
        add(&mut self.estimated, what.as_ref());
    }

    /// With the block's own words above it, as a comment.
    pub fn to_toml(&self, name: &str, aliases: &[String], book: Rules) -> String {
        let listed = |texts: &[String]| Vec::from_iter(texts.iter().map(quoted));
        let mut keys = Keys::default();
        keys.text("name", name).list("aliases", &listed(aliases)).text("rules", book);
        keys.extend(self.keys.clone());
        keys.list("ignored", &listed(&self.ignored)).list("estimated", &listed(&self.estimated));
        format!("{}[[creature]]\n{}", self.comment(), keys.lines())
    }

    fn comment(&self) -> String {
        let mut lines = Vec::new();
        let printed = Vec::from_iter(self.pieces.iter().filter(|piece| !piece.text.is_empty()));
        for run in printed.chunk_by(|one, next| one.kind == next.kind) {
            let texts = Vec::from_iter(run.iter().map(|piece| piece.text.replace(char::is_control, " ")));
            let glue = if run[0].kind == PieceKind::Figure { ", " } else { " " };
            lines.push(format!("# ({}) {}\n", run[0].kind.name(), texts.join(glue)));
        }
        lines.extend(self.namesake.iter().map(|name| format!("# It also has abilities of the bundled `{name}`.\n")));
        lines.concat()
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

/// A small room with nobody in it.
pub fn blank(rules: Rules) -> Setup {
    Setup::new(rules, "....\n....\n....".parse().expect("it is a map"))
}

/// Puts a table's creature into a fight, so that only what can be played is imported.
pub fn trial(table: &str, rules: Rules) -> Result<Creature, String> {
    let build = || {
        let mut library = Library::new(rules);
        library.own.add_file(&input::parse(table, &Place::file(""))?, false)?;
        let mut builder = Builder::new(&library, blank(rules));
        let entry = library.own.entries(Section::Creature).next().expect("the table is a creature's");
        Ok((builder.creature(entry)?.creature, builder.setup))
    };
    let (creature, mut setup) = build().map_err(Error::into_cause)?;
    let foe = Creature::new("-", Square::new(3, 0));
    setup.sides = vec![Side::new("a", vec![creature.clone()]), Side::new("b", vec![foe])];
    Encounter::new(setup).map(|_| creature).map_err(|error| error.message)
}

/// The name under which a book has a creature, a weapon, a spell or an item.
pub fn bundled_name(section: Section, name: &str, book: Rules) -> Option<&'static str> {
    let mut entries = beleaguer_rules::library::bundled().find(section, name).into_iter();
    entries.find(|entry| entry.suits(book)).map(|entry| entry.name.as_str())
}

/// The dice of the book's weapon that a name ends in.
pub fn usual_damage(name: &str, book: Rules) -> Option<beleaguer_state::Dice> {
    let name = beleaguer_blocks::words::endings(name).find_map(|name| bundled_name(Section::Weapon, name, book))?;
    let library = Library::new(book);
    let like = Node::new("like", input::Value::Text(name.into()), &Place::file(""));
    library.named(Section::Weapon, &like, book).ok()?.read("damage", Node::dice).ok()?
}
