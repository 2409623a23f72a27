//! The B/X tactics.

use crate::core::swing;
use crate::script::{Fight, fight};

const TWO_BLOWS: &str = "a: attacks = [{ like = 'sword', count = 2 }]";
const HEAVY: &str = "a: weight = 340, attacks = [{ like = 'sword', count = 2 }]";
const FUMBLES: &str = "options.parry_fumbles = true";

/// `x` has declared a parry, and `a` strikes it with a weapon of this damage.
fn parrying(damage: &str, defender: &str) -> Fight {
    fight("bx", "ax", &[&format!("a: attacks = [{{ name = 'sword', damage = '{damage}' }}]"), defender])
        .play("x: parry 1\na: attack x with sword")
}

fn dodging(map: &str) -> Fight {
    fight("bx", map, &[HEAVY]).play("x: dodge a\na: attack x with sword")
}

#[test]
fn t1_cautious_and_press_trade_accuracy_for_armour() {
    for (stance, own, foes) in [("cautious", 12, 11), ("press", 9, 8)] {
        fight("bx", "ax", &[])
            .play(&format!("a: {stance}"))
            .play(&swing(&format!("1d20, needs {own}): 2")))
            .play(&format!("x: attack a with sword\nx rolls attack (1d20, needs {foes}): 2\nRound 2"))
            .play(&swing("1d20, needs 10): 2"));
    }
}

#[test]
fn t1_a_stance_needs_a_foe_near_and_an_attack_kept_and_bars_shots() {
    fight("bx", "a.......x", &[]).play("a cannot press");
    fight("bx", "a......x", &["a: missiles = ['sling']"])
        .play("a cannot press and parry\na: press\na can move\na cannot fire\na cannot run");
    fight("bx", "ax", &[TWO_BLOWS]).play("a can cautious and parry 1\na cannot cautious and parry 2");
}

#[test]
fn t2_a_group_rolls_once_with_a_bonus_for_each_member() {
    let strongest = "b: attack_bonus = 5, str = 13, attacks = [{ like = 'dagger', count = 2, traits = ['paralysis'] }]";
    fight("bx", "abc/.x.", &[strongest]).play(
        "a: all beleaguer x
         a: beleaguer x
         b rolls attack (1d20, needs 7): 7
         b rolls damage (1d4): 1
         b rolls damage (1d4): 2
         x takes 8, and has 12
         x rolls save (1d20, needs 14): 14
         no roll
         c cannot attack",
    );
}

#[test]
fn t3_the_targets_weight_caps_the_group() {
    for (weight, members) in [(85, 4), (86, 6), (339, 6), (340, 8)] {
        fight("bx", "abc/dxe/fgh", &[&format!("x: weight = {weight}")])
            .play(&format!("a: all beleaguer x\na: beleaguer x\na rolls attack (1d20, needs {}): 20", 10 - members))
            .play(&format!("a rolls damage (1d8): 1\nx takes {}, and has {}", 1 + members, 19 - members))
            .play(if members < 8 { "h can attack x" } else { "h cannot attack" });
    }
}

#[test]
fn t3_a_member_left_alone_attacks_singly() {
    fight("bx", "b..ax", &[]).play("a: beleaguer\nb: beleaguer").play(&swing("1d20, needs 10): 2"));
}

#[test]
fn t4_a_natural_one_hurts_a_member() {
    fight("bx", "axb", &[]).play(
        "a: all beleaguer x
         a: beleaguer x
         a rolls attack (1d20, needs 8): 1
         a rolls fumble (1d2): 2
         a rolls damage (1d8): 3
         b takes 5, and has 15",
    );
}

#[test]
fn t5_each_attack_given_up_buys_one_parry() {
    let parry = || fight("bx", "ax", &[TWO_BLOWS]).play("x: parry 1\na: attack x with sword\nx: parry with sword");
    parry()
        .play("x rolls parry (1d20, needs 12): 12\nno roll")
        .play(&swing("1d20, needs 10): 2"))
        .play("x cannot attack");
    parry().play("x rolls parry (1d20, needs 12): 11\na rolls attack (1d20, needs 10): 2");
    fight("bx", "ax", &[TWO_BLOWS]).play("a: parry 1").play(&swing("1d20, needs 10): 2")).play("a cannot attack");
}

#[test]
fn t5_parries_lapse_with_the_round() {
    fight("bx", "ax", &[]).play("x: parry 1\nRound 2").play(&swing("1d20, needs 10): 2"));
}

#[test]
fn t6_a_weapon_parries_up_to_one_die_above_its_size() {
    for (own, most, too_big) in
        [("1d2", "1d3", "1d4"), ("1d3", "1d4", "1d4+1"), ("1d4", "1d6", "1d6+1"), ("2d4", "1d10", "1d10+1")]
    {
        let defender = format!("x: str = 18, attacks = [{{ name = 'blade', damage = '{own}' }}]");
        parrying(most, &defender).play("x can parry with blade");
        parrying(too_big, &defender).play("a rolls attack (1d20, needs 10): 2");
    }
    parrying("1d4", "x: bracers = true").play("x: parry on the bracers\nx rolls parry (1d20, needs 12): 12");
    parrying("1d6", "x: bracers = true").play("x cannot parry on the bracers");
}

#[test]
fn t6_a_shield_parries_at_a_bonus_or_breaks() {
    for (shield, whole, broken) in [("small", 6, 12), ("medium", 8, 16), ("large", 10, 20)] {
        let defender = format!("x: shield = '{shield}', attacks = [{{ name = 'claw', damage = 1, natural = true }}]");
        let against = |size: u8| parrying(&format!("1d{size}"), &defender);
        against(whole).play("x: parry on the shield\nx rolls parry (1d20, needs 10): 10\nno breaks");
        against(whole + 1).play(
            "x cannot parry on the shield\nx: sacrifice the shield\nx rolls parry (1d20, needs 12): 11\nno breaks",
        );
        against(broken)
            .play("x: sacrifice the shield\nx rolls parry (1d20, needs 12): 12\nThe shield of x breaks\nRound 2")
            .play(&swing("1d20, needs 9): 2"));
        against(broken + 1).play("a rolls attack (1d20, needs 10): 2");
    }
}

#[test]
fn t7_what_parries_what() {
    let shooter = "a: missiles = ['sling', 'javelin'], spells = ['magic missile']";
    let guarded = || fight("bx", "a.x", &[shooter, "x: shield = 'small'"]).play("x: parry 1");
    guarded().play("a: fire sling at x\nx can parry on the shield\nx cannot parry with sword");
    guarded().play("a: throw javelin at x\nx can parry with sword");
    guarded()
        .play("a: cast magic missile\na: release magic missile on x\na rolls effect (1d6): 1\nx takes 2, and has 18");
    fight("bx", "ax", &["x: attacks = [{ name = 'bite', damage = '1d8', natural = true }]"]).play("x cannot parry");
    parrying("1d8", "x: attacks = [{ name = 'paw', damage = '1d8', natural = true, qualities = ['parries'] }]")
        .play("x can parry with paw");
}

#[test]
fn t8_each_parry_takes_one_member_off_a_group() {
    let once = || {
        fight("bx", "axb", &["x: attacks = [{ like = 'sword', count = 2 }]"]).play(
            "x: parry 2
             a: all beleaguer x
             a: beleaguer x
             x: parry with sword
             x rolls parry (1d20, needs 12): 12
             x: parry with sword",
        )
    };
    once().play("x rolls parry (1d20, needs 12): 12\nno roll");
    once().play(
        "x rolls parry (1d20, needs 12): 11
         a rolls attack (1d20, needs 9): 9
         a rolls damage (1d8): 1
         x takes 2, and has 18",
    );
}

#[test]
fn t9_a_fumbled_parry_disarms_one_or_the_other() {
    let parry = |units: &[&str], guard: &str| {
        fight("bx", "ax", &[&[FUMBLES], units].concat())
            .play(&format!("x: parry 1\na: attack x with sword\nx: {guard}"))
    };
    parry(&[], "parry with sword")
        .play("x rolls parry (1d20, needs 12): 20\na is disarmed\nRound 2\na can retrieve-weapon");
    parry(&[], "parry with sword").play("x rolls parry (1d20, needs 12): 1\nx is disarmed");
    let undroppable = ["a: attacks = [{ name = 'sword', damage = '1d8', natural = true }]", "x: shield = 'medium'"];
    for face in [1, 20] {
        parry(&undroppable, "parry on the shield")
            .play(&format!("x rolls parry (1d20, needs 10): {face}\nno disarmed"));
    }
    parrying("1d8", "x: hp = 9").play("x: parry with sword\nx rolls parry (1d20, needs 12): 20\nno disarmed");
}

#[test]
fn t10_a_dodge_needs_a_heavy_foe_and_room() {
    fight("bx", "ax.", &[HEAVY]).play("x: dodge a\nx cannot attack");
    fight("bx", "ax.", &["a: weight = 339"]).play("x cannot dodge");
    fight("bx", "axX", &[HEAVY]).play("x cannot dodge");
}

#[test]
fn t10_a_dodge_evades_the_whole_routine_and_leaps_half_a_move() {
    dodging("ax.....").play("x rolls dodge (1d20, needs 12): 12\nx is at [4, 0]\nno roll\nno [5, 0]");
    dodging("ax./#.#").play("x rolls dodge (1d20, needs 12): 12\nx rolls leap (1d2): 2\nx is at [1, 1]");
    dodging("ax./#.#")
        .play("x rolls dodge (1d20, needs 12): 12\nx rolls leap (1d2): 2\na: attack x with sword\nno roll\nno takes");
    dodging("ax.")
        .play("x rolls dodge (1d20, needs 12): 11\na rolls attack (1d20, needs 10): 2")
        .play(&swing("1d20, needs 10): 2"));
}

#[test]
fn t10_against_a_group_only_the_strongest_member_can_be_dodged() {
    let group = |named: &str| {
        fight("bx", "axb/#.#", &[HEAVY, "b: weight = 340"])
            .play(&format!("x: dodge {named}\na: all beleaguer x\na: beleaguer x"))
    };
    group("a").play("x rolls dodge (1d20, needs 12): 12\nno roll");
    group("b").play("a rolls attack (1d20, needs 8): 2");
}

#[test]
fn t11_naturals_give_the_direction_to_one_or_the_other() {
    dodging("ax./#.#").play("x rolls dodge (1d20, needs 12): 20\nx: step south\nx is at [1, 1]");
    dodging("ax./#.#")
        .play("x rolls dodge (1d20, needs 12): 1\na rolls attack (1d20, needs 10): 2")
        .play(&swing("1d20, needs 10): 2"))
        .play("a: step east\nx is at [2, 0]");
}
