//! Attacks, missiles and spare weapons.

use beleaguer_state::Dice;
use beleaguer_state::setup::{Class, Creature, DamageKind, Mastery, Range, Rules, Weapon, limits};

use crate::builder::{Builder, Draft};
use crate::power::counted;
use crate::traits::Bearer;
use beleaguer_input::{Node, Value};
use beleaguer_input::{Place, Result};
use beleaguer_rules::library::{Layers, Section};
use beleaguer_rules::read::{MAX_FEET, scaling};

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
        for weapon in self.weapons(draft, "or_attacks")? {
            draft.creature.spare.push(alternative(weapon));
        }
        self.give_own_traits(draft, &mut attacks)?;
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
            let (layers, make) = self.look_up(node, book)?;
            let mut weapon = self.weapon(&layers, &node.place, creature)?;
            weapon.magic += make.magic;
            if make.number.is_some() && weapon.thrown.is_none() {
                return Err(node
                    .place
                    .invalid(format!("`{}` is not thrown: for more blows give a `count`", weapon.name)));
            }
            weapon.thrown = make.number.or(weapon.thrown);
            if make.is_silver {
                weapon.name = format!("silver {}", weapon.name);
                weapon.kinds.retain(|&kind| kind != DamageKind::Wood);
                weapon.kinds.push(DamageKind::Silver);
            }
            *is_two_handed |= weapon.two_handed && key == "attacks";
            weapon.to_hit = weapon.to_hit.filter(|_| !recomputed);
            if std::mem::take(&mut has_chosen_weapon) && layers.get("training").is_none() {
                weapon.training = 1 + i16::from(creature.level.dice / 2);
            }
            check_reach(&weapon, key, &node.place)?;
            Ok(weapon)
        })
    }

    /// What is written of a weapon, and what a name such as `"silver sword +1"` adds to that.
    fn look_up(&self, node: &'a Node, book: Rules) -> Result<(Layers<'a>, Make)> {
        let library = self.library;
        let Value::Table(table) = &node.value else {
            let (name, make) = self.take_apart(node, book)?;
            return Ok((library.named(Section::Weapon, &name, book)?, make));
        };
        table.allow(&[KEYS])?;
        // With no damage of its own, it is the weapon that it names.
        let own_name = table.get("name").filter(|_| table.get("damage").is_none());
        let (like, make) = match table.get("like").or(own_name) {
            Some(name) => self.take_apart(name, book).map(|(name, make)| (Some(name), make))?,
            None => (None, Make::default()),
        };
        let like =
            like.filter(|name| table.get("like").is_some() || self.is_weapon(name.text().unwrap_or_default(), book));
        let make =
            if own_name.is_some() && table.get("like").is_none() { Make { is_silver: false, ..make } } else { make };
        Ok((library.follow(Section::Weapon, Layers::of(table, book), like.as_ref(), book)?, make))
    }

    fn is_weapon(&self, name: &str, book: Rules) -> bool {
        !self.library.matches(Section::Weapon, name, book).is_empty()
    }

    fn take_apart(&self, name: &Node, book: Rules) -> Result<(Node, Make)> {
        let mut text = name.text().map_err(|_| name.expected("a name or a table of keys"))?.trim();
        let mut make = Make::default();
        if !self.is_weapon(text, book) {
            (text, make.number) = counted(text);
        }
        if let Some((bare, minus)) = text.rsplit_once(" -").and_then(|(bare, it)| Some((bare, it.parse::<u8>().ok()?)))
        {
            (text, make.magic) = (bare, -i16::from(minus));
        }
        if let Some((bare, plus)) = text.split_once('+').filter(|_| !self.is_weapon(text, book)) {
            // The plus may stand before the name, as Shadowdark writes it.
            let (plus, bare) = if bare.is_empty() { plus.split_once(' ').unwrap_or((plus, "")) } else { (plus, bare) };
            let unread = |_| name.expected("a weapon with one plus; write any further bonus as a trait of its table");
            (text, make.magic) = (bare.trim(), name.with_text(plus).bonus().map_err(unread)?);
        }
        if let Some(bare) = unsilvered(text).filter(|_| !self.is_weapon(text, book)) {
            (text, make.is_silver) = (bare, true);
        }
        Ok((name.with_text(text), make))
    }

    /// Those of the book's weapon that it is named after, such as `sword` for a "rusty sword".
    fn kinds_by_name(&self, name: &str) -> Result<Vec<DamageKind>> {
        let starts = std::iter::once(0).chain(name.match_indices(' ').map(|(at, _)| at + 1));
        let mut namesakes = starts.filter_map(|at| self.library.books.shelf().find(Section::Weapon, &name[at..]).pop());
        let Some(entry) = namesakes.next() else { return Ok(Vec::new()) };
        self.library.books.note_use(entry);
        Ok(entry.table.read("kind", |kinds| kinds.each(Node::named))?.unwrap_or_default())
    }

    pub(crate) fn weapon(&mut self, layers: &Layers<'a>, place: &Place, wielder: &mut Creature) -> Result<Weapon> {
        layers.allow(&[KEYS])?;
        let name = layers.read("name", Node::label)?.unwrap_or_else(|| "weapon".to_owned());
        let level = wielder.level.dice;
        let damage = layers.read("damage", |node| scaling::dice(scaling::in_force(node, level)?, level))?;
        let damage = damage.ok_or_else(|| place.invalid(format!("`{name}` needs its `damage`, such as \"1d6\"")))?;
        let mut weapon = Weapon::new(name, damage);
        layers.set("count", &mut weapon.count, |node| blows(node, level))?;
        layers.set("magic", &mut weapon.magic, Node::bonus)?;
        layers.set("training", &mut weapon.training, Node::bonus)?;
        weapon.natural = layers.flag("natural")?;
        weapon.two_handed = layers.flag("two_handed")?;
        weapon.to_hit = layers.optional("to_hit", Node::bonus)?;
        weapon.qualities = layers.list("qualities", Node::named)?;
        weapon.kinds = match layers.read("kind", |kinds| kinds.each(Node::named))? {
            Some(kinds) => kinds,
            None => self.kinds_by_name(&weapon.name)?,
        };
        if unsilvered(&weapon.name).is_some() && !weapon.kinds.contains(&DamageKind::Silver) {
            weapon.kinds.push(DamageKind::Silver);
        }
        weapon.range = layers.optional("range", range)?;
        let thrown = |node: &Node| if node.flag().is_ok() { Ok(1) } else { node.integer(1..=u8::MAX) };
        weapon.thrown = layers.optional("thrown", thrown)?;
        weapon.mastery = layers.optional("mastery", mastery)?;
        if let Some(idle) =
            layers.get("mastery").filter(|_| !self.setup.has_mastery() && weapon.mastery.take().is_some())
        {
            self.warnings.add(&idle.place, "weapon mastery is played only with the house rules of becmi and combined");
        }
        if let Some(traits) = layers.get("traits") {
            self.give_traits(traits, wielder, Bearer::Weapon(&mut weapon))?;
        }
        Ok(weapon)
    }
}

/// What a weapon's name says of it, beside which it is.
#[derive(Clone, Copy, Default)]
struct Make {
    magic: i16,
    is_silver: bool,
    /// How many there are to throw.
    number: Option<u8>,
}

fn unsilvered(name: &str) -> Option<&str> {
    let (first, rest) = name.split_once([' ', '-'])?;
    ["silver", "silvered"].iter().any(|word| first.eq_ignore_ascii_case(word)).then_some(rest)
}

/// A number, or one such as `"1 per level"`.
fn blows(node: &Node, level: u8) -> Result<u8> {
    let is_scaled = node.figure().is_some_and(|figure| figure.to_lowercase().contains("per"));
    let count = if is_scaled { node.with_text(&scaling::dice(node, level)?.to_string()) } else { node.clone() };
    count.integer(1..=limits::BLOWS as u8)
}

fn alternative(mut weapon: Weapon) -> Weapon {
    weapon.is_alternative = true;
    weapon
}

fn check_reach(weapon: &Weapon, list: &str, place: &Place) -> Result<()> {
    let name = &weapon.name;
    match (weapon.range, weapon.thrown) {
        (None, thrown) if thrown.is_some() || list == "missiles" => {
            Err(place.invalid(format!("`{name}` needs a `range`")))
        }
        _ if list == "or_attacks" && weapon.count > 1 => {
            Err(place.invalid(format!("`{name}` is one blow here: list the longer routine under `attacks`")))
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
