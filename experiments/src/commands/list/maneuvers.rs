//! Maneuvers, with the numbers that `[tuning]` can change.

use beleaguer_rules::read::bundled_maneuvers;
use beleaguer_state::Encounter;
use beleaguer_state::setup::{Ability, About, Number, Rulebook, Rules, Tuning};
use serde_json::{Value, json};

use super::Row;
use crate::failure::Result;
use crate::output;

/// Those of the rule sets, and then the house rules that a scenario can add by `with`.
pub(super) fn bundled(only: Option<Rules>) -> Vec<Row> {
    let rulebooks = Vec::from_iter(Rules::ALL.iter().map(|&rules| Rulebook::bundled(rules)));
    let has = |book: &Rulebook, maneuver| (book.base_maneuvers() | book.house_maneuvers()).contains(maneuver);
    let mut rows = Vec::new();
    for maneuver in rulebooks[0].all() {
        let owners = Vec::from_iter(rulebooks.iter().filter(|book| has(book, maneuver)));
        let names = Vec::from_iter(owners.iter().map(|book| book.set().name.as_str()));
        if let Some(book) = owners.iter().find(|book| only.is_none_or(|rules| book.set().base == rules)) {
            rows.push(row(&book.about(maneuver, &Tuning::default()), book.ability(maneuver), &names));
        }
    }
    for ability in bundled_maneuvers(only.unwrap_or(Rules::Combined)) {
        if rulebooks[0].find(&ability.name).is_none() {
            rows.push(row(&About::from(&ability), Some(&ability), &[]));
        }
    }
    rows
}

pub(super) fn of(encounter: &Encounter) -> Vec<Row> {
    let setup = encounter.setup();
    let maneuvers = setup.maneuvers() | encounter.maneuvers_in_use();
    let own_row = |it| row(&encounter.about(it), setup.rulebook.ability(it), &[&setup.rule_set().name]);
    maneuvers.iter().map(own_row).collect()
}

fn row(about: &About, ability: Option<&Ability>, owners: &[&str]) -> Row {
    let About { name, summary, numbers, .. } = about;
    let shown = match owners.len() {
        0 => "by `with`".to_owned(),
        all if all == Rules::ALL.len() => "all".to_owned(),
        _ => owners.join(", "),
    };
    let settings = Vec::from_iter(numbers.iter().map(setting));
    let tuning = Vec::from_iter(numbers.iter().map(document));
    let words = ability.map(Ability::in_words);
    let document = json!({ "name": name, "rules": owners, "summary": summary, "tuning": tuning, "words": words });
    Row(document, vec![name.clone(), shown, summary.clone(), settings.join("\n")])
}

fn setting(number: &Number) -> String {
    format!("{} = {}", number.key, number.value)
}

fn document(Number { key, usual, range, meaning, .. }: &Number) -> Value {
    let usual = if usual.count() == 0 { json!(usual.plus()) } else { json!(usual.to_string()) };
    json!({ "key": key, "default": usual, "min": range.start(), "max": range.end(), "meaning": meaning })
}

/// The numbers that belong to options, which are no maneuvers.
pub(super) fn print_option_numbers() -> Result {
    let rulebook = Rulebook::bundled(Rules::Combined);
    let numbers = Tuning::default().numbers().into_iter().filter(|(rule, _)| rulebook.find(rule).is_none());
    let rows = numbers.map(|(rule, number)| vec![rule.to_owned(), setting(&number), number.meaning]);
    output::print(format_args!("\n{}", output::table(["option", "[tuning.NAME]", "meaning"], rows)))
}
