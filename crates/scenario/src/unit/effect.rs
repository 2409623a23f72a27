//! What a spell, an item or a rider does.

use beleaguer_state::setup::{
    Ability, Amount, Area, Condition, Difficulty, Effect, Lasting, Limit, Resistance, Targets,
};

use super::scaling;
use crate::error::Result;
use crate::input::Node;
use crate::library::Layers;

/// The keys that say what happens to a target.
pub const RESULT_KEYS: &[&str] = &["damage", "healing", "kills", "cures", "condition", "bonus"];
/// The keys that say who is spared, and for how long the rest suffer.
#[rustfmt::skip]
pub const DETAIL_KEYS: &[&str] = &[
    "only", "except", "min_level", "max_level", "unengaged", "save", "check", "dc", "save_bonus", "halves", "rounds",
    "focus", "break_free",
];
/// The keys that say where it lands. A rider has none of these.
pub const AIM_KEYS: &[&str] =
    &["range", "burst", "cube", "line", "cone", "targets", "creatures", "hit_dice", "repeats"];

pub const MAX_FEET: u16 = 10_000;
const TOUCH: u16 = 5;
const TARGETS: &[(&str, Targets)] = &[("foes", Targets::Foes), ("allies", Targets::Allies), ("all", Targets::All)];

/// The effect that the layers describe, if they describe one. What stays on a target is called `title`.
pub fn read(layers: &Layers, title: &str, level: u8) -> Result<Option<Effect>> {
    if layers.any(RESULT_KEYS).is_none() {
        return match layers.any(DETAIL_KEYS).or(layers.any(AIM_KEYS)) {
            Some(idle) => Err(needs(&idle, &format!("one of {}", RESULT_KEYS.join(", ")))),
            None => Ok(None),
        };
    }
    let mut effect = Effect::default();
    effect.name = title.to_owned();
    effect.damage = scaled(layers, "damage", level, |node| amount(node, level))?;
    effect.healing = scaled(layers, "healing", level, |node| scaling::dice(node, level))?;
    effect.kills = layers.flag("kills")?;
    effect.cures = layers.optional("cures", Node::named)?;
    effect.lasting = lasting(layers, title, level)?;
    effect.resistance = resistance(layers)?;
    effect.filter.only = layers.list("only", Node::named)?;
    effect.filter.except = layers.list("except", Node::named)?;
    effect.filter.min_level = layers.optional("min_level", Node::hit_dice)?;
    effect.filter.max_level = layers.optional("max_level", Node::hit_dice)?;
    effect.filter.unengaged = layers.flag("unengaged")?;
    aim(layers, &mut effect, level)?;
    Ok(Some(effect))
}

fn needs(idle: &Node, wanted: &str) -> crate::Error {
    idle.place.invalid(format!("`{}` does nothing without {wanted}", idle.key))
}

fn scaled<T>(layers: &Layers, key: &str, level: u8, reader: impl Fn(&Node) -> Result<T>) -> Result<Option<T>> {
    Ok(layers.optional(key, |node| scaling::at_level(node, level, reader))?.flatten())
}

fn amount(node: &Node, level: u8) -> Result<Amount> {
    if node.is("own hp") { Ok(Amount::UserHitPoints) } else { scaling::dice(node, level).map(Amount::Dice) }
}

fn aim(layers: &Layers, effect: &mut Effect, level: u8) -> Result<()> {
    let feet = |node: &Node| node.feet(MAX_FEET);
    let extent = |node: &Node| {
        feet(node).and_then(|feet| if feet < 5 { Err(node.expected("5 feet or more")) } else { Ok(feet) })
    };
    effect.area = match layers.one_of(&["burst", "cube", "line", "cone"])? {
        Some(("burst", radius)) => Area::Burst(extent(&radius)?),
        Some(("cube", side)) => Area::Cube(extent(&side)?),
        Some(("line", length)) => Area::Line(extent(&length)?),
        Some((_, cone)) => match cone.items() {
            [length, width] => Area::Cone(extent(length)?, extent(width)?),
            _ => return Err(cone.expected("[length, width at the far end]")),
        },
        None => Area::One,
    };
    let single = effect.area == Area::One;
    effect.range = scaled(layers, "range", level, feet)?.unwrap_or(if single { TOUCH } else { 0 });
    let is_boon = effect.damage.is_none() && !effect.kills && effect.lasting.as_ref().is_some_and(is_boon);
    let helps = effect.healing.is_some() || effect.cures.is_some() || is_boon || single && effect.range == 0;
    effect.targets = match layers.read("targets", |node| node.choice("kind of target", TARGETS))? {
        Some(targets) => targets,
        None if helps => Targets::Allies,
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

fn is_boon(lasting: &Lasting) -> bool {
    let bonuses = [lasting.to_hit, lasting.damage, lasting.morale, lasting.ac_bonus];
    matches!(lasting.condition, None | Some(Condition::Hasted)) && bonuses.iter().all(|&bonus| bonus >= 0)
}

fn resistance(layers: &Layers) -> Result<Option<Resistance>> {
    let difficulty = match layers.one_of(&["save", "check"])? {
        Some((_, roll)) if roll.is_none() => return Ok(None),
        Some(("save", save)) => match layers.get("dc").filter(|dc| dc.depth <= save.depth) {
            Some(dc) => return Err(needs(&dc, "a `check`")),
            None => Difficulty::Save(save.named()?),
        },
        Some((_, check)) => match layers.get("dc").ok_or_else(|| needs(&check, "a `dc`"))? {
            dc if dc.is("casting roll") => Difficulty::CastingRoll(check.named()?),
            dc => Difficulty::Check(check.named()?, dc.bonus()?),
        },
        None => {
            let idle = layers.any(&["dc", "save_bonus", "halves"]);
            return idle.map_or(Ok(None), |idle| Err(needs(&idle, "a `save` or a `check`")));
        }
    };
    let mut resistance = Resistance::new(difficulty);
    layers.set("save_bonus", &mut resistance.modifier, Node::bonus)?;
    resistance.halves = layers.flag("halves")?;
    Ok(Some(resistance))
}

fn lasting(layers: &Layers, title: &str, level: u8) -> Result<Option<Lasting>> {
    let Some(given) = layers.any(&["condition", "bonus"]) else {
        let idle = layers.any(&["rounds", "focus", "break_free"]);
        return idle.map_or(Ok(None), |idle| Err(needs(&idle, "a `condition` or a `bonus`")));
    };
    let mut lasting = Lasting::default();
    lasting.name = title.to_owned();
    lasting.condition = layers.optional("condition", Node::named)?;
    lasting.rounds = scaled(layers, "rounds", level, |node| node.integer(1..=u8::MAX))?;
    lasting.focus = layers.flag("focus")?;
    lasting.break_free = layers.optional("break_free", check)?;
    if let Some(condition) = lasting.condition.filter(|condition| !condition.can_be_given()) {
        return Err(given.place.invalid(format!("`{condition}` comes only from play, not from an effect")));
    }
    let Some(bonus) = layers.get("bonus") else { return Ok(lasting.condition.map(|_| lasting)) };
    let bonus = bonus.node.table_of(&["to_hit", "damage", "morale", "ac_bonus", "aac", "missile_aac"])?;
    let figure = |key| bonus.read(key, Node::bonus);
    lasting.to_hit = figure("to_hit")?.unwrap_or(0);
    lasting.damage = figure("damage")?.unwrap_or(0);
    lasting.morale = figure("morale")?.unwrap_or(0);
    lasting.ac_bonus = figure("ac_bonus")?.unwrap_or(0);
    lasting.aac = figure("aac")?;
    lasting.missile_aac = figure("missile_aac")?;
    Ok(Some(lasting))
}

fn check(node: &Node) -> Result<(Ability, i16)> {
    let table = node.table_of(&["check", "dc"])?;
    Ok((table.require("check")?.named()?, table.require("dc")?.bonus()?))
}
