//! Abilities read back in plain words.

mod effect;
mod formula;
mod glossary;
mod steps;

pub use glossary::glossary;
pub use steps::steps_in_words;

use self::steps::{bonus_in_words, series};
use crate::{Ability, Choice, Part, Use, Uses};

impl Ability {
    /// A sentence for how it is used, and one for each of its parts.
    pub fn in_words(&self) -> Vec<String> {
        let mut sentences = Vec::from_iter(self.usage_in_words());
        let lead = match self.usage {
            Use::Always => "always",
            Use::Attack(_) => "on that attack",
            _ => "that round",
        };
        sentences.extend(self.parts.iter().map(|part| part.in_words(lead)));
        if !self.forbids.is_empty() {
            let bans = Vec::from_iter(self.forbids.iter().map(|ban| ban.meaning().to_owned()));
            sentences.push(format!("that round it may not {}", bans.join(" or ")));
        }
        sentences.extend((!self.tags.is_empty()).then(|| format!("it counts as {}", series(&self.tags))));
        sentences.iter().map(|text| sentence(text)).collect()
    }

    fn usage_in_words(&self) -> Option<String> {
        let mut words = match self.usage {
            Use::Always => return None,
            Use::Stance => "declared as a stance".into(),
            Use::Declared => "declared".into(),
            Use::DeclaredAttack { late: false } => "declared, as its one attack of the round".into(),
            Use::DeclaredAttack { late: true } => "declared, as its one attack, in the late step".into(),
            Use::Attack(weapons) => format!("in place of one {}", weapons.meaning()),
            Use::Action { camp, range, is_free } => {
                let aim = camp.map_or(String::new(), |camp| format!(", on one {} within {range} ft", camp.meaning()));
                format!("{} its action{aim}", if is_free { "beside" } else { "as" })
            }
        };
        words += &limits_in_words(&self.opening);
        if !self.opening.steps.is_empty() {
            words += &format!(": {}", steps_in_words(&self.opening.steps));
        }
        Some(words)
    }

    /// Its name, and any figure of the same name, as in `regeneration 3`.
    pub fn label(&self) -> String {
        match self.numbers.iter().find(|number| number.key == self.name) {
            Some(number) => format!("{} {}", self.name, number.value),
            None => self.name.clone(),
        }
    }
}

impl Part {
    /// `lead` says when a bonus holds.
    fn in_words(&self, lead: &str) -> String {
        let limits = limits_in_words(self);
        let Some(trigger) = self.trigger else {
            if self.choice == Choice::Option {
                return format!("when it is given the choice: {}", steps_in_words(&self.steps));
            }
            let lead = if self.test.is_some() && lead == "always" { "at any time" } else { lead };
            return format!("{lead}{limits}: {}", bonus_in_words(&self.bonus));
        };
        let choice = match self.choice {
            Choice::Automatic => "",
            Choice::Option => ", if it chooses",
            Choice::Reaction => ", as its reaction",
        };
        format!("{}{limits}{choice}: {}", trigger.meaning(), steps_in_words(&self.steps))
    }
}

fn limits_in_words(part: &Part) -> String {
    let test = part.test.as_ref().map_or(String::new(), |test| format!(", if {}", test.in_words()));
    let uses = match part.uses {
        None => String::new(),
        Some(Uses { count: 1, per }) => format!(", once a {per}"),
        Some(Uses { count: 2, per }) => format!(", twice a {per}"),
        Some(Uses { count, per }) => format!(", {count} times a {per}"),
    };
    test + &uses
}

fn sentence(text: &str) -> String {
    let mut letters = text.chars();
    letters.next().into_iter().flat_map(char::to_uppercase).chain(letters).chain(['.']).collect()
}
