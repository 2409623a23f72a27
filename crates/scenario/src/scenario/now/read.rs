use std::collections::BTreeMap;

use beleaguer_state::setup::{Condition, Creature, limits};
use beleaguer_state::{
    Action, EffectNow, Encounter, Fate, Now, NowError, Phase, SideId, Square, State, Step, UnitId, UnitNow,
};

use super::{declarations, weapon_names};
use beleaguer_input::{Error, Node, Result, Table, Value, Warnings, names};

#[rustfmt::skip]
const KEYS: &[&str] = &[
    "round", "order", "turn", "phase", "acting", "acted", "surprised", "morale_checked", "overturned", "unit", "steps",
];
#[rustfmt::skip]
const UNIT_KEYS: &[&str] = &[
    "at", "hp", "max_hp", "fate", "conditions", "dying", "dangling", "effects", "focus", "declared", "used", "thrown",
    "dropped", "drawn", "attacks_made", "marks", "marked_foes", "tallies",
];
const PHASE_ALIASES: [(&str, Phase); 5] = [
    ("declare", Phase::Declare),
    ("move", Phase::Move),
    ("movement", Phase::Move),
    ("missiles", Phase::Move),
    ("late", Phase::Late),
];

/// The encounter, starting from the position that the table describes.
pub fn read(node: &Node, encounter: Encounter, warnings: &mut Warnings) -> Result<Encounter> {
    let (table, reader) = (node.table_of(KEYS)?, Reader(&encounter));
    let mut now = reader.clock(table)?;
    let mut places = BTreeMap::new();
    for entry in table.read("unit", Node::table)?.into_iter().flat_map(|units| &units.fields) {
        let unit = reader.unit(&entry.with_text(&entry.key))?;
        let told = reader.unit_now(unit, entry.table_of(UNIT_KEYS)?)?;
        if let Some(warning) = excess_of_hit_points(encounter.creature(unit), &told) {
            warnings.add(&entry.place, warning);
        }
        now.units.insert(unit, told);
        places.insert(unit, &entry.place);
    }
    let located =
        |error: NowError| error.unit.and_then(|unit| places.get(&unit).copied()).unwrap_or(&node.place).invalid(error);
    let mut state = State::at(&encounter, &now).map_err(located)?;
    now.steps = table.items("steps").iter().map(|node| step(node, &mut state)).collect::<Result<_>>()?;
    encounter.starting_at(now).map_err(located)
}

/// It may be a slip of the finger, but format 1 allows it.
fn excess_of_hit_points(creature: &Creature, told: &UnitNow) -> Option<String> {
    let most = creature.most_hp();
    let hp = told.hp.filter(|&hp| told.max_hp.is_none() && i32::from(hp) > most)?;
    let name = &creature.name;
    Some(format!(
        "`{name}` has {hp} `hp`, but at most {most} when unhurt. It is played with {hp}; give `max_hp` if that is meant"
    ))
}

fn step(node: &Node, state: &mut State) -> Result<Step> {
    let refusal = |cause| node.place.invalid(format!("the step `{}` does not follow: {cause}", node.written()));
    let step = match &node.value {
        Value::Text(text) => Step::Act(state.parse_action(text).map_err(refusal)?),
        _ => Step::Roll(node.integer(0..=i16::MAX)?),
    };
    state.step(step, &mut ()).map(|()| step).map_err(refusal)
}

struct Reader<'a>(&'a Encounter);

impl Reader<'_> {
    fn clock(&self, table: &Table) -> Result<Now> {
        let sides = |key| table.items(key).iter().map(|side| self.side(side)).collect::<Result<Vec<_>>>();
        let phases: Vec<_> = Now::phases(self.0).iter().map(|&phase| (phase.name(), phase)).collect();
        let phase = |node: &Node| node.choice("phase", &PHASE_ALIASES).or_else(|_| node.choice("phase", &phases));
        let checks = |node: &Node| {
            let of_side = |field: &Node| {
                let side = self.side(&field.with_text(&field.key))?;
                field.each(|shock| Ok((side, shock.named()?)))
            };
            Ok(node.table()?.fields.iter().map(of_side).collect::<Result<Vec<_>>>()?.concat())
        };
        let mut now = Now::default();
        now.round = table.read("round", |round| round.integer(1..=self.0.setup().max_rounds))?.unwrap_or(1);
        (now.order, now.surprised) = (sides("order")?, sides("surprised")?);
        now.turn = table.read("turn", |side| self.side(side))?;
        now.phase = table.read("phase", phase)?;
        now.acting = table.read("acting", |unit| self.unit(unit))?;
        now.acted = table.items("acted").iter().map(|unit| self.unit(unit)).collect::<Result<_>>()?;
        now.morale_checked = table.read("morale_checked", checks)?;
        now.overturned = table.items("overturned").iter().map(square).collect::<Result<_>>()?;
        Ok(now)
    }

    fn unit_now(&self, unit: UnitId, table: &Table) -> Result<UnitNow> {
        let hit_points = |key, least| table.read(key, |hp| hp.integer(least..=limits::HIT_POINTS as i16));
        let weapons = weapon_names(self.0, unit);
        let weapon = |node: &Node| pick(node, "weapon", &weapons).map(|at| at as u8);
        let powers: Vec<_> = self.0.creature(unit).powers.iter().map(|power| power.name.clone()).collect();
        let mut it = UnitNow::default();
        it.at = table.read("at", square)?;
        (it.hp, it.max_hp) = (hit_points("hp", 0)?, hit_points("max_hp", 1)?);
        it.fate = table.read("fate", Node::named)?;
        it.conditions = table.read("conditions", |all| all.each(condition))?;
        it.dying = table.read("dying", |rounds| rounds.integer(1..=u8::MAX))?;
        it.dangling = table.read("dangling", Node::named)?;
        it.effects = table.items("effects").iter().map(|it| self.effect(it)).collect::<Result<_>>()?;
        it.focus = table.read("focus", |focus| self.focus(focus))?;
        if let Some(Action::Declare { stance, plan }) = table.read("declared", |text| self.declaration(unit, text))? {
            (it.stance, it.plan) = (stance, plan);
        }
        let limited = Vec::from_iter(powers.iter().cloned().chain(self.0.limited_abilities(unit).map(String::from)));
        for (at, count) in counts(table.get("used"), |name| pick(name, "spell or item", &limited).map(|at| at as u8))? {
            match usize::from(at) < powers.len() {
                true => it.used.insert(at, count),
                false => it.spent.insert(limited[usize::from(at)].clone(), count),
            };
        }
        let tallies = Vec::from_iter(self.0.tallies().map(String::from));
        for (at, count) in counts(table.get("tallies"), |name| pick(name, "tally", &tallies).map(|at| at as u8))? {
            it.tallies.insert(tallies[usize::from(at)].clone(), count);
        }
        it.thrown = counts(table.get("thrown"), weapon)?;
        it.dropped = table.items("dropped").iter().map(weapon).collect::<Result<_>>()?;
        it.drawn = table.read("drawn", weapon)?;
        it.attacks_made = table.read("attacks_made", |count| count.integer(0..=u8::MAX))?.unwrap_or(0);
        it.marks = table.get("marks").map(|_| Vec::new());
        // Format 1 lists among the marks some effects that abilities leave.
        for mark in table.items("marks") {
            match (mark.named(), self.effect_name(mark)) {
                (Err(_), Ok(name)) => it.effects.push(EffectNow { name, ..EffectNow::default() }),
                (mark, _) => it.marks.get_or_insert_default().push(mark?),
            }
        }
        it.marked_foes = table.items("marked_foes").iter().map(|foe| self.unit(foe)).collect::<Result<_>>()?;
        Ok(it)
    }

    fn side(&self, node: &Node) -> Result<SideId> {
        let sides: Vec<_> = self.0.sides().map(|side| (self.0.side(side).name.as_str(), side)).collect();
        node.choice("side", &sides)
    }

    fn unit(&self, node: &Node) -> Result<UnitId> {
        // A long name is cut short where it is a key.
        let names: Vec<_> = self.0.units().map(|unit| names::excerpt(&self.0.creature(unit).name)).collect();
        let at = pick(&node.with_text(&names::excerpt(node.text()?)), "unit", &names)?;
        Ok(self.0.units().nth(at).unwrap_or_default())
    }

    fn declaration(&self, unit: UnitId, node: &Node) -> Result<Action> {
        let (all, texts): (Vec<_>, Vec<_>) =
            declarations(self.0, unit).map(|it| (it, self.0.describe(unit, it))).unzip();
        if self.0.maneuver(node.text()?).is_some() && !texts.iter().any(|text| node.is(text)) {
            let name = &self.0.creature(unit).name;
            return Err(node.place.invalid(format!("{name} cannot declare `{}`", node.text()?)));
        }
        pick(node, "declaration", &texts).map(|at| all[at])
    }

    fn effect_name(&self, node: &Node) -> Result<String> {
        let names: Vec<_> = self.0.effects_in_play().map(|effect| effect.name.clone()).collect();
        pick(node, "effect in this fight", &names).map(|at| names[at].clone())
    }

    fn effect(&self, node: &Node) -> Result<EffectNow> {
        let Value::Table(_) = node.value else {
            return Ok(EffectNow { name: self.effect_name(node)?, ..EffectNow::default() });
        };
        let table = node.table_of(&["name", "rounds", "from"])?;
        Ok(EffectNow {
            name: self.effect_name(table.require("name")?)?,
            rounds: table.read("rounds", |rounds| rounds.integer(0..=u8::MAX))?,
            givers: table.items("from").iter().map(|giver| self.unit(giver)).collect::<Result<_>>()?,
        })
    }

    fn focus(&self, node: &Node) -> Result<(String, UnitId, u8)> {
        let table = node.table_of(&["name", "on", "dc"])?;
        let dc = table.require("dc")?.integer(0..=u8::MAX)?;
        Ok((self.effect_name(table.require("name")?)?, self.unit(table.require("on")?)?, dc))
    }
}

/// The place of a name among some. The exact spelling wins over others.
fn pick(node: &Node, noun: &str, known: &[String]) -> Result<usize> {
    let text = node.text()?;
    let found = known.iter().position(|name| name == text).or_else(|| known.iter().position(|name| node.is(name)));
    found.ok_or_else(|| node.unknown(noun, known.iter().map(String::as_str)))
}

fn condition(node: &Node) -> Result<Condition> {
    node.named().map_err(|unknown| match node.named::<Fate>() {
        Ok(fate) => node.place.invalid(format!("`{fate}` is no condition: write fate = \"{fate}\"")),
        Err(_) => unknown,
    })
}

fn square(node: &Node) -> Result<Square> {
    let last = limits::MAP_SIDE as u8 - 1;
    match node.items() {
        [column, row] => Ok(Square::new(column.integer(0..=last)?, row.integer(0..=last)?)),
        _ => Err(node.expected("[column, row]")),
    }
}

/// A table of names with their counts, or a list that has each name so many times.
fn counts(node: Option<&Node>, number: impl Fn(&Node) -> Result<u8, Error>) -> Result<BTreeMap<u8, u8>> {
    let mut counts = BTreeMap::<u8, u8>::new();
    let mut add = |name: &Node, times: u8| {
        counts.entry(number(name)?).and_modify(|count| *count = count.saturating_add(times)).or_insert(times);
        Ok::<_, Error>(())
    };
    for item in node.into_iter().flat_map(Node::items) {
        match &item.value {
            Value::Table(table) => {
                table.fields.iter().try_for_each(|it| add(&it.with_text(&it.key), it.integer(0..=u8::MAX)?))?
            }
            _ => add(item, 1)?,
        }
    }
    Ok(counts)
}
