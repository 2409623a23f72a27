//! The step from a scenario's tree to a checked fight.

use std::path::Path;

use beleaguer_bestiary::Builder;
use beleaguer_input::{Error, ErrorKind, Node, Result, Table, Value, names};
use beleaguer_state::Encounter;
use beleaguer_state::setup::{Rulebook, Setup, SetupError};

use super::ground::{self, Ground};
use super::roster::{self, Roster};
use super::shelves::Shelves;
use super::{Scenario, Sitting, naming, now, placement, reserves, settings, tuning, way_out};

#[rustfmt::skip]
pub const KEYS: &[&str] = &[
    "format", "name", "description", "rules", "house_rules", "with", "max_rounds", "initiative", "map", "bestiary",
    "maneuvers", "without", "options", "tuning", "side", "creature", "weapon", "spell", "item", "trait", "maneuver",
    "rule_set", "book", "now", "play", "light",
];

/// Builds the scenario, but for its source text. Files that it names are looked for in `folder`.
pub fn build(top: &Table, default_name: &str, folder: &Path) -> Result<Scenario> {
    top.check_format()?;
    top.allow(&[KEYS])?;
    let missing =
        || top.place.invalid("`rules` is missing: start with rules = \"bx\", or becmi, shadowdark or combined");
    let rules = top.get("rules").ok_or_else(missing)?;
    let drawn = top.read("map", |map| Ground::read(map, folder))?;
    let Shelves { library, rule_set, files, import_notes } = Shelves::read(top, rules, folder)?;
    let whole = inlined(top, drawn.as_ref(), files, &rule_set, folder);

    let mut setup = Setup::under(Rulebook::read(&library, &rule_set)?, ground::open_room(0, 2));
    setup.name = top.read("name", Node::label)?.unwrap_or_else(|| default_name.to_owned());
    settings::read(top, &library, &mut setup)?;
    Builder::proofread(&library, &setup)?;
    let mut builder = Builder::new(&library, setup);
    // The creature that is not known may be one that was skipped.
    let noted = |error: Error| match &import_notes[..] {
        [_, ..] if error.kind() == ErrorKind::UnknownName => {
            error.noting(&import_notes[..import_notes.len().min(3)].join("; "))
        }
        _ => error,
    };
    let mut roster = roster::read(top, drawn.as_ref(), &mut builder).map_err(noted)?;
    let summoned = reserves::read(&roster, &mut builder)?;
    let mut setup = builder.setup.clone();
    let mut warnings = std::mem::take(&mut builder.warnings);
    setup.map = match drawn {
        Some(ground) => ground.finish(&mut warnings),
        None => ground::open_room(roster.squares_covered(), roster.sides.len()),
    };
    placement::place(&setup.map, &mut roster.recruits)?;
    reserves::enlist(summoned, &mut roster);
    let unit_defaults = naming::number(&mut roster.recruits);
    setup.sides = roster.manned_sides();
    way_out::give(&mut setup, &library)?;
    builder.check_named(&setup)?;
    tuning::check(top, &library, &setup, &mut warnings)?;
    settings::warn_of_idle_rules(&library, &setup, &mut warnings);

    let options = top.read("options", Node::table)?.into_iter().flat_map(|options| &options.fields);
    let mut encounter = Encounter::new(setup).map_err(|error| locate(&error, top, &roster))?;
    if let Some(node) = top.get("now") {
        encounter = now::read(node, encounter, &mut warnings)?;
    }
    Ok(Scenario {
        sitting: top.read("play", |node| Sitting::read(node, &encounter))?.unwrap_or_default(),
        map_file: map_file(top, folder).map(|name| ground::path_in(folder, name)),
        encounter,
        used_books: library.books.used(&top.place),
        crowded_marks: roster.crowded_marks,
        names_files: whole.is_some(),
        whole: whole.unwrap_or_else(|| top.clone()),
        description: top.read("description", Node::text)?.map(str::to_owned),
        warnings: [import_notes, warnings.into_vec()].concat(),
        source: String::new(),
        own_keys: top.fields.iter().chain(options).map(|field| field.key.clone()).collect(),
        unit_defaults,
    })
}

fn map_file<'a>(top: &'a Table, folder: &Path) -> Option<&'a str> {
    top.get("map").and_then(|map| map.text().ok()).filter(|text| ground::names_file(text, folder))
}

/// The tree with the contents of the files that it names in place of their names, if it names any.
fn inlined(
    top: &Table,
    ground: Option<&Ground>,
    bestiaries: Vec<Node>,
    rule_set: &Node,
    folder: &Path,
) -> Option<Table> {
    let has_rules_file = bestiaries.len() > top.items("bestiary").len();
    if map_file(top, folder).is_none() && !has_rules_file && top.items("bestiary").iter().all(|it| it.table().is_ok()) {
        return None;
    }
    let mut whole = top.clone();
    if has_rules_file {
        whole.set("rules", rule_set.value.clone());
        whole.set("bestiary", Value::List(Vec::new()));
    }
    for field in &mut whole.fields {
        match ground {
            Some(ground) if names::same(&field.key, "map") => field.value = Value::Text(ground.rows.clone()),
            _ if names::same(&field.key, "bestiary") => field.value = Value::List(bestiaries.clone()),
            _ => {}
        }
    }
    Some(whole)
}

/// Puts the engine's complaint at the line of the unit or side that caused it.
fn locate(error: &SetupError, top: &Table, roster: &Roster) -> Error {
    let side = error.side.and_then(|side| top.items("side").get(side));
    let mut recruits = roster.recruits.iter().filter(|recruit| Some(recruit.side) == error.side);
    let unit = error.unit.and_then(|unit| recruits.nth(unit));
    let place = unit.map(|unit| &unit.place).or(side.map(|side| &side.place)).unwrap_or(&top.place);
    let kind = if error.message.contains("the limit of") { ErrorKind::PastLimit } else { ErrorKind::Invalid };
    place.error(kind, error)
}
