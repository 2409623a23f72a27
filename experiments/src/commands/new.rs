//! A commented scenario to start from.

use std::path::{self, Path, PathBuf};

use beleaguer_import::Import;
use beleaguer_scenario::SCHEMA;
use beleaguer_state::setup::Rules;

use crate::failure::{Failure, Result};
use crate::{flags, output};

const SCHEMA_FILE: &str = "scenario.schema.json";
const ROOM: &str = "map = '''
#######....#####
#p.....T.......#
#......T..,,..m#
#....#.....,...#
#..............#
#######....#####
'''";

#[derive(clap::Args)]
pub(crate) struct Args {
    /// The file to write. The editor's schema is put beside it [default: standard output]
    #[arg(value_hint = clap::ValueHint::FilePath)]
    file: Option<PathBuf>,
    /// The rule set [default: that of the party, or of the bestiary's first creature, or else bx]
    #[arg(long, ignore_case = true, value_parser = flags::rule_sets())]
    rules: Option<Rules>,
    /// A file that `import` reads or wrote; its first creature is the foe. May be repeated
    #[arg(long, value_name = "FILE", value_hint = clap::ValueHint::FilePath)]
    bestiary: Vec<PathBuf>,
    /// The characters, as Foundry VTT or Shadowdarklings exports them, or in any file that `import` reads
    #[arg(long, value_name = "FILE", num_args = 1.., value_hint = clap::ValueHint::FilePath)]
    party: Vec<PathBuf>,
    /// A virtual-tabletop map, or one that `import` wrote
    #[arg(long, value_name = "FILE", value_hint = clap::ValueHint::FilePath)]
    map: Option<PathBuf>,
    /// Print the JSON Schema of scenario files instead
    #[arg(long, exclusive = true)]
    schema: bool,
}

pub(crate) fn run(args: Args) -> Result {
    if args.schema {
        return output::print(SCHEMA.trim_end());
    }
    let folder = args.file.as_deref().and_then(Path::parent).unwrap_or(Path::new(""));
    let text = starter(&args, folder)?;
    let Some(file) = &args.file else { return output::print(text.trim_end()) };
    let mut files = vec![(file.clone(), format!("#:schema ./{SCHEMA_FILE}\n{text}"))];
    let schema = folder.join(SCHEMA_FILE);
    if schema.symlink_metadata().is_err() {
        files.push((schema, SCHEMA.into()));
    }
    output::create_all(&files)?;
    output::print(format_args!("Written to {0}. Edit it, and then run: beleaguer simulate {0}", file.display()))
}

fn read(path: &Path) -> Result<Import> {
    let mut import = Import::default();
    import.add_file(path).map_err(Failure::bad_input)?;
    Ok(import)
}

/// A path as the new file must give it, in quotes.
fn seen_from(folder: &Path, path: &Path) -> String {
    let [from, to] = [folder, path].map(|it| path::absolute(Path::new(".").join(it)).unwrap_or_default());
    let relative = pathdiff::diff_paths(to, from).unwrap_or_else(|| path.into());
    serde_json::Value::from(relative.to_string_lossy()).to_string()
}

/// All of them, or none: a fight that lacks one of the party is another fight.
fn read_party(paths: &[PathBuf]) -> Result<Import> {
    let mut party = Import::default();
    for path in paths {
        let before = party.creatures().len();
        party.add_file(path).map_err(Failure::bad_input)?;
        if let Some(skipped) = party.skipped().first() {
            return Err(Failure::bad_input(skipped));
        }
        if party.creatures().len() == before {
            return Err(Failure::bad_input(format_args!("{} holds no character", path.display())));
        }
    }
    output::warn(party.notes());
    let rules = party.creatures().first().map(|first| first.rules);
    let strangers = party.creatures().iter().filter(|it| Some(it.rules) != rules);
    output::warn(
        strangers
            .map(|it| format!("`{}` is written for {}, unlike the first of the party", it.creature.name, it.rules)),
    );
    let partly = party.creatures().iter().map(|it| &it.creature).filter(|it| !it.ignored.is_empty());
    output::warn(partly.map(|it| format!("`{}` is played without: {}", it.name, it.ignored.join("; "))));
    Ok(party)
}

/// The lines of the party's list of units.
fn members(party: &Import, level: u8, place: &str) -> String {
    let usual = [("fighter", ", count = 2"), ("cleric", ""), ("thief", "")];
    let usual = usual.map(|(class, count)| format!("class = \"{class}\", level = {level}{count}"));
    let own = party.creatures().iter().map(|it| format!("like = {}", serde_json::Value::from(&*it.creature.name)));
    let members = if party.creatures().is_empty() { usual.to_vec() } else { own.collect() };
    members.iter().map(|member| format!("    {{ {member}{place} }},\n")).collect()
}

fn starter(args: &Args, folder: &Path) -> Result<String> {
    let party = read_party(&args.party)?;
    let (mut foe, mut hit_dice, mut rules) = ("goblin".to_owned(), 1, Rules::Bx);
    for path in args.bestiary.iter().rev() {
        let import = read(path)?;
        let first = import
            .creatures()
            .first()
            .ok_or_else(|| Failure::bad_input(format_args!("{} has no creature that can be read", path.display())))?;
        (foe, hit_dice, rules) = (first.creature.name.clone(), first.creature.level.dice, first.rules);
    }
    // A party that is TOML already is named, and any other is written out, to be edited.
    let files = args.bestiary.iter().chain(args.party.iter().filter(|_| party.tables().is_empty()));
    let bestiary = match Vec::from_iter(files.map(|it| seen_from(folder, it))).join(", ") {
        files if files.is_empty() => "# bestiary = [\"monsters.txt\"]".to_owned(),
        files => format!("bestiary = [{files}]"),
    };
    let characters = String::from_iter(party.tables().iter().map(|table| format!("\n{table}")));
    let rules = party.creatures().first().map_or(rules, |first| first.rules);
    let (map, [west, east]) = match &args.map {
        Some(path) if read(path)?.map().is_none() => {
            return Err(Failure::bad_input(format_args!("{} holds no map", path.display())));
        }
        Some(path) => (format!("map = {}", seen_from(folder, path)), ["", ""]),
        None => (ROOM.to_owned(), [", near = \"p\"", "near = \"m\"\n"]),
    };
    let (rules, foe) = (args.rules.unwrap_or(rules), serde_json::Value::from(foe));
    let (level, count) = (hit_dice.div_ceil(2).clamp(1, 9), if hit_dice <= 1 { 6 } else { 2 });
    let members = members(&party, level, west);
    Ok(format!(
        r#"# `beleaguer check FILE` shows this fight as it is understood, and `beleaguer simulate FILE` plays it.
format = 1
rules = "{rules}" # bx, becmi, shadowdark or combined

# Your own creatures: stat blocks, a spreadsheet, Foundry actors, or what `beleaguer import` wrote.
{bestiary}

# Rows of 5-foot squares, or the path of a map file. Without one, the fight is in an open room.
#   . floor   # wall   W window   , rough   ~ water   : sand   T table   X chasm   E exit   1-9 raised   a-z a mark
{map}

[[side]]
name = "party"
# goal = "escape" # defeat, escape (by an exit) or survive
# What a character does not give is its class's usual kit. Try hp = 12, ac = 4, str = 16, attacks = ["sword +1"],
# missiles = ["bow"], spells = ["sleep"] or items = ["healing potion"].
unit = [
{members}]

[[side]]
name = "monsters"

[[side.unit]]
like = {foe} # from your bestiary, or from `beleaguer list monsters`
count = {count}
{east}# at = [[3, 1], [3, 2]] # instead, one on each of these squares: [column, row], from 0 at the top left

# A house rule's numbers can be changed. `beleaguer list maneuvers` prints them.
# [tuning.press]
# to_hit = 2
{characters}"#
    ))
}
