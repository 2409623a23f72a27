//! Spells, scrolls and items.

use beleaguer_state::setup::{Creature, Effect, Power, Source};

use super::effect::{self, AIM_KEYS, DETAIL_KEYS, RESULT_KEYS};
use super::{Builder, Draft};
use crate::error::{Place, Result};
use crate::input::{Node, Value, names};
use crate::library::{Layers, Section};

/// The keys of any spell, item or trait.
pub const TITLE_KEYS: &[&str] = &["name", "like", "aliases", "summary"];
const KEYS: &[&str] = &["source", "uses", "tier", "level", "advantage", "effects"];

impl<'a> Builder<'a> {
    pub(super) fn give_powers(&mut self, draft: &mut Draft<'a>) -> Result<()> {
        let Draft { layers, kit, creature, defaults, .. } = draft;
        let spells = match layers.get("spells") {
            Some(spells) => spells.node.each(Ok)?,
            None => kit.spells(creature.level.dice)?,
        };
        defaults.extend((layers.get("spells").is_none() && !spells.is_empty()).then_some("spells"));
        for (section, nodes) in [(Section::Spell, spells), (Section::Item, layers.list("items", Ok)?)] {
            for node in nodes {
                let power = self.power(section, node, creature.level.dice)?;
                give(creature, power, &node.place)?;
            }
        }
        Ok(())
    }

    fn power(&mut self, section: Section, node: &'a Node, level: u8) -> Result<Power> {
        let scroll = self.spell_on_scroll(section, node);
        let layers = match &scroll {
            Some(spell) => self.library.named(Section::Spell, spell, self.rules)?,
            None => self.library.resolve(section, node, self.rules)?,
        };
        let mut power = read(&layers, section, &node.place, level)?;
        if scroll.is_some() {
            // A scroll was written by someone who could cast its spell.
            power = read(&layers, section, &node.place, level.max((2 * power.tier).saturating_sub(1)))?;
            (power.name, power.source, power.uses) = (format!("scroll of {}", power.name), Source::Scroll, 1);
        }
        if let Some(book) = layers.named_in().filter(|book| book.is_phased() != self.rules.is_phased()) {
            let doubt = format!("`{}` is not in the {} book, so its {book} version is played", power.name, self.rules);
            self.warnings.add(&node.place, doubt);
        }
        Ok(power)
    }

    /// The spell's name in `"scroll of web"` or `"web scroll"`, unless something is defined under the whole name.
    fn spell_on_scroll(&self, section: Section, node: &Node) -> Option<Node> {
        let Value::Text(name) = &node.value else { return None };
        let folded = names::fold(name);
        let spell = folded.strip_prefix("scrollof").or(folded.strip_suffix("scroll"))?;
        self.library.matches(section, name, self.rules).is_empty().then(|| node.with_text(spell))
    }
}

/// The power that the layers describe, for a user of this level.
pub(super) fn read(layers: &Layers, section: Section, place: &Place, level: u8) -> Result<Power> {
    layers.allow(&[TITLE_KEYS, KEYS, RESULT_KEYS, DETAIL_KEYS, AIM_KEYS])?;
    let name = title(layers, section, place)?;
    let level = layers.read("level", Node::level)?.unwrap_or(level);
    let source = if section == Section::Item { Source::Item } else { Source::Spell };
    let mut power = Power::new(&name, source, effects(layers, &name, level)?);
    layers.set("source", &mut power.source, Node::named)?;
    layers.set("uses", &mut power.uses, |node| node.integer(1..=u8::MAX))?;
    layers.set("tier", &mut power.tier, |node| node.integer(0..=20))?;
    power.advantage = layers.flag("advantage")?;
    Ok(power)
}

pub(super) fn title(layers: &Layers, section: Section, place: &Place) -> Result<String> {
    layers.read("summary", Node::text)?;
    layers.read("name", Node::label)?.ok_or_else(|| place.invalid(format!("this {} needs a `name`", section.key())))
}

/// The ways to use a power. Keys beside `effects` are shared by them all.
fn effects(layers: &Layers, title: &str, level: u8) -> Result<Vec<Effect>> {
    let Some(ways) = layers.get("effects") else { return Ok(Vec::from_iter(effect::read(layers, title, level)?)) };
    ways.node.each(|way| {
        let table = way.table()?;
        table.allow(&[&["name"], RESULT_KEYS, DETAIL_KEYS, AIM_KEYS])?;
        let effect = effect::read(&layers.with(table, ways.book, ways.depth), title, level)?;
        let mut effect = effect.ok_or_else(|| way.place.invalid("this effect does nothing"))?;
        effect.name = table.read("name", Node::label)?.unwrap_or(effect.name);
        Ok(effect)
    })
}

/// Gives a creature a power, or more uses of one that it has.
pub(super) fn give(creature: &mut Creature, mut power: Power, place: &Place) -> Result<()> {
    let Some(known) = creature.powers.iter_mut().find(|known| names::same(&known.name, &power.name)) else {
        creature.powers.push(power);
        return Ok(());
    };
    let more = std::mem::replace(&mut power.uses, known.uses);
    if *known != power {
        return Err(place.invalid(format!("two different powers are named `{}`: give one another `name`", power.name)));
    }
    known.uses = known.uses.saturating_add(more);
    Ok(())
}
