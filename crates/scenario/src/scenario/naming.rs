//! Gives every unit and mount a name of its own.

use std::collections::HashMap;

use beleaguer_state::setup::Creature;

use super::roster::Recruit;
use beleaguer_input::names::fold;

/// Numbers those that share a name, and returns each one's defaulted keys under its final name.
pub fn number(recruits: &mut [Recruit]) -> HashMap<String, Vec<&'static str>> {
    let mut bearers = HashMap::<String, usize>::new();
    for creature in recruits.iter().map(|recruit| &recruit.unit.creature) {
        for body in std::iter::once(creature).chain(creature.mount.as_deref()) {
            *bearers.entry(fold(&body.name)).or_default() += 1;
        }
    }
    let mut defaults = HashMap::new();
    let mut rename = |creature: &mut Creature, keys: &[&'static str]| {
        if bearers[&fold(&creature.name)] > 1 {
            let mut numbered = (1..).map(|number| format!("{} {number}", creature.name));
            creature.name = numbered.find(|name| !bearers.contains_key(&fold(name))).unwrap_or_default();
            bearers.insert(fold(&creature.name), 1);
        }
        defaults.insert(creature.name.clone(), keys.to_vec());
    };
    for Recruit { unit, .. } in recruits {
        rename(&mut unit.creature, &unit.defaults[0]);
        if let Some(mount) = &mut unit.creature.mount {
            rename(mount, &unit.defaults[1]);
        }
    }
    defaults
}
