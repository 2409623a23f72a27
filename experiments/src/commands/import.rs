//! Other formats, written as TOML.

use std::io::{self, IsTerminal};
use std::path::PathBuf;

use beleaguer_import::{Import, Imported};
use beleaguer_report::wording::several;
use beleaguer_state::Dice;
use beleaguer_state::setup::{Creature, Weapon};
use serde_json::{Value, json};

use crate::failure::{Failure, Result};
use crate::output;

/// With more creatures than this, they are counted and not listed.
const LISTED: usize = 30;

#[derive(clap::Args)]
pub(crate) struct Args {
    /// Text, Markdown, HTML, CSV, JSON, or a .dd2vtt, .uvtt or .df2vtt map [default: standard input]
    #[arg(value_name = "FILE", value_hint = clap::ValueHint::FilePath)]
    files: Vec<PathBuf>,
    /// A new file to write the TOML to [default: standard output]
    #[arg(long, value_name = "FILE")]
    out: Option<PathBuf>,
    /// Print what was read as one JSON document, instead of TOML
    #[arg(long)]
    json: bool,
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
    let complaints: Vec<_> =
        import.skipped().iter().map(ToString::to_string).chain(faults.iter().map(ToString::to_string)).collect();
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
    complaints.iter().chain(import.notes()).for_each(|warning| output::aside(format_args!("warning: {warning}")));
    if args.json {
        return output::json(&document(&import, &faults));
    }
    match args.out {
        Some(out) => output::print(format_args!("{}\nWritten to {}", summary(&import, true), out.display())),
        None => {
            output::print(import.to_toml().trim_end())?;
            output::aside(summary(&import, !io::stdout().is_terminal()));
            Ok(())
        }
    }
}

fn summary(import: &Import, in_full: bool) -> String {
    let (creatures, mut parts) = (import.creatures(), Vec::new());
    if let Some(rows) = import.map() {
        parts.extend(in_full.then(|| rows.join("\n")));
        parts.push(format!(
            "A map of {} x {} squares. Columns and rows count from 0 at the top left.",
            rows[0].len(),
            rows.len()
        ));
    }
    if in_full && (1..=LISTED).contains(&creatures.len()) {
        let row = |Imported { creature: it, .. }: &Imported| {
            let blow = |(weapon, how): (&Weapon, &str)| {
                let riders: String = riders(weapon).map(|rider| format!(" + {rider}")).collect();
                format!("{how}{} x {} {:+} ({}{riders})", weapon.count, weapon.name, to_hit(it, weapon), damage(weapon))
            };
            let weapons = it.attacks.iter().map(|it| (it, "")).chain(it.missiles.iter().map(|it| (it, "or at range ")));
            let mut attacks: Vec<_> = weapons.map(blow).chain(it.powers.iter().map(|it| it.name.clone())).collect();
            attacks.extend(it.traits.iter().map(|ability| ability.label()));
            vec![
                it.name.clone(),
                it.aac.to_string(),
                it.hp.to_string(),
                speed(it).to_string(),
                attacks.join(", "),
                it.ignored.join(", "),
            ]
        };
        parts.push(output::table(
            ["Creature", "AAC", "Hit points", "Speed", "Attacks", "Ignored"],
            creatures.iter().map(row),
        ));
    }
    if !creatures.is_empty() {
        let partly = creatures.iter().filter(|it| !it.creature.ignored.is_empty()).count();
        let (all, skipped) = (several(creatures.len() as u64, "creature"), import.skipped().len());
        parts.push(format!("{all} imported, {partly} with abilities that are not played; {skipped} skipped."));
    }
    parts.join("\n")
}

/// What each hit does besides its damage.
fn riders(weapon: &Weapon) -> impl Iterator<Item = &str> {
    weapon.traits.iter().filter(|it| !it.counts_hits()).map(|it| it.name.as_str())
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
    let creature = |Imported { creature: it, rules, file, line, .. }: &Imported| {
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
            "aac": it.aac,
            "attack_bonus": it.attack_bonus,
            "hp": it.hp.to_string(),
            "mean_hp": it.hp.mean(),
            "speed": speed(it),
            "fly": it.fly,
            "swim": it.swim,
            "attacks": blows(&it.attacks),
            "missiles": blows(&it.missiles),
            "powers": Vec::from_iter(it.powers.iter().map(|power| &power.name)),
            "ignored": it.ignored,
            "estimated": it.estimated,
        })
    };
    let blocks = import
        .skipped()
        .iter()
        .map(|it| json!({ "name": it.name, "reason": it.reason, "file": it.file, "line": it.line }));
    let files = faults
        .iter()
        .map(|it| json!({ "name": it.file(), "reason": it.to_string(), "file": it.file(), "line": it.line() }));
    json!({
        "format": beleaguer_runs::FORMAT,
        "creatures": Vec::from_iter(import.creatures().iter().map(creature)),
        "skipped": Vec::from_iter(blocks.chain(files)),
        "map": import.map(),
        "notes": import.notes(),
    })
}
