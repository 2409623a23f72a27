//! The BECMI maneuvers.

use crate::core::swing;
use crate::script::{Fight, fight};

pub const LANCER: &str = "a: class = 'fighter', str = 13, attacks = ['lance'], \
                          mount = { name = 'horse', speed = 60, hp = 20, attacks = [] }";
const SPEAR: &str = "x: class = 'fighter', attacks = ['spear']";
const MASTER: &str = "a: class = 'fighter', str = 13, attacks = [{ like = 'sword', mastery = 'skilled' }]";
const FLYER: &str = "a: fly = 60, attacks = [{ like = 'sword', count = 2 }]";

fn disarmed() -> Fight {
    fight("becmi", "ax", &["x: spare = ['mace'], shield = 'small'", "initiative = 'us'"]).play(
        "a: disarm x with sword
         a rolls attack (1d20, needs 10): 10
         a rolls disarm (1d20, needs 12): 12
         x is disarmed
         x can attack a with fist
         Round 2",
    )
}

#[test]
fn m1_a_lance_doubles_only_after_a_charge() {
    fight("becmi", "a....x", &[LANCER]).play(
        "a: move to [4, 0]
         a: lance x with lance
         a rolls attack (1d20, needs 9): 9
         a rolls damage (1d6): 4
         x takes 9, and has 11",
    );
    fight("becmi", "a...x", &[LANCER]).play(
        "a: move to [3, 0]
         a cannot lance
         a: attack x with lance
         a rolls attack (1d20, needs 9): 9
         a rolls damage (1d6): 4
         x takes 5, and has 15",
    );
}

#[test]
fn m1_a_lance_needs_the_class_and_a_mount() {
    for unit in [&LANCER.replace("fighter", "halfling"), "a: class = 'fighter', attacks = ['lance']"] {
        fight("becmi", "a....x", &[unit]).play("a: move to [4, 0]\na cannot lance");
    }
}

#[test]
fn m2_a_set_spear_meets_the_first_charge_for_double_damage() {
    fight("becmi", "a....x/b.....", &[SPEAR]).play(
        "x: set-spear
         a: move to [4, 0]
         x rolls attack (1d20, needs 10): 10
         x rolls damage (1d6): 4
         a takes 8, and has 12
         b: move to [4, 1]
         no roll
         x cannot attack",
    );
}

#[test]
fn m2_with_no_charge_a_set_spear_attacks_as_usual() {
    fight("becmi", "a...x.", &[SPEAR]).play("x: set-spear\na: move to [3, 0]\nno roll\nx cannot move\nx can attack a");
    fight("becmi", "ax", &[SPEAR]).play("x cannot set-spear");
    fight("becmi", "a....x", &["x: class = 'cleric', attacks = ['spear']"]).play("x cannot set-spear");
}

#[test]
fn m3_a_full_parry_hinders_blows_and_throws_but_not_shots() {
    let guarded = |map| fight("becmi", map, &["a: missiles = ['javelin', 'sling']"]).play("x: full-parry");
    guarded("ax.").play(&swing("1d20, needs 14): 2")).play("x can move\nx cannot attack");
    guarded("a.x").play("a: throw javelin at x\na rolls attack (1d20, needs 13): 2");
    guarded("a.x").play("a: fire sling at x\na rolls attack (1d20, needs 9): 2");
    fight("becmi", "ax", &["a: class = 'magic-user'"]).play("a cannot full-parry\na cannot disarm\na cannot feint");
}

#[test]
fn m4_a_smash_comes_late_without_mastery_and_adds_the_strength_score() {
    fight("becmi", "ax", &[MASTER]).play(
        "a: smash
         x: attack a with sword
         x rolls attack (1d20, needs 12): 2
         a: smash x with sword
         a rolls attack (1d20, needs 14): 14
         a rolls damage (1d8): 2
         x takes 16, and has 4",
    );
    fight("becmi", "ax", &["a: class = 'thief'"]).play("a cannot smash");
}

#[test]
fn m5_a_disarm_does_no_damage_and_pits_dexterity_against_dexterity() {
    let attempt = || {
        fight("becmi", "ax", &["a: dex = 16", "x: dex = 13"])
            .play("a: disarm x with sword\na rolls attack (1d20, needs 10): 10")
    };
    attempt().play("a rolls disarm (1d20, needs 13): 13\nno takes\nx is disarmed");
    attempt().play("a rolls disarm (1d20, needs 13): 12\nno roll\nno disarmed");
    fight("becmi", "ax", &["x: attacks = [{ name = 'bite', damage = 1, natural = true }]"]).play("a cannot disarm");
}

#[test]
fn m6_a_spare_is_in_hand_at_once_and_strikes_late() {
    disarmed().play("x: switch-weapon to mace\nx is no longer disarmed\nx: attack a with mace");
    fight("becmi", "ax", &["a: spare = ['mace'], conditions = ['disarmed']"]).play(
        "a: switch-weapon to mace
         x: attack a with sword
         x rolls attack (1d20, needs 10): 2
         a: attack x with mace",
    );
}

#[test]
fn m6_an_armed_unit_may_switch_and_switch_back_in_any_phased_round() {
    for rules in ["bx", "becmi", "combined"] {
        fight(rules, "ax", &["a: spare = ['mace']"]).play(
            "a: switch-weapon to mace
             x: attack a with sword
             x rolls attack (1d20, needs 10): 2
             a: attack x with mace
             a rolls attack (1d20, needs 10): 2
             Round 2
             a cannot attack x with sword
             a can switch-weapon to sword",
        );
    }
    fight("bx", "ax", &["a: spare = ['mace']", "house_rules = false"]).play("a can switch-weapon to mace");
    fight("bx", "ax", &["a: spare = ['mace']", "tuning.switch-weapon.while_armed = 0"]).play("a cannot switch-weapon");
}

#[test]
fn m6_under_shadowdark_a_switch_takes_the_move() {
    let armed = || fight("shadowdark", "..ax", &["a: spare = [{ name = 'mace', damage = '1d6' }]"]);
    armed().play("a: switch-weapon to mace\na cannot move\na can attack x with mace");
    fight("shadowdark", "a....x", &["a: spare = ['mace']"]).play("a: move to [1, 0]\na cannot switch-weapon");
}

#[test]
fn m6_retrieving_a_weapon_is_a_retreat_that_need_not_move() {
    disarmed()
        .play("x: retrieve-weapon")
        .play(&swing("1d20, needs 7): 2"))
        .play("x cannot attack\nRound 3\nx can attack a with sword");
}

#[test]
fn m7_class_and_level_give_attacks_on_foes_hit_on_a_two() {
    let attacks = [
        ("fighter", 1, 2),
        ("fighter", 12, 3),
        ("fighter", 24, 4),
        ("thief", 11, 1),
        ("elf", 12, 2),
        ("cleric", 36, 4),
    ];
    for (class, level, attacks) in attacks.into_iter().chain([("mystic", 12, 1)]) {
        let unit = format!("a: class = '{class}', level = {level}, attack_bonus = 8");
        let mut fight = fight("becmi", "xay", &[&unit, "y: aac = 11"]).play(&swing("1d20, needs 2): 1"));
        for _ in 1..attacks {
            fight = fight
                .play("a cannot attack y\na: attack x with sword (multi-attack)\na rolls attack (1d20, needs 2): 1");
        }
        fight.play("a cannot attack");
    }
}

#[test]
fn m7_the_attacks_mix_but_all_go_to_easy_targets() {
    let start = || fight("becmi", "xay", &["a: class = 'fighter', attack_bonus = 8", "y: aac = 11"]);
    start().play(&swing("1d20, needs 2): 1")).play("a can feint x\na can disarm x");
    start().play("a: attack y with sword\na rolls attack (1d20, needs 3): 1\na cannot attack");
}

#[test]
fn m8_a_feint_that_surprises_doubles_on_a_high_roll() {
    let fooled = || fight("becmi", "ax", &[]).play("a: feint x with sword\nx rolls feint (1d6, needs 3): 2");
    fooled().play("a rolls attack (1d20, needs 10): 18\na rolls damage (1d8): 3\nx takes 3, and has 17");
    fooled().play("a rolls attack (1d20, needs 10): 19\na rolls damage (1d8): 3\nx takes 6, and has 14");
    fight("becmi", "ax", &["x: mind = 'mindless'"]).play("a: feint x with sword\na rolls attack (1d20, needs 10): 2");
}

#[test]
fn m8_a_feint_that_fails_may_be_halved_and_a_miss_leaves_the_attacker_open() {
    let seen = || fight("becmi", "ax", &[]).play("a: feint x with sword\nx rolls feint (1d6, needs 3): 3");
    let hit = "a rolls attack (1d20, needs 10): 20\nx rolls seeing through a feint (1d20, needs 12)";
    seen().play(&format!("{hit}: 12\na rolls damage (1d8): 5\nx takes 2, and has 18"));
    seen().play(&format!("{hit}: 12\na rolls damage (1d8): 1\nx takes 1, and has 19"));
    seen().play(&format!("{hit}: 11\na rolls damage (1d8): 5\nx takes 5, and has 15"));
    let answer = |needs: u8| format!("x: attack a with sword\nx rolls attack (1d20, needs {needs}): 2");
    seen()
        .play("a rolls attack (1d20, needs 10): 9")
        .play(&answer(10))
        .play("Round 2")
        .play(&answer(8))
        .play("Round 3")
        .play(&answer(10));
}

#[test]
fn m9_one_step_in_a_zone_is_free_and_a_second_is_a_misstep() {
    let start = || fight("becmi", "a../#x#", &[MASTER, "a: shield = 'small'"]);
    start().play("a cannot move to [2, 0]\na: move to [1, 0]\na can attack\nx: attack a with sword\nx rolls attack (1d20, needs 12): 2");
    start().play("a: misstep to [2, 0]\na cannot attack\nx: attack a with sword\nx rolls attack (1d20, needs 7): 2");
    fight("becmi", "a../#x#", &["a: without = ['misstep']"]).play("a cannot misstep\na cannot move to [2, 0]");
}

#[test]
fn m10_a_parting_blow_spends_an_attack_of_this_round() {
    fight("becmi", "..ax", &["x: attacks = [{ like = 'sword', count = 2 }]"]).play(
        "a: move to [1, 0]
         x: parting-blow at a with sword
         x rolls attack (1d20, needs 10): 2
         x: done
         a is at [1, 0]
         x: move to [2, 0]
         x: attack a with sword
         x rolls attack (1d20, needs 10): 2
         x cannot attack",
    );
}

#[test]
fn m10_there_is_none_on_a_withdrawal_or_with_a_spent_or_slow_weapon() {
    fight("becmi", "..ax", &[]).play("a: withdraw\na: withdraw to [0, 0]\nx cannot parting-blow");
    fight("becmi", "..ax", &["x: attacks = ['battle axe']"]).play("a: move to [1, 0]\nx cannot parting-blow");
    fight("becmi", "ax..", &[]).play(&swing("1d20, needs 10): 2")).play("x: move to [2, 0]\na cannot parting-blow");
}

#[test]
fn m11_a_pass_strikes_and_goes_on_past_parting_blows() {
    let struck = |settings: &[&str]| {
        fight("becmi", "a......../####x####", settings).play(
            "a: pass to [3, 0]
             a: strike x with sword
             a rolls attack (1d20, needs 10): 2",
        )
    };
    struck(&[FLYER]).play(
        "a can strike x
         a: go on to [8, 0]
         x: parting-blow at a with sword
         x rolls attack (1d20, needs 10): 2
         a is at [8, 0]",
    );
    struck(&[FLYER, "options.pass_spreads_attacks = true"]).play("a cannot strike");
    fight("becmi", "a......../####x####", &[FLYER]).play("a can pass to [4, 0]\na cannot pass to [5, 0]");
}

#[test]
fn m11_only_riders_flyers_and_swimmers_in_water_pass() {
    fight("becmi", "a..x", &[]).play("a cannot pass");
    fight("becmi", "a..x", &[LANCER]).play("a can pass");
    fight("becmi", "a..x", &["a: swim = 30"]).play("a cannot pass");
    fight("becmi", "~~~x/###a", &["a: at = [0, 0], swim = 30"]).play("a can pass");
}

#[test]
fn m12_mastery_adds_to_hit_and_damage_and_guards_against_some_attacks() {
    fight("becmi", "ax", &[MASTER, "x: attacks = [{ like = 'sword', count = 2 }]"])
        .play(&swing("1d20, needs 7): 7"))
        .play(
            "a rolls damage (1d12): 1
             x: attack a with sword
             x rolls attack (1d20, needs 12): 2
             x: attack a with sword
             x rolls attack (1d20, needs 10): 2",
        );
}
