//! Armour class, in either direction.

use beleaguer_blocks::words::{BOTH_WAYS, number};
use beleaguer_blocks::{Field, Game, re};
use beleaguer_input::{Keys, quoted};

use super::habits::UNARMOURED;
use super::{Reading, Sheet, unreadable};
use crate::abilities::Slot;

impl Sheet<'_> {
    pub(super) fn read_armour(&mut self) -> Reading {
        let given = [Field::AscendingArmour, Field::Armour, Field::DescendingArmour].into_iter();
        let mut given = given.filter_map(|field| Some((field, self.block.get(field)?)));
        let (field, text) = given.next().ok_or("it has no armour class")?;
        let mut keys = Keys::default();
        let both = re!(r"(?i)^([+-]?\s?\d+)(?:\.0+)?(?:\s*[\[(/]\s*(?:a?ac\s*)?([+-]?\d+)\s*[\])]?)?(.*)");
        let Some(found) = both.captures(text) else {
            let aac = self.read_armour_in_words(text)?;
            self.settle(&[field], keys.put("aac", aac));
            return Ok(());
        };
        let first = number(&found[1]).filter(|_| !found[3].starts_with(['-', '/']));
        let first = first.ok_or_else(|| unreadable("armour class", text))?;
        let second = found.get(2).and_then(|second| number(second.as_str()));
        let is_bracketed = text.contains('[');
        let aac = match second {
            Some(second) if first + second == BOTH_WAYS && is_bracketed && first <= UNARMOURED => second,
            // Advanced games count from 20.
            Some(second)
                if matches!(first + second - BOTH_WAYS, 0 | 1) && (is_bracketed || first.min(second) < UNARMOURED) =>
            {
                first.max(second)
            }
            Some(_) if is_bracketed => {
                return Err(format!("the two figures of its armour class, `{text}`, do not agree"));
            }
            _ if field == Field::DescendingArmour => BOTH_WAYS - first,
            _ if field == Field::AscendingArmour => first,
            _ => self.directed(first),
        };
        keys.put("aac", aac);
        if re!(r"(?i)\(\s*s\s*\)|\u{2020}").is_match(text) {
            self.add_marked_immunity("only harmed by silver or magic");
        } else if re!(r"(?i)\(\s*m\s*\)|\u{2021}").is_match(text) {
            self.add_marked_immunity("immune to plain weapons");
        } else if found[3].contains(|it: char| it.is_ascii_digit()) && self.game != Game::Shadowdark {
            self.table.give_up(&format!("armour class: {text}"));
        }
        if re!(r"(?i)^\d+\s*(\[\d+\])?\s*\([^)]*shield").is_match(text) {
            keys.text("shield", "medium");
        }
        self.settle(&[field], &keys);
        Ok(())
    }

    /// The ascending armour class for a lone figure.
    fn directed(&mut self, figure: i32) -> i32 {
        let is_classic = matches!(self.game, Game::Classic | Game::SwordsAndWizardry);
        let ascends = figure > UNARMOURED || !is_classic || self.habits.ascends == Some(true);
        if figure == UNARMOURED && is_classic && self.habits.ascends.is_none() {
            self.table.guess("the direction of its armour class");
            self.table
                .doubts
                .push("armour class 10 is read as descending, so `aac = 9`; if it ascends, write `aac = 10`".into());
        }
        if ascends { figure } else { BOTH_WAYS - figure }
    }

    fn read_armour_in_words(&mut self, text: &str) -> Reading<i32> {
        if re!(r"(?i)always|no (hit|attack) roll|automatic").is_match(text) {
            self.abilities.add("cannot be missed", "", Slot::Own, quoted("bx/cannot be missed"), &[]);
        } else if re!(r"(?i)immune|special").is_match(text) {
            self.table.give_up(&format!("armour class: {text}"));
        } else {
            return Err(unreadable("armour class", text));
        }
        self.table.guess("aac");
        Ok(if self.game == Game::BasicFantasy { UNARMOURED + 1 } else { UNARMOURED })
    }

    /// Basic Fantasy marks what needs silver or magic to hit. What its description says is more exact.
    fn add_marked_immunity(&mut self, name: &str) {
        if !self.abilities.found.iter().any(|found| found.name.starts_with("only harmed")) {
            self.abilities.add(name, "", Slot::Own, quoted(name), &[]);
        }
    }
}
