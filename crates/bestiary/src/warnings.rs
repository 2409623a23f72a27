//! Warnings for figures that can be played, but were probably meant otherwise.

use crate::builder::{Builder, Draft};
use beleaguer_input::Table;
use beleaguer_rules::library::Section;

/// The worst ascending armour class that a book can give: no armour, and the lowest DEX.
const WORST_AAC: i16 = 6;
/// An attack bonus this far above a unit's level looks like a THAC0.
const THAC0_LIKE: i16 = 12;

impl Builder<'_> {
    /// A unit that has only a known creature's name gets none of that creature's figures.
    pub(crate) fn doubt_bare_name(&mut self, unit: &Table) {
        let figures = ["like", "class", "level", "hd", "hp", "ac", "aac", "attacks"];
        if let Some(name) = unit.get("name").filter(|_| figures.iter().all(|key| unit.get(key).is_none()))
            && let Ok(text) = name.text()
            && !self.library.matches(Section::Creature, text, self.rules).is_empty()
        {
            let warning = format!("this is a plain 1 HD monster that is only called {text}; write like = \"{text}\"");
            self.warnings.add(&name.place, warning);
        }
    }

    pub(crate) fn doubt_figures(&mut self, Draft { layers, creature, .. }: &Draft) {
        if let Some(aac) = layers.get("aac").filter(|_| (0..WORST_AAC).contains(&creature.aac)) {
            let figure = creature.aac;
            let warning = format!("`aac` ascends, so {figure} is far worse than no armour; a descending one is `ac`");
            self.warnings.add(&aac.place, warning);
        }
        let is_thac0_like = (THAC0_LIKE + i16::from(creature.level.dice)..=20).contains(&creature.attack_bonus);
        if let Some(bonus) = layers.get("attack_bonus").filter(|_| is_thac0_like) {
            let figure = creature.attack_bonus;
            self.warnings.add(&bonus.place, format!("an attack bonus of +{figure} is probably `thac0 = {figure}`"));
        }
    }
}
