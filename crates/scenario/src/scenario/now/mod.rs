//! `[now]`: a fight under way.

mod read;
mod write;

use beleaguer_rules::Use;
use beleaguer_state::{Action, Encounter, Plan, UnitId};

pub use self::read::read;
pub use self::write::write;

/// All that a unit could conceivably declare. The engine checks which of them it can.
fn declarations(encounter: &Encounter, unit: UnitId) -> impl Iterator<Item = Action> {
    use Plan::*;
    let with_usage = |is_wanted: fn(Use) -> bool| {
        let all = encounter.setup().rulebook.all();
        all.filter(move |&it| encounter.ability(unit, it).is_some_and(|ability| is_wanted(ability.usage)))
    };
    let abilities = with_usage(|usage| usage.is_declared() && usage != Use::Stance).map(Ability);
    let plain = [Beleaguer, Withdraw, Retreat, Disengage, RetrieveWeapon];
    let plans: Vec<_> = (plain.into_iter().chain(abilities).chain((0..=32).map(Parry)))
        .chain(encounter.foes(unit).iter().map(Dodge))
        .chain((0..encounter.creature(unit).powers.len() as u8).map(Cast))
        .chain((0..encounter.weapons(unit).len() as u8).rev().map(SwitchWeapon))
        .map(Some)
        .chain([None])
        .collect();
    let stances = Vec::from_iter(with_usage(|usage| usage == Use::Stance).map(Some).chain([None]));
    let all = stances.into_iter().flat_map(move |stance| plans.clone().into_iter().map(move |plan| (stance, plan)));
    all.filter(|&both| both != (None, None)).map(|(stance, plan)| Action::Declare { stance, plan })
}

/// A unit's weapons by name. The second of one name is `dagger (2)`, and so on.
fn weapon_names(encounter: &Encounter, unit: UnitId) -> Vec<String> {
    let names: Vec<_> = encounter.weapons(unit).map(|weapon| &weapon.name).collect();
    let numbered = |(at, name): (usize, &&String)| match names[..at].iter().filter(|other| *other == name).count() {
        0 => name.to_string(),
        earlier => format!("{name} ({})", earlier + 1),
    };
    names.iter().enumerate().map(numbered).collect()
}
