//! Abilities in words, as traits, riders and powers. Each is a reading, and so is marked as an estimate.

use super::routine::{Harm, are_akin};
use super::{Dialect, Sheet, effect};
use crate::block::Field;
use crate::words::{self, number_in};
use beleaguer_bestiary::catalog;
use beleaguer_input::names;
use beleaguer_input::{Keys, quoted};

impl Sheet<'_> {
    /// The note that an attack's word refers to: its place, and its text in lower case.
    fn note_on(&self, word: &str) -> Option<(usize, String)> {
        let notes = || self.block.notes.iter().map(|note| (note.title.to_lowercase(), &note.text)).enumerate();
        let akin = |title: &str| {
            are_akin(title, word)
                && !title.contains("immun")
                && title.contains("breath") == word.contains("breath")
                && !title.contains("spell")
        };
        let (at, (_, text)) =
            notes().find(|(_, (title, _))| title == word).or_else(|| notes().find(|(_, (title, _))| akin(title)))?;
        Some((at, text.to_lowercase()))
    }

    /// The sentences of its description that have a word.
    fn prose_on(&self, word: &str) -> String {
        let prose = self.block.prose.to_lowercase().replace("vs.", "vs");
        prose
            .split_inclusive(". ")
            .filter(|sentence| are_akin(sentence, word) && !sentence.contains("immun"))
            .take(3)
            .collect()
    }

    /// What rides on a hit, as a trait, if it can be played.
    pub(super) fn read_rider(&mut self, rider: &str) -> Option<String> {
        let mut keys = Keys::default();
        if let Some((dice, rest)) =
            words::take_dice(rider).filter(|(_, rest)| !re!(r"round|turn|swallow|sav|hull|\bif\b").is_match(rest))
        {
            let name = Some(rest.trim()).filter(|name| !name.is_empty()).unwrap_or("further damage");
            if name != "hug" {
                return Some(keys.text("name", names::excerpt(name)).text("damage", dice).to_string());
            }
            return None;
        }
        let usual = if re!(r"poison|venom|toxin").is_match(rider) {
            Some("poison")
        } else {
            re!(r"paraly|petrif").is_match(rider).then_some("paralysis")
        };
        let note = self.note_on(rider);
        let text = note.as_ref().map_or_else(|| self.prose_on(rider), |(_, text)| text.clone());
        let is_named_result = usual == Some("paralysis");
        let result = effect::result(&if is_named_result {
            format!("paralysed. {}", text.replace("damage", ""))
        } else {
            text.clone()
        });
        let read = result
            .filter(|keys| !keys.has("healing") && (usual.is_some() || note.is_some()))
            .zip(effect::resistance(&text));
        match (read, usual) {
            (Some((result, resistance)), _) if usual.is_some() || resistance.has("check") => {
                keys.text("name", names::excerpt(rider)).extend(result).extend(resistance);
                let spared = [
                    (usual == Some("poison"), "undead"),
                    (re!(r"elves[^.]*(unaffected|immune)").is_match(&text), "elf"),
                    (text.contains("larger than"), "large"),
                ];
                keys.list("except", &Vec::from_iter(spared.iter().filter(|(is, _)| *is).map(|(_, kind)| quoted(kind))));
            }
            // A poison that is said to do something else is not the book's.
            (_, Some(usual)) if note.is_none() || effect::resistance(&text).is_none() => {
                _ = keys.text("name", names::excerpt(rider)).text("like", usual)
            }
            _ => {
                self.ignore(rider);
                return None;
            }
        }
        note.into_iter().for_each(|(at, _)| self.played[at] = true);
        self.guess(rider);
        Some(keys.to_string())
    }

    /// The further damage of two hits on one target.
    pub(super) fn read_hug(&mut self) -> Option<String> {
        let note = self.note_on("hug").or_else(|| self.note_on("crush").filter(|(_, text)| text.contains("both")));
        let listed = [Field::Damage, Field::Attacks]
            .iter()
            .find_map(|&field| re!(r"(?i)\d*d\d+\s+hug").find(self.block.get(field)?));
        let (dice, _) =
            words::take_dice(listed.map(|it| it.as_str()).or(note.as_ref().map(|(_, text)| text.as_str()))?)?;
        note.into_iter().for_each(|(at, _)| self.played[at] = true);
        Some(Keys::default().text("like", "hug").text("hug", dice).to_string())
    }

    /// Adds a breath or another power that takes the place of attacks, and says whether it could.
    pub(super) fn read_power(&mut self, name: &str, printed: Option<&Harm>) -> bool {
        let (note, is_breath) = (self.note_on(name), name.contains("breath"));
        if note.as_ref().is_some_and(|&(at, _)| self.played[at]) {
            return true;
        }
        let text = note.as_ref().map_or_else(|| self.prose_on(name), |(_, text)| text.clone());
        let (mut keys, mut result) = (Keys::default(), effect::result(&text));
        if let Some(Harm { dice: Some(dice), per_level, .. }) = printed {
            result = Some(
                Keys::default().text("damage", format!("{dice}{}", if *per_level { " per level" } else { "" })).clone(),
            );
        }
        // Where the block says only that it breathes, it breathes as its game's dragons do.
        let usual = |key, value: &str| is_breath.then(|| Keys::default().put(key, value).clone());
        let damage = if self.dialect == Dialect::Classic { r#""own hp""# } else { r#""1d8 per level""# };
        let is_weapon = printed.is_some()
            || name.contains("weapon")
            || effect::aim(&text).is_some()
            || self.name.contains("dragon");
        let is_plain = is_weapon
            && self.dialect != Dialect::Shadowdark
            && printed.is_none_or(|harm| harm.riders.iter().all(|it| it.contains("breath")));
        let aim = effect::aim(&text).or_else(|| {
            if text.contains("one target") {
                Some(Keys::default().put("range", 30).clone())
            } else {
                usual("cone", "[60, 30]")
            }
        });
        let (Some(result), Some(aim)) = (result.or(usual("damage", damage).filter(|_| is_plain)), aim) else {
            return false;
        };
        let resistance = effect::resistance(&text)
            .or(usual("save", r#""breath", halves = true"#).filter(|_| self.dialect != Dialect::Shadowdark));
        if resistance.is_none() && !result.has("damage") {
            return false;
        }
        let limit = number_in(re!(r"(\d+)\s*(?:/|times (?:per|a) )day"), &text).or_else(|| {
            let words = re!(r"\b(once|twice|three times)\b( (per|a) (round|turn))?")
                .captures(&text)
                .filter(|it| it.get(2).is_none())?;
            Some(["once", "twice"].iter().position(|word| *word == &words[1]).map_or(3, |at| at as i32 + 1))
        });
        let uses = limit.unwrap_or(if self.dialect == Dialect::Shadowdark { 99 } else { 3 });
        keys.text("name", names::excerpt(name)).text("source", "breath").put("uses", uses.clamp(1, 255));
        keys.extend(aim).extend(result).extend(resistance.unwrap_or_default());
        note.into_iter().for_each(|(at, _)| self.played[at] = true);
        if !self.estimated.iter().any(|known| known == name) {
            self.traits.push(keys.to_string());
        }
        self.guess(name);
        true
    }

    /// Reads the notes that no attack has called on, and lists those that are left as ignored.
    pub(super) fn read_abilities(&mut self) {
        let block = self.block;
        for (at, note) in block.notes.iter().enumerate() {
            let (title, text) = (note.title.to_lowercase(), note.text.to_lowercase());
            let is_played = self.played[at]
                || if title.contains("spell") && !title.contains("immun") {
                    self.read_spells(&title, &text)
                } else if title.contains("breath") && !re!(r"water|immun").is_match(&title) {
                    self.read_power(&title, None)
                } else {
                    self.read_nature(&title, &text)
                };
            if !is_played {
                self.ignore(title);
            }
        }
        let prose = block.prose.to_lowercase();
        if block.notes.is_empty() && !prose.is_empty() {
            prose
                .split(". ")
                .filter(|it| re!(r"regenerat\w+ [^.]*\d").is_match(it))
                .take(1)
                .for_each(|it| _ = self.read_nature("regeneration", it));
            if self.dialect != Dialect::Shadowdark && block.get(Field::HitDice).is_some_and(|dice| dice.contains('*')) {
                self.ignore("whatever else its description gives it");
            }
        }
        if re!(r"\b(skeleton|zombie|ghoul|ghast|wight|wraith|mummy|spectre|specter|ghost|lich)s?\b|^vampire")
            .is_match(&self.name)
            && self.add_trait("undead")
        {
            self.guess("undead");
        }
    }

    /// Says whether it is new.
    fn add_trait(&mut self, name: &str) -> bool {
        let is_new = !self.traits.contains(&quoted(name));
        self.traits.extend(is_new.then(|| quoted(name)));
        is_new
    }

    /// What is always true of it. Says whether the whole note is played.
    fn read_nature(&mut self, title: &str, text: &str) -> bool {
        let is_undead = re!(r"\bundead$").is_match(title) && !title.contains("turn");
        let is_immune = re!(r"only (be )?(harmed|damaged|hurt|hit|injured) by [^.]*(magic|silver)").is_match(text)
            || title.starts_with("mundane damage");
        let is_fearless = re!(r"immune to morale").is_match(text);
        let charges = title == "charge" && re!(r"double damage|x ?2 damage").is_match(text);
        for (holds, name) in [(is_undead, "undead"), (is_immune, "immune to plain weapons"), (charges, "charge")] {
            _ = holds && self.add_trait(name);
        }
        if is_fearless {
            self.keys.put("morale", false);
        }
        if title.starts_with("regenerat") {
            let amount = re!(r"(\d*d\d+|\d+)\s*(?:lost )?(?:hp|hit points?)|^regenerat\w+ (\d+)$").captures(text);
            let amount = amount.and_then(|it| it.get(1).or(it.get(2))).map(|it| it.as_str());
            let amount =
                amount.and_then(|it| words::take_dice(it).map(|(dice, _)| dice.mean() as i32).or(words::number(it)));
            let mut keys = Keys::default();
            keys.text("like", "regeneration");
            amount.into_iter().for_each(|amount| _ = keys.put("regeneration", amount.min(255)));
            self.traits.push(keys.to_string());
            self.guess("regeneration");
            return true;
        }
        let has_more =
            re!(r"hostile spells|(fire|cold|acid|electricity) immune|immune to (fire|cold|acid|elec)").is_match(text);
        (is_undead || is_immune || is_fearless || charges) && !has_more
    }

    /// Shadowdark describes each spell, and other games name them.
    fn read_spells(&mut self, title: &str, text: &str) -> bool {
        let Some(found) = re!(r"^(.+?)\s*\((?:int|wis|cha) spell\)").captures(title) else {
            let book = catalog::spells(self.book());
            let mut is_played = false;
            for name in text.split([',', ';', '.', ':']).map(|name| re!(r"\(.*|^\s*and\s").replace_all(name, "")) {
                match book.iter().find(|spell| names::same(spell.name, &name)) {
                    Some(spell) => {
                        self.spells.push(quoted(spell.name));
                        is_played = true;
                    }
                    None if is_played || text.len() < 80 && text.contains(',') => self.ignore(name),
                    None => {}
                }
            }
            return is_played;
        };
        let is_on_others = !re!(r"\bself\b|additional").is_match(text);
        let (Some(result), Some(aim), true) = (effect::result(text), effect::aim(text), is_on_others) else {
            return false;
        };
        let mut keys = Keys::default();
        let tier = number_in(re!(r"dc (\d+)\s*\."), text).map_or(1, |dc| (dc - 10).clamp(0, 20));
        keys.text("name", &found[1]).put("tier", tier).extend(aim);
        // Only Shadowdark has focus, and the creature must play under any rules. A check keeps it about this long.
        if text.contains("focus") && result.has("condition") {
            keys.put("rounds", 2);
        }
        self.spells.push(keys.extend(result).extend(effect::resistance(text).unwrap_or_default()).to_string());
        self.guess(&found[1]);
        true
    }
}
