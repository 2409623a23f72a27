use beleaguer_input::{Dice, HitDice, named, named_enum};
use serde::Serialize;

use crate::{DamageKind, Kind, Lasting, Step, visit_steps};

/// A spell, a scroll, an item, a breath weapon or a monster's magical power, worked out for its user's level.
#[derive(Clone, Debug, PartialEq, Serialize)]
pub struct Power {
    /// Its name.
    pub name: String,
    /// Where it comes from.
    pub source: Source,
    /// Uses in a fight. A Shadowdark spell is used up only by a failed check.
    pub uses: u8,
    /// Shadowdark: spells and scrolls need a check against 10 + this.
    pub tier: u8,
    /// Shadowdark: that check has advantage.
    pub advantage: bool,
    /// The ways to use it, of which the user picks one. With none, it is never offered.
    pub effects: Vec<Effect>,
    /// What they become if its user is drained: from the highest down, each level at which they change.
    #[serde(skip)]
    pub weaker: Vec<(u8, Vec<Effect>)>,
}

impl Power {
    /// A power with one use.
    pub fn new(name: impl Into<String>, source: Source, effects: Vec<Effect>) -> Self {
        Self { name: name.into(), source, uses: 1, tier: 1, advantage: false, effects, weaker: Vec::new() }
    }
}

named_enum! {
    /// Where a power comes from.
    Source {
        Spell = "spell",
        /// Cast like a spell, and always used up.
        Scroll = "scroll",
        /// A monster's own: cast like a spell, but with no check.
        Innate = "innate",
        /// A potion or a wand.
        Item = "item",
        Breath = "breath",
    }
}

/// What a power does, and to whom.
#[derive(Clone, Debug, Default, PartialEq, Serialize)]
pub struct Effect {
    /// Tells this way to use a power from the others.
    pub name: String,
    /// Feet to the target, or to where the area starts. 0 is the user itself, and 5 is touch.
    pub range: u16,
    /// The ground that it covers.
    pub area: Area,
    /// Whom it touches there.
    pub targets: Targets,
    /// Whom it can affect at all.
    pub filter: Filter,
    /// How many of those it affects, weakest first.
    pub limit: Option<Limit>,
    /// Further targets that the user picks one by one, as for magic missile. Only with [`Area::One`].
    pub repeats: u8,
    /// What happens to each target. The dice of the first step are rolled once for all.
    pub steps: Vec<Step>,
}

impl Effect {
    /// Whether any of its steps passes a test.
    pub fn has_step(&self, test: impl Fn(&Step) -> bool) -> bool {
        let mut found = false;
        visit_steps(&self.steps, &mut |step| found |= test(step));
        found
    }

    /// Whether it can give back hit points.
    pub fn heals(&self) -> bool {
        self.has_step(|step| matches!(step, Step::Heal { .. }))
    }

    /// Whether it can leave an effect that passes a test.
    pub fn leaves(&self, test: impl Fn(&Lasting) -> bool) -> bool {
        self.has_step(|step| matches!(step, Step::Give { lasting, .. } if test(lasting)))
    }
}

/// The ground that an effect covers. All figures are feet.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize)]
pub enum Area {
    /// One creature.
    #[default]
    One,
    /// All within this radius of a square; with range 0, of the user, whom harm spares.
    Burst(u16),
    /// A square with this side, centred on the aim as nearly as the grid allows.
    Cube(u16),
    /// A line of this length, one square wide. It runs from the aim away from the user; with range 0, from the user.
    Line(u16),
    /// A cone from the user: its length, and its width at the far end.
    Cone(u16, u16),
}

/// Whom an effect touches.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize)]
pub enum Targets {
    /// The user's foes.
    #[default]
    Foes,
    /// The user and its allies.
    Allies,
    /// Everyone in the area. It is aimed at foes.
    All,
}

/// Whom an effect can affect.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize)]
pub struct Filter {
    /// The target is all of these.
    pub only: Vec<Kind>,
    /// The target is none of these.
    pub except: Vec<Kind>,
    /// Its lowest level or hit dice.
    pub min_level: Option<HitDice>,
    /// Its highest level or hit dice.
    pub max_level: Option<HitDice>,
    /// It is not engaged.
    pub unengaged: bool,
    /// It is not `unaffected` by what is of these kinds.
    pub kinds: Vec<DamageKind>,
}

/// How many creatures an effect affects.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
pub enum Limit {
    /// This many.
    Creatures(Dice),
    /// Creatures with this many whole hit dice between them, each counting as at least one.
    HitDice(Dice),
}

named! {
    Source: "source";
}
