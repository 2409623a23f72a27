//! Attack bonus, ability scores, saves and morale.

use beleaguer_blocks::words::{BOTH_WAYS, number, number_in};
use beleaguer_blocks::{Field, Game, re};
use beleaguer_input::Keys;
use beleaguer_rules::progression;
use beleaguer_state::setup::{Attribute, Class, HitDice, Rules, Save};

use super::{Reading, Sheet, unreadable};

/// The hit dice at which Basic Fantasy's attack bonus reaches 9, 10 and so on. Below, it is the hit dice, up to 8.
const BASIC_FANTASY_STEPS: [i32; 8] = [10, 12, 14, 16, 20, 24, 28, 32];
/// In Swords & Wizardry it is the hit dice, up to this.
const BEST_WIZARDRY_BONUS: i32 = 15;

impl Sheet<'_> {
    pub(super) fn read_attack_bonus(&mut self, plus: i32) -> Reading {
        let printed = self.printed_attack_bonus()?;
        let dice = HitDice::new(self.level.clamp(0, 100) as u8, plus.signum() as i8);
        let is_a_character = !self.block.has(Field::HitDice) && self.level_in_name().is_some();
        self.attack_bonus = printed.unwrap_or(match self.game {
            _ if is_a_character => progression::attack_bonus(Class::Fighter, dice, Rules::Bx).into(),
            Game::Classic => progression::attack_bonus(Class::Monster, dice, Rules::Bx).into(),
            Game::BasicFantasy => {
                self.level.min(8) + BASIC_FANTASY_STEPS.iter().filter(|&&step| self.level >= step).count() as i32
            }
            Game::SwordsAndWizardry => self.level.min(BEST_WIZARDRY_BONUS),
            Game::Shadowdark => 0,
        });
        if is_a_character && printed.is_none() {
            self.table.guess("attack_bonus");
        }
        if self.game != Game::Shadowdark || printed.is_some() {
            self.settle(&[Field::AttackBonus, Field::Thac0], Keys::default().put("attack_bonus", self.attack_bonus));
        }
        Ok(())
    }

    pub(super) fn printed_attack_bonus(&self) -> Reading<Option<i32>> {
        let given = |field| self.block.get(field).filter(|text| !re!(r"(?i)^(by|as|varies|n/a)").is_match(text));
        let first = |text, what| number_in(re!(r"^([+-]?\s?\d+)"), text).ok_or_else(|| unreadable(what, text));
        if let Some(text) = given(Field::AttackBonus) {
            return first(text, "attack bonus").map(Some);
        }
        let Some(text) = given(Field::Thac0) else {
            return Ok(self.block.get(Field::HitDice).and_then(|text| number_in(re!(r"\(\s*(\+\d+)\s*\)"), text)));
        };
        let thac0 = first(text, "THAC0")?;
        match number_in(re!(r"^\d+\s*[\[(]\s*([+-]?\d+)\s*[\])]"), text) {
            // Some games count from 20.
            Some(bonus) if matches!(thac0 + bonus - BOTH_WAYS, 0 | 1) => Ok(Some(bonus)),
            _ if text.starts_with('+') => Ok(Some(thac0)),
            _ => Ok(Some(BOTH_WAYS - thac0)),
        }
    }

    pub(super) fn read_scores(&mut self) {
        let figures = re!(r"[+-]?\s?\d+");
        let row = self.block.get(Field::Scores).unwrap_or_default();
        let all = Vec::from_iter(figures.find_iter(row).map(|it| it.as_str()));
        if !matches!(all.len(), 0 | 6) {
            self.table.guess("ability scores, of which it does not have six");
            return self.settle(&[Field::Scores], &Keys::default());
        }
        let alone = |at| Some(figures.find(self.block.get(Field::Score(at))?)?.as_str());
        let given = Vec::from_iter((0..6).map(|at| all.get(at).copied().or(alone(at)).and_then(number)));
        // A spreadsheet drops the plus of a modifier.
        let are_modifiers = given.iter().flatten().any(|&figure| figure < 3)
            || given.iter().flatten().all(|&figure| figure < 8)
            || all.iter().any(|it| it.starts_with('+'));
        let mut scores = Keys::default();
        for (at, (ability, figure)) in Attribute::ALL.iter().zip(given).enumerate() {
            let Some(score) = figure.map(|figure| if are_modifiers { 10 + 2 * figure } else { figure }) else {
                continue;
            };
            if !(2..=19).contains(&score) {
                self.table.guess(ability.name());
            }
            self.wits = if *ability == Attribute::Int { Some((score - 10).div_euclid(2)) } else { self.wits };
            // Phased rules would add STR to damage that is already final.
            let is_played = self.game == Game::Shadowdark || *ability != Attribute::Str;
            let key = Keys::default().maybe(ability.name(), is_played.then_some(score.clamp(1, 30))).clone();
            self.settle(&[Field::Score(at)], &key);
            scores.extend(key);
        }
        self.settle(&[Field::Scores], &scores);
    }

    pub(super) fn read_saves(&mut self) {
        let Some(text) = self.block.get(Field::Saves).map(str::to_lowercase) else { return };
        let outside = text.split('(').next().unwrap_or_default();
        let figures = Vec::from_iter(re!(r"\d+").find_iter(outside).filter_map(|it| number(it.as_str())));
        let level = number_in(re!(r"(\d+)"), &text).filter(|_| !text.contains("by hd")).unwrap_or(self.level);
        // One bare figure far above its hit dice is a single number to save, not a level.
        let is_bare = figures.len() == 1 && !text.contains(char::is_alphabetic);
        let is_single = is_bare && (level > self.level + 2 || self.game == Game::SwordsAndWizardry);
        let mut keys = Keys::default();
        if (figures.len() == 5 || is_single) && figures.iter().all(|figure| (1..=30).contains(figure)) {
            let mut saves = Keys::default();
            for (save, figure) in Save::ALL.iter().zip(figures.iter().cycle()) {
                // A record may name them, and in any order.
                let named = text.find(&save.name()[..4]).and_then(|at| number_in(re!(r"^[a-z: ]+(\d+)"), &text[at..]));
                saves.put(save.name(), named.unwrap_or(*figure));
            }
            keys.put("saves", saves);
        } else if let Some(class) = class_of(&text).filter(|_| figures.len() <= 2 && level <= 100) {
            keys.text("save_as", if class == "normal human" { class.into() } else { format!("{class} {level}") });
            if text.contains('+') {
                self.table.give_up("its bonus to saves");
            }
        } else {
            self.table.guess("saves");
        }
        self.settle(&[Field::Saves], &keys);
    }

    pub(super) fn read_morale(&mut self) {
        let text = self.block.get(Field::Morale);
        self.morale = text.and_then(|text| number_in(re!(r"^(\d+)"), text)).filter(|score| (2..=12).contains(score));
        match (self.morale, text) {
            (Some(_), Some(text)) if re!(r"\d\D+\d").is_match(text) => self.table.give_up(&format!("morale: {text}")),
            (Some(_), _) => {}
            _ if self.game == Game::Shadowdark => {}
            _ => self.table.guess("morale (it never checks)"),
        }
        self.settle(&[Field::Morale], Keys::default().maybe("morale", self.morale));
    }
}

/// The class that it saves as.
fn class_of(text: &str) -> Option<&'static str> {
    Some(match re!(r"^(?:as\s+)?([a-z]*)").captures(text)?.get(1)?.as_str() {
        "" | "f" | "ftr" | "fighter" | "by" | "see" => "fighter",
        "c" | "cl" | "cleric" => "cleric",
        "m" | "mu" | "magic" => "magic-user",
        "t" | "th" | "thief" => "thief",
        "d" | "dw" | "dwarf" => "dwarf",
        "e" | "elf" => "elf",
        "h" | "halfling" => "halfling",
        "nm" | "nh" | "normal" => "normal human",
        _ => return None,
    })
}
