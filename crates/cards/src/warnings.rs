//! How a card fits a fight: what on it is unknown there, and what can never apply and so is likely a slip.

use beleaguer_input::names;
use beleaguer_state::{Encounter, SideId, UnitSet};

use crate::{Card, CardError, Deed, Rule, is_called};

impl Card {
    /// The card with each maneuver that is data worded as this fight has it.
    ///
    /// # Errors
    /// If it names a deed that is neither bundled nor one of the fight's own.
    pub fn fitted_to(&self, encounter: &Encounter) -> Result<Self, CardError> {
        let mut card = self.clone();
        for orders in &mut card.creatures {
            for (number, rule) in (1..).zip(&mut orders.rules) {
                let place = |cause| CardError(format!("rule {number} of `{}`: {cause}", orders.name));
                rule.fit_to(encounter).map_err(place)?;
            }
        }
        card.check().map(|()| card)
    }

    /// For a card that is to play this side: the names and deeds that stand for nothing there.
    pub fn warnings(&self, encounter: &Encounter, side: SideId) -> Vec<String> {
        let mut warnings = Vec::new();
        if encounter.members(side).iter().all(|unit| self.orders_for(encounter, unit).is_none()) {
            warnings.push(format!("the card has rules for no creature of {}", encounter.side(side).name));
        }
        for orders in &self.creatures {
            let units = if orders.name == "*" { Ok(encounter.members(side)) } else { called(encounter, &orders.name) };
            match units {
                Ok(units) => warnings.extend((1..).zip(&orders.rules).filter_map(|(number, rule)| {
                    Some(format!("rule {number} of `{}` never applies: {}", orders.name, rule.lack(encounter, units)?))
                })),
                Err(warning) => warnings.push(warning),
            }
        }
        warnings
    }
}

fn called(encounter: &Encounter, name: &str) -> Result<UnitSet, String> {
    let found: UnitSet = encounter.units().filter(|&unit| is_called(encounter, unit, name)).collect();
    if found.is_empty() {
        let kinds = encounter.units().map(|unit| encounter.creature(unit).kind());
        return Err(format!("no unit here is called `{name}`{}", names::guess(name, kinds)));
    }
    Ok(found)
}

impl Rule {
    fn fit_to(&mut self, encounter: &Encounter) -> Result<(), String> {
        let Deed::Trick(trick) = &self.deed else { return Ok(()) };
        let rulebook = &encounter.setup().rulebook;
        match rulebook.find(&trick.name).and_then(|maneuver| rulebook.ability(maneuver)) {
            Some(ability) => self.deed = Deed::using(ability),
            None if trick.is_aimed.is_some() => {}
            None => {
                let own = rulebook.all().filter_map(|maneuver| rulebook.ability(maneuver));
                let known = Deed::known_names().chain(own.map(|ability| ability.name.as_str()));
                return Err(names::unknown("deed", &trick.name, known));
            }
        }
        Ok(())
    }

    fn lack(&self, encounter: &Encounter, units: UnitSet) -> Option<String> {
        let powers = || units.iter().flat_map(|unit| &encounter.creature(unit).powers).map(|it| it.name.as_str());
        if let Some(name) = self.power.as_ref().filter(|name| !powers().any(|known| names::same(known, name))) {
            return Some(format!("it has no `{name}`{}", names::guess(name, powers())));
        }
        let foes = units.iter().fold(UnitSet::NONE, |all, unit| all | encounter.foes(unit));
        if let Some(kind) = self.foe.filter(|kind| !foes.iter().any(|foe| kind.fits(encounter.creature(foe)))) {
            return Some(format!("it meets no {} in this fight", kind.noun()));
        }
        let needs = match &self.deed {
            Deed::Trick(trick) => vec![trick.name.as_str()],
            deed => deed.needs_one_of().iter().map(|&maneuver| encounter.name_of(maneuver)).collect(),
        };
        let is_had = |maneuver| units.iter().any(|unit| encounter.maneuvers(unit).contains(maneuver));
        match needs.first() {
            Some(name) if !needs.iter().filter_map(|name| encounter.maneuver(name)).any(is_had) => {
                Some(format!("it has no `{name}` in this fight"))
            }
            _ => called(encounter, self.only.as_ref()?).err(),
        }
    }
}
