//! The sides, and each unit in them.

use beleaguer_state::ManeuverSet;
use beleaguer_state::setup::{Entrance, Setup, Side, limits};

use super::ground::Ground;
use super::start::{self, Start};
use beleaguer_bestiary::{Builder, Unit};
use beleaguer_input::{ErrorKind, Place, Result};
use beleaguer_input::{Node, Table, Value, names};

pub const SIDE_KEYS: &[&str] = &["name", "goal", "survival", "surprised", "maneuvers", "without", "unit"];

pub struct Roster {
    /// The sides, without their units.
    pub sides: Vec<Side>,
    /// The maneuvers that each of them may use.
    pub allowed: Vec<ManeuverSet>,
    pub recruits: Vec<Recruit>,
    pub crowded_marks: Vec<CrowdedMark>,
}

/// An entry with `near` and no `count`, whose marks have more squares than it has units.
pub struct CrowdedMark {
    pub side: usize,
    /// Among its side's entries that are tables.
    pub entry: usize,
    pub squares: usize,
}

/// One combatant, as its scenario lists it.
pub struct Recruit {
    pub side: usize,
    pub unit: Unit,
    pub start: Start,
    pub place: Place,
}

impl Roster {
    pub fn squares_covered(&self) -> usize {
        self.recruits.iter().map(|recruit| usize::from(recruit.unit.creature.footprint()).pow(2)).sum()
    }

    pub fn manned_sides(&self) -> Vec<Side> {
        let mut sides = self.sides.clone();
        for recruit in &self.recruits {
            sides[recruit.side].units.push(recruit.unit.creature.clone());
        }
        sides
    }

    fn enlist(&mut self, node: &Node, mut unit: Unit, allowed: ManeuverSet, starts: Vec<Start>) -> Result<()> {
        let creature = &mut unit.creature;
        creature.maneuvers = creature.maneuvers & allowed;
        if let Some(mount) = &mut creature.mount {
            mount.maneuvers = mount.maneuvers & allowed;
        }
        let enlisted: usize = self.recruits.iter().map(|recruit| recruit.unit.defaults.len()).sum();
        let total = enlisted + starts.len() * unit.defaults.len();
        if total > limits::UNITS {
            let cause = format!("{total} combatants are past the limit of {}, mounts included", limits::UNITS);
            return Err(node.place.error(ErrorKind::PastLimit, cause));
        }
        let side = self.sides.len() - 1;
        let recruit = |start| Recruit { side, unit: unit.clone(), start, place: node.place.clone() };
        self.recruits.extend(starts.into_iter().map(recruit));
        Ok(())
    }
}

pub fn read<'a>(top: &'a Table, ground: Option<&Ground>, builder: &mut Builder<'a>) -> Result<Roster> {
    let allowed_to_all = builder.allowed(top.get("maneuvers"), top.get("without"))?;
    let sides = top.items("side");
    let miscount = format!("a fight has 2 to {} sides, each under [[side]], not {}", limits::SIDES, sides.len());
    if let Some(extra) = sides.get(limits::SIDES) {
        return Err(extra.place.error(ErrorKind::PastLimit, miscount));
    }
    let mut roster = Roster { sides: Vec::new(), allowed: Vec::new(), recruits: Vec::new(), crowded_marks: Vec::new() };
    for node in sides {
        let table = node.table_of(SIDE_KEYS)?;
        roster.sides.push(side(table, &roster.sides)?);
        let allowed = allowed_to_all & builder.allowed(table.get("maneuvers"), table.get("without"))?;
        roster.allowed.push(allowed);
        let mut entry = 0;
        for node in table.read("unit", |units| units.each(Ok))?.unwrap_or_default() {
            let mut unit = builder.unit(node)?;
            let Value::Table(keys) = &node.value else {
                roster.enlist(node, unit, allowed, vec![Start::OwnEnd])?;
                continue;
            };
            if let Some(round @ 2..) = keys.read("arrives", |round| arrival(round, &builder.setup))? {
                unit.creature.entrance = Entrance::Round(round);
            }
            let (starts, squares) = start::read(keys, unit.creature.footprint(), ground)?;
            if let Some(squares) = squares.filter(|&squares| squares > starts.len()) {
                roster.crowded_marks.push(CrowdedMark { side: roster.sides.len() - 1, entry, squares });
                // A name shows that one was meant.
                if keys.get("name").is_none() {
                    let (name, count) = (&unit.creature.name, starts.len());
                    let warning = format!(
                        "with no `count`, `near` places {count} `{name}`; `at` would put one on each of {squares} squares"
                    );
                    builder.warnings.add(&node.place, warning);
                }
            }
            roster.enlist(node, unit, allowed, starts)?;
            entry += 1;
        }
    }
    if sides.len() < 2 {
        return Err(sides.first().map_or(&top.place, |side| &side.place).invalid(miscount));
    }
    top.read("initiative", |initiative| read_initiative(initiative, &mut roster.sides))?;
    Ok(roster)
}

fn arrival(node: &Node, setup: &Setup) -> Result<u8> {
    let round = node.integer(1..=u8::MAX)?;
    if u16::from(round) > setup.max_rounds {
        return Err(node.place.invalid(format!("the fight ends with round {}: raise `max_rounds`", setup.max_rounds)));
    }
    Ok(round)
}

fn side(table: &Table, earlier: &[Side]) -> Result<Side> {
    let name = table.read("name", Node::label)?.unwrap_or_else(|| format!("side {}", earlier.len() + 1));
    if earlier.iter().any(|other| names::same(&other.name, &name)) {
        return Err(table.place.invalid(format!("two sides have the name `{name}`")));
    }
    let mut side = Side::new(name, Vec::new());
    side.goal = table.read("goal", Node::named)?.unwrap_or(side.goal);
    side.survival = table.read("survival", Node::fraction)?.unwrap_or(side.survival);
    side.is_surprised = table.read("surprised", Node::flag)?.unwrap_or(false);
    Ok(side)
}

fn read_initiative(node: &Node, sides: &mut [Side]) -> Result<()> {
    let names: Vec<_> = sides.iter().map(|side| side.name.clone()).collect();
    let indices: Vec<_> = names.iter().map(String::as_str).zip(0..).collect();
    let Value::Table(odds) = &node.value else {
        match node.choice::<usize>("side", &indices) {
            Ok(first) => sides[first].initiative = Some(1.0),
            Err(_) if node.is("rolled") => {}
            Err(unknown) => return Err(unknown),
        }
        return Ok(());
    };
    for field in &odds.fields {
        sides[field.with_text(&field.key).choice("side", &indices)?].initiative = Some(field.fraction()?);
    }
    let sum: f64 = sides.iter().filter_map(|side| side.initiative).sum();
    let least = if odds.fields.len() == sides.len() { 1.0 } else { 0.0 };
    if !(least - 1e-9..=1.0 + 1e-9).contains(&sum) {
        return Err(node.place.invalid(format!("the odds of going first add up to {sum:.3}, not to 1")));
    }
    Ok(())
}
