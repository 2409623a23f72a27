//! Study files: a scenario, what to vary in it, and what to measure.

mod axis;
mod edit;
mod measure;
mod new_rule;
mod pairs;

use std::path::Path;

use beleaguer_state::{ManeuverSet, SideId};

pub use self::axis::{Axis, Setting};
pub(crate) use self::edit::Edit;
pub use self::measure::Measure;
use self::new_rule::NewRules;
pub use self::pairs::Pair;
use crate::Scenario;
use crate::scenario::{Document, stem};
use beleaguer_input::{self as input, Node, Table, Value, names, text};
use beleaguer_input::{Error, ErrorKind, Place, Result};

#[rustfmt::skip]
const KEYS: &[&str] = &[
    "format", "title", "scenario", "side", "measure", "set", "vary", "ablate", "pairs", "balance", "method", "memory",
    "agent", "against", "adapt", "games", "seed",
];
const MOST_CELLS: usize = 10_000;
const MOST_ADAPTATION: u32 = 1000;
/// The ends of a balance search that gives none.
const BALANCE_RANGE: [i64; 2] = [1, 60];

/// How a study gets its figures.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Method {
    /// Exactly where the solver's memory is enough, and otherwise by playing games.
    Auto,
    /// Only exactly.
    Exact,
    /// Only by playing games.
    Simulated,
}

/// What a study file asks for. Every cell's scenario has been checked.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Design {
    /// Its question, or else its file's name.
    pub title: String,
    /// What it is about. The other measures are recorded as well.
    pub measure: Measure,
    /// Up to two.
    pub axes: Vec<Axis>,
    /// The maneuvers that are taken from the side, one at a time. It has each of them in some cell.
    pub ablate: Vec<String>,
    /// Those that are taken two at a time. Each is in `ablate` too.
    pub pairs: Vec<Pair>,
    /// The figure that a balance search looks for along the only axis.
    pub target: Option<f64>,
    /// `Auto` unless the file names a method or an agent.
    pub method: Method,
    /// The solver's memory for one cell in MiB, if the file gives it.
    pub memory: Option<u64>,
    /// The agent for the side, if the file names one.
    pub agent: Option<String>,
    /// The agents that an axis gives the side instead.
    pub varied_agents: Vec<String>,
    /// The agent for the other sides.
    pub against: Option<String>,
    /// How long `learned` adapts to its fights, as a multiple of the usual.
    pub adapt: u32,
    /// The games of a simulated cell.
    pub games: Option<u64>,
    /// The seed of all dice.
    pub seed: Option<u64>,
    /// Doubts about the scenario, each with its file and line.
    pub warnings: Vec<String>,
    file: String,
    /// The scenario and the side, which axes may replace, and then the keys under `[set]`.
    edits: Vec<Edit>,
    /// Where each top-level key was written.
    places: Vec<(String, Place)>,
    fingerprint: u64,
    new_rules: Option<NewRules>,
}

/// One combination of the axes' values.
#[derive(Debug)]
#[non_exhaustive]
pub struct Cell {
    /// The fight.
    pub scenario: Scenario,
    /// The side that is measured.
    pub side: SideId,
    /// Its agent, if the study varies that.
    pub agent: Option<String>,
}

impl Cell {
    /// The names of the maneuvers that any of the side's units has.
    pub fn maneuvers(&self) -> Vec<String> {
        let encounter = self.scenario.encounter();
        let own = encounter.units().filter(|&unit| encounter.side_of(unit) == self.side);
        let all = own.fold(ManeuverSet::NONE, |all, unit| all | encounter.maneuvers(unit));
        all.iter().map(|maneuver| encounter.name_of(maneuver).to_owned()).collect()
    }
}

impl Design {
    /// Reads a file. Paths inside it are relative to its folder.
    pub fn load(path: &str) -> Result<Self, Error> {
        Self::parse(&text::read(Path::new(path), &Place::file(path))?, path)
    }

    /// Reads the text of the file at this path.
    pub fn parse(text: &str, path: &str) -> Result<Self, Error> {
        let top = input::parse(&text::tidy(text, &Place::file(path))?, &Place::file(path))?;
        top.check_format()?;
        let mut new_rules = NewRules::read(&top)?;
        match top.get("rules") {
            _ if new_rules.is_some() => {}
            Some(rules) => {
                let cause = "this looks like a scenario. A study names one, with scenario = \"FILE\"";
                return Err(rules.place.error(ErrorKind::UnknownKey, cause));
            }
            None => top.allow(&[KEYS])?,
        }
        let measures: Vec<_> = Measure::ALL.iter().map(|&it| (it.name(), it)).collect();
        let measure = top.read("measure", |node| node.choice("measure", &measures))?.unwrap_or(Measure::Score);
        let (axes, target) = match &mut new_rules {
            Some(rules) => (vec![rules.suited_sides(&top.place)?], None),
            None => axes(&top, measure)?,
        };
        let varies_agent = axes.iter().any(|axis| names::same(&axis.key, "agent"));
        let method = if new_rules.is_some() { Method::Simulated } else { method(&top, varies_agent)? };
        let question = new_rules.as_ref().map(|rules| format!("The worth of {}", rules.names.join(", ")));
        let own = ["scenario", "side"].into_iter().filter_map(|key| Some((key.into(), top.get(key)?.clone())));
        let set = top.read("set", |set| set.table().map(Edit::all_in))?.unwrap_or_default();
        let mut design = Self {
            title: top.read("title", Node::label)?.or(question).unwrap_or_else(|| stem(Path::new(path))),
            measure,
            axes,
            ablate: Vec::new(),
            pairs: Vec::new(),
            target,
            method,
            memory: top.read("memory", |node| node.integer(1..=8192u32))?.map(u64::from),
            agent: top.read("agent", |node| node.text().map(String::from))?,
            varied_agents: Vec::new(),
            against: top.read("against", |node| node.text().map(String::from))?,
            adapt: top.read("adapt", adaptation)?.unwrap_or(1),
            games: top.read("games", |node| node.integer(1..=u32::MAX))?.map(u64::from),
            seed: top.read("seed", |node| node.integer(0..=i64::MAX))?.map(i64::unsigned_abs),
            warnings: Vec::new(),
            file: path.into(),
            edits: own.map(|(path, value)| Edit { path, value }).chain(set).collect(),
            places: top.fields.iter().map(|field| (field.key.clone(), field.place.clone())).collect(),
            fingerprint: 0,
            new_rules,
        };
        let is_open_ended = top.read("balance", Node::table)?.is_some_and(|it| it.get("to").is_none());
        let had = design.check_cells(is_open_ended)?;
        design.ablate = top.read("ablate", |list| ablated(list, &had))?.unwrap_or_else(|| design.new_rules().to_vec());
        design.pairs = top.read("pairs", |list| pairs::read(list, &design.ablate, &had))?.unwrap_or_default();
        for maneuver in design.pairs.iter().flat_map(|pair| &pair.maneuvers) {
            if !design.ablate.contains(maneuver) {
                design.ablate.push(maneuver.clone());
            }
        }
        Ok(design)
    }

    /// The number of values on either axis: 1 for an axis that it lacks.
    pub fn shape(&self) -> [usize; 2] {
        [0, 1].map(|at| self.axes.get(at).map_or(1, |axis| axis.values.len()))
    }

    /// The names of what is taken from the side in one trial or another: each maneuver, and then each pair.
    pub fn removals(&self) -> impl Iterator<Item = &str> + Clone {
        self.ablate.iter().chain(self.pairs.iter().map(|pair| &pair.name)).map(String::as_str)
    }

    /// The maneuvers of one of those.
    pub fn removed<'a>(&'a self, name: &'a str) -> Vec<&'a str> {
        let pair = self.pairs.iter().find(|pair| pair.name == name);
        pair.map_or(vec![name], |pair| pair.maneuvers.iter().map(String::as_str).collect())
    }

    /// Builds the cell at a place within the [shape](Self::shape).
    pub fn cell(&self, place: [usize; 2]) -> Result<Cell, Error> {
        let varied = self.axes.iter().zip(place).flat_map(|(axis, at)| &axis.values[at].edits);
        let edits: Vec<_> = self.edits.iter().chain(varied).collect();
        let last = |key| edits.iter().rfind(|edit| names::same(&edit.path, key)).map(|edit| &edit.value);
        let missing = || Place::file(&self.file).invalid("`scenario` is missing: name a file or a bundled scenario");
        let (named, file) = (last("scenario").ok_or_else(missing)?, Path::new(&self.file));
        let mut document = match &named.value {
            Value::Table(table) => Document::within(table.clone(), file),
            _ => Document::open(&named.text()?.replace('\\', "/"), file.parent().unwrap_or(file), &named.place)?,
        };
        for edit in
            edits.iter().filter(|edit| !["scenario", "side", "agent"].iter().any(|key| names::same(&edit.path, key)))
        {
            edit.apply(document.edit())?;
        }
        self.new_rules.iter().for_each(|rules| rules.add_to(document.edit()));
        let scenario = document.build()?;
        let side = last("side").map_or(Ok(SideId::FIRST), |name| side_of(&scenario, name))?;
        let agent = last("agent").map(|name| name.text().map(String::from)).transpose()?;
        Ok(Cell { scenario, side, agent })
    }

    /// A hash of all the cells' fights and sides.
    pub fn fingerprint(&self) -> u64 {
        self.fingerprint
    }

    /// The file and line of a top-level key, for a message about it.
    pub fn place_of(&self, key: &str) -> String {
        self.places.iter().find(|(own, _)| names::same(own, key)).map_or(self.file.clone(), |(_, at)| at.to_string())
    }

    /// A cell's values under the axes' labels, such as `goblin.count = 3, hp = 5`.
    pub fn describe(&self, place: [usize; 2]) -> String {
        let values = self.axes.iter().zip(place).map(|(axis, at)| format!("{} = {}", axis.label, axis.values[at].text));
        values.collect::<Vec<_>>().join(", ")
    }

    /// Builds every cell once, and gives the maneuvers that the side has in any.
    fn check_cells(&mut self, is_open_ended: bool) -> Result<Vec<String>> {
        let [width, height] = self.shape();
        let mut had = Vec::new();
        for place in (0..width).flat_map(|x| (0..height).map(move |y| [x, y])) {
            let cell = match self.cell(place) {
                // A search with no stated end goes as far as the map has room.
                Err(_) if is_open_ended && place[0] > 1 => {
                    self.axes[0].values.truncate(place[0]);
                    break;
                }
                Err(error) if place != [0, 0] => return Err(error.noting(&format!("with {}", self.describe(place)))),
                cell => cell?,
            };
            let new = Vec::from_iter(cell.maneuvers().into_iter().filter(|name| !had.contains(name)));
            had.extend(new);
            let parts = [cell.scenario.fingerprint(), cell.side.index() as u64, height as u64];
            let agent = cell.agent.iter().flat_map(|agent| agent.bytes().map(u64::from));
            self.fingerprint = parts.into_iter().chain(agent).fold(self.fingerprint, beleaguer_state::mix);
            self.varied_agents.extend(cell.agent.filter(|agent| !self.varied_agents.contains(agent)));
            for warning in cell.scenario.warnings() {
                if !self.warnings.contains(warning) && self.warnings.len() < 20 {
                    self.warnings.push(warning.clone());
                }
            }
        }
        Ok(had)
    }
}

fn axes(top: &Table, measure: Measure) -> Result<(Vec<Axis>, Option<f64>)> {
    if let Some(balance) = top.get("balance") {
        top.one_of(&["balance", "vary", "ablate", "pairs"])?;
        let table = balance.table_of(&["key", "label", "target", "from", "to", "step"])?;
        let wanted = table.require("target")?;
        let amount = || wanted.figure().and_then(|it| it.parse().ok()).filter(|it| (0.0..1e6).contains(it));
        let target =
            if measure.is_share() { wanted.fraction()? } else { amount().ok_or(wanted.expected("a number"))? };
        return Ok((vec![Axis::read(table, Some(BALANCE_RANGE))?], Some(target)));
    }
    let varied = top.items("vary");
    if let Some(third) = varied.get(2) {
        return Err(third.place.error(ErrorKind::PastLimit, "a study can vary two things at most"));
    }
    let axes = varied.iter().map(|node| Axis::read(node.table_of(axis::KEYS)?, None)).collect::<Result<Vec<_>>>()?;
    if let [one, other] = &axes[..] {
        let (cells, place) = (one.values.len() * other.values.len(), &varied[1].place);
        if cells > MOST_CELLS {
            return Err(place.error(ErrorKind::PastLimit, format!("{cells} cells are past the limit of {MOST_CELLS}")));
        }
        if names::same(&one.key, &other.key) {
            return Err(place.invalid(format!("`{}` is varied twice", one.key)));
        }
    }
    Ok((axes, None))
}

fn adaptation(node: &Node) -> Result<u32> {
    if let Value::Flag(adapts) = node.value { Ok(adapts.into()) } else { node.integer(0..=MOST_ADAPTATION) }
}

fn method(top: &Table, varies_agent: bool) -> Result<Method> {
    let methods = [("auto", Method::Auto), ("exact", Method::Exact), ("simulated", Method::Simulated)];
    let agent = top.get("agent").or(top.get("against")).or(top.get("vary").filter(|_| varies_agent));
    match (top.read("method", |node| node.choice("method", &methods))?, agent) {
        (Some(Method::Exact), Some(agent)) => {
            Err(agent.place.invalid("an exact study is of best play, and has no agents: leave out this or `method`"))
        }
        (Some(method), _) => Ok(method),
        (None, agent) => Ok(if agent.is_some() { Method::Simulated } else { Method::Auto }),
    }
}

fn ablated(list: &Node, had: &[String]) -> Result<Vec<String>> {
    let lacked = list.items().iter().find(|name| !name.is("all") && !had.iter().any(|known| name.is(known)));
    if let Some(name) = lacked {
        let cause = format!("the side has no `{}` to lose. It has: {}", names::excerpt(name.text()?), had.join(", "));
        return Err(name.place.invalid(cause));
    }
    Ok(had.iter().filter(|known| list.items().iter().any(|name| name.is("all") || name.is(known))).cloned().collect())
}

/// A side by its name, or by its number from 1.
fn side_of(scenario: &Scenario, name: &Node) -> Result<SideId> {
    let encounter = scenario.encounter();
    let sides: Vec<_> = encounter.sides().map(|side| (encounter.side(side).name.as_str(), side)).collect();
    match name.value {
        Value::Integer(_) => Ok(sides[usize::from(name.integer(1..=sides.len() as u8)?) - 1].1),
        _ => name.choice("side", &sides),
    }
}
