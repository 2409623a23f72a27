//! House rules such as a designer might write: each buys something at a price, and may or may not be worth it.

use crate::Lots;

const SAVES: [&str; 3] = ["save = 'paralysis'", "save = 'death'", "check = ['str', 'dex'], dc = 12"];

/// A `maneuver` key with one to three of them.
pub(crate) fn some(lots: &mut Lots) -> String {
    let rules = (1..=lots.among(1..=3)).map(|number| format!("  {{ name = 'trick-{number}', {} }},\n", trick(lots)));
    format!("maneuver = [\n{}]\n", String::from_iter(rules))
}

fn trick(lots: &mut Lots) -> String {
    let (gain, price) = (boon(lots), bane(lots));
    let trade = if stat_of(&gain) == stat_of(&price) { gain.clone() } else { format!("{gain}, {price}") };
    let uses = lots.pick(&["", "", ", uses = 1", ", uses = 2"]);
    let until =
        lots.pick(&["rounds = 1", "rounds = 2", "rounds = 4", "until = 'end of next round'", "until = 'attacks'"]);
    let (save, dice) = (lots.pick(&SAVES), lots.pick(&["1d4", "1d6", "2d6"]));
    let harm = match lots.among(0..=5) {
        0 => "condition = 'prone'".into(),
        1 => format!(
            "condition = '{}', rounds = {}",
            lots.pick(&["blinded", "restrained", "fleeing"]),
            lots.among(1..=2)
        ),
        2 => format!("bonus = {{ {} }}, {until}", bane(lots)),
        3 => format!("push = {}", lots.pick(&[5, 10])),
        4 => "lose = 'weapon'".into(),
        _ => format!("damage = '{dice}'"),
    };
    let forbids = lots.pick(&["move", "attack", "melee", "reactions"]);
    match lots.among(0..=11) {
        0 => format!("use = 'stance', bonus = {{ {trade} }}"),
        1 => format!("use = 'declared', bonus = {{ {trade} }}{uses}"),
        2 => format!("use = 'declared', bonus = {{ {gain} }}, forbids = '{forbids}'"),
        3 => format!("use = 'declared attack', late = {}, bonus = {{ {trade} }}", lots.one_in(2)),
        4 => format!("use = 'attack', bonus = {{ to_hit = -{}, damage = {} }}", lots.among(1..=5), lots.among(1..=5)),
        5 => format!(
            "use = 'attack', bonus = {{ {} }}, {save}, fail = {{ {harm} }}",
            lots.pick(&["harmless = true", "to_hit = -2", "damage = -1"])
        ),
        6 => format!(
            "use = 'action', target = 'foe', range = {}, {save}, fail = {{ {harm} }}{uses}",
            lots.pick(&[5, 30])
        ),
        7 => {
            format!("use = 'action', target = '{}', bonus = {{ {gain} }}, {until}{uses}", lots.pick(&["self", "ally"]))
        }
        8 => format!("use = 'action', target = '{}', healing = '{dice}', uses = 1", lots.pick(&["self", "ally"])),
        9 => format!("use = 'free action', target = 'self', bonus = {{ {trade} }}, {until}, uses = 1"),
        10 => format!(
            "use = 'reaction', when = '{}', if = 'melee', attack = 'other', uses = 1",
            lots.pick(&["is missed", "is hit"])
        ),
        _ => format!("use = 'option', when = 'hits', do = {{ on = 'other', {harm} }}, uses = 1"),
    }
}

fn stat_of(bonus: &str) -> Option<&str> {
    bonus.split(' ').next()
}

fn boon(lots: &mut Lots) -> String {
    match lots.among(0..=7) {
        0 => {
            lots.pick(&["advantage = true", "foe_disadvantage = true", "damage_times = 2", "damage_taken = -1"]).into()
        }
        _ => format!("{} = {}", lots.pick(&["to_hit", "damage", "ac_bonus"]), lots.among(1..=4)),
    }
}

fn bane(lots: &mut Lots) -> String {
    match lots.among(0..=7) {
        0 => lots.pick(&["disadvantage = true", "foe_advantage = true", "speed_percent = 50"]).into(),
        _ => format!("{} = -{}", lots.pick(&["to_hit", "damage", "ac_bonus", "ac_bonus"]), lots.among(1..=4)),
    }
}
