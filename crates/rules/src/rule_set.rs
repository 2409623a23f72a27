use beleaguer_input::{named, named_enum};
use serde::Serialize;

use crate::Attribute;

named_enum! {
    /// A bundled rule set. Any other takes its creatures and its tables of attacks and saves from one of these.
    Rules {
        /// B/X, with its tactics.
        Bx = "bx",
        /// BECMI, with its maneuvers.
        Becmi = "becmi",
        /// Shadowdark, with dynamic movement.
        Shadowdark = "shadowdark",
        /// BECMI's numbers, with all three sets of house rules.
        Combined = "combined",
    }
}

impl Rules {
    /// Whether its figures are written as in B/X, and not as in Shadowdark.
    #[inline]
    pub const fn is_classic(self) -> bool {
        !matches!(self, Self::Shadowdark)
    }
}

named_enum! {
    /// How a round is played.
    Round {
        Phased = "phased",
        /// Each side's units take whole turns, in any order.
        Turns = "turns",
    }
}

named_enum! {
    /// How morale is checked.
    MoraleRoll {
        /// 2d6 against a score, at the first death and when half are out.
        Score = "score",
        /// Monsters make a WIS check, when half are out.
        Check = "check",
    }
}

named! {
    MoraleRoll: "way to check morale";
    Round: "round";
    Rules: "rule set", "b/x" = "bx";
}

/// A base game with its house rules.
#[derive(Clone, Debug, PartialEq, Serialize)]
pub struct RuleSet {
    /// Its name.
    pub name: String,
    /// Whose creatures and tables it uses.
    pub base: Rules,
    /// How a round is played.
    pub round: Round,
    /// How morale is checked.
    pub morale: MoraleRoll,
    /// The lowest score for each modifier, from the lowest up.
    pub modifiers: Vec<(u8, i16)>,
    /// In place of the tables: a DC, and the score that is checked against it for each [`Save`](crate::Save).
    pub saves_by_checks: Option<(i16, [Attribute; 5])>,
    /// A shield's part of the armour class.
    pub shield_bonus: i16,
    /// Added to a missile's roll at short, medium and long range.
    pub range_bonuses: [i16; 3],
    /// STR adds to the damage of blows.
    pub strength_to_damage: bool,
    /// STR adds to the damage of throws.
    pub strength_to_throws: bool,
    /// A natural 20 rolls the damage dice twice.
    pub critical_hits: bool,
    /// Being prone gives advantage and disadvantage, and not +4 and -2.
    pub prone_advantage: bool,
    /// A unit may shoot while it is engaged.
    pub shots_in_melee: bool,
    /// A character at 0 hit points is dying, and not dead.
    pub dying: bool,
    /// A spell needs a check, and is kept until one fails.
    pub casting_checks: bool,
    /// Weapon mastery is among the house rules.
    pub mastery: bool,
    /// The options that are on without the house rules.
    pub options: Options,
    /// The options that are on with them.
    pub house_options: Options,
    /// The maneuvers of the base game.
    pub maneuvers: Vec<String>,
    /// What the house rules add.
    pub house_maneuvers: Vec<String>,
    /// The traits that every unit has.
    pub traits: Vec<String>,
}

impl RuleSet {
    /// Whether a round is played in phases, and not in faction turns.
    #[inline]
    pub fn is_phased(&self) -> bool {
        self.round == Round::Phased
    }

    /// The modifier for a score.
    pub fn modifier(&self, score: u8) -> i16 {
        let reached = self.modifiers.iter().rfind(|&&(lowest, _)| score >= lowest);
        reached.or(self.modifiers.first()).map_or(0, |&(_, modifier)| modifier)
    }
}

/// Rules that are on or off for the whole fight.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize)]
pub struct Options {
    /// Units check morale, and may flee.
    pub morale: bool,
    /// Each side may lose the first round. Phased rules only.
    pub surprise: bool,
    /// Speeds, missile ranges and charges are three times as long. Phased rules only.
    pub outdoors: bool,
    /// A parry disarms the attacker on a natural 20, and the defender on a natural 1.
    pub parry_fumbles: bool,
    /// Each blow of a pass needs a different target.
    pub pass_spreads_attacks: bool,
    /// A unit between two foes is easier to hit.
    pub flanking: bool,
    /// Melee attacks from above have advantage.
    pub high_ground: bool,
    /// Shots at a unit that stood still have advantage.
    pub standing_target: bool,
}

impl Options {
    /// The options that only a phased round has.
    pub const PHASED: [&str; 4] = ["surprise", "outdoors", "parry_fumbles", "pass_spreads_attacks"];

    /// Each option's name, and whether it is on.
    pub fn switches(mut self) -> impl Iterator<Item = (&'static str, bool)> {
        self.switches_mut().map(|(name, on)| (name, *on)).into_iter()
    }

    /// The same, to be changed.
    pub fn switches_mut(&mut self) -> [(&'static str, &mut bool); 8] {
        [
            ("morale", &mut self.morale),
            ("surprise", &mut self.surprise),
            ("outdoors", &mut self.outdoors),
            ("parry_fumbles", &mut self.parry_fumbles),
            ("pass_spreads_attacks", &mut self.pass_spreads_attacks),
            ("flanking", &mut self.flanking),
            ("high_ground", &mut self.high_ground),
            ("standing_target", &mut self.standing_target),
        ]
    }
}
