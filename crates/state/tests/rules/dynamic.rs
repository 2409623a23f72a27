//! Dynamic movement.

use crate::core::swing;
use crate::script::{Fight, fight};

const BOW: &str = "a: missiles = ['shortbow']";
const HIT: &str = "a: attack x with sword\na rolls attack (1d20, needs 10): 10\na rolls damage (1d8): 1";

fn after_a_hit(map: &str, settings: &[&str]) -> Fight {
    fight("shadowdark", map, settings).play(HIT)
}

fn dangling() -> Fight {
    after_a_hit("axX/y##", &["x: shield = 'medium', aac = 10"])
        .play("a: advance east\nx rolls resisting (1d20, needs 12): 12\nx is dangling\nno is at")
}

#[test]
fn d1_an_interrupt_holds_a_foe_in_reach() {
    let tried = || {
        fight("shadowdark", "a...../##x###", &["a: dex = 14", "x: cha = 12"]).play("a: move to [5, 0]\nx: interrupt")
    };
    tried().play("x rolls interrupt (1d20, needs 13): 12\na is at [5, 0]");
    tried().play("x rolls interrupt (1d20, needs 13): 13\na can move to [3, 0]\na cannot move to [4, 0]\na cannot move to [0, 0]");
    fight("shadowdark", "..ax", &[]).play("a: move to [0, 0]\nx cannot interrupt");
}

#[test]
fn d2_disengaging_costs_the_action_and_provokes_nothing() {
    fight("shadowdark", "a...../##x###", &[])
        .play("a: disengage\na: move to [3, 0]\nx cannot interrupt\na cannot attack");
}

#[test]
fn d3_a_unit_that_stood_still_is_easier_to_shoot() {
    let shot = |roll: &str| format!("a: fire shortbow at x\na rolls attack ({roll}, needs 10): 2");
    fight("shadowdark", "a...x.", &[BOW])
        .play(&shot("1d20"))
        .play("Round 2")
        .play(&shot("1d20 with advantage"))
        .play("x: move to [5, 0]\nRound 3")
        .play(&shot("1d20"));
    fight("shadowdark", "a...x.", &[BOW, "options.standing_target = false"]).play("Round 2").play(&shot("1d20"));
}

#[test]
fn d4_foes_on_opposite_sides_flank_for_everyone() {
    for map in ["axb", "a../.x./..b", "bxc/.a."] {
        fight("shadowdark", map, &[]).play(&swing("1d20, needs 8): 2"));
    }
    fight("shadowdark", "ax./..b", &[]).play(&swing("1d20, needs 10): 2"));
    fight("shadowdark", "axb", &["b: conditions = ['asleep']"]).play(&swing("1d20, needs 10): 2"));
    fight("shadowdark", "axb", &["options.flanking = false"]).play(&swing("1d20, needs 10): 2"));
}

#[test]
fn d5_five_feet_of_height_give_advantage() {
    fight("shadowdark", "1x/#a", &["a: at = [0, 0]"])
        .play(&swing("1d20 with advantage, needs 10): 2"))
        .play("x: attack a with sword\nx rolls attack (1d20, needs 10): 2");
}

#[test]
fn d6_an_advance_pushes_back_and_follows() {
    after_a_hit("##./ax./##.", &[]).play(
        "a can advance north-east
         a can advance south-east
         a cannot advance west
         a: advance east
         x is at [2, 1]
         a is at [1, 1]",
    );
    fight("shadowdark", "ax.", &[]).play(&swing("1d20, needs 10): 9")).play("a cannot advance");
}

#[test]
fn d7_a_push_into_an_obstacle_may_knock_prone() {
    for map in ["ax#", "axT", "ax2", "axy"] {
        let pushed = || after_a_hit(map, &["x: str = 8, dex = 14"]).play("a: advance east");
        pushed().play("x rolls resisting (1d20, needs 10): 9\nno is at\nx is prone");
        pushed().play("x rolls resisting (1d20, needs 10): 10\nno is at\nno prone");
    }
}

#[test]
fn d7_a_push_into_a_chasm_is_death_or_dangling() {
    after_a_hit("axX", &[]).play("a: advance east\nx rolls resisting (1d20, needs 12): 11\nx dies");
    dangling().play("x cannot attack\nx: climb\nx rolls climb (1d20, needs 12): 12\nx is no longer dangling");
    dangling().play("Round 2").play(&swing("1d20 with advantage, needs 8): 2")).play("x cannot slip");
    dangling().play("Round 2").play(&swing("1d20 with advantage, needs 8): 8")).play(
        "a rolls damage (1d8): 1
         x rolls resisting (1d20, needs 12): 12
         a cannot advance",
    );
}

#[test]
fn d8_a_halt_is_a_check_against_the_attacks_own_bonus() {
    let halted = || {
        fight("shadowdark", "ax./.b#", &["a: attack_bonus = 3", "x: str = 12, conditions = ['prone']"])
            .play(&swing("1d20 with advantage, needs 7): 7"))
            .play("a rolls damage (1d8): 1\na: advance east\nx: halt")
    };
    halted().play("x rolls halt (1d20, needs 12): 12\nno is at");
    halted().play("x rolls halt (1d20, needs 12): 11\nx is at [2, 0]");
}

#[test]
fn d8_it_costs_the_reaction_without_a_shield_or_twice_the_weight() {
    for (defender, again) in
        [("x: weight = 339", "cannot"), ("x: weight = 340", "can"), ("x: shield = 'medium', aac = 10", "can")]
    {
        after_a_hit("ax.", &["a: attacks = [{ name = 'sword', damage = '1d8', count = 2 }]", defender])
            .play("a: advance east\nx: halt\nx rolls halt (1d20, needs 10): 10")
            .play(HIT)
            .play(&format!("a: advance east\nx {again} halt"));
    }
}

#[test]
fn d9_a_defender_is_hard_to_hit_until_its_next_turn_and_picks_its_ground() {
    fight("shadowdark", "##./ax./##.", &[])
        .play("x: defend\nx cannot attack\nRound 2")
        .play(&swing("1d20 with disadvantage, needs 10): 10"))
        .play("a rolls damage (1d8): 1\na: advance east\nx: step north-east\nx is at [2, 0]\nRound 3")
        .play(&swing("1d20, needs 10): 2"));
}

#[test]
fn d10_a_slip_draws_the_attacker_on() {
    let missed = |map, unit| fight("shadowdark", map, &[unit]).play(&swing("1d20, needs 10): 9"));
    missed("ax./#X#", "a: hp = 9").play("x cannot slip south\nx: slip east\nx is at [2, 0]\na is at [1, 0]");
    missed("a.x.", "a: attacks = [{ name = 'sword', damage = 1, qualities = ['reach'] }]")
        .play("x: slip east\na is at [1, 0]");
    missed("aXx.", "a: attacks = [{ name = 'sword', damage = 1, qualities = ['reach'] }]")
        .play("x: slip east\nno a is at");
    after_a_hit("ax.", &[]).play("x cannot slip");
}

#[test]
fn d11_an_overturned_table_is_cover() {
    let shot = |roll: &str| format!("Round 2\na: fire shortbow at x\na rolls attack ({roll}, needs 10): 2");
    let start = |map| fight("shadowdark", map, &[BOW, "options.standing_target = false"]);
    start("a..Tx").play(&shot("1d20"));
    start("a..Tx").play("x: kick-table at [3, 0]").play(&shot("1d20 with disadvantage"));
    start("a..xT").play("x: kick-table at [4, 0]").play(&shot("1d20"));
}

#[test]
fn d11_sand_blinds_to_the_end_of_the_foes_next_turn() {
    let thrown = || fight("shadowdark", ":ax", &["x: dex = 12"]).play("a: throw-sand at x");
    let answer = |roll: &str| format!("x: attack a with sword\nx rolls attack ({roll}, needs 10): 2");
    thrown().play("x rolls sand (1d20, needs 11): 11\na cannot attack").play(&answer("1d20"));
    thrown()
        .play("x rolls sand (1d20, needs 11): 10")
        .play(&answer("1d20 with disadvantage"))
        .play("Round 2")
        .play(&answer("1d20"));
    fight("shadowdark", ":.ax", &[]).play("a cannot throw-sand");
}
