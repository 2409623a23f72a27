//! The map, and the marks on it.

use std::cell::Cell;
use std::collections::BTreeMap;
use std::path::{Path, PathBuf};

use beleaguer_state::{Map, Square};

use beleaguer_import::{Import, Source};
use beleaguer_input::{ErrorKind, Place, Result, Warnings};
use beleaguer_input::{Node, Value, text};

const EXTENSIONS: [&str; 8] = ["txt", "text", "map", "toml", "json", "dd2vtt", "uvtt", "df2vtt"];

/// A map as it was drawn.
pub struct Ground {
    map: Map,
    /// Its rows, with their marks.
    pub rows: String,
    marks: BTreeMap<char, Mark>,
}

struct Mark {
    /// In reading order.
    squares: Vec<Square>,
    place: Place,
    /// The entries that have named it.
    uses: Cell<usize>,
}

impl Ground {
    /// Reads rows in a text or a list, or the file that a text names.
    pub fn read(node: &Node, folder: &Path) -> Result<Self> {
        match &node.value {
            Value::List(rows) => {
                Self::from_rows(rows.iter().map(|row| Ok((row.text()?, row.place.clone()))), &node.place)
            }
            Value::Text(name) if names_file(name, folder) => {
                let path = path_in(folder, name);
                let (file, mut import) = (text::place_of(&path), Import::default());
                match Source::open(&path, &node.place)? {
                    Source::Text(rows) if !rows.trim_start().starts_with('{') => {
                        Self::from_text(&text::tidy(&rows, &file)?, &file)
                    }
                    source => {
                        import.add(source, &file)?;
                        let rows = import.map().ok_or_else(|| node.place.invalid(format!("`{file}` holds no map")))?;
                        Self::from_text(&rows.join("\n"), &file)
                    }
                }
            }
            Value::Text(rows) => Self::from_text(rows, &node.place),
            _ => Err(node.expected("rows of text, or the path of a map file")),
        }
    }

    fn from_text(text: &str, place: &Place) -> Result<Self> {
        Self::from_rows(text.lines().enumerate().map(|(index, row)| Ok((row, place.lines_down(index)))), place)
    }

    fn from_rows<'a>(rows: impl Iterator<Item = Result<(&'a str, Place)>>, whole: &Place) -> Result<Self> {
        let is_blank = |row: &Result<(&str, Place)>| row.as_ref().is_ok_and(|(row, _)| row.trim().is_empty());
        let rows = rows.filter(|row| !is_blank(row)).collect::<Result<Vec<_>>>()?;
        // Word processors join three dots into one character.
        let text = rows.iter().map(|(row, _)| row.trim()).collect::<Vec<_>>().join("\n").replace('\u{2026}', "...");
        let place_of = |row: usize| rows.get(row).map_or(whole, |(_, place)| place);
        let map = text.parse::<Map>().map_err(|error| {
            let kind = if error.message.contains("the limit of") { ErrorKind::PastLimit } else { ErrorKind::Invalid };
            place_of(error.row).error(kind, &error)
        })?;
        let mut marks = BTreeMap::new();
        let symbols = text.lines().flat_map(|row| row.trim().chars());
        for (square, symbol) in map.squares().zip(symbols).filter(|(_, symbol)| symbol.is_ascii_lowercase()) {
            let new = || Mark { squares: Vec::new(), place: place_of(square.row.into()).clone(), uses: Cell::new(0) };
            marks.entry(symbol).or_insert_with(new).squares.push(square);
        }
        Ok(Self { map, rows: text + "\n", marks })
    }

    /// The squares that have the mark, and how many entries have named it before.
    pub fn marked(&self, node: &Node) -> Result<(&[Square], usize)> {
        let letter = node.text()?.to_lowercase().parse::<char>().ok();
        let Some(mark) = letter.and_then(|letter| self.marks.get(&letter)) else {
            let known: Vec<_> = self.marks.keys().map(char::to_string).collect();
            return Err(node.unknown("mark on the map", known.iter().map(String::as_str)));
        };
        Ok((&mark.squares, mark.uses.replace(mark.uses.get() + 1)))
    }

    /// The map, once the units have taken their marks.
    pub fn finish(self, warnings: &mut Warnings) -> Map {
        for (letter, mark) in self.marks.iter().filter(|(_, mark)| mark.uses.get() == 0) {
            let capital = letter.to_ascii_uppercase();
            let hint =
                if "TXE".contains(capital) { format!("; the terrain is a capital `{capital}`") } else { String::new() };
            warnings.add(&mark.place, format!("no unit starts at the mark `{letter}`, which is plain floor{hint}"));
        }
        self.map
    }
}

/// A file that a scenario names. Its path may have been written on Windows.
pub fn path_in(folder: &Path, name: &str) -> PathBuf {
    folder.join(name.trim().replace('\\', "/"))
}

fn has_extension(path: &Path, extensions: &[&str]) -> bool {
    path.extension().is_some_and(|own| extensions.iter().any(|extension| own.eq_ignore_ascii_case(extension)))
}

/// Tells a path from a map of one row, which `cave.txt` could also be.
pub fn names_file(text: &str, folder: &Path) -> bool {
    let path = path_in(folder, text);
    let looks_like_one = text.contains(['/', '\\']) || has_extension(&path, &EXTENSIONS);
    !text.contains('\n') && (looks_like_one || path.is_file())
}

/// A room with space to move for units that cover so many squares.
pub fn open_room(covered: usize, sides: usize) -> Map {
    let short = (4 * covered).isqrt().max(8);
    let long = short * 3 / 2;
    let rows = if sides > 2 { long } else { short };
    format!("{}\n", ".".repeat(long)).repeat(rows).parse().expect("the most units need less than the largest map")
}
