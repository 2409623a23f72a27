//! Armour class, in either direction, and shields.

use beleaguer_state::setup::{Attribute, RuleSet, Shield};

use crate::builder::Draft;
use beleaguer_input::Node;
use beleaguer_input::{ErrorKind, Result};
use beleaguer_rules::library::Given;
use beleaguer_rules::read::scaling;

/// A descending and an ascending armour class add up to this.
const BOTH_WAYS: i16 = 19;
/// The worst that the phased books print.
const WORST_DESCENDING: i16 = 9;
/// The worst that Shadowdark allows: no armour, and DEX -4.
const WORST_ASCENDING: i16 = 6;

pub(crate) fn read(
    Draft { layers, kit, creature, defaults, is_two_handed }: &mut Draft,
    rules: &RuleSet,
) -> Result<()> {
    let own_ac = layers.one_of(&["ac", "aac"])?;
    creature.shield = layers.optional("shield", shield)?;
    if own_ac.is_none() && layers.get("shield").is_none() && !*is_two_handed {
        creature.shield = kit.shield;
        defaults.extend(kit.shield.map(|_| "shield"));
    }
    creature.aac = match own_ac {
        Some(("ac", ac)) => printed(Given { node: scaling::in_force(ac.node, creature.level.dice)?, ..ac })?,
        Some((_, aac)) => scaling::in_force(aac.node, creature.level.dice)?.bonus()?,
        None => {
            defaults.push("aac");
            kit.aac + rules.modifier(creature.score(Attribute::Dex)) + creature.shield.map_or(0, |_| rules.shield_bonus)
        }
    };
    Ok(())
}

fn shield(node: &Node) -> Result<Shield> {
    if node.flag().is_ok() { Ok(Shield::Medium) } else { node.named() }
}

/// The ascending armour class for `ac` as its book prints it.
fn printed(ac: Given) -> Result<i16> {
    let figure = ac.figure().unwrap_or_default();
    if let Some((descending, ascending)) = figure.strip_suffix(']').and_then(|both| both.split_once('[')) {
        let (descending, ascending) = (ac.with_text(descending).bonus()?, ac.with_text(ascending).bonus()?);
        if descending + ascending != BOTH_WAYS {
            return Err(ac.expected(format!("two figures that add up to {BOTH_WAYS}")));
        }
        return Ok(ascending);
    }
    let (number, book) = (ac.bonus()?, ac.book);
    let flipped = BOTH_WAYS - number;
    let direction = match book.is_classic() {
        true if number <= WORST_DESCENDING => return Ok(flipped),
        false if number >= WORST_ASCENDING => return Ok(number),
        true => "descends, and no armour is 9",
        false => "ascends, and no armour is 10",
    };
    let cause = format!(
        "`ac = {number}` has two readings: under {book} `ac` {direction}. \
         Write `aac = {number}` if it is ascending, or `aac = {flipped}` if it is descending"
    );
    Err(ac.place.error(ErrorKind::Ambiguous, cause))
}
