//! The grammar of damage: `1d8 + poison`, `2-8`, and a list such as `1d4 claw, 1d8 bite` that stands apart from the attacks.

use beleaguer_blocks::re;
use beleaguer_blocks::words::{self, are_akin, number, number_in, split_outside_brackets};
use beleaguer_state::Dice;

use super::routine::{Attack, is_a_power};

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
    pub label: String,
}

impl Harm {
    pub fn read(text: &str) -> Self {
        let mut harm = Self::default();
        let by_weapon = re!(r"(?:\bor\s+)?(?:\b(?:by|as|per)\s+|^|\bor\s+)weapon(?:\s+type)?\s*([+-]\s*\d+)?");
        let rest = by_weapon.replace_all(text, " ");
        let rest = re!(r"\s*/\s*(round|rd|turn|hd|touch)\b").replace_all(&rest, " per $1");
        let mut parts = split_outside_brackets(&rest, re!(r"\+|\bplus\b|\band\b|&|[,;]")).into_iter().peekable();
        let mut first = parts.next().unwrap_or_default().to_owned();
        while let Some(plus) =
            parts.next_if(|next| re!(r"^\d+\s*($|\(|(hp|points?)$|[a-z]+$)").is_match(next) && !next.contains("str"))
        {
            first += &format!("+{plus}");
        }
        harm.label = harm.read_dice(&first);
        if let Some(found) = by_weapon.captures(text).filter(|_| harm.dice.is_none()) {
            harm.dice = words::dice(1, 6, found.get(1).and_then(|plus| number(plus.as_str())).unwrap_or(0));
            harm.is_guess = true;
        }
        if harm.dice.is_none() {
            harm.riders.extend(Some(std::mem::take(&mut harm.label)).filter(|label| !label.is_empty()));
        }
        harm.riders.extend(parts.map(|part| part.trim_matches(['.', '*', ' ']).to_owned()));
        harm.riders
            .retain(|rider| !re!(r"^(all|each|none|nil|(special,? )?\(?see below\)?|special|)$").is_match(rider));
        harm
    }

    /// Gives the words that are left.
    fn read_dice(&mut self, text: &str) -> String {
        let flat = re!(r"^(\d+)(?: or \d+)?\s*(?:hp|points?)?($|[^\d\s-]|\s+[^\d\s-])").captures(text);
        let rest = match (flat.filter(|_| !re!(r"^\d+\s*(d\d|x)").is_match(text)), words::take_dice(text)) {
            (Some(flat), _) => {
                self.dice = number(&flat[1]).filter(|&amount| amount > 0).map(|amount| Dice::flat(amount as i16));
                self.is_guess = text.contains(" or ");
                text[flat.get(2).map_or(0, |end| end.start())..].to_owned()
            }
            (None, Some((dice, rest)))
                if words::deepened(0, &text[..text.find(char::is_numeric).unwrap_or(0)]) == 0 =>
            {
                self.dice = Some(dice);
                rest
            }
            _ => text.into(),
        };
        let times = re!(r"^\s*x\s*(\d\d+)");
        if let (Some(dice), Some(times)) = (self.dice, number_in(times, &rest)) {
            self.dice =
                words::dice(i32::from(dice.count()) * times, dice.sides().into(), i32::from(dice.plus()) * times);
            self.is_guess = true;
        }
        let per_level = re!(r"per (hd|hit di[a-z]*)");
        self.per_level = per_level.is_match(&rest);
        // The same dice in another form are no more damage.
        let repeat = |found: &regex::Captures| match words::take_dice(&found[0]) {
            Some((dice, rest)) if Some(dice) == self.dice && !rest.contains(char::is_alphabetic) => String::new(),
            _ => found[0].to_owned(),
        };
        let rest = words::BRACKETS.replace_all(&rest, repeat);
        let rest = per_level.replace(&times.replace(&rest, ""), "").into_owned();
        rest.trim_matches(|sign: char| " ,.*".contains(sign)).into()
    }

    fn about(&self) -> String {
        format!("{} {}", self.label, self.riders.last().map_or("", String::as_str))
    }

    /// As a rider of another attack.
    fn in_words(&self) -> String {
        let first = format!("{} {}", self.dice.map_or(String::new(), |dice| dice.to_string()), self.label);
        Vec::from_iter(std::iter::once(first.trim()).chain(self.riders.iter().map(String::as_str)))
            .join(" ")
            .trim()
            .into()
    }
}

/// Matches a list of damage to the attacks: by their words, or else in order. Gives what is left over.
pub fn share_out(routines: &mut Vec<Vec<Attack>>, damage: &str) -> Vec<String> {
    let options = options(damage);
    if routines.iter().flatten().all(|attack| attack.name.is_empty() || attack.name.starts_with("attack")) {
        let first = routines.iter().flatten().next().cloned().unwrap_or_default();
        let remarks = Vec::from_iter(routines.iter().flatten().flat_map(|attack| attack.remarks.clone()));
        let counts = Vec::from_iter(routines.iter().map(|routine| routine.iter().map(|it| it.count).sum()));
        let count = |at: usize| counts.get(at).copied().unwrap_or(1);
        *routines = options.into_iter().enumerate().map(|(at, harms)| unnamed(harms, count(at), &first)).collect();
        // In `1d6 or fire`, the word is another attack.
        for attack in
            routines.iter_mut().skip(1).flatten().filter(|it| it.harm.dice.is_none() && it.harm.riders.len() == 1)
        {
            attack.name = attack.harm.riders.remove(0);
        }
        return remarks;
    }
    for (routine, figures) in routines.iter_mut().zip(&options) {
        split_into_blows(routine, figures);
    }
    let mut harms = Vec::from_iter(
        options
            .into_iter()
            .enumerate()
            .flat_map(|(at, all)| all.into_iter().map(move |harm| Share { option: at, harm, is_used: false })),
    );
    let names = Vec::from_iter(routines.iter().flatten().map(|attack| attack.name.clone()));
    let in_step = harms.last().is_some_and(|last| last.option + 1 == routines.len());
    for (at, routine) in routines.iter_mut().enumerate() {
        for attack in routine {
            give_harm(attack, in_step.then_some(at), &mut harms, &names);
        }
    }
    let mut left = Vec::new();
    for Share { harm, .. } in harms.into_iter().filter(|share| !share.is_used) {
        // `+ hug` among the attacks has its dice among the damage, and `1d4 per round` follows the last blow.
        let riders = routines.iter_mut().flatten().flat_map(|attack| &mut attack.harm.riders);
        if let Some(rider) = riders.into_iter().find(|rider| are_akin(rider, &harm.label) || rider.contains("breath")) {
            *rider = if harm.label.is_empty() { format!("{} {rider}", harm.in_words()) } else { harm.in_words() };
        } else if let Some(last) =
            routines.first_mut().and_then(|it| it.last_mut()).filter(|_| harm.label.contains("per round"))
        {
            last.harm.riders.push(harm.in_words());
        } else {
            left.push(harm.in_words());
        }
    }
    left
}

struct Share {
    /// Its place among those that "or" parts.
    option: usize,
    harm: Harm,
    is_used: bool,
}

fn options(damage: &str) -> Vec<Vec<Harm>> {
    let damage = re!(r"\s*/\s*(round|rd|turn|hd|touch)").replace_all(damage, " per $1 ");
    let damage = re!(r"(\d[a-z ]*?),?\s*\bor\s+(?:by\s+|as\s+)?weapon(\s+type)?(\s*[+-]\s*\d+)?")
        .replace_all(&damage, "$1 weapon");
    let mut options: Vec<Vec<Harm>> = Vec::new();
    for option in split_outside_brackets(&damage, re!(r"\bor\b")) {
        options.push(Vec::new());
        for part in split_outside_brackets(option, re!(r"[,;/]")) {
            if let Some(riders) = re!(r"^(?:\+|all plus|plus)(.*)").captures(part) {
                let riders = Harm::read(&riders[1]).riders;
                options.iter_mut().flatten().for_each(|earlier| earlier.riders.extend(riders.clone()));
                continue;
            }
            // `2 x 1d4`, or `1d4 (x2)`
            let times = re!(r"^(\d)\s*x\s*|\s*\(?\bx\s*(\d)\b\)?");
            let harm = Harm::read(&times.replace(part, ""));
            let count = number_in(times, part).unwrap_or(1) as usize;
            if harm.dice.is_some() || !harm.riders.is_empty() || re!(r"^(0|special|none|nil)").is_match(part) {
                options.last_mut().into_iter().for_each(|option| option.extend(vec![harm.clone(); count]));
            }
        }
    }
    options
}

/// With more figures than kinds of attack, there is one for each blow.
fn split_into_blows(routine: &mut Vec<Attack>, figures: &[Harm]) {
    let is_a_blow = |attack: &&Attack| !is_a_power(&attack.name) && attack.harm.dice.is_none() && attack.is_plausible();
    let blows: i32 = routine.iter().filter(is_a_blow).map(|attack| attack.count).sum();
    let kinds = routine.iter().filter(is_a_blow).count();
    let figures = Vec::from_iter(
        figures.iter().filter(|harm| harm.dice.is_some() || harm.riders.iter().all(|it| it.split(' ').count() < 3)),
    );
    if figures.len() > kinds && blows == figures.len() as i32 && figures.iter().all(|harm| harm.label.is_empty()) {
        let each = |attack: &Attack| match is_a_blow(&attack) {
            true => vec![Attack { count: 1, ..attack.clone() }; attack.count as usize],
            false => vec![attack.clone()],
        };
        *routine = routine.iter().flat_map(each).collect();
    } else if let [only] = &routine[..]
        && (2..=blows as usize).contains(&figures.len())
        && figures.iter().all(|harm| harm.dice.is_some() && !harm.label.contains("per round"))
    {
        // `3 bites`, with `1d6 snake bite, 1d8 panther bite`
        let counts = (0..figures.len()).map(|at| if at == 0 { blows + 1 - figures.len() as i32 } else { 1 });
        *routine = counts.map(|count| Attack { count, ..only.clone() }).collect();
    }
}

fn give_harm(attack: &mut Attack, option: Option<usize>, harms: &mut [Share], names: &[String]) {
    let is_power = is_a_power(&attack.name);
    let is_named = |share: &Share| {
        are_akin(&attack.name, &share.harm.about()) && (is_power || !share.harm.label.ends_with("breath"))
    };
    if attack.harm.dice.is_some() {
        // The list repeats what the attack's own bracket says.
        let is_repeat = |share: &&mut Share| !share.is_used && (share.harm.dice == attack.harm.dice || is_named(share));
        return harms.iter_mut().find(is_repeat).into_iter().for_each(|share| share.is_used = true);
    }
    let is_free = |share: &Share| {
        let is_anothers = names.iter().any(|name| are_akin(name, &share.harm.about()));
        let is_a_remark =
            share.harm.dice.is_none() && share.harm.about().split_whitespace().count() > 2 && harms.len() > 1;
        let fits = option.is_none_or(|option| option == share.option)
            && (!is_power || option.is_some_and(|at| at > 0) || share.harm.dice.is_some());
        !share.is_used && !is_anothers && !is_a_remark && fits && attack.is_plausible()
    };
    let is_sole =
        harms.iter().filter(|share| share.harm.dice.is_some()).count() == 1 && !is_power && attack.is_plausible();
    let found = (harms.iter().position(|share| is_named(share) && !share.is_used))
        .or_else(|| harms.iter().position(is_named))
        .or_else(|| harms.iter().position(is_free))
        .or_else(|| harms.iter().position(|share| is_sole && share.harm.dice.is_some()));
    let Some(share) = found.map(|at| &mut harms[at]) else { return };
    share.is_used = true;
    let mut harm = share.harm.clone();
    // `1d2 claw or bite`
    if harm.dice.is_none() && harm.riders == [attack.name.clone()] && !is_power {
        harm.dice = harms[0].harm.dice;
    }
    // In `1d6 + poison sting`, the last word is the attack's name.
    let unnamed =
        |rider: &String| Vec::from_iter(rider.split(' ').filter(|word| !are_akin(word, &attack.name))).join(" ");
    harm.riders = harm.riders.iter().map(unnamed).filter(|rider| !rider.is_empty()).collect();
    for rider in std::mem::take(&mut attack.harm.riders) {
        if !harm.riders.iter().any(|known| are_akin(known, &rider)) {
            harm.riders.push(rider);
        }
    }
    attack.harm = harm;
}

/// `#AT 3, D 1-4/1-4/2-8`
fn unnamed(mut harms: Vec<Harm>, count: i32, like: &Attack) -> Vec<Attack> {
    let blows = Vec::from_iter(harms.iter().filter(|harm| harm.dice.is_some()).cloned());
    // After a list of like blows, a rider is for them all.
    if let Some(last) = blows.last().filter(|last| blows.iter().all(|harm| harm.dice == last.dice)) {
        let plain = harms.iter_mut().filter(|harm| harm.riders.is_empty());
        plain.for_each(|harm| harm.riders.clone_from(&last.riders));
    }
    // With fewer figures than blows, the first is for the rest, as for two claws and a bite.
    let mut spare = (count - blows.len().max(1) as i32).max(0);
    let each = |harm: Harm| {
        let name = re!(r"^\(?([a-z][a-z -]+)\)?$").captures(&harm.label).map(|name| name[1].to_owned());
        let name = name.filter(|name| !re!(r"^(each|all|points?|hp|damage|per [a-z]+)$").is_match(name));
        let (varies, to_hit) = (like.varies, like.to_hit);
        Attack {
            count: 1 + std::mem::take(&mut spare),
            name: name.unwrap_or_default(),
            harm,
            varies,
            to_hit,
            ..Attack::default()
        }
    };
    harms.into_iter().map(each).collect()
}
