//! The words that describe a creature and its weapons.

use beleaguer_input::{named, named_enum};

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
    /// The class under the name that B/X gives it.
    #[inline]
    pub const fn classic(self) -> Self {
        match self {
            Self::Priest => Self::Cleric,
            Self::Wizard => Self::MagicUser,
            other => other,
        }
    }
}

named_enum! {
    /// What a creature can think of doing, from least to most.
    Mind {
        Mindless = "mindless",
        Animal = "animal",
        Intelligent = "intelligent",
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
    /// One of the six scores.
    Attribute {
        Str = "str" => "STR",
        Dex = "dex" => "DEX",
        Con = "con" => "CON",
        Int = "int" => "INT",
        Wis = "wis" => "WIS",
        Cha = "cha" => "CHA",
    }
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

named_enum! {
    /// Something special about a weapon.
    Quality {
        Slow = "slow" => "strikes in the late step",
        Reach = "reach" => "reaches two squares",
        Brace = "brace" => "can be set against a charge",
        Lance = "lance" => "is a lance",
        Parries = "parries" => "can parry",
        Finesse = "finesse" => "uses the better of STR and DEX",
    }
}

named_enum! {
    /// What damage or an effect is made of, for immunities and weaknesses to read.
    DamageKind {
        Fire = "fire",
        Cold = "cold",
        Lightning = "lightning",
        Acid = "acid",
        Poison = "poison",
        Holy = "holy",
        Silver = "silver",
        Magic = "magic",
        Cutting = "cutting",
        Stabbing = "stabbing",
        Crushing = "crushing",
        /// A weapon that is neither natural nor wood is metal.
        Wood = "wood",
        /// Whatever is cast, or is saved against as a spell.
        Spell = "spell",
        Breath = "breath",
        Gas = "gas",
        Sleep = "sleep",
        Charm = "charm",
        Hold = "hold",
        Fear = "fear",
        Gaze = "gaze",
    }
}

named! {
    Attribute: "ability";
    Class: "class", "guildsman" = "thief";
    DamageKind: "kind of damage", "electricity" = "lightning", "slashing" = "cutting", "piercing" = "stabbing", "blunt" = "crushing", "bludgeoning" = "crushing";
    Kind: "kind of creature";
    Mind: "mind";
    Quality: "quality";
    Save: "save", "poison" = "death";
}
