//! Speeds, in feet a round.

use beleaguer_blocks::words::{self, number};
use beleaguer_blocks::{Field, Game, re};
use beleaguer_input::Keys;

use super::habits::named_game;
use super::{Reading, Sheet, unreadable};

/// Shadowdark's `far` has no length.
const FASTEST: i32 = 120;
/// The most inches that the old games give to a walker.
const MOST_INCHES: i32 = 36;

/// What a lone figure counts.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Pace {
    /// On the table, of which 12 are 120 feet a turn.
    Inches,
    Turn,
    Round,
}

impl Pace {
    fn feet(self, figure: i32) -> i32 {
        match self {
            Self::Inches => figure * 10 / 3,
            Self::Turn => figure / 3,
            Self::Round => figure,
        }
    }

    fn name(self) -> &'static str {
        match self {
            Self::Inches => "inches",
            Self::Turn => "feet a turn",
            Self::Round => "feet a round",
        }
    }
}

/// One way of moving, as printed.
struct Rate {
    manner: String,
    figure: i32,
    /// `'`, `"`, or nothing.
    sign: &'static str,
    /// The figure in brackets after it.
    second: Option<i32>,
}

impl Rate {
    /// The pace that its figures can only be in.
    fn pace(&self) -> Option<Pace> {
        match (self.figure, self.sign) {
            (0, _) => None,
            (_, "\"") => Some(Pace::Inches),
            (figure @ 90.., _) if self.second == Some(figure / 3) => Some(Pace::Turn),
            (figure @ ..=MOST_INCHES, "") if figure % 5 != 0 && self.second.is_none() => Some(Pace::Inches),
            (figure, _) if figure % 30 != 0 && figure % 10 == 0 && figure > 10 => Some(Pace::Round),
            (90.., _) if self.second.is_none() && self.manner.is_empty() => Some(Pace::Turn),
            _ => None,
        }
    }

    fn allows(&self, pace: Pace) -> bool {
        match pace {
            Pace::Inches => self.sign.is_empty() && self.figure <= MOST_INCHES,
            Pace::Turn => self.figure % 15 == 0,
            Pace::Round => true,
        }
    }
}

/// The pace of a speed that shows it.
pub fn telling_pace(text: &str) -> Option<Pace> {
    rates(&text.to_lowercase()).iter().find_map(Rate::pace)
}

impl Sheet<'_> {
    pub(super) fn read_movement(&mut self) -> Reading {
        let apart = [(Field::Move, ""), (Field::Fly, "fly "), (Field::Swim, "swim ")];
        let parts = apart.iter().filter_map(|&(field, manner)| Some(format!("{manner}{}", self.block.get(field)?)));
        let text = Vec::from_iter(parts).join(", ").to_lowercase();
        let rates = match words::distance(&text) {
            Some(_) => self.rates_in_words(&text),
            None if re!(r"^(none|nil|n/a|immobile)").is_match(&text) => vec![(0, String::new())],
            None if super::is_a_date(&text) && text.contains(char::is_alphabetic) => {
                return Err(unreadable("movement", &text));
            }
            None => self.rates_in_feet(&text),
        };
        let mut keys = Keys::default();
        if rates.is_empty() {
            self.table.guess("speed");
            self.block.get(Field::Move).into_iter().for_each(|_| self.table.give_up(&format!("movement: {text}")));
            self.settle(&[Field::Move], &keys);
            return Ok(());
        }
        let (mut walk, mut fly, mut swim) = (None, None, None);
        for (feet, manner) in rates {
            keys.maybe("climbs", manner.contains("climb").then_some(true));
            if re!(r"\bfl[yi]|^f$").is_match(&manner) {
                fly = fly.or(Some(feet));
            } else if re!(r"swim|water|^s$").is_match(&manner) {
                swim = swim.or(Some(feet));
            } else if walk.is_none()
                && (manner.is_empty() || swim.is_none() || re!(r"walk|land|ground").is_match(&manner))
            {
                walk = Some(feet);
            } else if !re!(r"climb|burrow|web|armou?r|form").is_match(&manner)
                && (walk != Some(feet) || !manner.is_empty())
            {
                self.table.give_up(&format!("movement: {feet}' {manner}"));
            }
        }
        keys.put("speed", walk.or(fly).unwrap_or(0)).maybe("fly", fly).maybe("swim", swim);
        self.settle(&[Field::Move, Field::Fly, Field::Swim], &keys);
        Ok(())
    }

    /// `double near (fly, swim)`
    fn rates_in_words(&mut self, text: &str) -> Vec<(i32, String)> {
        let (pace, manners) = text.split_once(['(', ',']).unwrap_or((text, ""));
        let feet = words::distance(pace).or(words::distance(text)).unwrap_or_default();
        if feet > FASTEST {
            self.table.guess("speed");
        }
        let manners = manners.split([',', ')', '/']).map(str::trim).filter(|manner| !manner.is_empty());
        let rate = |manner: &str| (words::distance(manner).unwrap_or(feet).min(FASTEST), manner.to_owned());
        std::iter::once("").chain(manners).map(rate).collect()
    }

    /// `90' (30') / 240' (80') flying`, or `30' Fly 80' (20')`
    fn rates_in_feet(&mut self, text: &str) -> Vec<(i32, String)> {
        let rates = rates(text);
        // A lone bracket, and a figure that is also given in metres or squares, are a round's.
        let is_by_the_round = re!(r"^\(\s*\d+[^()]*\)$|\d\s*sq\b|round").is_match(text);
        let pace = if is_by_the_round { Pace::Round } else { self.pace_of(&rates) };
        // Basic Fantasy's bracket is the distance between turns.
        let has_both = self.game != Game::BasicFantasy || pace == Pace::Turn;
        let feet = |rate: &Rate| match rate.second {
            _ if rate.sign == "\"" => Pace::Inches.feet(rate.figure),
            Some(second) if has_both && pace != Pace::Inches => second.min(rate.figure),
            _ => pace.feet(rate.figure),
        };
        rates.iter().map(|rate| (feet(rate), rate.manner.clone())).collect()
    }

    fn pace_of(&mut self, rates: &[Rate]) -> Pace {
        let Some(first) = rates.iter().find(|rate| rate.figure > 0) else { return Pace::Round };
        let is_basic = self.game == Game::BasicFantasy;
        let of_its_game = match named_game(self.block) {
            Some(Game::BasicFantasy) => return Pace::Round,
            Some(Game::SwordsAndWizardry) => Some(Pace::Inches),
            _ => None,
        };
        let of_its_file = self.habits.pace.filter(|&pace| first.allows(pace));
        let own = rates.iter().filter_map(Rate::pace).find(|&pace| first.sign == "\"" || first.allows(pace));
        // Where armour class ascends, a fast creature among those that go by the round does so too.
        let own = own.filter(|_| !(is_basic && of_its_file == Some(Pace::Round) && first.second.is_none()));
        if let Some(pace) = own.or(of_its_game.filter(|&pace| first.allows(pace))).or(of_its_file) {
            return pace;
        }
        let (chosen, other) = match first.figure {
            _ if first.second.is_some() && !is_basic => return Pace::Turn,
            60 if first.second == Some(20) => (Pace::Turn, Pace::Round),
            15 if first.sign.is_empty() && !is_basic => (Pace::Inches, Pace::Round),
            60 if !is_basic => (Pace::Turn, Pace::Round),
            30 | 60 => (Pace::Round, Pace::Turn),
            _ => return Pace::Round,
        };
        self.table.guess("speed");
        let [read, else_read] = [chosen, other].map(|pace| pace.feet(first.figure));
        self.table.doubts.push(format!(
            "a speed of {} is read as {}, so `speed = {read}`; if it is {}, write `speed = {else_read}`",
            first.figure,
            chosen.name(),
            other.name()
        ));
        chosen
    }
}

fn rates(text: &str) -> Vec<Rate> {
    let rate = re!(r#"([a-z][a-z ]*?)?[\s:(]*(\d+)\s*("|''|'|ft\.?|feet)?\s*(?:\(\s*(\d+)[^)]*\)|\(([^)\d]*)\))?"#);
    // The same rate in other measures, and a letter that stands for it.
    let text = re!(r"(ft|')(?:[ /(]+\d+(?:\.\d+)? ?(?:m|sq)\b\)?)+( [a-z]$)?").replace_all(text, "$1");
    // In inches, one stroke comes before a flying rate, and two before a swimming one.
    let text = re!(r#"//\s*(\d+")"#).replace_all(&text, ", swim $1");
    let text = re!(r#"/\s*(\d+")|^(\d\d?)/(\d\d)$"#).replace_all(&text, "$2, fly $1$3");
    let mut rates: Vec<Rate> = Vec::new();
    for part in words::split_outside_brackets(&text, re!(r"[/,;]")) {
        let mut after = "";
        for found in rate.captures_iter(part) {
            let Some(figure) = number(&found[2]) else { continue };
            let group = |at: usize| found.get(at).map(|it| it.as_str().trim());
            let manner = group(1).or(group(5)).filter(|it| !re!(r"^(m|mv|move|base|or|and)$").is_match(it));
            let sign = group(3).map_or("", |sign| if matches!(sign, "\"" | "''") { "\"" } else { "'" });
            rates.push(Rate {
                manner: manner.unwrap_or_default().into(),
                figure,
                sign,
                second: group(4).and_then(number),
            });
            after = &part[found.get_match().end()..];
        }
        if let Some(last) = rates.last_mut().filter(|last| last.manner.is_empty()) {
            last.manner = re!(r"[^a-z ]|see below|per round|per turn").replace_all(after, "").trim().into();
        }
    }
    rates
}
