use crate::{Class, Feature, Formula, Operator, Who};

impl Formula {
    /// Such as "the other's weight is at most 2 x its weight".
    pub fn in_words(&self) -> String {
        match self {
            Self::Number(number) => number.to_string(),
            Self::Dice(dice) => dice.to_string(),
            Self::WeaponDice => "a roll of the weapon's dice".into(),
            Self::Unit(who, feature) if feature.is_truth() => format!("{} {}", who.meaning(), feature.in_words()),
            Self::Unit(who, feature) => format!("{} {}", who.possessive(), feature.in_words()),
            Self::Happening(happening) => happening.meaning().into(),
            Self::Weapon(quality) => format!("the weapon {}", quality.meaning()),
            Self::Kind(kind) => format!("the kind is {kind}"),
            Self::Note(note) => format!("the attack is noted as {note}"),
            Self::Not(inner) => inner.denied(),
            Self::Both(operator, parts) => joined(*operator, parts),
            Self::If(parts) => {
                let [test, then, otherwise] = parts.each_ref().map(Self::in_words);
                format!("({then} if {test}, or else {otherwise})")
            }
            Self::Count(who, camp, feet, test) => {
                let near = if *who == Who::Me { String::new() } else { format!(" of {}", who.meaning()) };
                let which = match **test {
                    Self::Number(_) => String::new(),
                    _ => format!(" where {}", test.in_words().replace(Who::Other.meaning(), "that one")),
                };
                format!("the number of {} {camp} within {feet} ft{near}{which}", who.possessive())
            }
        }
    }

    fn denied(&self) -> String {
        let words = self.in_words();
        match self {
            Self::Not(inner) => inner.in_words(),
            Self::Both(Operator::Or, parts) => format!("{} and {}", parts[0].denied(), parts[1].denied()),
            Self::Both(..) | Self::If(_) => format!("it is not so that ({words})"),
            _ if words.contains(" is ") => words.replacen(" is ", " is not ", 1),
            _ if words.contains(" has a ") => words.replacen(" has a ", " has no ", 1),
            _ if words.contains(" has ") => words.replacen(" has ", " has not ", 1),
            _ => format!("it is not so that {words}"),
        }
    }

    fn precedence(&self) -> u8 {
        match self {
            Self::Both(operator, _) => operator.precedence(),
            _ => u8::MAX,
        }
    }
}

fn joined(operator: Operator, [left, right]: &[Formula; 2]) -> String {
    let is_logical = matches!(operator, Operator::And | Operator::Or);
    let part = |part: &Formula, is_right: bool| {
        let is_mixed =
            is_logical && part.precedence() <= Operator::And.precedence() && part.precedence() != operator.precedence();
        let is_looser = part.precedence() < operator.precedence() + u8::from(is_right && !is_logical);
        if is_mixed || is_looser { format!("({})", part.in_words()) } else { part.in_words() }
    };
    match operator {
        Operator::Min | Operator::Max => format!("{} {} and {}", operator.meaning(), left.in_words(), right.in_words()),
        Operator::Minus if *left == Formula::Number(0) => format!("minus {}", part(right, true)),
        _ => format!("{} {} {}", part(left, false), operator.meaning(), part(right, true)),
    }
}

impl Who {
    pub(super) fn possessive(self) -> String {
        if self == Self::Me { "its".into() } else { format!("{}'s", self.meaning()) }
    }
}

impl Feature {
    fn in_words(&self) -> String {
        match self {
            Self::Plain(property) => property.meaning().into(),
            Self::Score(score) => score.meaning().into(),
            Self::Modifier(score) => format!("{} modifier", score.meaning()),
            Self::Class(Class::Elf) => "is an elf".into(),
            Self::Class(class) => format!("is a {class}"),
            Self::Mind(mind) => format!("is {mind}"),
            Self::Condition(condition) => format!("is {condition}"),
            Self::Is(name) => format!("is marked `{name}`"),
            Self::Wields(quality) => format!("has a weapon ready that {}", quality.meaning()),
            Self::Tally(name) => format!("tally of `{name}`"),
            Self::Beside(surface) => format!("is on or beside {surface}"),
        }
    }
}
