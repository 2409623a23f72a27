//! Results go to standard output, and all else to standard error. `println!` is not used: it panics on a closed pipe.

use std::fmt::Display;
use std::fs::{self, File};
use std::io::{self, ErrorKind, Write};
use std::path::{Path, PathBuf};

use beleaguer_arena::Briefing;
use comfy_table::{CellAlignment, ContentArrangement, ContentLineStyle, LineStyle, Table, TableStyle};
use serde::Serialize;

use crate::failure::{Failure, Result};

const WIDTH: usize = 100;

/// Prints a result, and ends the line.
pub(crate) fn print(text: impl Display) -> Result {
    let mut out = io::stdout().lock();
    writeln!(out, "{}", inert(text)).and_then(|()| out.flush()).map_err(|error| match error.kind() {
        ErrorKind::BrokenPipe => Failure::ClosedPipe,
        _ => Failure::failed(format_args!("cannot write to standard output: {error}")),
    })
}

/// Spells out the characters that would command a terminal, as JSON does, since files put their own text in outputs.
fn inert(text: impl Display) -> String {
    let mut shown = String::new();
    for letter in text.to_string().chars() {
        match letter {
            '\n' | '\t' => shown.push(letter),
            // These turn the direction of the text that follows.
            _ if letter.is_control() || matches!(letter, '\u{202a}'..='\u{202e}' | '\u{2066}'..='\u{2069}') => {
                shown += &format!("\\u{:04x}", u32::from(letter))
            }
            _ => shown.push(letter),
        }
    }
    shown
}

/// Writes a file that is not there yet: whole, or not at all.
pub(crate) fn create(path: &Path, contents: impl AsRef<[u8]>) -> Result {
    let mut file = open_new(path)?;
    let written = file.write_all(contents.as_ref()).and_then(|()| file.sync_data());
    drop(file);
    written.map_err(|error| {
        // The write's own error is the one to tell.
        let _ = fs::remove_file(path);
        Failure::failed(format_args!("cannot write {}: {error}", path.display()))
    })
}

/// Writes files that are not there yet: all of them, or none.
pub(crate) fn create_all(files: &[(PathBuf, impl AsRef<[u8]>)]) -> Result {
    for (at, (path, contents)) in files.iter().enumerate() {
        create(path, contents).inspect_err(|_| files[..at].iter().for_each(|(path, _)| _ = fs::remove_file(path)))?;
    }
    Ok(())
}

/// Makes sure that [`create`] could write a file, before long work that leads up to it.
pub(crate) fn check_new(path: &Path) -> Result {
    drop(open_new(path)?);
    fs::remove_file(path).map_err(Failure::failed)
}

fn open_new(path: &Path) -> Result<File> {
    File::create_new(path).map_err(|error| match error.kind() {
        ErrorKind::AlreadyExists => {
            Failure::bad_input(format_args!("{} exists already: remove it, or write elsewhere", path.display()))
        }
        ErrorKind::StorageFull | ErrorKind::QuotaExceeded => {
            Failure::failed(format_args!("cannot write {}: {error}", path.display()))
        }
        _ => Failure::bad_input(format_args!("cannot write {}: {error}", path.display())),
    })
}

/// A paragraph that starts with `lead`, and hangs under the end of that.
pub(crate) fn wrap(lead: &str, text: &str) -> String {
    let hang = " ".repeat(lead.chars().count());
    let options = textwrap::Options::new(WIDTH).word_splitter(textwrap::WordSplitter::NoHyphenation);
    textwrap::fill(text, options.initial_indent(lead).subsequent_indent(&hang))
}

/// Prints the one document that `--json` promises.
pub(crate) fn json(document: &impl Serialize) -> Result {
    print(serde_json::to_string_pretty(document).map_err(Failure::failed)?)
}

/// Prints a line to standard error.
pub(crate) fn aside(text: impl Display) {
    // A closed standard error is no reason to give up the work.
    let _ = writeln!(io::stderr(), "{}", inert(text));
}

/// A scenario's name, rules and notes, as whole lines.
pub(crate) fn briefing(briefing: &Briefing) -> String {
    let notes: String = briefing.notes.iter().map(|note| format!("  {note}\n")).collect();
    format!("{}, under {}\n{notes}", briefing.name, briefing.rules_in_force)
}

/// Which house rules are on and how to turn them off, as whole lines. The rule set's name does not tell a newcomer.
pub(crate) fn house_rules(briefing: &Briefing) -> String {
    if briefing.house_rules.is_empty() {
        return String::new();
    }
    let list = wrap("  House rules are on: ", &briefing.house_rules.join(", "));
    format!("{list}\n  To play by the book alone, put house_rules = false at the top of the scenario.\n")
}

/// A table that wraps to the terminal. Columns whose cells all start with a figure are set flush right.
pub(crate) fn table<H: ToString>(
    header: impl IntoIterator<Item = H>,
    rows: impl IntoIterator<Item = Vec<String>>,
) -> String {
    let rows: Vec<_> = rows.into_iter().collect();
    let mut table = Table::new();
    table.load_style(STYLE).set_content_arrangement(ContentArrangement::Dynamic);
    table.set_header(header.into_iter().map(|title| title.to_string())).add_rows(rows.clone());
    for (index, column) in table.column_iter_mut().enumerate() {
        column.set_padding((u16::from(index > 0), 0));
        if rows.iter().filter_map(|row| row.get(index)).all(|cell| is_figure(cell)) {
            column.set_cell_alignment(CellAlignment::Right);
        }
    }
    table.trim_fmt()
}

const STYLE: TableStyle = TableStyle::new()
    .header_lines(ContentLineStyle::none().junction(' '))
    .header_separator(LineStyle::none().fill('─').junction('─'))
    .content_lines(ContentLineStyle::none().junction(' '));

fn is_figure(cell: &str) -> bool {
    cell.starts_with("no finding")
        || cell.trim_start_matches(['+', '-']).chars().next().is_none_or(|first| first.is_ascii_digit())
}

pub(crate) fn warn(warnings: impl IntoIterator<Item = impl std::fmt::Display>) {
    warnings.into_iter().for_each(|warning| aside(format_args!("warning: {warning}")));
}
