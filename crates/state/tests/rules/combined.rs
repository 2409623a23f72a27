//! Where the three sets of house rules meet.

use crate::becmi::LANCER;
use crate::core::swing;
use crate::script::fight;

#[test]
fn j1_reactions_return_with_the_round_and_checks_use_phased_modifiers() {
    let interrupt = "x: interrupt\nx rolls interrupt (1d20, needs 9): 2";
    fight("combined", "ab...../###x###", &["x: cha = 16, attacks = []"])
        .play("a: misstep to [5, 0]")
        .play(interrupt)
        .play("b: move to [3, 0]\nx cannot interrupt\nRound 2\na: misstep to [2, 0]")
        .play(interrupt);
}

#[test]
fn j1_a_defender_keeps_its_move_and_sand_lasts_through_the_next_round() {
    fight("combined", "ax.", &[])
        .play("x: defend")
        .play(&swing("1d20 with disadvantage, needs 10): 2"))
        .play("x can move\nx cannot attack\nRound 2")
        .play(&swing("1d20, needs 10): 2"));
    let answer = |roll: &str| format!("x: attack a with sword\nx rolls attack ({roll}, needs 10): 2");
    fight("combined", ":ax", &[])
        .play("a: throw-sand at x\nx rolls sand (1d20, needs 12): 11\nRound 2")
        .play(&answer("1d20 with disadvantage"))
        .play("Round 3")
        .play(&answer("1d20"));
}

#[test]
fn j2_whole_round_defences_do_not_mix_but_a_stance_may_feint() {
    for defence in ["dodge x", "full-parry", "defend"] {
        fight("combined", ".ax", &["x: weight = 340"]).play(&format!(
            "a cannot cautious and {defence}\na: {defence}\na cannot parry\na cannot defend\na cannot attack"
        ));
    }
    fight("combined", "a....x", &[LANCER]).play("a: press\na: move to [4, 0]\na can feint\na can disarm\na can lance");
}

#[test]
fn j3_a_step_meets_an_interrupt_then_a_misstep_then_a_parting_blow() {
    fight("combined", "a...../##x###", &[]).play(
        "a: misstep to [4, 0]
         a is at [1, 0]
         x: interrupt
         x rolls interrupt (1d20, needs 11): 2
         a is at [3, 0]
         x: parting-blow at a with sword
         x rolls attack (1d20, needs 8): 2
         a is at [4, 0]",
    );
}

#[test]
fn j3_an_interrupt_ends_a_pass_and_a_withdrawal_draws_none() {
    fight("combined", "a......../####x####", &["a: fly = 60"]).play(
        "a: pass to [3, 0]
         x: interrupt
         x rolls interrupt (1d20, needs 11): 11
         a cannot go on
         a can attack x",
    );
    fight("combined", "....ax/##y###", &[]).play("a: withdraw\na: withdraw to [1, 0]\ny cannot interrupt");
}

#[test]
fn j4_a_parried_or_dodged_attack_is_no_miss() {
    fight("combined", "ax.", &[]).play(
        "x: parry 1
         a: feint x with sword
         x: parry with sword
         x rolls parry (1d20, needs 12): 12
         x cannot slip
         Round 2
         x: attack a with sword
         x rolls attack (1d20, needs 10): 2",
    );
    fight("combined", "ax..", &["a: weight = 340"])
        .play("x: dodge a\na: attack x with sword\nx rolls dodge (1d20, needs 12): 12\nx cannot slip");
}

#[test]
fn j4_disarms_passes_and_blows_out_of_turn_give_no_advance_or_slip() {
    let blows = [("a: disarm x with sword", "a", "x"), ("a: pass to [1, 0]\na: strike x with sword", "a", "x")];
    for (blow, attacker, target) in
        blows.into_iter().chain([("a: move to [0, 0]\nx: parting-blow at a with sword", "x", "a")])
    {
        let rolled = |face: u8| {
            fight("combined", ".ax.", &["a: fly = 30"])
                .play(&format!("{blow}\n{attacker} rolls attack (1d20, needs 10): {face}"))
        };
        rolled(9).play(&format!("{target} cannot slip"));
        let effect = if blow.contains("disarm") { "disarm (1d20, needs 12)" } else { "damage (1d8)" };
        rolled(10).play(&format!("{attacker} rolls {effect}: 1\n{attacker} cannot advance"));
    }
    fight("combined", ".ax.", &[]).play(&swing("1d20, needs 10): 9")).play("x can slip");
}

#[test]
fn j5_flanking_and_a_retreat_are_one_bonus() {
    fight("combined", "axb/...", &[]).play("x: retreat").play(&swing("1d20, needs 8): 2"));
}

#[test]
fn j5_a_group_gets_no_position_and_its_strongest_member_advances() {
    fight("combined", "ax1/b##", &["b: at = [2, 0], str = 13"]).play(
        "a: all beleaguer x
         a: beleaguer x
         b rolls attack (1d20, needs 8): 8
         b rolls damage (1d8): 1
         a cannot advance
         b can advance",
    );
}

#[test]
fn a_smash_is_the_easier_to_halt() {
    fight("combined", "ax.", &["a: class = 'fighter'", "x: hp = 40, attacks = []"]).play(
        "a: smash
         a: smash x with sword
         a rolls attack (1d20, needs 15): 15
         a rolls damage (1d8): 1
         a: advance east
         x: halt
         x rolls halt (1d20, needs 5): 5",
    );
}
