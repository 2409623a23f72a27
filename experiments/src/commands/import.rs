//! Other formats, written as TOML.

use std::io::{self, IsTerminal};
use std::path::PathBuf;

use beleaguer_import::{Import, Imported, Piece, PieceKind};
use beleaguer_report::wording::several;
use beleaguer_state::Dice;
use beleaguer_state::setup::{Creature, Weapon};
use serde_json::{Value, json};

use crate::failure::{Failure, Result};
use crate::output;

/// With more creatures than this, their blocks are shown only if `--review` asks.
const SHOWN: usize = 10;

#[derive(clap::Args)]
pub(crate) struct Args {
    /// Text, Markdown, HTML, CSV, JSON, YAML, or a .dd2vtt, .uvtt or .df2vtt map [default: standard input]
    #[arg(value_name = "FILE", value_hint = clap::ValueHint::FilePath)]
    files: Vec<PathBuf>,
    /// A new file to write the TOML to [default: standard output]
    #[arg(long, value_name = "FILE")]
    out: Option<PathBuf>,
    /// Print what was read as one JSON document, instead of TOML
    #[arg(long)]
    json: bool,
    /// Print each block beside what was read from it, instead of TOML
    #[arg(long, conflicts_with = "json")]
    review: bool,
}

pub(crate) fn run(args: Args) -> Result {
    let (mut import, mut faults) = (Import::default(), Vec::new());
    for file in if args.files.is_empty() { vec!["-".into()] } else { args.files } {
        let added = if file.as_os_str() == "-" {
            if io::stdin().is_terminal() {
                output::aside("Paste the stat blocks, and then press Ctrl-D (on Windows, Ctrl-Z and Enter).");
            }
            import.add_stream(io::stdin().lock(), "standard input")
        } else {
            import.add_file(&file)
        };
        match added {
            // A mistyped name is no reason to write half a bestiary.
            Err(fault) if fault.kind() == beleaguer_scenario::ErrorKind::Unreadable => {
                return Err(Failure::bad_input(fault));
            }
            added => faults.extend(added.err()),
        }
    }
    let complaints = Vec::from_iter(import.warnings().into_iter().chain(faults.iter().map(ToString::to_string)));
    if import.creatures().is_empty() && import.map().is_none() {
        return Err(Failure::bad_input(if complaints.is_empty() {
            "there is no creature or map to import".into()
        } else {
            complaints.join("\n")
        }));
    }
    if let Some(out) = &args.out {
        output::create(out, import.to_toml())?;
    }
    output::warn(&complaints);
    if args.json {
        return output::json(&document(&import, &faults));
    }
    let in_full = args.review || import.creatures().len() <= SHOWN;
    match args.out {
        Some(out) => output::print(format_args!("{}\nWritten to {}", summary(&import, in_full), out.display())),
        None if args.review => output::print(summary(&import, true)),
        None => {
            output::print(import.to_toml().trim_end())?;
            output::aside(summary(&import, in_full && !io::stdout().is_terminal()));
            Ok(())
        }
    }
}

fn summary(import: &Import, in_full: bool) -> String {
    let (creatures, mut parts) = (import.creatures(), Vec::new());
    if let Some(rows) = import.map() {
        parts.extend(in_full.then(|| rows.join("\n")));
        let (width, height) = (rows[0].len(), rows.len());
        parts.push(format!("A map of {width} x {height} squares. Columns and rows count from 0 at the top left."));
    }
    parts.extend(creatures.iter().filter(|it| in_full && !it.pieces.is_empty()).map(review));
    if !creatures.is_empty() {
        let partly = creatures.iter().filter(|it| !it.creature.ignored.is_empty()).count();
        let (all, skipped) = (several(creatures.len() as u64, "creature"), import.skipped().len());
        parts.push(format!("{all} imported, {partly} with words that are not played; {skipped} skipped."));
        parts.extend((!in_full).then(|| "`--review` shows each block beside what was read from it.".into()));
    }
    parts.join("\n")
}

/// A block on the left, and what was read from it on the right.
fn review(it: &Imported) -> String {
    const HALF: usize = 48;
    let mut said = Vec::new();
    let row = |piece: &Piece| {
        let reading = match piece.kind {
            PieceKind::NotUnderstood => format!("NOT UNDERSTOOD {}", piece.reading),
            PieceKind::Prose if piece.reading.is_empty() => "prose".into(),
            PieceKind::Ability if said.contains(&piece.reading) => "the same".into(),
            PieceKind::Ability if piece.text.is_empty() => {
                format!("from the bundled {}: {}", it.namesake.as_deref().unwrap_or("creature"), piece.reading)
            }
            _ if piece.reading.is_empty() => "no bearing on a fight".into(),
            _ => piece.reading.clone(),
        };
        said = vec![piece.reading.clone()];
        vec![textwrap::fill(&piece.text, HALF), textwrap::fill(&reading, HALF)]
    };
    let heading = format!("{} ({}, line {})", it.creature.name, it.file, it.line);
    format!("{heading}\n{}\n", output::table(["The block says", "Read as"], it.pieces.iter().map(row)))
}

/// What each hit does besides its damage.
fn riders(weapon: &Weapon) -> impl Iterator<Item = &str> {
    weapon.traits.iter().map(|it| it.name.as_str())
}

/// All that it can do in place of its routine, but for shooting.
fn powers(creature: &Creature) -> Vec<String> {
    let actions = creature.traits.iter().filter(|it| it.is_chosen()).map(|it| it.name.clone());
    let blows = creature.spare.iter().filter(|it| it.is_alternative).map(|weapon| {
        let riders = String::from_iter(riders(weapon).map(|rider| format!(" + {rider}")));
        format!("{} ({}{riders})", weapon.name, damage(weapon))
    });
    creature.powers.iter().map(|it| it.name.clone()).chain(actions).chain(blows).collect()
}

fn to_hit(creature: &Creature, weapon: &Weapon) -> i16 {
    weapon.to_hit.unwrap_or(creature.attack_bonus + weapon.magic)
}

fn damage(weapon: &Weapon) -> Dice {
    Dice::new(weapon.damage.count(), weapon.damage.sides(), weapon.damage.plus() + weapon.magic)
}

/// On foot, or else in water.
fn speed(creature: &Creature) -> u16 {
    creature.swim.filter(|_| creature.speed == 0).unwrap_or(creature.speed)
}

fn document(import: &Import, faults: &[beleaguer_scenario::Error]) -> Value {
    let creature = |Imported { creature: it, rules, file, line, pieces, namesake, .. }: &Imported| {
        let piece = |it: &Piece| json!({ "text": it.text, "as": it.kind.name(), "reading": it.reading });
        let blows = |weapons: &[Weapon]| -> Vec<Value> {
            let blow = |weapon: &Weapon| {
                let riders: Vec<_> = riders(weapon).collect();
                json!({ "name": weapon.name, "to_hit": to_hit(it, weapon), "damage": damage(weapon).to_string(), "riders": riders })
            };
            weapons.iter().flat_map(|weapon| vec![blow(weapon); weapon.count.into()]).collect()
        };
        json!({
            "name": it.name,
            "rules": rules.name(),
            "file": file,
            "line": line,
            "class": it.class.name(),
            "level": it.level.to_string(),
            "aac": it.aac,
            "attack_bonus": it.attack_bonus,
            "hp": it.hp.to_string(),
            "mean_hp": it.hp.mean(),
            "speed": speed(it),
            "fly": it.fly,
            "swim": it.swim,
            "attacks": blows(&it.attacks),
            "missiles": blows(&it.missiles),
            "powers": powers(it),
            "traits": Vec::from_iter(it.traits.iter().map(|it| it.label())),
            "like": namesake,
            "ignored": it.ignored,
            "estimated": it.estimated,
            "pieces": Vec::from_iter(pieces.iter().map(piece)),
        })
    };
    let blocks = import
        .skipped()
        .iter()
        .map(|it| json!({ "name": it.name, "reason": it.reason, "file": it.file, "line": it.line }));
    let files = faults
        .iter()
        .map(|it| json!({ "name": it.file(), "reason": it.to_string(), "file": it.file(), "line": it.line() }));
    // A program that reads the rows takes all but `#` for floor, so windows are walls there, and are listed apart.
    let rows = import.map().unwrap_or_default();
    let windows = rows.iter().enumerate().flat_map(|(row, line)| line.match_indices('W').map(move |(at, _)| [at, row]));
    json!({
        "format": beleaguer_runs::FORMAT,
        "creatures": Vec::from_iter(import.creatures().iter().map(creature)),
        "skipped": Vec::from_iter(blocks.chain(files)),
        "map": import.map().map(|rows| Vec::from_iter(rows.iter().map(|row| row.replace('W', "#")))),
        "windows": Vec::from_iter(windows),
        "notes": import.notes(),
    })
}
