//! All that one trait can give: a power, an ability, a rider on hits, and what keys such as `regeneration` stand for.

use beleaguer_input::{Node, Result, Table};

use super::setting::Setting;
use super::{Reader, ability, is_ability, keys, power, refuse_idle};
use crate::library::{Layers, Library, Section};
use crate::{Ability, Part, Power, Step, Trigger};

/// Something that a trait gives.
#[derive(Clone, Debug)]
pub enum Granted {
    /// A breath or the like.
    Power(Power),
    /// An ability. One that [rides](Ability::rides) yields to a namesake that is there already.
    Ability(Ability),
    /// What a key stands for, in place of what it stood for before; or nothing, if the key is off.
    Key(Ability, bool),
}

/// What the trait or maneuver that the layers describe gives a creature of this level.
pub fn granted(library: &Library, layers: &Layers, section: Section, level: u8) -> Result<Vec<Granted>> {
    if section == Section::Trait && layers.get("source").is_some() {
        return Ok(vec![Granted::Power(power(library, layers, section, level)?)]);
    }
    if section != Section::Trait || is_ability(layers) {
        return Ok(vec![Granted::Ability(ability(library, layers, section, level)?)]);
    }
    if let Some(aim) = layers.any(keys::AIM).or(layers.any(&["uses", "effects"])) {
        let cause =
            format!("a trait with `{}` needs a `when`; or as a power `source = \"breath\"` or `\"innate\"`", aim.key);
        return Err(aim.place.invalid(cause));
    }
    let known =
        Vec::from_iter(library.books.shelf().entries(Section::TraitKey).map(|entry| entry.name.replace(' ', "_")));
    let known = Vec::from_iter(known.iter().map(String::as_str));
    layers.allow(&[&[keys::TITLE, &known, &["source", "tags", "use", "when"]][..], &keys::STEP].concat())?;

    let mut reader = Reader::new(library, layers, section, level)?;
    let mut all = Vec::from_iter(reader.rider(layers)?.map(Granted::Ability));
    for given in known.iter().filter_map(|key| layers.get(key)) {
        all.push(stands_for(library, &given, level)?);
    }
    let tags = layers.list("tags", Node::label)?;
    if all.is_empty() && tags.is_empty() {
        let name = reader.title;
        let cause =
            format!("the trait `{name}` does nothing: give it an effect or a `like`, or list it under `ignored`");
        return Err(layers.place().invalid(cause));
    }
    all.extend((!tags.is_empty()).then(|| Granted::Ability(Ability { tags, ..Ability::new(reader.title) })));
    Ok(all)
}

fn stands_for(library: &Library, given: &Node, level: u8) -> Result<Granted> {
    let definition = library.named(Section::TraitKey, &given.with_text(&given.key), library.rules)?;
    let takes_a_figure = definition.get("numbers").is_some();
    let figure = Table { fields: Vec::from_iter(takes_a_figure.then(|| given.clone())), place: given.place.clone() };
    let ability = ability(library, &definition.with(&figure, library.rules, 0), Section::TraitKey, level)?;
    let is_on = if takes_a_figure { ability.rides || ability.numbers[0].value.max() > 0 } else { given.flag()? };
    Ok(Granted::Key(ability, is_on))
}

impl Reader<'_> {
    /// A trait that does not say how it is used happens to whatever its weapon has hit.
    fn rider(&mut self, layers: &Layers) -> Result<Option<Ability>> {
        if layers.any(keys::RESULT).is_none() {
            let idle = [keys::TEST, keys::FILTER, keys::DETAIL].concat();
            refuse_idle(layers, &idle, "one of damage, healing, kills, cures, condition, bonus, do")?;
            return Ok(None);
        }
        if let Some(test) = layers.any(keys::TEST).filter(|_| layers.get("bonus").is_some()) {
            let cause = "give use = \"always\" for a bonus of the creature's own, or a `when` for one that it gives";
            return Err(test.place.invalid(cause));
        }
        self.declare_numbers(layers)?;
        // Whom a hit reaches in melee is engaged, so that limit is not read.
        let steps = self.step(&layers.without(&["name", "unengaged"]), Setting::at(Trigger::Wounds, false))?;
        let part = Part { trigger: Some(Trigger::Wounds), steps, ..Part::default() };
        if part.has_step(|step| matches!(step, Step::Attack(_))) {
            return Err(layers.place().invalid("a trait that attacks needs a `when`, and `uses` to limit it"));
        }
        let mut rider = Ability::new(self.title.clone());
        rider.parts.push(part);
        rider.numbers = std::mem::take(&mut self.numbers.all);
        rider.rides = true;
        rider.scales = self.scales;
        rider.summary =
            layers.read("summary", Node::label).ok().flatten().unwrap_or_else(|| rider.in_words().join(" "));
        Ok(Some(rider))
    }
}
