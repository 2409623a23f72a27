//! A maneuver or a trait: how it is used, and its parts.

use beleaguer_input::{ErrorKind, Node, Result};

use super::aim::{MAX_FEET, TOUCH};
use super::lasting::bans;
use super::part::{CHOICES, DURATIONS};
use super::setting::Setting;
use super::{Reader, keys, refuse_idle};
use crate::library::{Entry, Layers, Library, Section};
use crate::{Ability, Camp, Choice, Mind, Part, Period, Stat, Step, Trigger, Use, Uses, Weapons, Who};

const MOST_PARTS: usize = 12;
const USES: &[(&str, Use)] = &[
    ("stance", Use::Stance),
    ("declared", Use::Declared),
    ("declared attack", Use::DeclaredAttack { late: false }),
    ("attack", Use::Attack(Weapons::Melee)),
    ("action", Use::Action { camp: None, range: TOUCH, is_free: false }),
    ("free action", Use::Action { camp: None, range: TOUCH, is_free: true }),
];
const TARGETS: &[(&str, Option<Camp>)] = &[("self", None), ("foe", Some(Camp::Foes)), ("ally", Some(Camp::Allies))];

/// Whether a trait or an item says how it is used, and so is neither a rider nor a power.
pub fn is_ability(layers: &Layers) -> bool {
    let is_aimed = [keys::AIM, DURATIONS, &["source", "tier", "focus"]].iter().any(|keys| layers.any(keys).is_some());
    layers.any(&["use", "when"]).is_some() || layers.get("part").is_some() && !is_aimed
}

/// The ability that the layers describe, for a unit of this level.
pub fn ability(library: &Library, layers: &Layers, section: Section, level: u8) -> Result<Ability> {
    let mut reader = Reader::new(library, layers, section, level)?;
    reader.declare_numbers(layers)?;
    let numbers = Vec::from_iter(reader.numbers.declared());
    let closed: &[&str] = if section == Section::TraitKey { &["rides"] } else { &[] };
    let is_misplaced = |name: &&str| !keys::RESULT.contains(name) && !numbers.contains(name);
    if let Some(given) = Stat::ALL.iter().map(|stat| stat.name()).filter(is_misplaced).find_map(|name| layers.get(name))
    {
        let cause = format!("`{0}` belongs in a bonus, as in bonus = {{ {0} = ... }}", given.key);
        return Err(given.place.error(ErrorKind::UnknownKey, cause));
    }
    layers.allow(&[&[keys::TITLE, keys::ABILITY, keys::PART, &numbers, closed][..], &keys::STEP].concat())?;

    let mut ability = Ability::new(reader.title.clone());
    ability.usage = usage(layers)?;
    ability.tags = layers.list("tags", Node::label)?;
    ability.rides = layers.flag("rides")?;
    reader.main_parts(&mut ability, &layers.without(&["name", "part"]), section)?;
    ability.parts.extend(reader.parts(layers, false)?);
    check_parts(&ability, layers)?;

    ability.mind = layers.read("mind", Node::named)?.unwrap_or(match section {
        Section::Maneuver if ability.is_chosen() => Mind::Intelligent,
        _ => Mind::Mindless,
    });
    ability.numbers = reader.numbers.all;
    ability.scales = reader.scales;
    read_words(&mut ability, layers)?;
    Ok(ability)
}

fn usage(layers: &Layers) -> Result<Use> {
    let all_uses = Vec::from_iter(USES.iter().copied().chain(CHOICES.iter().map(|&(name, _)| (name, Use::Always))));
    let usage = layers.read("use", |node| node.choice("way to use it", &all_uses))?.unwrap_or(Use::Always);
    let only_with = |keys: &[&str], is_apt: bool, word: &str| match is_apt {
        true => Ok(()),
        false => refuse_idle(layers, keys, &format!("use = \"{word}\"")),
    };
    only_with(&["weapons"], matches!(usage, Use::Attack(_)), "attack")?;
    only_with(&["late"], matches!(usage, Use::DeclaredAttack { .. }), "declared attack")?;
    only_with(&["target", "range"], matches!(usage, Use::Action { .. }), "action")?;
    Ok(match usage {
        Use::Attack(usual) => Use::Attack(layers.read("weapons", Node::named)?.unwrap_or(usual)),
        Use::DeclaredAttack { .. } => Use::DeclaredAttack { late: layers.flag("late")? },
        Use::Action { is_free, .. } => {
            let missing = || layers.place().invalid("an action needs a `target`: \"foe\", \"ally\" or \"self\"");
            let camp = layers.get("target").ok_or_else(missing)?.choice("target", TARGETS)?;
            Use::Action { camp, range: layers.read("range", |node| node.feet(MAX_FEET))?.unwrap_or(TOUCH), is_free }
        }
        other => other,
    })
}

impl Reader<'_> {
    /// What the keys at the top say.
    fn main_parts(&mut self, ability: &mut Ability, layers: &Layers, section: Section) -> Result<()> {
        if ability.usage == Use::Always {
            ability.parts.extend(self.only_part(layers, section)?);
            return Ok(());
        }
        let setting = match ability.usage {
            Use::Attack(_) => Setting { trigger: Some(Trigger::Attacks), ..Setting::ATTACK },
            Use::Action { camp: Some(_), .. } => Setting::AIMING,
            _ => Setting::ALONE,
        };
        let is_each_tested =
            layers.any(&["each", "nearest"]).is_some() && matches!(ability.usage, Use::Action { camp: None, .. });
        let mut rest = layers.without(&["uses", "per"]);
        if !is_each_tested {
            ability.opening.test = self.test(layers, setting)?;
            rest = rest.without(keys::TEST);
        }
        let is_free = matches!(ability.usage, Use::Action { is_free: true, .. });
        ability.opening.uses = self.uses(layers)?.or(is_free.then_some(Uses { count: 1, per: Period::Round }));

        let lasts = layers.any(DURATIONS).is_some();
        if ability.usage.is_declared() && !lasts {
            ability.forbids = bans(layers)?;
            rest = rest.without(&["forbids"]);
        }
        if let Some(bonus) =
            layers.get("bonus").filter(|_| ability.usage.is_attack() || ability.usage.is_declared() && !lasts)
        {
            ability.parts.push(Part { bonus: self.bonus(&bonus, Setting::ATTACK)?, ..Part::default() });
            rest = rest.without(&["bonus"]);
        }
        self.main_steps(ability, &rest, setting)
    }

    fn main_steps(&mut self, ability: &mut Ability, layers: &Layers, setting: Setting) -> Result<()> {
        let after_a_hit = if ability.is_harmless() { Trigger::Hits } else { Trigger::Wounds };
        let has_steps = layers.any(&[keys::RESULT, keys::DETAIL, keys::FILTER].concat()).is_some();
        let trigger = layers.read("when", Node::named)?;
        match trigger.or((ability.usage.is_attack() && has_steps).then_some(after_a_hit)) {
            // It happens once for each time that it is chosen, so it needs no limit of its own.
            Some(trigger) if matches!(ability.usage, Use::Attack(_)) || layers.get("when").is_none() => {
                ability.parts.push(self.triggered(layers, trigger, Choice::Automatic, false)?);
            }
            Some(_) => ability.parts.extend(self.part(&layers.without(&["use"]), false)?),
            None => ability.opening.steps = self.step(layers, setting)?,
        }
        Ok(())
    }

    /// The parts that the top keys of an ability which is always in force make up, if they make any.
    fn only_part(&mut self, layers: &Layers, section: Section) -> Result<Vec<Part>> {
        let has_keys = layers.any(&[&keys::STEP[..], &[keys::PART]].concat().concat()).is_some();
        match (layers.get("use"), layers.get("when")) {
            (_, None) if !has_keys => Ok(Vec::new()),
            (Some(given), None) if given.is("always") && layers.any(&keys::STEP.concat()).is_none() => Ok(Vec::new()),
            (None, None) => Err(layers.place().invalid(format!(
                "`{}` must say how it is used: `use` is attack, action, declared, stance or always; or give a `when`",
                self.title
            ))),
            (None, Some(when)) if section == Section::Maneuver => {
                let optional = beleaguer_input::Table {
                    fields: vec![Node { key: "use".into(), ..when.with_text("option") }],
                    place: layers.place().clone(),
                };
                self.part(&layers.with(&optional, when.book, 0), false)
            }
            _ => self.part(layers, false),
        }
    }
}

fn check_parts(ability: &Ability, layers: &Layers) -> Result<()> {
    let name = &ability.name;
    let is_idle = ability.parts.is_empty() && ability.opening.steps.is_empty() && ability.tags.is_empty();
    let outlasts_attack = |part: &Part| {
        let guards =
            part.bonus.iter().any(|(stat, _)| !matches!(stat.group(), crate::StatGroup::Aim | crate::StatGroup::Force));
        guards || part.trigger.is_some_and(|trigger| !trigger.is_own_attack())
    };
    let harms_self = |step: &Step| matches!(step, Step::Harm { on: Who::Me, .. } | Step::Kill { on: Who::Me });
    let fault = match ability.usage {
        _ if ability.parts.len() > MOST_PARTS => format!("`{name}` is past the limit of {MOST_PARTS} parts"),
        _ if is_idle && !ability.scales && ability.forbids.is_empty() && layers.any(keys::RESULT).is_none() => {
            format!("`{name}` does nothing: give it a `bonus` or a `do`")
        }
        Use::Attack(_) if ability.parts.iter().any(outlasts_attack) => format!(
            "`{name}` lasts for one attack of the unit's own. For more, leave an effect: \
             {{ on = \"self\", bonus = {{ ac_bonus = -2 }}, until = \"next turn\" }}"
        ),
        Use::Action { .. } if !ability.parts.is_empty() => {
            format!(
                "an action is over at once, so `{name}` takes no `when` or `part`. Leave an effect with them instead"
            )
        }
        Use::Action { camp: None, .. } if matches!(&ability.opening.steps[..], [only] if harms_self(only)) => {
            format!("`{name}` only harms its user: give it target = \"foe\", or an `each`")
        }
        _ => return Ok(()),
    };
    Err(layers.place().invalid(fault))
}

fn read_words(ability: &mut Ability, layers: &Layers) -> Result<()> {
    let name = &ability.name;
    let (verb, joint) = match ability.usage {
        usage if usage.is_declared() => ("declare", ""),
        _ if ability.has_target() => ("use", " on"),
        _ => ("use", ""),
    };
    ability.does = layers.read("does", Node::label)?.unwrap_or_else(|| format!("{verb}s {name}{joint}"));
    ability.order = layers.read("order", Node::label)?.unwrap_or_else(|| format!("{verb} {name}{joint}"));
    ability.family = layers.read("family", Node::label)?.unwrap_or_else(|| "House rules".into());
    let summary = layers.read("summary", Node::text)?.map(|text| text.split_whitespace().collect::<Vec<_>>().join(" "));
    ability.summary = summary.unwrap_or_else(|| ability.in_words().join(" "));
    Ok(())
}

/// The maneuvers that come with the program and are data, as the book of these rules has them.
pub fn bundled_maneuvers(rules: crate::Rules) -> Vec<Ability> {
    let library = Library::new(rules);
    let read = |entry: &Entry| ability(&library, &library.expand(entry)?, Section::Maneuver, 1);
    let entries = library.entries(Section::Maneuver).filter(|entry| entry.suits(rules));
    entries.map(read).collect::<Result<_>>().expect("the bundled maneuvers are valid")
}
