//! The grammar of attacks: `2 x claw (1d4), 1 x bite (1d8 + poison) or breath`, `1 spear (close/near) +2 (1d6)`, and
//! `2 claws, 1 bite` beside a separate `1d4 claw, 1d8 bite`.

use beleaguer_state::Dice;

use crate::words::{self, number, number_in, split_outside_brackets};

/// One kind of blow, as printed.
#[derive(Clone, Debug, Default)]
pub struct Attack {
    pub count: i32,
    pub name: String,
    /// A printed total.
    pub to_hit: Option<i32>,
    /// Added to the creature's own bonus.
    pub bonus: i32,
    pub magic: i32,
    pub harm: Harm,
    /// The farthest that it is said to go, in feet.
    pub range: Option<i32>,
    /// It is also for use in melee.
    pub is_close: bool,
    /// Its number is one of several that the block allows.
    pub varies: bool,
}

/// What a hit does.
#[derive(Clone, Debug, Default)]
pub struct Harm {
    pub dice: Option<Dice>,
    /// The dice are not quite what is printed.
    pub is_guess: bool,
    pub per_level: bool,
    /// What follows a plus, or stands in place of dice.
    pub riders: Vec<String>,
    /// The words beside the dice.
    label: String,
}

/// The routines that a creature chooses among. The texts are in lower case.
pub fn routines(attacks: &str, damage: Option<&str>) -> Vec<Vec<Attack>> {
    let spans = re!(r"(^|[,;\[]\s*)(\d+)\s*(?:or|to|-)\s*\d+(\s*x\b|\s+[a-z]{3}|$)");
    // Three blows in two rounds are played as the one that it is sure of.
    let fraction =
        re!(r"^(\d)/2$").captures(attacks).and_then(|it| number(&it[1])).map(|blows| (blows / 2).max(1).to_string());
    let varies = spans.is_match(attacks) || fraction.is_some();
    let attacks = spans.replace(fraction.as_deref().unwrap_or(attacks), "$1$2$3");
    let attacks = re!(r",\s*each\b").replace_all(&attacks, "");
    let mut routines: Vec<Vec<_>> = Vec::new();
    for option in split_outside_brackets(&attacks, re!(r"\bor\b")) {
        let option = option.strip_prefix('[').map_or(option, |inside| inside.trim_end_matches(']'));
        let option = re!(r"([a-z)])\s*/\s*(\d)").replace_all(option, "$1, $2");
        let parts = split_outside_brackets(&option, re!(r"[,;&]|\band\b"));
        routines.push(parts.into_iter().map(|part| Attack { varies, ..attack(part) }).collect());
    }
    if let Some(damage) = damage {
        share_out(&mut routines, damage);
    }
    routines
}

fn attack(text: &str) -> Attack {
    let mut attack = Attack { count: 1, ..Attack::default() };
    let mut brackets = re!(r"\(((?:[^()]|\([^()]*\))*)\)?")
        .captures_iter(text)
        .filter_map(|it| Some(it.get(1)?.as_str().trim()))
        .peekable();
    while let Some(inside) = brackets.next() {
        if re!(r"^((double|triple|close|near|far)[\s/]*)+$").is_match(inside) {
            (attack.range, attack.is_close) = (words::distance(inside), inside.contains("close"));
        } else if let Some(feet) = number_in(re!(r"^(\d*)\s*(?:'|ft\.?|feet)?\s*range$|^range\s*(\d+)"), inside)
            .or(inside.ends_with("' range").then_some(0))
        {
            attack.range = Some(feet);
        } else if let Some(bonus) = number_in(re!(r"^([+-]\d+)\s*(?:attack bonus|to hit)"), inside) {
            attack.bonus = bonus;
        } else if let Some(found) = re!(r"^([+-]\d+)(?: to hit)?\s*[,;]\s*(.+)").captures(inside) {
            (attack.to_hit, attack.harm) = (number(&found[1]), harm(&found[2]));
        } else if attack.harm.dice.is_none() && (brackets.peek().is_none() || words::take_dice(inside).is_some()) {
            attack.harm = harm(inside);
        }
    }
    let bare = re!(r"\((?:[^()]|\([^()]*\))*\)?").replace_all(text, " ");
    // `goat: 1 x gore` names a head, and `att` is a label that was printed twice.
    let mut bare = re!(r"^[a-z ]+:\s*|^att\s+").replace(bare.trim(), "").into_owned();
    if let Some(found) = re!(r"^(?:(\d+)d(\d+)|(\d+))\s*(?:x\b)?\s*").captures(&bare) {
        let group = |at: usize| found.get(at).and_then(|it| number(it.as_str()));
        attack.count = group(3).or(group(1).zip(group(2)).map(|(count, sides)| count * (sides + 1) / 2)).unwrap_or(1);
        bare = bare[found[0].len()..].into();
    }
    if let Some(found) = re!(r"^\+(\d)\s+([a-z].*)|^([a-z][a-z ]*?)\s*\+(\d)(\s+[+-]\s?\d+\s*)$").captures(&bare) {
        attack.magic = found.get(1).or(found.get(4)).and_then(|plus| number(plus.as_str())).unwrap_or(0);
        bare = [2, 3, 5].iter().filter_map(|&at| found.get(at)).map(|it| it.as_str()).collect();
    }
    // `bite 1d6`, with no brackets.
    if attack.harm.dice.is_none()
        && let Some(found) = re!(r"\b\d*d\d.*|\b\d+-\d.*").find(&bare)
    {
        attack.harm = harm(found.as_str());
        bare.truncate(found.start());
    }
    if let Some(found) = re!(r"(?:\bat\s*)?([+-]\s?\d+)\s*(?:to hit)?\s*$").captures(&bare) {
        attack.to_hit = number(&found[1]);
        bare.truncate(bare.len() - found[0].len());
    }
    let mut parts = bare.split('+').map(|part| part.split_whitespace().collect::<Vec<_>>().join(" "));
    attack.name = parts.next().unwrap_or_default().trim_matches(|sign: char| !sign.is_alphanumeric()).into();
    attack.harm.riders.extend(parts.filter(|part| !part.is_empty()));
    attack
}

fn harm(text: &str) -> Harm {
    let mut harm = Harm::default();
    let by_weapon = re!(r"(?:\bor\s+)?(?:\bby\s+|^)weapon(?:\s+type)?\s*([+-]\s*\d+)?");
    let rest = by_weapon.replace_all(text, " ");
    // A remark in brackets is not more damage.
    let rest = re!(r"(\S)\s*\([^()]*\)").replace_all(&rest, "$1");
    let first = rest.split('+').next().unwrap_or_default();
    let rest = match (words::take_dice(&rest), re!(r"^\s*(\d+)\s*(?:hp|points?)?\b").captures(first)) {
        (Some((dice, rest)), flat) if flat.is_none() || words::take_dice(first).is_some() => {
            harm.dice = Some(dice);
            rest
        }
        (_, Some(flat)) => {
            harm.dice = number(&flat[1]).filter(|&amount| amount > 0).map(|amount| Dice::flat(amount as i16));
            rest[flat[0].len()..].into()
        }
        _ => rest.to_string(),
    };
    if harm.dice.is_none()
        && let Some(found) = by_weapon.captures(text)
    {
        harm.dice = words::dice(1, 6, found.get(1).and_then(|plus| number(plus.as_str())).unwrap_or(0));
        harm.is_guess = true;
    }
    if let (Some(dice), Some(times)) = (harm.dice, number_in(re!(r"^\s*x\s*(\d+)"), &rest)) {
        harm.dice = words::dice(i32::from(dice.count()) * times, dice.sides().into(), i32::from(dice.plus()) * times);
        harm.is_guess = true;
    }
    harm.per_level = re!(r"(per|/)\s*(hd|hit di)").is_match(&rest);
    let mut parts =
        re!(r"\+|\bplus\b|\band\b").split(&rest).map(|part| part.trim_matches(|sign: char| " ,.*".contains(sign)));
    harm.label = parts.next().unwrap_or_default().into();
    harm.riders.extend(Some(harm.label.clone()).filter(|label| harm.dice.is_none() && !label.is_empty()));
    harm.riders.extend(parts.filter(|part| !part.is_empty()).map(String::from));
    harm
}

/// Whether two texts share a word, in the singular or the plural.
pub fn are_akin(one: &str, other: &str) -> bool {
    let stems = |text: &str| -> Vec<String> {
        let words = text.split(|sign: char| !sign.is_alphabetic()).filter(|word| word.len() > 2);
        let words = words.filter(|word| !["the", "and", "per", "see", "below", "each"].contains(word));
        words.map(|word| word.replace("hooves", "hoof").trim_end_matches('s').chars().take(5).collect()).collect()
    };
    let theirs = stems(other);
    stems(one).iter().any(|stem| theirs.contains(stem))
}

/// Matches a list of damage to the attacks: by their words, or else in order.
fn share_out(routines: &mut Vec<Vec<Attack>>, damage: &str) {
    let damage = re!(r"\s*/\s*(round|rd|turn|hd|touch)\b").replace_all(damage, " per $1");
    let damage = re!(r",?\s*\bor\s+by\s+weapon(\s+type)?(\s*[+-]\s*\d+)?").replace_all(&damage, " weapon");
    let mut options: Vec<Vec<Harm>> = Vec::new();
    for option in split_outside_brackets(&damage, re!(r"\bor\b")) {
        options.push(Vec::new());
        for part in split_outside_brackets(option, re!(r"[,;/]")) {
            let (harm, all) = (harm(part), options.iter_mut().flatten());
            if part.starts_with('+') {
                all.for_each(|earlier| earlier.riders.extend(harm.riders.clone()));
            } else if let Some(option) = options.last_mut() {
                option.push(harm);
            }
        }
    }
    if routines.iter().flatten().all(|attack| attack.name.is_empty() || attack.name.starts_with("attack")) {
        let first = routines.iter().flatten().next().cloned().unwrap_or_default();
        *routines = options.into_iter().map(|harms| unnamed(harms, &first)).collect();
        return;
    }
    let harms = options.concat();
    // With more figures than kinds of attack, and no names to go by, there is one for each blow.
    if let (Some(routine), Some(figures)) = (routines.first_mut(), options.first())
        && figures.len() > routine.len()
        && routine.iter().map(|attack| attack.count).sum::<i32>() == figures.len() as i32
        && figures.iter().all(|harm| harm.label.is_empty())
    {
        let blows =
            routine.iter().flat_map(|attack| vec![Attack { count: 1, ..attack.clone() }; attack.count as usize]);
        *routine = blows.collect();
    }
    let about = |harm: &Harm| format!("{} {}", harm.label, harm.riders.last().map_or("", String::as_str));
    let names: Vec<_> = routines.iter().flatten().map(|attack| attack.name.clone()).collect();
    let is_free = |harm: &&Harm| !names.iter().any(|name| are_akin(name, &about(harm)));
    let (mut free, only) = (harms.iter().filter(is_free), harms.first().filter(|_| harms.len() == 1));
    for attack in routines.iter_mut().flatten().filter(|attack| attack.harm.dice.is_none()) {
        let named = |harm: &&Harm| are_akin(&attack.name, &about(harm));
        let is_blow = !re!(r"breath|gaze|spell|magic|see below|special").is_match(&attack.name);
        let found = harms.iter().find(named).or_else(|| if is_blow { free.next().or(only) } else { None });
        let Some(mut harm) = found.cloned() else { continue };
        // In `1d6 + poison sting`, the last word is the attack's name.
        let unnamed = |rider: &String| {
            rider.split(' ').filter(|word| !are_akin(word, &attack.name)).collect::<Vec<_>>().join(" ")
        };
        harm.riders = harm.riders.iter().map(unnamed).filter(|rider| !rider.is_empty()).collect();
        // `+ hug` among the attacks has its dice among the damage.
        for rider in std::mem::take(&mut attack.harm.riders) {
            let dice = harms
                .iter()
                .find(|harm| are_akin(&rider, &harm.label))
                .and_then(|harm| Some(format!("{} {}", harm.dice?, harm.label)));
            if !harm.riders.iter().any(|known| are_akin(known, &rider)) {
                harm.riders.push(dice.unwrap_or(rider));
            }
        }
        attack.harm = harm;
    }
}

/// `#AT 3, D 1-4/1-4/2-8`
fn unnamed(mut harms: Vec<Harm>, &Attack { count, varies, to_hit, .. }: &Attack) -> Vec<Attack> {
    // After a list of like blows, a rider is for them all.
    if let Some(last) = harms.last().cloned().filter(|last| harms.iter().all(|harm| harm.dice == last.dice)) {
        harms.iter_mut().filter(|harm| harm.riders.is_empty()).for_each(|harm| harm.riders.clone_from(&last.riders));
    }
    // With fewer figures than blows, the first is for the rest, as for two claws and a bite.
    let mut spare = (count - harms.len() as i32).max(0);
    let each = |harm: Harm| {
        let name = re!(r"[a-z][a-z -]+")
            .find(&harm.label)
            .map(|name| name.as_str().trim())
            .filter(|name| harm.dice.is_some() && !["each", "all"].contains(name));
        Attack {
            count: 1 + std::mem::take(&mut spare),
            name: name.unwrap_or_default().into(),
            harm,
            varies,
            to_hit,
            ..Attack::default()
        }
    };
    harms.into_iter().map(each).collect()
}
