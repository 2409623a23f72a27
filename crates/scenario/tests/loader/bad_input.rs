use beleaguer_scenario::ErrorKind::{self, *};
use beleaguer_scenario::Scenario;

use crate::support::{fight, refusal};

#[track_caller]
fn assert_refused(text: &str, kind: ErrorKind, line: usize, words: &str) {
    let error = refusal(text);
    let message = error.to_string();
    assert!(message.starts_with(&format!("test.toml, line {line}: ")) && message.contains(words), "{message}");
    assert_eq!((error.kind(), error.file(), error.line()), (kind, "test.toml", Some(line)), "{message}");
}

#[test]
fn a_fault_in_a_unit_names_its_line_and_cause() {
    for (keys, kind, words) in [
        ("hitpoints = 3", UnknownKey, "unknown key `hitpoints`"),
        ("levle = 3", UnknownKey, "did you mean `level`?"),
        ("attacks = [{ damgae = '1d6' }]", UnknownKey, "did you mean `damage`?"),
        ("saves = { breth = 3 }", UnknownKey, "did you mean `breath`?"),
        ("mount = { like = 'horse', at = 'a' }", UnknownKey, "`at`"),
        ("spells = [{ name = 'zap', damage = 1, bonus = { armour = 1 } }]", UnknownKey, "`armour`"),
        ("like = 'gobblin'", UnknownName, "did you mean `goblin`?"),
        ("like = 'shadowdark/thoul'", UnknownName, "only the other book has it"),
        ("class = 'figther'", UnknownName, "did you mean `fighter`?"),
        ("spells = ['slep']", UnknownName, "did you mean `sleep`?"),
        ("spells = ['healing potion']", UnknownName, "item"),
        ("items = ['scroll of webb']", UnknownName, "did you mean `web`?"),
        ("maneuvers = ['beleager']", UnknownName, "did you mean `beleaguer`?"),
        ("ac = 15", Ambiguous, "`aac = 15` if it is ascending, or `aac = 4`"),
        ("ac = 5, aac = 14", Ambiguous, "not both"),
        ("thac0 = 19, attack_bonus = 0", Ambiguous, "not both"),
        ("max_hp = 5, max-hp = 6", Ambiguous, "twice"),
        ("at = [0, 0], count = 3", Ambiguous, "`near`"),
        ("count = 1000000000", PastLimit, "limit of 128"),
        ("count = 100, mount = 'horse'", PastLimit, "limit of 128"),
        ("count = 99999999999999999999", PastLimit, "64-bit"),
        ("hp = 1000000", PastLimit, "10000"),
        ("hp = '1000d6'", PastLimit, "100 dice"),
        ("attacks = [{ damage = 1, count = 9 }, { damage = 1, count = 9 }]", PastLimit, "limit of 16"),
        ("hp = 0", Invalid, "at least 1"),
        ("hp = 'lots'", Invalid, "dice such as"),
        ("hp = 9, max_hp = 5", Invalid, "max_hp"),
        ("count = -1", Invalid, "from 0 to 128"),
        ("speed = 7.5", Invalid, "whole number"),
        ("ac = '7 [13]'", Invalid, "add up to 19"),
        ("str = '+2'", Invalid, "a score"),
        ("maneuvers = ['smash']", Invalid, "with = [\"smash\"]"),
        ("attacks = [{ name = 'claw' }]", Invalid, "`damage`"),
        ("attacks = ['long bow']", Invalid, "under `missiles`"),
        ("missiles = ['mace']", Invalid, "needs a `range`"),
        ("mount = { mount = 'horse' }", Invalid, "cannot ride"),
        ("traits = [{ name = 'scary' }]", Invalid, "does nothing"),
        ("traits = [{ name = 'spit', range = 30, damage = 1 }]", Invalid, "`source"),
        ("spells = [{ name = 'zap', damage = 1, halves = true }]", Invalid, "without a `save`"),
        ("spells = ['web', { like = 'web', range = 5 }]", Invalid, "two different powers"),
        ("at = 'a'", Invalid, "needs a `map`"),
        ("at = [50, 50]", Invalid, "cannot stand at [50, 50]"),
        ("at = [[1, 1], [1, 1]]", Invalid, "overlaps"),
        ("hp = 1d6", Syntax, "hp = 1d6"),
    ] {
        assert_refused(&fight("bx", "", &format!("{{ {keys} }}")), kind, 5, words);
    }
}

#[test]
fn a_fault_at_the_top_names_its_line_and_cause() {
    for (rules, top, kind, words) in [
        ("bx", "max_round = 3", UnknownKey, "did you mean `max_rounds`?"),
        ("bx", "options.moral = false", UnknownKey, "did you mean `morale`?"),
        ("bx", "tuning.pres.to_hit = 1", UnknownKey, "did you mean `press`?"),
        ("bx", "tuning.press.ac = 1", UnknownKey, "did you mean `ac_bonus`?"),
        ("bx", "creature = [{ name = 'unused', hitdice = 1 }]", UnknownKey, "`hitdice`"),
        ("bx", "initiative = 'rde'", UnknownName, "did you mean `red`?"),
        ("bx", "creature = [{ name = 'imp' }, { name = 'Imp' }]", Ambiguous, "also defined"),
        ("shadowdark", "creature = [{ name = 'imp', ac = 2 }]", Ambiguous, "`aac = 17`"),
        ("bx", "max_rounds = 1000000", PastLimit, "limit of 10000"),
        ("bx", "tuning.press.to_hit = 999", PastLimit, "from -100 to 100"),
        ("bx", "format = 2", Unsupported, "only format 1"),
        ("bx", "now.rund = 2", UnknownKey, "did you mean `round`?"),
        ("bx", "map = 'inn.dd2vtt'", Unreadable, "inn.dd2vtt"),
        ("bx", "map = 'no-such-map.txt'", Unreadable, "no-such-map.txt"),
        ("bx", "bestiary = ['no-such-book.toml']", Unreadable, "no-such-book.toml"),
        ("bx", "initiative = { red = 0.7, blue = 0.7 }", Invalid, "add up to 1.4"),
        ("bx", "creature = [{ name = 'a', like = 'b' }, { name = 'b', like = 'a' }]", Invalid, "like itself"),
        ("bx", "with = ['stabilize']", Invalid, "no phased rule set"),
        ("shadowdark", "with = ['dodge']", Invalid, "only under phased rules"),
        ("shadowdark", "options.surprise = true", Invalid, "for phased rules"),
    ] {
        assert_refused(&fight(rules, top, "{}"), kind, 2, words);
    }
}

#[test]
fn a_fault_in_the_map_names_its_row() {
    assert_refused(&fight("bx", "map = '''\n....\n\n...\n'''", "{}"), Invalid, 5, "3 squares");
    assert_refused(&fight("bx", "map = [\n'....',\n'.?..']", "{}"), Invalid, 4, "`?` is no terrain");
    assert_refused(&fight("bx", &format!("map = '{}'", ".".repeat(129)), "{}"), PastLimit, 2, "128 x 128");
    assert_refused(&fight("bx", "map = 'a..'", "{ at = 'b' }"), UnknownName, 5, "did you mean `a`?");
    assert_refused(&fight("bx", "map = '...'", "{ count = 3 }"), Invalid, 5, "no room");
}

#[test]
fn a_fight_needs_rules_and_two_to_four_manned_sides() {
    assert_refused("", Invalid, 1, "`rules` is missing");
    assert_refused(&fight("bz", "", "{}"), UnknownName, 1, "did you mean `bx`?");
    assert_refused("rules = 'bx'\n[[side]]\nunit = [{}]", Invalid, 2, "2 to 4 sides");
    assert_refused(&format!("rules = 'bx'\n{}", "[[side]]\n".repeat(5)), PastLimit, 6, "2 to 4 sides");
    assert_refused(&fight("bx", "", ""), Invalid, 3, "no units");
    assert_refused(&fight("bx", "", "{}").replace("name = 'red'", "goal = 'escape'"), Invalid, 3, "no exit");
    assert_refused(&fight("bx", "house_rules = false", "{ maneuvers = ['press'] }"), Invalid, 5, "`house_rules`");
}

#[test]
fn deep_nesting_is_refused() {
    for depth in [30, 100_000] {
        let (lists, keys) = (format!("{}{}", "[".repeat(depth), "]".repeat(depth)), "a.".repeat(depth));
        assert_refused(&format!("map = {lists}"), PastLimit, 1, "nested");
        assert_refused(&format!("{keys}a = 1"), PastLimit, 1, "nested");
    }
}

#[test]
fn an_unknown_scenario_is_told_the_nearest() {
    let error = Scenario::load("goblin-mop").unwrap_err();
    assert!(error.to_string().contains("did you mean `goblin-mob`?"), "{error}");
}
