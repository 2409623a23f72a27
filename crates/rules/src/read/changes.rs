//! The steps that change a unit's standing figures, move it, or bring new units in.

use beleaguer_input::{Node, Result};

use super::aim::MAX_FEET;
use super::numbers::Figure;
use super::setting::Setting;
use super::{Reader, refuse_idle};
use crate::library::{Given, Layers, Section};
use crate::{Attribute, Formula, Going, Step, Who};

const MOST_SUMMONED: i16 = 40;

impl Reader<'_> {
    /// `drain = { level = 1 }`, or `{ con = "1d4" }`.
    pub(super) fn drains(&mut self, layers: &Layers, setting: Setting) -> Result<Vec<Step>> {
        let Some(drain) = layers.get("drain") else { return Ok(Vec::new()) };
        let keys = Vec::from_iter(["level"].into_iter().chain(Attribute::ALL.iter().map(|score| score.name())));
        let mut steps = Vec::new();
        for field in &drain.node.table_of(&keys)?.fields {
            let score = field.with_text(&field.key).named().ok();
            let amount = self.amount(field, &Figure::new("drain", 1..=30, "The levels or points drained"), setting)?;
            steps.extend(amount.map(|amount| Step::Drain { on: setting.subject, score, amount }));
        }
        Ok(steps)
    }

    pub(super) fn tallies(&mut self, layers: &Layers, setting: Setting) -> Result<Vec<Step>> {
        let Some(tallies) = layers.get("tally") else { return Ok(Vec::new()) };
        let mut steps = Vec::new();
        for field in &tallies.node.table()?.fields {
            let value = self.amount(field, &Figure::new("tally", 0..=u8::MAX.into(), "The count"), setting)?;
            steps.extend(value.map(|value| Step::Tally { on: setting.subject, name: field.key.clone(), value }));
        }
        Ok(steps)
    }

    pub(super) fn go(&mut self, layers: &Layers, setting: Setting) -> Result<Option<Step>> {
        let Some((key, given)) = layers.one_of(&["approach", "flee"])? else {
            return refuse_idle(layers, &["blinks"], "`approach` or `flee`").map(|()| None);
        };
        let way = Going { is_away: key == "flee", blinks: layers.flag("blinks")? };
        let feet = self.distance(key, &given, setting)?;
        Ok(feet.map(|feet| Step::Go { on: setting.subject, feet, way }))
    }

    /// Feet, as a book writes them or as a formula.
    pub(super) fn distance(&mut self, key: &'static str, given: &Node, setting: Setting) -> Result<Option<Formula>> {
        let written = given.feet(MAX_FEET).map_or_else(|_| given.clone(), |feet| given.with_text(&feet.to_string()));
        self.amount(&written, &Figure::new(key, 5..=MAX_FEET as i16, "The distance, in feet"), setting)
    }

    /// The rest of the table happens to each newcomer.
    pub(super) fn summon(&mut self, layers: &Layers, creature: Given, outside: Setting) -> Result<Step> {
        if outside.is_in_loop {
            return Err(creature.place.invalid("a `summon` cannot stand inside an `each` or another `summon`"));
        }
        self.library.named(Section::Creature, &creature, self.library.rules)?;
        let figure = Figure::new("number", 1..=MOST_SUMMONED, "How many come");
        let number = layers.read("number", |node| self.amount(node, &figure, outside))?.flatten();
        let number = number.unwrap_or(Formula::Number(1));
        let most = match (layers.read("most", |node| node.integer(1..=MOST_SUMMONED))?, &number) {
            (Some(most), _) => most.into(),
            (None, Formula::Number(number)) => *number,
            (None, Formula::Dice(dice)) => dice.max(),
            _ => {
                return Err(creature.place.invalid("with a formula for its `number`, say how many can come at `most`"));
            }
        };
        let setting = Setting { subject: Who::Other, has_other: true, is_in_loop: true, has_roll: false, ..outside };
        let steps = self.results(&layers.without(&["summon", "number", "most"]), setting)?;
        Ok(Step::Summon { creature: creature.label()?, number, most: most.clamp(1, MOST_SUMMONED.into()) as u8, steps })
    }
}
