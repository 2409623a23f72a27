use std::sync::{Arc, LazyLock};

use beleaguer_input::{ErrorKind, Node, Place, Result, Value, names};
use beleaguer_rules::library::{Layers, Library, Section};
use beleaguer_rules::{Ability, Number, RuleSet, Rules, read};
use serde::Serialize;

use super::Tuning;
use crate::maneuvers::descriptor_of;
use crate::numbering::NAMES;
use crate::{Maneuver, ManeuverSet};

/// A rule set, and every maneuver that one fight has a place for.
///
/// ```
/// use beleaguer_state::setup::{Rulebook, Rules};
///
/// let rulebook = Rulebook::bundled(Rules::Bx);
/// let press = rulebook.find("Press").unwrap();
/// assert!(rulebook.house_maneuvers().contains(press));
/// assert_eq!(rulebook.ability(press).unwrap().in_words()[1], "That round: +1 to hit, -2 to AC.");
/// ```
#[derive(Clone, Debug, PartialEq, Serialize)]
pub struct Rulebook {
    set: RuleSet,
    places: Vec<Entry>,
    base: ManeuverSet,
    house: ManeuverSet,
    traits: Vec<Arc<Ability>>,
}

#[derive(Clone, Debug, PartialEq, Serialize)]
struct Entry {
    name: String,
    ability: Option<Arc<Ability>>,
}

/// What people are told of a maneuver, whether it is Rust or data.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct About {
    /// Its name in files, flags and reports.
    pub name: String,
    /// What it does, in one line.
    pub summary: String,
    /// The group with which it shares a colour in plots.
    pub family: String,
    /// What a unit that uses it does, up to any target, as in "tries to stabilize".
    pub does: String,
    /// What `[tuning]` can change of it.
    pub numbers: Vec<Number>,
}

impl From<&Ability> for About {
    fn from(ability: &Ability) -> Self {
        let Ability { name, summary, family, does, numbers, .. } = ability.clone();
        Self { name, summary, family, does, numbers }
    }
}

impl Rulebook {
    /// That of a bundled rule set.
    pub fn bundled(rules: Rules) -> Self {
        static ALL: LazyLock<Vec<Rulebook>> = LazyLock::new(|| {
            let read = |&rules: &Rules| {
                let name = Node::new("rules", Value::Text(rules.name().into()), &Place::file(""));
                Rulebook::read(&Library::new(rules), &name).expect("the bundled rule sets are valid")
            };
            Rules::ALL.iter().map(read).collect()
        });
        ALL[rules as usize].clone()
    }

    /// That of the rule set which a node names.
    pub fn read(library: &Library, name: &Node) -> Result<Self> {
        let layers = library.resolve(Section::RuleSet, name, library.rules)?;
        let set = read::rule_set(&layers)?;
        let places = NAMES.iter().map(|&name| Entry { name: name.into(), ability: None }).collect();
        let mut rulebook =
            Self { set: set.clone(), places, base: ManeuverSet::NONE, house: ManeuverSet::NONE, traits: Vec::new() };
        let written = |name: &String| written_at(&layers, name);
        for name in &set.maneuvers {
            let maneuver = rulebook.add(library, &written(name))?;
            rulebook.base |= maneuver.into();
        }
        for name in &set.house_maneuvers {
            let maneuver = rulebook.add(library, &written(name))?;
            rulebook.house |= maneuver.into();
        }
        for name in &set.traits {
            // A user's trait of the same name is for the creatures that list it.
            let bundled = written(&format!("{}/{name}", set.base));
            let found = library.named(Section::Trait, &bundled, library.rules);
            let layers = found.or_else(|_| library.named(Section::Trait, &written(name), library.rules))?;
            rulebook.traits.push(Arc::new(read::ability(library, &layers, Section::Trait, 1)?));
        }
        Ok(rulebook)
    }

    /// Gives a place to the maneuver or the trait that a node names, and reads it.
    pub fn add(&mut self, library: &Library, name: &Node) -> Result<Maneuver> {
        if let Some(known) = self.find(name.text()?).filter(|&it| descriptor_of(it).is_some()) {
            return self.check_round(known).map(|()| known).map_err(|cause| name.place.invalid(cause));
        }
        let Some((section, layers)) = Self::definition(library, name)? else {
            let defined = [Section::Maneuver, Section::Trait].into_iter().flat_map(|section| library.entries(section));
            return Err(name.unknown("maneuver", NAMES.into_iter().chain(defined.map(|entry| entry.name.as_str()))));
        };
        let ability = read::ability(library, &layers, section, 1)?;
        let maneuver = self.reserve(&ability.name).map_err(|cause| name.place.error(ErrorKind::PastLimit, cause))?;
        self.places[maneuver.index()].ability = Some(Arc::new(ability));
        Ok(maneuver)
    }

    /// What is written of the maneuver of this name; or else of the trait, if that says how it is used.
    pub fn definition<'a>(library: &'a Library, name: &Node) -> Result<Option<(Section, Layers<'a>)>> {
        for section in [Section::Maneuver, Section::Trait] {
            if !library.matches(section, name.text()?, library.rules).is_empty() {
                let layers = library.named(section, name, library.rules)?;
                if section == Section::Trait && !read::is_ability(&layers) {
                    let cause =
                        format!("the trait `{}` has no `use` or `when`, so list it under `traits`", name.text()?);
                    return Err(name.place.invalid(cause));
                }
                return Ok(Some((section, layers)));
            }
        }
        Ok(None)
    }

    /// The place for a name, which is made if there is none.
    pub fn reserve(&mut self, name: &str) -> Result<Maneuver, String> {
        if let Some(known) = self.find(name) {
            return Ok(known);
        }
        if self.places.len() == Maneuver::MOST {
            let most = Maneuver::MOST - NAMES.len();
            return Err(format!(
                "`{name}` is past the limit of {most} maneuvers in a fight, beside those of the rule sets"
            ));
        }
        self.places.push(Entry { name: name.into(), ability: None });
        Ok(Maneuver::at(self.places.len() - 1))
    }

    /// Gives a place to an ability that a creature brings.
    pub(crate) fn enrol(&mut self, ability: &Ability) -> Result<(), String> {
        let maneuver = self.reserve(&ability.name)?;
        if descriptor_of(maneuver).is_some() {
            return Err(format!("`{}` is a maneuver of the engine's own: give this one another name", ability.name));
        }
        self.places[maneuver.index()].ability.get_or_insert_with(|| Arc::new(ability.clone()));
        Ok(())
    }

    /// Refuses a maneuver that the rule set's round has no room for.
    pub(crate) fn check_round(&self, maneuver: Maneuver) -> Result<(), String> {
        match descriptor_of(maneuver).and_then(|it| it.round).filter(|&round| round != self.set.round) {
            None => Ok(()),
            Some(_) if self.set.is_phased() => Err(format!("`{}` is in no phased rule set", self.name(maneuver))),
            Some(_) => {
                Err(format!("`{}` is played only under phased rules: use rules = \"combined\"", self.name(maneuver)))
            }
        }
    }

    /// The rule set.
    #[inline]
    pub fn set(&self) -> &RuleSet {
        &self.set
    }

    /// The maneuvers of the plain base game.
    pub fn base_maneuvers(&self) -> ManeuverSet {
        self.base
    }

    /// The maneuvers that the house rules add.
    pub fn house_maneuvers(&self) -> ManeuverSet {
        self.house
    }

    /// The traits that every unit has.
    pub fn traits(&self) -> impl Iterator<Item = &Ability> {
        self.traits.iter().map(AsRef::as_ref)
    }

    /// Every maneuver that has a place, whether or not the fight plays it.
    pub fn all(&self) -> impl Iterator<Item = Maneuver> + use<> {
        (0..self.places.len()).map(Maneuver::at)
    }

    /// The maneuver of this name, in any spelling.
    pub fn find(&self, name: &str) -> Option<Maneuver> {
        let name = if names::same(name, "stabilise") { "stabilize" } else { name };
        self.places.iter().position(|entry| names::same(&entry.name, name)).map(Maneuver::at)
    }

    /// A maneuver's name.
    pub fn name(&self, maneuver: Maneuver) -> &str {
        self.places.get(maneuver.index()).map_or("?", |entry| &entry.name)
    }

    /// What a maneuver is, if it is data and has been read.
    pub fn ability(&self, maneuver: Maneuver) -> Option<&Ability> {
        self.places.get(maneuver.index())?.ability.as_deref()
    }

    /// A maneuver's words, and its numbers under this tuning.
    pub fn about(&self, maneuver: Maneuver, tuning: &Tuning) -> About {
        let name = self.name(maneuver).to_owned();
        let mut about = match (descriptor_of(maneuver), self.ability(maneuver)) {
            (Some(it), _) => About {
                name,
                summary: it.summary.into(),
                family: it.family.into(),
                does: it.does.into(),
                numbers: Vec::new(),
            },
            (_, Some(it)) => it.into(),
            (None, None) => About { name, ..About::default() },
        };
        about.numbers.extend(tuning.numbers().into_iter().filter(|(rule, _)| *rule == about.name).map(|(_, it)| it));
        about
    }
}

/// A name of a rule set's lists, at the place where it is written.
fn written_at(layers: &Layers, name: &str) -> Node {
    let found = layers.fields().flat_map(Node::items).find(|node| node.is(name));
    Node::new("maneuvers", Value::Text(name.into()), found.map_or(layers.place(), |node| &node.place))
}
