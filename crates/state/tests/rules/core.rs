//! What all rule sets share.

use crate::script::fight;

const CLERIC: &str = "a: class = 'cleric', level = 1";

/// `a` attacks `x`, and the roll is as given.
pub fn swing(roll: &str) -> String {
    format!("a: attack x with sword\na rolls attack ({roll}")
}

#[test]
fn c1_a_roll_and_its_bonuses_must_reach_the_armour_class() {
    let units = ["a: thac0 = 17, str = 16, attacks = [{ like = 'sword', name = 'sword', magic = 1 }]", "x: ac = 2"];
    fight("bx", "ax", &units).play(&swing("1d20, needs 12): 11")).play("no roll\nno takes");
    fight("bx", "ax", &units)
        .play(&swing("1d20, needs 12): 12"))
        .play("a rolls damage (1d8): 4\nx takes 7, and has 13");
}

#[test]
fn c1_a_twenty_hits_a_one_misses_and_a_hit_does_at_least_one() {
    fight("bx", "ax", &["a: attack_bonus = 15"]).play(&swing("1d20, needs 2): 1")).play("no roll");
    fight("bx", "ax", &["a: str = 3", "x: aac = 30"])
        .play(&swing("1d20, needs 20): 20"))
        .play("a rolls damage (1d8): 1\nx takes 1, and has 19");
}

#[test]
fn c1_in_shadowdark_strength_only_helps_to_hit_and_a_twenty_rolls_twice() {
    let strong = || fight("shadowdark", "ax", &["a: str = 16"]);
    strong().play(&swing("1d20, needs 7): 19")).play("a rolls damage (1d8): 4\nx takes 4, and has 16");
    strong().play(&swing("1d20, needs 7): 20")).play("a rolls damage (2d8): 9\nx takes 9, and has 11");
}

#[test]
fn c1_each_attack_of_a_routine_picks_its_target() {
    fight("bx", "xay", &["a: attacks = [{ like = 'sword', count = 2 }]"])
        .play(&swing("1d20, needs 10): 2"))
        .play("a: attack y with sword\na rolls attack (1d20, needs 10): 2\na cannot attack");
}

#[test]
fn c1_a_lost_weapon_leaves_a_fist() {
    fight("bx", "a..x", &["a: attacks = ['spear']"]).play(
        "a: throw spear at x
         a rolls attack (1d20, needs 9): 2
         x: move to [1, 0]
         Round 2
         a: attack x with fist
         a rolls attack (1d20, needs 10): 10
         a rolls damage (1d2): 2",
    );
}

#[test]
fn c2_modifiers_follow_the_base_game() {
    let phased =
        [(3, -3), (4, -2), (5, -2), (6, -1), (8, -1), (9, 0), (12, 0), (13, 1), (15, 1), (16, 2), (17, 2), (18, 3)];
    let shadowdark = [(1, -4), (3, -4), (4, -3), (9, -1), (10, 0), (11, 0), (12, 1), (17, 3), (18, 4), (20, 4)];
    for (rules, table) in [("bx", &phased[..]), ("shadowdark", &shadowdark[..])] {
        for (score, modifier) in table {
            fight(rules, "ax", &[&format!("a: str = {score}")])
                .play(&swing(&format!("1d20, needs {}): 1", 10 - modifier)));
        }
    }
}

#[test]
fn c2_saves_have_no_automatic_rolls() {
    let poison = |death: u8| {
        fight("bx", "ax", &["a: traits = ['poison']", &format!("x: saves = {{ death = {death} }}")])
            .play(&swing("1d20, needs 10): 10"))
            .play("a rolls damage (1d8): 1")
    };
    poison(1).play("no roll\nno dies");
    poison(21).play("no roll\nx dies");
}

#[test]
fn c2_advantage_and_disadvantage_cancel() {
    let (down, blind) = ("x: conditions = ['prone']", "a: conditions = ['blinded', 'prone']");
    fight("shadowdark", "ax", &[down]).play(&swing("1d20 with advantage, needs 10): 2"));
    fight("shadowdark", "ax", &[blind]).play(&swing("1d20 with disadvantage, needs 10): 2"));
    fight("shadowdark", "ax", &[down, blind]).play(&swing("1d20, needs 10): 2"));
}

#[test]
fn c3_doubling_multiplies_only_the_dice_and_two_make_three() {
    let thief = "a: class = 'thief', str = 13, attacks = [{ name = 'sword', damage = '1d6+1' }], traits = ['charge']";
    let ambush = |map| {
        fight("bx", map, &[thief, "options.surprise = true"])
            .play("us rolls surprise (1d6, needs 3): 3\nthem rolls surprise (1d6, needs 3): 1")
    };
    let blow = swing("1d20, needs 5): 5\na rolls damage (1d6): 4");
    ambush("ax").play(&blow).play("x takes 10, and has 10");
    ambush("a....x").play("a: move to [4, 0]").play(&blow).play("x takes 14, and has 6");
}

#[test]
fn c4_a_run_is_three_moves_that_stay_out_of_reach() {
    fight("bx", "a........x", &["a: speed = 10"]).play("a can run to [6, 0]\na cannot run to [7, 0]");
    fight("bx", "a...x", &["a: missiles = ['sling']"]).play("a cannot run to [3, 0]\na: run to [2, 0]\na cannot fire");
    fight("becmi", "...ax", &[]).play("a can move\na cannot run");
}

#[test]
fn c5_a_becmi_throw_adds_strength_to_damage_and_a_shot_does_not() {
    let unit = "a: str = 16, dex = 13, missiles = ['javelin', 'short bow']";
    fight("becmi", "a..x", &[unit]).play(
        "a: throw javelin at x
         a rolls attack (1d20, needs 8): 8
         a rolls damage (1d4): 1
         x takes 3, and has 17
         a can move
         Round 2
         a cannot throw
         a: move to [1, 0]
         a: fire short bow at x
         a rolls attack (1d20, needs 8): 8
         a rolls damage (1d6): 1
         x takes 1, and has 16",
    );
}

#[test]
fn c5_range_matters_and_the_engaged_do_not_shoot() {
    let dart = "a: missiles = [{ name = 'dart', damage = 1, range = [10, 20, 30] }]";
    for (map, needs) in [("a.x", 9), ("a...x", 10), ("a.....x", 11)] {
        fight("bx", map, &[dart]).play(&format!("a: fire dart at x\na rolls attack (1d20, needs {needs}): 2"));
    }
    fight("bx", "a......x", &[dart]).play("a cannot fire");
    fight("bx", "ax", &[dart]).play("a cannot fire");
    fight("shadowdark", "ax", &[dart]).play("a can fire");
}

#[test]
fn c5_breath_is_halved_by_a_save_and_runs_out() {
    fight("bx", "a.xy", &["a: hp = 9, traits = [{ like = 'acid breath', uses = 1 }]"]).play(
        "a: breathe acid breath at [2, 0]
         x rolls save (1d20, needs 15): 14
         x takes 9, and has 11
         y rolls save (1d20, needs 15): 15
         y takes 4, and has 16
         Round 2
         a cannot breathe",
    );
}

#[test]
fn c6_a_declared_spell_bars_moving_and_is_lost_to_a_hit() {
    let caster = "x: spells = ['magic missile']";
    fight("bx", "a..x", &[caster]).play("x: cast magic missile\nx cannot move\nx can release magic missile on a");
    fight("bx", "ax", &[caster]).play("x: cast magic missile").play(&swing("1d20, needs 10): 10")).play(
        "x loses the spell
         a rolls damage (1d8): 1
         x cannot release
         Round 2
         x cannot cast",
    );
}

#[test]
fn c6_an_item_cannot_be_disrupted() {
    fight("bx", "ax", &["x: items = ['healing potion']"]).play(&swing("1d20, needs 10): 10")).play(
        "a rolls damage (1d8): 8
         x: use healing potion on x
         x rolls effect (1d6): 2
         x regains 3, and has 15
         x cannot attack",
    );
}

#[test]
fn c6_in_shadowdark_a_spell_lasts_until_a_check_fails() {
    fight("shadowdark", "ax", &["a: class = 'wizard', int = 14, spells = ['burning hands']"]).play(
        "a: cast burning hands on a
         a rolls casting (1d20, needs 9): 9
         a rolls effect (1d6): 3
         x takes 3, and has 17
         Round 2
         a: cast burning hands on a
         a rolls casting (1d20, needs 9): 8
         a loses the spell
         Round 3
         a cannot cast",
    );
}

#[test]
fn c6_a_power_with_no_effect_is_never_offered() {
    fight("bx", "ax", &["a: spells = ['detect magic', 'shield']"]).play("a can cast shield\na cannot cast detect");
}

#[test]
fn c7_a_withdrawal_is_half_a_move_and_strikes_a_follower_once() {
    let withdrawn = || {
        fight("bx", "....ax/......", &[]).play(
            "a: withdraw
             a cannot withdraw to [0, 0]
             a cannot attack
             a: withdraw to [1, 0]",
        )
    };
    withdrawn().play("a cannot strike");
    withdrawn().play("x: move to [2, 0]\na: strike x with sword\na rolls attack (1d20, needs 10): 2\na cannot strike");
    fight("bx", "a..x", &[]).play("a cannot withdraw\na cannot retreat");
}

#[test]
fn c7_a_blow_at_a_follower_spends_an_attack_of_the_round_in_which_it_falls() {
    fight("bx", "ax....", &[]).play(
        "x: withdraw
         x: withdraw to [3, 0]
         Round 2
         a: move to [2, 0]
         x: strike a with sword
         x rolls attack (1d20, needs 10): 2
         x cannot attack",
    );
}

#[test]
fn c8_a_retreat_goes_far_and_leaves_the_unit_open_until_it_next_moves() {
    let retreat = || fight("bx", "ax.......", &["a: speed = 60", "x: shield = 'medium', aac = 15"]).play("x: retreat");
    retreat().play(&swing("1d20, needs 12): 2")).play("x cannot retreat to [3, 0]\nx can retreat to [4, 0]");
    retreat()
        .play("x: retreat to [7, 0]\nRound 2\na: move to [6, 0]")
        .play(&swing("1d20, needs 12): 2"))
        .play("Round 3")
        .play(&swing("1d20, needs 15): 2"));
}

#[test]
fn c9_only_in_bx_does_a_foes_reach_stop_a_move() {
    fight("bx", "a...../##x###", &[]).play("a can move to [1, 0]\na cannot move to [2, 0]");
    fight("bx", ".ax", &[]).play("a cannot move");
    fight("shadowdark", "a...../##x###", &[]).play("a can move to [5, 0]");
}

#[test]
fn c10_poison_kills_and_paralysis_leaves_a_unit_to_be_hit_without_a_roll() {
    let hit = |rider: &str| {
        fight("bx", "axy", &[&format!("a: traits = ['{rider}']")])
            .play(&swing("1d20, needs 10): 10"))
            .play("a rolls damage (1d8): 1")
    };
    hit("poison").play("x rolls save (1d20, needs 12): 11\nx dies");
    hit("poison").play("x rolls save (1d20, needs 12): 12\nno dies");
    hit("paralysis").play(
        "x rolls save (1d20, needs 14): 13
         x is paralysed
         x cannot attack
         Round 2
         a: attack x with sword
         a rolls damage (1d8): 2",
    );
}

#[test]
fn c10_regeneration_hugs_and_immunity() {
    let hit = swing("1d20, needs 10): 10\na rolls damage (1d8): 5");
    fight("bx", "ax", &["x: traits = ['regeneration']"]).play(&hit).play("x regains 3, and has 18");
    fight("bx", "ax", &["a: attacks = [{ like = 'sword', count = 2, traits = ['hug'] }]"])
        .play(&hit)
        .play("no roll")
        .play(&hit)
        .play("a rolls hug (2d8): 6\nx takes 6, and has 4");
    let immune = "x: traits = ['immune to plain weapons']";
    fight("bx", "ax", &[immune]).play(&hit).play("no takes");
    fight("bx", "ax", &[immune, "a: attacks = [{ like = 'sword', name = 'sword', magic = 1 }]"])
        .play(&swing("1d20, needs 9): 9\na rolls damage (1d8): 5\nx takes 6, and has 14"));
}

#[test]
fn c11_the_prone_are_easy_to_hit_and_stand_for_half_a_move() {
    fight("bx", "ax", &["x: conditions = ['prone']"])
        .play(&swing("1d20, needs 6): 2"))
        .play("x: attack a with sword\nx rolls attack (1d20, needs 12): 2");
    fight("bx", "a.......x", &["a: conditions = ['prone']"])
        .play("a cannot move\na: stand\na can move to [3, 0]\na cannot move to [4, 0]");
}

#[test]
fn c12_a_mind_limits_the_maneuvers() {
    fight("combined", ".ax", &["a: mind = 'mindless'"])
        .play("a can attack\na can move\na cannot press\na cannot withdraw");
    fight("combined", ".ax", &["a: mind = 'animal'"])
        .play("a can press\na can withdraw\na cannot feint\na cannot defend");
    fight("combined", ".ax", &[]).play("a can feint\na can defend\na cannot smash");
}

#[test]
fn c13_turning_needs_seven_nine_or_eleven_by_rank() {
    for (hit_dice, needs) in
        [("hd = 1", 7), ("hd = 2", 9), ("hd = 2, attacks = [{ like = 'sword', traits = ['paralysis'] }]", 11)]
    {
        let turn = |total: u8| {
            fight("bx", "a.x", &[CLERIC, &format!("x: traits = ['undead'], {hit_dice}")])
                .play(&format!("a: turn-undead\na rolls turning (2d6): {total}"))
        };
        turn(needs - 1).play("no roll\nno fled\nRound 2\na cannot turn-undead");
        turn(needs).play("a rolls creatures affected (2d6): 2\nx has fled");
    }
    fight("bx", "a.x", &[CLERIC, "x: traits = ['undead'], hd = 3"]).play("a cannot turn-undead");
}

#[test]
fn c13_lesser_undead_are_turned_or_destroyed_by_hit_dice() {
    let undead = ["x: traits = ['undead']", "y: traits = ['undead']", "z: traits = ['undead']"];
    for (level, fate) in [(2, "has fled"), (4, "dies")] {
        fight("bx", "a.xyz", &[&[&*format!("a: class = 'cleric', level = {level}")], &undead[..]].concat())
            .play(&format!("a: turn-undead\na rolls creatures affected (2d6): 2\nx {fate}\ny {fate}\nno z "));
    }
}
