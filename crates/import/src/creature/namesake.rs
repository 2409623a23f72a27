//! A block that is a bundled creature, or a kind of one, gets the abilities that it does not spell out.

use std::sync::LazyLock;

use beleaguer_blocks::re;
use beleaguer_blocks::words::{self, are_akin};
use beleaguer_input::{Node, Place, Table, Value, names, quoted};
use beleaguer_rules::library::{Layers, Library, Section};
use regex::Regex;

use super::Sheet;
use super::attacks::Blow;
use crate::abilities::Slot;
use crate::piece::PieceKind;
use crate::table::bundled_name;

static RANK: LazyLock<Regex> = LazyLock::new(|| {
    Regex::new(r" (chief(tain)?|king|queen|lord|leader|boss|captain|champion|warrior|guard|archer|scout|shaman|elder|matriarch)s?$").expect("a valid pattern")
});

impl Sheet<'_> {
    pub(super) fn take_after_namesake(&mut self) {
        let Some(name) = self.namesake() else { return };
        let library = Library::new(self.book);
        let like = Node::new("like", Value::Text(name.into()), &Place::file(""));
        let Ok(layers) = library.named(Section::Creature, &like, self.book) else { return };
        // A `rat king` is no rat of rank, and a `rust knight` no knight.
        let is_a_beast = layers.get("mind").is_some_and(|mind| mind.node.text().is_ok_and(|it| it != "intelligent"));
        let is_a_calling =
            re!(r"knight|priest|mage|guard|soldier|noble|thief|trader|druid|cultist|acolyte|veteran").is_match(name);
        let last_word = self.name.rsplit(' ').next().unwrap_or_default();
        if is_a_beast && RANK.is_match(self.name)
            || is_a_calling && last_word != self.name && !names::same(name, self.name)
        {
            return;
        }
        let own = self.abilities.found.len();
        let items = |key: &str| layers.get(key).map_or(&[][..], |given| given.node.items());
        let weapons = ["attacks", "or_attacks", "missiles"].into_iter().flat_map(items);
        self.borrow_riders(&Vec::from_iter(weapons.filter_map(|it| it.table().ok())), own);
        items("traits").iter().for_each(|node| _ = self.borrow(node, Slot::Own, own));
        if !self.abilities.found.iter().any(|found| found.slot == Slot::Spell) {
            items("spells").iter().for_each(|node| _ = self.borrow(node, Slot::Spell, own));
        }
        self.tags.extend(items("tags").iter().map(|tag| tag.value.to_toml()));
        self.borrow_build(&layers, name);
        let borrowed = self.abilities.found[own..].iter().filter(|found| found.name != "person").count();
        if borrowed > 0 {
            items("ignored").iter().filter_map(|it| it.text().ok()).for_each(|it| self.table.ignore(it));
            self.table.namesake = Some(name.into());
        }
    }

    /// `Trolls`, `Troll, Marsh` and `troll chieftain` are trolls, but a `troll hound` is not.
    fn namesake(&self) -> Option<&'static str> {
        let find = |name: &str| {
            let singular =
                [name.to_owned(), re!(r"s$").replace(name, "").into(), name.replace("ves", "f").replace("ies", "y")];
            // A `shaman` need not be the book's goblin shaman.
            let is_narrower = |known: &str, name| known.ends_with(&format!(" {name}")) && !known.starts_with("normal");
            singular
                .iter()
                .find_map(|name| bundled_name(Section::Creature, name, self.book).filter(|it| !is_narrower(it, name)))
        };
        let plain = re!(r"\s*\(.*| \d+$|, (\d+ .*)").replace(self.name, "");
        let natural = Vec::from_iter(plain.rsplit(',').map(str::trim)).join(" ");
        let unranked = RANK.replace(&natural, "");
        find(self.name).or_else(|| words::endings(&natural).chain(words::endings(&unranked)).find_map(find))
    }

    /// Each goes on the attack of the same name, or in the same place, unless that has a rider of its own.
    fn borrow_riders(&mut self, weapons: &[&Table], own: usize) {
        for (place, weapon) in weapons.iter().enumerate() {
            let name = weapon.get("name").and_then(|it| it.text().ok()).unwrap_or_default();
            let is_it = |at: usize, blow: &Blow| {
                let is_unnamed = blow.name == "attack" && weapons.len() == self.blows.len() && at == place;
                are_akin(&blow.name, name) || is_unnamed || weapons.len() == 1 && blow.list == "attacks"
            };
            let bare = self
                .blows
                .iter()
                .enumerate()
                .filter(|(at, it)| is_it(*at, it) && it.riders.iter().all(|&it| it >= own));
            let bare = Vec::from_iter(bare.map(|(at, _)| at));
            // A bonus of the weapon's own is part of its damage, which the block gives.
            let is_a_rider = |node: &&Node| !node.table().is_ok_and(|table| table.get("use").is_some());
            for node in weapon.items("traits").iter().filter(is_a_rider).filter(|_| !bare.is_empty()) {
                let rider = self.borrow(node, Slot::Hit, own);
                bare.iter().for_each(|&at| self.blows[at].riders.extend(rider));
            }
        }
    }

    /// Adds a trait or a spell, unless one of the block's `own` first abilities is on the same subject.
    fn borrow(&mut self, node: &Node, slot: Slot, own: usize) -> Option<usize> {
        let name = node.table().map_or(Some(node), |table| table.get("name").or(table.get("like")))?.text().ok()?;
        let like = node.table().ok().and_then(|table| table.get("like")?.text().ok()).unwrap_or_default();
        let about = format!("{name} {like}");
        let is_covered =
            self.abilities.found[..own].iter().any(|it| overlap(&format!("{} {}", it.name, it.cues), &about));
        if is_covered || self.abilities.denies(name) {
            return None;
        }
        let at = self.abilities.add(name, name, slot, node.value.to_toml(), &[])?;
        if at < own {
            return Some(at);
        }
        let reading = self.abilities.found[at].reading.clone();
        // A note with figures of its own may mean something else.
        let is_bare = |title: &str, text: &str| {
            are_akin(if title.is_empty() && text.len() < 24 { text } else { title }, name)
                && !re!(r"\bsav(e|ing)|\dd\d|\bdc \d").is_match(text)
        };
        self.abilities.explain(is_bare, &reading);
        self.table.account("", PieceKind::Ability, reading);
        Some(at)
    }

    /// Size and mind are known only of the creature itself, and not of its kinds.
    fn borrow_build(&mut self, layers: &Layers, name: &str) {
        let is_itself = bundled_name(Section::Creature, self.name, self.book) == Some(name);
        for key in ["weight", "squares", "mind", "temperament", "climbs"].into_iter().filter(|_| is_itself) {
            let usual = (key == "mind").then(|| quoted("intelligent")).or((key == "squares").then(|| "1".into()));
            self.table.keys.maybe(key, layers.get(key).map(|given| given.value.to_toml()).or(usual));
        }
    }
}

/// Whether two abilities are on one subject, by their names.
fn overlap(one: &str, other: &str) -> bool {
    let subjects = [
        re!(r"plain weapons|only harmed|body|desiccated|divides|apart|division"),
        re!(r"breath|spittle|thunderbolt"),
        re!(r"grab|blood|attach|constrict|latch|tentacle|engulf|pincers|pinch"),
        re!(r"dragon's hide"),
        re!(r"^golem|immune to charm"),
        re!(r"surprise|stealth"),
        re!(r"charm|dominate|song|enslave|control"),
        re!(r"^(turns )?invisib|flickering|fade|meld"),
        re!(r"^half damage|(stone|iron) hide|rubbery"),
        re!(r"saves|resistance|displacement"),
        re!(r"spells a round|spells|and attacks"),
        re!(r"hug|extra die"),
        re!(r"charge|rampage"),
    ];
    let is_defence = |name: &str| re!(r"immune|harmed|hide|damage from").is_match(name);
    let without_filler =
        |name: &str| re!(r"immune|only|harmed|damage|from|plain|bane").replace_all(name, "").into_owned();
    subjects.iter().any(|subject| subject.is_match(one) && subject.is_match(other))
        || is_defence(one) == is_defence(other) && are_akin(&without_filler(one), &without_filler(other))
}
