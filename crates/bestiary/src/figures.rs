//! Level, hit points, attack bonus and saves.

use beleaguer_state::Dice;
use beleaguer_state::setup::{Attribute, Class, HitDice, RuleSet, Save, limits};

use beleaguer_rules::read::scaling;
use beleaguer_rules::{Formula, Stat, progression};

use crate::builder::Draft;
use beleaguer_input::Node;
use beleaguer_input::Result;

/// The level after which a phased character gains no more dice.
const NAME_LEVEL: u8 = 9;

pub(crate) fn read(draft: &mut Draft, rules: &RuleSet) -> Result<()> {
    let given = draft.layers.one_of(&["level", "hd"])?;
    let class = draft.creature.class;
    // Hit dice make it fight as a monster whatever its class, as the books' dwarves and elves do.
    let fights_as =
        if matches!(given, Some(("hd", _))) && class != Class::NormalHuman { Class::Monster } else { class };
    match given {
        Some(("hd", hd)) => draft.creature.level = hd.hit_dice()?,
        Some((_, level)) => draft.creature.level = HitDice::new(level.level()?, 0),
        None if class == Class::NormalHuman => draft.creature.level = HitDice::new(0, 0),
        None => {}
    }
    draft.defaults.extend(given.is_none().then_some("level"));
    read_hit_points(draft, fights_as, rules)?;
    // A B/X creature keeps its B/X bonus under Shadowdark, where levels give none.
    let tables = given.map(|(_, given)| given.book).filter(|_| !rules.base.is_classic()).unwrap_or(rules.base);
    draft.creature.attack_bonus = match draft.layers.one_of(&["thac0", "attack_bonus"])? {
        Some(("thac0", thac0)) => 19 - thac0.integer(-50..=50i16)?,
        Some((_, bonus)) => bonus.bonus()?,
        None => {
            draft.defaults.push("attack_bonus");
            progression::attack_bonus(fights_as, draft.creature.level, tables)
        }
    };
    read_saves(draft, rules)
}

fn read_hit_points(draft: &mut Draft, class: Class, rules: &RuleSet) -> Result<()> {
    let most = draft.layers.read("max_hp", |most| most.integer(1..=limits::HIT_POINTS as i16))?;
    draft.creature.max_hp = most.map(i16::unsigned_abs);
    draft.creature.hp = match (draft.layers.get("hp"), most) {
        (Some(hp), _) => {
            let dice = scaling::dice(&hp, draft.creature.level.dice)?;
            Some(dice).filter(|dice| dice.max() >= 1).ok_or_else(|| hp.expected("at least 1"))?
        }
        (None, Some(most)) => Dice::flat(most),
        (None, None) => {
            draft.defaults.push("hp");
            usual_hit_points(draft, class, rules)
        }
    };
    Ok(())
}

/// What its traits add to hit points that nothing gave.
pub(crate) fn add_hit_points(Draft { creature, defaults, .. }: &mut Draft) {
    let parts = creature.traits.iter().flat_map(|it| &it.parts).filter(|part| part.test.is_none());
    for bonus in parts.flat_map(|part| &part.bonus).filter(|_| defaults.contains(&"hp")) {
        if let (Stat::HitPoints, Formula::Number(more)) = *bonus {
            let hp = creature.hp;
            creature.hp = Dice::new(hp.count(), hp.sides(), (hp.plus() + more as i16).max(1 - hp.count() as i16));
        }
    }
}

fn usual_hit_points(Draft { creature, kit, .. }: &Draft, class: Class, rules: &RuleSet) -> Dice {
    let HitDice { dice: level, plus } = creature.level;
    let con = rules.modifier(creature.score(Attribute::Con));
    let (dice, sides, bonus) = match class {
        _ if level == 0 => (1, 4, 0),
        Class::Monster if rules.base.is_classic() => (level, 8, 0),
        Class::Monster => (level, 8, con),
        _ if rules.base.is_classic() => {
            let dice = level.min(NAME_LEVEL);
            (dice, kit.hit_die, con * i16::from(dice) + kit.hp_after_ninth * i16::from(level - dice))
        }
        _ => (level, kit.hit_die, con),
    };
    let hp = Dice::new(dice.into(), sides, bonus + i16::from(plus));
    if hp.max() < 1 { Dice::flat(1) } else { hp }
}

fn read_saves(Draft { layers, creature, defaults, .. }: &mut Draft, rules: &RuleSet) -> Result<()> {
    let save_as = layers.get("save_as");
    let (class, level) = save_as.as_deref().map_or(Ok((creature.class, creature.level.dice)), class_and_level)?;
    creature.saves = progression::saves(class, level, rules.base);
    if let Some((dc, scores)) = rules.saves_by_checks {
        creature.saves = scores.map(|score| (dc - rules.modifier(creature.score(score))).max(1) as u8);
    }
    let keys: Vec<_> = Save::ALL.iter().map(|save| save.name()).collect();
    for saves in layers.all("saves").rev().filter(|saves| save_as.is_none_or(|newer| saves.depth <= newer.depth)) {
        let table = saves.node.table_of(&keys)?;
        for (key, slot) in keys.iter().zip(&mut creature.saves) {
            *slot = table.read(key, |number| number.integer(1..=30))?.unwrap_or(*slot);
        }
    }
    defaults.extend(layers.any(&["saves", "save_as"]).is_none().then_some("saves"));
    Ok(())
}

/// Reads `"cleric 3"`, `"normal human"`, or a fighter's level alone.
fn class_and_level(node: &Node) -> Result<(Class, u8)> {
    let figure = node.figure().ok_or_else(|| node.expected("a class and a level, such as \"fighter 2\""))?;
    let class = figure.trim_end_matches(|c: char| c.is_ascii_digit());
    let level = if class.len() == figure.len() { 1 } else { node.with_text(&figure[class.len()..]).level()? };
    Ok((if class.is_empty() { Class::Fighter } else { node.with_text(class).named()? }, level))
}
