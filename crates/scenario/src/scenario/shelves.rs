//! The definitions that a scenario can name: its own, its bestiaries', and the books'.

use std::path::Path;

use beleaguer_import::{Import, Source};
use beleaguer_input::{self as input, Node, Result, Table, Value, text};
use beleaguer_rules::library::{Books, Library, Section};
use beleaguer_rules::{Rules, read};

use super::ground;

pub struct Shelves {
    pub library: Library,
    /// The name of the rule set.
    pub rule_set: Node,
    /// The contents of each bestiary, and last those of the file that `rules` names, if it names one.
    pub files: Vec<Node>,
    /// The blocks in them that could not be read.
    pub import_notes: Vec<String>,
}

impl Shelves {
    pub fn read(top: &Table, rules: &Node, folder: &Path) -> Result<Self> {
        let mut shelves = Self {
            library: Library::new(Rules::Bx),
            rule_set: rules.clone(),
            files: Vec::new(),
            import_notes: Vec::new(),
        };
        if let Some(books) = top.get("book") {
            shelves.library.books = Books::read(books)?;
        }
        top.read("bestiary", |paths| paths.each(|path| shelves.add(path, folder).map(drop)))?;
        if rules.text().is_ok_and(|name| name.to_lowercase().ends_with(".toml")) {
            let file = shelves.add(rules, folder)?;
            let [only] = file.items(Section::RuleSet.key()) else {
                return Err(rules.place.invalid(format!("`{}` must hold one [[rule_set]]", rules.text()?)));
            };
            shelves.rule_set = rules.with_text(only.table()?.require("name")?.text()?);
        }
        // The slash of `b/x` names no book.
        if let Ok(bundled) = shelves.rule_set.named::<Rules>() {
            shelves.rule_set = rules.with_text(bundled.name());
        }
        let library = &mut shelves.library;
        library.own.add_sections(top, None)?;
        library.scenario = Some(top.clone());
        library.rules = read::rule_set(&library.resolve(Section::RuleSet, &shelves.rule_set, Rules::Bx)?)?.base;
        Ok(shelves)
    }

    fn add(&mut self, name: &Node, folder: &Path) -> Result<Table> {
        let table = self.contents(name, folder)?;
        self.library.own.add_file(&table, false)?;
        self.files.push(Node::new("bestiary", Value::Table(table.clone()), &name.place));
        Ok(table)
    }

    fn contents(&mut self, name: &Node, folder: &Path) -> Result<Table> {
        if let Value::Table(table) = &name.value {
            return Ok(table.clone());
        }
        let path = ground::path_in(folder, name.text()?);
        let file = text::place_of(&path);
        let toml = match Source::open(&path, &name.place)? {
            Source::Toml(toml) => toml,
            Source::Map(_) => return Err(name.place.invalid(format!("`{file}` is a map: name it under `map`"))),
            other => {
                let mut import = Import::default();
                import.add(other, &file)?;
                self.import_notes.extend(import.warnings());
                import.to_toml()
            }
        };
        input::parse(&toml, &file)
    }
}
