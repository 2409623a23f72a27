use beleaguer_input::{Dice, named, named_enum};
use serde::Serialize;

use crate::{Attribute, Bonus, Condition, Formula, Part, Stat};

/// An effect that stays on a unit. Two with the same name do not stack. In its formulas `self` is the bearer.
#[derive(Clone, Debug, Default, PartialEq, Serialize)]
pub struct Lasting {
    /// Its name, such as `bless`.
    pub name: String,
    /// It ends after this many of the bearer's rounds.
    pub rounds: Option<Dice>,
    /// It ends at the first of these.
    pub until: Vec<Ending>,
    /// It starts with the next round.
    pub delayed: bool,
    /// It lasts while the caster passes a casting check each turn.
    pub focus: bool,
    /// As each of its turns starts, the bearer ends it with this check.
    pub break_free: Option<(Attribute, i16)>,
    /// The condition that it gives. `prone` is given once, and the unit may stand.
    pub condition: Option<Condition>,
    /// What it does to the bearer's figures.
    pub bonus: Bonus,
    /// What the bearer may not do.
    pub forbids: Vec<Ban>,
    /// What else holds, or happens, while it lasts.
    pub parts: Vec<Part>,
    /// How its giver has hold of the bearer.
    pub grip: Option<Grip>,
    /// A spell gave it, so it can be dispelled.
    pub is_magic: bool,
}

impl Lasting {
    /// A condition that lasts the fight.
    pub fn of(condition: Condition) -> Self {
        Self { name: condition.name().to_owned(), condition: Some(condition), ..Self::default() }
    }

    /// What it does to a figure, if that is a plain number.
    #[inline]
    pub fn fixed(&self, wanted: Stat) -> Option<i32> {
        self.bonus.iter().find_map(|(stat, value)| match value {
            Formula::Number(number) if *stat == wanted => Some(*number),
            _ => None,
        })
    }

    /// Visits the formulas of its bonus and its parts.
    pub fn visit_formulas(&self, visit: &mut impl FnMut(&Formula)) {
        self.bonus.iter().for_each(|(_, value)| visit(value));
        self.parts.iter().for_each(|part| part.visit_formulas(visit));
    }

    /// Whether it plainly does its bearer no harm.
    pub fn is_boon(&self) -> bool {
        let helps = |(stat, value): &(Stat, Formula)| match value {
            Formula::Number(value) => stat.helps_at(*value),
            _ => stat.helps_at(stat.neutral().saturating_add(1)),
        };
        matches!(self.condition, None | Some(Condition::Hasted))
            && self.forbids.is_empty()
            && self.grip.is_none()
            && self.bonus.iter().all(helps)
            && self.parts.is_empty()
    }
}

named_enum! {
    /// A hold that one unit has on another.
    Grip {
        Holds = "holds" => "held fast",
        Clings = "clings" => "the giver goes wherever it does",
        Swallows = "swallows" => "inside the giver: it can strike only that, and nothing else can reach it",
    }
}

named_enum! {
    /// Something that ends an effect.
    Ending {
        EndOfRound = "end of round" => "the round ends",
        EndOfNextRound = "end of next round" => "the next round ends",
        NextTurn = "next turn" => "its next turn",
        EndOfNextTurn = "end of next turn" => "its next turn ends (in phased rounds, the next round)",
        Attacks = "attacks" => "it has made an attack",
        Moves = "moves" => "it moves",
        Casts = "casts" => "it uses a spell or another power",
        IsHurt = "is hurt" => "it takes damage",
        GiverMoves = "giver moves" => "the giver moves",
        GiverAttacks = "giver attacks" => "the giver attacks",
        GiverFalls = "giver falls" => "the giver goes down",
    }
}

impl Ending {
    /// Whether the clock alone brings it.
    #[inline]
    pub const fn is_timed(self) -> bool {
        matches!(self, Self::EndOfRound | Self::EndOfNextRound | Self::NextTurn | Self::EndOfNextTurn)
    }

    /// Whether it hangs on the unit that gave the effect.
    #[inline]
    pub const fn is_givers(self) -> bool {
        matches!(self, Self::GiverMoves | Self::GiverAttacks | Self::GiverFalls)
    }
}

named_enum! {
    /// Something that a unit may not do.
    Ban {
        Move = "move" => "move",
        Melee = "melee" => "strike",
        Missiles = "missiles" => "shoot or throw",
        Magic = "magic" => "use magic or other powers",
        Reactions = "reactions" => "react",
    }
}

named! {
    Grip: "grip";
    Ban: "thing to forbid";
    Ending: "ending", "next attack" = "attacks", "its next turn" = "next turn", "end of its next turn" = "end of next turn";
}
