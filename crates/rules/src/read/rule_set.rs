//! A rule set.

use beleaguer_input::{Node, Result, names};

use super::keys;
use crate::library::Layers;
use crate::{Attribute, Options, Round, RuleSet, Save};

/// The rule set that the layers describe.
pub fn rule_set(layers: &Layers) -> Result<RuleSet> {
    layers.allow(&[keys::TITLE, keys::RULE_SET])?;
    let given = |key: &str| {
        let cause = format!("this rule set has no `{key}`: start from another, as with like = \"bx\"");
        layers.get(key).map(|given| given.node).ok_or_else(|| layers.place().invalid(cause))
    };
    let options = switched_on(Options::default(), layers, "options")?;
    let mut set = RuleSet {
        name: given("name")?.label()?,
        base: given("base")?.named()?,
        round: given("round")?.named()?,
        morale: given("morale")?.named()?,
        modifiers: modifiers(given("modifiers")?)?,
        saves_by_checks: layers.read("saves", saves)?.flatten(),
        shield_bonus: given("shield_bonus")?.integer(0..=20)?,
        range_bonuses: layers.read("range_bonuses", range_bonuses)?.unwrap_or_default(),
        strength_to_damage: layers.flag("strength_to_damage")?,
        strength_to_throws: layers.flag("strength_to_damage")?
            && layers.read("strength_to_throws", Node::flag)?.unwrap_or(true),
        critical_hits: layers.flag("critical_hits")?,
        prone_advantage: layers.flag("prone_advantage")?,
        shots_in_melee: layers.flag("shots_in_melee")?,
        dying: layers.flag("dying")?,
        casting_checks: layers.flag("casting_checks")?,
        mastery: layers.flag("mastery")?,
        options,
        house_options: switched_on(options, layers, "house_options")?,
        maneuvers: layers.list("maneuvers", Node::label)?,
        house_maneuvers: layers.list("house_maneuvers", Node::label)?,
        traits: layers.list("traits", Node::label)?,
    };
    amend(&mut set, layers)?;
    if set.dying && set.round == Round::Phased {
        return Err(given("dying")?.place.invalid("the dying roll on their turns, so `dying` needs round = \"turns\""));
    }
    Ok(set)
}

/// Applies each `with` and `without`, from the bottom up.
fn amend(set: &mut RuleSet, layers: &Layers) -> Result<()> {
    let mut changes = Vec::from_iter(layers.all("with").chain(layers.all("without")));
    changes.sort_by_key(|given| std::cmp::Reverse(given.depth));
    for change in changes {
        for node in change.node.each(Ok)? {
            let name = node.label()?;
            let adds = names::same(&change.key, "with");
            let all = || set.maneuvers.iter().chain(&set.house_maneuvers).chain(&set.traits);
            if !adds && !all().any(|known| names::same(known, &name)) {
                return Err(node.unknown("maneuver of this rule set", all().map(String::as_str)));
            }
            for list in [&mut set.maneuvers, &mut set.house_maneuvers, &mut set.traits] {
                list.retain(|known| !names::same(known, &name));
            }
            set.house_maneuvers.extend(adds.then_some(name));
        }
    }
    Ok(())
}

fn switched_on(mut options: Options, layers: &Layers, key: &str) -> Result<Options> {
    let known = Vec::from_iter(options.switches().map(|(name, _)| name).zip(0..));
    for at in layers.list(key, |node| node.choice::<usize>("option", &known))? {
        *options.switches_mut()[at].1 = true;
    }
    Ok(options)
}

fn modifiers(node: &Node) -> Result<Vec<(u8, i16)>> {
    let one = |field: &Node| Ok((field.with_text(&field.key).integer(1..=30)?, field.integer(-10..=10)?));
    let mut modifiers = node.table()?.fields.iter().map(one).collect::<Result<Vec<_>>>()?;
    modifiers.sort_unstable();
    Ok(modifiers)
}

fn saves(node: &Node) -> Result<Option<(i16, [Attribute; 5])>> {
    if node.is("tables") {
        return Ok(None);
    }
    let keys = Vec::from_iter(Save::ALL.iter().map(|save| save.name()).chain(["dc"]));
    let table = node.table_of(&keys)?;
    let mut scores = [Attribute::Con; 5];
    for (score, key) in scores.iter_mut().zip(&keys) {
        *score = table.require(key)?.named()?;
    }
    Ok(Some((table.require("dc")?.integer(1..=30)?, scores)))
}

fn range_bonuses(node: &Node) -> Result<[i16; 3]> {
    node.each(Node::bonus)?.try_into().map_err(|_| node.expected("[short, medium, long]"))
}
