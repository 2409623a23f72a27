use crate::named::named_enum;
use crate::{Maneuver as M, ManeuverSet};

named_enum! {
    /// A base game with its house rules.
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

const CORE: ManeuverSet = ManeuverSet::of(&[
    M::Attack,
    M::Move,
    M::Run,
    M::Throw,
    M::Fire,
    M::Breathe,
    M::Cast,
    M::UseItem,
    M::Stand,
    M::SwitchWeapon,
]);
const PHASED_CORE: ManeuverSet = ManeuverSet::of(&[M::Withdraw, M::Retreat, M::TurnUndead]);
const TACTICS: ManeuverSet = ManeuverSet::of(&[M::Cautious, M::Press, M::Beleaguer, M::Parry, M::Dodge]);
pub(crate) const ZONE_MANEUVERS: ManeuverSet = ManeuverSet::of(&[M::Misstep, M::PartingBlow, M::Pass]);
const ARMS: ManeuverSet =
    ManeuverSet::of(&[M::Lance, M::SetSpear, M::FullParry, M::Smash, M::Disarm, M::MultiAttack, M::Feint]);
const DYNAMIC: ManeuverSet = ManeuverSet::of(&[
    M::Interrupt,
    M::Disengage,
    M::Advance,
    M::Climb,
    M::Halt,
    M::Defend,
    M::Slip,
    M::KickTable,
    M::ThrowSand,
]);

impl Rules {
    /// Whether a round is played in phases, and not in faction turns.
    pub const fn is_phased(self) -> bool {
        !matches!(self, Self::Shadowdark)
    }

    /// The maneuvers of the plain base game.
    pub fn base_maneuvers(self) -> ManeuverSet {
        if self.is_phased() { CORE | PHASED_CORE } else { CORE.with(M::Stabilize) }
    }

    /// The maneuvers that the house rules add.
    pub fn house_maneuvers(self) -> ManeuverSet {
        let becmi = ARMS.with(M::RetrieveWeapon) | ZONE_MANEUVERS;
        match self {
            Self::Bx => TACTICS,
            Self::Becmi => becmi,
            Self::Shadowdark => DYNAMIC,
            Self::Combined => TACTICS | becmi | DYNAMIC,
        }
    }

    /// The modifier for an ability score.
    pub const fn modifier(self, score: u8) -> i16 {
        match (self.is_phased(), score) {
            (true, ..=3) => -3,
            (true, 4..=5) => -2,
            (true, 6..=8) => -1,
            (true, 9..=12) => 0,
            (true, 13..=15) => 1,
            (true, 16..=17) => 2,
            (true, _) => 3,
            (false, ..=3) => -4,
            (false, 18..) => 4,
            (false, _) => score as i16 / 2 - 5,
        }
    }

    /// A shield's part of the armour class.
    pub const fn shield_bonus(self) -> i16 {
        if self.is_phased() { 1 } else { 2 }
    }
}

/// Rules that are on or off for the whole fight.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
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
    /// Each option's name, and whether it is on.
    pub fn switches(self) -> impl Iterator<Item = (&'static str, bool)> {
        let switches = [
            ("morale", self.morale),
            ("surprise", self.surprise),
            ("outdoors", self.outdoors),
            ("parry_fumbles", self.parry_fumbles),
            ("pass_spreads_attacks", self.pass_spreads_attacks),
            ("flanking", self.flanking),
            ("high_ground", self.high_ground),
            ("standing_target", self.standing_target),
        ];
        switches.into_iter()
    }

    /// The defaults for a rule set, with or without its house rules.
    pub fn new(rules: Rules, house_rules: bool) -> Self {
        let dynamic = house_rules && matches!(rules, Rules::Shadowdark | Rules::Combined);
        Self {
            morale: true,
            surprise: false,
            outdoors: false,
            parry_fumbles: false,
            pass_spreads_attacks: false,
            flanking: dynamic,
            high_ground: dynamic,
            standing_target: dynamic,
        }
    }
}
