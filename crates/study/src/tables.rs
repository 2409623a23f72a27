//! A study's findings as files: tidy CSV, and one JSON document.

use std::io::{self, Write};

use beleaguer_scenario::study::Measure;
use beleaguer_state::setup::About;
use serde::ser::{Serialize, SerializeMap, Serializer};
use serde_json::{Value, json};

use crate::{Findings, Interplay, Reading};
use beleaguer_runs::folder::{Folder, inert};
use beleaguer_runs::{Error, FORMAT};

pub(crate) fn write(findings: &Findings, folder: &Folder) -> Result<(), Error> {
    let (design, figures) = (findings.design(), |it: Reading| [it.value, it.interval[0], it.interval[1]].map(figure));
    let difference = |kind: &str, of: &str, it: Reading| {
        row([kind, of, design.measure.name()], figures(it).into_iter().chain([it.finding().name().into()]))
    };
    let results = |place| {
        let arms = std::iter::once(None).chain(design.removals().map(Some));
        let all = arms.flat_map(|arm| Measure::ALL.iter().map(move |&measure| (arm, measure)));
        let one = |(arm, measure): (Option<&str>, Measure)| {
            Some(row(
                [&inert(arm.unwrap_or_default()), measure.name()],
                figures(findings.reading(place, arm, measure)?),
            ))
        };
        all.filter_map(one).collect()
    };
    let differences = |place| {
        let worth = |maneuver: &str| Some(difference("worth", &inert(maneuver), findings.worth(place, maneuver)?));
        let change = findings.change(place).map(|change| difference("change", "", change));
        let interplays = design.pairs.iter().filter_map(|pair| findings.interplay(place, pair));
        let interactions = interplays.map(|it| difference("interaction", &inert(&it.pair.name), it.interaction));
        change.into_iter().chain(design.removals().filter_map(worth)).chain(interactions).collect()
    };
    let usage = |place| {
        let one = |About { name: maneuver, .. }: &About| {
            let (offers, share) = findings.usage(place, maneuver)?;
            Some(row([&*inert(maneuver), &figure(offers)], figures(share)))
        };
        findings.maneuvers().iter().filter_map(one).collect()
    };
    let table = |name: &str, columns: &[&str], rows: &dyn Fn([usize; 2]) -> Vec<Vec<String>>| {
        folder.replace(name, |out| write_csv(findings, out, columns, rows))
    };
    table("results.csv", &["without", "measure", "value", "low", "high"], &results)?;
    table("differences.csv", &["kind", "maneuver", "measure", "value", "low", "high", "finding"], &differences)?;
    table("usage.csv", &["maneuver", "offers", "share", "low", "high"], &usage)?;
    folder.replace_json("summary.json", findings)
}

fn figure(value: f64) -> String {
    ((value * 1e10).round() / 1e10 + 0.0).to_string()
}

fn row<'a>(words: impl IntoIterator<Item = &'a str>, rest: impl IntoIterator<Item = String>) -> Vec<String> {
    words.into_iter().map(String::from).chain(rest).collect()
}

/// Each row starts with its cell: the axes' values, the side that is measured, and how.
fn write_csv(
    findings: &Findings,
    out: impl Write,
    columns: &[&str],
    rows: &dyn Fn([usize; 2]) -> Vec<Vec<String>>,
) -> io::Result<()> {
    let (axes, mut csv) = (&findings.design().axes, csv::Writer::from_writer(out));
    let keys: Vec<_> = axes.iter().map(|axis| inert(&axis.key)).collect();
    let header =
        ["format"].into_iter().chain(keys.iter().map(AsRef::as_ref)).chain(["measured_side", "method", "games"]);
    csv.write_record(header.chain(columns.iter().copied()))?;
    for place in findings.places() {
        let is_exact = findings.value(place).is_some_and(|it| it.exact);
        let (method, games) =
            if is_exact { ("exact", String::new()) } else { ("simulated", findings.study().games.to_string()) };
        let values = axes.iter().zip(place).map(|(axis, at)| inert(&axis.values[at].text).into_owned());
        let mut cell: Vec<_> = std::iter::once(FORMAT.to_string()).chain(values).collect();
        cell.extend([inert(findings.side(place)).into_owned(), method.into(), games]);
        rows(place).into_iter().try_for_each(|row| csv.write_record(cell.iter().chain(&row)))?;
    }
    csv.flush()
}

/// The contents of `summary.json`.
impl Serialize for Findings<'_> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let (study, design) = (self.study(), self.design());
        let rank = |rank: super::Rank| {
            let (maneuver, worth) = (rank.maneuver, difference(rank.worth));
            json!({ "maneuver": maneuver, "worth": worth, "cells": rank.cells, "taken": rank.taken, "dominated": rank.is_dominated })
        };
        let balance = self.nearest().map(|nearest| {
            let between = self.bracket().map(|places| places.map(|place| values(self, place)));
            json!({ "target": design.target, "nearest": values(self, nearest), "result": self.value(nearest), "between": between })
        });
        let mut map = serializer.serialize_map(None)?;
        map.serialize_entry("format", &FORMAT)?;
        map.serialize_entry("version", env!("CARGO_PKG_VERSION"))?;
        map.serialize_entry("title", &design.title)?;
        map.serialize_entry("measure", design.measure.name())?;
        map.serialize_entry("agents", &study.agents.each_ref().map(ToString::to_string))?;
        map.serialize_entry("adapt", &study.adapting())?;
        map.serialize_entry("games", &study.games)?;
        map.serialize_entry("seed", &study.seed)?;
        map.serialize_entry("scenarios", self.briefings())?;
        map.serialize_entry("ranking", &self.ranking().into_iter().map(rank).collect::<Vec<_>>())?;
        map.serialize_entry("pairs", &Vec::from_iter(self.pairs().into_iter().map(interplay)))?;
        map.serialize_entry("balance", &balance)?;
        map.serialize_entry("cells", &Cells(self))?;
        map.end()
    }
}

/// Written one at a time, since there may be thousands.
struct Cells<'a>(&'a Findings<'a>);

impl Serialize for Cells<'_> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let findings = self.0;
        serializer.collect_seq(findings.places().map(|place| {
            let by_maneuver = |of: &dyn Fn(&str) -> Option<Value>| {
                Value::from_iter(findings.maneuvers().iter().filter_map(|it| Some((&it.name, of(&it.name)?))))
            };
            let measures = Measure::ALL.iter().map(|&it| (it.name(), json!(findings.reading(place, None, it))));
            let usage = |(offers, share): (f64, Reading)| json!({ "offers": offers, "share": share });
            let pairs = findings.design().pairs.iter().filter_map(|pair| findings.interplay(place, pair));
            json!({
                "values": values(findings, place),
                "side": findings.side(place),
                "measures": Value::from_iter(measures),
                "change": findings.change(place).map(difference),
                "worth": by_maneuver(&|maneuver| findings.worth(place, maneuver).map(difference)),
                "pairs": Value::from_iter(pairs.map(interplay)),
                "policy": by_maneuver(&|maneuver| findings.policy(place, maneuver).map(|policy| json!(policy))),
                "usage": by_maneuver(&|maneuver| findings.usage(place, maneuver).map(usage)),
            })
        }))
    }
}

/// Each axis's key, with its value in a cell.
fn values(findings: &Findings, place: [usize; 2]) -> Value {
    let settings = findings.design().axes.iter().zip(place).map(|(axis, at)| (&axis.key, &axis.values[at]));
    let number = |text: &str| serde_json::from_str(text).ok().filter(Value::is_number);
    settings
        .map(|(key, it)| (key.clone(), it.number.and_then(|_| number(&it.text)).unwrap_or(json!(it.text))))
        .collect()
}

fn interplay(it: Interplay) -> Value {
    json!({
        "maneuvers": it.pair.maneuvers,
        "interaction": difference(it.interaction),
        "alone": it.alone.map(difference),
        "together": difference(it.together),
        "cells": it.cells,
        "bond": it.bond.name(),
    })
}

fn difference(it: Reading) -> Value {
    json!({ "value": it.value, "interval": it.interval, "exact": it.exact, "finding": it.finding().name() })
}
