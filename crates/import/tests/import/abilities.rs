//! What a block says in words is played, or else listed.

use beleaguer_rules::steps_in_words;
use beleaguer_state::setup::{Area, Mind, Source, Weapon};

use crate::{creature, import};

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
        "the other saves against death at +2; on a failure the other loses all its hit points (poison)"
    );
    let breath = &it.powers[0];
    assert_eq!((breath.source, breath.uses), (Source::Breath, 3));
    assert_eq!(breath.effects[0].area, Area::Line(60));
    assert!(steps_in_words(&breath.effects[0].steps).contains("takes (its hit points) acid damage"));
    assert_eq!(it.traits[0].in_words(), ["When its side's turn starts: it regains 2 hit points."]);
    assert_eq!((it.fly, &*it.powers[2].name, it.mind), (Some(80), "magic missile", Mind::Intelligent));
    assert_eq!(it.ignored, ["pride"]);
    assert!(["weight", "mind", "temperament", "breath"].iter().all(|key| it.estimated.iter().any(|own| own == key)));
}

#[test]
fn a_shadowdark_monsters_abilities_are_played() {
    let it = creature(WITCH);
    assert_eq!(
        rider(&it.attacks[0]),
        "the other checks CON against DC 12; on a failure the other is paralysed for 1d4 rounds (poison)"
    );
    assert_eq!((it.missiles[0].thrown, it.swim), (Some(1), Some(30)));
    assert!(it.traits[0].in_words()[0].ends_with("it regains 2d6 hit points."));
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

#[test]
fn stock_phrases_are_played_after_the_last_figure() {
    let it = creature(
        "Barrow Thing: AC 5, HD 4, MV 90' (30'), #AT 1, D 1-6, ML 12; save vs poison or die; regains 3 hp a round; \
        only harmed by silver or magic; hums in the rain",
    );
    assert!(rider(&it.attacks[0]).contains("loses all its hit points"));
    let traits = Vec::from_iter(it.traits.iter().map(|it| it.label()));
    assert_eq!(traits, ["regeneration", "only harmed by silver or magic"]);
    assert_eq!(it.ignored, ["hums in the rain"]);
}

#[test]
fn a_kind_of_bundled_creature_gets_its_abilities_and_says_so() {
    let read = |name: &str| import(&format!("{name}: AC 4, HD 7, MV 120' (40'), #AT 3, D 1-6/1-6/1-10, ML 10"));
    for name in ["Troll", "Trolls (2)", "Troll, Marsh", "Marsh troll", "Troll chieftain"] {
        let read = read(name);
        let it = &read.creatures()[0];
        assert_eq!((it.namesake.as_deref(), it.creature.level.dice), (Some("troll"), 7), "{name}");
        assert!(it.creature.traits.iter().any(|it| it.name.contains("regeneration")), "{name}");
        assert!(read.notes()[0].contains("bundled") && read.to_toml().contains("bundled `troll`"), "{name}");
    }
    assert!(read("Troll hound").creatures()[0].creature.traits.is_empty());
}

#[test]
fn what_a_block_says_is_not_doubled_by_its_namesake() {
    let it = creature(
        "STONE GIANT\nAC 15, HP 40, ATK 2 club +7 (2d8), MV double near, S +4, D +2, C +4, I +1, W +1, Ch -1, AL N, LV 8\n\
        Hard Skin. Half damage from stabbing and cutting weapons.",
    );
    assert_eq!(it.traits.iter().filter(|it| it.in_words().concat().contains("50")).count(), 1, "{:?}", it.traits);
}

/// The keys and the account of a creature with one note.
fn noted(name: &str, attack: &str, note: &str) -> String {
    import(&format!("{name}\nAC 5 [14], HD 3, Att 2 × {attack}, MV 90' (30'), ML 8\n{note}")).to_toml()
}

#[test]
fn what_happens_at_its_death_is_no_attack() {
    for note in [
        "Burst: When killed, it explodes for 2d6 damage to all within 10' (save vs breath for half).",
        "Special: shatters on death (2d6 damage to all within 10 ft)",
    ] {
        let toml = noted("Puffer", "bite (1d8)", note);
        assert!(toml.contains(r#"when = "falls""#) && !toml.contains("use"), "{toml}");
    }
}

#[test]
fn what_a_block_denies_it_does_not_get() {
    for (name, note, denied) in [
        ("Moss Troll", "Unlike its cousins, it does not regenerate.", "regeneration"),
        ("Pale Medusa", "Gaze: Her gaze does not petrify.", "petrifying"),
        ("Lurker", "Paralysis: Save vs paralysis or be paralysed. Elves are NOT immune.", "\"elf\""),
    ] {
        assert!(!noted(name, "claw (1d4)", note).contains(denied), "{name}");
    }
    assert!(!noted("Rat King", "bite (1d4)", "").contains("bundled"));
}

#[test]
fn a_condition_is_played_or_else_shown() {
    let grab = "Grab: If both tentacles hit the same victim, it is held and takes 1d6 automatic damage each round.";
    let toml = noted("Lurker", "tentacle (1d6 + grab)", grab);
    assert!(toml.contains(r#"if = "second_hit""#) && toml.contains(r#"grip = "holds""#), "{toml}");
    assert!(noted("Boar", "tusk (1d6)", "Hide: Immune to non-magical missiles.").contains("missile and not magic"));
    let toml = noted("Elk", "hoof (1d6)", "Regeneration: Regains 2 hp a round unless it is underground.");
    assert!(toml.contains("`unless it is underground` is left out"), "{toml}");
    let toml = noted("Toad", "bite (1d6)", "Radiates cold: All within 10' take 1d6 per round, no save.");
    assert!(toml.contains(r#"damage = "1d6""#) && !toml.contains("part"), "{toml}");
}

const BEAST: &str = "Beast: AC 6, HD 2, MV 120' (40'), #AT 1 bite, D 1-6, ML 8; ";

#[test]
fn a_list_of_kinds_ends_where_another_statement_begins() {
    for (words, traits, ignored) in [
        ("immune to fire, double damage from cold", &["immune to fire", "double damage from cold"][..], None),
        ("immune to fire and half damage from cold", &["immune to fire", "half damage from cold"], None),
        ("double damage from cold, immune to fire", &["immune to fire", "double damage from cold"], None),
        ("immune to poison, vulnerable to fire", &["immune to poison"], Some("vulnerable to fire")),
        ("immune to cold and fears fire", &["immune to cold"], Some("and fears fire")),
        ("immune to cold, fire heals it", &["healed by fire", "immune to cold"], None),
        ("immune to cold, acid and fire", &["immune to cold", "immune to acid", "immune to fire"], None),
    ] {
        let it = creature(&format!("{BEAST}{words}; fearless"));
        assert_eq!(Vec::from_iter(it.traits.iter().map(|it| it.name.as_str())), traits, "{words}");
        assert_eq!(it.ignored, Vec::from_iter(ignored), "{words}");
    }
}

#[test]
fn a_description_tells_abilities_in_other_words() {
    let block =
        "Beast\nArmor Class: 14\nHit Dice: 2\nNo. of Attacks: 1 bite\nDamage: 1d6\nMovement: 40'\nMorale: 8\n\n";
    for (words, traits) in [
        ("Each possesses darkvision out to 60 feet.", &["infravision"][..]),
        ("It is so slow that it always goes last.", &["sluggish"]),
        ("When losing, it spews a cloud of ink and flees.", &["ink cloud"]),
        ("At most two trees can be animated by it.", &["animate trees"]),
        ("Once battle begins it fights to the death.", &["relentless in melee"]),
        ("Only enchanted weapons can hurt it.", &["immune to plain weapons"]),
        ("Weapons, even magical ones, cannot harm it.", &["immune to weapons"]),
        ("It is dry, and fire does double damage to it.", &["double damage from fire"]),
        ("All cold-based attacks deal double damage.", &["double damage from cold"]),
        ("Its fire does double damage to ships.", &[]),
    ] {
        let it = creature(&format!("{block}{words}"));
        assert_eq!(Vec::from_iter(it.traits.iter().map(|it| it.name.as_str())), traits, "{words}");
    }
}

#[test]
fn all_that_a_clause_became_is_shown() {
    let import = import(&format!(
        "{BEAST}immune to sleep and charm\nSpit: Once per day, 30' range, 3d6 damage (save versus breath)."
    ));
    let beast = &import.creatures()[0];
    let readings = String::from_iter(beast.pieces.iter().map(|piece| piece.reading.as_str()));
    for words in ["immune to sleep", "immune to charm", "30 ft", "Uses: 1"] {
        assert!(readings.contains(words), "{words}: {readings}");
    }
    assert_eq!(beast.creature.mind, Mind::Animal);
}

#[test]
fn a_rider_and_a_defence_of_one_kind_are_both_played() {
    for (harm, kind, meant) in [
        ("1-4 fire", "fire", "the other takes 1d4 fire damage"),
        ("1d4 cold", "cold", "the other takes 1d4 cold damage"),
        ("poison", "poison", "the other saves against death"),
    ] {
        let it = creature(&format!(
            "Beasts (4): AC 6, HD 2, MV 120', #AT 1 bite, D 1-6 plus {harm}, ML 8; immune to {kind}"
        ));
        assert!(rider(&it.attacks[0]).starts_with(meant), "{}", rider(&it.attacks[0]));
        assert_eq!(it.traits[0].name, format!("immune to {kind}"));
    }
}
