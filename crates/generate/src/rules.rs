//! House rules drawn from all of the language. They need not be sensible, only valid.

use beleaguer_input::{Place, parse};
use beleaguer_rules::library::{Library, Section};
use beleaguer_rules::{Ending, Rules, Stat, Trigger, read};

use crate::Lots;

#[rustfmt::skip]
const TESTS: &[&str] = &[
    "hp <= max_hp / 2", "hp > 1", "engaged", "not engaged", "shield", "flanked", "not moved", "attacks_made == 0",
    "other.hp < hp", "other.hp < other.max_hp", "not other.large", "other.prone", "other.armed", "other.distance <= 10",
    "melee", "missile", "charging", "not magic", "natural >= 17", "natural == 1", "amount >= 2", "allies(10) >= 1",
    "foes(5, other.hp > 1) >= 1", "is('mark')", "other.is('mark')", "not other.is('mark')", "beside('wall')", "noted",
    "wields('reach')", "weapon.natural", "other.moved", "second_hit", "new", "other.giver", "other.withdrawing",
    "holding", "other.held", "not other.held", "other.seen", "other.sees", "dark", "fire", "margin >= 4", "armour > 0",
    "tally('count') > 0", "other.tally('count') < 2",
];
const AMOUNTS: &[&str] = &["1", "2", "'1d2'", "'1d3'", "'1d2 + str_mod'", "'amount / 2'", "'weapon.dice'", "'hp / 2'"];
const CONDITIONS: &[&str] =
    &["prone", "paralysed", "asleep", "restrained", "blinded", "fleeing", "hasted", "unconscious", "charmed"];
const BANS: &[&str] = &["move", "attack", "melee", "missiles", "magic", "reactions"];
const ROLLS: &[&str] = &["save = 'death'", "save = 'spells', save_bonus = 3", "check = ['str', 'dex'], dc = 11"];
#[rustfmt::skip]
const PLAIN_RESULTS: &[&str] = &[
    "kills = true", "set_hp = 1", "cures = 'prone'", "ends = 'mark'", "lose = 'weapon'", "lose = 'shield'", "push = 5",
    "push = 10", "pull = 10", "attack = 'other'", "attack = 'another'", "attack = 'any', spends = true", "cancel = true",
    "attack = 'any', this_attack = { to_hit = -2 }", "note = 'noted'", "intercept = true", "amount = 'amount - 1'",
    "amount = 'amount + 1d2'", "max_hp = 'max_hp - 1'", "drain = { level = 1 }", "drain = { con = 6 }", "leaves = 'fled'",
    "leaves = 'dead'", "approach = 10", "flee = 10", "flee = 15, blinks = true", "summon = 'normal rat'", "ends = 'spells'",
    "tally = { count = \"min(2, tally('count') + 1)\" }", "attack = 'other', whole_routine = true",
];
const WAYS_OUT: &[&str] = &["", "", "", ", instead = { name = 'duck', condition = 'prone' }"];
/// How deep steps stand inside each other.
const DEPTH: usize = 2;

/// A `maneuver` key with so many rules, named from `rule-1` on, for the top of a scenario.
pub fn random_rules(seed: u64, count: usize) -> String {
    let mut lots = Lots(seed);
    let rule = |number| {
        // The way of use is drawn once, or those that are most often valid would crowd out the others.
        let usage = usage(&mut lots);
        let mut draws =
            std::iter::repeat_with(|| format!("  {{ name = 'rule-{number}', {} }},\n", body(&mut lots, &usage)));
        draws.find(|rule| is_valid(rule)).unwrap_or_default()
    };
    format!("maneuver = [\n{}]\n", (1..=count).map(rule).collect::<String>())
}

fn is_valid(rule: &str) -> bool {
    let mut library = Library::new(Rules::Bx);
    let file = parse(&format!("maneuver = [{rule}]"), &Place::file("rule"));
    if file.and_then(|file| library.own.add_file(&file, false)).is_err() {
        return false;
    }
    let read = |entry| read::ability(&library, &library.expand(entry)?, Section::Maneuver, 1);
    library.own.entries(Section::Maneuver).all(|entry| read(entry).is_ok())
}

fn usage(lots: &mut Lots) -> String {
    match lots.among(0..=10) {
        0 => "use = 'stance'".into(),
        1 => "use = 'declared'".into(),
        2 => format!("use = 'declared attack', late = {}", lots.one_in(2)),
        3 => format!("use = 'attack', weapons = '{}'", lots.pick(&["melee", "melee", "any", "missiles"])),
        4 => format!(
            "use = 'action', target = '{}', range = {}",
            lots.pick(&["foe", "ally", "self"]),
            lots.pick(&[5, 30])
        ),
        5 => "use = 'always'".into(),
        6 => format!("use = 'free action', target = '{}', range = 30", lots.pick(&["foe", "ally"])),
        _ => {
            // Only an effect runs out.
            let moments = Vec::from_iter(Trigger::ALL.iter().filter(|&&it| it != Trigger::RunsOut));
            format!("use = '{}', when = '{}'", lots.pick(&["option", "reaction", "automatic"]), lots.pick(&moments))
        }
    }
}

fn body(lots: &mut Lots, usage: &str) -> String {
    let mut keys = vec![usage.to_owned(), "mind = 'mindless'".into()];
    keys.extend(limits(lots));
    keys.extend(lots.one_in(2).then(|| bonus(lots)));
    keys.extend(lots.one_in(4).then(|| format!("forbids = '{}'", lots.pick(BANS))));
    keys.extend((!lots.one_in(3)).then(|| steps(lots, "do", DEPTH)));
    keys.extend(lots.one_in(3).then(|| format!("part = [{}, {}]", part(lots, DEPTH), part(lots, 1))));
    keys.join(", ")
}

fn limits(lots: &mut Lots) -> Vec<String> {
    let test = lots.one_in(2).then(|| format!("if = \"{}\"", lots.pick(TESTS)));
    let uses =
        lots.one_in(2).then(|| format!("uses = {}, per = '{}'", lots.among(1..=2), lots.pick(&["round", "fight"])));
    test.into_iter().chain(uses).collect()
}

fn part(lots: &mut Lots, depth: usize) -> String {
    let mut keys = limits(lots);
    keys.push(match lots.one_in(3) {
        true => bonus(lots),
        false => format!("when = '{}', {}", lots.pick(Trigger::ALL), steps(lots, "do", depth)),
    });
    format!("{{ {} }}", keys.join(", "))
}

fn bonus(lots: &mut Lots) -> String {
    let stat = lots.pick(Stat::ALL);
    let value = match stat.neutral() {
        _ if stat.is_switch() => "true",
        100 => lots.pick(&["0", "50", "200"]),
        1 => "2",
        i32::MIN => "16",
        _ => lots.pick(&["-3", "2", "'engagers'", "'if(hp > 1, 2, -2)'"]),
    };
    format!("bonus = {{ {stat} = {value} }}")
}

fn steps(lots: &mut Lots, key: &str, depth: usize) -> String {
    let all = Vec::from_iter((0..lots.pick(&[1, 1, 2])).map(|_| format!("{{ {} }}", step(lots, depth))));
    format!("{key} = [{}]", all.join(", "))
}

fn step(lots: &mut Lots, depth: usize) -> String {
    let inner = depth.saturating_sub(1);
    let result = match lots.among(if depth == 0 { 4..=11 } else { 0..=11 }) {
        0 => format!("{}, {}{}", lots.pick(ROLLS), steps(lots, "fail", inner), lots.pick(WAYS_OUT)),
        1 => format!("roll = '1d4', needs = 3, {}, {}", steps(lots, "pass", inner), steps(lots, "fail", inner)),
        2 => format!("if = \"{}\", {}, {}", lots.pick(TESTS), steps(lots, "do", inner), steps(lots, "else", inner)),
        3 => {
            let (key, camp) = (lots.pick(&["each", "each", "nearest"]), lots.pick(&["foe", "ally"]));
            format!("{key} = '{camp}', within = 10, {}", steps(lots, "do", inner))
        }
        4 => format!(
            "damage = {}{}",
            lots.pick(AMOUNTS),
            lots.pick(&["", ", kind = 'fire'", ", save = 'breath', halves = true"])
        ),
        5 => format!("healing = {}", lots.pick(AMOUNTS)),
        6 | 7 => effect(lots, depth),
        _ => lots.pick(PLAIN_RESULTS).into(),
    };
    result + lots.pick(&["", "", "", ", on = 'self'", ", on = 'other'"])
}

fn effect(lots: &mut Lots, depth: usize) -> String {
    let what = match lots.among(if depth == 0 { 1..=5 } else { 0..=5 }) {
        0 => format!("part = {}", part(lots, 0)),
        1 => format!("condition = '{}'", lots.pick(CONDITIONS)),
        2 => format!("forbids = '{}'", lots.pick(BANS)),
        3 => format!("grip = '{}'", lots.pick(&["holds", "clings", "swallows"])),
        _ => bonus(lots),
    };
    let end = match lots.among(0..=5) {
        0 => format!("rounds = {}", lots.pick(&["1", "'1d2'"])),
        1 => "escape = { save = 'paralysis' }".into(),
        2 => "delayed = true, until = 'end of next round'".into(),
        _ => format!("until = '{}'", lots.pick(Ending::ALL)),
    };
    format!("{what}, {end}{}", lots.pick(&["", ", name = 'mark'"]))
}
