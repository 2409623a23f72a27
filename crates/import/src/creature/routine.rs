//! The grammar of attacks: `2 x claw (1d4), 1 x bite (1d8 + poison) or breath`, and `1 spear (close/near) +2 (1d6)`.

use beleaguer_blocks::re;
use beleaguer_blocks::words::{self, BRACKETS, is_a_weapon, number, number_in, split_outside_brackets};

use super::damage::{Harm, share_out};

/// One kind of blow, as printed.
#[derive(Clone, Debug, Default)]
pub struct Attack {
    pub count: i32,
    pub name: String,
    /// The weapon that a bracket names.
    pub kind: String,
    /// A printed total.
    pub to_hit: Option<i32>,
    /// A figure that is followed by "to hit", which may be a total or an addition.
    pub aim: Option<i32>,
    /// Added to the creature's own bonus.
    pub bonus: i32,
    pub magic: i32,
    pub harm: Harm,
    /// The farthest that it is said to go, in feet.
    pub range: Option<i32>,
    /// Its short, medium and long ranges, if it has three.
    pub bands: Option<[i32; 3]>,
    /// It is also for use in melee.
    pub is_close: bool,
    /// Its number is one of several that the block allows.
    pub varies: bool,
    pub is_counted: bool,
    /// What its brackets say that is not understood.
    pub remarks: Vec<String>,
}

#[derive(Default)]
pub struct Routines {
    /// Those that the creature chooses among.
    pub options: Vec<Vec<Attack>>,
    /// An attack bonus that stands before them all.
    pub bonus: Option<i32>,
    /// Damage that no attack has.
    pub left_over: Vec<String>,
}

/// Whether an attack of this name needs no roll to hit, unless it has a bonus for one.
pub fn is_a_power(name: &str) -> bool {
    re!(r"breath|gaze|song|spray|spit|spore|cloud|lightning|blast|whirl|swallow|spells?$|^magic$|^special$|^see below$")
        .is_match(name)
}

/// The texts are in lower case.
pub fn routines(attacks: &str, damage: Option<&str>) -> Routines {
    let mut routines = Routines::default();
    let opening = re!(r"^([+-]\d+)\s*[,;:]\s*");
    routines.bonus = number_in(opening, attacks);
    let attacks = opening.replace(attacks, "");
    let (attacks, total) = without_total(&attacks);
    let spans = re!(r"(^|[,;\[]\s*)(\d+)\s*(?:or|to|-)\s*\d+(\s*x\b|\s+[a-z]{3}|$)");
    // Three blows in two rounds are played as the one that it is sure of.
    let fraction = number_in(re!(r"^(\d)/2$"), attacks).map(|blows| (blows / 2).max(1).to_string());
    let varies = spans.is_match(attacks) || fraction.is_some();
    let attacks = spans.replace(fraction.as_deref().unwrap_or(attacks), "$1$2$3");
    let attacks = re!(r",\s*each\b|,? see below$|(natural \d+) or \d+").replace_all(&attacks, "$1");
    for option in split_outside_brackets(&attacks, re!(r"\bor\b")) {
        let option = option.strip_prefix('[').map_or(option.into(), |inside| inside.replacen(']', "", 1));
        // A stroke, or a plus before another attack with its own bracket or number, parts two attacks.
        let option =
            re!(r"\+\s*(\d+\s*x\s*[a-z]|\d+ [a-z]+ ?\()|(\))\s*\+\s*([a-z][a-z ]*\()").replace_all(&option, "$2, $1$3");
        let parts = split_outside_brackets(&option, re!(r"[,;&]|\band\b|\s/\s|/\s*(?:$)"));
        let parts = parts.into_iter().flat_map(split_at_strokes);
        routines.options.push(parts.map(|part| Attack { varies, ..attack(part) }).collect());
    }
    if let (Some(total), Some(routine)) = (total, routines.options.first_mut()) {
        let spare = total - routine.iter().map(|attack| attack.count).sum::<i32>();
        routine.iter_mut().take(1).filter(|first| !first.is_counted).for_each(|first| first.count += spare.max(0));
    }
    if let Some(damage) = damage {
        routines.left_over = share_out(&mut routines.options, damage);
    }
    routines
}

/// `3 (2 claws, 1 bite)` gives the number of blows, and then the attacks.
fn without_total(text: &str) -> (&str, Option<i32>) {
    let found = re!(r"^(\d+)(?: or \d+)?\s*\(([^()]*[a-z]{3}[^()]*)\)$").captures(text);
    let found = found.filter(|it| words::take_dice(&it[2]).is_none() && !it[2].contains("see below"));
    found.map_or((text, None), |found| (found.get(2).map_or(text, |it| it.as_str()), number(&found[1])))
}

/// `2 claws/1 bite`, and `claw/claw/bite`; but `1 horn/head butt` has two names for one attack.
fn split_at_strokes(text: &str) -> Vec<&str> {
    let parts = split_outside_brackets(text, re!(r"/"));
    let is_one = matches!(parts[..], [first, second] if first.starts_with("1 ") && !second.starts_with(char::is_numeric) && !first.ends_with(')'));
    if is_one || re!(r"\d\s*/\s*(round|day|rd)").is_match(&BRACKETS.replace_all(text, "")) { vec![text] } else { parts }
}

fn attack(text: &str) -> Attack {
    let mut attack = Attack { count: 1, ..Attack::default() };
    let mut brackets = BRACKETS.find_iter(text).peekable();
    while let Some(bracket) = brackets.next() {
        let inside = bracket.as_str()[1..].strip_suffix(')').unwrap_or(&bracket.as_str()[1..]);
        attack.read_bracket(inside.trim(), brackets.peek().is_none());
    }
    let bare = BRACKETS.replace_all(text, " ");
    // `goat: 1 x gore` names a head, and `att` is a label that was printed twice.
    let mut bare = re!(r"^[a-z]+:\s*(\d)|^att\s+").replace(bare.trim(), "$1").into_owned();
    attack.read_count(&mut bare);
    if let Some(found) = re!(r"^\+(\d)\s+([a-z].*)|^([a-z][a-z ]*?)\s*\+(\d)(\s+[+-]\s?\d+\s*)$").captures(&bare) {
        attack.magic = found.get(1).or(found.get(4)).and_then(|plus| number(plus.as_str())).unwrap_or(0);
        bare = [2, 3, 5].iter().filter_map(|&at| found.get(at)).map(|it| it.as_str()).collect();
    }
    // `bite 1d6`, with no brackets.
    if attack.harm.dice.is_none()
        && let Some(found) = re!(r"\b\d*d\d.*|\b\d+-\d.*").find(&bare)
    {
        attack.harm = Harm::read(found.as_str());
        bare.truncate(found.start());
    }
    if let Some(found) = re!(r"(?:\bat\s*)?([+-]\s?\d+)\s*(?:to hit)?\s*$").captures(&bare) {
        attack.to_hit = number(&found[1]);
        bare.truncate(bare.len() - found[0].len());
    }
    let mut parts = re!(r"\+|\bplus\b").split(&bare).map(|part| Vec::from_iter(part.split_whitespace()).join(" "));
    attack.name = parts.next().unwrap_or_default().trim_matches(|sign: char| !sign.is_alphanumeric()).into();
    attack.name = format!("{} {}", attack.name, attack.kind).trim().into();
    attack
        .harm
        .riders
        .extend(parts.map(|part| part.trim_start_matches("1 ").into()).filter(|it: &String| !it.is_empty()));
    attack
}

impl Attack {
    /// A long phrase with no number and no dice is a remark, and takes no figure from the list of damage.
    pub fn is_plausible(&self) -> bool {
        self.is_counted || self.harm.dice.is_some() || self.name.split(' ').count() <= 2
    }

    fn read_count(&mut self, bare: &mut String) {
        let before = re!(
            r"^(?:(\d+)d(\d+)\s*x?\s+([a-z])|(\d+)\s*(?:x\b\s*|x([a-z]{3}))?($|[^d\d-]|d[a-z])|(one|two|three|four|six)\s)"
        );
        if let Some(found) = before.captures(bare) {
            let group = |at: usize| found.get(at).and_then(|it| words::count(it.as_str()));
            let mean = group(1).zip(group(2)).map(|(count, sides)| count * (sides + 1) / 2);
            self.count = group(4).or(group(7)).or(mean).unwrap_or(1);
            self.is_counted = true;
            let name_starts =
                [3, 5, 6].into_iter().find_map(|at| found.get(at)).map_or(found[0].len(), |it| it.start());
            *bare = bare[name_starts..].trim_start().into();
        }
        if let Some(found) = re!(r"\s*\bx\s*(\d+)\b").captures(bare) {
            self.count *= number(&found[1]).unwrap_or(1).min(99);
            self.is_counted = true;
            *bare = bare.replacen(&found[0], " ", 1);
        }
    }

    fn read_bracket(&mut self, inside: &str, is_last: bool) {
        let mut rest = Vec::new();
        for clause in split_outside_brackets(inside, re!(r"[,;]")) {
            if re!(r"^((double|triple|close|near|far)[\s/]*)+$").is_match(clause) {
                (self.range, self.is_close) = (words::distance(clause), clause.contains("close"));
            } else if re!(r"^(range:?[\s\d/'ft.-]+|[\d/' ]*(ft\.?|feet)?\s*range|\d+'(/\d+')+)$").is_match(clause) {
                let feet = Vec::from_iter(re!(r"\d+").find_iter(clause).filter_map(|it| number(it.as_str())));
                self.range = Some(feet.last().copied().unwrap_or(0));
                self.bands = feet.try_into().ok().filter(|bands: &[i32; 3]| bands.is_sorted());
            } else if let Some(bonus) = number_in(re!(r"^([+-]\d+)\s*attack bonus$"), clause) {
                self.bonus = bonus;
            } else if let Some(aim) = number_in(re!(r"^([+-]\d+)\s*to.hit$"), clause) {
                self.aim = Some(aim);
            } else if let Some(to_hit) = number_in(re!(r"^([+-]\d+)$"), clause) {
                self.to_hit = Some(to_hit);
            } else if let Some(times) = number_in(re!(r"^x\s*(\d)$"), clause) {
                self.count *= times;
            } else if is_a_weapon(clause)
                && !clause.contains([' ', '('])
                && !clause.contains(char::is_numeric)
                && clause != "weapon"
            {
                self.kind = clause.into();
            } else if clause == "thrown" || clause == "ranged" {
                self.range = self.range.or(Some(0));
            } else if !re!(r"^(\d+\s*%|see below|special|each|melee)$").is_match(clause) {
                rest.push(clause);
            }
        }
        // The damage comes first, whatever was said before it.
        rest.sort_by_key(|clause| !re!(r"^(\d*d\d|\d+)").is_match(clause));
        let text = rest.join(", ");
        let is_harm = is_last && !text.starts_with("or ") || words::take_dice(&text).is_some();
        if self.harm.dice.is_none() && is_harm && !text.is_empty() {
            self.harm = Harm::read(&text);
        } else if !text.is_empty() {
            self.remarks.push(text);
        }
    }
}
