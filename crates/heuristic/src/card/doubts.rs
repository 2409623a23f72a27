//! What on a card can never apply in a fight, and so is likely a slip.

use beleaguer_state::{Encounter, Maneuver, SideId, UnitSet};

use super::spelling::{guess, is_same};
use super::{Card, Deed, Rule, is_called, kind_of};

impl Card {
    /// Warnings, for a card that is to play this side: the names and deeds that stand for nothing there.
    pub fn doubts(&self, encounter: &Encounter, side: SideId) -> Vec<String> {
        let mut doubts = Vec::new();
        if encounter.members(side).iter().all(|unit| self.orders_for(encounter, unit).is_none()) {
            doubts.push(format!("the card has rules for no creature of {}", encounter.side(side).name));
        }
        for orders in &self.creatures {
            let units = if orders.name == "*" { Ok(encounter.members(side)) } else { called(encounter, &orders.name) };
            match units {
                Ok(units) => doubts.extend((1..).zip(&orders.rules).filter_map(|(number, rule)| {
                    Some(format!("rule {number} of `{}` never applies: {}", orders.name, rule.doubt(encounter, units)?))
                })),
                Err(doubt) => doubts.push(doubt),
            }
        }
        doubts
    }
}

fn called(encounter: &Encounter, name: &str) -> Result<UnitSet, String> {
    let found: UnitSet = encounter.units().filter(|&unit| is_called(encounter, unit, name)).collect();
    let kinds = encounter.units().map(|unit| kind_of(encounter, unit));
    if found.is_empty() { Err(format!("no unit here is called `{name}`{}", guess(name, kinds))) } else { Ok(found) }
}

impl Rule {
    fn doubt(&self, encounter: &Encounter, units: UnitSet) -> Option<String> {
        let powers = || units.iter().flat_map(|unit| &encounter.creature(unit).powers).map(|it| it.name.as_str());
        let power = self.power.as_ref().filter(|name| !powers().any(|known| is_same(known, name)));
        let needs = self.deed.needs_one_of();
        let has_one = |unit| needs.iter().any(|&maneuver| encounter.maneuvers(unit).contains(maneuver));
        let lacked = needs.first().filter(|_| !units.iter().any(has_one));
        (power.map(|name| format!("it has no `{name}`{}", guess(name, powers()))))
            .or_else(|| lacked.map(|maneuver| format!("it has no `{maneuver}` in this fight")))
            .or_else(|| called(encounter, self.only.as_ref()?).err())
    }
}

impl Deed {
    /// The maneuvers that can carry it out. With none, walking does, or a power.
    pub fn needs_one_of(self) -> &'static [Maneuver] {
        use Maneuver as M;
        match self {
            Self::Attack => &[M::Attack],
            Self::Pass => &[M::Pass],
            Self::Beleaguer => &[M::Beleaguer],
            Self::Feint => &[M::Feint],
            Self::Disarm => &[M::Disarm],
            Self::Shoot => &[M::Fire, M::Throw],
            Self::ThrowSand => &[M::ThrowSand],
            Self::Dodge => &[M::Dodge],
            Self::Cautious => &[M::Cautious],
            Self::Press => &[M::Press],
            Self::Parry => &[M::Parry],
            Self::FullParry => &[M::FullParry],
            Self::Smash => &[M::Smash],
            Self::SetSpear => &[M::SetSpear],
            Self::Defend => &[M::Defend],
            Self::Run => &[M::Run],
            Self::TurnUndead => &[M::TurnUndead],
            Self::Stabilize => &[M::Stabilize],
            Self::KickTable => &[M::KickTable],
            Self::Push => &[M::Advance],
            Self::Slip => &[M::Slip],
            Self::Interrupt => &[M::Interrupt],
            Self::Halt => &[M::Halt],
            Self::Flank | Self::Use | Self::Hold | Self::StandOff | Self::TakeNarrows | Self::Withdraw | Self::Flee => {
                &[]
            }
        }
    }
}
