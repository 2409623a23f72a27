//! Hit dice, armour class, attack bonus, saves, morale and ability scores.

use beleaguer_state::Dice;
use beleaguer_state::setup::{Attribute, Class, HitDice, Rules, Save};

use super::{Dialect, Reading, Sheet, unreadable};
use crate::block::Field;
use crate::words::{self, number, number_in};
use beleaguer_input::Keys;
use beleaguer_rules::progression;

/// A descending and an ascending armour class add up to this, as do THAC0 and the attack bonus.
const BOTH_WAYS: i32 = 19;
/// The hit dice at which Basic Fantasy's attack bonus reaches 9, 10 and so on. Below, it is the hit dice, up to 8.
const BASIC_FANTASY_STEPS: [i32; 8] = [10, 12, 14, 16, 20, 24, 28, 32];

impl Sheet<'_> {
    pub(super) fn read_figures(&mut self) -> Reading {
        let plus = self.read_hit_dice()?;
        self.read_armour()?;
        self.read_attack_bonus(plus)?;
        self.read_scores();
        self.read_saves();
        self.read_morale();
        Ok(())
    }

    /// Gives the plus of its hit dice.
    fn read_hit_dice(&mut self) -> Reading<i32> {
        let block = self.block;
        let hp = block.get(Field::HitPoints).map(|text| self.hit_points(text)).transpose()?;
        let Some(text) = block.get(Field::HitDice).or(block.get(Field::Level)).map(str::to_lowercase) else {
            let hp = hp.ok_or("it has neither hit dice nor hit points")?;
            self.level = (hp.mean() / 4.5).round() as i32;
            self.guess("hd");
            self.keys
                .put(if self.dialect == Dialect::Shadowdark { "level" } else { "hd" }, self.level)
                .put("hp", figure(hp));
            return Ok(0);
        };
        let (level, plus, own) = hit_dice(&text).ok_or_else(|| unreadable("hit dice", &text))?;
        self.level = level;
        match (self.dialect, level, plus) {
            (Dialect::Shadowdark, ..) => self.keys.put("level", level),
            (_, 0, _) => self.keys.text("hd", "1/2"),
            (_, _, 0) => self.keys.put("hd", level),
            _ => self.keys.text("hd", format!("{level}{plus:+}")),
        };
        let usual = if level == 0 { 2.5 } else { 4.5 * f64::from(level) + f64::from(plus) };
        let each = number_in(re!(r"(\d+)\s*hp\s*(?:per|/)"), &text).map(|each| each * level);
        let printed = each.or(number_in(re!(r"\(\s*(?:(\d+)\s*(?:hp|hit points?)?|hp\s*(\d+))\s*\)"), &text));
        // A printed average is only a convenience, so the dice are still rolled.
        let fixed = printed.filter(|&hp| (f64::from(hp) - own.map_or(usual, |own| own.mean())).abs() >= 1.0);
        let listed =
            re!(r"\(\s*hp\s*(\d+\s*,[\d, ]+)\)").captures(&text).map(|list| self.hit_points(&list[1])).transpose()?;
        let hp = hp.or(listed);
        let fixed = fixed.and_then(|hp| i16::try_from(hp).ok()).map(Dice::flat);
        if let Some(hp) = hp.or(fixed).or(own) {
            self.keys.put("hp", figure(hp));
        }
        Ok(plus)
    }

    /// A module lists each monster's, and the mean stands for them all.
    fn hit_points(&mut self, text: &str) -> Reading<Dice> {
        if let Some((dice, _)) =
            words::take_dice(text).filter(|(_, rest)| !rest.trim().starts_with(|it: char| it.is_ascii_digit()))
        {
            return Ok(dice);
        }
        let list =
            re!(r"^\d+(?:\s*(?:,|/|,? and)\s*\d+)*\b").find(text).filter(|list| !text[list.end()..].starts_with('-'));
        let each = re!(r"\d+").find_iter(list.map_or("", |list| list.as_str())).map(|it| number(it.as_str()));
        let each: Vec<_> = each
            .collect::<Option<_>>()
            .filter(|each: &Vec<_>| !each.is_empty())
            .ok_or_else(|| unreadable("hit points", text))?;
        if each.len() > 1 {
            self.guess("hp");
        }
        Ok(Dice::flat((f64::from(each.iter().sum::<i32>()) / each.len() as f64).round() as i16))
    }

    fn read_armour(&mut self) -> Reading {
        let given = [Field::AscendingArmour, Field::Armour, Field::DescendingArmour].into_iter();
        let (field, text) =
            given.filter_map(|field| Some((field, self.block.get(field)?))).next().ok_or("it has no armour class")?;
        let Some(found) = re!(r"^([+-]?\s?\d+)(?:\.0+)?(?:\s*[\[(/]\s*([+-]?\d+)\s*[\])]?)?(.*)").captures(text) else {
            if !re!(r"(?i)always|no (hit|attack) roll|automatic|immune|special").is_match(text) {
                return Err(unreadable("armour class", text));
            }
            self.keys.put("aac", if self.dialect == Dialect::BasicFantasy { 11 } else { 10 });
            self.guess("aac");
            self.ignore(format!("armour class: {text}"));
            return Ok(());
        };
        let first = number(&found[1])
            .filter(|_| !found[3].starts_with(['-', '/']))
            .ok_or_else(|| unreadable("armour class", text))?;
        let second = found.get(2).and_then(|second| number(second.as_str()));
        let is_bracketed = text.contains('[') && second.is_some();
        let aac = match second {
            Some(second) if first + second == BOTH_WAYS && (is_bracketed || self.dialect == Dialect::Classic) => {
                if is_bracketed && first <= 10 {
                    second
                } else {
                    first.max(second)
                }
            }
            // Advanced games count from 20.
            Some(second) if is_bracketed && first + second == BOTH_WAYS + 1 => first.max(second),
            Some(_) if is_bracketed => {
                return Err(format!("the two figures of its armour class, `{text}`, do not agree"));
            }
            _ if field == Field::DescendingArmour => BOTH_WAYS - first,
            _ if field == Field::AscendingArmour || self.dialect != Dialect::Classic || first > 10 => first,
            _ => BOTH_WAYS - first,
        };
        let is_doubtful = field == Field::Armour && second.is_none() && self.dialect != Dialect::Shadowdark;
        if is_doubtful && (first == 10 || first < 10 && aac == first) {
            self.guess("the direction of its armour class");
        }
        self.keys.put("aac", aac);
        if re!(r"(?i)\(\s*[ms]\s*\)|\u{2020}|\u{2021}").is_match(text) {
            self.traits.push(super::quoted("immune to plain weapons"));
        } else if found[3].contains(|it: char| it.is_ascii_digit()) && self.dialect != Dialect::Shadowdark
            || re!(r"(?i)only|special").is_match(text)
        {
            self.ignore(format!("armour class: {text}"));
        }
        if re!(r"(?i)shield").is_match(text) {
            self.keys.text("shield", "medium");
        }
        Ok(())
    }

    fn read_attack_bonus(&mut self, plus: i32) -> Reading {
        let block = self.block;
        let read = |field, what| {
            let text = block.get(field).filter(|text| !re!(r"(?i)^(by|as|varies|n/a)").is_match(text));
            text.map(|text| number_in(re!(r"^([+-]?\s?\d+)"), text).ok_or_else(|| unreadable(what, text))).transpose()
        };
        let beside_dice = block.get(Field::HitDice).and_then(|text| number_in(re!(r"\(\s*(\+\d+)\s*\)"), text));
        let printed =
            read(Field::AttackBonus, "attack bonus")?.or(read(Field::Thac0, "THAC0")?.map(|thac0| BOTH_WAYS - thac0));
        let dice = HitDice::new(self.level.clamp(0, 100) as u8, plus.signum() as i8);
        self.attack_bonus = printed.or(beside_dice).unwrap_or(match self.dialect {
            Dialect::Classic => progression::attack_bonus(Class::Monster, dice, Rules::Bx).into(),
            Dialect::BasicFantasy => {
                self.level.min(8) + BASIC_FANTASY_STEPS.iter().filter(|&&step| self.level >= step).count() as i32
            }
            Dialect::Shadowdark => 0,
        });
        if self.dialect != Dialect::Shadowdark || printed.is_some() {
            self.keys.put("attack_bonus", self.attack_bonus);
        }
        Ok(())
    }

    fn read_scores(&mut self) {
        let figures = re!(r"[+-]?\s?\d+");
        let all: Vec<_> =
            figures.find_iter(self.block.get(Field::Abilities).unwrap_or_default()).map(|it| it.as_str()).collect();
        if !matches!(all.len(), 0 | 6) {
            self.guess("ability scores, of which it does not have six");
            return;
        }
        let given = |at: usize| {
            all.get(at)
                .copied()
                .or(self.block.get(Field::Attribute(at)).and_then(|text| Some(figures.find(text)?.as_str())))
        };
        let given: Vec<_> = (0..6).map(|at| given(at).and_then(number)).collect();
        // A spreadsheet drops the plus of a modifier.
        let are_modifiers = given.iter().flatten().any(|&figure| figure < 3)
            || given.iter().flatten().all(|&figure| figure < 8)
            || all.iter().any(|it| it.starts_with('+'));
        for (ability, figure) in
            Attribute::ALL.iter().zip(given).filter_map(|(ability, figure)| Some((ability, figure?)))
        {
            let score = if are_modifiers { 10 + 2 * figure } else { figure };
            if !(2..=19).contains(&score) {
                self.guess(ability.name());
            }
            self.wits = if *ability == Attribute::Int { Some((score - 10).div_euclid(2)) } else { self.wits };
            // Phased rules would add STR to damage that is already final.
            if self.dialect == Dialect::Shadowdark || *ability != Attribute::Str {
                self.keys.put(ability.name(), score.clamp(1, 30));
            }
        }
    }

    fn read_saves(&mut self) {
        let Some(text) = self.block.get(Field::Saves).map(str::to_lowercase) else { return };
        let outside = text.split('(').next().unwrap_or_default();
        let figures: Vec<_> = re!(r"\d+").find_iter(outside).filter_map(|it| number(it.as_str())).collect();
        let class = match re!(r"^(?:as\s+)?([a-z]*)")
            .captures(&text)
            .as_ref()
            .map_or("", |it| it.get(1).map_or("", |it| it.as_str()))
        {
            "" | "f" | "ftr" | "fighter" | "by" | "see" => Some("fighter"),
            "c" | "cl" | "cleric" => Some("cleric"),
            "m" | "mu" | "magic" => Some("magic-user"),
            "t" | "th" | "thief" => Some("thief"),
            "d" | "dw" | "dwarf" => Some("dwarf"),
            "e" | "elf" => Some("elf"),
            "h" | "halfling" => Some("halfling"),
            "nm" | "nh" | "normal" => Some("normal human"),
            _ => None,
        };
        let level = number_in(re!(r"(\d+)"), &text).filter(|_| !text.contains("by hd")).unwrap_or(self.level);
        // One bare figure far above its hit dice is a single number to save, not a level.
        let is_single = figures.len() == 1 && !text.contains(char::is_alphabetic) && level > self.level + 2;
        if (figures.len() == 5 || is_single) && figures.iter().all(|figure| (1..=30).contains(figure)) {
            let mut saves = Keys::default();
            Save::ALL.iter().zip(figures.iter().cycle()).for_each(|(save, figure)| _ = saves.put(save.name(), figure));
            self.keys.put("saves", saves);
        } else if let Some(class) = class.filter(|_| figures.len() <= 2 && level <= 100) {
            self.keys.text("save_as", if class == "normal human" { class.into() } else { format!("{class} {level}") });
            if re!(r"bonus|\+").is_match(&text) {
                self.ignore("its bonus to saves");
            }
        } else {
            self.guess("saves");
        }
    }

    fn read_morale(&mut self) {
        let text = self.block.get(Field::Morale);
        self.morale = text.and_then(|text| number_in(re!(r"^(\d+)"), text)).filter(|score| (2..=12).contains(score));
        match (self.morale, text) {
            (Some(score), Some(text)) => {
                self.keys.put("morale", score);
                if re!(r"\d\D+\d").is_match(text) {
                    self.ignore(format!("morale: {text}"));
                }
            }
            _ if self.dialect == Dialect::Shadowdark => {}
            _ => self.guess("morale (it never checks)"),
        }
    }
}

/// The whole dice and the plus, and the dice for hit points where they are not the usual ones.
fn hit_dice(text: &str) -> Option<(i32, i32, Option<Dice>)> {
    if re!(r"^(1\s*/\s*[2348]|1d8\s*/\s*2|0?[.,]\d+|<\s*1)\**\s*($|[(a-z*])").is_match(text) {
        let own = text.split_once('(').and_then(|(_, inside)| words::take_dice(inside)).map(|(dice, _)| dice);
        return Some((0, 0, own.filter(|dice| dice.to_string() != "1d4")));
    }
    if let Some(hp) = number_in(re!(r"^\(?(\d+)\s*(?:hp|hit points?)\b"), text) {
        return Some((hp * 2 / 9, 0, Some(Dice::flat(hp as i16))));
    }
    if re!(r"^(\d*d\d|\d+-\d+\s*(hp|hit point))").is_match(text) {
        let (dice, _) = words::take_dice(text)?;
        let level = if dice.max() <= 4 { 0 } else { dice.count().into() };
        return Some((level, dice.plus().into(), Some(dice).filter(|dice| dice.sides() != 8)));
    }
    let found = re!(r"^(\d+)(?:\.0+)?\**\s*(?:([+-]\s*\d+))?\**\s*(?:hd)?\s*(?:$|[(\[*.,]|[a-z]{4})").captures(text)?;
    Some((number(&found[1])?, found.get(2).map_or(Some(0), |plus| number(plus.as_str()))?, None))
}

/// Dice as TOML has them: a number if there are none.
pub(super) fn figure(dice: Dice) -> String {
    if dice.count() == 0 { dice.plus().to_string() } else { super::quoted(dice) }
}
