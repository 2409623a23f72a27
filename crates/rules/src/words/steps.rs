use crate::{Attack, Bonus, Filter, Formula, Gear, Lasting, Operator, Stat, Step, Test, TestRoll, Who};

/// Farther than this is as far as the eye can see.
const FAR: u16 = 600;

/// Such as "the other saves against death: if it fails, the other is slain".
pub fn steps_in_words(steps: &[Step]) -> String {
    let last = steps.len().saturating_sub(1);
    let one = |(at, step): (usize, &Step)| {
        // Brackets show where a branch ends.
        let branches = step.branches().iter().any(|branch| !branch.is_empty());
        if branches && at < last { format!("({})", step.in_words()) } else { step.in_words() }
    };
    match steps {
        [] => "nothing happens".into(),
        _ => Vec::from_iter(steps.iter().enumerate().map(one)).join(", and "),
    }
}

pub(super) fn series(items: &[String]) -> String {
    match items {
        [rest @ .., last] if !rest.is_empty() => format!("{} and {last}", rest.join(", ")),
        _ => items.concat(),
    }
}

pub(super) fn bonus_in_words(bonus: &Bonus) -> String {
    let one = |(stat, value): &(Stat, Formula)| match value {
        Formula::Number(number) if *number == stat.neutral() => None,
        Formula::Number(number) => {
            Some(stat.meaning().replace("+#", &format!("{number:+}")).replace('#', &number.to_string()))
        }
        _ if stat.is_switch() => Some(format!("{} if {}", stat.meaning(), value.in_words())),
        _ => Some(stat.meaning().replace('#', &format!("({})", value.in_words()))),
    };
    let phrases = Vec::from_iter(bonus.iter().filter_map(one));
    if phrases.is_empty() { "no change".into() } else { phrases.join(", ") }
}

impl Step {
    fn in_words(&self) -> String {
        match self {
            Self::If { test, then, otherwise } if otherwise.is_empty() => {
                format!("if {}, {}", test.in_words(), steps_in_words(then))
            }
            Self::If { test, then, otherwise } => {
                format!("if {}, {}; otherwise {}", test.in_words(), branch(then), steps_in_words(otherwise))
            }
            Self::Only { filter, then, .. } => {
                let is_said = matches!(then[..], [Self::Harm { .. }]) && filter.in_words().len() == filter.kinds.len();
                let limits = if is_said { String::new() } else { format!(" ({})", filter.in_words().join(", ")) };
                steps_in_words(then) + &limits
            }
            Self::Each { camp, within, test, only_nearest, steps } => {
                let which = test.as_ref().map_or(String::new(), |test| format!(" where {}", test.in_words()));
                let each = if *only_nearest { "the nearest" } else { "each" };
                let near = if *within >= FAR { "in sight".into() } else { format!("within {within} ft") };
                format!("with {each} {} {near} as the other{which}: {}", camp.meaning(), steps_in_words(steps))
            }
            Self::Summon { creature, number, steps, .. } if steps.is_empty() => {
                format!("{} {creature} joins its side", bracketed(number))
            }
            Self::Summon { creature, number, steps, .. } => {
                format!("{} {creature} joins its side, each as the other: {}", bracketed(number), steps_in_words(steps))
            }
            Self::Instead { by, name, chosen, otherwise } => {
                format!(
                    "{} may choose `{name}`, and {}; otherwise {}",
                    by.meaning(),
                    branch(chosen),
                    steps_in_words(otherwise)
                )
            }
            Self::MaxHp { on, hp } => format!("{} hit points when unhurt become {}", on.possessive(), bracketed(hp)),
            Self::Drain { on, score, amount } => {
                let what = score.map_or("level", |score| score.meaning());
                format!("{} {what} is drained by {}", on.possessive(), bracketed(amount))
            }
            Self::Tally { on, name, value } => {
                format!("{} tally of `{name}` becomes {}", on.possessive(), bracketed(value))
            }
            Self::Leave { on, is_dead: true } => format!("{} is out of the fight, and counts as dead", on.meaning()),
            Self::Leave { on, is_dead: false } => format!("{} leaves the fight", on.meaning()),
            Self::Go { on, feet, way } => {
                let verb = if way.blinks { "blinks" } else { "moves" };
                let heading = if way.is_away { "away from its foes" } else { "nearer" };
                format!("{} {verb} up to {} ft {heading}", on.meaning(), bracketed(feet))
            }
            Self::Restore(power) => format!("it regains a use of `{power}`"),
            Self::Roll(dice) => format!("it rolls {dice}"),
            Self::Test(test) => test.in_words(),
            Self::Harm { on, amount, kinds } => {
                let kinds: String = kinds.iter().map(|kind| format!(" {kind}")).collect();
                format!("{} takes {}{kinds} damage", on.meaning(), bracketed(amount))
            }
            Self::Kill { on } => format!("{} loses all its hit points", on.meaning()),
            Self::Heal { on, amount } => format!("{} regains {} hit points", on.meaning(), bracketed(amount)),
            Self::SetHp { on, hp } => format!("{} is left with {} hp", on.meaning(), bracketed(hp)),
            Self::Cure { on, condition } => format!("{} is no longer {condition}", on.meaning()),
            Self::End { on, name } => format!("{} is rid of `{name}`", on.meaning()),
            Self::Give { on, lasting } => lasting.in_words(*on),
            Self::Lose { on, gear: Gear::Weapon } => format!("{} drops its weapon", on.meaning()),
            Self::Lose { on, gear: Gear::Shield } => format!("{} shield breaks", on.possessive()),
            Self::Push { on, feet: Formula::Both(Operator::Minus, parts) } if parts[0] == Formula::Number(0) => {
                format!("{} is pulled {} ft nearer", on.meaning(), bracketed(&parts[1]))
            }
            Self::Push { on, feet } => format!("{} is forced {} ft back", on.meaning(), bracketed(feet)),
            Self::Attack(attack) => attack.in_words(),
            Self::Modify(bonus) => format!("for this attack, {}", bonus_in_words(bonus)),
            Self::Amount(amount) => format!("the damage becomes {}", amount.in_words()),
            Self::Note(note) => format!("the attack is noted as {note}"),
            Self::Intercept => "the attack falls on it instead".into(),
            Self::Cancel => "the attack or damage does nothing".into(),
        }
    }
}

fn bracketed(value: &Formula) -> String {
    match value {
        Formula::Number(_) | Formula::Dice(_) => value.in_words(),
        _ => format!("({})", value.in_words()),
    }
}

/// Steps that another branch follows.
fn branch(steps: &[Step]) -> String {
    let forks = steps.last().is_some_and(|last| last.branches().iter().any(|branch| !branch.is_empty()));
    if forks { format!("({})", steps_in_words(steps)) } else { steps_in_words(steps) }
}

impl Test {
    fn in_words(&self) -> String {
        let mut words = match &self.roll {
            TestRoll::Save(save) => format!("{} saves against {save}", self.by.meaning()),
            TestRoll::Check(scores, dc) => {
                let scores = Vec::from_iter(scores.iter().map(|score| score.meaning())).join(" or ");
                format!("{} checks {scores} against DC {}", self.by.meaning(), bracketed(dc))
            }
            TestRoll::Dice(dice, total) => format!("{} rolls {dice} and needs {}", self.by.meaning(), bracketed(total)),
        };
        match self.bonus {
            Formula::Number(0) => {}
            Formula::Number(bonus) => words += &format!(" at {bonus:+}"),
            ref bonus => words += &format!(" with ({}) added", bonus.in_words()),
        }
        words.extend(self.hindered.as_ref().map(|test| format!(", with disadvantage if {}", test.in_words())));
        if !self.fail.is_empty() {
            words += &format!("; on a failure {}", branch(&self.fail));
        }
        if self.halves {
            words += "; a success halves the damage";
        }
        if !self.pass.is_empty() {
            words += &format!("; on a success {}", steps_in_words(&self.pass));
        }
        words
    }
}

impl Attack {
    fn in_words(&self) -> String {
        let kind = match (self.is_whole_routine, self.spends) {
            (true, _) => "spends all its attacks",
            (_, true) => "spends one of its attacks",
            _ => "makes one more attack",
        };
        let using = self.using.as_ref().map_or(String::new(), |test| format!(", where {}", test.in_words()));
        let bonus =
            if self.bonus.is_empty() { String::new() } else { format!(", with {}", bonus_in_words(&self.bonus)) };
        format!("it {kind} on {} in reach{using}{bonus}", self.quarry.meaning())
    }
}

impl Filter {
    /// A phrase for each of its limits.
    pub fn in_words(&self) -> Vec<String> {
        let mut phrases = Vec::from_iter(self.only.iter().map(|kind| format!("only {kind}")));
        phrases.extend(self.except.iter().map(|kind| format!("not {kind}")));
        phrases.extend(self.min_level.map(|level| format!("from level {level}")));
        phrases.extend(self.max_level.map(|level| format!("up to level {level}")));
        phrases.extend(self.unengaged.then(|| "if not engaged".into()));
        phrases.extend(self.kinds.iter().map(ToString::to_string));
        phrases
    }
}

impl Lasting {
    fn in_words(&self, bearer: Who) -> String {
        let mut details = Vec::from_iter((!self.bonus.is_empty()).then(|| bonus_in_words(&self.bonus)));
        details.extend(self.grip.map(|grip| grip.meaning().to_owned()));
        details.extend(self.forbids.iter().map(|ban| format!("may not {}", ban.meaning())));
        details.extend(self.parts.iter().map(|part| part.in_words("always")));
        let mut words = match self.condition {
            Some(condition) => format!("{} is {condition}", bearer.meaning()),
            None => format!("{} gets `{}`", bearer.meaning(), self.name),
        };
        if !details.is_empty() {
            words += &format!(" [{}]", details.join("; "));
        }
        words += if self.delayed { " from the next round" } else { "" };
        words.extend(
            self.rounds.map(|rounds| format!(" for {rounds} round{}", if rounds.max() == 1 { "" } else { "s" })),
        );
        let mut endings = Vec::from_iter(self.until.iter().map(|ending| ending.meaning().to_owned()));
        endings.extend(self.focus.then(|| "the caster loses focus".into()));
        endings.extend(
            self.break_free.map(|(score, dc)| format!("it breaks free with a DC {dc} {} check", score.meaning())),
        );
        if !endings.is_empty() {
            words += &format!("{} until {}", if self.rounds.is_some() { " or" } else { "" }, endings.join(" or "));
        }
        words
    }
}
