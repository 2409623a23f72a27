//! Where a power lands, and whom it spares.

use beleaguer_input::{Node, Result};

use super::scaling;
use crate::library::Layers;
use crate::{Area, Effect, Filter, Limit, Step, Targets};

/// The longest range that is read.
pub const MAX_FEET: u16 = 10_000;
pub(super) const TOUCH: u16 = 5;
const TARGETS: &[(&str, Targets)] = &[("foes", Targets::Foes), ("allies", Targets::Allies), ("all", Targets::All)];

pub(super) fn filter(layers: &Layers) -> Result<Filter> {
    Ok(Filter {
        only: layers.list("only", Node::named)?,
        except: layers.list("except", Node::named)?,
        min_level: layers.optional("min_level", Node::hit_dice)?,
        max_level: layers.optional("max_level", Node::hit_dice)?,
        unengaged: layers.flag("unengaged")?,
        kinds: layers.list("kind", Node::named)?,
    })
}

/// Gives an effect that has its steps the rest.
pub(super) fn aim(layers: &Layers, effect: &mut Effect, level: u8) -> Result<()> {
    effect.filter = filter(layers)?;
    effect.area = area(layers)?;
    let single = effect.area == Area::One;
    effect.range = scaled(layers, "range", level, feet)?.unwrap_or(if single { TOUCH } else { 0 });
    effect.targets = match layers.read("targets", |node| node.choice("kind of target", TARGETS))? {
        Some(targets) => targets,
        None if helps(effect) || single && effect.range == 0 => Targets::Allies,
        None if single => Targets::Foes,
        None => Targets::All,
    };
    if let Some((key, _)) = layers.one_of(&["creatures", "hit_dice"])? {
        let dice = scaled(layers, key, level, |node| scaling::dice(node, level))?;
        effect.limit = dice.map(if key == "creatures" { Limit::Creatures } else { Limit::HitDice });
    }
    effect.repeats = scaled(layers, "repeats", level, |node| node.integer(0..=20))?.unwrap_or(0);
    Ok(())
}

fn feet(node: &Node) -> Result<u16> {
    node.feet(MAX_FEET)
}

fn extent(node: &Node) -> Result<u16> {
    Some(feet(node)?).filter(|&feet| feet >= 5).ok_or_else(|| node.expected("5 feet or more"))
}

fn area(layers: &Layers) -> Result<Area> {
    Ok(match layers.one_of(&["burst", "cube", "line", "cone"])? {
        Some(("burst", radius)) => Area::Burst(extent(&radius)?),
        Some(("cube", side)) => Area::Cube(extent(&side)?),
        Some(("line", length)) => Area::Line(extent(&length)?),
        Some((_, cone)) => match cone.items() {
            [length, width] => Area::Cone(extent(length)?, extent(width)?),
            _ => return Err(cone.expected("[length, width at the far end]")),
        },
        None => Area::One,
    })
}

fn scaled<T>(layers: &Layers, key: &str, level: u8, reader: impl Fn(&Node) -> Result<T>) -> Result<Option<T>> {
    Ok(layers.optional(key, |node| scaling::at_level(node, level, &reader))?.flatten())
}

/// Whether it heals or cures its target, or leaves it a boon and does it no harm.
fn helps(effect: &Effect) -> bool {
    use crate::Who::Other;
    let mends = effect.has_step(|step| matches!(step, Step::Heal { on: Other, .. } | Step::Cure { on: Other, .. }));
    let blesses = effect.has_step(|step| matches!(step, Step::Give { on: Other, lasting } if lasting.is_boon()));
    let harms = effect.has_step(|step| matches!(step, Step::Harm { on: Other, .. } | Step::Kill { on: Other }));
    mends || blesses && !harms
}
