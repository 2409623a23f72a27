//! Lists what comes with the program.

mod maneuvers;

use beleaguer_arena::AgentKind;
use beleaguer_scenario::catalog::{self, Listing};
use beleaguer_scenario::{Scenario, bundled};
use beleaguer_state::setup::{Condition, Creature, Rules};
use serde_json::{Value, json};

use super::check::unit::{Unit, Weapon};
use crate::failure::{Failure, Result};
use crate::{flags, load, output};

#[derive(clap::Args)]
pub(crate) struct Args {
    /// What to list
    #[arg(ignore_case = true)]
    kind: Kind,
    /// Only what this rule set has, with its figures
    #[arg(long, ignore_case = true, value_parser = flags::rule_sets())]
    rules: Option<Rules>,
    /// For maneuvers: those of this scenario, its own among them
    #[arg(long, value_name = "SCENARIO", conflicts_with = "rules", value_hint = clap::ValueHint::FilePath)]
    scenario: Option<String>,
    /// Print one JSON document
    #[arg(long)]
    json: bool,
}

#[derive(Clone, Copy, clap::ValueEnum)]
enum Kind {
    Scenarios,
    Monsters,
    Agents,
    Maneuvers,
    Classes,
    Spells,
    Items,
    Traits,
    Conditions,
    /// The words of the language in which rules are written
    Language,
}

/// One entry, as JSON and as the cells of a table's row.
struct Row(Value, Vec<String>);

pub(crate) fn run(args: Args) -> Result {
    let books = args.rules.map_or(vec![Rules::Bx, Rules::Shadowdark], |rules| vec![rules]);
    let creature_columns: &[&str] = &["name", "rules", "level", "hp", "aac", "speed", "attacks", "also"];
    let scenario = args.scenario.as_deref().map(load::scenario).transpose()?;
    let (columns, rows): (&[&str], _) = match args.kind {
        Kind::Maneuvers => {
            let rows = scenario.map_or_else(|| maneuvers::bundled(args.rules), |it| maneuvers::of(it.encounter()));
            (&["name", "rules", "summary", "[tuning.NAME]"], rows)
        }
        _ if scenario.is_some() => {
            return Err(Failure::bad_input("--scenario is for maneuvers. `check` shows the rest"));
        }
        Kind::Language => (&["word", "kind", "meaning"], language()),
        Kind::Scenarios => (&["name", "rules", "units", "description"], scenarios(args.rules)?),
        Kind::Monsters => (creature_columns, creatures(&books, catalog::monsters)),
        Kind::Agents => {
            (&["name", "summary"], AgentKind::ALL.iter().map(|kind| summarised(kind.name, kind.description)).collect())
        }
        Kind::Classes => (creature_columns, creatures(&books, catalog::classes)),
        Kind::Spells => (&["name", "rules", "summary"], listings(&books, catalog::spells)),
        Kind::Items => (&["name", "rules", "summary"], listings(&books, catalog::items)),
        Kind::Traits => (&["name", "rules", "summary"], listings(&books, catalog::traits)),
        Kind::Conditions => (
            &["name", "summary"],
            Condition::ALL.iter().map(|state| summarised(state.name(), state.summary())).collect(),
        ),
    };
    let (documents, cells): (Vec<_>, Vec<_>) = rows.into_iter().map(|Row(document, cells)| (document, cells)).unzip();
    if args.json {
        return output::json(&documents);
    }
    output::print(output::table(columns, cells))?;
    if matches!(args.kind, Kind::Maneuvers) { maneuvers::print_option_numbers() } else { Ok(()) }
}

fn summarised(name: &str, summary: &str) -> Row {
    Row(json!({ "name": name, "summary": summary }), vec![name.to_owned(), summary.to_owned()])
}

fn scenarios(only: Option<Rules>) -> Result<Vec<Row>> {
    let mut rows = Vec::new();
    for name in bundled() {
        let scenario = Scenario::load(name).map_err(Failure::bad_input)?;
        let (setup, description) = (scenario.encounter().setup(), scenario.description().unwrap_or_default());
        let units: Vec<_> = setup.sides.iter().map(|side| side.units.len()).collect();
        let versus = units.iter().map(usize::to_string).collect::<Vec<_>>().join(" v ");
        let row = Row(
            json!({ "name": name, "rules": setup.rule_set().name, "units": units, "description": description }),
            vec![name.to_owned(), setup.rule_set().name.clone(), versus, description.to_owned()],
        );
        rows.extend(only.is_none_or(|rules| rules == setup.rule_set().base).then_some(row));
    }
    Ok(rows)
}

fn creatures(books: &[Rules], book: fn(Rules) -> Vec<Creature>) -> Vec<Row> {
    let row = |creature: &Creature, rules: Rules| {
        let unit = Unit::bundled(creature, rules);
        let mut document = json!(unit);
        document["rules"] = rules.name().into();
        let attacks: Vec<_> = unit.attacks.iter().map(Weapon::brief).collect();
        let riders = creature.attacks.iter().flat_map(|attack| &attack.traits).map(|rider| &rider.name);
        let missiles = unit.missiles.iter().map(|missile| &missile.name);
        let traits = unit.traits.iter().filter(|name| *name != "person");
        let mut also: Vec<_> =
            missiles.chain(unit.powers.iter().map(|power| &power.name)).chain(riders).chain(traits).cloned().collect();
        also.dedup();
        let (aac, speeds) = (unit.aac.to_string(), unit.speeds());
        Row(
            document,
            vec![unit.name, rules.to_string(), unit.level, unit.hp, aac, speeds, attacks.join(", "), also.join(", ")],
        )
    };
    let mut rows = Vec::new();
    for &rules in books {
        let mut creatures = book(rules);
        creatures.sort_by(|one, other| one.name.cmp(&other.name));
        rows.extend(creatures.iter().map(|creature| row(creature, rules)));
    }
    rows
}

fn listings(books: &[Rules], book: fn(Rules) -> Vec<Listing>) -> Vec<Row> {
    let row = |Listing { name, summary, .. }, rules: Rules| {
        let cells = [name, rules.name(), summary].map(str::to_owned);
        Row(json!({ "name": name, "rules": rules.name(), "summary": summary }), cells.to_vec())
    };
    books.iter().flat_map(|&rules| book(rules).into_iter().map(move |listing| row(listing, rules))).collect()
}

fn language() -> Vec<Row> {
    let row = |(kind, word, meaning): (&str, String, String)| {
        Row(json!({ "name": word, "kind": kind, "meaning": meaning }), vec![word, kind.into(), meaning])
    };
    beleaguer_rules::glossary().into_iter().map(row).collect()
}
