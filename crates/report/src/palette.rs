//! One fixed colour for each maneuver.
//!
//! Nobody can tell 39 hues apart. So each family has one, after Okabe and Ito's colour-blind-safe set, its members go
//! from dark to light, and every mark in a plot stands beside its maneuver's name.

use beleaguer_state::Maneuver::{self, *};
use plotters::style::RGBColor;

struct Family {
    name: &'static str,
    hue: RGBColor,
    members: &'static [Maneuver],
}

/// The house rules come first: they are what readers come for.
const FAMILIES: [Family; 7] = [
    Family {
        name: "B/X tactics",
        hue: RGBColor(0x00, 0x72, 0xb2),
        members: &[Cautious, Press, Beleaguer, Parry, Dodge],
    },
    Family {
        name: "BECMI maneuvers",
        hue: RGBColor(0xd5, 0x5e, 0x00),
        members: &[Lance, SetSpear, FullParry, Smash, Disarm, RetrieveWeapon, MultiAttack, Feint],
    },
    Family { name: "Melee zones", hue: RGBColor(0x56, 0xb4, 0xe9), members: &[Misstep, PartingBlow, Pass] },
    Family {
        name: "Dynamic movement",
        hue: RGBColor(0x00, 0x9e, 0x73),
        members: &[Interrupt, Disengage, Advance, Halt, Defend, Slip, Climb, KickTable, ThrowSand],
    },
    Family { name: "Magic and aid", hue: RGBColor(0xcc, 0x79, 0xa7), members: &[Cast, UseItem, TurnUndead, Stabilize] },
    Family {
        name: "Plain attacks",
        hue: RGBColor(0x5a, 0x5f, 0x69),
        members: &[Attack, Throw, Fire, Breathe, SwitchWeapon],
    },
    Family { name: "Plain movement", hue: RGBColor(0xe6, 0x9f, 0x00), members: &[Move, Run, Withdraw, Retreat, Stand] },
];

/// A maneuver as the report shows it.
#[derive(Clone, Copy)]
pub(crate) struct Swatch {
    pub(crate) maneuver: Maneuver,
    pub(crate) family: &'static str,
    pub(crate) colour: RGBColor,
}

/// Every maneuver, family by family.
pub(crate) fn swatches() -> impl Iterator<Item = Swatch> {
    FAMILIES.iter().flat_map(|family| {
        family.members.iter().enumerate().map(|(index, &maneuver)| {
            let lightness = 0.55 * index as f64 / (family.members.len() - 1) as f64 - 0.25;
            Swatch { maneuver, family: family.name, colour: lighten(family.hue, lightness) }
        })
    })
}

pub(crate) fn colour_of(maneuver: Maneuver) -> RGBColor {
    swatches().find(|swatch| swatch.maneuver == maneuver).map_or(FAMILIES[0].hue, |swatch| swatch.colour)
}

/// Mixes in white, or black if `amount` is negative.
fn lighten(RGBColor(red, green, blue): RGBColor, amount: f64) -> RGBColor {
    let target = if amount < 0.0 { 0.0 } else { 255.0 };
    let [red, green, blue] =
        [red, green, blue].map(f64::from).map(|part| (part + (target - part) * amount.abs()) as u8);
    RGBColor(red, green, blue)
}

#[cfg(test)]
mod tests {
    use std::collections::HashSet;

    use super::*;

    #[test]
    fn every_maneuver_has_one_colour_of_its_own() {
        let mut maneuvers: Vec<_> = swatches().map(|swatch| swatch.maneuver).collect();
        maneuvers.sort();
        assert_eq!(maneuvers, Maneuver::ALL);
        assert_eq!(swatches().map(|swatch| swatch.colour).collect::<HashSet<_>>().len(), maneuvers.len());
    }
}
