//! A card in plain words.

use std::fmt;

use crate::{Deed, Foe, Orders, Rule, Sight, Target, Test};

/// The rule with which every creature's list ends.
pub(crate) const LAST_RULE: &str = "Otherwise: walk to the nearest foe, and attack the weakest in reach.";

/// That rule, for a creature that has no other.
const ONLY_RULE: &str = "Always: walk to the nearest foe, and attack the weakest in reach.";

/// What holds for every card. With the rules, it is the whole of the policy.
pub const HOW_TO_READ: &str = "Each time a creature declares, moves, acts or reacts, it follows the first of its rules \
    that holds, that it is able to follow, and that says something about that step. Weakest means the fewest hit points, \
    and armour class is descending [ascending]. A creature can get at a foe that is no farther than its move and reach \
    together. It goes only for such a foe, and never leaves a melee to do so. \
    Creatures act in the order listed, and leave the helpless alone. Before all else they get up, and replace a lost \
    or useless weapon. They take every free blow, finish a declared spell or parry, give ground away from drops and walls, and \
    shoot by the last rule if they have nothing to strike with.";

impl Orders {
    /// Its rules in words, with the last one that all creatures have.
    pub fn sentences(&self) -> impl Iterator<Item = String> {
        let last = if self.rules.is_empty() { ONLY_RULE } else { LAST_RULE };
        self.rules.iter().map(ToString::to_string).chain([last.into()])
    }
}

impl fmt::Display for Rule {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let bounds = |test: &Test| {
            let (least, most) =
                (test.at_least.map(|it| at_least(test.see, it)), test.at_most.map(|it| at_most(test.see, it)));
            least.into_iter().chain(most)
        };
        match self.tests.iter().flat_map(bounds).collect::<Vec<_>>().join(", and ") {
            tests if tests.is_empty() => write!(f, "Whenever you can: {}.", self.deed_in_words()),
            tests => write!(f, "If {tests}: {}.", self.deed_in_words()),
        }
    }
}

impl Rule {
    fn foe_in_words(&self) -> String {
        let kind = self.only.as_deref().or(self.foe.map(Foe::noun)).unwrap_or("foe");
        match self.target.unwrap_or_default() {
            _ if self.target.is_none() && kind.starts_with(char::is_uppercase) => kind.into(),
            Target::Nearest => format!("the nearest {kind}"),
            Target::Weakest => format!("the weakest {kind}"),
            Target::Strongest => format!("the {kind} with the most hit points"),
            Target::Softest => format!("the worst-armoured {kind}"),
            Target::Busiest => format!("the {kind} that most of you are fighting"),
        }
    }

    fn deed_in_words(&self) -> String {
        let (foe, power) = (self.foe_in_words(), self.power.as_deref().unwrap_or_default());
        let plain = match &self.deed {
            Deed::Trick(trick) if trick.is_blow => return format!("go for {foe} and {} it", trick.order),
            Deed::Trick(trick) if trick.is_aimed == Some(true) => return format!("{} {foe}", trick.order),
            Deed::Trick(trick) => &trick.order,
            Deed::Attack => return format!("go for {foe} and attack it"),
            Deed::Flank => return format!("attack {foe} from opposite a friend, or from above"),
            Deed::Pass => return format!("strike {foe} in passing, and go on as far as you can"),
            Deed::Beleaguer => return format!("call all who can reach it to beleaguer {foe}"),
            Deed::Shoot => return format!("shoot or throw at {foe}, and then stay where you are"),
            Deed::Dodge => return format!("dodge {foe}"),
            Deed::Use if self.picks_a_foe() => return format!("use {power} on {foe}"),
            Deed::Use => return format!("use {power} where it catches the most, and harms no friend"),
            Deed::Parry => "give up one attack to parry",
            Deed::Hold => "stay where you are",
            Deed::StandOff => "keep just too far off for any foe to get at you",
            Deed::TakeNarrows => "outside a melee, take the square with the most walls around it and stay there",
            Deed::Run => "run at the foes while none is near enough to attack",
            Deed::Withdraw => "withdraw or disengage, and walk away from the foes or to your exit",
            Deed::Flee => "retreat, and run from the foes or to your exit",
            Deed::TurnUndead => "turn the undead",
            Deed::Stabilize => "stabilize a dying friend beside you",
            Deed::KickTable => "kick over a table beside you",
            Deed::Push => "after a hit, push the foe back, over a drop or into a wall if there is one",
            Deed::Slip => "slip aside after a foe's miss",
            Deed::Interrupt => "interrupt a foe that moves in your reach",
            Deed::Halt => "stand firm against a push",
        };
        plain.into()
    }
}

fn at_least(sight: Sight, least: i32) -> String {
    match (sight, least) {
        (Sight::Round, _) => format!("it is round {least} or later"),
        (Sight::Health, 100) => "you are unhurt".into(),
        (Sight::Health, 51) => "you have more than half your hit points".into(),
        (Sight::Health, _) => format!("you have at least {least}% of your hit points"),
        (Sight::FoesOnYou, 1) => "you are in melee".into(),
        (Sight::FoesOnYou, _) => format!("{least} or more foes are on you"),
        (Sight::FoesInRange, 1) => "you can get at a foe this round".into(),
        (Sight::FoesInRange, _) => format!("you can get at {least} or more foes this round"),
        (Sight::Threats, 1) => "a foe can get at you".into(),
        (Sight::Threats, _) => format!("{least} or more foes can get at you"),
        (Sight::FriendsInRange, _) => format!("{least} or more of you can get at the nearest foe"),
        (Sight::Friends, _) => format!("{least} or more of you are standing"),
        (Sight::Foes, _) => format!("{least} or more foes are standing"),
        (Sight::Odds, 0) => "you are not outnumbered".into(),
        (Sight::Odds, 1) => "you outnumber the foes".into(),
        (Sight::Odds, 2..) => format!("you outnumber the foes by {least} or more"),
        (Sight::Odds, _) => format!("you are outnumbered by no more than {}", least.unsigned_abs()),
        (Sight::FoeDistance, _) => format!("the nearest foe is {least} feet off or more"),
        (Sight::FoeArmour, _) => format!("the nearest foe has {} or better", armour(least)),
        (Sight::FoeHealth, 100) => "the nearest foe is unhurt".into(),
        (Sight::FoeHealth, _) => format!("the nearest foe has at least {least}% of its hit points"),
        (Sight::First, _) => "your side acts first".into(),
    }
}

fn at_most(sight: Sight, most: i32) -> String {
    match (sight, most) {
        (Sight::Round, 1) => "it is the first round".into(),
        (Sight::Round, _) => format!("it is one of the first {most} rounds"),
        (Sight::Health, 99) => "you are hurt".into(),
        (Sight::Health, 50) => "you are down to half your hit points".into(),
        (Sight::Health, 25) => "you are down to a quarter of your hit points".into(),
        (Sight::Health, _) => format!("you are down to {most}% of your hit points"),
        (Sight::FoesOnYou, 0) => "you are not in melee".into(),
        (Sight::FoesOnYou, 1) => "at most one foe is on you".into(),
        (Sight::FoesOnYou, _) => format!("at most {most} foes are on you"),
        (Sight::FoesInRange, 0) => "you cannot get at a foe this round".into(),
        (Sight::FoesInRange, _) => format!("you can get at no more than {most} of the foes this round"),
        (Sight::Threats, 0) => "no foe can get at you".into(),
        (Sight::Threats, _) => format!("at most {most} of the foes can get at you"),
        (Sight::FriendsInRange, _) => format!("at most {most} of you can get at the nearest foe"),
        (Sight::Friends, 1) => "you are the last of your side standing".into(),
        (Sight::Friends, _) => format!("at most {most} of you are standing"),
        (Sight::Foes, 1) => "only one foe is standing".into(),
        (Sight::Foes, _) => format!("at most {most} foes are standing"),
        (Sight::Odds, 0) => "you do not outnumber the foes".into(),
        (Sight::Odds, -1) => "you are outnumbered".into(),
        (Sight::Odds, 1..) => format!("you outnumber the foes by no more than {most}"),
        (Sight::Odds, _) => format!("you are outnumbered by {} or more", most.unsigned_abs()),
        (Sight::FoeDistance, _) => format!("a foe is within {most} feet"),
        (Sight::FoeArmour, _) => format!("the nearest foe has {} or worse", armour(most)),
        (Sight::FoeHealth, 99) => "the nearest foe is hurt".into(),
        (Sight::FoeHealth, 50) => "the nearest foe is down to half its hit points".into(),
        (Sight::FoeHealth, _) => format!("the nearest foe is down to {most}% of its hit points"),
        (Sight::First, _) => "your side acts after the foes".into(),
    }
}

fn armour(ascending: i32) -> String {
    let class = format!("AC {} [{ascending}]", 19_i32.saturating_sub(ascending));
    match ascending {
        12 => format!("leather ({class})"),
        14 => format!("chain ({class})"),
        16 => format!("plate ({class})"),
        _ => class,
    }
}
