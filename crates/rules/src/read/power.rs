//! Spells, items and the like.

use beleaguer_input::{Node, Result};

use super::setting::Setting;
use super::{Reader, aim, keys, refuse_idle};
use crate::library::{Layers, Library, Section};
use crate::{Effect, Power, Source, Step};

/// The power that the layers describe, for a user of this level.
pub fn power(library: &Library, layers: &Layers, section: Section, level: u8) -> Result<Power> {
    layers.allow(&[&[keys::TITLE, keys::POWER, keys::AIM][..], &keys::STEP].concat())?;
    let level = layers.read("level", Node::level)?.unwrap_or(level);
    let mut reader = Reader::new(library, layers, section, level)?;
    let source = if section == Section::Item { Source::Item } else { Source::Spell };
    let source = layers.read("source", Node::named)?.unwrap_or(source);
    reader.is_spell = source != Source::Breath;
    let effects = reader.effects(layers)?;
    let mut power = Power::new(reader.title, source, effects);
    layers.flag("ignored")?;
    layers.set("uses", &mut power.uses, |node| node.integer(1..=u8::MAX))?;
    layers.set("tier", &mut power.tier, |node| node.integer(0..=20))?;
    power.advantage = layers.flag("advantage")?;
    Ok(power)
}

impl Reader<'_> {
    /// The ways to use a power. Keys beside `effects` are shared by them all.
    fn effects(&mut self, layers: &Layers) -> Result<Vec<Effect>> {
        let Some(ways) = layers.get("effects") else { return Ok(Vec::from_iter(self.effect(layers)?)) };
        ways.node.each(|way| {
            let table = way.table()?;
            table.allow(&[&[&["name"], keys::AIM][..], &keys::STEP].concat())?;
            let effect = self.effect(&layers.with(table, ways.book, ways.depth))?;
            let mut effect = effect.ok_or_else(|| way.place.invalid("this effect does nothing"))?;
            effect.name = table.read("name", Node::label)?.unwrap_or(effect.name);
            Ok(effect)
        })
    }

    fn effect(&mut self, layers: &Layers) -> Result<Option<Effect>> {
        if layers.any(keys::RESULT).is_none() {
            let idle = [keys::TEST, keys::FILTER, keys::DETAIL, keys::AIM].concat();
            refuse_idle(layers, &idle, "one of damage, healing, kills, cures, condition, bonus, do")?;
            return Ok(None);
        }
        let setting = Setting { is_in_power: true, ..Setting::AIMING };
        let steps = self.step(&layers.without(keys::FILTER).without(&["name"]), setting)?;
        // Its kinds are read as it is aimed, with the rest of its filter.
        let steps = match <[Step; 1]>::try_from(steps) {
            Ok([Step::Only { then, .. }]) if layers.get("kind").is_some() => then,
            Ok(only) => only.into(),
            Err(steps) => steps,
        };
        let mut effect = Effect { name: self.title.clone(), steps, ..Effect::default() };
        aim::aim(layers, &mut effect, self.level)?;
        Ok(Some(effect))
    }
}
