//! The phased round, and faction turns.

use beleaguer_state::setup::Condition;

use crate::script::fight;

const ROLLED: &str = "initiative = 'rolled'";
const KILL_X: &str = "a: attack x with sword\na rolls attack (1d20, needs 10): 10\na rolls damage (1d8): 8\nx dies";
const FELL_A: &str = "x: attack a with sword
    x rolls attack (1d20, needs 10): 10
    x rolls damage (1d8): 8
    a is dying";

#[test]
fn p1_initiative_is_drawn_every_round() {
    fight("bx", "ax", &[ROLLED]).play(
        "initiative (1d2): 2
         Turn of them
         Turn of us
         Round 2
         initiative (1d2): 1
         Turn of us
         Turn of them",
    );
    fight("bx", "axp", &[ROLLED])
        .play("initiative (1d3): 3\ninitiative (1d2): 2\nTurn of others\nTurn of them\nTurn of us");
}

#[test]
fn p2_the_last_side_declares_first_and_it_holds_at_once() {
    fight("bx", "ax", &[]).play(
        "x: press
         a: cautious
         a: attack x with sword
         a rolls attack (1d20, needs 10): 9",
    );
    fight("bx", "ax", &[]).play("a: cautious\nx cannot press");
}

#[test]
fn p2_only_a_stance_joins_a_parry_or_a_smash() {
    let unit = "a: class = 'fighter', attacks = [{ like = 'sword', count = 2 }], missiles = ['sling']";
    fight("combined", "a..x", &[unit]).play(
        "a can press and parry 1
         a can cautious and smash
         a cannot press and full-parry
         a: parry 1
         a cannot smash
         a cannot fire
         a can move",
    );
}

#[test]
fn p3_a_side_moves_then_casts_then_strikes() {
    fight("bx", "c.a.x/b....", &["b: spells = ['magic missile']"]).play(
        "b: cast magic missile
         a: move to [3, 0]
         c: move to [1, 0]
         b: release magic missile on x
         b rolls effect (1d6): 1
         a: attack x with sword
         a rolls attack (1d20, needs 10): 2
         Turn of them",
    );
}

#[test]
fn p4_a_slow_weapon_strikes_after_all_sides() {
    fight("bx", "ax", &["a: attacks = ['battle axe']"]).play(
        "x: attack a with sword
         x rolls attack (1d20, needs 10): 2
         a: attack x with battle axe
         a rolls attack (1d20, needs 10): 2
         Round 2",
    );
}

#[test]
fn p5_a_surprised_side_loses_the_first_round() {
    fight("bx", "ax", &["options.surprise = true"]).play(
        "us rolls surprise (1d6, needs 3): 2
         them rolls surprise (1d6, needs 3): 3
         a cannot press
         a cannot attack
         x can attack
         Round 2
         a can attack",
    );
}

#[test]
fn p6_morale_is_checked_at_the_first_death_and_at_half_and_no_more() {
    let side = ["x: hp = 1", "w: hp = 1", "y: hp = 1", "z: morale = 7"];
    let kill = |name: &str| KILL_X.replace('x', name);
    fight("bx", "wx./ay./..z", &side)
        .play(&kill("x"))
        .play("z rolls morale (2d6, needs 8): 7\nRound 2")
        .play(&kill("y"))
        .play("z rolls morale (2d6, needs 8): 7\nRound 3")
        .play(&kill("w"))
        .play("Round 4");
}

#[test]
fn p6_a_lone_unit_checks_at_half_its_hit_points_and_flees() {
    fight("bx", "ax", &["x: morale = 7, hp = 16"]).play(
        "a: attack x with sword
         a rolls attack (1d20, needs 10): 10
         a rolls damage (1d8): 8
         x rolls morale (2d6, needs 8): 8
         x has fled
         Won by us (defeat)",
    );
}

#[test]
fn p7_outdoors_speeds_and_ranges_are_three_times_as_far() {
    let unit = "a: speed = 10, missiles = [{ name = 'dart', damage = 1, range = [5, 10, 15] }]";
    fight("bx", "a........x", &[unit]).play("a cannot move to [3, 0]\na cannot fire");
    fight("bx", "a........x", &[unit, "options.outdoors = true"])
        .play("a can move to [6, 0]\na cannot move to [7, 0]\na: fire dart at x\na rolls attack (1d20, needs 11): 2");
}

#[test]
fn f1_the_order_is_drawn_once() {
    fight("shadowdark", "ax", &[ROLLED]).play("initiative (1d2): 2\nTurn of them\nRound 2\nno roll\nTurn of them");
    let mut odds = Vec::new();
    fight("shadowdark", "ax", &["initiative = { us = 0.75 }"]).state.roll().unwrap().outcomes(&mut odds);
    assert_eq!(odds, [(1, 0.75), (2, 0.25)]);
}

#[test]
fn f2_units_go_in_any_order_and_split_their_move() {
    fight("shadowdark", "a......./...b..x.", &[]).play(
        "a: activate b
         b: move to [5, 1]
         b: attack x with sword
         b rolls attack (1d20, needs 10): 2
         b cannot attack
         b cannot move to [0, 1]
         b: move to [1, 1]
         a can move",
    );
}

#[test]
fn f2_running_is_a_second_move_and_the_action() {
    fight("shadowdark", "a.............x", &[]).play("a can run to [12, 0]\na cannot run to [13, 0]");
    fight("shadowdark", "a.......x", &[]).play("a: run to [7, 0]\na cannot attack");
}

#[test]
fn f3_a_reaction_returns_with_its_sides_turn() {
    fight("shadowdark", "a../b.x/...", &[]).play(
        "a: move to [1, 0]
         x: interrupt
         x rolls interrupt (1d20, needs 11): 2
         b: move to [1, 1]
         x cannot interrupt
         Round 2
         b: move to [1, 2]
         x can interrupt",
    );
}

#[test]
fn f4_monsters_check_wisdom_at_half_their_number() {
    let side = ["x: hp = 1", "y: morale = true, wis = '+2'"];
    fight("shadowdark", "axy", &side).play(KILL_X).play("y rolls morale (1d20, needs 13): 12\ny has fled");
    fight("shadowdark", "axy", &side).play(KILL_X).play("y rolls morale (1d20, needs 13): 13\nRound 2");
    for steady in ["y: morale = false", "y: morale = true, traits = ['undead']", "y: morale = true, mind = 'mindless'"]
    {
        fight("shadowdark", "axy", &["x: hp = 1", steady]).play(KILL_X).play("Round 2");
    }
}

#[test]
fn f5_a_character_is_dying_for_some_rounds() {
    fight("shadowdark", "bax", &["a: class = 'fighter', hp = 1, con = 12"]).play(FELL_A).play(
        "a rolls rounds to live (1d4): 1
         Round 2
         a rolls dying (1d20, needs 20): 19
         no dies
         Round 3
         a rolls dying (1d20, needs 20): 19
         a dies",
    );
}

#[test]
fn f5_the_dying_rise_on_a_twenty_or_are_stabilized() {
    let down = || {
        fight("shadowdark", "bax", &["a: class = 'fighter', hp = 1", "b: int = 14"])
            .play(FELL_A)
            .play("a rolls rounds to live (1d4): 1\nRound 2")
    };
    down().play("a rolls dying (1d20, needs 20): 20\na regains 1, and has 1\na can stand");
    let fight = down().play(
        "b: stabilize a
         b rolls stabilize (1d20, needs 13): 13
         Round 5",
    );
    assert!(fight.state.is(fight.unit("a"), Condition::Stable));
}
