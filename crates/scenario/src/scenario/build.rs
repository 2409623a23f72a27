//! The step from a scenario's tree to a checked fight.

use std::path::Path;

use beleaguer_state::Encounter;
use beleaguer_state::setup::{Rules, Setup, SetupError};

use super::ground::{self, Ground};
use super::roster::{self, Roster};
use super::{Scenario, naming, placement, settings};
use crate::error::{Error, ErrorKind, Result};
use crate::import::{Import, Source};
use crate::input::{self, Node, Table, text};
use crate::library::Library;
use crate::unit::Builder;

#[rustfmt::skip]
pub const KEYS: &[&str] = &[
    "format", "name", "description", "rules", "house_rules", "with", "max_rounds", "initiative", "map", "bestiary",
    "maneuvers", "without", "options", "tuning", "side", "creature", "weapon", "spell", "item", "trait",
];

/// Builds the scenario, but for its source text. Files that it names are looked for in `folder`.
pub fn build(top: &Table, default_name: &str, folder: &Path) -> Result<Scenario> {
    top.check_format()?;
    if let Some(now) = top.get("now") {
        let cause = "`[now]` is not read yet: describe a fight under way with `at`, `hp`, `max_hp` and `conditions`";
        return Err(now.place.error(ErrorKind::Unsupported, cause));
    }
    top.allow(&[KEYS])?;
    let missing =
        || top.place.invalid("`rules` is missing: start with rules = \"bx\", or becmi, shadowdark or combined");
    let rules = top.get("rules").ok_or_else(missing)?.named()?;
    let drawn = top.read("map", |map| Ground::read(map, folder))?;
    let mut setup = Setup::new(rules, ground::open_room(0, 2));
    setup.name = top.read("name", Node::label)?.unwrap_or_else(|| default_name.to_owned());
    settings::read(top, &mut setup)?;

    let (library, doubts) = library(top, rules, folder)?;
    Builder::proofread(&library, &setup)?;
    let mut builder = Builder::new(&library, &setup);
    // The creature that is not known may be one that was skipped.
    let noted = |error: Error| match &doubts[..] {
        [_, ..] if error.kind() == ErrorKind::UnknownName => error.noting(&doubts[..doubts.len().min(3)].join("; ")),
        _ => error,
    };
    let mut roster = roster::read(top, &setup, drawn.as_ref(), &mut builder).map_err(noted)?;
    let mut warnings = builder.warnings;
    settings::warn_of_idle_tuning(top, &setup, &mut warnings);
    setup.map = match drawn {
        Some(ground) => ground.finish(&mut warnings),
        None => ground::open_room(roster.squares_covered(), roster.sides.len()),
    };
    placement::place(&setup.map, &mut roster.recruits)?;
    let unit_defaults = naming::number(&mut roster.recruits);
    setup.sides = roster.manned_sides();

    let options = top.read("options", Node::table)?.into_iter().flat_map(|options| &options.fields);
    Ok(Scenario {
        encounter: Encounter::new(setup).map_err(|error| locate(&error, top, &roster))?,
        description: top.read("description", Node::text)?.map(str::to_owned),
        warnings: [doubts, warnings.into_vec()].concat(),
        source: String::new(),
        own_keys: top.fields.iter().chain(options).map(|field| field.key.clone()).collect(),
        unit_defaults,
    })
}

/// Also the blocks in its files that could not be read.
fn library(top: &Table, rules: Rules, folder: &Path) -> Result<(Library, Vec<String>)> {
    let (mut library, mut doubts) = (Library::new(rules), Vec::new());
    let mut add = |name: &Node| {
        let path = ground::path_in(folder, name.text()?);
        let file = text::place_of(&path);
        let toml = match Source::open(&path, &name.place)? {
            Source::Toml(toml) => toml,
            Source::Map(_) => return Err(name.place.invalid(format!("`{file}` is a map: name it under `map`"))),
            other => {
                let mut import = Import::default();
                import.add(other, &file)?;
                doubts.extend(import.skipped().iter().map(ToString::to_string).chain(import.notes().iter().cloned()));
                import.to_toml()
            }
        };
        library.own.add_file(&input::parse(&toml, &file)?, false)
    };
    top.read("bestiary", |paths| paths.each(&mut add))?;
    library.own.add_sections(top, None)?;
    Ok((library, doubts))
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
