//! Scenario texts drawn from a seed, with a little of everything that the rules know.

use beleaguer_scenario::{ErrorKind, Scenario};

use super::Lots;

const CLASSES: &[&str] =
    &["fighter", "fighter", "cleric", "thief", "magic-user", "mystic", "dwarf", "elf", "halfling", "normal-human"];
const WEAPONS: &[&str] = &[
    "'sword'",
    "'mace +1'",
    "'spear'",
    "'dagger'",
    "{ name = 'pike', damage = '1d10', qualities = ['reach', 'brace'] }",
    "{ name = 'maul', damage = '2d6', qualities = ['slow'] }",
    "{ name = 'rapier', damage = '1d8', mastery = 'expert' }",
];
const NATURAL_ATTACKS: &[&str] = &[
    "{ name = 'bite', damage = '2d8', natural = true }",
    "{ name = 'paw', damage = '1d4', count = 2, natural = true, qualities = ['parries'], traits = ['hug'] }",
    "{ name = 'claw', damage = '1d3', count = 3, natural = true, traits = ['paralysis'] }",
    "{ name = 'sting', damage = 0, natural = true, traits = ['poison'] }",
    "{ name = 'tail', damage = '1d6', natural = true, qualities = ['reach'], traits = ['trip'] }",
];
const LANCER: &str = "class = 'fighter', attacks = [{ name = 'lance', damage = '1d6', qualities = ['lance'] }]";
const MISSILES: &[&str] =
    &["'bow'", "'javelin'", "{ name = 'dart', damage = '1d3', range = 30, thrown = 3, count = 2 }"];
const TRAITS: &[&str] = &[
    "'undead'",
    "'undead'",
    "'person'",
    "'charge'",
    "'regeneration'",
    "'immune to plain weapons'",
    "'spit'",
    "'roar'",
];
const SPELLS: &[&str] =
    &["magic missile", "sleep", "cure wounds", "hold person", "web", "fire ball", "lightning bolt", "scroll of web"];
const PHASED_SPELLS: &[&str] = &["shield", "bless", "haste"];
const SHADOWDARK_SPELLS: &[&str] = &["mage armor", "shield of faith", "holy weapon", "burning hands", "turn undead"];
const ITEMS: &[&str] = &["healing potion", "wand of magic missiles", "wand of fire balls"];
const CONDITIONS: &[&str] = &["prone", "asleep", "restrained", "blinded", "hasted", "fleeing"];
const DEFINITIONS: &str = "
[[trait]]
name = 'trip'
condition = 'prone'
check = 'str'
dc = 12

[[trait]]
name = 'spit'
source = 'breath'
uses = 2
cone = [20, 15]
damage = '2d4'
save = 'breath'
halves = true

[[trait]]
name = 'roar'
source = 'breath'
burst = 10
condition = 'fleeing'
rounds = 1
check = 'wis'
dc = 10
";

/// Each unit starts in a cell of its own, which is as wide as the largest unit.
const CELL: usize = 3;

pub fn random_scenario(rules: &str, seed: u64) -> String {
    let mut lots = Lots::new(seed);
    let phased = rules != "shadowdark";
    let (columns, rows) = (3 + lots.below(2), 2 + lots.below(2));
    // The engine picks the size of its bitboards by the map's, so some maps have a wide margin.
    let margin = lots.pick(&[0, 0, 0, 0, 1, 5, 14]);
    let mut map = ground(&mut lots, columns * CELL + 2 * margin, rows * CELL + 2 * margin);
    let mut cells: Vec<_> = (0..columns * rows).map(|cell| (cell % columns, cell / columns)).collect();
    let exit = cells.swap_remove(lots.below(cells.len()));
    map[margin + exit.1 * CELL][margin + exit.0 * CELL] = 'E';

    let count = lots.pick(&[2, 2, 2, 3, 4]);
    let mut sides = vec![String::new(); count];
    for number in 0..count + lots.below(cells.len() - count + 1) {
        let (cell, (keys, size)) = (cells.swap_remove(lots.below(cells.len())), unit(&mut lots, phased));
        let [column, row] = [cell.0, cell.1].map(|at| margin + at * CELL + lots.below(CELL + 1 - size));
        let footing = lots.pick(&['.', '.', '.', '.', ',', '~', ':', '1', '2']);
        map[row..row + size].iter_mut().for_each(|squares| squares[column..column + size].fill(footing));
        sides[number % count] += &format!("  {{ name = 'unit {number}', at = [{column}, {row}], {keys} }},\n");
    }

    let map: Vec<String> = map.iter().map(|row| row.iter().collect()).collect();
    let mut text = format!("rules = '{rules}'\nmap = '''\n{}\n'''\n{}", map.join("\n"), settings(&mut lots, rules));
    for units in sides {
        let goal = lots.pick(&["defeat", "defeat", "defeat", "defeat", "escape", "survive"]);
        text += &format!("\n[[side]]\ngoal = '{goal}'\nunit = [\n{units}]\n");
    }
    text + DEFINITIONS
}

fn ground(lots: &mut Lots, width: usize, height: usize) -> Vec<Vec<char>> {
    let palette = lots.pick(&[".", "#", "#,~:TXE123", "#,~:TXE123", "XXT:", "1123", "~~~,"]);
    let (palette, rarity): (Vec<_>, _) = (palette.chars().collect(), 2 + lots.below(5));
    let mut square = || if lots.one_in(rarity) { lots.pick(&palette) } else { '.' };
    (0..height).map(|_| (0..width).map(|_| square()).collect()).collect()
}

fn settings(lots: &mut Lots, rules: &str) -> String {
    let mut text = format!("max_rounds = {}\nhouse_rules = {}\n", 4 + lots.below(9), !lots.one_in(8));
    let mut options = vec!["morale", "flanking", "high_ground", "standing_target"];
    if rules != "shadowdark" {
        options.extend(["surprise", "outdoors", "parry_fumbles", "pass_spreads_attacks"]);
        if lots.one_in(4) {
            text += &format!("with = ['{}']\n", lots.pick(&["bx", "becmi", "advance", "interrupt", "pass", "slip"]));
        }
    }
    text += "\n[options]\n";
    for option in options {
        if lots.one_in(2) {
            text += &format!("{option} = {}\n", !lots.one_in(3));
        }
    }
    text
}

/// A unit's keys, and the side of its footprint.
fn unit(lots: &mut Lots, phased: bool) -> (String, usize) {
    let is_lancer = lots.one_in(10);
    let (mut keys, mut size) = match lots.one_in(2) {
        _ if is_lancer => (vec![LANCER.to_owned()], 1),
        true => (character(lots, phased), 1),
        false => monster(lots),
    };
    keys.push(format!("hp = '{}', aac = {}", lots.pick(&["1d6", "3d8", "12", "40"]), 8 + lots.below(10)));
    keys.extend(["str", "dex", "con", "int", "wis", "cha"].map(|score| format!("{score} = {}", 5 + lots.below(14))));
    if phased && lots.one_in(3) {
        keys.push(format!("morale = {}", 6 + lots.below(6)));
    }
    if lots.one_in(8) {
        keys.push(format!("conditions = ['{}']", lots.pick(CONDITIONS)));
    }
    if is_lancer || size == 1 && lots.one_in(6) {
        size = 1 + lots.below(2);
        let (wings, hooves) = (lots.pick(&["", "", ", fly = 50"]), lots.pick(&["", NATURAL_ATTACKS[0]]));
        keys.push(format!(
            "mount = {{ hp = 6, squares = {size}, speed = 50, weight = 900, attacks = [{hooves}]{wings} }}"
        ));
    }
    (keys.join(", "), size)
}

fn character(lots: &mut Lots, phased: bool) -> Vec<String> {
    let weapon = lots.pick(WEAPONS);
    let mut keys = vec![
        format!("class = '{}', level = {}", lots.pick(CLASSES), lots.pick(&[1, 2, 3, 6, 12])),
        format!("attacks = [{weapon}], spare = [{}], missiles = [{}]", lots.pick(WEAPONS), lots.pick(MISSILES)),
        format!("shield = {}, bracers = {}", lots.pick(&["false", "'small'", "'medium'", "'large'"]), lots.one_in(4)),
    ];
    let own = if phased { PHASED_SPELLS } else { SHADOWDARK_SPELLS };
    keys.push(match lots.one_in(2) {
        true => format!("spells = ['{}', '{}']", lots.pick(SPELLS), lots.pick(own)),
        false => "spells = []".to_owned(),
    });
    if lots.one_in(4) {
        keys.push(format!("items = ['{}']", lots.pick(ITEMS)));
    }
    keys
}

fn monster(lots: &mut Lots) -> (Vec<String>, usize) {
    let size = lots.pick(&[1, 1, 1, 1, 2, 2, 3]);
    let attacks = match lots.below(8) {
        0 => String::new(),
        1..=3 => lots.pick(WEAPONS).to_owned(),
        4 | 5 => lots.pick(NATURAL_ATTACKS).to_owned(),
        _ => format!("{}, {}", lots.pick(NATURAL_ATTACKS), lots.pick(WEAPONS)),
    };
    let moves = ["speed = 30", "speed = 40", "speed = 15", "fly = 50", "swim = 40", "speed = 0, swim = 30"];
    let keys = vec![
        format!("hd = '{}', squares = {size}", lots.pick(&["1/2", "1", "2", "4+1", "9"])),
        format!("attacks = [{attacks}], traits = [{}]", if lots.one_in(3) { "" } else { lots.pick(TRAITS) }),
        format!("mind = '{}'", lots.pick(&["intelligent", "intelligent", "animal", "mindless"])),
        format!("weight = {}, {}", lots.pick(&[60, 170, 400]) * size, lots.pick(&moves)),
    ];
    (keys, size)
}

/// The same with random house rules, and now and then the bundled ones. Rules that pass a limit are drawn again.
pub fn with_house_rules(rules: &str, seed: u64) -> String {
    let bundled = ["cleave", "splinter-shield", "called-shot", "shield-wall", "rush", "grapple"];
    let bundled: String = bundled.iter().map(|name| format!("{{ name = '{name}', like = '{name}' }},")).collect();
    let draw = |attempt| match seed % 5 {
        0 => format!("maneuver = [{bundled}]\n"),
        _ => beleaguer_generate::random_rules(beleaguer_state::mix(seed, attempt), 4),
    };
    let fits = |text: &String| Scenario::parse(text, "test").err().is_none_or(|it| it.kind() != ErrorKind::PastLimit);
    (0..20).map(|attempt| draw(attempt) + &random_scenario(rules, seed)).find(fits).expect("most draws fit")
}

/// Half of the seeds give a fight with house rules.
pub fn any_scenario(seed: u64) -> String {
    let (rules, number) = (super::RULE_SETS[seed as usize % 4], seed / 8 * 4 + seed % 4);
    if seed % 8 < 4 { random_scenario(rules, number) } else { with_house_rules(rules, number) }
}
