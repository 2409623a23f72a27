//! A character's weapons and other things.

use beleaguer_blocks::re;
use beleaguer_blocks::words::{self, number_in};
use beleaguer_input::{Keys, names, quoted};
use beleaguer_rules::library::{self, Entry, Section};
use beleaguer_state::Dice;

use super::Character;
use crate::piece::PieceKind;
use crate::table::{bundled_name, usual_damage};

/// The most spare weapons, and the most kinds of missile.
const MOST_OF_A_KIND: usize = 6;

/// A weapon, as far as its sheet describes it.
#[derive(Default)]
pub struct Arm {
    pub name: String,
    /// The ordinary weapon that it is a kind of.
    pub base: String,
    pub damage: Option<Dice>,
    pub plus: i32,
    pub is_in_hand: bool,
    pub is_missile: bool,
    /// As TOML.
    pub range: Option<String>,
    pub number: i32,
}

/// A weapon that is ready to be written.
struct Ready {
    keys: Keys,
    is_missile: bool,
    is_two_handed: bool,
    is_in_hand: bool,
    worth: f64,
}

impl Character {
    /// A thing that is no weapon. Only one that the sheet calls magic is missed if the book lacks it.
    pub(super) fn add_thing(&mut self, name: &str, number: i32, is_magic: bool) {
        let plain = re!(r"\s*\(.*|^\d+\s*x?\s+").replace_all(&name.to_lowercase(), "").into_owned();
        let plain = plain.replace("torches", "torch");
        let on_scroll = re!(r"^(?:spell )?scroll(?: of|:| -) (.+)|(.+) scroll$").captures(&plain);
        let spell = on_scroll.and_then(|found| bundled_name(Section::Spell, found.extract::<1>().1[0], self.book));
        let item = bundled_name(Section::Item, &plain, self.book).map(String::from);
        if let Some(item) = item.or(spell.map(|spell| format!("scroll of {spell}"))) {
            let is_used_up = re!(r"potion|scroll").is_match(&item) && number > 1;
            let listed = quoted(if is_used_up { format!("{item} x{}", number.min(99)) } else { item.clone() });
            if item != "torch" || !self.items.contains(&listed) {
                self.items.push(listed);
            }
            self.table.account(name, PieceKind::Ability, item);
        } else if let Some(flask) = re!(r"holy water|\boil\b").find(&plain) {
            self.arms.push(Arm { name: flask.as_str().into(), is_missile: true, number, ..Arm::default() });
            self.table.account(name, PieceKind::Figure, "a missile");
        } else if is_magic || re!(r"potion|scroll|wand|staff of|ring of|\+\d").is_match(&plain) {
            self.table.give_up(name);
        } else {
            self.table.account(name, PieceKind::Prose, "");
        }
    }

    /// It fights with the weapon in its hand, or else its best, and the others are spares.
    pub(super) fn arm(&mut self) {
        let arms = std::mem::take(&mut self.arms);
        let ready = Vec::from_iter(arms.iter().filter_map(|arm| self.ready(arm)));
        let (missiles, mut melee): (Vec<_>, Vec<_>) = ready.into_iter().partition(|it| it.is_missile);
        let rank = |it: &Ready| (it.is_in_hand, !(self.has_shield && it.is_two_handed), it.worth);
        melee.sort_by(|one, other| rank(other).partial_cmp(&rank(one)).unwrap_or(std::cmp::Ordering::Equal));
        if melee.first().is_some_and(|it| it.is_two_handed) && self.has_shield {
            self.table.doubts.push("its armour class counts a shield, but its weapon takes both hands".into());
        }
        let listed = |all: &[Ready]| Vec::from_iter(all.iter().take(MOST_OF_A_KIND).map(|it| it.keys.clone()));
        let (first, spare) = melee.split_at(melee.len().min(1));
        let fists = if self.book.is_classic() { "1d2" } else { "1" };
        let keys = &mut self.table.keys;
        keys.put("attacks", format!(r#"[{{ name = "fists", damage = "{fists}", natural = true }}]"#));
        keys.list("attacks", &listed(first)).list("spare", &listed(spare)).list("missiles", &listed(&missiles));
        if spare.len().max(missiles.len()) > MOST_OF_A_KIND {
            self.table.ignore(format!("weapons past {MOST_OF_A_KIND} of a kind"));
        }
    }

    fn ready(&mut self, arm: &Arm) -> Option<Ready> {
        let name = arm.name.to_lowercase();
        let like = self.ordinary(arm, &name);
        let has = |key: &str| like.is_some_and(|entry| entry.table.get(key).is_some());
        let known = like.map_or("", |entry| entry.name.as_str());
        let plus = if arm.plus == 0 { number_in(re!(r"(?:^|\s)([+-]\d)\b"), &name).unwrap_or(0) } else { arm.plus };
        // Some sheets have the plus in the dice too, and the engine adds it again.
        let bare = |it: Dice| if i32::from(it.plus()) == plus { Dice::new(it.count(), it.sides(), 0) } else { it };
        let usual = like.and_then(|entry| usual_damage(known, entry.book.unwrap_or(self.book)));
        let Some(damage) = arm.damage.map(bare).or(usual) else {
            self.table.give_up(&arm.name);
            return None;
        };
        let is_fired = if like.is_some() { has("range") && !has("thrown") } else { arm.is_missile };
        let is_mastered =
            self.masteries.iter().any(|it| [&name, &arm.base, known].iter().any(|own| names::same(it, own)));
        let training = if is_mastered { 1 + self.level / 2 } else { 0 };

        let mut keys = Keys::default();
        keys.text("name", names::excerpt(re!(r"(^|\s)[+-]\d\b").replace_all(&name, "").trim()));
        keys.maybe("like", like.map(|_| quoted(known)));
        keys.maybe("damage", (Some(damage) != usual).then(|| words::figure(damage)));
        keys.maybe("magic", (plus != 0).then_some(plus));
        keys.maybe("range", (is_fired && like.is_none()).then(|| arm.range.as_deref().unwrap_or(r#""far""#)));
        keys.maybe("thrown", (has("thrown") && arm.number > 1).then_some(arm.number.min(99)));
        // A Shadowdark fighter would otherwise be the master of its first weapon.
        let needs_training = !self.book.is_classic() && (is_mastered || self.class == "fighter");
        keys.maybe("training", needs_training.then_some(training));
        self.table.account(&arm.name, PieceKind::Figure, keys.to_string());
        Some(Ready {
            keys,
            is_missile: is_fired || re!(r"oil|holy water|javelin").is_match(known),
            is_two_handed: has("two_handed"),
            is_in_hand: arm.is_in_hand,
            worth: damage.mean() + f64::from(plus + training),
        })
    }

    /// The bundled weapon that it is a kind of. Shadowdark's book leaves flasks to that of B/X.
    fn ordinary(&self, arm: &Arm, name: &str) -> Option<&'static Entry> {
        let plain = re!(r"\s*\(.*\)|(^|\s)[+-]\d\b|,.*").replace_all(name, "");
        let head = plain.split(" of ").next().unwrap_or_default();
        let names = [name, arm.base.as_str(), plain.trim()].into_iter().chain(words::endings(head.trim()));
        let names = names.flat_map(|name| [name, name.trim_end_matches('s')]);
        let mut entries = Vec::from_iter(names.flat_map(|name| library::bundled().find(Section::Weapon, name)));
        entries.sort_by_key(|entry| !entry.suits(self.book));
        entries.first().copied()
    }
}
