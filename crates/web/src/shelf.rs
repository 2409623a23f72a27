//! What a fight is put together from.

use std::collections::BTreeSet;

use beleaguer_arena::Briefing;
use beleaguer_import::{Import, Imported, Place, Source};
use beleaguer_scenario::{Scenario, Sitting, catalog};
use beleaguer_state::setup::{Creature, Rules};
use beleaguer_state::{Footprint, State};
use serde_json::{Value, json};

pub(crate) fn catalog(rules: Rules) -> Value {
    json!({
        "scenarios": Vec::from_iter(beleaguer_scenario::bundled()),
        "monsters": Vec::from_iter(catalog::monsters(rules).iter().map(creature)),
        "classes": Vec::from_iter(catalog::classes(rules).iter().map(|it| it.class.name())),
    })
}

fn creature(it: &Creature) -> Value {
    let blows = it.attacks.iter().chain(&it.missiles).map(|weapon| match weapon.count {
        1 => format!("{} {}", weapon.name, weapon.damage),
        count => format!("{count} x {} {}", weapon.name, weapon.damage),
    });
    let powers = it.powers.iter().map(|it| it.name.clone());
    let abilities = powers.chain(it.all_abilities().map(|it| it.name.clone())).collect::<BTreeSet<_>>();
    let figures = [format!("ascending AC {}", it.aac), format!("hp {}", it.hp)];
    let summary = Vec::from_iter(figures.into_iter().chain(blows).chain(abilities)).join(", ");
    json!({ "name": it.name, "summary": summary, "ignored": it.ignored })
}

/// A scenario file's text, in whatever way it was saved.
pub fn text_of(bytes: &[u8], name: &str) -> Result<String, String> {
    match Source::read(bytes, &Place::file(name)).map_err(|cause| cause.to_string())? {
        Source::Toml(text) => Ok(text),
        _ => Err(format!("{name} is not a fight. Monsters and maps are added to one, further down the page")),
    }
}

/// What a file or a pasted text holds: creatures with their definitions, or a map with its picture.
pub fn import(bytes: &[u8], name: &str) -> Result<Value, String> {
    let (file, mut import) = (Place::file(name), Import::default());
    let read = || {
        let source = Source::read(bytes, &file)?;
        let picture = source.picture(&file)?;
        import.add(source, &file).map(|()| picture)
    };
    let picture = { read }().map_err(|cause| cause.to_string())?;
    if import.creatures().is_empty() && import.map().is_none() {
        let warnings = import.warnings().join("\n");
        return Err(if warnings.is_empty() { format!("{name} has no creature or map") } else { warnings });
    }
    let entry = |it: &Imported| {
        let mut entry = creature(&it.creature);
        entry["count"] = it.count.into();
        entry
    };
    Ok(json!({
        "creatures": Vec::from_iter(import.creatures().iter().map(entry)),
        "definitions": (!import.creatures().is_empty()).then(|| import.to_toml()),
        "map": import.map(),
        "picture": picture,
        "warnings": import.warnings(),
    }))
}

/// A scenario's text, with its start as the board shows it.
pub(crate) fn compose(scenario: &Value, definitions: &[String]) -> Result<Value, String> {
    let mut scenario = scenario.clone();
    if let Some(keys) = scenario.as_object_mut().filter(|_| !definitions.is_empty()) {
        let tables = definitions.iter().map(|text| toml_table(text)).collect::<Result<_, _>>()?;
        keys.insert("bestiary".into(), Value::Array(tables));
    }
    let scenario: Scenario = beleaguer_embed::read(&scenario)?;
    let briefing = Briefing::new(&scenario);
    let (encounter, start) = (scenario.encounter(), State::new(scenario.encounter()));
    let position = |unit| {
        let Footprint { at, size } = start.footprint(unit);
        let (name, side) = (&encounter.creature(unit).name, encounter.side_of(unit).index());
        json!({ "name": name, "side": side, "at": [at.column, at.row], "size": size })
    };
    let placed = start.present().iter().filter(|&unit| !encounter.is_mount(unit));
    Ok(json!({
        "text": scenario.standalone(),
        "name": scenario.name(),
        "sides": briefing.sides,
        "is_under_way": scenario.encounter().now().is_some() || *scenario.sitting() != Sitting::default(),
        "notes": Vec::from_iter(scenario.warnings().iter().chain(&briefing.notes)),
        "map": Vec::from_iter(scenario.encounter().map().to_string().lines()),
        "units": Vec::from_iter(placed.map(position)),
    }))
}

fn toml_table(text: &str) -> Result<Value, String> {
    toml::from_str(text).map_err(|cause| format!("the definitions cannot be read: {cause}"))
}
