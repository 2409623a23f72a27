use std::ops::RangeInclusive;

use beleaguer_input::{Dice, named, named_enum};
use serde::Serialize;

use crate::{Ban, Bonus, Formula, Mind, Stat, Step, Trigger, visit_steps};

/// A maneuver, a trait, a class feature, or an item that works by itself.
#[derive(Clone, Debug, PartialEq, Serialize)]
pub struct Ability {
    /// Its name.
    pub name: String,
    /// What it does, in one line.
    #[serde(skip)]
    pub summary: String,
    /// The group with which it shares a colour in plots.
    #[serde(skip)]
    pub family: String,
    /// What a unit that uses it does, up to any target, as in "throws sand at".
    #[serde(skip)]
    pub does: String,
    /// The same as an order, as in "throw sand at".
    #[serde(skip)]
    pub order: String,
    /// How it is used.
    pub usage: Use,
    /// The least mind that can use it.
    pub mind: Mind,
    /// Names by which `is(...)` knows a unit that has it.
    pub tags: Vec<String>,
    /// Unless it is [`Use::Always`]: when it may be chosen, how often, and what happens at once.
    pub opening: Part,
    /// What a unit that has declared it may not do.
    pub forbids: Vec<Ban>,
    /// What holds, or happens, while it is in use.
    pub parts: Vec<Part>,
    /// The figures that `[tuning]` can change, with the values that it was read with.
    #[serde(skip)]
    pub numbers: Vec<Number>,
    /// It belongs to the weapons of a unit's routine, and not to the unit.
    pub rides: bool,
    /// Its figures are those for one level.
    pub scales: bool,
}

/// How an ability is used.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
pub enum Use {
    /// Its parts are always in force.
    Always,
    /// It is declared, and may join a parry or a declared attack.
    Stance,
    /// It is declared.
    Declared,
    /// It is declared, and is the unit's one attack of the round.
    DeclaredAttack {
        /// It comes in the late step.
        late: bool,
    },
    /// It replaces one attack with these weapons.
    Attack(Weapons),
    /// It is the round's maneuver.
    Action {
        /// Whom it is aimed at; with none, the unit itself.
        camp: Option<crate::Camp>,
        /// How far, in feet.
        range: u16,
        /// It comes beside whatever else the unit does.
        is_free: bool,
    },
}

impl Use {
    /// Whether it is chosen before the round's first attack.
    #[inline]
    pub const fn is_declared(self) -> bool {
        matches!(self, Self::Stance | Self::Declared | Self::DeclaredAttack { .. })
    }

    /// Whether it is a way to attack.
    #[inline]
    pub const fn is_attack(self) -> bool {
        matches!(self, Self::Attack(_) | Self::DeclaredAttack { .. })
    }
}

named_enum! {
    /// The attacks that an ability can replace.
    Weapons {
        Melee = "melee" => "melee attack",
        Missiles = "missiles" => "shot or throw",
        Any = "any" => "attack",
    }
}

/// One sentence of an ability: a bonus that holds while a test does, or steps that a moment sets off.
#[derive(Clone, Debug, Default, PartialEq, Serialize)]
pub struct Part {
    /// What sets it off.
    pub trigger: Option<Trigger>,
    /// Whether the unit is asked.
    pub choice: Choice,
    /// It applies only if this holds.
    pub test: Option<Formula>,
    /// How often it can be set off.
    pub uses: Option<Uses>,
    /// With no trigger: what it does to the unit's figures.
    pub bonus: Bonus,
    /// What it does.
    pub steps: Vec<Step>,
}

/// Whether a unit is asked before a part is set off.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize)]
pub enum Choice {
    /// It is not.
    #[default]
    Automatic,
    /// It is, and pays nothing.
    Option,
    /// It is, and pays with its reaction.
    Reaction,
}

/// How often something can be done.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
pub struct Uses {
    /// So many times.
    pub count: u8,
    /// In each of these.
    pub per: Period,
}

named_enum! {
    /// The time after which uses come back.
    Period {
        Fight = "fight",
        Round = "round",
    }
}

named! {
    Period: "period", "day" = "fight", "turn" = "round";
    Weapons: "kind of attack", "missile" = "missiles", "ranged" = "missiles";
}

/// A figure of a rule that `[tuning]` can change.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Number {
    /// Its key, such as `to_hit`.
    pub key: String,
    /// A plain number, or dice.
    pub value: Dice,
    /// What it is without `[tuning]`.
    pub usual: Dice,
    /// The plain numbers that it may be.
    pub range: RangeInclusive<i16>,
    /// What it means.
    pub meaning: String,
}

impl Ability {
    /// The name of the trait that only holds a creature's own `tags`.
    pub const KIND: &str = "kind";

    /// One that does nothing yet.
    pub fn new(name: impl Into<String>) -> Self {
        Self {
            name: name.into(),
            summary: String::new(),
            family: String::new(),
            does: String::new(),
            order: String::new(),
            usage: Use::Always,
            mind: Mind::Mindless,
            tags: Vec::new(),
            opening: Part::default(),
            forbids: Vec::new(),
            parts: Vec::new(),
            numbers: Vec::new(),
            rides: false,
            scales: false,
        }
    }

    /// Whether a unit ever chooses it.
    pub fn is_chosen(&self) -> bool {
        self.usage != Use::Always || self.parts.iter().any(|part| part.choice != Choice::Automatic)
    }

    /// Whether it can do anything without being chosen.
    pub fn works_unasked(&self) -> bool {
        self.usage == Use::Always && self.parts.iter().any(|part| part.choice == Choice::Automatic)
    }

    /// Whether it is aimed at a unit other than its user.
    pub fn has_target(&self) -> bool {
        let strikes = |part: &Part| part.choice != Choice::Automatic && part.starts_with_attack();
        matches!(self.usage, Use::Attack(_) | Use::Action { camp: Some(_), .. }) || self.parts.iter().any(strikes)
    }

    /// Whether it is a way to attack that is only ever better than a plain one, so that it needs no thought.
    pub fn is_plain_blow(&self) -> bool {
        let helps = |(stat, value): &(Stat, Formula)| matches!(*value, Formula::Number(value) if stat.helps_at(value));
        let only_helps = |part: &Part| part.trigger.is_none() && part.bonus.iter().all(helps);
        self.usage.is_attack()
            && self.opening.uses.is_none()
            && !self.is_harmless()
            && self.parts.iter().all(only_helps)
    }

    /// Whether it waits for a second hit on one target.
    pub fn counts_hits(&self) -> bool {
        let mut tests = self.parts.iter().filter_map(|part| part.test.as_ref());
        tests.any(|test| test.has(|it| *it == Formula::Happening(crate::Happening::SecondHit)))
    }

    /// Whether it is a way to attack whose hits never do damage.
    pub fn is_harmless(&self) -> bool {
        let mut bonuses = self.parts.iter().filter(|part| part.test.is_none()).flat_map(|part| &part.bonus);
        self.usage.is_attack() && bonuses.any(|bonus| *bonus == (Stat::Harmless, Formula::Number(1)))
    }

    /// The steps of each of its parts, and those that it takes at once.
    pub fn step_lists(&self) -> impl Iterator<Item = &[Step]> {
        std::iter::once(&self.opening).chain(&self.parts).map(|part| &part.steps[..])
    }

    /// Whether any step of its own parts passes a test.
    pub fn has_step(&self, test: impl Fn(&Step) -> bool) -> bool {
        std::iter::once(&self.opening).chain(&self.parts).any(|part| part.has_step(&test))
    }
}

impl Part {
    /// Whether its first step is an attack, so that choosing it and choosing a target are one decision.
    pub fn starts_with_attack(&self) -> bool {
        matches!(self.steps[..], [Step::Attack(_), ..])
    }

    /// Visits the formulas of its test, its bonus and its steps, but for those of an effect that it leaves.
    pub fn visit_formulas(&self, visit: &mut impl FnMut(&Formula)) {
        self.test.iter().chain(self.bonus.iter().map(|(_, value)| value)).for_each(&mut *visit);
        visit_steps(&self.steps, &mut |step| step.formulas().into_iter().for_each(&mut *visit));
    }

    /// Whether any of its steps passes a test.
    pub fn has_step(&self, test: impl Fn(&Step) -> bool) -> bool {
        let mut found = false;
        visit_steps(&self.steps, &mut |step| found |= test(step));
        found
    }
}
