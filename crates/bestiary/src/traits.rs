//! Gives a creature and its weapons what their traits grant.

use beleaguer_input::{Node, Place, Result, Value, names};
use beleaguer_rules::library::{Given, Section};
use beleaguer_rules::read::{self, Granted};
use beleaguer_rules::{Ability, Lasting, Step, Who};
use beleaguer_state::setup::{Creature, Rulebook, Rules, Weapon};

use crate::builder::{Builder, Draft};
use crate::power;

/// Where a list of traits stands.
pub(crate) enum Bearer<'w> {
    /// On a creature, with these attacks.
    Creature(&'w mut [Weapon]),
    Weapon(&'w mut Weapon),
}

impl Bearer<'_> {
    fn weapons(&mut self) -> &mut [Weapon] {
        match self {
            Self::Creature(attacks) => attacks,
            Self::Weapon(weapon) => std::slice::from_mut(weapon),
        }
    }
}

impl<'a> Builder<'a> {
    /// Those of its class, unless it has hit dice in place of a level; and then all that it lists.
    pub(crate) fn give_own_traits(&mut self, draft: &mut Draft<'a>, attacks: &mut [Weapon]) -> Result<()> {
        let Draft { layers, kit, creature, .. } = draft;
        let has_hit_dice = matches!(layers.one_of(&["level", "hd"])?, Some(("hd", _)));
        let features = kit.traits().filter(|_| !has_hit_dice).map(|node| Given { node, book: self.rules, depth: 0 });
        for traits in
            features.into_iter().chain(["ancestry", "talents", "traits"].into_iter().filter_map(|key| layers.get(key)))
        {
            self.give_traits(traits, creature, Bearer::Creature(attacks))?;
        }
        let tags = layers.list("tags", Node::label)?;
        creature.traits.extend((!tags.is_empty()).then(|| Ability { tags, ..Ability::new(Ability::KIND) }));
        Ok(())
    }

    pub(crate) fn give_traits(&mut self, traits: Given<'a>, creature: &mut Creature, mut bearer: Bearer) -> Result<()> {
        for node in traits.node.each(Ok)? {
            let section = self.section_of(node, traits.book);
            let layers = self.library.resolve(section, node, traits.book)?;
            creature.tags.extend(layers.read("name", Node::label)?);
            for granted in read::granted(self.library, &layers, section, creature.level.dice)? {
                self.grant(granted, &node.place, creature, &mut bearer)?;
            }
        }
        Ok(())
    }

    /// A creature can list a maneuver, and then has it whether or not the rules do.
    fn section_of(&self, node: &Node, book: Rules) -> Section {
        let name = node.table().map_or(Some(node), |table| table.get("like")).and_then(|name| name.text().ok());
        let is_in = |section| name.is_some_and(|name| !self.library.matches(section, name, book).is_empty());
        if !is_in(Section::Trait) && is_in(Section::Maneuver) { Section::Maneuver } else { Section::Trait }
    }

    fn grant(&mut self, granted: Granted, place: &Place, creature: &mut Creature, bearer: &mut Bearer) -> Result<()> {
        match (granted, bearer) {
            (Granted::Power(power), _) => power::give(creature, power, place)?,
            (Granted::Ability(rider), bearer) if rider.rides => {
                self.doubt_rider(&rider, place);
                let lacks_it =
                    |weapon: &&mut Weapon| weapon.traits.iter().all(|known| !known.rides || known.name != rider.name);
                bearer.weapons().iter_mut().filter(lacks_it).for_each(|weapon| weapon.traits.push(rider.clone()));
            }
            (Granted::Key(ability, is_on), bearer) if ability.rides => {
                bearer.weapons().iter_mut().for_each(|weapon| replace(&mut weapon.traits, ability.clone(), is_on));
            }
            (Granted::Key(ability, is_on), _) => replace(&mut creature.traits, ability, is_on),
            (Granted::Ability(ability), Bearer::Weapon(weapon)) => replace(&mut weapon.traits, ability, true),
            (Granted::Ability(ability), Bearer::Creature(_)) => replace(&mut creature.traits, ability, true),
        }
        Ok(())
    }

    fn doubt_rider(&mut self, rider: &Ability, place: &Place) {
        let helps = |lasting: &Lasting| lasting.is_boon() && !(lasting.bonus.is_empty() && lasting.condition.is_none());
        if rider.has_step(|step| matches!(step, Step::Give { on: Who::Other, lasting } if helps(lasting))) {
            let warning = format!(
                "`{}` gives its bonus to whatever is hit. For the creature's own, add use = \"always\"",
                rider.name
            );
            self.warnings.add(place, warning);
        }
    }

    /// Gives a creature its own reading of each rule in force whose figures grow with level.
    pub(crate) fn give_rules_by_level(&self, creature: &mut Creature) -> Result<()> {
        let rulebook = &self.setup.rulebook;
        let in_force = self.setup.maneuvers().iter().filter_map(|maneuver| rulebook.ability(maneuver));
        for common in in_force.filter(|common| common.scales) {
            let name = Node::new("with", Value::Text(common.name.clone()), &Place::file(""));
            let is_own = creature.traits.iter().any(|own| names::same(&own.name, &common.name));
            if let Some((section, layers)) = Rulebook::definition(self.library, &name)?.filter(|_| !is_own) {
                creature.traits.push(read::ability(self.library, &layers, section, creature.level.dice)?);
            }
        }
        Ok(())
    }
}

/// Puts an ability in the place of any of its name; or only takes that away.
pub(crate) fn replace(abilities: &mut Vec<Ability>, ability: Ability, is_on: bool) {
    abilities.retain(|known| known.name != ability.name);
    abilities.extend(is_on.then_some(ability));
}
