//! The board, the sides and the outcome.

use beleaguer_state::{End, SideId};

use crate::script::fight;

const BOW: &str = "a: missiles = ['short bow']";
const RIDER: &str =
    "a: mount = { name = 'horse', squares = 2, speed = 60, weight = 1000, hp = 4, aac = 10, attacks = [] }";

#[test]
fn g1_a_diagonal_costs_as_much_as_a_straight_step() {
    fight("bx", "a..../...../...../....x", &["a: speed = 10"])
        .play("a can move to [2, 2]\na can move to [2, 0]\na cannot move to [3, 0]\na cannot move to [0, 3]");
}

#[test]
fn g1_rough_ground_and_water_cost_double_but_not_for_a_swimmer() {
    for map in ["a,,....x", "a~~....x"] {
        fight("bx", map, &["a: speed = 20"]).play("a can move to [2, 0]\na cannot move to [3, 0]");
    }
    fight("bx", "a~~....x", &["a: speed = 20, swim = 20"]).play("a can move to [4, 0]\na cannot move to [5, 0]");
}

#[test]
fn g1_only_two_walls_bar_a_diagonal() {
    fight("bx", "a#../#x..", &[]).play("a cannot attack\nx cannot attack");
    fight("bx", "a#../.x..", &[]).play("a can attack x");
    fight("bx", "a#.../#...x", &[]).play("a cannot move");
    fight("bx", "a#.../T...x", &[]).play("a can move to [1, 1]");
}

#[test]
fn g2_walls_tables_chasms_and_ledges_block_steps() {
    for map in ["a#...x", "aW...x", "aT...x", "aX...x", "a2...x"] {
        fight("bx", map, &[]).play("a cannot move");
    }
    for map in ["a:...x", "aE...x", "a1...x"] {
        fight("bx", map, &[]).play("a can move to [2, 0]");
    }
}

#[test]
fn a_window_passes_missiles_as_a_wall_does_not() {
    let archer = ["a: missiles = [{ name = 'bow', damage = 1, range = 100 }]"];
    fight("shadowdark", "a.W.x", &archer).play("a can fire bow at x\na cannot move to [3, 0]");
    fight("shadowdark", "a.#.x", &archer).play("a cannot fire");
}

#[test]
fn g2_a_fall_costs_a_die_for_each_ten_feet() {
    let ledge = ["a: at = [0, 0]", "x: at = [1, 0]"];
    fight("shadowdark", "44./###/ax.", &ledge).play(
        "a: attack x with sword
         a rolls attack (1d20, needs 10): 10
         a rolls damage (1d8): 1
         a: advance east
         x rolls resisting (1d20, needs 12): 11
         x is prone
         x is at [2, 0]
         x rolls fall (2d6): 7
         x takes 7, and has 12",
    );
}

#[test]
fn g2_five_feet_can_be_fought_across_and_ten_cannot() {
    fight("bx", "1./##/ax", &["a: at = [0, 0]", "x: at = [1, 0]"]).play("a can attack x\nx can attack a");
    fight("bx", "2./##/ax", &["a: at = [0, 0]", "x: at = [1, 0]"]).play("a cannot attack\nx cannot attack");
}

#[test]
fn g3_a_unit_moves_through_allies_but_not_foes() {
    fight("shadowdark", "ab..x.", &[])
        .play("a can move to [2, 0]\na cannot move to [1, 0]\na cannot move to [4, 0]\na cannot move to [5, 0]");
}

#[test]
fn g3_a_large_unit_needs_room_and_is_reached_at_any_square() {
    fight("bx", "a.#...x/.......", &["a: squares = 2"]).play("a cannot move");
    fight("bx", "a../..x", &["a: squares = 2"]).play("a can attack x\nx can attack a");
}

#[test]
fn g3_a_long_weapon_reaches_and_engages_at_two_squares() {
    fight("bx", "a.x..", &["a: attacks = [{ name = 'whip', damage = 1, qualities = ['reach'] }]"])
        .play("a can attack x\nx cannot attack\nx can withdraw\na cannot withdraw");
}

#[test]
fn g3_an_able_foe_engages_even_with_no_attacks() {
    fight("bx", ".ax..y", &["x: attacks = []"]).play("a cannot move");
    fight("bx", ".ax..y", &["x: conditions = ['asleep']"]).play("a can move to [0, 0]");
}

#[test]
fn g3_a_unit_stopped_on_an_ally_goes_back() {
    fight("shadowdark", "a.b..../###x###", &[]).play(
        "a: move to [6, 0]
         x: interrupt
         x rolls interrupt (1d20, needs 11): 11
         a is at [1, 0]",
    );
}

#[test]
fn g4_a_flyer_crosses_all_but_walls_and_foes() {
    fight("bx", "aXT4~,.#..x", &["a: fly = 30"])
        .play("a can move to [1, 0]\na can move to [6, 0]\na cannot run to [8, 0]");
    fight("shadowdark", "ax.", &["a: fly = 30"]).play("a cannot move\nx can attack a");
}

#[test]
fn g4_a_rider_has_its_mounts_speed_and_falls_with_it() {
    fight("bx", "a..............x/................", &[RIDER]).play("a can move to [12, 0]\na cannot move to [13, 0]");
    let fight = fight("bx", "a.x/...", &[RIDER]).play(
        "x can attack a with
         x: attack horse with sword
         x rolls attack (1d20, needs 10): 10
         x rolls damage (1d8): 4
         horse dies
         a is prone",
    );
    assert_eq!((fight.state.footprint(fight.unit("a")).size, fight.state.outcome()), (1, None));
}

#[test]
fn g5_only_walls_block_sight() {
    fight("bx", "a.#.x", &[BOW]).play("a cannot fire");
    fight("bx", "abTXx", &[BOW]).play("a can fire short bow at x");
    fight("bx", "a.#.x", &["a: spells = ['magic missile']"]).play("a: cast magic missile\na cannot release");
}

#[test]
fn g6_a_side_with_nobody_conscious_is_out() {
    let fight = fight("bx", "axy", &["x: hp = 1", "y: conditions = ['paralysed']"]).play(
        "a: attack x with sword
         a rolls attack (1d20, needs 10): 10
         a rolls damage (1d8): 1
         Won by us (defeat)",
    );
    let scores = fight.state.encounter().sides().map(|side| fight.state.outcome().unwrap().score(side));
    assert_eq!(scores.collect::<Vec<_>>(), [1.0, 0.0]);
}

#[test]
fn g6_a_side_escapes_when_half_have_reached_an_exit() {
    fight("bx", "Eabc.....x", &["us: goal = 'escape'"]).play(
        "a: move to [0, 0]
         a has escaped
         no Won
         b: move to [0, 0]
         Won by us (escape)",
    );
}

#[test]
fn g6_time_is_a_win_for_one_survivor_and_else_a_draw() {
    let survive = "us: goal = 'survive'";
    fight("bx", "ax", &["max_rounds = 2", survive]).play("Round 2\nWon by us (survived)");
    fight("bx", "ax", &["max_rounds = 2", survive, "them: goal = 'survive'"]).play("A draw (survived)");
    let outcome = fight("bx", "ax", &["max_rounds = 2"]).play("A draw (time)").state.outcome().unwrap();
    assert_eq!((outcome.end(), outcome.score(SideId::FIRST)), (End::Time, 0.5));
}
