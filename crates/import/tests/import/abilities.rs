//! What a block says in words is played, or else listed.

use beleaguer_rules::steps_in_words;
use beleaguer_state::setup::{Area, Mind, Source, Weapon};

use crate::creature;

pub const WYRM: &str = "Fen Wyrm
AC 2 [17], HD 7** (31hp), Att [2 × claw (1d4 + paralysis), 1 × sting (1d6 + poison)] or breath or 1 × gaze (charm), MV 90' (30') / 240' (80') flying, ML 8
- **Breath weapon:** 60’ long line of acid, three times per day, for its current hit points (save versus breath for half).
- **Poison:** Causes death (save versus poison with a +2 bonus).
- **Regeneration:** Regains 2hp a round.
- **Spells:** Magic missile, ventriloquism.
- **Pride:** It loves flattery.";

pub const WITCH: &str = "BOG WITCH
AC 13, HP 22, ATK 1 dagger (close/near) +2 (1d4 + toxin) or 1 spell +4, MV near (swim), S +0, D +1, C +0, I +2, W +3, Ch +1, AL C, LV 5
Toxin. DC 12 CON or paralyzed
1d4 rounds.
Scald (WIS Spell). DC 13. 3d6 damage to all within a near-sized cube within far.
Fog (WIS Spell). DC 12. Self. She cannot be seen.
Regenerate. Regains 2d6 HP on its turn.";

fn rider(weapon: &Weapon) -> String {
    steps_in_words(&weapon.traits[0].parts[0].steps)
}

#[test]
fn an_old_school_monsters_abilities_are_played() {
    let it = creature(WYRM);
    assert_eq!(rider(&it.attacks[0]), "the other saves against paralysis; on a failure the other is paralysed");
    assert_eq!(
        rider(&it.attacks[1]),
        "the other saves against death at +2; on a failure the other loses all its hit points (not undead)"
    );
    let breath = &it.powers[0];
    assert_eq!((breath.source, breath.uses), (Source::Breath, 3));
    assert_eq!(breath.effects[0].area, Area::Line(60));
    assert!(steps_in_words(&breath.effects[0].steps).contains("takes (its hit points) damage"));
    assert_eq!(it.traits[0].label(), "regeneration 2");
    assert_eq!((it.fly, &*it.powers[1].name, it.mind), (Some(80), "magic missile", Mind::Intelligent));
    assert_eq!(it.ignored, ["gaze (charm)", "pride"]);
    assert!(["weight", "mind", "temperament", "breath"].iter().all(|key| it.estimated.iter().any(|own| own == key)));
}

#[test]
fn a_shadowdark_monsters_abilities_are_played() {
    let it = creature(WITCH);
    assert!(rider(&it.attacks[0]).contains("is paralysed for 3 rounds"));
    assert_eq!((it.missiles[0].thrown, it.swim, &*it.traits[0].label()), (Some(1), Some(30), "regeneration 7"));
    assert_eq!((&*it.powers[0].name, it.powers[0].tier, it.powers[0].effects[0].area), ("scald", 3, Area::Cube(30)));
    assert_eq!(it.ignored, ["fog (wis spell)"]);
}

#[test]
fn a_poison_that_does_something_else_does_not_kill() {
    let it = creature(
        "Tick: AC 9 [10], HD 1, Att 1 × bite (1d2 + poison), MV 60' (20')\nPoison: Save versus poison or itch for a week.",
    );
    assert!(it.attacks[0].traits.is_empty());
    assert_eq!(it.ignored, ["poison"]);
}

#[test]
fn only_a_weapon_is_a_breath_and_it_has_its_uses() {
    let powers = |note: &str| creature(&format!("Dog: AC 7 [12], HD 2, Att 1 × bite (1d4)\n{note}")).powers;
    assert!(powers("Bad breath: It smells.").is_empty());
    assert_eq!(powers("Breath weapon: 60' line, 4d6 damage, once per day.")[0].uses, 1);
}

#[test]
fn a_modules_rider_is_for_all_like_blows() {
    let riders = |damage: &str| {
        let it = creature(&format!("It: AC 6, HD 2, MV 90' (30'), #AT 2, D {damage}"));
        Vec::from_iter(it.attacks.iter().map(|attack| (attack.count, attack.traits.len())))
    };
    assert_eq!(riders("1-3/1-3 + paralysis"), [(2, 1)]);
    assert_eq!(riders("2-16/1-6 + poison"), [(1, 0), (1, 1)]);
}
