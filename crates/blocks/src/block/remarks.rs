//! Parts each figure from any remark that stands in it or after it, so that no reader of figures passes over a word.

use regex::Regex;

use super::{Block, Field, Idle, Standing};
use crate::words;

/// The words that a field's reader knows. Those of attacks account for their own.
fn vocabulary(field: Field) -> Option<&'static Regex> {
    Some(match field {
        _ if field.is_armour() => re!(
            r"(?i)^(m|s|a?ac|asc(ending)?|desc(ending)?|or|and|with|shields?|leather|chain|(chain)?mail|plate|armou?r|hide|natural|studded|scale|ring|mithral|none|dex)$"
        ),
        Field::HitDice | Field::Level => {
            re!(r"(?i)^(d|hp|hit|points?|hd|dice|die|to|or|per|each|variable|avg|average)$")
        }
        Field::HitPoints => re!(r"(?i)^(d|hp|each|and|avg|average)$"),
        Field::Thac0 | Field::AttackBonus => re!(r"(?i)^(by|hd|to|as|hit)$"),
        Field::Move | Field::Fly | Field::Swim => re!(
            r"(?i)^([a-z]|ft|feet|sq|mv|fl(y|ying|ight|ies)|swim(s|ming)?|burrow(s|ing)?|climb(s|ing)?|glid(e|ing)|walk(ing)?|ground|land|water|in|on|when|webs?|near|close|double|triple|far|none|nil|immobile|move|base|unarmou?red|no|armou?r|human|form|per|round|turn|or|and)$"
        ),
        Field::Saves => re!(
            r"(?i)^([a-z]{1,2}|ftr|main|entry|normal|man|human|fighter|cleric|magic|user|thief|dwarf|elf|halfling|hit|dice|level|same|death|wands?|paralysis|breath|spells?)$"
        ),
        Field::Morale => re!(r"(?i)^(or|to)$"),
        Field::Scores | Field::Score(_) => re!(r"(?i)^([sdciw]|ch|str|dex|con|int|wis|cha)$"),
        Field::Idle(Idle::Filing) => return None,
        Field::Idle(_) => re!(
            r"(?i)^([a-z]{1,2}|[ivx]+|law(ful)?|neutral(ity)?|chao(s|tic)|evil|good|any|usually|unaligned|none|nil|wild|lair|each|varies|special)$"
        ),
        _ => return None,
    })
}

/// Where the first word starts that is not known.
fn first_strange_word(text: &str, known: &Regex) -> Option<usize> {
    let is_strange = |word: &regex::Match| {
        !known.is_match(word.as_str()) && !re!(r"(?i)^(see|below|special)$").is_match(word.as_str())
    };
    re!(r"\p{L}+").find_iter(text).find(is_strange).map(|word| word.start())
}

impl Block {
    /// Moves the remarks to its notes.
    pub fn part_remarks(&mut self) {
        for at in 0..self.entries.len() {
            let entry = self.entries[at].clone();
            // What a spreadsheet has made a date of stays whole, to be refused as that.
            let is_a_date =
                re!(r"(?i)^\d+[-/. ](jan|feb|mar|apr|may|jun|jul|aug|sep|oct|nov|dec)\b").is_match(&entry.text);
            let Some(known) = vocabulary(entry.field).filter(|_| !is_a_date) else { continue };
            // A figure that is in words is its reader's to understand, or to refuse.
            if first_strange_word(&entry.text, known) == Some(0) && !matches!(entry.field, Field::Idle(_)) {
                let (figure, rest) = entry.text.split_once([';', ',', '|']).unwrap_or((&entry.text, ""));
                self.entries[at].text = figure.into();
                self.add_remarks(rest, Standing::Rule);
                continue;
            }
            let standing = if matches!(entry.field, Field::Idle(_)) { Standing::Prose } else { Standing::Rule };
            let (figure, rest) = split(&entry.text, known);
            let figure = words::BRACKETS.replace_all(figure, |found: &regex::Captures| {
                if first_strange_word(&found[0], known).is_none() {
                    return found[0].to_owned();
                }
                self.add_note("", &format!("{} {}", entry.label, &found[0]), standing);
                String::new()
            });
            self.entries[at].text = figure.trim().into();
            match rest.chars().next() {
                Some(',') if entry.field == Field::Idle(Idle::Treasure) => self.add_remarks(rest, Standing::Extra),
                Some(',' | ';' | '|' | '.') => self.add_remarks(rest, Standing::Rule),
                _ => self.add_remarks(rest, standing),
            }
        }
    }

    fn add_remarks(&mut self, text: &str, standing: Standing) {
        let text = text.trim_start_matches([',', ';', '|', '.', ' ']);
        // The end of a terse line: its alignment, its numbers and its treasure.
        let idle =
            re!(r"^(?:(?:[A-Z]|[Nn]one|[Nn]il|[\dd/()+ -]+)\s*(?:[,;]\s*|$))+").find(text).map_or(0, |it| it.end());
        self.add_note("", text[..idle].trim_end_matches([',', ';', ' ']), Standing::Aside);
        match standing {
            Standing::Rule => self.set(Field::Special, "", &text[idle..]),
            _ => self.add_note("", &text[idle..], standing),
        }
    }
}

/// The figure, and all from the clause in which a strange word stands outside brackets.
fn split<'a>(text: &'a str, known: &Regex) -> (&'a str, &'a str) {
    let blanked = words::BRACKETS.replace_all(text, |found: &regex::Captures| " ".repeat(found[0].len()));
    let Some(strange) = first_strange_word(&blanked, known) else { return (text, "") };
    let clause = re!(r"[;|]|,\D|\.\s").find_iter(&blanked[..blanked.ceil_char_boundary(strange + 1)]).last();
    // A clause that is a figure up to the strange word ends there.
    let starts_word = |at: usize| blanked[..at].rfind(' ').map_or(at, |space| space + 1);
    text.split_at(clause.map_or_else(|| starts_word(strange), |it| it.start()))
}
