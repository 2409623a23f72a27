//! Attacks, missiles and spare weapons.

use beleaguer_state::Dice;
use beleaguer_state::setup::{Class, Creature, Mastery, Range, Rules, Weapon, limits};

use crate::builder::{Builder, Draft};
use crate::traits::Bearer;
use beleaguer_input::{Node, Value};
use beleaguer_input::{Place, Result};
use beleaguer_rules::library::{Layers, Section};
use beleaguer_rules::read::MAX_FEET;

#[rustfmt::skip]
const KEYS: &[&str] = &[
    "name", "like", "aliases", "damage", "count", "natural", "magic", "to_hit", "training", "range", "thrown",
    "qualities", "two_handed", "mastery", "kind", "traits",
];

/// To hit, damage, AC bonus, and the attacks that it holds against.
type Rank = (i16, Dice, i16, u8);

const SWORD_RANKS: &[(&str, Rank)] = &[
    ("basic", (0, Dice::new(1, 8, 0), 0, 0)),
    ("skilled", (2, Dice::new(1, 12, 0), 2, 1)),
    ("expert", (4, Dice::new(2, 8, 0), 2, 2)),
    ("master", (6, Dice::new(2, 8, 4), 3, 3)),
    ("grand master", (8, Dice::new(2, 6, 8), 4, 3)),
];

impl<'a> Builder<'a> {
    /// Gives the creature its weapons, and then its traits, which may ride on them.
    pub(crate) fn arm(&mut self, draft: &mut Draft<'a>) -> Result<()> {
        let mut attacks = self.weapons(draft, "attacks")?;
        draft.creature.missiles = self.weapons(draft, "missiles")?;
        draft.creature.spare = self.weapons(draft, "spare")?;
        self.give_traits(&draft.layers, &mut draft.creature, Bearer::Creature(&mut attacks))?;
        draft.creature.attacks = attacks;
        Ok(())
    }

    fn weapons(&mut self, draft: &mut Draft<'a>, key: &'static str) -> Result<Vec<Weapon>> {
        let Draft { layers, kit, creature, defaults, is_two_handed } = draft;
        let (list, book, depth) = match (layers.get(key), kit.weapons(key)) {
            (Some(given), _) => (given.node, given.book, given.depth),
            (None, Some(usual)) if layers.get("attacks").is_none() => {
                defaults.push(key);
                (usual, self.rules, usize::MAX)
            }
            _ => return Ok(Vec::new()),
        };
        // A printed total would silently undo a bonus that is given over it.
        let recomputed = layers.one_of(&["thac0", "attack_bonus"])?.is_some_and(|(_, bonus)| bonus.depth < depth);
        let mut has_chosen_weapon = key == "attacks" && creature.class == Class::Fighter && !self.rules.is_classic();
        list.each(|node| {
            let (layers, magic) = self.look_up(node, book)?;
            let mut weapon = self.weapon(&layers, &node.place, creature)?;
            weapon.magic += magic;
            *is_two_handed |= weapon.two_handed && key == "attacks";
            weapon.to_hit = weapon.to_hit.filter(|_| !recomputed);
            if std::mem::take(&mut has_chosen_weapon) && layers.get("training").is_none() {
                weapon.training = 1 + i16::from(creature.level.dice / 2);
            }
            check_reach(&weapon, key, &node.place)?;
            Ok(weapon)
        })
    }

    /// What is written of a weapon, and the plus in a name such as `"sword +1"`.
    fn look_up(&self, node: &'a Node, book: Rules) -> Result<(Layers<'a>, i16)> {
        let library = self.library;
        match &node.value {
            Value::Text(text) if library.matches(Section::Weapon, text, book).is_empty() && text.contains('+') => {
                let (name, plus) = text.split_once('+').unwrap_or_default();
                Ok((library.named(Section::Weapon, &node.with_text(name), book)?, node.with_text(plus).bonus()?))
            }
            // With no damage of its own, it is the weapon that it names.
            Value::Table(table) if table.get("damage").is_none() && table.get("like").is_none() => {
                table.allow(&[KEYS])?;
                let is_known = |name: &&Node| {
                    name.text().is_ok_and(|name| !library.matches(Section::Weapon, name, book).is_empty())
                };
                Ok((
                    library.follow(
                        Section::Weapon,
                        Layers::of(table, book),
                        table.get("name").filter(is_known),
                        book,
                    )?,
                    0,
                ))
            }
            _ => Ok((library.resolve(Section::Weapon, node, book)?, 0)),
        }
    }

    pub(crate) fn weapon(&mut self, layers: &Layers<'a>, place: &Place, wielder: &mut Creature) -> Result<Weapon> {
        layers.allow(&[KEYS])?;
        let name = layers.read("name", Node::label)?.unwrap_or_else(|| "weapon".to_owned());
        let damage = layers.read("damage", Node::dice)?;
        let damage = damage.ok_or_else(|| place.invalid(format!("`{name}` needs its `damage`, such as \"1d6\"")))?;
        let mut weapon = Weapon::new(name, damage);
        layers.set("count", &mut weapon.count, |node| node.integer(1..=limits::BLOWS as u8))?;
        layers.set("magic", &mut weapon.magic, Node::bonus)?;
        layers.set("training", &mut weapon.training, Node::bonus)?;
        weapon.natural = layers.flag("natural")?;
        weapon.two_handed = layers.flag("two_handed")?;
        weapon.to_hit = layers.optional("to_hit", Node::bonus)?;
        weapon.qualities = layers.list("qualities", Node::named)?;
        weapon.kinds = layers.list("kind", Node::named)?;
        weapon.range = layers.optional("range", range)?;
        let thrown = |node: &Node| if node.flag().is_ok() { Ok(1) } else { node.integer(1..=u8::MAX) };
        weapon.thrown = layers.optional("thrown", thrown)?;
        weapon.mastery = layers.optional("mastery", mastery)?;
        if let Some(idle) =
            layers.get("mastery").filter(|_| !self.setup.has_mastery() && weapon.mastery.take().is_some())
        {
            self.warnings.add(&idle.place, "weapon mastery is played only with the house rules of becmi and combined");
        }
        self.give_traits(layers, wielder, Bearer::Weapon(&mut weapon))?;
        Ok(weapon)
    }
}

fn check_reach(weapon: &Weapon, list: &str, place: &Place) -> Result<()> {
    let name = &weapon.name;
    match (weapon.range, weapon.thrown) {
        (None, thrown) if thrown.is_some() || list == "missiles" => {
            Err(place.invalid(format!("`{name}` needs a `range`")))
        }
        (Some(_), None) if list != "missiles" => {
            Err(place.invalid(format!("`{name}` has a range: list it under `missiles`, or say how many are `thrown`")))
        }
        _ => Ok(()),
    }
}

fn range(node: &Node) -> Result<Range> {
    match node.each(|figure| figure.feet(MAX_FEET))?[..] {
        [feet] => Ok(Range::Flat(feet)),
        [short, medium, long] if short <= medium && medium <= long => Ok(Range::Bands([short, medium, long])),
        _ => Err(node.expected("one figure in feet, or [short, medium, long] from least to most")),
    }
}

fn mastery(node: &Node) -> Result<Mastery> {
    let mut mastery = Mastery::default();
    if let Value::Text(_) = node.value {
        let (to_hit, damage, ac_bonus, against) = node.choice("rank of mastery", SWORD_RANKS)?;
        (mastery.to_hit, mastery.damage, mastery.ac_bonus, mastery.against) = (to_hit, Some(damage), ac_bonus, against);
        return Ok(mastery);
    }
    let table = node.table_of(&["to_hit", "damage", "ac_bonus", "against"])?;
    mastery.to_hit = table.read("to_hit", Node::bonus)?.unwrap_or(0);
    mastery.damage = table.read("damage", Node::dice)?;
    mastery.ac_bonus = table.read("ac_bonus", Node::bonus)?.unwrap_or(0);
    mastery.against =
        table.read("against", |node| node.integer(0..=u8::MAX))?.unwrap_or(u8::from(mastery.ac_bonus != 0));
    Ok(mastery)
}
