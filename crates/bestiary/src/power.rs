//! Spells, scrolls and items.

use beleaguer_input::{Node, Place, Result, Value, names};
use beleaguer_rules::library::{Layers, Section};
use beleaguer_rules::read;
use beleaguer_state::setup::{Class, Creature, Effect, Power, Source};

use crate::builder::{Builder, Draft};
use crate::traits::replace;

impl<'a> Builder<'a> {
    pub(crate) fn give_powers(&mut self, draft: &mut Draft<'a>) -> Result<()> {
        let Draft { layers, kit, creature, defaults, .. } = draft;
        let spells = match layers.get("spells") {
            Some(spells) => spells.node.each(Ok)?,
            None => kit.spells(creature.level.dice)?,
        };
        defaults.extend((layers.get("spells").is_none() && !spells.is_empty()).then_some("spells"));
        for (section, nodes) in [(Section::Spell, spells), (Section::Item, layers.list("items", Ok)?)] {
            for node in nodes {
                self.give_power(section, node, creature)?;
            }
        }
        Ok(())
    }

    fn give_power(&mut self, section: Section, node: &'a Node, creature: &mut Creature) -> Result<()> {
        let level = creature.level.dice;
        let is_unknown = |text: &&str| self.library.matches(section, text, self.rules).is_empty();
        let (name, number) = node.text().ok().filter(is_unknown).map(counted).unwrap_or_default();
        let bare = number.map(|_| node.with_text(name));
        let scroll = self.spell_on_scroll(section, bare.as_ref().unwrap_or(node));
        let layers = match (&scroll, &bare) {
            (Some(spell), _) => self.library.named(Section::Spell, spell, self.rules)?,
            (None, Some(bare)) => self.library.named(section, bare, self.rules)?,
            (None, None) => self.library.resolve(section, node, self.rules)?,
        };
        if read::is_ability(&layers) {
            let ability = read::ability(self.library, &layers, section, level)?;
            creature.tags.push(ability.name.clone());
            replace(&mut creature.traits, ability, true);
            return Ok(());
        }
        let mut power = read::power(self.library, &layers, section, level)?;
        if scroll.is_some() {
            // A scroll was written by someone who could cast its spell.
            power = read::power(self.library, &layers, section, level.max((2 * power.tier).saturating_sub(1)))?;
            (power.name, power.source, power.uses) = (format!("scroll of {}", power.name), Source::Scroll, 1);
        }
        if layers.flag("ignored")? && !creature.ignored.contains(&power.name) {
            creature.ignored.push(power.name.clone());
        }
        if power.source == Source::Spell && creature.class != Class::Monster {
            power.weaker = self.weaker(&layers, section, &power, level)?;
        }
        if let Some(book) = layers.named_in().filter(|book| book.is_classic() != self.rules.is_classic()) {
            let warning =
                format!("`{}` is not in the {} book, so its {book} version is played", power.name, self.rules);
            self.warnings.add(&node.place, warning);
        }
        power.uses = power.uses.saturating_mul(number.unwrap_or(1));
        give(creature, power, &node.place)
    }

    /// A spell's effects at each lower level at which they change.
    fn weaker(&self, layers: &Layers, section: Section, power: &Power, level: u8) -> Result<Vec<(u8, Vec<Effect>)>> {
        let at = |level| read::power(self.library, layers, section, level).map(|power| power.effects);
        let mut weaker: Vec<(u8, Vec<Effect>)> = Vec::new();
        if level <= 1 || at(1)? == power.effects {
            return Ok(weaker);
        }
        for lower in (1..level).rev() {
            let effects = at(lower)?;
            if effects != *weaker.last().map_or(&power.effects, |(_, last)| last)
                && effects.len() == power.effects.len()
            {
                weaker.push((lower, effects));
            }
        }
        Ok(weaker)
    }

    /// The spell's name in `"scroll of web"` or `"web scroll"`, unless something is defined under the whole name.
    fn spell_on_scroll(&self, section: Section, node: &Node) -> Option<Node> {
        let Value::Text(name) = &node.value else { return None };
        let folded = names::fold(name);
        let spell = folded.strip_prefix("scrollof").or(folded.strip_suffix("scroll"))?;
        self.library.matches(section, name, self.rules).is_empty().then(|| node.with_text(spell))
    }
}

/// The name in `"sleep x2"` or `"2 x sleep"`, and the number.
pub(crate) fn counted(text: &str) -> (&str, Option<u8>) {
    const TIMES: [char; 3] = ['x', 'X', '×'];
    let number = |digits: &str| digits.trim().parse().ok().filter(|&number| number > 0);
    let after = text.rsplit_once(TIMES).and_then(|(name, digits)| Some((name.strip_suffix(' ')?, number(digits)?)));
    let before = text.split_once(TIMES).and_then(|(digits, name)| Some((name.strip_prefix(' ')?, number(digits)?)));
    after.or(before).map_or((text, None), |(name, number)| (name, Some(number)))
}

/// Gives a creature a power, or more uses of one that it has.
pub(crate) fn give(creature: &mut Creature, mut power: Power, place: &Place) -> Result<()> {
    let Some(known) = creature.powers.iter_mut().find(|known| names::same(&known.name, &power.name)) else {
        creature.powers.push(power);
        return Ok(());
    };
    let more = std::mem::replace(&mut power.uses, known.uses);
    if *known != power {
        return Err(place.invalid(format!("two different powers are named `{}`: give one another `name`", power.name)));
    }
    known.uses = known.uses.saturating_add(more);
    Ok(())
}
