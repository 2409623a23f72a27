//! Traits: what is true of a whole creature, what rides on its blows, and its breath.

use beleaguer_state::setup::{Creature, Weapon};

use super::effect::{self, AIM_KEYS, DETAIL_KEYS, RESULT_KEYS};
use super::{Builder, power};
use crate::error::{Place, Result};
use crate::input::Node;
use crate::library::{Layers, Section};

const KEYS: &[&str] = &["undead", "person", "immune_to_plain_weapons", "charge", "regeneration", "hug"];

impl<'a> Builder<'a> {
    /// Gives the creature the `traits` that the layers list. Riders and hugs go to `weapons`.
    pub(super) fn give_traits(
        &self,
        layers: &Layers<'a>,
        creature: &mut Creature,
        weapons: &mut [Weapon],
    ) -> Result<()> {
        let Some(traits) = layers.get("traits") else { return Ok(()) };
        let give = |node: &'a Node| {
            self.give_trait(&self.library.resolve(Section::Trait, node, traits.book)?, &node.place, creature, weapons)
        };
        traits.node.each(give).map(drop)
    }

    pub(super) fn give_trait(
        &self,
        layers: &Layers,
        place: &Place,
        creature: &mut Creature,
        weapons: &mut [Weapon],
    ) -> Result<()> {
        let level = creature.level.dice;
        if layers.get("source").is_some() {
            return power::give(creature, power::read(layers, Section::Trait, place, level)?, place);
        }
        if let Some(aim) = layers.any(AIM_KEYS).or(layers.any(&["uses", "effects"])) {
            let cause =
                format!("a trait with `{}` is a power, and needs `source = \"breath\"` or `\"innate\"`", aim.key);
            return Err(aim.place.invalid(cause));
        }
        layers.allow(&[power::TITLE_KEYS, KEYS, RESULT_KEYS, DETAIL_KEYS, &["source"]])?;
        let name = power::title(layers, Section::Trait, place)?;
        let traits = &mut creature.traits;
        layers.set("undead", &mut traits.undead, Node::flag)?;
        layers.set("person", &mut traits.person, Node::flag)?;
        layers.set("immune_to_plain_weapons", &mut traits.immune_to_plain_weapons, Node::flag)?;
        layers.set("charge", &mut traits.charge, Node::flag)?;
        layers.set("regeneration", &mut traits.regeneration, |node| node.integer(0..=u8::MAX))?;
        let (hug, rider) = (layers.read("hug", Node::dice)?, effect::read(layers, &name, level)?);
        if rider.is_none() && layers.any(KEYS).is_none() {
            let cause =
                format!("the trait `{name}` does nothing: give it an effect or a `like`, or list it under `ignored`");
            return Err(place.invalid(cause));
        }
        for weapon in weapons {
            weapon.hug = hug.or(weapon.hug);
            if weapon.riders.iter().all(|known| known.name != name) {
                weapon.riders.extend(rider.clone());
            }
        }
        Ok(())
    }
}
