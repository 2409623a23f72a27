//! A scenario's `[tuning]` changes play.

use crate::core::swing;
use crate::script::fight;

#[test]
fn tuned_numbers_change_the_rolls() {
    let hit = "a: attack x with sword\na rolls attack (1d20, needs 10): 10\na rolls damage (1d8): 1";
    let cases = [
        ("press.to_hit = 3", "a: press\na: attack x with sword\na rolls attack (1d20, needs 7): 2"),
        ("cautious.ac_bonus = 4", "x: cautious\na: attack x with sword\na rolls attack (1d20, needs 14): 2"),
        ("beleaguer.to_hit_per_member = 2", "a: all beleaguer x\na: beleaguer x\na rolls attack (1d20, needs 6): 2"),
        (
            "parry.save_bonus = 3",
            "x: parry 1\na: attack x with sword\nx: parry with sword\nx rolls parry (1d20, needs 9): 9",
        ),
        ("dodge.weight_percent = 100", "x can dodge a"),
        ("full-parry.foe_to_hit = -6", "x: full-parry\na: attack x with sword\na rolls attack (1d20, needs 16): 2"),
        ("smash.to_hit = -1", "a: smash\na: smash x with sword\na rolls attack (1d20, needs 11): 2"),
        ("disarm.to_hit = -2", "a: disarm x with sword\na rolls attack (1d20, needs 12): 2"),
        ("feint.surprise = 4", "a: feint x with sword\nx rolls feint (1d6, needs 5): 1"),
        ("throw-sand.dc = 15", "a: throw-sand at x\nx rolls sand (1d20, needs 15): 1"),
        ("multi-attack.hits_on = 10", &format!("{hit}\na can attack x with sword (multi-attack)")),
        ("halt.dc = 5", &format!("{hit}\na: advance east\nx: halt\nx rolls halt (1d20, needs 5): 5")),
        ("advance.resist_dc = 18", &format!("{hit}\na: advance east\nx rolls resisting (1d20, needs 18): 5")),
    ];
    for (number, script) in cases {
        fight("combined", "ax/b:", &[&format!("tuning.{number}"), "a: class = 'fighter'"]).play(script);
    }
    fight("shadowdark", "axb", &["tuning.flanking.to_hit = 5"]).play(&swing("1d20, needs 5): 2"));
}
