//! Hit dice, level and hit points.

use beleaguer_blocks::words::{self, figure, number, number_in};
use beleaguer_blocks::{Field, Game, re};
use beleaguer_input::Keys;
use beleaguer_state::Dice;

use super::{Reading, Sheet, unreadable};

impl Sheet<'_> {
    /// Gives the plus of its hit dice.
    pub(super) fn read_hit_dice(&mut self) -> Reading<i32> {
        let block = self.block;
        let in_words =
            block.get(Field::HitPoints).filter(|it| block.has(Field::HitDice) && !it.starts_with(char::is_numeric));
        in_words.into_iter().for_each(|text| self.table.give_up(&format!("hit points: {text}")));
        let hp = block.get(Field::HitPoints).filter(|_| in_words.is_none());
        let hp = hp.map(|text| self.hit_points(text)).transpose()?;
        let field = if block.has(Field::HitDice) { Field::HitDice } else { Field::Level };
        let mut keys = Keys::default();
        let Some(text) = block.get(field).map(str::to_lowercase).or_else(|| self.level_in_name()) else {
            let hp = hp.ok_or("it has neither hit dice nor hit points")?;
            self.level = (hp.mean() / 4.5).round() as i32;
            self.table.guess("hd");
            keys.put(if self.game == Game::Shadowdark { "level" } else { "hd" }, self.level);
            self.settle(&[Field::HitPoints], keys.put("hp", figure(hp)));
            return Ok(0);
        };
        let (level, plus, own) = hit_dice(&text).ok_or_else(|| unreadable("hit dice", &text))?;
        self.level = level;
        match (self.game, level, plus) {
            (Game::Shadowdark, ..) => keys.put("level", level),
            (_, 0, _) => keys.text("hd", "1/2"),
            (_, _, 0) => keys.put("hd", level),
            _ => keys.text("hd", format!("{level}{plus:+}")),
        };
        let usual = if level == 0 { 2.5 } else { 4.5 * f64::from(level) + f64::from(plus) };
        let each = number_in(re!(r"(\d+)\s*hp\s*(?:per|/)"), &text).map(|each| each * level);
        let printed = each.or(number_in(re!(r"\(\s*(?:(\d+)\s*(?:hp|hit points?)?|hp\s*(\d+))\s*\)"), &text));
        // A printed average is only a convenience, so the dice are still rolled.
        let fixed = printed.filter(|&hp| (f64::from(hp) - own.map_or(usual, |own| own.mean())).abs() >= 1.0);
        let fixed = fixed.and_then(|hp| i16::try_from(hp).ok()).map(Dice::flat);
        let listed = re!(r"\(\s*hp\s*(\d+\s*,[\d, ]+)\)").captures(&text);
        let listed = listed.map(|list| self.hit_points(&list[1])).transpose()?;
        self.settle(&[field], keys.maybe("hp", listed.or(fixed).or(own).filter(|_| hp.is_none()).map(figure)));
        self.settle(&[Field::HitPoints], Keys::default().maybe("hp", hp.map(figure)));
        Ok(plus)
    }

    /// As in `Osric (Ftr3)`.
    pub(super) fn level_in_name(&self) -> Option<String> {
        Some(re!(r"\((?:[a-z]{1,4}|fighter|cleric|thief|magic-user) ?(\d\d?)\)").captures(self.name)?[1].into())
    }

    /// A module lists each monster's, and the mean stands for them all.
    fn hit_points(&mut self, text: &str) -> Reading<Dice> {
        let is_whole = |(_, rest): &(Dice, String)| !rest.trim().starts_with(|it: char| it.is_ascii_digit());
        if let Some((dice, _)) = words::take_dice(text).filter(is_whole) {
            return Ok(dice);
        }
        let list = re!(r"^\d+(?:\s*(?:,|/|,? and)\s*\d+)*\b").find(text);
        let list = list.filter(|list| !text[list.end()..].starts_with('-')).map_or("", |list| list.as_str());
        let each: Option<Vec<_>> = re!(r"\d+").find_iter(list).map(|it| number(it.as_str())).collect();
        let each = each.filter(|each| !each.is_empty()).ok_or_else(|| unreadable("hit points", text))?;
        if each.len() > 1 {
            self.table.guess("hp");
        }
        Ok(Dice::flat((f64::from(each.iter().sum::<i32>()) / each.len() as f64).round() as i16))
    }
}

/// The whole dice and the plus, and the dice for hit points where they are not the usual ones.
fn hit_dice(text: &str) -> Option<(i32, i32, Option<Dice>)> {
    if let Some(found) = re!(r"^(?:1(?:d8)?\s*/\s*([2-8])|0?[.,](\d+)|<\s*1)\**\s*(?:$|[(a-z*.])").captures(text) {
        let printed = text.split_once('(').and_then(|(_, inside)| words::take_dice(inside)).map(|(dice, _)| dice);
        let share = match (found.get(1), found.get(2)) {
            (Some(parts), _) => 1.0 / parts.as_str().parse::<f64>().ok()?,
            (_, Some(decimals)) => format!("0.{}", decimals.as_str()).parse().ok()?,
            _ => 0.5,
        };
        let sides = (8.0 * share).round() as i32;
        let own = printed.or(if sides > 1 { words::dice(1, sides, 0) } else { Some(Dice::flat(1)) });
        return Some((0, 0, own.filter(|dice| dice.to_string() != "1d4")));
    }
    if let Some(hp) = number_in(re!(r"^\(?(\d+)\s*(?:hp|hit points?)\b|^\(?hp\s*(\d+)"), text) {
        return Some((hp * 2 / 9, 0, Some(Dice::flat(hp as i16))));
    }
    if re!(r"^(\d*d\d|\d+-\d+\s*(hp|hit point))").is_match(text) {
        let (dice, _) = words::take_dice(&text.replace("hp", " hp"))?;
        let level = if dice.max() <= 4 { 0 } else { dice.count().into() };
        return Some((level, dice.plus().into(), Some(dice).filter(|dice| dice.sides() != 8)));
    }
    let found =
        re!(r"^(\d+)(?:\.0+)?\**\s*(?:([+-]\s*\d+))?\**\s*(?:hd|hp)?\s*(?:$|[(\[*.,)]|[a-z]{4})").captures(text)?;
    Some((number(&found[1])?, found.get(2).map_or(Some(0), |plus| number(plus.as_str()))?, None))
}
