//! One creature, from the table that describes it.

use beleaguer_rules::{MoraleRoll, read};
use beleaguer_state::setup::{Attribute, Class, Creature, Entrance, Mind, Rules, Setup, limits};
use beleaguer_state::{Maneuver, Square};

use crate::kit::Kit;
use crate::{armour, figures};

use beleaguer_input::{Node, Place, Value};
use beleaguer_input::{Result, Warnings};
use beleaguer_rules::library::{Entry, Given, Layers, Library, Section};

/// The keys that describe a creature.
#[rustfmt::skip]
pub const KEYS: &[&str] = &[
    "name", "like", "aliases", "class", "level", "hd", "hp", "max_hp", "conditions", "ac", "aac", "thac0",
    "attack_bonus", "saves", "save_as", "str", "dex", "con", "int", "wis", "cha", "speed", "fly", "swim", "squares",
    "weight", "mind", "temperament", "morale", "attacks", "missiles", "spare", "shield", "bracers", "mount", "spells",
    "items", "traits", "maneuvers", "without", "ignored", "estimated", "or_attacks", "climbs", "casting", "tags",
    "ancestry", "talents",
];
/// The further keys of a unit in a side.
const PLACING_KEYS: &[&str] = &["count", "at", "near", "arrives"];
const SUSPECT_SPEED: u16 = 90;

/// A creature that has no square and no number yet.
#[derive(Clone)]
pub struct Unit {
    /// Its figures.
    pub creature: Creature,
    /// The keys that nothing gave, for the creature and then for its mount.
    pub defaults: Vec<Vec<&'static str>>,
}

/// Builds creatures, with their weapons and powers, for one fight.
pub struct Builder<'a> {
    pub(crate) library: &'a Library,
    pub(crate) rules: Rules,
    /// The fight so far. Its rulebook gains a place for each maneuver that is named.
    pub setup: Setup,
    /// The maneuvers that lists have named, each with where.
    pub(crate) named: Vec<(Maneuver, Node)>,
    /// Doubts about what has been built.
    pub warnings: Warnings,
}

/// A creature in the making.
pub(crate) struct Draft<'a> {
    pub layers: Layers<'a>,
    pub kit: Kit<'a>,
    pub creature: Creature,
    pub defaults: Vec<&'static str>,
    /// One of its attacks leaves no hand for a shield.
    pub is_two_handed: bool,
}

impl<'a> Builder<'a> {
    /// For a fight whose rules have been read.
    pub fn new(library: &'a Library, setup: Setup) -> Self {
        Self { library, rules: setup.rule_set().base, setup, named: Vec::new(), warnings: Warnings::default() }
    }

    /// Builds a unit of a side, from a name or a table.
    pub fn unit(&mut self, node: &'a Node) -> Result<Unit> {
        if let Value::Table(table) = &node.value {
            table.allow(&[KEYS, PLACING_KEYS])?;
            self.doubt_bare_name(table);
        }
        self.rider(self.library.resolve(Section::Creature, node, self.rules)?)
    }

    /// Builds a creature of the library.
    pub fn creature(&mut self, entry: &'a Entry) -> Result<Unit> {
        entry.table.allow(&[KEYS])?;
        self.rider(self.library.expand(entry)?)
    }

    /// Builds the creature that a step summons by this name.
    pub fn summoned(&mut self, name: &str, at: &Place) -> Result<Unit> {
        let named = Node::new("summon", Value::Text(name.into()), at);
        let layers = self.library.named(Section::Creature, &named, self.rules)?;
        let mut unit = self.body(layers)?;
        unit.creature.entrance = Entrance::Summoned(name.into());
        Ok(unit)
    }

    /// Finds the faults in the user's definitions, whether or not the fight uses them.
    pub fn proofread(library: &'a Library, setup: &Setup) -> Result<()> {
        for section in Section::ALL.into_iter().rev() {
            for entry in library.own.entries(section) {
                // Each has its own, since a shared bestiary may name more maneuvers than one fight has room for.
                let mut builder = Self::new(library, setup.clone());
                let layers = library.expand(entry)?;
                let mut bearer = Creature::new("", Square::default());
                match section {
                    Section::Creature => drop(builder.creature(entry)?),
                    Section::Weapon => drop(builder.weapon(&layers, &entry.table.place, &mut bearer)?),
                    Section::RuleSet => drop(read::rule_set(&layers)?),
                    Section::Trait | Section::Maneuver => drop(read::granted(library, &layers, section, 1)?),
                    _ if read::is_ability(&layers) => drop(read::ability(library, &layers, section, 1)?),
                    _ => drop(read::power(library, &layers, section, 1)?),
                }
                builder.refuse_unknown_maneuvers()?;
            }
        }
        Ok(())
    }

    fn rider(&mut self, layers: Layers<'a>) -> Result<Unit> {
        let mount = layers.get("mount").filter(|mount| !mount.is_none());
        let mut unit = self.body(layers)?;
        if let Some(mount) = mount {
            if let Value::Table(table) = &mount.value {
                table.allow(&[KEYS])?;
            }
            let layers = self.library.resolve(Section::Creature, mount.node, mount.book)?;
            if layers.get("mount").is_some_and(|mount| !mount.is_none()) {
                return Err(mount.place.invalid("a mount cannot ride another"));
            }
            let unnamed = layers.get("name").is_none();
            let Unit { mut creature, defaults } = self.body(layers)?;
            if unnamed {
                creature.name = "mount".to_owned();
            }
            unit.creature.mount = Some(Box::new(creature));
            unit.defaults.extend(defaults);
        }
        Ok(unit)
    }

    fn body(&mut self, layers: Layers<'a>) -> Result<Unit> {
        let class = native(layers.read("class", Node::named)?.unwrap_or(Class::Monster), self.rules);
        let name = layers.read("name", Node::label)?.unwrap_or_else(|| class.name().to_owned());
        let mut creature = Creature::new(name, Square::default());
        creature.class = class;
        let kit = Kit::of(class, self.rules, &self.library.books)?;
        let mut draft = Draft { layers, kit, creature, defaults: Vec::new(), is_two_handed: false };
        self.read_scores(&mut draft)?;
        self.read_build(&mut draft)?;
        self.read_morale(&mut draft)?;
        figures::read(&mut draft, self.setup.rule_set())?;
        self.arm(&mut draft)?;
        figures::add_hit_points(&mut draft);
        armour::read(&mut draft, self.setup.rule_set())?;
        self.doubt_figures(&draft);
        read_notes(&mut draft)?;
        self.give_powers(&mut draft)?;
        self.give_rules_by_level(&mut draft.creature)?;
        let Draft { layers, mut creature, defaults, .. } = draft;
        let [only, without] = ["maneuvers", "without"].map(|key| layers.get(key).map(|given| given.node));
        creature.maneuvers = self.allowed(only, without)?;
        Ok(Unit { creature, defaults: vec![defaults] })
    }

    fn read_scores(&self, draft: &mut Draft) -> Result<()> {
        for &ability in Attribute::ALL {
            let Some(given) = draft.layers.get(ability.name()) else {
                draft.defaults.push(ability.name());
                continue;
            };
            let score = score(&given)?;
            // Phased rules would add STR to damage that a Shadowdark monster's printed dice already allow for.
            let converted = self.rules.is_classic() && !given.book.is_classic();
            if !(converted && ability == Attribute::Str && draft.creature.class == Class::Monster) {
                draft.creature.scores[ability as usize] = score;
            }
        }
        Ok(())
    }

    fn read_build(&mut self, Draft { layers, creature, defaults, .. }: &mut Draft) -> Result<()> {
        let feet = |node: &Node| node.feet(limits::SPEED);
        layers.set("speed", &mut creature.speed, feet)?;
        creature.fly = layers.optional("fly", feet)?.filter(|&feet| feet > 0);
        creature.swim = layers.optional("swim", feet)?.filter(|&feet| feet > 0);
        layers.set("squares", &mut creature.squares, |node| node.integer(1..=3))?;
        layers.set("weight", &mut creature.weight, |node| node.integer(1..=10_000_000))?;
        layers.set("mind", &mut creature.mind, Node::named)?;
        layers.set("temperament", &mut creature.temperament, Node::named)?;
        creature.conditions = layers.list("conditions", Node::named)?;
        creature.climbs = layers.flag("climbs")?;
        creature.casting = layers.optional("casting", Node::bonus)?;
        creature.bracers = layers.flag("bracers")?;
        let keys = ["speed", "squares", "weight", "mind", "temperament"];
        defaults.extend(keys.into_iter().filter(|key| layers.get(key).is_none()));
        if let Some(speed) =
            layers.get("speed").filter(|_| creature.speed >= SUSPECT_SPEED && creature.fly < Some(creature.speed))
            && !speed.is("triple near")
        {
            let (feet, third) = (creature.speed, creature.speed / 3);
            let warning =
                format!("a speed of {feet} feet a round is probably the rate for a turn; a round's is {third}");
            self.warnings.add(&speed.place, warning);
        }
        if let Some(powers) = layers.any(&["spells", "items"]).filter(|powers| !powers.items().is_empty())
            && creature.mind != Mind::Intelligent
        {
            self.warnings.add(&powers.place, "only an intelligent mind can cast spells or use items");
        }
        Ok(())
    }

    fn read_morale(&mut self, Draft { layers, creature, .. }: &mut Draft) -> Result<()> {
        let Some(morale) = layers.get("morale") else { return Ok(()) };
        if morale.is_none() {
            creature.fearless = true;
        } else if morale.flag().is_ok() {
            if morale.book.is_classic() {
                return Err(morale.expected("a score from 2 to 12, or false"));
            }
        } else if self.setup.rule_set().morale == MoraleRoll::Score {
            creature.morale = Some(morale.integer(2..=12)?);
        } else {
            creature.fearless = morale.integer(2..=12)? == 12;
            if !morale.book.is_classic() && !creature.fearless {
                self.warnings.add(&morale.place, "a morale score is not played under shadowdark, which checks WIS");
            }
        }
        Ok(())
    }
}

/// The class under the name that these rules give it.
fn native(class: Class, rules: Rules) -> Class {
    match (class, rules.is_classic()) {
        (Class::Priest, true) => Class::Cleric,
        (Class::Wizard, true) => Class::MagicUser,
        (Class::Cleric, false) => Class::Priest,
        (Class::MagicUser, false) => Class::Wizard,
        _ => class,
    }
}

/// A score, or a Shadowdark modifier such as `+2`.
fn score(given: &Given) -> Result<u8> {
    let signed = given.figure().unwrap_or_default().starts_with(['+', '-']);
    if signed && !given.book.is_classic() {
        return Ok((10 + 2 * given.integer(-4..=10i8)?).unsigned_abs());
    }
    if signed {
        return Err(given.expected("a score such as 13"));
    }
    given.integer(1..=30)
}

fn read_notes(Draft { layers, creature, .. }: &mut Draft) -> Result<()> {
    creature.ignored = layers.list("ignored", Node::label)?;
    creature.estimated = layers.list("estimated", Node::label)?;
    // A key that is given over the guess is no longer one.
    let depth = layers.get("estimated").map_or(0, |estimated| estimated.depth);
    let overridden = |key: &str| layers.get(key).is_some_and(|given| given.depth < depth);
    creature.estimated.retain(|key| !overridden(key));
    Ok(())
}
