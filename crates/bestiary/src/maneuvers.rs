//! The `maneuvers` and `without` keys, which a scenario, a side and a unit all have.

use beleaguer_input::{ErrorKind, Node, Result};
use beleaguer_rules::library::Section;
use beleaguer_state::setup::{Rulebook, Rules, Setup};
use beleaguer_state::{Maneuver, ManeuverSet};

use crate::builder::Builder;

impl Builder<'_> {
    /// What the two lists allow. A rule that works by itself is no choice, so only `without` takes it away.
    pub fn allowed(&mut self, only: Option<&Node>, without: Option<&Node>) -> Result<ManeuverSet> {
        let rulebook = &self.setup.rulebook;
        let automatic: ManeuverSet =
            rulebook.all().filter(|&it| rulebook.ability(it).is_some_and(|it| !it.is_chosen())).collect();
        let listed = self.listed(only)?.unwrap_or(ManeuverSet::ALL);
        Ok((listed | automatic) - self.listed(without)?.unwrap_or_default())
    }

    fn listed(&mut self, list: Option<&Node>) -> Result<Option<ManeuverSet>> {
        let one = |name: &Node| {
            let maneuver = self
                .setup
                .rulebook
                .reserve(&name.label()?)
                .map_err(|cause| name.place.error(ErrorKind::PastLimit, cause))?;
            self.named.push((maneuver, name.clone()));
            Ok(maneuver)
        };
        Ok(list.map(|list| list.each(one)).transpose()?.map(ManeuverSet::from_iter))
    }

    /// Refuses a name in those lists that nothing defines.
    pub(crate) fn refuse_unknown_maneuvers(&self) -> Result<()> {
        let known = self.library.all_names();
        match self.named.iter().find(|(_, name)| !known.iter().any(|known| name.is(known))) {
            Some((_, name)) if !name.is("stabilise") => Err(self.unknown_maneuver(name)),
            _ => Ok(()),
        }
    }

    fn unknown_maneuver(&self, name: &Node) -> beleaguer_input::Error {
        let bundled = Rulebook::bundled(self.rules);
        let defined = self.library.entries(Section::Maneuver).map(|entry| entry.name.as_str());
        name.unknown("maneuver", bundled.all().map(|it| bundled.name(it)).chain(defined))
    }

    /// Refuses a name in those lists that is neither in the finished fight's rules nor a creature's own.
    pub fn check_named(&self, setup: &Setup) -> Result<()> {
        let in_force = setup.maneuvers();
        let choices = setup.choices_given();
        let is_borne = |name: &Node| {
            let abilities = setup.creatures().flat_map(|it| it.all_abilities());
            abilities.chain(&choices).any(|it| it.is_chosen() && name.is(&it.name))
        };
        match self.named.iter().find(|(maneuver, name)| !in_force.contains(*maneuver) && !is_borne(name)) {
            Some((maneuver, name)) => Err(self.not_in_force(*maneuver, name, setup)),
            None => Ok(()),
        }
    }

    fn not_in_force(&self, maneuver: Maneuver, written: &Node, setup: &Setup) -> beleaguer_input::Error {
        let name = setup.rulebook.name(maneuver);
        let has_it = |rules: &&Rules| {
            let rulebook = Rulebook::bundled(**rules);
            rulebook.find(name).is_some_and(|it| (rulebook.base_maneuvers() | rulebook.house_maneuvers()).contains(it))
        };
        let owners = Vec::from_iter(Rules::ALL.iter().filter(has_it).map(|rules| rules.name())).join(" and ");
        let can_be_added = setup.rulebook.clone().add(self.library, written).is_ok();
        let remedy = match (owners.is_empty(), can_be_added) {
            _ if setup.rulebook.house_maneuvers().contains(maneuver) => {
                "it is a house rule, and `house_rules` is false".into()
            }
            (true, false) => return self.unknown_maneuver(written),
            (true, true) => format!("add it with `with = [\"{name}\"]`"),
            (false, true) => format!("it belongs to {owners}; add it with `with = [\"{name}\"]`"),
            (false, false) => format!("it belongs to {owners}"),
        };
        written
            .place
            .invalid(format!("the {} rules in force have no maneuver `{name}`: {remedy}", setup.rule_set().name))
    }
}
