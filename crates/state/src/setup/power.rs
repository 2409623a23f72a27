use super::{Ability, HitDice, Save};
use crate::named::named_enum;
use crate::{Dice, Maneuver};

/// A spell, a scroll, an item, a breath weapon or a monster's magical power, worked out for its user's level.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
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
}

impl Power {
    /// A power with one use.
    pub fn new(name: impl Into<String>, source: Source, effects: Vec<Effect>) -> Self {
        Self { name: name.into(), source, uses: 1, tier: 1, advantage: false, effects }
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

impl Source {
    /// The maneuver that uses it.
    pub const fn maneuver(self) -> Maneuver {
        match self {
            Self::Spell | Self::Scroll | Self::Innate => Maneuver::Cast,
            Self::Item => Maneuver::UseItem,
            Self::Breath => Maneuver::Breathe,
        }
    }
}

/// What a power or a rider does, and to whom.
#[derive(Clone, Debug, Default, PartialEq)]
#[non_exhaustive]
pub struct Effect {
    /// Tells this way to use a power from the others. A rider's name, such as `poison`.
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
    /// How a target resists.
    pub resistance: Option<Resistance>,
    /// Damage, rolled once for all targets.
    pub damage: Option<Amount>,
    /// Healing, rolled once for all targets.
    pub healing: Option<Dice>,
    /// It takes all of the target's hit points.
    pub kills: bool,
    /// It ends this condition.
    pub cures: Option<Condition>,
    /// What stays on the target.
    pub lasting: Option<Lasting>,
}

/// The ground that an effect covers. All figures are feet.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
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
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum Targets {
    /// The user's foes.
    #[default]
    Foes,
    /// The user and its allies.
    Allies,
    /// Everyone in the area. It is aimed at foes.
    All,
}

named_enum! {
    /// A kind of creature that an effect singles out or spares.
    Kind {
        Undead = "undead",
        Person = "person",
        Elf = "elf",
        Mindless = "mindless",
        /// More than one square across.
        Large = "large",
    }
}

/// Whom an effect can affect.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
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
}

/// How many creatures an effect affects.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Limit {
    /// This many.
    Creatures(Dice),
    /// Creatures with this many whole hit dice between them, each counting as at least one.
    HitDice(Dice),
}

/// An amount of damage.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Amount {
    /// A roll.
    Dice(Dice),
    /// The user's present hit points, as for a dragon's breath.
    UserHitPoints,
}

/// How a target resists an effect.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Resistance {
    /// What it rolls against.
    pub difficulty: Difficulty,
    /// Added to its roll.
    pub modifier: i16,
    /// Success leaves half of the damage, rounded down. It always stops the rest.
    pub halves: bool,
}

impl Resistance {
    /// A roll that stops the whole effect.
    pub const fn new(difficulty: Difficulty) -> Self {
        Self { difficulty, modifier: 0, halves: false }
    }
}

/// What a target rolls against.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Difficulty {
    /// Its own saving throw.
    Save(Save),
    /// A check against this DC.
    Check(Ability, i16),
    /// A check against the casting roll; against 10 + the tier where there was none.
    CastingRoll(Ability),
}

/// A condition or a bonus that stays on a unit. Two with the same name do not stack.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Lasting {
    /// Its name, such as `bless`.
    pub name: String,
    /// It ends after this many of the target's rounds. Without this it lasts the fight.
    pub rounds: Option<u8>,
    /// Shadowdark, one target: it lasts while the caster passes a casting check each turn.
    pub focus: bool,
    /// Each round the target ends it with this check.
    pub break_free: Option<(Ability, i16)>,
    /// The condition that it gives. `prone` is given once, and the unit may stand.
    pub condition: Option<Condition>,
    /// Added to attack rolls.
    pub to_hit: i16,
    /// Added to weapon damage.
    pub damage: i16,
    /// Added to the morale score.
    pub morale: i16,
    /// Added to ascending AC.
    pub ac_bonus: i16,
    /// Ascending AC is at least this.
    pub aac: Option<i16>,
    /// Ascending AC against missiles is at least this.
    pub missile_aac: Option<i16>,
}

named_enum! {
    /// A state that a unit can be in.
    Condition {
        Prone = "prone",
        Paralysed = "paralysed",
        Asleep = "asleep",
        Restrained = "restrained",
        Blinded = "blinded",
        Fleeing = "fleeing",
        Hasted = "hasted",
        Disarmed = "disarmed",
        Dangling = "dangling",
        Dying = "dying",
        Stable = "stable",
    }
}

impl Condition {
    /// What it means, in one line.
    pub const fn summary(self) -> &'static str {
        match self {
            Self::Prone => "Easier to hit in melee, and strikes worse; must stand before it steps",
            Self::Paralysed => "Helpless: melee attacks hit it without a roll, and it no longer keeps its side in",
            Self::Asleep => "Helpless, until it takes damage",
            Self::Restrained => "Cannot move, act or react, but still keeps its side in",
            Self::Blinded => "Its attacks have disadvantage",
            Self::Fleeing => "Moves away from its foes, and does nothing else",
            Self::Hasted => "Twice the speed, and twice the attacks",
            Self::Disarmed => "A fist in place of its weapon, until it recovers one",
            Self::Dangling => "Hangs over a drop: it can only climb, and attacks on it have advantage",
            Self::Dying => "Helpless at 0 hit points, and dies within rounds",
            Self::Stable => "Helpless at 0 hit points, but no longer dying",
        }
    }

    /// Whether an effect can give it. The others come only from play.
    pub const fn can_be_given(self) -> bool {
        !matches!(self, Self::Disarmed | Self::Dangling | Self::Dying | Self::Stable)
    }

    /// Whether a unit can start a fight in it.
    pub const fn can_start(self) -> bool {
        self.can_be_given() || matches!(self, Self::Disarmed)
    }
}
