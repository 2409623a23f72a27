//! What a formula can ask.

use beleaguer_input::{named, named_enum};
use serde::Serialize;

use crate::{Attribute, Class, Condition, Mind, Quality};

/// Something about one unit.
#[derive(Clone, Debug, PartialEq, Serialize)]
pub enum Feature {
    /// One that has a word of its own.
    Plain(Property),
    /// A score, such as `str`.
    Score(Attribute),
    /// Its modifier, such as `str_mod`.
    Modifier(Attribute),
    /// It is of this class.
    Class(Class),
    /// It has this mind.
    Mind(Mind),
    /// It is in this condition.
    Condition(Condition),
    /// `is('name')`: it has such a trait or tag, has declared that, is under that, or is such a creature.
    Is(String),
    /// `wields('brace')`: it has an attack left with such a weapon.
    Wields(Quality),
    /// `beside('sand')`: it is on or beside such ground.
    Beside(Surface),
    /// `tally('name')`: the count that steps keep for it under this name.
    Tally(String),
}

named_enum! {
    /// A fact about one unit. A meaning that starts with `is` or `has` is true or false; any other is a number.
    Property {
        Hp = "hp" => "hit points",
        MaxHp = "max_hp" => "hit points when unhurt",
        Level = "level" => "level",
        Aac = "aac" => "listed ascending AC",
        AttackBonus = "attack_bonus" => "attack bonus",
        Weight = "weight" => "weight",
        Speed = "speed" => "listed speed",
        Height = "height" => "height above the floor",
        Distance = "distance" => "distance in feet",
        AttacksMade = "attacks_made" => "attacks made this round",
        Engagers = "engagers" => "number of engaging foes",
        Able = "able" => "is able to fight",
        Helpless = "helpless" => "is helpless",
        Engaged = "engaged" => "is engaged",
        Flanked = "flanked" => "is flanked",
        Surprised = "surprised" => "is surprised",
        Mounted = "mounted" => "is mounted",
        Flies = "flies" => "is a flyer",
        Large = "large" => "is large",
        Shield = "shield" => "has a shield",
        Armed = "armed" => "has a weapon that can be dropped",
        HasAttacks = "has_attacks" => "has a melee attack",
        Moved = "moved" => "has moved this round",
        Withdrawing = "withdrawing" => "is withdrawing or disengaging",
        FoeInRange = "foe_in_range" => "has a foe within its speed and reach",
        Giver = "giver" => "is the giver",
        AtExit = "at_exit" => "is on an exit, or at the edge of a map that has none",
        Armour = "armour" => "points of AC from worn armour",
        Holding = "holding" => "has a foe in its grip",
        Held = "held" => "is in its grip",
        Hostile = "hostile" => "is its foe",
        Seen = "seen" => "is visible to it",
        Sees = "sees" => "is able to see it",
    }
}

named_enum! {
    /// A fact about what is going on. A meaning with `is` in it is true or false; any other is a number.
    Happening {
        Attack = "attack" => "the cause is an attack",
        Melee = "melee" => "the attack is in melee",
        Missile = "missile" => "the attack is a missile",
        Thrown = "thrown" => "the attack is thrown",
        Fired = "fired" => "the attack is fired",
        Group = "group" => "the attack is a group's",
        Charging = "charging" => "this is a charge",
        SecondHit = "second_hit" => "this is the second such hit on that target this round",
        PlainAttack = "plain_attack" => "a plain attack is on offer",
        NaturalWeapon = "weapon.natural" => "the weapon is natural",
        TwoHanded = "weapon.two_handed" => "the weapon is two-handed",
        New = "new" => "the effect is new this round",
        WeaponMax = "weapon.max" => "the most that the weapon's dice can show",
        Natural = "natural" => "the natural roll",
        Amount = "amount" => "the damage",
        Rolled = "rolled" => "the roll",
        CastingRoll = "casting_roll" => "the casting roll",
        Margin = "margin" => "the points by which the attack roll hit",
        DiceCount = "dice" => "the number of damage dice",
        Tier = "tier" => "the spell's level or tier",
        WeaponMagic = "weapon.magic" => "the weapon's magic bonus",
        MetalWeapon = "weapon.metal" => "the weapon is metal",
        Dark = "dark" => "the fight is in the dark",
        Daylight = "daylight" => "the fight is in full daylight",
    }
}

named_enum! {
    /// Ground that a formula can ask for.
    Surface {
        Sand = "sand",
        Water = "water",
        Rough = "rough",
        Wall = "wall",
        Table = "table",
        Chasm = "chasm",
    }
}

named! {
    Happening: "fact";
    Property: "fact", "armor" = "armour";
    Surface: "ground";
}

impl Feature {
    /// Whether it is true or false, and no number.
    pub(crate) fn is_truth(&self) -> bool {
        match self {
            Self::Plain(property) => property.meaning().starts_with("is ") || property.meaning().starts_with("has "),
            Self::Score(_) | Self::Modifier(_) | Self::Tally(_) => false,
            _ => true,
        }
    }
}

impl Happening {
    /// Whether it is true or false, and no number.
    pub(crate) fn is_truth(self) -> bool {
        self.meaning().contains(" is ")
    }
}
