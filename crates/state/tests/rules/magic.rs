//! The bundled spells and items.

use crate::core::swing;
use crate::script::{Fight, fight};

const PERSON: &str = "x: traits = ['person']";

/// Under B/X, `a` has declared a spell.
fn declared(spell: &str, level: u8, map: &str, settings: &[&str]) -> Fight {
    let caster = format!("a: class = 'magic-user', level = {level}, spells = ['{spell}']");
    fight("bx", map, &[&[&*caster], settings].concat()).play(&format!("a: cast {spell}"))
}

/// Under Shadowdark, `a` has cast a spell of this tier with a roll of 15.
fn cast(spell: &str, tier: u8, aim: &str, map: &str, settings: &[&str]) -> Fight {
    let caster = format!("a: class = 'wizard', level = 4, spells = ['{spell}']");
    let die = if spell == "magic missile" { "1d20 with advantage" } else { "1d20" };
    fight("shadowdark", map, &[&[&*caster], settings].concat())
        .play(&format!("a: cast {spell} {aim}\na rolls casting ({die}, needs {}): 15", 10 + tier))
}

#[test]
fn magic_missile_never_misses_and_grows_with_level() {
    for (level, missiles) in [(5, 1), (6, 3), (11, 5)] {
        let volley = "a: release magic missile on x\na rolls effect (1d6): 1\n".repeat(missiles);
        declared("magic missile", level, "a.x", &[]).play(&volley).play("a cannot release");
    }
    cast("magic missile", 1, "on x", "a.x", &[]).play("a rolls effect (1d4): 3\nx takes 3, and has 17");
}

#[test]
fn sleep_takes_the_weakest_first_and_a_blow_wakes() {
    let foes = ["w: hd = 4", "x: hd = 2", "y: traits = ['undead']", "z: hd = '4+1'"];
    declared("sleep", 1, "axwyz", &foes).play(
        "a can release sleep (one) on z
         a: release sleep (group) at [2, 0]
         a rolls creatures affected (2d8): 5
         no w is asleep
         no y is asleep
         x is asleep
         Round 2
         a: attack x with sword
         a rolls damage (1d8): 1
         x is no longer asleep",
    );
    cast("sleep", 1, "at [2, 0]", "a.xy", &["x: level = 2", "y: level = 3"]).play("no y is asleep\nx is asleep");
}

#[test]
fn shields_of_magic_set_or_raise_the_armour_class() {
    let blow = |needs: u8| format!("x: attack a with sword\nx rolls attack (1d20, needs {needs}): 2");
    declared("shield", 1, "ax..y", &["y: missiles = ['sling']"])
        .play("a: release shield on a\ny: fire sling at a\ny rolls attack (1d20, needs 16): 2")
        .play(&blow(15));
    cast("mage armor", 1, "on a", "ax", &[]).play(&blow(14));
    cast("shield of faith", 1, "on a", "ax", &[]).play("Round 5").play(&blow(12)).play("Round 7").play(&blow(10));
}

#[test]
fn cures_heal_by_touch_up_to_the_most() {
    let hurt = "b: hp = 5, max_hp = 9, conditions = ['paralysed']";
    let cure = || declared("cure light wounds", 1, "ba.x", &[hurt]);
    cure().play("a: release cure light wounds (heal) on b\na rolls effect (1d6): 6\nb regains 4, and has 9");
    cure().play("a: release cure light wounds (free) on b\nb is no longer paralysed");
    declared("cure light wounds", 1, "b.a.x", &[hurt]).play("a cannot release");
    cast("cure wounds", 1, "on b", "ba.x", &[hurt]).play("a rolls effect (3d6): 3\nb regains 3, and has 8");
}

#[test]
fn bless_helps_allies_that_are_not_engaged() {
    let blow = |name: &str, needs: u8, taken: u8| {
        format!(
            "{name}: attack x with sword\n{name} rolls attack (1d20, needs {needs}): 20\n{name} rolls damage (1d8): 1\nx takes {taken}"
        )
    };
    declared("bless", 1, "ab.xc", &[])
        .play("a: release bless at [2, 0]\nRound 2\nb: move to [2, 0]")
        .play(&blow("b", 9, 2).replace("takes 2", "takes 2, and has 18"))
        .play(&blow("c", 10, 1).replace("takes 1", "takes 1, and has 17"));
    cast("holy weapon", 1, "on a", "ax", &[])
        .play("Round 2")
        .play(&swing("1d20, needs 9): 9\na rolls damage (1d8): 1\nx takes 2, and has 18"));
}

#[test]
fn hold_person_holds_only_persons() {
    let hold = || declared("hold person", 3, "a.xy", &[PERSON]);
    hold().play("a cannot release hold person (one) on y\na: release hold person (one) on x\nx rolls save (1d20, needs 18): 17\nx is paralysed");
    hold().play("a: release hold person (group) at [2, 0]\na rolls creatures affected (1d4): 4\nx rolls save (1d20, needs 16): 16\nno roll");
    cast("hold person", 2, "on x", "a.xy", &[PERSON]).play(
        "x is paralysed
         Round 2
         a rolls focus (1d20, needs 12): 12
         Round 3
         a rolls focus (1d20, needs 12): 11
         x is no longer paralysed",
    );
}

#[test]
fn a_web_restrains() {
    declared("web", 3, "a.x", &[]).play("a: release web at [2, 0]\nx is restrained\nx cannot move");
    cast("web", 2, "at [8, 0]", "a.......x", &[]).play(
        "x gets `web`
         x rolls web (1d20, needs 15): 14
         x cannot move
         Round 2
         x rolls web (1d20, needs 15): 15
         x can move",
    );
}

#[test]
fn a_fire_ball_burns_friend_and_foe_within_its_radius() {
    declared("fire ball", 5, "a....b...x....y", &[]).play(
        "a: release fire ball at [9, 0]
         a rolls effect (5d6): 15
         b rolls save (1d20, needs 16): 16
         b takes 7, and has 13
         x rolls save (1d20, needs 16): 15
         x takes 15, and has 5
         no roll",
    );
    cast("fireball", 3, "at [8, 0]", "a.......x...y", &[])
        .play("a rolls effect (4d6): 9\nno y takes\nx takes 9, and has 11");
}

#[test]
fn lightning_runs_in_a_line() {
    declared("lightning bolt", 5, "a.x.y/...z.", &[]).play(
        "a: release lightning bolt at [2, 0]
         a rolls effect (5d6): 5
         x rolls save (1d20, needs 16): 2
         y rolls save (1d20, needs 16): 2
         no roll",
    );
    cast("lightning bolt", 3, "at [2, 0]", "a.x.y/...z.", &[])
        .play("a rolls effect (3d6): 3\nno z takes\nx takes 3, and has 17\ny takes 3, and has 17");
}

#[test]
fn haste_doubles_moves_and_attacks() {
    declared("haste", 5, "a............x", &[])
        .play("a: release haste at [0, 0]\nRound 2\na: move to [12, 0]")
        .play(&swing("1d20, needs 10): 2"))
        .play(&swing("1d20, needs 10): 2"))
        .play("a cannot attack");
}

#[test]
fn a_priest_turns_undead_that_fail_against_its_roll() {
    cast("turn undead", 1, "on a", "a.x........", &["x: traits = ['undead'], cha = '-1'"])
        .play("a rolls effect (1d20): 15\nx is fleeing\nx is at [8, 0]");
    cast("turn undead", 1, "on a", "a.x........", &["x: traits = ['undead'], cha = '-1'"])
        .play("a rolls effect (1d20): 6\nx dies");
}

#[test]
fn wands_and_scrolls_are_used_up() {
    let zap = "a: use wand of magic missiles on x\na rolls effect (1d6): 1";
    fight("bx", "a.x", &["a: items = ['wand of magic missiles']"])
        .play(&format!("{zap}\nRound 2\n{zap}\nRound 3\n{zap}\nRound 4\na cannot use"));
    fight("shadowdark", "ax", &["a: class = 'wizard', spells = ['scroll of mage armor']"])
        .play("a: cast scroll of mage armor on a\na rolls casting (1d20, needs 11): 11\nRound 2\na cannot cast");
}
