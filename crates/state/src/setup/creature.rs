use std::fmt;

use super::{Condition, Power, Weapon};
use crate::named::named_enum;
use crate::{Dice, Maneuver as M, ManeuverSet, Square};

/// One combatant, with its final figures.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Creature {
    /// Its name, unlike any other unit's or mount's in the fight.
    pub name: String,
    /// The top left square that it covers. A mount's is not read.
    pub at: Square,
    /// Its class.
    pub class: Class,
    /// A monster's hit dice, or a character's level.
    pub level: HitDice,
    /// Hit points, rolled for each fight; at least 1.
    pub hp: Dice,
    /// Hit points when unhurt, if it starts wounded.
    pub max_hp: Option<u16>,
    /// Conditions that it starts in.
    pub conditions: Vec<Condition>,
    /// Ascending armour class, with shield and DEX.
    pub aac: i16,
    /// The bonus to hit, before ability modifiers and magic.
    pub attack_bonus: i16,
    /// The numbers to save, in the order of [`Save::ALL`].
    pub saves: [u8; 5],
    /// Ability scores, in the order of [`Ability::ALL`].
    pub abilities: [u8; 6],
    /// Feet a round on foot.
    pub speed: u16,
    /// Feet a round in the air.
    pub fly: Option<u16>,
    /// Feet a round in water.
    pub swim: Option<u16>,
    /// The side of its footprint: 1, 2 or 3.
    pub squares: u8,
    /// Pounds.
    pub weight: u32,
    /// What it can think of doing.
    pub mind: Mind,
    /// Its habit, for the heuristic agents.
    pub temperament: Temperament,
    /// Phased rules: the 2d6 score, without which it never checks.
    pub morale: Option<u8>,
    /// It never checks morale, under any rules.
    pub fearless: bool,
    /// The melee routine, in order. One with `thrown` and a range can also be thrown, and is lost with the last throw.
    pub attacks: Vec<Weapon>,
    /// Things to throw or fire instead.
    pub missiles: Vec<Weapon>,
    /// Weapons that it can switch to.
    pub spare: Vec<Weapon>,
    /// Its shield, whose bonus is already in `aac`.
    pub shield: Option<Shield>,
    /// Whether it wears metal bracers or gauntlets.
    pub bracers: bool,
    /// What it rides.
    pub mount: Option<Box<Creature>>,
    /// Spells, items, breath and other powers, each with a different name.
    pub powers: Vec<Power>,
    /// What is always true of it.
    pub traits: Traits,
    /// The maneuvers that the scenario allows it. The rules, its class and its mind narrow them further.
    pub maneuvers: ManeuverSet,
    /// Abilities that are not played, for outputs to repeat.
    pub ignored: Vec<String>,
    /// Keys that were guessed, for outputs to repeat.
    pub estimated: Vec<String>,
}

impl Creature {
    /// An unarmed, unarmoured monster of one hit die and human build.
    pub fn new(name: impl Into<String>, at: Square) -> Self {
        Self {
            name: name.into(),
            at,
            class: Class::Monster,
            level: HitDice::new(1, 0),
            hp: Dice::new(1, 8, 0),
            max_hp: None,
            conditions: Vec::new(),
            aac: 10,
            attack_bonus: 0,
            saves: [12, 13, 14, 15, 16],
            abilities: [11; 6],
            speed: 30,
            fly: None,
            swim: None,
            squares: 1,
            weight: 170,
            mind: Mind::Intelligent,
            temperament: Temperament::Steady,
            morale: None,
            fearless: false,
            attacks: Vec::new(),
            missiles: Vec::new(),
            spare: Vec::new(),
            shield: None,
            bracers: false,
            mount: None,
            powers: Vec::new(),
            traits: Traits::default(),
            maneuvers: ManeuverSet::ALL,
            ignored: Vec::new(),
            estimated: Vec::new(),
        }
    }

    /// One ability score.
    pub fn score(&self, ability: Ability) -> u8 {
        self.abilities[ability as usize]
    }

    /// The number that it must roll to save.
    pub fn save(&self, save: Save) -> u8 {
        self.saves[save as usize]
    }

    /// The side of the footprint that it takes on the board: its mount's, if it rides.
    pub fn footprint(&self) -> u8 {
        self.mount.as_ref().map_or(self.squares, |mount| mount.squares)
    }
}

/// Traits of the whole creature. Poison, paralysis and hugs belong to its [`Weapon`]s.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Traits {
    /// It can be turned, and some effects pass it by.
    pub undead: bool,
    /// A human, demihuman or man-like monster. Every character is one.
    pub person: bool,
    /// Only magic weapons and powers harm it.
    pub immune_to_plain_weapons: bool,
    /// Its first blow after a charge does double damage.
    pub charge: bool,
    /// Hit points regained each round.
    pub regeneration: u8,
}

/// Hit dice such as 4+1, ordered from weak to strong. Less than one die is 0.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct HitDice {
    /// Whole dice.
    pub dice: u8,
    /// The printed plus or minus.
    pub plus: i8,
}

impl HitDice {
    /// So many dice, plus so much.
    pub const fn new(dice: u8, plus: i8) -> Self {
        Self { dice, plus }
    }
}

impl fmt::Display for HitDice {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self.plus {
            0 => write!(f, "{}", self.dice),
            plus => write!(f, "{}{plus:+}", self.dice),
        }
    }
}

named_enum! {
    /// A character class. `priest` and `wizard` are Shadowdark's cleric and magic-user.
    Class {
        Monster = "monster",
        NormalHuman = "normal-human",
        Fighter = "fighter",
        Cleric = "cleric",
        Thief = "thief",
        MagicUser = "magic-user",
        Mystic = "mystic",
        Dwarf = "dwarf",
        Elf = "elf",
        Halfling = "halfling",
        Priest = "priest",
        Wizard = "wizard",
    }
}

impl Class {
    /// The maneuvers that the class may use.
    pub fn maneuvers(self) -> ManeuverSet {
        use Class::*;
        let demihuman = matches!(self, Dwarf | Elf | Halfling);
        let cleric = matches!(self, Cleric | Priest);
        let limited: [(&[M], bool); 5] = [
            (&[M::Lance], matches!(self, Fighter | Dwarf | Elf)),
            (&[M::SetSpear, M::Smash], demihuman || matches!(self, Fighter | Mystic)),
            (&[M::FullParry, M::Disarm, M::Feint], !matches!(self, MagicUser | Wizard)),
            (&[M::MultiAttack], demihuman || cleric || matches!(self, Fighter | Thief)),
            (&[M::TurnUndead], cleric),
        ];
        let barred = limited.into_iter().filter(|(_, allowed)| !allowed);
        barred.fold(ManeuverSet::ALL, |set, (maneuvers, _)| set - ManeuverSet::of(maneuvers))
    }
}

named_enum! {
    /// What a creature can think of doing.
    Mind {
        Mindless = "mindless",
        Animal = "animal",
        Intelligent = "intelligent",
    }
}

impl Mind {
    /// The maneuvers that such a mind may use.
    pub fn maneuvers(self) -> ManeuverSet {
        let mindless =
            ManeuverSet::of(&[M::Move, M::Run, M::Attack, M::Throw, M::Fire, M::Breathe, M::Stand, M::Climb]);
        let instinctive = ManeuverSet::of(&[
            M::Cautious,
            M::Press,
            M::Beleaguer,
            M::Dodge,
            M::Parry,
            M::Withdraw,
            M::Retreat,
            M::Pass,
            M::PartingBlow,
            M::Misstep,
            M::Advance,
            M::Halt,
            M::Slip,
        ]);
        match self {
            Self::Mindless => mindless,
            Self::Animal => mindless | instinctive,
            Self::Intelligent => ManeuverSet::ALL,
        }
    }
}

named_enum! {
    /// A fighting habit.
    Temperament {
        /// Cautious when outnumbered; presses when its side outnumbers a hard-to-hit foe.
        Steady = "steady",
        /// Beleaguers, as pack animals and weak, numerous monsters do.
        Pack = "pack",
        /// Dodges, and flees at the first chance.
        Timid = "timid",
        /// Harries a big foe: the threatened one dodges while the rest strike.
        Harrier = "harrier",
        /// Always fights cautiously.
        Wary = "wary",
        /// Always presses.
        Fierce = "fierce",
    }
}

named_enum! {
    /// The size of a shield.
    Shield {
        Small = "small",
        Medium = "medium",
        Large = "large",
    }
}

named_enum! {
    /// A kind of saving throw.
    Save {
        Death = "death",
        Wands = "wands",
        Paralysis = "paralysis",
        Breath = "breath",
        Spells = "spells",
    }
}

named_enum! {
    /// An ability score.
    Ability {
        Str = "str",
        Dex = "dex",
        Con = "con",
        Int = "int",
        Wis = "wis",
        Cha = "cha",
    }
}
